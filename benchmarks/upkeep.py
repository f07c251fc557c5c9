"""Whether merge and salvage are linear: `python -m benchmarks.upkeep [--sizes 10000 100000]`.

The logs are those of `benchmarks/log.py`. Each figure is the CPU time of the whole command, for one
event, and its ratio is to the same command on the shortest log in the same run.
"""

import argparse
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.log import build, child_cpu, real_games

PAGE = 4096


def kibitz(log: Path, *arguments: object) -> tuple[float, dict]:
    seconds, output = child_cpu(["-m", "kibitz.frontends.cli", *map(str, arguments), "--json"], log)
    return seconds, json.loads(output.splitlines()[-1])


def measure(folder: Path, games: list, size: int) -> Iterator[tuple[str, float]]:
    here, there, new = (folder / f"{name}.db" for name in ("here", "there", "new"))
    for path in (here, there):
        build(path, games, size)
    seconds, told = kibitz(here, "merge", there)
    assert told["events"] >= size, told
    yield "merge into a log as long", seconds
    seconds, told = kibitz(here, "merge", there)
    assert told["events"] == 0, told
    yield "the same merge again", seconds
    with there.open("r+b") as file:
        # The root of the table, and one page in a thousand.
        for page in [1, *range(100, there.stat().st_size // PAGE, 1000)]:
            file.seek(page * PAGE)
            file.write(bytes(PAGE))
    seconds, told = kibitz(here, "salvage", there, new)
    assert told["events"] > 0.95 * size, told
    yield "salvage", seconds
    seconds, told = kibitz(new, "audit")
    assert told["ok"], told
    yield "audit of the salvaged log", seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 300_000, 1_000_000])
    sizes, first = parser.parse_args().sizes, {}
    with tempfile.TemporaryDirectory(prefix="kibitz-upkeep-") as name:
        os.environ["KIBITZ_HOME"] = name
        games = real_games(Path(name, "seed.db"), 150)
        for size in sizes:
            (folder := Path(name, str(size))).mkdir()
            for title, seconds in measure(folder, games, size):
                each = 1e6 * seconds / size
                ratio = each / first.setdefault(title, each)
                figures = f"{seconds:6.1f} s, {each:4.0f} µs an event, {ratio:.2f}x"
                print(f"{title:<26} {size:>9,} events: {figures}", flush=True)
            shutil.rmtree(folder)


if __name__ == "__main__":
    main()
