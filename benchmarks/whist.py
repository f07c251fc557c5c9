"""The speed of the Whist rules, of the players' thinking, and of the arena on all cores.

python benchmarks/whist.py [GAMES]
"""

import os
import subprocess
import sys
import time
from random import Random

from kibitz.core.cards import Cards
from kibitz.core.tricks import Phase, View
from kibitz.plugins.whist import simple, thinkers
from kibitz.plugins.whist.rules import Whist

RULES = Whist({"players": 4, "scoring": "game", "target": 1})


def replay(games: int) -> list[View]:
    """Times what an audit asks of the rules for each move, and keeps the real decisions."""
    rng, views, moves, seconds = Random(1), [], 0, 0.0

    def shuffle(_: object) -> Cards:
        return tuple(rng.sample(RULES.pack, 52))

    for _ in range(games):
        state = RULES.start(shuffle)
        while (seat := RULES.turn(state)) is not None:
            view = RULES.view(state, seat)
            move = simple.greedy(RULES, view, rng)
            if view.public.phase is not Phase.CUT and len(RULES.moves(view)) > 1:
                views.append(view)
            began = time.process_time()
            RULES.refusal(RULES.view(state, seat), move)
            state = RULES.apply(state, move, shuffle)
            RULES.tally(state)
            seconds, moves = seconds + time.process_time() - began, moves + 1
    print(f"rules: {moves / seconds:,.0f} moves a second")
    return views


def think(views: list[View]) -> None:
    means = []
    for player in (thinkers.strong, thinkers.ismcts):
        player(RULES, views[0], Random(1))
        times = []
        for view in views:
            began = time.process_time()
            player(RULES, view, Random(1))
            times.append(1000 * (time.process_time() - began))
        means.append(sum(times) / len(times))
        print(f"{player.__name__}: {means[-1]:.1f} ms a decision, {max(times):.0f} at most")
    print(f"strong takes {means[0] / means[1]:.2f} times as long as ismcts")


def arena(games: int) -> None:
    words = f"arena whist --seats strong,greedy,greedy,greedy --games {games}".split()
    before = os.times()
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "kibitz.frontends.cli", *words], check=True)
    wall, busy = time.perf_counter() - began, os.times().children_user - before.children_user
    print(f"arena: {games:,} games in {wall:.0f} s, using {busy:.0f} s of processor time")


if __name__ == "__main__":
    think(replay(200)[:1000])
    arena(int(sys.argv[1]) if len(sys.argv) > 1 else 2500)
