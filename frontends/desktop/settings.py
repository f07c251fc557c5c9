"""The window's own preferences. Each player has theirs, and they hold for every game."""

import re
from dataclasses import dataclass
from typing import Any

from kibitz.core.options import Choice, Number, Option, Toggle
from kibitz.frontends.desktop.media import art

SWATCHES = {
    "#1f6f47": "Green",
    "#14655f": "Teal",
    "#22527f": "Blue",
    "#54407c": "Plum",
    "#7a2733": "Claret",
    "#4a3324": "Walnut",
    "#2d3338": "Slate",
    "#d9c9a3": "Sand",
}


@dataclass(frozen=True)
class Paint(Option):
    """A colour, as `#rrggbb`."""

    def parse(self, text: str) -> str:
        if not (code := re.fullmatch(r"#?([0-9a-f]{6})", text.strip().lower())):
            raise ValueError("six hexadecimal digits, such as #1f6f47")
        return f"#{code[1]}"


@dataclass(frozen=True)
class Speed(Number):
    """Shown as a slider with a gauge."""

    def label(self, value: Any) -> str:
        return str(value or "Off")


@dataclass(frozen=True)
class Back(Choice):
    """Shown as a gallery of card backs."""


@dataclass(frozen=True)
class Pack(Option):
    """One of `art.packs()`, which is looked up only when it is shown."""

    def parse(self, text: str) -> str:
        return text


PAGES: dict[str, tuple[Option, ...]] = {
    "Table": (
        Toggle("status_bar", "Status bar", True),
        Toggle("watchdog", "Watchdog: ask before leaving a game that has plays open"),
        Toggle("drag", "Drag cards", True, help="When off, one click marks and a second places."),
        Toggle(
            "scale_cards",
            "Scale cards",
            True,
            help="When off, a solitaire's stay large in a small window.",
        ),
        Toggle("lamp", "Keep the “can it be won?” lamp on"),
    ),
    "Look": (
        Back("back", "Card back", "lattice", art.BACKS),
        Pack("pack", "Card faces", "standard"),
        Paint("colour", "Table colour", "#1f6f47"),
        Paint(
            "background", "Background", "#4a3324", help="Around the table, in games with opponents."
        ),
    ),
    "Speed and sound": (
        Speed("animation", "Animation speed", 6, 0, 10),
        Speed(
            "pace", "Play speed", 5, 1, 10, help="Of opponents, and of the solver showing a win."
        ),
        Toggle("sound", "Sound", True),
        Toggle("shuffle_sound", "Shuffle sound", True),
        Toggle("place_sound", "Card sound", True),
        Toggle("win_sound", "Win sound", True),
    ),
}
OPTIONS = [option for page in PAGES.values() for option in page]


def flight(animation: int) -> float:
    """Seconds that a card takes to cross the table."""
    return 0.7 * 0.81**animation if animation else 0


def pause(pace: int) -> float:
    """Seconds between the computer's moves."""
    return 2.2 * 0.77**pace
