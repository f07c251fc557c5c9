"""Connections to SQLite, and their transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any
from urllib.parse import quote
from weakref import WeakSet

import sqlite_utils

PATIENCE = 20.0
"""Seconds to wait for another program's write, unless told otherwise."""


class Database(sqlite_utils.Database):
    """SQLite keeps a file open for as long as any cursor on it lives, as in an old traceback."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        super().__init__(connection, execute_plugins=False)

    def execute(self, sql: str, parameters: Any = None) -> sqlite3.Cursor:
        self._cursors.add(cursor := self.conn.cursor())
        return cursor.execute(sql, parameters or ())

    def close(self) -> None:
        for cursor in list(self._cursors):
            cursor.close()
        self._cursors.clear()
        self.conn.close()


def scratch(*, memory: bool = False) -> Database:
    """A private database that vanishes when it is closed. Unless in `memory`, it spills to disk."""
    return connect(":memory:" if memory else "", PATIENCE)


@contextmanager
def writing(db: Database, *, durable: bool = True) -> Iterator[None]:
    """A transaction that takes the write lock at once; a deferred one fails under contention."""
    db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.conn.in_transaction:
            db.execute("ROLLBACK")


def uri(file: PurePath) -> str:
    """Unlike `as_uri`, this keeps a server's name in the path, where SQLite wants it."""
    path = file.as_posix()
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"), safe="/:")


def connect(address: str, patience: float) -> Database:
    # The terminal lets the file rest from a timer's thread.
    connection = sqlite3.connect(
        address, timeout=patience, isolation_level=None, check_same_thread=False, uri=True
    )
    # On macOS nothing less gets a commit out of the drive's own cache.
    connection.execute("PRAGMA fullfsync = ON")
    return Database(connection)
