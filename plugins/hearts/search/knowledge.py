"""Puts what one seat knows into the model's terms."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from kibitz.core import tricks as kit
from kibitz.core.cards import PACK, SUITS, Card
from kibitz.core.game import Move
from kibitz.plugins.hearts.rules import Hearts
from kibitz.plugins.hearts.search import model
from kibitz.plugins.hearts.search.model import FIELDS, PASSING, TURN, Ints

BITS = {card: 1 << 4 * (kit.height(card) - 2) + SUITS.index(card.suit) for card in PACK}


class Knowledge(NamedTuple):
    position: Ints
    """The other seats hold the unseen cards in the right numbers, but in no likely order."""
    history: Ints
    """For each card received and played, the position before it, with the card in one more field.
    These positions have no hands."""
    totals: Ints
    target: int


def mask(cards: Iterable[Card]) -> int:
    return sum(BITS[card] for card in cards)


def cards_of(move: Move) -> int:
    return mask(map(Card, move.removeprefix("pass").split()))


def spell(move: int) -> Move:
    cards = [card for card in PACK if BITS[card] & move]
    return str(cards[0]) if len(cards) == 1 else kit.pass_move(cards)


def know(rules: Hearts, view: kit.View) -> Knowledge:
    """For the seat in turn."""
    public, me = view.public, view.seat
    at = np.zeros(FIELDS, np.int64)
    at[model.SCORER], at[model.BONUS] = model.NOBODY, model.JACK * rules.jack
    at[model.OFFSET] = public.passing.to if public.passing else 0
    history = []
    at[PASSING], at[TURN] = True, (me - at[model.OFFSET]) % 4
    for card in view.received:
        history.append([*at.tolist(), BITS[card]])
    at[PASSING] = public.phase is kit.Phase.PASS
    for seat, card in public.plays:
        at[TURN] = seat
        history.append([*at.tolist(), BITS[card]])
        model.put(at, BITS[card])
    at[TURN], at[me], at[model.GAVE + me] = me, mask(view.hand), mask(view.passed)
    seen = {*view.hand, *public.seen}
    unseen = [card for card in PACK if card not in seen]
    for seat in set(rules.seats) - {me}:
        # All pass at once, so those who have already chosen still count as holding 13.
        size = len(view.hand if at[PASSING] else view.hands[seat])
        at[seat], unseen = mask(unseen[:size]), unseen[size:]
    rows = np.array(history, np.int64).reshape(-1, FIELDS + 1)
    return Knowledge(at, rows, np.array(public.scores, np.int64), rules.target)
