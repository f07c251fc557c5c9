"""A position's key and its cost. Both are sums over its piles, so only changed piles are read."""

from kibitz.core.compiled import shared
from kibitz.core.patience.engine.kernel.moves import is_folded
from kibitz.core.patience.engine.kernel.piles import count, price
from kibitz.core.patience.engine.kernel.records import (
    ABOVE,
    ABOVE_SUIT,
    ALL_CARDS,
    BLANK,
    BREAK,
    BREAK_ABOVE,
    BURIED,
    DOWN,
    EACH,
    FACE,
    FILLED,
    FIRST_TWO,
    HIDDEN,
    HIDDEN_DEEP,
    LOW_BOTTOM,
    MIXED,
    REDEALS,
    SIZE,
    SQUARED,
    TOP,
    UNSEEN,
    Laws,
    Position,
    Run,
    card_at,
    counter,
    first,
    has,
    mixed,
)

_ODD = 0x3779B97F4A7C15F5


@shared
def renew_key(laws: Laws, run: Run, at: Position) -> int:
    """Returns the position's key. Being a sum, it is blind to the order of like piles."""
    talon = 1 << laws.stock | 1 << laws.waste if run.folds and laws.endless else 0
    if at.changed & talon:
        at.changed |= talon
    piles = at.changed
    while piles:
        pile = first(piles)
        piles &= piles - 1
        key = _talon_key(laws, run, at, pile) if has(talon, pile) else _key(laws, run, at, pile)
        at.key += key - at.keys[pile]
        at.keys[pile] = key
    return at.key + at.counters * _ODD


@shared
def _key(laws: Laws, run: Run, at: Position, pile: int) -> int:
    size, keeps, key = at.sizes[pile], laws.keeps[pile], (run.kind[pile] + 1) << 40
    if keeps == ALL_CARDS:
        key = mixed(key * _ODD + (at.words[pile, 0] & run.telling & _bytes(size)))
        key += at.words[pile, 1] & run.telling & _bytes(size - 8)
        for word in range(2, (size + 7) >> 3):
            key = mixed(key) + (at.words[pile, word] & run.telling & _bytes(size - 8 * word))
    elif size:
        key += size if keeps & SIZE else 1
        if keeps & TOP:
            key += (card_at(at, pile, size - 1) & run.telling) << 8
        if keeps & FIRST_TWO:
            key += (at.words[pile, 0] & run.telling & _bytes(min(size, 2))) << 16
    return mixed(key)


@shared
def _bytes(count: int) -> int:
    """A mask for the first so many cards of a word."""
    half = 4 * max(0, min(count, 8))
    return ~(-1 << half << half)


@shared
def _talon_key(laws: Laws, run: Run, at: Position, pile: int) -> int:
    """With no limit on passes, a place in the stock that every pass comes to is as good as any."""
    turned, left = at.sizes[laws.waste], at.sizes[laws.stock]
    if pile == laws.waste:
        is_usual = is_folded(laws, run, at) and (left == 0 or turned % laws.turn == 0)
        return 0 if is_usual else mixed(turned + 1)
    key, telling = 1 << 30, run.telling & FACE
    for index in range(turned):
        key = (key ^ key >> 40 ^ card_at(at, laws.waste, index) & telling) * _ODD
    for index in range(left - 1, -1, -1):
        key = (key ^ key >> 40 ^ card_at(at, laws.stock, index) & telling) * _ODD
    return mixed(key)


@shared
def renew_cost(laws: Laws, run: Run, at: Position) -> int:
    """Returns a guess at how far the position is from a win."""
    piles = at.changed
    while piles:
        pile = first(piles)
        piles &= piles - 1
        size, cost = at.sizes[pile], 0
        if size:
            cost = run.weights[pile, FILLED] + size * run.weights[pile, EACH]
            cost += size * size * run.weights[pile, SQUARED] >> 3
            if has(run.detailed, pile):
                cost += _disorder(laws, run, at, pile)
        price(run, at, pile, cost)
    return at.cost + counter(at, REDEALS) * run.redeal_cost


@shared
def _disorder(laws: Laws, run: Run, at: Position, pile: int) -> int:
    """What a pile costs for the way that its cards lie."""
    size = at.sizes[pile]
    hidden = above = above_suit = breaks = breaks_above = unjoined = buried = 0
    least, lower = 15, DOWN
    # The least height met in each suit, in four bits each.
    suits = 0xFFFF
    for index in range(size):
        card = card_at(at, pile, index)
        face = BLANK if run.blind and card & UNSEEN else card & FACE
        hidden += card >= DOWN
        is_break = False
        if lower < DOWN and card < DOWN:
            is_break = not has(laws.link[pile, lower], card)
            unjoined += not is_break and not has(laws.bond[pile, lower], card)
        breaks += is_break
        lower = card
        if face == BLANK:
            continue
        height, shift = run.height[face], face >> 4 << 2
        in_suit = suits >> shift & 15
        above += height > least
        breaks_above += height > least and is_break
        above_suit += height > in_suit
        buried += (15 - height) * (15 - height) * (size - 1 - index)
        least = min(least, height)
        suits ^= (in_suit ^ min(in_suit, height)) << shift
    bottom = card_at(at, pile, 0)
    is_low = bottom >= DOWN or run.height[bottom] < 12
    cost: int = hidden * run.weights[pile, HIDDEN] + is_low * run.weights[pile, LOW_BOTTOM]
    cost += (hidden > 0) * (size - hidden) * run.weights[pile, HIDDEN_DEEP] >> 2
    cost += above * run.weights[pile, ABOVE] + above_suit * run.weights[pile, ABOVE_SUIT]
    cost += breaks * run.weights[pile, BREAK] + breaks_above * run.weights[pile, BREAK_ABOVE]
    cost += unjoined * run.weights[pile, MIXED]
    cost += buried * run.weights[pile, BURIED] >> 10
    return int(cost)


@shared
def is_stranded(laws: Laws, at: Position) -> bool:
    """Whether too few cards are left on the table for the stock ever to be dealt."""
    if not laws.row or not at.changed & laws.homes or not at.sizes[laws.stock]:
        return False
    return count(at, at.occupied & ~laws.homes & ~(1 << laws.stock)) < laws.row
