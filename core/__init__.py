"""Rules, the log and the table, with no game and no screen in them.

Plugins may import `hookimpl` and `Event` from here, and what `__all__` lists in `cards`,
`compiled`, `game`, `options`, `patience`, `scene` and `testing`. Everything else is private.
"""

import pluggy

from kibitz.core.log.events import Event

__all__ = ["API_VERSION", "Event", "hookimpl"]

API_VERSION = 1
"""A plugin that sets `KIBITZ_API` to more than this is not loaded."""

hookimpl = pluggy.HookimplMarker("kibitz")
