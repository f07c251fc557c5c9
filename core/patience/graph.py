"""A solitaire as positions and the steps between them, for the coach and the solver."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from operator import getitem
from typing import Any

from msgspec import structs

from kibitz.core.cards import ACE, HIDDEN, PACK, Card, Cards
from kibitz.core.game import Move, Shuffle
from kibitz.core.patience.board import Board, Transfer
from kibitz.core.patience.conditions.elsewhere import Empty, Filled
from kibitz.core.patience.data import Role, Where
from kibitz.core.patience.effects import CloseUp, Fill
from kibitz.core.patience.goals import Clears, Home
from kibitz.core.patience.memo import Memo, fitting
from kibitz.core.patience.piles import Discards, Pile
from kibitz.core.patience.redeals import Gather, Rotate
from kibitz.core.patience.rules import Patience
from kibitz.core.patience.stocks import GatherAndDeal

Key = tuple[Any, ...]
"""A position: the cards of each pile, then the rest of the board."""
Measure = Callable[[Board], int | None]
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
    "progress": 8,
}
_PROTOCOL = ("moves", "refusal", "apply")


class _ShuffleError(Exception):
    """What comes next is chance."""


def _no_shuffle(cards: Sequence[Card]) -> Cards:
    raise _ShuffleError


def after(
    rules: Patience, board: Board, move: Move, shuffle: Shuffle = _no_shuffle
) -> Board | None:
    """The board after a move, unless it shows a hidden card or needs a shuffle that is unknown."""
    try:
        result = rules.apply(board, move, shuffle)
    except _ShuffleError:
        return None
    return None if _unseen(result) < _unseen(board) else result


class Graph:
    """Piles that provably play alike are sorted in a key, so that their order does not count."""

    def __init__(self, rules: Patience, board: Board, progress: Measure | None = None) -> None:
        self.rules, self._names = rules, list(rules.piles)
        piles, goal = list(rules.piles.values()), rules._spec.goal
        to_clear = goal.piles.names if isinstance(goal, Home | Clears) else ()
        self._to_clear = [self._names.index(name) for name in to_clear]
        self._counted = set(to_clear)
        self._kinds = {pile.name: (*_kind(pile), pile.name in to_clear) for pile in piles}
        self._apart = singled_out(rules)
        self._alike = self._runs_of_like_piles()
        self._interchangeable = {name for group in self._alike for name in self._names[group]}
        self._unordered = [n for n, pile in enumerate(piles) if self._is_unordered(pile)]
        self._plain = not _overrides(rules, *_PROTOCOL)
        has_spares = isinstance(goal, Clears) and goal.spare
        self._own_goal = _overrides(rules, "won") or not to_clear or has_spares
        self._order_lasts = not rearranges(rules)
        progress = progress or rules.progress
        self._progress = progress if progress(board) is not None else None
        self.expense = 1 + len(piles) // 10 if self._progress else 1
        """How many plain steps take as long as one here, where a measure reads every pile."""
        self._shortfalls = Memo(self._shortfall)
        self._actions = list(rules.actions.values())
        self._base = _base(rules, board)
        self._costs = self._tables(self._cost, COST["redeal"])
        self._tangles = self._tables(self._tangle, 0)

    def key(self, board: Board) -> Key:
        piles: list[Any] = list(map(board.piles.__getitem__, self._names))
        for group in self._alike:
            piles[group] = sorted(piles[group])
        for index in self._unordered:
            piles[index] = tuple(sorted(piles[index]))
        # The kit's own rules never read which batch is showing, or which piles were seen.
        if self._keeps_all:
            return (*piles, board[1:])
        return (*piles, _rest(board.redeals, board.counters))

    def board(self, key: Key) -> Board:
        return Board(dict(zip(self._names, key, strict=False)), *key[-1])

    def is_won(self, key: Key) -> bool:
        if self._own_goal:
            return self.rules.won(self.board(key))
        return not any(map(key.__getitem__, self._to_clear))

    def cost(self, key: Key) -> int:
        """A guess at how far a position is from a win."""
        if self._progress:
            return COST["progress"] * self.tangle(key) + COST["redeal"] * int(key[-1][0])
        return sum(map(getitem, self._costs, key))

    def tangle(self, key: Key) -> int:
        """Counts what play undoes for good: cards hidden, undealt, out of order, or not home."""
        if self._progress:
            return self._shortfalls[key]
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
        if self._progress and self._keeps_all:
            # The game's own measure may prefer one space to another.
            hasty = False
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

    def _shortfall(self, key: Key) -> int:
        board = self.board(key)
        progress = self._progress(board) if self._progress else None
        return _unseen(board) - (progress or 0)

    def _runs_of_like_piles(self) -> list[slice]:
        """Runs of piles that nothing tells apart."""
        if (apart := self._apart) is None:
            return []
        groups, start = [], 0
        for kind, run in groupby(self._names, lambda name: name not in apart and self._kinds[name]):
            names = list(run)
            role = self.rules.piles[names[0]].role
            if kind and len(names) > 1 and role in (Role.TABLEAU, Role.CELL):
                groups.append(slice(start, start + len(names)))
            start += len(names)
        return groups

    @property
    def _keeps_all(self) -> bool:
        """The game's own code might read anything, so a key may forget nothing."""
        return self._apart is None

    def _is_unordered(self, pile: Pile) -> bool:
        if isinstance(pile, Discards):
            return True
        if self._apart is None or pile.name in self._apart or not self._alike:
            return False
        # Suits that go home together arrive in the order of their piles, which a key forgets.
        is_playable = pile.accept or pile.lift or pile.pull
        return pile.role is Role.FOUNDATION and not is_playable

    def _tables(self, measure: Callable[[Pile, Cards], int], redeal: int) -> list[Memo[Any, int]]:
        def table(pile: Pile) -> Memo[Any, int]:
            return Memo(lambda cards: measure(pile, cards))

        redeals: Memo[Any, int] = Memo(lambda rest: rest[0] * redeal)
        shared = {self._kinds[name]: table(pile) for name, pile in self.rules.piles.items()}
        return [*(shared[self._kinds[name]] for name in self._names), redeals]

    def _breaks(self, pile: Pile, cards: Cards) -> int:
        """How many cards lie where they could not have been placed."""
        if not pile.accept or pile.role is not Role.TABLEAU or self.rules._clear:
            return 0
        fits = fitting(pile.accept._data)
        return sum([a.face_up and b not in fits[(a,)] for a, b in pairwise(cards)])

    def _tangle(self, pile: Pile, cards: Cards) -> int:
        if pile.role is Role.FOUNDATION:
            return 0 if pile.lift else -2 * len(cards)
        if self.rules._clear:
            return 2 * (len(cards) + cards.count(HIDDEN)) if pile.name in self._counted else 0
        if pile.role in (Role.TABLEAU, Role.CELL):
            return 2 * cards.count(HIDDEN) + (self._breaks(pile, cards) if self._order_lasts else 0)
        return 2 * len(cards)

    def _cost(self, pile: Pile, cards: Cards) -> int:
        if pile.role is Role.FOUNDATION or not cards:
            return 0
        if self.rules._clear:
            if pile.role in (Role.STOCK, Role.WASTE):
                weight = 10 if pile.name in self._counted else 0
                return len(cards) * (weight - (pile.role is Role.STOCK))
            return len(cards) * (19 + len(cards)) + COST["hidden"] * cards.count(HIDDEN)
        cost = COST["out"] * len(cards)
        if pile.role is Role.CELL:
            return cost + COST["cell"]
        if pile.role is not Role.TABLEAU:
            return cost + COST["talon"] * len(cards) * (2 if pile.role is Role.RESERVE else 1)
        cost += COST["break"] * self._breaks(pile, cards)
        cost += COST["hidden"] * sum([not card.face_up for card in cards])
        if pile.accept and fitting(pile.accept._data)[()]:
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


