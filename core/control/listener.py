"""How the controller reports what has happened."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from kibitz.core.play.state import Play

Offer = Literal[
    "undo", "new", "finish", "review", "review last", "show", "go back", "retry", "keep score"
]
"""The id of a command that the player may want next."""


class Message(NamedTuple):
    """Words for the player. Without any, it takes back the last message."""

    text: str = ""
    offers: Mapping[Offer, str] = MappingProxyType({})
    """With the label for each."""
    stay: bool = False
    """It holds until it is taken back."""


Say = Callable[[Message], object]


class Listener:
    """A frontend overrides what it wants to hear."""

    def changed(self, before: Play | None) -> None:
        """The table has a new position. Without `before`, it has another game, or none."""

    def say(self, message: Message) -> None: ...
