"""How unpromising a position looks."""

from typing import NamedTuple

from kibitz.core.compiled import shared
from kibitz.plugins.fourcorners.search import masks
from kibitz.plugins.fourcorners.search.masks import ALL, PILES, Deal, count, piles_needed

HOPELESS = 1 << 20


class Weights(NamedTuple):
    """The price of each fault."""

    out: int = 16
    """A card that is not home."""
    discard: int = 8
    blocker: int = 6
    """A discard that lies over an earlier card of its foundation."""
    peak_cards: int = 16
    """A card that must wait on the table at the worst moment of digging out the discards."""
    peak_piles: int = 8
    """A pile that such cards need."""
    strain: int = 4
    """The same beyond two piles, summed over every moment."""
    needed: int = 2
    """A pile that the table's cards need, however they are arranged."""
    used: int = 4
    """A pile that they do take up."""
    covering: int = 4
    """A card that lies over one that could go home."""
    shuffle: int = 2
    """A move between piles since the last move of another kind."""


@shared
def burden(deal: Deal, table: int, waste: int, home: int, weights: Weights) -> int:
    """The cost apart from how the piles are arranged, or `HOPELESS` if the game is surely lost.

    When a discard comes to the top, each card that has to follow it or one beneath it home, and
    that lay above it or on the table, must be on the table.
    """
    above, links = waste | table, ALL & ~home
    late = blockers = peak_cards = peak_piles = strain = 0
    for place in range(len(deal.order)):
        card = deal.order[place]
        if card & waste:
            above ^= card
            links ^= card
            blockers += card & late != 0
            late |= deal.higher[place]
            piles = piles_needed(above & late, deal.loners << 4)
            if piles > PILES and masks.cannot_hold(above & late, links, deal.loners):
                return HOPELESS
            peak_cards, peak_piles = max(peak_cards, count(above & late)), max(peak_piles, piles)
            strain += max(0, piles - 2)
    return (
        weights.out * count(ALL & ~home)
        + weights.discard * count(waste)
        + weights.blocker * blockers
        + weights.peak_cards * peak_cards
        + weights.peak_piles * peak_piles
        + weights.strain * strain
        + weights.needed * piles_needed(table, deal.loners << 4)
    )
