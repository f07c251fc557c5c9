"""Past games, to choose one to watch or to send."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from kibitz.core.control.controller import Controller
from kibitz.core.history.summary import Summary
from kibitz.core.text import _
from kibitz.frontends import browsing, wording
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.dialogs.picker import Picker
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.listing import Column, Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import ROW, Field, Item

if TYPE_CHECKING:
    from kibitz.frontends.desktop.records import Records

_PAGE = 100
_FILTERS = {
    "game": _("Filter by game"),
    "player": _("Filter by player"),
    "status": _("Filter by status"),
}
_COLUMNS = [
    Column(_("When"), 18),
    Column(_("Game"), 20),
    Column(_("Player"), 13),
    Column(_("Result"), 24),
    *(Column(title, 8, "right") for title in (_("Score"), _("Moves"), _("Time"))),
]


class HistoryDialog(Dialog):
    title, size, first = _("History"), (860, 600), "games"

    def __init__(
        self, controller: Controller, watch: Callable[[str], object], records: "Records"
    ) -> None:
        self._records = records
        self._history = history = controller.history
        players = history.players
        games = {game for totals in players.totals.values() for game in totals}
        games |= {game.game for game in history.games(limit=_PAGE)}
        self._registry = controller.registry
        self._installed = browsing.installed(self._registry, games)
        by_title = sorted(games, key=lambda name: self._title(name).casefold())
        self._choices: dict[str, dict[str | None, str]] = {
            "game": {None: _("All games")} | {name: self._title(name) for name in by_title},
            "player": {None: _("All players")} | {name: name for name in players.names.values()},
            "status": {None: _("Any result")} | wording.RESULTS,
        }
        self._filters: dict[str, str | None] = dict.fromkeys(_FILTERS)
        self._list = Listing("games", _("Past games"), _COLUMNS, empty=_("No game fits."))
        self._list.enter = lambda: watch(self._chosen)
        self._list.choose = lambda row: self._say("")
        self._filter("game", None)

    def body(self, ui: Surface, box: Rect) -> None:
        row, box = box.cut_top(ROW, 10)
        width = (row.w - 16) / 3
        for name, label in _FILTERS.items():
            place, row = row.cut_left(width, 8)
            field = Field(name, label, self._filters[name], partial(self._filter, name))
            unfold = partial(self._unfold, field) if name == "game" else None
            widgets.stepper(ui, field, place, self._choices[name], unfold)
        if self._more and self._list.scroll.offset + 2 * box.h > len(self._rows) * ROW:
            self._fetch()
        self._list.draw(ui, box, self._rows)

    def buttons(self) -> Sequence[Item]:
        offers = [
            Item("replay", _("Replay"), self._list.enter),
            Item("copy", _("Copy Record"), self._copy, keys="Ctrl+C"),
            Item("save", _("Save Record…"), self._save, keys="Ctrl+Shift+S"),
        ]
        if not self._games:
            offers = [item._replace(run=None) for item in offers]
        return [*offers, *super().buttons()]

    @property
    def _chosen(self) -> str:
        return self._games[self._list.chosen].id

    def _unfold(self, field: Field) -> None:
        self.stack.open(Picker(field, self._choices[field.id]))

    def _copy(self) -> None:
        self._records.copy(self._chosen, self._say)

    def _save(self) -> None:
        self._records.save(self._chosen, self._say)

    def _say(self, text: str) -> None:
        self.note, self.error = text, ""

    def _title(self, name: str) -> str:
        """A game's title or, if its plugin is gone, its name."""
        return self._installed[name].title if name in self._installed else name

    def _filter(self, name: str, value: str | None) -> None:
        self._filters[name] = value
        self._games: list[Summary] = []
        self._rows: list[list[str]] = []
        self._list.chosen, self._list.scroll.offset = 0, 0
        self._say("")
        self._fetch()

    def _fetch(self) -> None:
        history = self._history
        page = history.games(limit=_PAGE, offset=len(self._games), **self._filters)
        self._more = len(page) == _PAGE
        self._games += page
        self._installed |= browsing.installed(self._registry, (game.game for game in page))
        for game in page:
            kind, score = self._installed.get(game.game), history.score(game)
            money = bool(kind and history.scoring(game) in kind.money)
            amount = "" if score is None else wording.amount(score, money=money)
            about = [wording.when(game.at), self._title(game.game), history.name(game)]
            figures = [amount, str(game.moves), wording.clock(game.ms)]
            self._rows.append([*about, wording.result(game), *figures])
