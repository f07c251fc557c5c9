"""Rectangles, colours and pictures. The origin is at the top left."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]
Colour = tuple[float, float, float, float]


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.w and self.y <= point[1] < self.y + self.h

    def inset(self, across: float, down: float | None = None) -> Rect:
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def moved(self, across: float, down: float) -> Rect:
        return Rect(self.x + across, self.y + down, self.w, self.h)

    def middle(self, w: float, h: float) -> Rect:
        """A rectangle of this size with the same centre."""
        return self.inset((self.w - w) / 2, (self.h - h) / 2)

    def overlap(self, other: Rect) -> Rect:
        x, y = max(self.x, other.x), max(self.y, other.y)
        w, h = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Rect(x, y, max(0, w), max(0, h))

    def shared(self, other: Rect) -> float:
        """The area that both cover."""
        both = self.overlap(other)
        return both.w * both.h

    def union(self, other: Rect) -> Rect:
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def cut_top(self, h: float, gap: float = 0) -> tuple[Rect, Rect]:
        """A strip, and the rest."""
        return self._replace(h=h), Rect(self.x, self.y + h + gap, self.w, self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple[Rect, Rect]:
        return Rect(self.x, self.bottom - h, self.w, h), self._replace(h=self.h - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> tuple[Rect, Rect]:
        return self._replace(w=w), Rect(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def cut_right(self, w: float, gap: float = 0) -> tuple[Rect, Rect]:
        return Rect(self.right - w, self.y, w, self.h), self._replace(w=self.w - w - gap)


class Picture:
    """An image, or a mask for a colour. The painter takes the pixels when it first draws them."""

    __slots__ = ("__weakref__", "image", "size")

    def __init__(self, image: Image) -> None:
        self.image: Image | None = image
        self.size = image.size


class Quad(NamedTuple):
    """One thing to paint, in pixels: a picture, or else a rounded rectangle."""

    box: Rect
    colour: Colour
    clip: Rect
    picture: Picture | None = None
    radius: float = 0
    stroke: float = 0
    blur: float = 0
    angle: float = 0


@lru_cache(maxsize=256)
def colour(code: str, alpha: float = 1) -> Colour:
    """From `#rrggbb`."""
    red, green, blue = (value / 255 for value in bytes.fromhex(code[1:7]))
    return red, green, blue, alpha


def faded(base: Colour, alpha: float) -> Colour:
    red, green, blue, opacity = base
    return red, green, blue, opacity * alpha


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue, alpha = (x + (y - x) * share for x, y in zip(a, b, strict=True))
    return red, green, blue, alpha


def ink_on(ground: Colour) -> Colour:
    """Black or white, whichever has the greater contrast."""
    red, green, blue = (channel**2.2 for channel in ground[:3])
    light = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return BLACK if light > 0.18 else WHITE


WHITE, BLACK = colour("#ffffff"), colour("#000000")
PAPER, FIELD, LINE = colour("#f7f5f0"), colour("#e9e6de"), colour("#c9c5ba")
INK, SOFT_INK = colour("#1e2428"), colour("#5c6468")
CHROME, ACCENT = colour("#1c2226"), colour("#1d7049")
MINT = colour("#5cf09a")
GOLD, RED, BLUE = colour("#ffc94a"), colour("#c62f34"), colour("#3d9bff")
