"""What the court figures wear below the neck. The origin is at the waist."""

from typing import NamedTuple

from kibitz.core.cards import JACK, KING, QUEEN, Card
from kibitz.frontends.desktop.media.art import paint
from kibitz.frontends.desktop.media.art.groups import around, at, clipped, mirrored
from kibitz.frontends.desktop.media.art.ink import beads, cord, inked
from kibitz.frontends.desktop.media.art.pen import disc, dots, line, pip, rect, shape


class Livery(NamedTuple):
    cloth: str
    lining: str
    accent: str
    wall: str
    halo: str


# Warm for the red suits and cool for the black, so that a glimpse of cloth tells the colour.
LIVERIES = {
    "S": Livery(paint.NAVY, paint.BLUE, paint.RED, "#e6eefa", "#cbdaf3"),
    "H": Livery(paint.RED, "#8e1630", paint.NAVY, "#fdebe8", "#fad0cb"),
    "D": Livery(paint.ORANGE, paint.RED, "#7a1f3d", "#fff2d6", "#fddda0"),
    "C": Livery(paint.GREEN, "#14503c", paint.BLUE, "#e8f4e3", "#cbe5c4"),
}

_TRUNK = "M-97 40V-12C-97-42-84-52-58-55Q-30-57-16-68H16Q30-57 58-55C84-52 97-42 97-12V40Z"
_SLEEVE = "M44-55C66-64 97-54 97-16V40H48Q36-10 44-55Z"
_JERKIN = "M0-70H44Q54-20 44 40H0"


def costume(card: Card) -> str:
    tailor = {KING: _robe, QUEEN: _gown, JACK: _doublet}[card.rank]
    return tailor(card.suit, LIVERIES[card.suit])


