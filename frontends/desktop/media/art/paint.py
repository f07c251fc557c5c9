"""The colours that the drawings share."""

PAPER, EDGE, INK, WHITE = "#fffefb", "#9397a0", "#1d2030", "#ffffff"
BLACK = "#000000"
GOLD, DARK_GOLD, CREAM = "#f2b939", "#c98a1b", "#fdf3d8"
RED, ORANGE, GREEN = "#d4283a", "#ea7a26", "#23804f"
BLUE, NAVY, STEEL = "#3b6fc4", "#233769", "#b9c5d6"
