"""A line of text that can be edited, in any script."""

from collections.abc import Callable
from typing import Protocol

from kibitz.frontends.desktop.ui.shapes import (
    ACCENT,
    BLUE,
    FIELD,
    INK,
    LINE,
    SOFT_INK,
    WHITE,
    Point,
    Rect,
    faded,
)
from kibitz.frontends.desktop.ui.surface import Control, Surface

_LONGEST = 200


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class TextBox:
    def __init__(
        self,
        name: str,
        clipboard: Clipboard,
        text: str = "",
        *,
        hint: str = "",
        changed: Callable[[str], object] = lambda text: None,
    ) -> None:
        self.name, self._clipboard, self._hint, self._changed = name, clipboard, hint, changed
        self._shift = 0.0
        self.set(text)

    def set(self, text: str) -> None:
        """Shows other text, all selected, so that typing replaces it."""
        self.text, self._anchor, self._caret = text, 0, len(text)

    def draw(self, ui: Surface, box: Rect, *, enabled: bool = True) -> None:
        inner, focused = box.inset(9, 0), enabled and ui.focus == self.name
        caret = ui.width(self.text[: self._caret])
        self._shift = max(min(self._shift, caret), caret - inner.w) if focused else 0
        left = inner.x - self._shift

        def point(at: Point, *, extend: bool = True) -> None:
            places = range(len(self.text) + 1)
            self._go(min(places, key=lambda n: abs(left + ui.width(self.text[:n]) - at[0])), extend)

        control = Control(self.name, box)
        if enabled:
            control.press, control.drag = lambda p: point(p.at, extend=p.shift), point
            control.key, control.type, control.focusable = self._key, self.insert, True
        ui.add(control)
        ui.fill(box, WHITE if enabled else faded(FIELD, 0.5), 6)
        ui.outline(box, ACCENT if focused else LINE, 6, 2 if focused else 1)
        with ui.clipped(box.inset(4, 2)):
            line = box.middle(0, 20)
            if focused:
                start, end = sorted((caret, ui.width(self.text[: self._anchor])))
                ui.fill(Rect(left + start, line.y, end - start, line.h), faded(BLUE, 0.3))
                ui.fill(Rect(left + caret, line.y, 1.5, line.h), INK)
            ink = INK if self.text and enabled else faded(SOFT_INK, 0.75)
            ui.text(
                self.text or self._hint, Rect(left + 3 * (not self.text), box.y, 10_000, box.h), ink
            )

    def _go(self, caret: int, extend: bool) -> None:
        self._caret = max(0, min(len(self.text), caret))
        self._anchor = self._anchor if extend else self._caret

    def insert(self, text: str) -> None:
        start, end = sorted((self._anchor, self._caret))
        text = "".join(
            " " if char.isspace() else char for char in text if char >= " " or char.isspace()
        )
        text = text[: _LONGEST - len(self.text) + end - start]
        self.text = self.text[:start] + text + self.text[end:]
        self._go(start + len(text), False)
        self._changed(self.text)

    def _key(self, key: str) -> bool:
        start, end = sorted((self._anchor, self._caret))
        places = {
            "Left": self._caret - 1,
            "Right": self._caret + 1,
            "Home": 0,
            "End": len(self.text),
        }
        if (to := places.get(key.removeprefix("Shift+"))) is not None:
            self._go(to, key.startswith("Shift+"))
        elif key in ("Backspace", "Delete"):
            if start == end:
                self._go(start + (1 if key == "Delete" else -1), True)
            self.insert("")
        elif key == "Ctrl+A":
            self.set(self.text)
        elif key in ("Ctrl+C", "Ctrl+X"):
            self._clipboard.set_clipboard_text(self.text[start:end])
            if key == "Ctrl+X":
                self.insert("")
        elif key in ("Ctrl+V", "Shift+Insert"):
            self.insert(self._clipboard.get_clipboard_text().strip())
        else:
            return False
        return True
