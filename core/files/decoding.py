"""Text files as people save them, with limits that are far above real use."""

import codecs
import json
import math
import re
from pathlib import Path
from typing import Any, BinaryIO

from kibitz.core.errors import KibitzError
from kibitz.core.text import _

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
_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


def read_text(file: Path | BinaryIO) -> str:
    """A file's text, with plain line ends."""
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
    if isinstance(file, Path):
        raise KibitzError(_("{file} is not text. Save it as UTF-8.", file=file))
    raise KibitzError(_("The input is not text. Save it as UTF-8."))


def json_values(text: str) -> list[tuple[int, Any]]:
    """Each JSON value in a text, with the number of the line that it starts on."""
    depth = 0
    for match in _BRACKETS.finditer(text):
        depth = max(0, depth + _NESTING.get(match[0], 0))
        if depth > DEEPEST:
            raise ValueError(_("it is nested deeper than the limit of {most} levels", most=DEEPEST))
    decoder = json.JSONDecoder(parse_constant=_finite, parse_float=_finite)
    values, line, start, end = [], 1, 0, 0
    while found := re.compile(r"\S").search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = error.msg.lower().removesuffix(" at")
            fault = _("line {line} is not JSON: {cause} at column {column}")
            problem = fault.format(line=error.lineno, cause=cause, column=error.colno)
            raise ValueError(problem) from None
        except ValueError:
            problem = _("line {line} has a number that is out of range", line=line)
            raise ValueError(problem) from None
        values.append((line, value))
    return values


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number
