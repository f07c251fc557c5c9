"""The usual things that happen by themselves: filling, closing up, collecting and sinking."""

from __future__ import annotations

from kibitz.core.cards import KING, PACK, SUITS, Cards
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions.base import Condition, Rule
from kibitz.core.patience.conditions.orders import DOWN, SAME_SUIT, Order, any_card
from kibitz.core.patience.data import Data, Piles, Role, Where, where
from kibitz.core.patience.draft import group
from kibitz.core.patience.piles import ANYWHERE, Discards, Forced, Pile
from kibitz.core.scene import Point
from kibitz.core.text import _

_TABLEAU = where(Role.TABLEAU)


class Effect(Data, frozen=True):
    @property
    def text(self) -> str:
        raise NotImplementedError

    def __call__(self, board: Board) -> Board:
        raise NotImplementedError


class Fill(Effect, frozen=True):
    spaces: Where
    sources: tuple[Where, ...]
    when: Condition | None = None
    once: bool = False

    @property
    def text(self) -> str:
        spaces, first, last = self.spaces.title, self.sources[0].title, self.sources[-1].title
        if len(self.sources) == 1:
            text = _("An empty place in {spaces} is filled at once from {first}.")
        else:
            text = _("An empty place in {spaces} is filled at once from {first}, or else {last}.")
        return text.format(spaces=spaces, first=first, last=last)

    def __call__(self, board: Board) -> Board:
        spaces = [name for name in self.spaces.names if not board.piles[name]]
        is_done = board.counter("filled") if self.once else not spaces
        if is_done:
            return board
        if self.when and not self.when.test((), "", board):
            return board
        for space in spaces:
            sources = (name for each in self.sources for name in each.names if board.piles[name])
            if source := next(sources, None):
                board = board.move(source, space)
        return board.counted(filled=1) if self.once else board


class CloseUp(Effect, frozen=True):
    piles: Where

    @property
    def text(self) -> str:
        return _("The cards close up towards the top left, and keep their order.")

    def __call__(self, board: Board) -> Board:
        names = self.piles.names
        held = [cards for name in names if (cards := board.piles[name])]
        held += [()] * (len(names) - len(held))
        return board.put(dict(zip(names, held, strict=True)))


_WHOLE = {tuple(card for card in reversed(PACK) if card.suit == suit) for suit in SUITS}
_ROUND_THE_CORNER = Order(DOWN, SAME_SUIT, wrap=True, ace_high=False)


class CollectSuits(Effect, frozen=True):
    wrap: bool

    @property
    def text(self) -> str:
        if self.wrap:
            return _("A whole suit in order, from any rank down, goes to the foundation.")
        return _("A whole suit, from king down to ace, goes to the foundation.")

    def _is_whole(self, run: Cards) -> bool:
        if self.wrap:
            return run[0].face_up and all(map(_ROUND_THE_CORNER.follows, run, run[1:]))
        return run in _WHOLE

    def __call__(self, board: Board) -> Board:
        for name, cards in board.piles.items():
            if len(cards) >= 13 and name != "f1" and self._is_whole(cards[-13:]):
                home = board.piles["f1"] + tuple(reversed(cards[-13:]))
                return self(board.put({name: cards[:-13], "f1": home}))
        return board


class CollectFours(Effect, frozen=True):
    piles: Where

    @property
    def text(self) -> str:
        return _("Four cards of one rank at the top of a pile are discarded.")

    def __call__(self, board: Board) -> Board:
        for name in self.piles.names:
            top = board.piles[name][-4:]
            are_alike = all(card.face_up and card.rank == top[0].rank for card in top)
            if len(top) == 4 and are_alike and top[0].rank > 0:
                return self(board.move(name, "f1", 4))
        return board


class Sink(Effect, frozen=True):
    rank: int
    piles: Where = _TABLEAU

    @property
    def text(self) -> str:
        return _("After the deal, {card} goes to the bottom of its pile.", card=any_card(self.rank))

    def __call__(self, board: Board) -> Board:
        for name in self.piles.names:
            cards = sorted(board.piles[name], key=lambda card: card.rank != self.rank)
            board = board.put({name: tuple(cards)})
        return board


def fills(
    spaces: Piles, *sources: Piles, when: Rule | None = None, once: bool = False, text: str = ""
) -> Forced:
    """Each empty pile gets the top card of the first source that has one, `when` a rule holds."""
    if not sources:
        raise ValueError('say where the cards come from, as in fills("t", "waste", "stock")')
    condition = when._data if when else None
    return Forced(text, Fill(where(spaces), tuple(map(where, sources)), condition, once))


def closes_up(piles: Piles = Role.TABLEAU) -> Forced:
    """The cards move to earlier piles, until the empty ones are all at the end."""
    return Forced("", CloseUp(where(piles)))


def sinks(rank: int = KING) -> Forced:
    """After the deal, the cards of a rank go to the bottom of their tableau piles."""
    return Forced("", Sink(rank), once=True)


@group
def whole_suits(at: Point = ANYWHERE, *, wrap: bool = False) -> list[Pile | Forced]:
    """One foundation, `f1`, to which a whole suit goes by itself."""
    mark = "13" if wrap else _("K–A")
    home = Pile("f1", at, role=Role.FOUNDATION, fan="suits", reach=2.4, mark=mark)
    return [home, Forced(CollectSuits(wrap).text, CollectSuits(wrap))]


@group
def fours(at: Point = ANYWHERE) -> list[Pile | Forced]:
    """The discards, `f1`, to which four of a rank at the top of a tableau pile go by themselves."""
    return [Discards("f1", at, role=Role.FOUNDATION), Forced("", CollectFours(_TABLEAU))]
