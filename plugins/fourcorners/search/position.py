"""Positions and moves in plain Python, for explaining a hint and for tidying a line."""

from collections.abc import Iterator
from typing import NamedTuple

from kibitz.core import patience as kit
from kibitz.core.cards import HIDDEN, SUITS, Card
from kibitz.core.game import Move
from kibitz.plugins.fourcorners.rules import FourCorners
from kibitz.plugins.fourcorners.search import masks
from kibitz.plugins.fourcorners.search.masks import ALL, ONES, STARTERS, TO_HOME, Deal

Step = tuple[int, int]
"""A card and where it goes."""
DRAW = (0, 0)


class Position(NamedTuple):
    piles: tuple[int, ...]
    discards: tuple[int, ...]
    home: int
    turned: int

    @property
    def tops(self) -> list[int]:
        """The top card of each pile, then the top discard; 0 where there is none."""
        discard = self.discards[-1] if self.discards else 0
        return [pile & -pile for pile in self.piles] + [discard]


class Game:
    """A board as masks. Of a view, the deck is left out."""

    def __init__(self, rules: FourCorners, board: kit.Board) -> None:
        first = board.cards("f1")[0].rank
        bit = {c: 1 << 4 * ((c.rank - first) % 13) + SUITS.index(c.suit) for c in kit.PACK}
        self.cards: dict[int, Card] = {number: card for card, number in bit.items()}
        self.names = rules.named(kit.Role.TABLEAU)
        discards = tuple(bit[card] for card in board.cards("waste"))
        deck = [bit[card.up] for card in reversed(board.cards("stock")) if card is not HIDDEN]
        loners = 0 if rules.wrap else sum(bit[card] for card in kit.PACK if card.rank == kit.KING)
        order = [*discards, *deck]
        self.deal = Deal(order, [card * ONES << 4 & ALL for card in order], loners)
        piles = tuple(sum(bit[card] for card in board.cards(name)) for name in self.names)
        home = sum(bit[card] for name in rules.home for card in board.cards(name))
        self.start = Position(piles, discards, home, len(discards))

    def steps(self, at: Position) -> Iterator[Step]:
        """The moves of a card, without those that only swap one empty pile for another."""
        tops, due = at.tops, masks.wanted(at.home)
        for card in filter(None, tops):
            if card & due:
                yield card, TO_HOME
            for onto in dict.fromkeys(tops[:-1]):
                if masks.takes(onto, card, self.deal.loners) and (onto or card not in at.piles):
                    yield card, onto

    def after(self, at: Position, step: Step) -> Position:
        card, onto = step
        if step == DRAW:
            card = self.deal.order[at.turned]
            if card & STARTERS:
                return Position(at.piles, at.discards, at.home | card, at.turned + 1)
            return Position(at.piles, (*at.discards, card), at.home, at.turned + 1)
        piles = [pile & ~card for pile in at.piles]
        discards = at.discards[:-1] if at.discards[-1:] == (card,) else at.discards
        if onto == TO_HOME:
            return Position(tuple(piles), discards, at.home | card, at.turned)
        piles[at.tops.index(onto)] |= card
        return Position(tuple(piles), discards, at.home, at.turned)

    def spell(self, at: Position, step: Step) -> Move:
        card, onto = step
        if step == DRAW:
            return "draw"
        return f"{self.cards[card]}>{'f' if onto == TO_HOME else self.names[at.tops.index(onto)]}"
