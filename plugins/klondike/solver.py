"""The exact solver. numba is imported only when it first runs."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from kibitz.core import patience as kit
from kibitz.core.game import Solver, Verdict
from kibitz.plugins.klondike.rules import Klondike


def solve(
    rules: Klondike, board: kit.Board, options: kit.Options, time_is_up: Callable[[], bool]
) -> Verdict:
    from kibitz.plugins.klondike.search import drive

    return drive.solve(rules, board, time_is_up)


@cache
def prepare() -> None:
    """Compiles the kernels, or loads them from numba's cache, by a moment's search."""
    rules = Klondike({"stock": "draw3-pass3"})
    solve(rules, rules.start(tuple), {}, lambda: True)


def winnable(options: kit.Options) -> Sequence[int]:
    path = Path(__file__).with_name("winnable") / f"{options['stock']}.txt"
    return [int(number) for number in path.read_text(encoding="utf-8").split()]


SOLVER = Solver("klondike", solve, prepare=prepare, winnable=winnable)
