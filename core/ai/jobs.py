"""The questions that take thought, in a form that a `Worker` can run."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from kibitz.core.ai import analysis
from kibitz.core.cards import Cards
from kibitz.core.game import Advice, Game, Move, Rules, Solver, Verdict
from kibitz.core.options import Options
from kibitz.core.play import shuffle
from kibitz.core.play.shuffle import Chance
from kibitz.core.play.state import both_rules
from kibitz.core.plugins.registry import Registry, choice
from kibitz.core.plugins.timelimit import THOUGHT, Limit


@dataclass
class Context:
    registry: Registry
    game: Game
    options: Options
    cancelled: Callable[[], bool] = lambda: False

    @cached_property
    def rules(self) -> Rules[Any, Any]:
        with Limit(self.game.name):
            return self.game.rules(self.options)

    @property
    def honest(self) -> Rules[Any, Any]:
        with Limit(self.game.name):
            return both_rules(self.game, self.options)[1]

    @property
    def solver(self) -> Solver:
        return self.registry.demand_solver(self.game)


def advise(context: Context, view: Any) -> Sequence[Advice]:
    with Limit(context.game.name, THOUGHT):
        return context.game.coach(context.rules).advise(view, Random())


def stuck(context: Context, view: Any) -> bool | None:
    with Limit(context.game.name, THOUGHT):
        return context.game.coach(context.rules).stuck(view, 2000)


def play(context: Context, bot: str, view: Any) -> Move:
    with Limit(context.game.name):
        return choice(context.registry.bot(context.game.key, bot), context.rules, view)


def solve(context: Context, state: Any, seconds: float, chance: Chance | None = None) -> Verdict:
    solver, rules, options = context.solver, context.honest, context.options
    return analysis.solve(solver, rules, state, options, seconds, context.cancelled, chance=chance)


def prepare(context: Context) -> None:
    analysis.prepare(context.solver)


def solve_deal(context: Context, cards: Cards, seconds: float) -> tuple[Verdict, float]:
    """The verdict, and its milliseconds."""
    with Limit(context.game.name):
        state = context.rules.start(chance := Chance(cards))
    return solve_position(context, state, seconds, chance)


def solve_position(
    context: Context, state: Any, seconds: float, chance: Chance | None = None
) -> tuple[Verdict, float]:
    prepare(context)
    began = time.perf_counter()
    solver, rules = context.solver, context.rules
    verdict = analysis.solve(solver, rules, state, context.options, seconds, chance=chance)
    return verdict, round(1000 * (time.perf_counter() - began), 2)


def review(
    context: Context, states: Sequence[Any], chances: Sequence[Chance], seconds: float = 4
) -> analysis.Review:
    call = context.solver, context.honest, states, context.options, seconds, context.cancelled
    return analysis.review(*call, chances=chances)


def winnable(context: Context) -> int | None:
    """A fresh deal number that is proved winnable."""
    numbers = (shuffle.fresh_number() for attempt in range(60))
    solver, rules = context.solver, context.honest
    return analysis.winnable_number(solver, rules, context.options, numbers, 0.5, context.cancelled)
