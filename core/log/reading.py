"""Reads on through a damaged log, as far as SQLite can."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from kibitz.core.errors import LogDamaged
from kibitz.core.log.rows import SMALLEST_ROW, Row
from kibitz.core.log.store import Log


class Reader:
    def __init__(self, log: Log) -> None:
        self._log = log

    def rows(self, after: int = 0) -> Iterator[Row]:
        """In order, every row after this one that can be read."""
        last = after
        if not after:
            with suppress(LogDamaged):
                too_early = takewhile(lambda row: row.id < 1, self._log.rows())
                yield from (row for row in too_early if row.well_formed)
        while True:
            with suppress(LogDamaged):
                for row in self._log.rows(last):
                    if row.id != last + 1 or not row.well_formed:
                        break
                    yield row
                    last += 1
                else:
                    return
            # A scan ends at a damaged page, but a search by id goes round it.
            found = map(self._log.row_if_readable, range(last + 1, self._highest + 1))
            if (resumed := next(filter(None, found), None)) is None:
                break
            yield resumed
            last = resumed.id
        # Only an edit puts a row so far out.
        with suppress(LogDamaged):
            beyond = self._log.rows(max(last, self._highest))
            yield from (row for row in beyond if row.well_formed)

    @cached_property
    def streams(self) -> dict[int, str]:
        """Each event's stream by the index, which outlives the pages of the events."""
        streams: dict[int, str] = {}
        names: dict[str, str] = {}
        with suppress(LogDamaged), self._log.explained():
            indexed = "SELECT id, CAST(stream AS TEXT) FROM events ORDER BY stream, seq"
            for number, stream in self._log.db.execute(indexed):
                streams[number] = names.setdefault(stream, stream)
        return streams

    @property
    def length(self) -> int:
        """The newest event's id, as far as that can be told."""
        with suppress(LogDamaged):
            return self._log.head().id
        return max(self.streams, default=0)

    @cached_property
    def _highest(self) -> int:
        """The highest id worth looking for. A damaged one can be far beyond what a file holds."""
        room = self._log.path.stat().st_size // SMALLEST_ROW + len(self.streams)
        return min(room, max(self.length, *self.streams, 0))
