"""The menus, for the pointer and the keys alike."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kibitz.core.text import _, pgettext
from kibitz.frontends.desktop.ui.colours import ACCENT, INK, LINE, PAPER, SOFT_INK, WHITE, faded
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Control, Scroll, Surface
from kibitz.frontends.desktop.ui.widgets import Item

_ROW, _RULE, _PADDING = 28, 9, 20


class Menu(NamedTuple):
    id: str
    title: str
    items: Callable[[], Sequence[Item | None]]
    """Lists them as they are now. `None` draws a rule."""

    @property
    def key(self) -> str:
        """The same in every language, since not every alphabet is on the keys."""
        return f"Alt+{self.id[0].upper()}"


class MenuBar:
    def __init__(self, menus: Sequence[Menu]) -> None:
        self._menus = menus
        self._pointer = (0.0, 0.0)
        self.close()

    def close(self) -> None:
        self.open: Menu | None = None
        self._row, self._scroll = -1, Scroll()
        self._row_in_sight = -1

    def key(self, key: str) -> bool:
        """F10, or its own key, opens a menu. An open one takes every key."""
        menus = self._menus
        if named := [menu for menu in menus if key == menu.key]:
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
        return sum(self._widths(ui))

    def _widths(self, ui: Surface) -> list[float]:
        """In a narrow window the titles draw together, and then shrink."""
        titles, room = [ui.width(menu.title) for menu in self._menus], ui.box.w - 12
        padding = max(8, min(_PADDING, (room - sum(titles)) / len(titles)))
        share = min(1, room / (sum(titles) + padding * len(titles)))
        return [(title + padding) * share for title in titles]

    def draw(self, ui: Surface, bar: Rect) -> None:
        moved, self._pointer = ui.pointer != self._pointer, ui.pointer
        if self.open:
            outside = ui.add(Control("outside the menu", "area", "", ui.box))
            outside.press = lambda press: self.close()
        rest, lefts = bar.inset(6, 3), {}
        for menu, width in zip(self._menus, self._widths(ui), strict=True):
            box, rest = rest.cut_left(width)
            if self.open not in (None, menu) and moved and box.holds(ui.pointer):
                self._show(menu)
                ui.again()
            head = ui.add(Control(menu.id, "menu", menu.title, box, selected=menu is self.open))
            head.press, head.release = partial(self._toggle, menu), partial(self._release, ui)
            head.tip = _("{key} opens this menu.", key=menu.key)
            if head.selected or ui.hovered(menu.id):
                ui.fill(box, faded(WHITE, 0.2 if head.selected else 0.1), 5)
            ui.text(menu.title, box.inset(3, 0), WHITE, align="centre")
            lefts[menu.id] = box.x
        if self.open:
            self._drop_down(ui, self.open, (lefts[self.open.id], bar.bottom), moved)

    def _release(self, ui: Surface, at: Point) -> None:
        """A press on a title may be dragged to an item."""
        if self.open and (control := ui.under(at)) and control.click:
            control.click()

    def _drop_down(self, ui: Surface, menu: Menu, at: Point, moved: bool) -> None:
        items, (x, y) = menu.items(), at
        width = min(ui.box.w, max(ui.width(f"{i.title}{_shown(i)}") for i in items if i) + 76)
        heights, scroll = [_ROW if item else _RULE for item in items], self._scroll
        scroll.height = sum(heights)
        box = Rect(min(x, ui.box.w - width), y, width, min(scroll.height + 10, ui.box.h - y - 4))
        ui.shadow(box, 10)
        ui.fill(box, PAPER, 8)
        ui.add(Control("open menu", "area", "", box))
        inner = box.inset(5)
        if self._row != self._row_in_sight:
            top, self._row_in_sight = sum(heights[: max(0, self._row)]), self._row
            scroll.offset = min(top, max(scroll.offset, top + _ROW - inner.h))
        with ui.scrolled("menu", inner, scroll) as area:
            rows = area if scroll.height > inner.h else inner
            self._draw_items(ui, menu, items, rows, moved=moved and inner.holds(ui.pointer))

    def _draw_items(
        self, ui: Surface, menu: Menu, items: Sequence[Item | None], rest: Rect, *, moved: bool
    ) -> None:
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
            line.shortcut, line.is_current = _shown(item), row == self._row
            ui.add(line).click = item.run and partial(self._choose, item)
            ui.text("✓" if item.ticked else "", place.inset(7, 0), ink, 13)
            keys = ui.width(_shown(item), 13)
            ui.label(item.title, place.inset(24, 0).cut_right(keys)[1], ink)
            ui.text(_shown(item), place.inset(12, 0), ink if ink != INK else SOFT_INK, 13, "right")

    def _items(self) -> Sequence[Item | None]:
        return self.open.items() if self.open else ()

    def _toggle(self, menu: Menu, press: object) -> None:
        self._show(None if self.open is menu else menu)

    def _show(self, menu: Menu | None, *, by_key: bool = False) -> None:
        self.close()
        self.open = menu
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
    return as_printed(first.replace("Ctrl", "Cmd") if sys.platform == "darwin" else first)


def as_printed(keys: str) -> str:
    """With the modifiers as this language's keyboards name them."""
    keys = keys.replace("Ctrl", pgettext("a key", "Ctrl"))
    return keys.replace("Shift", pgettext("a key", "Shift"))
