"""Moves as people type them."""

import re
from collections.abc import Sequence

from kibitz.core.cards import plain
from kibitz.core.game import Move


def spell(text: str, legal: Sequence[Move]) -> Move:
    """A typed move in proper notation: `10d > T3` is `TD>t3`."""
    text = re.sub(r" ?([>@]) ?", r"\1", " ".join(plain(text).lower().split()))
    listed = (move for move in legal if _in_any_order(move.lower()) == _in_any_order(text))
    card = r"\b(?<![>@])[a2-9tjqk]?[cdhs]\b"
    return next(listed, re.sub(card, lambda match: match[0].upper(), text))


def _in_any_order(move: Move) -> object:
    """The cards of a pass may come in any order, and with commas."""
    return sorted(move.replace(",", " ").split()) if move.startswith("pass ") else move
