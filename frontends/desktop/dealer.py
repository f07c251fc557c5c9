"""Leaving one game for another: new deals, other games and players, new rules, and the door."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from kibitz.core import errands, preferences
from kibitz.core.blame import blame
from kibitz.core.errors import PluginHung, Refused
from kibitz.core.game import Game
from kibitz.core.options import Options, Scope
from kibitz.frontends.desktop.dialogs.dialog import Message

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App


class Dealer:
    def __init__(self, app: App) -> None:
        self._app, self._club = app, app.club
        self._winnable: dict[str, int | None] = {}
        """By game and rule set, a deal found ahead of time; `None` while it is looked for."""

    def new(self, number: int | None = None) -> None:
        if table := self._club.table:
            self._watched("Deal again", lambda: self._deal(table.game, number))

    def daily(self) -> None:
        self.new(int(f"{date.today():%Y%m%d}"))

    def choose(self, game: Game) -> None:
        """The game on the table waits, to go on when it is chosen again."""
        table = self._club.table
        if not (table and table.game.name == game.name and not table.play.ended):
            self._club.go_on(game)
        self._app.stop_watching()

    def sign_in(self, name: str) -> None:
        table = self._club.table
        self._club.sign_in(name)
        self._app.stop_watching()
        if self._club.go_on() is None and table:
            self._club.deal(table.game)

    def abandon(self) -> None:
        if table := self._club.table:
            question = "It stays in your statistics as played, and cannot go on."
            self._app.open(Message(self._app, "Quit this game?", question, table.leave))

    def exit(self) -> None:
        self._app.dialogs.clear()
        self._watched("Exit", self._app.host.leave)

    def configure(self, game: Game, values: Options) -> None:
        """Applies options, and offers a new deal if some of them need one."""
        self._club.set_options(game, values)
        table = self._club.table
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
        table, solver = self._club.table, self._app.solver
        if table and table.play.options.get("winnable") and not solver.busy():
            options = self._club.options(table.game)
            if (
                key := _key(table.game, options)
            ) not in self._winnable and self._club.registry.solver(table.game):
                self._winnable[key] = None
                solver.ask(
                    "deal",
                    lambda number: self._winnable.update({key: number}),
                    errands.winnable,
                    table.game,
                    options,
                )

    def make_way(self) -> None:
        """A question from the player comes before the search for a deal."""
        if self._app.solver.busy("deal"):
            self._app.solver.cancel("deal")
            self._winnable = {key: number for key, number in self._winnable.items() if number}

    def _deal(self, game: Game, number: int | None = None) -> None:
        club, options = self._club, self._club.options(game)
        if options.get("winnable") and not number and club.registry.solver(game):
            self.make_way()
            number = self._winnable.pop(_key(game, options), None) or club.known_winnable(game)
            if not number:
                self._wait_for_winnable(game, options)
                return
        left = club.table
        was_open = left and not left.play.ended
        club.deal(game, number)
        self._app.playing.sync()
        if left and was_open and left.play.ended == "lost" and club.registry.solver(game):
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
        self._app.solver.ask("question", deal, errands.winnable, game, options)

    def _watched(self, verb: str, leave: Callable[[], object]) -> None:
        table, open_plays = self._club.table, False
        if self._app.look["watchdog"] and table and not table.play.ended:
            with suppress(PluginHung), blame(table.game.name, quietly=True):
                open_plays = table.coach.plays_open(table.play.view)
        if open_plays:
            self._app.open(Message(self._app, f"{verb}?", "This game still has plays open.", leave))
        else:
            leave()


def _key(game: Game, options: Options) -> str:
    return f"{game.name} {preferences.rule_set(game, options)}"
