"""The append-only, hash-chained log in SQLite."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path

from kibitz.core import schema
from kibitz.core.errors import KibitzError, LogError, Refused
from kibitz.core.events import HOUSE, Entry, Event
from kibitz.core.imports import without

with without("numpy", "pandas"):
    from sqlite_utils import Database as Database

Row = tuple[int, str, int, str, str, str, str]
"""An event as stored: id, stream, seq, kind, at, data, hash."""

_PATIENCE = 20
"""Seconds to wait for another program's write."""
_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
_decode = json.JSONDecoder().raw_decode


class Stale(Refused):
    """Another program has added to the stream."""


def link(previous: str, columns: Sequence[object]) -> str:
    """An event's hash, from the hash before it and its first six columns."""
    number, stream, seq, kind, at, data = columns[:6]
    return sha256(
        f"{previous}\n{number}\n{stream}\n{seq}\n{kind}\n{at}\n{data}".encode()
    ).hexdigest()


def decode(row: Row) -> Event:
    try:
        data, end = _decode(row[5])
    except (ValueError, RecursionError, TypeError):
        data = None
    if not isinstance(data, dict) or row[5][end:].strip():
        raise LogError(f"Event {row[0]} in the log is damaged. Run `kibitz audit`.")
    return Event(row[0], row[1], row[2], row[3], row[4], data)


def scratch(*, memory: bool = False) -> Database:
    """A private database that vanishes when it is closed. Unless in `memory`, it spills to disk."""
    return _connect(":memory:" if memory else "")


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
    """One log file, migrated as needed. Without `create`, a missing one is an empty stand-in."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        self.path = path
        with self.explained():
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._writable = not path.exists() or self._may_write()
            self.db = self._open() if create or path.exists() else scratch(memory=True)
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
        with self.explained():
            if not self._writable and self._may_write():
                self.close()
                self._writable = True
                self.db = self._open()
            with writing(self.db):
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

    def row(self, number: int) -> Row | None:
        return next(self._select("WHERE id = ?", number), None)

    def rows(self, after: int | None = None) -> Iterator[Row]:
        """The whole log in order, or from the id after this one."""
        if after is None:
            return self._select("ORDER BY id")
        return self._select("WHERE id > ? ORDER BY id", after)

    def rows_of(self, stream: str, after: int = 0) -> Iterator[Row]:
        """One game's rows, from the seq after this one."""
        return self._select("WHERE stream = ? AND seq > ? ORDER BY seq", stream, after)

    def stream(self, stream: str, after: int = 0) -> list[Event]:
        """One game's events, from the seq after this one."""
        return [decode(row) for row in self.rows_of(stream, after)]

    def game_id(self, start: str) -> str:
        """The id of the one game whose id starts so."""
        text = start.strip().lower().encode(errors="replace").decode()
        with self.explained():
            query = (
                "SELECT DISTINCT stream FROM events"
                " WHERE stream >= ? AND stream < ? AND stream != ? ORDER BY stream LIMIT 2"
            )
            found = [name for (name,) in self.db.execute(query, [text, text + "~", HOUSE])]
        if text and (len(found) == 1 or text in found):
            return str(found[0])
        how_many = "More than one" if text and found else "No"
        raise KibitzError(f"{how_many} game in the log has the id {start!r}. See `kibitz log`.")

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Inside the block, the file is read as of one moment, whoever else is writing."""
        with self.explained():
            self.db.execute("BEGIN")
            try:
                yield
            finally:
                if self.db.conn.in_transaction:
                    self.db.execute("ROLLBACK")

    def faults(self) -> list[str]:
        """What SQLite finds wrong with the file's pages and indexes."""
        with self.explained():
            return [
                text for (text,) in self.db.execute("PRAGMA integrity_check(3)") if text != "ok"
            ]

    def guarded(self) -> bool:
        """Whether the triggers that keep the log append-only are in place."""
        with self.explained():
            return {trigger.name for trigger in self.db.triggers} >= set(schema.TRIGGERS)

    def backup(self, target: Path) -> tuple[int, str]:
        """Copies the log as of one moment to a new file, and gives the copy's head."""
        if os.path.lexists(target):
            raise KibitzError(f"{target} exists already, and was left as it is. Name a new file.")
        partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
        try:
            with self.snapshot():
                head = self.head()
                try:
                    with closing(sqlite3.connect(partial.absolute())) as copy:
                        self.db.conn.backup(copy)
                    partial.rename(target)
                except (sqlite3.OperationalError, OSError) as error:
                    advice = "Name a file in a folder that you can write to, on a disk with room."
                    raise KibitzError(f"Cannot write {target} ({error}). {advice}") from error
        finally:
            with suppress(OSError):
                partial.unlink()
        return head

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns the database's errors into ones that say what to do."""
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise LogError(self._explain(error)) from error

    def _may_write(self) -> bool:
        file = self.path.resolve()
        return os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)

    def _open(self) -> Database:
        file = self.path.resolve()
        # SQLite takes a very short file for an empty database, and would write over it.
        if file.is_file() and 0 < file.stat().st_size < 512:
            raise LogError(self._damaged("it is too short"))
        beside = [file.with_name(file.name + suffix) for suffix in ("-wal", "-shm")]
        if self._writable:
            for other in beside:
                # These took the log's permissions while it was read-only.
                with suppress(OSError):
                    if not os.access(other, os.W_OK):
                        other.chmod(file.stat().st_mode)
        elif not os.access(file.parent, os.W_OK) and not beside[0].exists():
            # Nobody is writing, and there is nowhere to put the files that sharing needs.
            return _connect(f"{file.as_uri()}?immutable=1")
        return _connect(file.as_uri())

    def _select(self, clauses: str, *values: object) -> Iterator[Row]:
        with self.explained():
            columns = "id, stream, seq, kind, at, data, hash"
            # Bare, the cursor would be closed with this generator, which may outlive the database.
            yield from chain(self.db.execute(f"SELECT {columns} FROM events {clauses}", values))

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
        while time.monotonic() < deadline:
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

    def _damaged(self, cause: object) -> str:
        return (
            f"{self.path} is damaged, or is not a Kibitz log ({cause}). It was left untouched."
            " Restore a backup, or name another file with --db."
        )

    def _explain(self, error: Exception) -> str:
        code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        # Our statements are fixed, so a plain error means that the tables were changed.
        if code in ("CORRUPT", "NOTADB", "ERROR") or (
            not code and isinstance(error, sqlite3.Error)
        ):
            return self._damaged(error)
        if code in ("FULL", "IOERR"):
            return (
                f"Nothing was recorded: cannot write to {self.path} ({error})."
                " Make room on the disk and try again."
            )
        if code == "READONLY":
            return (
                f"Nothing was recorded: {self.path} or its folder is read-only."
                " Make it writable and try again."
            )
        if code == "BUSY":
            return f"Nothing was recorded: another program keeps {self.path} locked. Try again."
        return (
            f"Cannot use the log {self.path} ({error})."
            " Check its folder's permissions, or name another file with --db."
        )


def _connect(uri: str) -> Database:
    # The window opens the log in one thread while another opens the window.
    connection = sqlite3.connect(
        uri, timeout=_PATIENCE, isolation_level=None, check_same_thread=False, uri=True
    )
    return Database(connection, execute_plugins=False)
