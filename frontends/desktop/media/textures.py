"""Cards and faces at the exact size that they are shown. Packs are drawn in the background."""

import ctypes
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from PIL import Image

from kibitz.core.cards import HIDDEN, Card
from kibitz.core.errors import KibitzError
from kibitz.core.scene import CARD_HEIGHT, Face
from kibitz.frontends.desktop.media import art
from kibitz.frontends.desktop.ui.shapes import INK, LINE, RED, WHITE, Colour, Picture, Rect, colour
from kibitz.frontends.desktop.ui.surface import Surface

_SETTLE = 0.15
"""Seconds that a size must last before a pack is drawn for it."""

Wanted = tuple[str, str, int]
"""A pack, a back, and a width in pixels."""


def _size(width: int) -> tuple[int, int]:
    return width, round(width * CARD_HEIGHT)


class CardTextures:
    """One pack. Until the wanted one is ready, the one before stands in, stretched."""

    def __init__(self, complain: Callable[[str], object]) -> None:
        self._complain = complain
        self._images: dict[Card, Image.Image] = {}
        self._pictures: dict[tuple[Card, int], Picture] = {}
        self._have: Wanted | None = None
        self._wanted: Wanted | None = None
        self._since = 0.0
        self._thread: threading.Thread | None = None
        self._drawn: tuple[Wanted, dict[Card, Image.Image], str] | None = None

    @property
    def ready(self) -> bool:
        return self._have == self._wanted

    def want(self, ui: Surface, pack: str, back: str, width: float) -> None:
        wanted = pack, back, max(8, round(width * ui.scale))
        if wanted != self._wanted:
            self._wanted, self._since = wanted, ui.now
        if self._have is None and self._thread is None and (faces := _cached(wanted)):
            self._drawn = wanted, faces | {HIDDEN: art.back(back, *_size(wanted[2]))}, ""
        if self._drawn:
            (self._have, self._images, problem), self._drawn = self._drawn, None
            if self._thread:
                _give_back_memory()
            self._thread, self._pictures = None, {}
            if problem:
                self._complain(problem)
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
        card = card if card.face_up and card.rank else HIDDEN
        if image := self._images.get(card):
            width = (
                min(image.width, max(2, round(box.w * ui.scale)))
                if exact and self.ready
                else image.width
            )
            if (card, width) not in self._pictures:
                if width != image.width:
                    image = image.resize(_size(width), Image.Resampling.LANCZOS)
                self._pictures[card, width] = Picture(image)
            ui.picture(self._pictures[card, width], box, tint, angle)
            return
        ui.fill(box, tint if card.rank else colour("#35589a"), box.w * 0.06)
        ui.outline(box, LINE, box.w * 0.06)
        if card.rank:
            corner = box.inset(box.w * 0.06, 0).cut_top(box.w * 0.3)[0]
            ui.text(card.label, corner, RED if card.red else INK, box.h * 0.18, bold=True)

    def _draw(self, wanted: Wanted) -> None:
        (pack, back, width), problem = wanted, ""
        images: dict[Card, Image.Image] = {}
        for attempt in (pack, "standard"):
            try:
                images = art.faces(attempt, *_size(width)) | {HIDDEN: art.back(back, *_size(width))}
                break
            except KibitzError as error:
                problem = problem or str(error)
        self._drawn = wanted, images, problem


def _give_back_memory() -> None:
    """glibc would keep the room of every pack that it has held."""
    with suppress(OSError, AttributeError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)


def _cached(wanted: Wanted) -> dict[Card, Image.Image] | None:
    try:
        return art.cached_faces(wanted[0], *_size(wanted[2]))
    except KibitzError:
        return None


class Textures:
    """Pictures other than the pack in play."""

    def __init__(self) -> None:
        self._face = lru_cache(maxsize=96)(_face)
        self._back = lru_cache(maxsize=16)(
            lambda name, width: Picture(art.back(name, *_size(width)))
        )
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
        ui.picture(self._face(face, look, max(8, round(box.w * ui.scale))), box, tint)

    def back(self, ui: Surface, name: str, box: Rect) -> None:
        ui.picture(self._back(name, round(box.w * ui.scale)), box)


def _face(face: Face, look: tuple[str, bool, bool], size: int) -> Picture:
    return Picture(art.rasterise(face(*look), size, size))
