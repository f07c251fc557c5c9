"""The exact solver. numba is imported only when it first runs."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from kibitz.core import patience as kit
from kibitz.core.game import Solver, Verdict
from kibitz.plugins.fourcorners.rules import FourCorners


def solve(
    rules: FourCorners, board: kit.Board, options: kit.Options, time_is_up: Callable[[], bool]
) -> Verdict:
    from kibitz.plugins.fourcorners.search import drive

    # The search relies on what holds in play: these cards go home as soon as they show.
    showing = rules.named(kit.Role.TABLEAU, kit.Role.WASTE)
    rank = board.cards("f1")[0].rank
    if any(card.rank == rank for name in showing for card in board.cards(name)):
        return Verdict("unknown")
    return drive.solve(rules, board, time_is_up)


@cache
def prepare() -> None:
    """Compiles the kernels, or loads them from numba's cache, by a moment's search."""
    rules = FourCorners({"wrap": True})
    solve(rules, rules.start(tuple), {}, lambda: True)


def winnable(options: kit.Options) -> Sequence[int]:
    path = Path(__file__).with_name("winnable") / f"wrap-{'on' if options['wrap'] else 'off'}.txt"
    return [int(number) for number in path.read_text(encoding="utf-8").split()]


SOLVER = Solver("fourcorners", solve, prepare=prepare, winnable=winnable)
