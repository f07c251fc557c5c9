"""`play`. Every argument is checked before the log is written to, or even made."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kibitz.core.cards import Cards
from kibitz.core.errors import KibitzError, LogDamaged
from kibitz.core.game import Game
from kibitz.core.log import names
from kibitz.core.options import Options
from kibitz.core.play import preferences, shuffle
from kibitz.core.plugins import quarantine
from kibitz.core.plugins.blame import blame
from kibitz.core.text import _, ngettext
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import warn

if TYPE_CHECKING:
    from kibitz.core.control.controller import Controller

    Prepare = Callable[[Controller], object]
    Dealt = shuffle.DealNumber | Cards | None


@click.command(help=_("Start a game, or go on with one."))
@click.argument("name", metavar="[GAME]", required=False, shell_complete=common.game_names)
@common.deal_option
@common.deal_file_option
@click.option("--resume", metavar="ID", help=_("Go on with a game from `kibitz log`."))
@click.option("--load", metavar="NAME", help=_("Go on from a save."))
@click.option("--player", metavar="NAME", help=_("Sign in, as a new player if need be."))
@common.rules_option
@click.option("--text", is_flag=True, help=_("Play in the terminal, a move to a line."))
@click.option("--json", "as_json", is_flag=True, help=_("As --text, with JSON for each line read."))
def play(
    name: str | None,
    number: str | None,
    deal_file: Path | None,
    resume: str | None,
    load: str | None,
    player: str | None,
    pairs: tuple[str, ...],
    text: bool,
    as_json: bool,
) -> None:
    starts = {"--deal": number, "--deal-file": deal_file, "--resume": resume, "--load": load}
    common.at_most_one(starts)
    player = None if player is None else names.player_name(player)
    if text or as_json:
        registry = common.registry()
    else:
        # Without the plugins that kept an earlier window from starting, but for the one named.
        with quarantine.starting():
            registry = common.registry(set(quarantine.suspects()) - {name})

    if resume is not None or load is not None:
        with closing(common.controller()) as reader:
            prepare = _go_on(reader, name, resume, load, player, pairs)
    elif name is None:
        raise KibitzError(_("Name a game, or give --resume or --load. `kibitz games` lists them."))
    else:
        game = registry.game(name)
        values = preferences.parse(game, pairs)
        deal: Dealt = None if number is None else shuffle.deal_number(number)
        if deal_file:
            with closing(common.controller()) as reader:
                deal = _from_file(reader, game, values, player, deal_file)
        if preferences.wanted_grade(game, values) and deal is None:
            registry.demand_solver(game)
        prepare = _new(game, values, player, deal)

    if text or as_json:
        with closing(common.controller(create=True)) as controller:
            from kibitz.frontends.cli.terminal import Terminal

            Terminal(controller, as_json=as_json).run(prepare)
        _keep_a_backup()
    else:
        from kibitz.frontends import desktop

        desktop.launch(common.database(), registry, prepare)


def _keep_a_backup() -> None:
    """On the way out, where nobody waits for it."""
    from kibitz.core.upkeep import backups

    try:
        backups.keep(common.open_log())
    except LogDamaged:
        # The command ends by saying so.
        pass
    except KibitzError as error:
        warn(f"kibitz: {error}")


def _new(game: Game, values: Options, player: str | None, deal: Dealt) -> Prepare:
    def prepare(controller: Controller) -> None:
        if player:
            controller.sign_in(player)
        controller.set_options(game, values, remember=False)
        if deal is None:
            controller.new_deal(game)
        else:
            controller.deal(game, deal)

    return prepare


def _from_file(
    reader: Controller, game: Game, values: Options, player: str | None, file: Path
) -> Cards:
    """The shape of a deal can depend on the player's preferences."""
    from kibitz.core.files import deals

    rules = reader.profile.rules(game, player or reader.profile.shown_name, values)
    with blame(game.name, None):
        found = deals.read(rules, file)
    if len(found) > 1:
        told = ngettext(
            "{file} has {count} deal. This is the first.",
            "{file} has {count} deals. This is the first.",
            len(found),
            file=file,
        )
        warn(f"kibitz: {told}")
    return found[0].cards


def _go_on(
    reader: Controller,
    name: str | None,
    resume: str | None,
    load: str | None,
    player: str | None,
    pairs: Sequence[str],
) -> Prepare:
    if resume is None:
        saver = reader.history.players.as_logged(player) if player else reader.player
        past = reader.past(reader.history.save(saver, load or "").stream)
    else:
        past = reader.past(resume)
        if owner := reader.owner(past.id):
            if player and names.key(player) != names.key(owner):
                theirs = _("Game {id} is {owner}’s, so {player} cannot resume it.")
                raise KibitzError(theirs.format(id=past.id, owner=owner, player=player))
            player = None if reader.profile.shown_name == owner else owner
    game, values = past.game, preferences.parse(past.game, pairs)
    if name not in (None, game.name, game.key):
        raise KibitzError(_("That is a game of {game}, not of {name}.", game=game.name, name=name))
    if fixed := past.last.fixed_otherwise(values):
        raise KibitzError(_("The option {name} cannot change during a game.", name=fixed[0]))

    def prepare(controller: Controller) -> None:
        if player:
            controller.sign_in(player)
        if load is None:
            controller.resume(past.id)
        else:
            controller.load(load)
        controller.set_options(game, values, remember=False)

    return prepare
