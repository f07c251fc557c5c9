"""Reads events straight from the pages of a file that SQLite cannot open, or cannot follow.

SQLite reaches a page only from its parent and the header, so one bad page can hide thousands of
good ones. Here each is read by itself, by https://www.sqlite.org/fileformat.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from kibitz.core.log.rows import SMALLEST_ROW, Row

_USUAL_SIZE = 4096
_SIZES = [_USUAL_SIZE, *(2**power for power in range(9, 17))]
_SAMPLE = 2**22
"""Bytes from which to tell the size of a page."""
_INDEX_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13
_INTEGER_WIDTHS = (0, 1, 2, 3, 4, 6, 8)
_GARBAGE = (IndexError, ValueError, struct.error)


class Place(NamedTuple):
    """Where an event belongs, by the index."""

    stream: str
    seq: int
    id: int


class Pages:
    """Text that is not UTF-8 comes with surrogates in it."""

    def __init__(self, file: BinaryIO, wal: Path) -> None:
        self._file, self._length = file, file.seek(0, 2)
        self._newer: dict[int, bytes] = {}
        self._size = _USUAL_SIZE
        if int.from_bytes(self._page(1)[16:18]) != _USUAL_SIZE:
            self._size = max(_SIZES, key=self._events_that_show)
        self._newer = _committed(wal, self._size)
        self.count = max(-(-self._length // self._size), *self._newer, 0)

    @property
    def format(self) -> int:
        return int.from_bytes(self._page(1)[60:64])

    @property
    def count_due(self) -> int:
        """How many pages the header says that there are."""
        return int.from_bytes(self._page(1)[28:32])

    @property
    def room(self) -> int:
        """More events than the file could hold."""
        return self.count * self._size // SMALLEST_ROW

    def contents(self, number: int) -> Iterator[Row | Place]:
        """The events on a page, or its part of their index."""
        page = self._page(number)
        start = 12 if page[0] == _INDEX_INTERIOR else 8
        cells = min(int.from_bytes(page[3:5]), (self._size - start) // 2)
        for pointer in struct.unpack_from(f">{cells}H", page, start):
            # SQLite too ignores the bits that would point beyond the page.
            offset = pointer % self._size
            with suppress(*_GARBAGE):
                # Any other page may be a table's leaf whose first byte is damaged.
                if page[0] not in (_INDEX_INTERIOR, _INDEX_LEAF):
                    if (row := self._row(page, offset)) and row.well_formed:
                        yield row
                elif place := _place(page, offset + 4 * (page[0] == _INDEX_INTERIOR)):
                    yield place

    def _page(self, number: int) -> bytes:
        if number in self._newer:
            return self._newer[number]
        try:
            self._file.seek((number - 1) * self._size)
            page = self._file.read(self._size)
        except OSError:
            # A failing disk loses only the sector.
            page = b""
        return page.ljust(self._size, b"\0")

    def _events_that_show(self, size: int) -> int:
        """The header that gives the size may be damaged. With the right one, most events show."""
        self._size = size
        numbers = range(2, min(self._length, _SAMPLE) // size + 1)
        leaves = (number for number in numbers if self._page(number)[0] == _TABLE_LEAF)
        return len({found.id for number in leaves for found in self.contents(number)})

    def _row(self, page: bytes, offset: int) -> Row | None:
        length, offset = _varint(page, offset)
        number, offset = _varint(page, offset)
        # The id has a place among the columns, but is stored only as the row's key.
        key, *columns = _record(self._payload(page, offset, length))
        return Row(number, *columns) if key is None and len(columns) == 6 else None

    def _payload(self, page: bytes, offset: int, length: int) -> bytes:
        most, least = self._size - 35, (self._size - 12) * 32 // 255 - 23
        if length <= most:
            return page[offset : offset + length]
        if length > self._length + len(self._newer) * self._size:
            raise ValueError("longer than the file")
        here = least + (length - least) % (self._size - 4)
        here = here if here <= most else least
        payload, link = page[offset : offset + here], page[offset + here : offset + here + 4]
        while len(payload) < length:
            if not (following := int.from_bytes(link)):
                raise ValueError("the overflow pages end too soon")
            overflow = self._page(following)
            payload, link = payload + overflow[4:], overflow[:4]
        return payload[:length]


def _place(page: bytes, offset: int) -> Place | None:
    length, offset = _varint(page, offset)
    match _record(page[offset : offset + length]):
        case [str(stream), int(seq), int(number)] if 0 < seq <= number:
            return Place(stream, seq, number)
    return None


def _record(payload: bytes) -> list[Any]:
    start, offset = _varint(payload, 0)
    values: list[Any] = []
    body = start
    while offset < start:
        kind, offset = _varint(payload, offset)
        if kind >= 13 and kind % 2:
            width = (kind - 13) // 2
            values.append(payload[body : body + width].decode(errors="surrogateescape"))
        elif kind in (0, 8, 9):
            width = 0
            values.append(kind - 8 if kind else None)
        else:
            # Floats and blobs are in no event, and raise here.
            width = _INTEGER_WIDTHS[kind]
            values.append(int.from_bytes(payload[body : body + width], signed=True))
        body += width
    if body != len(payload):
        raise ValueError("the columns do not fill the record")
    return values


def _varint(data: bytes, offset: int) -> tuple[int, int]:
    """A number, and the offset after it."""
    value = 0
    for end in range(offset + 1, offset + 9):
        byte = data[end - 1]
        value = value << 7 | byte & 127
        if byte < 128:
            return value, end
    raise ValueError("too large for a log")


def _committed(wal: Path, size: int) -> dict[int, bytes]:
    """The pages in a write-ahead log, by number. The events' own hashes will check them."""
    pages: dict[int, bytes] = {}
    pending: dict[int, bytes] = {}
    with suppress(OSError), wal.open("rb") as file:
        salt = file.read(32)[16:24]
        while len(frame := file.read(24 + size)) == 24 + size:
            number, length_after_commit = struct.unpack_from(">II", frame)
            if frame[8:16] == salt and number < 2**24:
                pending[number] = frame[24:]
                if length_after_commit:
                    pages.update(pending)
                    pending.clear()
    return pages
