"""Makes the colours that a game chose fit for the high-contrast table."""

from kibitz.frontends.desktop.ui.colours import Colour, ink_on, mix

_LEAST = 7.5
"""WCAG's 7 to 1, and a little for rounding."""


def ratio(one: Colour, other: Colour) -> float:
    """As WCAG defines it: from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def apart(shade: Colour, other: Colour) -> Colour:
    """`shade`, made just so much lighter or darker that it stands out from `other`."""
    utmost = ink_on(other)
    shades = (mix(shade, utmost, step / 10) for step in range(10))
    return next((each for each in shades if ratio(each, other) >= _LEAST), utmost)


def ground(shade: Colour) -> Colour:
    """`shade`, made fit for black or white text."""
    return apart(shade, ink_on(shade))


def _luminance(shade: Colour) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in shade[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
