"""The append-only, hash-chained log in SQLite."""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path

from kibitz.core.errors import KibitzError, LogError, Refused
from kibitz.core.log import schema
from kibitz.core.log.database import PATIENCE, Database, LogFile
from kibitz.core.log.events import HOUSE, Data, Entry, Event

Row = tuple[int, str, int, str, str, str, str]
"""An event as stored: id, stream, seq, kind, at, data, hash."""

encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
_decode = json.JSONDecoder().raw_decode


class Stale(Refused):
    """Another program has added to the stream."""

    def __init__(self) -> None:
        super().__init__("This game has moved on in another window, so look again.")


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


class Log:
    """The events of one file. Without `create`, a missing one is an empty stand-in."""

    def __init__(self, path: Path, *, create: bool = True, patience: float = PATIENCE) -> None:
        self.path, self.file = path, LogFile(path, create=create, patience=patience)
        self.explained = self.file.explained
        self.notices = [self.file.warning] if self.file.warning else []
        """What the player has yet to be told."""
        self.missing: Callable[[], Iterable[Event]] = tuple
        """Gives the events to write into a file that has taken the place of this one."""
        self._head, self._checked = (0, ""), self.db

    @property
    def db(self) -> Database:
        return self.file.db

    def close(self) -> None:
        self.file.close()

    def follow(self) -> None:
        """Changes to the file that is now at the path, and gives it the events that it lacks."""
        with self.explained():
            if self.file.in_transaction:
                return
        self.file.let_go_if_replaced()
        if self.db is self._checked:
            return
        # By the chain, a file that has the newest event we know of has all the others.
        number, digest = self._head
        if number and ((row := self.row(number)) is None or row[6] != digest):
            self._carry()
        self._checked = self.db

    def append(
        self, stream: str, entries: Sequence[Entry], after: int | None = None
    ) -> list[Event]:
        """Commits all the entries or none. With `after`, the stream must end at that seq."""
        with self.file.writing():
            length, at = self._length(stream), self.now()
            if after is not None and length < after:
                raise LogError(f"Nothing was recorded: {self.path} no longer has this game.")
            if after not in (None, length):
                raise Stale
            events = [self._insert(stream, kind, at, data) for kind, data in entries]
            head = self._newest()
        self._head = head
        return events

    @staticmethod
    def now() -> str:
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())

    def head(self) -> tuple[int, str]:
        """The id and hash of the newest event. Asking does not wake a file that is at rest."""
        if not self.file.untouched:
            self.follow()
            self._head = self._newest()
        return self._head

    def rest(self, after: float = 0) -> None:
        """Closes the file for now, unless it was written in the last seconds.

        At rest it is whole without its WAL, and other programs may do as they like with it.
        """
        self.head()
        self.file.rest(after)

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
        self.follow()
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

    def _newest(self) -> tuple[int, str]:
        row = next(self._select("ORDER BY id DESC LIMIT 1"), None)
        return (row[0], row[6]) if row else (0, "")

    def _length(self, stream: str) -> int:
        query = "SELECT coalesce(max(seq), 0) FROM events WHERE stream = ?"
        return int(self.db.execute(query, [stream]).fetchone()[0])

    def _insert(self, stream: str, kind: str, at: str, data: Data) -> Event:
        number, digest = self._newest()
        columns = (number + 1, stream, self._length(stream) + 1, str(kind), at, encode(data))
        self.db.execute(
            "INSERT INTO events VALUES (?,?,?,?,?,?,?)", [*columns, link(digest, columns)]
        )
        return Event(*columns[:5], data)

    def _carry(self) -> None:
        with self.file.writing():
            events = list(self.missing())
            for event in events:
                self._insert(event.stream, event.kind, event.at, event.data)
            head = self._newest()
        self._head = head
        if events:
            self.notices.append(
                "Another program replaced or removed the log. Your latest play was carried into"
                " the one that is there now."
            )

    def _select(self, clauses: str, *values: object) -> Iterator[Row]:
        with self.explained():
            columns = "id, stream, seq, kind, at, data, hash"
            # Bare, the cursor would be closed with this generator, which may outlive the database.
            yield from chain(self.db.execute(f"SELECT {columns} FROM events {clauses}", values))
