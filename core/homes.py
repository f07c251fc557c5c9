"""The folders that the system gives Kibitz. `KIBITZ_HOME` moves them all into one."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_DIRS = PlatformDirs("kibitz", appauthor=False)
NOWHERE = Path(os.devnull, "no home folder")
"""Nothing can be read or written here, so all but the log is done without."""


def with_home(path: str | os.PathLike[str]) -> Path:
    """Unlike `Path.expanduser`, this does not raise for `~draft.txt`, or with no home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def named_by(variable: str) -> Path | None:
    return with_home(value) if (value := os.environ.get(variable)) else None


def data() -> Path:
    return _folder("data", "user_data_path")


def cache() -> Path:
    return _folder("cache", "user_cache_path")


def logs() -> Path:
    return _folder("logs", "user_log_path")


def _folder(name: str, usual: str) -> Path:
    if home := named_by("KIBITZ_HOME"):
        return home / name
    try:
        folder: Path = getattr(_DIRS, usual)
    except (RuntimeError, OSError, ValueError):
        return NOWHERE
    return folder if folder.is_absolute() else NOWHERE
