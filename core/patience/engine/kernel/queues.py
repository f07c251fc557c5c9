"""The positions that a search has met, and its queues of nodes: one for each lane and cost."""

from kibitz.core.compiled import shared
from kibitz.core.patience.engine.kernel.records import COSTS, LANES, Array, Run, first

PARENT, MOVE, NEXT, PLACE, DEPTH, WIDTH = range(6)
"""The columns of a node."""


@shared
def remember(run: Run, table: Array, key: int) -> bool:
    """Whether the key is new. A table that is nearly full takes no more."""
    key, last = key or 1, len(table) - 1
    place = key >> 20 & last
    while table[place]:
        if table[place] == key:
            return False
        place = (place + 1) & last
    if 8 * run.remembered < 7 * last:
        table[place] = key
        run.remembered += 1
    return True


@shared
def clear(run: Run) -> None:
    for lane in range(LANES):
        for cost in range(run.lowest[lane], run.highest[lane] + 1):
            run.queues[lane, cost] = 0
        run.lowest[lane], run.highest[lane] = COSTS, 0
    run.lanes = run.lane = 0


@shared
def push(run: Run, nodes: Array, node: int, lane: int, cost: int) -> None:
    nodes[node, NEXT], run.queues[lane, cost] = run.queues[lane, cost], node
    run.lowest[lane], run.highest[lane] = min(run.lowest[lane], cost), max(run.highest[lane], cost)
    run.lanes |= 1 << lane


@shared
def pop(run: Run, nodes: Array) -> int:
    """The cheapest node of the next lane, and of equals the newest."""
    later = run.lanes & -(2 << run.lane)
    lane = run.lane = first(later or run.lanes)
    cost = run.lowest[lane]
    node: int = run.queues[lane, cost]
    run.queues[lane, cost] = nodes[node, NEXT]
    while cost <= run.highest[lane] and not run.queues[lane, cost]:
        cost += 1
    run.lowest[lane] = cost
    if cost > run.highest[lane]:
        run.lanes &= ~(1 << lane)
        run.lowest[lane], run.highest[lane] = COSTS, 0
    return node
