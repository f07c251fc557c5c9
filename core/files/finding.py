"""Finds the records in a text, such as a letter or a chat. What looks like one is read or reported.

The text may be huge and hostile, so it is never copied or split as a whole.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice

from kibitz.core.errors import KibitzError
from kibitz.core.files import pasting, record
from kibitz.core.files.pasting import COLON, INVISIBLE, MARKS, NAMES
from kibitz.core.files.record import Record
from kibitz.core.text import _

LONGEST_RECORD = 4_000_000
"""Characters."""
_MOST_LINES = record.MOST_ENTRIES + 1000
_MOST_MENTIONS = 1000
_NEAR = 500
"""How far to look, in characters, for what stands around the opening words."""
_STRETCH, _OVERLAP = 30_000, 2000

_HIDDEN = f"[{INVISIBLE}]*+"
_BETWEEN = rf"[\s>_{MARKS}{INVISIBLE}]++"
# Starting with a plain class lets the search skip ahead quickly.
_OPENING = re.compile(
    rf"[Kk]{_HIDDEN}(?i:{_HIDDEN.join('ibitz')}{_BETWEEN}{_HIDDEN.join('record')})"
    rf"{_BETWEEN}([0-9]{{1,9}})(?![0-9])"
)
_FIRST_FIELD = re.compile(rf"(?i)(?<![a-z-])(?:Id|Game|Version|Player){COLON}")
_REST_OF_LINE = re.compile(r"[^\n\x85\u2028\u2029]*")
_LINE = re.compile(rf"\S{_REST_OF_LINE.pattern}")
_PART = re.compile(
    rf"{pasting.STRAIGHT}"
    rf"|^(?:[A-Za-z]++: *+)??(?P<field>(?i:{NAMES})){COLON}"
    rf"|^(?P<unknown>[A-Za-z]++) *+:.*"
    rf"|(?<=[ {MARKS}])(?P<inline>{NAMES}){COLON}"
    rf"|^(?P<end>(?i:end))$|(?<!,\n)^(?P<end_and_more>(?i:end))(?![\w>])"
    rf"|(?<=[^,\s] )(?P<end_inline>End)(?![\w>])",
    re.M,
)
_ENTRY_IS_OVER = re.compile(r'(?:[)"]|\+[0-9.]+) \Z')
_LABELS = {
    name: re.compile(name + COLON) for name in ("game", "player", "deal", "cards", "flags", "play")
}
_TELLING_LABELS = [("game", "player", "deal"), ("player", "cards"), ("flags", "play")]
_TELLING_TEXT = [
    re.compile(rf"cards{COLON}\W{{0,4}}(?:(?:10|[2-9atjqk])[cdhs]\W{{1,4}}){{8}}"),
    re.compile(r"\((?:won|lost|abandoned|pause)\)(?: \+[0-9.]{1,14})?\W{1,9}end\b"),
    re.compile(r"\+[0-9.]{1,14},(?:[^,+]{1,60}+\+[0-9.]{1,14},){2}"),
]
"""Cards, the end of a play, and a run of timed entries: any of them is part of a record."""


def records(text: str) -> Iterator[Record]:
    """Each record in turn. What lies between them is passed over, unless it is part of one."""
    openings = _openings(text)
    opening = next(openings, None)
    _check_between(text, 0, opening.start() if opening else len(text), 1)
    if opening is None:
        missing = _('There is no record in it. One begins with "{line}".', line=record.OPENING)
        raise KibitzError(missing)
    line, counted = 1, 0
    for following in chain(openings, [None]):
        assert opening
        line, counted = line + text.count("\n", counted, opening.start()), opening.start()
        yield _record(opening, following.start() if following else len(text), line)
        opening = following


def _openings(text: str) -> Iterator[re.Match[str]]:
    """Where records begin. After too many mere mentions, the rest is text between records."""
    mentions = 0
    for found in _OPENING.finditer(text):
        if _begins_a_record(found):
            mentions = 0
            yield found
        elif (mentions := mentions + 1) > _MOST_MENTIONS:
            return


def _begins_a_record(opening: re.Match[str]) -> bool:
    """A letter or a player's name may have the same words."""
    before = _before(opening)
    after = pasting.visible(opening.string[opening.end() : opening.end() + _NEAR])
    rest, *lines = after.splitlines() or [""]
    quote = '"' if '"' in before else pasting.QUOTE
    if _has_odd(quote, before) and _has_odd(quote, rest):
        return False
    next_line = next((line for line in lines if pasting.bare(line, [])), "")
    if rest.strip(f" _\\{MARKS}"):
        return _has_first_field(rest) or _has_first_field(next_line)
    return not (before.strip(" >") and next_line) or _has_first_field(next_line)


def _has_first_field(line: str) -> bool:
    return bool(_FIRST_FIELD.search(line.partition('"')[0]))


def _before(opening: re.Match[str]) -> str:
    """The start of its line."""
    near = opening.string[max(0, opening.start() - _NEAR) : opening.start()]
    return pasting.visible(near.rpartition("\n")[2])


def _has_odd(quote: str, text: str) -> bool:
    return len(re.findall(quote, re.sub(r"\\.", "", text))) % 2 == 1


