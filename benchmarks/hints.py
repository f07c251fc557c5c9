"""How many numbered deals are won by always taking the hint, and how long a hint takes.

    python benchmarks/hints.py [--deals N] [--budget SECONDS] [-o NAME=VALUE] [GAME ...]
    python benchmarks/hints.py --grades GAME ...

With --plain, the hints are those that serve until the kernels are compiled. With --grades, the
deals are the easy, medium and hard ones that ship with the game. It stops if hints ever loop.
"""

import argparse
import os
import statistics
import time
from random import Random

from kibitz.core.ai import grading, odds
from kibitz.core.ai.arena import Result
from kibitz.core.game import PERSON
from kibitz.core.play import preferences
from kibitz.core.plugins.registry import Registry

FIRST = 300_001
"""Hints are tuned on lower numbers."""


def follow_hints(game, rules, number, seconds):
    """Whether the game is won. Adds the time of each hint to `seconds`."""
    coach, seen = game.coach(rules), set()
    state, chance = grading.dealt(rules, number)
    while rules.turn(state) is not None:
        position = (*state.piles.values(), state.redeals, state.known, state.counters)
        if position in seen:
            raise SystemExit(f"The hints of {game.name} loop in deal {number}.")
        seen.add(position)
        view, began = rules.view(state, PERSON), time.process_time()
        advice = coach.advise(view, Random(0))
        seconds.append(time.process_time() - began)
        if not advice:
            return False
        state = rules.apply(state, advice[0].move, chance)
    return True


def share_won(game, rules, numbers, budget, seconds):
    deadline, wins = time.process_time() + budget, []
    for number in numbers:
        wins.append(follow_hints(game, rules, number, seconds))
        if time.process_time() > deadline:
            break
    low, high = Result("", len(wins), sum(wins)).interval
    return f"{sum(wins) / len(wins):.1%} of {len(wins)} ({100 * low:.0f} to {100 * high:.0f})"


def measure(game, args):
    options = preferences.resolve(preferences.declared(game), preferences.parse(game, args.option))
    rules, seconds = game.rules(options), []
    # Compiling and loading are no part of a hint's time.
    follow_hints(game, rules, 1, [])
    if args.grades:
        batches = [odds.of(game, options).numbers(grade)[: args.deals] for grade in odds.GRADES]
    else:
        batches = [range(args.first, args.first + args.deals)]
    cells = [share_won(game, rules, numbers, args.budget, seconds) for numbers in batches]
    if not args.grades:
        cells += [f"{1000 * statistics.mean(seconds):.0f} ms", f"{1000 * max(seconds):.0f} ms"]
    print("|", " | ".join([game.title, *cells]), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first", type=int, default=FIRST)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--budget", type=float, default=60, help="processor seconds for a game")
    parser.add_argument("--option", "-o", action="append", default=[])
    parser.add_argument("--grades", action="store_true")
    parser.add_argument("--plain", action="store_true")
    parser.add_argument("games", nargs="*", help="all the solitaires, if none is named")
    args, registry = parser.parse_args(), Registry()
    if args.plain:
        os.environ["NUMBA_DISABLE_JIT"] = "1"
    games = map(registry.game, args.games) if args.games else registry.games()
    for game in games:
        if game.solver:
            measure(game, args)


if __name__ == "__main__":
    main()
