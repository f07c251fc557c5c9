"""Dresses the court figures and sets them on the card. The origin is at the waist."""

from __future__ import annotations

from typing import NamedTuple

from kibitz.core.cards import JACK, KING, QUEEN, Card
from kibitz.frontends.desktop.art.heads import HEADS, Skin
from kibitz.frontends.desktop.art.pen import (
    BLUE,
    CREAM,
    DARK_GOLD,
    GOLD,
    GREEN,
    INK,
    NAVY,
    ORANGE,
    RED,
    STEEL,
    WHITE,
    around,
    at,
    bead,
    beads,
    clipped,
    cord,
    disc,
    dots,
    inked,
    line,
    mirrored,
    pip,
    rect,
    shape,
)
from kibitz.frontends.desktop.art.regalia import HELD


class _Livery(NamedTuple):
    cloth: str
    lining: str
    accent: str
    wall: str
    halo: str


# Warm for the red suits and cool for the black, so that a glimpse of cloth tells the colour.
_LIVERIES = {
    "S": _Livery(NAVY, BLUE, RED, "#e6eefa", "#cfddf4"),
    "H": _Livery(RED, "#8e1630", NAVY, "#fdebe8", "#fad4cf"),
    "D": _Livery(ORANGE, RED, "#7a1f3d", "#fff2d6", "#fde0a8"),
    "C": _Livery(GREEN, "#14503c", BLUE, "#e8f4e3", "#cfe7c9"),
}

# The picture's frame steps round the indices.
_FRAME = (
    "M-54-164H58Q66-164 66-156V-124Q66-112 78-112H106Q114-112 114-104V54Q114 62 106 62H74"
    "Q62 62 62 74V156Q62 164 54 164H-58Q-66 164-66 156V124Q-66 112-78 112H-106Q-114 112-114 104"
    "V-54Q-114-62-106-62H-74Q-62-62-62-74V-156Q-62-164-54-164Z"
)
_TRUNK = "M-98 40C-104-30-84-52-20-66H20C84-52 104-30 98 40Z"
_SLANT = 9


def two_headed(card: Card, colour: str) -> str:
    livery = _LIVERIES[card.suit]
    wall = shape(_FRAME, livery.wall, DARK_GOLD, 1.4) + around(2, disc(0, -98, 56, livery.halo))
    half = '<path d="M-125-175H125V20L-125-20Z"/>'
    sash = rect(-101, -7, 202, 14, GOLD, 4, INK)
    sash += mirrored(
        "".join(
            pip("D", x, 0, 9, livery.accent) + disc(x + 7, 0, 1.3, INK) for x in range(24, 95, 14)
        )
    )
    seal = bead(0, 0, 16, GOLD) + disc(0, 0, 12.5, WHITE) + pip(card.suit, 0, 0, 17, colour)
    return (
        wall
        + around(2, clipped("half", half, _dress(card)))
        + at(0, 0, sash, turn=_SLANT)
        + around(2, _head(card) + _hand(card))
        + seal
    )


def portrait(card: Card) -> str:
    """One large bust, for the lower part of a large-index card."""
    livery = _LIVERIES[card.suit]
    bust = disc(0, -92, 60, livery.halo) + _dress(card) + _head(card) + _hand(card)
    return clipped("card", rect(-123, -173, 246, 346, WHITE, 13), at(2, 160, bust, 1.28))


def _head(card: Card) -> str:
    tilt = {KING: 0, QUEEN: -4, JACK: 4}[card.rank]
    return at(0, -95, HEADS[card][1](), 1.08, tilt)


def _hand(card: Card) -> str:
    skin, livery = HEADS[card][0], _LIVERIES[card.suit]
    return at(83, -24, HELD[card]() + _fist(skin, livery), turn=2)


def _fist(skin: Skin, livery: _Livery) -> str:
    cuff = inked("M-8-7L-19-6Q-23 4-17 14L-6 9Z", WHITE)
    fingers = inked(
        "M-10-5Q-7-10 0-9H6Q10-8 9-4.5Q11-2 9.5 0.5Q11 3 9 5Q9 10 4 10H-4Q-12 8-10-5Z", skin.light
    )
    return cuff + fingers + line("M9-4H2M9.5 0.5H2M9 5H2", INK, 1.1)


def _dress(card: Card) -> str:
    tailor = {KING: _robe, QUEEN: _gown, JACK: _doublet}[card.rank]
    return tailor(card.suit, _LIVERIES[card.suit])


