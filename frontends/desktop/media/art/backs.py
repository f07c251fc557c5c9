"""The card backs. Each looks the same either way up."""

import math

from kibitz.frontends.desktop.media.art.groups import around, at, clipped, faded, mirrored
from kibitz.frontends.desktop.media.art.paint import CREAM, GOLD, WHITE
from kibitz.frontends.desktop.media.art.pen import card, disc, dots, line, pip, rect, shape

_STAR = "M0-10Q1.5-1.5 10 0Q1.5 1.5 0 10Q-1.5 1.5-10 0Q-1.5-1.5 0-10Z"
_LEAF = "M0 0C-9-8-8-20 0-30C8-20 9-8 0 0Z"


def back_svg(name: str, pixels: int) -> str:
    if name not in _DESIGNS:
        # The high-contrast back: dark where a face is light, with a rim that shows on black.
        return card(_panel(0, "#0b2fb5"), pixels, strong=True)
    return card(clipped("panel", _panel(0, WHITE), _DESIGNS[name]()), pixels)


def _panel(inset: float, fill: str, edge: str = "", width: float = 2) -> str:
    x, y = 113 - inset, 163 - inset
    return rect(-x, -y, 2 * x, 2 * y, fill, max(8 - inset / 2, 2), edge, width)


def _frame(ground: str, trim: str) -> str:
    return _panel(3, "none", ground, 11) + _panel(8, "none", trim)


def _repeat(tile: str, across: float, down: float, *, top_half: bool = False) -> str:
    """Covers the card with rows of a tile, each shifted half a tile from the last."""
    rows, columns = int(175 / down) + 1, int(125 / across) + 1
    return "".join(
        at((column + row % 2 / 2) * across, row * down, tile)
        for row in range(-rows, 3 if top_half else rows + 1)
        for column in range(-columns, columns + 1)
    )


def _lattice() -> str:
    blue, deep, pale = "#23509f", "#16336e", "#b9d0f5"
    tile = line("M0-21L15 0L0 21L-15 0Z", "#7fa3e0", 1.5) + at(0, 0, shape(_STAR, pale), 0.62)
    suits = (at(0, 0, pip(suit, 0, -20, 20, CREAM), turn=90 * n) for n, suit in enumerate("SDSD"))
    outline = "M0-84C14-58 56-44 56 0C56 44 14 58 0 84C-14 58-56 44-56 0C-56-44-14-58 0-84Z"
    field = _panel(0, blue) + _repeat(tile, 30, 21) + _frame(deep, CREAM)
    plaque = shape(outline, deep, deep, 12) + line(outline, CREAM, 2.5)
    medal = disc(0, 0, 37, blue, GOLD, 2) + around(28, disc(0, -45, 1.9, CREAM))
    medal += "".join(suits) + disc(0, 0, 4.5, GOLD)
    return field + plaque + medal + around(2, at(0, -61, shape(_STAR, GOLD), 0.85))


def _rosette() -> str:
    red, deep, pale = "#b51f32", "#861426", "#ffdcd2"

    def loops(count: int, reach: float, girth: float, width: float) -> str:
        loop = f"M0 0C{girth}-{reach / 2} {girth}-{reach} 0-{reach}"
        return around(count, mirrored(line(loop, pale, width)))

    small = disc(0, 0, 33, deep, pale) + loops(12, 29, 14, 1) + disc(0, 0, 5, pale)
    field = _panel(0, red) + _repeat(disc(0, 0, 17, "none", "#d9606a", 1.1), 24, 12)
    ends = around(2, at(0, -114, small) + mirrored(at(78, -128, small, 0.5)))
    large = around(32, disc(0, -70, 8, deep, pale)) + disc(0, 0, 70, deep) + loops(24, 67, 36, 1)
    heart = disc(0, 0, 20, red, pale, 2) + around(8, at(0, -3, shape(_LEAF, pale), 0.47))
    return field + _frame(deep, pale) + ends + large + heart


def _waves() -> str:
    deep = "#0d4a5e"
    rings = zip((28, 22, 16, 10, 4), (deep, "#146d82", "#2495a3", "#74c7c4", CREAM), strict=True)
    scale = "".join(
        shape(f"M-{r} 0a{r} {r} 0 0 1 {2 * r} 0", fill, "#dff4ee", 1.4) for r, fill in rings
    )
    koi = (
        shape("M-27-27C-40-26-47-14-46-2C-41-8-38-9-35-9C-32-5-28-3-22-3C-28-10-30-18-27-27Z", GOLD)
        + shape("M12-33C8-44 0-47-5-47C-3-42-2-38-2-34ZM12-14C6-6-1-5-6-6C-2-10 0-14 0-18Z", GOLD)
        + shape("M-35-16C-24-40 22-46 35-15C33-8 22-9 12-14C-4-22-20-27-35-16Z", "#f2743a")
        + line("M17-30Q13-23 16-15M5-32Q1-27 4-21M-6-32Q-9-29-7-25", CREAM, 1.4)
        + disc(26, -18, 2, deep)
    )
    sea = _repeat(scale, 56, 16, top_half=True)
    sea = clipped("half", rect(-125, -175, 250, 175.5, WHITE), sea)
    middle = disc(0, 0, 62, deep, CREAM, 2.5) + disc(0, 0, 56, "none", "#2495a3") + around(2, koi)
    return _panel(0, deep) + around(2, sea) + _frame(deep, CREAM) + middle


