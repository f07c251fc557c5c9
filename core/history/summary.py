"""The fold of one game's events into a row, which needs no plugin."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from kibitz.core.history.players import key
from kibitz.core.log.events import Event, Flag, Kind

LONGEST = 10**13
"""More milliseconds, and more moves, than any game has."""
_MOVING = frozenset({Kind.MOVED, Kind.UNDONE, Kind.REDONE})


def fingerprint(shuffle: str) -> str:
    """Tells deals apart without giving their cards away."""
    return hashlib.sha256(shuffle.encode()).hexdigest()[:16]


@dataclass
class Summary:
    """Fields that say when are event ids, so that no clock can upset their order."""

    id: str
    game: str
    player: str
    """A key of `House.names`."""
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
    scores: dict[str, int] = field(default_factory=dict)
    earned: dict[str, int] = field(default_factory=dict)
    """The scores as they stood before any cheat, which are those in the statistics."""
    flags: list[str] = field(default_factory=list)
    decides: bool = False
    """Of the games with its root, this is the one in the statistics."""

    @classmethod
    def opened_by(cls, event: Event) -> "Summary":
        data = event.data
        return cls(
            event.stream,
            _text(data["game"]),
            key(data["player"]),
            _text(data["player"]),
            _text(data.get("root", event.stream)),
            fingerprint(data["shuffles"][0]),
            _text(data["origin"]["at"] if "origin" in data and "parent" not in data else event.at),
            event.id,
            dict(data["rules"]),
            _text(data["options"].get("scoring", "")),
            not data.get("seats"),
        )

    def absorb(self, event: Event) -> None:
        data, kind = event.data, event.kind
        moves, ms = int(data["n"]), int(data.get("ms", 0))
        if self.ended or not (0 <= moves < LONGEST and 0 <= ms < LONGEST):
            raise ValueError("the event cannot be part of this game")
        if data["score"] != self.scores:
            self.scores = {method: int(score) for method, score in data["score"].items()}
        self.last, self.moves, self.ms = event.id, moves, ms
        self.status = "lost" if "blocked" in data else "playing"
        if "flags" in data:
            self.flags = sorted({*self.flags, *map(str, data["flags"])})
        if self.earned is not self.scores and Flag.CHEATED not in self.flags:
            self.earned = self.scores
        if kind in _MOVING:
            self.moved = event.id
            if not self.counted and "seat" not in data:
                self.counted = event.id
        elif kind == Kind.ENDED:
            self.ended, self.status = True, _text(data["reason"])
        elif kind == Kind.CONFIGURED:
            self.scoring = _text(data["options"].get("scoring", self.scoring))

    @property
    def won(self) -> bool:
        """Whether it counts as won."""
        return self.status == "won" and Flag.CHEATED not in self.flags

    def precedence(self) -> tuple[bool, int]:
        """Of a root's games, the first played to its end decides, or else the latest position."""
        played_out = self.ended and self.status != "abandoned"
        return not played_out, self.last if played_out else -self.moved


def _text(value: object) -> str:
    """Raises for text that SQLite could not store."""
    return str(value).encode().decode()
