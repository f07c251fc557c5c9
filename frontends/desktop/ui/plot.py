"""A line of shares, from none to all, over time."""

from collections.abc import Sequence
from itertools import pairwise

from kibitz.core.language import formats
from kibitz.frontends.desktop.ui.colours import ACCENT, LINE, SOFT_INK
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface

_MOST_STEPS = 120


def plot(ui: Surface, box: Rect, shares: Sequence[float], first: str, last: str) -> None:
    """`first` and `last` go under its two ends."""
    dates, box = box.cut_left(40)[1].cut_bottom(20, 4)
    for share in (0, 0.5, 1):
        y = box.bottom - share * box.h
        ui.fill(Rect(box.x, y, box.w, 1), LINE)
        ui.text(formats.number(share, ".0%"), Rect(box.x - 46, y, 40, 0), SOFT_INK, 12, "right")
    ui.text(first, dates, SOFT_INK, 12)
    ui.text(last, dates, SOFT_INK, 12, "right")
    steps = len(shares) - 1
    shown = sorted({round(n * steps / _MOST_STEPS) for n in range(_MOST_STEPS + 1)})
    points = [(box.x + box.w * n / max(1, steps), box.bottom - box.h * shares[n]) for n in shown]
    for start, end in pairwise(points):
        ui.line(start, end, ACCENT, 2.5)
    ui.fill(Rect(*points[-1], 0, 0).inset(-4), ACCENT, 4)
