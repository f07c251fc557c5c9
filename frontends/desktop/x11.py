"""Input, full screen and the clipboard under X11, where pyglet falls short.

pyglet cuts a byte off the end of copied text for each accent in it. It pastes nothing that comes
in pieces, as long text does, and waits for ever if the program that has the clipboard hangs.
"""

import time
from collections.abc import Callable
from ctypes import byref, c_int, string_at
from typing import Any

from pyglet.libs.x11 import xlib

from kibitz.core.errors import KibitzError
from kibitz.core.text import _

_PATIENCE = 2.0
"""Seconds to wait for each piece."""
_POINTER_ROOT = 1
"""The focus where there is no window manager."""
_LARGEST = 32 * 2**20


class Copied(str):
    """Text whose length is that of its bytes, since pyglet hands on `len(text)` of those."""

    def __len__(self) -> int:
        return len(self.encode())


def start_listening(window: Any) -> None:
    """pyglet asks for keys and clicks as it shows the window, but leaves the request unsent."""
    xlib.XFlush(window._x_display)


def has_focus(window: Any) -> bool:
    """pyglet misses the event if the focus comes while it is showing the window."""
    focused = xlib.Window()
    xlib.XGetInputFocus(window._x_display, byref(focused), byref(c_int()))
    return focused.value in (window._window, window._view, _POINTER_ROOT)


def set_full_screen(window: Any, on: bool) -> None:
    """Asks the window manager. pyglet would make a new window, and grab the keyboard."""
    display, event = window._x_display, xlib.XEvent()
    message = event.xclient
    message.type, message.window, message.format = xlib.ClientMessage, window._window, 32
    message.message_type = xlib.XInternAtom(display, b"_NET_WM_STATE", False)
    message.data.l[0] = int(on)
    message.data.l[1] = xlib.XInternAtom(display, b"_NET_WM_STATE_FULLSCREEN", False)
    mask = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask
    xlib.XSendEvent(display, window._get_root(), False, mask, byref(event))
    xlib.XFlush(display)


def pasted(window: Any) -> str:
    """The clipboard's text, asked for as the ICCCM says."""
    display, own = window._x_display, window._window
    clipboard, utf8 = window._clipboard_atom, window._utf8_atom
    owner = xlib.XGetSelectionOwner(display, clipboard)
    if not owner or owner == own:
        return "".join(window._clipboard_str or "") if owner else ""
    # Not the clipboard's own name, under which pyglet keeps what was copied here.
    box = xlib.XInternAtom(display, b"KIBITZ_PASTE", False)
    xlib.XDeleteProperty(display, own, box)
    xlib.XConvertSelection(display, clipboard, utf8, box, own, xlib.CurrentTime)
    answer = xlib.XEvent()
    _wait(lambda: xlib.XCheckTypedWindowEvent(display, own, xlib.SelectionNotify, byref(answer)))
    if not answer.xselection.property:
        return ""
    kind, data = _take(window, box)
    if kind == window._incr_atom:
        data = _pieces(window, box)
    return data.decode(errors="replace")


def _pieces(window: Any, box: int) -> bytes:
    """Taking one piece asks for the next, and an empty one is the last."""
    data = bytearray()
    while len(data) <= _LARGEST:
        _kind, piece = _wait(lambda: taken if (taken := _take(window, box))[0] else None)
        if not piece:
            return bytes(data)
        data += piece
    raise KibitzError(_("The text is larger than the limit of {limit} MB.", limit=_LARGEST >> 20))


def _take(window: Any, box: int) -> tuple[int, bytes]:
    """A property's type and bytes, after which it is deleted. The type is 0 if there is none."""
    data, count, kind = window.get_single_property(window._window, box, xlib.AnyPropertyType)
    content = string_at(data, count) if data else b""
    xlib.XFree(data)
    if kind:
        xlib.XDeleteProperty(window._x_display, window._window, box)
    return kind, content


def _wait(look: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + _PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise KibitzError(_("The program that you copied from does not answer."))
        time.sleep(0.001)
    return found
