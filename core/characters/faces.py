"""The six likenesses."""

from kibitz.core.characters import drawing
from kibitz.core.characters.drawing import GOLD, INK, WHITE, dot, line, oval, pair, ring, shape

SHOULDERS = "M26 200C28 168 52 158 82 151Q100 172 118 151C148 158 172 168 174 200Z"


def _dots(radius: float, colour: str, *places: tuple[float, float]) -> str:
    return "".join(dot(x, y, radius, colour) for x, y in places)


PIP = drawing.Likeness(
    backdrop=("#3d9bd1", "#62b5e2"),
    skin=("#fcd5b4", "#eeb590"),
    iris="#3f8f5c",
    brow="#b04a1c",
    lip="#a8483e",
    head="M58 92C58 38 142 38 142 92V104C142 130 122 143 100 143S58 130 58 104Z",
    nose=oval(100, 110, 5.5, 4.2, "#f0a583") + oval(98.5, 108.6, 2, 1.3, WHITE, 0.6),
    clothes=shape("M38 200C40 172 58 160 83 153Q100 168 117 153C142 160 160 172 162 200Z", WHITE)
    + line("M56 171Q100 184 144 171M44 185Q100 198 156 185", "#dd4b3e", 7)
    + line("M83 154Q100 170 117 154", "#dd4b3e", 6)
    + pair(shape("M63 160L74 156L82 200H69Z", "#27508a"), dot(72.5, 179, 3, GOLD)),
    marks=pair(_dots(1.2, "#cf7f4e", (71, 110), (77, 113), (82, 109), (71, 116))),
    hair=shape(
        "M59 99C50 88 48 72 54 60L146 60C152 72 150 88 141 99C140 88 137 80 132 73"
        "Q124 74 118 67Q112 75 102 73L104 68Q94 76 82 72L84 68Q76 74 68 73C63 80 60 88 59 99Z",
        "#dc6a28",
    )
    + pair(shape("M55 66Q48 73 42 72Q45 80 54 81Z", "#dc6a28"))
    + drawing.moved(
        "rotate(-7 100 60)",
        shape("M54 63C52 16 148 16 146 63Q100 50 54 63Z", "#f7c531"),
        shape("M100 28C122 28 147 39 146 63L123 58Q121 38 100 28Z", "#27508a"),
        shape("M100 28C78 28 53 39 54 63L77 58Q79 38 100 28Z", "#dd4b3e"),
        shape("M51 63Q100 42 149 63Q152 69 145 68Q100 57 55 68Q48 69 51 63Z", "#1f3f70"),
        line("M100 28V21", INK, 2.4),
        oval(89, 20, 10, 2.8, WHITE),
        oval(111, 20, 10, 2.8, "#dd4b3e"),
        dot(100, 20, 2.8, "#f7c531"),
    ),
)

_CURLS = ((57, 84, 11), (58, 68, 13), (69, 54, 14), (87, 47, 15))
_LACE = _dots(5.4, WHITE, (73, 159), (78, 166), (85, 170), (93, 169))

MABEL = drawing.Likeness(
    backdrop=("#d9748f", "#e898ab"),
    skin=("#c48a60", "#a86f4a"),
    iris="#5a3620",
    brow="#e9e4ee",
    lip="#7d2638",
    head="M59 90C59 38 141 38 141 90C150 126 128 145 100 145S50 126 59 90Z",
    nose=shape("M92 111Q94 105 100 105T108 111Q107 116 100 116T92 111Z", "#935a39")
    + oval(98.5, 108.5, 2.6, 1.5, "#d39c74"),
    behind=line("M73 23L126 42M127 23L74 42", "#8a4a2a", 2.8)
    + pair(dot(73, 23, 3.4, GOLD))
    + oval(100, 32, 19, 15, "#cdc6da")
    + line("M88 29Q99 19 112 28", "#f3f0f7", 2.2),
    clothes=shape(SHOULDERS, "#6d4c9f")
    + line("M58 170L54 200M46 176L42 200M70 176L68 200", "#5b3d8a", 2.2)
    + line("M142 170L146 200M154 176L158 200M130 176L132 200", "#5b3d8a", 2.2)
    + shape("M82 151Q100 164 118 151L110 200H90Z", "#f6dfe4")
    + pair(shape("M83 148Q90 158 100 160L94 171L70 160Z", WHITE), _LACE)
    + oval(100, 165, 6.5, 7.5, GOLD)
    + oval(100, 165, 4, 5, "#2f9c95"),
    marks=pair(line("M84 116Q80 121 81 126", "#a86f4a", 1.6)),
    hair=pair(*(dot(x, y + 2.5, r, "#cdc6da") for x, y, r in _CURLS))
    + dot(100, 50, 14, "#cdc6da")
    + pair(*(dot(x, y, r - 0.5, "#f3f0f7") for x, y, r in _CURLS))
    + dot(100, 47, 14, "#f3f0f7")
    + pair(line("M53 68Q55 60 63 62M69 51Q75 44 82 49M53 85Q53 79 59 79", "#cdc6da", 2))
    + line("M94 46Q100 40 107 46", "#cdc6da", 2),
    front=pair(
        dot(81.5, 97, 13.5, WHITE, 0.13),
        ring(81.5, 97, 13.5, "#5b3d8a", 2.4),
        line("M68 95L59 93M95 96Q97 93 100 93", "#5b3d8a", 2.4),
        dot(56, 114, 4, WHITE),
    ),
    lashes=True,
    lip_width=3.2,
)

