"""The manual, in the window."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kibitz.frontends import manual
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.ui import markdown
from kibitz.frontends.desktop.ui.shapes import LINE, WHITE, Rect
from kibitz.frontends.desktop.ui.surface import Control, Scroll, Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import Listing

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App


class Help(Dialog):
    title, size = "Help", (920, 680)

    def __init__(self, app: App, page: str = "", *, search: bool = False) -> None:
        super().__init__(app)
        self._pages = manual.pages(app.controller.registry.games())
        self._titles = list(self._pages)
        self._search = TextBox("Keyword", app.host, hint="Search", changed=self._find)
        self._list = Listing(
            "Topics", [("", 1, "left")], self._titles.index(page) if page in self._pages else 0
        )
        self._list.scroll.offset = max(0, self._list.chosen - 8) * 30
        self._scroll, self._seek = Scroll(), False
        self.first = "Keyword" if search else "Page" if page else "Topics"

    def body(self, ui: Surface, box: Rect) -> None:
        side, page = box.cut_left(196, 14)
        field, side = side.cut_top(32, 8)
        self._search.draw(ui, field)
        self._list.draw(
            ui,
            side,
            [[title] for title in self._titles],
            choose=self._turn_to,
            empty="Nothing found.",
        )
        ui.fill(page, WHITE, 6)
        ui.outline(page, LINE, 6)
        ui.ring(ui.add(Control("Page", page, key=self._scroll_by, focusable=True)))
        if self._titles:
            with ui.scrolled("Page", page.inset(3), self._scroll) as area:
                text, word = self._pages[self._titles[self._list.chosen]], self._search.text.strip()
                height, found = markdown.draw(ui, text, area.inset(14, 12), word)
                self._scroll.height = height + 24
                if self._seek and found is not None:
                    self._scroll.offset = found - 60
                self._seek = False

    def key(self, key: str) -> None:
        if not (key.startswith("Page") and self._scroll_by(key)):
            super().key(key)

    def _find(self, text: str) -> None:
        word = text.strip().casefold()
        hits = {
            title: " ".join(page.split()).casefold().count(word)
            for title, page in self._pages.items()
        }
        self._titles = [title for title in hits if hits[title]]
        if word:
            self._titles.sort(key=lambda title: (word not in title.casefold(), -hits[title]))
        self._list.chosen = self._list.scroll.offset = 0
        self._turn_to(0)

    def _turn_to(self, row: int) -> None:
        self._scroll.offset, self._seek = 0, True

    def _scroll_by(self, key: str) -> bool:
        step = {
            "Up": -40,
            "Down": 40,
            "PageUp": -340,
            "PageDown": 340,
            "Home": -1e6,
            "End": 1e6,
        }.get(key, 0)
        self._scroll.offset += step
        return bool(step)
