"""Finds the translations for a file of source or help, and keeps them compiled in the cache."""

import os
import struct
import zlib
from contextlib import suppress
from copy import copy
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from itertools import takewhile
from pathlib import Path

from kibitz.core import homes
from kibitz.core.language import choice

problems: list[tuple[Path, str]] = []
"""Each faulty catalogue with its cause, for a frontend to tell of. English stands in for it."""


def file_for(plugin: Path, language: str) -> Path:
    """Where a single file or a package keeps its translations."""
    if plugin.suffix == ".py":
        return plugin.with_suffix(f".{language}.po")
    return plugin / "locale" / f"{language}.po"


@cache
def serving(file: str, language: str) -> NullTranslations:
    """The player's corrections, then the catalogue of the file or its package, then the core's."""
    own, shipped = (folder / f"{language}.po" for folder in (choice.own_folder(), choice.SHIPPED))
    return _chain(own, _nearest(Path(file), language) or shipped, shipped)


def _nearest(file: Path, language: str) -> Path | None:
    packages = takewhile(lambda folder: (folder / "__init__.py").is_file(), file.parents)
    candidates = (file_for(place, language) for place in [file, file.parent, *packages])
    return next(filter(os.path.isfile, candidates), None)


@cache
def _chain(*files: Path) -> NullTranslations:
    chain = NullTranslations()
    for translations in filter(None, map(_loaded, dict.fromkeys(files))):
        # A copy, since a catalogue has one fallback and may be in several chains.
        chain.add_fallback(copy(translations))
    return chain


@cache
def _loaded(file: Path) -> GNUTranslations | None:
    try:
        return _from_cache(file, file.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        problems.append((file, error.strerror or str(error)))
    except (ValueError, LookupError) as error:
        problems.append((file, str(error)))
    return None


def _from_cache(file: Path, source: bytes) -> GNUTranslations:
    cached = homes.cache() / "catalogues" / f"{zlib.crc32(bytes(file)):08x}.mo"
    with suppress(OSError, ValueError, struct.error):
        stamp, _line_feed, binary = cached.read_bytes().partition(b"\n")
        if stamp == _stamp(source, binary):
            return GNUTranslations(BytesIO(binary))
    from kibitz.core.language import po

    binary, faults = po.compiled(source)
    translations = GNUTranslations(BytesIO(binary))
    if faults:
        problems.append((file, faults[0]))
        return translations
    with suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(_stamp(source, binary) + b"\n" + binary)
    return translations


def _stamp(source: bytes, binary: bytes) -> bytes:
    """Tells of an edited source, and of a cached file that is damaged or only half written."""
    return b"%d %d" % (zlib.crc32(source), zlib.crc32(binary))
