"""Finds a card that can never leave its place, which a search may take for ever to see."""

from itertools import pairwise

import numpy as np

from kibitz.core.cards import KING, Card, Cards
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions.base import Condition
from kibitz.core.patience.conditions.cards import OneCard
from kibitz.core.patience.conditions.orders import Order
from kibitz.core.patience.data import Role, Where
from kibitz.core.patience.effects import CollectSuits, Fill
from kibitz.core.patience.engine.kernel.moves import PAIRS
from kibitz.core.patience.engine.kernel.records import DOWN
from kibitz.core.patience.engine.model import Model
from kibitz.core.patience.engine.tables import FACES, conjuncts, mask
from kibitz.core.patience.goals import Clears, Home
from kibitz.core.patience.stocks import DealRow, Turn, TurnAside, TurnOver

_KEEP_COLUMNS = (Condition, Where, Order, DealRow, Turn, TurnOver, CollectSuits)
"""None of these takes a card from the middle of a column."""
_KEEP_PLACES = (Condition, Where, Order, Turn, TurnAside, TurnOver, Fill)
_TALON = {"stock", "turned", "waste"}

Place = tuple[str, int]


def is_locked(model: Model, board: Board) -> bool:
    return _is_buried(model, board) or _lacks_partners(model, board)


def _is_buried(model: Model, board: Board) -> bool:
    """In an easier game, a card that was once free stays free, and there is always a space."""
    rules, laws = model.rules, model.laws
    is_plain = all(isinstance(part, _KEEP_COLUMNS) for part in model.data)
    is_plain &= CollectSuits(wrap=True) not in model.data
    if not is_plain or rules._twins or laws.pullers or laws.landing.any():
        return False
    accepts = [accept._data for name in rules.home if (accept := rules.piles[name].accept)]
    goes_singly = all(OneCard() in conjuncts(accept) for accept in accepts)
    if not (goes_singly and isinstance(rules._spec.goal, Home)):
        return False
    columns = {model.names.index(name): board.piles[name] for name in rules.named(Role.TABLEAU)}
    blocked = {card.up for cards in columns.values() for card in cards[:-1]}
    while True:
        takes = _ever_placed(model, blocked)
        freed = {
            cards[index].up
            for pile, cards in columns.items()
            for index in range(len(cards) - 1)
            if _can_leave(model, pile, cards[index + 1 :], blocked, takes)
        }
        if not freed & blocked:
            break
        blocked -= freed
    collects = CollectSuits(wrap=False) in model.data
    # A card that stays on the one before it in its suit may still be collected.
    return any(
        lower.up in blocked and not (collects and FACES[lower.up] == FACES[upper.up] + 1)
        for cards in columns.values()
        for lower, upper in pairwise(cards)
    )


def _ever_placed(model: Model, blocked: set[Card]) -> int:
    """The cards that some pile might take, with no blocked card on its top."""
    laws = model.laws
    free = [FACES[card] for card in model.rules.pack if card not in blocked]
    cards = 0
    for pile in range(laws.piles):
        cards |= int(np.bitwise_or.reduce(laws.fit[pile, [0, DOWN, *free]]))
    if CollectSuits(wrap=False) in model.data:
        cards |= mask(code for card, code in FACES.items() if card.rank == KING)
    return cards


def _can_leave(model: Model, pile: int, run: Cards, blocked: set[Card], takes: int) -> bool:
    """Whether the first card of a run might be lifted, with or without the rest, and placed."""
    if not takes >> FACES[run[0].up] & 1:
        return False
    if CollectSuits(wrap=False) in model.data and run[0].rank == KING:
        return True
    for card, upper in pairwise(run):
        if card.up not in blocked:
            return True
        if not (card.face_up and model.laws.join[pile, FACES[card]] >> FACES[upper.up] & 1):
            return False
    return True


def _lacks_partners(model: Model, board: Board) -> bool:
    """Where cards leave only in pairs, each needs a partner that lies neither over nor under it."""
    rules, laws, goal = model.rules, model.laws, model.rules._spec.goal
    afield = range(len(rules.home), laws.piles)
    only_pairs = all(laws.landing[n] == PAIRS or not laws.fit[n].any() for n in afield)
    filled = {name for part in model.data if isinstance(part, Fill) for name in part.spaces.names}
    is_plain = all(isinstance(part, _KEEP_PLACES) for part in model.data) and filled <= _TALON
    if not (only_pairs and is_plain and isinstance(goal, Clears)) or goal.spare:
        return False
    sources = [each for part in model.data if isinstance(part, Fill) for each in part.sources]
    moves_otherwise = laws.fit[afield, 0].any() or laws.givers & laws.homes or laws.join.any()
    if moves_otherwise or any(set(source.names) - _TALON for source in sources):
        return False
    pairs = np.bitwise_or.reduce(laws.fit[afield], axis=0).tolist()
    alone = int(np.bitwise_or.reduce(laws.fit[: len(rules.home)], axis=None))
    cards = {
        (name, index): FACES[card.up]
        for name in rules._afield
        for index, card in enumerate(board.piles[name])
    }
    over = {name: _piles_over(model, board, name) for name in rules._afield}

    def could_pair(one: Place, other: Place) -> bool:
        (name, _index), (other_name, _other_index) = one, other
        if name == other_name:
            is_loose = name in _TALON or rules.piles[name] in rules._pulls
            return one != other and is_loose and fit(one, other)
        return name not in over[other_name] and other_name not in over[name] and fit(one, other)

    def fit(one: Place, other: Place) -> bool:
        return bool(pairs[cards[one]] >> cards[other] & 1 or pairs[cards[other]] >> cards[one] & 1)

    needy = [
        p for p in cards if p[0] in set(goal.piles.names) - _TALON and not alone >> cards[p] & 1
    ]
    partners = {one: [other for other in cards if could_pair(one, other)] for one in needy}
    taken: dict[Place, Place] = {}
    return not all(_finds_partner(one, partners, taken, set()) for one in needy)


def _piles_over(model: Model, board: Board, name: str) -> set[str]:
    """Those that must be empty before a card can leave this one."""
    over, waiting = set[str](), [name]
    while waiting:
        covers = model.rules.piles[waiting.pop()].under or ()
        new = [cover for cover in covers if board.piles[cover] and cover not in {*over, *_TALON}]
        over.update(new)
        waiting += new
    return over


def _finds_partner(
    one: Place, partners: dict[Place, list[Place]], taken: dict[Place, Place], tried: set[Place]
) -> bool:
    """Takes a free partner, or one whose card can find another."""
    for other in partners[one]:
        if other not in tried:
            tried.add(other)
            if other not in taken or _finds_partner(taken[other], partners, taken, tried):
                taken[other] = one
                return True
    return False
