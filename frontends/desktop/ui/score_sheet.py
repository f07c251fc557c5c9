"""A score sheet: its table of figures, and the card on which it lies between hands."""

from collections.abc import Sequence

from kibitz.core.scene import Sheet
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import GOLD, INK, LINE, PAPER, SOFT_INK, faded
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.widgets import Item

# Lengths are in heights of the text.
_ROW, _PLACE, _LONGEST_NAME, _CELL, _TOTAL, _MARGIN = 1.75, 1.5, 11, 1.9, 3.1, 1
_TITLE, _NOTE, _BUTTONS, _LEAST_WIDTH = 2.2, 1.7, 2.9, 21.5
_TITLE_TEXT, _SMALL_TEXT = 1.35, 0.87


def height(sheet: Sheet, size: float) -> float:
    """Of the figures with their note."""
    return size * (_ROW * (len(sheet.rows) + 1) + (_NOTE if sheet.note else 0))


def width(ui: Surface, sheet: Sheet, size: float) -> float:
    """What the figures need, with their headings whole and their note on two lines at most."""
    note = ui.width(sheet.note, size * _SMALL_TEXT) * 0.55
    return max(_names(ui, sheet, size) + size + sum(_columns(ui, sheet, size)), note)


def figures(ui: Surface, box: Rect, sheet: Sheet, size: float) -> None:
    columns = _columns(ui, sheet, size)
    room = box.w - size - _names(ui, sheet, size)
    # They spread a little, or draw together before they crowd out the names.
    columns = [column * min(1.25, room / sum(columns)) for column in columns]
    line, box = box.cut_top(size * _ROW)
    for head, cell in zip(sheet.heads, _cells(line, columns, size), strict=True):
        ui.label(head, cell, SOFT_INK, size * _SMALL_TEXT, "right")
    for nth, row in enumerate(sheet.rows):
        line, box = box.cut_top(size * _ROW)
        ui.fill(line._replace(h=1), LINE)
        if row.winner:
            ui.fill(line, faded(GOLD, 0.45))
            ui.fill(line._replace(w=size / 4), INK)
        told = [f"{head}: {text}" for head, text in zip(sheet.heads, row.cells, strict=True)]
        label = ", ".join([str(row.place), row.name, *told])
        ui.add(Control(f"sheet row {nth}", "row", label, line, selected=row.winner))
        cells = _cells(line, columns, size)
        place, name = line.cut_left(size * _PLACE)
        ui.text(str(row.place), place, SOFT_INK, size, "centre")
        end = cells[0].x if cells else line.right
        ui.text(row.name, name._replace(w=end - name.x), INK, size, bold=True)
        for text, cell in zip(row.cells, cells, strict=True):
            ui.text(text, cell, INK, size, "right", bold=cell is cells[-1])
    ui.fill(box._replace(h=1), LINE)
    ui.label(sheet.note, box.cut_top(size * _NOTE + 2)[0].moved(0, 2), SOFT_INK, size * _SMALL_TEXT)


def draw(
    ui: Surface, area: Rect, middle: Point, sheet: Sheet, size: float, buttons: Sequence[Item]
) -> None:
    """As near to `middle` as the `area` allows. The last button is the main one."""
    title_width = ui.width(sheet.title, size * _TITLE_TEXT, True)
    row_width = sum(ui.width(item.title, size, True) + 2.5 * size for item in buttons)
    needed = max(width(ui, sheet, size), title_width, row_width) + 2 * size * _MARGIN
    across = min(max(needed, size * _LEAST_WIDTH), area.w - 16)
    tall = height(sheet, size) + size * (_TITLE + _MARGIN * 1.6 + (_BUTTONS if buttons else 0))
    card = Rect(*middle, 0, 0).middle(across, tall)
    card = card.moved(0, max(area.y - card.y, min(0, area.bottom - 8 - card.bottom)))
    ui.shadow(card, 14, 0.45)
    ui.fill(card, PAPER, size * 0.8)
    ui.add(Control("score sheet", "status", sheet.title, card))
    title, box = card.inset(size * _MARGIN, size * _MARGIN * 0.8).cut_top(size * _TITLE)
    ui.label(sheet.title, title, INK, size * _TITLE_TEXT, bold=True)
    figures(ui, box, sheet, size)
    foot = box.cut_bottom(size * 2.2)[0]
    for item in reversed(buttons):
        place, foot = foot.cut_right(ui.width(item.title, size, True) + 2 * size, size / 2)
        widgets.button(ui, item, place, "main" if item is buttons[-1] else "plain", size)


def _names(ui: Surface, sheet: Sheet, size: float) -> float:
    """The width of the places and names."""
    widest = max((ui.width(row.name, size, True) for row in sheet.rows), default=0)
    return size * _PLACE + min(widest, size * _LONGEST_NAME)


def _columns(ui: Surface, sheet: Sheet, size: float) -> list[float]:
    """Their widths, with the total last."""
    least = [_CELL] * (len(sheet.heads) - 1) + [_TOTAL]
    heads = [ui.width(head, size * _SMALL_TEXT) + size / 2 for head in sheet.heads]
    return [max(size * each, head) for each, head in zip(least, heads, strict=False)]


def _cells(line: Rect, columns: list[float], size: float) -> list[Rect]:
    rest, cells = line.inset(size / 2, 0), []
    for column in reversed(columns):
        cell, rest = rest.cut_right(column)
        cells.append(cell)
    return cells[::-1]
