"""What an import has brought, with the way to its replay."""

import time
from collections.abc import Callable, Sequence

from kibitz.core.errors import KibitzError
from kibitz.core.files.sharing import Arrival, Import
from kibitz.core.history import rule_sets
from kibitz.core.language import formats
from kibitz.core.log.events import Flag
from kibitz.core.text import _, ngettext, pgettext
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.ui.colours import INK, SOFT_INK
from kibitz.frontends.desktop.ui.columns import Column
from kibitz.frontends.desktop.ui.listing import Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import ROW, Item

_AT_ONCE, _EACH_FRAME = 0.4, 0.06
"""Seconds of work before the dialog shows, and then between frames."""
_WIDTH, _LINE, _GAP = 620, 21, 3
_COLUMNS = [
    Column(_("Game"), 6),
    Column(_("Player"), 6),
    Column(_("Result"), 4),
    Column(_("Time"), 3, "right"),
]
_MARKS = {
    Flag.CHEATED: _("A cheat was used."),
    Flag.SOLVED: _("The solver chose a move."),
    Flag.ASSISTED: _("Undo was used against opponents."),
    Flag.UNTIMED: _("The timer was off."),
    Flag.REPEATED: _("The deal had been played before."),
    Flag.FORKED: _("It was taken up again, as from a save or a replay."),
}


class Imported(Dialog):
    """Raises if the import fails before there is anything to show."""

    first = "replay"

    def __init__(self, job: Import, watch: Callable[[str], object]) -> None:
        self._job = job
        self._list = Listing("imported", pgettext("played", "Games"), _COLUMNS)
        self._list.enter = lambda: watch(job.arrivals[self._list.chosen].id)
        self._rows: list[list[str]] = []
        self._facts_height = 0
        self.title, self.size = _("Importing…"), (460, 150)
        self._work(_AT_ONCE)

    def draw(self, ui: Surface) -> None:
        if not self._job.done:
            try:
                self._work(_EACH_FRAME)
            except KibitzError as error:
                self.error = str(error)
                self._conclude()
            ui.again()
        if self._rows:
            self.size = _WIDTH, self._height(ui)
            self.least_height = self._facts_height + (3 * ROW + 12 if len(self._rows) > 1 else 0)
        super().draw(ui)

    def body(self, ui: Surface, box: Rect) -> None:
        if not self._rows:
            return
        if len(self._rows) > 1:
            place, box = box.cut_top(max(2 * ROW + 32, box.h - self._facts_height - 10), 10)
            self._list.draw(ui, place, self._rows)
        with ui.clipped(box):
            for label, text in self._facts().items():
                place, rest = box.cut_left(self._labels(ui))
                ui.text(label, place.cut_top(_LINE)[0], SOFT_INK)
                box = box.cut_top(ui.paragraph(text, rest, INK).y - box.y, _GAP)[1]

    def buttons(self) -> Sequence[Item]:
        if not self._job.done:
            return [Item("close", _("Stop"), self._stop)]
        replay = (
            [Item("replay", pgettext("verb", "Replay"), self._list.enter)] if self._rows else []
        )
        return [*replay, *super().buttons()]

    def key(self, key: str) -> None:
        if key == "Escape" and not self._job.done:
            self._stop()
        elif key in ("Up", "Down") and len(self._rows) > 1:
            self.stack.ui.focus = self._list.id
            super().key(key)
        else:
            super().key(key)

    def _facts(self) -> dict[str, str]:
        """About the chosen game, but for what the list says."""
        row, titles = self._list.chosen, [column.title for column in _COLUMNS]
        columns = dict(zip(titles, self._rows[row], strict=True)) if len(self._rows) == 1 else {}
        return columns | _details(self._job.arrivals[row])

    def _labels(self, ui: Surface) -> float:
        return max(map(ui.width, self._facts())) + 24

    def _height(self, ui: Surface) -> float:
        """It never shrinks, or the list would jump as the player goes through it."""
        room = min(_WIDTH, ui.box.w - 20) - 46 - self._labels(ui)
        needed = sum(_LINE * len(ui.wrap(text, room)) + _GAP for text in self._facts().values())
        self._facts_height = max(self._facts_height, needed)
        listed = 44 + ROW * min(8, len(self._rows)) if len(self._rows) > 1 else 0
        return 122 + listed + self._facts_height

    def _work(self, seconds: float) -> None:
        job, until = self._job, time.monotonic() + seconds
        job.step()
        while not job.done and time.monotonic() < until:
            job.step()
        checked = len(job.checked)
        if job.done:
            self._conclude()
        elif job.arrivals:
            self.text = _("Adding game {nth:,} of {all:,}.", nth=len(job.arrivals), all=checked)
        else:
            self.text = ngettext("Checked {count} record.", "Checked {count:,} records.", checked)

    def _stop(self) -> None:
        self._job.done = True
        self._conclude()
        if self._rows:
            self.note = _("You stopped the import. Import the records again to get the rest.")
        else:
            self.close()

    def _conclude(self) -> None:
        arrivals = self._job.arrivals
        self._rows, self.text = [_row(arrival) for arrival in arrivals], ""
        added = sum(arrival.added for arrival in arrivals)
        if not arrivals:
            self.title, self.size = _("Nothing Was Imported"), (460, 126)
        elif added == len(arrivals):
            self.title = ngettext("Game Imported", "{count:,} Games Imported", added)
        elif added:
            form = _("{added:,} of {all:,} Games Were New")
            self.title = form.format(added=added, all=len(arrivals))
        else:
            self.title = ngettext("You Have This Game", "You Have These Games", len(arrivals))


def _row(arrival: Arrival) -> list[str]:
    game = arrival.checked.summary
    result = wording.RESULTS.get(game.status, game.status)
    return [arrival.checked.game.title, game.name, result, wording.clock(game.ms)]


def _details(arrival: Arrival) -> dict[str, str]:
    game, summary = arrival.checked.game, arrival.checked.summary
    check = [text for flag, text in _MARKS.items() if flag in summary.flags]
    if Flag.CHEATED not in summary.flags:
        check.insert(0, _("Every move is legal."))
    if summary.hints:
        check.append(wording.hints_given(summary.hints))
    if summary.status == "won":
        check.append(_("A record cannot prove who played, or how fast."))
    where = _("It was in your history already, so nothing was added.")
    if arrival.renamed:
        where = _("It differs from your game with the same id, so both are kept.")
    elif arrival.added:
        where = _("It is in your history now, and changes nobody’s statistics.")
    return {
        _("Moves"): formats.number(summary.moves),
        pgettext("date", "Played"): wording.when(summary.at),
        _("Rules"): rule_sets.describe(game, summary.rules),
        pgettext("what was verified", "Check"): " ".join(check),
        _("History"): where,
    }
