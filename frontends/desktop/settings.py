"""The window's own preferences. Each player has theirs, and they hold for every game."""

import re
from typing import Any

from kibitz.core.language import formats
from kibitz.core.options import Choice, Number, Option, Toggle
from kibitz.core.text import _, pgettext
from kibitz.frontends.desktop.media import art

SWATCHES = {
    "#1f6f47": _("Green"),
    "#14655f": _("Teal"),
    "#22527f": _("Blue"),
    "#54407c": _("Plum"),
    "#7a2733": _("Claret"),
    "#4a3324": _("Walnut"),
    "#2d3338": _("Slate"),
    "#d9c9a3": _("Sand"),
}


class Paint(Option):
    """A colour, as `#rrggbb`."""

    def parse(self, text: str) -> str:
        if not (code := re.fullmatch(r"#?([0-9a-f]{6})", text.strip().lower())):
            raise ValueError(_("six hexadecimal digits, such as #1f6f47"))
        return f"#{code[1]}"


class Speed(Number):
    """Shown as a slider with a gauge."""

    def label(self, value: Any) -> str:
        return str(value or _("Off"))


class Back(Choice):
    """Shown as a gallery of card backs."""


class Pack(Option):
    """One of `art.packs()`, which is looked up only when it is shown."""

    def parse(self, text: str) -> str:
        return text


class Language(Option):
    """One of `language.choices()`. The empty one is the system's."""

    def parse(self, text: str) -> str:
        return text


_MARKING = _("When off, one click marks and a second places.")
_UNSCALED = _("When off, a solitaire's stay large in a small window.")
_SEATS_STAY = _("Opponents keep their seats, since play goes round one way.")
_AROUND = _("Around the table, in games with opponents.")
_BUBBLES = _("They speak English. When off, what they say is still shown.")
_CONTRAST = _("A black table, with bold marks and outlines.")
_TEXT_SIZES = {size: formats.number(size / 100, ".0%") for size in (100, 125, 150, 175, 200)}
_ENLARGED = _("A window that is too small for it gets the largest size that fits.")
_PACE = _("Of opponents, and of the solver showing a win.")
TITLES = {
    "table": pgettext("card table", "Table"),
    "look": pgettext("appearance", "Look"),
    "speed": _("Speed and sound"),
    "reading": _("Language and text"),
}
PAGES: dict[str, tuple[Option, ...]] = {
    "table": (
        Toggle("status_bar", _("Status bar"), True),
        Toggle("watchdog", _("Watchdog: ask before leaving a game that can go on")),
        Toggle("drag", _("Drag cards"), True, help=_MARKING),
        Toggle("scale_cards", _("Scale cards"), True, help=_UNSCALED),
        Toggle("left_handed", _("Left-handed: mirror the table"), help=_SEATS_STAY),
        Toggle("dim", _("Dim the cards that cannot move")),
        Toggle("lamp", _("Keep the “can it be won?” lamp on")),
    ),
    "look": (
        Back("back", _("Card back"), "lattice", art.BACKS),
        Pack("pack", _("Card faces"), "standard"),
        Paint("colour", _("Table colour"), "#1f6f47"),
        Paint("background", _("Background"), "#4a3324", help=_AROUND),
    ),
    "speed": (
        Speed("animation", _("Animation speed"), 6, 0, 10),
        Speed("pace", _("Play speed"), 5, 1, 10, help=_PACE),
        Toggle("sound", _("Sound"), True),
        Toggle("shuffle_sound", _("Shuffle sound"), True),
        Toggle("place_sound", _("Card sound"), True),
        Toggle("win_sound", _("Win sound"), True),
        Toggle("news_sound", _("Knock-out sound"), True),
        Toggle("voice_sound", _("Opponents’ voices"), formats.is_english(), help=_BUBBLES),
    ),
    "reading": (
        Language("language", _("Language"), ""),
        Toggle("court_letters", _("Letters on the cards")),
        Choice("text_size", _("Text size"), 100, _TEXT_SIZES, help=_ENLARGED),
        Toggle("contrast", _("High contrast"), help=_CONTRAST),
    ),
}
OPTIONS = [option for page in PAGES.values() for option in page]


def flight(animation: int) -> float:
    """Seconds that a card takes to cross the table."""
    return 0.7 * 0.81**animation if animation else 0


def pause(pace: int) -> float:
    """Seconds between the computer's moves."""
    return 2.2 * 0.77**pace
