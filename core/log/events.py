"""What the log holds: a class for each kind of event, and their one way to and from JSON.

docs/log.md describes the fields. One that has its default is left out of the JSON.
"""

import json
import re
from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kibitz.core.game import PERSON


class Flag(StrEnum):
    """Marks on a game, which never come off. A game with any of them sets no best time."""

    CHEATED = "cheated"
    ASSISTED = "assisted"
    """Undo was used against opponents."""
    SOLVED = "solved"
    """The solver chose a move."""
    HINTED = "hinted"
    """It follows from a hint's event, and is never written: Kibitz 1.0's audit would refuse it."""
    UNTIMED = "untimed"
    REPEATED = "repeated"
    FORKED = "forked"
    IMPORTED = "imported"


_NOTHING: Mapping[str, Any] = MappingProxyType({})


class _Event(Struct, frozen=True, kw_only=True, omit_defaults=True):
    moment: int = 0
    """Only on an event from another log: its place in the order of play."""


class GameEvent(_Event, frozen=True, kw_only=True):
    """It is made bare, and stamped with these before it is logged. So statistics need no plugin."""

    ms: int = -1
    n: int = -1
    """How many moves stand."""
    score: Mapping[str, Any] = _NOTHING
    flags: tuple[str, ...] = ()
    """All of them, on an event that adds one."""


class Origin(Struct, frozen=True):
    """An imported game's id and date where it was played."""

    id: str
    at: str


class Started(GameEvent, frozen=True, kw_only=True):
    game: str
    """A `Game.key`, as in every event that names a game."""
    version: Any
    code: str = ""
    """The fingerprint of the plugin's source."""
    player: str
    options: Mapping[str, Any]
    rules: Mapping[str, Any]
    number: str | None = None
    """As text, since deal numbers outgrow the integers of SQLite and JavaScript."""
    seats: tuple[str, ...] = ()
    shuffles: tuple[str, ...]
    origin: Origin | None = None
    parent: str | None = None
    at_seq: int = 0
    root: str | None = None
    was: str | None = None
    """The id that the game was dealt under, if a merge has given this stream another."""
    shares: Mapping[str, int] = _NOTHING
    """The earlier lines of a game that went on in several logs, and the events in common."""
    ms: int = 0

    @property
    def imported_as(self) -> Origin | None:
        """The origin of an imported game itself. Its forks were played here."""
        return None if self.parent else self.origin

    def forked(self, parent: str, at_seq: int, player: str) -> Self:
        """The start of a copy of this game's first events."""
        flags, root = tuple(sorted({*self.flags, Flag.FORKED})), self.root or parent
        fork = replace(self, player=player, parent=parent, at_seq=at_seq, root=root, flags=flags)
        return fork.unmerged()

    def unmerged(self) -> Self:
        """Without what a merge adds."""
        return replace(self, was=None, shares=_NOTHING, moment=0)

    def unrelated(self) -> Self:
        """Without any word of other streams."""
        return replace(self.unmerged(), parent=None, at_seq=0, root=None)


class Moved(GameEvent, frozen=True):
    move: str
    joined: bool = False
    """Undo takes it back together with the move before."""
    seat: int | bool = PERSON
    shuffles: tuple[str, ...] = ()


def discreet(move: str) -> str:
    """A move as the other seats see it. Cards that are passed stay face down."""
    return "pass" if re.fullmatch(r"pass( [A2-9TJQK][CDHS])+", move) else move


class Undone(GameEvent, frozen=True): ...


class Redone(GameEvent, frozen=True): ...


class Configured(GameEvent, frozen=True):
    options: Mapping[str, Any]


class Helped(GameEvent, frozen=True, rename={"given": "with"}):
    given: Literal["move", "verdict"]
    hint: bool = False


HINT = Helped("verdict", hint=True)
"""Kibitz 1.0 knows only two kinds of help, and takes this for the one that sets no flag."""


class Paused(GameEvent, frozen=True):
    blocked: bool = False


