"""The lines that a person types, or that a script pipes in."""

import codecs
import io
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress

from kibitz.frontends.cli.output import say

LONGEST = 1000
_IDLE_AFTER = 0.05
_CHUNK = 2**16


class Lines:
    """`idle` is called, in another thread, whenever the next line is slow to come."""

    def __init__(self, *, prompt: bool, idle: Callable[[], object]) -> None:
        self._prompt, self._idle = prompt, idle
        self.ahead: deque[str] = deque()
        """Piped lines that have arrived, but have not had their turn. Nothing waits for them."""

    def __iter__(self) -> Iterator[str]:
        if sys.stdin is None:
            return iter(())
        typing = self._prompt and sys.stdin.isatty()
        return _watched(_typed() if typing else _piped(self.ahead), self._idle)


def _watched(lines: Iterator[str], idle: Callable[[], object]) -> Iterator[str]:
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


def _piped(ahead: deque[str]) -> Iterator[str]:
    unfinished = ""
    for text in _arriving():
        *whole, unfinished = (unfinished + text).split("\n")
        # Enough of an endless line is kept for it to be refused as too long.
        unfinished = unfinished[: 2 * LONGEST]
        ahead.extend(line.lstrip("\ufeff") for line in whole)
        # A file's last line may have no end, and it counts for the lines before it.
        ahead.append(unfinished)
        while len(ahead) > 1:
            yield ahead.popleft()
        ahead.clear()
    if unfinished:
        yield unfinished.lstrip("\ufeff")


def _arriving() -> Iterator[str]:
    """Standard input with plain line ends, as much at a time as has come."""
    buffer = getattr(sys.stdin, "buffer", None)
    if not isinstance(buffer, io.BufferedIOBase):
        yield from sys.stdin
        return
    raw = buffer.read1(_CHUNK)
    # Windows editors and shells may give a file of moves in UTF-16.
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16" if wide else "utf-8")("replace")
    plain = io.IncrementalNewlineDecoder(decoder, translate=True)
    while raw:
        yield plain.decode(raw)
        raw = buffer.read1(_CHUNK)
    yield plain.decode(b"", final=True)
