"""The parts of a court face. The origin is at the bridge of the nose; a chin is at 31."""

from typing import Literal, NamedTuple

from kibitz.frontends.desktop.media.art.groups import faded, flipped, mirrored
from kibitz.frontends.desktop.media.art.ink import bead, beads, inked
from kibitz.frontends.desktop.media.art.paint import INK, RED, WHITE
from kibitz.frontends.desktop.media.art.pen import disc, line, shape


class Skin(NamedTuple):
    light: str
    shade: str


FAIR, ROSY = Skin("#fde3cb", "#eab897"), Skin("#fbd2b2", "#e3a47f")
OLIVE, BROWN = Skin("#e9b98a", "#c98f5c"), Skin("#bf8355", "#98603a")

_Eye = Literal["open", "level", "shut"]
_BROAD = "M-24-24H24V2C24 20 13 31 0 31C-13 31-24 20-24 2Z"
_OVAL = "M-23-24H23V0C23 17 9 30 0 30C-9 30-23 17-23 0Z"
_BROWS = {"calm": "M5-11Q11-15 18-11", "stern": "M4-9Q11-13 19-13", "arch": "M5-11Q13-18 19-11"}


def _eye(kind: _Eye, look: float, *, lashes: bool) -> str:
    if kind == "shut":
        return line("M5.5-1Q11-7 17-1", INK, 2.2)
    top = -10 if kind == "open" else -7
    lid = f"M5-2Q11 {top} 17.5-2"
    white = shape(f"{lid}Q11 4.5 5-2Z", WHITE)
    pupil = disc(11.2 + look, -2.2, 3.5 if kind == "open" else 3.1, INK)
    glint = disc(12.2 + look, -3, 0.9, WHITE)
    return white + pupil + glint + line(lid + ("l3-2.6" if lashes else ""), INK, 1.9)


def visage(
    skin: Skin,
    brow: str,
    mood: str = "calm",
    eyes: tuple[_Eye, _Eye] = ("open", "open"),
    look: float = 1.3,
    *,
    queen: bool = False,
) -> str:
    ears = "" if queen else mirrored(bead(24.5, 2, 4.8, skin.light))
    nose = "M1 3Q5 9 3.5 10Q1.5 11.5-1.5 10.5" if queen else "M1-3Q3 4 6 8Q5 12-2 11"
    face = inked(_OVAL if queen else _BROAD, skin.light)
    cheeks = faded(0.33, mirrored(disc(14, 10, 5.6, "#f0554f")))
    gaze = _eye(eyes[1], look, lashes=queen) + flipped(_eye(eyes[0], -look, lashes=queen))
    brows = mirrored(line(_BROWS[mood], brow, 1.5 if queen else 2.6))
    return ears + face + cheeks + gaze + brows + line(nose, "#7a432b", 1.5)


def lips(colour: str = RED) -> str:
    lips = shape("M-7.5 17.5Q-3 14 0 16Q3 14 7.5 17.5Q4 23 0 23Q-4 23-7.5 17.5Z", colour)
    return lips + line("M-8 17.2Q0 20.5 8 17.2", "#6d1020", 1.1)


GRIN = inked("M-9 17Q0 20 9 17Q7 25 0 25Q-7 25-9 17Z", WHITE)
SMILE = line("M-8 19Q1 25 9 17.5", INK, 1.8) + line("M-2 25.5H3", "#b9674c", 1.3)


def throat(skin: Skin) -> str:
    return inked("M-11 20V33Q0 43 11 33V20Z", skin.shade)


def neck(skin: Skin) -> str:
    neck = inked("M-9 20V33Q-10 38-24 41Q-18 58 0 60Q18 58 24 41Q10 38 9 33V20Z", skin.light)
    necklace = beads("M-12 39Q0 54 12 39", WHITE, 3.2, 4.78)
    return neck + shape("M-8.2 24H8.2V31Q0 38-8.2 31Z", skin.shade) + necklace
