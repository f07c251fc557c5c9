"""The columns and cells of a list, and how wide each column must be."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.frontends.desktop.ui.canvas import SQUEEZE, TEXT, Align, Canvas

HEADING, NOTE, PADDING = 13, 12.5, 7
_LONGEST = 320
"""No cell asks for more, so that one long name cannot crowd out the other columns."""


class Column(NamedTuple):
    title: str
    share: float = 1
    """Of the width, as long as every column then has room."""
    align: Align = "left"


class Cell(NamedTuple):
    """For more than plain text."""

    text: str
    note: str = ""
    """A smaller line below."""
    share: float | None = None
    """How full a bar beside it is."""


class Need(NamedTuple):
    """The widths that some text needs."""

    least: float = 0
    """When it is shrunk, and on two lines if it may be."""
    whole: float = 0

    def including(self, other: "Need") -> "Need":
        return Need(max(self.least, other.least), max(self.whole, other.whole))


def need(ui: Canvas, text: str, size: float, *, wraps: bool = True) -> Need:
    whole = least = min(_LONGEST, ui.width(text, size))
    if wraps:
        cuts = [at for at, char in enumerate(text[:100]) if char == " "]
        for cut in sorted(cuts, key=lambda at: abs(at - len(text) / 2))[:2]:
            least = min(least, max(ui.width(text[:cut], size), ui.width(text[cut + 1 :], size)))
    return Need(least * (SQUEEZE + 0.03) + 2 * PADDING, whole + 2 * PADDING + 1)


def cell_need(ui: Canvas, cell: Cell, *, has_notes: bool) -> Need:
    return need(ui, cell.text, TEXT, wraps=not has_notes).including(need(ui, cell.note, NOTE))


def widths(columns: Sequence[Column], needs: Sequence[Need], room: float) -> list[float]:
    """By their shares if that suits them all. If not, those with room to spare give it up."""
    unit = room / sum(column.share for column in columns)
    least, whole = [need.least for need in needs], [need.whole for need in needs]
    ample = [max(column.share * unit, width) for column, width in zip(columns, whole, strict=True)]
    steps = (whole, ample), (least, whole), ([0.0] * len(least), least)
    narrow, wide = next((step for step in steps if sum(step[0]) <= room), steps[-1])
    share = (room - sum(narrow)) / max(1, sum(wide) - sum(narrow))
    return [low + (high - low) * share for low, high in zip(narrow, wide, strict=True)]
