"""Which pile gets each card of the shuffled pack."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum

from msgspec import Struct

from kibitz.core.cards import Card, Cards
from kibitz.core.patience.board import Board
from kibitz.core.patience.data import Piles, Role, where
from kibitz.core.patience.piles import Pile
from kibitz.core.patience.table import Table, group_of


class Pattern(Enum):
    """A way to deal the tableau."""

    ROWS = "row by row, from the left"
    TOPS_LAST = "row by row, but the top cards of all the piles make the last row"
    FROM_RIGHT = "as TOPS_LAST, from the right"
    HIDDEN_FIRST = "the face-down cards row by row, then the others as TOPS_LAST"
    LAYERS = "the face-down cards row by row, then the others row by row"
    PILE_BY_PILE = "each pile in full before the next"


class Deal(Struct, frozen=True):
    turns: tuple[Piles | Pattern, ...] | None = None
    """The groups in the order that they are dealt. With `None`, all piles go round in rows."""
    order: tuple[str, ...] = ()
    """The pile for each card, where no pattern fits."""
    arrange: Callable[[Cards], Sequence[Card]] | None = None
    """Reorders the shuffled pack."""
    home: bool = False
    """A card that can go to a foundation goes there, and its place is skipped."""


def dealing_order(table: Table, pack: Cards, deal: Deal) -> list[str]:
    """The pile that gets each card, with the starting cards last."""
    piles = list(table.piles.values())
    order = _rows(piles) if deal.turns is None else _by_turns(table, deal.turns)
    if deal.order and Counter(deal.order) != Counter(order):
        raise ValueError("`order` must name each pile once for every card that it is dealt")
    order = list(deal.order or order)
    starters = [name for name, index in _starting_places(piles, pack) if index is not None]
    if stocks := table.select([Role.STOCK]):
        order += [stocks[0]] * (len(pack) - len(starters) - len(order))
    order += starters
    if len(order) != len(pack):
        rest = ", and there is no stock for the rest" if len(order) < len(pack) else ""
        raise ValueError(f"the piles are dealt {len(order)} cards of a pack of {len(pack)}{rest}")
    return order


def laid_out(piles: dict[str, Pile], order: Sequence[str], cards: Cards, deal: Deal) -> Board:
    """The table after the deal of these shuffled cards."""
    if deal.arrange:
        arranged = tuple(deal.arrange(cards))
        if Counter(arranged) != Counter(cards):
            raise ValueError("`arrange` must return the cards that it is given, in any order")
        cards = arranged
    dealt: dict[str, list[Card]] = {name: [] for name in piles}
    patterns = [pattern for pile in piles.values() for pattern in pile.start]
    places = _starting_places(piles.values(), cards)
    for pattern, (name, index) in zip(patterns, places, strict=True):
        dealt[name].append(Card(str(pattern)) if index is None else cards[index])
    taken = {index for name, index in places}
    rest = [card for index, card in enumerate(cards) if index not in taken]
    for name, card in zip(order, rest, strict=False):
        pile = piles[(deal.home and _home_for(card, piles, dealt)) or name]
        if pile.role is Role.STOCK:
            dealt[name].insert(0, card.down)
        else:
            held = dealt[pile.name]
            held.append(card.down if is_dealt_down(pile, len(held) - len(pile.start)) else card)
    return _board(dealt)


def is_dealt_down(pile: Pile, index: int) -> bool:
    if pile.turns == "mixed":
        return index < 2 * pile.down and index % 2 == 0
    return index < pile.down


def _board(dealt: dict[str, list[Card]]) -> Board:
    return Board({name: tuple(cards) for name, cards in dealt.items()})


def _home_for(card: Card, piles: dict[str, Pile], dealt: dict[str, list[Card]]) -> str:
    board = _board(dealt)
    homes = [pile for pile in piles.values() if pile.role is Role.FOUNDATION]
    return next((p.name for p in homes if p.accept and p.accept.test((card,), p.name, board)), "")


def _starting_places(piles: Iterable[Pile], cards: Cards) -> list[tuple[str, int | None]]:
    """Each starting card's pile, and its place among `cards`: the last of those that would do.

    A card that the pack leaves out altogether is laid all the same, and has no place.
    """
    places: list[tuple[str, int | None]] = []
    taken = set()
    for pile in piles:
        for pattern in pile.start:
            matches = [n for n, card in enumerate(cards) if pattern in (card, card.rank)]
            index = max((n for n in matches if n not in taken), default=None)
            if index is None and (matches or isinstance(pattern, int)):
                raise ValueError(f"the pack has no {pattern} left for {pile.name} to start with")
            taken.add(index)
            places.append((pile.name, index))
    return places


def _by_turns(table: Table, turns: Iterable[Piles | Pattern]) -> list[str]:
    """The groups that `turns` leaves out follow as they were declared, with the waste last."""
    waiting = dict(table.piles)
    others = sorted(table.piles.values(), key=lambda pile: pile.role is Role.WASTE)
    order = []
    for turn in [*turns, *dict.fromkeys(group_of(pile.name) for pile in others)]:
        wanted = where(Role.TABLEAU if isinstance(turn, Pattern) else turn).wanted
        piles = [waiting.pop(name) for name in table.select(wanted) if name in waiting]
        order += patterned(piles, turn if isinstance(turn, Pattern) else Pattern.ROWS)
    return order


def patterned(piles: list[Pile], pattern: Pattern) -> list[str]:
    sizes = {pile.name: pile.down + pile.up for pile in piles}
    hidden, shown = {p.name: p.down for p in piles}, {p.name: p.up for p in piles}
    match pattern:
        case Pattern.ROWS:
            return _in_rows(sizes)
        case Pattern.TOPS_LAST:
            return _tops_last(sizes)
        case Pattern.FROM_RIGHT:
            return _tops_last(dict(reversed(sizes.items())))
        case Pattern.HIDDEN_FIRST:
            return _in_rows(hidden) + _tops_last(shown)
        case Pattern.LAYERS:
            return _in_rows(hidden) + _in_rows(shown)
        case Pattern.PILE_BY_PILE:
            return [name for name, size in sizes.items() for _card in range(size)]


def _rows(piles: list[Pile]) -> list[str]:
    return patterned(piles, Pattern.ROWS)


def _in_rows(sizes: dict[str, int]) -> list[str]:
    deepest = max(sizes.values(), default=0)
    return [name for row in range(deepest) for name in sizes if row < sizes[name]]


def _tops_last(sizes: dict[str, int]) -> list[str]:
    tops = [name for name, size in sizes.items() if size]
    return _in_rows({name: size - 1 for name, size in sizes.items()}) + tops
