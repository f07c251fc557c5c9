"""Statistics: a player's in one game and in all games, and those of all players side by side."""

from collections.abc import Mapping
from functools import partial

from kibitz.core.control.controller import Controller
from kibitz.core.language import formats
from kibitz.core.log.names import key
from kibitz.core.text import _, pgettext
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.dialog import Dialog, Question
from kibitz.frontends.desktop.dialogs.kinds import player_choices
from kibitz.frontends.desktop.dialogs.picker import drop_down
from kibitz.frontends.desktop.dialogs.standings import ORDERS, Sheet, Standings
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import SOFT_INK, WHITE
from kibitz.frontends.desktop.ui.listing import Listing
from kibitz.frontends.desktop.ui.plot import plot
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.tiles import tiles
from kibitz.frontends.desktop.ui.widgets import ROW, Field

_PAGES = {"game": _("One Game"), "games": _("All Games"), "family": _("All Players")}
_FILTERS = {
    "player": _("Player"),
    "game": _("Game"),
    "rules": _("Rule set"),
    "order": pgettext("sorting", "Order"),
}
_ORDERS = {name: title for name, (title, _measure) in ORDERS.items()}
_NOTHING_YET = _("A game counts from its first move.")


def clear_statistics(controller: Controller) -> Dialog:
    game = controller.on_table.game
    form = _("{player} starts afresh in {game} and its calendar. The games stay in the history.")
    text = form.format(player=controller.profile.shown_name, game=game.title)
    return Question(_("Clear your statistics?"), text, lambda: controller.clear_statistics(game))


class Statistics(Dialog):
    size, first = (820, 580), "page"

    def __init__(self, controller: Controller) -> None:
        self._standings, self._on_table = Standings(controller), controller.on_table.game.key
        player = key(controller.player)
        self._filters = {
            "game": {"player": player, "game": self._on_table, "rules": ""},
            "games": {"player": player, "order": "played"},
            "family": {"game": "", "rules": "", "order": "won"},
        }
        """What is chosen on each page."""
        self._turn_to("game")

    def body(self, ui: Surface, box: Rect) -> None:
        page = Field("page", _("Page"), self._page, self._turn_to)
        box = box.cut_top(widgets.tabs(ui, page, box._replace(h=34), _PAGES), 10)[1]
        row, box = box.cut_top(ROW, 10)
        width = (row.w - 16) / 3
        for name, value in self._filters[self._page].items():
            place, row = row.cut_left(width, 8)
            field = Field(name, _FILTERS[name], value, partial(self._choose, name))
            drop_down(self, ui, field, place, self._choices[name])
        if self._page == "game":
            self._draw_game(ui, box)
        else:
            line, box = box.cut_bottom(20 if ui.fits(self._footing, box.w - 8, 13) else 32, 6)
            self._list.draw(ui, box, list(self._sheet.rows.values()))
            ui.label(self._footing, line.inset(4, 0), SOFT_INK, 13)

    def _draw_game(self, ui: Surface, box: Rect) -> None:
        for figures in self._tiles:
            row, box = box.cut_top(62, 8)
            tiles(ui, row, figures)
        ui.fill(box, WHITE, 8)
        if not (games := self._games):
            ui.label(_NOTHING_YET, box, SOFT_INK, align="centre")
            return
        head, box = box.inset(16, 10).cut_top(22, 12)
        title = _("Win rate so far, after each game")
        ui.text(title, head, SOFT_INK, 14)
        first, last = (wording.when(game.at, time=False) for game in (games[0], games[-1]))
        start, end = (formats.number(self._rates[n], ".0%") for n in (0, -1))
        told = _("From {start} on {first} to {end} on {last}.")
        told = told.format(start=start, first=first, end=end, last=last)
        ui.add(Control("chart", "status", title, box, value=told))
        plot(ui, box, self._rates, first, last)

    # What is shown is worked out only when a choice changes.

    def _turn_to(self, page: str) -> None:
        self._page, chosen = page, self._filters[page]
        self.least_height = 380 if page == "game" else 230
        if page == "game":
            self._one_game(**chosen)
        elif page == "games":
            self._all_games(**chosen)
        else:
            self._all_players(**chosen)

    def _choose(self, name: str, value: str) -> None:
        chosen = self._filters[self._page]
        chosen[name] = value
        if name == "player":
            self._filters["game"] |= {"player": value, "rules": ""}
            self._filters["games"]["player"] = value
        elif name == "game":
            chosen["rules"] = ""
        self._turn_to(self._page)

    def _one_game(self, player: str, game: str, rules: str) -> None:
        standings = self._standings
        name, title = standings.players.names[player], standings.kinds.title(game)
        self.title = _("{player} at {game}", player=name, game=title)
        self._choices: dict[str, Mapping[str, str]] = {
            "player": self._players(),
            "game": standings.kinds.titles({game, self._on_table, *standings.kinds_of([player])}),
            "rules": {"": _("All rule sets")} | standings.rule_sets([player], game),
        }
        figures = standings.figures(player, game, rules)
        self._games, self._rates = figures.games, figures.rates
        self._tiles = standings.tiles(player, game, figures)

    def _all_games(self, player: str, order: str) -> None:
        standings = self._standings
        self.title = _("{player} at all games", player=standings.players.names[player])
        self._choices = {"player": self._players(), "order": _ORDERS}
        totals = standings.players.overall(player)
        self._footing = _(
            "In all: {played:,} played, {won:,} won ({rate}), and {solved:,} won with the solver.",
            played=totals.played,
            won=totals.own_wins,
            rate=wording.share(totals.own_wins, totals.played),
            solved=totals.solved,
        )
        self._show(standings.all_games(player, order))

    def _all_players(self, game: str, rules: str, order: str) -> None:
        standings, family = self._standings, self._standings.family()
        self.title = _("Everyone at all games")
        if game:
            self.title = _("Everyone at {game}", game=standings.kinds.title(game))
        self._choices = {
            "game": {"": _("All games")} | standings.kinds.titles(standings.kinds_of(family)),
            "rules": {"": _("All rule sets")} | standings.rule_sets(family, game),
            "order": _ORDERS,
        }
        self._footing = _("Wins with the solver’s help raise no win rate or streak.")
        self._show(standings.all_players(game, rules, order))

    def _players(self) -> dict[str, str]:
        players = self._standings.players
        return player_choices(players, players.names)

    def _show(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._list = Listing("table", _PAGES[self._page], sheet.columns, -1, _NOTHING_YET)
        self._list.enter = self._look_closer

    def _look_closer(self) -> None:
        """From a row of a table to the page that has more about it."""
        row, chosen = list(self._sheet.rows)[self._list.chosen], self._filters[self._page]
        if self._page == "games":
            self._filters["game"] |= {"game": row, "rules": ""}
            self._page = "game"
        elif chosen["game"]:
            self._filters["game"]["game"] = chosen["game"]
            self._page = "game"
            self._choose("player", row)
        else:
            self._page = "games"
            self._choose("player", row)
        self._turn_to(self._page)
        self.stack.ui.focus_on("page")
