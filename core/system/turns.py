"""Lets processes take turns at a long piece of work, so that only the first has to do it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

_BRIEFLY = 0.2
"""Seconds for one attempt, since Ctrl+C cannot interrupt it."""


@contextmanager
def turn(file: Path, patience: float) -> Iterator[None]:
    """Waits for whoever holds the file. If that fails, or takes too long, it goes ahead anyway."""
    with ExitStack() as stack:
        # SQLite's lock works on every system, and ends with the process that holds it.
        with suppress(OSError, sqlite3.Error):
            file.parent.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context(closing(sqlite3.connect(file, timeout=_BRIEFLY)))
            for _attempt in range(round(patience / _BRIEFLY)):
                if _takes(lock):
                    break
        yield


def _takes(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return False
        raise
    return True
