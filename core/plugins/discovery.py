"""Finds the plugins, and the games that their entry points promise, without loading any."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path

from msgspec import Struct

from kibitz.core.plugins import dropins
from kibitz.core.system import paths


class Found(Struct, frozen=True):
    """A plugin is known by the name of its module, or of its file if it is a drop-in."""

    loaders: dict[str, Callable[[], object]] = {}
    """Every plugin, with ours first."""
    at_once: list[str] = []
    """The plugins that do not wait until one of their games is wanted."""
    owners: dict[str, str] = {}
    """For each entry point `game.NAME`, the only plugin that may bring that game."""
    extras: dict[str, str] = {}
    """For each `extra.NAME`, our plugin that brings that game unless a stranger's does."""


def is_ours(plugin: str) -> bool:
    return plugin.startswith("kibitz.plugins.")


def find(on_trial: Path | None = None) -> Found:
    """A plugin that is `on_trial` comes first, and stands in for a drop-in of its name."""
    found = Found()
    # Our own entries come first, so that no plugin can take a name that we have as `game.NAME`.
    for entry in sorted(entry_points(group="kibitz"), key=lambda entry: not is_ours(entry.value)):
        found.loaders.setdefault(entry.value, entry.load)
        kind, _dot, game = entry.name.partition(".")
        if kind == "extra" and is_ours(entry.value):
            found.extras[game] = entry.value
        elif kind == "game" and game and game not in found.owners:
            found.owners[game] = entry.value
        else:
            found.at_once.append(entry.value)
    with suppress(OSError):
        for path in dropins.found(paths.plugin_dir()):
            found.loaders[path.name] = partial(dropins.load, path)
            found.at_once.append(path.name)
    if on_trial:
        found.loaders[on_trial.name] = partial(dropins.load, on_trial)
        found.at_once.insert(0, on_trial.name)
    return found
