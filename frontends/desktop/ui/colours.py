"""The window's colours, and ways to make others."""

from functools import lru_cache

Colour = tuple[float, float, float, float]


@lru_cache(maxsize=256)
def colour(code: str) -> Colour:
    """From `#rrggbb`."""
    red, green, blue = (value / 255 for value in bytes.fromhex(code[1:7]))
    return red, green, blue, 1


def faded(base: Colour, alpha: float) -> Colour:
    red, green, blue, opacity = base
    return red, green, blue, opacity * alpha


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue, alpha = (x + (y - x) * share for x, y in zip(a, b, strict=True))
    return red, green, blue, alpha


def ink_on(ground: Colour) -> Colour:
    """Black or white, whichever has the greater contrast."""
    red, green, blue = (channel**2.2 for channel in ground[:3])
    light = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return BLACK if light > 0.18 else WHITE


WHITE, BLACK = colour("#ffffff"), colour("#000000")
PAPER, FIELD, LINE = colour("#f7f5f0"), colour("#e9e6de"), colour("#c9c5ba")
INK, SOFT_INK = colour("#1e2428"), colour("#5c6468")
CHROME, ACCENT = colour("#1c2226"), colour("#1d7049")
MINT = colour("#5cf09a")
GOLD, RED, BLUE = colour("#ffc94a"), colour("#c62f34"), colour("#3d9bff")
_STRONG = {SOFT_INK[:3]: BLACK[:3], INK[:3]: BLACK[:3], LINE[:3]: SOFT_INK[:3]}


def strong(ink: Colour) -> Colour:
    """For high contrast. What is greyed, by being half clear or more, stays so."""
    red, green, blue = _STRONG.get(ink[:3], ink[:3])
    return red, green, blue, 1 if ink[3] > 0.5 else ink[3]
