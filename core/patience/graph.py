"""A solitaire as positions and the steps between them, for the coach and the solver."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import getitem
from typing import Any

from kibitz.core.cards import ACE, HIDDEN, PACK, Card, Cards
from kibitz.core.game import Move
from kibitz.core.patience import stocks
from kibitz.core.patience.board import Board
from kibitz.core.patience.memo import Memo, fitting
from kibitz.core.patience.piles import Pile, Role
from kibitz.core.patience.rules import Patience, Transfer

Key = tuple[Any, ...]
"""A position: the cards of each pile, then the redeals spent."""
Step = Transfer | Move

# What each feature adds to a position's cost.
COST = {
    "out": 6,
    "hidden": 12,
    "above": 2,
    "above own suit": 3,
    "break": 2,
    "mixed": 3,
    "pile": 3,
    "cell": 4,
    "talon": 6,
    "redeal": 30,
}
_PROTOCOL = ("moves", "refusal", "apply")


class _ShuffleError(Exception):
    """What comes next is chance."""


def _no_shuffle(cards: Sequence[Card]) -> Cards:
    raise _ShuffleError


def after(rules: Patience, board: Board, move: Move) -> Board | None:
    """The board after a move, unless it shuffles or shows a hidden card."""
    try:
        result = rules.apply(board, move, _no_shuffle)
    except _ShuffleError:
        return None
    return None if _unseen(result) < _unseen(board) else result


class Graph:
    """Piles that provably play alike are sorted in a key, so that their order does not count."""

    def __init__(self, rules: Patience, board: Board) -> None:
        self.rules, self._names = rules, list(rules.piles)
        self._alike = _alike(rules)
        self._kinds = {name: _kind(pile) for name, pile in rules.piles.items()}
        self._interchangeable = {name for group in self._alike for name in self._names[group]}
        self._plain = not _overrides(rules, *_PROTOCOL)
        self._own_goal = _overrides(rules, "won")
        self._to_clear = [self._names.index(name) for name in rules._to_clear]
        self._actions = list(rules.actions.values())
        self._base = _base(rules, board)
        self._costs = self._tables(self._cost, COST["redeal"])
        self._tangles = self._tables(self._tangle, 0)

    def key(self, board: Board) -> Key:
        piles: list[Any] = list(map(board.piles.__getitem__, self._names))
        for group in self._alike:
            piles[group] = sorted(piles[group])
        return (*piles, board.redeals)

    def board(self, key: Key) -> Board:
        return Board(dict(zip(self._names, key, strict=False)), key[-1])

    def is_won(self, key: Key) -> bool:
        if self._own_goal:
            return self.rules.won(self.board(key))
        return not any(map(key.__getitem__, self._to_clear))

    def cost(self, key: Key) -> int:
        """A guess at how far a position is from a win."""
        return sum(map(getitem, self._costs, key))

    def tangle(self, key: Key) -> int:
        """Counts what play undoes for good: cards hidden, undealt, out of order, or not home."""
        return sum(map(getitem, self._tangles, key))

    def steps(self, board: Board, *, hasty: bool = False) -> Iterator[tuple[Step, Board | None]]:
        """Each move and where it leads: `None` for a shuffle, or a card dealt unseen.

        Of equal empty piles only the first is tried, if they play alike or if `hasty`.
        """
        rules, piles, kinds = self.rules, board.piles, self._kinds
        if not self._plain:
            for move in rules.moves(board):
                yield move, after(rules, board, move)
            return
        tried: object = None
        for transfer in rules.transfers(board):
            source, start, size, target = transfer
            if not piles[target] and (hasty or target in self._interchangeable):
                previous, tried = tried, (source, start, kinds[target])
                moot = size == len(piles[source]) and (hasty or source in self._interchangeable)
                if previous == tried or (moot and kinds[source] == kinds[target]):
                    continue
            yield transfer, rules.carry(board, transfer)
        for action in self._actions:
            if action.ready.test((), action.pile, board):
                yield action.name, after(rules, board, action.name)

    def _tables(self, measure: Callable[[Pile, Cards], int], redeal: int) -> list[Memo[Any, int]]:
        def table(pile: Pile) -> Memo[Any, int]:
            return Memo(lambda cards: measure(pile, cards))

        shared = {self._kinds[name]: table(pile) for name, pile in self.rules.piles.items()}
        return [*(shared[self._kinds[name]] for name in self._names), Memo(lambda n: n * redeal)]

    def _breaks(self, pile: Pile, cards: Cards) -> int:
        """How many cards lie where they could not have been placed."""
        if not pile.accept or pile.role is not Role.TABLEAU:
            return 0
        fits = fitting(pile.accept._facts)
        return sum([a.face_up and b not in fits[(a,)] for a, b in pairwise(cards)])

    def _tangle(self, pile: Pile, cards: Cards) -> int:
        if pile.role is Role.FOUNDATION:
            return 0 if pile.lift else -2 * len(cards)
        if pile.role in (Role.TABLEAU, Role.CELL):
            held = len(cards) if self.rules._clear else 0
            return 2 * (held + cards.count(HIDDEN)) + self._breaks(pile, cards)
        return 0 if self.rules._clear else 2 * len(cards)

    def _cost(self, pile: Pile, cards: Cards) -> int:
        if pile.role is Role.FOUNDATION or not cards:
            return 0
        if self.rules._clear:
            if pile.role is Role.TABLEAU:
                return len(cards) * (19 + len(cards)) + COST["hidden"] * cards.count(HIDDEN)
            return -len(cards) if pile.role is Role.STOCK else 0
        cost = COST["out"] * len(cards)
        if pile.role is Role.CELL:
            return cost + COST["cell"]
        if pile.role is not Role.TABLEAU:
            return cost + COST["talon"] * len(cards) * (2 if pile.role is Role.RESERVE else 1)
        cost += COST["break"] * self._breaks(pile, cards)
        cost += COST["hidden"] * sum([not card.face_up for card in cards])
        if pile.accept and fitting(pile.accept._facts)[()]:
            cost += COST["pile"]
        if not self.rules._builds_home:
            mixed = [a.suit != b.suit or a.rank != b.rank + 1 for a, b in pairwise(cards)]
            return cost + COST["mixed"] * sum(mixed)
        lowest: dict[str, int] = {}
        least = 13
        for card in cards:
            if card.rank:
                order = (card.rank - self._base) % 13
                least = min(least, order)
                lowest[card.suit] = min(lowest.get(card.suit, 13), order)
                cost += COST["above"] if order > least else 0
                cost += COST["above own suit"] if order > lowest[card.suit] else 0
        return cost


def _unseen(board: Board) -> int:
    return sum([cards.count(HIDDEN) for cards in board.piles.values()])


def _overrides(rules: Patience, *methods: str) -> bool:
    return any(getattr(type(rules), name) is not getattr(Patience, name) for name in methods)


def _kind(pile: Pile) -> tuple[object, ...]:
    # `enough_room` tells cells from columns by the first letter of their names.
    return pile.role, pile.name[0], id(pile.lift), id(pile.accept)


def singled_out(rules: Patience) -> set[str] | None:
    """The piles that the rules treat in a way of their own; `None` if the game's own code might."""
    every = [rule for pile in rules.piles.values() for rule in (pile.lift, pile.accept) if rule]
    named = [rule._facts.singles_out for rule in every + [a.ready for a in rules.actions.values()]]
    own = _overrides(rules, "settle", "carry", "may_pull", "won", "transfers", *_PROTOCOL)
    own |= any(getattr(a.do, "__module__", "") != stocks.__name__ for a in rules.actions.values())
    if own or None in named or any(not part.once for part in rules._forced):
        return None
    return {name for names in named for name in names or ()}


def _alike(rules: Patience) -> list[slice]:
    """Runs of piles that nothing tells apart."""
    if (apart := singled_out(rules)) is None:
        return []
    groups, start = [], 0
    for kind, run in groupby(rules.piles.values(), lambda p: None if p.name in apart else _kind(p)):
        piles = list(run)
        if kind and len(piles) > 1 and piles[0].role in (Role.TABLEAU, Role.CELL):
            groups.append(slice(start, start + len(piles)))
        start += len(piles)
    return groups


def _base(rules: Patience, board: Board) -> int:
    """The rank that the foundations start from."""
    if not rules._builds_home:
        return ACE
    home = rules.piles[rules.home[0]]
    if cards := board.piles[home.name]:
        return cards[0].rank
    ranks = (c.rank for c in PACK if home.accept and home.accept.test((c,), home.name, board))
    return next(ranks, ACE)
