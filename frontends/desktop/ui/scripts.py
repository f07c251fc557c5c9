"""Sets the scripts that our font lacks. resvg shapes them, in a font of the system's."""

import io
import unicodedata
from functools import lru_cache

from PIL import Image

_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH")
_FAMILIES = {
    "CJK": ("Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "WenQuanYi Micro Hei"),
    "HANGUL": ("Noto Sans CJK KR", "Malgun Gothic", "Apple SD Gothic Neo"),
    "ARABIC": ("Segoe UI", "Geeza Pro", "DejaVu Sans"),
    "HEBREW": ("Segoe UI", "Arial Hebrew", "DejaVu Sans"),
    "DEVANAGARI": ("Nirmala UI", "Kohinoor Devanagari", "Lohit Devanagari"),
}
"""Left to itself, resvg takes the first font that has the letters, in whatever style and weight."""
JOINERS = "\u200c\u200d"


def script(char: str) -> str:
    """Unicode begins a letter's name with that of its script."""
    word = unicodedata.name(char, "UNKNOWN").replace("-", " ").split()[0]
    return "CJK" if word in _EAST_ASIAN else word


def is_attached(char: str) -> bool:
    """Whether it belongs to the letter before it."""
    return char in JOINERS or unicodedata.category(char).startswith("M")


def runs_leftwards(text: str) -> bool:
    return any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)


@lru_cache(maxsize=256)
def shaped(text: str, size: int, bold: bool, line: tuple[int, int], spare: str) -> Image.Image:
    """Text in one script. `line` is its height and baseline, and `spare` the file of our font."""
    from html import escape

    import resvg_py

    name, (height, baseline) = script(text[0]), line
    families = (f"Noto Sans {name.title()}", *_FAMILIES.get(name, ()), "Source Sans 3")
    quoted = ",".join(f"'{family}'" for family in families)
    text = "".join(char if char.isprintable() or char in JOINERS else " " for char in text)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{min(8000, 2 * size * len(text))}"'
        f' height="{height}"><text y="{baseline}" font-size="{size}" font-family="{quoted}"'
        f' font-weight="{700 if bold else 400}" xml:space="preserve">{escape(text)}</text></svg>'
    )
    png = resvg_py.svg_to_bytes(svg_string=svg, font_files=[spare])
    image = Image.open(io.BytesIO(png)).convert("RGBA").getchannel("A")
    box = image.getbbox()
    return image.crop((0, 0, (box[2] if box else 0) + 1, height))
