"""The names of streams, players and saves."""

import os
import unicodedata

from kibitz.core.errors import KibitzError
from kibitz.core.options import Text
from kibitz.core.text import _

HOUSE = "house"
"""The stream of every `PlayerEvent`."""
GUEST = "Guest"

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_id() -> str:
    """A name for a game's stream."""
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in os.urandom(8))


def key(name: str) -> str:
    """Names are compared without regard to case or outer spaces."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name.strip()).casefold())


def player_name(text: str) -> str:
    """A player's name as it will be logged."""
    unfit = _("A player's name must be {wanted}.")
    return _checked(text, unfit, empty=_("A player's name cannot be empty."))


def save_name(text: str) -> str:
    unfit = _("The name of a save must be {wanted}.")
    return _checked(text, unfit, empty=_("The name of a save cannot be empty."))


def _checked(text: str, unfit: str, empty: str) -> str:
    try:
        name = Text("", "").parse(text)
    except ValueError as wanted:
        raise KibitzError(unfit.format(wanted=wanted)) from None
    if all(char.isspace() or unicodedata.category(char) == "Cf" for char in name):
        raise KibitzError(empty)
    return name
