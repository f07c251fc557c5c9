"""The review of a game against opponents: the strip that goes through the person's worst moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kibitz.core.ai.slips import Slip
from kibitz.core.text import _, pgettext
from kibitz.frontends import lessons
from kibitz.frontends.desktop.screens import bars
from kibitz.frontends.desktop.screens.guide import Pin, Viewer
from kibitz.frontends.desktop.screens.play import lights
from kibitz.frontends.desktop.table.drawing import Light
from kibitz.frontends.desktop.table.labels import fitted
from kibitz.frontends.desktop.table.lights import WORSE, sign
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import CHROME, MINT, WHITE, faded
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import Item

_SIZE, _LINE, _WIDEST = 15, 21, 940
_NARROW = 640
_KEYS = {"Up": -1, "PageUp": -1, "Down": 1, "PageDown": 1}
# Translators: a slip is a poor move.
_TITLE = _("Slip {nth} of {all}")
_ORDER, _BACK = _("Worst first"), _("Back to the Slip")
_PREVIOUS, _NEXT = pgettext("slip", "Previous"), pgettext("slip", "Next")


class Slips:
    """A `Guide`. It begins at the first of `slips`, which is the worst."""

    def __init__(self, viewer: Viewer, slips: Sequence[Slip]) -> None:
        self._viewer, self._slips = viewer, slips
        line = viewer.past.last.step.line()
        self._positions = [line[slip.number - 1] for slip in slips]
        self._alternatives = [viewer.past.alternatives(slip) for slip in slips]
        self._show(0)

    def lit(self) -> list[Light]:
        if not self._is_there:
            return []
        played, better = self._alternatives[self._shown]
        if played.target == better.target:
            played, better = replace(played, target=None), replace(better, target=None)
        # A card that both moves take was no part of the slip.
        inks = {spot: WORSE for spot, _ink in lights(played)}
        inks |= {spot: MINT for spot, _ink in lights(better)}
        return list(inks.items())

    def pins(self) -> list[Pin]:
        pins = []
        for index, slip in enumerate(self._slips):
            at, title = self._viewer.place_of(self._positions[index]), self._title(index)
            pins.append(Pin(f"slip {index}", title, at, WORSE, f"{title}. {slip.judgement.why}"))
        return pins

    def tip(self) -> str:
        return _("Up and Down go from slip to slip, Left and Right step, and Escape goes back.")

    def key(self, key: str) -> bool:
        if key in _KEYS:
            self._show(self._shown + _KEYS[key])
        return key in _KEYS

    def draw(self, ui: Surface, area: Rect) -> Rect:
        if (position := self._viewer.play.step) in self._positions:
            self._shown = self._positions.index(position)
        width, title = min(area.w - 28, _WIDEST), self._title(self._shown)
        title_width = ui.width(self._title(len(self._slips) - 1), _SIZE + 1, bold=True)
        title_width = max(title_width, ui.width(_ORDER, _SIZE - 2)) + 22
        # In a narrow strip, the title and the buttons have a row to themselves.
        is_narrow = width < _NARROW
        indent, top = (0, _LINE + 11) if is_narrow else (title_width, 0)
        whys = [ui.wrap(slip.judgement.why, width - indent, _SIZE) for slip in self._slips]
        # The table keeps its size from one slip to the next.
        height = top + _LINE * (2 + max(map(len, whys)))
        strip, rest = area.cut_bottom(height + 14)
        ui.fill(strip, CHROME)
        whole = strip.middle(width, height)
        moves, sentence = whole.cut_top(top)[1].cut_left(indent)[1].cut_top(2 * _LINE)
        heading = Rect(whole.x, whole.y, title_width, top or _LINE)
        ui.text(title, heading, WHITE, _SIZE + 1, bold=True)
        wide = max(ui.width(_BACK) + 20, ui.width(_PREVIOUS) + ui.width(_NEXT) + 46)
        if is_narrow:
            buttons = whole.cut_top(top)[0].cut_right(wide)[0]
        else:
            ui.text(_ORDER, heading.moved(0, _LINE), bars.QUIET, _SIZE - 2)
            buttons, moves = moves.cut_right(wide, 10)
        self._draw_buttons(ui, buttons.middle(wide, 28))
        strength = 1 if self._is_there else 0.5
        self._draw_moves(ui, moves, strength)
        for line in whys[self._shown]:
            row, sentence = sentence.cut_top(_LINE)
            ui.text(line, row, faded(WHITE, strength), _SIZE)
        return rest

    def _draw_moves(self, ui: Surface, box: Rect, strength: float) -> None:
        """Each has the sign that its cards have."""
        played, better = self._alternatives[self._shown]
        label_width = max(ui.width(lessons.PLAYED, _SIZE), ui.width(lessons.BETTER, _SIZE)) + 2
        for label, spots, ink in [(lessons.PLAYED, played, WORSE), (lessons.BETTER, better, MINT)]:
            row, box = box.cut_top(_LINE)
            swatch, row = row.cut_left(18, 6)
            sign(ui, swatch.middle(18, 18), ink)
            place, row = row.cut_left(label_width, 8)
            ui.text(label, place, faded(bars.QUIET, strength), _SIZE)
            size = fitted(ui, spots.text, _SIZE, row.w, bold=True)
            ui.text(spots.text, row, faded(WHITE, strength), size, bold=True)

    def _draw_buttons(self, ui: Surface, box: Rect) -> None:
        back, again, on = (partial(self._show, self._shown + step) for step in (-1, 0, 1))
        if not self._is_there:
            widgets.button(ui, Item("this slip", _BACK, again), box, "bar")
        elif len(self._slips) > 1:
            left, right = box.cut_left((box.w + ui.width(_PREVIOUS) - ui.width(_NEXT)) / 2 - 3, 6)
            widgets.button(ui, Item("previous slip", _PREVIOUS, back), left, "bar")
            widgets.button(ui, Item("next slip", _NEXT, on), right, "bar")

    @property
    def _is_there(self) -> bool:
        return self._viewer.play.step is self._positions[self._shown]

    def _title(self, index: int) -> str:
        return _TITLE.format(nth=index + 1, all=len(self._slips))

    def _show(self, index: int) -> None:
        self._shown = index % len(self._slips)
        self._viewer.go_to(self._viewer.place_of(self._positions[self._shown]))
