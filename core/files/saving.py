"""Writes a file that the user has named: all of it or nothing, and never over a log."""

import os
from contextlib import suppress
from pathlib import Path

from kibitz.core.errors import KibitzError
from kibitz.core.text import _

_SQLITE = b"SQLite format 3\0"


def save(file: Path, data: bytes) -> None:
    try:
        if file.exists() and not file.is_file():
            # A device or a pipe cannot be replaced.
            file.write_bytes(data)
        elif file.exists() and _is_database(file):
            reason = _("{file} is a database, and was left as it is. Name another file.", file=file)
            raise KibitzError(reason)
        else:
            _replace(file.resolve(), data)
    except OSError as error:
        reason = _("Cannot write {file}: {cause}.", file=file, cause=error.strerror)
        raise KibitzError(reason) from None


def _is_database(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(len(_SQLITE)) == _SQLITE or file.name.endswith(("-wal", "-shm"))


def _replace(file: Path, data: bytes) -> None:
    partial = file.with_name(f"{file.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(file)
    finally:
        with suppress(OSError):
            partial.unlink()
