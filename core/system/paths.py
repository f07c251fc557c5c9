"""Where Kibitz keeps things. `KIBITZ_HOME` moves them all into one folder."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

from kibitz.core.errors import KibitzError
from kibitz.core.text import _

_DIRS = PlatformDirs("kibitz", appauthor=False)
_NOWHERE = Path(os.devnull, "no home folder")
"""Nothing can be read or written here, so all but the log is done without."""


def with_home(path: str | os.PathLike[str]) -> Path:
    """Unlike `Path.expanduser`, this does not raise for `~draft.txt`, or with no home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _named(variable: str) -> Path | None:
    return with_home(value) if (value := os.environ.get(variable)) else None


def _folder(name: str, usual: str) -> Path:
    if home := _named("KIBITZ_HOME"):
        return home / name
    try:
        folder: Path = getattr(_DIRS, usual)
    except (RuntimeError, OSError, ValueError):
        return _NOWHERE
    return folder if folder.is_absolute() else _NOWHERE


def database() -> Path:
    file = _named("KIBITZ_DB") or _folder("data", "user_data_path") / "kibitz.db"
    if file.parent == _NOWHERE:
        message = _("You have no home folder to keep the log in. Name one with KIBITZ_HOME.")
        raise KibitzError(message)
    return file


def plugin_dir() -> Path:
    return _named("KIBITZ_PLUGINS") or _folder("data", "user_data_path") / "plugins"


def cache_dir() -> Path:
    return _folder("cache", "user_cache_path")


def diagnostics_dir() -> Path:
    return _folder("logs", "user_log_path")
