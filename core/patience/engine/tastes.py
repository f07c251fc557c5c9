"""What a search prefers. Games of one style share tastes, which `scripts/tune_search.py` learns."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from random import Random

import msgspec
import numpy as np
from msgspec import Struct, structs

from kibitz.core.cards import Card
from kibitz.core.patience.board import Board
from kibitz.core.patience.data import Role
from kibitz.core.patience.effects import CollectSuits
from kibitz.core.patience.engine.kernel import records
from kibitz.core.patience.engine.kernel.records import CODES, FEATURES, PILES, Array
from kibitz.core.patience.engine.model import Model
from kibitz.core.patience.engine.tables import FACES, mask, members
from kibitz.core.patience.goals import Clears, Sorts
from kibitz.core.patience.stocks import DealRow

SOLVING = Path(__file__).with_name("tastes.json")
HINTING = Path(__file__).with_name("hint_tastes.json")


class Taste(Struct, frozen=True, cache_hash=True):
    """The costs are for each card, unless they name something else."""

    out: int = 12
    squared: int = 0
    column: int = 8
    """For a column that is in use, if it could take cards when empty."""
    low_bottom: int = 2
    """For a column whose bottom card is not one of the last to go home."""
    hidden: int = 16
    on_hidden: int = 2
    above: int = 4
    """It lies above a card that must go home before it."""
    above_suit: int = 6
    buried: int = 4
    """Grows with the depth of a card, and with how soon it is needed."""
    breaks: int = 4
    """It could not have been placed where it lies."""
    breaks_above: int = 2
    unjoined: int = 4
    """It could have been, but does not belong in one run with the card beneath."""
    cell: int = 8
    reserve: int = 16
    stock: int = 8
    waste: int = 12
    waste_above: int = 0
    waste_buried: int = 0
    redeal: int = 40
    move: int = 4
    """For each four moves that led to a position."""
    noise: int = 4
    home_pace: int = 0
    stock_pace: int = 8
    """Eighths of a lane for a card that goes home, and for a turn of the stock."""
    rough: bool = False
    """Positions that are much alike count as one. That finds wins, and proves nothing."""
    hasty: bool = False
    """Every card goes home as soon as it can. Likewise."""
    folds: bool = True
    """Turning the stock is part of playing a card from it, where the rules allow that."""


def style(model: Model) -> str:
    rules, laws = model.rules, model.laws
    columns = [model.names.index(name) for name in rules.named(Role.TABLEAU)]
    any_run = any(laws.join[n, 1] & laws.join[n, 2] for n in columns)
    if isinstance(rules._spec.goal, Clears):
        return "pairing" if laws.landing.any() else "clearing"
    if isinstance(rules._spec.goal, Sorts):
        return "sorting"
    if any(isinstance(part, CollectSuits) for part in model.data):
        return "collecting, any run" if any_run else "collecting"
    if laws.turn:
        return "endless passes" if laws.endless else "passes"
    if any(isinstance(part, DealRow) for part in model.data):
        return "rows"
    if "waste" in rules.piles:
        return "one pass"
    if any_run:
        return "any run"
    if rules.named(Role.CELL):
        return "cells"
    return "spaces" if any(laws.fit[n, 0].item().bit_count() > 8 for n in columns) else "no spaces"


def blind_style(model: Model) -> str:
    """Blind play depends more on the rules than a search does, so its styles are finer."""
    laws, roles = model.laws, {pile.role for pile in model.rules.piles.values()}
    columns = [model.names.index(name) for name in model.rules.named(Role.TABLEAU)]
    carried = max((int(laws.fit[n, FACES[Card("7S")]]).bit_count() for n in columns), default=0)
    building = "no building" if not carried else "building" if carried < 13 else "heaps"
    traits = {"runs": laws.join.any(), "reserve": Role.RESERVE in roles, "covers": laws.covered}
    return ", ".join([style(model), building, *(trait for trait, has in traits.items() if has)])


@cache
def learnt(file: Path) -> dict[str, list[Taste]]:
    return msgspec.json.decode(file.read_bytes(), type=dict[str, list[Taste]])


def for_solving(model: Model) -> Sequence[Taste]:
    return learnt(SOLVING).get(style(model)) or [Taste()]


def for_hints(model: Model) -> Taste:
    """How to judge a position without knowing what comes next."""
    known = learnt(HINTING)
    kindred = (found for name, found in known.items() if name.startswith(style(model)))
    return (known.get(blind_style(model)) or next(kindred, [Taste(stock=-4, waste=0)]))[0]


@lru_cache(maxsize=64)
def weights(model: Model, taste: Taste) -> tuple[Array, Array, int]:
    """The weights and the pace of each pile, and the piles whose cards must be read."""
    table, pace = np.zeros((PILES, FEATURES), np.int64), np.zeros(PILES, np.int64)
    rows = [part for part in model.data if isinstance(part, DealRow)]
    for number, name in enumerate(model.names):
        for feature, weight in _weights(model, number, taste).items():
            table[number, feature] = weight
        role = model.rules.piles[name].role
        if role is Role.FOUNDATION:
            pace[number] = taste.home_pace
        elif role is Role.STOCK and not model.laws.endless:
            pace[number] = -(-taste.stock_pace // (len(rows[0].piles.names) if rows else 1))
    return table, pace, mask(np.flatnonzero(table[:, records.HIDDEN :].any(axis=1)).tolist())


def _weights(model: Model, number: int, taste: Taste) -> dict[int, int]:
    laws, role = model.laws, model.rules.piles[model.names[number]].role
    out = taste.out if laws.to_clear >> number & 1 else 0
    match role:
        case Role.FOUNDATION:
            return {}
        case Role.CELL:
            return {records.EACH: out + taste.cell}
        case Role.STOCK:
            return {records.EACH: out + (taste.waste if laws.endless else taste.stock)}
        case Role.WASTE if laws.endless or not laws.givers >> number & 1:
            return {records.EACH: out + taste.waste}
        case Role.WASTE:
            orders = {records.ABOVE_SUIT: taste.waste_above, records.BURIED: taste.waste_buried}
            return {records.EACH: out + taste.waste, **orders}
        case Role.RESERVE:
            return {records.EACH: out + taste.reserve}
    builds = laws.link[number, 1:].any() and not laws.landing[number]
    return {
        records.EACH: out,
        records.SQUARED: taste.squared,
        records.FILLED: taste.column if laws.fit[number, 0] else 0,
        records.LOW_BOTTOM: taste.low_bottom if laws.fit[number, 0] else 0,
        records.HIDDEN: taste.hidden,
        records.HIDDEN_DEEP: taste.on_hidden,
        records.ABOVE: taste.above,
        records.ABOVE_SUIT: taste.above_suit,
        records.BURIED: taste.buried,
        records.BREAK: taste.breaks if builds else 0,
        records.BREAK_ABOVE: taste.breaks_above if builds else 0,
        records.MIXED: taste.unjoined if builds and laws.bond[number].any() else 0,
    }


def heights(model: Model, board: Board) -> Array:
    """For each card, how soon it can go home."""
    starts = (board.piles[name][:1] for name in model.rules.home)
    return _heights(model, next((cards[0].rank for cards in starts if cards), 0))


@lru_cache(maxsize=64)
def _heights(model: Model, base: int) -> Array:
    rules, laws = model.rules, model.laws
    heights = np.zeros(CODES, np.int64)
    if isinstance(rules._spec.goal, Clears):
        return heights
    if not rules._builds_home:
        heights[list(FACES.values())] = [max(0, card.rank - 1) for card in FACES]
        return heights
    heights[:] = 12
    for home in range(len(rules.home)):
        level = members(laws.fit[home, 0])
        if len(level) > 13:
            # The foundation takes any rank, or the one that the deal has chosen.
            level = [code for code in level if code & 15 == (base or 1)]
        for height in range(12):
            heights[level] = np.minimum(heights[level], height)
            level = members(int(np.bitwise_or.reduce(laws.fit[home, level])))
    return heights


def varied(taste: Taste, rng: Random, spread: float) -> Taste:
    numbers = {name: v for name, v in structs.asdict(taste).items() if not isinstance(v, bool)}
    changes = {name: round(value * 2 ** rng.gauss(0, spread)) for name, value in numbers.items()}
    return structs.replace(taste, **changes)
