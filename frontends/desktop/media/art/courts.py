"""Puts the court figures together and sets them on the card. The origin is at the waist."""

from collections.abc import Callable
from typing import NamedTuple

from kibitz.core.cards import JACK, KING, QUEEN, Card
from kibitz.frontends.desktop.media.art import heads, regalia
from kibitz.frontends.desktop.media.art.costumes import LIVERIES, costume
from kibitz.frontends.desktop.media.art.features import BROWN, FAIR, OLIVE, ROSY, Skin
from kibitz.frontends.desktop.media.art.groups import around, at, clipped, mirrored
from kibitz.frontends.desktop.media.art.ink import bead, inked
from kibitz.frontends.desktop.media.art.paint import DARK_GOLD, GOLD, INK, WHITE
from kibitz.frontends.desktop.media.art.pen import disc, line, pip, rect, shape

# The picture's frame steps round the indices.
_FRAME = (
    "M-54-164H58Q66-164 66-156V-124Q66-112 78-112H106Q114-112 114-104V54Q114 62 106 62H74"
    "Q62 62 62 74V156Q62 164 54 164H-58Q-66 164-66 156V124Q-66 112-78 112H-106Q-114 112-114 104"
    "V-54Q-114-62-106-62H-74Q-62-62-62-74V-156Q-62-164-54-164Z"
)
_SLANT = 9


class Figure(NamedTuple):
    skin: Skin
    head: Callable[[Skin], str]
    held: Callable[[], str]


_FIGURES = {
    "KS": Figure(FAIR, heads.king_of_spades, regalia.sword),
    "KH": Figure(ROSY, heads.king_of_hearts, regalia.sceptre),
    "KD": Figure(BROWN, heads.king_of_diamonds, regalia.axe),
    "KC": Figure(OLIVE, heads.king_of_clubs, regalia.orb),
    "QS": Figure(FAIR, heads.queen_of_spades, regalia.fan),
    "QH": Figure(ROSY, heads.queen_of_hearts, regalia.rose),
    "QD": Figure(OLIVE, heads.queen_of_diamonds, regalia.mirror),
    "QC": Figure(BROWN, heads.queen_of_clubs, regalia.songbird),
    "JS": Figure(OLIVE, heads.jack_of_spades, regalia.lance),
    "JH": Figure(FAIR, heads.jack_of_hearts, regalia.lute),
    "JD": Figure(ROSY, heads.jack_of_diamonds, regalia.trumpet),
    "JC": Figure(FAIR, heads.jack_of_clubs, regalia.arrows),
}


def two_headed(card: Card, colour: str) -> str:
    livery = LIVERIES[card.suit]
    wall = shape(_FRAME, livery.wall, DARK_GOLD, 1.4) + around(2, disc(0, -98, 56, livery.halo))
    half = '<path d="M-125-175H125V20L-125-20Z"/>'
    sash = rect(-103, -8, 206, 16, GOLD, 3, INK) + rect(-100, -4.5, 200, 9, livery.accent, 1)
    studs = (pip("D", x, 0, 7, GOLD) + disc(x + 6, 0, 1.2, WHITE) for x in range(23, 97, 12))
    sash += mirrored("".join(studs))
    seal = bead(0, 0, 16, GOLD) + disc(0, 0, 12.5, WHITE) + pip(card.suit, 0, 0, 17, colour)
    bodies = around(2, clipped("half", half, costume(card) + _forearm(card)))
    return wall + bodies + at(0, 0, sash, turn=_SLANT) + around(2, _head(card) + _hand(card)) + seal


def portrait(card: Card) -> str:
    """One large bust, for the lower part of a large-index card."""
    livery = LIVERIES[card.suit]
    bust = disc(0, -92, 60, livery.halo) + costume(card) + _head(card)
    bust += at(-9, 0, _forearm(card) + _hand(card))
    return clipped("card", rect(-123, -173, 246, 346, WHITE, 13), at(-2, 170, bust, 1.28))


def _head(card: Card) -> str:
    figure, tilt = _FIGURES[card], {KING: 0, QUEEN: -4, JACK: 4}[card.rank]
    return at(0, -95, figure.head(figure.skin), 1.08, tilt)


def _forearm(card: Card) -> str:
    sleeve = inked("M66-31C52-26 42-6 38 30H64Q63 4 72-11Z", LIVERIES[card.suit].lining)
    return sleeve + line("M59-25Q57-15 65-6", GOLD, 2.6)


def _hand(card: Card) -> str:
    figure = _FIGURES[card]
    return at(83, -24, figure.held() + _fist(figure.skin), turn=2)


def _fist(skin: Skin) -> str:
    cuff = inked("M-8-7L-19-6Q-23 4-17 14L-6 9Z", WHITE)
    fingers = "M-10-5Q-7-10 0-9H6Q10-8 9-4.5Q11-2 9.5 0.5Q11 3 9 5Q9 10 4 10H-4Q-12 8-10-5Z"
    return cuff + inked(fingers, skin.light) + line("M9-4H2M9.5 0.5H2M9 5H2", INK, 1.1)
