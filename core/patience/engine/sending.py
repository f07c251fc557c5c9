"""Which cards a search may send home without a choice, from a given position on."""

from itertools import pairwise

from kibitz.core.cards import ACE
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions import cards as on_cards
from kibitz.core.patience.conditions import elsewhere
from kibitz.core.patience.conditions.base import Both, Condition, Either, Said
from kibitz.core.patience.conditions.orders import rank_at
from kibitz.core.patience.engine.dominance import of_kind
from kibitz.core.patience.engine.kernel.records import NONE_GO, SPARE_GO, UNWANTED_GO, Laws
from kibitz.core.patience.engine.model import Model
from kibitz.core.patience.engine.tables import FACES, conjuncts
from kibitz.core.patience.piles import Pile
from kibitz.core.patience.rules import Patience


def sending(model: Model, board: Board) -> tuple[int, int]:
    """The kind of cards that go, and the starting rank."""
    laws, rules = model.laws, model.rules
    if not laws.copies:
        return (UNWANTED_GO if laws.loners else NONE_GO), ACE
    accepts = [rules.piles[name].accept for name in rules.home]
    parts = [part for accept in accepts if accept for part in conjuncts(accept._data)]
    bases: set[int | None] = {part.rank for part in of_kind(elsewhere.Starts, parts)} or {
        part.rank(board) for part in of_kind(elsewhere.StartsLike, parts)
    }
    is_open = any(part.rank(board) is None for part in of_kind(elsewhere.StartsLike, model.data))
    base = bases.pop()
    if bases or is_open or base is None or not _homes_are_in_order(rules, board, base):
        return NONE_GO, ACE
    in_order = all(
        _runs_are_in_order(laws, number, rules.piles[name], board)
        for number, name in enumerate(model.names)
        if name not in rules.home
    )
    return (SPARE_GO if in_order else UNWANTED_GO), base


def _homes_are_in_order(rules: Patience, board: Board, base: int) -> bool:
    """A cheat, or a position from a file, may have left them otherwise."""
    return all(
        (card.rank, card.suit) == (rank_at(base + height), board.piles[name][0].suit)
        for name in rules.home
        for height, card in enumerate(board.piles[name])
    )


def _runs_are_in_order(laws: Laws, number: int, pile: Pile, board: Board) -> bool:
    """Whether a run that leaves this pile can always be taken apart from its top instead."""
    if not pile.lift:
        return True
    if not _lifts_one(pile.lift._data):
        return False
    join = laws.join[number]
    if not (join & ~laws.lies_on).any():
        return True
    showing = [FACES[card] for card in board.piles[pile.name] if card.face_up]
    return all(laws.lies_on[lower] >> upper & 1 for lower, upper in pairwise(showing))


def _lifts_one(lift: Condition) -> bool:
    match lift:
        case Both(first, second):
            return _lifts_one(first) and _lifts_one(second)
        case Either(first, second):
            return _lifts_one(first) or _lifts_one(second)
        case Said(inner):
            return _lifts_one(inner)
    single = (on_cards.OneCard, on_cards.AnyRun, on_cards.Sequence, elsewhere.Uncovered)
    return isinstance(lift, single)
