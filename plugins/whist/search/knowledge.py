"""Puts what one seat knows into the model's terms."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from kibitz.core.cards import PACK, SUITS
from kibitz.core.game import Move
from kibitz.core.tricks import View, clockwise, height, left_of
from kibitz.plugins.whist.search import model
from kibitz.plugins.whist.search.model import FIELDS, Ints

BITS: dict[Move, int] = {
    **{card: 1 << 4 * (height(card) - 2) + SUITS.index(card.suit) for card in PACK},
    **{f"trump {suit}": 1 << place for place, suit in enumerate(SUITS)},
}


class Knowledge(NamedTuple):
    """Seats are the model's."""

    position: Ints
    """With the seat's own hand, and the others empty."""
    sizes: Ints
    """How many cards each seat holds."""
    allowed: Ints
    """The cards that each seat may hold: unseen, and of no suit that it has shown out of."""
    history: Ints
    """The position before each card of this hand, with the card in one more field."""


def mask(moves: Iterable[Move]) -> int:
    return sum(BITS[move] for move in moves)


def spell(bit: int, moves: Iterable[Move]) -> Move:
    return next(move for move in moves if BITS[move] == bit)


def know(view: View) -> Knowledge:
    public = view.public
    order = clockwise(left_of(public.dealer, public.alive), public.alive)
    at = np.zeros(FIELDS, np.int64)
    at[model.SEATS], at[model.SIZE] = len(order), public.size
    at[model.NAMER] = -1 if public.namer is None else order.index(public.namer)
    at[model.GONE] = BITS[public.turned] if public.turned else 0
    if public.trumps:
        at[model.TRUMPS] = model.CLUBS << SUITS.index(public.trumps)
    else:
        at[model.TURN] = at[model.NAMER]
    plays = [play for trick in public.tricks for play in trick.plays] + list(public.trick)
    history = np.zeros((len(plays), FIELDS + 1), np.int64)
    for row, play in zip(history, plays, strict=True):
        row[:FIELDS], row[FIELDS] = at, BITS[play.card]
        model.put(at, BITS[play.card])
    unseen = model.EVERY & ~mask(view.hand) & ~mask(public.seen)
    allowed = unseen & ~at[model.VOID : model.VOID + len(order)]
    me = order.index(view.seat)
    at[me] = allowed[me] = mask(view.hand)
    sizes = np.array([len(view.hands[seat]) for seat in order], np.int64)
    return Knowledge(at, sizes, allowed, history)
