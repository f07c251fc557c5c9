"""Collects what a frame shows. Lengths are in points, which `scale` turns into whole pixels."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

from kibitz.frontends.desktop.ui import lettering
from kibitz.frontends.desktop.ui.colours import BLACK, INK, WHITE, Colour, faded
from kibitz.frontends.desktop.ui.shapes import Picture, Point, Quad, Rect

Align = Literal["left", "centre", "right"]
ALIGN = {"left": 0, "centre": 0.5, "right": 1}
"""How much of the spare room goes before the text."""
TEXT = 15


class Written(NamedTuple):
    """A line of text in a frame."""

    text: str
    box: Rect
    """Where its letters are."""
    clip: Rect
    is_shortened: bool


class Canvas:
    def __init__(self) -> None:
        self._mask = lru_cache(maxsize=512)(lettering.mask)
        self.begin(Rect(0, 0, 1, 1), 1)

    def begin(self, box: Rect, scale: float) -> None:
        self.box, self.scale = box, scale
        self.quads: list[Quad] = []
        self.written: list[Written] = []
        self.clip = box
        self._clip = self.pixels(box)

    @property
    def texts(self) -> list[str]:
        """All that the frame says."""
        return [line.text for line in self.written]

    def pixels(self, box: Rect) -> Rect:
        scale = self.scale
        x, y, w, h = box
        return Rect(round(x * scale), round(y * scale), round(w * scale), round(h * scale))

    @contextmanager
    def clipped(self, box: Rect) -> Iterator[None]:
        outer = self.clip, self._clip
        self.clip = box.overlap(self.clip)
        self._clip = self.pixels(self.clip)
        try:
            yield
        finally:
            self.clip, self._clip = outer

    def fill(self, box: Rect, colour: Colour, radius: float = 0) -> None:
        self.quads.append(Quad(self.pixels(box), colour, self._clip, radius=radius * self.scale))

    def outline(self, box: Rect, colour: Colour, radius: float = 0, width: float = 1) -> None:
        radius, stroke = radius * self.scale, max(1, round(width * self.scale))
        self.quads.append(Quad(self.pixels(box), colour, self._clip, radius=radius, stroke=stroke))

    def shadow(self, box: Rect, blur: float, strength: float = 0.35) -> None:
        box, blur = self.pixels(box.moved(0, blur / 2.5).inset(-blur)), blur * self.scale
        self.quads.append(Quad(box, faded(BLACK, strength), self._clip, radius=2 * blur, blur=blur))

    def line(self, start: Point, end: Point, colour: Colour, width: float = 2) -> None:
        (x, y), (to_x, to_y) = start, end
        box = Rect(x, y, to_x - x, to_y - y).middle(math.dist(start, end) + width, width)
        box = Rect(*(length * self.scale for length in box))
        angle = math.atan2(to_y - y, to_x - x)
        self.quads.append(Quad(box, colour, self._clip, radius=box.h / 2, angle=angle))

    def diamond(self, centre: Point, side: float, colour: Colour) -> None:
        box = self.pixels(Rect(*centre, 0, 0).middle(side, side))
        self.quads.append(Quad(box, colour, self._clip, radius=1, angle=math.pi / 4))

    def picture(self, picture: Picture, box: Rect, tint: Colour = WHITE, angle: float = 0) -> None:
        self.quads.append(Quad(self.pixels(box), tint, self._clip, picture, angle=angle))

    def width(self, text: str, size: float = TEXT, bold: bool = False) -> float:
        return lettering.width(text, self._size(size), bold) / self.scale

    def text(
        self,
        text: str,
        box: Rect,
        colour: Colour = INK,
        size: float = TEXT,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """One line, at half the height of `box`, and shortened to fit it."""
        if not text or box.bottom < self.clip.y or box.y > self.clip.bottom:
            return
        whole = text
        if (width := self.width(text, size, bold)) > box.w + 1:
            keep = int(len(text) * box.w / width)
            while keep > 0 and self.width(text[:keep].rstrip() + "…", size, bold) > box.w:
                keep -= 1
            text = text[: max(0, keep)].rstrip() + "…"
            width = self.width(text, size, bold)
        mask = self._mask(text, self._size(size), bold)
        x = box.x + (box.w - width) * ALIGN[align]
        y = (box.y + box.h / 2) * self.scale - mask.size[1] / 2
        place = Rect(round(x * self.scale), round(y), *mask.size)
        self.quads.append(Quad(place, colour, self._clip, mask))
        letters = Rect(x, box.centre[1] - size / 2, width, size)
        self.written.append(Written(whole, letters, self.clip, text != whole))

    def wrap(self, text: str, width: float, size: float = TEXT) -> list[str]:
        lines, used, space = [""], 0.0, self.width(" ", size)
        for word in text.split():
            length = self.width(word, size)
            if lines[-1] and used + space + length > width:
                lines.append("")
            used = used + space + length if lines[-1] else length
            lines[-1] = f"{lines[-1]} {word}".lstrip()
        return lines

    def paragraph(self, text: str, box: Rect, colour: Colour = INK, size: float = TEXT) -> Rect:
        """Wrapped text at the top of `box`. Gives the room below it."""
        for line in self.wrap(text, box.w - 2, size):
            row, box = box.cut_top(size * 1.4)
            self.text(line, row, colour, size)
        return box

    def _size(self, size: float) -> int:
        return max(4, round(size * self.scale))


class Layer:
    """A part of the frame that is worked out again only when it changes."""

    def __init__(self) -> None:
        self._key: object = None
        self._quads: list[Quad] = []
        self._written: list[Written] = []

    def draw(self, ui: Canvas, appearance: object, draw: Callable[[], object]) -> None:
        """`appearance` is all that `draw` depends on, or None to draw it regardless."""
        key = appearance, ui.clip, ui.scale
        if appearance is not None and key == self._key:
            ui.quads += self._quads
            ui.written += self._written
            return
        quads, lines = len(ui.quads), len(ui.written)
        draw()
        self._key, self._quads, self._written = key, ui.quads[quads:], ui.written[lines:]
