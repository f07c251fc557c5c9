"""How promising a position is to a player who does not know the order of the stock.

A network with one hidden layer judges it. scripts/fourcorners_learn.py learns the weights.
"""

import json
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kibitz.core.compiled import shared
from kibitz.plugins.fourcorners.search.masks import ALL, ONES, count, piles_needed, ranks

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

LEARNT = Path(__file__).with_name("learnt.json")

# Where each group of features begins.
STOCK, LONERS, HEIGHT, TO_COME, DISCARD, BURYING, DIGGING, SPAN = accumulate(
    (0, 47, 13, 14, 12 * 25, 4 * 13, 4 * 36, 4 * 8)
)
TOP, BOTTOM, EMPTY, WELCOME, FEATURES = accumulate((SPAN + 13 * 13, 36, 36, 6, 16))
MOST = 200
"""No position has more features than this."""
UNITS = 32


class Network(NamedTuple):
    inputs: Floats
    """For each feature, what it adds to each hidden unit."""
    outputs: Floats


@cache
def learnt() -> Network:
    """The weights are small whole numbers, so their sums are the same on every machine."""
    tables = json.loads(LEARNT.read_text(encoding="utf-8"))
    return Network(*(np.array(tables[name], np.float32) for name in Network._fields))


@shared
def promise(network: Network, found: Ints, units: Floats) -> float:
    """More is better. The hidden layer is left in `units`."""
    for unit in range(len(units)):
        units[unit] = 0
    for feature in found:
        for unit in range(len(units)):
            units[unit] += network.inputs[feature, unit]
    total = 0.0
    for unit in range(len(units)):
        total += max(0.0, float(units[unit])) * float(network.outputs[unit])
    return total


@shared
def features(piles: Ints, discards: Ints, home: int, loners: int, found: Ints) -> int:
    """Writes the features that a position has into `found`, and counts them."""
    table, waste = _union(piles), _union(discards)
    stock = ALL & ~table & ~waste & ~home
    found[0] = STOCK + count(stock)
    found[1] = LONERS + (_rank(loners & -loners) if loners else 0)
    for suit in range(4):
        found[2 + suit] = HEIGHT + count(home & ONES << suit)
    for rank in range(12):
        cards = 0xF0 << 4 * rank
        found[6 + rank] = TO_COME + 25 * rank + 5 * count(stock & cards) + count(waste & cards)

    size, beneath, later = 18, 0, 0
    for place in range(len(discards)):
        card, depth = discards[place], min(3, len(discards) - 1 - place)
        found[size] = DISCARD + 13 * depth + _rank(card)
        found[size + 1] = BURYING + 36 * depth + _wait(card, table, beneath, stock)
        beneath |= card
        later |= _suit(card) & -2 * card
        # These cannot go home before this discard is dug out, so they must fit on the table.
        held = (table | waste & ~beneath) & later
        found[size + 2] = DIGGING + 8 * depth + min(7, piles_needed(held, loners << 4))
        size += 3

    empty, tops = len(piles), 0
    for pile in piles:
        if pile:
            top = pile & -pile
            bottom = pile & ranks(top) << 4 * (count(pile) - 1)
            found[size] = SPAN + 13 * _rank(top) + _rank(bottom)
            found[size + 1] = TOP + _wait(top, table, waste, stock)
            found[size + 2] = BOTTOM + _wait(bottom, table & ~pile, waste, stock)
            size, empty, tops = size + 3, empty - 1, tops | top
    found[size] = EMPTY + empty
    found[size + 1] = WELCOME + min(15, count(ranks(tops) >> 4 & stock & ~loners))
    return size + 2


@shared
def _union(sets: Ints) -> int:
    union = 0
    for cards in sets:
        union |= cards
    return union


@shared
def _rank(card: int) -> int:
    return count(card - 1) >> 2


@shared
def _suit(card: int) -> int:
    return ONES << (count(card - 1) & 3)


@shared
def _wait(card: int, table: int, waste: int, stock: int) -> int:
    """Where the cards lie that must go home before this one, as a number below 36."""
    earlier = _suit(card) & (card - 1)
    buried, unseen = min(2, count(earlier & waste)), min(5, count(earlier & stock))
    return 12 * buried + 2 * unseen + min(1, count(earlier & table))
