"""Measures how many numbered deals can be won, and how many the ordinary hint wins.

    python benchmarks/odds.py [--deals N] [--hinted N] [--seconds S] [--only NAME]

It prints the rows of the table in each game's help.
"""

import argparse
import time
from collections import Counter
from random import Random

from kibitz.core.ai import analysis
from kibitz.core.ai.arena import Result
from kibitz.core.game import PERSON
from kibitz.core.play.shuffle import Chance, numbered
from kibitz.core.plugins.registry import Registry

FIRST = 10_001
"""The solvers and hints were tuned on lower numbers."""
STOCKS = ("draw1-pass1", "draw1-unlimited", "draw3-pass3", "draw3-unlimited")
RULE_SETS = {stock: ("klondike", {"stock": stock}) for stock in STOCKS} | {
    "wrap-on": ("fourcorners", {"wrap": True}),
    "wrap-off": ("fourcorners", {"wrap": False}),
}


def deals(rules, count):
    for number in range(FIRST, FIRST + count):
        yield number, rules.start(Chance(numbered(rules.pack, number)))


def share(least, most, count):
    """Undecided deals count as lost at the low end of the interval, and as won at the high end."""
    low, high = Result("", count, least).interval[0], Result("", count, most).interval[1]
    return f"{least / count:.1%} ({low * 100:.1f} to {high * 100:.1f})"


def follow_hints(rules, coach, state):
    """Whether the game is won, and the longest that a hint took."""
    seen, slowest = set(), 0.0
    while rules.turn(state) is not None:
        position = (*state.piles.values(), state.redeals, state.known)
        if position in seen:
            raise SystemExit(f"The hints went round in a circle at {state}")
        seen.add(position)
        began = time.process_time()
        advice = coach.advise(rules.view(state, PERSON), Random(0))
        slowest = max(slowest, time.process_time() - began)
        if not advice:
            break
        state = rules.apply(state, advice[0].move, tuple)
    return rules.won(state), slowest


def measure(name, game, options, args):
    rules, cells = game.rules(options), [name]
    if args.deals:
        results = {
            number: analysis.solve(
                game.solver, rules, state, options, args.seconds, clock=time.process_time
            ).result
            for number, state in deals(rules, args.deals)
        }
        counts = Counter(results.values())
        cells.append(share(counts["win"], counts["win"] + counts["unknown"], args.deals))
        cells.append(f"{counts['unknown'] / args.deals:.1%} undecided")
    if args.hinted:
        coach = game.coach(rules)
        games = [follow_hints(rules, coach, state) for _, state in deals(rules, args.hinted)]
        wins = sum(won for won, _ in games)
        cells.append(share(wins, wins, args.hinted))
        cells.append(f"slowest hint {1000 * max(slowest for _, slowest in games):.0f} ms")
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=1000, help="how many to solve")
    parser.add_argument("--hinted", type=int, default=1000, help="how many to play by the hints")
    parser.add_argument("--seconds", type=float, default=1, help="processor time for each deal")
    parser.add_argument("--only", action="append", choices=RULE_SETS)
    args = parser.parse_args()
    for name in args.only or RULE_SETS:
        game, options = RULE_SETS[name]
        measure(name, Registry().game(game), options, args)


if __name__ == "__main__":
    main()
