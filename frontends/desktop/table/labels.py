"""Sets a scene's labels as large as the player wants them, or as the room about them allows."""

from collections.abc import Callable
from functools import partial
from typing import TypeGuard

from msgspec import Struct

from kibitz.core.scene import Button, Frame, Label, Portrait
from kibitz.frontends.desktop.table import contrast
from kibitz.frontends.desktop.table.geometry import Geometry
from kibitz.frontends.desktop.ui.canvas import ALIGN, Canvas
from kibitz.frontends.desktop.ui.colours import BLACK, WHITE, Colour, colour, faded, ink_on
from kibitz.frontends.desktop.ui.shapes import Point, Rect

_SMALL_TEXT, _BANNER = 13, 0.25
_ON_A_CARD = 1.25
"""A badge that grew more would hide the index."""
_SMALLEST = 7
"""Pixels. What does not fit at this size is shortened."""


class Setting(Struct):
    """A label, and the size at which it is set."""

    label: Label
    at: Point
    size: float
    width_at: Callable[[float], float]
    """That of its text, at a size."""
    widest: float
    bounds: Rect
    """The plate that it is on, or else the table."""

    @property
    def rim(self) -> float:
        """A banner gets more room than a badge."""
        if not self.label.badge:
            return 0
        return self.size * (0.9 if _is_banner(self.label) else 0.5)

    @property
    def box(self) -> Rect:
        (x, y), rim = self.at, self.rim
        wide = min(self.widest, self.width_at(self.size) + 1) + 2 * rim
        line = Rect(x - wide * ALIGN[self.label.align], y, wide, 0)
        return line.middle(wide, self.size + 0.9 * rim)


def fitted(ui: Canvas, text: str, size: float, width: float, *, bold: bool = False) -> float:
    """The largest size, up to this one, at which the text is no wider than `width`."""
    pixels = round(size * ui.scale)
    while pixels > _SMALLEST and ui.width(text, pixels / ui.scale, bold) > width:
        pixels -= 1
    return pixels / ui.scale


def arrange(ui: Canvas, geometry: Geometry, zoom: float) -> list[Setting]:
    """Labels that are in the way of something shrink together, a pixel at a time."""
    labels = [item for item in geometry.scene.items if isinstance(item, Label) and item.text]
    settings = [_wanted(ui, geometry, label, zoom) for label in labels]
    things = _things(geometry)
    # A label may be meant to lie on a card, and a banner lies on everything.
    hemmed = [
        (each, [thing for thing in things if not thing.inset(-1).holds(each.at)])
        for each in settings
        if not _is_banner(each.label)
    ]

    def is_in_the_way(setting: Setting, near: list[Rect]) -> bool:
        box = setting.box
        if box.shared(setting.bounds) < box.w * box.h - 1:
            return True
        others = [other.box for other, _near in hemmed if other.at != setting.at]
        spaced = box.inset(-2, -setting.size / 8)
        return any(map(spaced.shared, others)) or any(map(box.inset(1).shared, near))

    crowded = hemmed
    while crowded:
        crowded = [(each, near) for each, near in crowded if is_in_the_way(each, near)]
        crowded = [(each, near) for each, near in crowded if each.size * ui.scale > _SMALLEST + 0.5]
        for each, _near in crowded:
            each.size -= 1 / ui.scale
    return settings


def draw(ui: Canvas, geometry: Geometry, setting: Setting, ink: Colour, *, strong: bool) -> None:
    label, box = setting.label, setting.box
    ground = colour(label.badge) if label.badge else None
    if strong:
        ground = contrast.ground(ground or _ground_at(geometry, setting.at))
    if ground:
        ink = ink_on(ground)
        if label.badge:
            ui.fill(box, ground, box.h / 2)
        if label.badge and strong:
            ui.outline(box, ink, box.h / 2)
    if label.colour:
        ink = colour(label.colour)
        ink = contrast.apart(ink, ground) if strong and ground else ink
    ui.text(label.text, box.inset(setting.rim, 0), ink, setting.size, label.align, label.bold)


def plate(ui: Canvas, geometry: Geometry, frame: Frame, ink: Colour, *, strong: bool) -> None:
    box, radius = geometry.rect(frame.box), geometry.unit * 0.12
    if frame.colour:
        edge = contrast.apart(colour(frame.colour), BLACK) if strong else colour(frame.colour)
        ui.outline(box, edge, radius, max(2, geometry.unit * (0.06 if strong else 0.035)))
    elif frame.fill:
        ui.fill(
            box, contrast.ground(colour(frame.fill)) if strong else colour(frame.fill), radius / 2
        )
    elif strong:
        ui.outline(box, WHITE, radius)
    else:
        ui.fill(box, faded(BLACK if ink == WHITE else WHITE, 0.2), radius)


def _wanted(ui: Canvas, geometry: Geometry, label: Label, zoom: float) -> Setting:
    size, widest = label.size * geometry.unit, (label.width or 50) * geometry.unit
    at = geometry.point(label.at)
    if label.badge and any(box.inset(-1).holds(at) for box in map(geometry.top, geometry.piles)):
        zoom = min(zoom, _ON_A_CARD)
    # Small text grows with the preference, and on a small table it shrinks less than the cards.
    size = max(size, min(size, _BANNER * geometry.unit) * zoom, min(_SMALL_TEXT, size * 1.2 * zoom))
    # What would not fit at half its size, such as a very long name, is shortened instead.
    usual = label.size * geometry.unit
    is_too_long = ui.width(label.text, usual / 2, label.bold) > widest
    size = usual if is_too_long else fitted(ui, label.text, size, widest, bold=label.bold)
    width_at = partial(ui.width, label.text, bold=label.bold)
    frames = (geometry.rect(item.box) for item in geometry.scene.items if _is_plate(item))
    plates = (box for box in frames if box.inset(2).holds(at) and not _is_banner(label))
    return Setting(label, at, size, width_at, widest, next(plates, geometry.area.inset(0, -2)))


def _is_plate(item: object) -> TypeGuard[Frame]:
    return isinstance(item, Frame) and not item.colour


def _is_banner(label: Label) -> bool:
    return bool(label.badge) and label.size > _BANNER


def _things(geometry: Geometry) -> list[Rect]:
    """All that a label should keep off."""
    items = geometry.scene.items
    things = [geometry.rect(item.box) for item in items if isinstance(item, Button | Portrait)]
    for name, pile in geometry.piles.items():
        if pile.cards or pile.mark is not None:
            things.append(geometry.places[name].union(geometry.top(name)))
    return things


def _ground_at(geometry: Geometry, at: Point) -> Colour:
    for item in reversed(geometry.scene.items):
        if isinstance(item, Frame) and item.fill and geometry.rect(item.box).holds(at):
            return colour(item.fill)
    return BLACK
