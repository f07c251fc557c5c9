"""The twelve court heads, with their hair and hats."""

from kibitz.frontends.desktop.media.art import features, paint
from kibitz.frontends.desktop.media.art.features import Skin, lips, neck, throat, visage
from kibitz.frontends.desktop.media.art.groups import at, mirrored
from kibitz.frontends.desktop.media.art.ink import bead, beads, cord, inked
from kibitz.frontends.desktop.media.art.pen import disc, dots, line, pip, shape


def _band(jewel: str) -> str:
    rim = inked("M-28 -27Q0 -34 28 -27v9Q0 -25-28 -18Z", paint.GOLD)
    stones = disc(11.2, -25.3, 1.7, paint.WHITE) + disc(21, -24, 2.3, jewel)
    return rim + mirrored(stones) + bead(0, -26, 3.4, jewel)


def king_of_spades(skin: Skin) -> str:
    hair, grey = "#f4f5f8", "#9aa5b8"
    mane = inked("M0-26H27C36-10 30 6 39 20C46 34 32 42 22 36H0", hair)
    mane += line("M31 10C31 20 39 26 33 33", grey, 1.3)
    beard = "M-24 4C-20 16-12 16 0 14C12 16 20 16 24 4C30 32 14 50 0 68C-14 50-30 32-24 4Z"
    spikes = "M-27-26L-35-54L-21-41L-16-57L-7-42L0-50L7-42L16-57L21-41L35-54L27-26Z"
    face = visage(skin, "#7d889c", "stern", ("level", "level")) + inked(beard, hair)
    face += mirrored(line("M17 30Q14 42 8 50M8 33Q7 41 4 46", grey, 1.3))
    mouth = inked("M-6 20Q0 28 6 20Z", "#d9736b")
    moustache = mirrored(inked("M0 13C9 10 15 18 23 27C13 27 4 24 0 18Z", hair))
    crown = inked(spikes, paint.GOLD)
    crown += mirrored(line("M16-49L15-35M30-45L25-32", paint.DARK_GOLD, 1.5))
    crown += pip("S", 0, -51, 17, paint.NAVY, paint.INK) + _band(paint.BLUE)
    return mirrored(mane) + face + mouth + moustache + crown


def king_of_hearts(skin: Skin) -> str:
    hair, dark = "#c9682c", "#8a3d16"
    beard = "M-24 6C-18 18-10 15 0 14C10 15 18 18 24 6C32 34 16 47 0 47C-16 47-32 34-24 6Z"
    dome = "M-26-26C-44-48-18-58 0-47C18-58 44-48 26-26Z"
    curls = mirrored(beads("M27-14Q35 2 27 22Q20 42 0 44", hair, 15, 10.6))
    face = visage(skin, dark, "arch") + shape(beard, hair)
    face += line("M-24 6Q-21 14-14 15M24 6Q21 14 14 15")
    face += mirrored(line("M23 24q1 6-5 6M15 34q0 6-6 5", dark, 1.4))
    mouth = inked("M-9 19H9Q8 31 0 31Q-8 31-9 19Z", "#7c1a24")
    teeth = shape("M-7 20H7L6 24.5H-6Z", paint.WHITE)
    moustache = mirrored(inked("M0 13C8 9 13 18 22 12C22 23 7 24 0 18Z", "#e08742"))
    crown = inked(dome, paint.RED) + cord(dome, paint.GOLD, 4.5) + cord("M0-28V-47", paint.GOLD, 6)
    crown += dots(dome, paint.WHITE, 2.6, 6) + pip("H", 0, -53, 13, paint.RED, paint.INK)
    return curls + face + mouth + teeth + moustache + crown + _band(paint.RED)


