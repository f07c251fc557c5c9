"""Guesses at the hidden hands: a Markov chain, which favours the deals that fit the clues."""

from typing import NamedTuple

import numpy as np

from kibitz.core.compiled import shared
from kibitz.plugins.hearts.search import clues
from kibitz.plugins.hearts.search.model import PLAIN, SKILLED, STYLE, TURN, Floats, Ints, below

SUREST = 5
"""The most that clues may add to or take from the logarithm of a card's odds."""
IMPOSSIBLE = 1e-7
"""The odds of a card where it cannot be. The chain may pass through such a deal, but not stop."""
STIRS = 3
"""Steps of the chain between guesses, for each hidden card."""


class Guesser(NamedTuple):
    odds: Floats
    """By style, seat and card number."""
    plain_chance: Floats
    """By seat."""
    seats: Ints
    numbers: Ints
    """Each hidden card's seat and number, in the present guess."""


def guesser(at: Ints, reading: clues.Reading) -> Guesser:
    holds, is_plain = reading
    bits, others = 1 << np.arange(52), np.arange(4) != at[TURN]
    allowed = np.array([[clues.allowed(at, seat)] for seat in range(4)]) & bits
    odds = np.where(allowed, np.exp(holds.clip(-SUREST, SUREST)), IMPOSSIBLE)
    seats, numbers = np.nonzero((at[:4] * others)[:, None] & bits)
    return Guesser(odds, others / (1 + np.exp(-is_plain)), seats.copy(), numbers.copy())


@shared
def _swap(at: Ints, chain: Guesser, one: int, other: int) -> float:
    """Swaps two hidden cards, and says how many times likelier that makes the deal."""
    odds, _, seats, numbers = chain
    first, second = seats[one], seats[other]
    given, taken = numbers[one], numbers[other]
    numbers[one], numbers[other] = taken, given
    first_style, second_style = at[STYLE + first], at[STYLE + second]
    before = odds[first_style, first, given] * odds[second_style, second, taken]
    return float(odds[first_style, first, taken] * odds[second_style, second, given] / before)


@shared
def _stir(at: Ints, chain: Guesser) -> None:
    """Metropolis's rule. It moves three cards round, as voids can rule out every swap of two."""
    size = len(chain.seats)
    for _ in range(STIRS * size):
        a, b, c = below(size), below(size), below(size)
        if _swap(at, chain, a, b) * _swap(at, chain, b, c) < np.random.random():
            _swap(at, chain, b, c)
            _swap(at, chain, a, b)


@shared
def guess(at: Ints, chain: Guesser) -> None:
    """Gives each of the other seats a style and a hand."""
    for seat in range(4):
        at[STYLE + seat] = PLAIN if np.random.random() < chain.plain_chance[seat] else SKILLED
    possible = False
    while not possible:
        _stir(at, chain)
        possible = True
        for seat in chain.seats:
            at[seat] = 0
        for place in range(len(chain.seats)):
            seat, number = chain.seats[place], chain.numbers[place]
            at[seat] |= 1 << number
            possible &= chain.odds[SKILLED, seat, number] > IMPOSSIBLE
