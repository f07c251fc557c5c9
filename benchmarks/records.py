"""How importing scales: `python benchmarks/records.py [--sizes 100 300 1000]`.

Every figure is CPU time. Import is linear if the ratio, the time for each record against that in
the smallest batch, stays near 1. Hostile files go through the real command, on POSIX only.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from kibitz.core.control.controller import Controller
from kibitz.core.files import exchange
from kibitz.core.files.decoding import LARGEST

OPENING = "Kibitz record 1\nGame: klondike\nPlayer: Ann\nDate: 2030-01-31\nDeal: 1\n"
HOSTILE = {
    "`{}` repeated": ("", "{}"),
    "Empty lines": ("", "\n"),
    "Short lines": ("", "x\n"),
    "One line": ("", "x"),
    "First lines": ("", "Kibitz record 1\n"),
    "Names of fields": ("", "Player: "),
    "A record of short lines": (OPENING + "Play: ", "x,\n"),
    "A record of one line": (OPENING + "Play: ", "draw, "),
    "A record of quotes": (OPENING + "Play: ", '"'),
}


def batch(count: int, *, same_id: bool) -> str:
    """Games of one deal, which differ in their id or else in the time of their last move."""
    form = OPENING + "Id: a{:07}\nPlay: AH>f, AS>f, draw, draw, draw +{}\nEnd\n"
    return "".join(form.format(0, n) if same_id else form.format(n, 1) for n in range(count))


def import_time(log: Path, text: str) -> float:
    with closing(Controller(log)) as controller:
        controller.registry.games()
        begun = time.process_time()
        importer = exchange.Importer(controller.bus, controller.history)
        for game in exchange.check(controller.registry, text):
            importer.add(game)
        return time.process_time() - begun


def scaling(folder: Path, sizes: list[int]) -> None:
    print("| Ids | Records | Import, s | Ratio | Again, s | Ratio |")
    for same_id in (False, True):
        smallest: list[float] = []
        for size in sizes:
            log, text = folder / f"{same_id}-{size}.db", batch(size, same_id=same_id)
            times = [import_time(log, text), import_time(log, text)]
            smallest = smallest or [seconds / size for seconds in times]
            cells = [f"{t:.2f} | {t / size / s:.2f}" for t, s in zip(times, smallest, strict=True)]
            print(f"| {'one' if same_id else 'different'} | {size} | {' | '.join(cells)} |")


def refusal(file: Path) -> tuple[float, float]:
    """The seconds and the megabytes that the command takes to refuse a file."""
    command = [sys.executable, "-m", "kibitz.frontends.cli", "import", str(file)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as program:
        _pid, status, usage = os.wait4(program.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 2
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return usage.ru_utime + usage.ru_stime, megabytes


def hostile(folder: Path) -> None:
    print("| 32 MB of | Refused in, s | Against an empty file | Memory, MB |")
    file = folder / "hostile.txt"
    file.touch()
    empty, _memory = refusal(file)
    for title, (start, piece) in HOSTILE.items():
        # In blocks, since a child's peak of memory starts from that of its parent.
        block = piece * (2**16 // len(piece))
        with file.open("w", encoding="utf-8") as stream:
            stream.writelines([start, *[block] * (LARGEST // 2**16 - 1)])
        seconds, megabytes = refusal(file)
        print(f"| {title} | {seconds:.1f} | {seconds / empty:.1f} | {megabytes:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 300, 1000, 3000])
    sizes = parser.parse_args().sizes
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(KIBITZ_HOME=folder, KIBITZ_DB=f"{folder}/kibitz.db")
        if os.name == "posix":
            hostile(Path(folder))
        scaling(Path(folder), sizes)


if __name__ == "__main__":
    main()
