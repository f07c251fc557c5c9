"""Cards as numbers, and what conditions say of two cards as tables of masks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

import numpy as np

from kibitz.core.cards import HIDDEN, JOKERS, PACK, Card
from kibitz.core.patience.conditions.base import Both, Condition, Either, Said
from kibitz.core.patience.conditions.cards import Fits
from kibitz.core.patience.engine.kernel.records import BLANK, CODES, DOWN, JOKER, UNSEEN, Array
from kibitz.core.patience.memo import fitting

FACES = {card: 16 * "CDSH".index(card.suit) + card.rank for card in PACK}
FACES |= {joker: 16 * number + JOKER for number, joker in enumerate(JOKERS)}
CODE = FACES | {card.down: code | DOWN for card, code in FACES.items()}
CODE[HIDDEN] = BLANK | DOWN | UNSEEN
_EVERY = sum(1 << code for code in FACES.values())
_UNEXPECTED = (LookupError, ValueError, ArithmeticError)
_TOPS = {0: (), DOWN: (HIDDEN,)} | {code: (card,) for card, code in FACES.items()}


def mask(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


def members(bits: int) -> list[int]:
    return [member for member in range(CODES) if bits >> member & 1]


def conjuncts(condition: Condition) -> Iterator[Condition]:
    """The conditions that must all hold."""
    match condition:
        case Both(first, second):
            yield from conjuncts(first)
            yield from conjuncts(second)
        case Said(inner):
            yield from conjuncts(inner)
        case _:
            yield condition


@lru_cache(maxsize=512)
def fit_table(condition: Condition) -> Array:
    """For each top card, the cards that might be placed on it."""
    match condition:
        case Both(first, second):
            return fit_table(first) & fit_table(second)
        case Either(first, second):
            return fit_table(first) | fit_table(second)
        case Said(inner):
            return fit_table(inner)
    table = np.zeros(CODES + 1, np.int64)
    is_silent = type(condition).onto is Condition.onto
    for row, top in _TOPS.items():
        # A plugin's test of two cards need not expect a joker on top.
        with suppress(*(_UNEXPECTED if row & 15 == JOKER else ())):
            table[row] = _EVERY if is_silent else mask(FACES[c] for c in fitting(condition)[top])
    return table


@lru_cache(maxsize=512)
def join_table(condition: Condition) -> Array:
    """For each card, the cards that might be lifted along with it."""
    match condition:
        case Both(first, second):
            return join_table(first) & join_table(second)
        case Either(first, second):
            return join_table(first) | join_table(second)
        case Said(inner):
            return join_table(inner)
    table = np.zeros(CODES + 1, np.int64)
    is_silent = type(condition).joins is Condition.joins
    for low, row in FACES.items():
        uppers = (code for card, code in FACES.items() if condition.joins(low, card))
        table[row] = _EVERY if is_silent else mask(uppers)
    return table


def pair_table(test: Callable[[Card, Card], bool]) -> Array:
    """For each top card, the cards that pass a test with it. An empty pile takes any."""
    return fit_table(Fits("", test)).copy()
