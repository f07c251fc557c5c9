"""Finds the Aisleriot and KPat card themes that the player has installed."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from kibitz.core.errors import KibitzError
from kibitz.core.text import _


class Theme(NamedTuple):
    title: str
    path: Path


def installed() -> dict[str, Theme]:
    """By id. Of two with one id, the player's own hides the system's."""
    found: dict[str, Theme] = {}
    shared = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
    for root in map(Path, [platformdirs.user_data_dir(), *shared]):
        for path in _sheets(root / "aisleriot" / "cards", "*"):
            found.setdefault(f"aisleriot:{path.stem}", Theme(_title(path.stem, "Aisleriot"), path))
        for path in _sheets(root / "carddecks", "*/*"):
            name = path.parent.name
            found.setdefault(f"kpat:{name}", Theme(_title(name.removeprefix("svg-"), "KPat"), path))
    return dict(sorted(found.items()))


def find(pack: str) -> Theme:
    """The theme with this id."""
    if theme := installed().get(pack):
        return theme
    raise KibitzError(_("The pack {pack!r} is not installed.", pack=pack))


def _sheets(folder: Path, pattern: str) -> Iterator[Path]:
    with suppress(OSError):
        yield from sorted([*folder.glob(f"{pattern}.svg"), *folder.glob(f"{pattern}.svgz")])


def _title(name: str, program: str) -> str:
    name = name.replace("_", " ").replace("-", " ").capitalize()
    return _("{name} ({program})", name=name, program=program)