_MOUSTACHE = (
    "M100 111C88 105 80 116 70 116Q61 116 60 107C52 116 59 127 74 127C85 127 95 123 100 118Z"
)

OTTO = drawing.Likeness(
    backdrop=("#33508c", "#4c6cab"),
    skin=("#f5bd9c", "#e19a7b"),
    iris="#4b86b8",
    brow="#8f8582",
    lip="#9a3f3a",
    head="M59 88C59 40 141 40 141 88C143 100 147 110 146 120C144 142 120 149 100 149"
    "S56 142 54 120C53 110 57 100 59 88Z",
    nose=oval(100, 108, 9, 7.8, "#e2786a") + oval(97, 105, 3, 2, WHITE, 0.55),
    clothes=shape("M18 200C20 166 48 156 80 150H120C152 156 180 166 182 200Z", "#c4352f")
    + shape("M76 140H124V160Q100 171 76 160Z", "#1e2a4a")
    + line("M77 160Q100 171 123 160", GOLD, 2.6)
    + pair(
        line("M34 169v11M40 167v12M46 165v12M52 163v11M58 161v10", "#d6a238", 3.6),
        line("M35 166L66 155", GOLD, 8),
    )
    + _dots(3.2, GOLD, (100, 175), (100, 186))
    + shape("M118 168h11v9h-11Z", "#7cc0e8")
    + dot(123.5, 180, 5, GOLD),
    marks=line("M91 142Q100 145 109 142", "#e19a7b", 1.8),
    hair=pair(shape("M58 68Q47 78 53 86Q48 94 56 98L60 110Q67 104 64 92L67 70Z", "#e6e1dc"))
    + drawing.moved(
        "translate(0 -4)",
        shape("M60 60C46 52 44 43 52 37Q100 10 148 37C156 43 154 52 140 60Z", "#c4352f"),
        line("M57 39Q100 17 143 39", "#e2604f", 2.4),
        shape("M58 53Q100 43 142 53V70H58Z", "#1e2a4a"),
        shape("M54 71Q56 60 100 58T146 71Q100 77 54 71Z", "#141a2e"),
        line("M59 64Q100 54 141 64", GOLD, 2.8),
        pair(dot(95, 43, 4.6, GOLD), shape("M100 40L96 52H101Z", GOLD)),
        dot(100, 35.5, 4.6, GOLD),
    ),
    front=dot(118, 97, 12.5, WHITE, 0.2)
    + ring(118, 97, 12.5, "#c8922a", 2.6)
    + line("M130 101Q143 126 134 156", "#c8922a", 1.3)
    + pair(
        drawing.moved("translate(0 0.5)", shape(_MOUSTACHE, "#bfb2ac")),
        drawing.moved("translate(0 -1.5)", shape(_MOUSTACHE, WHITE)),
    ),
    brow_width=5.6,
    chagrin=drawing.CROSS,
    mouth_drop=6,
)

_GOGGLE = oval(81, 49, 16, 12.5, GOLD) + oval(81, 49, 12.5, 9, "#9fdcec")
_GLINT = line("M75 52L81 45M82 53L86 48", WHITE, 2.2)

JUNO = drawing.Likeness(
    backdrop=("#ea7f2c", "#f6a44f"),
    skin=("#f3c79b", "#dfa876"),
    iris="#5b3520",
    brow="#221d33",
    lip="#c23b45",
    head="M60 90C60 38 140 38 140 90V100C140 124 116 143 100 143S60 124 60 100Z",
    nose=line("M96 112Q100 115 104 112", "#c98a5a", 2.4),
    behind=shape(
        "M100 34C56 34 44 66 46 100Q46 120 36 128Q46 131 52 127Q52 135 47 140Q68 144 84 132H116"
        "Q132 144 153 140Q148 135 148 127Q154 131 164 128Q154 120 154 100C156 66 144 34 100 34Z",
        "#221d33",
    ),
    clothes=shape(SHOULDERS, "#74412a")
    + line("M100 170V200", GOLD, 2.4)
    + pair(shape("M80 149Q60 150 52 163Q56 173 68 172Q70 184 92 188L98 170Z", "#f6e5c4"))
    + shape("M114 156Q134 141 152 147T182 136L178 148L184 154Q164 166 148 159T116 164Z", "#12857f")
    + shape("M81 145Q100 157 119 145Q124 153 120 161Q100 176 80 161Q76 153 81 145Z", "#1aa8a0")
    + line("M85 156Q100 165 116 155", "#12857f", 2),
    marks=dot(124, 116, 1.3, "#7a4a30"),
    hair=shape(
        "M54 112C44 70 62 38 100 38S156 70 146 112Q136 98 134 72Q126 70 120 62"
        "C106 74 86 72 68 76Q63 92 54 112Z",
        "#221d33",
    )
    + shape("M121 60C102 69 80 62 62 72Q54 90 55 111Q66 94 69 77C88 72 108 75 121 60Z", "#1aa8a0")
    + line("M53 62Q100 36 147 62", "#74412a", 8)
    + line("M94 47H106", GOLD, 4)
    + pair(drawing.moved("rotate(-12 81 49)", _GOGGLE, _GLINT)),
    lashes=True,
    droop=3,
    lip_width=3.2,
    chagrin=drawing.CROSS,
)

