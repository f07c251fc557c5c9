"""The append-only, hash-chained log in SQLite."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import starmap
from pathlib import Path
from typing import Self

from msgspec.structs import astuple, replace

from kibitz.core.errors import KibitzError, LogDamaged, LogError, Stale
from kibitz.core.log import damage, new_files, schema
from kibitz.core.log.chain import Chain
from kibitz.core.log.database import PATIENCE, Database
from kibitz.core.log.events import AnyEvent
from kibitz.core.log.file import Access, LogFile
from kibitz.core.log.names import HOUSE
from kibitz.core.log.rows import Entry, Head, Row, damaged_game, now
from kibitz.core.text import _


class Log:
    """The events of one file. Unless it is for play, a missing one is an empty stand-in."""

    def __init__(self, path: Path, access: Access = "play", *, patience: float = PATIENCE) -> None:
        """`patience` is how many seconds a write waits for another program's."""
        self.path, self.file = path, LogFile(path, access, patience)
        self.explained = self.file.explained
        self.notices = [self.file.warning] if self.file.warning else []
        """What the player has yet to be told."""
        self.missing: Callable[[], Iterable[Row]] = tuple
        """Gives the events to write into a file that has taken the place of this one."""
        self._head, self._checked = Head(), self.db

    @classmethod
    def in_memory(cls) -> Self:
        return cls(Path(os.devnull, "memory"), "read")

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
            rows = self.insert(stream, [Entry.of(event, at) for event in batch])
        self._head = rows[-1].head
        return rows

    @contextmanager
    def taking_in(self) -> Iterator[None]:
        """One transaction, in which to `insert` the events of another log."""
        self.follow()
        with self.file.writing():
            before = self._newest()
            yield
            if self._newest() != before:
                self.file.upgrade(self.db, schema.MERGED_FORMAT)

    def insert(self, stream: str, entries: Iterable[Entry]) -> list[Row]:
        """Within a transaction, adds to the end of a stream."""
        rows, head = [], self._newest()
        for seq, (at, kind, data) in enumerate(entries, self._length(stream) + 1):
            row = Row(head.id + 1, stream, seq, kind, at, data)
            rows.append(row := replace(row, hash=row.hash_after(head.hash)))
            head = row.head
        self.db.conn.executemany("INSERT INTO events VALUES (?,?,?,?,?,?,?)", map(astuple, rows))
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

    def row_if_readable(self, number: int) -> Row | None:
        with suppress(LogDamaged):
            row = self.row(number)
            return row if row and row.well_formed else None
        return None

    def rows(self, after: int | None = None) -> Iterator[Row]:
        """The whole log in order, or from the id after this one."""
        if after is None:
            return self._select("ORDER BY id")
        return self._select("WHERE id > ? ORDER BY id", after)

    def rows_of(self, stream: str, after: int = 0) -> Iterator[Row]:
        """One stream's rows, from the seq after this one."""
        return self._select("WHERE stream = ? AND seq > ? ORDER BY seq", stream, after)

    def stream(self, stream: str, after: int = 0) -> list[Row]:
        """The same, from the file that is now at the path, and held to their hashes."""
        self.follow()
        rows, chain = list(self.rows_of(stream, after)), Chain()
        for seq, row in enumerate(rows, after + 1):
            self.lead_up_to(row, chain)
            if chain.breaks_at(row) or row.seq != seq:
                raise self.damage_in(stream)
        return rows

    def lead_up_to(self, row: Row, chain: Chain) -> None:
        """Gives the chain the events that it needs to judge this one."""
        for number in range(max(chain.last.id + 1, row.id - 2), row.id):
            if earlier := self.row_if_readable(number):
                chain.breaks_at(earlier)

    def damage_in(self, game_id: str) -> LogDamaged:
        self.file.damaged = True
        return damaged_game(game_id)

    def openings(self) -> Iterator[Row]:
        """The first row of every game, in the order of the log."""
        firsts = "SELECT id FROM events WHERE seq = 1 AND stream != ?"
        return self._select(f"WHERE id IN ({firsts}) ORDER BY id", HOUSE)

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
            outermost = not self.db.conn.in_transaction
            if outermost:
                self.db.execute("BEGIN")
            try:
                yield
            finally:
                if outermost and self.db.conn.in_transaction:
                    self.db.execute("ROLLBACK")

    def faults(self) -> list[str]:
        """What is wrong with the schema, or with the pages of the events and of their index."""
        with self.explained():
            in_events = damage.faults(self.db, "events")
            return [*self.file.overlooked, *damage.schema_faults(self.db), *in_events]

    def guarded(self) -> bool:
        """Whether the triggers that keep the log append-only are in place."""
        with self.explained():
            return {trigger.name for trigger in self.db.triggers} >= set(schema.TRIGGERS)

    def copy_to(self, target: Path) -> None:
        """Copies the file as of one moment, and as it is, to a new one."""
        with (
            self.snapshot(),
            new_files.new_file(target) as partial,
            closing(sqlite3.connect(partial.absolute())) as copy,
        ):
            self.db.conn.backup(copy)

    def _newest(self) -> Head:
        row = next(self._select("ORDER BY id DESC LIMIT 1"), None)
        return row.head if row else Head()

    def _length(self, stream: str) -> int:
        query = "SELECT coalesce(max(seq), 0) FROM events WHERE stream = ?"
        return int(self.db.execute(query, [stream]).fetchone()[0])

    def _carry(self) -> None:
        with self.file.writing():
            rows = list(self.missing())
            for row in rows:
                self.insert(row.stream, [row.entry])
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
