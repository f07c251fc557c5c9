"""The outlined strokes of the court figures."""

from kibitz.frontends.desktop.media.art.paint import INK
from kibitz.frontends.desktop.media.art.pen import disc, dots, line, shape


def inked(path: str, fill: str) -> str:
    """A shape with the outline that everything in a court figure has."""
    return shape(path, fill, INK)


def bead(x: float, y: float, radius: float, fill: str) -> str:
    return disc(x, y, radius, fill, INK, 1.3)


def cord(path: str, colour: str, width: float) -> str:
    """A thick line with an outline."""
    return line(path, INK, width + 3) + line(path, colour, width)


def beads(path: str, colour: str, width: float, gap: float) -> str:
    """Outlined dots along a path; set close, they merge into a scalloped edge."""
    return dots(path, INK, width + 2.8, gap) + dots(path, colour, width, gap)
