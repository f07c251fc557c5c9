"""Past games, to choose one to watch or to send."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from kibitz.core.control.controller import Controller
from kibitz.core.text import _, pgettext
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.dialogs.kinds import Kinds, player_choices
from kibitz.frontends.desktop.dialogs.past_games import COLUMNS, RESULTS, PastGames
from kibitz.frontends.desktop.dialogs.picker import drop_down
from kibitz.frontends.desktop.ui.colours import SOFT_INK
from kibitz.frontends.desktop.ui.listing import TALL_ROW, Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.textbox import TextBox
from kibitz.frontends.desktop.ui.widgets import ROW, Field, Item

if TYPE_CHECKING:
    from kibitz.frontends.desktop.records import Records

_FILTERS = {
    "game": _("Filter by game"),
    "player": _("Filter by player"),
    "status": _("Filter by result"),
}


class HistoryDialog(Dialog):
    title, size, first = _("History"), (940, 720), "games"

    def __init__(
        self, controller: Controller, watch: Callable[[str], object], records: "Records"
    ) -> None:
        history, kinds, self._records = controller.history, Kinds(controller.registry), records
        players = history.players
        self._choices = {
            "game": {"": _("All games")} | kinds.titles(history.kinds()),
            "player": {"": _("All players")} | player_choices(players, players.names),
            "status": {name: title for name, (title, *_tests) in RESULTS.items()},
        }
        self._games = PastGames(history, kinds)
        self._search = TextBox("words", _("Search"), hint=_("Search"), changed=self._find)
        self._list = Listing("games", _("Past games"), COLUMNS, row=TALL_ROW)
        self._list.enter = lambda: watch(self._chosen)
        self._list.choose = lambda row: self._say("")

    def key(self, key: str) -> None:
        if key == "Ctrl+F":
            self.stack.ui.focus_on(self._search.id)
        else:
            super().key(key)

    def body(self, ui: Surface, box: Rect) -> None:
        games = self._games
        row, box = box.cut_top(ROW, 10)
        width = (row.w - 24) / 4
        for name, label in _FILTERS.items():
            place, row = row.cut_left(width, 8)
            field = Field(name, label, games.filters[name], partial(self._filter, name))
            drop_down(self, ui, field, place, self._choices[name])
        self._search.draw(ui, row)
        if (
            games.more
            and self._list.scroll.offset + 2 * box.h > len(games.shown) * self._list.height
        ):
            games.read_on()
            ui.again()
        about, box = box.cut_bottom(30, 4)
        self._list.empty = self._why_empty()
        self._list.draw(ui, box, [entry.cells for entry in games.shown])
        if games.shown:
            ui.label(games.shown[self._list.chosen].about, about.inset(4, 0), SOFT_INK, 13)

    def buttons(self) -> Sequence[Item]:
        offers = [
            Item("replay", pgettext("verb", "Replay"), self._list.enter),
            Item("copy", _("Copy Record"), self._copy, keys="Ctrl+C"),
            Item("save", _("Save Record…"), self._save, keys="Ctrl+Shift+S"),
        ]
        if not self._games.shown:
            offers = [item._replace(run=None) for item in offers]
        return [*offers, *super().buttons()]

    def _why_empty(self) -> str:
        if self._games.more:
            return _("Searching…")
        if self._search.text or any(self._games.filters.values()):
            return _("No game fits.")
        return _("A game is listed here from its first move.")

    @property
    def _chosen(self) -> str:
        return self._games.shown[self._list.chosen].id

    def _copy(self) -> None:
        self._records.copy(self._chosen, self._say)

    def _save(self) -> None:
        self._records.save(self._chosen, self._say)

    def _say(self, text: str) -> None:
        self.note, self.error = text, ""

    def _filter(self, name: str, value: str) -> None:
        self._games.filter(name, value)
        self._to_the_top()

    def _find(self, text: str) -> None:
        self._games.search(text)
        self._to_the_top()

    def _to_the_top(self) -> None:
        self._list.reset()
        self._list.chosen = 0
        self._say("")
