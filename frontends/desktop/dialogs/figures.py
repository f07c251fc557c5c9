"""A game's result, a player's statistics, and the best times."""

from __future__ import annotations

import json
from itertools import accumulate, groupby, pairwise
from typing import TYPE_CHECKING

from kibitz.core.errors import Refused
from kibitz.core.history import players
from kibitz.core.history.queries import pick
from kibitz.core.history.summary import Summary
from kibitz.core.log.events import Flag
from kibitz.core.play import preferences
from kibitz.core.play.table import Table
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.dialog import Buttons, Dialog, Message
from kibitz.frontends.desktop.dialogs.history import when
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.shapes import ACCENT, INK, LINE, SOFT_INK, WHITE, Rect
from kibitz.frontends.desktop.ui.surface import Surface

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

_NO_TIME = {
    Flag.CHEATED: "A cheat was used, so it counts as played but not as won.",
    Flag.SOLVED: "The solver had a hand in it, so it sets no best time.",
    Flag.FORKED: "It went on from a save or a replay, so it sets no best time.",
    Flag.REPEATED: "You have played this deal before, so it sets no best time.",
}


def _table(app: App) -> Table:
    if app.controller.table is None:
        raise Refused("No game is on the table.")
    return app.controller.table


def best_times(app: App, table: Table, player: str | None = None) -> list[Summary]:
    return app.controller.history.best_times(table.game.name, table.play.opening["rules"], player)


def clear_statistics(app: App) -> Dialog:
    game = _table(app).game
    text = f"{app.controller.player} starts afresh in {game.title}. The games stay in the history."
    return Message(
        app, "Clear your statistics?", text, lambda: app.controller.clear_statistics(game)
    )


def clear_best_times(app: App) -> Dialog:
    game = _table(app).game
    text = f"This is for all players and rules of {game.title}. The games stay in the history."
    return Message(
        app, "Clear the best times?", text, lambda: app.controller.clear_best_times(game)
    )


def _tiles(ui: Surface, box: Rect, figures: dict[str, str]) -> None:
    width = (box.w + 8) / len(figures) - 8
    for label, value in figures.items():
        tile, box = box.cut_left(width, 8)
        ui.fill(tile, WHITE, 8)
        ui.text(value, tile.moved(0, -9), INK, 22, "centre", True)
        ui.text(label, tile.moved(0, 17), SOFT_INK, 13, "centre")


class Result(Dialog):
    def __init__(self, app: App, table: Table, prompt: str) -> None:
        super().__init__(app)
        play, controller = table.play, app.controller
        self.title = "You won!" if play.ended == "won" else "The game is over"
        self._figures = {"Time": wording.clock(play.ms)} if play.options["timer"] else {}
        if (score := controller.score(play)) is not None:
            self._figures["Score"] = wording.amount(
                score, money=controller.scoring(play) in play.game.money
            )
        if play.solo:
            self._figures["Moves"] = str(play.step.count)
        self._ranked = any(game.id == table.id for game in best_times(app, table))
        own = best_times(app, table, controller.player)
        notes = [text for flag, text in _NO_TIME.items() if flag in play.flags and play.solo][:1]
        notes += ["That is your personal best."] * (len(own) > 1 and own[0].id == table.id)
        self._text = " ".join([prompt, *notes]).strip() or "Well played."
        self.size = (480, 200 + 21 * len(app.ui.wrap(self._text, 430)))
        self.first = next(iter(self.buttons()))

    def body(self, ui: Surface, box: Rect) -> None:
        tiles, box = box.cut_bottom(66)
        ui.paragraph(self._text, box)
        if self._figures:
            _tiles(ui, tiles, self._figures)

    def buttons(self) -> Buttons:
        if self._ranked:
            return {"See the Best Times": self.close}
        return {self.app.playing.new_title: self.closing(self.app.dealer.new), "Close": self.close}

    def close(self) -> None:
        super().close()
        if self._ranked:
            self.app.open(BestTimes(self.app))


