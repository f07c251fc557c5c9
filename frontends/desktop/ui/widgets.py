"""Buttons, ticks, choices, sliders and lists. Each draws itself and registers its control."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from kibitz.core.errors import Refused
from kibitz.core.text import _
from kibitz.frontends.desktop.ui import colours
from kibitz.frontends.desktop.ui.canvas import TEXT
from kibitz.frontends.desktop.ui.colours import Colour, faded, mix
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Control, Role, Surface

Run = Callable[[], object]
Look = Literal["plain", "main", "bar", "calling", "table", "lit"]

ROW = 30
_LOOKS: dict[Look, tuple[Colour, Colour]] = {
    "plain": (colours.FIELD, colours.INK),
    "main": (colours.ACCENT, colours.WHITE),
    "bar": (faded(colours.WHITE, 0.1), colours.WHITE),
    "calling": (faded(colours.GOLD, 0.18), colours.GOLD),
    "table": (faded(colours.BLACK, 0.5), colours.WHITE),
    "lit": (colours.GOLD, colours.INK),
}


class Item(NamedTuple):
    """What a button or a line of a menu offers."""

    id: str
    title: str
    run: Run | None
    """`None` greys it."""
    tip: str = ""
    keys: str = ""
    ticked: bool | None = None
    label: str = ""
    """What it is called, if its title is only a sign."""
    why: str = ""
    """The reason that it is grey."""

    def insist(self) -> None:
        """Runs it, or says why not."""
        if self.run is None:
            impossible = _("{command} is not possible now.", command=self.title.removesuffix("…"))
            raise Refused(self.why or impossible)
        self.run()


class Field(NamedTuple):
    """A value that the player may change."""

    id: str
    label: str
    value: Any
    change: Callable[[Any], object] | None
    """Gets the new value. `None` greys the widget."""

    def control(self, role: Role, box: Rect, **more: Any) -> Control:
        enabled = bool(self.change)
        return Control(self.id, role, self.label, box, enabled=enabled, focusable=True, **more)


def button(ui: Surface, item: Item, box: Rect, look: Look = "plain", size: float = TEXT) -> None:
    control = Control(item.id, "button", item.label or item.title, box, tip=item.tip)
    control.click, control.enabled, control.focusable = item.run, bool(item.run), True
    ground, ink = _LOOKS[look]
    if not item.run:
        ground, ink = faded(ground, 0.5), faded(ink, 0.4)
    elif ui.pressed(item.id) or ui.hovered(item.id):
        towards = colours.BLACK if ink == colours.INK else colours.WHITE
        ground = mix(ground, towards, 0.18 if ui.pressed(item.id) else 0.08)
    ui.fill(box, ground, 6)
    if look == "table":
        ui.outline(box, faded(ink, 0.55), 6, 1.5)
    elif look == "calling" or (ui.contrast and item.run):
        ui.outline(box, ink, 6)
    ui.label(
        item.title, box.inset(3, 0), ink, size, "centre", bold=look in ("main", "table", "lit")
    )
    ui.ring(ui.add(control))


def toggle_width(ui: Surface, label: str) -> float:
    return ui.width(label) + 34


def toggle(ui: Surface, field: Field, box: Rect, ink: Colour = colours.INK) -> float:
    """Gives the height used, which is more than that of `box` if its label takes more lines."""
    text, on, change = field.label, field.value, field.change
    width = min(box.w, toggle_width(ui, text))
    box = box._replace(w=width, h=box.h + 20 * (len(ui.wrap(text, width - 29)) - 1))
    flip = partial(change, not on) if change else None
    control = ui.add(field.control("checkbox", box, click=flip, selected=on, pressed_by=("Space",)))
    square, label = box.cut_left(20, 8)
    square, strength = square.middle(20, 20), 1 if change else 0.45
    ui.fill(square, faded(colours.ACCENT if on else colours.WHITE, strength), 5)
    if on:
        ui.text("✓", square, colours.WHITE, 15, "centre", bold=True)
    else:
        ui.outline(square, faded(colours.SOFT_INK, strength * 0.7), 5)
    ui.label(text, label, faded(ink, strength))
    ui.ring(control)
    return box.h


def _stepping(field: Field, values: Sequence[Any]) -> Callable[[str], bool]:
    """Left and Right go through the values."""

    def key(name: str) -> bool:
        step = {"Left": -1, "Right": 1}.get(name)
        if step and field.change and values:
            place = values.index(field.value) + step if field.value in values else 0
            field.change(values[place % len(values)])
        return bool(step)

    return key


def gallery(
    ui: Surface, field: Field, places: Mapping[Any, Rect], labels: Mapping[Any, str]
) -> None:
    """Makes boxes that the caller draws into one choice, with one stop for the focus."""

    def choose(chosen: Any) -> None:
        if field.change:
            ui.focus = field.id
            field.change(chosen)

    if not places:
        return
    current = places.get(field.value) or next(iter(places.values()))
    key, shown = _stepping(field, list(places)), labels.get(field.value, "")
    ui.ring(ui.add(field.control("choice", current, key=key, value=shown)))
    for each, box in places.items():
        option = ui.add(Control(_part(field, each), "option", labels[each], box, parent=field.id))
        option.selected, option.enabled = each == field.value, bool(field.change)
        option.click = partial(choose, each) if field.change else None


def _part(field: Field, value: object) -> str:
    return f"{field.id}={value}"


def flow(box: Rect, sizes: Mapping[Any, Point], gap: float = 6) -> dict[Any, Rect]:
    """Places things from left to right, in as many rows as they need."""
    places, x, y = {}, box.x, box.y
    for each, (w, h) in sizes.items():
        if x > box.x and x + w > box.right + 0.5:
            x, y = box.x, y + h + gap
        places[each], x = Rect(x, y, min(w, box.w), h), x + w + gap
    return places


def chips(ui: Surface, field: Field, box: Rect, choices: Mapping[Any, str]) -> float:
    """One of a few choices, all in sight. Gives the height used."""
    places = flow(box, {each: (ui.width(text) + 24, ROW) for each, text in choices.items()})
    for each, place in places.items():
        ground, ink = _LOOKS["main" if each == field.value else "plain"]
        if not field.change:
            ground, ink = faded(ground, 0.5), ink if each == field.value else faded(ink, 0.45)
        elif ui.hovered(_part(field, each)):
            ground = mix(ground, colours.BLACK, 0.08)
        ui.fill(place, ground, 6)
        if ui.contrast and field.change:
            ui.outline(place, colours.INK, 6)
        ui.label(choices[each], place.inset(4, 0), ink, align="centre")
    gallery(ui, field, places, choices)
    return max((place.bottom for place in places.values()), default=box.y) - box.y


def tabs(ui: Surface, field: Field, box: Rect, titles: Mapping[str, str]) -> float:
    """In rows as high as `box`, if they do not fit in one when smaller. Gives the height used."""
    for size, padding in (16, 24), (15, 18), (14, 14):
        widths = {page: ui.width(title, size, True) + padding for page, title in titles.items()}
        if sum(widths.values()) <= box.w:
            break
    places = flow(box, {page: (width, box.h) for page, width in widths.items()}, 0)
    box = box._replace(h=max(place.bottom for place in places.values()) - box.y)
    ui.fill(box.cut_bottom(1)[0], colours.LINE)
    for page, place in places.items():
        lit = page == field.value or ui.hovered(_part(field, page))
        ink = colours.ACCENT if lit else colours.SOFT_INK
        ui.text(titles[page], place, ink, size, "centre", True)
    ui.fill(places[field.value].cut_bottom(3)[0], colours.ACCENT)
    gallery(ui, field, places, titles)
    return box.h


def stepper(
    ui: Surface, field: Field, box: Rect, choices: Mapping[Any, str], unfold: Run | None = None
) -> None:
    """One of many choices, with arrows to go through them. A click between may `unfold` all."""
    key, shown = _stepping(field, list(choices)), choices.get(field.value, str(field.value))
    ui.fill(box, colours.FIELD, 6)
    control = field.control("choice", box, key=key, value=shown, click=unfold)
    control.pressed_by = ("Space",)
    ui.ring(ui.add(control))
    ink = colours.ACCENT if unfold and ui.hovered(field.id) else colours.INK
    ui.label(f"{shown}  ▼" if unfold else shown, box.inset(ROW - 4, 0), ink, align="centre")
    for sign, way, label, place in [
        ("◀", "Left", _("Previous"), box.cut_left(ROW)[0]),
        ("▶", "Right", _("Next"), box.cut_right(ROW)[0]),
    ]:
        arrow = Control(_part(field, way), "button", label, place, parent=field.id)
        ui.add(arrow).click = partial(key, way)
        ink = colours.ACCENT if ui.hovered(arrow.id) else colours.SOFT_INK
        ui.text(sign, place, ink, 18, "centre")


def slider(ui: Surface, field: Field, box: Rect, span: range, ink: Colour = colours.ACCENT) -> Rect:
    """Gives its track."""
    track, last, value = box.middle(box.w - 20, 6), max(1, len(span) - 1), field.value

    def change(to: int) -> None:
        if field.change:
            field.change(max(span[0], min(span[-1], to)))

    def grab(at: Point) -> None:
        change(span[0] + round((at[0] - track.x) / track.w * last))

    def key(name: str) -> bool:
        to = {"Left": value - 1, "Right": value + 1, "Home": span[0], "End": span[-1]}.get(name)
        if to is not None:
            change(to)
        return to is not None

    control = field.control("slider", box, drag=grab, key=key, value=str(value))
    control.press = lambda press: grab(press.at)
    control.span, control.change = span, change
    filled = track.w * (value - span[0]) / last
    knob = Rect(track.x + filled - 9, track.y - 6, 18, 18)
    ui.fill(track, faded(colours.LINE, 0.8), 3)
    ui.fill(track._replace(w=filled), ink, 3)
    ui.shadow(knob.inset(2), 3)
    ui.fill(knob, colours.WHITE, 9)
    ui.outline(knob, ink, 9, 2)
    ui.ring(ui.add(control))
    return track


def gauge(ui: Surface, box: Rect, share: float) -> None:
    """A dial whose needle stands at a share of the way round."""
    radius, hub = min(box.w / 2, box.h - 6), (box.centre[0], box.bottom - 5)

    def at(share: float, reach: float) -> Point:
        angle = math.pi * (0.05 + 0.9 * share)
        return hub[0] - math.cos(angle) * radius * reach, hub[1] - math.sin(angle) * radius * reach

    for tick in range(11):
        ui.line(at(tick / 10, 0.84), at(tick / 10, 1), mix(colours.ACCENT, colours.GOLD, tick / 10))
    ui.line(hub, at(share, 0.76), colours.RED, 2.5)
    ui.fill(Rect(*hub, 0, 0).inset(-4), colours.INK, 4)
