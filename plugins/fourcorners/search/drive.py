"""Runs searches of growing size, each with its own taste, until one decides."""

from collections.abc import Callable, Iterator
from itertools import chain, repeat
from random import Random
from typing import Any

import numpy as np

from kibitz.core import patience as kit
from kibitz.core.game import Verdict
from kibitz.plugins.fourcorners.rules import FourCorners
from kibitz.plugins.fourcorners.search import best
from kibitz.plugins.fourcorners.search.best import EXHAUSTED, PAUSED, WON
from kibitz.plugins.fourcorners.search.cost import Weights
from kibitz.plugins.fourcorners.search.line import spell
from kibitz.plugins.fourcorners.search.masks import PILES
from kibitz.plugins.fourcorners.search.position import Game, Step

SLICE = 20
"""Rounds of the queues between two looks at the clock."""
MOST = 1_500_000
"""Positions in memory, at 120 bytes each."""
SIZES = (15_000, 30_000, 50_000, 80_000, 120_000, 200_000, 350_000, 600_000, 1_000_000)
EASY_AFTER = 5
"""The number of the search after which a loss is sought in the easier game."""
EXACT = 13
"""The focus that tells every position from every other."""


class Search:
    def __init__(self, game: Game, time_is_up: Callable[[], bool]) -> None:
        order: Any = np.array(game.deal.order, np.int64)
        higher: Any = np.array(game.deal.higher, np.int64)
        self.deal = game.deal._replace(order=order, higher=higher)
        self.start, self.time_is_up = game.start, time_is_up
        self.nodes = np.empty((0, best.WIDTH), np.int64)
        self.row = 0

    def decide(self) -> int:
        """A blurred search may find a win. Only an exact one, or the easier game, proves a loss."""
        rng, exact = Random(0), False
        for number, size in enumerate(chain(SIZES, repeat(MOST))):
            weights = Weights(*[round(w * 2 ** rng.uniform(-1, 1)) for w in Weights()])
            focus = EXACT if exact else (1, 0, 1, 2)[number % 4]
            outcome = self.run(size, weights if number else Weights(), focus)
            if outcome in (WON, PAUSED) or (outcome == EXHAUSTED and exact):
                break
            exact |= outcome == EXHAUSTED
            if number == EASY_AFTER and self.run(MOST, Weights(), EXACT, easy=True) == EXHAUSTED:
                return EXHAUSTED
        return outcome

    def run(self, size: int, weights: Weights, focus: int, *, easy: bool = False) -> int:
        if size > len(self.nodes):
            self.nodes = np.empty((size if size == SIZES[0] else MOST, best.WIDTH), np.int64)
        piles, discards, home, turned = self.start
        self.nodes[1] = 0
        self.nodes[1, :PILES] = (0, 0, 0, 0, sum(piles)) if easy else piles
        self.nodes[1, PILES : best.CARD] = sum(discards), home, turned
        queues = np.zeros((len(self.deal.order) + 1, best.COSTS + 1), np.int64)
        table = np.zeros(2 * size + 1, np.int32)
        run, self.row = best.Run(self.nodes[:size], table, queues, weights, focus, easy), 1
        while True:
            outcome, self.row = best.search(self.deal, run, self.row, SLICE)
            if outcome != PAUSED or self.time_is_up():
                return outcome

    def path(self) -> Iterator[tuple[Step | None, int]]:
        """From the winning position back to the start."""
        row = self.row
        while row:
            node = self.nodes[row].tolist()
            row = node[best.PARENT]
            yield (node[best.CARD], node[best.ONTO]) if row else None, node[best.HOME]


def solve(rules: FourCorners, board: kit.Board, time_is_up: Callable[[], bool]) -> Verdict:
    game = Game(rules, board)
    search = Search(game, time_is_up)
    outcome = search.decide()
    if outcome == WON:
        return Verdict("win", spell(game, reversed([*search.path()])))
    return Verdict("loss" if outcome == EXHAUSTED else "unknown")
