"""Lets the window start even if a plugin hangs or crashes in a way that nothing can interrupt.

While the window starts, a file bears the name of the plugin that is running. One that is found
later was left by a start that never finished.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote, unquote

from kibitz.core.plugins import timelimit
from kibitz.core.system import paths

_STILL_STARTING = 2
"""Seconds for which a file may be that of another window, opened at the same time."""


def suspects() -> list[str]:
    """The plugins in which an earlier start ended."""
    with suppress(OSError):
        files = sorted(_folder().glob("*.plugin"))
        old = [file for file in files if abs(time.time() - file.stat().st_mtime) > _STILL_STARTING]
        return [unquote(file.stem) for file in old]
    return []


def release(plugin: str) -> None:
    with suppress(OSError):
        _file(plugin).unlink()


@contextmanager
def starting() -> Iterator[None]:
    running: str | None = None

    def mark(limit: timelimit.Limit | None) -> None:
        nonlocal running
        plugin = limit.plugin if limit else None
        if plugin == running:
            return
        if running:
            release(running)
        if running := plugin:
            with suppress(OSError):
                _file(running).touch()

    with suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
    timelimit.observer = mark
    try:
        yield
    finally:
        timelimit.observer = None


def _folder() -> Path:
    return paths.cache_dir() / "starting"


def _file(plugin: str) -> Path:
    return _folder() / f"{quote(plugin, safe='')}.plugin"
