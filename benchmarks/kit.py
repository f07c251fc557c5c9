"""How many deals the kit's solver decides in time, beside fc-solve and the plain search.

    python benchmarks/kit.py FOLDER [--seconds S] [--plain]
    python benchmarks/kit.py --first N --deals COUNT

FOLDER holds a GAME.jsonl for each of the nine games, with a `verdict` in each deal. Times are
processor time on one core. The exit status is 1 if a verdict is contradicted or a line fails.
"""

import argparse
import json
import re
import resource
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from kibitz.core import testing
from kibitz.core.ai import analysis
from kibitz.core.files import deals
from kibitz.core.patience import Role, search
from kibitz.core.play.shuffle import Chance, numbered
from kibitz.core.plugins.registry import Registry

GAMES = ["freecell", "bakersdozen", "beleagueredcastle", "golf", "canfield"]
GAMES += ["fortythieves", "yukon", "scorpion", "spider"]
PRESETS = {"fc-solve": [], "`fc-solve -l lg`": ["-l", "lg"]}


def cases(rules, name, args):
    """Each deal's position, and what is known of it."""
    if not args.folder:
        numbers = range(args.first, args.first + args.deals)
        return [(rules.start(Chance(numbered(rules.pack, n))), {"id": n}) for n in numbers]
    file = args.folder / f"{name}.jsonl"
    known = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    states = [rules.start(Chance(deal.cards)) for deal in deals.read(rules, file)]
    return list(zip(states, known, strict=True))


def timed(solve, rules, state, seconds):
    began = time.process_time()
    verdict = solve(rules, state, {}, lambda: time.process_time() > began + seconds)
    return verdict, time.process_time() - began


def fc_solve(rules, state, preset):
    """Its seconds, with the start of its process, and the length of its line."""
    columns = "".join(" ".join(state.piles[name]) + "\n" for name in rules.named(Role.TABLEAU))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = ["fc-solve", "-m", "-snx", *preset, "--max-iters", "1000000", "-"]
    output = subprocess.run(command, input=columns, capture_output=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, len(re.findall(r"\b[1-8a-d][1-8a-dh](?:v\w)?\b(?!\w*\.)", output))


def fault(rules, state, known, verdict):
    if {verdict.result, known.get("verdict")} == {"win", "loss"}:
        return f"deal {known['id']}: {verdict.result}, but known as a {known['verdict']}"
    if verdict.result == "win" and not analysis.wins(rules, state, verdict.line):
        return f"deal {known['id']}: the line fails"
    return ""


def row(title, tried, times, lengths):
    median = f"{1000 * statistics.median(times):.1f} ms" if times else ""
    moves = [f"{statistics.median(lengths):.0f}", max(lengths)] if lengths else ["", ""]
    print("|", " | ".join(map(str, [title, f"{len(times)} of {tried}", median, *moves])), "|")


def measure(game, args):
    """Prints its rows, and returns whether each deal was decided, and the faults."""
    rules = testing.deal(game)[0]
    tried = cases(rules, game.name, args)
    game.solver.prepare()
    solve = search.solve if args.plain else game.solver.solve
    runs = [timed(solve, rules, state, args.seconds) for state, _known in tried]
    decided = [verdict.result != "unknown" and took <= args.seconds for verdict, took in runs]
    times = [took for (_verdict, took), in_time in zip(runs, decided, strict=True) if in_time]
    row(game.title, len(tried), times, [len(verdict.line) for verdict, _ in runs if verdict.line])
    if game.name == "freecell" and shutil.which("fc-solve"):
        for title, preset in PRESETS.items():
            theirs = [fc_solve(rules, state, preset) for state, _known in tried]
            times, lengths = zip(*(run for run in theirs if run[0] <= args.seconds), strict=True)
            row(f"FreeCell, by {title}", len(tried), times, lengths)
    faults = [fault(rules, *case, verdict) for case, (verdict, _) in zip(tried, runs, strict=True)]
    return decided, [f"{game.name}, {text}" for text in faults if text]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--first", type=int, default=300_001)
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--only", action="append", choices=GAMES)
    parser.add_argument("--plain", action="store_true", help="use the plain search")
    args, decided, faults = parser.parse_args(), [], []
    print("| Game | Decided | Median time | Median moves | Most moves |\n|---|--:|--:|--:|--:|")
    for name in args.only or GAMES:
        its_deals, its_faults = measure(Registry().game(name), args)
        decided, faults = decided + its_deals, faults + its_faults
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Decided: {statistics.mean(decided):.1%}.")
    print(f"Peak memory: {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB.")
    print("\n".join(faults) or "No verdict is contradicted, and every line wins.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
