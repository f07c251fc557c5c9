"""Learns the Whist playout policy and the table of winning chances, by playing.

    python scripts/whist_learn.py

Each round measures the chances under the present policy, from the smallest hand up, and then
improves the policy by its gradient: at one turn of a hand, every legal card is played out.
"""

import json

import numpy as np
from numba import njit

from kibitz.plugins.whist.search.model import (
    EVERY,
    FIELDS,
    GONE,
    NAMER,
    SEATS,
    SIZE,
    TURN,
    Floats,
    Ints,
    any_of,
    below,
    count,
    draw,
    longest_suit,
    options,
    put,
    worth,
)
from kibitz.plugins.whist.search.policy import (
    COLUMNS,
    GREEDY,
    LEARNT,
    ROLES,
    SKILLED,
    choose,
    features,
    survey,
)
from kibitz.plugins.whist.state import FIRST_HAND

ROUNDS = 6
LESSONS = 5_000_000
HANDS = 4_000
RATE = 0.2
DECAY = 2e-5


@njit
def deal(seats: int, size: int, namer: int) -> Ints:
    """A hand with its trumps turned up or named."""
    at, pack = np.zeros(FIELDS, np.int64), EVERY
    at[SEATS], at[SIZE], at[NAMER] = seats, size, namer
    for seat in range(seats):
        at[seat] = draw(pack, size)
        pack &= ~at[seat]
    if size == FIRST_HAND:
        at[GONE], at[NAMER] = draw(pack, 1), -1
    put(at, at[GONE] or longest_suit(at[namer]) & 15)
    return at


@njit
def play_out(at: Ints, styles: Ints, weights: Floats) -> None:
    """Finishes the hand, each seat in its style."""
    while at[at[TURN]]:
        put(at, choose(at, styles[at[TURN]], weights))


@njit
def measure(weights: Floats, hands: int) -> Floats:
    chances, styles = np.zeros((FIRST_HAND, 5, 4, 4)), np.full(4, SKILLED)
    for size in range(1, FIRST_HAND):
        for seats in range(2, 5):
            for namer in range(seats):
                for _ in range(hands):
                    at = deal(seats, size, namer)
                    play_out(at, styles, weights)
                    for seat in range(seats):
                        chances[size, seats, namer, seat] += worth(at, seat, chances) / hands
    return chances


@njit
def choice_point(weights: Floats, styles: Ints) -> Ints:
    """A turn with a choice, from a hand about as likely as in real games, in mixed company."""
    while True:
        size = max(2 + below(6), 2 + below(6))
        seats = min(2 + below(4 if size > 4 else 2), 4)
        at = deal(seats, size, below(seats))
        for seat in range(seats):
            styles[seat] = SKILLED if below(2) else GREEDY
        for _ in range(below(seats * (size - 1))):
            put(at, choose(at, styles[at[TURN]], weights) if below(10) else any_of(options(at)))
        if count(options(at)) > 1:
            styles[at[TURN]] = SKILLED
            return at


@njit
def improve(weights: Floats, squares: Floats, chances: Floats, lessons: int) -> None:
    """Softmax policy gradient, with AdaGrad steps."""
    styles = np.full(4, SKILLED)
    found, odds, values = (
        np.zeros((FIRST_HAND, 6), np.int64),
        np.zeros(FIRST_HAND),
        np.zeros(FIRST_HAND),
    )
    for _ in range(lessons):
        at = choice_point(weights, styles)
        seat, cards, moves = at[TURN], options(at), count(options(at))
        total = mean = 0.0
        for move in range(moves):
            card = cards & -cards
            cards -= card
            role, a, b, c, d, e = found[move] = features(at, at[seat], card, survey(at))
            row = weights[role]
            odds[move] = np.exp(row[a] + row[b] + row[c] + row[d] + row[e])
            after = at.copy()
            put(after, card)
            play_out(after, styles, weights)
            values[move] = worth(after, seat, chances)
            total += odds[move]
            mean += odds[move] * values[move]
        for move in range(moves):
            role, gain = found[move, 0], odds[move] / total * (values[move] - mean / total)
            for column in found[move, 1:]:
                slope = gain - DECAY * weights[role, column]
                squares[role, column] += slope * slope
                weights[role, column] += RATE * slope / np.sqrt(squares[role, column])


@njit
def seed(number: int) -> None:
    np.random.seed(number)


def main() -> None:
    seed(1)
    weights, squares = np.zeros((ROLES, COLUMNS)), np.full((ROLES, COLUMNS), 0.01)
    for done in range(1, ROUNDS + 1):
        improve(weights, squares, measure(weights, HANDS), LESSONS)
        print(f"Round {done} of {ROUNDS}", flush=True)
    tables = {"weights": weights.round(2), "chances": measure(weights, 25 * HANDS).round(3)}
    text = json.dumps({name: table.tolist() for name, table in tables.items()}, separators=",:")
    LEARNT.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
