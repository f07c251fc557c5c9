"""Tables that fill as they are read, since a lookup is many times quicker than a call."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from kibitz.core.cards import HIDDEN, PACK, Card, Cards
from kibitz.core.patience.conditions import Facts

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


@lru_cache(maxsize=64)
def fitting(facts: Facts) -> Memo[Cards, frozenset[Card]]:
    """For a pile's top card, as a tuple of one or none, the cards that might be placed there."""

    def cards(top: Cards) -> frozenset[Card]:
        if top == (HIDDEN.up,):
            return frozenset()
        return frozenset(card for card in PACK if facts.onto(top[0] if top else None, card))

    return Memo(cards)


@lru_cache(maxsize=64)
def joining(facts: Facts) -> Memo[Card, frozenset[Card]]:
    """For a card, the cards that might be lifted along with it when they lie on it."""
    return Memo(lambda lower: frozenset(c for c in PACK if lower.face_up and facts.joins(lower, c)))
