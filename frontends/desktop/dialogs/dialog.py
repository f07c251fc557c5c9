"""What all dialogs share: a frame, a title, a line for errors, and a row of buttons."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.shapes import BLACK, INK, PAPER, RED, Rect, faded
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import Run

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

Buttons = Mapping[str, Run | None]


class Dialog:
    """Enter presses the focused button or else the first, and Escape closes."""

    title = ""
    size = (460.0, 300.0)
    first = ""
    """The control that has the focus at first."""

    def __init__(self, app: App) -> None:
        self.app, self.error, self.focus_before = app, "", ""

    def body(self, ui: Surface, box: Rect) -> None:
        raise NotImplementedError

    def buttons(self) -> Buttons:
        return {"Close": self.close}

    def close(self) -> None:
        if self in self.app.dialogs:
            self.app.dialogs.remove(self)
            self.app.ui.focus = self.focus_before

    def closing(self, run: Run) -> Run:
        """Runs, and closes unless that raised, so that the error shows here and nothing is lost."""

        def run_and_close() -> None:
            run()
            self.close()

        return run_and_close

    def key(self, key: str) -> None:
        if key == "Escape":
            self.close()
        elif (
            not self.app.ui.on_key(key)
            and key == "Enter"
            and (run := next(iter(self.buttons().values())))
        ):
            run()

    def draw(self, ui: Surface) -> None:
        ui.modal()
        width = min(self.size[0], ui.box.w - 20)
        errors = ui.wrap(self.error, width - 50, 14) if self.error else []
        frame = ui.box.middle(width, min(self.size[1] + 20 * len(errors), ui.box.h - 20))
        ui.fill(ui.box, faded(BLACK, 0.4))
        ui.shadow(frame, 14, 0.45)
        ui.fill(frame, PAPER, 12)
        head, box = frame.inset(22, 16).cut_top(30, 8)
        foot, box = box.cut_bottom(34, 12)
        ui.text(self.title, head, INK, 20, bold=True)
        if errors:
            place, box = box.cut_bottom(20 * len(errors))
            ui.paragraph(self.error, place.moved(0, 6), RED, 14)
        self.body(ui, box)
        row = self.buttons()
        default = self.first if self.first in row else next(iter(row))
        widths = [max(88, ui.width(text, bold=True) + 28) for text in row]
        foot = foot.cut_right(sum(widths) + 8 * (len(row) - 1))[0]
        for n, (text, run) in enumerate(row.items()):
            place, foot = foot.cut_left(widths[n], 8)
            widgets.button(ui, text, place, run, "main" if text == default else "plain")


class Message(Dialog):
    """Says something or, given `then`, asks whether to do it."""

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        then: Run | None = None,
        yes: str = "Yes",
        no: str = "No",
    ) -> None:
        super().__init__(app)
        self.title, self._text = title, text
        self._buttons = {yes: self.closing(then), no: self.close} if then else {"OK": self.close}
        # A stray Enter must do no harm.
        self.first = "No" if "No" in self._buttons else next(iter(self._buttons))
        self.size = (460, 126 + 21 * len(app.ui.wrap(text, 410)))

    def body(self, ui: Surface, box: Rect) -> None:
        with ui.clipped(box):
            ui.paragraph(self._text, box)

    def buttons(self) -> Buttons:
        return self._buttons
