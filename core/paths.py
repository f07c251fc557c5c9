"""Where Kibitz keeps things. `KIBITZ_HOME` moves them all into one folder."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_DIRS = PlatformDirs("kibitz", appauthor=False)


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("KIBITZ_HOME")
    return Path(home).expanduser() / name if home else usual


def database() -> Path:
    usual = _folder("data", _DIRS.user_data_path) / "kibitz.db"
    return Path(os.environ.get("KIBITZ_DB") or usual).expanduser()


def plugin_dir() -> Path:
    usual = _folder("data", _DIRS.user_data_path) / "plugins"
    return Path(os.environ.get("KIBITZ_PLUGINS") or usual).expanduser()


def cache_dir() -> Path:
    return _folder("cache", _DIRS.user_cache_path)


def diagnostics_dir() -> Path:
    return _folder("logs", _DIRS.user_log_path)
