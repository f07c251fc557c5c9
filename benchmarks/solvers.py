"""Checks the solvers on deals with known verdicts, and measures how many they decide in time.

    python benchmarks/solvers.py FOLDER [--seconds S]

FOLDER holds klondike-STOCK.jsonl and fourcorners.jsonl, with a `verdict` in each deal. Times are
processor time on one core. The exit status is 1 if a verdict is contradicted or a line fails.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from kibitz.core.ai import analysis
from kibitz.core.files import deals
from kibitz.core.play.shuffle import Chance
from kibitz.core.plugins.registry import Registry

TARGETS = {
    "klondike-draw3-unlimited": 0.96,
    "klondike-draw1-unlimited": 0.97,
    "klondike-draw3-pass3": 0.96,
    "klondike-draw1-pass1": 0.95,
    "fourcorners": 0.92,
}
LOOKS = 12
"""The speed-up is taken over a search that is stopped at this look at the clock."""


class Suite:
    def __init__(self, file):
        name, _, stock = file.stem.partition("-")
        game = Registry().game(name)
        self.options = {"stock": stock} if stock else {"wrap": True}
        self.rules, self.solver = game.rules(self.options), game.solver
        self.states = [self.rules.start(Chance(d.cards)) for d in deals.read(self.rules, file)]
        self.known = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        self.solver.prepare()

    def solve(self, place, time_is_up):
        """The verdict, and the seconds that it took."""
        began = time.process_time()
        verdict = self.solver.solve(self.rules, self.states[place], self.options, time_is_up)
        return verdict, time.process_time() - began

    def within(self, place, seconds):
        deadline = time.process_time() + seconds
        return self.solve(place, lambda: time.process_time() > deadline)

    def fixed_work(self, place):
        looks = count(1)
        return self.solve(place, lambda: next(looks) >= LOOKS)[1]

    def fault(self, place, verdict):
        known = self.known[place]
        if {verdict.result, known["verdict"]} == {"win", "loss"}:
            return f"deal {known['id']}: {verdict.result}, but known as a {known['verdict']}"
        won = analysis.wins(self.rules, self.states[place], verdict.line)
        return f"deal {known['id']}: the line fails" if verdict.result == "win" and not won else ""


def uncompiled(file, place):
    command = [sys.executable, __file__, str(file), "--fixed-work", str(place)]
    return float(subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}))


def measure(file, seconds):
    """Prints a row, and returns the faults."""
    suite = Suite(file)
    runs = [suite.within(place, seconds) for place in range(len(suite.states))]
    decided = sum(verdict.result != "unknown" and took <= seconds for verdict, took in runs)
    hardest = max(range(len(runs)), key=lambda place: runs[place][1])
    speed_up = uncompiled(file, hardest) / min(suite.fixed_work(hardest) for _ in range(3))
    cells = [
        file.stem,
        f"{decided / len(runs):.1%} of {len(runs)}",
        f"{TARGETS[file.stem]:.0%}",
        f"{1000 * statistics.median(took for _, took in runs):.1f} ms",
        f"{statistics.median(len(verdict.line) for verdict, _ in runs if verdict.line):.0f}",
        f"{speed_up:.0f}×",
    ]
    print("|", " | ".join(cells), "|", flush=True)
    faults = (suite.fault(place, verdict) for place, (verdict, _) in enumerate(runs))
    return [f"{file.name}, {fault}" for fault in faults if fault]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--fixed-work", type=int, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.fixed_work is not None:
        print(Suite(args.folder).fixed_work(args.fixed_work))
        return
    files = [file for name in TARGETS if (file := args.folder / f"{name}.jsonl").exists()]
    if not files:
        parser.error(f"{args.folder} has none of {', '.join(f'{n}.jsonl' for n in TARGETS)}")
    print("| Deals | Decided | Target | Median time | Median moves | Compiled is faster by |")
    print("|---|---|---|---|---|---|")
    faults = [fault for file in files for fault in measure(file, args.seconds)]
    with suppress(ImportError):
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"Peak memory: {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB.")
    print("\n".join(faults) or "No verdict is contradicted, and every line wins.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
