"""Whether a view gives away a card that its seat has not been shown."""

import io
import pickle
from collections.abc import Mapping
from typing import Any

from kibitz.core.cards import Card
from kibitz.core.game import Rules
from kibitz.core.scene import Scene


def shown(scene: Scene) -> set[Card]:
    return {card for pile in scene.piles.values() for card in pile.cards if card.face_up}


def leak(rules: Rules[Any, Any], state: Any, seat: int, seen: set[Card]) -> str | None:
    """Changes the unseen cards about, which must make no difference to the view."""
    unseen = sorted(set(rules.cards(state)) - seen)
    view = rules.view(state, seat)
    if len(unseen) < 2 or rules.view(_exchanged(state, unseen), seat) == view:
        return None
    held = [card for card in _cards_in(view) if card.up in unseen]
    what = f"holds the {held[0].label}, which" if held else "depends on cards that"
    return f"The view of seat {seat} {what} the layout has never shown face up."


def _exchanged(state: Any, cards: list[Card]) -> Any:
    others = cards[len(cards) // 2 :] + cards[: len(cards) // 2]
    swaps = dict(zip(cards, others, strict=True))
    return _copy(state, swaps | {a.down: b.down for a, b in swaps.items()}, [])


def _cards_in(view: Any) -> list[Card]:
    found: list[Card] = []
    _copy(view, {}, found)
    return found


def _copy(thing: Any, swaps: Mapping[Card, Card], found: list[Card]) -> Any:
    """Pickling reaches every card in any structure."""

    class Swapper(pickle.Pickler):
        def reducer_override(self, part: Any) -> Any:
            if not isinstance(part, Card):
                return NotImplemented
            found.append(part)
            return Card, (str(swaps.get(part, part)),)

    data = io.BytesIO()
    Swapper(data).dump(thing)
    return pickle.loads(data.getvalue())
