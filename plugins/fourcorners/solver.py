"""The exact solver. numba is imported only when it first runs."""

from collections.abc import Callable

from kibitz.core import patience as kit
from kibitz.core.game import Verdict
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


SOLVER = kit.compiled_solver("fourcorners", solve, lambda: FourCorners({"wrap": True}))