def _sprinkled(motif: str, step: int) -> str:
    """The motif in staggered rows over the right half of the trunk."""
    return "".join(
        at(x + row % 2 * step / 2, y, motif)
        for row, y in enumerate(range(-58, 30, step * 2 // 3))
        for x in range(0, 104, step)
    )


def _cloth(fill: str, half: str) -> str:
    """The trunk, with a drawing of its right half mirrored on it."""
    return (
        shape(_TRUNK, fill)
        + clipped("trunk", shape(_TRUNK, WHITE), mirrored(half))
        + line(_TRUNK, INK, 2)
    )


def _robe(suit: str, livery: _Livery) -> str:
    tail = shape("M0-4Q3.5 2 0 5Q-3.5 2 0-4Z", INK)
    ermine = inked("M14-70C36-72 56-66 66-54C48-44 44-10 46 40H24C22 0 26-40 14-70Z", WHITE)
    ermine += "".join(
        at(x, y, tail)
        for x, y in ((52, -57), (38, -58), (40, -42), (33, -28), (38, -14), (32, 0), (37, 14))
    )
    half = _sprinkled(pip(suit, 0, 0, 9, GOLD), 20) + rect(0, -70, 30, 110, livery.lining)
    half += line("M72-52C54-40 51-10 53 40", INK, 9) + line("M72-52C54-40 51-10 53 40", GOLD, 6)
    chain = beads("M-27-48Q0-4 27-48", GOLD, 5, 7.2)
    return _cloth(livery.cloth, half) + chain + mirrored(ermine)


def _gown(suit: str, livery: _Livery) -> str:
    edge = "M22-56C44-56 58-70 58-96"
    lace = (
        beads(edge, WHITE, 8, 8) + shape(edge + "Q36-92 20-76Z", WHITE) + line("M58-96Q36-92 20-76")
    )
    lace += line("M24-66L52-88M26-62L50-74", STEEL, 1.2)
    sleeve = inked("M46-56C70-66 102-48 101-12Q104 10 98 40H50Q38-10 46-56Z", livery.cloth)
    for slash in ("M54-53Q72-34 62-2Q54-28 54-53Z", "M66-53Q92-36 82-2Q78-32 66-53Z"):
        sleeve += shape(slash, CREAM, INK, 1.2)
    half = _sprinkled(disc(0, 0, 1.6, GOLD), 10)
    half += inked("M0-40H24L10 40H0", CREAM) + line(
        "M0-26L19-18L0-10L16-2L0 6L13 14", livery.accent, 1.6
    )
    neckline = cord("M-30-55Q-24-30 0-28Q24-30 30-55", GOLD, 6)
    trim = mirrored(
        sleeve
        + cord("M46-56Q38-10 50 40", GOLD, 4)
        + dots("M46-56Q38-10 50 40", livery.accent, 2.2, 6)
    )
    return mirrored(lace) * (suit in "SC") + _cloth(livery.lining, half) + trim + neckline


def _doublet(suit: str, livery: _Livery) -> str:
    stripes = "".join(
        line(f"M{x - 14}-66Q{x + 8}-30 {x + 4} 40", GOLD, 4) for x in range(58, 104, 13)
    )
    jerkin = "M0-70H42Q54-20 46 40H0"
    if suit == "S":
        front = (
            inked(jerkin, STEEL)
            + line("M0-34Q24-30 46-44M0-16Q26-12 49-26")
            + dots("M8-38Q24-36 42-48", INK, 2.2, 8)
        )
    elif suit == "D":
        checks = _sprinkled(shape("M0-12L9 0L0 12L-9 0Z", CREAM), 18)
        front = shape(jerkin, livery.lining) + clipped("jerkin", shape(jerkin, WHITE), checks)
    else:
        front = inked(jerkin, livery.lining) + _sprinkled(pip(suit, 0, 0, 7, GOLD), 16).join(
            ("", "")
        )
        front = clipped("jerkin", shape(jerkin, WHITE), front)
    half = stripes + front + cord("M42-66Q54-20 46 40", livery.accent, 5)
    buttons = cord("M0-60V40", GOLD, 5) + dots("M0-40V40", INK, 2.6, 8)
    if suit == "C":
        collar = inked(
            "M-18-72L-48-58L-34-52L-36-40L-20-44L-14-32L0-41L14-32L20-44L36-40L34-52L48-58L18-72Z",
            GOLD,
        )
    elif suit == "D":
        collar = mirrored(
            inked("M0-60L16-72L42-61Q36-42 16-38Z", WHITE)
            + dots("M36-58Q31-47 18-44", STEEL, 2.4, 5)
        )
    elif suit == "H":
        collar = beads("M-28-65Q0-44 28-65", WHITE, 15, 8.6) + line(
            "M-22-61L-25-55M-11-56L-12-49M0-54V-47M11-56L12-49M22-61L25-55", STEEL, 1.3
        )
    else:
        collar = inked("M-18-74L-32-62Q0-36 32-62L18-74Z", GOLD) + dots(
            "M-23-61Q0-45 23-61", INK, 2, 7.2
        )
    return _cloth(livery.cloth, half) + buttons + collar
