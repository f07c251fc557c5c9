"""Tries moves on the same guessed deals, plays each out, and prices the result.

A move is a mask: one card to play, or three to pass.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from random import Random

import numpy as np

from kibitz.core.compiled import kernel, ready
from kibitz.plugins.hearts.search import chances, clues, guesses, model, network
from kibitz.plugins.hearts.search.knowledge import Knowledge
from kibitz.plugins.hearts.search.learnt import Learnt, learnt
from kibitz.plugins.hearts.search.model import FIELDS, TURN, Floats, Ints
from kibitz.plugins.hearts.search.network import Network

POINTS_A_MERIT = 0.25
INSTINCT = 25
"""The network's opinion of a move counts for as much as so many deals."""
FIRST_ROUND, MOST_DEALS = 32, 512
DOUBT = 1.5
"""A move stays in the running while it is within so many standard errors of the best."""
NEGLIGIBLE = 0.0003
"""A gain in the chance to win that is not worth more deals."""
A_POINT = 0.0002
"""What a point adds to the chance to win, so that a decided game is still played well."""
IS_PLAIN = -1.0
"""The logarithm of the odds that a seat is plain, before any clue."""
PASSES = 12
"""How many passes are tried."""
WARM_UP = 3
"""Guesses that are thrown away, as the chain starts from an unlikely deal."""


class Search:
    """Thought about one turn."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self.seat = known, int(known.position[TURN])
        self._net = network.network(learnt().weights, learnt().heads)

    def instincts(self) -> dict[int, float]:
        """The moves worth a thought, each with the network's merit for it."""
        at = self.known.position
        if not at[model.PASSING]:
            return self._merits(at)
        chosen = {0: 1.0}
        for _ in range(3):
            longer: dict[int, float] = defaultdict(float)
            for cards, chance in chosen.items():
                after = at.copy()
                model.put(after, cards)
                merits = self._merits(after)
                odds = np.exp(list(merits.values()))
                for card, share in zip(merits, odds / odds.sum(), strict=True):
                    longer[cards | card] += chance * share
            chosen = dict(sorted(longer.items(), key=lambda item: -item[1])[:PASSES])
        return {cards: float(np.log(chance)) for cards, chance in chosen.items()}

    def best(self, effort: int, rng: Random) -> int:
        """Doubles the sample for the moves that might yet prove best, until `effort` is spent.

        That is counted in tricks played out.
        """
        instincts = self.instincts()
        moves, expected = np.array([*instincts]), POINTS_A_MERIT * np.array([*instincts.values()])
        if len(moves) == 1 or not self.can_sample():
            return int(moves[expected.argmax()])
        playouts = effort // model.count(self.known.position[self.seat])
        points, deals = np.zeros((0, len(moves), 4), np.int64), FIRST_ROUND
        while True:
            points = np.concatenate([points, self.outcomes(moves.tolist(), deals, rng)])
            playouts -= deals * len(moves)
            values, per_point = self._values(points)
            weight = len(values) + INSTINCT
            means = (values.sum(axis=0) + INSTINCT * per_point * expected) / weight
            leader = means.argmax()
            errors = (values - values[:, [leader]]).std(axis=0) / weight**0.5
            hopeful = means + DOUBT * errors > means[leader] + NEGLIGIBLE
            hopeful[leader] = True
            deals = min(len(points), MOST_DEALS - len(points), playouts // hopeful.sum())
            if hopeful.sum() == 1 or deals < FIRST_ROUND:
                return int(moves[leader])
            moves, expected, points = moves[hopeful], expected[hopeful], points[:, hopeful]

    def can_sample(self) -> bool:
        """Playouts are too slow until they are compiled, which this sets going."""
        self.outcomes([], 0, Random(0))
        return ready(_sample)

    def outcomes(self, moves: Sequence[int], deals: int, rng: Random) -> Ints:
        """The hand's points, by deal, move and seat."""
        points, scratch = np.zeros((deals, len(moves), 4), np.int64), np.zeros(FIELDS, np.int64)
        tried, seed = np.array(moves, np.int64), rng.getrandbits(32)
        _sample(self.known.position.copy(), self._chain, self._net, tried, seed, scratch, points)
        return points

    def chances(self, points: Ints) -> Floats:
        """This seat's chance to win the game after each of these ends to the hand."""
        at, _, totals, target = self.known
        spread = learnt().spreads[int(at[model.BONUS] != 0)]
        return chances.to_win(totals + points, target, spread)[..., self.seat]

    def _values(self, points: Ints) -> tuple[Floats, float]:
        """What these ends are worth, and roughly what a point is, which is the network's unit."""
        lead = chances.lead(points, self.seat)
        values = self.chances(points) + A_POINT * lead
        return values, max(A_POINT, float(values.std() / (lead.std() + 1)))

    def _merits(self, at: Ints) -> dict[int, float]:
        cards = int(model.distinct(at, at[self.seat]))
        self._study(at, cards)
        merits = enumerate(self._net.merits.tolist())
        return {1 << number: merit for number, merit in merits if cards >> number & 1}

    @cached_property
    def _chain(self) -> guesses.Guesser:
        at = self.known.position
        return guesses.guesser(at, self._study(at, 0))

    def _study(self, at: Ints, cards: int) -> clues.Reading:
        reading = clues.Reading(np.zeros((2, 4, 52)), np.full(4, IS_PLAIN))
        _study(at.copy(), self.known.history, learnt(), reading, cards, self._net)
        return reading


@kernel
def _study(
    at: Ints, history: Ints, lore: Learnt, reading: clues.Reading, cards: int, net: Network
) -> None:
    """Reads the clues, and weighs the cards against the likeliest styles."""
    clues.read(at, history, lore.tells, lore.signs, reading)
    for seat in range(4):
        at[model.STYLE + seat] = model.PLAIN if reading.is_plain[seat] > 0 else model.SKILLED
    network.weigh(at, cards, net)


@kernel
def _sample(
    at: Ints, chain: guesses.Guesser, net: Network, moves: Ints, seed: int, end: Ints, points: Ints
) -> None:
    np.random.seed(seed)
    for _ in range(WARM_UP):
        guesses.guess(at, chain)
    for deal in range(len(points)):
        guesses.guess(at, chain)
        for column in range(len(moves)):
            model.copy(at, end)
            model.put(end, moves[column])
            network.play_out(end, net)
            for seat in range(4):
                points[deal, column, seat] = model.points(end, seat)
