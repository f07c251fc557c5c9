"""A row of large figures, each over its label."""

from kibitz.frontends.desktop.ui.colours import INK, SOFT_INK, WHITE
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface


def tiles(ui: Surface, box: Rect, figures: dict[str, str]) -> None:
    width = (box.w + 8) / len(figures) - 8
    wraps = not all(ui.fits(label, width - 8, 13) for label in figures)
    for label, value in figures.items():
        tile, box = box.cut_left(width, 8)
        ui.fill(tile, WHITE, 8)
        ui.text(value, tile.moved(0, -14 if wraps else -9), INK, 22, "centre", True)
        below = tile.middle(width - 8, 28).moved(0, 15 if wraps else 17)
        ui.label(label, below, SOFT_INK, 13, "centre")