def king_of_diamonds(skin: Skin) -> str:
    hair = "#2a2026"
    cloth = "M-26-12C-46-26-36-48 0-48C36-48 46-26 26-12Q10-16 0-24Q-10-16-26-12Z"
    turban = inked(cloth, paint.CREAM)
    turban += mirrored(line("M0-24Q16-27 35-27M2-29Q16-38 30-38", paint.DARK_GOLD, 1.4))
    crown = inked("M-21-42L-27-57L-12-50L0-61L12-50L27-57L21-42Q0-49-21-42Z", paint.GOLD)
    crown += pip("D", 0, -33, 26, paint.GOLD, paint.INK) + pip("D", 0, -33, 15, paint.RED)
    beard = "M-24 2C-21 20-14 24-8 27Q0 23 8 27C14 24 21 20 24 2"
    beard += "C29 26 16 40 0 50C-16 40-29 26-24 2Z"
    face = visage(skin, hair) + mirrored(line("M26 6a4.5 4.5 0 1 0 2 0", paint.DARK_GOLD, 2.4))
    face += inked(beard, hair) + mirrored(line("M14 31Q11 37 6 41", "#6b5c66", 1.2))
    teeth = shape("M-7 18H7Q5 23.5 0 23.5Q-5 23.5-7 18Z", paint.WHITE)
    moustache = mirrored(shape("M0 13C8 9 14 18 21 14Q24 12 22 8C31 15 20 26 0 18Z", hair))
    return face + teeth + moustache + turban + crown


def king_of_clubs(skin: Skin) -> str:
    hair, grey = "#c5c8cc", "#7d838c"
    beard = "M-24 5C-19 17-10 15 0 14C10 15 19 17 24 5C32 28 27 48 15 60Q4 55 0 44Q-4 55-15 60"
    beard += "C-27 48-32 28-24 5Z"
    lens = disc(11.5, -1.5, 8.6, "none", "#7a4a12", 1.7) + line("M0-3H3M20-3H24", "#7a4a12")
    mane = mirrored(inked("M0-24H27C38-16 40-4 35 0C42 8 36 18 26 16H0", hair))
    face = visage(skin, "#f4f5f8", "arch") + inked(beard, hair)
    face += mirrored(line("M21 30Q21 42 16 51M11 33Q12 41 11 45", grey, 1.3))
    mouth = inked("M-6 21Q0 29 6 21Z", "#c9625a")
    moustache = mirrored(inked("M0 13C10 9 19 16 19 27C11 23 4 24 0 19Z", "#f4f5f8"))
    cap = inked("M-24-28C-24-52 24-52 24-28Z", paint.GREEN)
    crown = inked("M-27-26L-30-46Q-17-30-4-46H4Q17-30 30-46L27-26Z", paint.GOLD)
    crown += mirrored(at(30, -49, pip("C", 0, 0, 16, paint.GOLD, paint.INK), turn=12))
    crown += pip("C", 0, -50, 20, paint.GOLD, paint.INK) + _band(paint.GREEN)
    return mane + face + mouth + moustache + mirrored(lens) + cap + crown


def queen_of_spades(skin: Skin) -> str:
    hair, shine = "#242844", "#6470a8"
    tiara = "M-24-27L-33-46L-19-38L-16-53L-7-40L0-46L7-40L16-53L19-38L33-46L24-27Q0-36-24-27Z"
    locks = inked("M0-38C24-38 31-22 31 0Q32 26 20 30H-20Q-32 26-31 0C-31-22-24-38 0-38Z", hair)
    face = visage(skin, paint.INK, "arch", ("level", "level"), 2, queen=True)
    face += lips("#b3163c") + disc(12, 15, 0.9, paint.INK)
    fringe = shape("M0-16C-6-26-22-24-22 0L-28 4L-27-28H27L28 4L22 0C22-24 6-26 0-16Z", hair)
    fringe += mirrored(line("M26-14Q29 0 28 10", shine, 1.4) + pip("S", 23, 18, 9, paint.WHITE))
    pearls = bead(33, -47, 2.8, paint.WHITE) + bead(16, -54, 2.8, paint.WHITE)
    crown = inked(tiara, paint.GOLD) + mirrored(pearls + disc(15, -35, 2, paint.BLUE))
    crown += pip("S", 0, -50, 18, paint.BLUE, paint.INK) + disc(0, -36, 2.4, paint.RED)
    return locks + neck(skin) + face + fringe + crown


