"""Joins the window to the system's screen readers. Nothing is built until one of them asks."""

import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from kibitz.core.system import diagnostics

if TYPE_CHECKING:
    from kibitz.frontends.desktop.access.announcers import FocusDescription, LiveRegion
    from kibitz.frontends.desktop.access.translation import Translation
    from kibitz.frontends.desktop.app import App

_AT_SPI = sys.platform not in ("win32", "darwin")


def connect(window: Any, app: "App", wake: Callable[[], object]) -> "Bridge | None":
    """None where AccessKit is missing or fails. `wake` is called on any thread, for a frame."""
    try:
        return Bridge(import_module("accesskit"), window, app, wake)
    except ImportError:
        return None
    except BaseException as error:
        _survive(error)
        return None


def _survive(error: BaseException) -> None:
    """A panic in AccessKit is no `Exception`."""
    if isinstance(error, KeyboardInterrupt | SystemExit):
        raise error
    diagnostics.logger().warning("no screen reader", exc_info=error)


class Bridge:
    _translation: "Translation"
    _announcer: "FocusDescription | LiveRegion"

    def __init__(self, accesskit: Any, window: Any, app: "App", wake: Callable[[], object]) -> None:
        self._kit, self._window, self._app, self._wake = accesskit, window, app, wake
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self.had_input = False
        """Whether the player has done something since the last frame."""
        self._told_focus: bool | None = None
        self._told_bounds: tuple[int, ...] = ()
        start, act = self._on_main_thread(self._start), self._on_main_thread(self._act)
        if _AT_SPI:
            # AccessKit's thread holds the adapter's lock for these calls. If they ran Python code,
            # a frame could take the interpreter from it, and then wait for that lock for ever.
            # So they wake nothing, and the next frame comes within a second.
            start = partial(self._calls.put, self._start)
            stop = partial(self._calls.put, app.stop_reading)
            self._adapter = accesskit.unix.Adapter(start, act, stop)
        elif sys.platform == "win32":
            self._adapter = accesskit.windows.SubclassingAdapter(window._hwnd, start, act)
        else:
            self._adapter = accesskit.macos.SubclassingAdapter(window._nsview.ptr.value, start, act)

    def receive(self) -> None:
        """Before a frame, does what the screen reader has asked."""
        while not self._calls.empty():
            self._app.handle(self._calls.get())

    def send(self, *, has_focus: bool) -> None:
        """After a frame, tells it what has changed."""
        if not (tree := self._app.tree()):
            return
        try:
            self._announcer.announce(tree, time.monotonic(), after_input=self.had_input)
            self.had_input = False
            if update := self._translation.update(tree):
                _raise(self._adapter.update_if_active(lambda: update))
            self._tell_of_window(has_focus=has_focus)
        except BaseException as error:
            self._app.stop_reading()
            _survive(error)

    def _on_main_thread(self, call: Callable[..., object]) -> Callable[..., None]:
        def hand_over(*arguments: object) -> None:
            self._calls.put(lambda: call(*arguments))
            self._wake()

        return hand_over

    def _start(self) -> None:
        from kibitz.frontends.desktop.access.announcers import FocusDescription, LiveRegion
        from kibitz.frontends.desktop.access.translation import Translation

        self._translation, self._told_focus = Translation(self._kit), None
        self._announcer = FocusDescription() if _AT_SPI else LiveRegion()
        self._app.start_reading()

    def _act(self, request: Any) -> None:
        from kibitz.frontends.desktop.access.translation import ACTIONS

        for verb, name in ACTIONS.items():
            if self._app.reader and request.action == getattr(self._kit.Action, name):
                self.had_input = True
                value = [str(request.data[1])] if verb == "set value" else []
                self._app.on_action(self._translation.node_id(request.target), verb, *value)

    def _tell_of_window(self, *, has_focus: bool) -> None:
        """Windows knows all this already."""
        if has_focus != self._told_focus:
            self._told_focus = has_focus
            if _AT_SPI:
                self._adapter.update_window_focus_state(has_focus)
            elif sys.platform == "darwin":
                _raise(self._adapter.update_view_focus_state(has_focus))
        if _AT_SPI:
            (x, y), (width, height) = self._window.get_location(), self._window.get_size()
            if (bounds := (x, y, x + width, y + height)) != self._told_bounds:
                self._told_bounds = bounds
                self._adapter.set_root_window_bounds(*[self._kit.Rect(*bounds)] * 2)


def _raise(events: Any) -> None:
    if events:
        events.raise_events()
