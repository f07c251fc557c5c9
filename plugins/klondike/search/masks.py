"""Sets of cards as bit masks: four bits to a rank, aces lowest, black suits before red."""

from collections.abc import Iterable, Iterator

from kibitz.core.cards import PACK, Card
from kibitz.core.compiled import shared

ALL = (1 << 52) - 1
ACES = 15
KINGS = ACES << 48
CLUBS = ALL // 15
BLACK = CLUBS * 0b0011
FIRST_OF_COLOUR = CLUBS * 0b0101


def bit(card: Card) -> int:
    return 1 << 4 * (card.rank - 1) + "CSDH".index(card.suit)


def mask(cards: Iterable[Card]) -> int:
    return sum(map(bit, cards))


def each(cards: int) -> Iterator[int]:
    while cards:
        yield cards & -cards
        cards &= cards - 1


CARDS = {bit(card): card for card in PACK}


@shared
def count(cards: int) -> int:
    return int(cards).bit_count()


@shared
def index(card: int) -> int:
    return count(card - 1)


@shared
def twins(cards: int) -> int:
    """The other card of the same rank and colour, for each card."""
    return (cards & FIRST_OF_COLOUR) << 1 | (cards >> 1) & FIRST_OF_COLOUR


@shared
def recoloured(cards: int) -> int:
    return (cards & BLACK) << 2 | (cards >> 2) & BLACK


@shared
def children(cards: int) -> int:
    """The cards that may lie on any of these."""
    return recoloured(cards | twins(cards)) >> 4


@shared
def parents(cards: int) -> int:
    """The cards that any of these may lie on."""
    return recoloured(cards | twins(cards)) << 4 & ALL


@shared
def wanted(home: int) -> int:
    """The next card of each foundation."""
    return (home << 4 | ACES) & ~home & ALL


@shared
def safe(home: int) -> int:
    """Cards that no win needs in a column, since all that could lie on them can go home."""
    both = recoloured(home & twins(home))
    return (both << 8 | 0xFF) & ((twins(home) & ALL >> 12) << 12 | 0xFFF) & ALL


@shared
def uncovered(shown: int, loose: int) -> int:
    """Both twins of each kind of which more show than carry a card.

    `shown` is face up in the columns, and `loose` is the part of it that is built on something.
    """
    load = recoloured(loose) << 4
    some, both = shown | twins(shown), shown & twins(shown)
    return some & ~(load | twins(load)) | both & ~(load & twins(load))


@shared
def places(blocked: int, bases: int, home: int, bottoms: int) -> tuple[int, int]:
    """The cards that have a place in a column, and those in the columns that can be bared."""
    loose = ALL & ~blocked & ~home
    bare = uncovered(loose | bases, loose)
    placeable = recoloured(bare) >> 4
    if count(blocked & bottoms | loose & KINGS) < 7:
        placeable |= KINGS
    return placeable, bare & (loose | bases)


@shared
def spare_tops(home: int) -> int:
    """The top cards of the foundations that may be worth taking back."""
    return home & ~(home >> 4) & ~safe(home)


@shared
def overloaded(shown: int, loose: int) -> int:
    """Both twins of each kind of which too few show for the cards that must lie on them."""
    load = recoloured(loose) << 4 & ALL
    some, both = shown | twins(shown), shown & twins(shown)
    return (load | twins(load)) & ~some | load & twins(load) & ~both


@shared
def easy_places(blocked: int, bases: int, home: int, bottoms: int, reserve: int) -> tuple[int, int]:
    """`places` in an easier game, where cards of `reserve` come and go as they are needed."""
    idle = reserve & ~home
    while True:
        loose = ALL & ~blocked & ~home & ~idle
        missing = overloaded(loose | bases, loose) & idle
        if not missing:
            break
        idle ^= missing & -missing
    placeable, bare = places(blocked | idle, bases, home, bottoms)
    helpers = 0
    while idle & placeable != helpers:
        helpers = idle & placeable
        placeable |= children(helpers)
    placeable |= reserve | twins(reserve & loose) & home
    return placeable, bare | idle | twins(idle) & loose | twins(helpers) & bases
