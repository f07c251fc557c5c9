"""A drop-down: one of several choices, which unfold under their control."""

from collections.abc import Mapping, Sequence
from typing import Any

from kibitz.core.text import _
from kibitz.frontends import browsing
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.ui.colours import (
    BLACK,
    INK,
    LINE,
    PAPER,
    SOFT_INK,
    WHITE,
    faded,
    mix,
)
from kibitz.frontends.desktop.ui.columns import Column
from kibitz.frontends.desktop.ui.listing import Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import ROW, Field, Item

_IN_SIGHT = 10
"""With more choices than this, the list scrolls and can be searched."""
_MARGIN = 6


def drop_down(
    dialog: Dialog, ui: Surface, field: Field, box: Rect, choices: Mapping[Any, str]
) -> None:
    """Draws the control. With only one choice it is grey."""
    if len(choices) < 2:
        field = field._replace(change=None)
    control = field.control("choice", box, value=choices[field.value])
    ground, ink = WHITE, INK
    if field.change:
        control.click = lambda: dialog.stack.open(Picker(field, choices))
        ground = mix(WHITE, BLACK, 0.04) if ui.hovered(field.id) else WHITE
    else:
        ground, ink = PAPER, faded(INK, 0.5)
    ui.fill(box, ground, 6)
    ui.outline(box, LINE, 6)
    arrow, label = box.inset(10, 0).cut_right(10, 4)
    ui.label(control.value, label, ink)
    x, y = arrow.centre
    for side in (-4, 4):
        ui.line((x + side, y - 2), (x, y + 2), SOFT_INK if field.change else LINE, 1.6)
    ui.ring(ui.add(control))


class Picker(Dialog):
    """It hangs from the control that has its field's id, in the dialog below."""

    def __init__(self, field: Field, choices: Mapping[Any, str]) -> None:
        self.title, self._field, self._choices = field.label, field, choices
        self._values, self._long = list(choices), len(choices) > _IN_SIGHT
        self.first = "search" if self._long else "choices"
        self._search = TextBox("search", _("Search"), hint=_("Search"), changed=self._find)
        chosen = self._values.index(field.value)
        self._list = Listing("choices", _("Choices"), [Column("")], chosen, _("Nothing found."))
        self._list.enter, self._list.one_click = self.closing(self._pick), True
        self._list.scroll.offset = max(0, chosen - _IN_SIGHT // 2) * ROW

    def opened(self) -> None:
        self.focus_before = self._field.id

    def buttons(self) -> Sequence[Item]:
        """They are not drawn, but Enter finds the first."""
        return [Item("ok", _("OK"), self._list.enter if self._values else None)]

    def key(self, key: str) -> None:
        # The arrows go through what a search has found, and typing goes on.
        if key not in ("Up", "Down", "PageUp", "PageDown") or not self._list.key(key):
            super().key(key)

    def draw(self, ui: Surface) -> None:
        frame = self.frame = self._frame(ui)
        ui.modal()
        ui.add(Control("outside the list", "area", "", ui.box)).press = lambda press: self.close()
        ui.shadow(frame, 10)
        ui.add(Control("open list", "area", "", frame))
        if self._long:
            ui.fill(frame, PAPER, 8)
            place, frame = frame.inset(_MARGIN).cut_top(ROW, _MARGIN)
            self._search.draw(ui, place)
        self._list.draw(ui, frame, [[self._choices[value]] for value in self._values])

    def _frame(self, ui: Surface) -> Rect:
        room = ui.box.inset(10)
        owners = (control.box for control, _seen in ui.controls if control.id == self._field.id)
        owner = next(owners, room.middle(0, 0))
        around = 2 * _MARGIN if self._long else 0
        width = min(max(owner.w, max(map(ui.width, self._choices.values())) + 36 + around), room.w)
        height: float = min(len(self._choices), _IN_SIGHT) * ROW + 6
        height += around + ROW + _MARGIN if self._long else 0
        height = min(height, room.h)
        x, y = min(owner.x, room.right - width), min(owner.bottom + 4, room.bottom - height)
        return Rect(x, y, width, height)

    def _find(self, text: str) -> None:
        word = browsing.simplified(text).strip()
        titles = {value: browsing.simplified(title) for value, title in self._choices.items()}
        self._values = [value for value in titles if word in titles[value]]
        self._values.sort(key=lambda value: not titles[value].startswith(word))
        self._list.chosen = self._list.scroll.offset = 0

    def _pick(self) -> None:
        if self._field.change and self._values:
            self._field.change(self._values[self._list.chosen])
