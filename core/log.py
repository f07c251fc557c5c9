"""The append-only, hash-chained log in SQLite."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kibitz.core import schema
from kibitz.core.errors import LogError, Refused
from kibitz.core.events import Entry, Event
from kibitz.core.imports import without

with without("numpy", "pandas"):
    from sqlite_utils import Database

Row = tuple[int, str, int, str, str, str, str]
"""An event as stored: id, stream, seq, kind, at, data, hash."""

_PATIENCE = 20
"""Seconds to wait for another program's write."""
_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class Stale(Refused):
    """Another program has added to the stream."""


def link(previous: str, columns: Sequence[object]) -> str:
    """An event's hash, from the hash before it and its other six columns."""
    return hashlib.sha256("\n".join([previous, *map(str, columns)]).encode()).hexdigest()


def decode(row: Row) -> Event:
    try:
        data = json.loads(row[5])
    except (ValueError, RecursionError, TypeError):
        data = None
    if not isinstance(data, dict):
        raise LogError(f"Event {row[0]} in the log is damaged. Run `kibitz audit`.")
    return Event(row[0], row[1], row[2], row[3], row[4], data)


def scratch() -> Database:
    """A private database that vanishes when it is closed."""
    return Database(sqlite3.connect("", isolation_level=None), execute_plugins=False)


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


class Log:
    """One log file, migrated as needed. Without `create`, a missing one is only imagined, empty."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        self.path = path
        with self.explained():
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
            file = path.absolute() if create or path.exists() else ":memory:"
            connection = sqlite3.connect(file, timeout=_PATIENCE, isolation_level=None)
            self.db = Database(connection, execute_plugins=False)
            try:
                self._migrate()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self.db.close()

    def append(
        self, stream: str, entries: Sequence[Entry], after: int | None = None
    ) -> list[Event]:
        """Commits all the entries or none. With `after`, the stream must end at that seq."""
        at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        events = []
        with self.explained(), writing(self.db):
            last = "SELECT coalesce(max(seq), 0) FROM events WHERE stream = ?"
            (seq,) = self.db.execute(last, [stream]).fetchone()
            if after not in (None, seq):
                raise Stale("This game has moved on in another window, so look again.")
            number, digest = self.head()
            for kind, data in entries:
                number, seq = number + 1, seq + 1
                columns = (number, stream, seq, str(kind), at, _encode(data))
                digest = link(digest, columns)
                self.db.execute("INSERT INTO events VALUES (?,?,?,?,?,?,?)", [*columns, digest])
                events.append(Event(*columns[:5], data))
        return events

    def head(self) -> tuple[int, str]:
        """The id and hash of the newest event."""
        row = next(self._select("ORDER BY id DESC LIMIT 1"), None)
        return (row[0], row[6]) if row else (0, "")

    def rows(self, after: int = 0) -> Iterator[Row]:
        """The whole log in order, from the id after this one."""
        return self._select("WHERE id > ? ORDER BY id", after)

    def stream(self, stream: str, after: int = 0) -> list[Event]:
        """One game's events, from the seq after this one."""
        rows = self._select("WHERE stream = ? AND seq > ? ORDER BY seq", stream, after)
        return [decode(row) for row in rows]

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns the database's errors into ones that say what to do."""
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise LogError(self._explain(error)) from error

    def _select(self, clauses: str, *values: object) -> Iterator[Row]:
        with self.explained():
            columns = "id, stream, seq, kind, at, data, hash"
            yield from self.db.execute(f"SELECT {columns} FROM events {clauses}", values)

    def _version(self) -> int:
        application, version, tables = self.db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application != schema.APPLICATION_ID and (application or version or tables):
            raise LogError(
                f"{self.path} is another program's database, so it was left untouched."
                " Name another file with --db or KIBITZ_DB."
            )
        if version > len(schema.MIGRATIONS):
            raise LogError(
                f"{self.path} was written by a newer Kibitz (format {version}), so it was left"
                " untouched. Upgrade Kibitz, or name another file with --db."
            )
        return int(version)

    def _migrate(self) -> None:
        if self._version() == len(schema.MIGRATIONS):
            return
        deadline = time.monotonic() + _PATIENCE
        while self.db.journal_mode != "wal" and time.monotonic() < deadline:
            # This switch ignores the busy timeout, and fails if two programs try it together.
            try:
                self.db.enable_wal()
                break
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
                time.sleep(0.01)
        with writing(self.db):
            for step in schema.MIGRATIONS[self._version() :]:
                for statement in step:
                    self.db.execute(statement)
            self.db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def _explain(self, error: Exception) -> str:
        code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        if code in ("CORRUPT", "NOTADB"):
            return (
                f"{self.path} is damaged, or is not a Kibitz log ({error}). It was left untouched."
                " Restore a backup, or name another file with --db."
            )
        if code in ("FULL", "IOERR"):
            return (
                f"Nothing was recorded: cannot write to {self.path} ({error})."
                " Make room on the disk and try again."
            )
        if code == "READONLY":
            return (
                f"Nothing was recorded: {self.path} is read-only. Make it writable and try again."
            )
        if code == "BUSY":
            return f"Nothing was recorded: another program keeps {self.path} locked. Try again."
        return f"Cannot use the log {self.path}: {error}."
