"""What all dialogs share: a frame, a title, a line for errors, and a row of buttons."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from kibitz.core.text import _
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import ACCENT, BLACK, INK, PAPER, RED, SOFT_INK, faded
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Scroll, Surface
from kibitz.frontends.desktop.ui.widgets import Item, Run

_MARGIN, _BUTTON, _GAP, _SIGN = 22, 34, 8, 20
_AROUND = 116
"""The height of all but the body, with one row of buttons."""
_ASIDE, _LEAST_ASIDE = 13, 260


class Dialogs(list["Dialog"]):
    """Those that are open, with the one that takes input last."""

    def __init__(self, ui: Surface, before_opening: Callable[[], object]) -> None:
        self.ui, self._before_opening = ui, before_opening
        self.last_folder: Path | None = None
        """Where the next file chooser begins."""

    def open(self, dialog: Dialog) -> None:
        self._before_opening()
        dialog.stack, dialog.focus_before = self, self.ui.focus
        dialog.scroll = Scroll()
        self.append(dialog)
        dialog.opened()
        self.ui.focus_on(dialog.first or dialog.buttons()[0].id)


class Dialog:
    """Enter presses the focused button or else the first, and Escape closes."""

    title = error = focus_before = ""
    size = (460.0, 300.0)
    """It grows for its text, title and buttons, and shrinks to the window."""
    least_height = 200.0
    """If the window leaves the body less than this, it scrolls."""
    first = ""
    """The id of the control that has the focus at first, unless that is the first button."""
    text = ""
    """A paragraph above the body, for which the dialog grows."""
    note = ""
    """Good news, which shows in the place of an error."""
    aside = ""
    """Small print beside the buttons."""
    stack: Dialogs
    scroll: Scroll
    frame: Rect
    _in_sight: tuple[str, int] = "", 0
    """The id of the control that was last scrolled into sight, and its place in the body."""

    def opened(self) -> None:
        """Called once it has its `stack`."""

    def body(self, ui: Surface, box: Rect) -> None: ...

    def beside_title(self, ui: Surface, box: Rect) -> None: ...

    def asides(self) -> Sequence[str]:
        """All that `aside` may become, for which room is kept."""
        return [self.aside]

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
        elif self.stack.ui.on_key(key):
            return
        elif key in ("PageUp", "PageDown"):
            self.scroll.offset += 150 if key == "PageDown" else -150
        elif key == "Enter" and (run := self.buttons()[0].run):
            run()

    def draw(self, ui: Surface) -> None:
        ui.modal()
        wanted = _widths(ui, self.buttons(), ui.box.w)
        needed = max(sum(wanted) + _GAP * (len(wanted) - 1), ui.width(self.title, 20, True))
        width = min(max(self.size[0], needed + 2 * _MARGIN), ui.box.w - 20)
        room = width - 2 * _MARGIN
        buttons, aside = self._foot(ui, room)
        foot_height = max(place.bottom for place in [*buttons, aside])
        news = self.error or self.note
        news_height = 20 * len(ui.wrap(news, room - _SIGN - 2, 14)) if news else 0
        extra = self._text_height(ui, room) + news_height + foot_height - _BUTTON
        frame = self.frame = ui.box.middle(width, min(self.size[1] + extra, ui.box.h - 20))
        ui.fill(ui.box, faded(BLACK, 0.4))
        ui.shadow(frame, 14, 0.45)
        ui.fill(frame, PAPER, 12)
        head, box = frame.inset(_MARGIN, 16).cut_top(30, 8)
        foot, box = box.cut_bottom(foot_height, 12)
        ui.label(self.title, head.inset(0, -5), INK, 20, bold=True)
        self.beside_title(ui, head.cut_left(ui.width(self.title, 20, True), 16)[1])
        if news:
            place, box = box.cut_bottom(news_height)
            self._draw_news(ui, place.moved(0, 6))
        self._draw_body(ui, box)
        ui.label(self.aside, aside.moved(foot.x, foot.y), SOFT_INK, _ASIDE)
        # The body may have changed what they offer.
        row = self.buttons()
        main = next((item for item in row if item.id == self.first), row[0])
        for item, place in zip(row, self._foot(ui, room)[0], strict=True):
            widgets.button(
                ui, item, place.moved(foot.x, foot.y), "main" if item is main else "plain"
            )

    def _text_height(self, ui: Surface, width: float) -> float:
        return 21 * len(ui.wrap(self.text, width - 2)) if self.text else 0

    def _foot(self, ui: Surface, room: float) -> tuple[list[Rect], Rect]:
        """The places of the buttons and of the aside, which goes above them if it must."""
        sizes = {n: (width, _BUTTON) for n, width in enumerate(_widths(ui, self.buttons(), room))}
        places = list(widgets.flow(Rect(0, 0, room, 0), sizes, _GAP).values())
        # Each row ends at the right.
        ends = {place.y: place.right for place in places}
        places = [place.moved(room - ends[place.y], 0) for place in places]
        if not (asides := list(filter(None, self.asides()))):
            return places, Rect(0, 0, 0, 0)
        beside = min(place.x for place in places) - 12
        width = beside if beside >= _LEAST_ASIDE else room
        height = 17 * max(len(ui.wrap(text, width, _ASIDE)) for text in asides)
        down = max(0, height - _BUTTON) if width == beside else height + _GAP
        aside = Rect(0, 0, width, max(height, _BUTTON) if width == beside else height)
        return [place.moved(0, down) for place in places], aside

    def _draw_news(self, ui: Surface, box: Rect) -> None:
        sign, ink = ("✗", RED) if self.error else ("✓", ACCENT)
        place, box = box.cut_left(_SIGN)
        ui.text(sign, place._replace(h=20), ink, 14, bold=True)
        ui.paragraph(self.error or self.note, box, ink, 14)

    def _draw_body(self, ui: Surface, box: Rect) -> None:
        least = min(self.least_height, self.size[1] - _AROUND)
        self.scroll.height = self._text_height(ui, box.w) + least
        if self.scroll.height <= box.h + 1:
            self.body(ui, ui.paragraph(self.text, box) if self.text else box)
            return
        # The bar lies in the margin, and there is room for the rings of the controls.
        view, first = Rect(box.x - 8, box.y - 4, box.w + 26, box.h + 8), len(ui.controls)
        with ui.scrolled("dialog", view, self.scroll) as area:
            whole = Rect(box.x, area.y + 4, box.w, self.scroll.height)
            self.body(ui, ui.paragraph(self.text, whole) if self.text else whole)
            self.scroll.height += 8
            self._follow_the_focus(ui, first, view, area.y)

    def _follow_the_focus(self, ui: Surface, first: int, view: Rect, top: float) -> None:
        """Or, in a list or a month, whatever is chosen there."""
        own = [control for control, _seen in ui.controls[first:]]
        chosen = [each for each in own if each.parent == ui.focus and each.selected]
        focused = [each for each in own if each.id == ui.focus]
        if not (ui.keyboard and focused):
            return
        control = [*chosen, *focused][0]
        if self._in_sight != (now := (control.id, round(control.box.y - top))):
            self._in_sight, box = now, control.box.inset(-6)
            self.scroll.offset += min(box.y - view.y, max(0, box.bottom - view.bottom))


def _widths(ui: Surface, buttons: Sequence[Item], room: float) -> list[float]:
    """They draw together and shrink a little, if that keeps them to one row."""
    titles = [ui.width(item.title, bold=True) for item in buttons]
    usual, room = [max(88, title + 28) for title in titles], room - _GAP * (len(titles) - 1)
    spare = (room - sum(titles) * 0.9) / len(titles)
    if sum(usual) > room + 0.5 and spare >= 12:
        return [title * 0.9 + spare for title in titles]
    return usual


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
