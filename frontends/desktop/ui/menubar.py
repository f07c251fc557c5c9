"""The menus, for the pointer and the keys alike."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kibitz.frontends.desktop.ui.colours import ACCENT, INK, LINE, PAPER, SOFT_INK, WHITE, faded
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.widgets import Item

_ROW, _RULE, _PADDING = 28, 9, 20


class Menu(NamedTuple):
    id: str
    title: str
    items: Callable[[], Sequence[Item | None]]
    """Lists them as they are now. `None` draws a rule."""


class MenuBar:
    def __init__(self, menus: Sequence[Menu]) -> None:
        self._menus = menus
        self._pointer = (0.0, 0.0)
        self.close()

    def close(self) -> None:
        self.open: Menu | None = None
        self._row = -1

    def key(self, key: str) -> bool:
        """F10, or Alt with its initial, opens a menu. An open one takes every key."""
        menus = self._menus
        if named := [menu for menu in menus if key == f"Alt+{menu.title[0]}"]:
            self._show(named[0], by_key=True)
        elif not self.open:
            if key != "F10":
                return False
            self._show(menus[0], by_key=True)
        elif key in ("Left", "Right"):
            place = menus.index(self.open) + (1 if key == "Right" else -1)
            self._show(menus[place % len(menus)], by_key=True)
        elif key in ("Up", "Down"):
            self._step(1 if key == "Down" else -1)
        elif key in ("Enter", "Space"):
            items = self._items()
            self._choose(items[self._row] if 0 <= self._row < len(items) else None)
        else:
            self.close()
            return key in ("Escape", "F10")
        return True

    def width(self, ui: Surface) -> float:
        return sum(ui.width(menu.title) + _PADDING for menu in self._menus)

    def draw(self, ui: Surface, bar: Rect) -> None:
        moved, self._pointer = ui.pointer != self._pointer, ui.pointer
        if self.open:
            outside = ui.add(Control("outside the menu", "area", "", ui.box))
            outside.press = lambda press: self.close()
        rest, lefts = bar.inset(6, 3), {}
        for menu in self._menus:
            box, rest = rest.cut_left(ui.width(menu.title) + _PADDING)
            if self.open not in (None, menu) and moved and box.holds(ui.pointer):
                self._show(menu)
                ui.again()
            head = ui.add(Control(menu.id, "menu", menu.title, box, selected=menu is self.open))
            head.press, head.release = partial(self._toggle, menu), partial(self._release, ui)
            if head.selected or ui.hovered(menu.id):
                ui.fill(box, faded(WHITE, 0.2 if head.selected else 0.1), 5)
            ui.text(menu.title, box, WHITE, align="centre")
            lefts[menu.id] = box.x
        if self.open:
            self._drop_down(ui, self.open, (lefts[self.open.id], bar.bottom), moved)

    def _release(self, ui: Surface, at: Point) -> None:
        """A press on a title may be dragged to an item."""
        if self.open and (control := ui.under(at)) and control.click:
            control.click()

    def _drop_down(self, ui: Surface, menu: Menu, at: Point, moved: bool) -> None:
        items, (x, y) = menu.items(), at
        width = max(ui.width(f"{i.title}{_shown(i)}") for i in items if i) + 76
        height = sum(_ROW if item else _RULE for item in items) + 10
        box = Rect(min(x, ui.box.w - width), y, width, height)
        ui.shadow(box, 10)
        ui.fill(box, PAPER, 8)
        ui.add(Control("open menu", "area", "", box))
        rest = box.inset(5)
        for row, item in enumerate(items):
            place, rest = rest.cut_top(_ROW if item else _RULE)
            if item is None:
                ui.fill(place.middle(place.w - 12, 1), LINE)
                continue
            if moved and place.holds(ui.pointer):
                self._row = row
            ink = INK if item.run else faded(INK, 0.35)
            if row == self._row and item.run:
                ink = WHITE
                ui.fill(place, ACCENT, 5)
            line = Control(f"{menu.id}/{item.id}", "menu item", item.title, place, parent=menu.id)
            line.enabled, line.selected = bool(item.run), item.ticked
            ui.add(line).click = item.run and partial(self._choose, item)
            ui.text("✓" if item.ticked else "", place.inset(7, 0), ink, 13)
            ui.text(item.title, place.inset(24, 0), ink)
            ui.text(_shown(item), place.inset(12, 0), ink if ink != INK else SOFT_INK, 13, "right")

    def _items(self) -> Sequence[Item | None]:
        return self.open.items() if self.open else ()

    def _toggle(self, menu: Menu, press: object) -> None:
        self._show(None if self.open is menu else menu)

    def _show(self, menu: Menu | None, *, by_key: bool = False) -> None:
        self.open, self._row = menu, -1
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
