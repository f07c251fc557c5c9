"""Numbers and dates as the language writes them. English does without Babel, to start quickly."""

import re
from datetime import date, datetime
from functools import cache
from string import Formatter
from typing import TYPE_CHECKING, Any

from kibitz.core.language import choice

if TYPE_CHECKING:
    from babel import Locale

_FIGURE = re.compile(r",|,?\.\d+[f%]")
"""The formats of numbers that people read. A bare `{number}` is a name, such as a deal's."""
_ENGLISH_DAYS = {
    "E": "{0:%a}",
    "MMMM": "{0:%B}",
    "yMMMM": "{0:%B} {0.year}",
    "MMMMd": "{0.day} {0:%B}",
    "yMMMMd": "{0.day} {0:%B} {0.year}",
    "MMMMEEEEd": "{0:%A} {0.day} {0:%B}",
}


def is_english() -> bool:
    return choice.current() == choice.ENGLISH


@cache
def locale_of(language: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return Locale("en", "GB")


def own_name(language: str) -> str:
    """What its speakers call it."""
    locale = locale_of(language)
    name = locale.display_name if language.startswith(locale.language) else None
    return name[0].upper() + name[1:] if name else language


def number(value: float, spec: str = ",") -> str:
    """As `format`, with the language's marks for thousands, decimals and per cent."""
    text = format(value, spec)
    if is_english() or text.isdigit():
        return text
    from babel import numbers

    locale = locale_of(choice.current())
    marks = {",": numbers.get_group_symbol(locale), ".": numbers.get_decimal_symbol(locale)}
    text = text.translate(str.maketrans(marks))
    if text.endswith("%"):
        return numbers.format_percent(0, locale=locale).replace("0", text[:-1])
    return text


def day(when: date, skeleton: str) -> str:
    """`skeleton` names the fields as Unicode's CLDR does: `yMMMM` is a month with its year."""
    if is_english():
        return _ENGLISH_DAYS[skeleton].format(when)
    from babel import dates

    locale = locale_of(choice.current())
    return dates.format_date(when, _pattern(skeleton, locale), locale)


def first_weekday() -> int:
    """0 for Monday."""
    return 0 if is_english() else locale_of(choice.current()).first_week_day


def _pattern(skeleton: str, locale: "Locale") -> str:
    known = locale.datetime_skeletons
    match skeleton:
        case "yMMMMd":
            return "long"
        case "MMMMEEEEd":
            # Most languages give only the form with a short weekday.
            return re.sub("E+|c+", "EEEE", known.get("MMMMEd", known["MMMEd"]).pattern)
        case "MMMM":
            return "LLLL"
        case "E":
            return "ccc"
    return str(known[skeleton].pattern)


def moment(when: datetime, *, time: bool = True) -> str:
    if is_english():
        return f"{when:%Y-%m-%d %H:%M}" if time else f"{when:%Y-%m-%d}"
    from babel import dates

    locale = locale_of(choice.current())
    short = locale.date_formats["short"].pattern
    fields = re.sub("y+", "y", re.sub("M+", "MM", re.sub("d+", "dd", short)))
    return dates.format_date(when, fields, locale) + (f" {when:%H:%M}" if time else "")


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        is_figure = isinstance(value, int | float) and _FIGURE.fullmatch(format_spec)
        return number(value, format_spec) if is_figure else format(value, format_spec)


class Template(str):
    """A translation whose figures come out in its language, whenever it is filled in."""

    def format(self, /, *unnamed: object, **values: object) -> str:
        return _Filler().format(self, *unnamed, **values)


def template(text: str) -> str:
    return Template(text) if re.search(r"\{\w+:[,.]", text) else text
