"""Deal files, for any game: `Rules.deal_form` says where each card of the pack is written."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from kibitz.core.cards import PACK, Card, Cards, not_a_card
from kibitz.core.errors import KibitzError
from kibitz.core.files.decoding import json_values, read_text
from kibitz.core.game import Rules
from kibitz.core.text import _, ngettext


class Deal(NamedTuple):
    id: Any
    """The deal number, or whatever a file calls the deal, or `None`."""
    cards: Cards
    """In dealing order."""


def read(rules: Rules[Any, Any], file: Path) -> list[Deal]:
    """Every deal in a file: one object, one to a line, or a list. One bad deal refuses them all."""
    try:
        values = json_values(read_text(file))
    except ValueError as error:
        problem = _("{file}: {cause}.", file=file, cause=error)
        advice = _("`kibitz deal GAME --deal 1 --json` shows the form.")
        raise KibitzError(" ".join([problem, advice])) from None
    found, form = [], rules.deal_form()
    for line, value in values:
        for deal in value if isinstance(value, list) else [value]:
            try:
                found.append(_deal(form, rules.pack, deal))
            except ValueError as error:
                problem = _("{file}, line {line}: {cause}.", file=file, line=line, cause=error)
                raise KibitzError(problem) from None
    if not found:
        raise KibitzError(_("{file} has no deal in it.", file=file))
    return found


def cards_of(rules: Rules[Any, Any], deal: Mapping[str, Any]) -> Cards:
    """A deal file's object, in dealing order."""
    try:
        return _deal(rules.deal_form(), rules.pack, dict(deal)).cards
    except ValueError as error:
        raise KibitzError(_("The deal cannot be used: {cause}.", cause=error)) from None


def written(rules: Rules[Any, Any], cards: Cards) -> dict[str, Any]:
    """A deal as a file has it."""

    def fill(form: Any) -> Any:
        return str(cards[form]) if isinstance(form, int) else [fill(part) for part in form]

    return {name: fill(form) for name, form in rules.deal_form().items()}


def card(text: object) -> Card:
    """A card of the pack, face up, as people write it."""
    with suppress(ValueError):
        if isinstance(text, str) and len(text) < 20 and (found := Card(text)) in PACK:
            return found
    raise not_a_card(f"{text!r:.30}")


def check_pack(cards: Cards, pack: Cards) -> None:
    """Raises `ValueError` unless these are the cards of the pack."""
    have, want = Counter(cards), Counter(pack)
    extra, missing = ", ".join(list(have - want)[:8]), ", ".join(list(want - have)[:8])
    if extra and missing:
        both = _("the deal has too many of {extra} and lacks {missing}")
        raise ValueError(both.format(extra=extra, missing=missing))
    if extra:
        raise ValueError(_("the deal has too many of {extra}", extra=extra))
    if missing:
        raise ValueError(_("the deal lacks {missing}", missing=missing))


def _deal(form: Mapping[str, Any], pack: Cards, value: object) -> Deal:
    if not isinstance(value, dict):
        parts = reduce(lambda first, last: _("{first} and {last}", first=first, last=last), form)
        raise ValueError(_("a deal is a JSON object with {parts}", parts=parts))
    value = {name.strip().lower(): part for name, part in value.items()} | value
    places: dict[int, Card] = {}
    for name, shape in form.items():
        if name not in value:
            raise ValueError(_("the deal has no {part!r}", part=name))
        places.update(_placed(shape, value[name], name))
    cards = tuple(places[place] for place in sorted(places))
    check_pack(cards, pack)
    return Deal(value.get("id"), cards)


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
