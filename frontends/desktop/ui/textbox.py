"""A line of text that can be edited, in any script."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from kibitz.frontends.desktop.ui import colours
from kibitz.frontends.desktop.ui.colours import faded
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Clipboard, Control, Surface


class TextBox(Struct):
    id: str
    label: str
    text: str = ""
    hint: str = ""
    changed: Callable[[str], object] = lambda text: None
    longest: int = 200
    _shift: float = 0
    _anchor: int = 0
    _caret: int = 0

    def __post_init__(self) -> None:
        self.set(self.text)

    def set(self, text: str) -> None:
        """Shows other text, all selected, so that typing replaces it."""
        self.text, self._anchor, self._caret = text, 0, len(text)

    def draw(self, ui: Surface, box: Rect, *, enabled: bool = True) -> None:
        inner, focused = box.inset(9, 0), enabled and ui.focus == self.id
        caret = ui.width(self.text[: self._caret])
        self._shift = max(min(self._shift, caret), caret - inner.w) if focused else 0
        left = inner.x - self._shift

        def point(at: Point, *, extend: bool = True) -> None:
            def beyond(place: int) -> float:
                return left + ui.width(self.text[:place]) - at[0]

            after = bisect_left(range(len(self.text)), 0.0, key=beyond)
            self._go(min(max(0, after - 1), after, key=lambda place: abs(beyond(place))), extend)

        control = Control(self.id, "text box", self.label, box, enabled=enabled, value=self.text)
        if enabled:
            control.press, control.drag = lambda p: point(p.at, extend=p.shift), point
            control.key, control.type = partial(self._key, ui.clipboard), self.insert
            control.focusable = True
        ui.add(control)
        ui.fill(box, colours.WHITE if enabled else faded(colours.FIELD, 0.5), 6)
        ui.outline(box, colours.ACCENT if focused else colours.LINE, 6, 2 if focused else 1)
        with ui.clipped(box.inset(4, 2)):
            line = box.middle(0, 20)
            if focused:
                start, end = sorted((caret, ui.width(self.text[: self._anchor])))
                ui.fill(Rect(left + start, line.y, end - start, line.h), faded(colours.BLUE, 0.3))
                ui.fill(Rect(left + caret, line.y, 1.5, line.h), colours.INK)
            ink = colours.INK if self.text and enabled else faded(colours.SOFT_INK, 0.75)
            place = Rect(left if self.text else left + 3, box.y, 10_000, box.h)
            ui.text(self.text or self.hint, place, ink)

    def _go(self, caret: int, extend: bool) -> None:
        self._caret = max(0, min(len(self.text), caret))
        self._anchor = self._anchor if extend else self._caret

    def insert(self, text: str) -> None:
        start, end = sorted((self._anchor, self._caret))
        kept = (char for char in text if char >= " " or char.isspace())
        text = "".join(" " if char.isspace() else char for char in kept)
        text = text[: self.longest - len(self.text) + end - start]
        self.text = self.text[:start] + text + self.text[end:]
        self._go(start + len(text), False)
        self.changed(self.text)

    def _key(self, clipboard: Clipboard, key: str) -> bool:
        start, end = sorted((self._anchor, self._caret))
        caret = self._caret
        places = {"Left": caret - 1, "Right": caret + 1, "Home": 0, "End": len(self.text)}
        if (to := places.get(key.removeprefix("Shift+"))) is not None:
            self._go(to, key.startswith("Shift+"))
        elif key in ("Backspace", "Delete"):
            if start == end:
                self._go(start + (1 if key == "Delete" else -1), True)
            self.insert("")
        elif key == "Ctrl+A":
            self.set(self.text)
        elif key in ("Ctrl+C", "Ctrl+X"):
            clipboard.set_clipboard_text(self.text[start:end])
            if key == "Ctrl+X":
                self.insert("")
        elif key in ("Ctrl+V", "Shift+Insert"):
            self.insert(clipboard.get_clipboard_text().strip())
        else:
            return False
        return True
