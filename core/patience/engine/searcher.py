"""The kernel's memory, and the calls that set a search going and read its result."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec import structs

from kibitz.core import compiled
from kibitz.core.game import Chance
from kibitz.core.patience.board import Board
from kibitz.core.patience.engine import tastes
from kibitz.core.patience.engine.kernel import queues, search
from kibitz.core.patience.engine.kernel.records import (
    ALL_GO,
    CARDS,
    DOWN,
    HAS_FILLED,
    LINE,
    PULLS,
    REDEALS,
    SHUFFLES,
    Array,
    Laws,
    Position,
    Run,
)
from kibitz.core.patience.engine.model import Model
from kibitz.core.patience.engine.sending import sending
from kibitz.core.patience.engine.tables import CODE, members
from kibitz.core.patience.engine.tastes import Taste

Line = list[int]

FURTHER = 8
_WORTH_FILLING = 100
_DEEPEST = 1_000_000
"""Nodes that may be waiting in a depth-first search."""
_PACKED_FOR_NODE = 8
"""Words of store for each node. Most nodes are never expanded, and so need none."""


class Exit(NamedTuple):
    node: int
    first: int
    """The first node on the way to it."""
    move: int
    depth: int
    cost: int


def is_ready() -> bool:
    """Whether the kernel is compiled. Asking sees to it that it will be."""
    _begin_compiling()
    return compiled.ready(search.work)


@cache
def _begin_compiling() -> None:
    records = Laws.zeros(), Run.zeros(), Position.zeros(), Position.zeros()
    search.work(search.NOTHING, 0, *records, *_memory(1, 1, 1))


def _memory(nodes: int, store: int, table: int) -> tuple[Array, Array, Array]:
    return (
        np.empty((nodes, queues.WIDTH), np.int32),
        np.empty(store, np.int64),
        np.empty(table, np.int64),
    )


class Searcher:
    """One search at a time, from one board."""

    def __init__(self, model: Model, board: Board, *, blind: bool = False) -> None:
        self.model, self.run = model, Run.zeros()
        start = self.run.start
        for number, name in enumerate(model.names):
            start[number, : len(board.piles[name])] = [CODE[card] for card in board.piles[name]]
        self.run.start_sizes[: len(model.names)] = [len(board.piles[n]) for n in model.names]
        counters = board.counter("pulls") << PULLS | board.counter("filled") << HAS_FILLED
        self.run.start_counters = board.redeals << REDEALS | counters
        self._records = model.laws, self.run, Position.zeros(), Position.zeros()
        self._memory = _memory(0, 0, 0)
        self._sends, self.run.base = sending(model, board)
        self.run.blind = blind
        self.run.height[:] = tastes.heights(model, board)

    def foresee(self, chance: Chance | None, cards: int) -> None:
        """Lets it know the shuffles to come, of up to so many cards."""
        if chance and self.model.shuffles:
            self.run.known_shuffles = SHUFFLES
            for later in range(SHUFFLES):
                for size in range(cards + 1):
                    self.run.orders[later, size, :size] = chance.order(later, size)

    def prefer(self, taste: Taste) -> None:
        run, model = self.run, self.model
        run.weights[:], run.pace[:], run.detailed = tastes.weights(model, taste)
        run.move_cost, run.redeal_cost, run.noise = taste.move, taste.redeal, taste.noise
        self._tell_apart(rough=taste.rough)
        run.folds = taste.folds and model.laws.turn > 0
        run.sends = ALL_GO if taste.hasty else self._sends

    def make_room(self, positions: int, *, depth_first: bool = False) -> None:
        """For about so many. Depth first, only their keys are kept."""
        nodes = _DEEPEST if depth_first else positions + 200
        table = 1 << (4 * (positions + 200) // 3).bit_length()
        store = (_PACKED_FOR_NODE // 2 if depth_first else _PACKED_FOR_NODE) * nodes
        store += 100 * search.PACKED
        self.run.depth_first = depth_first
        self._memory = _memory(0, 0, 0)
        self._memory = _memory(nodes, store, table)

    def grow_table(self, most: int) -> bool:
        """Lets a search go on that has filled its table, unless that has the `most` keys."""
        nodes, store, table = self._memory
        if len(table) >= most or self.run.remembered < len(table) // 2:
            return False
        larger = np.zeros(4 * len(table), np.int64)
        search.work(search.REMEMBER, 0, *self._records, nodes, table, larger)
        self._memory = nodes, store, larger
        return True

    def begin(self, effort: int, given: Sequence[int] = (), seed: int = 0) -> int:
        """Searches from the position after the `given` moves, until so many moves are tried."""
        run = self.run
        run.line[: len(given)], run.given, run.seed = given, len(given), seed
        return self._work(search.BEGIN, effort)

    def look(self, taste: Taste, effort: int, given: Sequence[int], seed: int = 0) -> int:
        """A blind search that looks further if it sees neither an exit nor a better position."""
        self.prefer(taste)
        state = self.begin(effort, given, seed)
        if state == search.PAUSED and self.is_at_a_loss:
            state = self.go_on(FURTHER * effort)
        if state != search.WON and self.is_at_a_loss and self.model.laws.row:
            # The stock deals only when there is no space, though spaces are good to have.
            self.prefer(structs.replace(taste, column=-_WORTH_FILLING, low_bottom=0))
            state = self.begin(effort, given, seed)
            self.run.best = self.run.best if state == search.WON else search.ROOT
        return state

    @property
    def is_at_a_loss(self) -> bool:
        return not self.run.exit_count and self.run.best == search.ROOT

    def go_on(self, effort: int) -> int:
        return self._work(search.GO_ON, effort)

    def line(self, node: int | None = None) -> Line | None:
        """The single moves from the start to a node, or to the best. `None` if too many."""
        return self._line(search.TRACE, self.run.best if node is None else node)

    def short_line(self) -> Line | None:
        """To the best node, with short cuts. The search cannot go on after this."""
        self._tell_apart(rough=False)
        return self._line(search.SHORTEN, self.run.best)

    def exits(self) -> list[Exit]:
        """Those that a blind search has found, cheapest first."""
        found, nodes = self.run.exits[: self.run.exit_count], self._memory[0]
        found, costs = found[np.argsort(found[:, 1], kind="stable")].T
        firsts = found.copy()
        while (deeper := nodes[firsts, queues.DEPTH] > 1).any():
            firsts[deeper] = nodes[firsts[deeper], queues.PARENT]
        columns = found, firsts, nodes[found, queues.MOVE], nodes[found, queues.DEPTH], costs
        return list(map(Exit, *(column.tolist() for column in columns)))

    def work_left(self) -> int:
        """Before a search has gone anywhere: the cards yet to be cleared, and to be turned up."""
        here, laws = self._records[2], self.model.laws
        cards = here.words[: laws.piles].astype("<i8").view(np.uint8)
        is_down = (cards >= DOWN) & (np.arange(CARDS) < here.sizes[: laws.piles, np.newaxis])
        to_turn = is_down[members(int(laws.flippers))].sum()
        return int(here.sizes[members(int(laws.to_clear))].sum() + to_turn)

    def _tell_apart(self, *, rough: bool) -> None:
        run, model = self.run, self.model
        run.kind[: len(model.names)] = model.rough_kinds if rough else model.kinds
        run.telling = model.rough_telling if rough else model.telling

    def _line(self, task: int, node: int) -> Line | None:
        length = self._work(task, node)
        return self.run.line[:length].tolist() if length < LINE else None

    def _work(self, task: int, argument: int) -> int:
        return search.work(task, int(argument), *self._records, *self._memory)
