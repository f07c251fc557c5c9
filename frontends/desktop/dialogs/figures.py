"""A game's result, and the best times and scores."""

from collections.abc import Sequence

from kibitz.core.control.controller import Controller
from kibitz.core.history import rule_sets
from kibitz.core.history.summary import Summary, score_by
from kibitz.core.language import formats
from kibitz.core.log import names
from kibitz.core.log.events import Flag
from kibitz.core.scene import Scene
from kibitz.core.text import _, pgettext
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.dialog import Dialog, Question
from kibitz.frontends.desktop.ui import score_sheet
from kibitz.frontends.desktop.ui.colours import ACCENT, SOFT_INK
from kibitz.frontends.desktop.ui.columns import Column
from kibitz.frontends.desktop.ui.listing import Listing
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.tiles import tiles
from kibitz.frontends.desktop.ui.widgets import Item

_SHEET_TEXT = 16


def clear_best_times(controller: Controller) -> Dialog:
    game = controller.on_table.game
    form = _("This is for all players and rules of {game}. The games stay in the history.")
    text = form.format(game=game.title)
    title = _("Clear the best times and scores?") if game.scored else _("Clear the best times?")
    return Question(title, text, lambda: controller.clear_best_times(game))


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
        columns = [Column(pgettext("place in a list", "Rank"), 2, "right"), Column(_("Player"), 8)]
        columns += [Column(self.figure, 3, "right"), Column(_("Date"), 4, "right")]
        self._list = Listing("best", self.title, columns, self.rank - 1)

    def games(self, controller: Controller, player: str | None = None) -> list[Summary]:
        raise NotImplementedError

    def measure(self, controller: Controller, game: Summary) -> str:
        raise NotImplementedError

    def body(self, ui: Surface, box: Rect) -> None:
        box = ui.paragraph(self._rules, box, SOFT_INK).cut_top(9)[1]
        if self.rank:
            news = " ".join(self._news)
            line, box = box.cut_bottom(22 * len(ui.wrap(news, box.w, bold=True)), 8)
            ui.label(news, line, ACCENT, bold=True)
        self._list.draw(ui, box, self._rows)

    def buttons(self) -> Sequence[Item]:
        return [self.closed_by(self._new), *super().buttons()] if self.rank else super().buttons()


class BestTimes(_Best):
    title, figure = _("Best Times"), _("Time")
    entered = _("Your time is number {rank} among the best times.")
    invitation = _("See the Best Times")

    def games(self, controller: Controller, player: str | None = None) -> list[Summary]:
        return controller.best_times(player)

    def measure(self, controller: Controller, game: Summary) -> str:
        return wording.clock(game.ms)


class BestScores(_Best):
    title, figure = _("Best Scores"), _("Score")
    entered = _("Your score is number {rank} among the best scores.")
    invitation = _("See the Best Scores")

    def games(self, controller: Controller, player: str | None = None) -> list[Summary]:
        return controller.best_scores(player)

    def measure(self, controller: Controller, game: Summary) -> str:
        method = controller.scoring
        money = method in controller.on_table.game.money
        return wording.amount(score_by(method, game.scores) or 0, money=money)


class Result(Dialog):
    """The standings, if the last `scene` has them, or else the person's figures.

    `more` are other ways on than a `new` deal.
    """

    def __init__(
        self, controller: Controller, scene: Scene, news: str, new: Item, *more: Item
    ) -> None:
        table, play, scoring = controller.on_table, controller.on_table.play, controller.scoring
        won, scored = play.ended == "won", play.game.scored
        self.title = _("You won!") if won else _("The game is over")
        if won and Flag.SOLVED in play.flags:
            self.title = _("Won with the solver’s help")
        self._figures = {_("Time"): wording.clock(play.ms)} if play.options["timer"] else {}
        if (score := play.score(scoring)) is not None:
            amount = wording.amount(score, money=scoring in play.game.money)
            self._figures[_("Score")] = amount
            if scored and not won:
                self.title = _("You scored {score}", score=amount)
        if play.solo:
            self._figures[_("Moves")] = formats.number(play.step.count)
        self._figures[_("Hints")] = str(play.hints)
        self._ways_on = [new, *more] if scene.sheet else [*more, new]
        self.size = 480 + 60 * len(more), 200
        self._best = (BestScores if scored else BestTimes)(controller, new)
        notes = [why] if (why := wording.why_unranked(play)) else []
        if self._best.rank:
            notes.append(self._best.entered.format(rank=self._best.rank))
        if len(own := self._best.games(controller, controller.player)) > 1:
            if own[0].id == table.id:
                notes.append(_("That is your personal best."))
            elif scored:
                best = self._best.measure(controller, own[0])
                notes.append(_("Your personal best is {score}.", score=best))
        usual = _("The game is played out.") if scored and not won else _("Well played.")
        self.text = " ".join(filter(None, [scene.prompt, news, *notes])) or usual
        self._sheet = scene.sheet
        if self._sheet:
            self.title = self._sheet.title
            self.text = " ".join(filter(None, [news, *notes]))
            self.size = self.size[0], 120 + score_sheet.height(self._sheet, _SHEET_TEXT)
        self.least_height = self.size[1]

    def draw(self, ui: Surface) -> None:
        if self._sheet:
            needed = score_sheet.width(ui, self._sheet, _SHEET_TEXT) + 44
            self.size = max(self.size[0], needed), self.size[1]
        super().draw(ui)

    def body(self, ui: Surface, box: Rect) -> None:
        if self._sheet:
            place = box.cut_bottom(score_sheet.height(self._sheet, _SHEET_TEXT))[0]
            score_sheet.figures(ui, place, self._sheet, _SHEET_TEXT)
        else:
            tiles(ui, box.cut_bottom(66)[0], self._figures)

    def buttons(self) -> Sequence[Item]:
        usual = [*map(self.closed_by, self._ways_on), *super().buttons()]
        see = self.closing(lambda: self.stack.open(self._best))
        return [Item("best", self._best.invitation, see), *usual] if self._best.rank else usual
