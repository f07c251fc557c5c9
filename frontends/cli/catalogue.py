"""`games` and `deal`: what is installed, and what a deal number deals."""

from collections.abc import Iterable
from typing import Any

import click

from kibitz.core.ai.odds import measured
from kibitz.core.errors import KibitzError
from kibitz.core.files import deals
from kibitz.core.game import Game, Rules
from kibitz.core.options import Choice, Number, Option, Toggle
from kibitz.core.play import preferences
from kibitz.core.plugins.blame import blame
from kibitz.core.text import _
from kibitz.frontends import browsing, odds
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import columns, emit, say

_ODDS = ("rules", "tried", "won", "lost", "undecided", "seconds")


@click.command(help=_("List the installed games and their options, or those that WORDS describe."))
@click.argument("words", nargs=-1, shell_complete=common.game_names)
@common.json_option
def games(words: tuple[str, ...], as_json: bool) -> None:
    found = browsing.search(common.registry().games(), " ".join(words))
    if words and not found:
        unknown = _("No game fits {words!r}. `kibitz games` lists them all.")
        raise KibitzError(unknown.format(words=" ".join(words)))
    if as_json:
        for game in found:
            emit(_about(game))
    elif words:
        _in_full(found)
    else:
        _by_family(found)


@click.command(help=_("Print a numbered deal. With --json or --board, it is a deal file."))
@common.game_argument
@common.deal_option
@common.rules_option
@common.json_option
@click.option("--board", is_flag=True, help=_("Print it as a board for fc-solve or PySolFC."))
def deal(name: str, number: str | None, pairs: tuple[str, ...], as_json: bool, board: bool) -> None:
    common.at_most_one({"--json": as_json or None, "--board": board or None})
    game = common.registry().game(name)
    if number is None:
        raise KibitzError(_("Say which deal, as in --deal 617."))
    with blame(game.name):
        rules = game.rules(common.options_of(game, pairs))
        dealt = common.numbered_deal(rules, number)
        parts = deals.written(rules, dealt.cards)
        text = _board(game, rules, dealt) if board else ""
    if board:
        say(text)
        return
    if as_json:
        emit({"game": game.name, "id": dealt.id, **parts})
        return
    say(_("{game}, deal {number}", game=game.title, number=dealt.id))
    for part, cards in parts.items():
        piles = cards if isinstance(cards[0], list) else [cards]
        for place, pile in enumerate(piles, 1):
            title = f"{part} {place}" if len(piles) > 1 else part
            say(f"{title:<11} {pile if isinstance(pile, str) else ' '.join(map(str, pile))}")


def _options(game: Game) -> list[Option]:
    with blame(game.name):
        return preferences.declared(game)


def _about(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "version": game.version,
        "summary": game.summary,
        "options": {option.name: _described(option) for option in _options(game)},
        "family": game.family,
        "aliases": list(game.aliases),
        "packs": browsing.packs(game),
        "skill": game.skill,
        "scored": game.scored,
        "odds": [{key: getattr(found, key) for key in _ODDS} for found in measured(game)],
    }


def _headline(game: Game) -> str:
    return f"{game.name}: {game.title}. {game.summary}".strip()


def _in_full(games: list[Game]) -> None:
    for place, game in enumerate(games):
        if place > 0:
            say()
        say(_headline(game))
        facts = browsing.facts(game, browsing.packs(game))
        for line in (browsing.other_names(game), facts, odds.brief(game, {})):
            if line:
                say(f"  {line}")
        _table(_options(game))


def _by_family(games: list[Game]) -> None:
    """The options that all solitaires share are listed once, at the end."""
    for family, members in browsing.families(games).items():
        say(family.upper())
        for game in members:
            say(_headline(game))
            if own := [option for option in _options(game) if option not in preferences.USUAL]:
                _table(own)
        say()
    say(_("Every solitaire also has these options. For one game in full, give its name."))
    _table(preferences.USUAL)


def _table(options: Iterable[Option]) -> None:
    columns(["  " + _("OPTION"), _("DEFAULT"), _("VALUES"), ""], map(_row, options))


def _board(game: Game, rules: Rules[Any, Any], dealt: deals.Deal) -> str:
    from kibitz.core.files.boards import forms

    if not forms.apply_to(rules):
        raise KibitzError(_("{game} has no board. --json prints its deal.", game=game.title))
    return forms.to_text(rules, dealt.cards)


def _described(option: Option) -> dict[str, Any]:
    about = {"title": option.title, "default": option.default, "scope": option.scope.value}
    if isinstance(option, Choice):
        return about | {"values": list(option.choices)}
    return about | ({"low": option.low, "high": option.high} if isinstance(option, Number) else {})


def _row(option: Option) -> tuple[str, str, str, str]:
    if isinstance(option, Choice):
        values = ", ".join(map(str, option.choices))
    elif isinstance(option, Number):
        values = _("{low} to {high}", low=option.low, high=option.high)
    else:
        values = "on, off" if isinstance(option, Toggle) else _("any text")
    return f"  {option.name}", preferences.typed(option.default), values, option.title
