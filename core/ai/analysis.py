"""Asks a solver whether a game can be won, and where it was lost.

Arguments and results can be pickled, so that a frontend can run these in a worker process.
`seconds` is always the limit for one position, and `cancelled` is asked every few milliseconds.
A `chance` gives the shuffles from its position on; without one, a line may not depend on any.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct

from kibitz.core.ai import compiler
from kibitz.core.cards import Card, Cards
from kibitz.core.errors import Refused
from kibitz.core.game import PERSON, Move, Rules, Solver, Verdict
from kibitz.core.options import Options
from kibitz.core.play.shuffle import Chance
from kibitz.core.plugins.timelimit import RULE, Limit

UNKNOWN = Verdict("unknown")
PATIENCE = 4
"""How many positions may stay undecided before a review settles for what it has."""
_TO_PREPARE = 120
"""Seconds for a solver's set-up."""


class Review(Struct, frozen=True):
    """What is proved about a line of play. `None` stands wherever nothing is."""

    winnable: bool | None = None
    """Whether the deal could be won."""
    lost_at: int | None = None
    """The number, from 1, of the move that turned a winnable position into a lost one."""
    last_winnable: int | None = None
    """The greatest count of moves after which a win is proved."""
    better: Move | None = None
    """What would have kept the game alive in place of move `lost_at`."""
    line: tuple[Move, ...] = ()
    """A win from the position after `last_winnable` moves."""
    first_lost: int | None = None
    """The least count of moves after which a loss is proved."""


def solve(
    solver: Solver,
    rules: Rules[Any, Any],
    state: Any,
    options: Options,
    seconds: float,
    cancelled: Callable[[], bool] = lambda: False,
    *,
    chance: Chance | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Verdict:
    """Decides one position. A win is passed on only if its line wins under `rules`."""
    with Limit(solver.game):
        if rules.turn(state) is None:
            return Verdict("win" if wins(rules, state, ()) else "loss")
    prepare(solver)
    deadline = clock() + seconds

    def time_is_up() -> bool:
        nonlocal deadline
        if compiler.busy():
            # The search is still running uncompiled, and its time has yet to begin.
            deadline = clock() + seconds
        if (left := deadline - clock()) > 0:
            limit.extend(left + RULE)
        return left <= 0 or cancelled()

    with Limit(solver.game, seconds + RULE, role="solver") as limit:
        if chance and solver.foresee:
            verdict = solver.foresee(rules, state, options, time_is_up, chance.ahead())
        else:
            verdict = solver.solve(rules, state, options, time_is_up)
    with Limit(solver.game):
        proved = verdict.result != "win" or wins(rules, state, verdict.line, chance)
    return verdict if proved else UNKNOWN


def prepare(solver: Solver) -> None:
    with Limit(solver.game, _TO_PREPARE, role="solver"):
        solver.prepare()


def wins(
    rules: Rules[Any, Any], state: Any, line: Iterable[Move], chance: Chance | None = None
) -> bool:
    """Whether every move of `line` is legal, and the last leaves the game won."""
    shuffle = chance.ahead() if chance else _no_shuffle
    try:
        for move in line:
            seat = rules.turn(state)
            if seat is None or rules.refusal(rules.view(state, seat), move) is not None:
                return False
            state = rules.apply(state, move, shuffle)
    except Refused:
        return False
    return PERSON in rules.tally(state).winners


def review(
    solver: Solver,
    rules: Rules[Any, Any],
    states: Sequence[Any],
    options: Options,
    seconds: float,
    cancelled: Callable[[], bool] = lambda: False,
    *,
    chances: Sequence[Chance] = (),
) -> Review:
    """Finds the move that lost a game. `states[n]` is the position after `n` moves.

    Winnable only ever turns to lost, so bisection finds the place.
    """
    verdicts: dict[int, Verdict] = {}
    won, lost = -1, len(states)
    while (at := _next_to_try(won, lost, len(states) - 1, verdicts)) is not None:
        if cancelled():
            break
        chance = chances[at] if chances else None
        verdicts[at] = solve(solver, rules, states[at], options, seconds, cancelled, chance=chance)
        if verdicts[at].result == "win":
            won = at
        elif verdicts[at].result == "loss":
            lost = at
    line = verdicts[won].line if won >= 0 else ()
    first_lost = lost if lost < len(states) else None
    found = won >= 0 and first_lost == won + 1
    return Review(
        winnable={"win": True, "loss": False}.get(verdicts.get(0, UNKNOWN).result),
        lost_at=lost if found else None,
        last_winnable=won if won >= 0 else None,
        better=line[0] if found and line else None,
        line=line,
        first_lost=first_lost,
    )


def _next_to_try(won: int, lost: int, last: int, verdicts: dict[int, Verdict]) -> int | None:
    """The deal, then the end, then the middle of the widest stretch that is still open."""
    for end in (0, last):
        if won < end < lost and end not in verdicts:
            return end
    if sum(verdict.result == "unknown" for verdict in verdicts.values()) >= PATIENCE:
        return None
    marks = [won, *sorted(at for at in verdicts if won < at < lost), lost]
    low, high = max(pairwise(marks), key=lambda gap: max(gap) - min(gap))
    return (low + high) // 2 if high - low > 1 else None


def _no_shuffle(cards: Sequence[Card]) -> Cards:
    """A line that depends on an unknown shuffle proves nothing."""
    raise Refused
