"""The kit's conditions, and its goals."""

from kibitz.core.compiled import shared
from kibitz.core.patience.engine.kernel.piles import count, rank, top
from kibitz.core.patience.engine.kernel.records import (
    DOWN,
    FACE,
    REDEALS,
    YES,
    Laws,
    Position,
    card_at,
    counter,
    first,
    has,
)

ONE_CARD, ROOM, ON_TOP, HOLDS, STARTS_LIKE, COMES_FROM, EMPTY, FILLED, REDEALT = range(9)
SEQUENCE, WHOLE_PILE, BOTTOM_CARD, KEEPS, IN_ORDER, FOUNDED_ON, DOWN_TO = range(9, 16)
SHOWING, RANK_IN, ONE_WAY = range(16, 19)


@shared
def allows(
    laws: Laws, at: Position, test: int, pile: int, source: int, start: int, size: int
) -> bool:
    """Follows a chain of tests of `pile`, about `size` cards of `source` from `start` on."""
    # Most moves need no test but the tables, and this much is small enough to be inlined.
    return test == YES or _passes(laws, at, test, pile, source, start, size)


@shared
def _passes(
    laws: Laws, at: Position, test: int, pile: int, source: int, start: int, size: int
) -> bool:
    while test >= 0:
        kind, a, b = laws.tests[test, 0], laws.tests[test, 1], laws.tests[test, 2]
        card = card_at(at, source, start) & FACE
        if kind == ONE_CARD:
            holds = size == 1
        elif kind == ROOM:
            cells, columns = (a & ~at.occupied).bit_count(), (b & ~at.occupied).bit_count()
            holds = size == 1 or size <= (cells + 1) << min(columns, 8)
        elif kind == ON_TOP:
            holds = has(laws.tables[a, top(at, pile)], card)
        elif kind == HOLDS:
            holds = at.sizes[pile] + size <= a
        elif kind == COMES_FROM:
            holds = has(a, source) or (b != 0 and at.sizes[pile] > 0)
        elif kind == EMPTY:
            holds = a & at.occupied == 0
        elif kind == FILLED:
            holds = a & ~at.occupied == 0
        elif kind == REDEALT:
            holds = a <= counter(at, REDEALS) <= b
        elif kind == SEQUENCE:
            holds = links(laws, at, a, source, start, size) >= size - 1
        elif kind == WHOLE_PILE:
            holds = size == at.sizes[source]
        elif kind == KEEPS:
            holds = size < at.sizes[pile]
        elif kind == DOWN_TO:
            holds = count(at, a) <= b
        elif kind == SHOWING:
            holds = _is_showing(laws, at, a, b & ~(1 << source), card)
        else:
            holds = _suits_pile(laws, at, kind, a, b, pile, card)
        test = laws.tests[test, 3] if holds else laws.tests[test, 4]
    return test == YES


@shared
def _suits_pile(laws: Laws, at: Position, kind: int, a: int, b: int, pile: int, card: int) -> bool:
    """The tests that read cards beneath the top."""
    size: int = at.sizes[pile]
    bottom: int = card_at(at, pile, 0) if size else card
    if kind == STARTS_LIKE:
        model = _first_with(laws, at, a, 1)
        return (
            size > 0 or model < 0 or rank(card) == (rank(card_at(at, model, 0)) + b + 12) % 13 + 1
        )
    if kind == BOTTOM_CARD:
        return size > 0 and bottom == card
    if kind == FOUNDED_ON:
        return rank(bottom) == a
    if kind == IN_ORDER:
        is_next: bool = size < laws.listed[a] and laws.listed[a + 1 + size] == rank(card)
        return is_next and has(laws.tables[b, top(at, pile)], card)
    if kind == ONE_WAY:
        model = _first_with(laws, at, a, 2)
        if size == 0 or model < 0:
            return True
        way = rank(card_at(at, model, 1)) - rank(card_at(at, model, 0))
        return (rank(card) - rank(card_at(at, pile, size - 1)) - way) % 13 == 0
    return _has_rank(at, a, rank(card))


@shared
def _first_with(laws: Laws, at: Position, piles: int, least: int) -> int:
    for place in range(piles + 1, piles + 1 + laws.listed[piles]):
        pile: int = laws.listed[place]
        if at.sizes[pile] >= least:
            return pile
    return -1


@shared
def _has_rank(at: Position, piles: int, wanted: int) -> bool:
    while piles:
        pile, found = first(piles), False
        piles &= piles - 1
        for index in range(at.sizes[pile]):
            found |= rank(card_at(at, pile, index)) == wanted
        if not found:
            return False
    return True


@shared
def _is_showing(laws: Laws, at: Position, table: int, piles: int, card: int) -> bool:
    piles &= at.occupied
    while piles:
        if has(laws.tables[table, top(at, first(piles))], card):
            return True
        piles &= piles - 1
    return False


@shared
def links(laws: Laws, at: Position, table: int, pile: int, start: int, size: int) -> int:
    """How many cards of a run follow the one beneath."""
    total = 0
    for index in range(start + 1, start + size):
        lower, upper = card_at(at, pile, index - 1), card_at(at, pile, index)
        total += lower < DOWN and upper < DOWN and has(laws.tables[table, lower], upper)
    return total


@shared
def is_won(laws: Laws, at: Position) -> bool:
    left = at.occupied & laws.to_clear
    if laws.spare:
        return count(at, left) <= laws.spare
    if left & ~laws.to_sort:
        return False
    while left:
        pile, size = first(left), laws.sorted_size
        left &= left - 1
        # The order to sort into is always the first table.
        if at.sizes[pile] != size or links(laws, at, 0, pile, 0, size) < size - 1:
            return False
    return True
