"""A game's result, a player's statistics, and the best times."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from kibitz.core.control.controller import Controller
from kibitz.core.history import rule_sets
from kibitz.core.history.summary import score_by
from kibitz.core.log import names
from kibitz.core.log.events import Flag
from kibitz.core.text import _
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.dialog import Dialog, Question
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import ACCENT, INK, LINE, SOFT_INK, WHITE
from kibitz.frontends.desktop.ui.listing import Column, Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import Field, Item

_NO_TIME = {
    Flag.CHEATED: _("A cheat was used, so it counts as played but not as won."),
    Flag.SOLVED: _("The solver had a hand in it, so it sets no best time."),
    Flag.FORKED: _("It went on from a save or a replay, so it sets no best time."),
    Flag.REPEATED: _("You have played this deal before, so it sets no best time."),
}


def clear_statistics(controller: Controller) -> Dialog:
    game = controller.on_table.game
    form = _("{player} starts afresh in {game}. The games stay in the history.")
    text = form.format(player=controller.player, game=game.title)
    return Question(_("Clear your statistics?"), text, lambda: controller.clear_statistics(game))


def clear_best_times(controller: Controller) -> Dialog:
    game = controller.on_table.game
    form = _("This is for all players and rules of {game}. The games stay in the history.")
    text = form.format(game=game.title)
    return Question(_("Clear the best times?"), text, lambda: controller.clear_best_times(game))


def _tiles(ui: Surface, box: Rect, figures: dict[str, str]) -> None:
    width = (box.w + 8) / len(figures) - 8
    for label, value in figures.items():
        tile, box = box.cut_left(width, 8)
        ui.fill(tile, WHITE, 8)
        ui.text(value, tile.moved(0, -9), INK, 22, "centre", True)
        ui.text(label, tile.moved(0, 17), SOFT_INK, 13, "centre")


class BestTimes(Dialog):
    title, size = _("Best Times"), (560, 520)

    def __init__(self, controller: Controller, new: Item) -> None:
        table, times = controller.on_table, controller.best_times()
        self.rank = next((rank for rank, game in enumerate(times, 1) if game.id == table.id), 0)
        rules = rule_sets.describe(table.game, table.play.opening.rules)
        self._rules = f"{table.game.title}. {rules}."
        self._rows = []
        for rank, game in enumerate(times, 1):
            name, date = controller.history.name(game), wording.when(game.at, time=False)
            self._rows.append([str(rank), name, wording.clock(game.ms), date])
        self._new, self._news = new, [_("Your new time is number {rank}.", rank=self.rank)]
        mine = [game.id for game in times if game.player == names.key(controller.player)]
        if mine[:1] == [table.id]:
            self._news.append(_("It is your personal best."))
        columns = [Column(_("Rank"), 2, "right"), Column(_("Player"), 8)]
        columns += [Column(_("Time"), 3, "right"), Column(_("Date"), 4, "right")]
        self._list = Listing("times", self.title, columns, self.rank - 1)

    def body(self, ui: Surface, box: Rect) -> None:
        line, box = box.cut_top(22, 8)
        ui.text(self._rules, line, SOFT_INK)
        if self.rank:
            line, box = box.cut_bottom(22, 8)
            ui.text(" ".join(self._news), line, ACCENT, bold=True)
        self._list.draw(ui, box, self._rows)

    def buttons(self) -> Sequence[Item]:
        return [self.closed_by(self._new), *super().buttons()] if self.rank else super().buttons()


class Result(Dialog):
    size = (480, 200)

    def __init__(self, controller: Controller, prompt: str, new: Item) -> None:
        table, play, scoring = controller.on_table, controller.on_table.play, controller.scoring
        self.title = _("You won!") if play.ended == "won" else _("The game is over")
        self._figures = {_("Time"): wording.clock(play.ms)} if play.options["timer"] else {}
        if (score := play.score(scoring)) is not None:
            self._figures[_("Score")] = wording.amount(score, money=scoring in play.game.money)
        if play.solo:
            self._figures[_("Moves")] = str(play.step.count)
        self._new, self._times = new, BestTimes(controller, new)
        notes = [text for flag, text in _NO_TIME.items() if flag in play.flags and play.solo][:1]
        if len(own := controller.best_times(controller.player)) > 1 and own[0].id == table.id:
            notes.append(_("That is your personal best."))
        self.text = " ".join([prompt, *notes]).strip() or _("Well played.")

    def body(self, ui: Surface, box: Rect) -> None:
        if self._figures:
            _tiles(ui, box.cut_bottom(66)[0], self._figures)

    def buttons(self) -> Sequence[Item]:
        if self._times.rank:
            return [Item("close", _("See the Best Times"), self.close)]
        return [self.closed_by(self._new), *super().buttons()]

    def close(self) -> None:
        super().close()
        if self._times.rank:
            self.stack.open(self._times)


class Statistics(Dialog):
    size, first = (720, 500), "rules"

    def __init__(self, controller: Controller) -> None:
        game, method = controller.on_table.game, controller.scoring
        self.title = _("{player} at {game}", player=controller.player, game=game.title)
        self._method, self._money = "" if method == "none" else method, method in game.money
        results = controller.history.results(controller.player, game.name)
        self._all = [(rule_sets.key(game, result.rules), result) for result in results]
        samples = {key: result.rules for key, result in self._all if rule_sets.of(game, {})}
        self._choices = {"": _("All rule sets")}
        self._choices |= {key: rule_sets.describe(game, rules) for key, rules in samples.items()}
        self._choose("")

    def _choose(self, rules: str) -> None:
        self._rules = rules
        self._games = games = [game for key, game in self._all if rules in ("", key)]
        wins = list(accumulate(int(game.won) for game in games))
        self._rates = [won / played for played, won in enumerate(wins, 1)]
        # A game that is still being played has not broken a streak yet.
        runs = groupby(game.won for game in games if game.ended)
        streaks = [0, *(len(list(run)) if won else 0 for won, run in runs)]
        total = sum(score_by(self._method, game.earned) or 0 for game in games)
        average = total / max(1, len(games))
        self._figures = {
            _("Played"): str(len(games)),
            _("Won"): str(wins[-1] if wins else 0),
            _("Win rate"): f"{self._rates[-1] if wins else 0:.0%}",
            _("Average score"): wording.amount(average, money=self._money, places=1),
            _("Wins in a row"): str(streaks[-1]),
            _("Most in a row"): str(max(streaks)),
        }

    def body(self, ui: Surface, box: Rect) -> None:
        row, box = box.cut_top(widgets.ROW, 12)
        field = Field("rules", _("Rule set"), self._rules, self._choose)
        widgets.stepper(ui, field, row, self._choices)
        row, box = box.cut_top(66, 12)
        _tiles(ui, row, self._figures)
        ui.fill(box, WHITE, 8)
        head, plot = box.inset(16, 10).cut_top(22, 12)
        ui.text(_("Win rate so far, after each game"), head, SOFT_INK, 14)
        if self._games:
            self._plot(ui, plot)
        else:
            ui.text(_("A game counts from its first move."), box, SOFT_INK, align="centre")

    def _plot(self, ui: Surface, box: Rect) -> None:
        dates, box = box.cut_left(40)[1].cut_bottom(20, 4)
        for share in (0, 0.5, 1):
            y = box.bottom - share * box.h
            ui.fill(Rect(box.x, y, box.w, 1), LINE)
            ui.text(f"{share:.0%}", Rect(box.x - 46, y, 40, 0), SOFT_INK, 12, "right")
        ui.text(wording.when(self._games[0].at, time=False), dates, SOFT_INK, 12)
        ui.text(wording.when(self._games[-1].at, time=False), dates, SOFT_INK, 12, "right")
        last = len(self._rates) - 1
        shown = sorted({round(n * last / 120) for n in range(121)})
        points = [
            (box.x + box.w * n / max(1, last), box.bottom - box.h * self._rates[n]) for n in shown
        ]
        for start, end in pairwise(points):
            ui.line(start, end, ACCENT, 2.5)
        ui.fill(Rect(*points[-1], 0, 0).inset(-4), ACCENT, 4)
