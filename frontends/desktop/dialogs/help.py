"""The manual, in the window."""

from collections.abc import Sequence

from kibitz.core.text import _
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.ui import markdown
from kibitz.frontends.desktop.ui.colours import LINE, WHITE
from kibitz.frontends.desktop.ui.columns import Column
from kibitz.frontends.desktop.ui.listing import Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Control, Scroll, Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.manual import Page

_SCROLLS = {"Up": -40, "Down": 40, "PageUp": -340, "PageDown": 340, "Home": -1e6, "End": 1e6}
_ROW = 26


class Help(Dialog):
    """The contents show the games of one family at a time."""

    title, size = _("Help"), (920, 680)

    def __init__(self, pages: Sequence[Page], page: str, first: str) -> None:
        self._all, self.first = pages, first
        self._families = {each.parent for each in pages}
        self._search = TextBox("keyword", _("Keyword"), hint=_("Search"), changed=self._find)
        self._list = Listing("topics", _("Topics"), [Column("")], choose=self._turn_to, row=_ROW)
        self._list.empty = _("Nothing found.")
        self._scroll, self._seek = Scroll(), False
        self._unfold(next((each for each in pages if each.id == page), pages[0]))
        self._list.scroll.offset = max(0, self._list.chosen - 8) * _ROW

    def body(self, ui: Surface, box: Rect) -> None:
        side, page = box.cut_left(216, 14)
        field, side = side.cut_top(32, 8)
        self._search.draw(ui, field)
        self._list.indent = None if self._word else self._indent
        self._list.draw(ui, side, [[self._caption(each)] for each in self._pages])
        ui.fill(page, WHITE, 6)
        ui.outline(page, LINE, 6)
        control = Control("page", "document", _("Page"), page, key=self._scroll_by, focusable=True)
        control.value = self._pages[self._list.chosen].title if self._pages else ""
        control.text = self._pages[self._list.chosen].text if self._pages else ""
        ui.ring(ui.add(control))
        if self._pages:
            with ui.scrolled("page", page.inset(3), self._scroll) as area:
                text = self._pages[self._list.chosen].text
                height, found = markdown.draw(ui, text, area.inset(14, 12), self._word)
                self._scroll.height = height + 24
                if self._seek and found is not None:
                    self._scroll.offset = found - 60
                self._seek = False

    def key(self, key: str) -> None:
        if not (key.startswith("Page") and self._scroll_by(key)):
            super().key(key)

    @property
    def _word(self) -> str:
        return self._search.text.strip()

    def _caption(self, page: Page) -> str:
        if page.id not in self._families:
            return page.title
        return f"{'▼' if page.id == self._unfolded else '▶'} {page.title}"

    def _indent(self, row: int) -> float:
        return 26 if self._pages[row].parent else 0

    def _unfold(self, page: Page) -> None:
        """Lists the contents with this page chosen, and its family's games in sight."""
        self._unfolded = page.parent or page.id
        self._pages = [each for each in self._all if each.parent in ("", self._unfolded)]
        self._list.chosen = self._pages.index(page)

    def _find(self, text: str) -> None:
        self._unfold(self._all[0])
        if word := self._word.casefold():
            # A family's page only repeats what its games say.
            pages = [page for page in self._all if page.id not in self._families]
            hits = {page: " ".join(page.text.split()).casefold().count(word) for page in pages}
            self._pages = [page for page in pages if hits[page]]
            self._pages.sort(key=lambda page: (word not in page.title.casefold(), -hits[page]))
        self._list.scroll.offset = 0
        self._turn_to(0)

    def _turn_to(self, row: int) -> None:
        self._scroll.offset, self._seek = 0, True
        if not self._word:
            self._unfold(self._pages[row])
            # The row stays under the pointer, though a family above it may have folded.
            self._list.scroll.offset += (self._list.chosen - row) * self._list.height

    def _scroll_by(self, key: str) -> bool:
        self._scroll.offset += _SCROLLS.get(key, 0)
        return key in _SCROLLS
