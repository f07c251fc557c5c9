"""The manual, in the window."""

from collections.abc import Mapping

from kibitz.core.text import _
from kibitz.frontends import manual
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.ui import markdown
from kibitz.frontends.desktop.ui.colours import LINE, WHITE
from kibitz.frontends.desktop.ui.listing import Column, Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Control, Scroll, Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import ROW

_SCROLLS = {"Up": -40, "Down": 40, "PageUp": -340, "PageDown": 340, "Home": -1e6, "End": 1e6}


class Help(Dialog):
    title, size = _("Help"), (920, 680)

    def __init__(self, pages: Mapping[str, str], page: str, first: str) -> None:
        self._all = self._pages = list(pages.values())
        self._search = TextBox("keyword", _("Keyword"), hint=_("Search"), changed=self._find)
        self._list = Listing("topics", _("Topics"), [Column("")], choose=self._turn_to)
        self._list.chosen = list(pages).index(page) if page in pages else 0
        self._list.scroll.offset = max(0, self._list.chosen - 8) * ROW
        self._list.empty, self.first = _("Nothing found."), first
        self._scroll, self._seek = Scroll(), False

    def body(self, ui: Surface, box: Rect) -> None:
        side, page = box.cut_left(196, 14)
        field, side = side.cut_top(32, 8)
        self._search.draw(ui, field)
        self._list.draw(ui, side, [[manual.title(text)] for text in self._pages])
        ui.fill(page, WHITE, 6)
        ui.outline(page, LINE, 6)
        control = Control("page", "document", _("Page"), page, key=self._scroll_by, focusable=True)
        ui.ring(ui.add(control))
        if self._pages:
            with ui.scrolled("page", page.inset(3), self._scroll) as area:
                text, word = self._pages[self._list.chosen], self._search.text.strip()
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
        hits = {page: " ".join(page.split()).casefold().count(word) for page in self._all}
        self._pages = [page for page in hits if hits[page]]
        if word:
            titles = {page: manual.title(page).casefold() for page in self._pages}
            self._pages.sort(key=lambda page: (word not in titles[page], -hits[page]))
        self._list.chosen = self._list.scroll.offset = 0
        self._turn_to(0)

    def _turn_to(self, row: int) -> None:
        self._scroll.offset, self._seek = 0, True

    def _scroll_by(self, key: str) -> bool:
        self._scroll.offset += _SCROLLS.get(key, 0)
        return key in _SCROLLS
