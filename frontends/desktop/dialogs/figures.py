"""A game's result, a player's statistics, and the best times and scores."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from kibitz.core.control.controller import Controller
from kibitz.core.history import rule_sets
from kibitz.core.history.summary import Summary, score_by
from kibitz.core.log import names
from kibitz.core.text import _
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.dialog import Dialog, Question
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import ACCENT, INK, LINE, SOFT_INK, WHITE
from kibitz.frontends.desktop.ui.listing import Column, Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import Field, Item


def clear_statistics(controller: Controller) -> Dialog:
    game = controller.on_table.game
    form = _("{player} starts afresh in {game}. The games stay in the history.")
    text = form.format(player=controller.player, game=game.title)
    return Question(_("Clear your statistics?"), text, lambda: controller.clear_statistics(game))


def clear_best_times(controller: Controller) -> Dialog:
    game = controller.on_table.game
    form = _("This is for all players and rules of {game}. The games stay in the history.")
    text = form.format(game=game.title)
    title = _("Clear the best times and scores?") if game.scored else _("Clear the best times?")
    return Question(title, text, lambda: controller.clear_best_times(game))


def _tiles(ui: Surface, box: Rect, figures: dict[str, str]) -> None:
    width = (box.w + 8) / len(figures) - 8
    for label, value in figures.items():
        tile, box = box.cut_left(width, 8)
        ui.fill(tile, WHITE, 8)
        ui.text(value, tile.moved(0, -9), INK, 22, "centre", True)
        ui.text(label, tile.moved(0, 17), SOFT_INK, 13, "centre")


class _Best(Dialog):
    """The ten best games of all players, under the rules on the table."""

    size = (560, 520)
    figure = entered = invitation = ""
    """The heading of what they are ranked by, the news of a `{rank}`, and a button's title."""

    def __init__(self, controller: Controller, new: Item) -> None:
        table, games = controller.on_table, self.games(controller)
        self.rank = next((rank for rank, game in enumerate(games, 1) if game.id == table.id), 0)
        rules = rule_sets.describe(table.game, table.play.opening.rules)
        self._rules = f"{table.game.title}. {rules}."
        self._rows = []
        for rank, game in enumerate(games, 1):
            name, date = controller.history.name(game), wording.when(game.at, time=False)
            self._rows.append([str(rank), name, self.measure(controller, game), date])
        self._new, self._news = new, [self.entered.format(rank=self.rank)]
        mine = [game.id for game in games if game.player == names.key(controller.player)]
        if mine[:1] == [table.id]:
            self._news.append(_("It is your personal best."))
        columns = [Column(_("Rank"), 2, "right"), Column(_("Player"), 8)]
        columns += [Column(self.figure, 3, "right"), Column(_("Date"), 4, "right")]
        self._list = Listing("best", self.title, columns, self.rank - 1)

    def games(self, controller: Controller, player: str | None = None) -> list[Summary]:
        raise NotImplementedError

    def measure(self, controller: Controller, game: Summary) -> str:
        raise NotImplementedError

    def body(self, ui: Surface, box: Rect) -> None:
        line, box = box.cut_top(22, 8)
        ui.text(self._rules, line, SOFT_INK)
        if self.rank:
            line, box = box.cut_bottom(22, 8)
            ui.text(" ".join(self._news), line, ACCENT, bold=True)
        self._list.draw(ui, box, self._rows)

    def buttons(self) -> Sequence[Item]:
        return [self.closed_by(self._new), *super().buttons()] if self.rank else super().buttons()


class BestTimes(_Best):
    title, figure, entered = _("Best Times"), _("Time"), _("Your new time is number {rank}.")
    invitation = _("See the Best Times")

    def games(self, controller: Controller, player: str | None = None) -> list[Summary]:
        return controller.best_times(player)

    def measure(self, controller: Controller, game: Summary) -> str:
        return wording.clock(game.ms)


class BestScores(_Best):
    title, figure, entered = _("Best Scores"), _("Score"), _("Your new score is number {rank}.")
    invitation = _("See the Best Scores")

    def games(self, controller: Controller, player: str | None = None) -> list[Summary]:
        return controller.best_scores(player)

    def measure(self, controller: Controller, game: Summary) -> str:
        method = controller.scoring
        money = method in controller.on_table.game.money
        return wording.amount(score_by(method, game.scores) or 0, money=money)


class Result(Dialog):
    size = (480, 200)

    def __init__(self, controller: Controller, prompt: str, new: Item) -> None:
        table, play, scoring = controller.on_table, controller.on_table.play, controller.scoring
        won, scored = play.ended == "won", play.game.scored
        self.title = _("You won!") if won else _("The game is over")
        self._figures = {_("Time"): wording.clock(play.ms)} if play.options["timer"] else {}
        if (score := play.score(scoring)) is not None:
            amount = wording.amount(score, money=scoring in play.game.money)
            self._figures[_("Score")] = amount
            if scored and not won:
                self.title = _("You scored {score}", score=amount)
        if play.solo:
            self._figures[_("Moves")] = str(play.step.count)
        self._figures[_("Hints")] = str(play.hints)
        self._new, self._best = new, (BestScores if scored else BestTimes)(controller, new)
        notes = [why] if (why := wording.why_unranked(play)) else []
        if len(own := self._best.games(controller, controller.player)) > 1:
            if own[0].id == table.id:
                notes.append(_("That is your personal best."))
            elif scored:
                best = self._best.measure(controller, own[0])
                notes.append(_("Your personal best is {score}.", score=best))
        usual = _("The game is played out.") if scored and not won else _("Well played.")
        self.text = " ".join([prompt, *notes]).strip() or usual

    def body(self, ui: Surface, box: Rect) -> None:
        _tiles(ui, box.cut_bottom(66)[0], self._figures)

    def buttons(self) -> Sequence[Item]:
        if self._best.rank:
            return [Item("close", self._best.invitation, self.close)]
        return [self.closed_by(self._new), *super().buttons()]

    def close(self) -> None:
        super().close()
        if self._best.rank:
            self.stack.open(self._best)


class Statistics(Dialog):
    size, first = (720, 500), "rules"

    def __init__(self, controller: Controller) -> None:
        game, method = controller.on_table.game, controller.scoring
        self.title = _("{player} at {game}", player=controller.player, game=game.title)
        self._method, self._money = "" if method == "none" else method, method in game.money
        results = controller.history.results(controller.player, game.key)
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
