"""Learns what the Hearts players know, by seeded play.

    python scripts/hearts_learn.py

First the network: at a turn of a hand, its favourite card and a rival are both played out, and
their merits move towards the result. Then, from hands that it plays, what a seat's cards tell of
its hand and its style, and how the totals bear on the chance to win the game.
"""

import json

import numpy as np
from numpy.typing import NDArray

from kibitz.core.ai import compiler
from kibitz.plugins.hearts.search import chances, clues, features, model
from kibitz.plugins.hearts.search.features import GROUP, OWN_SUIT, ROWS, STANCES
from kibitz.plugins.hearts.search.learnt import FILE
from kibitz.plugins.hearts.search.model import (
    FIELDS,
    PLAIN,
    SKILLED,
    STYLE,
    TURN,
    Floats,
    Ints,
    below,
    count,
    lowest,
    number,
    put,
)
from kibitz.plugins.hearts.search.network import (
    SCALE,
    WIDTH,
    Network,
    choose,
    network,
    play_out,
    weigh,
)

Singles = NDArray[np.float32]

STEPS, HANDS_A_STEP = 22_000, 200
RATE = 0.007
DECAY = 0.02
POINTS_A_MERIT = 1.6, 0.4
"""At first and at last. The fewer, the more the network minds small differences."""
MOON_PRIZE = 25
"""Points added to a moon at first, or the network would never find out how to shoot it."""
WATCHED = 1_000_000
"""Hands from which the clues are learnt."""
WHIMS = 0.4, 0.04
"""By style, the most often that a watched seat plays any card at all."""
GAMES = 20_000

# These functions allocate, so they are no kernels, but they call the shared ones.
njit = compiler.import_numba().njit


@njit
def seed(value: int) -> None:
    np.random.seed(value)


@njit
def deal(plain_share: float, jack: bool) -> Ints:
    at = np.zeros(FIELDS, np.int64)
    for place, card in enumerate(np.random.permutation(52)):
        at[place % 4] |= 1 << card
    for seat in range(4):
        at[STYLE + seat] = PLAIN if np.random.random() < plain_share else SKILLED
    at[model.SCORER], at[model.BONUS] = model.NOBODY, model.JACK * jack
    at[model.OFFSET], at[model.PASSING] = below(4), 1
    if not at[model.OFFSET]:
        model.begin_play(at)
    return at


# The network


@njit
def lead_after(at: Ints, card: int, end: Ints, net: Network, prize: float) -> float:
    """By how many points the seat in turn beats the others' mean, if it plays this card."""
    model.copy(at, end)
    put(end, card)
    play_out(end, net)
    return lead(end, at[TURN], prize)


@njit
def lead(end: Ints, seat: int, prize: float) -> float:
    total = 0
    for each in range(4):
        total += model.points(end, each)
    mine = model.points(end, seat)
    return (total - mine) / 3 - mine + prize * (end[model.SCORER] == seat)


@njit
def draw(cards: int, merits: Floats) -> int:
    """One of the cards, at the odds that their merits give."""
    choice, total = 0, 0.0
    while cards:
        card = lowest(cards)
        cards -= card
        odds = np.exp(merits[number(card)])
        total += odds
        if np.random.random() * total <= odds:
            choice = card
    return choice


@njit
def credit(at: Ints, card: int, gain: float, net: Network, slopes: Singles) -> None:
    """Adds the gradient of the card's merit to `slopes`, whose last rows are for the heads."""
    a, b, c, d = features.of_suit(at, model.suit_of(card))
    rows = (
        features.of_hand(at)
        + features.of_dangers(at)
        + features.of_suit(at, model.CLUBS)
        + features.of_suit(at, model.DIAMONDS)
        + features.of_suit(at, model.HEARTS)
        + features.of_suit(at, model.SPADES)
        + features.of_card(at, card)
        + (a + OWN_SUIT, b + OWN_SUIT, c + OWN_SUIT, d + OWN_SUIT)
    )
    stance, layer, weights = features.stance(at, card), net.layers[0], net.weights
    layer[:] = 0
    for row in rows:
        for unit in range(len(layer)):
            layer[unit] += weights[row, unit]
    back = np.empty(WIDTH, np.float32)
    for unit in range(len(layer)):
        slopes[ROWS + stance, unit] += gain * max(layer[unit], 0) / SCALE
        back[unit] = gain * net.heads[stance, unit] / SCALE * (layer[unit] > 0)
    for row in rows:
        for unit in range(len(layer)):
            slopes[row, unit] += back[unit]


