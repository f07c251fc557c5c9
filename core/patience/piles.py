"""The parts that a solitaire is declared from: piles, named moves, and what happens unasked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum
from functools import partial
from typing import Literal, get_args

from kibitz.core.cards import ACE, PACK, SIGNS, SUITS
from kibitz.core.game import Shuffle
from kibitz.core.patience import conditions
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions import SAME_SUIT, UP, KitRule, Rule, builds, one_card, starts
from kibitz.core.scene import Point
from kibitz.core.text import _

_Fanned = Literal["down", "right", "left", "batch", "first", "suits"]
Fan = _Fanned | None


class Role(Enum):
    """What a pile is for. It names the pile in messages, deal files and the help."""

    TABLEAU = "tableau"
    FOUNDATION = "foundations"
    CELL = "cells"
    RESERVE = "reserve"
    STOCK = "stock"
    WASTE = "waste"


@dataclass(frozen=True)
class Pile:
    """A pile: where it lies, what it is dealt, and its rules. Without a rule, nothing may."""

    name: str
    at: Point
    """Column and row on a grid of cards; fractions are fine."""
    _by_name: KW_ONLY
    role: Role = Role.TABLEAU
    title: str = ""
    down: int = 0
    up: int = 0
    """It is dealt `down` cards face down, then `up` face up. A stock gets what is left."""
    lift: Rule | None = None
    accept: Rule | None = None
    under: tuple[str, ...] | None = None
    """The piles that lie over this one. Until they are empty it is out of play."""
    fan: Fan = None
    """`batch` spreads only the cards last turned, `first` keeps the bottom card in sight, and
    `suits` shows every thirteenth card."""
    reach: float | None = None
    """How many card widths a fan may add."""
    mark: str = ""
    """Written on the empty place."""
    caption: Callable[[Board], str] | None = None
    """Written just above the pile."""

    def __post_init__(self) -> None:
        match self.at:
            case (int() | float(), int() | float()):
                pass
            case other:
                raise ValueError(f"the place of {self.name} must be (column, row), not {other!r}")
        if not isinstance(self.role, Role):
            raise ValueError(f"the role of {self.name} must be a kit.Role, not {self.role!r}")
        if self.fan and self.fan not in get_args(_Fanned):
            raise ValueError(f"`fan` is None or one of {get_args(_Fanned)}, not {self.fan!r}")
        for name, given in [("lift", self.lift), ("accept", self.accept)]:
            if given is not None:
                conditions.demand(given, f"`{name}` of {self.name}")


class SuitFoundation(Pile):
    """One of a set in which it cannot matter which of them takes a card."""


@dataclass(frozen=True)
class Action:
    """A move with a name, such as `draw`. A click on `pile` makes it; without one, a button."""

    name: str
    text: str
    """An instruction, such as "Turn a card", for hints and the help."""
    ready: Rule
    """Tested with an empty run."""
    do: Callable[[Board, Shuffle], Board]
    pile: str = ""

    def __post_init__(self) -> None:
        conditions.demand(self.ready, f"`ready` of {self.name}")


@dataclass(frozen=True)
class StockAction(Action):
    tips: Mapping[str, str] = field(kw_only=True, hash=False)
    """The pile's tip, by `text`, so that a copy with another text does not keep it."""


@dataclass(frozen=True)
class Forced:
    """What happens by itself after the deal and, unless `once`, as part of every move."""

    text: str
    do: Callable[[Board], Board]
    once: bool = False


Part = Pile | Action | Forced | Iterable[Pile | Action | Forced]


def forced(text: str, *, once: bool = False) -> Callable[[Callable[[Board], Board]], Forced]:
    """Decorates a function from board to board, to make it a part of the game."""
    conditions.demand_text(text, "forced")
    return lambda do: Forced(text, do, once)


