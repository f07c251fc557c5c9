"""Undoes what chat, mail and word processors do to the lines of a record.

`record.quote` writes none of these marks bare, and escapes all that cannot be seen. So taking
them away changes no record that Kibitz wrote. Each pattern is linear in its input.
"""

import re

from kibitz.core.files.record import DOUBLE_QUOTES, FIELDS, SINGLE_QUOTES

INVISIBLE = "\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
"""As the inside of a character class."""
MARKS = "*`~|"
"""Bold, code, strike-through and spoilers."""
NAMES = "|".join([*FIELDS, "Play"])
COLON = rf"[{MARKS}_ ]{{0,4}}:"
"""What follows the name of a field."""

_LONGEST_PREFIX = 200
# Persian words and emoji are spelt with joiners, and a name may be typed by hand.
_SPELLING = r"(?<=[^\x00-\x7f][\u200c\u200d])[^\x00-\x7f]"
_UNSEEN = re.compile(f"[{INVISIBLE}](?!{_SPELLING})[{INVISIBLE}]*+")
_SPACE = re.compile(r"[^\S \n]")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"))
_ENTITIES = {"&quot;": '"', "&#39;": "'", "&#x27;": "'", "&gt;": ">", "&lt;": "<", "&amp;": "&"}
_UNDERLINED = re.compile(r"\A(__?)(.+?)\1(?!\w)")
_LABEL = re.compile(rf"(?i)(?<![a-z-])(?:{NAMES}){COLON}(?! *(?:{NAMES}){COLON})")

QUOTE = f'["{DOUBLE_QUOTES}]'
_WRAP = rf"\n(?!(?i:(?:{NAMES}){COLON}|end$))"
"""A line break that a quote may span."""
_AFTER_VALUE = rf"[ {MARKS}]*+(?:[,;)+]|$|End\b|(?:{NAMES}){COLON})"
STRAIGHT = rf'"(?:[^"\\\n]|\\.|{_WRAP})*+"?'
"""A quoted text, which may lack its end."""
_CURLED = (
    rf"(?P<lead>(?<=[:=&,\n])[ {MARKS}]*+)(?P<mark>[{DOUBLE_QUOTES}])"
    rf"(?P<inside>(?:\\.|(?!{QUOTE}{_AFTER_VALUE})[^\\\n]|{_WRAP})*+)(?P<end>{QUOTE})?"
)
_QUOTED = re.compile(f"{STRAIGHT}|{_CURLED}", re.M)


def visible(text: str) -> str:
    """Without the marks that cannot be seen, and with every kind of space made plain."""
    return _SPACE.sub(" ", without_invisible(text))


def without_invisible(text: str) -> str:
    return text if text.isascii() else _UNSEEN.sub("", text)


def prefixes(before_opening: str, lines: list[str]) -> list[re.Pattern[str]]:
    """What a program has put before the lines of a record, judging by its first few."""
    found = []
    labels = (_LABEL.search(line, 0, _LONGEST_PREFIX) for line in lines)
    leads = [label.string[: label.start()] for label in labels if label]
    if leads and leads[0].strip(f" >_{MARKS}"):
        every_line = _shape(leads[0])
        if sum(bool(every_line.match(lead)) for lead in leads) >= 3:
            found.append(every_line)
    # A long record is sent as several messages, each with the time and the sender.
    sender = before_opening.rstrip(f" _{MARKS}")
    if sender.endswith((":", ">", "]")) and not _LABEL.fullmatch(sender.lstrip(f" >{MARKS}")):
        found.append(_shape(sender))
    return found


def bare(line: str, known_prefixes: list[re.Pattern[str]]) -> str:
    """A line without its prefix, and without the marks around it."""
    for prefix in known_prefixes:
        if found := prefix.match(line):
            line = line[found.end() :]
            break
    line = line.lstrip(f" >{MARKS}").rstrip(f" \\{MARKS}").removesuffix("<br>")
    return _UNDERLINED.sub(r"\2", line)


def straightened(body: str) -> str:
    """With straight quotes around each value that had another kind."""
    if "&" in body and not re.search(QUOTE, body):
        for entity, char in _ENTITIES.items():
            body = body.replace(entity, char)
    return body if body.isascii() else _QUOTED.sub(_straight, body)


def value(name: str, text: str) -> str:
    """A field's value on one line, without the marks around it."""
    text = _UNDERLINED.sub(r"\2", text.strip(f" \n{MARKS}")).replace("\n", " ")
    if name != "Player":
        return text if text.isascii() else re.sub(f'{STRAIGHT}|[^"]+', _hyphenated, text)
    singles = ("'", *SINGLE_QUOTES)
    if len(text) > 2 and text.startswith(singles) and text.endswith(singles):
        return f'"{text[1:-1]}"'
    if text.startswith('"') and text.endswith(tuple(DOUBLE_QUOTES)):
        return f'"{_uncurled(text[1:-1])}"'
    return text


def _shape(prefix: str) -> re.Pattern[str]:
    """Matches the prefix whatever its numbers, since times and line numbers move on."""
    words = re.findall(r"\d+|\S", prefix.rstrip(f"_{MARKS}"))
    parts = [r"\d++" if word.isdecimal() else re.escape(word) for word in words]
    # A number must not swallow the rank of a card.
    return re.compile(" *+" + " *+".join(parts) + (r"\b" if words[-1].isalnum() else ""))


def _straight(found: re.Match[str]) -> str:
    if not found["end"]:
        return found[0]
    inside = found["inside"].strip(" ") if found["mark"] in "«»" else found["inside"]
    return f'{found["lead"]}"{_uncurled(inside)}"'


def _uncurled(inside: str) -> str:
    """Whatever curled the quotes around a text also curled those in it."""
    inside = re.sub(r"\\(.)", lambda m: '\\"' if m[1] in DOUBLE_QUOTES else m[0], inside)
    return re.sub(f"[{SINGLE_QUOTES}]", "'", inside)


def _hyphenated(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith('"') else found[0].translate(_DASHES)
