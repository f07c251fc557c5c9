"""How far a long job has come, on standard error."""

import sys
import time

from kibitz.core.text import _

_PERCENT = _("{percent}% done")
_PATIENCE = 1.0
"""Seconds before it is worth telling."""


class Progress:
    """In place on a terminal, and else a line for each tenth."""

    def __init__(self, form: str = _PERCENT) -> None:
        self._form = form
        self._percent, self._live, self._begun = 0, sys.stderr.isatty(), time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        percent = 100 * done // max(1, total)
        due = percent >= self._percent + (1 if self._live else 10)
        if due and time.monotonic() - self._begun >= _PATIENCE:
            self._percent, text = (
                percent,
                self._form.format(done=done, total=total, percent=percent),
            )
            print(f"\r{text}" if self._live else f"{text}\n", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._live and self._percent:
            print(f"\r{' ' * 60}\r", end="", file=sys.stderr, flush=True)
