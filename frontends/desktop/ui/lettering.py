"""Turns text into masks, at the exact size that it is shown."""

import io
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from kibitz.frontends.desktop.ui.shapes import Picture

FAMILY = "Source Sans 3"
_PLAIN = re.compile("[ -~\xa0-\u017f\u0391-\u03c9\u0400-\u045f\u2010-\u2026‹›−←-↓↻▲▶▼◀♠♣♥♦✓]*")
_HEIGHT, _BASELINE = 1.5, 1.09
_FINE = 48
"""Smaller letters are set at this size and reduced, or they would be unevenly spaced."""


@cache
def font_file() -> str:
    spec = find_spec("fontpkg_source_sans_3")
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "files" / "SourceSans3[wght].ttf")


@lru_cache(maxsize=6)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(font_file(), size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([640 if bold else 430])
    return font


def _spaced(text: str) -> str:
    """The suit signs have no side bearing, and would touch the rank."""
    return re.sub("(?<=[0-9AJQK])(?=[♠♣♥♦])", "\u200a", text)


@lru_cache(maxsize=4096)
def width(text: str, size: int, bold: bool) -> float:
    if _PLAIN.fullmatch(text):
        fine = max(size, _FINE)
        return _font(fine, bold).getlength(_spaced(text)) * size / fine
    return _shaped(text, size, bold).width


def mask(text: str, size: int, bold: bool) -> Picture:
    """The text, to be centred on the middle of its line."""
    if not _PLAIN.fullmatch(text):
        return Picture(_shaped(text, size, bold))
    across, down = int(width(text, size, bold)) + 2, round(size * _HEIGHT)
    zoom = max(1, _FINE / size)
    image = Image.new("L", (int(across * zoom) + 1, int(down * zoom) + 1))
    origin, font = (0, round(size * _BASELINE) * zoom), _font(max(size, _FINE), bold)
    ImageDraw.Draw(image).text(origin, _spaced(text), 255, font, anchor="ls")
    area = (0, 0, across * zoom, down * zoom)
    return Picture(image.resize((across, down), Image.Resampling.HAMMING, area))


@lru_cache(maxsize=64)
def _shaped(text: str, size: int, bold: bool) -> Image.Image:
    """Other scripts go through resvg, which shapes them and finds a system font that has them."""
    from html import escape

    import resvg_py

    text = "".join(char if char.isprintable() or char in "\u200c\u200d" else " " for char in text)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{min(8000, 2 * size * len(text))}"'
        f' height="{round(size * _HEIGHT)}"><text y="{round(size * _BASELINE)}" font-size="{size}"'
        f' font-family="\'{FAMILY}\'" font-weight="{600 if bold else 400}"'
        f' xml:space="preserve">{escape(text)}</text></svg>'
    )
    png = resvg_py.svg_to_bytes(svg_string=svg, font_files=[font_file()])
    image = Image.open(io.BytesIO(png)).convert("RGBA").getchannel("A")
    box = image.getbbox()
    return image.crop((0, 0, (box[2] if box else 0) + 1, image.height))
