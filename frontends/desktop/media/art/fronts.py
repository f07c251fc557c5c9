"""The faces of our own packs: indices, pips, and where the pictures go."""

from kibitz.core.cards import ACE, JACK, JOKERS, Card
from kibitz.frontends.desktop.media.art import courts, emblems, jokers, pen
from kibitz.frontends.desktop.media.art.groups import around, at
from kibitz.frontends.desktop.media.art.letters import Legend
from kibitz.frontends.desktop.media.art.pen import pip
from kibitz.frontends.desktop.ui import lettering

_RED, _BLACK = "#cf1b2b", "#171a24"
_TWO_COLOURS = {"C": _BLACK, "D": _RED, "H": _RED, "S": _BLACK}
# Warm and dark suits stay apart, since most patiences build in alternating colours.
_FOUR_COLOURS = _TWO_COLOURS | {"C": "#0b7039", "D": "#e06a00"}
_DEEP = {"C": "#000000", "D": "#b00000", "H": "#b00000", "S": "#000000"}
_INKS = {
    "four-colour": _FOUR_COLOURS,
    "contrast": _DEEP,
    "contrast-four-colour": _DEEP | {"C": "#005c28", "D": "#8f4200"},
}
_WIDTHS = {"10": 0.92, "Q": 0.68, "Д": 0.68, "D": 0.64, "W": 0.8, "M": 0.76}
"""In multiples of the size. Other letters take 0.6."""

_SIDE, _END = 41, 102
_CORNERS = [(x, y) for x in (-_SIDE, _SIDE) for y in (-_END, _END)]
_SIX = [*_CORNERS, (-_SIDE, 0), (_SIDE, 0)]
_EIGHT = [*_CORNERS, *((x, y // 3) for x, y in _CORNERS)]
_LAYOUTS = {
    2: [(0, -_END), (0, _END)],
    3: [(0, -_END), (0, 0), (0, _END)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -51)],
    8: [*_SIX, (0, -51), (0, 51)],
    9: [*_EIGHT, (0, -5)],
    10: [*_EIGHT, (0, -68), (0, 68)],
}


def face_svg(pack: str, card: Card, pixels: int, legend: Legend) -> str:
    inks, strong = _INKS.get(pack, _TWO_COLOURS), pack.startswith("contrast")
    if card in JOKERS:
        joker = jokers.joker(card, inks["H" if card.red else "S"], legend.joker)
        return pen.card(joker, pixels, strong=strong)
    colour, rank = inks[card.suit], lettering.rank(card.label[:-1], legend.letters)
    if strong:
        return pen.card(_bold(card, rank, colour), pixels, strong=True)
    if pack == "large-index":
        return pen.card(_large(card, rank, colour), pixels)
    corner = (
        _rank(rank, -94, -117, 68, 48, colour)
        + pip(card.suit, -94, -88, 31, colour)
        + pip(card.suit, 94, -140, 36, colour)
    )
    return pen.card(_middle(card, colour) + around(2, corner), pixels)


def _bold(card: Card, rank: str, colour: str) -> str:
    """No picture: the index, and the rank and suit again as large as they will go."""
    return (
        _rank(rank, -86, -102, 92, 62, colour, 900)
        + pip(card.suit, -89, -62, 48, colour)
        + pip(card.suit, 80, -132, 62, colour)
        + _rank(rank, 18, 40, 170, 140, colour, 800)
        + pip(card.suit, 18, 110, 96, colour)
    )


def _large(card: Card, rank: str, colour: str) -> str:
    """One way up, with a single picture, so that the indices have all the room."""
    return (
        _rank(rank, -93, -106, 90, 54, colour)
        + pip(card.suit, -93, -70, 44, colour)
        + pip(card.suit, 84, -135, 58, colour)
        + (courts.portrait(card) if card.rank >= JACK else pip(card.suit, 0, 58, 150, colour))
    )


def _middle(card: Card, colour: str) -> str:
    if card.rank == ACE:
        return emblems.ace(card.suit, colour)
    if card.rank >= JACK:
        return courts.two_headed(card, colour)
    sign = pip(card.suit, 0, 0, 48 if card.rank > 8 else 52, colour)
    return "".join(at(x, y, sign, turn=180 if y > 0 else 0) for x, y in _LAYOUTS[card.rank])


def _rank(
    text: str, x: float, baseline: float, size: float, room: float, colour: str, weight: int = 700
) -> str:
    if text in ("Q", "Д"):  # its tail would touch the pip below
        size, baseline = size * 0.9, baseline - size * 0.06
    squeeze = min(1, room / (size * _WIDTHS.get(text, 0.6 * len(text))))
    spacing = -size / 20 if text == "10" else 0
    return (
        f'<text transform="translate({x} {baseline}) scale({squeeze:.3f} 1)" font-size="{size}" '
        f'font-weight="{weight}" letter-spacing="{spacing}" text-anchor="middle" '
        f'fill="{colour}">{text}</text>'
    )
