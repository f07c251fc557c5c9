"""Every dialog, menu and bar holds a long language and large text."""

import os
import subprocess
import sys

import pytest

from kibitz.core.language import choice
from kibitz.frontends.desktop import zoom
from kibitz.frontends.desktop.ui.canvas import Canvas
from kibitz.frontends.desktop.ui.colours import BLACK, SOFT_INK
from kibitz.frontends.desktop.ui.shapes import Rect
from tests import pseudo
from tests.frontends.desktop import proofreading, tour


def test_in_a_long_language_no_text_is_english_cut_or_in_the_way(display):
    pseudo.install(choice.own_folder())
    done = subprocess.run(
        [sys.executable, "-m", "scripts.screenshots", "--size", "800x600"],
        env=os.environ | {"LANGUAGE": pseudo.CODE, "KIBITZ_SPEAKS": "", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.stdout, done.returncode) == ("", 0), done.stderr


def test_at_the_largest_text_every_dialog_and_menu_is_whole_and_in_reach(ui, documents):
    ui.resize(1366, 768)
    for name in ("Zoë", "Ada"):
        ui.sign_in(name)
    ui.prefer(text_size=200)
    ui.advance(ui.winnable("klondike"))
    ui.until(lambda: ui.dialog)
    tour.close_all(ui)
    ui.deal("klondike")
    ui.controller.save("Before tea")
    faults = []
    for name in tour.dialogs(ui):
        found = [*proofreading.faults(*proofreading.on_top(ui)), *proofreading.unreachable(ui)]
        faults += [f"{name}: {fault}" for fault in found]
    assert (ui.app.ui.scale, faults) == (2, [])


def test_the_proofreader_finds_each_kind_of_fault():
    canvas, frame = Canvas(), Rect(0, 0, 300, 100)
    canvas.begin(frame, 1)
    canvas.text("Far too long for it", Rect(0, 0, 40, 20))
    canvas.text("Óñé", Rect(0, 30, 99, 20))
    canvas.text("Ťŵó", Rect(5, 30, 99, 20))
    canvas.text("Éďğé", Rect(290, 60, 99, 20))
    assert [*proofreading.faults(canvas.written, frame)] == [
        "shortened: Far too long for it",
        "cut off: Éďğé",
        "overlapping: Óñé and Ťŵó",
    ]
    assert [*proofreading.untranslated(canvas.written)] == ["untranslated: Far too long for it"]
    canvas.written = []
    canvas.text("Ğámé ssrjyagr", frame)
    assert [*proofreading.untranslated(canvas.written)] == ["untranslated: Ğámé ssrjyagr"]
    assert [*proofreading.untranslated(canvas.written, ["ssrjyagr"])] == []


@pytest.mark.parametrize(
    ("size", "scale"), [((1366, 768), 2), ((1100, 740), 1.7), ((800, 600), 1.25)]
)
def test_a_small_window_gets_the_largest_text_that_fits(size, scale):
    assert zoom.scale(size, 1, {"text_size": 200}) == scale


def test_the_window_grows_for_large_text_and_may_then_be_made_small_again(ui):
    ui.deal("klondike")
    ui.window.frame()
    ui.settings("Language and text", "Text size: 200%")
    ui.window.frame()
    assert (ui.window.width > 1100, ui.app.ui.scale) == (True, 2)
    ui.resize(800, 600)
    ui.window.frame()
    assert ui.window.get_size() == (800, 600)


def test_a_dialog_that_is_too_tall_scrolls_to_the_focus_and_by_the_keys(ui):
    ui.resize(1366, 768)
    ui.deal("klondike")
    ui.settings("Language and text", "Text size: 200%")
    ui.key("Ctrl+T")
    for key in ("Home", "End"):
        ui.key(key)
        ui.frame()
        ((day, seen),) = [
            (c, s) for c, s in ui.app.ui.controls if c.parent == "days" and c.selected
        ]
        assert seen.h == pytest.approx(day.box.h)
    ui.key("Escape", "F4")
    for key, is_in_sight in ("PageDown", False), ("PageUp", True):
        ui.key(key)
        assert bool(ui.control("#page")[1].h) == is_in_sight
    ui.key("Escape")
    ui.settings("Language and text", "Text size: 100%")
    assert ui.app.ui.scale == 1


def test_a_long_menu_scrolls_to_the_chosen_item(ui):
    ui.resize(1366, 768)
    ui.deal("klondike")
    ui.prefer(text_size=200)
    ui.key("Alt+F", "Up")
    item, seen = ui.control("Exit")
    assert seen.h == pytest.approx(item.box.h)


def test_high_contrast_makes_soft_text_black_and_keeps_the_chosen_colours(ui):
    ui.deal("klondike")
    ui.settings("Language and text", "High contrast")
    ui.key("F4")
    inks = {quad.colour for quad in ui.app.ui.quads if quad.picture}
    assert (BLACK in inks, SOFT_INK in inks) == (True, False)
    ui.key("Escape", "F5")
    ui.click("Page: Look")
    assert ui.control("Table colour")[0].value == "Green"
