"""What the key of a position may forget. docs/engine.md argues each case."""

from collections.abc import Iterator, Sequence

import numpy as np

from kibitz.core.patience.conditions import cards as on_cards
from kibitz.core.patience.conditions import elsewhere
from kibitz.core.patience.data import Data, Where
from kibitz.core.patience.effects import CloseUp, CollectFours, CollectSuits, Fill
from kibitz.core.patience.engine.kernel.records import (
    ALL_CARDS,
    CODES,
    FIRST_TWO,
    SIZE,
    TOP,
    Array,
    Laws,
)
from kibitz.core.patience.engine.tables import FACES
from kibitz.core.patience.goals import Clears, Home, Sorts
from kibitz.core.patience.piles import Pile
from kibitz.core.patience.redeals import Gather, Rotate
from kibitz.core.patience.rules import Patience
from kibitz.core.patience.stocks import DealRow, GatherAndDeal, TurnAside, TurnOver

_NAMED = ("stock", "waste", "turned")
"""The piles that the moves of a stock know by name."""


def own_kind(pile: Pile) -> tuple[object, ...]:
    # `enough_room` tells cells from columns by the first letter of their names.
    rules = [rule and rule._data for rule in (pile.lift, pile.accept, pile.pull)]
    ways = pile.turns, pile.landing, pile.pull_limit, pile.stacked, pile.under
    return pile.role, pile.name[0], *ways, *rules


def _numbered(kinds: Sequence[object]) -> list[int]:
    return [kinds.index(kind) for kind in kinds]


def rough_kinds(rules: Patience, names: Sequence[str]) -> list[int]:
    """Piles with the same rules of their own, whatever other rules say of them."""
    return _numbered([own_kind(rules.piles[name]) for name in names])


def kinds(rules: Patience, names: Sequence[str], data: set[Data]) -> list[int]:
    """Piles that could change places without any rule noticing."""
    wheres = [part for part in [*data, *rules._spec.goal.within()] if isinstance(part, Where)]
    covers = [pile.under for pile in rules.piles.values() if pile.under]
    groups = list({*(where.names for where in wheres), *covers})
    apart = {*_NAMED, *(name for part in data for name in _in_order(part))}
    apart |= {name for name in rules.home if rules.piles[name].lift}
    # The first foundation is where pairs and whole suits go.
    lands = any(pile.landing != "stays" for pile in rules.piles.values())
    if lands or any(isinstance(part, CollectSuits | CollectFours) for part in data):
        apart |= {"f1", *rules.home[:1]}

    def kind(name: str) -> object:
        memberships = [name in group for group in groups]
        return name if name in apart else (own_kind(rules.piles[name]), memberships)

    # Spaces are filled in order, which matters unless they are all alike.
    fills = [part.spaces.names for part in data if isinstance(part, Fill)]
    for _round in fills:
        for spaces in fills:
            if any(kind(name) != kind(spaces[0]) for name in spaces):
                apart.update(spaces)
    return _numbered([kind(name) for name in names])


def _in_order(part: Data) -> Iterator[str]:
    """The piles that a rule takes in a certain order."""
    match part:
        case DealRow(piles) | Gather(piles) | CloseUp(piles):
            yield from piles.names
        case elsewhere.StartsLike(models) | elsewhere.OneWay(Where() as models):
            yield from models.names
        case Fill(sources=sources):
            yield from (name for source in sources for name in source.names)


def kept(rules: Patience, pile: Pile, data: set[Data]) -> int:
    """How much of a pile can still matter. Of one that no card leaves, little does."""
    is_target = pile.name == "f1" and not pile.accept
    collects = any(isinstance(part, CollectSuits) for part in data) and not is_target
    is_read = collects or any(pile.name in _read_through(part) for part in data)
    gives = pile.lift or pile.pull or pile.stacked or pile.landing != "stays"
    if gives or is_read or pile.down or pile.name == "stock":
        return ALL_CARDS
    own = list(pile.accept._data.within()) if pile.accept else []
    watchers = [part for part in data if pile.name in _names(part)]
    goal = rules._spec.goal
    if isinstance(goal, Sorts) and pile.name in goal.tableau.names:
        return ALL_CARDS
    counts = (on_cards.Holds, on_cards.Keeps, on_cards.InOrder, elsewhere.OneWay, elsewhere.DownTo)
    starts = (on_cards.FoundedOn, on_cards.BottomCard, elsewhere.OneWay, elsewhere.StartsLike)
    is_counted = isinstance(goal, Home | Clears) and pile.name in goal.piles.names
    size = is_counted or any(isinstance(part, counts) for part in own + watchers)
    first_two = any(isinstance(part, starts) for part in own + watchers)
    top = any(_reads_top(part) for part in own)
    top |= any(isinstance(part, elsewhere.Showing) for part in watchers)
    return SIZE * size | FIRST_TWO * first_two | TOP * top


def _reads_top(part: Data) -> bool:
    reading = (on_cards.Builds, on_cards.Fits, on_cards.AddsUp, on_cards.Wild, on_cards.InOrder)
    return isinstance(part, (*reading, elsewhere.OneWay))


def _names(part: Data) -> Sequence[str]:
    """The piles that a condition looks at."""
    match part:
        case elsewhere.DownTo(piles) | elsewhere.Showing(piles=piles) | elsewhere.StartsLike(piles):
            return piles.names
        case elsewhere.OneWay(Where() as piles):
            return piles.names
    return ()


def _read_through(part: Data) -> Sequence[str]:
    """The piles whose buried cards a rule reads, or brings back."""
    match part:
        case TurnOver() | TurnAside():
            return _NAMED
        case GatherAndDeal(row):
            return row.piles.names
        case Rotate(piles) | CollectFours(piles) | elsewhere.RankIn(piles):
            return piles.names
        case Gather() | CloseUp() | Fill():
            return list(_in_order(part))
    return ()


def telling(tables: Sequence[Array]) -> int:
    """The bits of a card that these tables read: without its suit or its colour, if they can."""
    codes = np.array(list(FACES.values()))
    rows = np.unique(tables, axis=0)
    relation = (rows[:, :, np.newaxis] >> np.arange(CODES)) & 1
    # The last row of a table is for the back of a card, and the first for an empty pile.
    tops = np.array([0, *codes, CODES])
    for ignored in (0b110000, 0b100000):
        as_alike = relation[:, tops & ~ignored][:, :, codes & ~ignored]
        if (as_alike == relation[:, tops][:, :, codes]).all():
            return _in_each_byte(~ignored)
    return _in_each_byte(255)


def _in_each_byte(bits: int) -> int:
    return int.from_bytes([bits & 255] * 8, signed=True)


def card_tables(laws: Laws, piles: Sequence[int]) -> list[Array]:
    """All that the rules of some piles say of cards."""
    return [table for pile in piles for table in (laws.fit[pile], np.append(laws.join[pile], 0))]
