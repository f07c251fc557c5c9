"""Help as anyone might write it, drawn on a canvas with no window."""

import subprocess
import sys
from typing import NamedTuple

import pytest

from kibitz.frontends.desktop.ui import markdown
from kibitz.frontends.desktop.ui.canvas import Canvas
from kibitz.frontends.desktop.ui.colours import ACCENT, INK
from kibitz.frontends.desktop.ui.shapes import Rect


class Piece(NamedTuple):
    text: str
    box: Rect
    colour: tuple
    bold: bool


class Page(Canvas):
    def __init__(self, source, mark="", width=600):
        super().__init__()
        self.pieces = []
        self.begin(Rect(0, 0, width, 5000), 1)
        self.height, self.first_mark = markdown.draw(self, source, self.box, mark)

    def text(self, text, box, colour=INK, size=15, align="left", bold=False):
        if text:
            self.pieces.append(Piece(text, box, colour, bold))

    @property
    def lines(self):
        rows = sorted({piece.box.y for piece in self.pieces})
        return ["".join(piece.text for piece in self.pieces if piece.box.y == y) for y in rows]

    def __getitem__(self, text):
        return next(piece for piece in self.pieces if piece.text == text)


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("Aces *are* _low_, ***always***.", ["Aces are low, always."]),
        ("One\nline.  \nAnother.", ["One line.", "Another."]),
        ("See [the rules](rules.md 'Title') or [this][1].\n\n[1]: x", ["See the rules or this."]),
        ("![A fan](fan.png) <https://example.org>", ["A fan https://example.org"]),
        (r"2 \* 3 \_ &amp; 4 * 5, in snake_case", ["2 * 3 _ & 4 * 5, in snake_case"]),
        ("<p>Move\n<card> *now*</p>", ["<p>Move <card> now</p>"]),
        ("Title\n=====\n## The `deal` ##", ["Title", "The deal"]),
        ("* one\n+ two\n-\n- three", ["•one", "•two", "•", "•three"]),
        ("9. nine\n9. ten", ["9.nine", "10.ten"]),
        ("```sh\n# *a*\n\n  b  c\n```\n\n    d", ["# *a*", "  b  c", "d"]),
        ("a | b\n--|--\n`x\\|y` | 1 | extra\nshort", ["ab", "x|y1", "short"]),
        ("", []),
    ],
)
def test_markup_is_obeyed_and_not_shown(source, lines):
    assert Page(source).lines == lines


def test_emphasis_and_headers_are_bold_and_code_is_coloured():
    page = Page("a **b `c`** *d*\n\n| e |\n|---|\n| f |")
    assert [piece.text for piece in page.pieces if piece.bold] == ["b ", "c", "d", "e"]
    assert [piece.text for piece in page.pieces if piece.colour == ACCENT] == ["c"]


def test_each_level_of_a_list_or_quote_is_further_in():
    page = Page("a\n\n- b\n  1. c\n     > d\n- e")
    assert page["a"].box.x < page["b"].box.x < page["c"].box.x < page["d"].box.x
    assert page["e"].box.x == page["b"].box.x


@pytest.mark.parametrize(
    "source",
    [
        "Build **down in alternating** colours. " * 9,
        "https://example.org/" + "rules/" * 40,
        "| a | b |\n|---|---|\n| " + "wide " * 40 + "| narrow |",
    ],
)
def test_long_text_wraps_inside_the_page(source):
    page = Page(source, width=300)
    assert max(piece.box.right for piece in page.pieces) <= 300
    assert 60 < max(piece.box.bottom for piece in page.pieces) <= page.height


def test_a_table_nested_beyond_the_edge_is_still_drawn():
    source = "".join("> " * 12 + row for row in ("| a | b |\n", "|---|---|\n"))
    assert Page(source, width=120).lines == ["ab"]


def test_a_mark_is_found_in_any_case_and_across_a_line_of_the_source():
    page = Page("# Rules\n\nFirst.\n\nThe Waste\npile.\n\nThe waste pile again.", "waste pile")
    assert page.first_mark == page["The Waste pile."].box.y
    assert len(page.quads) == 2
    assert Page("First.", "waste").first_mark is None


def test_the_parser_is_not_loaded_until_help_is_shown():
    start = "import sys, kibitz.frontends.desktop.app; sys.exit('markdown_it' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", start]).returncode == 0
