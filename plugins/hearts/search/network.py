"""The learnt way of playing: a network of one hidden layer, which gives each card a merit.

The layer is the sum of the rows that `features` names. Merits are logarithms of odds.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kibitz.core.compiled import shared
from kibitz.plugins.hearts.search import features, model
from kibitz.plugins.hearts.search.features import OWN_SUIT, Four
from kibitz.plugins.hearts.search.model import CLUBS, TURN, Floats, Ints

Shorts = NDArray[np.int16]

WIDTH = 64
SCALE = 64
"""Weights are kept as whole numbers, so many times too large, since those add up faster."""


class Network(NamedTuple):
    weights: Shorts
    """`features.ROWS` by `WIDTH`."""
    heads: Shorts
    """By stance, what each unit of the layer adds to the merit."""
    layers: Shorts
    """Room to work in: the layer for the position, and with a suit's own rows added."""
    suits: Ints
    """Likewise: each suit's rows."""
    merits: Floats
    """By card number, what `weigh` found."""


def network(weights: Shorts, heads: Shorts) -> Network:
    layers, suits = np.zeros((2, WIDTH), np.int16), np.zeros((4, 4), np.int64)
    return Network(weights, heads, layers, suits, np.zeros(52))


@shared
def _add(layer: Shorts, weights: Shorts, rows: Four) -> None:
    a, b, c, d = rows
    for unit in range(len(layer)):
        layer[unit] += weights[a, unit] + weights[b, unit] + weights[c, unit] + weights[d, unit]


@shared
def weigh(at: Ints, cards: int, net: Network) -> int:
    """Finds the merit of each of these cards for the seat in turn, and gives the best."""
    weights, heads, layers, suits, merits = net
    common, layer = layers[0], layers[1]
    for unit in range(len(common)):
        common[unit] = 0
    _add(common, weights, features.of_hand(at))
    _add(common, weights, features.of_dangers(at))
    for suit in range(4):
        rows = features.of_suit(at, CLUBS << suit)
        _add(common, weights, rows)
        for place in range(4):
            suits[suit, place] = rows[place] + OWN_SUIT
    choice, most = 0, -np.inf
    for suit in range(4):
        rest = cards & CLUBS << suit
        if rest:
            for unit in range(len(layer)):
                layer[unit] = common[unit]
            _add(layer, weights, (suits[suit, 0], suits[suit, 1], suits[suit, 2], suits[suit, 3]))
        while rest:
            card = model.lowest(rest)
            rest -= card
            a, b, c, d, e, f, g = features.of_card(at, card)
            head, scaled = heads[features.stance(at, card)], np.int32(0)
            for unit in range(len(layer)):
                total = layer[unit] + weights[a, unit] + weights[b, unit] + weights[c, unit]
                total += weights[d, unit] + weights[e, unit] + weights[f, unit] + weights[g, unit]
                scaled = np.int32(scaled + np.int32(max(np.int16(total), np.int16(0))) * head[unit])
            merit = merits[model.number(card)] = scaled / SCALE**2
            if merit > most:
                choice, most = card, merit
    return choice


@shared
def choose(at: Ints, net: Network) -> int:
    """The card that the seat in turn plays in its style."""
    hand = at[at[TURN]]
    if at[model.STYLE + at[TURN]] == model.PLAIN:
        return model.plain(at, hand)
    cards = model.distinct(at, hand)
    return weigh(at, cards, net) if cards & cards - 1 else cards


@shared
def play_out(at: Ints, net: Network) -> None:
    while not model.settled(at):
        model.put(at, choose(at, net))
