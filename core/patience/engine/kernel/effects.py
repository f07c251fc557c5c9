"""The steps that named moves and forced effects are made of."""

from kibitz.core.compiled import shared
from kibitz.core.patience.engine.kernel.conditions import allows, links
from kibitz.core.patience.engine.kernel.piles import (
    deal,
    put,
    rank,
    resize,
    take,
    top,
    turn,
    turned_up,
)
from kibitz.core.patience.engine.kernel.records import (
    DOWN,
    FACE,
    HAS_FILLED,
    REDEALS,
    SHUFFLED,
    UNSEEN,
    Laws,
    Position,
    Run,
    card_at,
    counter,
    first,
    mixed,
    set_card,
)

TURN, TURN_OVER, SPEND, DEAL_ROW, FILL, COLLECT_SUITS, COLLECT_FOURS = range(7)
CLOSE_UP, ROTATE, RESTOCK, GATHER = range(7, 11)


@shared
def perform(laws: Laws, run: Run, at: Position, begin: int, end: int) -> None:
    for step in range(begin, end):
        kind, a, b = laws.steps[step, 0], laws.steps[step, 1], laws.steps[step, 2]
        c, d = laws.steps[step, 3], laws.steps[step, 4]
        if kind == TURN:
            turn(run, at, a, b, c, 0)
        elif kind == TURN_OVER:
            resize(at, laws.stock, 0)
            turn(run, at, laws.waste, laws.stock, at.sizes[laws.waste], DOWN)
        elif kind == SPEND:
            at.counters += 1 << REDEALS
        elif kind == DEAL_ROW:
            _deal_row(laws, run, at, a, b)
        elif kind == FILL:
            _fill(laws, run, at, a, b, c, d)
        elif kind == COLLECT_SUITS:
            _collect_suits(laws, at, a, b, c)
        elif kind == COLLECT_FOURS:
            _collect_fours(laws, at, a, b)
        elif kind == CLOSE_UP:
            _close_up(laws, at, a)
        elif kind == ROTATE:
            _rotate(laws, at, a)
        else:
            _gather(laws, run, at, kind, a, b, c, d)


@shared
def flip(laws: Laws, run: Run, at: Position) -> None:
    """Turns over the face-down cards that have come free."""
    piles = laws.flippers & at.occupied & (at.changed | laws.covered)
    while piles:
        pile = first(piles)
        piles &= piles - 1
        is_free = at.sizes[pile] <= laws.turns_at[pile] and not laws.under[pile] & at.occupied
        if top(at, pile) == DOWN and is_free:
            put(at, pile, turned_up(run, at, take(at, pile)))


@shared
def _members(laws: Laws, listed: int) -> range:
    return range(listed + 1, listed + 1 + laws.listed[listed])


@shared
def _deal_row(laws: Laws, run: Run, at: Position, piles: int, skips_spaces: int) -> None:
    dealt = False
    for place in _members(laws, piles):
        if at.sizes[laws.listed[place]] or not skips_spaces:
            deal(run, at, laws.stock, laws.listed[place])
            dealt = True
    if not dealt:
        deal(run, at, laws.stock, laws.listed[piles + 1])


@shared
def _fill(
    laws: Laws, run: Run, at: Position, spaces: int, sources: int, when: int, once: int
) -> None:
    if (once and counter(at, HAS_FILLED)) or not allows(laws, at, when, 0, 0, 0, 0):
        return
    empty = ~at.occupied
    for place in _members(laws, spaces):
        if empty >> laws.listed[place] & 1:
            for source in _members(laws, sources):
                if at.sizes[laws.listed[source]]:
                    deal(run, at, laws.listed[source], laws.listed[place])
                    break
    at.counters |= once << HAS_FILLED


