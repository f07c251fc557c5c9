"""What pyglet does differently on Windows and macOS, played by stand-ins."""

from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from PIL import Image

from kibitz.frontends.desktop import cocoa


@pytest.fixture
def mac(window, monkeypatch):
    from kibitz.frontends.desktop import window as module

    monkeypatch.setattr(module, "_MAC", True)
    return module


def test_a_character_that_comes_in_halves_is_typed_whole(ui):
    ui.deal("klondike")
    ui.sign_in("\ud842\udfb7\udfb7田 \ud83d\ud83d\ude00")
    assert ui.controller.player == "𠮷田 😀"


def test_a_key_with_no_symbol_still_types(ui):
    ui.deal("klondike")
    ui.menu("File", "New Player…")
    ui.event("on_text", "é")
    ui.event("on_key_press", None, 0)
    ui.event("on_key_release", None, 0)
    ui.key("Enter")
    assert ui.controller.player == "é"


def test_a_retina_screen_is_measured_in_points(ui, mac, monkeypatch):
    screen = SimpleNamespace(width=1440, height=900, get_scale=lambda: 2)
    assert mac._within(screen, mac._SIZE) == (1100, 740)
    monkeypatch.setattr(mac.Window, "scale", 2)
    monkeypatch.setattr(ui.window, "set_minimum_size", smallest := MagicMock())
    monkeypatch.setattr(ui.window, "set_visible", lambda: None)
    ui.window.attach(ui.app)
    smallest.assert_called_once_with(480, 360)


@pytest.mark.parametrize(
    ("channels", "pitch"),
    [("BGRAAAAA", -24), ("BGRA", 12), ("ARGB", -12)],
    ids=["X11", "Windows", "macOS"],
)
def test_the_icon_gives_each_system_the_bytes_that_pyglet_s_own_image_would(
    window, channels, pitch
):
    from pyglet.image import ImageData

    from kibitz.frontends.desktop.window import _Icon

    pixels = bytes(range(24))
    icon = _Icon(Image.frombytes("RGBA", (3, 2), pixels))
    expected = ImageData(3, 2, "RGBA", pixels, -12).get_data(channels, pitch)
    assert icon.get_image_data().get_data(channels, pitch) == expected
    window.set_icon(icon)


def test_the_wheel_of_a_mac_scrolls_the_way_it_is_turned(ui, mac):
    ui.resize(800, 500)
    ui.key("Ctrl+G")
    top = ui.control("Klondike")[0].box.y
    # pyglet reports a turn towards the end of the page as positive there.
    ui.event("on_mouse_scroll", *ui.pixel("Klondike"), 0, 1)
    assert ui.control("Klondike")[0].box.y < top


@pytest.mark.parametrize(
    ("loop", "interval"), [("CocoaAlternateEventLoop", 1 / 120), ("EventLoop", None)]
)
def test_a_loop_that_polls_gets_an_interval_and_draws_nothing(ui, mac, monkeypatch, loop, interval):
    monkeypatch.setattr("pyglet.app.event_loop", type(loop, (), {})())
    monkeypatch.setattr("pyglet.app.run", run := MagicMock())
    monkeypatch.setattr("pyglet.clock.schedule_once", lambda *_: None)
    monkeypatch.setattr(ui.window, "flip", flip := MagicMock())
    ui.window.run(print, print)
    ui.window.draw(0)
    run.assert_called_once_with(interval)
    flip.assert_not_called()


def test_cmd_q_closes_the_window_and_any_other_end_stops_the_clock():
    cocoapy, nswindow, last_moment = MagicMock(), object(), MagicMock()
    cocoapy.get_selector = cocoapy.cfstring_to_string = cocoapy.get_NSString = str
    hide, line, quit_ = items = [MagicMock(keyEquivalent=key.lower) for key in ("H", "", "Q")]
    menu = cocoapy.ObjCClass().sharedApplication().mainMenu().itemAtIndex_().submenu()
    menu.numberOfItems, menu.itemAtIndex_ = items.__len__, items.__getitem__
    cocoa.redirect_quit(cocoapy, nswindow, last_moment)
    quit_.setTarget_.assert_called_once_with(nswindow)
    quit_.setAction_.assert_called_once_with("performClose:")
    assert not (hide.setAction_.called or line.setAction_.called)

    centre = cocoapy.ObjCClass().defaultCenter()
    _, selector, name, _ = centre.addObserver_selector_name_object_.call_args.args
    (method,) = cocoapy.ObjCSubclass().method().call_args.args
    assert name == "NSApplicationWillTerminateNotification"
    assert selector == method.__name__.replace("_", ":")
    method(None, None)
    last_moment.assert_called_once_with()
