"""What it takes to win, what a position scores, and how near it is to a win."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from msgspec import structs

from kibitz.core.cards import Cards
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions.base import Condition, Rule, demand, demand_text
from kibitz.core.patience.data import Data, Lookup, Piles, Role, Where, where
from kibitz.core.text import _, ngettext

_HOMES = where(Role.FOUNDATION)
IN_PLAY = where(role for role in Role if role is not Role.FOUNDATION)
Measure = Callable[[Board], int]


def _count(board: Board, piles: Where) -> int:
    return sum([len(board.piles[name]) for name in piles.names])


class Goal(Data, frozen=True):
    @property
    def text(self) -> str:
        raise NotImplementedError

    def won(self, board: Board) -> bool:
        raise NotImplementedError

    def points(self, board: Board) -> int:
        raise NotImplementedError

    def progress(self, board: Board) -> int | None:
        """`None` if the searches can tell from the piles."""
        return None


class Home(Goal, frozen=True):
    piles: Where = IN_PLAY
    homes: Where = _HOMES

    @property
    def text(self) -> str:
        if len(self.homes.names) == 1:
            return _("Move every card to the foundation.")
        return _("Move every card to the foundations.")

    def won(self, board: Board) -> bool:
        return not any(map(board.piles.get, self.piles.names))

    def points(self, board: Board) -> int:
        return _count(board, self.homes)


class Clears(Goal, frozen=True):
    piles: Where
    spare: int = 0
    dealt: int = 0

    def bound(self, table: Lookup, here: str = "") -> Clears:
        cleared = self.piles.bound(table)
        piles = [table.piles[name] for name in cleared.names]
        dealt = sum(pile.down + pile.up + len(pile.start) for pile in piles)
        dealt += sum(table.order.count(pile.name) for pile in piles if pile.role is Role.STOCK)
        return structs.replace(self, piles=cleared, dealt=dealt)

    @property
    def text(self) -> str:
        if self.spare == 1:
            return _("Discard all but one card.")
        if self.spare:
            return ngettext(
                "Discard all but {count} card.", "Discard all but {count} cards.", self.spare
            )
        if self.piles.wanted == IN_PLAY.wanted:
            return _("Discard every card.")
        if self.piles.wanted == (Role.TABLEAU,):
            return _("Clear the tableau.")
        return _("Empty {piles}.", piles=self.piles.title)

    def won(self, board: Board) -> bool:
        if self.spare:
            return _count(board, self.piles) <= self.spare
        return not any(map(board.piles.get, self.piles.names))

    def points(self, board: Board) -> int:
        return self.dealt - _count(board, self.piles)


class Sorts(Goal, frozen=True):
    words: str
    order: Condition
    size: int
    tableau: Where = where(Role.TABLEAU)
    in_play: Where = IN_PLAY
    homes: Where = _HOMES

    @property
    def text(self) -> str:
        return self.words

    def _links(self, cards: Cards) -> int:
        return sum([a.face_up and self.order.joins(a, b) for a, b in pairwise(cards)])

    def _sorted(self, board: Board) -> int:
        piles = (board.piles[name] for name in self.tableau.names)
        whole = [c for c in piles if len(c) == self.size and self._links(c) == self.size - 1]
        return len(whole) * self.size

    def won(self, board: Board) -> bool:
        return self._sorted(board) == _count(board, self.in_play)

    def points(self, board: Board) -> int:
        return self._sorted(board) + _count(board, self.homes)

    def progress(self, board: Board) -> int:
        piles = [board.piles[name] for name in self.tableau.names]
        hidden = sum([not card.face_up for cards in piles for card in cards])
        return sum(map(self._links, piles)) + 2 * (_count(board, self.homes) - hidden)


class Aim(Goal, frozen=True):
    words: str
    score: Measure
    target: int
    when: Condition | None
    measure: Measure | None

    @property
    def text(self) -> str:
        return self.words

    def won(self, board: Board) -> bool:
        is_over = not self.when or self.when.test((), "", board)
        return bool(is_over) and self.score(board) >= self.target

    def points(self, board: Board) -> int:
        return self.score(board)

    def progress(self, board: Board) -> int:
        return (self.measure or self.score)(board)


def clears(piles: Piles | None = None, *, spare: int = 0) -> Goal:
    """The aim is to empty some piles, or all but the foundations, of all but `spare` cards."""
    return Clears(IN_PLAY if piles is None else where(piles), spare)


def sorts(text: str, order: Rule, size: int = 13) -> Goal:
    """The aim is to have all the cards in play in tableau piles of one `sequence` and size."""
    demand_text(text, "sorts")
    demand(order, "The order to sort the cards into")
    return Sorts(text, order._data, size)


def aim(
    text: str, points: int, *, when: Rule | None = None, progress: Measure | None = None
) -> Callable[[Measure], Goal]:
    """Decorates a function that scores a board. So many `points` win, `when` a rule holds.

    Hints and the solver follow the score, unless `progress` is a better guide.
    """
    demand_text(text, "aim")
    return lambda score: Aim(text, score, points, when._data if when else None, progress)
