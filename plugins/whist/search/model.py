"""A fast model of one hand, for search.

A card is a bit, 4 * (height - 2) + suit, so that a higher bit is a higher rank; a suit or a hand
is a mask. A position is one array. Its seats count from 0 at the dealer's left, among those who
are still in.
"""

import numpy as np
from numpy.typing import NDArray

from kibitz.core.compiled import shared

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

CLUBS = int("0001" * 13, 2)
EVERY = CLUBS * 15
KNOCK = EVERY + 1
"""The move by which a dog keeps its card."""
HIGH = EVERY & -(1 << 4 * (12 - 2))
"""The queens, kings and aces."""
LIFE_UNUSED = 15
"""See `next_dogs`."""

# The fields of a position. By seat: its hand (from 0), its tricks, the suits it has shown out of.
TAKEN, VOID = 4, 8
# NAMER is -1 where trumps were turned up. BEST is the card that is taking the trick, for HOLDER.
# PLAYED counts the seats that have no more part in this trick, and TRICKS those gathered.
SEATS, SIZE, NAMER, TRUMPS, TURN, PLAYED, LED, BEST, HOLDER, GONE, TRICKS = range(12, 23)
# DOGS has a bit for each seat on a dog's life, and SPENT for each of them that has played.
# SPARES is set if those who take no trick in this hand will get the dog's life.
DOGS, SPENT, SPARES, FIELDS = range(23, 27)


@shared
def below(limit: int) -> int:
    return int(np.random.random() * limit)


@shared
def count(cards: int) -> int:
    return int(cards).bit_count()


@shared
def highest(cards: int) -> int:
    for shift in (1, 2, 4, 8, 16, 32):
        cards |= cards >> shift
    return cards - (cards >> 1)


@shared
def nth(cards: int, place: int) -> int:
    for _ in range(place):
        cards &= cards - 1
    return cards & -cards


@shared
def any_of(cards: int) -> int:
    return nth(cards, below(count(cards))) if cards & cards - 1 else cards


@shared
def suit_of(card: int) -> int:
    odd, upper = card & CLUBS * 0b1010 != 0, card & CLUBS * 0b1100 != 0
    return CLUBS << (odd + 2 * upper)


@shared
def legal(hand: int, led: int) -> int:
    return hand & led or hand


@shared
def beating(best: int, led: int, trumps: int) -> int:
    """Every card that would take the trick from `best`."""
    above = -2 * best
    return trumps & above if best & trumps else trumps | led & above


@shared
def greedy(hand: int, led: int, best: int, trumps: int) -> int:
    if not led:
        return highest(hand)
    cards = legal(hand, led)
    cards = cards & beating(best, led, trumps) or cards
    cards = cards & ~trumps or cards
    return cards & -cards


@shared
def dog(card: int, led: int, best: int, trumps: int) -> int:
    """As `simple.dog`."""
    wanted = beating(best, led, trumps) if led else HIGH & ~trumps
    return card & wanted or KNOCK


@shared
def longest_suit(hand: int) -> int:
    choice, most = 0, -1
    for suit in range(4):
        cards, length = hand & CLUBS << suit, 0
        while cards:
            length += 1000 + count((cards & -cards) - 1 & CLUBS << suit)
            cards &= cards - 1
        if length > most:
            choice, most = CLUBS << suit, length
    return choice


@shared
def put(at: Ints, move: int) -> None:
    """Names trumps, knocks or plays a card, and gathers the trick if that completes it."""
    seat = at[TURN]
    if not at[TRUMPS]:
        at[TRUMPS], at[TURN] = suit_of(move), 0
        return
    if move != KNOCK:
        _lay(at, seat, move)
    at[PLAYED] += 1
    seat = left_of(at, seat)
    if at[PLAYED] == at[SEATS]:
        at[TAKEN + at[HOLDER]] += 1
        at[TRICKS] += 1
        seat, at[PLAYED], at[LED] = at[HOLDER], count(at[SPENT]), 0
    while at[SPENT] >> seat & 1:
        seat = left_of(at, seat)
    at[TURN] = seat


