"""Compares the solver's odds with published ones, which would show a fault in rules or pruning.

    python benchmarks/published.py [--budget SECONDS] [--seconds S]

The figures are from Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience
Games" (arXiv:1906.12314). A figure that lies outside our interval is marked.
"""

import argparse
import time
from collections import Counter
from itertools import count

from kibitz.core import patience as kit
from kibitz.core import testing
from kibitz.core.ai import analysis
from kibitz.core.ai.arena import Result
from kibitz.core.plugins.registry import Registry

FIRST = 700_001
MOST = 3000


def changed(name, title, *parts):
    return kit.variant("changed", title, Registry().game(name), *parts)


def with_cells(cells):
    change = kit.change("c", places=cells) if cells else kit.without("c")
    return changed("freecell", f"FreeCell, cells: {cells}", change)


def published():
    """Each game, its options, and the share of its deals that can be won, in percent."""
    game = Registry().game
    yield game("klondike"), {"stock": "draw1-unlimited"}, 90.480
    yield game("klondike"), {"stock": "draw3-unlimited"}, 81.945
    yield game("freecell"), {}, 99.998881
    yield from [(with_cells(n), {}, p) for n, p in enumerate([0.2137, 19.348, 79.544, 99.3583])]
    yield game("bakersgame"), {}, 75.053
    yield game("eightoff"), {}, 99.8805
    yield game("seahaven"), {}, 89.332
    yield game("beleagueredcastle"), {}, 68.170
    yield game("streetsandalleys"), {}, 51.187
    yield game("stronghold"), {}, 97.379
    yield game("siegecraft"), {}, 99.136
    yield game("golf"), {"queens": "on"}, 45.109
    yield game("blackhole"), {}, 86.944
    yield game("fan"), {}, 48.776
    yield game("spanishpatience"), {}, 99.863
    yield game("simplesimon"), {}, 97.450
    columns = kit.change("t", places=13, up=8)
    yield changed("simplesimon", "Mrs Mop", kit.packs(2), columns), {}, 97.992
    yield game("easthaven"), {}, 82.844
    yield game("kingalbert"), {}, 68.542
    columns = kit.change("t", places=10, up=[8, 8, 8, 7, 6, 5, 4, 3, 2, 1])
    yield changed("kingalbert", "Somerset", columns, kit.without("c")), {}, 53.725


def measure(game, options, share, args):
    """Undecided deals count as lost at the low end of the interval, and as won at the high end."""
    game.solver.prepare()
    clock, results = time.process_time, Counter()
    deadline = clock() + args.budget
    for number in count(FIRST):
        rules, state = testing.deal(game, number, **options)
        verdict = analysis.solve(game.solver, rules, state, options, args.seconds, clock=clock)
        results[verdict.result] += 1
        if clock() > deadline or results.total() == MOST:
            break
    tried, won, undecided = results.total(), results["win"], results["unknown"]
    low = 100 * Result("", tried, won).interval[0]
    high = 100 * Result("", tried, won + undecided).interval[1]
    title = ", ".join([game.title, *(f"`{name}={value}`" for name, value in options.items())])
    cells = [title, tried, f"{won / tried:.1%}", f"{undecided / tried:.1%}"]
    cells += [f"{low:.1f} to {high:.1f}", f"{share:.5g}%"]
    print(
        "|", " | ".join(map(str, cells)), "|" if low <= share <= high else "| OUTSIDE", flush=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--budget", type=float, default=20, help="processor seconds for a game")
    parser.add_argument("--seconds", type=float, default=1, help="processor seconds for a deal")
    args = parser.parse_args()
    print(
        "| Game | Deals | Won | Undecided | 95% interval | Published |\n|---|--:|--:|--:|--:|--:|"
    )
    for entry in published():
        measure(*entry, args)


if __name__ == "__main__":
    main()
