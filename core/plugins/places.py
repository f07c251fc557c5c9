"""Where in a plugin's source something went wrong, or a game was declared."""

import os
import re
import traceback
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kibitz.core.game import Game

_CORE = Path(__file__).parents[1]
_OURS = (_CORE, _CORE.with_name("frontends"))
_PYTHON = Path(os.__file__).parent
_LIBRARIES = ("pluggy", "click", "msgspec", "sqlite_utils", "numba", "numpy")
"""Those that Kibitz itself depends on, and whose lines an author cannot change."""

_declared: dict[str, tuple[Game, object]] = {}
"""The game that was last registered under each name, with its plugin."""


class Place(NamedTuple):
    file: str
    line: int | None

    @classmethod
    def at(cls, path: str | Path, line: int | None) -> "Place":
        """The file's name is enough, unless it is one that every package has."""
        file = Path(path)
        return cls(str(Path(*file.parts[-2:])) if file.stem == "__init__" else file.name, line)


@cache
def is_foreign(file: str) -> bool:
    """Whether a file may be a plugin's, being none of Python's or of Kibitz's machinery."""
    path = Path(file)
    if not path.is_absolute() or any(map(path.is_relative_to, _OURS)):
        return False
    if "site-packages" in path.parts[:-1]:
        return path.parts[path.parts.index("site-packages") + 1] not in _LIBRARIES
    return not path.is_relative_to(_PYTHON)


def of_error(error: BaseException) -> Place | None:
    """The last line of a plugin that an error passed through."""
    if isinstance(error, SyntaxError) and error.lineno and is_foreign(error.filename or ""):
        return Place.at(error.filename or "", error.lineno)
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_foreign(frame.f_code.co_filename):
            return Place.at(frame.f_code.co_filename, line)
    return None


def note(game: Game, plugin: object) -> None:
    _declared[game.name] = game, plugin


def plugin_of(game: Game) -> object | None:
    """The module that brought this very game, if a registry has loaded it."""
    known, plugin = _declared.get(game.name, (None, None))
    return plugin if known and known.rules is game.rules else None


def of_game(name: str) -> Place | None:
    """The line that names a game, for a fault that shows only in the code that it is built on."""
    _game, plugin = _declared.get(name, (None, None))
    if file := getattr(plugin, "__file__", None):
        quoted = re.compile(rf"""["']{re.escape(name)}["']""".encode())
        with suppress(OSError):
            lines = enumerate(Path(file).read_bytes().splitlines(), 1)
            return Place.at(file, next((n for n, line in lines if quoted.search(line)), 1))
    return None
