"""The search itself: best first or depth first, a slice at a time.

A node is a move from its parent. Its position is packed into the store only when it is expanded.
"""

from kibitz.core.compiled import kernel, shared
from kibitz.core.patience.engine.kernel.conditions import is_won
from kibitz.core.patience.engine.kernel.homing import send_home
from kibitz.core.patience.engine.kernel.lines import MADE, follow, set_out, shorten, try_move
from kibitz.core.patience.engine.kernel.measures import is_stranded, renew_cost, renew_key
from kibitz.core.patience.engine.kernel.moves import list_moves, make
from kibitz.core.patience.engine.kernel.piles import copy, pack, unpack
from kibitz.core.patience.engine.kernel.queues import (
    DEPTH,
    MOVE,
    PARENT,
    PLACE,
    clear,
    pop,
    push,
    remember,
)
from kibitz.core.patience.engine.kernel.records import (
    CARDS,
    COSTS,
    EXITS,
    LANES,
    LINE,
    MOVES,
    PILES,
    REDEALS,
    Array,
    Laws,
    Position,
    Run,
    counter,
    mixed,
)

BEGIN, GO_ON, TRACE, SHORTEN, REMEMBER, NOTHING = range(6)
"""The tasks."""
PAUSED, WON, EXHAUSTED, FULL = range(4)
"""How a search can stand."""
PACKED = 3 * PILES + CARDS // 8
"""The most that a packed position takes."""
ROOT = 1
_BELOW_ZERO = 3000
"""Tastes may reward as well as charge, so the queues begin this far below no cost."""


@kernel
def work(
    task: int,
    argument: int,
    laws: Laws,
    run: Run,
    here: Position,
    there: Position,
    nodes: Array,
    store: Array,
    table: Array,
) -> int:
    """Searches until `argument` more moves are tried, or writes the line to that node."""
    if task == NOTHING:
        return PAUSED
    if task == REMEMBER:
        # The keys of a smaller table come in place of the store.
        run.remembered = 0
        for key in store:
            if key:
                remember(run, table, key)
        return PAUSED
    if task in (TRACE, SHORTEN):
        depth = nodes[argument, DEPTH]
        if depth >= LINE:
            return LINE
        for index in range(depth - 1, -1, -1):
            run.path[index, MADE], argument = nodes[argument, MOVE], nodes[argument, PARENT]
        if task == SHORTEN:
            depth = shorten(laws, run, here, there, table, depth)
        follow(laws, run, there, table, depth, True)
        return run.length
    if task == BEGIN:
        table[:] = 0
        run.remembered = 0
        set_out(laws, run, there, table, False)
        _plant(laws, run, there, nodes)
        copy(there, here, there.changed)
        if is_won(laws, here):
            return WON
    return _search(laws, run, here, there, nodes, store, table, run.tried + argument)


@shared
def _plant(laws: Laws, run: Run, at: Position, nodes: Array) -> None:
    clear(run)
    run.tried = run.exit_count = run.packed = run.loaded = 0
    run.nodes, run.best = ROOT + 1, ROOT
    run.first_cost = run.best_cost = renew_cost(laws, run, at)
    nodes[ROOT, PARENT] = nodes[ROOT, DEPTH] = 0
    if run.blind and at.revealed:
        _add_exit(run, ROOT, run.first_cost)
    else:
        push(run, nodes, ROOT, 0, 0)


@shared
def _add_exit(run: Run, node: int, price: int) -> None:
    index = min(run.exit_count, EXITS - 1)
    run.exits[index, 0], run.exits[index, 1] = node, price
    run.exit_count = index + 1


@shared
def _search(
    laws: Laws,
    run: Run,
    here: Position,
    there: Position,
    nodes: Array,
    store: Array,
    table: Array,
    until: int,
) -> int:
    while run.lanes:
        if run.tried >= until:
            return PAUSED
        node = pop(run, nodes)
        if run.depth_first and node != ROOT:
            # All that came after this node is finished with.
            run.nodes, run.packed = node + 1, nodes[nodes[node, PARENT], PLACE] + PILES
        _enter(laws, run, here, there, nodes, store, node)
        list_moves(laws, run, here, there)
        count = run.move_count
        is_crowded = 4 * (run.remembered + count) > 3 * len(table) or count > MOVES
        if is_crowded or run.nodes + count > len(nodes) or run.packed + 3 * PACKED > len(store):
            push(run, nodes, node, 0, 0)
            return FULL
        run.tried += count + 1
        for index in range(count):
            key = try_move(laws, run, there, run.moves[index])
            is_new = not is_stranded(laws, there) and remember(run, table, key)
            if is_new and _sprout(laws, run, there, nodes, node, run.moves[index], key):
                return WON
            copy(here, there, there.changed)
    return EXHAUSTED


@shared
def _enter(
    laws: Laws, run: Run, here: Position, there: Position, nodes: Array, store: Array, node: int
) -> None:
    """Sets both positions to a node's, and packs it for its children."""
    parent, new = nodes[node, PARENT], (1 << laws.piles) - 1
    if node != ROOT:
        if parent != run.loaded:
            unpack(laws, run, there, store, nodes[parent, PLACE])
        unpacked, there.changed = there.changed, 0
        make(laws, run, there, nodes[node, MOVE])
        send_home(laws, run, there)
        if not run.depth_first:
            renew_cost(laws, run, there)
        new, there.changed = there.changed, there.changed | unpacked
        renew_key(laws, run, there)
        copy(there, here, there.changed)
    nodes[node, PLACE], run.loaded = pack(laws, run, here, store, new), node


@shared
def _sprout(
    laws: Laws, run: Run, at: Position, nodes: Array, parent: int, move: int, key: int
) -> bool:
    """Adds a node for a new position, and says whether it is won."""
    node, depth = run.nodes, nodes[parent, DEPTH] + 1
    run.nodes += 1
    nodes[node, PARENT], nodes[node, MOVE], nodes[node, DEPTH] = parent, move, depth
    is_exit = run.blind and at.revealed
    if is_won(laws, at):
        run.best, run.best_cost = node, 0
        return True
    if run.depth_first and not is_exit:
        push(run, nodes, node, 0, 0)
        return False
    cost = renew_cost(laws, run, at)
    price = cost + (depth * run.move_cost >> 2) + ((mixed(key + run.seed) & 255) * run.noise >> 8)
    if is_exit:
        _add_exit(run, node, price)
        return False
    if cost < run.best_cost:
        run.best, run.best_cost = node, cost
    lane = ((at.stage >> 3) + 17 * counter(at, REDEALS)) % LANES
    push(run, nodes, node, lane, max(0, min(price + _BELOW_ZERO, COSTS - 1)))
    return False
