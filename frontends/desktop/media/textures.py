"""Cards and faces at the exact size that they are shown. Packs are drawn in the background."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from kibitz.core.cards import HIDDEN, Card
from kibitz.core.errors import KibitzError
from kibitz.core.scene import CARD_HEIGHT, Face
from kibitz.frontends.desktop.media import art
from kibitz.frontends.desktop.ui import lettering
from kibitz.frontends.desktop.ui.colours import INK, LINE, RED, WHITE, Colour, colour
from kibitz.frontends.desktop.ui.shapes import Picture, Rect
from kibitz.frontends.desktop.ui.surface import Surface

_PLAIN_BACK = "#35589a"
_SETTLE = 0.15
"""Seconds that a size must last before a pack is drawn for it."""


class _Wanted(NamedTuple):
    pack: str
    back: str
    width: int
    letters: lettering.Letters


class _Drawn(NamedTuple):
    wanted: _Wanted
    images: dict[Card, Image.Image]
    problem: str = ""


class CardTextures:
    """One pack. Until the wanted one is ready, the one before stands in, stretched."""

    def __init__(self, complain: Callable[[str], object]) -> None:
        self._complain = complain
        self._images: dict[Card, Image.Image] = {}
        self._pictures: dict[tuple[Card, int], Picture] = {}
        self._small: dict[tuple[Card, int], Image.Image] = {}
        self._have: _Wanted | None = None
        self.wanted: _Wanted | None = None
        self._since = 0.0
        self._thread: threading.Thread | None = None
        self._drawn: _Drawn | None = None

    @property
    def ready(self) -> bool:
        return self._have == self.wanted

    def want(self, ui: Surface, pack: str, back: str, width: float) -> None:
        wanted = _Wanted(pack, back, max(8, round(width * ui.scale)), lettering.court_letters())
        if wanted != self.wanted:
            self.wanted, self._since = wanted, ui.now
        if self._have is None and self._thread is None:
            self._load(wanted)
        if drawn := self._drawn:
            self._have, self._images, self._pictures = drawn.wanted, drawn.images, {}
            self._thread = self._drawn = None
            self._small = {}
            if drawn.problem:
                self._complain(drawn.problem)
        if not self.ready:
            ui.again(0.04)
            if self._thread is None and (not self._have or ui.now - self._since > _SETTLE):
                self._thread = threading.Thread(target=self._draw, args=[wanted], daemon=True)
                self._thread.start()

    def draw(
        self,
        ui: Surface,
        card: Card,
        box: Rect,
        tint: Colour = WHITE,
        *,
        exact: bool = False,
        angle: float = 0,
    ) -> None:
        """With `exact`, a card that is smaller than the pack is resampled, to stay sharp."""
        card = _shown(card)
        if image := self._images.get(card):
            width = image.width
            if exact and self.ready:
                width = min(width, max(2, round(box.w * ui.scale)))
            if (card, width) not in self._pictures:
                if width != image.width:
                    image = image.resize(_size(width), Image.Resampling.LANCZOS)
                self._pictures[card, width] = Picture(image)
            ui.picture(self._pictures[card, width], box, tint, angle)
            return
        ui.fill(box, tint if card.face_up else colour(_PLAIN_BACK), box.w * 0.06)
        ui.outline(box, LINE, box.w * 0.06)
        if card.face_up:
            corner = box.inset(box.w * 0.06, 0).cut_top(box.w * 0.3)[0]
            ui.text(card.label, corner, RED if card.red else INK, box.h * 0.18, bold=True)

    def small(self, card: Card, width: int) -> Image.Image:
        """For a miniature. Until a pack is ready, it is a blank."""
        card = _shown(card)
        if (card, width) not in self._small:
            if image := self._images.get(card):
                small = image.resize(_size(width), Image.Resampling.HAMMING)
            else:
                small = Image.new("RGBA", _size(width), "#9397a0")
                inside = (1, 1, small.width - 1, small.height - 1)
                small.paste("white" if card.face_up else _PLAIN_BACK, inside)
            self._small[card, width] = small
        return self._small[card, width]

    def _load(self, wanted: _Wanted) -> None:
        size = _size(wanted.width)
        with suppress(KibitzError):
            if faces := art.cached_faces(wanted.pack, *size, wanted.letters):
                self._drawn = _Drawn(wanted, faces | {HIDDEN: art.back(wanted.back, *size)})

    def _draw(self, wanted: _Wanted) -> None:
        size, problem = _size(wanted.width), ""
        images: dict[Card, Image.Image] = {}
        for pack in (wanted.pack, "standard"):
            try:
                images = art.faces(pack, *size, wanted.letters)
                images[HIDDEN] = art.back(wanted.back, *size)
                break
            except KibitzError as error:
                problem = problem or str(error)
        self._drawn = _Drawn(wanted, images, problem)


class Textures:
    """Pictures other than the pack in play."""

    def __init__(self) -> None:
        self._face = lru_cache(maxsize=96)(_face)
        self._back = lru_cache(maxsize=16)(_back)
        self._star = lru_cache(maxsize=4)(_star)
        shade = Image.radial_gradient("L").resize((64, 64)).point(lambda far: far * far // 255)
        self.vignette = Picture(shade)

    def face(
        self,
        ui: Surface,
        face: Face,
        box: Rect,
        look: tuple[str, bool, bool] = ("calm", False, False),
        tint: Colour = WHITE,
    ) -> None:
        """`look` is its mood, whether it blinks, and whether its mouth is open."""
        ui.picture(self._face(face, look, max(8, round(box.w * ui.scale))), box, tint)

    def back(self, ui: Surface, name: str, box: Rect) -> None:
        ui.picture(self._back(name, round(box.w * ui.scale)), box)

    def star(self, ui: Surface, box: Rect, ink: Colour, *, filled: bool) -> None:
        ui.picture(self._star(max(2, round(box.w * ui.scale)), filled), box, ink)


def _shown(card: Card) -> Card:
    return card if card.face_up and card != HIDDEN.up else HIDDEN


def _size(width: int) -> tuple[int, int]:
    return width, round(width * CARD_HEIGHT)


def _back(name: str, width: int) -> Picture:
    return Picture(art.back(name, *_size(width)))


def _star(size: int, filled: bool) -> Picture:
    """Drawn large and reduced, for smooth edges."""
    corners = []
    for n in range(10):
        reach, angle = 29 if n % 2 else 62, n * math.pi / 5
        corners.append((64 + reach * math.sin(angle), 68 - reach * math.cos(angle)))
    mask = Image.new("L", (128, 128))
    ImageDraw.Draw(mask).polygon(corners, 255 if filled else 0, 255, 10)
    return Picture(mask.resize((size, size), Image.Resampling.LANCZOS))


def _face(face: Face, look: tuple[str, bool, bool], size: int) -> Picture:
    return Picture(art.rasterise(face(*look), size, size))
