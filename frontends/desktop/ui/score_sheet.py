"""A score sheet: its table of figures, and the card on which it lies between hands."""

from collections.abc import Sequence

from kibitz.core.scene import Sheet
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import GOLD, INK, LINE, PAPER, SOFT_INK, faded
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.widgets import Item

# Lengths are in heights of the text.
_ROW, _PLACE, _NAME, _CELL, _TOTAL, _MARGIN = 1.75, 1.5, 7, 1.9, 3.1, 1
_TITLE, _NOTE, _BUTTONS, _LEAST_WIDTH = 2.2, 1.7, 2.9, 21.5
_TITLE_TEXT, _SMALL_TEXT = 1.35, 0.87


def height(sheet: Sheet, size: float) -> float:
    """Of the figures with their note."""
    return size * (_ROW * (len(sheet.rows) + 1) + (_NOTE if sheet.note else 0))


def figures(ui: Surface, box: Rect, sheet: Sheet, size: float) -> None:
    line, box = box.cut_top(size * _ROW)
    for head, cell in zip(sheet.heads, _cells(line, len(sheet.heads), size), strict=True):
        ui.text(head, cell, SOFT_INK, size * _SMALL_TEXT, "right")
    for row in sheet.rows:
        line, box = box.cut_top(size * _ROW)
        if row.winner:
            ui.fill(line, faded(GOLD, 0.45))
        ui.fill(line._replace(h=1), LINE)
        cells = _cells(line, len(row.cells), size)
        place, name = line.cut_left(size * _PLACE)
        ui.text(str(row.place), place, SOFT_INK, size, "centre")
        room = (cells[0].x if cells else line.right) - name.x
        ui.text(row.name, name._replace(w=room), INK, size, bold=True)
        for text, cell in zip(row.cells, cells, strict=True):
            ui.text(text, cell, INK, size, "right", bold=cell is cells[-1])
    ui.fill(box._replace(h=1), LINE)
    ui.text(sheet.note, box.cut_top(size * _NOTE)[0].moved(0, 2), SOFT_INK, size * _SMALL_TEXT)


def draw(
    ui: Surface, area: Rect, middle: Point, sheet: Sheet, size: float, buttons: Sequence[Item]
) -> None:
    """As near to `middle` as the `area` allows. The last button is the main one."""
    across = _PLACE + _NAME + _CELL * (len(sheet.heads) - 1) + _TOTAL + 2 * _MARGIN
    title_width = ui.width(sheet.title, size * _TITLE_TEXT, True) + 2 * size * _MARGIN
    width = min(max(size * across, size * _LEAST_WIDTH, title_width), area.w - 16)
    tall = height(sheet, size) + size * (_TITLE + _MARGIN * 1.6 + (_BUTTONS if buttons else 0))
    card = Rect(*middle, 0, 0).middle(width, tall)
    card = card.moved(0, max(area.y - card.y, min(0, area.bottom - 8 - card.bottom)))
    ui.shadow(card, 14, 0.45)
    ui.fill(card, PAPER, size * 0.8)
    ui.add(Control("score sheet", "status", sheet.title, card))
    title, box = card.inset(size * _MARGIN, size * _MARGIN * 0.8).cut_top(size * _TITLE)
    ui.text(sheet.title, title, INK, size * _TITLE_TEXT, bold=True)
    figures(ui, box, sheet, size)
    foot = box.cut_bottom(size * 2.2)[0]
    for item in reversed(buttons):
        place, foot = foot.cut_right(ui.width(item.title, size, True) + 2 * size, size / 2)
        widgets.button(ui, item, place, "main" if item is buttons[-1] else "plain", size)


def _cells(line: Rect, count: int, size: float) -> list[Rect]:
    """From the left, with the total last. They draw together before they crowd out the name."""
    total, rest = line.inset(size / 2, 0).cut_right(size * _TOTAL)
    each = min(size * _CELL * 1.3, (rest.w - size * (_PLACE + _NAME - 1)) / max(1, count - 1))
    others = [Rect(rest.right - each * nth, line.y, each, line.h) for nth in range(1, count)]
    return [*reversed(others), total][:count]
