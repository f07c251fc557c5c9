"""The questions that take thought, in a form that a `Worker` can run."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from kibitz.core.ai import analysis
from kibitz.core.cards import Cards
from kibitz.core.errors import Refused
from kibitz.core.game import Advice, Game, Move, Rules, Solver, Verdict
from kibitz.core.options import Options
from kibitz.core.play import shuffle
from kibitz.core.play.state import both_rules
from kibitz.core.plugins.registry import Registry, choice
from kibitz.core.plugins.timelimit import THOUGHT, Limit

if TYPE_CHECKING:
    from kibitz.core.testing import Finding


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
        if solver := self.registry.solver(self.game):
            return solver
        raise Refused(f"{self.game.title} has no solver.")


def advise(c: Context, view: Any) -> Sequence[Advice]:
    with Limit(c.game.name, THOUGHT):
        return c.game.coach(c.rules).advise(view, Random())


def stuck(c: Context, view: Any) -> bool | None:
    with Limit(c.game.name, THOUGHT):
        return c.game.coach(c.rules).stuck(view, 2000)


def play(c: Context, bot: str, view: Any) -> Move:
    with Limit(c.game.name):
        return choice(c.registry.bot(c.game.name, bot), c.rules, view)


def solve(c: Context, state: Any, seconds: float) -> Verdict:
    return analysis.solve(c.solver, c.honest, state, c.options, seconds, c.cancelled)


def prepare(c: Context) -> None:
    analysis.prepare(c.solver)


def solve_deal(c: Context, cards: Cards, seconds: float) -> tuple[Verdict, float]:
    """The verdict, and its milliseconds."""
    prepare(c)
    began = time.perf_counter()
    with Limit(c.game.name):
        state = c.rules.start(shuffle.Chance(cards))
    verdict = analysis.solve(c.solver, c.rules, state, c.options, seconds)
    return verdict, round(1000 * (time.perf_counter() - began), 2)


def review(c: Context, states: Sequence[Any], seconds: float = 4) -> analysis.Review:
    return analysis.review(c.solver, c.honest, states, c.options, seconds, c.cancelled)


def winnable(c: Context) -> int | None:
    """A fresh deal number that is proved winnable."""
    numbers = (shuffle.fresh_number() for _ in range(60))
    return analysis.winnable_number(c.solver, c.honest, c.options, numbers, 0.5, c.cancelled)


def check(c: Context, games: int, seed: int) -> tuple[list["Finding"], list[str]]:
    """The findings, and what went wrong in loading any plugin."""
    from kibitz.core import testing

    return testing.check(c.game, games=games, seed=seed), c.registry.problems
