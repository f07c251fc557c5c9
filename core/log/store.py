"""The append-only, hash-chained log in SQLite."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import starmap
from pathlib import Path
from typing import Self

from msgspec.structs import astuple, replace

from kibitz.core.errors import KibitzError, LogError, Stale
from kibitz.core.log import events, schema
from kibitz.core.log.database import PATIENCE, Database, LogFile
from kibitz.core.log.events import AnyEvent
from kibitz.core.log.names import HOUSE
from kibitz.core.log.rows import Head, Row, now
from kibitz.core.text import _


class Log:
    """The events of one file. Without `create`, a missing one is an empty stand-in."""

    def __init__(self, path: Path, *, create: bool = True, patience: float = PATIENCE) -> None:
        """`patience` is how many seconds a write waits for another program's."""
        self.path, self.file = path, LogFile(path, create=create, patience=patience)
        self.explained = self.file.explained
        self.notices = [self.file.warning] if self.file.warning else []
        """What the player has yet to be told."""
        self.missing: Callable[[], Iterable[Row]] = tuple
        """Gives the events to write into a file that has taken the place of this one."""
        self._head, self._checked = Head(), self.db

    @classmethod
    def in_memory(cls) -> Self:
        return cls(Path(os.devnull, "memory"), create=False)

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
        if self.db is not self._checked:
            if not self.has(self._head):
                self._carry()
            self._checked = self.db

    def append(self, stream: str, batch: Sequence[AnyEvent], after: int | None = None) -> list[Row]:
        """Commits all the events or none. With `after`, the stream must end at that seq."""
        with self.file.writing():
            length, at = self._length(stream), now()
            if after is not None and length < after:
                gone = _("Nothing was recorded: {file} no longer has this game.", file=self.path)
                raise LogError(gone)
            if after not in (None, length):
                raise Stale
            rows = [self._insert(stream, at, *events.encode(event)) for event in batch]
        self._head = rows[-1].head
        return rows

    def head(self) -> Head:
        """Asking does not wake a file that is at rest."""
        if not self.file.untouched:
            self.follow()
            self._head = self._newest()
        return self._head

    def has(self, head: Head) -> bool:
        """Whether the log has this event and so, by the chain, all before it."""
        row = self.row(head.id)
        return head == (row.head if row else Head())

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
        """One stream's rows, from the seq after this one."""
        return self._select("WHERE stream = ? AND seq > ? ORDER BY seq", stream, after)

    def stream(self, stream: str, after: int = 0) -> list[Row]:
        """The same, from the file that is now at the path."""
        self.follow()
        return list(self.rows_of(stream, after))

    def game_id(self, start: str) -> str:
        """The id of the one game whose id starts so."""
        text = str(start).strip().lower().encode(errors="replace").decode()
        with self.explained():
            where = "WHERE stream >= ? AND stream < ? AND stream != ?"
            query = f"SELECT DISTINCT stream FROM events {where} ORDER BY stream LIMIT 2"
            found = [name for (name,) in self.db.execute(query, [text, text + "~", HOUSE])]
        if not (text and found):
            unknown = _("No game in the log has the id {id!r}. See `kibitz log`.", id=start)
            raise KibitzError(unknown)
        if len(found) > 1 and text not in found:
            many = _("More than one game in the log has the id {id!r}. See `kibitz log`.", id=start)
            raise KibitzError(many)
        return str(found[0])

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
            report = self.db.execute("PRAGMA integrity_check(3)")
            return [text for (text,) in report if text != "ok"]

    def guarded(self) -> bool:
        """Whether the triggers that keep the log append-only are in place."""
        with self.explained():
            return {trigger.name for trigger in self.db.triggers} >= set(schema.TRIGGERS)

    def backup(self, target: Path) -> Head:
        """Copies the log as of one moment to a new file."""
        if os.path.lexists(target):
            taken = _("{file} exists already, and was left as it is. Name a new file.", file=target)
            raise KibitzError(taken)
        partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
        with self.snapshot():
            head = self.head()
            try:
                with closing(sqlite3.connect(partial.absolute())) as copy:
                    self.db.conn.backup(copy)
                partial.rename(target)
            except (sqlite3.OperationalError, OSError) as error:
                unwritable = _(
                    "Cannot write {file} ({cause})."
                    " Name a file in a folder that you can write to, on a disk with room."
                )
                raise KibitzError(unwritable.format(file=target, cause=error)) from error
            finally:
                with suppress(OSError):
                    partial.unlink()
        return head

    def _newest(self) -> Head:
        row = next(self._select("ORDER BY id DESC LIMIT 1"), None)
        return row.head if row else Head()

    def _length(self, stream: str) -> int:
        query = "SELECT coalesce(max(seq), 0) FROM events WHERE stream = ?"
        return int(self.db.execute(query, [stream]).fetchone()[0])

    def _insert(self, stream: str, at: str, kind: str, data: str) -> Row:
        head = self._newest()
        row = Row(head.id + 1, stream, self._length(stream) + 1, kind, at, data)
        row = replace(row, hash=row.hash_after(head.hash))
        self.db.execute("INSERT INTO events VALUES (?,?,?,?,?,?,?)", astuple(row))
        return row

    def _carry(self) -> None:
        with self.file.writing():
            rows = list(self.missing())
            for row in rows:
                self._insert(row.stream, row.at, row.kind, row.data)
            head = self._newest()
        self._head = head
        if rows:
            carried = _(
                "Another program replaced or removed the log. Your latest play was carried into"
                " the one that is there now."
            )
            self.notices.append(carried)

    def _select(self, clauses: str, *values: object) -> Iterator[Row]:
        with self.explained():
            query = f"SELECT id, stream, seq, kind, at, data, hash FROM events {clauses}"
            yield from starmap(Row, self.db.execute(query, values))
