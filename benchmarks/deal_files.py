"""The time and memory in which `kibitz solve` refuses the largest files that are no deals.

python benchmarks/deal_files.py [--python OTHER]

Each is set beside the refusal of a file of two bytes, which is the cost of starting at all.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from kibitz.core.files.decoding import LARGEST

FILES = {
    "two bytes": ("{}", "", ""),
    "{} over and over": ("", "{}", ""),
    "{} on each line": ("", "{}\n", ""),
    "[{},{},…]": ("[", "{},", "{}]"),
    "[[],[],…]": ("[", "[],", "[]]"),
    "[] over and over": ("", "[]", ""),
    "[[[[…": ("", "[", ""),
    "one deal of empty piles": ('{"tableau": [', "[],", "[]]}"),
    "the same for Solvitaire": ('{"tableau piles": [', "[],", "[]]}"),
    "one string": ('{"id": "', "x", '"}'),
    "one number": ('{"id": ', "9", "}"),
    "blank lines": ("", "\n", "{}"),
    "blank lines from Windows": ("", "\r\n", "{}"),
    "spaces and an emoji": ("", " ", "\N{PLAYING CARD ACE OF SPADES}"),
    "byte order marks": ("", "\n\ufeff", "{}"),
    "comments": ("", "#\n", ""),
    "one column": ("", "AS ", ""),
    "columns": ("", "AS\n", ""),
    "empty columns": ("", ":\n", ""),
    "labels": ("", "FC:\n", ""),
}
"""How each starts, what fills it, and how it ends."""


def write(file: Path, start: str, filling: str, end: str) -> None:
    room = LARGEST - len((start + end).encode())
    count = room // len(filling.encode()) if filling else 0
    file.write_bytes(start.encode() + filling.encode() * count + end.encode())


def refusal(python: str, file: Path) -> tuple[float, float]:
    """Seconds, and the most megabytes that were seen resident."""
    command = [python, "-m", "kibitz.frontends.cli", "solve", "freecell", "--deal-file", str(file)]
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, stderr=subprocess.DEVNULL, cwd=file.parent) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.002)
        if process.returncode != 2:
            raise SystemExit(f"The status was {process.returncode}, which is no refusal.")
    return time.perf_counter() - began, peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="that of another installation")
    python = parser.parse_args().python
    print("| File | Seconds | MB | Time, beside the first | Memory, likewise |")
    print("|---|--:|--:|--:|--:|")
    first = None
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "deals"
        for name, parts in FILES.items():
            write(file, *parts)
            seconds, size = min(refusal(python, file) for attempt in range(3))
            first = first or (seconds, size)
            ratios = f"{seconds / first[0]:.1f}× | {size / first[1]:.1f}×"
            print(f"| {name} | {seconds:.2f} | {size:.0f} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
