"""Learns the tastes of the compiled search, which core/patience/engine keeps in two JSON files.

    python scripts/tune_search.py [--hints] [--seconds S] [--effort N] [STYLE ...]

A taste is nudged two opposite ways, both try the same deal, and it moves towards the one that did
better (SPSA): that won sooner or, with --hints, got further without seeing the hidden cards.
Tuning goes on from the tastes in the files, on deal numbers below 10,000.
"""

import argparse
import time
from math import log
from random import Random

import msgspec
import numpy as np
from msgspec.structs import replace

from kibitz.core import testing
from kibitz.core.patience import Patience
from kibitz.core.patience.engine import tastes
from kibitz.core.patience.engine.kernel.search import WON
from kibitz.core.patience.engine.model import model_of
from kibitz.core.patience.engine.playing import Player
from kibitz.core.patience.engine.searcher import Searcher
from kibitz.core.patience.engine.tastes import Taste
from kibitz.core.plugins.registry import Registry

NAMES = [name for name in Taste.__struct_fields__ if type(getattr(Taste(), name)) is int]
NEVER_NEGATIVE = [NAMES.index(name) for name in ("noise", "home_pace", "stock_pace", "move")]
NUDGE, RATE, PULL = 0.35, 0.01, 0.002
PER_MOVE = 0.02
"""What a move in the line weighs, beside the logarithm of the effort."""
DEALS = 600


def taste_at(point, like):
    values = np.rint(2 * np.sinh(point)).astype(int).tolist()
    return replace(like, **dict(zip(NAMES, values, strict=True)))


def solving_gain(deal, rivals, effort, seed):
    """How much sooner the first taste wins than the second, if either does."""
    searcher, costs = Searcher(*deal), []
    searcher.make_room(effort // 2)
    for taste in rivals:
        searcher.prefer(taste)
        is_won = searcher.begin(effort, seed=seed) == WON
        moves = len(searcher.line() or ())
        costs.append(log(searcher.run.tried + effort / 100) + PER_MOVE * moves if is_won else 1e3)
    return None if min(costs) == 1e3 else max(-2, min(2, costs[1] - costs[0]))


def hinting_gain(deal, rivals, effort, seed):
    player = Player(*deal, sight=effort // 100)
    one, other = (player.play(replace(taste, noise=0), seed) for taste in rivals)
    return max(-2, min(2, 12 * (one - other)))


def tuned(taste, pool, gain_of, arguments, rng):
    first = np.arcsinh(np.array([getattr(taste, name) for name in NAMES]) / 2)
    point, chances, later, began = first.copy(), [1.0] * len(pool), [], time.process_time()
    while (spent := (time.process_time() - began) / arguments.seconds) < 1:
        [place] = rng.choices(range(len(pool)), chances)
        nudge = np.array([rng.choice((-NUDGE, NUDGE)) for _name in NAMES])
        rivals = taste_at(point + nudge, taste), taste_at(point - nudge, taste)
        gain = gain_of(pool[place], rivals, arguments.effort, rng.randrange(1 << 30))
        # Deals that no taste wins teach nothing, so they come up less and less.
        chances[place] = chances[place] / 4 if gain is None else 1
        point += RATE * (2 - 1.5 * spent) * (gain or 0) * np.sign(nudge)
        # What makes no difference to these games would otherwise drift.
        point += PULL * (first - point)
        point[NEVER_NEGATIVE] = np.maximum(point[NEVER_NEGATIVE], 0)
        later += [point.copy()] * (spent > 0.6)
    return taste_at(np.mean(later or [point], axis=0), taste)


def games_by_style(*, blind):
    styles = {}
    for game in Registry().games():
        rules, board = testing.deal(game)
        if type(rules) is Patience and (model := model_of(rules)):
            hides = rules.view(board, 0) != board or model.shuffles
            style = tastes.blind_style(model) if blind else tastes.style(model)
            if hides or not blind:
                styles.setdefault(style, []).append(game)
    return styles


def deals(games, rng):
    """The games of the first release are played most, so they weigh most."""
    oldest = [game for game in games if not game.extra] or games
    for _deal in range(DEALS):
        game = rng.choice(oldest if rng.random() < 0.6 else games)
        rules, board = testing.deal(game, rng.randrange(1, 10_000))
        yield model_of(rules), board


def write(file, style, found):
    tastes.learnt.cache_clear()
    entries = [
        f'"{name}": [\n  ' + ",\n  ".join(msgspec.json.encode(t).decode() for t in each) + "\n]"
        for name, each in sorted({**tastes.learnt(file), style: found}.items())
    ]
    file.write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hints", action="store_true")
    parser.add_argument("--seconds", type=float, default=60, help="of processor time for a taste")
    parser.add_argument("--effort", type=int, default=60_000, help="moves that a search may try")
    parser.add_argument("styles", nargs="*")
    arguments, rng = parser.parse_args(), Random()
    styles = games_by_style(blind=arguments.hints)
    for style in arguments.styles or styles:
        pool = list(deals(styles[style], rng))
        model = pool[0][0]
        if arguments.hints:
            file, gain_of, known = tastes.HINTING, hinting_gain, [tastes.for_hints(model)]
        else:
            file, gain_of, known = tastes.SOLVING, solving_gain, tastes.for_solving(model)
        write(file, style, [tuned(taste, pool, gain_of, arguments, rng) for taste in known])
        print(f"{style}:", *(game.name for game in styles[style]), flush=True)


if __name__ == "__main__":
    main()
