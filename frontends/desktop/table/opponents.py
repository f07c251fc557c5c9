"""Makes the moves of the other seats, at the player's pace and never on the drawing thread."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kibitz.core.ai import jobs
from kibitz.core.game import PERSON, TABLE, Move
from kibitz.core.log.store import Stale
from kibitz.core.play.table import Table
from kibitz.core.plugins.blame import blame
from kibitz.core.scene import Button, Command
from kibitz.frontends.desktop import settings
from kibitz.frontends.desktop.ui.surface import Surface

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

_RETRY, _RETRY_OPPONENT = 3, 60
"""Seconds until a move that could not be logged, or an opponent that failed, is tried again."""


class Opponents:
    def __init__(self, app: App) -> None:
        self._app = app
        self.skipping = False
        self._since = self._retry = 0.0
        self._due: float | None = None
        self._move: Move | None = None
        self._asked = False

    def reset(self) -> None:
        """The position has changed."""
        self._app.thinker.cancel("opponent")
        self._since, self._retry, self._move = self._app.now(), 0, None
        self._asked = False

    def skip(self) -> None:
        self.skipping = True

    def wake(self, ui: Surface) -> None:
        if self._due is not None:
            ui.again(self._due - ui.now)
        self._due = None

    def update(self, table: Table) -> None:
        app, play, seat = self._app, table.play, table.play.turn
        felt = app.playing.felt
        # A skip lasts for as long as the game offers it, so that the result is seen.
        self.skipping = self.skipping and seat not in (None, PERSON) and self._offered(table)
        if seat is None or seat == PERSON:
            return
        if seat != TABLE and self._move is None:
            if app.thinker.busy("opponent"):
                return
            if self._asked:
                # It failed, and the notice has just said how.
                self._asked, self._retry = False, app.now() + _RETRY_OPPONENT
                complaint = app.notice.text or "An opponent cannot move."
                app.notice.say(complaint, {"Try Again": self._try_again})
            if app.now() >= self._retry:
                self._asked = True
                with blame(play.game.name):
                    view, bot = play.rules.view(play.step.state, seat), table.bots[seat].name
                app.thinker.ask(
                    "opponent", self._chosen, jobs.play, play.game, play.options, bot, view
                )
            return
        pause = settings.pause(app.look["pace"]) * (1.6 if seat == TABLE else 1)
        self._due = max(self._retry, self._since + (0 if self.skipping else pause))
        # Play waits for talk that has fallen behind, so that a line is never about an old trick.
        if app.now() >= self._due and (self.skipping or not felt.speech.waiting):
            self._retry = app.now() + _RETRY
            try:
                table.move_for_other(self._move)
            except Stale:
                return
            finally:
                self._move = None

    def _offered(self, table: Table) -> bool:
        items = self._app.playing.felt.geometry.scene.items
        with blame(table.game.name):
            actions = [item.action(table.play.view) for item in table.game.menu]
        return Command.SKIP in actions + [i.action for i in items if isinstance(i, Button)]

    def _chosen(self, move: Move) -> None:
        self._move, self._retry, self._asked = move, 0, False

    def _try_again(self) -> None:
        self._app.notice.clear()
        self.reset()
