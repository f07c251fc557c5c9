"""Rules, the log and the controller, with no game and no screen in them.

Public are the names below, and what `__all__` lists in `api`, `cards`, `characters`, `compiled`,
`game`, `options`, `patience`, `scene`, `testing`, `text` and `tricks`. Everything else is private.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pluggy

__all__ = ["API_VERSION", "Event", "hookimpl"]

API_VERSION = 1
"""A plugin that sets `KIBITZ_API` to more than this is not loaded."""

hookimpl = pluggy.HookimplMarker("kibitz")


class Event(NamedTuple):
    """One row of the log, as plugins and scripts get it."""

    id: int
    stream: str
    """A game's id, or `house`."""
    seq: int
    kind: str
    at: str
    data: Mapping[str, Any]
