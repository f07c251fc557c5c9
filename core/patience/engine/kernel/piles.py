"""Reading, changing, copying and packing the piles of a position."""

from kibitz.core.compiled import shared
from kibitz.core.patience.engine.kernel.records import (
    BLANK,
    DOWN,
    FACE,
    JOKER,
    UNSEEN,
    Array,
    Laws,
    Position,
    Run,
    card_at,
    first,
    set_card,
)


@shared
def top(at: Position, pile: int) -> int:
    """The row of a table for the top of a pile."""
    size = at.sizes[pile]
    return min(card_at(at, pile, size - 1), DOWN) if size else 0


@shared
def rank(card: int) -> int:
    return card & 15 if card & 15 < JOKER else 0


@shared
def count(at: Position, piles: int) -> int:
    total = 0
    while piles:
        total += at.sizes[first(piles)]
        piles &= piles - 1
    return total


@shared
def resize(at: Position, pile: int, size: int) -> None:
    at.sizes[pile] = size
    at.changed |= 1 << pile
    at.occupied = at.occupied & ~(1 << pile) | (size > 0) << pile


@shared
def put(at: Position, pile: int, card: int) -> None:
    set_card(at, pile, at.sizes[pile], card)
    resize(at, pile, at.sizes[pile] + 1)


@shared
def take(at: Position, pile: int) -> int:
    resize(at, pile, at.sizes[pile] - 1)
    return card_at(at, pile, at.sizes[pile])


@shared
def turned_up(run: Run, at: Position, card: int) -> int:
    if card & UNSEEN:
        at.revealed = 1
        if run.blind:
            return BLANK
    return card & FACE


@shared
def deal(run: Run, at: Position, source: int, target: int) -> None:
    """The top card, if there is one, goes face up on another pile."""
    if at.sizes[source]:
        put(at, target, turned_up(run, at, take(at, source)))


@shared
def turn(run: Run, at: Position, source: int, target: int, count: int, down: int) -> None:
    """Up to so many cards go over one by one, and lie face up unless they are to be `DOWN`."""
    left, size = at.sizes[source], at.sizes[target]
    count = min(count, left)
    for index in range(count):
        card = card_at(at, source, left - 1 - index)
        set_card(at, target, size + index, card | down if down else turned_up(run, at, card))
    resize(at, source, left - count)
    resize(at, target, size + count)


@shared
def copy(original: Position, other: Position, piles: int) -> None:
    """Makes two positions the same, given all the piles in which they differ."""
    while piles:
        pile = first(piles)
        piles &= piles - 1
        size = original.sizes[pile]
        other.words[pile, 0], other.words[pile, 1] = (
            original.words[pile, 0],
            original.words[pile, 1],
        )
        for word in range(2, (size + 7) >> 3):
            other.words[pile, word] = original.words[pile, word]
        other.sizes[pile], other.keys[pile] = size, original.keys[pile]
        other.costs[pile], other.stages[pile] = original.costs[pile], original.stages[pile]
    other.occupied, other.counters, other.key = original.occupied, original.counters, original.key
    other.cost, other.stage = original.cost, original.stage
    original.changed = other.changed = original.revealed = other.revealed = 0


@shared
def price(run: Run, at: Position, pile: int, cost: int) -> None:
    """Notes what a pile costs, and its part in the stage of the game."""
    stage = at.sizes[pile] * run.pace[pile]
    at.cost, at.stage = at.cost + cost - at.costs[pile], at.stage + stage - at.stages[pile]
    at.costs[pile], at.stages[pile] = cost, stage


@shared
def pack(laws: Laws, run: Run, at: Position, store: Array, piles: int) -> int:
    """Stores the piles that are new, and then where all lie, two to a word. Returns that place."""
    end = run.packed
    while piles:
        pile = first(piles)
        piles &= piles - 1
        run.places[pile], length = end, (at.sizes[pile] + 7) >> 3
        store[end] = at.costs[pile] << 8 | at.sizes[pile]
        store[end + 1], store[end + 2] = at.words[pile, 0], at.words[pile, 1]
        for word in range(2, length):
            store[end + 1 + word] = at.words[pile, word]
        end += 1 + length
    store[end], pairs = at.counters, (laws.piles + 1) >> 1
    for pair in range(pairs):
        store[end + 1 + pair] = run.places[2 * pair] | run.places[2 * pair + 1] << 32
    run.packed = end + 1 + pairs
    return end


@shared
def unpack(laws: Laws, run: Run, at: Position, store: Array, position: int) -> None:
    """Reads only the piles that the loaded node does not share."""
    at.counters, piles = store[position], 0
    for pile in range(laws.piles):
        place = store[position + 1 + (pile >> 1)] >> 32 * (pile & 1) & 0xFFFFFFFF
        piles |= (place != run.places[pile]) << pile
        run.places[pile] = place
    while piles:
        pile = first(piles)
        piles &= piles - 1
        place = run.places[pile]
        resize(at, pile, store[place] & 255)
        price(run, at, pile, store[place] >> 8)
        at.words[pile, 0], at.words[pile, 1] = store[place + 1], store[place + 2]
        for word in range(2, (at.sizes[pile] + 7) >> 3):
            at.words[pile, word] = store[place + 1 + word]
