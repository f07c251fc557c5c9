"""Collects what a frame shows. Lengths are in points, which `scale` turns into whole pixels."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

from kibitz.frontends.desktop.ui import lettering
from kibitz.frontends.desktop.ui.colours import BLACK, BLUE, INK, LINE, WHITE, Colour, faded, strong
from kibitz.frontends.desktop.ui.shapes import Picture, Point, Quad, Rect

Align = Literal["left", "centre", "right"]
ALIGN = {"left": 0, "centre": 0.5, "right": 1}
"""How much of the spare room goes before the text."""
TEXT = 15
SQUEEZE = 0.85
"""Text shrinks to this share of its size before it is shortened."""
_CLOSE_LEADING = 1.1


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
        self.contrast = False
        """Whether soft text and faint lines are drawn strong."""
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
        colour = strong(colour) if self.contrast and colour == LINE else colour
        self.quads.append(Quad(self.pixels(box), colour, self._clip, radius=radius * self.scale))

    def outline(self, box: Rect, colour: Colour, radius: float = 0, width: float = 1) -> None:
        colour = strong(colour) if self.contrast else colour
        radius, stroke = radius * self.scale, max(1, round(width * self.scale))
        self.quads.append(Quad(self.pixels(box), colour, self._clip, radius=radius, stroke=stroke))

    def focus_ring(self, box: Rect) -> None:
        if self.contrast:
            self.outline(box.inset(-2), WHITE, 8, 2)
            self.outline(box.inset(-5), BLACK, 11, 3)
        else:
            self.outline(box.inset(-3), BLUE, 9, 2)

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

    def caret(self, text: str, place: int) -> float:
        """How far from the left of the text a caret stands."""
        return lettering.caret(text, place, self._size(TEXT)) / self.scale

    def text(
        self,
        text: str,
        box: Rect,
        colour: Colour = INK,
        size: float = TEXT,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """One line, at half the height of `box`. It shrinks to fit, and is then shortened."""
        if not text or box.bottom < self.clip.y or box.y > self.clip.bottom:
            return
        whole = text
        if self.width(text, size, bold) > box.w + 1:
            sizes = self._sizes_from(size)
            size = next((s for s in sizes if self.width(text, s, bold) <= box.w + 1), sizes[-1])
        if (width := self.width(text, size, bold)) > box.w + 1:
            text = self._start_of(text, box.w, size, bold, "…") + "…"
            width = self.width(text, size, bold)
        mask = self._mask(text, self._size(size), bold, lettering.court_letters())
        colour = strong(colour) if self.contrast else colour
        x = box.x + (box.w - width) * ALIGN[align]
        y = (box.y + box.h / 2) * self.scale - mask.size[1] / 2
        place = Rect(round(x * self.scale), round(y), *mask.size)
        self.quads.append(Quad(place, colour, self._clip, mask))
        letters = Rect(x, box.centre[1] - size / 2, width, size)
        self.written.append(Written(whole, letters, self.clip, text != whole))

    def label(
        self,
        text: str,
        box: Rect,
        colour: Colour = INK,
        size: float = TEXT,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """As `text`, but it takes as many lines as `box` holds before it is shortened."""
        if self.fits(text, box.w, size, bold):
            self.text(text, box, colour, size, align, bold)
            return
        for smaller in self._sizes_from(size):
            lines = self._lines(text, box.w, smaller, bold)
            most = max(1, int((box.h + 0.5) / (smaller * _CLOSE_LEADING)))
            if len(lines) <= most and all(self.width(n, smaller, bold) <= box.w for n in lines):
                break
        if len(lines) > most:
            lines[most - 1 :] = [" ".join(lines[most - 1 :])]
        leading = min(box.h / len(lines), smaller * 1.3)
        rest = box.middle(box.w, leading * len(lines))
        for line in lines:
            row, rest = rest.cut_top(leading)
            self.text(line, row, colour, smaller if most > 1 else size, align, bold)

    def fits(self, text: str, width: float, size: float = TEXT, bold: bool = False) -> bool:
        """Whether it goes whole on one line, shrunk if need be."""
        sizes = size, self._sizes_from(size)[-1]
        return any(self.width(text, each, bold) <= width + 1 for each in sizes)

    def wrap(self, text: str, width: float, size: float = TEXT, bold: bool = False) -> list[str]:
        """A word that no line can hold, such as a path, is broken."""
        lines = []
        for line in self._lines(text, width, size, bold):
            rest = line
            while not self.fits(rest, width, size, bold) and (
                start := self._start_of(rest, width, size, bold)
            ):
                lines.append(start)
                rest = rest[len(start) :]
            lines.append(rest)
        return lines

    def paragraph(self, text: str, box: Rect, colour: Colour = INK, size: float = TEXT) -> Rect:
        """Wrapped text at the top of `box`. Gives the room below it."""
        for line in self.wrap(text, box.w - 2, size):
            row, box = box.cut_top(size * 1.4)
            self.text(line, row, colour, size)
        return box

    def _lines(self, text: str, width: float, size: float, bold: bool) -> list[str]:
        lines, used, space = [""], 0.0, self.width(" ", size, bold)
        # Not `split`, which would break at a no-break space too.
        for word in re.findall(r"[^ \t\r\n]+", text):
            length = self.width(word, size, bold)
            if lines[-1] and used + space + length > width:
                lines.append("")
            used = used + space + length if lines[-1] else length
            lines[-1] = f"{lines[-1]} {word}".lstrip()
        return lines

    def _start_of(self, text: str, width: float, size: float, bold: bool, end: str = "") -> str:
        """As much as fits, with `end` after it."""
        guess = len(text) * width / max(1, self.width(text, size, bold))
        starts = (text[:stop].rstrip() for stop in reversed(lettering.stops(text)) if stop <= guess)
        return next((each for each in starts if self.width(each + end, size, bold) <= width), "")

    def _sizes_from(self, size: float) -> list[float]:
        """Those that text may shrink through, a pixel at a time."""
        pixels = range(self._size(size), self._size(size * SQUEEZE) - 1, -1)
        return [each / self.scale for each in pixels]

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
        key = appearance, ui.clip, ui.scale, ui.contrast
        if appearance is not None and key == self._key:
            ui.quads += self._quads
            ui.written += self._written
            return
        quads, lines = len(ui.quads), len(ui.written)
        draw()
        self._key, self._quads, self._written = key, ui.quads[quads:], ui.written[lines:]
