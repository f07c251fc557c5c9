"""What the end of a hand is worth to a seat. The last axis of these arrays is the seat."""

import numpy as np

from kibitz.plugins.hearts.search.model import Floats, Ints


def lead(points: Ints, seat: int) -> Floats:
    """How many points fewer than the others' mean the seat has."""
    ahead: Floats = (points.sum(axis=-1) - 4 * points[..., seat]) / 3
    return ahead


def to_win(totals: Ints, target: int, spread: Floats) -> Floats:
    """Each seat's chance to win the game from these totals, among equal players.

    A lead counts for more as the end comes nearer. The `spread` says how much more.
    """
    behind = totals - totals.min(axis=-1, keepdims=True)
    to_go = target - totals.max(axis=-1, keepdims=True)
    at_the_end, for_each_point = spread
    odds = np.exp(-behind / np.sqrt(at_the_end + for_each_point * np.maximum(to_go, 0)))
    lowest = behind == 0
    is_over = (to_go <= 0) & (lowest.sum(axis=-1, keepdims=True) == 1)
    shares: Floats = np.where(is_over, lowest, odds / odds.sum(axis=-1, keepdims=True))
    return shares
