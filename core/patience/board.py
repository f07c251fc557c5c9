"""A position in a solitaire."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from kibitz.core.cards import Card, Cards


class Board(NamedTuple):
    """The cards in every pile. It serves as the state and, with `HIDDEN` cards, as the view."""

    piles: Mapping[str, Cards]
    redeals: int = 0
    """How many of a limited number of redeals are spent."""
    batch: int = 0
    """How many cards lay under the batch last turned onto the waste."""
    known: frozenset[str] = frozenset()
    """Piles whose face-down cards the player has seen, in this order."""
    counters: tuple[tuple[str, int], ...] = ()
    """The game's own numbers. Use `counter` and `counted`."""

    def cards(self, pile: str) -> Cards:
        try:
            return self.piles[pile]
        except KeyError:
            raise ValueError(f"no pile is called {pile!r}, only {', '.join(self.piles)}") from None

    def top(self, pile: str) -> Card | None:
        cards = self.cards(pile)
        return cards[-1] if cards else None

    def put(self, piles: Mapping[str, Cards]) -> Board:
        """The board with other cards in some piles."""
        return Board({**self.piles, **piles}, *self[1:])

    def counter(self, name: str) -> int:
        """One of the game's own numbers. Each is 0 until it is set."""
        return dict(self.counters).get(name, 0)

    def counted(self, **values: int) -> Board:
        """The board with other values for some counters."""
        counters = sorted({**dict(self.counters), **values}.items())
        return Board(*self[:4], tuple((name, value) for name, value in counters if value))

    def move(self, source: str, target: str, count: int = 1) -> Board:
        """Moves the top `count` cards, in their order, and lays them face up."""
        cards = self.cards(source)
        cut = max(0, len(cards) - count)
        moved = tuple([card.up for card in cards[cut:]])
        return self.put({source: cards[:cut], target: self.cards(target) + moved})


class Run(tuple[Card, ...]):
    """The cards in hand, as a rule for placing them gets them."""

    source: str
    """The pile that they come from."""


def lifted(cards: Cards, source: str) -> Run:
    run = Run(cards)
    run.source = source
    return run


class Transfer(NamedTuple):
    """A legal move of the `size` cards from `start` on."""

    source: str
    start: int
    size: int
    target: str


class View(Board):
    """A board that knows its rules, for menu items, which are given nothing else."""

    rules: Any

    def __reduce__(self) -> tuple[type[Board], tuple[Any, ...]]:
        return Board, tuple(self)
