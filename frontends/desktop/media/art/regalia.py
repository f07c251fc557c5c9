"""What each court figure holds. The origin is in the fist, and there is room up to -88."""

from kibitz.frontends.desktop.media.art import paint
from kibitz.frontends.desktop.media.art.groups import around, at, mirrored
from kibitz.frontends.desktop.media.art.ink import bead, beads, cord, inked
from kibitz.frontends.desktop.media.art.pen import disc, line, pip, shape

_WOOD = "#a86c38"
_LEAF = inked("M0 0C-7-5-6-15 0-21C6-15 7-5 0 0Z", "#4fa463") + line("M0-2V-13", paint.INK, 1)


def _staff(top: int, colour: str = paint.GOLD, width: float = 4) -> str:
    return cord(f"M0 16V{top}", colour, width)


def sword() -> str:
    blade = inked("M-6.5-14V-70L0-83L6.5-70V-14Z", paint.WHITE)
    blade += shape("M0-15V-80L5.7-70V-15Z", paint.STEEL)
    guard = cord("M-16-18Q0-10 16-18", paint.GOLD, 4.5) + bead(0, -14, 4, paint.RED)
    return _staff(-12, paint.NAVY) + blade + guard + bead(0, 17, 4.5, paint.GOLD)


def sceptre() -> str:
    head = pip("H", 0, -63, 36, paint.GOLD, paint.INK) + pip("H", 0, -64, 22, paint.RED)
    return _staff(-50) + cord("M-7-44H7", paint.GOLD, 3) + bead(0, -28, 4.5, paint.RED) + head


def axe() -> str:
    blade = inked("M0-64Q9-64 14-74C24-64 24-48 14-38Q9-49 0-49Z", paint.STEEL)
    blade += line("M15-68Q21-56 15-44", paint.WHITE, 2)
    point = pip("D", 0, -76, 14, paint.RED, paint.INK)
    return mirrored(blade) + _staff(-70) + point + bead(0, -56, 4.5, paint.RED)


def orb() -> str:
    globe = bead(0, -42, 16, paint.BLUE) + line("M-11-47Q-9-52-5-54", paint.WHITE, 2)
    straps = cord("M-15-41Q0-35 15-41M0-38V-57", paint.GOLD, 3.5)
    club = pip("C", 0, -69, 22, paint.GOLD, paint.INK)
    return _staff(-28) + cord("M-6-24H6", paint.GOLD, 3) + globe + straps + club


def fan() -> str:
    rib = "M0 0L-7-48Q0-58 7-48Z"
    pale = inked(rib, paint.WHITE) + disc(0, -45, 2.3, paint.NAVY)
    dark = inked(rib, paint.BLUE) + disc(0, -45, 2.3, paint.GOLD)
    leaves = "".join(at(0, 0, dark if n % 2 else pale, turn=14 * n - 8) for n in (-2, 2, -1, 1, 0))
    return _staff(-8) + at(0, -6, leaves, 1.05)


def rose() -> str:
    petal = inked("M0 0C-17-8-11-21 0-18C11-21 17-8 0 0Z", paint.RED)
    bloom = around(5, petal) + at(0, 0, around(5, petal.replace(paint.RED, "#f7858d")), 0.62, 36)
    leaves = at(1, -20, _LEAF, turn=48) + at(0, -28, _LEAF, 0.9, -52)
    stem = cord("M0 16Q3-20 0-50", paint.GREEN, 2.5)
    return stem + leaves + at(0, -62, bloom + bead(0, 0, 4, paint.GOLD))


def mirror() -> str:
    rim = "M0-36C-22-40-22-76 0-78C22-76 22-40 0-36Z"
    glass = shape(rim, "#d3ecf7") + line("M-7-56L3-68M-5-49L8-64", paint.WHITE, 2.4)
    handle, frame = _staff(-36), beads(rim, paint.GOLD, 7, 6.6)
    return handle + frame + glass + line(rim, paint.DARK_GOLD) + bead(0, -30, 4, paint.RED)


def songbird() -> str:
    body = "M-12-62C-12-74 3-76 5-63Q9-55 22-58L19-50C14-46 10-40 0-40C-12-40-15-52-12-62Z"
    twig = cord("M0 16C0-10 8-22 2-32M-14-33Q0-30 14-35", _WOOD, 2.5)
    twig += at(3, -14, _LEAF, 0.85, 58) + at(2, -12, _LEAF, 0.8, -48)
    legs, beak = line("M-3-41V-34M3-41V-34"), inked("M-11-68L-20-64L-11-61Z", paint.GOLD)
    breast = shape("M-11.5-59C-13-50-10-41 0-41Q0-55-11.5-59Z", "#f59a4a")
    wing = inked("M0-57Q10-56 15-48Q2-44 0-57Z", "#8db4ec")
    eye = disc(-5.5, -65, 2.8, paint.WHITE) + disc(-6, -65, 1.7, paint.INK)
    return twig + legs + beak + inked(body, paint.BLUE) + breast + wing + eye


def lance() -> str:
    pennant = inked("M-2-56C-14-60-22-50-36-53L-27-44L-35-34C-22-32-14-41-2-37Z", paint.RED)
    point = pip("S", 0, -72, 24, paint.STEEL, paint.INK) + cord("M-4-59H4", paint.GOLD, 3)
    return pennant + _staff(-60, _WOOD) + point


def lute() -> str:
    belly = inked("M0-40C8-36 19-26 19-14C19 4-19 4-19-14C-19-26-8-36 0-40Z", "#eeb467")
    pegs = mirrored(cord("M4-77H8M4-70H8", paint.CREAM, 2))
    pegs += inked("M-4.5-82H4.5L3.5-64H-3.5Z", _WOOD)
    strings = line("M-1.3-66V-8M1.3-66V-8", paint.CREAM, 0.7) + line("M-6-8H6", paint.INK, 2.4)
    neck, soundhole = cord("M0-34V-66", "#6b3b20", 5), pip("H", 0, -20, 13, "#7c1a24")
    return neck + belly + pegs + soundhole + strings


def trumpet() -> str:
    banner = inked("M0-54H-26L-21-41L-26-28H0Z", paint.RED) + pip("D", -12, -41, 16, paint.CREAM)
    bell = inked("M-2.5-52Q-3-70-15-78H15Q3-70 2.5-52Z", paint.GOLD)
    bell += cord("M-15-79H15", paint.GOLD, 2.5)
    return banner + _staff(-54) + bell + bead(0, -54, 4, paint.GOLD) + bead(0, -27, 4, paint.GOLD)


def arrows() -> str:
    flight = inked("M0-54L8-62V-80L0-72Z", paint.RED) + line("M2-63L6-67", paint.WHITE, 1.2)
    arrow = mirrored(flight) + _staff(-74, _WOOD, 2.2)
    return at(0, 0, arrow.replace(paint.RED, paint.GOLD), 0.86, -15) + at(0, 0, arrow, turn=4)