def queen_of_hearts(skin: Skin) -> str:
    hair, dark = "#f6cf63", "#c48a22"
    waves = "M0-37C26-38 36-20 34-4C33 8 45 12 42 26C40 34 50 42 42 52C34 60 20 52 22 40L0 20"
    locks = inked(waves, hair)
    locks += line("M28 2C27 14 37 18 34 30C33 38 41 42 36 49M26 26Q24 36 29 44", dark, 1.3)
    fringe = inked("M0-25C6-15 18-18 23 2C34-14 24-36 0-35", hair)
    fringe += line("M7-27Q21-24 25-12", dark, 1.2)
    points = "M-21-29L-29-49Q-17-38-13-49Q-6-38 0-48Q6-38 13-49Q17-38 29-49L21-29Q0-36-21-29Z"
    face = visage(skin, "#9a6218", queen=True) + lips()
    crown = inked(points, paint.RED) + cord("M-21-30Q0-37 21-30", paint.GOLD, 4.5)
    crown += mirrored(bead(29, -50, 3.3, paint.WHITE) + bead(13, -51, 3.3, paint.WHITE))
    crown += pip("H", 0, -53, 14, paint.GOLD, paint.INK)
    return mirrored(locks) + neck(skin) + face + mirrored(fringe) + crown


def queen_of_diamonds(skin: Skin) -> str:
    hair, dark = "#8f3a22", "#c96f45"
    arch = "M-33 0C-50-28-26-48 0-59C26-48 50-28 33 0Z"
    veil = inked("M-33-6C-38 14-46 30-50 44H50C46 30 38 14 33-6Z", paint.WHITE)
    veil += mirrored(line("M35 14L42 38", paint.STEEL, 1.2))
    fringe = inked("M0-24C6-16 20-17 22 8C34-8 24-31 0-31", hair)
    fringe += line("M8-24Q21-20 24-8", dark, 1.1)
    knot = inked("M-6-6Q0-9 6-6Q7 3 0 8Q-7 3-6-6Z", hair)
    plait = "".join(at(24 + n, 14 + 9 * n, knot) for n in (4, 3, 2, 1, 0))
    hood = inked(arch, paint.RED) + cord(arch, paint.GOLD, 3.5)
    hood += dots("M-29-10C-38-28-20-42 0-51C20-42 38-28 29-10", paint.WHITE, 3, 5.5)
    hood += pip("D", 0, -40, 15, paint.GOLD)
    hood += mirrored(at(16, -33, pip("D", 0, 0, 10, paint.GOLD), turn=35))
    face = visage(skin, "#5a2414", look=-1.5, queen=True) + lips()
    pearls = beads("M-24-17Q0-40 24-17", paint.WHITE, 4, 5.55)
    return veil + hood + neck(skin) + mirrored(plait) + face + mirrored(fringe) + pearls


def queen_of_clubs(skin: Skin) -> str:
    hair = "#33232a"
    ring = "M-22 24C-44 14-42-34 0-34C42-34 44 14 22 24"
    curls = beads(ring, hair, 20, 12.2) + shape(ring, hair)
    curls += mirrored(line("M33-16q5 2 3 7M35 0q5 3 1 8M30 19q5 0 4 5", "#7d6270", 1.3))
    face = visage(skin, paint.INK, queen=True) + lips("#a8203a")
    fringe = dots("M-26-8Q-22-26 0-26Q22-26 26-8", hair, 14, 8.3)
    earrings = mirrored(disc(24, 16, 5.5, "none", paint.GOLD, 2.3))
    crown = inked("M-20-28L-24-45Q-12-34 0-46Q12-34 24-45L20-28Q0-34-20-28Z", paint.GOLD)
    club = at(25, -48, pip("C", 0, 0, 13, paint.GOLD, paint.INK), turn=15)
    crown += mirrored(club + disc(13, -34.5, 2, paint.GREEN))
    crown += pip("C", 0, -52, 17, paint.GOLD, paint.INK) + bead(0, -37, 3, paint.RED)
    return curls + neck(skin) + face + fringe + earrings + crown


