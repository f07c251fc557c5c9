"""The text record of a game: its shape, and how its parts are spelt.

Values stay text here. `finding` picks them out, and `exchange` gives them their meaning.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kibitz.core.errors import KibitzError
from kibitz.core.text import _

USUAL_FORMAT = 1
HINTED_FORMAT = 2
"""That of a game with hints, which an older Kibitz would pass off as unaided if it read it."""
MOST_ENTRIES = 100_000
LONGEST_FIELD = 4000
FIELDS = (
    *("Id", "Game", "Version", "Player", "Date", "Options", "Deal", "Cards"),
    *("Result", "Time", "Moves", "Score", "Hints", "Flags"),
)
OPENING = f"Kibitz record {USUAL_FORMAT}"
DOUBLE_QUOTES = "“”„‟«»″「」『』〝〞\uff02"
SINGLE_QUOTES = "\u2018\u2019\u201a\u201b\u2039\u203a"
"""What programs put in the place of `"` and `'`, in one language or another."""
_WIDTH = 78

_QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
_BARE = re.compile(r"(?!end$|kibitz|.*\s\s)[a-z0-9](?:[\w >@.#/-]*[\w>@.#/-])?", re.I | re.A)
_CURLY = re.compile(f"[{DOUBLE_QUOTES}{SINGLE_QUOTES}]")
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
    lines = [f"Kibitz record {HINTED_FORMAT}" if record.fields.get("Hints") else OPENING]
    for name in FIELDS:
        if value := record.fields.get(name):
            if name == "Options":
                parts = _listed(items(value))
            else:
                parts = value.split() if name == "Cards" else [value]
            lines += _wrapped([f"{name}:", *parts])
    lines += _wrapped(["Play:", *_listed([_written(entry) for entry in record.entries])])
    return "\n".join([*lines, "End", ""])


def filled(fields: dict[str, str], line: int) -> Record:
    """The record that has these fields, `Play` among them, and starts on this line."""
    try:
        entries = [_entry(item) for item in items(fields.get("Play", ""))]
    except ValueError as error:
        problem = _("The record at line {line} cannot be read: {why}.", line=line, why=error)
        raise KibitzError(problem) from None
    others = {name: value for name, value in fields.items() if value and name != "Play"}
    if any(len(value) > LONGEST_FIELD for value in others.values()):
        problem = _("The record at line {line} has a field of over {most:,} characters.")
        raise KibitzError(problem.format(line=line, most=LONGEST_FIELD))
    return Record(others, entries, line)


def quote(text: str) -> str:
    """Text as one word or phrase that cannot be taken for anything else."""
    if _BARE.fullmatch(text):
        return text
    quoted = json.dumps(text, ensure_ascii=not text.isprintable())
    # Escaped, a name's own curly quotes can be told from those that a mail program makes.
    return _CURLY.sub(lambda mark: f"\\u{ord(mark[0]):04x}", quoted)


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
    for count, match in enumerate(_ITEM.finditer(text)):
        item, ending = match.groups()
        if ending == '"':
            raise ValueError(_("a quote is not closed after {text!r}", text=item[-30:]))
        if item := item.strip():
            found.append(item)
        if len(found) > MOST_ENTRIES or count > 2 * MOST_ENTRIES:
            raise ValueError(_("it has more than the limit of {most:,} entries", most=MOST_ENTRIES))
    return found


def clock(ms: int) -> str:
    """`1:02.345`."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{seconds:02}.{ms % 1000:03}"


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
