"""The two jokers: a fool in cap and bells, in warm colours or cool. The origin is the centre."""

from html import escape

from kibitz.core.cards import Card
from kibitz.frontends.desktop.media.art import features, paint
from kibitz.frontends.desktop.media.art.costumes import LIVERIES, Livery
from kibitz.frontends.desktop.media.art.groups import around, at, clipped, mirrored
from kibitz.frontends.desktop.media.art.ink import bead, cord, inked
from kibitz.frontends.desktop.media.art.pen import disc, dots, line, pip, shape

_STAR = "M0-50L13-17L49-15L21 8L30 42L0 23L-30 42L-21 8L-49-15L-13-17Z"


def joker(card: Card, colour: str, word: str) -> str:
    """A star stands for the rank and the suit, so that it shows in a column and in a fan."""
    livery = LIVERIES["H" if card.red else "S"]
    star = shape(_STAR, colour)
    step = min(27, 170 / max(1, len(word)))
    letters = "".join(
        f'<text x="-97" y="{-90 + step * place}" font-size="{step * 1.15}" font-weight="700" '
        f'text-anchor="middle" fill="{colour}">{escape(letter)}</text>'
        for place, letter in enumerate(word)
    )
    corner = at(-95, -140, star, 0.46) + letters + at(94, -140, star, 0.38)
    return at(0, 6, _fool(livery), 1.28) + around(2, corner)


def _fool(livery: Livery) -> str:
    skin = features.ROSY
    halo = disc(0, 0, 60, livery.halo) + disc(0, 0, 60, "none", paint.GOLD, 2)
    face = features.visage(skin, "#6b3b20", "arch", ("open", "shut")) + features.GRIN
    head = at(0, -6, face + _cap(livery), turn=-6)
    return halo + _motley(livery) + features.throat(skin) + _collar(livery) + head


def _cap(livery: Livery) -> str:
    horn = "M2-26C6-52 24-66 42-60C52-56 56-44 54-34C48-44 38-46 33-38Q29-30 27-18Z"
    peak = "M-16-26C-20-54-12-82 14-92C8-74 20-52 16-26Z"
    brim = "M-27-17Q0-30 27-17"
    horns = mirrored(inked(horn, livery.cloth))
    bells = mirrored(_bell(54, -29)) + _bell(18, -94)
    band = cord(brim, paint.GOLD, 8) + dots(brim, livery.accent, 3.4, 7.9)
    return inked(peak, paint.GOLD) + horns + band + bells


def _collar(livery: Livery) -> str:
    middle = inked("M-13 30L0 62L13 30Z", paint.GOLD) + _bell(0, 65)
    inner = inked("M6 32L30 58L24 24Z", paint.WHITE) + _bell(32, 61)
    outer = inked("M16 30L52 40L22 18Z", paint.GOLD) + _bell(54, 42)
    return mirrored(outer + inner) + middle + line("M-13 30Q0 36 13 30", livery.accent, 3)


def _motley(livery: Livery) -> str:
    outline = "M-20 26C-44 30-52 50-50 72Q-30 80 0 104Q30 80 50 72C52 50 44 30 20 26Z"
    lozenges = "".join(
        pip("D", x + row % 2 * 10, y, 19, paint.CREAM)
        for row, y in enumerate(range(40, 110, 20))
        for x in range(-60, 61, 20)
    )
    woven = clipped("motley", shape(outline, paint.WHITE), lozenges)
    return shape(outline, livery.cloth) + woven + line(outline) + _bell(0, 107)


def _bell(x: float, y: float) -> str:
    return bead(x, y, 5.5, paint.GOLD) + at(x, y, line("M-3 1H3M0 1V5", paint.INK, 1.1))
