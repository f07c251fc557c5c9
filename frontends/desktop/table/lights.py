"""How cards and places are lit. Each colour has a shape too, for those who cannot tell them."""

from kibitz.frontends.desktop.ui.canvas import Canvas
from kibitz.frontends.desktop.ui.colours import BLACK, BLUE, MINT, RED, WHITE, Colour, faded, mix
from kibitz.frontends.desktop.ui.shapes import Rect

WORSE = mix(RED, WHITE, 0.2)
_STROKES = {
    MINT: [((-0.5, 0.05), (-0.15, 0.4)), ((-0.15, 0.4), (0.5, -0.35))],
    WORSE: [((-0.4, -0.4), (0.4, 0.4)), ((-0.4, 0.4), (0.4, -0.4))],
}
"""A tick and a cross, in a circle whose radius is 1."""


def glow(ui: Canvas, box: Rect, light: Colour, card: float, *, strong: bool) -> None:
    """A ring, which is double for the keyboard's blue. `card` is the width of a card."""
    radius, width = card * 0.06, max(4, card * 0.06) if strong else max(3, card * 0.035)
    if strong:
        # Black on both sides parts it from the white cards.
        ui.outline(box.inset(-width - 1), BLACK, radius + width, width + 4)
    else:
        ui.fill(box, faded(light, 0.2), radius)
        # A dark edge sets it off from a pale table, and from other cards.
        ui.outline(box.inset(-width - 1), faded(BLACK, 0.75), radius + width + 1, 3)
    ui.outline(box.inset(1 - width), light, radius + width - 1, width)
    if light == BLUE:
        ui.outline(box.inset(-width - 4), BLACK, radius + width + 4, 5)
        ui.outline(box.inset(-width - 3), WHITE, radius + width + 3, 2)
    elif light in _STROKES:
        side = max(14, card * (0.4 if strong else 0.3))
        sign(ui, Rect(box.x + 2, box.bottom - side - 2, side, side), light)


def sign(ui: Canvas, box: Rect, light: Colour) -> None:
    """The tick of a good move or place, or the cross of a bad one."""
    (x, y), radius = box.centre, box.w / 2
    ui.fill(box, BLACK, radius)
    ui.outline(box, light, radius, radius * 0.2)
    for stroke in _STROKES[light]:
        start, end = ((x + across * radius, y + down * radius) for across, down in stroke)
        ui.line(start, end, WHITE, radius * 0.24)
