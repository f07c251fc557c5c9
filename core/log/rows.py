"""An event with its place in the log, and its link in the chain."""

import json
import time
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from kibitz.core import Event
from kibitz.core.errors import LogDamaged
from kibitz.core.log import events
from kibitz.core.log.events import AnyEvent, Started
from kibitz.core.text import _

SMALLEST_ROW = 100
"""Bytes in the file."""
_TYPES = (int, str, int, str, str, str, str)


class Head(NamedTuple):
    """The newest event of a log, whose hash vouches for all before it."""

    id: int = 0
    hash: str = ""


class Row(Struct, frozen=True):
    """An event as it is stored."""

    id: int
    stream: str
    seq: int
    kind: str
    at: str
    data: str
    hash: str = ""

    @property
    def head(self) -> Head:
        return Head(self.id, self.hash)

    @property
    def entry(self) -> "Entry":
        return Entry(self.at, self.kind, self.data)

    @property
    def well_formed(self) -> bool:
        """Damage can change the type of a column."""
        return tuple(map(type, astuple(self))) == _TYPES

    def hash_after(self, previous: str) -> str:
        """The hash that it should have."""
        text = (
            f"{previous}\n{self.id}\n{self.stream}\n{self.seq}\n{self.kind}\n{self.at}\n{self.data}"
        )
        return sha256(text.encode(errors="surrogateescape")).hexdigest()

    def decode(self) -> AnyEvent:
        try:
            return events.decode(self.kind, self.data)
        except ValueError:
            message = _("Event {id} in the log is damaged. Run `kibitz audit`.", id=self.id)
            raise LogDamaged(message) from None

    def opening(self) -> Started:
        """The same, for the first row of a game."""
        if not isinstance(event := self.decode(), Started):
            raise damaged_game(self.stream)
        return event

    def public(self) -> Event:
        """As plugins and scripts get it."""
        self.decode()
        return Event(self.id, self.stream, self.seq, self.kind, self.at, json.loads(self.data))


class Entry(NamedTuple):
    """An event that has no place in a log yet."""

    at: str
    kind: str
    data: str

    @classmethod
    def of(cls, event: AnyEvent, at: str | None = None) -> "Entry":
        return cls(at or now(), *events.encode(event))


def damaged_game(game_id: str) -> LogDamaged:
    return LogDamaged(_("Game {id} is damaged. Run `kibitz audit`.", id=game_id))


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def parse_time(at: str) -> datetime | None:
    """An event's time, or an imported record's, which may be a mere date or none that exists."""
    with suppress(ValueError):
        return datetime.fromisoformat(at).replace(tzinfo=UTC)
    return None
