"""One of more choices than arrows can go through."""

from collections.abc import Mapping, Sequence
from typing import Any

from kibitz.core.text import _
from kibitz.frontends import browsing
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.ui.listing import Column, Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import ROW, Field, Item


class Picker(Dialog):
    size, first = (380, 520), "search"

    def __init__(self, field: Field, choices: Mapping[Any, str]) -> None:
        self.title, self._field, self._choices = field.label, field, choices
        self._values = list(choices)
        self._search = TextBox("search", _("Search"), hint=_("Search"), changed=self._find)
        chosen = self._values.index(field.value)
        self._list = Listing("choices", _("Choices"), [Column("")], chosen, _("Nothing found."))
        self._list.enter = self.closing(self._pick)
        self._list.scroll.offset = max(0, chosen - 5) * ROW

    def body(self, ui: Surface, box: Rect) -> None:
        place, box = box.cut_top(32, 8)
        self._search.draw(ui, place)
        self._list.draw(ui, box, [[self._choices[value]] for value in self._values])

    def buttons(self) -> Sequence[Item]:
        return self.or_cancel(Item("ok", _("OK"), self._list.enter if self._values else None))

    def _find(self, text: str) -> None:
        word = browsing.simplified(text).strip()
        titles = {value: browsing.simplified(title) for value, title in self._choices.items()}
        self._values = [value for value in titles if word in titles[value]]
        self._values.sort(key=lambda value: not titles[value].startswith(word))
        self._list.chosen = self._list.scroll.offset = 0

    def _pick(self) -> None:
        if self._field.change:
            self._field.change(self._values[self._list.chosen])
