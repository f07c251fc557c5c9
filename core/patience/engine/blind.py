"""Plans for hints, from what is in sight.

A plan runs up to an *exit*, a move that shows an unseen card or shuffles, or else to a win.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count

import numpy as np
from msgspec import structs

from kibitz.core.cards import HIDDEN
from kibitz.core.patience.board import Board
from kibitz.core.patience.engine import deciding, tastes
from kibitz.core.patience.engine.kernel.moves import NAMED, TARGET
from kibitz.core.patience.engine.kernel.records import DOWN
from kibitz.core.patience.engine.kernel.search import ROOT, WON
from kibitz.core.patience.engine.model import Model
from kibitz.core.patience.engine.searcher import FURTHER, Exit, Line, Searcher
from kibitz.core.patience.engine.tables import CODE

OPEN_LOOKS = 110
"""How often the solver may look at the clock when nothing is hidden."""
SECONDS = 0.38
"""Only a slow machine meets this limit. Otherwise a fixed effort decides."""
SIGHT = 12_000
"""Moves to try in looking for exits."""
TRIAL, SAMPLES = 4000, 6
"""Moves to try after an exit in each imagined deal, and such deals in a round."""
EFFORT, SETTING_UP = 250_000, 150
"""No round begins after so many moves are tried, and each trial counts as some more."""
DOUBT = 1.5
"""A line is dropped when it is behind by so many standard errors."""
WIN = -150
"""What a win costs, beside the cost of the best position in a trial that does not win."""
_OF_EACH_KIND = 3
_SOURCE_OR_ACTION = NAMED | ((1 << TARGET) - 1)
"""The bits of a move that say which pile it takes from, or which named action it is."""

_Moves = tuple[int, ...]
_Costs = dict[_Moves, int]
"""What the end of each line costs, by what is in sight. The cheapest comes first."""


def plan(model: Model, view: Board, start: Board, passed: Sequence[int]) -> Line:
    """The moves that are worth making, as far as they can be foreseen.

    The moves `passed` led from `start` to the view, and the plan meets none of their positions.
    """
    deadline, looks = time.process_time() + SECONDS, count()

    def is_late() -> bool:
        return time.process_time() > deadline

    def has_thought_enough() -> bool:
        return next(looks) > OPEN_LOOKS or is_late()

    if not any(HIDDEN in cards for cards in view.piles.values()):
        result, line = deciding.decide(model, start, has_thought_enough, given=passed)
        if result == "win":
            return line[len(passed) :]
    searcher = Searcher(model, start, blind=True)
    searcher.make_room(FURTHER * SIGHT // 2)
    taste = structs.replace(tastes.for_hints(model), noise=0)
    if searcher.look(taste, SIGHT, passed) == WON:
        return (searcher.line() or [])[len(passed) :]
    costs: _Costs = {}
    for way_out in _promising(searcher.exits()):
        to_exit = _to_exit(searcher, way_out)[len(passed) :]
        costs.setdefault(tuple(to_exit), way_out.cost)
    if searcher.run.best != ROOT or not costs:
        to_best = (searcher.line() or [])[len(passed) :]
        # A position cannot be priced against an exit, so it is left to the trials.
        costs.setdefault(tuple(to_best), min(costs.values(), default=0))
    return list(_best(_Trials(model, view), costs, is_late))


def _to_exit(searcher: Searcher, way_out: Exit) -> Line:
    return (searcher.line(way_out.node) or [])[: searcher.run.first_exit]


def _promising(exits: list[Exit]) -> Iterator[Exit]:
    """The cheapest of each of a few kinds: by the last move, by the first, and by how soon."""
    kinds: list[Callable[[Exit], int]] = [
        lambda each: each.move & _SOURCE_OR_ACTION,
        lambda each: each.first,
        lambda each: min(each.depth, 3),
    ]
    for kind in kinds:
        cheapest: dict[int, Exit] = {}
        for each in exits:
            cheapest.setdefault(kind(each), each)
        yield from list(cheapest.values())[:_OF_EACH_KIND]


class _Trials:
    """Brief searches in imagined deals of the unseen cards."""

    def __init__(self, model: Model, view: Board) -> None:
        self._searcher, self._rng = Searcher(model, view), np.random.default_rng(0)
        self._searcher.prefer(tastes.for_hints(model))
        self._searcher.make_room(TRIAL)
        self._hidden = np.nonzero(self._searcher.run.start == CODE[HIDDEN])
        shown = Counter(card.up for cards in view.piles.values() for card in cards)
        unseen = (Counter(model.rules.pack) - shown).elements()
        self._unseen = [CODE[card] | DOWN for card in unseen]
        self._spent = 0

    @property
    def can_go_on(self) -> bool:
        return self._spent < EFFORT and len(self._unseen) >= len(self._hidden[0])

    def outcomes(self, lines: list[_Moves]) -> list[int]:
        """What each line comes to in one more deal."""
        run, outcomes = self._searcher.run, []
        run.start[self._hidden] = self._rng.permutation(self._unseen)[: len(self._hidden[0])]
        seed = int(self._rng.integers(1 << 30))
        for line in lines:
            is_won = self._searcher.begin(TRIAL, line, seed) == WON
            outcomes.append(WIN if is_won else run.best_cost)
            self._spent += run.tried + SETTING_UP
        return outcomes


def _best(trials: _Trials, costs: _Costs, is_late: Callable[[], bool]) -> _Moves:
    """Tries each line in the same deals, and after each round drops those that are behind."""
    lines = list(costs)
    # The scores have a row for each deal, and a column for each line.
    leader, scores = lines[0], np.empty((0, len(lines)))
    while len(lines) > 1 and trials.can_go_on and not is_late():
        outcomes = np.array([trials.outcomes(lines) for _sample in range(SAMPLES)])
        scores = np.vstack([scores, outcomes + [costs[line] for line in lines]])
        first = scores.sum(axis=0).argmin()
        leader, behind = lines[first], scores - scores[:, [first]]
        # Between equally good lines, the norm of the differences is their sum's standard error.
        is_close = behind.sum(axis=0) < DOUBT * np.linalg.norm(behind, axis=0)
        is_close[first] = True
        lines, scores = list(compress(lines, is_close)), scores[:, is_close]
    return leader
