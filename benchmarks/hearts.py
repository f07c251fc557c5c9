"""How long the Hearts players think, and how often they score and shoot the moon.

python benchmarks/hearts.py speed|plain|network|self [GAMES]
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import fmean

from kibitz.core.ai.arena import Result
from kibitz.core.cards import Cards
from kibitz.core.game import TABLE, Move
from kibitz.core.tricks import Phase, State, View
from kibitz.plugins.hearts.plain import plain
from kibitz.plugins.hearts.players import HeartsCoach, instinctive, strong
from kibitz.plugins.hearts.rules import Hearts, shooter

RULES = Hearts({"target": 100, "jack": False})
SEED = 2026

Player = Callable[[Hearts, View, Random], Move]


def states(players: Sequence[Player], number: int) -> Iterator[State]:
    """Each position of a game, to its end."""
    cards, rng = Random(f"cards {SEED} {number}"), Random(f"moves {SEED} {number}")

    def shuffle(pack: Cards) -> Cards:
        return tuple(cards.sample(pack, len(pack)))

    state = RULES.start(shuffle)
    while (seat := RULES.turn(state)) is not None:
        yield state
        view = RULES.view(state, seat)
        move = RULES.moves(view)[0] if seat == TABLE else players[seat](RULES, view, rng)
        state = RULES.apply(state, move, shuffle)
    yield state


def speed(games: int) -> None:
    """Among good players, whose hands take longest to play out."""
    coach, rng = HeartsCoach(RULES), Random(SEED)
    played = (state for number in range(games) for state in states([instinctive] * 4, number))
    views = [RULES.view(state, 0) for state in played if state.public.turn == 0]
    views = [view for view in views if len(RULES.moves(view)) > 1]
    thoughts: dict[str, Callable[[View], object]] = {
        "strong": lambda view: strong(RULES, view, rng),
        "a hint": lambda view: coach.advise(view, rng),
        "judging plain's move": lambda view: coach.judge(view, plain(RULES, view, rng), rng),
    }
    for name, think in thoughts.items():
        think(views[0])
        times = []
        for view in views:
            began = time.process_time()
            think(view)
            times.append(1000 * (time.process_time() - began))
        print(f"{name}: {fmean(times):.1f} ms, {max(times):.0f} at most, in {len(views):,} choices")


def match(players: Sequence[Player], games: int) -> None:
    wins, points, moons, hands = Counter[int](), Counter[int](), Counter[int | None](), 0
    for number in range(games):
        for state in states(players, number):
            if state.public.phase in (Phase.DEAL, Phase.OVER):
                moons[shooter(state.public)] += 1
                hands += 1
        wins.update(RULES.tally(state).winners)
        points.update(dict(enumerate(state.public.scores)))
    print(f"{games:,} games, {hands:,} hands")
    for seat, player in enumerate(players):
        low, high = Result(player.__name__, games, wins[seat]).interval
        print(
            f"{player.__name__}: wins {wins[seat] / games:.1%} ({low:.1%} to {high:.1%}),",
            f"{points[seat] / hands:.2f} points a hand, the moon in {moons[seat] / hands:.1%}",
        )


if __name__ == "__main__":
    what, games = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 10
    if what == "speed":
        speed(games)
    else:
        other = {"plain": plain, "network": instinctive, "self": strong}[what]
        match([strong, other, other, other], games)
