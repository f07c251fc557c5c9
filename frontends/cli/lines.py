"""The lines that a person types, or that a script pipes in."""

import codecs
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from kibitz.frontends.cli.output import say

LONGEST = 1000
_IDLE_AFTER = 0.05


def read(*, prompt: bool, idle: Callable[[], object]) -> Iterator[str]:
    """`idle` is called, in another thread, whenever the next line is slow to come."""
    if sys.stdin is None:
        return
    lines = _typed() if prompt and sys.stdin.isatty() else _piped()
    while True:
        timer = threading.Timer(_IDLE_AFTER, idle)
        timer.start()
        try:
            line = next(lines, None)
        finally:
            timer.cancel()
            timer.join()
        if line is None:
            return
        yield line.strip()


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives `input` its line editing)
    with suppress(EOFError):
        while True:
            try:
                yield input("> ")
            except UnicodeError:
                yield "\ufffd"
    say()


def _piped() -> Iterator[str]:
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper):
        # Windows editors and shells may give a file of moves in UTF-16.
        start = stream.buffer.peek(2)[:2] if isinstance(stream.buffer, io.BufferedReader) else b""
        wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        stream.reconfigure(encoding="utf-16" if wide else "utf-8", errors="replace", newline=None)
    while line := stream.readline(2 * LONGEST):
        rest = line
        while len(rest) == 2 * LONGEST and not rest.endswith("\n"):
            rest = stream.readline(2 * LONGEST)
        yield line.lstrip("\ufeff")
