"""The moves that a search may force or leave out, as far as they follow from a declaration.

Each function allows only rules for which the argument in docs/engine.md holds. So a rule that is
added to the kit gets no short cut until it is listed here.
"""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

import numpy as np

from kibitz.core.cards import PACK, Card
from kibitz.core.patience.conditions import cards as on_cards
from kibitz.core.patience.conditions import elsewhere
from kibitz.core.patience.conditions.base import Both, Condition, Either, Said
from kibitz.core.patience.conditions.orders import SAME_SUIT, UP, Order
from kibitz.core.patience.data import Data, Role, Where
from kibitz.core.patience.effects import CollectSuits, Fill
from kibitz.core.patience.engine.encoding import NO_LIMIT, Encoder
from kibitz.core.patience.engine.tables import FACES, conjuncts, mask
from kibitz.core.patience.goals import Clears, Home
from kibitz.core.patience.notation import HOME
from kibitz.core.patience.piles import Action
from kibitz.core.patience.rules import Patience
from kibitz.core.patience.stocks import DealRow, Turn, TurnAside, TurnOver

D = TypeVar("D", bound=Data)

_TALON = {"stock", "waste"}
_GLUE = (Both, Either, Said, Where, Order)
_OF_CARDS = (on_cards.OnTop, on_cards.OneCard, on_cards.AnyRun, on_cards.Sequence, elsewhere.Starts)
_MONOTONE = (
    *_GLUE,
    *_OF_CARDS,
    *(on_cards.Holds, on_cards.Keeps, on_cards.WholePile),
    *(elsewhere.Room, elsewhere.ComesFrom, elsewhere.Uncovered, elsewhere.StartsLike),
    *(elsewhere.Empty, elsewhere.Filled, elsewhere.Redealt),
    *(Turn, TurnOver, DealRow, Fill),
)
"""With these, a card less on the table forbids no move but its own. Some need a closer look."""


def of_kind(kind: type[D], data: Iterable[object]) -> list[D]:
    return [part for part in data if isinstance(part, kind)]


def _named(wheres: Iterable[Where]) -> set[str]:
    return {name for where in wheres for name in where.names}


def _parts_of_piles(rules: Patience) -> list[Data]:
    roots = [rule._data for p in rules.piles.values() for rule in (p.lift, p.accept) if rule]
    return [part for root in set(roots) for part in root.within()]


def _parts_of_effects(rules: Patience) -> list[Data]:
    return [part for effect in of_kind(Data, rules._always) for part in effect.within()]


def _is_usual(action: Action) -> bool:
    """Whether a move of the stock asks for no more than cards to move, and a pass to spare."""
    for part in conjuncts(action.ready._data):
        match part, action.do:
            case elsewhere.Filled(Where(names=("stock",))), Turn() | DealRow():
                pass
            case elsewhere.Filled(Where(names=("waste",))), TurnOver():
                pass
            case elsewhere.Empty(Where(names=("stock",))) | elsewhere.Redealt(least=0), TurnOver():
                pass
            case _:
                return False
    return True


def write_folding(encoder: Encoder, rules: Patience) -> None:
    """Turning may wait until a card is played from the waste, if nothing else notices it."""
    laws = encoder.laws
    match encoder.actions:
        case [Action(do=Turn(count)), Action(do=TurnOver(counts, with_turned=False)) as redeal]:
            waits = of_kind(elsewhere.Empty, conjuncts(redeal.ready._data))
        case _:
            return
    effects = _parts_of_effects(rules)
    parts = _parts_of_piles(rules) + effects
    origins = {id(part.sources) for part in of_kind(elsewhere.ComesFrom, parts)}
    watched = _named(where for where in of_kind(Where, parts) if id(where) not in origins)
    stock, waste = rules.piles["stock"], rules.piles["waste"]
    if (
        waits
        and all(map(_is_usual, encoder.actions))
        and isinstance(rules._spec.goal, Home)
        and not (watched & _TALON or of_kind(elsewhere.Redealt, parts))
        and not (stock.lift or stock.accept or waste.accept or waste.down or laws.pullers)
        and (waste.lift and not laws.join[laws.waste].any())
        and (len(rules._always) < 2 and not of_kind(CollectSuits, effects))
    ):
        limits = of_kind(elsewhere.Redealt, conjuncts(redeal.ready._data))
        allowed = [limit.most + 1 for limit in limits if limit.most is not None]
        laws.turn, laws.redeals, laws.endless = count, min([NO_LIMIT, *allowed]), not counts


def write_row(encoder: Encoder, rules: Patience) -> None:
    """A stock that is dealt only onto full piles needs a card for each of them."""
    laws = encoder.laws
    can_come = laws.givers & (laws.homes | 1 << laws.stock) or laws.pullers
    only_collects = all(isinstance(effect, CollectSuits) for effect in rules._always)
    match encoder.actions:
        case [Action(do=DealRow(), ready=ready)] if only_collects and not can_come:
            filled = [p for p in conjuncts(ready._data) if isinstance(p, elsewhere.Filled)]
            named = {name for part in filled for name in part.piles.names}
            if isinstance(rules._spec.goal, Home):
                laws.row = len(named - {"stock", *rules.home})


