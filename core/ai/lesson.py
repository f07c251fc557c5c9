"""What a lost game teaches: which move mattered, and whether the player could have known."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from random import Random
from typing import Any, Literal

from msgspec import Struct

from kibitz.core.ai import analysis
from kibitz.core.game import PERSON, Move, Rules, Solver, Verdict
from kibitz.core.options import Options
from kibitz.core.play.shuffle import Chance
from kibitz.core.plugins.timelimit import Limit

Fault = Literal["mistake", "luck", "unclear"]

SAMPLES = 200
MARGIN = 0.05
"""The share of games that a move must cost to be a mistake."""
_TO_LEAD, _TO_ASK = 2, 0.5
"""Seconds for finding the move that mattered, and for each position on the way."""
_TO_SAMPLE, _TO_TRY = 3.5, 0.05
"""Likewise, for dealing the unseen cards anew."""


class Turn(Struct, frozen=True):
    """A position of a game, and what the player did there."""

    state: Any
    chance: Chance
    move: Move
    seen: Sequence[Any] = ()
    """The earlier positions since the last shuffle, with those that were undone."""


class Sight(Struct, frozen=True):
    """How the two ways fare when the unseen cards are dealt anew. With none, all counts are 0."""

    fault: Fault
    deals: int = 0
    played: int = 0
    """In how many of the deals the move that was played keeps a win."""
    better: int = 0


class Lesson(Struct, frozen=True):
    lead: tuple[Move, ...]
    """What had to be done in place of the losing move. The last is the move that mattered."""
    line: tuple[Move, ...]
    """A win that begins with `lead`."""
    sight: Sight | None = None
    """`None` if the game cannot say what the player has not seen."""


@dataclass
class Teacher:
    solver: Solver
    rules: Rules[Any, Any]
    options: Options
    turn: Turn
    """That at which a game that could be won was lost."""
    cancelled: Callable[[], bool] = lambda: False
    clock: Callable[[], float] = time.monotonic

    def teach(self, line: Sequence[Move], seconds: float) -> Lesson:
        """`line` wins from the turn, and the loss was proved within `seconds`."""
        lead, win = self._lead(tuple(line))
        return Lesson(lead, win, self._sight(lead, win, seconds))

    # The move that mattered

    def _lead(self, line: tuple[Move, ...]) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
        """The few moves after which the losing move is harmless or impossible, and their win."""
        deadline = self.clock() + _TO_LEAD

        def win_after(lead: tuple[Move, ...]) -> tuple[Move, ...] | None:
            if self.clock() > deadline or self.cancelled():
                return None
            state, chance, made = self._play(self.turn.state, self.turn.chance, lead)
            if made != lead:
                return None
            state, chance, played = self._play(state, chance, [self.turn.move])
            verdict = self._solve(state, chance, _TO_ASK)
            return (*lead, *played, *verdict.line) if verdict.result == "win" else None

        loses, safe, win = 0, self._settled_after(line), line
        while safe - loses > 1:
            middle = (loses + safe) // 2
            if found := win_after(line[:middle]):
                safe, win = middle, found
            else:
                loses = middle
        lead = line[:safe]
        for at in reversed(range(len(lead))):
            fewer = lead[:at] + lead[at + 1 :]
            if fewer and (found := win_after(fewer)):
                lead, win = fewer, found
        # The solver's line may go a long way round what one move would do.
        for move in self._moves() if len(lead) > 1 else ():
            if self.turn.move in self._moves(move) and (found := win_after((move,))):
                return (move,), found
        return lead, win

    def _settled_after(self, line: Sequence[Move]) -> int:
        """After how many moves the line makes the losing move itself, or has ruled it out."""
        state, chance = self.turn.state, self.turn.chance
        for count, move in enumerate(line):
            if count and (move == self.turn.move or not self._is_legal(state, self.turn.move)):
                return count
            state, chance, _made = self._play(state, chance, [move])
        return len(line)

    def _moves(self, *after: Move) -> Sequence[Move]:
        state, _chance, _made = self._play(self.turn.state, self.turn.chance, after)
        with Limit(self.solver.game):
            return self.rules.moves(self.rules.view(state, PERSON))

    # Whether the player could have known

    def _sight(self, lead: Sequence[Move], win: Sequence[Move], seconds: float) -> Sight | None:
        turn, imagine, rng = self.turn, self.solver.imagine, Random(0)
        with Limit(self.solver.game):
            if imagine:
                states = list(islice(imagine(self.rules, turn.state, turn.seen, rng), SAMPLES))
            elif self.rules.view(turn.state, PERSON) == turn.state:
                states = [turn.state] * SAMPLES
            else:
                return None
        if all(state == turn.state for state in states) and self._needs_no_luck(win, seconds):
            return Sight("mistake")
        deadline, results = self.clock() + _TO_SAMPLE, Counter[tuple[str, str]]()
        for state in states:
            if self.clock() > deadline or self.cancelled():
                break
            chance = Chance(tuple(rng.sample(self.rules.pack, len(self.rules.pack))), 1)
            results[self._compared(state, chance, lead)] += 1
        return judged(results)

    def _compared(self, state: Any, chance: Chance, lead: Sequence[Move]) -> tuple[str, str]:
        """The verdicts after the move that was played, and after the better way."""

        def result(*moves: Move) -> str:
            return self._solve(*self._play(state, chance, moves)[:2], _TO_TRY).result

        # Unless the better way ends in the same choice, it would gain just by putting that off.
        played, better = result(self.turn.move), result(*lead, self.turn.move)
        # Where other cards turn up on the way, the player might have made something of them.
        if played == better == "loss":
            _state, _chance, made = self._play(state, chance, lead)
            if made != tuple(lead) and result(*lead) != "loss":
                return played, "unknown"
        return played, better

    def _needs_no_luck(self, win: Sequence[Move], seconds: float) -> bool:
        """Whether the win and the loss both hold, whatever a shuffle may bring."""
        with Limit(self.solver.game):
            if not analysis.wins(self.rules, self.turn.state, win):
                return False
        state, chance, _made = self._play(self.turn.state, self.turn.chance, [self.turn.move])
        # The loss took up to `seconds` to prove, and must not be missed by a hair.
        return not chance.used and self._solve(state, None, 2 * seconds).result == "loss"

    def _play(
        self, state: Any, chance: Chance, moves: Sequence[Move]
    ) -> tuple[Any, Chance, tuple[Move, ...]]:
        """Makes those of the moves that are legal in their turn, and says which they were."""
        chance, made = chance.ahead(), []
        for move in moves:
            if self._is_legal(state, move):
                with Limit(self.solver.game):
                    state = self.rules.apply(state, move, chance)
                made.append(move)
        return state, chance, tuple(made)

    def _is_legal(self, state: Any, move: Move) -> bool:
        with Limit(self.solver.game):
            seat = self.rules.turn(state)
            return seat is not None and not self.rules.refusal(self.rules.view(state, seat), move)

    def _solve(self, state: Any, chance: Chance | None, seconds: float) -> Verdict:
        call = self.solver, self.rules, state, self.options, seconds, self.cancelled
        return analysis.solve(*call, chance=chance, clock=self.clock)


def judged(results: Counter[tuple[str, str]]) -> Sight:
    """From how often each pair of verdicts came up: after the played move, and the better way.

    A sign test at two standard errors, in which an undecided side counts against the finding.
    """
    deals = results.total() - results["unknown", "unknown"]
    gains, losses = results["loss", "win"], results["win", "loss"]
    most_gains = gains + results["unknown", "win"] + results["loss", "unknown"]
    most_losses = losses + results["win", "unknown"] + results["unknown", "loss"]
    least, most = gains - most_losses, most_gains - losses
    fault: Fault = "unclear"
    if least > 2 * sqrt(gains + most_losses + 1) and least >= MARGIN * deals:
        fault = "mistake"
    elif most + 2 * sqrt(most_gains + losses + 1) < MARGIN * deals:
        fault = "luck"
    played, better = (sum(n for way, n in results.items() if way[i] == "win") for i in (0, 1))
    return Sight(fault, results.total(), played, better)
