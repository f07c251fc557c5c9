"""Files that are named as logs: a new one, one that must be there, and those beside one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kibitz.core.errors import KibitzError
from kibitz.core.text import _


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Gives a file to write a log to, which gets its name only once it is whole."""
    # SQLite would lay what is in an older log's journal over the new one.
    for taken in [target] if target.is_dir() else [target, *beside(target)]:
        if os.path.lexists(taken):
            there = _("{file} exists already, and was left as it is. Name a new file.", file=taken)
            raise KibitzError(there)
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        partial.touch()
        yield partial
        partial.rename(target)
    except (sqlite3.OperationalError, OSError) as error:
        unwritable = _(
            "Cannot write {file} ({cause})."
            " Name a file in a folder that you can write to, on a disk with room."
        )
        cause = getattr(error, "strerror", error)
        raise KibitzError(unwritable.format(file=target, cause=cause)) from error
    finally:
        for left in (partial, *beside(partial)):
            with suppress(OSError):
                left.unlink()


def demand_file(log: Path) -> None:
    if not log.is_file():
        raise KibitzError(_("There is no log at {file}.", file=log))


def beside(file: Path) -> list[Path]:
    """The files that SQLite may keep with a database."""
    return [file.with_name(file.name + suffix) for suffix in ("-wal", "-shm", "-journal")]
