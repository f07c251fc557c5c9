"""A fast model of one hand, for search.

A card is a bit, 4 * (height - 2) + suit, so that a higher bit is a higher rank; a suit or a hand
is a mask. A position is one array.
"""

import numpy as np
from numpy.typing import NDArray

from kibitz.core.compiled import shared

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

CLUBS = int("0001" * 13, 2)
DIAMONDS, HEARTS, SPADES, EVERY = CLUBS << 1, CLUBS << 2, CLUBS << 3, CLUBS * 15
TWO_OF_CLUBS, JACK, QUEEN = 1, 1 << 37, 1 << 43
PENALTIES = HEARTS | QUEEN
TOP_SPADES = SPADES & -QUEEN
MOON = 26

# The fields of a position. By seat: its hand (from 0), the cards that it has taken, those that it
# has shown that it lacks, those that it has passed, and its style.
TAKEN, LACKS, GAVE, STYLE = 4, 8, 12, 16
# TRICK holds the PLAYED cards on the table, of which BEST is winning for HOLDER. GONE are gathered.
TURN, TRICK, PLAYED, LED, BEST, HOLDER, GONE = range(20, 27)
# Cards go OFFSET seats on, while PASSING. BONUS is the jack, if it counts. SCORER is the one seat
# that has taken penalties, or else NOBODY or SEVERAL.
OFFSET, PASSING, BONUS, SCORER, FIELDS = range(27, 32)
NOBODY, SEVERAL = -1, -2
SKILLED, PLAIN = 0, 1


@shared
def below(limit: int) -> int:
    return int(np.random.random() * limit)


@shared
def count(cards: int) -> int:
    return int(cards).bit_count()


@shared
def lowest(cards: int) -> int:
    return cards & -cards


@shared
def highest(cards: int) -> int:
    for shift in (1, 2, 4, 8, 16, 32):
        cards |= cards >> shift
    return cards - (cards >> 1)


@shared
def over(card: int) -> int:
    """The higher cards of every suit; none if there is no card."""
    return -2 * card


@shared
def under(card: int) -> int:
    """The lower cards of every suit; all if there is no card."""
    return card - 1


@shared
def number(card: int) -> int:
    return count(under(card))


@shared
def suit_of(card: int) -> int:
    odd, upper = card & (DIAMONDS | SPADES) != 0, card & (HEARTS | SPADES) != 0
    return CLUBS << (odd + 2 * upper)


@shared
def copy(source: Ints, target: Ints) -> None:
    for field in range(FIELDS):
        target[field] = source[field]


@shared
def legal(at: Ints, hand: int) -> int:
    if at[PASSING]:
        return hand
    if at[LED]:
        discards = hand if at[GONE] else hand & ~PENALTIES
        return hand & int(at[LED]) or discards or hand
    if not at[GONE]:
        return hand & TWO_OF_CLUBS
    return hand if at[GONE] & HEARTS else hand & ~HEARTS or hand


@shared
def distinct(at: Ints, hand: int) -> int:
    """The legal cards, with only the highest of any that are as good as each other."""
    cards = rest = legal(at, hand)
    special = QUEEN | at[BONUS]
    while rest and not at[PASSING]:
        card = lowest(rest)
        rest -= card
        neighbour = lowest(suit_of(card) & over(card) & ~at[GONE])
        if neighbour & hand and not (card | neighbour) & special:
            cards -= card
    return cards


@shared
def plain(at: Ints, hand: int) -> int:
    """The baseline's card. It passes one at a time."""
    cards = legal(at, hand)
    if at[PASSING]:
        return highest(cards & TOP_SPADES or cards)
    if not at[LED]:
        return lowest(cards)
    if cards & at[LED]:
        return highest(cards & under(at[BEST])) or lowest(cards)
    return cards & QUEEN or highest(cards & HEARTS or cards)


@shared
def put(at: Ints, move: int) -> None:
    """Plays a card, or sets aside some of the three to pass."""
    at[at[TURN]] &= ~move
    if at[PASSING]:
        _set_aside(at, move)
    else:
        _play(at, move)


@shared
def _set_aside(at: Ints, cards: int) -> None:
    at[GAVE + at[TURN]] |= cards
    if count(at[GAVE + at[TURN]]) < 3:
        return
    at[TURN] = (at[TURN] + 1) % 4
    if at[GAVE + at[TURN]]:
        for seat in range(4):
            at[(seat + at[OFFSET]) % 4] |= at[GAVE + seat]
        begin_play(at)


@shared
def begin_play(at: Ints) -> None:
    at[PASSING] = 0
    for seat in range(4):
        if at[seat] & TWO_OF_CLUBS:
            at[TURN] = seat


@shared
def _play(at: Ints, card: int) -> None:
    seat = at[TURN]
    if not at[LED]:
        at[LED], at[BEST], at[HOLDER] = suit_of(card), card, seat
        if card & HEARTS and not at[GONE] & HEARTS:
            at[LACKS + seat] |= EVERY & ~HEARTS
    elif not card & at[LED]:
        at[LACKS + seat] |= at[LED]
        if not at[GONE] and card & PENALTIES:
            at[LACKS + seat] |= EVERY & ~PENALTIES
    elif card > at[BEST]:
        at[BEST], at[HOLDER] = card, seat
    at[TRICK] |= card
    at[PLAYED] += 1
    at[TURN] = (seat + 1) % 4
    if at[PLAYED] == 4:
        _gather(at)


@shared
def _gather(at: Ints) -> None:
    winner = at[HOLDER]
    if at[TRICK] & PENALTIES and at[SCORER] != winner:
        at[SCORER] = winner if at[SCORER] == NOBODY else SEVERAL
    at[TAKEN + winner] |= at[TRICK]
    at[GONE] |= at[TRICK]
    at[TURN], at[TRICK], at[PLAYED], at[LED] = winner, 0, 0, 0


@shared
def settled(at: Ints) -> bool:
    """Whether every card that counts has been taken."""
    return not (PENALTIES | at[BONUS]) & ~at[GONE]


@shared
def points(at: Ints, seat: int) -> int:
    """What the seat scores for a settled hand."""
    taken = at[TAKEN + seat]
    bonus = -10 if taken & at[BONUS] else 0
    if at[SCORER] != SEVERAL:
        return bonus if at[SCORER] == seat else bonus + MOON
    return bonus + count(taken & HEARTS) + 13 * count(taken & QUEEN)
