"""Solvitaire's JSON: piles from the bottom up, with a suit in lower case if it is face down."""

from collections.abc import Mapping
from typing import Any

from kibitz.core.cards import Card
from kibitz.core.files.boards import listing
from kibitz.core.files.boards.listing import Listing
from kibitz.core.text import _

TABLEAU = "tableau piles"
"""The key that tells this form from ours."""


def read(deal: Mapping[str, Any]) -> Listing:
    found = Listing(redeals=listing.redeals(deal.get("redealt", 0)))
    for pile in _list(deal[TABLEAU], TABLEAU):
        found.tableau.append(tuple(_faced(text) for text in _list(pile, TABLEAU)))
    for key in ("stock", "waste", "reserve", "cells"):
        texts = _list(deal.get(key, []), key)
        found.others[key] = [listing.card(text) if text else None for text in texts]
    # lonelybot writes this form too, but with a list for each `foundation`.
    for key in ("foundations", "foundation"):
        for item in _list(deal.get(key, []), key):
            found.home += map(listing.card, item if isinstance(item, list) else [item])
    if "hole" in deal:
        found.tops.append(listing.card(deal["hole"]))
    return found


def _list(value: object, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(_("in {where}, {value} is not a list", where=key, value=f"{value!r:.30}"))
    return value


def _faced(text: Any) -> Card:
    card = listing.card(text)
    return card.down if text.strip()[-1].islower() else card