def jack_of_spades(skin: Skin) -> str:
    hair = "#3b2b26"
    feathers = "M0-42C-4-66-44-66-52-36Q-46-41-43-39Q-46-30-43-22C-34-40-18-46 0-42Z"
    plume = inked(feathers, paint.RED) + line("M-8-49Q-28-56-40-42", "#ff9d94", 1.3)
    brim = "M-39-24Q-30-19 0-28Q30-19 39-24Q36-11 24-14Q10-16 0-20Q-10-16-24-14Q-36-11-39-24Z"
    bob = inked("M-28-18H28Q34 4 30 20H-30Q-34 4-28-18Z", hair)
    face = visage(skin, hair, "stern") + line("M-5 21.5Q1 24 6 21", paint.INK, 1.6)
    moustache = mirrored(shape("M0 14Q8 12 12 15Q16 16 19 11Q18 21 9 19Q4 18 0 16Z", hair))
    beard = shape("M-3.5 26H3.5L0 37Z", hair)
    helmet = inked("M-27-20C-28-52 28-52 27-20Z", paint.STEEL)
    helmet += line("M9-38Q19-35 21-27", paint.WHITE, 2.5) + cord("M0-24V-46", paint.GOLD, 4)
    helmet += inked(brim, paint.GOLD) + mirrored(dots("M10-21Q20-18 31-18", paint.INK, 1.8, 7))
    return plume + bob + throat(skin) + face + moustache + beard + helmet


def jack_of_hearts(skin: Skin) -> str:
    hair, dark = "#e9ae45", "#a86a14"
    bob = inked("M0-24H26C34-10 32 4 36 14C38 28 22 30 16 22H0", hair)
    bob += line("M30 8Q33 20 26 22", dark, 1.3)
    cap = inked("M-27-19C-52-24-40-48-4-48C28-50 46-34 27-22Z", paint.RED)
    cap += line("M-20-25Q-26-34-18-43M-4-28Q-6-38 0-45", "#8e1220", 1.4)
    cap += cord("M-26-20Q0-29 26-23", paint.GOLD, 5)
    cap += at(20, -27, _feather(paint.WHITE, paint.STEEL), 0.86, 36)
    cap += pip("H", 19, -26, 13, paint.RED, paint.INK)
    face = visage(skin, dark, "arch", ("shut", "open")) + features.GRIN
    fringe = inked("M-25-22H25V-8Q20-12 18-19Q6-14-4-19Q-14-15-20-18L-25-6Z", hair)
    return mirrored(bob) + throat(skin) + face + fringe + cap


def jack_of_diamonds(skin: Skin) -> str:
    hair, side = "#6b3b20", "M26-14Q34 4 28 26"
    curls = mirrored(beads(side, hair, 13, 9.8)) + mirrored(dots(side, "#a56a3e", 3, 9.8))
    face = visage(skin, hair, look=-1.6) + features.SMILE
    feather = at(-12, -32, _feather(paint.GOLD, paint.DARK_GOLD), 0.92, -58)
    hat = inked("M-22-24L-18-50Q2-57 22-48L24-22Z", paint.ORANGE)
    hat += inked("M-21-36Q2-42 23-35L24-24H-22Z", paint.RED)
    hat += inked("M-44-12Q-30-30 4-29Q30-28 46-38Q46-18 22-17Q-16-21-44-12Z", paint.ORANGE)
    hat += pip("D", 2, -37, 16, paint.WHITE, paint.INK)
    return curls + throat(skin) + face + feather + hat


def jack_of_clubs(skin: Skin) -> str:
    hair = "#d4622a"
    tufts = mirrored(inked("M0-22H27L35-8L30-8L35 4L29 3L30 15L20 12H0", hair))
    freckles = mirrored(dots("M10 8L14 11L18 7.5", "#b0562a", 1.6, 4.9))
    face = visage(skin, "#9a3f14") + freckles + features.SMILE
    fringe = inked("M-25-24H25V-6L19-18L13-15L10-20L1-14L-1-20L-11-16L-13-20L-21-15L-25-5Z", hair)
    feather = at(17, -30, _feather(paint.RED, "#8e1220"), 0.84, 42)
    hat = inked("M-28-22C-22-40-14-50-16-59C4-57 22-42 28-24Z", paint.GREEN)
    hat += inked("M-41-15Q-14-36 32-38L30-17Q0-26-41-15Z", "#63b072")
    return tufts + throat(skin) + face + fringe + feather + hat + pip("C", 18, -28, 11, paint.GOLD)


def _feather(fill: str, vein: str) -> str:
    blade = inked("M0 0C-13-12-12-34 4-48C6-42 12-34 11-24L7-21L10-18Q8-6 0 0Z", fill)
    return blade + line("M0-2Q-2-22 3-39M-1-14L-6-22M0-24L5-30", vein, 1.2)
