"""What a file chooser needs to know: what is in a folder, and what a typed name means."""

import os
import re
import stat
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from kibitz.core.errors import KibitzError
from kibitz.core.homes import with_home
from kibitz.core.text import _

MOST_LISTED = 5000
_MOST_SEEN = 100_000
"""The window waits while a folder is read, so a huge one is listed only in part."""

Kind = Literal["folder", "file", "missing"]


class Entry(NamedTuple):
    path: Path
    is_folder: bool
    size: int
    changed: float
    """In seconds since 1970."""


class Folder(NamedTuple):
    path: Path
    entries: Sequence[Entry] = ()
    complete: bool = True


def listed(folder: Path, suffixes: Sequence[str] = ()) -> Folder:
    """Its folders, and then its files with one of these suffixes, or all. Hidden ones stay so."""
    try:
        with os.scandir(folder) as found:
            seen = list(islice(found, _MOST_SEEN))
    except OSError as error:
        unreadable = _("Cannot open the folder {folder}: {cause}.")
        raise KibitzError(unreadable.format(folder=shown(folder), cause=error.strerror)) from None
    wanted = [each for each in seen if _is_wanted(each, tuple(suffixes))]
    wanted.sort(key=lambda each: _in_order(each.name))
    entries = [entry for each in wanted[:MOST_LISTED] if (entry := _entry(each))]
    entries.sort(key=lambda entry: not entry.is_folder)
    return Folder(folder, entries, len(seen) < _MOST_SEEN and len(wanted) <= MOST_LISTED)


def typed(text: str, folder: Path) -> Path:
    """The path that is meant: a name in this folder, or a whole path as file managers copy it."""
    text = text.strip()
    if len(text) > 2 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    if text.startswith("file://"):
        from urllib.request import url2pathname

        text = url2pathname(text.removeprefix("file://").removeprefix("localhost"))
    return Path(os.path.normpath(folder / with_home(text)))


def kind(path: Path) -> Kind:
    """Raises for what is out of reach, and for a device or a pipe, which could hang the window."""
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return "missing"
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise KibitzError(_("Cannot use {file}: {cause}.", file=shown(path), cause=cause)) from None
    if not (stat.S_ISDIR(mode) or stat.S_ISREG(mode)):
        raise KibitzError(_("{file} is not an ordinary file.", file=shown(path)))
    return "folder" if stat.S_ISDIR(mode) else "file"


def with_suffix(file: Path, suffix: str) -> Path:
    """Adds the suffix to a name that has none. The end of `game 1.5` is none."""
    has_one = re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]{0,7}", file.suffix)
    return file if has_one else file.with_name(file.name + suffix)


def shown(name: Path | str) -> str:
    """A name on one line, with a sign for each byte that is no text."""
    return re.sub("[\0-\x1f\x7f\ud800-\udfff]", "?", str(name))


def _is_wanted(entry: os.DirEntry[str], suffixes: tuple[str, ...]) -> bool:
    if entry.name.startswith("."):
        return False
    with suppress(OSError):
        return not suffixes or entry.name.lower().endswith(suffixes) or entry.is_dir()
    return False


def _in_order(name: str) -> str:
    """So that `game 9` comes before `game 10`."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name.casefold())


def _entry(found: os.DirEntry[str]) -> Entry | None:
    try:
        facts = found.stat()
    except OSError:
        return None
    is_folder = stat.S_ISDIR(facts.st_mode)
    hidden = getattr(facts, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    if hidden or not (is_folder or stat.S_ISREG(facts.st_mode)):
        return None
    return Entry(Path(found.path), is_folder, facts.st_size, facts.st_mtime)
