"""Quick ways of playing, which stand in for every seat while a hand is played out.

`GREEDY` is the baseline. `SKILLED` plays the card whose features have the most weight. `FALLIBLE`
may play any card, at odds that its features give. The weights and odds are learnt by
scripts/whist_learn.py. None of them looks at another seat's hand.
"""

import json
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kibitz.core.compiled import shared
from kibitz.plugins.whist.search import model
from kibitz.plugins.whist.search.model import LED, SEATS, TAKEN, TRUMPS, TURN, Floats, Ints, count

GREEDY, SKILLED, FALLIBLE = range(3)

LEARNT = Path(__file__).with_name("learnt.json")
ROLES = 6
STAGE, SHAPE, RACE, RISK, COLUMNS = accumulate((156, 144, 144, 216, 432))
"""Where each group of features begins in a row of the weights."""

Survey = tuple[int, int, int, int]


class Learnt(NamedTuple):
    weights: Floats
    """`ROLES` by `COLUMNS`."""
    chances: Floats
    """See `model.worth`."""
    habits: Floats
    """Shaped like `weights`: the factor by which each feature makes `FALLIBLE` likelier to play."""


@cache
def learnt() -> Learnt:
    tables = json.loads(LEARNT.read_text(encoding="utf-8"))
    return Learnt(*(np.array(tables[name], np.float64) for name in Learnt._fields))


@shared
def survey(at: Ints) -> Survey:
    """What matters to all the cards of the seat in turn.

    That is the race for tricks, where the namer sits, the suits that a seat still to play may be
    able to trump, and whether any such seat may hold a trump.
    """
    seat, namer = at[TURN], int(at[model.NAMER] == at[TURN])
    most = needy = ruffed = armed = 0
    other, waiting = seat, at[SEATS] - 1 - at[model.PLAYED]
    for _ in range(at[SEATS] - 1):
        other = model.left_of(at, other)
        has_cards = not at[model.SPENT] >> other & 1
        most = max(most, at[TAKEN + other])
        needy += has_cards and at[TAKEN + other] == 0
        to_come = has_cards and waiting > 0
        waiting -= to_come
        if other == at[model.NAMER]:
            namer = 3 if to_come else 2
        if to_come and not at[model.VOID + other] & at[TRUMPS]:
            ruffed |= at[model.VOID + other]
            armed = 1
    ahead = int(at[TAKEN + seat] >= most) + int(at[TAKEN + seat] > most)
    holder_needs_it = int(at[LED] != 0 and at[TAKEN + at[model.HOLDER]] == 0)
    return (ahead * 2 + holder_needs_it) * 3 + min(needy, 2), namer, ruffed, armed


@shared
def features(at: Ints, hand: int, card: int, table: Survey) -> tuple[int, int, int, int, int, int]:
    """The card's role (leading, winning or losing; plain or trump), and five columns for it."""
    race, namer, ruffed, armed = table
    suit, trumps = model.suit_of(card), at[TRUMPS]
    role = int(suit == trumps)
    if at[LED]:
        role += 2 if card & model.beating(at[model.BEST], at[LED], trumps) else 4
    above = suit & -2 * card
    higher = count(above & ~hand & ~at[model.GONE])
    cards, held = count(hand) - 2, min(count(hand & trumps), 3)
    to_come, safe = at[SEATS] - 1 - at[model.PLAYED], int(at[TAKEN + at[TURN]] > 0)
    length, top = min(count(hand & suit), 3) - 1, int(hand & above == 0)
    risk = armed + int(ruffed & (at[LED] or suit) != 0)
    return (
        role,
        (to_come * 13 + higher) * 3 + cards // 2,
        STAGE + (((at[SEATS] - 2) * 6 + cards) * 2 + safe) * 4 + held,
        SHAPE + ((length * 4 + held) * 2 + top) * 6 + cards,
        RACE + (race * 6 + cards) * 2 + int(higher < 3),
        RISK + (((namer * 3 + risk) * 4 + held) * 3 + cards // 2) * 3 + min(higher // 3, 2),
    )


@shared
def skilled(at: Ints, hand: int, weights: Floats) -> int:
    cards = model.legal(hand, at[LED])
    if not cards & cards - 1:
        return cards
    choice, most, table = 0, -1e9, survey(at)
    while cards:
        card = cards & -cards
        cards -= card
        role, a, b, c, d, e = features(at, hand, card, table)
        row = weights[role]
        weight = row[a] + row[b] + row[c] + row[d] + row[e]
        if weight > most:
            choice, most = card, weight
    return choice


@shared
def _odds(at: Ints, hand: int, card: int, table: Survey, habits: Floats) -> float:
    role, a, b, c, d, e = features(at, hand, card, table)
    row = habits[role]
    return float(row[a] * row[b] * row[c] * row[d] * row[e])


@shared
def fallible(at: Ints, hand: int, roll: float, habits: Floats) -> int:
    """The card that a `roll` between 0 and 1 picks."""
    cards, choice, total, table = model.legal(hand, at[LED]), 0, 0.0, survey(at)
    while cards:
        card = cards & -cards
        cards -= card
        odds = _odds(at, hand, card, table, habits)
        total += odds
        # Stretching what is left of the roll makes it serve for the next card too.
        if roll * total < odds:
            choice, roll = card, roll * total / odds
        else:
            roll = (roll * total - odds) / (total - odds)
    return choice


@shared
def fallible_chance(at: Ints, hand: int, played: int, habits: Floats) -> float:
    """How often `fallible` picks `played`."""
    cards, total, table = model.legal(hand, at[LED]), 0.0, survey(at)
    while cards:
        card = cards & -cards
        cards -= card
        total += _odds(at, hand, card, table, habits)
    return _odds(at, hand, played, table, habits) / total


@shared
def choose(at: Ints, style: int, weights: Floats) -> int:
    hand = at[at[TURN]]
    if model.may_knock(at):
        return model.dog(hand, at[LED], at[model.BEST], at[TRUMPS])
    if style == GREEDY:
        return model.greedy(hand, at[LED], at[model.BEST], at[TRUMPS])
    return skilled(at, hand, weights)
