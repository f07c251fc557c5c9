"""Learns the Whist playout policies and the table of winning chances, by playing.

    python scripts/whist_learn.py

Each round measures the chances under the present policy, from the smallest hand up, and then
improves the policy by its gradient: at one turn of a hand, every legal card is played out. The
fallible policy is then fitted to the choices of `ismcts`, which has sound ideas and errs often.
Last come the chances with the dog's life.
"""

import json

import numpy as np

from kibitz.core.ai import compiler
from kibitz.plugins.whist.rules import FIRST_HAND
from kibitz.plugins.whist.search import model, tree
from kibitz.plugins.whist.search.knowledge import Knowledge
from kibitz.plugins.whist.search.model import (
    EVERY,
    FIELDS,
    GONE,
    LIFE_UNUSED,
    NAMER,
    SEATS,
    SIZE,
    TURN,
    VOID,
    Floats,
    Ints,
    any_of,
    below,
    count,
    draw,
    longest_suit,
    nth,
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

ROUNDS = 6
LESSONS = 5_000_000
HANDS = 4_000
RATE = 0.2
DECAY = 2e-5
WATCHED = 15_000
"""Hands of `ismcts` to learn from."""

# These functions allocate, so they are no kernels, but they call the shared ones.
njit = compiler.import_numba().njit


@njit
def deal(seats: int, size: int, namer: int, dogs: int = 0) -> Ints:
    """A hand with its trumps turned up or named."""
    at = np.zeros(FIELDS, np.int64)
    pack, at[NAMER] = model.deal(at, seats, size, dogs), namer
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
def fill(chances: Floats, dogs: int, weights: Floats, hands: int) -> None:
    """The chances with these dogs. They rest on those with none, and `LIFE_UNUSED` on all."""
    styles, seated = np.full(4, SKILLED), 0 if dogs == LIFE_UNUSED else dogs
    for size in range(1, FIRST_HAND):
        for seats in range(2, 5):
            for namer in range(seats):
                # A dog sits at the table, and has not taken most tricks.
                if seated >> seats or seated >> namer & 1:
                    continue
                row = chances[dogs, size, seats, namer]
                for _ in range(hands):
                    at = deal(seats, size, namer, dogs)
                    play_out(at, styles, weights)
                    for seat in range(seats):
                        row[seat] += worth(at, seat, chances) / hands


def measure(weights: Floats, hands: int) -> Floats:
    """The chances without the dog's life."""
    chances = np.zeros((LIFE_UNUSED + 1, FIRST_HAND, 5, 4, 4))
    fill(chances, 0, weights, hands)
    return chances


@njit
def typical_deal() -> Ints:
    """A hand of a size and a company about as likely as in real games."""
    size = max(2 + below(6), 2 + below(6))
    seats = min(2 + below(4 if size > 4 else 2), 4)
    return deal(seats, size, below(seats))


@njit
def choice_point(weights: Floats, styles: Ints) -> Ints:
    """A turn with a choice, in mixed company."""
    while True:
        at = typical_deal()
        seats, size = at[SEATS], at[SIZE]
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


dice = njit(below)
"""Draws from numba's generator, which is the one that is seeded."""


def watch(hands: int) -> Ints:
    """A row for each choice that `ismcts` makes: the position, then the card."""
    rows = []
    for _ in range(hands):
        at = typical_deal()
        while card := options(at):
            if count(card) > 1:
                seat, seats = at[TURN], at[SEATS]
                allowed = EVERY & ~at[seat] & ~at[GONE] & ~at[VOID : VOID + seats]
                allowed[seat] = at[seat]
                sizes = np.array([count(hand) for hand in at[:seats]])
                card = tree.most_visited(Knowledge(at, sizes, allowed, at[:0]), dice(1 << 32))
                rows.append([*at, card])
            put(at, card)
    return np.array(rows)


def imitate(rows: Ints) -> Floats:
    """The odds by feature under which these choices are likeliest, by AdaGrad steps."""
    logs, squares = np.zeros((ROLES, COLUMNS)), np.ones((ROLES, COLUMNS))
    for row in np.tile(rows, (5, 1)):
        at = row[:FIELDS]
        cards = [nth(options(at), place) for place in range(count(options(at)))]
        found = np.array([features(at, at[at[TURN]], card, survey(at)) for card in cards])
        cells = found[:, :1], found[:, 1:]
        odds = np.exp(logs[cells].sum(axis=1))
        slopes = ((cards == row[FIELDS]) - odds / odds.sum())[:, None] - 0.003 * logs[cells]
        np.add.at(squares, cells, slopes**2)
        np.add.at(logs, cells, RATE * slopes / np.sqrt(squares[cells]))
    return np.exp(logs)


@njit
def seed(number: int) -> None:
    np.random.seed(number)


def main() -> None:
    seed(1)
    weights, squares = np.zeros((ROLES, COLUMNS)), np.full((ROLES, COLUMNS), 0.01)
    for done in range(1, ROUNDS + 1):
        improve(weights, squares, measure(weights, HANDS), LESSONS)
        print(f"Round {done} of {ROUNDS}", flush=True)
    chances, habits = measure(weights, 25 * HANDS), imitate(watch(WATCHED))
    for dogs in range(1, LIFE_UNUSED + 1):
        fill(chances, dogs, weights, 10 * HANDS)
    tables = {"weights": weights.round(2), "chances": chances.round(3), "habits": habits.round(2)}
    text = json.dumps({name: table.tolist() for name, table in tables.items()}, separators=",:")
    LEARNT.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
