"""The solitaire kit: declare the piles and their rules, and the rest of the game follows."""

from kibitz.core import hookimpl
from kibitz.core.cards import ACE, KING, PACK, Card, Cards
from kibitz.core.game import Game, Shuffle
from kibitz.core.options import Choice, Options, Toggle
from kibitz.core.patience.board import Board
from kibitz.core.patience.coach import Coach
from kibitz.core.patience.conditions import (
    ALTERNATING,
    ANY_SUIT,
    DOWN,
    EITHER_WAY,
    SAME_SUIT,
    UP,
    Rule,
    any_run,
    builds,
    enough_room,
    fits,
    no_spaces,
    one_card,
    rule,
    sequence,
    starts,
)
from kibitz.core.patience.layout import box
from kibitz.core.patience.piles import (
    Action,
    Pile,
    Role,
    cells,
    forced,
    foundations,
    grid,
    tableau,
    whole_suits,
)
from kibitz.core.patience.rules import Patience, Transfer
from kibitz.core.patience.solitaire import solitaire
from kibitz.core.patience.stocks import dealer, stock

__all__ = [
    "ACE", "ALTERNATING", "ANY_SUIT", "DOWN", "EITHER_WAY", "KING", "PACK", "SAME_SUIT", "UP",
    "Action", "Board", "Card", "Cards", "Choice", "Coach", "Game", "Options", "Patience", "Pile",
    "Role", "Rule", "Shuffle", "Toggle", "Transfer",
    "any_run", "box", "builds", "cells", "dealer", "enough_room", "fits", "forced", "foundations",
    "grid", "hookimpl", "no_spaces", "one_card", "rule", "sequence", "solitaire", "starts", "stock",
    "tableau", "whole_suits",
]  # fmt: skip
