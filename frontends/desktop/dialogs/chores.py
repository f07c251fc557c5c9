"""Long work on the history: its progress, and what came of it."""

from collections.abc import Callable, Sequence

from kibitz.core.language import formats
from kibitz.core.text import _, pgettext
from kibitz.core.upkeep.chores import Chore
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.ui.colours import ACCENT, LINE
from kibitz.frontends.desktop.ui.columns import Column
from kibitz.frontends.desktop.ui.listing import Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.widgets import ROW, Item

_COLUMNS = [Column(_("When"), 9), Column(_("Game"), 9), Column(_("Player"), 6), Column("", 11)]
_ROWS_SHOWN = 7


class Working(Dialog):
    """Stays until the chore is done, then closes and calls `then`."""

    size = (460, 160)

    def __init__(self, title: str, chore: Chore, then: Callable[[], object]) -> None:
        self.title, self._chore, self._then = title, chore, then
        self._stopping = False

    def draw(self, ui: Surface) -> None:
        super().draw(ui)
        ui.again(0.05)
        if self._chore.done:
            self.close()
            self._then()

    def body(self, ui: Surface, box: Rect) -> None:
        track, share = box.middle(box.w, 10), self._chore.fraction
        done = formats.number(share, ".0%")
        ui.add(Control("progress", "status", _("Progress"), track, value=done))
        ui.fill(track, LINE, 5)
        ui.fill(track._replace(w=max(10, track.w * share)), ACCENT, 5)

    def buttons(self) -> Sequence[Item]:
        return [Item("stop", _("Stop"), None if self._stopping else self._stop)]

    def key(self, key: str) -> None:
        if key == "Escape":
            self._stop()
        else:
            super().key(key)

    def _stop(self) -> None:
        self._stopping = True
        self._chore.stop()


class Findings(Dialog):
    """A few sentences, with any games that they are about. The last offer is that of Escape."""

    def __init__(
        self,
        title: str,
        told: Sequence[str],
        games: Sequence[Sequence[str]] = (),
        offers: Sequence[Item] = (),
    ) -> None:
        self.title, self.text, self._games = title, " ".join(told), games
        self._offers = offers or [Item("ok", _("OK"), lambda: None)]
        self._list = Listing("games", pgettext("played", "Games"), _COLUMNS, -1)
        self._height = 34 + ROW * min(_ROWS_SHOWN, len(games)) if games else 0
        self.size = (680, 138 + self._height) if games else (500, 126)

    def body(self, ui: Surface, box: Rect) -> None:
        if self._games:
            self._list.draw(ui, box.cut_top(12)[1], self._games)

    def buttons(self) -> Sequence[Item]:
        return [self.closed_by(offer) for offer in self._offers]

    def key(self, key: str) -> None:
        if key == "Escape":
            self.buttons()[-1].insist()
        else:
            super().key(key)
