"""The questions that take thought, in a form that a `Worker` can run."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from random import Random
from typing import Any

from msgspec.structs import replace

from kibitz.core.ai import analysis, compiler, grading, odds, slips
from kibitz.core.ai.days import Pick
from kibitz.core.ai.lesson import Lesson, Teacher, Turn
from kibitz.core.cards import Cards
from kibitz.core.game import Advice, Game, Move, Rules, Solver, Verdict
from kibitz.core.options import Options
from kibitz.core.play import shuffle
from kibitz.core.play.shuffle import Chance
from kibitz.core.play.state import both_rules
from kibitz.core.plugins.bots import choice
from kibitz.core.plugins.registry import Registry
from kibitz.core.plugins.timelimit import THOUGHT, Limit

_TO_FIND, _TO_WIN = 15, 0.5
"""Seconds for finding a winnable deal, and for each one that is tried."""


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
        return self.registry.demand_solver(self.game)._completed(self.game.solver)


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


def teach(
    context: Context, turns: Sequence[Turn], seconds: float = 4
) -> tuple[analysis.Review, Lesson | None]:
    """The review and, if it finds the move that lost the game, what can be learnt from it."""
    found = review(context, [t.state for t in turns], [t.chance for t in turns], seconds)
    if found.lost_at is None:
        return found, None
    turn = turns[found.lost_at - 1]
    teacher = Teacher(context.solver, context.honest, context.options, turn, context.cancelled)
    lesson = teacher.teach(found.line, seconds)
    return replace(found, better=lesson.lead[0], line=lesson.line), lesson


def judge(context: Context, decisions: Sequence[slips.Decision]) -> list[slips.Slip]:
    # A search that is not yet compiled samples less, and the review would differ from the next.
    with compiler.in_background(False):
        return slips.worst(context.game, context.rules, decisions, context.cancelled)


def winnable(context: Context, grade: str) -> dict[int, str]:
    """Fresh deal numbers that are proved winnable, with their grades."""
    solver, options = context.solver, context.options
    analysis.prepare(solver)

    def numbers() -> Iterator[int]:
        deadline = time.monotonic() + _TO_FIND
        while time.monotonic() < deadline:
            yield shuffle.fresh_number()
            if compiler.busy():
                deadline = time.monotonic() + _TO_FIND

    cuts = measured.cuts if (measured := odds.of(context.game, options)) else None
    call = solver, context.honest, options, numbers(), _TO_WIN, context.cancelled
    return grading.find(*call, grade=grade, cuts=cuts)


def deal_of_the_day(context: Context, day: date) -> Pick:
    from kibitz.core.ai.day_search import DaySearch

    options = context.options
    cuts = measured.cuts if (measured := odds.of(context.game, options)) else None
    return DaySearch(context.solver, context.honest, options, cuts, context.cancelled).pick(day)