@njit
def practise(net: Network, slopes: Singles, points_a_merit: float, prize: float) -> None:
    """Plays some hands in mixed company, and sums the gradient."""
    end, other_end = np.zeros(FIELDS, np.int64), np.zeros(FIELDS, np.int64)
    for _ in range(HANDS_A_STEP):
        at = deal(0.8 * (below(3) == 0), below(5) == 0)
        at[STYLE + below(4)] = SKILLED
        lead_after(at, choose(at, net), end, net, prize)
        while not model.settled(at):
            cards = model.distinct(at, at[at[TURN]])
            if at[STYLE + at[TURN]] == PLAIN or count(cards) == 1:
                put(at, choose(at, net))
                continue
            card = weigh(at, cards, net)
            rival = draw(cards - card, net.merits)
            gap = net.merits[number(card)] - net.merits[number(rival)]
            chance = 1 / (1 + np.exp(gap))
            # Close calls teach the most.
            if np.random.random() < 4 * chance * (1 - chance) + 0.03:
                won_by = lead(end, at[TURN], prize) - lead_after(at, rival, other_end, net, prize)
                surprise = won_by - points_a_merit * gap
                credit(at, card, surprise, net, slopes)
                credit(at, rival, -surprise, net, slopes)
                if np.random.random() < 0.4 * chance + 0.03:
                    card, end, other_end = rival, other_end, end
            put(at, card)


@njit
def climb(values: Singles, slopes: Singles, moments: Singles, rate: float) -> None:
    """A step of Adam with weight decay, for the rows that have ever been used."""
    for row in range(len(values)):
        if moments[1, row, 0] or slopes[row].any():
            for unit in range(WIDTH):
                slope, slopes[row, unit] = slopes[row, unit], 0
                mean = 0.9 * moments[0, row, unit] + 0.1 * slope + 1e-12
                square = 0.998 * moments[1, row, unit] + 0.002 * slope * slope + 1e-12
                moments[0, row, unit], moments[1, row, unit] = mean, square
                # The constant holds back rows that are seldom seen.
                step = mean / (np.sqrt(square) + 1) - DECAY * values[row, unit]
                values[row, unit] += rate * step


def train(steps: int) -> Network:
    rng = np.random.default_rng(1)
    values = np.zeros((ROWS + STANCES, WIDTH), np.float32)
    values[16 * GROUP : 18 * GROUP] = rng.normal(0, 0.2, (2 * GROUP, WIDTH))
    values[ROWS:] = rng.normal(0, 0.1, WIDTH)
    slopes, moments = np.zeros_like(values), np.zeros((2, *values.shape), np.float32)
    rounded = np.rint(values * SCALE).astype(np.int16)
    net = network(rounded[:ROWS], rounded[ROWS:])
    for step in range(steps):
        done = step / steps
        prize = MOON_PRIZE * max(0, 1 - 5 * done)
        practise(net, slopes, float(np.interp(done, (0, 1), POINTS_A_MERIT)), float(prize))
        climb(values, slopes, moments, RATE * min(1 - done, (step + 1) / 200))
        rounded[:] = np.rint(values * SCALE)
    return net


# The clues


@njit
def watch(net: Network) -> tuple[Ints, Ints]:
    """A position in mixed company, and its history as the seat in turn knows it."""
    at, history, turns = deal(0.4, below(5) == 0), np.zeros((55, FIELDS + 1), np.int64), 0
    whims = np.array(WHIMS)[at[STYLE : STYLE + 4]] * np.random.random(4) ** 2
    while at[model.PASSING]:
        put(at, humanly(at, net, whims[at[TURN]]))
    passes = 3 if at[model.OFFSET] else 0
    for turns in range(passes, passes + 1 + below(44)):
        card = humanly(at, net, whims[at[TURN]])
        history[turns, :FIELDS], history[turns, FIELDS] = at, card
        put(at, card)
    giver = (at[TURN] - at[model.OFFSET]) % 4
    received = at[model.GAVE + giver]
    for then in history[:passes]:
        then[model.PASSING], then[model.SCORER], then[TURN] = True, model.NOBODY, giver
        then[FIELDS] = lowest(received)
        received -= lowest(received)
    return at, history[: turns + 1]


