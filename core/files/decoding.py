"""Text files as people save them, with limits that are far above real use."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from kibitz.core.errors import KibitzError
from kibitz.core.text import _

LARGEST = 32 * 2**20
"""Bytes in a file."""
_PIECE = 2**18
"""Bytes that are decoded at a time."""

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_text(file: Path | BinaryIO) -> str:
    """A file's text, with plain line ends."""
    return "".join(read_pieces(file))


def read_pieces(file: Path | BinaryIO) -> Iterator[str]:
    """The same a piece at a time, since a whole text can take four times the room of its file."""
    raw = _read_bytes(file)
    encoding = next((code for mark, code in _MARKS.items() if raw.startswith(mark)), None)
    if encoding is None and 0 in raw[:2]:
        encoding = "utf-16-le" if raw[0] else "utf-16-be"
    for attempt in [encoding] if encoding else ["utf-8", "cp1252"]:
        with suppress(UnicodeDecodeError):
            if not any("\0" in piece for piece in _decoded(raw, attempt)):
                return _tidied(_decoded(raw, attempt))
    if isinstance(file, Path):
        raise KibitzError(_("{file} is not text. Save it as UTF-8.", file=file))
    raise KibitzError(_("The input is not text. Save it as UTF-8."))


def _read_bytes(file: Path | BinaryIO) -> bytes:
    try:
        with file.open("rb") if isinstance(file, Path) else file as stream:
            raw = stream.read(LARGEST + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise KibitzError(_("Cannot read {file}: {cause}.", file=file, cause=cause)) from None
    if len(raw) > LARGEST:
        limit = LARGEST // 2**20
        raise KibitzError(
            _("{file} is larger than the limit of {limit} MB.", file=file, limit=limit)
            if isinstance(file, Path)
            else _("The input is larger than the limit of {limit} MB.", limit=limit)
        )
    return raw


def _decoded(raw: bytes, encoding: str) -> Iterator[str]:
    return codecs.iterdecode((raw[at : at + _PIECE] for at in range(0, len(raw), _PIECE)), encoding)


def _tidied(pieces: Iterator[str]) -> Iterator[str]:
    def tidy(text: str) -> str:
        for line_end in ("\r\r\n", "\r\n", "\r"):
            text = text.replace(line_end, "\n")
        # Files that were joined end to end have a byte order mark at each seam.
        return text.replace("\n\ufeff", "\n")

    held = next(pieces, "").lstrip("\ufeff")
    for piece in pieces:
        # A line end waits for the next piece, which may have the rest of it.
        ready = held[:-3] + held[-3:].rstrip("\r\n")
        yield tidy(ready)
        held = held[len(ready) :] + piece
    yield tidy(held).rstrip("\x1a")
