"""One card on its way."""

import math
from typing import NamedTuple

from kibitz.core.cards import Card
from kibitz.frontends.desktop.ui.shapes import Rect


class Flight(NamedTuple):
    origin: Rect
    was: Card
    start: float
    seconds: float
    aloft: bool
    """It goes over the other piles, rather than sliding in its own."""

    def at(self, card: Card, goal: Rect, now: float) -> tuple[Card, Rect]:
        """The side that shows, and where."""
        done = max(0, min(1, (now - self.start) / self.seconds))
        eased = 1 - (1 - done) ** 3
        box = Rect(*(a + (b - a) * eased for a, b in zip(self.origin, goal, strict=True)))
        if card is self.was:
            return card, box
        side = card if done > 0.5 else self.was
        return side, box.middle(box.w * abs(math.cos(math.pi * done)), box.h)