@cache
def _rest(redeals: int, counters: tuple[tuple[str, int], ...]) -> tuple[Any, ...]:
    """All of a board but its piles, as one object for the many keys that have it."""
    return Board({}, redeals, counters=counters)[1:]


def _kind(pile: Pile) -> tuple[object, ...]:
    # `enough_room` tells cells from columns by the first letter of their names.
    rules = [rule and rule._data for rule in (pile.lift, pile.accept, pile.pull)]
    return pile.role, pile.name[0], pile.turns, pile.landing, pile.pull_limit, pile.stacked, *rules


def rearranges(rules: Patience) -> bool:
    """Whether one card more or less decides where the others will lie."""
    gathers = [d for d in rules._spec.data if isinstance(d, Gather | GatherAndDeal)]
    shifts = any(isinstance(data, Rotate | CloseUp) for data in rules._spec.data)
    return shifts or any(not gather.shuffles for gather in gathers)


def singled_out(rules: Patience) -> set[str] | None:
    """The piles that the rules treat in a way of their own; `None` if the game's own code might."""
    own = ("settle", "carry", "may_pull", "won", "progress", "transfers", *_PROTOCOL)
    if rules._spec.has_own_code or _overrides(rules, *own):
        return None
    named = {name for data in rules._spec.data if isinstance(data, Where) for name in data.names}
    # Every stock asks whether its waste is empty, which the top card is enough to tell.
    asks_more = [d for d in rules._spec.data if not isinstance(d, Empty | Filled | Where)]
    fields = [value for data in asks_more for value in structs.astuple(data)]
    reads_waste = any(isinstance(value, Where) and "waste" in value.names for value in fields)
    fills = any(isinstance(data, Fill) for data in asks_more)
    return named if reads_waste or fills else named - {"waste"}


def _base(rules: Patience, board: Board) -> int:
    """The rank that the foundations start from."""
    if not rules._builds_home:
        return ACE
    home = rules.piles[rules.home[0]]
    if cards := board.piles[home.name]:
        return cards[0].rank
    ranks = (c.rank for c in PACK if home.accept and home.accept.test((c,), home.name, board))
    return next(ranks, ACE)
