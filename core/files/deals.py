"""Deal files, for any game: `Rules.deal_form` says where each card of the pack is written."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from kibitz.core.cards import PACK, Card, Cards
from kibitz.core.errors import KibitzError
from kibitz.core.files.decoding import json_values, read_text
from kibitz.core.game import Rules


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
        raise KibitzError(
            f"{file}: {error}. `kibitz deal GAME --deal 1 --json` shows the form."
        ) from None
    found, form = [], rules.deal_form()
    for line, value in values:
        for deal in value if isinstance(value, list) else [value]:
            try:
                found.append(_deal(form, rules.pack, deal))
            except ValueError as error:
                raise KibitzError(f"{file}, line {line}: {error}.") from None
    if not found:
        raise KibitzError(f"{file} has no deal in it.")
    return found


def written(rules: Rules[Any, Any], cards: Cards) -> dict[str, Any]:
    """A deal as a file has it."""

    def fill(form: Any) -> Any:
        return str(cards[form]) if isinstance(form, int) else [fill(part) for part in form]

    return {name: fill(form) for name, form in rules.deal_form().items()}


def card(text: object) -> Card:
    """A card of the pack, face up, as people write it."""
    try:
        if isinstance(text, str) and len(text) < 20 and (found := Card(text)) in PACK:
            return found
    except ValueError:
        pass
    raise ValueError(f"{text!r:.30} is not a card; write rank then suit, as in AS, TD or 7H")


def check_pack(cards: Cards, pack: Cards) -> None:
    """Raises `ValueError` unless these are the cards of the pack."""
    have, want = Counter(cards), Counter(pack)
    faults = [
        f"{fault} {', '.join(list(which)[:8])}"
        for fault, which in [("has too many of", have - want), ("lacks", want - have)]
        if which
    ]
    if faults:
        raise ValueError(f"the deal {' and '.join(faults)}")


def _deal(form: Mapping[str, Any], pack: Cards, value: object) -> Deal:
    if not isinstance(value, dict):
        raise ValueError(f"a deal is a JSON object with {' and '.join(form)}")
    value = {name.strip().lower(): part for name, part in value.items()} | value
    places: dict[int, Card] = {}
    for name, shape in form.items():
        if name not in value:
            raise ValueError(f"the deal has no {name!r}")
        places.update(_placed(shape, value[name], name))
    cards = tuple(places[place] for place in sorted(places))
    check_pack(cards, pack)
    return Deal(value.get("id"), cards)


def _placed(shape: Any, value: object, where: str) -> Iterator[tuple[int, Card]]:
    if isinstance(shape, int):
        try:
            yield shape, card(value)
        except ValueError as error:
            raise ValueError(f"in {where}, {error}") from None
        return
    noun = "card" if all(isinstance(part, int) for part in shape) else "pile"
    if not isinstance(value, list) or len(value) != len(shape):
        has = f", not {len(value)}" if isinstance(value, list) else ""
        raise ValueError(f"{where} must list {len(shape)} {noun}{'s' * (len(shape) != 1)}{has}")
    for number, (part, item) in enumerate(zip(shape, value, strict=True), 1):
        yield from _placed(part, item, f"{where} pile {number}" if noun == "pile" else where)
