"""Rectangles and pictures. The origin is at the top left."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from kibitz.frontends.desktop.ui.colours import Colour

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]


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
