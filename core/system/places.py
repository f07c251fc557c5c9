"""The folders in which people keep their files, and the drives that are plugged in."""

import os
import string
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from kibitz.core.text import _, pgettext

_MOUNTED_UNDER = ("/media", "/run/media", "/mnt", "/Volumes")


class Place(NamedTuple):
    title: str
    folder: Path


def own() -> list[Place]:
    """Those of the user's folders that exist."""
    usual: list[tuple[str, Callable[[], Path]]] = [
        (_("Home"), Path.home),
        (_("Desktop"), platformdirs.user_desktop_path),
        (_("Documents"), platformdirs.user_documents_path),
        (_("Downloads"), platformdirs.user_downloads_path),
    ]
    found: dict[Path, Place] = {}
    for title, find in usual:
        with suppress(RuntimeError, OSError, ValueError):
            if (folder := find()).is_dir():
                found.setdefault(folder, Place(title, folder))
    return list(found.values())


def first_folder() -> Path:
    """Where to look, or to save, until the user has gone elsewhere."""
    folders = [place.folder for place in own()]
    with suppress(RuntimeError, OSError, ValueError):
        if (documents := platformdirs.user_documents_path()) in folders:
            return documents
    return folders[0] if folders else Path(os.sep).absolute()


def drives() -> list[Place]:
    """Drives and mounted volumes. None is touched, since a lost network share would hang."""
    if sys.platform == "win32":
        import ctypes

        present = ctypes.windll.kernel32.GetLogicalDrives()
        letters = [each for n, each in enumerate(string.ascii_uppercase) if present >> n & 1]
        return [Place(_("Drive {letter}:", letter=each), Path(f"{each}:\\")) for each in letters]
    import psutil

    mounts: set[Path] = set()
    with suppress(OSError):
        mounts = {Path(part.mountpoint) for part in psutil.disk_partitions(all=True)}
    volumes = [each for each in sorted(mounts) if any(map(each.is_relative_to, _MOUNTED_UNDER))]
    root = Place(pgettext("the top folder", "Computer"), Path("/"))
    return [root, *(Place(each.name, each) for each in volumes)]