def grid(at: Point, across: int, rows: int = 1, *, step: Point = (1, 1)) -> list[Point]:
    """Places in rows, starting from `at`."""
    return [(at[0] + x * step[0], at[1] + y * step[1]) for y in range(rows) for x in range(across)]


def tableau(
    places: Sequence[Point],
    *,
    down: int | Sequence[int] = 0,
    up: int | Sequence[int] = 0,
    lift: Rule = one_card,
    accept: Rule | None = None,
    fan: Fan = "down",
    reach: float | None = None,
    overlap: bool = False,
) -> list[Pile]:
    """Piles `t1`, `t2`, …, each dealt the same number of cards or its own from a list.

    With `overlap` they do not fan, and each is `under` the later piles that lie over it.
    """
    if isinstance(places, int):
        raise ValueError(f"a tableau needs a list of places, such as kit.grid((0, 1), {places})")

    def each(counts: int | Sequence[int]) -> Sequence[int]:
        if not isinstance(counts, int) and len(counts) != len(places):
            raise ValueError(f"{len(counts)} counts of cards are given for {len(places)} piles")
        return [counts] * len(places) if isinstance(counts, int) else counts

    def covers(n: int) -> tuple[str, ...]:
        x, y = places[n - 1]
        later = enumerate(places[n:], n + 1)
        return tuple(f"t{m}" for m, (u, v) in later if abs(u - x) < 0.85 and abs(v - y) < 0.85)

    pile = partial(Pile, lift=lift, accept=accept, fan=None if overlap else fan, reach=reach)
    return [
        pile(f"t{n}", at, down=hidden, up=shown, under=covers(n) if overlap else None)
        for n, (at, hidden, shown) in enumerate(zip(places, each(down), each(up), strict=True), 1)
    ]


def cells(places: Iterable[Point], *, filled: int = 0) -> list[Pile]:
    """Piles `c1`, `c2`, … that each hold any one card. The first `filled` are dealt one."""
    accept = one_card & conditions.vacant
    return [
        Pile(f"c{n}", at, role=Role.CELL, up=int(n <= filled), lift=one_card, accept=accept)
        for n, at in enumerate(places, 1)
    ]


def foundations(
    places: Iterable[Point], *, base: int | str = ACE, lift: Rule | None = None
) -> list[Pile]:
    """Piles `f1`, `f2`, … that build up by suit, from a rank or from the first card of a pile."""
    accept = one_card & builds(UP, SAME_SUIT, wrap=base != ACE) & starts(base)
    if base != ACE:
        text = _("A foundation is complete with 13 cards.")
        accept &= KitRule(text, lambda run, pile, board: len(board.piles[pile]) < 13)
    fan: Fan = None if base == ACE else "first"
    piles: list[Pile] = []
    for n, at in enumerate(places):
        name, suit = f"f{n + 1}", "SHCD"[n % 4]
        pile = SuitFoundation(name, at, role=Role.FOUNDATION, lift=lift, accept=accept, fan=fan)
        if isinstance(base, int):
            pile = replace(pile, accept=conditions.of_suit(suit) & accept, mark=SIGNS[suit])
        elif name == base:
            pile = replace(pile, up=1)
        piles.append(pile)
    return piles


_WHOLE = {tuple(card for card in reversed(PACK) if card.suit == suit) for suit in SUITS}


def whole_suits(at: Point) -> list[Pile | Forced]:
    """One foundation, `f1`, to which a whole suit goes by itself."""

    def collect(board: Board) -> Board:
        for name, cards in board.piles.items():
            if len(cards) >= 13 and cards[-13:] in _WHOLE:
                home = board.piles["f1"] + tuple(reversed(cards[-13:]))
                return collect(board.put({name: cards[:-13], "f1": home}))
        return board

    home = Pile("f1", at, role=Role.FOUNDATION, fan="suits", reach=2.4, mark=_("K–A"))
    text = _("A whole suit, from king down to ace, goes to the foundation.")
    return [home, Forced(text, collect)]
