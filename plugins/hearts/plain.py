"""The baseline, and the characters who play by rules of thumb."""

from random import Random
from statistics import fmean

from kibitz.core import tricks as kit
from kibitz.core.cards import SUITS, Card
from kibitz.core.game import Move
from kibitz.plugins.hearts.rules import QUEEN, Hearts, penalty

MUDDLES = 0.3
"""How often `muddled` plays any card at all."""
HIGH_HAND = 10.5
"""The mean rank from which `charging` goes for the moon."""


def plain(rules: Hearts, view: kit.View, rng: Random) -> Move:
    """The baseline. Keep it exactly so, or no figure will compare."""
    if view.public.phase is kit.Phase.PASS:
        ranked = sorted(view.hand, key=lambda card: (_is_top_spade(card), _order(card)))
        return kit.pass_move(ranked[-3:])
    cards = _legal(rules, view)
    if not view.public.trick:
        return str(cards[0])
    if _follows(view, cards[0]):
        losers = [card for card in cards if not takes_the_lead(view, card)]
        return str(losers[-1] if losers else cards[0])
    hearts = [card for card in cards if card.suit == "H"]
    return str(QUEEN if QUEEN in cards else (hearts or cards)[-1])


def muddled(rules: Hearts, view: kit.View, rng: Random) -> Move:
    """`plain`, but often any move."""
    return rng.choice(rules.moves(view)) if rng.random() < MUDDLES else plain(rules, view, rng)


def hoarding(rules: Hearts, view: kit.View, rng: Random) -> Move:
    """`plain`, but it keeps its aces out of the pass, and ducks with its lowest card."""
    if view.public.phase is kit.Phase.PASS:
        spare = [card for card in sorted(view.hand, key=_order) if kit.height(card) < 14]
        return kit.pass_move(spare[-3:])
    cheapest = _legal(rules, view)[0]
    return str(cheapest) if _follows(view, cheapest) else plain(rules, view, rng)


def charging(rules: Hearts, view: kit.View, rng: Random) -> Move:
    """`plain`, but with a high hand it goes for every trick, until another seat takes a penalty."""
    public = view.public
    stopped = any(penalty(*public.won(seat)) for seat in rules.seats if seat != view.seat)
    if stopped or fmean(map(kit.height, view.hand)) < HIGH_HAND:
        return plain(rules, view, rng)
    if public.phase is kit.Phase.PASS:
        return kit.pass_move(sorted(view.hand, key=_order)[:3])
    cards = _legal(rules, view)
    return str(cards[-1] if takes_the_lead(view, cards[-1]) else min(cards, key=penalty))


def takes_the_lead(view: kit.View, card: Card) -> bool:
    """Whether the card would be winning the trick so far."""
    return kit.winning((*view.public.trick, kit.Play(view.seat, card)), "").card == card


def _legal(rules: Hearts, view: kit.View) -> list[Card]:
    """From the lowest up."""
    return sorted(map(Card, rules.moves(view)), key=_order)


def _order(card: Card) -> tuple[int, int]:
    return kit.height(card), SUITS.index(card.suit)


def _follows(view: kit.View, card: Card) -> bool:
    return bool(view.public.trick) and card.suit == view.public.trick[0].card.suit


def _is_top_spade(card: Card) -> bool:
    return card.suit == "S" and kit.height(card) >= kit.height(QUEEN)
