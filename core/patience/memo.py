"""Tables that fill as they are read, since a lookup is many times quicker than a call."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from kibitz.core.cards import HIDDEN, JOKERS, PACK, Card, Cards
from kibitz.core.patience.conditions.base import Condition

K = TypeVar("K")
V = TypeVar("V")

EVERY_CARD = PACK + JOKERS


class Memo(dict[K, V]):
    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


@lru_cache(maxsize=512)
def fitting(accept: Condition) -> Memo[Cards, frozenset[Card]]:
    """For a pile's top card, as a tuple of one or none, the cards that might be placed there."""

    def cards(top: Cards) -> frozenset[Card]:
        if top == (HIDDEN.up,):
            return frozenset()
        return frozenset(card for card in EVERY_CARD if _might(accept.onto, top, card))

    return Memo(cards)


def _might(onto: Callable[[Card | None, Card], bool], top: Cards, card: Card) -> bool:
    try:
        return onto(top[0] if top else None, card)
    except (KeyError, IndexError, ValueError):
        # A plugin's test of two cards need not expect jokers that its pack lacks.
        if card in JOKERS:
            return False
        raise


@lru_cache(maxsize=512)
def joining(lift: Condition) -> Memo[Card, frozenset[Card]]:
    """For a card, the cards that might be lifted along with it when they lie on it."""
    return Memo(lambda low: frozenset(c for c in EVERY_CARD if low.face_up and lift.joins(low, c)))
