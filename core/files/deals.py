"""Deal files, for any game: `Rules.deal_form` says where each card of the pack is written.

A solitaire of the kit also takes other programs' boards, which may be in mid-game.
"""

from collections.abc import Iterator, Mapping
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from kibitz.core.cards import Card, Cards
from kibitz.core.errors import KibitzError
from kibitz.core.files.cursor import Cursor, Fault
from kibitz.core.files.decoding import read_pieces
from kibitz.core.files.json_stream import json_values
from kibitz.core.files.packs import card as card
from kibitz.core.files.packs import check_pack as check_pack
from kibitz.core.game import Rules
from kibitz.core.text import _, ngettext

MOST = 250_000
"""Deals in a file."""
_LONGEST_ID = 1000


class Deal(NamedTuple):
    id: Any
    """The deal number, or whatever a file calls the deal, or `None`."""
    cards: Cards
    """In dealing order."""


class Position(NamedTuple):
    """A game that is under way. It can be solved but not played, since a log starts at a deal."""

    id: Any
    state: Any


def read(rules: Rules[Any, Any], file: Path) -> list[Deal]:
    """Every deal in a file that has no position in mid-game."""
    found = read_with_positions(rules, file)
    deals = [deal for deal in found if isinstance(deal, Deal)]
    if len(deals) < len(found):
        under_way = _(
            "{file} has a position in mid-game, and play starts only from a deal."
            " `kibitz solve` takes it, and gives the moves that win from there."
        )
        raise KibitzError(under_way.format(file=file))
    return deals


def read_with_positions(rules: Rules[Any, Any], file: Path) -> list[Deal | Position]:
    """Everything in a file, whatever its form. The first fault ends the reading and refuses all."""
    found: list[Deal | Position] = []
    try:
        for entry in _entries(rules, Cursor(read_pieces(file))):
            if len(found) == MOST:
                many = _("{file} has more than the limit of {most:,} deals.", file=file, most=MOST)
                raise KibitzError(many)
            found.append(entry)
    except Fault as fault:
        problem = _("{file}, line {line}: {cause}.", file=file, line=fault.line, cause=fault)
        raise KibitzError(problem) from None
    except ValueError as error:
        problem = _("{file}: {cause}.", file=file, cause=error)
        advice = _("`kibitz deal GAME --deal 1 --json` shows the form.")
        raise KibitzError(" ".join([problem, advice])) from None
    if not found:
        raise KibitzError(_("{file} has no deal in it.", file=file))
    return found


def cards_of(rules: Rules[Any, Any], deal: Mapping[str, Any]) -> Cards:
    """A deal file's object, in dealing order."""
    try:
        found = _from_json(rules, rules.deal_form(), dict(deal))
    except ValueError as error:
        raise KibitzError(_("The deal cannot be used: {cause}.", cause=error)) from None
    if isinstance(found, Position):
        raise KibitzError(_("That is a position in mid-game, and play starts only from a deal."))
    return found.cards


def written(rules: Rules[Any, Any], cards: Cards) -> dict[str, Any]:
    """A deal as a file has it."""

    def fill(form: Any) -> Any:
        return str(cards[form]) if isinstance(form, int) else [fill(part) for part in form]

    return {name: fill(form) for name, form in rules.deal_form().items()}


def _entries(rules: Rules[Any, Any], cursor: Cursor) -> Iterator[Deal | Position]:
    # Imported here, since it loads the kit, which a start without a deal file may not need.
    from kibitz.core.files.boards import forms

    cursor.skip_fence()
    if cursor.next_mark() not in ("{", "[") and forms.apply_to(rules):
        for board in forms.from_text(rules, cursor):
            yield Deal(None, board.deal) if board.deal else Position(None, board.state)
        return
    form = rules.deal_form()
    for line, value in json_values(cursor):
        with Fault.at(line):
            entry = _from_json(rules, form, value)
            if len(str(entry.id)) > _LONGEST_ID:
                raise ValueError(_("an id has at most {most} characters", most=_LONGEST_ID))
        yield entry


def _from_json(rules: Rules[Any, Any], form: Mapping[str, Any], value: object) -> Deal | Position:
    from kibitz.core.files.boards import forms, solvitaire

    if not isinstance(value, dict):
        parts = reduce(lambda first, last: _("{first} and {last}", first=first, last=last), form)
        raise ValueError(_("a deal is a JSON object with {parts}", parts=parts))
    value = {name.strip().lower(): part for name, part in value.items()} | value
    name = value.get("id")
    is_ours = form.keys() <= value.keys() and "tableau" in form
    if solvitaire.TABLEAU in value and not is_ours and forms.apply_to(rules):
        board = forms.from_json(rules, value)
        return Deal(name, board.deal) if board.deal else Position(name, board.state)
    return Deal(name, _dealing_order(form, rules.pack, value))


def _dealing_order(form: Mapping[str, Any], pack: Cards, value: Mapping[str, Any]) -> Cards:
    places: dict[int, Card] = {}
    for name, shape in form.items():
        if name not in value:
            raise ValueError(_("the deal has no {part!r}", part=name))
        places.update(_placed(shape, value[name], name))
    cards = tuple(places[place] for place in sorted(places))
    check_pack(cards, pack)
    return cards


def _placed(shape: Any, value: object, where: str) -> Iterator[tuple[int, Card]]:
    if isinstance(shape, int):
        try:
            yield shape, card(value)
        except ValueError as error:
            raise ValueError(_("in {where}, {cause}", where=where, cause=error)) from None
        return
    of_piles = not all(isinstance(part, int) for part in shape)
    if not isinstance(value, list) or len(value) != len(shape):
        raise ValueError(_wrong_length(where, len(shape), value, of_piles=of_piles))
    for number, (part, item) in enumerate(zip(shape, value, strict=True), 1):
        place = _("{part} pile {number}", part=where, number=number) if of_piles else where
        yield from _placed(part, item, place)


def _wrong_length(where: str, count: int, value: object, *, of_piles: bool) -> str:
    if of_piles:
        wanted = ngettext("{count} pile", "{count} piles", count)
    else:
        wanted = ngettext("{count} card", "{count} cards", count)
    if not isinstance(value, list):
        return _("{where} must list {wanted}", where=where, wanted=wanted)
    return _("{where} must list {wanted}, not {has}", where=where, wanted=wanted, has=len(value))
