"""Finds deals that can be won, and how easy they are."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from kibitz.core.ai import analysis, odds
from kibitz.core.game import Rules, Solver
from kibitz.core.options import Options
from kibitz.core.play.shuffle import Chance, numbered
from kibitz.core.plugins.timelimit import THOUGHT, Limit

_BATCH, _LARGEST_BATCH = 12, 200
"""Where no rule set was measured, so many winnable deals are graded against each other.

The batch grows while they are all alike.
"""


def dealt(rules: Rules[Any, Any], number: int) -> tuple[Any, Chance]:
    """A numbered deal, and its shuffles to come."""
    chance = Chance(numbered(rules.pack, number))
    return rules.start(chance), chance


def ease(solver: Solver, rules: Rules[Any, Any], number: int) -> float:
    """The same for a deal each time that it is asked."""
    with Limit(solver.game, THOUGHT, role="solver"):
        return solver.ease(rules, dealt(rules, number)[0], Random(number)) if solver.ease else 0


def find(
    solver: Solver,
    rules: Rules[Any, Any],
    options: Options,
    candidates: Iterable[int],
    seconds: float,
    cancelled: Callable[[], bool] = lambda: False,
    *,
    grade: str = odds.ANY,
    cuts: odds.Cuts | None = None,
) -> dict[int, str]:
    """Winnable deals and their grades, up to one of `grade`. Each candidate gets `seconds`."""
    eases: dict[int, float] = {}
    for number in candidates:
        enough = _BATCH if len(set(eases.values())) > 1 else _LARGEST_BATCH
        if cancelled() or len(eases) >= enough:
            break
        with Limit(solver.game):
            state, chance = dealt(rules, number)
        verdict = analysis.solve(solver, rules, state, options, seconds, cancelled, chance=chance)
        if verdict.result != "win":
            continue
        if grade == odds.ANY:
            return {number: grade}
        if cuts is None:
            eases[number] = ease(solver, rules, number)
        elif grade in odds.grades_of(ease(solver, rules, number), cuts):
            return {number: grade}
    return odds.thirds(eases)[0]
