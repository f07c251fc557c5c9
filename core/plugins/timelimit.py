"""Stops a plugin's code that runs for too long.

A thread counts down the innermost limit, and then raises in the main thread. That ends a loop in
Python, unless it catches everything. Such a loop, or a call that never comes back to the
interpreter, needs the `observer`, which can end the process or warn the next one.
"""

import ctypes
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import cache
from typing import Literal

from kibitz.core.errors import PluginHung
from kibitz.core.plugins import places
from kibitz.core.system import turns
from kibitz.core.text import _

RULE = 5.0
"""Seconds for a call that should be instant."""
THOUGHT = 15.0
"""Seconds for a hint, for an opponent's move, and for loading a plugin."""

Role = Literal["plugin", "player", "solver", "command"]
"""What a plugin is known by: its own name, or that of something it brought."""

_TOO_SLOW: dict[Role, str] = {
    "plugin": _("The plugin {name} did not answer in time."),
    "player": _("The plugin behind the player {name} did not answer in time."),
    "solver": _("The plugin behind the solver of {name} did not answer in time."),
    "command": _("The plugin with the command {name} did not answer in time."),
}
_TICK = 0.25
_EXCUSED = ("numba", "bdb", "_pydevd_bundle", turns.__name__)
"""Time in a compiler or a debugger does not count, nor does waiting for another's compiler."""
_MAIN = threading.main_thread().ident or 0

observer: Callable[["Limit | None"], object] | None = None
"""Is told of the limit in force, whenever that changes or is given more time."""
_limits: list["Limit"] = []


class _Overrun(BaseException):
    """No `Exception`, so that the plugin does not catch it by accident."""


class Limit:
    """Raises `PluginHung` in a block that takes too long. Only the main thread is watched.

    A limit within it takes over, and afterwards this one starts afresh.
    """

    def __init__(self, plugin: str, seconds: float = RULE, *, role: Role = "plugin") -> None:
        self.plugin = plugin if role == "plugin" else ""
        """The name by which it can be left out, if that is known."""
        self._name, self._role = plugin, role
        self.left = self._seconds = seconds

    def __enter__(self) -> "Limit":
        if threading.get_ident() == _MAIN:
            _start_watching()
            _limits.append(self)
            _tell()
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if _limits and _limits[-1] is self:
            _limits.pop()
            if _limits:
                _limits[-1].left = _limits[-1]._seconds
            _tell()
        if isinstance(error, _Overrun):
            ending = _("It was stopped.")
            if found := places.of_error(error):
                file, line = found
                ending = _("It was stopped at {file}, line {line}.", file=file, line=line)
            problem = _TOO_SLOW[self._role].format(name=self._name)
            raise PluginHung(" ".join([problem, ending]), self.plugin) from None

    def extend(self, seconds: float) -> None:
        """Allows so long from now."""
        self.left = seconds
        _tell()


def patience() -> float:
    """The factor on every limit, from `KIBITZ_PATIENCE`. Raises `ValueError` for a bad one."""
    factor = float(os.environ.get("KIBITZ_PATIENCE") or 1)
    if not factor > 0:
        raise ValueError(factor)
    return factor


def stretched(seconds: float) -> float:
    try:
        return seconds * patience()
    except ValueError:
        return seconds


def _tell() -> None:
    if observer:
        observer(next(reversed(_limits), None))


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="time limit", daemon=True).start()


def _watch() -> None:
    # Counting ticks, not reading a clock, leaves out the time that the computer sleeps.
    while True:
        time.sleep(_TICK)
        for limit in _limits[-1:]:
            if _excused():
                _tell()
                continue
            limit.left -= _TICK / stretched(1)
            if limit.left < -_TICK / stretched(1) and limit in _limits[-1:]:
                thread, error = ctypes.c_ulong(_MAIN), ctypes.py_object(_Overrun)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


def _excused() -> bool:
    frames = traceback.walk_stack(sys._current_frames().get(_MAIN))
    modules = (str(frame.f_globals.get("__name__")) for frame, _line in frames)
    return any(module in _EXCUSED or module.partition(".")[0] in _EXCUSED for module in modules)
