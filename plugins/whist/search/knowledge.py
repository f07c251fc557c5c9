"""Puts what one seat knows into the model's terms."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from kibitz.core.cards import PACK, SUITS
from kibitz.core.game import Move
from kibitz.core.tricks import View, clockwise, height, left_of
from kibitz.plugins.whist.rules import KNOCK, dogs
from kibitz.plugins.whist.search import model
from kibitz.plugins.whist.search.model import FIELDS, Ints

BITS: dict[Move, int] = {
    **{card: 1 << 4 * (height(card) - 2) + SUITS.index(card.suit) for card in PACK},
    **{f"trump {suit}": 1 << place for place, suit in enumerate(SUITS)},
    KNOCK: model.KNOCK,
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
    """The position before each card or knock of this hand, with that move in one more field."""


def mask(moves: Iterable[Move]) -> int:
    return sum(BITS[move] for move in moves)


def spell(bit: int, moves: Iterable[Move]) -> Move:
    return next(move for move in moves if BITS[move] == bit)


def know(view: View, *, spares: bool = False) -> Knowledge:
    """For the seat in turn. With `spares`, a hand without a trick earns the dog's life."""
    public = view.public
    order = clockwise(left_of(public.dealer, public.alive), public.alive)
    at = np.zeros(FIELDS, np.int64)
    at[model.SEATS], at[model.SIZE] = len(order), public.size
    at[model.NAMER] = -1 if public.namer is None else order.index(public.namer)
    at[model.GONE] = BITS[public.turned] if public.turned else 0
    at[model.DOGS], at[model.SPARES] = sum(1 << order.index(dog) for dog in dogs(public)), spares
    if public.trumps:
        at[model.TRUMPS] = model.CLUBS << SUITS.index(public.trumps)
    else:
        at[model.TURN] = at[model.NAMER]
    tricks = [*(dict(trick.plays) for trick in public.tricks), dict(public.trick)]
    rows = []
    while (at[model.TRICKS], order[at[model.TURN]]) != (len(public.tricks), view.seat):
        # A seat that had its turn, and has no card in the trick, knocked.
        move = BITS[tricks[at[model.TRICKS]].get(order[at[model.TURN]], KNOCK)]
        rows.append([*at.tolist(), move])
        model.put(at, move)
    history = np.array(rows, np.int64).reshape(-1, FIELDS + 1)
    unseen = model.EVERY & ~mask(view.hand) & ~mask(public.seen)
    allowed = unseen & ~at[model.VOID : model.VOID + len(order)]
    me = order.index(view.seat)
    at[me] = allowed[me] = mask(view.hand)
    sizes = np.array([len(view.hands[seat]) for seat in order], np.int64)
    return Knowledge(at, sizes, allowed, history)