def _sprinkled(motif: str, step: int) -> str:
    """The motif in staggered rows over the right half of the trunk."""
    return "".join(
        at(x + row % 2 * step / 2, y, motif)
        for row, y in enumerate(range(-58, 24, step * 2 // 3))
        for x in range(0, 104, step)
    )


def _patterned(name: str, outline: str, fill: str, pattern: str) -> str:
    woven = clipped(name, shape(outline, paint.WHITE), pattern)
    return shape(outline, fill) + woven + line(outline)


def _trunk(fill: str, right_half: str) -> str:
    return _patterned("trunk", _TRUNK, fill, mirrored(right_half))


def _robe(suit: str, livery: Livery) -> str:
    brocade = _sprinkled(pip(suit, 0, 0, 9, paint.GOLD), 20) + rect(0, -70, 34, 110, livery.lining)
    chain = beads("M-27-48Q0-4 27-48", paint.GOLD, 5, 7.2)
    if suit == "S":
        edge = "M30-62Q38-20 34 40"
        mantle = cord(edge, paint.RED, 13) + dots(edge, paint.GOLD, 4.5, 9)
        armour = inked("M44-57C66-64 88-54 91-36Q64-30 44-42Z", paint.STEEL)
        armour += cord("M45-42Q64-31 90-36", paint.GOLD, 2.4)
        mantle += "".join(at(3 * plate, 10 * plate, armour) for plate in (2, 1, 0))
        mantle += line("M56-55Q68-56 77-50", paint.WHITE, 2.4)
    elif suit == "H":
        tail = shape("M0-4Q3.5 2 0 5Q-3.5 2 0-4Z", paint.INK)
        mantle = cord("M68-50C52-40 50-10 52 40", paint.GOLD, 6)
        ermine = "M14-70C36-70 56-64 68-53C48-44 44-10 46 40H24C22 0 26-40 14-70Z"
        mantle += inked(ermine, paint.WHITE)
        spots = ((52, -55), (39, -56), (40, -41), (33, -28), (38, -14), (32, 0))
        mantle += "".join(at(x, y, tail) for x, y in spots)
    elif suit == "D":
        mantle = cord("M36-30V40", paint.CREAM, 9) + dots("M36-20V40", livery.accent, 4, 8)
        mantle += inked("M0-66H18Q30-57 62-55C54-28 26-20 0-20", paint.GOLD)
        mantle += line("M0-30C20-30 41-35 49-52", livery.accent, 9)
        mantle += dots("M0-30C20-30 41-35 49-52", paint.WHITE, 4.5, 9.2)
        chain = ""
    else:
        hem = "M28-30Q34-22 46-29Q68-28 82-43"
        mantle = cord("M35-30V40", paint.GOLD, 7) + dots("M35-16V40", paint.INK, 2, 7)
        mantle += beads(hem, "#8a5630", 13, 8.5)
        mantle += shape("M16-68Q34-58 58-58Q80-57 87-46L70-32L26-28Z", "#8a5630")
        mantle += line("M16-68Q34-58 58-58Q80-57 87-46")
        tuft = line("M-3-3L-1 3M2-3L3 2", "#d9a873", 1.3)
        tufts = ((40, -50), (53, -50), (67, -49), (78, -45), (36, -33), (47, -39), (61, -37))
        mantle += "".join(at(x, y, tuft, turn=-x / 3) for x, y in tufts)
    return _trunk(livery.cloth, brocade) + chain + mirrored(mantle)


def _gown(suit: str, livery: Livery) -> str:
    if suit == "S":
        frills = [f"M36 {y}Q70 {y + 6} 102 {y - 8}" for y in range(-46, 30, 15)]
        rows = (line(frill, paint.BLUE, 6) + dots(frill, paint.WHITE, 2.8, 6) for frill in frills)
        pattern = "".join(rows)
    elif suit == "H":
        slashes = ("M53-53Q70-34 60 2Q52-28 53-53Z", "M66-53Q90-36 80 2Q76-32 66-53Z")
        pattern = "".join(shape(slash, paint.CREAM, paint.INK, 1.2) for slash in slashes)
    elif suit == "D":
        lozenge = line("M0-12L9 0L0 12L-9 0Z", paint.CREAM, 1.2) + disc(0, 0, 2, paint.RED)
        pattern = _sprinkled(lozenge, 18)
    else:
        daisy = around(5, disc(0, -3.3, 2.3, paint.WHITE)) + disc(0, 0, 2, paint.GOLD)
        pattern = _sprinkled(daisy, 20)
    seam = "M44-55Q36-10 48 40"
    sleeve = _patterned("sleeve", _SLEEVE, livery.cloth, pattern)
    sleeve += cord(seam, paint.GOLD, 4) + dots(seam, livery.accent, 2.2, 6)
    bodice = at(4, 0, _sprinkled(disc(0, 0, 1.6, paint.GOLD), 10))
    bodice += inked("M0-40H22L10 40H0", paint.CREAM)
    bodice += line("M0-26L17-18L0-10L14-2L0 6L12 14", livery.accent)
    neckline = cord("M-28-55Q-22-31 0-29Q22-31 28-55", paint.GOLD, 6)
    ruff = _standing_ruff() if suit == "S" else ""
    return ruff + _trunk(livery.lining, bodice) + mirrored(sleeve) + neckline


def _standing_ruff() -> str:
    pleat = inked("M0 0L-8.5-53Q0-63 8.5-53Z", paint.WHITE) + disc(0, -51, 2, paint.BLUE)
    return mirrored("".join(at(0, -82, pleat, 0.95, turn) for turn in range(45, 120, 18)))


def _doublet(suit: str, livery: Livery) -> str:
    paths = (f"M{x - 14}-66Q{x + 8}-30 {x + 4} 40" for x in range(58, 104, 13))
    stripes = "".join(line(path, paint.GOLD, 4) for path in paths)
    cloth, pattern = livery.lining, _sprinkled(pip(suit, 0, 0, 7, paint.GOLD), 16)
    if suit == "S":
        cloth, pattern = paint.STEEL, line("M0-32Q24-28 48-42M0-14Q26-10 50-24")
        pattern += dots("M8-36Q24-34 42-44", paint.INK, 2.2, 8)
        pattern += line("M12-23Q26-22 40-29", paint.WHITE, 2.4)
        collar = inked("M-16-70L-30-58Q0-34 30-58L16-70Z", paint.GOLD)
        collar += dots("M-22-57Q0-42 22-57", paint.INK, 2, 7.8)
    elif suit == "H":
        collar = beads("M-26-60Q0-42 26-60", paint.WHITE, 14, 7.9)
        collar += mirrored(line("M20-57L23-51M10-53L12-46M0-52V-45", paint.STEEL, 1.3))
    elif suit == "D":
        pattern = _sprinkled(shape("M0-10L9 0L0 10L-9 0Z", paint.CREAM), 30)
        collar = inked("M0-55L13-67L40-57Q35-40 15-36Z", paint.WHITE)
        collar = mirrored(collar + dots("M34-54Q29-45 17-42", paint.DARK_GOLD, 2.4, 5))
    else:
        collar = mirrored(inked("M0-68H15L48-55L35-49L36-37L21-42L14-30L0-39", paint.GOLD))
    wing = "M46-55Q54-40 51-16"
    jerkin = _patterned("jerkin", _JERKIN, cloth, pattern)
    shoulder = beads(wing, livery.accent, 13, 8) + dots(wing, paint.GOLD, 3.5, 8)
    buttons = cord("M0-60V40", paint.GOLD, 5) + dots("M0-40V40", paint.INK, 2.6, 8)
    return _trunk(livery.cloth, stripes + jerkin) + mirrored(shoulder) + buttons + collar