class BestTimes(Dialog):
    title, size = "Best Times", (560, 520)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        table = _table(app)
        times = best_times(app, table)
        self._rank = next((n for n, game in enumerate(times) if game.id == table.id), -1)
        self._rules = (
            f"{table.game.title}. {preferences.describe(table.game, table.play.opening['rules'])}."
        )
        self._rows = [
            [str(n), app.controller.history.name(game), wording.clock(game.ms), when(game.at)[:10]]
            for n, game in enumerate(times, 1)
        ]
        self._news = f"Your new time is number {self._rank + 1}." if self._rank >= 0 else ""
        mine = [game.id for game in times if game.player == players.key(app.controller.player)]
        self._news += " It is your personal best." * (mine[:1] == [table.id])
        columns = [
            ("Rank", 2, "right"),
            ("Player", 8, "left"),
            ("Time", 3, "right"),
            ("Date", 4, "right"),
        ]
        self._list = widgets.Listing("Times", columns, self._rank)  # type: ignore[arg-type]
        self.first = next(iter(self.buttons()))

    def body(self, ui: Surface, box: Rect) -> None:
        line, box = box.cut_top(22, 8)
        ui.text(self._rules, line, SOFT_INK)
        if self._news:
            line, box = box.cut_bottom(22, 8)
            ui.text(self._news, line, ACCENT, bold=True)
        self._list.draw(ui, box, self._rows)

    def buttons(self) -> Buttons:
        again = {"New Deal": self.closing(self.app.dealer.new)} if self._news else {}
        return {**again, "Close": self.close}


class Statistics(Dialog):
    size, first = (720, 500), "Rule set"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        table, controller = _table(app), app.controller
        self.title = f"{controller.player} at {table.game.title}"
        method = controller.scoring(table.play)
        self._method, self._money = "" if method == "none" else method, method in table.game.money
        self._all = controller.history.results(controller.player, table.game.name)
        rule_sets = {json.dumps(game.rules): game.rules for game in self._all if game.rules}
        self._choices = {"": "All rule sets"} | {
            key: preferences.describe(table.game, rules) for key, rules in rule_sets.items()
        }
        self._choose("")

    def _choose(self, rules: str) -> None:
        self._rules = rules
        self._games = games = [game for game in self._all if rules in ("", json.dumps(game.rules))]
        wins = list(accumulate(int(game.won) for game in games))
        self._rates = [won / n for n, won in enumerate(wins, 1)]
        # A game that is still being played has not broken a streak yet.
        runs = [
            (won, len(list(run))) for won, run in groupby(game.won for game in games if game.ended)
        ]
        scores = [pick(game.earned, self._method) or 0 for game in games]
        self._figures = {
            "Played": str(len(games)),
            "Won": str(wins[-1] if wins else 0),
            "Win rate": f"{self._rates[-1] if wins else 0:.0%}",
            "Average score": wording.amount(
                sum(scores) / max(1, len(scores)), money=self._money, places=1
            ),
            "Wins in a row": str(runs[-1][1] if runs and runs[-1][0] else 0),
            "Most in a row": str(max((length for won, length in runs if won), default=0)),
        }

    def body(self, ui: Surface, box: Rect) -> None:
        row, box = box.cut_top(widgets.ROW, 12)
        widgets.stepper(ui, "Rule set", row, self._choices, self._rules, self._choose)
        row, box = box.cut_top(66, 12)
        _tiles(ui, row, self._figures)
        ui.fill(box, WHITE, 8)
        head, plot = box.inset(16, 10).cut_top(22, 12)
        ui.text("Win rate so far, after each game", head, SOFT_INK, 14)
        if self._games:
            self._plot(ui, plot)
        else:
            ui.text("A game counts from its first move.", box, SOFT_INK, align="centre")

    def _plot(self, ui: Surface, box: Rect) -> None:
        dates, box = box.cut_left(40)[1].cut_bottom(20, 4)
        for share in (0, 0.5, 1):
            y = box.bottom - share * box.h
            ui.fill(Rect(box.x, y, box.w, 1), LINE)
            ui.text(f"{share:.0%}", Rect(box.x - 46, y, 40, 0), SOFT_INK, 12, "right")
        ui.text(when(self._games[0].at)[:10], dates, SOFT_INK, 12)
        ui.text(when(self._games[-1].at)[:10], dates, SOFT_INK, 12, "right")
        last = len(self._rates) - 1
        shown = sorted({round(n * last / 120) for n in range(121)})
        points = [
            (box.x + box.w * n / max(1, last), box.bottom - box.h * self._rates[n]) for n in shown
        ]
        for start, end in pairwise(points):
            ui.line(start, end, ACCENT, 2.5)
        ui.fill(Rect(*points[-1], 0, 0).inset(-4), ACCENT, 4)
