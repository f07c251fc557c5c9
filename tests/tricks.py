"""Rigged and random positions of trick-taking games."""

from random import Random

from kibitz.core.cards import PACK, Card
from kibitz.core.characters.cast import CAST
from kibitz.core.game import Seating
from kibitz.core.tricks import Phase, Public, State, clockwise, left_of
from kibitz.core.tricks.players import random


def cards(text):
    return tuple(map(Card, text.split()))


def options_of(game, **changes):
    return {option.name: option.default for option in game.options} | changes


def layout_of(game, rules, *bots, player="", **changes):
    known = {bot.name: bot for bot in game.bots(CAST)}
    bots = bots or ("mabel", "otto", "juno")[: len(rules.seats) - 1]
    seated = {seat: known[name] for seat, name in enumerate(bots, 1)}
    return game.layout(rules, Seating(options_of(game, **changes), player, seated))


def shuffler(seed):
    rng = Random(seed)
    return lambda pack: tuple(rng.sample(pack, len(pack)))


def stacked(text):
    """A shuffle that puts these cards on top."""
    return lambda pack: (*cards(text), *(card for card in pack if card not in cards(text)))


def rigged(*hands, dealer=None, **changes):
    """The start of play. A seat with no cards is out, and by default the first survivor leads."""
    hands = tuple(map(cards, hands))
    alive = tuple(seat for seat, hand in enumerate(hands) if hand)
    dealer, nil = alive[-1] if dealer is None else dealer, (0,) * len(hands)
    first, *others = clockwise(left_of(dealer, alive), alive)
    public = Public(Phase.PLAY, first, dealer, alive, nil, nil, (None,) * len(hands))
    public = public._replace(size=max(map(len, hands)), waiting=tuple(others))
    pack = tuple(card for card in PACK if not any(card in hand for hand in hands))
    return State(public._replace(**changes), hands, pack)


def asked(rules, state):
    return rules.view(state, rules.turn(state))


def play(rules, state, moves, shuffle=None):
    """Makes moves that are parted by commas or, if all are single words, by spaces."""
    has_phrases = "," in moves or moves.startswith(("cut ", "trump ", "pass ", "bid "))
    for move in moves.split(", ") if has_phrases else moves.split():
        assert rules.refusal(asked(rules, state), move) is None, move
        state = rules.apply(state, move, shuffle or shuffler(0))
    return state


def steps(rules, seed, player=random):
    """A whole game, as (state, move, next state)."""
    shuffle, rng = shuffler(seed), Random(seed)
    state = rules.start(shuffle)
    while rules.turn(state) is not None:
        move = player(rules, asked(rules, state), rng)
        before, state = state, rules.apply(state, move, shuffle)
        yield before, move, state


def with_secrets_swapped(state, seat, rng):
    """Deals again every card of the other hands and the pack."""
    others = [hand for other, hand in enumerate(state.hands) if other != seat]
    pool = [*state.pack, *(card for hand in others for card in hand)]
    rng.shuffle(pool)
    hands = tuple(
        hand if other == seat else tuple(pool.pop() for _ in hand)
        for other, hand in enumerate(state.hands)
    )
    return state._replace(hands=hands, pack=tuple(pool))
