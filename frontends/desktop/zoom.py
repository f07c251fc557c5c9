"""How large the window's text and controls are."""

from kibitz.core.options import Options

_ROOMY, _TIGHT = (1500, 860), (760, 560)
"""Menus and dialogs grow in a window beyond the first size, and shrink below the second."""
_LEAST = 640, 380
"""Text is enlarged only so far as leaves the window this many points."""


def room_for(look: Options) -> tuple[int, int]:
    """A window that holds text of the size asked for with ease, at the usual density."""
    across, down = (length * int(look["text_size"]) // 100 for length in _TIGHT)
    return across, down


def scale(size: tuple[int, int], density: float, look: Options) -> float:
    """Pixels to a point, in a window of this many pixels."""
    across, down = size[0] / density, size[1] / density
    grow, shrink, most = (min(across / w, down / h) for w, h in (_ROOMY, _TIGHT, _LEAST))
    zoom = min(shrink, max(1, grow))
    if (asked := int(look["text_size"]) / 100) > 1:
        zoom = max(zoom, min(most, asked * max(1, grow)))
    return density * max(1, int(zoom * 20)) / 20