def _deco() -> str:
    black, gold = "#191b22", "#dfb45b"
    ray = shape("M0 0L-6-210H6Z", "#3c382f") + at(0, 0, line("M0 0V-210", gold, 1), turn=5)
    fan = disc(0, 0, 54, black, gold, 2) + disc(0, 0, 47, "none", gold, 1)
    fan += around(20, shape("M0-16L-4-38L0-43L4-38Z", gold)) + disc(0, 0, 12, gold)
    steps = "".join(
        shape(f"M0-{y}L{y * 0.68:g} 0L0 {y}L-{y * 0.68:g} 0Z", fill, gold, width)
        for y, fill, width in ((104, black, 3), (91, black, 1), (72, "#176358", 2), (40, black, 2))
    )
    corners = around(2, mirrored(at(105, -155, fan)))
    star = at(0, 0, shape(_STAR, gold), 2.1)
    return _panel(0, black) + around(36, ray) + corners + steps + star + _frame(black, gold)


def _night() -> str:
    indigo, deep = "#2b2466", "#191545"
    stars = ""
    for n in range(12, 130):
        # A sunflower's spiral scatters evenly without looking like a grid.
        x, y = (17 * math.sqrt(n) * wave(n * 2.39996) for wave in (math.cos, math.sin))
        if y < -4:
            bright = at(x, y, shape(_STAR, GOLD), 0.55 + n % 4 / 10)
            stars += disc(x, y, 1.2 + n % 2 * 0.7, "#d5d2ff") if n % 3 else bright
    moon = shape("M-19-13A23 23 0 1 0 19-13A19.5 19.5 0 1 1-19-13Z", CREAM)
    ray = shape("M-6-29L0-53L6-29Z", GOLD) + at(0, 0, line("M0-34V-43", CREAM, 2), turn=15)
    sun = around(12, ray) + disc(0, 0, 27, GOLD, deep, 3) + disc(0, 0, 19, CREAM)
    sun += at(0, 0, shape(_STAR, GOLD), 1.5)
    glow = faded(0.07, "".join(disc(0, 0, radius, "#b9a8ff") for radius in (90, 120, 150)))
    sky = around(2, stars + disc(0, -114, 29, indigo, GOLD, 1) + at(0, -114, moon, 0.95))
    dial = disc(0, 0, 66, deep, GOLD, 2) + around(48, disc(0, -60, 1, CREAM))
    return _panel(0, indigo) + glow + sky + dial + sun + _frame(deep, GOLD)


def _garden() -> str:
    ground, green, rose = "#fbeed3", "#3f7f4f", "#d9485a"

    def bloom(colour: str, heart: str) -> str:
        petals = around(8, shape("M0 0C-14-12-9-25 0-25C9-25 14-12 0 0Z", colour, ground, 1.4))
        return petals + disc(0, 0, 9, heart, ground, 2)

    leaves = [
        (0, -52, 40), (0, -92, 32), (30, -46, 95), (47, -60, 100), (52, -68, -25), (62, -122, -50),
        (76, -122, 25), (56, 0, 48), (82, -62, 10), (82, -46, 150),
    ]  # fmt: skip
    quarter = line("M0 0V-120M0-30C40-40 66-66 68-104M30 0H84M44-56Q66-44 80-52", green, 2.6)
    for n, (x, y, turn) in enumerate(leaves):
        quarter += at(x, y, shape(_LEAF, "#79a85b" if n % 2 else green), 0.9, turn)
    quarter += at(68, -108, bloom("#3c6fb0", GOLD), 0.85) + at(80, -53, bloom(GOLD, rose), 0.55)
    quarter += dots("M26-140Q32-128 36-108", rose, 6, 11)
    tulip = shape("M0 14C-20 12-20-8-17-20L-7-11L0-25L7-11L17-20C20-8 20 12 0 14Z", rose)
    ends = at(0, -122, tulip) + at(88, 0, bloom(rose, GOLD), 0.48)
    middle = at(0, 0, bloom(rose, GOLD), 1.7) + at(0, 0, bloom("#f29a96", GOLD), 1, 22.5)
    return _panel(0, ground) + around(2, mirrored(quarter) + ends) + middle + _frame(green, ground)


def _tartan() -> str:
    sett = [(0, 34.0, "#10203f", 0.6), (0, 3, GOLD, 0.9), (24, 6, "#0f4d35", 0.8)]
    sett += [(45, 2.5, CREAM, 0.7), (66, 6, "#0f4d35", 0.8)]
    warp = "".join(
        faded(opacity, rect(x + repeat - width / 2, -180, width, 360, colour))
        for repeat in range(-180, 181, 90)
        for x, width, colour, opacity in sett
    )
    twill = "".join(f"M{x}-175l350 350" for x in range(-475, 126, 5))
    weave = warp + at(0, 0, warp, turn=90) + faded(0.16, line(twill, "#000000", 1.3))
    return _panel(0, "#c42a31") + weave + _panel(0, "none", "#10203f", 5)


def _tiles() -> str:
    clay, blue = "#d9772b", "#173f6b"
    eight = "M0-35L10.3-24.7H24.7V-10.3L35 0L24.7 10.3V24.7H10.3L0 35L-10.3 24.7H-24.7V10.3L-35 0"
    eight += "L-24.7-10.3V-24.7H-10.3Z"
    star = shape(eight, clay, CREAM, 3) + at(0, 0, shape(eight, CREAM), 0.62, 22.5)
    star += around(8, at(0, -3, shape(_LEAF, "#17808a"), 0.45)) + disc(0, 0, 3, clay)
    star += at(35, 35, shape(_STAR, GOLD), 1.1)
    wall = "".join(at(x, y, star) for x in range(-140, 141, 70) for y in range(-210, 211, 70))
    return _panel(0, blue) + wall + _frame(blue, CREAM)


_DESIGNS = {
    "lattice": _lattice,
    "rosette": _rosette,
    "waves": _waves,
    "deco": _deco,
    "night": _night,
    "garden": _garden,
    "tartan": _tartan,
    "tiles": _tiles,
}
