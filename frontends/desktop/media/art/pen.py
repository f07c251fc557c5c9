"""The few words of SVG that the drawings are written in, and the four suit signs."""

from kibitz.frontends.desktop.media.art.groups import at
from kibitz.frontends.desktop.media.art.paint import BLACK, EDGE, INK, PAPER, WHITE

# Each sign is about 100 units tall, and centred on the origin.
_SIGNS = {
    "C": "M0-50C20-50 29-30 18-12C34-20 50-9 50 9C50 34 17 41 4 17C5 34 9 43 19 50H-19"
    "C-9 43-5 34-4 17C-17 41-50 34-50 9C-50-9-34-20-18-12C-29-30-20-50 0-50Z",
    "D": "M0-53Q18-24 42 0Q18 24 0 53Q-18 24-42 0Q-18-24 0-53Z",
    "H": "M0 49C-13 26-48 6-48-21C-48-38-36-47-24-47C-12-47-3-39 0-27C3-39 12-47 24-47"
    "C36-47 48-38 48-21C48 6 13 26 0 49Z",
    "S": "M0-52C13-30 46-13 46 12C46 36 15 41 4 21C5 35 9 44 19 50H-19C-9 44-5 35-4 21"
    "C-15 41-46 36-46 12C-46-13-13-30 0-52Z",
}


def document(body: str, width: int = 250, height: int = 350) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'stroke-linejoin="round" stroke-linecap="round">{body}</svg>'
    )


def card(body: str, pixels: int, *, strong: bool = False) -> str:
    """A card with a drawing on it, whose origin is the card's centre.

    The edge stays about a pixel thick however small the card, so that overlapping cards separate.
    """
    edge = max(500 / pixels, 5) if strong else max(250 / pixels, 1.4)
    paper, ink = (WHITE, BLACK) if strong else (PAPER, EDGE)
    outline = (edge / 2 - 125, edge / 2 - 175, 250 - edge, 350 - edge)
    blank = rect(-124, -174, 248, 348, paper, 15)
    return document(at(125, 175, blank + body + rect(*outline, "none", 15 - edge / 2, ink, edge)))


def _paint(fill: str, edge: str, width: float) -> str:
    return f'fill="{fill}"' + (f' stroke="{edge}" stroke-width="{width:g}"' if edge else "")


def shape(path: str, fill: str, edge: str = "", width: float = 1.6) -> str:
    return f'<path d="{path}" {_paint(fill, edge, width)}/>'


def line(path: str, colour: str = INK, width: float = 1.6) -> str:
    return shape(path, "none", colour, width)


def dots(path: str, colour: str, width: float, gap: float) -> str:
    """A row of round dots along a path."""
    return f'<g stroke-dasharray="0.01 {gap:g}">{line(path, colour, width)}</g>'


def disc(x: float, y: float, radius: float, fill: str, edge: str = "", width: float = 1.6) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" {_paint(fill, edge, width)}/>'


def rect(
    x: float,
    y: float,
    across: float,
    down: float,
    fill: str,
    radius: float = 0,
    edge: str = "",
    width: float = 1.6,
) -> str:
    place = f'x="{x:g}" y="{y:g}" width="{across:g}" height="{down:g}" rx="{radius:g}"'
    return f"<rect {place} {_paint(fill, edge, width)}/>"


def pip(suit: str, x: float, y: float, size: float, fill: str, edge: str = "") -> str:
    return at(x, y, shape(_SIGNS[suit], fill, edge, 150 / size), size / 100)
