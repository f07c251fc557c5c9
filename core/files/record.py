"""The text record of a game: its shape, and how it is written and read.

Values stay text here. `exchange` gives them their meaning under a game's rules.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kibitz.core.errors import KibitzError
from kibitz.core.text import _

FORMAT = 1
MOST_ENTRIES = 100_000
LONGEST_FIELD = 4000
FIELDS = (
    *("Id", "Game", "Version", "Player", "Date", "Options", "Deal", "Cards"),
    *("Result", "Time", "Moves", "Score", "Flags"),
)
_OPENING = f"Kibitz record {FORMAT}"
_WIDTH = 78

_QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
_BARE = re.compile(r"(?!end$|kibitz|.*\s\s)[a-z0-9](?:[\w >@.#/-]*[\w>@.#/-])?", re.I | re.A)
_FIELD = re.compile(r"(?P<name>[a-z]+)[ \t]*:(?P<value>.*)", re.I)
_ITEM = re.compile(rf'((?:{_QUOTED}|[^",])*+)(,|"|$)')
_SECONDS = re.compile(r"(\d{1,10})(?:\.(\d{1,3}))?", re.A)


class Entry(NamedTuple):
    """A move or, with `aside`, any other event, such as `(undo)`."""

    text: str
    ms: int = 0
    """The time since the entry before."""
    aside: bool = False
    joined: bool = False


@dataclass
class Record:
    fields: dict[str, str] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    line: int = 0
    """Where it starts in its file."""


def write(record: Record) -> str:
    lines = [_OPENING]
    for name in FIELDS:
        if value := record.fields.get(name):
            if name == "Options":
                parts = _listed(items(value))
            else:
                parts = value.split() if name == "Cards" else [value]
            lines += _wrapped([f"{name}:", *parts])
    lines += _wrapped(["Play:", *_listed([_written(entry) for entry in record.entries])])
    return "\n".join([*lines, "End", ""])


def read(text: str) -> list[Record]:
    """Every record in a text. What lies between them, such as a letter, is passed over."""
    records: list[Record] = []
    parts: dict[str, list[str]] | None = None
    current: list[str] | None = None
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip().lstrip("> \t")
        if opening := re.fullmatch(r"(?i)kibitz\s+record\s+(\d{1,9})", line):
            if parts is not None:
                break
            if int(version := opening[1]) != FORMAT:
                problem = _("The record at line {line} has format {version}. Upgrade Kibitz.")
                raise KibitzError(problem.format(line=number, version=version))
            parts, current = {}, None
            records.append(Record(line=number))
        elif parts is None or not line:
            continue
        elif line.lower() == "end":
            _fill(records[-1], {name: " ".join(part).strip() for name, part in parts.items()})
            parts = None
        elif named := _FIELD.fullmatch(line):
            if (name := named["name"].capitalize()) in parts:
                problem = _("Line {line} gives {field} a second time.", line=number, field=name)
                raise KibitzError(problem)
            current = parts[name] = [named["value"].strip()]
        elif current is None:
            problem = _("Line {line} should be a field, such as `Game: NAME`.", line=number)
            raise KibitzError(problem)
        else:
            current.append(line)
    if parts is not None:
        start = records[-1].line
        raise KibitzError(_("The record at line {line} is cut short: it has no End.", line=start))
    if not records:
        raise KibitzError(_("There is no record in it. One begins with `{line}`.", line=_OPENING))
    return records


def quote(text: str) -> str:
    """Text as one word or phrase that cannot be taken for anything else."""
    return text if _BARE.fullmatch(text) else json.dumps(text, ensure_ascii=not text.isprintable())


def unquote(text: str) -> str:
    text = text.strip()
    if not text.startswith('"'):
        return text
    try:
        return str(json.loads(text))
    except ValueError:
        raise ValueError(_("the quotes in {text!r:.40} do not match", text=text)) from None


def items(text: str) -> list[str]:
    """The parts between commas."""
    found = []
    for match in _ITEM.finditer(text):
        item, ending = match.groups()
        if ending == '"':
            raise ValueError(_("a quote is not closed after {text!r}", text=item[-30:]))
        if item := item.strip():
            found.append(item)
        if len(found) > MOST_ENTRIES:
            raise ValueError(_("it has more than the limit of {most:,} entries", most=MOST_ENTRIES))
    return found


def clock(ms: int) -> str:
    """`1:02.345`."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{seconds:02}.{ms % 1000:03}"


def _fill(record: Record, fields: dict[str, str]) -> None:
    try:
        record.entries = [_entry(item) for item in items(fields.pop("Play", ""))]
    except ValueError as error:
        problem = _("The record at line {line} cannot be read: {why}.", line=record.line, why=error)
        raise KibitzError(problem) from None
    if any(len(value) > LONGEST_FIELD for value in fields.values()):
        problem = _("The record at line {line} has a field of over {most:,} characters.")
        raise KibitzError(problem.format(line=record.line, most=LONGEST_FIELD))
    record.fields = {name: value for name, value in fields.items() if value}


def _entry(item: str) -> Entry:
    text, plus, time = item.rpartition("+")
    ms = 0
    if plus and (seconds := _SECONDS.fullmatch(time.strip())):
        whole, fraction = seconds.groups(default="")
        item, ms = text.strip(), int(whole + fraction.ljust(3, "0"))
    if item.startswith("(") and item.endswith(")"):
        return Entry(item[1:-1].strip(), ms, aside=True)
    return Entry(unquote(item.removeprefix("&")), ms, joined=item.startswith("&"))


def _written(entry: Entry) -> str:
    move = f"&{quote(entry.text)}" if entry.joined else quote(entry.text)
    text = f"({entry.text})" if entry.aside else move
    seconds = f"{entry.ms // 1000}.{entry.ms % 1000:03}".rstrip("0").rstrip(".")
    return f"{text} +{seconds}" if entry.ms else text


def _listed(parts: list[str]) -> list[str]:
    return [f"{part}," for part in parts[:-1]] + parts[-1:]


def _wrapped(parts: Iterable[str]) -> Iterator[str]:
    """Lines that break only between the parts."""
    line = ""
    for part in parts:
        if " " in line and len(line) + len(part) >= _WIDTH:
            yield line
            line = " "
        line = f"{line} {part}" if line else part
    yield line
