"""Tries choices on the same guesses at the unseen cards, each by a brief run of the solver."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np

from kibitz.core.compiled import ready
from kibitz.plugins.klondike.search import depth
from kibitz.plugins.klondike.search.choices import Choice, releases, turning
from kibitz.plugins.klondike.search.depth import WON
from kibitz.plugins.klondike.search.line import Plan
from kibitz.plugins.klondike.search.masks import ALL, each, index
from kibitz.plugins.klondike.search.position import Deal, Position, release

ROUND = 16
"""Guesses between two looks at which choices have fallen behind."""
TRIALS = 500
"""No round begins after so many searches."""
STEPS = 800
"""A search that has found no win by then counts as a loss."""
HALF = 300
"""A win that takes so many steps to find counts half, as it needs foresight."""
DOUBT = 1.5
"""A choice is dropped when it is behind by so many standard errors."""
TABLE = 1021
INDICES = np.arange(52)


def are_quick() -> bool:
    """Whether the solver runs compiled. Only a call has it compiled, or shows that it cannot be."""
    nothing: Any = np.zeros(0, np.int64)
    depth.search(Deal(nothing, nothing, nothing, 0, 0, 1), _memory(), 0, 0, 0)
    return ready(depth.search)


@lru_cache(maxsize=4)
def plan(deal: Deal, at: Position, unseen: int, in_sight: int) -> Plan:
    """The way to the best release, or none if it is better to turn a stock that is unseen."""
    plans = releases(deal, at, in_sight)
    if plans and unseen & deal.talon:
        plans[turning(deal, at)] = ()
    return plans[_best(deal, unseen, list(plans))] if plans else ()


def _best(deal: Deal, unseen: int, choices: Sequence[Choice]) -> Choice:
    """The first of those with the highest score."""
    scores = np.empty((len(choices), 0))
    leader = spent = number = 0
    while len(choices) > 1 and spent < TRIALS:
        scores = np.hstack([scores, [_round(deal, unseen, number, choice) for choice in choices]])
        spent, number = spent + ROUND * len(choices), number + 1
        behind = scores[scores.sum(axis=1).argmax()] - scores
        # A little is added to the variance, so that one slight difference drops nothing.
        close = behind.sum(axis=1) ** 2 <= DOUBT**2 * ((behind**2).sum(axis=1) + 0.25)
        choices, scores = list(compress(choices, close)), scores[close]
        leader = int(scores.sum(axis=1).argmax())
    return choices[leader]


def _memory() -> depth.Memory:
    stack, homes = np.empty((depth.STACK, 8), np.int64), np.empty((depth.HOMES, 3), np.int64)
    return depth.Memory(stack, np.empty((TABLE + depth.PROBES, 3), np.int64), homes)


@lru_cache(maxsize=512)
def _round(deal: Deal, unseen: int, number: int, choice: Choice) -> list[float]:
    """What a choice scores on each guess of a round. Turning the stock leaves most the same."""
    memory, scores = _memory(), []
    at, card = choice
    for guess in _guesses(deal, unseen, number):
        if choice.at.waste & unseen:
            at = at._replace(waste=int(np.sum(guess.order[: at.waste.bit_count()])))
        memory.lost.fill(0)
        depth.store(memory.stack, 0, release(guess, at, ALL, card, at.home) if card else at, 0)
        outcome, _top, steps = depth.search(guess, memory, 0, STEPS, 0)
        scores.append(HALF / (HALF + steps) if outcome == WON else 0)
    return scores


@lru_cache(maxsize=32)
def _guesses(deal: Deal, unseen: int, number: int) -> list[Deal]:
    """The deal with its unseen cards exchanged among themselves, once for each guess of a round."""
    hidden = [index(card) for card in each(unseen)]
    # For each guess and each card, the index of the card that takes its place.
    instead = np.tile(INDICES, (ROUND, 1))
    instead[:, hidden] = np.random.default_rng([unseen, number]).permuted(
        instead[:, hidden], axis=1
    )

    def exchanged(sets: Sequence[int]) -> Any:
        return (1 << instead) @ (np.array(sets, np.int64) >> INDICES[:, None] & 1)

    replaced = instead.argsort()
    under = np.take_along_axis(exchanged(deal.under), replaced, 1)
    before = np.take_along_axis(exchanged(deal.before), replaced, 1)
    talon, bottoms = exchanged([deal.talon, deal.bottoms]).T.tolist()
    columns = zip(under, before, exchanged(deal.order), talon, bottoms, strict=True)
    return [Deal._make((*guess, deal.batch)) for guess in columns]
