"""What another program's board says, before it is fitted to a game's piles."""

import re
from dataclasses import dataclass, field

from kibitz.core.cards import RANKS, Card, Cards
from kibitz.core.files import packs
from kibitz.core.text import _

Places = list[Card | None]
"""Cards, with `None` for an empty place among them."""

_NUMBERED = re.compile(r"\s*(1[123]?)(\D+)")


@dataclass
class Listing:
    """Every pile runs from its bottom card to its top one."""

    tableau: list[Cards] = field(default_factory=list)
    """Only these can be face down."""
    others: dict[str, Places] = field(default_factory=dict)
    """By the name of a pile or of a role, such as `stock` or `cells`."""
    home: list[Card] = field(default_factory=list)
    """Cards on the foundations."""
    tops: list[Card] = field(default_factory=list)
    """Top cards of foundations, which stand for those beneath them too."""
    redeals: int = 0


def card(text: object) -> Card:
    """As in our own files, or with a number for an ace or a court card."""
    if isinstance(text, str) and (numbered := _NUMBERED.fullmatch(text)):
        text = RANKS[int(numbered[1]) - 1] + numbered[2]
    return packs.card(text)


def redeals(given: object) -> int:
    if not re.fullmatch(r"\d{1,3}", text := str(given).strip()):
        raise ValueError(_("the number of redeals made cannot be {text!r}", text=text[:30]))
    return int(text)
