"""The parts that a solitaire is declared from: piles, and moves that have a name."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import Literal

from kibitz.core.cards import ACE, SIGNS
from kibitz.core.game import Shuffle
from kibitz.core.patience.board import Board
from kibitz.core.patience.rule import SAME_SUIT, UP, Rule, builds, of_suit, one_card, starts
from kibitz.core.scene import Point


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
    _: KW_ONLY
    role: Role = Role.TABLEAU
    title: str = ""
    down: int = 0
    up: int = 0
    """It is dealt `down` cards face down, then `up` face up. A stock gets what is left."""
    lift: Rule | None = None
    accept: Rule | None = None
    fan: Literal["down", "right", "left", "batch", "first"] | None = None
    """`batch` spreads only the cards last turned; `first` keeps the bottom card in sight."""
    reach: float | None = None
    """How many card widths a fan may add."""
    mark: str = ""
    """Written on the empty place."""
    caption: Callable[[Board], str] | None = None
    """Written just above the pile."""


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


Part = Pile | Action | Iterable[Pile | Action]


def foundations(
    places: Iterable[Point], *, base: int | str = ACE, lift: Rule | None = None
) -> list[Pile]:
    """Piles `f1`, `f2`, … that build up by suit, from a rank or from the first card of a pile."""
    accept = one_card & starts(base) & builds(UP, SAME_SUIT, wrap=base != ACE)
    piles = []
    for n, at in enumerate(places):
        name, suit = f"f{n + 1}", "SHCD"[n % 4]
        rule, mark = (
            (accept, "") if isinstance(base, str) else (of_suit(suit) & accept, SIGNS[suit])
        )
        piles.append(
            Pile(
                name,
                at,
                role=Role.FOUNDATION,
                up=int(name == base),
                lift=lift,
                accept=rule,
                fan=None if base == ACE else "first",
                mark=mark,
            )
        )
    return piles


def stock(
    at: Point, waste: Point, *, turn: int = 1, passes: int | None = 1, reach: float = 0
) -> list[Pile | Action]:
    """A `stock` that turns onto a `waste`, with the moves `draw` and `redeal`.

    `passes=None` sets no limit. With a `reach`, the whole waste fans out, away from the stock.
    """

    def draw(board: Board, shuffle: Shuffle) -> Board:
        cards, turned = board.piles["stock"], board.piles["waste"]
        batch = tuple([card.up for card in cards[: -turn - 1 : -1]])
        piles = {**board.piles, "stock": cards[:-turn], "waste": turned + batch}
        return Board(piles, board.redeals, len(turned), board.known)

    def redeal(board: Board, shuffle: Shuffle) -> Board:
        cards = tuple([card.down for card in reversed(board.piles["waste"])])
        piles = {**board.piles, "stock": cards, "waste": ()}
        return Board(piles, board.redeals + bool(passes), 0, board.known | {"stock"})

    def caption(board: Board) -> str:
        if passes is None:
            return "Any passes"
        if passes == 1:
            return f"{len(board.piles['stock'])} left"
        return f"Pass {board.redeals + 1} of {passes}"

    has_cards = Rule("The stock is empty.", lambda run, pile, board: board.piles[pile])
    may_redeal = (
        Rule(
            "There is no redeal." if passes == 1 else f"All {passes} passes are used up.",
            lambda run, pile, board: passes is None or board.redeals + 1 < passes,
        )
        & Rule("The stock must be empty first.", lambda run, pile, board: not board.piles[pile])
        & Rule("No cards are left to turn over.", lambda run, pile, board: board.piles["waste"])
    )
    cards = "a card" if turn == 1 else f"{turn} cards"
    limit = {None: "as often as you like", 1: "", 2: "once", 3: "twice"}
    again = limit.get(passes, f"up to {(passes or 0) - 1} times")
    away: Literal["left", "right"] = "left" if waste[0] < at[0] else "right"
    return [
        Pile("stock", at, role=Role.STOCK, caption=caption),
        Pile(
            "waste",
            waste,
            role=Role.WASTE,
            lift=one_card,
            fan=away if reach else "batch",
            reach=reach or None,
        ),
        Action("draw", f"Turn {cards} from the stock", has_cards, draw, "stock"),
        Action("redeal", again and f"Turn the waste over ({again})", may_redeal, redeal, "stock"),
    ]
