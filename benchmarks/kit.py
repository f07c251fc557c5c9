"""How well the kit's own hints and solver do in each solitaire, on numbered deals.

python benchmarks/kit.py [--deals N] [GAME ...]

With no games named, it takes the twelve oldest that use them.
"""

import argparse
import sys
import time
from collections import Counter
from random import Random

from kibitz.core import testing
from kibitz.core.ai import analysis
from kibitz.core.game import Game
from kibitz.core.patience import Coach
from kibitz.core.play.shuffle import Chance, numbered
from kibitz.core.plugins.registry import Registry

FIRST = 300_001


def follow_hints(game: Game, number: int, seconds: list[float]) -> bool:
    rules, state = testing.deal(game, number)
    coach, chance, seen = game.coach(rules), Chance(numbered(rules.pack, number), 1), set()
    while rules.turn(state) is not None:
        position = (*state.piles.values(), state.redeals, state.counters)
        if position in seen:
            print(f"The hints of {game.name} loop in deal {number}.", file=sys.stderr)
            return False
        seen.add(position)
        begun = time.process_time()
        advice = coach.advise(rules.view(state, 0), Random(0))
        seconds.append(time.process_time() - begun)
        if not advice:
            return False
        state = rules.apply(state, advice[0].move, chance)
    return True


def verdict(game: Game, number: int) -> str:
    assert game.solver
    rules, state = testing.deal(game, number)
    return analysis.solve(game.solver, rules, state, {}, 1, clock=time.process_time).result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("games", nargs="*")
    arguments, registry = parser.parse_args(), Registry()
    numbers = range(FIRST, FIRST + arguments.deals)
    games = [registry.game(name) for name in arguments.games]
    print("| Game | Won by hints | Mean hint, ms | Slowest, ms | Solver: win | loss | unknown |")
    for game in games or [
        game for game in registry.games() if game.coach is Coach and not game.extra
    ]:
        seconds: list[float] = []
        won = sum(follow_hints(game, number, seconds) for number in numbers)
        verdicts = Counter(verdict(game, number) for number in numbers)
        times = [round(1000 * sum(seconds) / len(seconds)), round(1000 * max(seconds))]
        cells = [game.title, won, *times, *(verdicts[v] for v in ("win", "loss", "unknown"))]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
