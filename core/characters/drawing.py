"""The house style of the portraits: the medallion, the head, and the features that move.

The picture is 200 units square. The head is centred on x = 100, with the eyes at y = 96, the mouth
at y = 122 and the chin near y = 144.
"""

from dataclasses import dataclass, replace

INK = "#33202a"
GOLD = "#efc45c"
WHITE = "#fffaf0"


def shape(path: str, colour: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{colour}" opacity="{opacity}"/>'


def line(path: str, colour: str, width: float, opacity: float = 1) -> str:
    stroke = f'stroke="{colour}" stroke-width="{width}"'
    return f'<path d="{path}" fill="none" {stroke} opacity="{opacity}"/>'


def oval(x: float, y: float, rx: float, ry: float, colour: str, opacity: float = 1) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{colour}" opacity="{opacity}"/>'


def dot(x: float, y: float, radius: float, colour: str, opacity: float = 1) -> str:
    return oval(x, y, radius, radius, colour, opacity)


def ring(x: float, y: float, radius: float, colour: str, width: float) -> str:
    stroke = f'stroke="{colour}" stroke-width="{width}"'
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="none" {stroke}/>'


def moved(transform: str, *parts: str) -> str:
    return f'<g transform="{transform}">{"".join(parts)}</g>'


def mirrored(*parts: str) -> str:
    return moved("matrix(-1 0 0 1 200 0)", *parts)


def pair(*parts: str) -> str:
    """The parts and their mirror image."""
    return "".join(parts) + mirrored(*parts)


def inside(name: str, outline: str, *parts: str) -> str:
    """Clips the parts to an outline. The name must be unique in the picture."""
    clip = f'<clipPath id="{name}">{outline}</clipPath>'
    return f'{clip}<g clip-path="url(#{name})">{"".join(parts)}</g>'


def sparkle(x: float, y: float, size: float, colour: str) -> str:
    star = "M0-1Q.15-.15 1 0Q.15.15 0 1Q-.15.15-1 0Q-.15-.15 0-1Z"
    return moved(f"translate({x} {y}) scale({size})", shape(star, colour))


@dataclass(frozen=True)
class Expression:
    pose: str
    """How the head is turned, as an SVG transform."""
    brows: tuple[str, str]
    """Both are drawn over the left eye, and the second is then mirrored."""
    gaze: tuple[float, float]
    lids: tuple[float, float]
    """The height of the upper lid at the outer and the inner corner; 86 is wide open."""
    lips: str
    open_lips: str
    blush: float
    aside: str = ""
    """A sign beside the head, which tells the mood when the portrait is small."""


EXPRESSIONS = {
    "calm": Expression(
        pose="rotate(0)",
        brows=("M73 82Q81 77 90 80",) * 2,
        gaze=(0, 0),
        lids=(86, 86),
        lips="M88 122Q100 131 112 122",
        open_lips="M89 121Q100 123 111 121C111 138 89 138 89 121Z",
        blush=0.3,
    ),
    "thinking": Expression(
        pose="rotate(-6 100 140)",
        brows=("M73 83Q82 82 91 85", "M73 79Q81 71 90 76"),
        gaze=(2.8, -2.6),
        lids=(86, 86),
        lips="M96 127Q103 124 110 124",
        open_lips="M94 126C94 118 110 118 110 126C110 137 94 137 94 126Z",
        blush=0.2,
        aside=dot(157, 108, 3, WHITE) + dot(166, 98, 4.8, WHITE) + dot(173, 81, 8, WHITE),
    ),
    "pleased": Expression(
        pose="rotate(4 100 140)",
        brows=("M73 80Q81 73 90 77",) * 2,
        gaze=(0, -0.5),
        lids=(86, 86),
        lips="M84 119Q100 123 116 119C112 135 88 135 84 119Z",
        open_lips="M83 118Q100 122 117 118C116 144 84 144 83 118Z",
        blush=0.55,
        aside=sparkle(26, 84, 12, WHITE) + sparkle(32, 110, 6, WHITE) + sparkle(175, 104, 9, WHITE),
    ),
    "put out": Expression(
        pose="rotate(-2 100 140) translate(0 2)",
        brows=("M72 86Q83 85 91 77",) * 2,
        gaze=(-1, 2),
        lids=(96, 89),
        lips="M89 129Q100 119 111 129",
        open_lips="M88 132C88 117 112 117 112 132Q112 135 108 134Q100 132 92 134Q88 135 88 132Z",
        blush=0.2,
        aside=moved(
            "translate(-7 34) scale(.92)",
            shape("M24 78A6.5 6.5 0 0 1 25 65A9.5 9.5 0 0 1 44 65A6.5 6.5 0 0 1 45 78Z", "#dfe5f0"),
            line("M28 83l-2 6M36 83l-3 10M44 83l-2 6", "#dfe5f0", 2.4),
        ),
    ),
}
SORRY = EXPRESSIONS["put out"]
CROSS = replace(SORRY, brows=("M72 80Q82 81 92 87",) * 2, lids=(88, 95))
UNAMUSED = replace(
    SORRY,
    pose="rotate(3 100 140)",
    brows=("M73 84Q82 83 91 86", "M73 78Q81 72 90 79"),
    gaze=(-3, 1),
    lids=(95, 95),
    lips="M92 127Q100 123 108 127",
    open_lips="M92 128C92 120 108 120 108 128C108 133 92 133 92 128Z",
)


@dataclass(frozen=True, kw_only=True)
class Likeness:
    """One character's looks. Calling it draws the portrait, so it is a `Face`."""

    backdrop: tuple[str, str]
    """The field, and the halo behind the head."""
    skin: tuple[str, str]
    """In the light and in the shade."""
    iris: str
    brow: str
    lip: str
    head: str
    """The outline of the head."""
    nose: str
    clothes: str
    behind: str = ""
    """Hair that falls behind the head and neck."""
    marks: str = ""
    """What lies on the skin, under the features: freckles, wrinkles, a beard."""
    hair: str
    front: str = ""
    """What is worn over the features: glasses, a moustache."""
    brow_width: float = 3.2
    lip_width: float = 2.6
    mouth_drop: float = 0
    lashes: bool = False
    droop: float = 0
    """How far the upper lids hang at rest."""
    chagrin: Expression = SORRY
    """How this character looks when put out."""

    def __call__(self, mood: str, blinking: bool, mouth_open: bool) -> str:
        look = self.chagrin if mood == "put out" else EXPRESSIONS[mood]
        (left_brow, right_brow), (outer, inner) = look.brows, look.lids
        lids = (outer + self.droop, inner + self.droop) if mood == "calm" else look.lids
        (ground, halo), (skin, shade) = self.backdrop, self.skin
        pose = f"translate(0 3) {look.pose}"
        lips = look.open_lips if mouth_open else look.lips
        outline = shape(self.head, skin)
        head = moved(
            pose,
            pair(oval(58, 102, 8, 10, skin), line("M59 98Q53 99 57 107", shade, 2.2)),
            shape(self.head, shade),
            inside("head", outline, moved("translate(-4.5 -2.5)", outline)),
            pair(oval(74, 113, 9, 6.5, "#ee5f5b", look.blush)),
            self.marks,
            self._eye("left", look.gaze, lids, mood, blinking),
            mirrored(self._eye("right", (-look.gaze[0], look.gaze[1]), lids, mood, blinking)),
            moved(f"translate(0 {self.mouth_drop})", self._mouth(lips, mood)),
            self.hair,
            line(left_brow, self.brow, self.brow_width),
            mirrored(line(right_brow, self.brow, self.brow_width)),
            self.front,
            self.nose,
        )
        figure = moved(
            "translate(100 104) scale(1.06) translate(-100 -104)",
            moved(pose, self.behind),
            shape("M85 125V152Q80 158 66 160V200H134V160Q120 158 115 152V125Z", skin),
            shape("M85 125V146Q98 158 115 151V125Z", shade),
            self.clothes,
            head,
        )
        field = dot(100, 100, 95, ground)
        picture = inside("field", field, field, dot(100, 96, 72, halo), figure, look.aside)
        rim = ring(100, 100, 96.5, "#a87a2c", 6) + ring(100, 100, 96.5, GOLD, 3.6)
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200" width="200" '
            f'height="200" stroke-linecap="round" stroke-linejoin="round">{picture}{rim}</svg>'
        )

    def _eye(
        self, name: str, gaze: tuple[float, float], lids: tuple[float, float], mood: str, shut: bool
    ) -> str:
        lash = line("M74.5 95l-4-3", INK, 2.2) if self.lashes else ""
        if shut:
            lid = "M74 98Q82 88 90 98" if mood == "pleased" else "M74 96Q82 104 90 96"
            return line(lid, INK, 2.8) + lash
        x, y = 82.6 + gaze[0], 96 + gaze[1]
        # The light comes from the left, also in the eye that is drawn mirrored.
        glint = -1.8 if name == "left" else 1.8
        outer, inner = lids
        sill = "Q82 96 72 104" if mood == "pleased" else "V108H72"
        opening = shape(f"M72 {outer}L92 {inner}V104{sill}Z", WHITE)
        white = oval(82, 96, 7.8, 8.2, WHITE)
        ball = dot(x, y, 6, self.iris), dot(x, y, 3.8, INK), dot(x + glint, y - 1.8, 1.6, "#fff")
        socket = oval(82, 95, 8.8, 9.2, INK)
        rim = inside(f"{name}-lash", shape("M70 80H94V97H70Z", INK), socket)
        eye = inside(f"{name}-lids", opening, rim, inside(f"{name}-ball", white, white, *ball))
        return eye + inside(f"{name}-lid", socket, line(f"M72 {outer}L92 {inner}", INK, 2.2)) + lash

    def _mouth(self, lips: str, mood: str) -> str:
        if not lips.endswith("Z"):
            return line(lips, self.lip, self.lip_width + 0.4)
        hollow = shape(lips, "#5c1f2b")
        teeth = "" if mood == "thinking" else shape("M80 112H120V123Q100 128 80 123Z", WHITE)
        mouth = inside("mouth", hollow, hollow, oval(101, 136, 9, 6, "#ec7c7c"), teeth)
        return mouth + line(lips, self.lip, self.lip_width - 1)
