"""Rigged and random Whist positions."""

from random import Random

from kibitz.core.cards import PACK, Card
from kibitz.core.game import Seating
from kibitz.plugins.whist import BOTS, OPTIONS, simple
from kibitz.plugins.whist.layout import WhistLayout
from kibitz.plugins.whist.rules import Whist
from kibitz.plugins.whist.state import Phase, Public, State, left_of

PLAYERS = {bot.name: bot for bot in BOTS}


def options(**changes):
    return {option.name: option.default for option in OPTIONS} | changes


def whist(**changes):
    return Whist(options(**changes))


def layout(rules, *bots, player="", **changes):
    bots = bots or ("mabel", "otto", "juno")[: len(rules.seats) - 1]
    seated = {seat: PLAYERS[name] for seat, name in enumerate(bots, 1)}
    return WhistLayout(rules, Seating(options(**changes), player, seated))


def cards(text):
    return tuple(map(Card, text.split()))


def shuffler(seed):
    rng = Random(seed)
    return lambda pack: tuple(rng.sample(pack, len(pack)))


def stacked(text):
    """A shuffle that puts these cards on top."""
    return lambda pack: (*cards(text), *(card for card in pack if card not in cards(text)))


def rigged(*hands, trumps="S", dealer=None, **changes):
    """The start of a hand. A seat with no cards is out, and by default the first survivor leads."""
    hands = tuple(map(cards, hands))
    alive = tuple(seat for seat, hand in enumerate(hands) if hand)
    dealer, nil = alive[-1] if dealer is None else dealer, (0,) * len(hands)
    size = len(hands[alive[0]])
    public = Public(Phase.PLAY, left_of(dealer, alive), dealer, size, alive, nil, nil, nil, trumps)
    pack = tuple(card for card in PACK if not any(card in hand for hand in hands))
    return State(public._replace(**changes), hands, pack)


def asked(rules, state):
    return rules.view(state, rules.turn(state))


def play(rules, state, moves, shuffle=None):
    """Makes moves that are parted by commas or, if all are single words, by spaces."""
    for move in (
        moves.split(", ") if "," in moves or moves[:4] in ("cut ", "trum") else moves.split()
    ):
        assert rules.refusal(asked(rules, state), move) is None, move
        state = rules.apply(state, move, shuffle or shuffler(0))
    return state


def steps(rules, seed, player=simple.random):
    """A whole series, as (state, move, next state)."""
    shuffle, rng = shuffler(seed), Random(seed)
    state = rules.start(shuffle)
    while rules.turn(state) is not None:
        move = player(rules, asked(rules, state), rng)
        before, state = state, rules.apply(state, move, shuffle)
        yield before, move, state


def with_secrets_swapped(state, seat, rng):
    """Deals again every card that `seat` has not seen."""
    others = [hand for other, hand in enumerate(state.hands) if other != seat]
    pool = [*state.pack, *(card for hand in others for card in hand)]
    rng.shuffle(pool)
    hands = tuple(
        hand if other == seat else tuple(pool.pop() for _ in hand)
        for other, hand in enumerate(state.hands)
    )
    return State(state.public, hands, tuple(pool))
