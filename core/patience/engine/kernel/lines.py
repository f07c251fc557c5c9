"""Following a line of moves from the start, and cutting one short."""

from kibitz.core.compiled import shared
from kibitz.core.patience.engine.kernel.homing import send_home
from kibitz.core.patience.engine.kernel.measures import renew_key
from kibitz.core.patience.engine.kernel.moves import list_moves, make
from kibitz.core.patience.engine.kernel.piles import copy, resize
from kibitz.core.patience.engine.kernel.queues import remember
from kibitz.core.patience.engine.kernel.records import Array, Laws, Position, Run, set_card

MADE, KEY, SHORTER = range(3)
"""The columns of a path."""


@shared
def set_out(laws: Laws, run: Run, at: Position, table: Array, tracing: bool) -> None:
    """Goes to the root. The positions of the given moves are not to be met again."""
    at.key = at.cost = at.stage = at.occupied = at.changed = 0
    at.counters = run.start_counters
    for pile in range(laws.piles):
        at.keys[pile] = at.costs[pile] = at.stages[pile] = 0
        resize(at, pile, run.start_sizes[pile])
        for index in range(at.sizes[pile]):
            set_card(at, pile, index, run.start[pile, index])
    blind, run.tracing, run.length, run.first_exit = run.blind, 0, run.given, 0
    for index in range(run.given):
        remember(run, table, renew_key(laws, run, at))
        at.changed = run.blind = 0
        make(laws, run, at, run.line[index])
        run.blind = blind
    at.revealed, at.changed, run.tracing = 0, (1 << laws.piles) - 1, tracing
    send_home(laws, run, at)
    remember(run, table, renew_key(laws, run, at))


@shared
def try_move(laws: Laws, run: Run, at: Position, move: int) -> int:
    """Makes a move and those that it forces, and returns the key."""
    make(laws, run, at, move)
    send_home(laws, run, at)
    return renew_key(laws, run, at)


@shared
def follow(laws: Laws, run: Run, at: Position, table: Array, depth: int, tracing: bool) -> None:
    """Makes the moves of the path, and notes the key after each."""
    set_out(laws, run, at, table, tracing)
    for index in range(depth):
        at.changed = 0
        run.path[index, KEY] = try_move(laws, run, at, run.path[index, MADE])
    run.tracing = 0


@shared
def shorten(laws: Laws, run: Run, here: Position, there: Position, table: Array, depth: int) -> int:
    """Takes every short cut that a single move offers, and returns the path's new depth."""
    follow(laws, run, there, table, depth, False)
    set_out(laws, run, there, table, False)
    done = kept = 0
    while done < depth:
        copy(there, here, there.changed)
        list_moves(laws, run, here, there)
        reached = done
        for index in range(min(run.move_count, len(run.moves))):
            key = try_move(laws, run, there, run.moves[index])
            copy(here, there, there.changed)
            for later in range(depth, reached, -1):
                if run.path[later - 1, KEY] == key:
                    reached, run.path[kept, SHORTER] = later, run.moves[index]
                    break
        if reached == done:
            # Forced moves came in another order, and led elsewhere.
            return depth
        try_move(laws, run, there, run.path[kept, SHORTER])
        done, kept = reached, kept + 1
    for index in range(kept):
        run.path[index, MADE] = run.path[index, SHORTER]
    return kept