@njit
def humanly(at: Ints, net: Network, whims: float) -> int:
    cards = model.legal(at, at[at[TURN]])
    if np.random.random() < whims:
        return draw(cards, np.zeros(52))
    if at[STYLE + at[TURN]] == PLAIN:
        return choose(at, net)
    weigh(at, cards, net)
    return draw(cards, 2 * net.merits)


@njit
def nudge(values: Floats, squares: Floats, place: int, slope: float) -> None:
    """A step of AdaGrad."""
    squares[place] += slope * slope
    values[place] += 0.15 * slope / np.sqrt(squares[place])


@njit
def misplaced(at: Ints, holds: Floats) -> Floats:
    """By seat and card, the gradient of telling the true deal from those with two cards swapped."""
    slopes = np.zeros((4, 52))
    places = []
    for seat in range(4):
        for card in range(52):
            if seat != at[TURN] and at[seat] >> card & 1:
                places.append((seat, card))
    for one, given in places:
        for other, taken in places:
            may_swap = clues.allowed(at, one) >> taken & clues.allowed(at, other) >> given & 1
            if one < other and may_swap:
                first, second = holds[at[STYLE + one], one], holds[at[STYLE + other], other]
                margin = first[given] - first[taken] + second[taken] - second[given]
                doubt = 1 / (1 + np.exp(margin)) / len(places)
                slopes[one, given] += doubt
                slopes[one, taken] -= doubt
                slopes[other, taken] += doubt
                slopes[other, given] -= doubt
    return slopes


@njit
def learn_clues(net: Network, hands: int) -> tuple[Floats, Floats]:
    """Two logistic regressions."""
    tells, signs = np.zeros((2, clues.TELLS)), np.zeros(clues.SIGNS)
    tell_squares, sign_squares = np.ones_like(tells), np.ones_like(signs)
    for _ in range(hands):
        at, history = watch(net)
        holds, is_plain = np.zeros((2, 4, 52)), np.zeros(4)
        clues.read(at, history, tells, signs, clues.Reading(holds, is_plain))
        slopes = misplaced(at, holds)
        for turn in range(len(history)):
            then, seat = history[turn], history[turn, TURN]
            if seat == at[TURN]:
                continue
            style = at[STYLE + seat]
            surprise = (style == PLAIN) - 1 / (1 + np.exp(-is_plain[seat]))
            nudge(signs, sign_squares, clues.sign(history, turn), surprise)
            for card in range(52):
                if slopes[seat, card]:
                    tell = clues.tell(then, 1 << card)
                    nudge(tells[style], tell_squares[style], tell, slopes[seat, card])
    return tells, signs


# The chance to win


@njit
def play_games(net: Network, jack: bool, games: int) -> Ints:
    """A row for each hand but the last of games to 100: the totals after it, and the winner."""
    rows = []
    for _ in range(games):
        totals, sheet = np.zeros(4, np.int64), []
        while totals.max() < 100 or (totals == totals.min()).sum() > 1:
            at = deal(0.0, jack)
            play_out(at, net)
            totals = totals + np.array([model.points(at, seat) for seat in range(4)])
            sheet.append(totals)
        for a, b, c, d in sheet[:-1]:
            rows.append((a, b, c, d, totals.argmin()))
    return np.array(rows)


def fit_spread(rows: Ints) -> Floats:
    """The spread under which the winners were likeliest."""

    def fit(spread: Floats) -> float:
        found = chances.to_win(rows[:, :4], 100, spread)
        return float(np.log(found[np.arange(len(rows)), rows[:, 4]]).sum())

    grid = [np.array([end, point]) for end in range(10, 100, 5) for point in np.arange(2, 9, 0.25)]
    return max(grid, key=fit)


def save(net: Network) -> None:
    seed(2)
    tells, signs = learn_clues(net, WATCHED)
    spreads = np.array([fit_spread(play_games(net, jack, GAMES)) for jack in (False, True)])
    rows = np.flatnonzero(net.weights.any(axis=1))
    tables = {"rows": rows, "weights": net.weights[rows], "heads": net.heads}
    for name, table in ("tells", tells), ("signs", signs), ("spreads", spreads):
        tables[name] = np.rint(table * SCALE).astype(int)
    text = json.dumps({name: table.tolist() for name, table in tables.items()}, separators=",:")
    FILE.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    seed(1)
    save(train(STEPS))
