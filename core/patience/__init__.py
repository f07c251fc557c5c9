"""The solitaire kit: declare the piles and their rules, and the rest of the game follows."""

from kibitz.core import hookimpl
from kibitz.core.cards import ACE, JACK, KING, PACK, QUEEN, Cards
from kibitz.core.game import Game
from kibitz.core.options import Options
from kibitz.core.patience.board import Board
from kibitz.core.patience.coach import Coach
from kibitz.core.patience.layout import box
from kibitz.core.patience.piles import Action, Pile, Role, foundations, stock
from kibitz.core.patience.rule import (
    ALTERNATING,
    ANY_SUIT,
    DOWN,
    EITHER_WAY,
    SAME_SUIT,
    UP,
    Match,
    Rule,
    any_run,
    builds,
    no_spaces,
    one_card,
    rule,
    sequence,
    starts,
)
from kibitz.core.patience.rules import Patience
from kibitz.core.patience.solitaire import solitaire

__all__ = [
    "ACE",
    "ALTERNATING",
    "ANY_SUIT",
    "DOWN",
    "EITHER_WAY",
    "JACK",
    "KING",
    "PACK",
    "QUEEN",
    "SAME_SUIT",
    "UP",
    "Action",
    "Board",
    "Cards",
    "Coach",
    "Game",
    "Match",
    "Options",
    "Patience",
    "Pile",
    "Role",
    "Rule",
    "any_run",
    "box",
    "builds",
    "foundations",
    "hookimpl",
    "no_spaces",
    "one_card",
    "rule",
    "sequence",
    "solitaire",
    "starts",
    "stock",
]
