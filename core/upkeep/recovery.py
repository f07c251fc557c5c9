"""Gathers the events of a damaged log that their hashes vouch for, from it and from backups."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import groupby, starmap
from operator import itemgetter
from pathlib import Path
from typing import Any

from msgspec.structs import astuple, replace

from kibitz.core.audit.auditor import Progress
from kibitz.core.errors import KibitzError, LogError
from kibitz.core.log import events, schema
from kibitz.core.log.chain import Chain
from kibitz.core.log.database import Database
from kibitz.core.log.reading import Reader
from kibitz.core.log.rows import Head, Row
from kibitz.core.log.store import Log
from kibitz.core.text import _
from kibitz.core.upkeep import backups
from kibitz.core.upkeep.pages import Pages, Place

_COLUMNS = "id INTEGER, stream, seq, kind, at, data, hash"
_TABLES = [
    f"CREATE TABLE found ({_COLUMNS}, restored)",
    "CREATE INDEX found_by_id ON found (id)",
    f"CREATE TABLE sound ({_COLUMNS}, PRIMARY KEY (id))",
    "CREATE INDEX sound_by_stream ON sound (stream, seq)",
    "CREATE TABLE places (stream, seq, id)",
    "CREATE INDEX places_by_stream ON places (stream, seq)",
]
_TEXTS = ("stream", "kind", "at", "data")
_MOST_MENDED, _LONGEST_MENDED = 1000, 5000
"""Rows, and bytes in one. Each byte takes eight hashes to try."""


class Recovered:
    """The events that can be trusted, with gaps where they cannot. `db` is a scratch database."""

    def __init__(self, db: Database, file: Path, kin: Iterable[Path], progress: Progress) -> None:
        """`kin` are other logs whose backups may be this one's, as it may have been renamed."""
        self._db = db
        self.mended = self.restored = self._tries_left = self._room = 0
        self.cut_short = self.ends_in_a_backup = False
        self.edited: set[str] = set()
        """The streams with an event that is well formed, but does not have its hash."""
        self.suspect: set[str] = set()
        """Those whose event just before such a one may be what was rewritten."""
        for statement in _TABLES:
            db.execute(statement)
        newer_format = self._gather(file, progress) > len(schema.MIGRATIONS)
        self._sift()
        # SQLite overlooks some damage that reading the pages does not.
        own = [file, *backups.of(file)]
        for source in dict.fromkeys([*own, *(other for log in kin for other in backups.of(log))]):
            with suppress(LogError), closing(Log(source, "spare")) as log, log.snapshot():
                if self._is_of_this_log(log, by_name=source in own):
                    self._borrow(log, restored=source != file)
        kinds = {kind for (kind,) in db.execute("SELECT DISTINCT kind FROM sound")}
        if newer_format and not kinds <= set(events.KINDS.values()):
            newer = _("{file} was written by a newer Kibitz. Salvage it with that.", file=file)
            raise KibitzError(newer)

    @property
    def length(self) -> int:
        return self._one("SELECT coalesce(max(id), 0) FROM sound")

    def rows(self) -> Iterator[Row]:
        return starmap(Row, self._db.execute("SELECT * FROM sound ORDER BY id"))

    def rows_of(self, stream: str) -> list[Row]:
        query = "SELECT * FROM sound WHERE stream = ? ORDER BY seq, id"
        return list(starmap(Row, self._db.execute(query, [stream])))

    def row(self, number: int) -> Row | None:
        found = self._db.execute("SELECT * FROM sound WHERE id = ?", [number])
        return next(starmap(Row, found), None)

    def streams(self) -> list[str]:
        """In the order in which they begin."""
        query = "SELECT stream FROM sound GROUP BY stream ORDER BY min(id)"
        return [stream for (stream,) in self._db.execute(query)]

    def missing(self) -> list[Place]:
        """The events that are lost, as far as their own remains or the index tell of them."""
        lost = """SELECT stream, seq, id FROM {} AS known
            WHERE id NOT IN (SELECT id FROM sound) AND typeof(stream) = 'text'
            AND NOT EXISTS (SELECT 1 FROM sound WHERE (stream, seq) = (known.stream, known.seq))"""
        # The index is believed before a row that is known to be wrong.
        tables = ("found", "places")
        by_id = {row[2]: row for table in tables for row in self._db.execute(lost.format(table))}
        return list(starmap(Place, by_id.values()))

    def gaps(self) -> list[int]:
        """The ids that are missing, up to the last sound one."""
        ids = (number for (number,) in self._db.execute("SELECT id FROM sound ORDER BY id"))
        gaps, last = list[int](), 0
        for number in ids:
            gaps += range(last + 1, number)
            last = number
        return gaps

    def _one(self, query: str) -> int:
        return int(self._db.execute(query).fetchone()[0])

    def _gather(self, file: Path, progress: Progress) -> int:
        """Reads every page, and gives the format that the header claims."""
        try:
            with file.open("rb") as stream:
                pages = Pages(stream, file.resolve().with_name(f"{file.resolve().name}-wal"))
                for number in range(2, pages.count + 1):
                    for found in pages.contents(number):
                        self._note(found)
                    progress(number, pages.count)
                self._room = pages.room
                self.cut_short = pages.count < pages.count_due
                return pages.format
        except OSError as error:
            cannot = _("Cannot read {file}: {cause}.", file=file, cause=error.strerror)
            raise KibitzError(cannot) from None

    def _note(self, found: Row | Place, *, restored: bool = False) -> None:
        if isinstance(found, Place):
            with suppress(UnicodeEncodeError):
                self._db.conn.execute("INSERT INTO places VALUES (?,?,?)", found)
            return
        insert, values = "INSERT INTO found VALUES (?,?,?,?,?,?,?,?)", astuple(found)
        try:
            self._db.conn.execute(insert, (*values, restored))
        except UnicodeEncodeError:
            self._db.conn.execute(insert, (*map(_as_bytes, values), restored))

    def _claims(self) -> Iterator[dict[Row, bool]]:
        """For each id, the rows that have it, and whether they are from a backup."""
        # An id beyond what the file and its backups could hold is itself damaged.
        highest = self._room + self._one("SELECT count(*) FROM found")
        query = "SELECT * FROM found WHERE id BETWEEN 1 AND ? ORDER BY id, restored DESC"
        found = self._db.execute(query, [highest])
        for _number, group in groupby(found, itemgetter(0)):
            yield {_row(values[:-1]): values[-1] for values in group}

    def _sift(self) -> None:
        """Keeps, of the rows that claim each id, the one that belongs to the chain."""
        self._db.execute("DELETE FROM sound")
        self.mended, self.restored, self.edited, self.suspect = 0, 0, set(), set()
        self._tries_left, chain = _MOST_MENDED, Chain()
        for claims in self._claims():
            first, *_others = claims
            if first.id == chain.last.id + 1:
                linked = (row for row in claims if chain.due_for(row) == row.hash)
                sound = next(linked, None) or self._mend(first, chain.last.hash)
                if not sound and _is_event(first):
                    self._note_edit(first)
            else:
                # After a gap there is no hash to check it by, so it must stand by its rules.
                sound = first if _is_event(first) and not self._is_misplaced(first) else None
            chain.breaks_at(sound or first)
            if sound:
                self._db.conn.execute("INSERT INTO sound VALUES (?,?,?,?,?,?,?)", astuple(sound))
                self.ends_in_a_backup = bool(claims.get(sound))
                self.restored += self.ends_in_a_backup

    def _is_misplaced(self, row: Row) -> bool:
        """Whether the index has the event under another id, so that its own is damaged."""
        query = "SELECT id FROM places WHERE (stream, seq) = (?, ?)"
        ids = [number for (number,) in self._db.execute(query, [row.stream, row.seq])]
        return bool(ids) and row.id not in ids

    def _note_edit(self, row: Row) -> None:
        self.edited.add(row.stream)
        # Within a game that is cut short anyway, only its deal says anything that counts.
        before = self.row(row.id - 1)
        if before and (before.stream != row.stream or before.seq == 1):
            self.suspect.add(before.stream)

    def _mend(self, row: Row, previous: str) -> Row | None:
        """Undoes one flipped bit. The hash proves the repair."""
        if not self._tries_left:
            return None
        self._tries_left -= 1
        due = row.hash_after(previous)
        one_digit_off = len(row.hash) == len(due) and sum(map(str.__ne__, row.hash, due)) == 1
        guesses = (guess for guess in _flips(row) if guess.hash_after(previous) == row.hash)
        mended = replace(row, hash=due) if one_digit_off else next(guesses, None)
        self.mended += bool(mended)
        return mended

    def _is_of_this_log(self, other: Log, *, by_name: bool) -> bool:
        """By the newest event that both have, if there is one."""
        newest = "SELECT id, hash FROM sound WHERE id <= ? ORDER BY id DESC LIMIT 1"
        common = self._db.execute(newest, [Reader(other).length]).fetchone()
        return other.has(Head(*common)) if common else by_name

    def _borrow(self, other: Log, *, restored: bool) -> None:
        any_found = False
        for row in self._wanted_from(other):
            self._note(row, restored=restored)
            any_found = True
        if any_found:
            self._sift()

    def _wanted_from(self, other: Log) -> Iterator[Row]:
        """Its events in our gaps and beyond our end, and those next to a gap that differ."""
        for gap in self.gaps():
            yield from filter(None, [other.row_if_readable(gap)])
            for step in (-1, 1):
                number = gap + step
                while (ours := self.row(number)) and (theirs := other.row_if_readable(number)):
                    if ours == theirs:
                        break
                    yield theirs
                    number += step
        yield from Reader(other).rows(self.length)


def _as_bytes(value: object) -> object:
    """SQLite takes no text that damage has made other than UTF-8."""
    return value.encode(errors="surrogateescape") if isinstance(value, str) else value


def _row(values: tuple[Any, ...]) -> Row:
    if isinstance(values[-1], bytes):
        values = tuple(
            v.decode(errors="surrogateescape") if type(v) is bytes else v for v in values
        )
    return Row(*values)


def _is_event(row: Row) -> bool:
    with suppress(LogError, UnicodeEncodeError):
        "".join([row.stream, row.at, row.data]).encode()
        return bool(re.fullmatch("[0-9a-f]{64}", row.hash) and row.decode())
    return False


def _flips(row: Row) -> Iterator[Row]:
    """The row with each one of its bits flipped in turn."""
    for bit in range(16):
        yield replace(row, seq=row.seq ^ 1 << bit)
    for name in _TEXTS:
        text = getattr(row, name).encode(errors="surrogateescape")
        for place in range(len(text) if len(text) < _LONGEST_MENDED else 0):
            for bit in range(8):
                flipped = text[:place] + bytes([text[place] ^ 1 << bit]) + text[place + 1 :]
                yield replace(row, **{name: flipped.decode(errors="surrogateescape")})
