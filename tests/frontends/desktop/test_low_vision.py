"""High contrast, large text and long words on the table, and marks that need no colour."""

import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

from PIL import Image

from kibitz.frontends.desktop.table import contrast, lights
from kibitz.frontends.desktop.ui.canvas import Canvas
from kibitz.frontends.desktop.ui.colours import BLACK, BLUE, GOLD, MINT, WHITE, colour
from kibitz.frontends.desktop.ui.shapes import Rect
from tests import pseudo
from tests.frontends.desktop.opponents import reach


def ratio_in(ui, picture: Image.Image, box):
    """Between the commonest colour in a part of the window, and the one most unlike it."""
    x, y, w, h = ui.app.ui.pixels(box)
    counts = sorted(picture.crop((x, y, x + w, y + h)).getcolors(w * h), reverse=True)
    shades = [(*(part / 255 for part in shade), 1) for _count, shade in counts]
    return max(contrast.ratio(shades[0], shade) for shade in shades)


def in_a_trick(table):
    return table.play.legal and len(table.play.view.public.trick) > 1


def test_ratios_are_those_of_wcag():
    assert round(contrast.ratio(BLACK, WHITE)) == 21
    assert round(contrast.ratio(colour("#595959"), WHITE), 1) == 7.0


def test_with_high_contrast_every_word_on_the_table_has_seven_to_one(ui):
    reach(ui, in_a_trick)
    ui.settings("Language and text", "High contrast")
    ui.wait()
    picture, area = ui.picture(), ui.geometry.area
    words = [line for line in ui.app.ui.written if area.holds(line.box.centre)]
    ratios = {line.text: ratio_in(ui, picture, line.box) for line in words}
    assert {"Dealer", "Led", "Winning"} <= ratios.keys()
    assert min(ratios.values()) >= 7, ratios


def test_with_high_contrast_places_indices_and_backs_stand_out(ui):
    ui.deal("klondike", 3)
    ui.settings("Language and text", "High contrast")
    ui.wait()
    picture = ui.picture()
    for name, pile in ui.geometry.piles.items():
        box = ui.geometry.top(name)
        index = Rect(box.x + box.w * 0.04, box.y + box.w * 0.04, box.w * 0.4, box.w * 0.3)
        edge = box._replace(w=box.w * 0.2)
        is_face = pile.cards and pile.cards[-1].face_up
        assert ratio_in(ui, picture, index if is_face else edge) >= 7, name
    ui.settings("Language and text", "High contrast")
    assert ui.app.assets.look["colour"] == "#1f6f47"


def test_words_on_the_table_follow_the_text_size(ui):
    def height():
        ui.wait()
        return next(w.box.h for w in ui.app.ui.written if w.text == "Discards") * ui.app.ui.scale

    ui.deal("fourcorners")
    small = height()
    ui.prefer(text_size=200)
    assert height() > 1.25 * small


def test_each_kind_of_light_has_a_shape_of_its_own():
    def shape(light):
        canvas = Canvas()
        lights.glow(canvas, Rect(0, 0, 100, 140), light, 100, strong=False)
        return [quad._replace(colour=None) for quad in canvas.quads]

    for one, other in combinations([GOLD, MINT, BLUE, lights.WORSE], 2):
        assert shape(one) != shape(other)


def test_long_words_are_neither_cut_nor_overlapping_on_any_table(home):
    pseudo.install(pseudo.choice.own_folder())
    tour = subprocess.run(
        [sys.executable, "-m", "tests.frontends.desktop.table_tour"],
        env=os.environ | {"LANGUAGE": pseudo.CODE, "KIBITZ_SPEAKS": "", "PYTHONUTF8": "1"},
        cwd=Path(__file__).parents[3],
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert tour.returncode == 0, tour.stderr
    language, *faults, count = tour.stdout.splitlines()
    assert (language, faults) == (pseudo.spoken("Off"), [])
    assert int(count) > 140
