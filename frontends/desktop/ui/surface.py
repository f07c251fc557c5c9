"""A canvas that also knows its controls, and gives them the pointer and the keys."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from kibitz.frontends.desktop.ui.canvas import Canvas
from kibitz.frontends.desktop.ui.colours import SOFT_INK, faded
from kibitz.frontends.desktop.ui.shapes import Point, Rect


class Press(NamedTuple):
    at: Point
    right: bool = False
    shift: bool = False


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


Role = Literal[
    "button", "checkbox", "choice", "option", "slider", "text box", "list", "row", "document",
    "menu", "menu item", "status", "table", "scroll bar", "area",
]  # fmt: skip
"""What kind of thing a control is. An `area` only catches the pointer."""


class Control(Struct):
    """Something that takes input during one frame."""

    id: str
    """The same in every frame and language. It carries the focus from one frame to the next."""
    role: Role
    label: str
    """What a person would call it."""
    box: Rect
    parent: str = ""
    """The id of the choice, list or menu that it is part of."""
    enabled: bool = True
    selected: bool | None = None
    """Whether it is ticked, chosen or open, if it can be."""
    value: str = ""
    click: Callable[[], object] | None = None
    press: Callable[[Press], object] | None = None
    drag: Callable[[Point], object] | None = None
    release: Callable[[Point], object] | None = None
    key: Callable[[str], bool] | None = None
    """Gets ids such as `Left` or `Ctrl+V`, and says whether it used the key."""
    type: Callable[[str], object] | None = None
    scroll: Callable[[float], object] | None = None
    focusable: bool = False
    tip: str = ""
    pressed_by: tuple[str, ...] = ("Space", "Enter")
    shortcut: str = ""
    is_current: bool = False
    """Whether it is the lit item of an open menu."""
    text: str = ""
    """All of a document, in Markdown."""
    selection: tuple[int, int] = (0, 0)
    """The anchor and the caret of a text box."""
    span: range | None = None
    change: Callable[[int], object] | None = None
    """Sets a slider to a value in its `span`."""

    @property
    def takes_focus(self) -> bool:
        return self.focusable and self.enabled


class Scroll(Struct):
    """How far a region is scrolled, and how tall its content was in the last frame."""

    offset: float = 0
    height: float = 0


class Surface(Canvas):
    def __init__(self, clipboard: Clipboard) -> None:
        self.clipboard = clipboard
        self.pointer: Point = (-1, -1)
        self.focus = ""
        self.keyboard = False
        """The focus shows only while the keys are in use."""
        self.now = 0.0
        self.controls: list[tuple[Control, Rect]] = []
        """Each with the part of it that is in sight."""
        self._held: Control | None = None
        self._hovered = ""
        self._reveal = False
        super().__init__()

    def begin(self, box: Rect, scale: float) -> None:
        hovered = self.under(self.pointer)
        self._hovered = hovered.id if hovered else ""
        super().begin(box, scale)
        self.controls = []
        self.covered_lines = 0
        """How many of the lines written lie under a dialog."""
        self.wait = 1.0
        """Seconds until another frame is wanted."""

    def again(self, seconds: float = 0) -> None:
        self.wait = min(self.wait, max(0, seconds))

    def modal(self) -> None:
        """What has been drawn so far takes no input."""
        self.controls, self.covered_lines = [], len(self.written)

    def add(self, control: Control) -> Control:
        self.controls.append((control, control.box.overlap(self.clip)))
        return control

    def under(self, point: Point) -> Control | None:
        return next((c for c, seen in reversed(self.controls) if seen.holds(point)), None)

    def hovered(self, control_id: str) -> bool:
        return control_id == self._hovered

    def pressed(self, control_id: str) -> bool:
        held = self._held
        return bool(held and held.id == control_id and held.box.holds(self.pointer))

    @property
    def wants_click(self) -> bool:
        """Whether a release would be a click, rather than the end of a drag."""
        return bool(self._held and not self._held.release)

    @property
    def focused(self) -> Control | None:
        return next((c for c, _ in self.controls if c.takes_focus and c.id == self.focus), None)

    def ring(self, control: Control) -> None:
        if self.keyboard and control.id == self.focus:
            self.focus_ring(control.box)

    @contextmanager
    def scrolled(self, control_id: str, box: Rect, scroll: Scroll) -> Iterator[Rect]:
        """Gives the box to draw the content in. Set `scroll.height` before leaving the block."""

        def by(steps: float) -> None:
            scroll.offset -= steps * 48

        def grab(at: Point) -> None:
            scroll.offset = (at[1] - box.y) / box.h * scroll.height - box.h / 2

        scroll.offset = offset = max(0, min(scroll.offset, scroll.height - box.h))
        self.add(Control(f"{control_id} area", "area", "", box, scroll=by))
        first = len(self.controls)
        with self.clipped(box):
            yield Rect(box.x, box.y - offset, box.w - 12, box.h)
        for control, _ in self.controls[first:]:
            if self._reveal and control.id == self.focus:
                self._reveal = False
                above, below = control.box.y - 6 - box.y, control.box.bottom + 6 - box.bottom
                scroll.offset += min(above, max(0, below))
        if max(0, min(scroll.offset, scroll.height - box.h)) != offset:
            self.again()
        if scroll.height > box.h + 1:
            track = box.cut_right(10)[0]
            length = max(24, box.h * box.h / scroll.height)
            top = box.y + (box.h - length) * min(1, offset / (scroll.height - box.h))
            self.fill(Rect(track.x + 3, top, 6, length), faded(SOFT_INK, 0.5), 3)
            bar = self.add(Control(f"{control_id} bar", "scroll bar", "", track, drag=grab))
            bar.press = lambda press: grab(press.at)

    def focus_on(self, control_id: str) -> None:
        self.focus, self._reveal = control_id, True

    def on_press(self, press: Press) -> None:
        self.pointer, self.keyboard = press.at, False
        if control := self.under(press.at):
            if not press.right:
                self._held = control
                self.focus = control.id if control.takes_focus else self.focus
            if control.press:
                control.press(press)

    def on_move(self, at: Point) -> None:
        self.pointer = at
        if self._held and self._held.drag:
            self._held.drag(at)

    def on_release(self, at: Point) -> None:
        control, self._held, self.pointer = self._held, None, at
        if control and control.release:
            control.release(at)
        # The control of this frame, as things may have changed since the press.
        elif control and (now := self.under(at)) and now.id == control.id and now.click:
            now.click()

    def let_go(self) -> None:
        self._held = None

    def on_scroll(self, at: Point, steps: float) -> None:
        for control, seen in reversed(self.controls):
            if control.scroll and seen.holds(at):
                control.scroll(steps)
                return

    def on_key(self, key: str) -> bool:
        """Gives a key to the focused control, or moves the focus. Says whether it was used."""
        self.keyboard = True
        control = self.focused
        if control and control.key and control.key(key):
            return True
        if control and control.click and key in control.pressed_by:
            control.click()
            return True
        step = {"Tab": 1, "Down": 1, "Right": 1, "Shift+Tab": -1, "Up": -1, "Left": -1}.get(key)
        ids = [control.id for control, _ in self.controls if control.takes_focus]
        if step and ids:
            at = ids.index(self.focus) + step if self.focus in ids else min(0, step)
            self.focus_on(ids[at % len(ids)])
        return bool(step)
