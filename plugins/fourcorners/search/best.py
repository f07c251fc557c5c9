"""The compiled best-first search, with one queue for each place in the deck, served in turn."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kibitz.core.compiled import kernel, shared
from kibitz.plugins.fourcorners.search import masks
from kibitz.plugins.fourcorners.search.cost import HOPELESS, Weights, burden
from kibitz.plugins.fourcorners.search.masks import ALL, PILES, TO_HOME, Deal, wanted

Array = NDArray[np.int64]

PAUSED, WON, EXHAUSTED, FULL = range(4)
WASTE, HOME, TURNED, CARD, ONTO, PARENT, NEXT, BURDEN, SHUFFLES = range(PILES, PILES + 9)
"""The columns of a position after its piles. `CARD` went `ONTO` another to get here."""
WIDTH = SHUFFLES + 1
HEAP = PILES - 1
"""The column for the whole table in the easier game, where cards rearrange themselves."""
COSTS = 1024
MOST_SUCCESSORS = 40


class Run(NamedTuple):
    """The memory and the settings of one search."""

    nodes: Array
    """Every position met, from row 1."""
    table: NDArray[np.int32]
    """Their rows, by hash."""
    queues: Array
    """By cards turned and by cost, the first row of a list. The last column has the least cost."""
    weights: Weights
    focus: int
    """How many cards ahead of each foundation keep their suit when positions are compared."""
    easy: bool


@kernel
def search(deal: Deal, run: Run, size: int, rounds: int) -> tuple[int, int]:
    """Serves every queue `rounds` times. Returns the outcome, and the winning or next free row."""
    if size == 1:
        size = admit(deal, run, size)
    for _ in range(rounds):
        idle = True
        for turned in range(len(deal.order) + 1):
            if size + MOST_SUCCESSORS > len(run.nodes):
                return FULL, size
            row = pop(run, turned)
            if row:
                if run.nodes[row, HOME] == ALL:
                    return WON, row
                idle = False
                size = turn(deal, run, row, size)
                size = play_easy(deal, run, row, size) if run.easy else play(deal, run, row, size)
        if idle:
            return EXHAUSTED, size
    return PAUSED, size


@shared
def pop(run: Run, turned: int) -> int:
    queue = run.queues[turned]
    while queue[COSTS] < COSTS:
        row: int = queue[queue[COSTS]]
        if row:
            queue[queue[COSTS]] = run.nodes[row, NEXT]
            return row
        queue[COSTS] += 1
    return 0


@shared
def top_discard(deal: Deal, node: Array) -> int:
    for place in range(node[TURNED] - 1, -1, -1):
        if deal.order[place] & node[WASTE]:
            return deal.order[place]
    return 0


@shared
def turn(deal: Deal, run: Run, row: int, size: int) -> int:
    """Turns a card, unless the last move was between piles: that can as well come afterwards."""
    node, new = run.nodes[row], run.nodes[size]
    if node[SHUFFLES] or node[TURNED] == len(deal.order):
        return size
    branch(node, new, row, 0, 0)
    new[WASTE] |= deal.order[node[TURNED]]
    new[TURNED] += 1
    return admit(deal, run, size)


@shared
def play(deal: Deal, run: Run, row: int, size: int) -> int:
    """Every move between piles, and every other move that did not exist before the last such."""
    node = run.nodes[row]
    for source in range(PILES + 1):
        card = top_discard(deal, node) if source == WASTE else node[source] & -node[source]
        alone = source != WASTE and node[source] == card
        if card & wanted(node[HOME]) and is_new(run, node, source):
            size = move(deal, run, row, size, card, source, HOME)
        for target in range(PILES if card else 0):
            # Empty piles sort first, and only the first of them is worth trying.
            if not node[target] and (target > 0 or alone):
                continue
            if masks.takes(node[target], card, deal.loners) and (
                source != WASTE or is_new(run, node, target)
            ):
                size = move(deal, run, row, size, card, source, target)
    return size


@shared
def is_new(run: Run, node: Array, place: int) -> bool:
    """False for a place that a move between two other piles has just left as it was."""
    if not node[SHUFFLES] or not node[place]:
        return True
    for other in range(PILES + 1):  # noqa: SIM110 (numba has no generators here)
        if run.nodes[node[PARENT], other] == node[place]:
            return False
    return True


@shared
def play_easy(deal: Deal, run: Run, row: int, size: int) -> int:
    """A card may come or go if some arrangement of five piles has it on top."""
    node = run.nodes[row]
    discard, bare = top_discard(deal, node), deal.loners << 4
    if discard and masks.piles_needed(node[HEAP] | discard, bare | discard) <= PILES:
        size = move(deal, run, row, size, discard, WASTE, HEAP)
    due = wanted(node[HOME]) & (node[HEAP] | discard)
    while due:
        card = due & -due
        due ^= card
        if masks.piles_needed(node[HEAP], bare | card) <= PILES:
            size = move(deal, run, row, size, card, WASTE if card == discard else HEAP, HOME)
    return size


@shared
def move(deal: Deal, run: Run, row: int, size: int, card: int, source: int, target: int) -> int:
    node, new = run.nodes[row], run.nodes[size]
    branch(node, new, row, card, TO_HOME if target == HOME else node[target] & -node[target])
    new[source] ^= card
    new[target] |= card
    if source < PILES and target < PILES:
        new[SHUFFLES] = node[SHUFFLES] + 1
    return admit(deal, run, size)


@shared
def branch(node: Array, new: Array, row: int, card: int, onto: int) -> None:
    for column in range(WIDTH):
        new[column] = node[column]
    new[CARD], new[ONTO], new[PARENT], new[SHUFFLES] = card, onto, row, 0


@shared
def admit(deal: Deal, run: Run, size: int) -> int:
    """Queues the position in the first free row, unless it is known or hopeless."""
    node = run.nodes[size]
    send_safe(deal, node, run.easy)
    focus = ALL if run.easy else in_focus(node[HOME], run.focus)
    sort(node, focus)
    slot = find(run, node, focus)
    if run.table[slot]:
        return size
    if not node[SHUFFLES]:
        table = node[0] | node[1] | node[2] | node[3] | node[4]
        node[BURDEN] = burden(deal, table, node[WASTE], node[HOME], run.weights)
        if node[BURDEN] == HOPELESS:
            return size
    run.table[slot] = size
    queue = run.queues[node[TURNED]]
    cost = min(COSTS - 1, (node[BURDEN] + clutter(node, run.weights)) >> 2)
    node[NEXT], queue[cost] = queue[cost], size
    queue[COSTS] = min(queue[COSTS], cost)
    return size + 1


@shared
def send_safe(deal: Deal, node: Array, easy: bool) -> None:
    while True:
        due = masks.safe(node[HOME], deal.loners)
        sent = due & top_discard(deal, node) if due & node[WASTE] else 0
        for pile in range(PILES):
            sent |= due & node[pile] & (ALL if easy else -node[pile])
        if not sent:
            return
        for place in range(PILES + 1):
            node[place] &= ~sent
        node[HOME] |= sent
        node[SHUFFLES] = 0


@shared
def clutter(node: Array, weights: Weights) -> int:
    cost: int = weights.shuffle * node[SHUFFLES]
    for pile in range(PILES):
        due = node[pile] & wanted(node[HOME])
        if node[pile]:
            cost += weights.used
        if due:
            cost += weights.covering * masks.count(node[pile] & (due & -due) - 1)
    return cost


@shared
def in_focus(home: int, ahead: int) -> int:
    for _ in range(ahead):
        home |= wanted(home)
    return home


@shared
def blurred(pile: int, focus: int) -> int:
    return pile | masks.ranks(pile & ~focus)


@shared
def sort(node: Array, focus: int) -> None:
    """Piles are interchangeable. Empty ones come first."""
    for end in range(1, PILES):
        pile = node[end]
        while end and blurred(node[end - 1], focus) > blurred(pile, focus):
            node[end] = node[end - 1]
            end -= 1
        node[end] = pile


@shared
def find(run: Run, node: Array, focus: int) -> int:
    """The slot of the table that holds this position, or else is free for it."""
    code = 0
    for column in range(TURNED + 1):
        value = blurred(node[column], focus) if column < PILES else node[column]
        code = (code * 1_000_003 + value) % 1_099_511_627_689
    slot = code % len(run.table)
    while run.table[slot] and not alike(run.nodes[run.table[slot]], node, focus):
        slot = (slot + 1) % len(run.table)
    return slot


@shared
def alike(one: Array, other: Array, focus: int) -> bool:
    for column in range(WASTE, TURNED + 1):
        if one[column] != other[column]:
            return False
    pile = 0
    while pile < PILES and blurred(one[pile], focus) == blurred(other[pile], focus):
        pile += 1
    return pile == PILES
