"""Makes a `Game` of trick-taking rules, with its seats, players and hints."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kibitz.core import hookimpl
from kibitz.core.characters import LEVELS
from kibitz.core.game import Game
from kibitz.core.options import Choice, Opponent, Option, Options, Text
from kibitz.core.scene import Command, MenuItem
from kibitz.core.text import _
from kibitz.core.tricks import players as computer
from kibitz.core.tricks.layout import TrickLayout
from kibitz.core.tricks.plan import SEATING
from kibitz.core.tricks.players import TrickCoach, Way
from kibitz.core.tricks.rules import TrickRules

_NUMBERS = {2: _("Two"), 3: _("Three"), 4: _("Four")}
_SEATS = {
    "left": (_("On your left"), "mabel"),
    "across": (_("Across"), "otto"),
    "right": (_("On your right"), "juno"),
}
_SITS_OUT = {2: _("Sits out when two play."), 3: _("Sits out when three play.")}
_MENU = (
    MenuItem(_("Quit Game"), lambda view: Command.ABANDON),
    MenuItem(_("Players…"), lambda view: Command.OPTIONS),
    MenuItem(_("Save Settings"), lambda view: Command.KEEP_OPTIONS),
)


def declare(
    name: str,
    title: str,
    rules: type[TrickRules],
    layout: type[TrickLayout] = TrickLayout,
    *,
    players: Sequence[int] = (4,),
    options: Sequence[Option] = (),
    ladder: Sequence[Way] = computer.LADDER,
    menu: Sequence[MenuItem] = (),
    **about: Any,
) -> Game:
    """`players` are the numbers that may play, the usual one first. `about` goes to `Game`.

    The `ladder` says how the characters play, from level 1 to 6.
    """
    if not (isinstance(rules, type) and issubclass(rules, TrickRules)):
        raise TypeError(f"the rules of {name} must be a subclass of TrickRules, not {rules!r}")
    if not isinstance(players, Sequence) or not players or not set(players) <= SEATING.keys():
        raise ValueError(f"players must list numbers from 2 to 4, as (4, 3) does, not {players!r}")
    if len(ladder) != len(LEVELS):
        raise ValueError(f"a ladder has a way for each of {len(LEVELS)} levels, not {len(ladder)}")

    def seated(chosen: Options) -> Options:
        return {"players": players[0], **chosen}

    def opponents(chosen: Options) -> list[str]:
        return [chosen[place] for place in SEATING[seated(chosen)["players"]][1:]]

    about = {"family": _("Trick-taking"), "defaults": {"undo": "off"}, "coach": TrickCoach, **about}
    return Game(
        name,
        title,
        lambda chosen: rules(seated(chosen)),
        layout,
        options=[*_number_of(players), *options, *_seats(players)],
        menu=(*_MENU, *menu),
        opponents=opponents,
        bots=partial(computer.bots, name, ladder),
        **about,
    )


def offer(*games: Game) -> Callable[[], list[Game]]:
    """The hook for a plugin's games, as in `kibitz_games = kit.offer(game)`."""

    @hookimpl
    def kibitz_games() -> list[Game]:
        return list(games)

    return kibitz_games


def _number_of(players: Sequence[int]) -> list[Option]:
    choices = {count: _NUMBERS[count] for count in sorted(players)}
    help = _("How many sit at the table.")
    return [Choice("players", _("Players"), players[0], choices, help=help)] if players[1:] else []


def _seats(players: Sequence[int]) -> list[Option]:
    options: list[Option] = [Text("name", _("Your name"), help=_("Shown at your seat."))]
    for place, (title, character) in _SEATS.items():
        without = [count for count in players if place not in SEATING[count]]
        if len(without) < len(players):
            help = " ".join(_SITS_OUT[count] for count in without)
            options.append(Opponent(place, title, character, help=help))
    return options
