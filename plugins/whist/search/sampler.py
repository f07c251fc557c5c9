"""Tries moves on the same guessed deals, plays each out, and prices the result.

The guesses are a Markov chain over the hidden hands. It favours deals on which the suit named and
the cards played make sense, and each seat plays on in a style that fits what it has done.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from kibitz.core.compiled import kernel, ready, shared
from kibitz.core.game import Move
from kibitz.plugins.whist.search import model, policy
from kibitz.plugins.whist.search.knowledge import BITS, Knowledge
from kibitz.plugins.whist.search.model import FIELDS, LED, NAMER, TRUMPS, TURN, Floats, Ints, count
from kibitz.plugins.whist.search.policy import FALLIBLE, GREEDY, SKILLED, Learnt

# Another seat is taken to be greedy, with a rare whim, or else fallible.
IS_GREEDY, WHIMS = 0.4, 0.01
# How often a fallible seat names its greedy suit, another as long, and one for each card shorter.
NAMES_LONGEST, NAMES_AS_LONG, NAMES_SHORTER = 0.8, 0.3, 0.12
# How often a dog departs from `model.dog`.
DOG_WHIMS = 0.1

CHAIN = 75
"""Deals before the chain starts afresh."""
FIRST_SWAPS, SWAPS = 20, 2
FIRST_ROUND = 150
NEGLIGIBLE = 0.001
UNCOMPILED = 60
"""The most deals for one question while the search is being compiled."""


class Comparison(NamedTuple):
    """The chance to win the game after each of two moves, and the standard error of their gap."""

    first: float
    second: float
    error: float


def affordable(deals: int) -> int:
    return deals if ready(_sample) else min(deals, UNCOMPILED)


def best(known: Knowledge, moves: Sequence[Move], deals: int, rng: Random) -> Move:
    """Doubles the sample, up to about `deals`, for those moves that might yet prove better."""
    deals = affordable(deals)
    results = outcomes(known, moves, min(deals, FIRST_ROUND), rng)
    while True:
        leader = int(results.mean(axis=0).argmax())
        gaps = results - results[:, [leader]]
        hopeful = gaps.mean(axis=0) + 2 * gaps.std(axis=0) / len(gaps) ** 0.5 > NEGLIGIBLE
        if len(results) >= deals or not hopeful.any():
            return moves[leader]
        hopeful[leader] = True
        moves = [move for move, kept in zip(moves, hopeful, strict=True) if kept]
        results = np.vstack([results[:, hopeful], outcomes(known, moves, len(results), rng)])


def compare(known: Knowledge, moves: Sequence[Move], deals: int, rng: Random) -> Comparison:
    """Of two moves, on the same deals."""
    # The deals of one chain are alike, so the error is taken from whole chains.
    chains = outcomes(known, moves, deals // CHAIN * CHAIN, rng).reshape(-1, CHAIN, 2).mean(axis=1)
    first, second = chains.T
    error = (first - second).std(ddof=1) / len(chains) ** 0.5
    return Comparison(float(first.mean()), float(second.mean()), float(error))


def outcomes(known: Knowledge, moves: Sequence[Move], deals: int, rng: Random) -> Floats:
    """By deal and move, the chance to win the game. It is 0 just where the seat goes out."""
    results, scratch = np.zeros((deals, len(moves))), np.zeros((4, FIELDS), np.int64)
    bits = np.array([BITS[move] for move in moves], np.int64)
    _sample(known, policy.learnt(), bits, rng.getrandbits(32), scratch, results)
    return results


@shared
def _dog_likelihood(seat: int, card: int, history: Ints) -> float:
    """A dog that has knocked is unlikely to hold a card that would have been taking the trick."""
    likely = 1.0
    for then in history:
        if then[TURN] == seat:
            knocks = model.dog(card, then[LED], then[model.BEST], then[TRUMPS]) == model.KNOCK
            likely *= 1 - DOG_WHIMS if knocks else DOG_WHIMS
    return likely


@shared
def _likelihood(
    at: Ints, seat: int, hand: int, history: Ints, habits: Floats
) -> tuple[float, float]:
    """How likely the seat's moves are if it now holds `hand`, and the chance that it is greedy."""
    if at[model.DOGS] >> seat & 1:
        return _dog_likelihood(seat, hand, history), 1.0
    as_greedy, as_fallible = IS_GREEDY, 1 - IS_GREEDY
    for turn in range(len(history) - 1, -1, -1):
        then = history[turn]
        if then[TURN] == seat:
            card = then[FIELDS]
            hand |= card
            choices = count(model.legal(hand, then[LED]))
            if choices > 1:
                fits = card == model.greedy(hand, then[LED], then[model.BEST], then[TRUMPS])
                as_greedy *= (1 - WHIMS if fits else 0.0) + WHIMS / choices
                as_fallible *= policy.fallible_chance(then, hand, card, habits)
    if seat == at[NAMER]:
        longest = model.longest_suit(hand)
        if longest == at[TRUMPS]:
            as_fallible *= NAMES_LONGEST
        else:
            shorter = count(hand & longest) - count(hand & at[TRUMPS])
            as_fallible *= NAMES_AS_LONG * NAMES_SHORTER**shorter
            as_greedy *= WHIMS / 4
    total = as_greedy + as_fallible
    return total, as_greedy / total


