"""Where Kibitz keeps things."""

from pathlib import Path

from kibitz.core import homes
from kibitz.core.errors import KibitzError
from kibitz.core.text import _


def database() -> Path:
    file = homes.named_by("KIBITZ_DB") or homes.data() / "kibitz.db"
    if file.parent == homes.NOWHERE:
        message = _("You have no home folder to keep the log in. Name one with KIBITZ_HOME.")
        raise KibitzError(message)
    return file


def plugin_dir() -> Path:
    return homes.named_by("KIBITZ_PLUGINS") or homes.data() / "plugins"


def cache_dir() -> Path:
    return homes.cache()


def diagnostics_dir() -> Path:
    return homes.logs()
