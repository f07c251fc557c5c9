"""What the log holds. docs/log.md describes each kind's data."""

import os
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

HOUSE = "house"
"""The stream of everything that belongs to no one game."""

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"

Data = Mapping[str, Any]


def new_id() -> str:
    """A name for a game's stream."""
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in os.urandom(8))


class Kind(StrEnum):
    STARTED = "started"
    MOVED = "moved"
    UNDONE = "undone"
    REDONE = "redone"
    CONFIGURED = "configured"
    HELPED = "helped"
    PAUSED = "paused"
    RESUMED = "resumed"
    ENDED = "ended"

    PLAYER_CREATED = "player_created"
    SIGNED_IN = "signed_in"
    PREFERENCES_SET = "preferences_set"
    SAVED = "saved"
    SAVE_DELETED = "save_deleted"
    STATS_CLEARED = "stats_cleared"
    TIMES_CLEARED = "times_cleared"


class Flag(StrEnum):
    """Marks on a game, which never come off. A game with any of them sets no best time."""

    CHEATED = "cheated"
    ASSISTED = "assisted"
    """Undo was used against opponents."""
    SOLVED = "solved"
    """The solver chose a move."""
    UNTIMED = "untimed"
    REPEATED = "repeated"
    FORKED = "forked"
    IMPORTED = "imported"


class Event(NamedTuple):
    """One row of the log."""

    id: int
    stream: str
    """A game's id, or `house`."""
    seq: int
    kind: str
    at: str
    data: Data


Entry = tuple[str, Data]
"""An event that is yet to be logged: its kind and data."""
