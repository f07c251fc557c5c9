"""The menus, for the pointer and the keys alike."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from kibitz.core.errors import Refused
from kibitz.frontends.desktop.ui.shapes import (
    ACCENT,
    INK,
    LINE,
    PAPER,
    SOFT_INK,
    WHITE,
    Rect,
    faded,
)
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.widgets import Run

_ROW, _RULE = 28, 9


class Item(NamedTuple):
    title: str
    run: Run | None
    """`None` greys it."""
    keys: str = ""
    """Shortcuts, with spaces between; the first is shown."""
    ticked: bool = False
    why: str = ""
    """The reason that it is grey."""


Menu = Callable[[], Sequence[Item | None]]
"""Lists the items as they are now. `None` draws a rule."""


class MenuBar:
    def __init__(self, menus: Callable[[], Mapping[str, Menu]]) -> None:
        self._menus = menus
        self.open, self._row = "", -1
        self._pointer = (0.0, 0.0)

    def close(self) -> None:
        self.open, self._row = "", -1

    def shortcut(self, key: str) -> None:
        for menu in self._menus().values():
            for item in filter(None, menu()):
                if key in item.keys.split():
                    if item.run is None:
                        raise Refused(item.why or f"{item.title.rstrip('…')} is not possible now.")
                    item.run()
                    return

    def key(self, key: str) -> bool:
        """F10, or Alt with its initial, opens a menu. An open one takes every key."""
        titles = list(self._menus())
        if named := [title for title in titles if key == f"Alt+{title[0]}"]:
            self._show(named[0], by_key=True)
        elif not self.open:
            if key != "F10":
                return False
            self._show(titles[0], by_key=True)
        elif key in ("Left", "Right"):
            self._show(
                titles[(titles.index(self.open) + (key == "Right") * 2 - 1) % len(titles)],
                by_key=True,
            )
        elif key in ("Up", "Down"):
            self._step(1 if key == "Down" else -1)
        elif key in ("Enter", "Space"):
            items = self._items()
            self._choose(items[self._row] if 0 <= self._row < len(items) else None)
        else:
            self.close()
            return key in ("Escape", "F10")
        return True

    def draw(self, ui: Surface, bar: Rect) -> None:
        moved, self._pointer = ui.pointer != self._pointer, ui.pointer
        if self.open:
            ui.add(Control("outside the menu", ui.box, press=lambda press: self.close()))
        rest, lefts = bar.inset(6, 3), {}
        for title in self._menus():
            box, rest = rest.cut_left(ui.width(title) + 20)
            if self.open not in ("", title) and moved and box.holds(ui.pointer):
                self._show(title)
                ui.again()
            ui.add(
                Control(title, box, press=partial(self._toggle, title), release=self._released(ui))
            )
            if title == self.open or ui.hovered(title):
                ui.fill(box, faded(WHITE, 0.2 if title == self.open else 0.1), 5)
            ui.text(title, box, WHITE, align="centre")
            lefts[title] = box.x
        if self.open:
            self._drop_down(ui, lefts[self.open], bar.bottom, moved)

    def _released(self, ui: Surface) -> Callable[[tuple[float, float]], None]:
        """A press on a title may be dragged to an item."""

        def release(at: tuple[float, float]) -> None:
            if self.open and (control := ui.under(at)) and control.click:
                control.click()

        return release

    def _drop_down(self, ui: Surface, x: float, y: float, moved: bool) -> None:
        items = self._items()
        width = max(ui.width(f"{i.title}{_shown(i)}") for i in items if i) + 76
        box = Rect(
            min(x, ui.box.w - width), y, width, sum(_ROW if i else _RULE for i in items) + 10
        )
        ui.shadow(box, 10)
        ui.fill(box, PAPER, 8)
        ui.add(Control("menu", box))
        rest = box.inset(5)
        for row, item in enumerate(items):
            place, rest = rest.cut_top(_ROW if item else _RULE)
            if item is None:
                ui.fill(place.middle(place.w - 12, 1), LINE)
                continue
            if moved and place.holds(ui.pointer):
                self._row = row
            lit = row == self._row and item.run is not None
            ink = WHITE if lit else INK if item.run else faded(INK, 0.35)
            if lit:
                ui.fill(place, ACCENT, 5)
            ui.add(Control(item.title, place, click=item.run and partial(self._choose, item)))
            ui.text("✓" * item.ticked, place.inset(7, 0), ink, 13)
            ui.text(item.title, place.inset(24, 0), ink)
            ui.text(_shown(item), place.inset(12, 0), ink if ink != INK else SOFT_INK, 13, "right")

    def _items(self) -> Sequence[Item | None]:
        return self._menus()[self.open]()

    def _toggle(self, title: str, press: object) -> None:
        self._show("" if self.open == title else title)

    def _show(self, title: str, *, by_key: bool = False) -> None:
        self.open, self._row = title, -1
        if by_key:
            self._step(1)

    def _step(self, step: int) -> None:
        rows = [row for row, item in enumerate(self._items()) if item and item.run]
        if rows:
            at = rows.index(self._row) + step if self._row in rows else min(0, step)
            self._row = rows[at % len(rows)]

    def _choose(self, item: Item | None) -> None:
        self.close()
        if item and item.run:
            item.run()


def _shown(item: Item) -> str:
    first = item.keys.partition(" ")[0]
    return first.replace("Ctrl", "Cmd") if sys.platform == "darwin" else first
