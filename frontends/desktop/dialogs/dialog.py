"""What all dialogs share: a frame, a title, a line for errors, and a row of buttons."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from kibitz.core.text import _
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import ACCENT, BLACK, INK, PAPER, RED, faded
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import Item, Run


class Dialogs(list["Dialog"]):
    """Those that are open, with the one that takes input last."""

    def __init__(self, ui: Surface, before_opening: Callable[[], object]) -> None:
        self.ui, self._before_opening = ui, before_opening
        self.last_folder: Path | None = None
        """Where the next file chooser begins."""

    def open(self, dialog: Dialog) -> None:
        self._before_opening()
        dialog.stack, dialog.focus_before = self, self.ui.focus
        self.append(dialog)
        dialog.opened()
        self.ui.focus_on(dialog.first or dialog.buttons()[0].id)


class Dialog:
    """Enter presses the focused button or else the first, and Escape closes."""

    title = error = focus_before = ""
    size = (460.0, 300.0)
    first = ""
    """The id of the control that has the focus at first, unless that is the first button."""
    text = ""
    """A paragraph above the body, for which the dialog grows."""
    note = ""
    """Good news, which shows in the place of an error."""
    stack: Dialogs

    def opened(self) -> None:
        """Called once it has its `stack`."""

    def body(self, ui: Surface, box: Rect) -> None: ...

    def buttons(self) -> Sequence[Item]:
        return [Item("close", _("Close"), self.close)]

    def or_cancel(self, *items: Item) -> Sequence[Item]:
        return [*items, Item("cancel", _("Cancel"), self.close)]

    def close(self) -> None:
        if self not in self.stack:
            return
        if above := self.stack[self.stack.index(self) + 1 :]:
            # It has opened another as its last act, which keeps the focus.
            above[0].focus_before = self.focus_before
        else:
            self.stack.ui.focus = self.focus_before
        self.stack.remove(self)

    def closing(self, run: Run) -> Run:
        """Runs, and closes unless that raised, so that the error shows here and nothing is lost."""

        def run_and_close() -> None:
            run()
            self.close()

        return run_and_close

    def closed_by(self, item: Item) -> Item:
        return item._replace(run=item.run and self.closing(item.run))

    def key(self, key: str) -> None:
        if key == "Escape":
            self.close()
        elif shortcuts := [item.run for item in self.buttons() if item.run and item.keys == key]:
            shortcuts[0]()
        elif not self.stack.ui.on_key(key) and key == "Enter" and (run := self.buttons()[0].run):
            run()

    def draw(self, ui: Surface) -> None:
        ui.modal()
        width = min(self.size[0], ui.box.w - 20)
        lines = len(ui.wrap(self.text, width - 50)) if self.text else 0
        news, ink = (self.error, RED) if self.error else (self.note, ACCENT)
        extra = 20 * len(ui.wrap(news, width - 50, 14)) if news else 0
        frame = ui.box.middle(width, min(self.size[1] + 21 * lines + extra, ui.box.h - 20))
        ui.fill(ui.box, faded(BLACK, 0.4))
        ui.shadow(frame, 14, 0.45)
        ui.fill(frame, PAPER, 12)
        head, box = frame.inset(22, 16).cut_top(30, 8)
        foot, box = box.cut_bottom(34, 12)
        ui.text(self.title, head, INK, 20, bold=True)
        if news:
            place, box = box.cut_bottom(extra)
            ui.paragraph(news, place.moved(0, 6), ink, 14)
        with ui.clipped(box):
            ui.paragraph(self.text, box)
        self.body(ui, box)
        row = self.buttons()
        main = next((item for item in row if item.id == self.first), row[0])
        widths = [max(88, ui.width(item.title, bold=True) + 28) for item in row]
        foot = foot.cut_right(sum(widths) + 8 * (len(row) - 1))[0]
        for item, width in zip(row, widths, strict=True):
            place, foot = foot.cut_left(width, 8)
            widgets.button(ui, item, place, "main" if item is main else "plain")


class Message(Dialog):
    size = (460, 126)

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text

    def buttons(self) -> Sequence[Item]:
        return [Item("ok", _("OK"), self.close)]


class Question(Message):
    first = "no"
    """So that a stray Enter does no harm."""
    yes, no = _("Yes"), _("No")

    def __init__(self, title: str, text: str, then: Run) -> None:
        super().__init__(title, text)
        self._then = then

    def buttons(self) -> Sequence[Item]:
        return [Item("yes", self.yes, self.closing(self._then)), Item("no", self.no, self.close)]
