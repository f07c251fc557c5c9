"""Options as data. Dialogs, `-o NAME=VALUE` and the help are all generated from these."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from typing import Any

from kibitz.core.text import _

__all__ = ["Choice", "Number", "Opponent", "Option", "Options", "Scope", "Text", "Toggle"]

Options = Mapping[str, Any]
"""Values by option name."""
_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")


class Scope(Enum):
    """When a change takes effect."""

    FIXED = "fixed"
    """At the next deal. Statistics and best times are kept apart by these."""
    LIVE = "live"
    """At once, and logged, so that a replay follows the same rules."""
    CHEAT = "cheat"
    """Like `LIVE`, but never remembered. A move that needed it marks the game as cheated."""
    DISPLAY = "display"
    """At once. The rules do not depend on it."""


@dataclass(frozen=True)
class Option:
    """What all kinds of option share."""

    name: str
    title: str
    default: Any
    _: KW_ONLY
    scope: Scope = Scope.FIXED
    help: str = ""

    def parse(self, text: str) -> Any:
        """The value that `text` stands for. A `ValueError` says what is wanted instead."""
        raise NotImplementedError

    def label(self, value: Any) -> str:
        """A value in words."""
        return str(value)


@dataclass(frozen=True)
class Toggle(Option):
    """On or off."""

    default: bool = False

    def parse(self, text: str) -> bool:
        word = text.strip().lower()
        if word not in _ON + _OFF:
            # Translators: the two words that can be typed, which stay English.
            raise ValueError(_("{on} or {off}", on="on", off="off"))
        return word in _ON

    def label(self, value: Any) -> str:
        return _("on") if value else _("off")


@dataclass(frozen=True)
class Choice(Option):
    """One of a few values, each with its label."""

    choices: Mapping[Any, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.choices and self.default not in self.choices:
            raise ValueError(f"the default of the option {self.name!r} is not among its choices")

    def parse(self, text: str) -> Any:
        for value in self.choices:
            if str(value).casefold() == text.strip().casefold():
                return value
        raise ValueError(_("one of {values}", values=", ".join(map(str, self.choices))))

    def label(self, value: Any) -> str:
        return self.choices.get(value, str(value))


@dataclass(frozen=True)
class Opponent(Choice):
    """Who takes a seat. Leave `choices` empty: every bot registered for the game is offered."""


@dataclass(frozen=True)
class Number(Option):
    """A whole number. Left blank, it is the default."""

    low: int = 0
    high: int = 999

    def parse(self, text: str) -> int:
        text = text.strip() or str(self.default)
        if not re.fullmatch(r"-?\d{1,18}", text) or not self.low <= int(text) <= self.high:
            raise ValueError(_("a whole number from {low} to {high}", low=self.low, high=self.high))
        return int(text)


@dataclass(frozen=True)
class Text(Option):
    """One line of text, such as a name."""

    default: str = ""

    def parse(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text).strip()
        if len(text) > 64:
            raise ValueError(_("at most 64 characters long"))
        if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in text):
            raise ValueError(_("one line of text, without control characters"))
        return text