def _record(opening: re.Match[str], stop: int, line: int) -> Record:
    """The record that begins here, and ends before `stop`."""
    if (version := int(opening[1])) not in (record.USUAL_FORMAT, record.HINTED_FORMAT):
        problem = _("The record at line {line} has format {version}. Upgrade Kibitz.")
        raise KibitzError(problem.format(line=line, version=version))
    text, start = opening.string, opening.start()
    lines, places, read_to = _lines(opening, min(stop, start + LONGEST_RECORD))
    body = pasting.straightened("\n".join(lines))

    def line_at(place: int) -> int:
        return line + text.count("\n", start, place)

    try:
        fields, end = _fields(body)
    except _Misplaced as fault:
        number = line_at(places[body.count("\n", 0, fault.place)])
        raise KibitzError(fault.template.format(line=number, field=fault.field)) from None
    if end is None and (stop - start > LONGEST_RECORD or _LINE.search(text, read_to, stop)):
        problem = _(
            "The record at line {line} is longer than any game's, or has no End.", line=line
        )
        raise KibitzError(problem)
    if end is None:
        raise KibitzError(_("The record at line {line} is cut short: it has no End.", line=line))
    _check_between(body, end, len(body), line_at(places[body.count("\n", 0, end)]))
    _check_between(text, read_to, stop, line_at(read_to))
    return record.filled(fields, line)


def _lines(opening: re.Match[str], stop: int) -> tuple[list[str], list[int], int]:
    """The bare lines up to a plain `End`, where each is in the text, and where the last ends."""
    text, start = opening.string, opening.end()
    remark = _REST_OF_LINE.match(text, start, stop)
    if remark and not _has_first_field(pasting.visible(remark[0][:_NEAR])):
        start = remark.end()
    found = islice(_LINE.finditer(text, start, stop), _MOST_LINES)
    first = list(islice(found, 12))
    starts = [pasting.visible(each[0][:_NEAR]) for each in first]
    prefixes = pasting.prefixes(_before(opening), starts)
    lines, places, read_to = [], [], start
    for each in chain(first, found):
        line, read_to = pasting.bare(pasting.visible(each[0]), prefixes), each.end()
        if line:
            lines.append(line)
            places.append(each.start())
        if line.lower() == "end":
            break
    return lines, places, read_to


class _Misplaced(Exception):
    """A fault at a place in a record's body, whose line is yet to be counted."""

    def __init__(self, template: str, place: int, field: str = "") -> None:
        self.template, self.place, self.field = template, place, field


def _fields(body: str) -> tuple[dict[str, str], int | None]:
    """The values by name, and where `End` is over, if there is one."""
    fields: dict[str, str] = {}
    name, start, reflowed = "", 0, False
    for part in _PART.finditer(body):
        kind = part.lastgroup
        if kind is None or (kind == "end_inline" and not _ends_play(part, name, reflowed)):
            continue
        if not name and body[: part.start()].strip():
            break
        if name:
            fields[name] = _value(name, body, start, part.start())
        if kind.startswith("end"):
            return fields, part.end()
        name, start = (part["field"] or part["inline"] or part["unknown"]).capitalize(), part.end()
        reflowed = reflowed or kind == "inline"
        if name in fields:
            raise _Misplaced(_("Line {line} gives {field:.40} a second time."), part.start(), name)
    if body and not name:
        raise _Misplaced(_('Line {line} should be a field, such as "Game: NAME".'), 0)
    return fields, None


def _ends_play(word: re.Match[str], field: str, reflowed: bool) -> bool:
    """Whether `End` within a line closes the record. It could also be a word of a move."""
    last = word.string[max(0, word.start() - 20) : word.start()]
    return field == "Play" and (reflowed or bool(_ENTRY_IS_OVER.search(last)))


def _value(name: str, body: str, start: int, stop: int) -> str:
    text = body[start:stop].strip()
    value = pasting.value(name, text)
    # Any other field is checked by the rules, but a stray line would pass for part of a name.
    is_bare_name = name == "Player" and not value.startswith('"')
    if is_bare_name and "\n" in text and record.quote(value) != value:
        stray = _("Line {line} is no part of a record. Take it out.")
        raise _Misplaced(stray, body.rindex("\n", start, stop - 1) + 1)
    return value


def _check_between(text: str, start: int, stop: int, line: int) -> None:
    """Raises if the text between records has the remains of one. It starts on this `line`."""
    for at in range(start, stop, _STRETCH):
        stretch = text[at : min(stop, at + _STRETCH + _OVERLAP)]
        stretch = pasting.without_invisible(stretch).lower()
        if places := _remains(stretch):
            line += text.count("\n", start, at) + stretch.count("\n", 0, min(places))
            problem = _(
                'Line {line} is part of a record whose first line, "{opening}", is missing or'
                " changed. Copy the whole record again, or take that part out."
            )
            raise KibitzError(problem.format(line=line, opening=record.OPENING))


def _remains(stretch: str) -> list[int]:
    """The places of all that shows a record."""
    found = (pattern.search(stretch) for pattern in _TELLING_TEXT)
    places = [each.start() for each in found if each]
    if ":" in stretch:
        found = (pattern.search(stretch) for pattern in _LABELS.values())
        labels = {name: each.start() for name, each in zip(_LABELS, found, strict=True) if each}
        if places or any(labels.keys() >= set(names) for names in _TELLING_LABELS):
            places += labels.values()
    return places
