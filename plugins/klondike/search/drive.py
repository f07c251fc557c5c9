"""Runs the search in slices: restarts it, gives it memory as it needs more, and cuts it short."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from kibitz.core import patience as kit
from kibitz.core.game import Verdict
from kibitz.plugins.klondike.rules import Klondike
from kibitz.plugins.klondike.search import depth
from kibitz.plugins.klondike.search.depth import LOST, PAUSED, WON, Array
from kibitz.plugins.klondike.search.line import plan, spell
from kibitz.plugins.klondike.search.position import EASY, UNLIMITED, Deal, Position, read, regular

SLICE = 3000
"""Steps between two looks at the clock."""
TABLES = {0: 8191, 6: 262_139, 120: 4_194_301}
"""After so many slices, a table with this prime number of 24-byte rows."""


class Search:
    """One deal's memory. After a win, `releases` has the cards in the order that they left."""

    def __init__(self, deal: Deal, time_is_up: Callable[[], bool]) -> None:
        array: Any = partial(np.array, dtype=np.int64)
        under, before, order = map(array, (deal.under, deal.before, deal.order))
        self.deal = deal._replace(under=under, before=before, order=order)
        self.time_is_up = time_is_up
        self.stack, self.side_stack = np.empty((2, depth.STACK, 8), np.int64)
        self.homes = np.empty((depth.HOMES, 3), np.int64)
        self.lost = np.empty((0, 3), np.int64)
        self.slices = 0
        self.tried: set[Position] = set()
        self.releases: list[int] = []

    def decide(self, at: Position) -> int:
        """Starts again and again in a new order. What was proved lost stays proved."""
        for attempt in count():
            outcome = self.attempt(at, 1 + attempt // 3, noise=attempt)
            if outcome != PAUSED or self.time_is_up():
                break
        return outcome

    def attempt(self, at: Position, slices: int, noise: int) -> int:
        depth.store(self.stack, 0, at, 0)
        top, line = 0, set[tuple[int, int]]()
        for _ in range(slices):
            if self.slices in TABLES:
                self.lost = np.zeros((TABLES[self.slices] + depth.PROBES, 3), np.int64)
            self.slices += 1
            outcome, top = self._run(self.stack, top, noise)
            rows = np.flatnonzero(self.stack[: top + 1, depth.OPENED]).tolist()
            if outcome == WON:
                self.releases = self.stack[[*rows, top], depth.CARD].tolist()[1:]
            if outcome != PAUSED or self.time_is_up():
                return outcome
            # A position that has been on the line for a whole slice is worth a second opinion.
            older, line = line, {(row, self.stack[row, depth.BLOCKED]) for row in rows}
            top = next((row for row, _ in sorted(line & older) if self._hopeless(row)), top)
        return PAUSED

    def _hopeless(self, row: int) -> bool:
        """Whether a position that is taking long would be lost even in an easier game."""
        blocked, bases, home, _, redeals = self.stack[row, : depth.CARD].tolist()
        for easier in range(EASY, max(redeals, UNLIMITED), -1):
            at = Position(blocked, bases, home, 0, easier)
            if at in self.tried or self.time_is_up():
                continue
            depth.store(self.side_stack, 0, at, 0)
            outcome, _ = self._run(self.side_stack, 0, self.slices % 8)
            if outcome == LOST or (outcome == PAUSED and row == 0):
                return outcome == LOST
            if len(self.tried) > 10_000:
                self.tried.clear()
            self.tried.add(at)
        return False

    def _run(self, stack: Array, top: int, noise: int) -> tuple[int, int]:
        memory = depth.Memory(stack, self.lost, self.homes)
        return depth.search(self.deal, memory, top, SLICE, noise)[:2]


def solve(rules: Klondike, board: kit.Board, time_is_up: Callable[[], bool]) -> Verdict:
    if not regular(rules, board):
        return Verdict("unknown")
    deal, at = read(rules, board)
    search = Search(deal, time_is_up)
    outcome = search.decide(at)
    if outcome != WON:
        return Verdict("loss" if outcome == LOST else "unknown")
    line = tuple(spell(rules, board, plan(deal, at, search.releases)))
    # Most of a long line is turning the stock, so look briefly for one with fewer passes.
    for redeals in range(min(line.count("redeal"), 7)):
        if not time_is_up() and any(
            search.attempt(at._replace(redeals=redeals), 1, noise) == WON for noise in range(2)
        ):
            shorter = tuple(spell(rules, board, plan(deal, at, search.releases)))
            return Verdict("win", min(line, shorter, key=len))
    return Verdict("win", line)
