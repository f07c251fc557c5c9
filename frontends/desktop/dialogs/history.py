"""Past games, to choose one to watch."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from kibitz.core.errors import KibitzError
from kibitz.core.history.queries import pick
from kibitz.core.history.summary import Summary
from kibitz.core.log.events import Flag
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.dialog import Buttons, Dialog
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

_PAGE = 100
_RESULTS = {
    None: "Any result",
    "won": "Won",
    "lost": "Lost",
    "abandoned": "Abandoned",
    "playing": "Unfinished",
}
_MARKS = {
    Flag.CHEATED: "cheated",
    Flag.SOLVED: "solved",
    Flag.ASSISTED: "assisted",
    Flag.IMPORTED: "imported",
    Flag.FORKED: "branched",
}


def title(app: App, game: str) -> str:
    """A game's title or, if its plugin is gone, its name."""
    try:
        return app.controller.registry.game(game).title
    except KibitzError:
        return game


def _money(app: App, game: str) -> Sequence[str]:
    try:
        return app.controller.registry.game(game).money
    except KibitzError:
        return ()


def when(at: str) -> str:
    try:
        return f"{datetime.fromisoformat(at).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        return at


def describe(app: App, game: Summary) -> str:
    return " · ".join([app.controller.history.name(game), title(app, game.game), _result(game)])


def _result(game: Summary) -> str:
    marks = [word for flag, word in _MARKS.items() if flag in game.flags]
    return ", ".join([_RESULTS.get(game.status, game.status), *marks])


class HistoryDialog(Dialog):
    title, size, first = "History", (860, 600), "Past games"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        house = app.controller.history.house
        games = {game for totals in house.totals.values() for game in totals}
        games |= {game.game for game in app.controller.history.games(limit=_PAGE)}
        self._choices = {
            "game": {None: "All games"} | {game: title(app, game) for game in sorted(games)},
            "player": {None: "All players"} | {name: name for name in house.names.values()},
            "status": _RESULTS,
        }
        self._filters: dict[str, str | None] = dict.fromkeys(self._choices)
        self._list = widgets.Listing(
            "Past games",
            [
                ("When", 18, "left"),
                ("Game", 20, "left"),
                ("Player", 13, "left"),
                ("Result", 24, "left"),
                ("Score", 8, "right"),
                ("Moves", 8, "right"),
                ("Time", 8, "right"),
            ],
        )
        self._filter("game", None)

    def body(self, ui: Surface, box: Rect) -> None:
        row, box = box.cut_top(widgets.ROW, 10)
        width = (row.w - 16) / 3
        for name, choices in self._choices.items():
            place, row = row.cut_left(width, 8)
            widgets.stepper(
                ui,
                f"Filter by {name}",
                place,
                choices,
                self._filters[name],
                partial(self._filter, name),
            )
        if self._more and self._list.scroll.offset + 2 * box.h > len(self._rows) * widgets.ROW:
            self._fetch()
        self._list.draw(ui, box, self._rows, enter=lambda row: self._watch(), empty="No game fits.")

    def buttons(self) -> Buttons:
        return {"Replay": self._watch if self._games else None, "Close": self.close}

    def _filter(self, name: str, value: str | None) -> None:
        self._filters[name] = value
        self._games: list[Summary] = []
        self._rows: list[list[str]] = []
        self._list.chosen, self._list.scroll.offset, self.error = 0, 0, ""
        self._fetch()

    def _fetch(self) -> None:
        records, filters = self.app.controller.history, self._filters
        page = records.games(
            filters["game"], filters["player"], filters["status"], _PAGE, len(self._games)
        )
        self._more = len(page) == _PAGE
        self._games += page
        for game in page:
            method = records.method(game)
            score, money = pick(game.scores, method), method in _money(self.app, game.game)
            amount = "" if score is None else wording.amount(score, money=money)
            name = self._choices["game"].get(game.game, game.game)
            figures = [amount, str(game.moves), wording.clock(game.ms)]
            self._rows.append([when(game.at), name, records.name(game), _result(game), *figures])

    def _watch(self) -> None:
        self.app.watch(self._games[self._list.chosen].id)