@shared
def _lay(at: Ints, seat: int, card: int) -> None:
    at[seat] &= ~card
    at[GONE] |= card
    at[SPENT] |= at[DOGS] & 1 << seat
    if not at[LED]:
        at[LED], at[BEST], at[HOLDER] = suit_of(card), card, seat
    elif card & beating(at[BEST], at[LED], at[TRUMPS]):
        at[BEST], at[HOLDER] = card, seat
    if not card & at[LED]:
        at[VOID + seat] |= at[LED]


@shared
def left_of(at: Ints, seat: int) -> int:
    return seat + 1 if seat + 1 < at[SEATS] else 0


@shared
def may_knock(at: Ints) -> bool:
    return bool(at[DOGS] >> at[TURN] & 1 and at[TRICKS] < at[SIZE] - 1)


@shared
def options(at: Ints) -> int:
    """The legal moves, or none at the end of the hand. A suit is named by its two."""
    if not at[TRUMPS]:
        return 15
    return legal(at[at[TURN]], at[LED]) | KNOCK * may_knock(at)


@shared
def copy(source: Ints, target: Ints) -> None:
    for field in range(FIELDS):
        target[field] = source[field]


@shared
def draw(cards: int, wanted: int) -> int:
    """So many of `cards`, at random."""
    hand = 0
    while wanted:
        card = cards & ~hand & 1 << below(52)
        hand |= card
        wanted -= card != 0
    return hand


@shared
def redeal(at: Ints, sizes: Ints, allowed: Ints) -> None:
    """Gives each seat so many cards out of those allowed to it."""
    seat, dealt = np.int64(0), 0
    while seat < at[SEATS]:
        cards = allowed[seat] & ~dealt
        if count(cards) < sizes[seat]:
            seat, dealt = np.int64(0), 0
            continue
        at[seat] = cards if count(cards) == sizes[seat] else draw(cards, sizes[seat])
        dealt |= at[seat]
        seat += 1


@shared
def stays(at: Ints, seat: int) -> bool:
    """Whether the seat is still in, once the hand is over."""
    return bool(at[TAKEN + seat] or at[SPARES])


@shared
def next_dogs(at: Ints) -> int:
    """The next hand's `DOGS`, or `LIFE_UNUSED` if nobody has yet needed the dog's life."""
    if not at[SPARES]:
        return 0
    dogs = 0
    for seat in range(at[SEATS]):
        if not at[TAKEN + seat]:
            dogs |= 1 << (seat or at[SEATS]) - 1
    return dogs or LIFE_UNUSED


@shared
def deal(at: Ints, seats: int, size: int, dogs: int) -> int:
    """Begins a hand, before trumps are named. `dogs` is as from `next_dogs`. Gives the pack."""
    for field in range(FIELDS):
        at[field] = 0
    at[SEATS], at[SIZE], pack = seats, size, EVERY
    if dogs == LIFE_UNUSED:
        at[SPARES] = size > 1
    else:
        at[DOGS] = dogs
    for seat in range(seats):
        at[seat] = draw(pack, 1 if at[DOGS] >> seat & 1 else size)
        pack &= ~at[seat]
    return pack


@shared
def worth(at: Ints, seat: int, chances: Floats) -> float:
    """The chance that `seat` wins the game, once the hand is over.

    `chances` is indexed by the next hand's dogs, size, number of seats and namer, and the seat.
    """
    if not stays(at, seat):
        return 0.0
    left, most, place = 0, 0, 0
    for other in range(at[SEATS]):
        if other == seat:
            place = left
        left += stays(at, other)
        most = max(most, at[TAKEN + other])
    if left == 1:
        return 1.0
    # The first survivor deals next, so every place moves down by one.
    total, level, namer, dogs = 0.0, 0, left - 1, next_dogs(at)
    for other in range(at[SEATS]):
        if at[TAKEN + other] == most:
            total += chances[dogs, at[SIZE] - 1, left, namer, (place or left) - 1]
            level += 1
        if stays(at, other):
            namer = namer + 1 if namer + 1 < left else 0
    return total / level