class Resumed(GameEvent, frozen=True):
    code: str = ""
    """The fingerprint of the plugin's source, if the game has not been played by that before."""


class Ended(GameEvent, frozen=True):
    reason: str


class PlayerEvent(_Event, frozen=True):
    """One that belongs to no game."""

    player: str


class PlayerCreated(PlayerEvent, frozen=True): ...


class SignedIn(PlayerEvent, frozen=True): ...


class PreferencesSet(PlayerEvent, frozen=True):
    game: str
    """Empty for those that hold for every game."""
    values: Mapping[str, Any]


class Saved(PlayerEvent, frozen=True):
    name: str
    game: str
    stream: str
    seq: int


class SaveDeleted(PlayerEvent, frozen=True):
    name: str


class StatsCleared(PlayerEvent, frozen=True):
    game: str


class TimesCleared(PlayerEvent, frozen=True):
    game: str


class Inherited(PlayerEvent, frozen=True):
    """In another log, the player took over these games from Guest."""

    games: tuple[str, ...]


class Merged(PlayerEvent, frozen=True):
    events: int
    """How many of the events just before this one came from the other log."""
    head: str


class Loss(Struct, frozen=True):
    what: Literal["game", "save", "house", "unknown"]
    game_id: str | None = None
    kept: int = 0
    """How many of the game's events are in the new log."""
    tampered: bool = False
    """It could be read, but was not as it had been written."""
    name: str = ""
    """The name of a save."""


class Salvaged(PlayerEvent, frozen=True):
    lost: tuple[Loss, ...]


AnyEvent = GameEvent | PlayerEvent

# Spelt out, because a log must outlive the names of these classes.
KINDS: dict[type[AnyEvent], str] = {
    Started: "started",
    Moved: "moved",
    Undone: "undone",
    Redone: "redone",
    Configured: "configured",
    Helped: "helped",
    Paused: "paused",
    Resumed: "resumed",
    Ended: "ended",
    PlayerCreated: "player_created",
    SignedIn: "signed_in",
    PreferencesSet: "preferences_set",
    Saved: "saved",
    SaveDeleted: "save_deleted",
    StatsCleared: "stats_cleared",
    TimesCleared: "times_cleared",
    Inherited: "inherited",
    Merged: "merged",
    Salvaged: "salvaged",
}
_CLASSES = {kind: cls for cls, kind in KINDS.items()}
_to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def encode(event: AnyEvent) -> tuple[str, str]:
    """An event's kind and data, as they are stored."""
    kind, data = KINDS[type(event)], _to_json(msgspec.to_builtins(event, enc_hook=_plain))
    # What could not be read again must never be written.
    decode(kind, data)
    return kind, data


def decode(kind: str, data: str) -> AnyEvent:
    """Raises `ValueError`, with the fault, for anything that is no event."""
    if kind not in _CLASSES:
        raise ValueError(f"unknown kind {kind!r:.40}")
    try:
        try:
            return msgspec.json.decode(data, type=_CLASSES[kind])
        except msgspec.DecodeError:
            # Python's json is slower, but reads all that it writes, such as `Infinity`.
            return msgspec.convert(json.loads(data), _CLASSES[kind])
    except (msgspec.ValidationError, RecursionError, TypeError) as error:
        raise ValueError(str(error)) from None


def essence(event: AnyEvent) -> AnyEvent:
    """What the copies of an event have in common, in forks and in other logs."""
    if isinstance(event, Started | Resumed):
        # Kibitz 1.0 drops this from its copies.
        event = replace(event, code="")
    if isinstance(event, GameEvent):
        # A later Kibitz may stamp its copy with the scores of more methods.
        return replace(event, flags=(), moment=0, score=_NOTHING)
    return replace(event, moment=0)


def _plain(value: object) -> object:
    """Plugins give subclasses of what JSON has, such as a `Card` for a move."""
    for base in (str, int, float):
        if isinstance(value, base):
            return base(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{value!r} cannot be logged")
