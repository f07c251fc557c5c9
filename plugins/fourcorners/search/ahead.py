"""The compiled search behind a hint: the best position in reach without turning a card."""

from typing import NamedTuple

import numpy as np

from kibitz.core.compiled import kernel, ready, shared
from kibitz.plugins.fourcorners.search import outlook
from kibitz.plugins.fourcorners.search.masks import ALL, PILES, TO_HOME, safe, takes, wanted
from kibitz.plugins.fourcorners.search.outlook import Floats, Ints, Network
from kibitz.plugins.fourcorners.search.position import Position, Step

EFFORT, UNCOMPILED = 1500, 20
"""The search looks a move further while it has seen no more positions than this."""

DEPTH, HOME, PARENT, CARD, ONTO, WIDTH = range(PILES, PILES + 6)
"""The columns of a position after its piles. `DEPTH` is the number of discards."""
MOVES = (PILES + 1) ** 2
"""No position has more moves than this."""


class Memory(NamedTuple):
    rows: Ints
    """The positions in reach, nearest first."""
    seen: Ints
    """A hash table of their numbers, plus one."""
    found: Ints
    units: Floats
    effort: int


def memory_for(effort: int) -> Memory:
    room = (MOVES + 1) * effort + 1
    rows, seen = np.empty((room, WIDTH), np.int64), np.zeros(room, np.int64)
    found, units = np.empty(outlook.MOST, np.int64), np.empty(outlook.UNITS, np.float32)
    return Memory(rows, seen, found, units, effort)


def plan(start: Position, loners: int, *, must_play: bool) -> list[Step]:
    """The steps to the best position in reach, without those that send safe cards home."""
    # Only a call has the kernel compiled, or shows that it cannot be.
    _plan(start, loners, must_play, 1)
    return _plan(start, loners, must_play, EFFORT if ready(choose) else UNCOMPILED)


def _plan(start: Position, loners: int, must_play: bool, effort: int) -> list[Step]:
    memory, discards = memory_for(effort), np.array(start.discards, np.int64)
    memory.rows[0, :PARENT] = *start.piles, len(discards), start.home
    row, steps = choose(outlook.learnt(), memory, discards, loners, must_play), []
    while row:
        row, card, onto = memory.rows[row, PARENT:].tolist()
        steps.append((card, onto))
    return steps[::-1]


@kernel
def choose(network: Network, memory: Memory, discards: Ints, loners: int, must_play: bool) -> int:
    """The nearest of the best rows. With `must_play`, moves between piles are not enough."""
    start, best, most = memory.rows[0], 0, -np.inf
    for row in range(_explore(memory, discards, loners)):
        at = memory.rows[row]
        if at[HOME] == ALL:
            return row
        if not must_play or at[DEPTH] != start[DEPTH] or at[HOME] != start[HOME]:
            found = memory.found[: features(at, discards, loners, memory.found)]
            value = outlook.promise(network, found, memory.units)
            if value > most:
                best, most = row, value
    return best


@shared
def features(at: Ints, discards: Ints, loners: int, found: Ints) -> int:
    return outlook.features(at[:PILES], discards[: at[DEPTH]], at[HOME], loners, found)


@shared
def _explore(memory: Memory, discards: Ints, loners: int) -> int:
    """Lists the positions in reach of the first row, and returns their number.

    Only whole levels are searched, so what is in reach now is in reach after a step towards it.
    """
    rows = memory.rows
    for slot in range(len(memory.seen)):
        memory.seen[slot] = 0
    _is_new(memory, 0)
    row, level_end, size = 0, 1, 1
    while row < level_end:
        at = rows[row]
        for source in range(PILES + 1):
            card = _top(at, discards, source)
            for target in range(PILES + 1 if card else 0):
                homeward = target == PILES
                if card & wanted(at[HOME]) != 0 if homeward else takes(at[target], card, loners):
                    after = rows[size]
                    for column in range(PARENT):
                        after[column] = at[column]
                    after[PARENT], after[CARD] = row, card
                    after[ONTO] = TO_HOME if homeward else _top(at, discards, target)
                    _move(after, card, source, HOME if homeward else target)
                    settle(after, discards, loners)
                    size += _is_new(memory, size)
        row += 1
        if row == level_end and size <= memory.effort:
            level_end = size
    return size


@shared
def settle(at: Ints, discards: Ints, loners: int) -> None:
    """Sends the safe cards home."""
    source = 0
    while source <= PILES:
        card = _top(at, discards, source)
        if card & safe(at[HOME], loners):
            _move(at, card, source, HOME)
            source = 0
        else:
            source += 1


@shared
def _top(at: Ints, discards: Ints, source: int) -> int:
    """The top card of a pile or, after the last pile, of the discards."""
    card: int = 0
    if source < PILES:
        card = at[source] & -at[source]
    elif at[DEPTH]:
        card = discards[at[DEPTH] - 1]
    return card


@shared
def _move(at: Ints, card: int, source: int, target: int) -> None:
    at[source] -= card if source < PILES else 1
    at[target] |= card


@shared
def _is_new(memory: Memory, row: int) -> bool:
    """Notes a row, unless an earlier one has the same position with its piles in any order."""
    rows, seen = memory.rows, memory.seen
    digest = rows[row, DEPTH]
    for pile in rows[row, :PILES]:
        digest += (pile % 1_000_003) ** 2
    slot = digest % len(seen)
    while seen[slot]:
        if _same(rows[row], rows[seen[slot] - 1]):
            return False
        slot = (slot + 1) % len(seen)
    seen[slot] = row + 1
    return True


@shared
def _same(at: Ints, other: Ints) -> bool:
    if at[DEPTH] != other[DEPTH] or at[HOME] != other[HOME]:
        return False
    for pile in at[:PILES]:
        place = 0
        while other[place] != pile:
            place += 1
            if place == PILES:
                return False
    return True
