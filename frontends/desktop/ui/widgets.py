"""Buttons, ticks, choices, sliders and lists. Each draws itself and registers its control."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from kibitz.frontends.desktop.ui.canvas import TEXT, Align
from kibitz.frontends.desktop.ui.shapes import (
    ACCENT,
    BLACK,
    FIELD,
    GOLD,
    INK,
    LINE,
    PAPER,
    RED,
    SOFT_INK,
    WHITE,
    Colour,
    Point,
    Rect,
    faded,
    mix,
)
from kibitz.frontends.desktop.ui.surface import Control, Press, Scroll, Surface

Run = Callable[[], object]
Change = Callable[[Any], object] | None
"""Gets the new value. `None` greys the widget."""
Look = Literal["plain", "main", "bar", "table", "lit"]

ROW = 30
_LOOKS: dict[Look, tuple[Colour, Colour]] = {
    "plain": (FIELD, INK),
    "main": (ACCENT, WHITE),
    "bar": (faded(WHITE, 0.1), WHITE),
    "table": (PAPER, INK),
    "lit": (GOLD, INK),
}


def button(
    ui: Surface,
    text: str,
    box: Rect,
    run: Run | None,
    look: Look = "plain",
    *,
    name: str = "",
    tip: str = "",
    size: float = TEXT,
) -> None:
    """It is grey without `run`."""
    name = name or text
    control = ui.add(Control(name, box, click=run, focusable=bool(run), tip=tip))
    ground, ink = _LOOKS[look]
    if not run:
        ground, ink = faded(ground, 0.5 if look != "table" else 0.8), faded(ink, 0.4)
    elif ui.pressed(name) or ui.hovered(name):
        ground = mix(ground, WHITE if ink == WHITE else BLACK, 0.18 if ui.pressed(name) else 0.08)
    if look in ("table", "lit"):
        ui.shadow(box, 3)
    ui.fill(box, ground, 6)
    ui.text(text, box.inset(3, 0), ink, size, "centre", bold=look not in ("plain", "bar"))
    ui.ring(control)


def buttons(
    ui: Surface, box: Rect, row: Mapping[str, Run | None], look: Look, gap: float = 6
) -> Rect:
    """Buttons from the left of `box`, each as wide as its text. Gives the room that is left."""
    for text, run in row.items():
        place, box = box.cut_left(ui.width(text, bold=True) + 22, gap)
        button(ui, text, place, run, look)
    return box


def toggle(ui: Surface, text: str, box: Rect, on: bool, change: Change, ink: Colour = INK) -> None:
    box = box._replace(w=min(box.w, ui.width(text) + 34))
    flip = partial(change, not on) if change else None
    control = ui.add(Control(text, box, click=flip, focusable=bool(change), pressed_by=("Space",)))
    square, label = box.cut_left(20, 8)
    square, strength = square.middle(20, 20), 1 if change else 0.45
    ui.fill(square, faded(ACCENT if on else WHITE, strength), 5)
    if on:
        ui.text("✓", square, WHITE, 15, "centre", bold=True)
    else:
        ui.outline(square, faded(SOFT_INK, strength * 0.7), 5)
    ui.text(text, label, faded(ink, strength))
    ui.ring(control)


def stepping(values: Sequence[Any], value: Any, change: Change) -> Callable[[str], bool]:
    """Left and Right go through the values."""

    def key(name: str) -> bool:
        step = {"Left": -1, "Right": 1}.get(name)
        if step and change and values:
            change(values[(values.index(value) + step) % len(values) if value in values else 0])
        return bool(step)

    return key


def gallery(
    ui: Surface,
    name: str,
    places: Mapping[Any, Rect],
    labels: Mapping[Any, str],
    value: Any,
    change: Change,
) -> None:
    """Makes boxes that the caller draws into one choice, with one stop for the focus."""

    def choose(chosen: Any) -> Run | None:
        def click() -> None:
            ui.focus = name
            if change:
                change(chosen)

        return click if change else None

    if not places:
        return
    current = places.get(value) or next(iter(places.values()))
    key = stepping(list(places), value, change)
    ui.ring(ui.add(Control(name, current, key=key, focusable=bool(change))))
    for each, box in places.items():
        ui.add(Control(f"{name}: {labels[each]}", box, click=choose(each)))


def flow(box: Rect, sizes: Mapping[Any, Point], gap: float = 6) -> dict[Any, Rect]:
    """Places things from left to right, in as many rows as they need."""
    places, x, y = {}, box.x, box.y
    for each, (w, h) in sizes.items():
        if x > box.x and x + w > box.right + 0.5:
            x, y = box.x, y + h + gap
        places[each], x = Rect(x, y, min(w, box.w), h), x + w + gap
    return places


def chips(
    ui: Surface, name: str, box: Rect, choices: Mapping[Any, str], value: Any, change: Change
) -> float:
    """One of a few choices, all in sight. Gives the height used."""
    places = flow(box, {each: (ui.width(text) + 24, ROW) for each, text in choices.items()})
    for each, place in places.items():
        ground, ink = _LOOKS["main" if each == value else "plain"]
        if change and ui.hovered(f"{name}: {choices[each]}"):
            ground = mix(ground, BLACK, 0.08)
        ui.fill(place, faded(ground, 1 if change else 0.5), 6)
        ui.text(
            choices[each],
            place,
            ink if change or each == value else faded(ink, 0.45),
            align="centre",
        )
    gallery(ui, name, places, choices, value, change)
    return max((place.bottom for place in places.values()), default=box.y) - box.y


def tabs(
    ui: Surface, name: str, box: Rect, titles: Sequence[str], shown: str, change: Change
) -> None:
    places = flow(box, {title: (ui.width(title, 16, True) + 24, box.h) for title in titles}, 0)
    ui.fill(box.cut_bottom(1)[0], LINE)
    for title, place in places.items():
        lit = title == shown or ui.hovered(f"{name}: {title}")
        ui.text(title, place, ACCENT if lit else SOFT_INK, 16, "centre", True)
    ui.fill(places[shown].cut_bottom(3)[0], ACCENT)
    gallery(ui, name, places, {title: title for title in titles}, shown, change)


def stepper(
    ui: Surface, name: str, box: Rect, choices: Mapping[Any, str], value: Any, change: Change
) -> None:
    """One of many choices, with arrows to go through them."""
    key = stepping(list(choices), value, change)
    ui.fill(box, FIELD, 6)
    ui.ring(ui.add(Control(name, box, key=key, focusable=bool(change))))
    ui.text(choices.get(value, str(value)), box.inset(ROW, 0), align="centre")
    for sign, way, place in [
        ("◀", "Left", box.cut_left(ROW)[0]),
        ("▶", "Right", box.cut_right(ROW)[0]),
    ]:
        ui.add(Control(f"{name}: {way}", place, click=partial(key, way)))
        ui.text(sign, place, ACCENT if ui.hovered(f"{name}: {way}") else SOFT_INK, 18, "centre")


def slider(
    ui: Surface,
    name: str,
    box: Rect,
    span: range,
    value: int,
    change: Callable[[int], object],
    colour: Colour = ACCENT,
) -> Rect:
    """Gives its track."""
    track, last = box.middle(box.w - 20, 6), max(1, len(span) - 1)

    def grab(at: Point) -> None:
        change(span[max(0, min(len(span) - 1, round((at[0] - track.x) / track.w * last)))])

    def key(name: str) -> bool:
        to = {"Left": value - 1, "Right": value + 1, "Home": span[0], "End": span[-1]}.get(name)
        if to is not None and to in span:
            change(to)
        return to is not None

    control = Control(
        name, box, press=lambda press: grab(press.at), drag=grab, key=key, focusable=True
    )
    filled = track.w * (value - span[0]) / last
    knob = Rect(track.x + filled - 9, track.y - 6, 18, 18)
    ui.fill(track, faded(LINE, 0.8), 3)
    ui.fill(track._replace(w=filled), colour, 3)
    ui.shadow(knob.inset(2), 3)
    ui.fill(knob, WHITE, 9)
    ui.outline(knob, colour, 9, 2)
    ui.ring(ui.add(control))
    return track


def gauge(ui: Surface, box: Rect, share: float) -> None:
    """A dial whose needle stands at a share of the way round."""
    radius, hub = min(box.w / 2, box.h - 6), (box.centre[0], box.bottom - 5)

    def at(share: float, reach: float) -> Point:
        angle = math.pi * (0.05 + 0.9 * share)
        return hub[0] - math.cos(angle) * radius * reach, hub[1] - math.sin(angle) * radius * reach

    for tick in range(11):
        ui.line(at(tick / 10, 0.84), at(tick / 10, 1), mix(ACCENT, GOLD, tick / 10))
    ui.line(hub, at(share, 0.76), RED, 2.5)
    ui.fill(Rect(*hub, 0, 0).inset(-4), INK, 4)


@dataclass
class Listing:
    """A list of rows in columns, one of which may be chosen."""

    name: str
    columns: Sequence[tuple[str, float, Align]]
    """Heading, share of the width, and alignment."""
    chosen: int = 0
    scroll: Scroll = field(default_factory=Scroll)
    _pressed: tuple[int, float] = (-1, 0)

    def draw(
        self,
        ui: Surface,
        box: Rect,
        rows: Sequence[Sequence[str]],
        *,
        choose: Callable[[int], object] = lambda row: None,
        enter: Callable[[int], object] | None = None,
        empty: str = "",
    ) -> None:
        """`enter` is for a double click or the Enter key."""
        ui.fill(box, WHITE, 6)
        ui.outline(box, LINE, 6)
        inner = box.inset(3)
        if any(title for title, _, _ in self.columns):
            head, inner = inner.cut_top(26)
            self._cells(
                ui, head._replace(w=head.w - 12), [c[0] for c in self.columns], SOFT_INK, 13
            )
        self.chosen = min(self.chosen, max(0, len(rows) - 1))

        def go(row: int) -> None:
            self.chosen = row = max(0, min(len(rows) - 1, row))
            top = max(self.scroll.offset, (row + 1) * ROW - inner.h)
            self.scroll.offset = min(top, row * ROW)
            choose(row)

        def key(name: str) -> bool:
            page = int(inner.h / ROW)
            steps = {"Up": -1, "Down": 1, "PageUp": -page, "PageDown": page}
            step = {**steps, "Home": -len(rows), "End": len(rows)}.get(name)
            if step:
                go(self.chosen + step)
            elif name == "Enter" and enter and self.chosen >= 0:
                enter(self.chosen)
                return True
            return bool(step)

        def press(row: int, _: Press) -> None:
            double = self._pressed[0] == row and ui.now - self._pressed[1] < 0.4
            self._pressed, ui.focus = (row, ui.now), self.name
            go(row)
            if double and enter:
                enter(row)

        ui.ring(ui.add(Control(self.name, box, key=key, focusable=bool(rows))))
        self.scroll.height = len(rows) * ROW
        with ui.scrolled(self.name, inner, self.scroll) as area:
            first = int(self.scroll.offset / ROW)
            for row in range(first, min(len(rows), first + int(inner.h / ROW) + 2)):
                place, name = (
                    Rect(area.x, area.y + row * ROW, area.w, ROW),
                    f"{self.name} {row + 1}",
                )
                ground = place._replace(w=inner.w) if self.scroll.height <= inner.h else place
                if row == self.chosen or ui.hovered(name):
                    ui.fill(ground, ACCENT if row == self.chosen else PAPER, 4)
                ui.add(Control(name, place, press=partial(press, row)))
                self._cells(ui, place, rows[row], WHITE if row == self.chosen else INK, TEXT)
        if not rows:
            ui.text(empty, box, SOFT_INK, align="centre")

    def _cells(
        self, ui: Surface, box: Rect, texts: Sequence[str], ink: Colour, size: float
    ) -> None:
        width = box.w / sum(share for _, share, _ in self.columns)
        for text, (_, share, align) in zip(texts, self.columns, strict=True):
            cell, box = box.cut_left(width * share)
            ui.text(text, cell.inset(7, 0), ink, size, align)
