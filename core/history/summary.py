"""What one game's events add up to, which needs no plugin."""

import hashlib
from collections.abc import Mapping
from typing import Any, Self

from msgspec import Struct

from kibitz.core.game import PERSON
from kibitz.core.log import events
from kibitz.core.log.events import Flag
from kibitz.core.log.names import key
from kibitz.core.log.rows import Row

LONGEST = 10**13
"""More milliseconds, and more moves, than any game has."""


def fingerprint(shuffle: str) -> str:
    """Tells deals apart without giving their cards away."""
    return hashlib.sha256(shuffle.encode()).hexdigest()[:16]


def score_by(method: str, scores: Mapping[str, int]) -> int | None:
    """With the method `none` there is no score; an unknown method means the first."""
    return None if method == "none" else scores.get(method, next(iter(scores.values()), None))


class Summary(Struct):
    """Fields that say when are event ids, so that no clock can upset their order."""

    id: str
    game: str
    player: str
    """A key of `Players.names`."""
    name: str
    """The player's name as it was logged."""
    root: str
    """The game that this one was forked from, or else itself. A root counts once."""
    deal: str
    at: str
    first: int
    rules: dict[str, Any]
    scoring: str
    solo: bool
    last: int = 0
    moved: int = 0
    """When the position last changed."""
    counted: int = 0
    """When the person first moved."""
    status: str = "playing"
    ended: bool = False
    moves: int = 0
    ms: int = 0
    scores: dict[str, int] = {}
    earned: dict[str, int] = {}
    """The scores as they stood before any cheat, which are those in the statistics."""
    flags: list[str] = []
    decides: bool = False
    """Of the games with its root, this is the one in the statistics."""

    @classmethod
    def opened_by(cls, row: Row, started: events.Started) -> Self:
        return cls(
            id=row.stream,
            game=_text(started.game),
            player=key(started.player),
            name=_text(started.player),
            root=_text(started.root or row.stream),
            deal=fingerprint(started.shuffles[0]),
            at=_text(started.imported_as.at if started.imported_as else row.at),
            first=row.id,
            rules=dict(started.rules),
            scoring=_text(started.options.get("scoring", "")),
            solo=not started.seats,
        )

    def absorb(self, event_id: int, event: events.GameEvent) -> None:
        if self.ended or not (0 <= event.n < LONGEST and 0 <= event.ms < LONGEST):
            raise ValueError("the event cannot be part of this game")
        if event.score != self.scores:
            self.scores = {method: int(score) for method, score in event.score.items()}
        self.last, self.moves, self.ms, self.status = event_id, event.n, event.ms, "playing"
        if event.flags:
            self.flags = sorted({*self.flags, *map(str, event.flags)})
        if self.earned is not self.scores and Flag.CHEATED not in self.flags:
            self.earned = self.scores
        match event:
            case events.Moved():
                self.moved = event_id
                if not self.counted and event.seat == PERSON:
                    self.counted = event_id
            case events.Undone() | events.Redone():
                self.moved = event_id
            case events.Paused(blocked=True):
                self.status = "lost"
            case events.Ended():
                self.ended, self.status = True, _text(event.reason)
            case events.Configured():
                self.scoring = _text(event.options.get("scoring", self.scoring))

    @property
    def won(self) -> bool:
        """Whether it counts as won."""
        return self.status == "won" and Flag.CHEATED not in self.flags

    @property
    def from_record(self) -> bool:
        """Whether it was imported, and is not a fork that was played here."""
        return Flag.IMPORTED in self.flags and self.id == self.root

    def precedence(self) -> tuple[bool, int]:
        """Of a root's games, the first played to its end decides, or else the latest position."""
        played_out = self.ended and self.status != "abandoned"
        return not played_out, self.last if played_out else -self.moved


def _text(value: object) -> str:
    """Raises for text that SQLite could not store."""
    return str(value).encode().decode()
