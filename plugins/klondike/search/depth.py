"""The compiled depth-first search. Each move releases a card, so no line meets a position twice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kibitz.core.compiled import kernel, shared
from kibitz.plugins.klondike.search import position
from kibitz.plugins.klondike.search.masks import ALL, count, index, safe, wanted
from kibitz.plugins.klondike.search.position import EASY, FREE, Deal, Position, options, release

Array = NDArray[np.int64]

PAUSED, WON, LOST, OVERFLOW = range(4)
BLOCKED, BASES, HOME, WASTE, REDEALS, CARD, MERIT, OPENED = range(8)
"""The columns of the stack."""
KEY, TAG, NEAR = range(3)
"""The columns of `lost`: the blocked cards, home with the redeals above it, and cards in reach."""
PROBES = 4
STACK = 1 << 14
HOMES = 14**4
"""Rows enough for the stack, and for every state of the foundations."""


class Memory(NamedTuple):
    stack: Array
    """The line so far, with each position's untried successors above it, best last."""
    lost: Array
    """A hash table of lost positions. Forgetting one only costs time."""
    homes: Array
    """Scratch rows: foundations, and what could be placed and sent home one move earlier."""


@kernel
def search(deal: Deal, memory: Memory, top: int, steps: int, noise: int) -> tuple[int, int, int]:
    """Goes on from row `top` of the stack. Returns the outcome, the new top and the steps taken."""
    stack = memory.stack
    for step in range(steps):
        if top < 0:
            return LOST, top, step
        at = load(stack, top)
        if not at.blocked & (~deal.talon if at.redeals == EASY else ALL):
            return WON, top, step
        near = position.in_reach(deal, at)
        if stack[top, OPENED]:
            remember(memory.lost, at, near)
            top -= 1
        elif known_lost(memory.lost, at, near) or position.deadlocked(deal, at):
            top -= 1
        else:
            stack[top, OPENED] = 1
            end = expand(deal, memory, at, near, top + 1)
            if end < 0:
                return OVERFLOW, top, step
            order(deal, stack, at, top + 1, end, noise)
            top = end - 1
    return PAUSED, top, steps


@shared
def load(stack: Array, row: int) -> Position:
    node = stack[row]
    return Position(node[BLOCKED], node[BASES], node[HOME], node[WASTE], node[REDEALS])


@shared
def store(stack: Array, row: int, at: Position, card: int) -> None:
    for column, value in enumerate(at):
        stack[row, column] = value
    stack[row, CARD], stack[row, OPENED] = card, 0


@shared
def expand(deal: Deal, memory: Memory, at: Position, near: int, first: int) -> int:
    """Stacks the successors from row `first`. Returns the row after them, or -1 if out of room."""
    homes, stack = memory.homes, memory.stack
    talon, free = position.worth_playing(deal, at, near), at.redeals == FREE
    homes[0, 0], homes[0, 1], homes[0, 2] = at.home, 0, 0
    end, done, found = first, 0, 1
    while done < found:
        home, placed_before, sent_before = homes[done, 0], homes[done, 1], homes[done, 2]
        done += 1
        placeable, bare = options(deal, at, home)
        useful = position.needed(at, talon, home, placeable, bare) if free else talon
        placed = (at.bases | useful) & placeable
        sent = (at.bases & bare | talon) & wanted(home)
        forced = sent & safe(home) & (ALL if free else at.bases)
        if forced:
            card = forced & -forced
            after = release(deal, at, near, card, home | card)
            return push(stack, first, first, settled(deal, after), card)
        fresh = placed & ~placed_before | sent & ~sent_before & ~placed
        if end + count(fresh) > len(stack):
            return -1
        while fresh:
            card = fresh & -fresh
            fresh ^= card
            after = release(deal, at, near, card, home if card & placed else home | card)
            end = push(stack, first, end, settled(deal, after), card)
        shuttled = position.shuttles(at.bases, home, placeable, bare)
        while shuttled:
            card = shuttled & -shuttled
            shuttled ^= card
            found = note(homes, found, home ^ card, placed, sent)
    return end


@shared
def note(homes: Array, found: int, home: int, placed: int, sent: int) -> int:
    for row in range(found):
        if homes[row, 0] == home:
            return found
    homes[found, 0], homes[found, 1], homes[found, 2] = home, placed, sent
    return found + 1


@shared
def push(stack: Array, first: int, end: int, at: Position, card: int) -> int:
    for row in range(first, end):
        if stack[row, CARD] == card and stack[row, HOME] == at.home:
            return end
    store(stack, end, at, card)
    return end + 1


@shared
def settled(deal: Deal, at: Position) -> Position:
    """With every released card home that will go, so that equal positions meet."""
    home = at.home
    while True:
        _, bare = options(deal, at, home)
        up = wanted(home) & ~at.bases & bare
        if not up:
            return Position(at.blocked, at.bases, home, at.waste, at.redeals)
        home |= up & -up


@shared
def order(deal: Deal, stack: Array, at: Position, first: int, end: int, noise: int) -> None:
    for row in range(first, end):
        stack[row, MERIT] = merit(deal, at, load(stack, row), stack[row, CARD], noise)
        while row > first and stack[row - 1, MERIT] > stack[row, MERIT]:
            for column in range(OPENED):
                swap = stack[row, column]
                stack[row, column], stack[row - 1, column] = stack[row - 1, column], swap
            row -= 1


@shared
def merit(deal: Deal, at: Position, after: Position, card: int, noise: int) -> int:
    """Best is to turn up a card in a deep column, then to prepare that, then a near card."""
    depth = count(deal.before[index(card)])
    if card & at.bases:
        score = 60 + 4 * depth
    else:
        score = -depth if card & ~at.waste or not at.redeals else -24 - depth
        placeable, bare = options(deal, after, after.home)
        if after.bases & (placeable | bare & wanted(after.home)):
            score += 24
        if card & after.home & safe(after.home):
            score += 16
        score -= 24 * (at.redeals - after.redeals)
    if noise:
        score += (after.blocked + after.home) % (1_000_003 + noise) % 64
    return score


@shared
def slot(lost: Array, at: Position) -> int:
    return (at.blocked * 67 + at.home) % (len(lost) - PROBES)


@shared
def known_lost(lost: Array, at: Position, near: int) -> bool:
    """Whether it was lost with as many redeals, and with all of `near` in reach."""
    start = slot(lost, at)
    for row in range(start, start + PROBES):
        same = lost[row, KEY] == at.blocked and lost[row, TAG] & ALL == at.home
        if same and lost[row, TAG] >> 52 >= at.redeals and not near & ~lost[row, NEAR]:
            return True
    return False


@shared
def remember(lost: Array, at: Position, near: int) -> None:
    start, tag = slot(lost, at), at.home | at.redeals << 52
    for row in range(start, start + PROBES):
        if lost[row, KEY] == at.blocked and lost[row, TAG] == tag:
            lost[row, NEAR] |= near
            return
        if not lost[row, KEY]:
            break
    else:
        row = start + count(at.blocked) % PROBES
    lost[row, KEY], lost[row, TAG], lost[row, NEAR] = at.blocked, tag, near
