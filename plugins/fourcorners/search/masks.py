"""Sets of cards as bit masks, four bits to a rank. Ranks count from the starter's, so none wraps.

A pile is a mask too: it holds one card of each of its ranks, and its lowest bit is its top card.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.core.compiled import shared

ALL = (1 << 52) - 1
STARTERS = 15
ONES = ALL // 15
PILES = 5
TO_HOME = -1
"""Where a card goes, in place of the card that it is laid on, or 0 for an empty pile."""


class Deal(NamedTuple):
    """What stays the same throughout a search."""

    order: Sequence[int]
    """The discards from the bottom, then the deck in the order of turning."""
    higher: Sequence[int]
    """For each of those, the cards that follow it on its foundation."""
    loners: int
    """Cards that may not be built on any other: the kings, without `wrap`."""


@shared
def count(cards: int) -> int:
    return int(cards).bit_count()


@shared
def ranks(cards: int) -> int:
    """All the cards that share a rank with any of these."""
    return ((cards | cards >> 1 | cards >> 2 | cards >> 3) & ONES) * 15


@shared
def wanted(home: int) -> int:
    """The next card of each foundation."""
    return (home << 4 | STARTERS) & ~home & ALL


@shared
def safe(home: int, loners: int) -> int:
    """Cards that can go home and are not needed, since all that could lie on them can go too."""
    complete = (home & home >> 1 & home >> 2 & home >> 3 & ONES) * 15
    return wanted(home) & (complete << 8 | 0xFF | loners << 4)


@shared
def takes(pile: int, card: int, loners: int) -> bool:
    return not pile or ranks(pile & -pile) >> 4 & card & ~loners != 0


@shared
def tallies(cards: int) -> int:
    """How many cards there are of each rank, in that rank's four bits."""
    return (cards & ONES) + (cards >> 1 & ONES) + (cards >> 2 & ONES) + (cards >> 3 & ONES)


@shared
def piles_needed(cards: int, bare: int) -> int:
    """The fewest piles that hold just these cards, with nothing lying on those of `bare`."""
    surplus = (tallies(cards) | ONES * 8) - (tallies(cards & ~bare) >> 4)
    surplus &= (surplus >> 3 & ONES) * 7
    return (surplus + (surplus >> 4) & 0x0F0F0F0F0F0F0F) % 255


@shared
def cannot_hold(cards: int, links: int, loners: int) -> bool:
    """Whether `cards` overflow the piles, even with any of `links` to fill the gaps."""
    least, most = tallies(cards), tallies(cards | links)
    piles = open_ends = 0
    for shift in range(48, 0, -4):
        open_ends = 0 if loners >> shift & 1 else min(open_ends, most >> shift & 15)
        extra = max(0, (least >> shift & 15) - open_ends)
        piles += extra
        open_ends += extra
    return piles > PILES
