"""The aces' ornaments and the program's icon."""

from kibitz.frontends.desktop.media.art.groups import around, at, mirrored
from kibitz.frontends.desktop.media.art.paint import CREAM, DARK_GOLD, GOLD, INK, PAPER
from kibitz.frontends.desktop.media.art.pen import disc, document, line, pip, rect, shape

_LEAF = "M0 0C-4-4-4-10 0-15C4-10 4-4 0 0Z"


def ace(suit: str, colour: str) -> str:
    if suit == "S":
        return _ace_of_spades(colour)
    ray = line("M0-74V-81", DARK_GOLD, 1.6) + at(0, 0, disc(0, -76, 1.4, GOLD), turn=5.6)
    centre = {"H": 5, "C": -3}.get(suit, 0)
    return around(32, ray) + disc(0, 0, 69, "none", GOLD) + pip(suit, 0, centre, 96, colour)


def _ace_of_spades(colour: str) -> str:
    inlay = line("M0-70C14-48 66-21 66 16C66 44 32 52 14 28", GOLD, 1.8)
    scroll = "M0 22C6 2 22-6 36-3C56 2 56 31 38 32C25 32 23 15 34 13C40 12 42 19 38 21"
    inlay += line(scroll, CREAM, 2.4)
    inlay += line("M0-4C2-18 10-29 20-27C29-24 27-12 20-13C16-14 16-19 19-19", CREAM, 2)
    for x, y, turn in ((30, -5, 35), (14, 6, 110), (3, -24, 25), (44, 1, 30)):
        inlay += at(x, y, shape(_LEAF, GOLD), 0.85, turn)
    stem = line("M0 62V-34", CREAM, 2.4) + at(0, -33, shape(_LEAF, GOLD), 1.5)
    stem += pip("D", 0, 24, 20, "#cf1b2b", CREAM) + disc(0, 70, 3, GOLD)
    laurel = line("M0 104C30 104 54 96 70 74", DARK_GOLD, 1.8)
    for x, y, turn in ((12, 103, 86), (26, 101, 78), (40, 97, 68), (52, 91, 56), (63, 82, 44)):
        laurel += at(x, y, mirrored(at(0, 0, shape(_LEAF, DARK_GOLD), turn=32)), 0.9, turn)
    laurel += at(69, 75, shape(_LEAF, DARK_GOLD), turn=32)
    crown = shape("M-16 0L-21-20L-9-11L0-25L9-11L21-20L16 0Z", GOLD, DARK_GOLD)
    crown += mirrored(disc(21, -22, 2.8, DARK_GOLD)) + disc(0, -28, 3, DARK_GOLD)
    spade = pip("S", 0, 0, 164, colour) + mirrored(inlay + at(0, 10, laurel, 0.9)) + stem
    return at(0, 4, spade + at(0, -93, crown) + disc(0, 104, 3.5, DARK_GOLD))


def program_icon() -> str:
    """Two cards on the baize; the spade in front is looking over at the other."""
    blank = rect(-58, -82, 116, 164, PAPER, 13, "#0b3d26", 4)
    eye = disc(0, 0, 12, PAPER) + disc(-4.5, -1, 6, INK)
    onlooker = pip("S", 0, 0, 104, INK) + at(-16, 5, eye) + at(16, 5, eye)
    baize = rect(8, 8, 240, 240, "#17794a", 52)
    behind = at(96, 124, blank + pip("H", -25, -44, 46, "#cf1b2b"), turn=-14)
    return document(baize + behind + at(154, 134, blank + onlooker, turn=10), 256, 256)
