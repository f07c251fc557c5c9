"""Text files as people save them, with limits that are far above real use."""

import codecs
import json
import re
from pathlib import Path
from typing import Any, BinaryIO

from kibitz.core.errors import KibitzError

LARGEST = 32 * 2**20
"""Bytes in a file."""
DEEPEST = 32
"""Levels of nesting in JSON."""

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)


def read_text(file: Path | BinaryIO) -> str:
    """A file's text, with plain line ends."""
    name = file if isinstance(file, Path) else "The input"
    try:
        with file.open("rb") if isinstance(file, Path) else file as stream:
            raw = stream.read(LARGEST + 1)
    except (OSError, ValueError) as error:
        raise KibitzError(f"Cannot read {file}: {getattr(error, 'strerror', error)}.") from None
    if len(raw) > LARGEST:
        raise KibitzError(f"{name} is larger than the limit of {LARGEST // 2**20} MB.")
    encoding = next((code for mark, code in _MARKS.items() if raw.startswith(mark)), None)
    if encoding is None and 0 in raw[:2]:
        encoding = "utf-16-le" if raw[0] else "utf-16-be"
    for attempt in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            text = raw.decode(attempt)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            # Files that were joined end to end have a byte order mark at each seam.
            return re.sub(r"(?m)^\ufeff+", "", re.sub(r"\r+\n?", "\n", text)).rstrip("\x1a")
    raise KibitzError(f"{name} is not text. Save it as UTF-8.")


def json_values(text: str) -> list[tuple[int, Any]]:
    """Each JSON value in a text, with the number of the line that it starts on."""
    depth = 0
    for match in _BRACKETS.finditer(text):
        depth = max(0, depth + bool(match[1]) - bool(match[2]))
        if depth > DEEPEST:
            raise ValueError(f"it is nested deeper than the limit of {DEEPEST} levels")
    decoder = json.JSONDecoder(parse_constant=_finite, parse_float=_finite)
    values, line, start, end = [], 1, 0, 0
    while found := re.compile(r"\S").search(text, end):
        line, start = line + text.count("\n", start, found.start()), found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
            raise ValueError(f"line {error.lineno} is not JSON: {cause}") from None
        except ValueError:
            raise ValueError(f"line {line} has a number that is out of range") from None
        values.append((line, value))
    return values


def _finite(text: str) -> float:
    if not abs(number := float(text)) < float("inf"):
        raise ValueError(text)
    return number
