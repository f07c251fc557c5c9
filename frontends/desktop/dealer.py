"""Leaving one game for another: new deals, other games and players, new rules, and the door."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from kibitz.core.ai import jobs
from kibitz.core.errors import PluginHung, Refused
from kibitz.core.game import Game
from kibitz.core.options import Options, Scope
from kibitz.core.play import preferences
from kibitz.core.plugins.blame import blame
from kibitz.frontends.desktop.dialogs.dialog import Message

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App


class Dealer:
    def __init__(self, app: App) -> None:
        self._app, self._controller = app, app.controller
        self._winnable: dict[str, int | None] = {}
        """By game and rule set, a deal found ahead of time; `None` while it is looked for."""

    def new(self, number: int | None = None) -> None:
        if table := self._controller.table:
            self._watched("Deal again", lambda: self._deal(table.game, number))

    def daily(self) -> None:
        self.new(int(f"{date.today():%Y%m%d}"))

    def choose(self, game: Game) -> None:
        """The game on the table waits, to go on when it is chosen again."""
        table = self._controller.table
        if not (table and table.game.name == game.name and not table.play.ended):
            self._controller.go_on(game)
        self._app.stop_watching()

    def sign_in(self, name: str) -> None:
        table = self._controller.table
        self._controller.sign_in(name)
        self._app.stop_watching()
        if self._controller.go_on() is None and table:
            self._controller.deal(table.game)

    def abandon(self) -> None:
        if table := self._controller.table:
            question = "It stays in your statistics as played, and cannot go on."
            self._app.open(Message(self._app, "Quit this game?", question, table.leave))

    def exit(self) -> None:
        self._app.dialogs.clear()
        self._watched("Exit", self._app.host.leave)

    def configure(self, game: Game, values: Options) -> None:
        """Applies options, and offers a new deal if some of them need one."""
        self._controller.set_options(game, values)
        table = self._controller.table
        fixed = [o.name for o in game.options if o.scope is Scope.FIXED and o.name in values]
        if (
            table
            and not table.play.ended
            and any(table.play.options[name] != values[name] for name in fixed)
        ):
            question = "The change takes effect at the next deal."
            self._app.open(
                Message(
                    self._app, "Deal now?", question, lambda: self._deal(game), "Deal Now", "Later"
                )
            )

    def update(self) -> None:
        """Looks for the next winnable deal while this one is played."""
        table, solver = self._controller.table, self._app.solver
        if table and table.play.options.get("winnable") and not solver.busy():
            options = self._controller.options(table.game)
            if (
                key := _key(table.game, options)
            ) not in self._winnable and self._controller.registry.solver(table.game):
                self._winnable[key] = None
                solver.ask(
                    "deal",
                    lambda number: self._winnable.update({key: number}),
                    jobs.winnable,
                    table.game,
                    options,
                )

    def make_way(self) -> None:
        """A question from the player comes before the search for a deal."""
        if self._app.solver.busy("deal"):
            self._app.solver.cancel("deal")
            self._winnable = {key: number for key, number in self._winnable.items() if number}

    def _deal(self, game: Game, number: int | None = None) -> None:
        controller, options = self._controller, self._controller.options(game)
        if options.get("winnable") and not number and controller.registry.solver(game):
            self.make_way()
            number = self._winnable.pop(_key(game, options), None) or controller.known_winnable(
                game
            )
            if not number:
                self._wait_for_winnable(game, options)
                return
        left = controller.table
        was_open = left and not left.play.ended
        controller.deal(game, number)
        self._app.playing.sync()
        if left and was_open and left.play.ended == "lost" and controller.registry.solver(game):
            review = {"Review It": lambda: self._app.watch(left.id).review()}
            self._app.notice.say("The last game was lost.", review)

    def _wait_for_winnable(self, game: Game, options: Options) -> None:
        def deal(number: int | None) -> None:
            if number is None:
                raise Refused(
                    "No deal could be proved winnable. Try again, or turn that option off."
                )
            self._deal(game, number)

        self._app.notice.say("Looking for a deal that can be won… Escape stops.", stay=True)
        self._app.solver.ask("question", deal, jobs.winnable, game, options)

    def _watched(self, verb: str, leave: Callable[[], object]) -> None:
        table, open_plays = self._controller.table, False
        if self._app.look["watchdog"] and table and not table.play.ended:
            with suppress(PluginHung), blame(table.game.name, quietly=True):
                open_plays = table.coach.plays_open(table.play.view)
        if open_plays:
            self._app.open(Message(self._app, f"{verb}?", "This game still has plays open.", leave))
        else:
            leave()


def _key(game: Game, options: Options) -> str:
    return f"{game.name} {preferences.rule_set(game, options)}"
