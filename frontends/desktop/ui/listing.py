"""A list of rows in columns, one of which may be chosen."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct, field

from kibitz.frontends.desktop.ui import columns
from kibitz.frontends.desktop.ui.canvas import TEXT
from kibitz.frontends.desktop.ui.colours import (
    ACCENT,
    INK,
    LINE,
    PAPER,
    SOFT_INK,
    WHITE,
    Colour,
    faded,
)
from kibitz.frontends.desktop.ui.columns import HEADING, NOTE, PADDING, Cell, Column, Need
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Control, Press, Scroll, Surface
from kibitz.frontends.desktop.ui.widgets import ROW

TALL_ROW = 44
"""For cells with notes."""
_DOUBLE_CLICK = 0.4
_ICON = 22
_PERCENTAGE = 42
_SHRUNK = 0.9
"""The share of its width on which a cell surely keeps to one line."""
_MEASURED = 30
"""How many rows are measured, from the first that is in sight."""

Cells = Sequence[str | Cell]


class Listing(Struct):
    id: str
    label: str
    columns: Sequence[Column]
    chosen: int = 0
    empty: str = ""
    """What it says while it has no rows."""
    choose: Callable[[int], object] = lambda row: None
    enter: Callable[[], object] | None = None
    """For a double click, or the Enter key."""
    one_click: bool = False
    """Whether a single click does as much."""
    icon: Callable[[Surface, Rect, int], object] | None = None
    """Draws a small picture before a row."""
    indent: Callable[[int], float] | None = None
    """How far a row is set in."""
    ruled: int = -1
    """The row that has a line under it."""
    row: float = ROW
    """The height of each, unless some need another line."""
    height: float = ROW
    """The height that each had when it was last drawn."""
    scroll: Scroll = field(default_factory=Scroll)
    key: Callable[[str], bool] = lambda name: False
    """Takes a key as if the list had the focus. It is set when the list is drawn."""
    _pressed_row: int = -1
    _pressed_at: float = 0
    _needs: list[Need] = field(default_factory=list)
    _measured: set[tuple[float, int, Cell]] = field(default_factory=set)
    _widths: list[float] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.height = self.row

    def reset(self) -> None:
        """For other rows: none is chosen, and the next click is no double click."""
        self.chosen, self.scroll.offset, self._pressed_row = -1, 0, -1

    def draw(self, ui: Surface, box: Rect, rows: Sequence[Cells]) -> None:
        ui.fill(box, WHITE, 6)
        ui.outline(box, LINE, 6)
        inner = box.inset(3)
        self._measure(ui, rows, inner.w - 12 - (_ICON + 4 if self.icon else 0))
        height = self.height
        if any(titles := [column.title for column in self.columns]):
            head, inner = inner.cut_top(26)
            self._cells(ui, head, titles, SOFT_INK, HEADING)
        self.chosen, page = min(self.chosen, max(0, len(rows) - 1)), max(1, int(inner.h / height))

        def go(row: int) -> None:
            self.chosen = row = max(0, min(len(rows) - 1, row))
            top = max(self.scroll.offset, (row + 1) * height - inner.h)
            self.scroll.offset = min(top, row * height)
            self.choose(row)

        def key(name: str) -> bool:
            steps = {"Up": -1, "Down": 1, "PageUp": -page, "PageDown": page}
            if step := {**steps, "Home": -len(rows), "End": len(rows)}.get(name):
                go(self.chosen + step)
            elif name == "Enter" and self.enter and self.chosen >= 0:
                self.enter()
                return True
            return bool(step)

        def pressed(row: int, press: Press) -> None:
            double = self._pressed_row == row and ui.now - self._pressed_at < _DOUBLE_CLICK
            self._pressed_row, self._pressed_at, ui.focus = row, ui.now, self.id
            go(row)
            if (double or self.one_click) and self.enter:
                self.enter()

        self.key = key
        ui.ring(ui.add(Control(self.id, "list", self.label, box, key=key, focusable=bool(rows))))
        self.scroll.height = len(rows) * height
        with ui.scrolled(self.id, inner, self.scroll) as area:
            first = int(self.scroll.offset / height)
            for row in range(first, min(len(rows), first + page + 2)):
                place = Rect(area.x, area.y + row * height, area.w, height)
                label = ", ".join(_cell(each).text for each in rows[row])
                line = Control(f"{self.id} {row + 1}", "row", label, place, parent=self.id)
                line.value = self._spoken(rows[row])
                line.selected, line.press = row == self.chosen, partial(pressed, row)
                if line.selected or ui.hovered(line.id):
                    ground = place._replace(w=inner.w) if self.scroll.height <= inner.h else place
                    ui.fill(ground, ACCENT if line.selected else PAPER, 4)
                cells = ui.add(line).box.cut_left(self.indent(row) if self.indent else 0)[1]
                self._cells(ui, cells, rows[row], WHITE if line.selected else INK, TEXT)
                if self.row == TALL_ROW and not line.selected:
                    ui.fill(place.inset(7, 0).cut_bottom(1)[0], faded(LINE, 0.45))
                if row == self.ruled:
                    ui.fill(Rect(inner.x + 6, place.bottom, inner.w - 12, 1), LINE)
                if self.icon:
                    self.icon(ui, Rect(place.x + 6, place.y, _ICON, height), row)
        if not rows:
            ui.label(self.empty, box.inset(10), SOFT_INK, align="centre")

    def _spoken(self, row: Cells) -> str:
        """Each cell after its heading, since a bare figure says little."""
        if len(row) == 1:
            return ""
        told = []
        for cell, column in zip(map(_cell, row), self.columns, strict=True):
            if text := ", ".join(filter(None, [cell.text, cell.note])):
                told.append(f"{column.title}: {text}" if column.title else text)
        return "; ".join(told)

    def _measure(self, ui: Surface, rows: Sequence[Cells], room: float) -> None:
        """Needs only grow, so that the columns do not sway as the list scrolls."""
        needs = self._needs or [columns.need(ui, column.title, HEADING) for column in self.columns]
        has_notes, first = self.row == TALL_ROW, max(0, int(self.scroll.offset / self.height))
        for row in rows[first : first + _MEASURED]:
            for nth, cell in enumerate(map(_cell, row)):
                if (ui.scale, nth, cell) not in self._measured:
                    self._measured.add((ui.scale, nth, cell))
                    need = columns.cell_need(ui, cell, has_notes=has_notes)
                    needs[nth] = needs[nth].including(need)
        self._needs, self._widths = needs, columns.widths(self.columns, needs, room)
        pairs = zip(needs, self._widths, strict=True)
        wraps = any(need.whole * _SHRUNK > width for need, width in pairs)
        height = max(self.row, TALL_ROW + 12 if has_notes else ROW + 2) if wraps else self.row
        self.scroll.offset *= height / self.height
        self.height = height

    def _cells(self, ui: Surface, box: Rect, row: Cells, ink: Colour, size: float) -> None:
        box = box.cut_left(_ICON + 4)[1] if self.icon else box
        cells = list(map(_cell, row))
        has_notes = any(cell.note for cell in cells)
        for cell, column, width in zip(cells, self.columns, self._widths, strict=True):
            place, box = box.cut_left(min(width, box.w))
            place = place.inset(PADDING, 0)
            if has_notes:
                place, below = place.inset(0, 3).cut_top(20)
                ui.text(cell.text, place, ink, size, column.align)
                ui.label(cell.note, below, faded(ink, 0.75), NOTE, column.align)
            else:
                ui.label(cell.text, place, ink, size, column.align)
            track = place.cut_right(_PERCENTAGE)[1].cut_left(14)[1]
            if cell.share is not None and track.w > 16:
                _bar(ui, track, cell.share, ink)


def _cell(content: str | Cell) -> Cell:
    return Cell(content) if isinstance(content, str) else content


def _bar(ui: Surface, box: Rect, share: float, ink: Colour) -> None:
    track = box.middle(box.w, 8)
    ui.fill(track, faded(ink, 0.14), 4)
    if share:
        ui.fill(track._replace(w=max(8, track.w * share)), ACCENT if ink == INK else ink, 4)
