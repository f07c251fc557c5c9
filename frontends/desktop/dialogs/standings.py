"""The figures of the statistics, in words: for one game, for all games, and for all players."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import NamedTuple

from kibitz.core.control.controller import Controller
from kibitz.core.history import rule_sets
from kibitz.core.history.figures import Figures
from kibitz.core.history.summary import Summary
from kibitz.core.language import formats
from kibitz.core.log.names import GUEST, key
from kibitz.core.text import _, ngettext, pgettext
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.kinds import Kinds, player_choices
from kibitz.frontends.desktop.ui.columns import Cell, Column

ORDERS: dict[str, tuple[str, Callable[[Figures], float]]] = {
    "played": (_("Most played first"), lambda figures: figures.played),
    "won": (_("Most won first"), lambda figures: figures.own_wins),
    "rate": (_("Best win rate first"), lambda figures: figures.rate),
    "recent": (_("Latest first"), lambda figures: max((g.last for g in figures.games), default=0)),
    "name": (_("By name"), lambda figures: 0),
}
"""Each one's title, and what goes first if it is higher."""
_NONE = "–"
_WINS = [
    Column(pgettext("number of games", "Played"), 9, "right"),
    Column(pgettext("number of games", "Won"), 8, "right"),
    Column(_("Win rate"), 18, "right"),
    Column(_("With solver"), 13, "right"),
    Column(_("Most in a row"), 15, "right"),
]
_FEATS = [Column(_("Average"), 12, "right"), Column(_("Best time"), 12, "right")]


class Sheet(NamedTuple):
    columns: list[Column]
    rows: dict[str, list[Cell]]
    """By the key of a game or of a player."""


class Standings:
    """Takes players and games by their keys. An empty game or rule set means all of them."""

    def __init__(self, controller: Controller) -> None:
        self._controller, self._history = controller, controller.history
        self.players, self.kinds = controller.history.players, Kinds(controller.registry)
        self._results: dict[tuple[str, str], list[tuple[str, Summary]]] = {}

    def kinds_of(self, players: Iterable[str]) -> set[str]:
        """The games that any of these has played."""
        return {kind for player in players for kind in self.players.totals.get(player, {})}

    def family(self) -> list[str]:
        """Those who are worth comparing: not the retired, nor a Guest who has not played."""
        players, guest = self.players, key(GUEST)
        present = set(players.names) - players.retired
        if guest not in players.totals and guest != players.current:
            present.remove(guest)
        return list(player_choices(players, present))

    def rule_sets(self, players: Iterable[str], kind: str) -> dict[str, str]:
        """Those that any of these has played, with their titles."""
        samples = {rules: game for player in players for rules, game in self._games(player, kind)}
        titles = {rules: self.kinds.rules(game) for rules, game in samples.items()}
        return {rules: title for rules, title in titles.items() if rules and title}

    def figures(self, player: str, kind: str = "", rules: str = "") -> Figures:
        kinds = [kind] if kind else self.kinds_of([player])
        found = (pair for each in kinds for pair in self._games(player, each))
        games = (game for played_by, game in found if rules in ("", played_by))
        return Figures(sorted(games, key=attrgetter("first", "root")))

    def tiles(self, player: str, kind: str, figures: Figures) -> list[dict[str, str]]:
        """Two rows of figures, by label."""
        method = self._method(player, kind)
        average = _("Average score")
        if 0 < (count := len(figures.scores(method))) < figures.played:
            average = ngettext("Average of {count} game", "Average of {count:,} games", count)
        wins = {
            pgettext("number of games", "Played"): formats.number(figures.played),
            pgettext("number of games", "Won"): formats.number(figures.own_wins),
            _("Win rate"): wording.share(figures.own_wins, figures.played),
            pgettext("number of games", "Won with the solver"): formats.number(figures.solved),
        }
        feats = {
            _("Wins in a row"): formats.number(figures.streak),
            _("Most in a row"): formats.number(figures.longest_streak),
            average: self._average(figures, kind, method),
            _("Best time"): self._best_time(figures, kind),
        }
        return [wins, feats]

    def all_games(self, player: str, order: str) -> Sheet:
        titles, rows = self.kinds.titles(self.kinds_of([player])), {}
        for kind, figures in _ordered({kind: self.figures(player, kind) for kind in titles}, order):
            feats = self._feats(figures, kind, self._method(player, kind))
            rows[kind] = [Cell(titles[kind]), *_wins(figures), *feats]
        return Sheet([Column(_("Game"), 24), *_WINS, *_FEATS], rows)

    def all_players(self, kind: str, rules: str, order: str) -> Sheet:
        """Their averages are all by one method, so that they can be compared."""
        each, rows = {player: self.figures(player, kind, rules) for player in self.family()}, {}
        judges = [key(self._controller.player), *each] if kind else []
        method = next(filter(None, (self._method(player, kind) for player in judges)), "")
        for player, figures in _ordered(each, order):
            last = self._feats(figures, kind, method) if kind else [self._favourite(player)]
            rows[player] = [Cell(self.players.names[player]), *_wins(figures), *last]
        last_columns = _FEATS if kind else [Column(_("Most played"), 24, "right")]
        return Sheet([Column(_("Player"), 24), *_WINS, *last_columns], rows)

    def _games(self, player: str, kind: str) -> list[tuple[str, Summary]]:
        """Each after the key of its rule set, unless the plugin is gone."""
        if (player, kind) not in self._results:
            game = self.kinds.game(kind)
            self._results[player, kind] = [
                (rule_sets.key(game, result.rules) if game else "", result)
                for result in self._history.results(player, kind)
            ]
        return self._results[player, kind]

    def _method(self, player: str, kind: str) -> str:
        controller = self._controller
        on_table = controller.table and controller.table.game.key == kind
        mine = on_table and player == key(controller.player)
        return self._history.method(player, kind, controller.scoring if mine else None)

    def _feats(self, figures: Figures, kind: str, method: str) -> list[Cell]:
        return [Cell(self._average(figures, kind, method)), Cell(self._best_time(figures, kind))]

    def _average(self, figures: Figures, kind: str, method: str) -> str:
        if not (scores := figures.scores(method)):
            return _NONE
        return self.kinds.amount(kind, method, sum(scores) / len(scores), places=1)

    def _best_time(self, figures: Figures, kind: str) -> str:
        ms = figures.best_time(since=self.players.times_cleared.get(kind, 0))
        return _NONE if ms is None else wording.clock(ms)

    def _favourite(self, player: str) -> Cell:
        if not (totals := self.players.totals.get(player)):
            return Cell(_NONE)
        return Cell(self.kinds.title(max(sorted(totals), key=lambda kind: totals[kind].played)))


def _ordered(each: dict[str, Figures], order: str) -> list[tuple[str, Figures]]:
    _title, measure = ORDERS[order]
    return sorted(each.items(), key=lambda pair: -measure(pair[1]))


def _wins(figures: Figures) -> list[Cell]:
    rate = Cell(wording.share(figures.own_wins, figures.played), share=figures.rate)
    return [
        Cell(formats.number(figures.played)),
        Cell(formats.number(figures.own_wins)),
        rate if figures.played else Cell(_NONE),
        Cell(formats.number(figures.solved)),
        Cell(formats.number(figures.longest_streak)),
    ]
