"""The questions that take thought, in a form that a `Worker` can run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from kibitz.core import kibitzer, shuffle
from kibitz.core.errors import Refused
from kibitz.core.game import Advice, Game, Move, Rules, Solver, Verdict
from kibitz.core.options import Options
from kibitz.core.plugins import Registry, choice
from kibitz.core.replay import both_rules


@dataclass
class Context:
    registry: Registry
    game: Game
    options: Options
    cancelled: Callable[[], bool] = lambda: False

    @cached_property
    def rules(self) -> Rules[Any, Any]:
        return self.game.rules(self.options)

    @property
    def honest(self) -> Rules[Any, Any]:
        return both_rules(self.game, self.options)[1]

    @property
    def solver(self) -> Solver:
        if solver := self.registry.solver(self.game):
            return solver
        raise Refused(f"{self.game.title} has no solver.")


def advise(c: Context, view: Any) -> Sequence[Advice]:
    return c.game.coach(c.rules).advise(view, Random())


def stuck(c: Context, view: Any) -> bool | None:
    return c.game.coach(c.rules).stuck(view, 2000)


def play(c: Context, bot: str, view: Any) -> Move:
    return choice(c.registry.bot(c.game.name, bot), c.rules, view)


def solve(c: Context, state: Any, seconds: float) -> Verdict:
    return kibitzer.solve(c.solver, c.honest, state, c.options, seconds, c.cancelled)


def review(c: Context, states: Sequence[Any]) -> kibitzer.Review:
    return kibitzer.review(c.solver, c.honest, states, c.options, 4, c.cancelled)


def winnable(c: Context) -> int | None:
    """A fresh deal number that is proved winnable."""
    numbers = (shuffle.fresh_number() for _ in range(60))
    return kibitzer.winnable_number(c.solver, c.honest, c.options, numbers, 0.5, c.cancelled)
