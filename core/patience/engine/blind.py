"""Plans for hints, from what is in sight.

A plan runs up to an *exit*, a move that shows an unseen card or shuffles, or else to a win.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

import numpy as np
from msgspec import structs

from kibitz.core.cards import HIDDEN
from kibitz.core.patience.board import Board
from kibitz.core.patience.engine import deciding, tastes
from kibitz.core.patience.engine.kernel.moves import NAMED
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
TRIAL, SAMPLES = 1500, 6
"""Moves to try after an exit in each imagined deal, and such deals in the first round."""
WIN = -150
"""What a win costs, beside the cost of the best position in a trial that does not win."""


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
    is_won = searcher.look(taste, SIGHT, passed) == WON
    lines = [_to_exit(searcher, each) for each in _promising(searcher.exits())]
    if is_won or searcher.run.best != ROOT or not lines:
        lines = [*(() if is_won else lines), searcher.line() or []]
    lines = [line[len(passed) :] for n, line in enumerate(lines) if line not in lines[:n]]
    return _best(model, view, lines, is_late)


def _to_exit(searcher: Searcher, way_out: Exit) -> Line:
    return (searcher.line(way_out.node) or [])[: searcher.run.first_exit]


def _promising(exits: list[Exit]) -> Iterator[Exit]:
    """The cheapest of each of a few kinds: by the last move, by the first, and by how soon."""
    kinds: list[tuple[Callable[[Exit], int], int]] = [
        (lambda each: each.move & (NAMED | 63), 3),
        (lambda each: each.first, 3),
        (lambda each: min(each.depth, 3), 3),
    ]
    for kind, most in kinds:
        cheapest: dict[int, Exit] = {}
        for each in exits:
            cheapest.setdefault(kind(each), each)
        yield from list(cheapest.values())[:most]


def _best(model: Model, view: Board, lines: list[Line], is_late: Callable[[], bool]) -> Line:
    """Tries each line in the same imagined deals, and drops the worse half after each round."""
    searcher, rng = Searcher(model, view), np.random.default_rng(0)
    searcher.prefer(tastes.for_hints(model))
    searcher.make_room(TRIAL)
    start = searcher.run.start
    hidden = np.nonzero(start == CODE[HIDDEN])
    shown = Counter(card.up for cards in view.piles.values() for card in cards)
    unseen = [CODE[card] | DOWN for card in (Counter(model.rules.pack) - shown).elements()]
    totals, samples = dict.fromkeys(range(len(lines)), 0), SAMPLES
    while len(totals) > 1 and len(unseen) >= len(hidden[0]):
        for _sample in range(samples):
            start[hidden] = rng.permutation(unseen)[: len(hidden[0])]
            seed = int(rng.integers(1 << 30))
            for number in totals if not is_late() else ():
                is_won = searcher.begin(TRIAL, lines[number], seed) == WON
                totals[number] += WIN if is_won else searcher.run.best_cost
        better = sorted(totals, key=totals.__getitem__)[: (len(totals) + 1) // 2]
        totals, samples = {number: totals[number] for number in better}, 2 * samples
    return lines[next(iter(totals))]
