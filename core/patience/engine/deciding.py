"""Decides a position: best-first searches hunt for a win, while an exact one works at a loss."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Literal

from msgspec import structs

from kibitz.core.game import Chance
from kibitz.core.patience.board import Board
from kibitz.core.patience.engine import deadlock, tastes
from kibitz.core.patience.engine.kernel.moves import NAMED
from kibitz.core.patience.engine.kernel.search import EXHAUSTED, FULL, PAUSED, WON
from kibitz.core.patience.engine.model import Model
from kibitz.core.patience.engine.searcher import Line, Searcher
from kibitz.core.patience.engine.tastes import Taste
from kibitz.core.patience.goals import Clears

SLICE = 6000
"""Moves that are tried between two looks at the clock."""
SMALLEST_HUNT, GROWTH, LARGEST_HUNT = 4000, 1.15, 700_000
FIRST_PROOF, LARGEST_TABLE = 100_000, 1 << 24
"""Positions that the exact search has room for at first, and keys in its table at last."""
HEAD_START = 6
"""Slices that the hunt has to itself."""
LONG, POLISHES = 1.9, 24
"""With more moves than this for each card, a few brief searches look for a shorter line."""

Outcome = tuple[Literal["win", "loss", "unknown"], Line]


def decide(
    model: Model,
    board: Board,
    time_is_up: Callable[[], bool],
    chance: Chance | None = None,
    given: Sequence[int] = (),
) -> Outcome:
    """The verdict, with its line if it is a win.

    The line begins with any moves that are `given`, and never comes back to their positions.
    """
    decision = _Decision(model, board, chance, given)
    for outcome in decision.slices():
        if outcome:
            return outcome[0], decision.polished(outcome[1], time_is_up)
        if time_is_up():
            break
    return "unknown", []


class _Decision:
    def __init__(
        self, model: Model, board: Board, chance: Chance | None, given: Sequence[int]
    ) -> None:
        self._model, self._board, self._chance, self._given = model, board, chance, given
        self._tastes, self._hunter = tastes.for_solving(model), self._searcher()
        self._dead_ends = 0
        """Grows when a search that cuts corners runs out of positions, which hints at a loss."""

    def slices(self) -> Iterator[Outcome | None]:
        proof = self._prove()
        for turn, outcome in enumerate(self._hunt()):
            yield outcome
            yield from islice(proof, self._proof_slices(turn))

    def _proof_slices(self, turn: int) -> int:
        """How many the exact search gets after this slice of the hunt."""
        if self._dead_ends > 1:
            return min(self._dead_ends // 2, 5)
        if turn < HEAD_START:
            return 0
        # Where cards only ever leave the table, lines are short and depth first does well.
        return 12 if isinstance(self._model.rules._spec.goal, Clears) else turn % 2

    def _searcher(self) -> Searcher:
        # With every card known, blindness only stops a search at a shuffle that it cannot foresee.
        searcher = Searcher(self._model, self._board, blind=self._model.shuffles)
        searcher.foresee(self._chance, len(self._model.rules.pack))
        return searcher

    def _hunt(self) -> Iterator[Outcome | None]:
        """Starts again and again, with more room and other tastes."""
        searcher, rng, room = self._hunter, Random(0), float(SMALLEST_HUNT * self._packs**2)
        for attempt, taste in enumerate(cycle(self._tastes)):
            is_repeat = attempt >= len(self._tastes)
            searcher.prefer(tastes.varied(taste, rng, 0.5) if is_repeat else taste)
            searcher.make_room(int(min(room, LARGEST_HUNT)))
            for state in _slices(searcher, self._given, attempt):
                yield _outcome(searcher, state, exact=not (taste.rough or taste.hasty))
            if state == FULL:
                room *= GROWTH
            else:
                self._dead_ends += 1 if taste.hasty else 4

    def _prove(self) -> Iterator[Outcome | None]:
        if deadlock.is_locked(self._model, self._board):
            yield "loss", []
        searcher = self._searcher()
        searcher.prefer(Taste())
        searcher.make_room(FIRST_PROOF, depth_first=True)
        state = searcher.begin(SLICE, self._given)
        while state == PAUSED or (state == FULL and searcher.grow_table(LARGEST_TABLE)):
            yield None
            state = searcher.go_on(SLICE)
        outcome = _outcome(searcher, state, exact=True)
        # The hunt may go on, and has more use for the memory.
        del searcher
        yield outcome

    def polished(self, line: Line, time_is_up: Callable[[], bool]) -> Line:
        searcher, rng = self._hunter, Random(1)
        for attempt, taste in zip(range(POLISHES), cycle(self._tastes)):
            carried = sum(not move & NAMED for move in line)
            if carried <= LONG * len(self._model.rules.pack) or time_is_up():
                break
            taste = tastes.varied(taste, rng, 0.4)
            searcher.prefer(structs.replace(taste, move=2 * taste.move + 4, noise=0))
            searcher.make_room(3 * SMALLEST_HUNT)
            # Every other search keeps the opening, and so has less to find.
            kept = max(len(self._given), rng.randrange(len(line) // 3) * (attempt % 4 > 1))
            if searcher.begin(4 * SLICE, line[:kept], attempt) == WON:
                line = min(line, searcher.short_line() or line, key=len)
        return line

    @property
    def _packs(self) -> float:
        return max(1, len(self._model.rules.pack) / 52)


def _slices(searcher: Searcher, given: Sequence[int], seed: int) -> Iterator[int]:
    state = searcher.begin(SLICE, given, seed)
    yield state
    while state == PAUSED:
        yield (state := searcher.go_on(SLICE))


def _outcome(searcher: Searcher, state: int, *, exact: bool) -> Outcome | None:
    if state == WON and (line := searcher.short_line()) is not None:
        return "win", line
    if state == EXHAUSTED and exact:
        return "unknown" if searcher.run.exit_count else "loss", []
    return None
