"""Rules, the log and the table, with no game and no screen in them.

Plugins may import `hookimpl` from here, and the modules `cards`, `game`, `options`, `patience`,
`scene` and `testing`. Everything else is private.
"""

import pluggy

__all__ = ["API_VERSION", "hookimpl"]

API_VERSION = 1
"""A plugin that sets `KIBITZ_API` to more than this is not loaded."""

hookimpl = pluggy.HookimplMarker("kibitz")
