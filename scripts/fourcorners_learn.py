"""Learns the network behind the hints of Four Corners, by playing shuffled packs.

    python scripts/fourcorners_learn.py

Before each turn of the stock, the player goes to the position that the coach's search likes best.
After each game, the network's opinions of those positions are moved towards what followed them,
by TD(lambda).
"""

import inspect
import json

import numpy as np

from kibitz.core.ai import compiler
from kibitz.plugins.fourcorners.search import ahead
from kibitz.plugins.fourcorners.search.ahead import DEPTH, HOME, Memory, features, settle
from kibitz.plugins.fourcorners.search.masks import PILES, STARTERS, count
from kibitz.plugins.fourcorners.search.outlook import (
    FEATURES,
    LEARNT,
    UNITS,
    Ints,
    Network,
    promise,
)

ROUNDS = 20
GAMES = 4_000
LAMBDA = 0.6
FIRST_RATE, LAST_RATE = 0.003, 0.0002
FIRST_CREDIT, LAST_CREDIT = 0.5, 0.05
"""The share of the reward that is for cards at home, and not for winning."""
WITHOUT_WRAP = 0.2
"""The share of games in which no king may go on an ace."""
EFFORT = 150
"""Less than the coach's, for speed."""
SCALE = 200
"""The weights are shipped as whole numbers."""

# These functions allocate, so they are no kernels, but they call the shared ones.
njit = compiler.import_numba().njit
choose = njit(inspect.unwrap(ahead.choose), _nrt=False)


@njit
def play(network: Network, memory: Memory, loners: int) -> tuple[list[Ints], int]:
    """The features of each position that the player settled for, and how many cards got home."""
    pack = 1 << 1 + np.random.permutation(51)
    at, discards, stock = memory.rows[0], np.zeros(len(pack), np.int64), list(pack[PILES:])
    at[:PILES], at[DEPTH], at[HOME] = pack[:PILES], 0, 1
    lessons = []
    while True:
        settle(at, discards, loners)
        ending = len(stock) == 0
        best = choose(network, memory, discards, loners, ending)
        if ending and not best:
            return lessons, count(at[HOME])
        at[:] = memory.rows[best]
        # After a search that was cut short, there may be more to find from its best position.
        if best and not ending and np.count_nonzero(memory.seen) > EFFORT:
            continue
        lessons.append(memory.found[: features(at, discards, loners, memory.found)].copy())
        if not ending:
            discards[at[DEPTH]] = stock.pop()
            at[DEPTH] += 1


@njit
def learn(network: Network, lessons: list[Ints], reward: float, rate: float) -> None:
    units, target = np.empty(UNITS, np.float32), reward
    for found in lessons[::-1]:
        value = 1 / (1 + np.exp(-promise(network, found, units)))
        step = rate * (target - value)
        for unit in np.flatnonzero(units > 0):
            for feature in found:
                network.inputs[feature, unit] += step * network.outputs[unit]
            network.outputs[unit] += step * units[unit]
        target = LAMBDA * target + (1 - LAMBDA) * value


@njit
def train(network: Network, memory: Memory, seed: int, rate: float, credit: float) -> float:
    """Plays a round of games, and returns the share that it won."""
    np.random.seed(seed)
    won = 0
    for _ in range(GAMES):
        loners = STARTERS << 4 * np.random.randint(13) if np.random.random() < WITHOUT_WRAP else 0
        lessons, home = play(network, memory, loners)
        learn(network, lessons, credit * home / 52 + (1 - credit) * (home == 52), rate)
        won += home == 52
    return won / GAMES


def main() -> None:
    rng, memory = np.random.default_rng(1), ahead.memory_for(EFFORT)
    inputs, outputs = rng.normal(0, 0.03, (FEATURES, UNITS)), rng.normal(0, 0.3, UNITS)
    network = Network(inputs.astype(np.float32), outputs.astype(np.float32))
    rates = np.geomspace(FIRST_RATE, LAST_RATE, ROUNDS)
    credits = np.geomspace(FIRST_CREDIT, LAST_CREDIT, ROUNDS)
    for done, (rate, credit) in enumerate(zip(rates, credits, strict=True), 1):
        won = train(network, memory, done, rate, credit)
        print(f"Round {done} of {ROUNDS}: {won:.1%} won", flush=True)
    tables = {
        name: (SCALE * weights).round().astype(int).tolist()
        for name, weights in network._asdict().items()
    }
    LEARNT.write_text(json.dumps(tables, separators=",:") + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