@shared
def _reconsider(
    guess: Ints, seat: int, spare: int, swaps: int, history: Ints, habits: Floats
) -> int:
    """Swaps cards of the seat's for `spare` ones by Metropolis's rule, and picks it a style."""
    likely, is_greedy = _likelihood(guess, seat, guess[seat], history, habits)
    for _ in range(swaps if guess[seat] and spare else 0):
        swap = model.any_of(guess[seat]) | model.draw(spare, 1)
        other, other_greedy = _likelihood(guess, seat, guess[seat] ^ swap, history, habits)
        if other > np.random.random() * likely:
            guess[seat] ^= swap
            spare ^= swap
            likely, is_greedy = other, other_greedy
    return GREEDY if np.random.random() < is_greedy else FALLIBLE


@shared
def _play_on(at: Ints, styles: Ints, dice: Ints, weights: Floats, habits: Floats) -> None:
    """A seat's dice hold a byte for each of its turns, so that every move meets the same luck."""
    while model.options(at):
        seat, cards = at[TURN], model.options(at)
        if cards & cards - 1 and styles[seat] == FALLIBLE:
            roll = dice[seat] >> 8 * (count(at[seat]) - 2) & 255
            cards = policy.fallible(at, at[seat], (roll + 0.5) / 256, habits)
        elif cards & cards - 1:
            cards = policy.choose(at, styles[seat], weights)
        model.put(at, cards)


@kernel
def _sample(
    known: Knowledge, learnt: Learnt, moves: Ints, seed: int, scratch: Ints, results: Floats
) -> None:
    root, sizes, allowed, history = known
    weights, chances, habits = learnt
    np.random.seed(seed)
    me, guess, at, styles, dice = root[TURN], scratch[0], scratch[1], scratch[2], scratch[3]
    model.copy(root, guess)
    styles[me] = SKILLED
    clues = len(history) > 0 or (root[NAMER] >= 0 and root[NAMER] != me)
    for deal in range(len(results)):
        swaps = SWAPS
        if not clues or deal % CHAIN == 0:
            model.redeal(guess, sizes, allowed)
            swaps = FIRST_SWAPS if clues else 0
        for seat in range(root[model.SEATS]):
            if seat != me:
                spare = allowed[seat] & ~(guess[0] | guess[1] | guess[2] | guess[3])
                styles[seat] = _reconsider(guess, seat, spare, swaps, history, habits)
                dice[seat] = model.below(1 << 48)
        for column in range(len(moves)):
            model.copy(guess, at)
            model.put(at, moves[column])
            _play_on(at, styles, dice, weights, habits)
            results[deal, column] = model.worth(at, me, chances)
