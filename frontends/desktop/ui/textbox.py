"""A line of text that can be edited, in any script."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from kibitz.frontends.desktop.ui import colours, lettering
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
        caret = ui.caret(self.text, self._caret)
        self._shift = max(min(self._shift, caret), caret - inner.w) if focused else 0
        left = inner.x - self._shift

        def point(at: Point, *, extend: bool = True) -> None:
            def distance(place: int) -> float:
                return abs(left + ui.caret(self.text, place) - at[0])

            self._go(min(lettering.stops(self.text), key=distance), extend)

        control = Control(self.id, "text box", self.label, box, enabled=enabled, value=self.text)
        control.selection = self._anchor, self._caret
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
                start, end = sorted((caret, ui.caret(self.text, self._anchor)))
                ui.fill(Rect(left + start, line.y, end - start, line.h), faded(colours.BLUE, 0.3))
                ui.fill(Rect(left + caret, line.y, 1.5, line.h), colours.INK)
            ink = colours.INK if self.text and enabled else faded(colours.SOFT_INK, 0.75)
            place = Rect(left, box.y, 10_000, box.h) if self.text else inner.cut_left(3)[1]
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
        stops = lettering.stops(self.text)
        before = max((stop for stop in stops if stop < self._caret), default=0)
        after = min((stop for stop in stops if stop > self._caret), default=len(self.text))
        places = {"Left": before, "Right": after, "Home": 0, "End": len(self.text)}
        if (to := places.get(key.removeprefix("Shift+"))) is not None:
            self._go(to, key.startswith("Shift+"))
        elif key in ("Backspace", "Delete"):
            if start == end:
                self._go(after if key == "Delete" else before, True)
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