FELIX = drawing.Likeness(
    backdrop=("#1f8a8c", "#4aaca6"),
    skin=("#9a6543", "#7f4f31"),
    iris="#4a2a18",
    brow="#d9d5d2",
    lip="#3d1a16",
    head="M60 84C58 22 142 22 140 84V104C140 130 120 146 100 146S60 130 60 104Z",
    nose=shape("M97 99H103L109 111Q108 116 100 116T91 111Z", "#6d4026")
    + oval(98.5, 109, 2.6, 1.8, "#ab7653"),
    behind=pair(
        *(dot(x, y, r, "#d9d5d2") for x, y, r in ((62, 56, 11), (51, 66, 11), (48, 80, 10))),
        dot(53, 91, 9, "#d9d5d2"),
        line("M47 66Q49 61 54 61M44 81Q44 76 49 75", "#aaa4a4", 1.8),
    ),
    clothes=shape(SHOULDERS, "#c9973c")
    + shape("M82 150Q100 160 118 150L100 200Z", WHITE)
    + pair(shape("M81 150L100 200H84L68 174L75 171L67 165Z", "#a57628"))
    + pair(shape("M100 168L84 160Q80 168 84 177Z", "#c4352f"), dot(88, 168, 1.5, WHITE))
    + dot(100, 168, 4, "#9c2623")
    + line("M131 179L133 169", INK, 3.4)
    + line("M124 180L142 178", "#a57628", 4),
    marks=shape(
        "M60 104Q63 122 74 130Q84 141 100 141T126 130Q137 122 140 104"
        "C145 136 124 158 100 158S55 136 60 104Z",
        "#d9d5d2",
    )
    + line("M90 147l1 4M100 148v5M110 147l-1 4", "#aaa4a4", 1.6),
    hair=line("M76 54Q83 45 95 44", "#b07b57", 4)
    + line("M84 62Q100 58 116 62M88 68Q100 65 112 68", "#7f4f31", 1.6),
    front=pair(
        shape("M68 86H95V102Q95 108 88 108H75Q68 108 68 102Z", WHITE, 0.14),
        line("M71 86H92Q95 86 95 90V101Q95 108 88 108H75Q68 108 68 101V90Q68 86 71 86Z", INK, 2.8),
        line("M68 92L59 91M95 93H100", INK, 2.8),
        shape("M100 114Q88 111 82 121Q92 122 100 119Z", "#d9d5d2"),
    ),
    brow_width=4.4,
    mouth_drop=3,
)

VERA = drawing.Likeness(
    backdrop=("#7a2a52", "#9c4270"),
    skin=("#e3ae84", "#c98f66"),
    iris="#3f7d72",
    brow="#2b2230",
    lip="#b5203a",
    head="M61 88C61 36 139 36 139 88V98C139 122 118 145 100 145S61 122 61 98Z",
    nose=line("M102 100L105 111Q101 115 96 113", "#b87c54", 2.2),
    behind=oval(112, 33, 25, 17, "#2b2230")
    + line("M100 24Q116 17 130 29", "#52445c", 2.2)
    + oval(100, 76, 49, 44, "#2b2230"),
    clothes=shape(
        "M28 200C30 172 46 162 68 157Q100 200 132 157C154 162 170 172 172 200Z", "#1d1a2b"
    )
    + pair(shape("M68 155Q78 177 100 181V192Q66 186 54 161Z", "#177a68"))
    + pair(_dots(3, WHITE, (84, 153), (86.5, 158.5), (90.5, 163), (95.5, 166)))
    + shape("M100 164L105 171L100 178L95 171Z", "#d42a45"),
    marks=pair(oval(81, 91, 9.5, 6.5, "#8b5a7c", 0.45)) + dot(119, 119, 1.4, "#5c3526"),
    hair=shape(
        "M58 98C46 60 68 34 100 34S154 60 142 98C138 84 128 76 120 58C106 72 72 62 58 98Z",
        "#2b2230",
    )
    + shape("M120 58C116 38 86 34 68 52C86 42 106 46 120 58Z", "#e9e4ee")
    + shape("M119 59C100 46 68 50 57 80C72 56 98 56 119 59Z", "#e9e4ee")
    + line("M126 52Q140 62 143 78", "#52445c", 2.2),
    front=pair(
        dot(57, 111, 2.4, GOLD),
        shape("M57 112L62.5 122L57 132L51.5 122Z", GOLD),
        shape("M57 116L60 122L57 128L54 122Z", "#177a68"),
    ),
    brow_width=2.6,
    lip_width=4.2,
    lashes=True,
    droop=6,
    chagrin=drawing.UNAMUSED,
)