def write_safety(encoder: Encoder, rules: Patience, data: set[Data]) -> None:
    """Which piles may be made to send a card home, and what could come to lie on each card."""
    laws = encoder.laws
    if not (_builds_by_suit(rules) and _is_monotone(encoder, rules, data)):
        return
    dealt_on = {name for row in of_kind(DealRow, data) for name in row.piles.names}
    for number, name in enumerate(encoder.names):
        if name not in rules.home:
            laws.lies_on |= laws.fit[number, :-1]
            laws.lies_on |= laws.join[number] if dealt_on else 0
    laws.takes_back = bool(laws.givers & laws.homes)
    laws.copies = len(rules.home) // 4
    if laws.takes_back:
        # To take a card back, those above it must come back first.
        for card, code in FACES.items():
            laws.lies_on[code] |= (1 << code - 1) if card.rank > 1 else 0
    fills = of_kind(Fill, data)
    fillers = {name for fill in fills for source in fill.sources for name in source.names}
    shifts_batches = of_kind(TurnOver, data) and any(turn.count > 1 for turn in of_kind(Turn, data))
    unsafe = {*rules.home, *fillers, "stock", *(["waste"] if shifts_batches else [])}
    laws.safe_sources = laws.givers & encoder.piles(set(encoder.names) - unsafe)
    laws.refilled = encoder.piles(name for fill in fills for name in fill.spaces.names)


def _builds_by_suit(rules: Patience) -> bool:
    """Whether each suit of some whole packs goes up its own foundation, from any pile."""
    starters = [card for pile in rules.piles.values() for card in pile.start]
    cards = [*rules.pack, *(c for c in starters if isinstance(c, Card) and c not in rules.pack)]
    if len(rules.home) % 4 or Counter(cards) != Counter(PACK * (len(rules.home) // 4)):
        return False
    if not isinstance(rules._spec.goal, Home) or rules._spelt[rules.home[0]] != HOME:
        return False
    accepts = [rules.piles[name].accept for name in rules.home]
    return all(accept and _goes_up_by_suit(accept._data) for accept in accepts)


def _goes_up_by_suit(accept: Condition) -> bool:
    usual = (on_cards.OneCard(), on_cards.Holds(13))
    match [p for p in conjuncts(accept) if p not in usual and not isinstance(p, on_cards.OfSuit)]:
        case [on_cards.Builds(order), elsewhere.Starts(1)]:
            return order == Order(UP, SAME_SUIT, wrap=False, ace_high=False)
        case [on_cards.Builds(order), elsewhere.StartsLike(offset=0)]:
            return order == Order(UP, SAME_SUIT, wrap=True, ace_high=False)
    return False


def _is_monotone(encoder: Encoder, rules: Patience, data: set[Data]) -> bool:
    laws, piles, homes = encoder.laws, rules.piles.values(), set(rules.home)
    if laws.pullers or laws.landing.any() or not all(isinstance(p, _MONOTONE) for p in data):
        return False
    lifts = [part for pile in piles if pile.lift for part in pile.lift._data.within()]
    rows, fills, models = (
        of_kind(DealRow, data),
        of_kind(Fill, data),
        of_kind(elsewhere.StartsLike, data),
    )
    gainers = {"waste", *(pile.name for pile in piles if pile.accept)}
    turns_over = of_kind(TurnOver, data)
    gainers |= _named(fill.spaces for fill in fills) | ({"stock"} if turns_over else set())
    faults = [
        any(isinstance(part, on_cards.OnTop | on_cards.Holds) for part in lifts),
        any(isinstance(p, elsewhere.Filled | elsewhere.Redealt) for p in _parts_of_piles(rules)),
        not all(map(_is_usual, encoder.actions)),
        _named(part.piles for part in of_kind(elsewhere.Empty, data)) & homes,
        _named(part.models for part in models) - homes,
        models and laws.givers & laws.homes,
        any(row.skips_spaces for row in rows),
        rows and (fills or turns_over or of_kind(on_cards.WholePile, data)),
        any(fill.when or fill.once for fill in fills),
        _named(source for fill in fills for source in fill.sources) & gainers,
        "waste" in rules.piles and rules.piles["waste"].accept,
    ]
    return not any(faults)


def write_loners(encoder: Encoder, rules: Patience, data: set[Data]) -> None:
    """Cards that are discarded alone, and have no other use, such as kings among pairs of 13."""
    laws, afield = encoder.laws, [rules.piles[name] for name in rules._afield]
    of_cards = (*_GLUE, *_OF_CARDS, elsewhere.Uncovered)
    effects = _parts_of_effects(rules)
    asked = [*effects, *(p for action in encoder.actions for p in action.ready._data.within())]
    of_talon = (Condition, Where, Order, Turn, TurnAside, TurnOver, Fill)
    faults = [
        not isinstance(rules._spec.goal, Clears) or len(rules.home) != 1,
        not all(isinstance(part, of_cards) for part in _parts_of_piles(rules)),
        not all(isinstance(part, of_talon) for part in data),
        _named(of_kind(Where, asked)) - {*_TALON, "turned"},
        any(pile.accept and pile.landing != "pairs" for pile in afield),
        laws.givers & laws.homes or laws.join.any(),
    ]
    if any(faults):
        return
    codes = sorted({FACES[card] for card in rules.pack})
    pairs = np.bitwise_or.reduce(laws.fit[1:], axis=0) & mask(codes)
    pairing = np.bitwise_or.reduce(pairs[[0, *codes]]) | mask(c for c in codes if pairs[c])
    if (laws.fit[0, codes] == laws.fit[0, 0]).all():
        laws.loners = laws.fit[0, 0] & ~pairing
        laws.safe_sources = laws.givers & encoder.piles(rules.named(Role.TABLEAU))
