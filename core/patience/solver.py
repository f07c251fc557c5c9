"""Chooses between the compiled search and the plain one, which alone can run a game's own code.

numpy and numba are imported only when a question is asked.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from kibitz.core.ai import compiler
from kibitz.core.cards import HIDDEN
from kibitz.core.game import Chance, Solver, Verdict
from kibitz.core.options import Options
from kibitz.core.patience import fallible, graph, search, unseen
from kibitz.core.patience.board import Board
from kibitz.core.patience.rules import Patience

if TYPE_CHECKING:
    from kibitz.core.patience.engine.model import Model


def solver_of(game: str) -> Solver:
    return Solver(game, solve, foresee=solve, prepare=prepare, ease=ease, imagine=unseen.imagine)


def prepare() -> None:
    _is_ready()


def _is_ready() -> bool:
    from kibitz.core.patience.engine import searcher

    return searcher.is_ready()


def _declared(rules: Patience) -> Model | None:
    """What the kernel can play of a game, which leaves out the methods that it overrides."""
    if rules._spec.has_own_code:
        return None
    from kibitz.core.patience.engine.model import model_of

    return model_of(rules)


def model(rules: Patience) -> Model | None:
    """The game as the kernel knows it, if the kernel can play all of it."""
    own = graph.singled_out(rules) is None or graph._overrides(rules, "tally", "turn", "view")
    return None if own else _declared(rules)


def ready_model(rules: Patience) -> Model | None:
    found = model(rules)
    return found if found and _is_ready() else None


def solve(
    rules: Patience,
    board: Board,
    options: Options,
    time_is_up: Callable[[], bool],
    chance: Chance | None = None,
) -> Verdict:
    rules = rules._fair()
    has_unknown_cards = any(HIDDEN in cards for cards in board.piles.values())
    if has_unknown_cards or not (game := model(rules)):
        return search.solve(rules, board, options, time_is_up, chance)
    if not _is_ready():
        # The plain search may well have the answer before the compiler is done.
        verdict = search.solve(rules, board, options, lambda: _is_ready() or time_is_up(), chance)
        while verdict.result == "unknown" and compiler.busy() and not time_is_up():
            time.sleep(0.05)
        if verdict.result != "unknown" or not _is_ready():
            return verdict
    from kibitz.core.patience.engine import deciding

    result, line = deciding.decide(game, board, time_is_up, chance)
    return Verdict(result, game.spelt(board, line, chance.ahead() if chance else tuple))


def ease(rules: Patience, board: Board, rng: Random) -> float:
    """A careless player need not know of a rule that only saves it a move."""
    rules = rules._fair()
    changes_play = graph._overrides(
        rules, "won", "carry", "moves", "apply", "transfers", "progress"
    )
    game = None if changes_play else _declared(rules)
    if not (game and _is_ready()):
        return fallible.ease(rules, board, rng)
    from kibitz.core.patience.engine import playing

    return playing.ease(game, board, rng)
