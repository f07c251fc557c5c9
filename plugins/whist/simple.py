"""Players that follow a habit and do not look ahead."""

from functools import partial
from random import Random

from kibitz.core.cards import QUEEN, SUITS, Card, Cards
from kibitz.core.game import Move
from kibitz.core.tricks import Phase, View, height, playable, power, winning
from kibitz.plugins.whist.rules import KNOCK, Whist, dogs


def random(rules: Whist, view: View, rng: Random) -> Move:
    """Any legal move."""
    return rng.choice(rules.moves(view))


def greedy(rules: Whist, view: View, rng: Random) -> Move:
    """Leads its highest rank; wins a trick as cheaply as it can, or else plays its lowest."""
    public = view.public
    if public.phase is Phase.NAME:
        return f"trump {longest_suit(view.hand)}"
    if public.phase is not Phase.PLAY:
        return random(rules, view, rng)
    if KNOCK in rules.moves(view):
        return dog(view)
    if not public.trick:
        return str(max(view.hand, key=_rank))
    return str(cheapest(view, winners(view) or playable(view.hand, public.trick)))


def eager(rules: Whist, view: View, rng: Random) -> Move:
    """Often throws in the biggest card, needed or not, and names the suit of the best one."""
    if view.public.phase is Phase.NAME:
        return f"trump {max(view.hand, key=_rank).suit}"
    is_dog = view.seat in dogs(view.public)
    if view.public.phase is Phase.PLAY and not is_dog and rng.random() < 0.3:
        return str(max(playable(view.hand, view.public.trick), key=_rank))
    return greedy(rules, view, rng)


def thrifty(rules: Whist, view: View, rng: Random) -> Move:
    """Once safe with a trick, leads low and keeps the best card back, unless it beats a dog."""
    public = view.public
    dog_wins = public.trick and winning(public.trick, public.trumps).seat in dogs(public)
    if public.phase is not Phase.PLAY or not public.taken[view.seat] or dog_wins:
        return greedy(rules, view, rng)
    legal = playable(view.hand, public.trick)
    treasure = max(view.hand, key=partial(_cost, view))
    spare = tuple(card for card in winners(view) if card != treasure) if public.trick else ()
    return str(cheapest(view, spare or legal))


def dog(view: View) -> Move:
    """Plays its one card once that would be taking the trick. It leads only a high plain card."""
    (card,) = view.hand
    is_good_lead = height(card) >= QUEEN and card.suit != view.public.trumps
    return str(card) if (winners(view) if view.public.trick else is_good_lead) else KNOCK


def longest_suit(hand: Cards) -> str:
    """Ties go by total rank."""

    def length(suit: str) -> tuple[int, int]:
        heights = [height(card) for card in hand if card.suit == suit]
        return len(heights), sum(heights)

    return max(SUITS, key=length)


def winners(view: View) -> Cards:
    """The legal cards that would be taking the trick that has been led."""
    trick, trumps = view.public.trick, view.public.trumps
    led = trick[0].card.suit
    best = power(winning(trick, trumps).card, led, trumps)
    return tuple(card for card in playable(view.hand, trick) if power(card, led, trumps) > best)


def cheapest(view: View, cards: Cards) -> Card:
    """Any plain card is cheaper than a trump."""
    return min(cards, key=partial(_cost, view))


def _cost(view: View, card: Card) -> tuple[bool, int, str]:
    return card.suit == view.public.trumps, height(card), card.suit


def _rank(card: Card) -> tuple[int, str]:
    return height(card), card.suit
