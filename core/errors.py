"""Errors whose message is meant for the person at the table."""

from kibitz.core.text import _

FAULTS = (Exception, SystemExit)
"""What to catch around a plugin's code, where even `sys.exit` is a failure."""


class KibitzError(Exception):
    """Frontends show the message and no traceback."""


class Refused(KibitzError):
    """The move or command cannot be made now. Nothing was logged, and play goes on."""


class Stale(Refused):
    """Another program has added to the game."""

    def __init__(self) -> None:
        super().__init__(_("This game has moved on in another window, so look again."))


class LogError(KibitzError):
    """The log cannot be opened, read or written."""


class LogDamaged(LogError):
    """Part of the log cannot be read, or is not as it was written."""


class LogBusy(LogError):
    """Another program has locked the log."""


class PluginError(KibitzError):
    """A plugin is missing, or raised. The message names it."""


class NotInstalled(PluginError):
    """No game has the name."""


class PluginHung(PluginError):
    """A plugin took too long, and was stopped."""

    def __init__(self, message: str, plugin: str = "") -> None:
        super().__init__(message)
        self.plugin = plugin
