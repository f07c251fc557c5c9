"""The exact solver. numba is imported only when it first runs."""

from collections.abc import Callable

from kibitz.core import patience as kit
from kibitz.core.game import Verdict
from kibitz.plugins.klondike.rules import Klondike


def solve(
    rules: Klondike, board: kit.Board, options: kit.Options, time_is_up: Callable[[], bool]
) -> Verdict:
    from kibitz.plugins.klondike.search import drive

    return drive.solve(rules, board, time_is_up)


SOLVER = kit.compiled_solver("klondike", solve, lambda: Klondike({"stock": "draw3-pass3"}))
