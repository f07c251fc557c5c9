"""The faces of our own three packs: indices, pips, and where the pictures go."""

from __future__ import annotations

from kibitz.core.cards import ACE, JACK, Card
from kibitz.frontends.desktop.art import pen
from kibitz.frontends.desktop.art.pen import around, at, pip

_RED, _BLACK = "#cf1b2b", "#171a24"
_TWO_COLOURS = {"C": _BLACK, "D": _RED, "H": _RED, "S": _BLACK}
# Warm and dark suits stay apart, since most patiences build in alternating colours.
_FOUR_COLOURS = _TWO_COLOURS | {"C": "#0b7039", "D": "#e06a00"}

_SIDE, _END = 41, 93
_CORNERS = [(x, y) for x in (-_SIDE, _SIDE) for y in (-_END, _END)]
_SIX = [*_CORNERS, (-_SIDE, 0), (_SIDE, 0)]
_EIGHT = [*_CORNERS, *((x, y // 3) for x, y in _CORNERS)]
_LAYOUTS = {
    2: [(0, -_END), (0, _END)],
    3: [(0, -_END), (0, 0), (0, _END)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -46)],
    8: [*_SIX, (0, -46), (0, 46)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -62), (0, 62)],
}


def face_svg(pack: str, card: Card) -> str:
    colour = (_FOUR_COLOURS if pack == "four-colour" else _TWO_COLOURS)[card.suit]
    corner = (
        _rank(card, -95, -115, 68, 47, colour)
        + pip(card.suit, -95, -88, 32, colour)
        + pip(card.suit, 95, -139, 38, colour)
    )
    return pen.card(_middle(card, colour) + around(2, corner))


def _middle(card: Card, colour: str) -> str:
    if card.rank == ACE or card.rank >= JACK:
        return pip(card.suit, 0, 0, 110, colour)
    sign = pip(card.suit, 0, 0, 52, colour)
    return "".join(at(x, y, sign, turn=180 * (y > 0)) for x, y in _LAYOUTS[card.rank])


def _rank(card: Card, x: float, baseline: float, size: float, room: float, colour: str) -> str:
    text = card.label[:-1]
    squeeze = min(1, room / (size * {"10": 0.92, "Q": 0.68}.get(text, 0.6)))
    return (
        f'<text transform="translate({x} {baseline}) scale({squeeze:.3f} 1)" font-size="{size}" '
        f'font-weight="600" letter-spacing="{-size / 16 * (text == "10")}" text-anchor="middle" '
        f'fill="{colour}">{text}</text>'
    )
