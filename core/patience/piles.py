"""The parts that a solitaire is declared from: piles, named moves, and what happens unasked."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from math import inf
from typing import Literal, get_args

from kibitz.core.cards import Card
from kibitz.core.game import Shuffle
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions.base import Rule, demand, demand_text
from kibitz.core.patience.data import Role
from kibitz.core.scene import Point

_Fanned = Literal["down", "right", "left", "batch", "first", "suits"]
Fan = _Fanned | None
Turns = Literal["top", "last", "never", "mixed"]
Landing = Literal["stays", "pairs", "replaces"]

ANYWHERE: Point = (inf, inf)
"""The place of a pile that the kit is to find room for."""


@dataclass(frozen=True)
class Pile:
    """A pile: where it lies, what it is dealt, and its rules. Without a rule, nothing may."""

    name: str
    at: Point = ANYWHERE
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
    start: tuple[Card | int, ...] = ()
    """Cards, or ranks, that are taken from the pack and laid here before the deal."""
    turns: Turns = "top"
    """A face-down card turns over at the `top`, when it is the `last`, or `never`. With `mixed` it
    turns at the top, and the deal lays cards down and up by turns."""
    pull: Rule | None = None
    """Lets a buried card come out by itself."""
    pull_limit: int | None = None
    """Pulling from here ends once so many cards have been pulled in the game."""
    landing: Landing = "stays"
    """A card that `pairs` with the top card takes it to the discards; one that `replaces` it
    sends it there alone."""
    stacked: bool = False
    """Its two top cards may pair with each other."""

    def __post_init__(self) -> None:
        match self.at:
            case (int() | float(), int() | float()):
                pass
            case other:
                raise ValueError(f"the place of {self.name} must be (column, row), not {other!r}")
        if not isinstance(self.role, Role):
            raise ValueError(f"the role of {self.name} must be a kit.Role, not {self.role!r}")
        if self.fan and self.fan not in _CHOICES["fan"]:
            raise ValueError(f"`fan` is None or one of {_CHOICES['fan']}, not {self.fan!r}")
        for name, word in [("turns", self.turns), ("landing", self.landing)]:
            if word not in _CHOICES[name]:
                raise ValueError(f"`{name}` is one of {_CHOICES[name]}, not {word!r}")
        for name, given in [("lift", self.lift), ("accept", self.accept), ("pull", self.pull)]:
            if given is not None:
                demand(given, f"`{name}` of {self.name}")
        if not isinstance(self.start, tuple) or not all(map(_is_card_or_rank, self.start)):
            raise ValueError(f'`start` is a tuple such as (kit.Card("AS"),), not {self.start!r}')


_CHOICES = {"fan": get_args(_Fanned), "turns": get_args(Turns), "landing": get_args(Landing)}


def _is_card_or_rank(given: object) -> bool:
    return isinstance(given, Card) or given in range(1, 14)


class SuitFoundation(Pile):
    """One of a set in which it cannot matter which of them takes a card."""


class Discards(Pile):
    """A foundation on which cards are thrown, in no order."""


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
    title: str = field(default="", kw_only=True)
    """What its button says. Without one it shows `name`, which is never translated."""

    def __post_init__(self) -> None:
        demand(self.ready, f"`ready` of {self.name}")


@dataclass(frozen=True)
class StockAction(Action):
    tips: Mapping[str, str] = field(kw_only=True, hash=False)
    """The pile's tip, by `text`, so that a copy with another text does not keep it."""
    limits: Mapping[str, str] = field(kw_only=True, hash=False, default_factory=dict)
    """Likewise, a sentence for the rules page that says how often it may be made."""


@dataclass(frozen=True)
class Forced:
    """What happens by itself after the deal and, unless `once`, as part of every move."""

    text: str
    do: Callable[[Board], Board]
    once: bool = False


Piece = Pile | Action | Forced


def forced(text: str, *, once: bool = False) -> Callable[[Callable[[Board], Board]], Forced]:
    """Decorates a function from board to board, to make it a part of the game."""
    demand_text(text, "forced")
    return lambda do: Forced(text, do, once)