@shared
def _collect_suits(laws: Laws, at: Position, home: int, table: int, wrap: int) -> None:
    piles = at.changed & ~(1 << home)
    while piles:
        pile = first(piles)
        piles &= piles - 1
        while at.sizes[pile] >= 13:
            start = at.sizes[pile] - 13
            is_headed = wrap or rank(card_at(at, pile, start)) == 13
            if not is_headed or links(laws, at, table, pile, start, 13) < 12:
                break
            for _card in range(13):
                put(at, home, take(at, pile))


@shared
def _collect_fours(laws: Laws, at: Position, home: int, piles: int) -> None:
    for place in _members(laws, piles):
        pile = laws.listed[place]
        while at.sizes[pile] >= 4:
            start, alike = at.sizes[pile] - 4, 0
            for index in range(start, start + 4):
                card = card_at(at, pile, index)
                alike += card < DOWN and rank(card) == rank(card_at(at, pile, start)) > 0
            if alike < 4:
                break
            for index in range(start, start + 4):
                put(at, home, card_at(at, pile, index))
            resize(at, pile, start)


@shared
def _close_up(laws: Laws, at: Position, piles: int) -> None:
    gap = piles + 1
    for place in _members(laws, piles):
        pile = laws.listed[place]
        if at.sizes[pile]:
            if place != gap:
                for index in range(at.sizes[pile]):
                    put(at, laws.listed[gap], card_at(at, pile, index))
                resize(at, pile, 0)
            gap += 1


@shared
def _rotate(laws: Laws, at: Position, piles: int) -> None:
    for place in _members(laws, piles):
        pile = laws.listed[place]
        if at.sizes[pile]:
            put(at, pile, remove(at, pile, 0))


@shared
def remove(at: Position, pile: int, index: int) -> int:
    """Takes a card from anywhere in a pile."""
    card = card_at(at, pile, index)
    for above in range(index + 1, at.sizes[pile]):
        set_card(at, pile, above - 1, card_at(at, pile, above))
    resize(at, pile, at.sizes[pile] - 1)
    return card


@shared
def _gather(
    laws: Laws,
    run: Run,
    at: Position,
    kind: int,
    piles: int,
    shuffles: int,
    places: int,
    face_up: int,
) -> None:
    """Takes up some piles, and makes a new stock of them or deals them to their `places`."""
    held = 0
    for place in _members(laws, piles):
        pile = laws.listed[place]
        size = at.sizes[pile]
        for index in range(size):
            run.held[0, held + index] = card_at(at, pile, size - 1 - index if face_up else index)
        held += size
        resize(at, pile, 0)
    if shuffles:
        _shuffle(laws, run, at, held)
    if kind == RESTOCK:
        resize(at, laws.stock, 0)
    for index in range(held):
        nth = held - 1 - index if face_up or kind == RESTOCK else index
        # A place is a pile, with `DOWN` added where the card lies face down.
        goal = laws.listed[places + 1 + nth % laws.listed[places]]
        card = run.held[0, nth]
        put(at, goal & FACE, card | DOWN if goal & DOWN else turned_up(run, at, card))


@shared
def _shuffle(laws: Laws, run: Run, at: Position, size: int) -> None:
    """By the deal's own shuffle if that is known, and otherwise by the run's seed."""
    nth = counter(at, SHUFFLED)
    for index in range(size):
        card, place = run.held[0, index] & FACE, index
        while place and laws.alphabet[run.held[1, place - 1]] > laws.alphabet[card]:
            run.held[1, place] = run.held[1, place - 1]
            place -= 1
        run.held[1, place] = card
    for index in range(size):
        if nth < run.known_shuffles:
            run.held[0, index] = run.held[1, run.orders[nth, size, index]]
        else:
            left = size - index
            place = mixed(run.seed + (nth << 32) + (left << 48)) % left
            run.held[0, index] = run.held[1, place] | UNSEEN | DOWN
            run.held[1, place] = run.held[1, left - 1]
    at.revealed |= nth >= run.known_shuffles
    at.counters += (nth < 255) << SHUFFLED
