"""The only place that knows pyglet's events. It wakes up only when there is something to do."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

import pyglet

pyglet.options.shadow_window = False
pyglet.options.debug_gl = False
pyglet.options.search_local_libs = False
pyglet.options.dpi_scaling = "scaled"

from pyglet.window import key, mouse  # noqa: E402

from kibitz.frontends.desktop.ui.painter import Painter  # noqa: E402
from kibitz.frontends.desktop.ui.shapes import Point  # noqa: E402

if TYPE_CHECKING:
    from PIL.Image import Image

    from kibitz.frontends.desktop.access.bridge import Bridge
    from kibitz.frontends.desktop.app import App

_SIZE, _SMALLEST, _FRAME = (1100, 740), (480, 360), 1 / 60
_MAC = sys.platform == "darwin"
_X11 = not _MAC and sys.platform != "win32"
_KEYS = {
    key.RETURN: "Enter",
    key.NUM_ENTER: "Enter",
    key.COMMA: ",",
    key.TAB: "Tab",
    key.user_key(23): "Tab",  # With Shift on X11, pyglet knows it only by its key code.
}
if _X11:
    # With a layout such as the Russian, pyglet knows a letter's key only by its code too.
    for _first, _letters in (24, "QWERTYUIOP"), (38, "ASDFGHJKL"), (52, "ZXCVBNM"):
        _KEYS |= {key.user_key(code): letter for code, letter in enumerate(_letters, _first)}
# These come as text motions, which repeat while the key is held.
_MOTIONS = {
    key.MOTION_LEFT: "Left",
    key.MOTION_RIGHT: "Right",
    key.MOTION_UP: "Up",
    key.MOTION_DOWN: "Down",
    key.MOTION_BEGINNING_OF_LINE: "Home",
    key.MOTION_END_OF_LINE: "End",
    key.MOTION_BEGINNING_OF_FILE: "Home",
    key.MOTION_END_OF_FILE: "End",
    key.MOTION_PREVIOUS_PAGE: "PageUp",
    key.MOTION_NEXT_PAGE: "PageDown",
    key.MOTION_BACKSPACE: "Backspace",
    key.MOTION_DELETE: "Delete",
}
_MODIFIERS = {key.MOD_ACCEL: "Ctrl+", key.MOD_ALT: "Alt+", key.MOD_SHIFT: "Shift+"}
_SILENT = {
    *(key.LEFT, key.RIGHT, key.UP, key.DOWN, key.HOME, key.END, key.PAGEUP, key.PAGEDOWN),
    *(key.BACKSPACE, key.DELETE, key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LALT, key.RALT),
    *(key.LCOMMAND, key.RCOMMAND, key.LOPTION, key.ROPTION, key.LWINDOWS, key.RWINDOWS),
}


def _screen() -> Any:
    screen: Any = pyglet.display.get_display().get_default_screen()
    try:
        screen.get_dpi()
    except ValueError as error:
        # pyglet reads Xft.dpi as an integer, though desktops set values such as 144.5.
        dpi = round(float(str(error).split("'")[1]))
        type(screen).get_dpi = lambda self: dpi
    return screen


def _within(screen: Any, size: tuple[int, int]) -> tuple[int, int]:
    """In points. Cocoa measures a screen in those too, and the others in pixels."""
    scale = 1 if _MAC else screen.get_scale()
    width, height = size
    width = min(width, int(screen.width * 0.95 / scale))
    return width, min(height, int(screen.height * 0.88 / scale))


class _Icon:
    """Serves `set_icon` as an `ImageData`. Importing `pyglet.image` would load GTK and more."""

    def __init__(self, image: Image) -> None:
        self._image, self.width, self.height = image, image.width, image.height

    def get_image_data(self) -> _Icon:
        return self

    def get_data(self, channels: str, pitch: int) -> bytes:
        """The top row comes first if the pitch is negative."""
        data = bytearray(abs(pitch) * self.height)
        for n, channel in enumerate(channels):
            plane = self._image.getchannel(channel)
            data[n :: len(channels)] = plane.tobytes("raw", "L", 0, 1 if pitch < 0 else -1)
        return bytes(data)


class Window(pyglet.window.Window):  # type: ignore[misc]
    """Sizes and the pointer are in pixels here, with the origin at the bottom left."""

    app: App | None = None
    _bridge: Bridge | None = None
    _has_focus = False
    _first_half = ""
    _room: tuple[int, int] | None = None
    _windowed: list[int] | None = None
    """Its place before it filled the screen, for as long as it does."""

    def __init__(self) -> None:
        screen = _screen()
        width, height = _within(screen, _SIZE)
        # pyglet examines every format that fits, so asking for the usual one saves time.
        bits = {"red_size": 8, "depth_size": 24, "stencil_size": 8}
        version = {"major_version": 3, "minor_version": 3}
        config = pyglet.gl.Config(double_buffer=True, **bits, **version)  # type: ignore[abstract]
        super().__init__(width, height, "Kibitz", True, screen=screen, config=config, visible=False)
        self._painter = Painter()
        self._painter.warm_up(self.get_framebuffer_size())
        self._exposed, self._soon, self._holding = True, False, False
        self._shown = self.get_framebuffer_size()

    def attach(self, app: App) -> None:
        """Shows the app where its window last was."""
        self.app, place = app, None
        if last := app.window_place:
            left, top, width, height = last
            self.set_size(max(_SMALLEST[0], width), max(_SMALLEST[1], height))
            for s in self.display.get_screens():
                if s.x <= left < s.x + s.width - 50 and s.y <= top < s.y + s.height - 50:
                    place = left, top
        # This takes points on macOS, and pixels elsewhere.
        scale = 1 if _MAC else self.scale
        self.set_minimum_size(*(round(length * scale) for length in _SMALLEST))
        if not _X11:
            # Their adapters must be there before the window shows.
            self._connect()
        self.set_visible()
        # A window manager puts a new window where it likes, but obeys once it is shown.
        if place:
            self.set_location(*place)
        if _X11:
            from kibitz.frontends.desktop import x11

            x11.start_listening(self)
        self.frame()

    def run(self, settled: Callable[[], object], last_moment: Callable[[], object]) -> None:
        """Returns when the player leaves.

        `settled` is for work that can wait a moment, and `last_moment` for when the system ends it.
        """
        if _MAC:
            self._redirect_quit(last_moment)
        pyglet.clock.schedule_once(self._adorn, 0.5)
        pyglet.clock.schedule_once(lambda elapsed: settled(), 0.5)
        # On Apple silicon pyglet's loop cannot sleep. It polls, and by default without a pause.
        polls = type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop"
        pyglet.app.run(_FRAME / 2 if polls else None)

    def draw(self, dt: float) -> None:
        """pyglet would flip here, at each poll and while Windows moves the window. `frame` does."""

    def leave(self) -> None:
        if self.app:
            self.app.remember_window_place(self._windowed or self._place())
        pyglet.app.exit()

    def close(self) -> None:
        pyglet.clock.unschedule(self.frame)
        self.app = self._bridge = None
        super().close()

    def frame(self, elapsed: float = 0) -> None:
        if (app := self.app) is None:
            return
        if app.parts.full_screen != bool(self._windowed):
            self._fill_the_screen(app.parts.full_screen)
        if app.room_for_text != self._room:
            self._make_room(app.room_for_text)
        if self._bridge:
            self._bridge.receive()
        self.switch_to()
        size = self.get_framebuffer_size()
        resized = size != self._shown
        changed = self._painter.paint(app.frame(size, self.scale), size)
        if changed or resized or self._exposed:
            # Mesa fits its buffer to a resized window only after the next flip.
            for _ in range(2 if resized else 1):
                self._painter.present()
                self.flip()
            self._shown = size
        if self._bridge:
            self._bridge.send(has_focus=self._has_focus)
        if self.caption != app.title:
            self.set_caption(app.title)
        if self._holding != app.holding:
            self._holding = app.holding
            shape = self.CURSOR_HAND if app.holding else self.CURSOR_DEFAULT
            self.set_mouse_cursor(self.get_system_mouse_cursor(shape))
        self._exposed = self._soon = False
        pyglet.clock.unschedule(self.frame)
        pyglet.clock.schedule_once(self.frame, max(_FRAME, app.ui.wait))

    def get_clipboard_text(self) -> str:
        if not _X11:
            return str(super().get_clipboard_text())
        from kibitz.frontends.desktop import x11

        return x11.pasted(self)

    def set_clipboard_text(self, text: str) -> None:
        if sys.platform == "win32":
            # pyglet makes room for one half of each character, which cuts an emoji short.
            text = text.ljust(len(text.encode("utf-16-le")) // 2, "\0")
        elif _X11:
            from kibitz.frontends.desktop import x11

            text = x11.Copied(text)
        super().set_clipboard_text(text)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in (mouse.LEFT, mouse.RIGHT):
            control_click = _MAC and bool(modifiers & key.MOD_CTRL)
            right, shift = button == mouse.RIGHT or control_click, bool(modifiers & key.MOD_SHIFT)
            self._tell(lambda app: app.on_press(self._point(x, y), right, shift))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._tell(lambda app: app.on_release(self._point(x, y)))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._tell(lambda app: app.on_move(self._point(x, y)))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        # On macOS pyglet negates the wheel, as it must the pointer's movement.
        steps = -scroll_y if _MAC else scroll_y
        self._tell(lambda app: app.on_scroll(self._point(x, y), steps))

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        if self._bridge:
            self._bridge.had_input = True
        # Cocoa has no symbol for keys such as é. They come as text.
        if symbol is not None and symbol not in _SILENT:
            held = "".join(word for bit, word in _MODIFIERS.items() if modifiers & bit)
            name = _KEYS.get(symbol) or key.symbol_string(symbol).lstrip("_").capitalize()
            self._tell(lambda app: app.on_key(held + name))

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        lets_go = symbol in (key.SPACE, key.RETURN, key.NUM_ENTER)
        self._tell(lambda app: app.on_key_release(lets_go=lets_go))

    def on_text(self, text: str) -> None:
        # Windows sends a character such as an emoji as two halves, one after the other.
        if "\ud800" <= text[-1:] <= "\udbff":
            self._first_half = text
            return
        halves, self._first_half = self._first_half + text, ""
        whole = halves.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        if whole not in "\r\n\t":
            self._tell(lambda app: app.on_text(whole))

    def on_text_motion(self, motion: int) -> None:
        if motion in _MOTIONS:
            self._tell(lambda app: app.on_key(_MOTIONS[motion]))

    def on_text_motion_select(self, motion: int) -> None:
        if motion in _MOTIONS:
            self._tell(lambda app: app.on_key(f"Shift+{_MOTIONS[motion]}"))

    def on_resize(self, width: int, height: int) -> None:
        self._tell(lambda app: app.parts.let_go())

    def on_activate(self) -> None:
        self._has_focus = True
        self._tell(lambda app: None)

    def on_deactivate(self) -> None:
        self._has_focus = False
        self._tell(lambda app: app.parts.let_go())

    def on_expose(self) -> None:
        self._exposed = True
        self._tell(lambda app: None)

    def on_hide(self) -> None:
        self._tell(lambda app: app.on_minimised(True))

    def on_show(self) -> None:
        self._tell(lambda app: app.on_minimised(False))

    def on_close(self) -> None:
        self._tell(lambda app: app.parts.exit())

    def _point(self, x: int, y: int) -> Point:
        scale = self.app.ui.scale if self.app else 1
        return x / scale, (self.get_framebuffer_size()[1] - 1 - y) / scale

    def _place(self) -> list[int]:
        """Left, top, width and height. `set_size` takes pixels on X11, and points elsewhere."""
        scale = self.scale if _MAC or sys.platform == "win32" else 1
        size = (round(length / scale) for length in self.get_framebuffer_size())
        return [*self.get_location(), *size]

    def _make_room(self, room: tuple[int, int]) -> None:
        """Grows for larger text as far as the screen allows. At first it keeps its last size."""
        has_grown, self._room = self._room is not None and room > self._room, room
        if not has_grown or self._windowed:
            return
        unit = self.scale if _X11 else 1
        size, most = self._place()[2:], _within(self.screen, room)
        grown = [max(now, round(wanted * unit)) for now, wanted in zip(size, most, strict=True)]
        if grown != size:
            self.set_size(*grown)
            # In the middle, or it might reach beyond the screen.
            screen, density = self.screen, self.scale if sys.platform == "win32" else 1
            across, down = (round(length * density) for length in grown)
            self.set_location(
                screen.x + max(0, screen.width - across) // 2,
                screen.y + max(0, screen.height - down) // 2,
            )

    def _fill_the_screen(self, on: bool) -> None:
        self._windowed = self._place() if on else None
        if _X11:
            from kibitz.frontends.desktop import x11

            x11.set_full_screen(self, on)
        elif _MAC:
            self._nswindow.toggleFullScreen_(None)
        else:
            self.set_fullscreen(on)

    def _tell(self, event: Callable[[App], object]) -> None:
        if (app := self.app) is None:
            return
        app.handle(lambda: event(app))
        if not self._soon:
            self._soon = True
            pyglet.clock.unschedule(self.frame)
            pyglet.clock.schedule_once(self.frame, 0)

    def _connect(self) -> None:
        from kibitz.frontends.desktop.access import bridge

        def wake() -> None:
            pyglet.app.platform_event_loop.post_event(self, "on_expose")

        if self.app:
            self._bridge = bridge.connect(self, self.app, wake)

    def _redirect_quit(self, last_moment: Callable[[], object]) -> None:
        from kibitz.core.system import diagnostics
        from kibitz.frontends.desktop import cocoa

        try:
            cocoapy = import_module("pyglet.libs.darwin.cocoapy")
            self._quit_observer = cocoa.redirect_quit(cocoapy, self._nswindow, last_moment)
        except Exception:
            diagnostics.logger().warning("Cmd+Q not redirected", exc_info=True)

    def _adorn(self, elapsed: float) -> None:
        """The icon, the sound's driver and AT-SPI can wait until the cards are on the table."""
        from kibitz.frontends.desktop.media import art

        if self.app and self.app.assets.look["sound"]:
            self.app.assets.speaker.start()
        self.set_icon(_Icon(art.icon(64)))
        if _X11:
            from kibitz.frontends.desktop import x11

            self._has_focus = x11.has_focus(self)
            self._connect()
