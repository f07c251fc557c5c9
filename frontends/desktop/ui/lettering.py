"""Turns text into masks, at the exact size that it is shown."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from kibitz.frontends.desktop.ui import scripts
from kibitz.frontends.desktop.ui.shapes import Picture

FAMILY = "Source Sans 3"
ENGLISH_LETTERS = ("A", "J", "Q", "K")
_PLAIN = re.compile(
    "[ -~\xa0-\u017f\u0218-\u021b\u0391-\u03a1\u03a3-\u03c9\u0400-\u045f\u0490\u0491\u1e9e"
    "\u1ea0-\u1ef9\u2009\u200a\u2010-\u201e\u2020-\u2022\u2026\u202f‰‹›€№−≈≤≥←-↓■□▲▶▼◀◆○●♠♣♥♦✓✗]*"
)
"""What our font has, and needs no shaping."""
_WITHIN_A_NAME = " -'’"
_SUITS = "♠♣♥♦"
_HEIGHT, _BASELINE = 1.8, 1.24
"""In multiples of the size. Arabic hangs far below the line."""
_FINE = 48
"""Smaller letters are set at this size and reduced, or they would be unevenly spaced."""

Letters = tuple[str, ...]
"""Those of the ace, jack, queen and king."""
_letters: Letters = ENGLISH_LETTERS


def use_court_letters(letters: Letters) -> None:
    """From now on a card's label, such as `Q♥`, is set with these."""
    global _letters
    _letters = letters


def court_letters() -> Letters:
    return _letters


def rank(text: str, letters: Letters) -> str:
    """What stands for an English court letter. Any other text stays as it is."""
    return letters[ENGLISH_LETTERS.index(text)] if text in ENGLISH_LETTERS else text


@cache
def font_file() -> str:
    spec = find_spec("fontpkg_source_sans_3")
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "files" / "SourceSans3[wght].ttf")


def width(text: str, size: int, bold: bool) -> float:
    return _width(text, size, bold, _letters)


def mask(text: str, size: int, bold: bool, letters: Letters | None = None) -> Picture:
    """The text, to be centred on the middle of its line."""
    runs = _runs(_typeset(text, letters or _letters))
    widths = [_run_width(run, size, bold) for run in runs]
    image, left = Image.new("L", (int(sum(widths)) + 2, _line(size)[0])), 0.0
    for run, across in zip(runs, widths, strict=True):
        part = _plain(run, size, bold) if is_plain(run) else _shaped(run, size, bold)
        image.paste(part, (round(left), 0))
        left += across
    return Picture(image)


def is_plain(text: str) -> bool:
    """Whether our own font sets it, which is quick."""
    return bool(_PLAIN.fullmatch(text))


def stops(text: str) -> list[int]:
    """The places at which text may be cut, or a caret may stand."""

    def is_joined(before: str, char: str) -> bool:
        is_virama = unicodedata.combining(before) == 9
        return scripts.is_attached(char) or before == "\u200d" or (is_virama and char.isalpha())

    inner = (n for n in range(1, len(text)) if not is_joined(text[n - 1], text[n]))
    return [0, *inner, len(text)] if text else [0]


def caret(text: str, place: int, size: int) -> float:
    """How far from the left a caret stands, when it has `place` characters behind it."""
    left = 0.0
    for run in _runs(text):
        if place <= len(run):
            behind = width(run[:place], size, False)
            is_leftwards = scripts.runs_leftwards(run)
            return left + (width(run, size, False) - behind if is_leftwards else behind)
        left, place = left + width(run, size, False), place - len(run)
    return left


def _typeset(text: str, letters: Letters) -> str:
    """The suit signs have no side bearing, and would touch the rank."""

    def spaced(found: re.Match[str]) -> str:
        return rank(found[0], letters) + "\u200a"

    return re.sub(rf"(\d|\b[AJQK])(?=[{_SUITS}])", spaced, unicodedata.normalize("NFC", text))


def _runs(text: str) -> list[str]:
    """Stretches of one script, from left to right: so an Arabic name disturbs no sentence."""
    if is_plain(text):
        return [text]
    runs: list[tuple[str, str]] = []
    for char in text:
        script = "" if is_plain(char) else scripts.script(char)
        if runs and (runs[-1][0] == script or (runs[-1][0] and scripts.is_attached(char))):
            script, before = runs.pop()
        elif len(runs) > 1 and runs[-2][0] == script and not runs[-1][1].strip(_WITHIN_A_NAME):
            gap = runs.pop()[1]
            before = runs.pop()[1] + gap
        else:
            before = ""
        runs.append((script, before + char))
    return [run for _script, run in runs]


@lru_cache(maxsize=4096)
def _width(text: str, size: int, bold: bool, letters: Letters) -> float:
    return sum(_run_width(run, size, bold) for run in _runs(_typeset(text, letters)))


def _run_width(run: str, size: int, bold: bool) -> float:
    if not is_plain(run):
        return _shaped(run, size, bold).width
    fine = max(size, _FINE)
    return _font(fine, bold).getlength(run) * size / fine


def _line(size: int) -> tuple[int, int]:
    """Its height, and how far down its baseline is."""
    return round(size * _HEIGHT), round(size * _BASELINE)


@lru_cache(maxsize=6)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(font_file(), size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([640 if bold else 430])
    return font


def _plain(run: str, size: int, bold: bool) -> Image.Image:
    across, (down, baseline) = int(_run_width(run, size, bold)) + 2, _line(size)
    zoom = max(1, _FINE / size)
    image = Image.new("L", (int(across * zoom) + 1, int(down * zoom) + 1))
    font = _font(max(size, _FINE), bold)
    ImageDraw.Draw(image).text((0, baseline * zoom), run, 255, font, anchor="ls")
    return image.resize(
        (across, down), Image.Resampling.HAMMING, (0, 0, across * zoom, down * zoom)
    )


def _shaped(run: str, size: int, bold: bool) -> Image.Image:
    return scripts.shaped(run, size, bold, _line(size), font_file())
