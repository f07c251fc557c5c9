"""JSON values one at a time, so that a huge file costs no more than its first bad value."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from kibitz.core.files.cursor import REACH, Cursor
from kibitz.core.text import _

DEEPEST = 32
"""Levels of nesting."""

_NOT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"|[^"\[\]{}]++)++')


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


_DECODER = json.JSONDecoder(parse_constant=_finite, parse_float=_finite)


def json_values(cursor: Cursor) -> Iterator[tuple[int, Any]]:
    """Each value, or each item of one that is a list, with the line that it starts on."""
    while mark := cursor.next_mark():
        if mark == "[":
            yield from _items(cursor)
        else:
            yield cursor.line, _value(cursor)
        cursor.skip_fence()


def _items(cursor: Cursor) -> Iterator[tuple[int, Any]]:
    cursor.advance(cursor.at + 1)
    if cursor.next_mark() == "]":
        raise ValueError(_("the list on line {line} has no deal in it", line=cursor.line))
    while True:
        yield cursor.line, _value(cursor)
        mark = cursor.next_mark()
        if mark not in (",", "]"):
            _not_json(cursor, _("expecting ',' or ']'"))
        cursor.advance(cursor.at + 1)
        if mark == "]":
            return
        cursor.next_mark()


def _value(cursor: Cursor) -> Any:
    text, start = cursor.text, cursor.at
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        _too_deep()
    except json.JSONDecodeError as error:
        # What looks broken may only go on beyond what can be seen.
        reached = len(text) if error.msg.startswith("Unterminated") else error.pos
        _check_length(cursor, reached)
        cursor.advance(error.pos)
        _not_json(cursor, error.msg.lower().removesuffix(" at"))
    except ValueError:
        problem = _("line {line} has a number that is out of range", line=cursor.line)
        raise ValueError(problem) from None
    _check_length(cursor, end)
    _check_depth(text[start:end])
    cursor.advance(end)
    return value


def _check_length(cursor: Cursor, end: int) -> None:
    if end - cursor.at > REACH - 100:
        long = _("what starts on line {line} is longer than the limit of {most} kB for a deal")
        raise ValueError(long.format(line=cursor.line, most=REACH // 1024))


def _check_depth(source: str) -> None:
    if source.count("[") + source.count("{") <= DEEPEST:
        return
    brackets = _NOT_BRACKETS.sub("", source).replace("{", "[").replace("}", "]")
    for _level in range(DEEPEST):
        brackets = brackets.replace("[]", "")
    if brackets:
        _too_deep()


def _too_deep() -> NoReturn:
    deep = _("it is nested deeper than the limit of {most} levels", most=DEEPEST)
    raise ValueError(deep) from None


def _not_json(cursor: Cursor, cause: str) -> NoReturn:
    fault = _("line {line} is not JSON: {cause} at column {column}")
    raise ValueError(fault.format(line=cursor.line, cause=cause, column=cursor.column)) from None
