"""What each court figure holds. The origin is in the fist, and there is room up to -88."""

from collections.abc import Callable

from kibitz.frontends.desktop.media.art.pen import (
    BLUE,
    CREAM,
    DARK_GOLD,
    GOLD,
    GREEN,
    INK,
    NAVY,
    RED,
    STEEL,
    WHITE,
    around,
    at,
    bead,
    beads,
    cord,
    disc,
    inked,
    line,
    mirrored,
    pip,
    shape,
)

_WOOD = "#a86c38"
_LEAF = inked("M0 0C-7-5-6-15 0-21C6-15 7-5 0 0Z", "#4fa463") + line("M0-2V-13", INK, 1)


def _staff(top: int, colour: str = GOLD, width: float = 4) -> str:
    return cord(f"M0 16V{top}", colour, width)


def _sword() -> str:
    blade = inked("M-6.5-14V-70L0-83L6.5-70V-14Z", WHITE) + shape("M0-15V-80L5.7-70V-15Z", STEEL)
    guard = cord("M-16-18Q0-10 16-18", GOLD, 4.5) + bead(0, -14, 4, RED)
    return _staff(-12, NAVY) + blade + guard + bead(0, 17, 4.5, GOLD)


def _sceptre() -> str:
    head = pip("H", 0, -63, 36, GOLD, INK) + pip("H", 0, -64, 22, RED)
    return _staff(-50) + cord("M-7-44H7", GOLD, 3) + bead(0, -28, 4.5, RED) + head


def _axe() -> str:
    blade = inked("M0-64Q9-64 14-74C24-64 24-48 14-38Q9-49 0-49Z", STEEL)
    blade += line("M15-68Q21-56 15-44", WHITE, 2)
    return mirrored(blade) + _staff(-70) + pip("D", 0, -76, 14, RED, INK) + bead(0, -56, 4.5, RED)


def _orb() -> str:
    globe = bead(0, -42, 16, BLUE) + line("M-11-47Q-9-52-5-54", WHITE, 2)
    straps = cord("M-15-41Q0-35 15-41M0-38V-57", GOLD, 3.5)
    return (
        _staff(-28) + cord("M-6-24H6", GOLD, 3) + globe + straps + pip("C", 0, -69, 22, GOLD, INK)
    )


def _fan() -> str:
    rib = "M0 0L-7-48Q0-58 7-48Z"
    leaves = "".join(
        at(
            0,
            0,
            inked(rib, BLUE if n % 2 else WHITE) + disc(0, -45, 2.3, GOLD if n % 2 else NAVY),
            turn=14 * n - 8,
        )
        for n in (-2, 2, -1, 1, 0)
    )
    return _staff(-8) + at(0, -6, leaves, 1.05)


def _rose() -> str:
    petal = inked("M0 0C-17-8-11-21 0-18C11-21 17-8 0 0Z", RED)
    bloom = around(5, petal) + at(0, 0, around(5, petal.replace(RED, "#f7858d")), 0.62, 36)
    leaves = at(1, -20, _LEAF, turn=48) + at(0, -28, _LEAF, 0.9, -52)
    return cord("M0 16Q3-20 0-50", GREEN, 2.5) + leaves + at(0, -62, bloom + bead(0, 0, 4, GOLD))


def _mirror() -> str:
    rim = "M0-36C-22-40-22-76 0-78C22-76 22-40 0-36Z"
    glass = shape(rim, "#d3ecf7") + line("M-7-56L3-68M-5-49L8-64", WHITE, 2.4)
    return (
        _staff(-36) + beads(rim, GOLD, 7, 6.6) + glass + line(rim, DARK_GOLD) + bead(0, -30, 4, RED)
    )


def _songbird() -> str:
    body = "M-12-62C-12-74 3-76 5-63Q9-55 22-58L19-50C14-46 10-40 0-40C-12-40-15-52-12-62Z"
    return (
        cord("M0 16C0-10 8-22 2-32M-14-33Q0-30 14-35", _WOOD, 2.5)
        + at(3, -14, _LEAF, 0.85, 58)
        + at(2, -12, _LEAF, 0.8, -48)
        + line("M-3-41V-34M3-41V-34")
        + inked("M-11-68L-20-64L-11-61Z", GOLD)
        + inked(body, BLUE)
        + shape("M-11.5-59C-13-50-10-41 0-41Q0-55-11.5-59Z", "#f59a4a")
        + inked("M0-57Q10-56 15-48Q2-44 0-57Z", "#8db4ec")
        + disc(-5.5, -65, 2.8, WHITE)
        + disc(-6, -65, 1.7, INK)
    )


def _lance() -> str:
    pennant = inked("M-2-56C-14-60-22-50-36-53L-27-44L-35-34C-22-32-14-41-2-37Z", RED)
    return (
        pennant + _staff(-60, _WOOD) + pip("S", 0, -72, 24, STEEL, INK) + cord("M-4-59H4", GOLD, 3)
    )


def _lute() -> str:
    belly = inked("M0-40C8-36 19-26 19-14C19 4-19 4-19-14C-19-26-8-36 0-40Z", "#eeb467")
    pegs = mirrored(cord("M4-77H8M4-70H8", CREAM, 2)) + inked("M-4.5-82H4.5L3.5-64H-3.5Z", _WOOD)
    strings = line("M-1.3-66V-8M1.3-66V-8", CREAM, 0.7) + line("M-6-8H6", INK, 2.4)
    return (
        cord("M0-34V-66", "#6b3b20", 5) + belly + pegs + pip("H", 0, -20, 13, "#7c1a24") + strings
    )


def _trumpet() -> str:
    banner = inked("M0-54H-26L-21-41L-26-28H0Z", RED) + pip("D", -12, -41, 16, CREAM)
    bell = inked("M-2.5-52Q-3-70-15-78H15Q3-70 2.5-52Z", GOLD) + cord("M-15-79H15", GOLD, 2.5)
    return banner + _staff(-54) + bell + bead(0, -54, 4, GOLD) + bead(0, -27, 4, GOLD)


def _arrows() -> str:
    flight = mirrored(inked("M0-54L8-62V-80L0-72Z", RED) + line("M2-63L6-67", WHITE, 1.2))
    arrow = flight + _staff(-74, _WOOD, 2.2)
    return at(0, 0, arrow.replace(RED, GOLD), 0.86, -15) + at(0, 0, arrow, turn=4)


HELD: dict[str, Callable[[], str]] = {
    "KS": _sword,
    "KH": _sceptre,
    "KD": _axe,
    "KC": _orb,
    "QS": _fan,
    "QH": _rose,
    "QD": _mirror,
    "QC": _songbird,
    "JS": _lance,
    "JH": _lute,
    "JD": _trumpet,
    "JC": _arrows,
}
