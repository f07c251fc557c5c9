"""`games` and `deal`: what is installed, and what a deal number deals."""

from typing import Any

import click

from kibitz.core.errors import KibitzError
from kibitz.core.files import deals
from kibitz.core.options import Choice, Number, Option, Toggle
from kibitz.core.play import preferences
from kibitz.core.plugins.blame import blame
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import columns, emit, say, typed


@click.command()
@common.json_option
def games(as_json: bool) -> None:
    """List the installed games and their options."""
    for place, game in enumerate(common.registry().games()):
        with blame(game.name):
            options = preferences.declared(game)
        if as_json:
            about = {"name": game.name, "title": game.title, "version": game.version}
            described = {option.name: _described(option) for option in options}
            emit({**about, "summary": game.summary, "options": described})
        else:
            say("\n" * bool(place) + f"{game.name}: {game.title}. {game.summary}".strip())
            rows = [(f"  {o.name}", typed(o.default), _values(o), o.title) for o in options]
            columns(["  OPTION", "DEFAULT", "VALUES", ""], rows)


@click.command()
@common.game_argument
@common.deal_option
@common.rules_option
@common.json_option
def deal(name: str, number: str | None, pairs: tuple[str, ...], as_json: bool) -> None:
    """Print a numbered deal. With --json, it is a deal file."""
    game = common.registry().game(name)
    if number is None:
        raise KibitzError("Say which deal, as in --deal 617.")
    with blame(game.name):
        rules = game.rules(common.options_of(game, pairs))
        (dealt,) = common.deals_of(rules, number, None)
        parts = deals.written(rules, dealt.cards)
    if as_json:
        emit({"game": game.name, "id": dealt.id, **parts})
        return
    say(f"{game.title}, deal {dealt.id}")
    for part, cards in parts.items():
        piles = cards if isinstance(cards[0], list) else [cards]
        for place, pile in enumerate(piles, 1):
            title = f"{part} {place}" if len(piles) > 1 else part
            say(f"{title:<11} {pile if isinstance(pile, str) else ' '.join(map(str, pile))}")


def _described(option: Option) -> dict[str, Any]:
    about = {"title": option.title, "default": option.default, "scope": option.scope.value}
    if isinstance(option, Choice):
        return about | {"values": list(option.choices)}
    return about | ({"low": option.low, "high": option.high} if isinstance(option, Number) else {})


def _values(option: Option) -> str:
    if isinstance(option, Choice):
        return ", ".join(map(str, option.choices))
    if isinstance(option, Number):
        return f"{option.low} to {option.high}"
    return "on, off" if isinstance(option, Toggle) else "any text"
