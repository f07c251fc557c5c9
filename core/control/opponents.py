"""Makes the moves of the other seats at the player's pace, while a worker does their thinking."""

from collections.abc import Callable
from contextlib import suppress

from kibitz.core.ai import jobs
from kibitz.core.ai.worker import Worker
from kibitz.core.control.listener import Message, Say
from kibitz.core.errors import KibitzError, Stale
from kibitz.core.game import PERSON, TABLE, Move
from kibitz.core.play.table import Table
from kibitz.core.plugins.blame import blame
from kibitz.core.scene import Button, Command, Scene
from kibitz.core.text import _

_RETRY, _RETRY_OPPONENT = 3, 60
"""Seconds until a move that could not be logged, or an opponent that failed, is tried again."""
_TO_SEE_A_TRICK = 1.6
"""The table's own moves wait so many pauses."""


class Opponents:
    def __init__(self, worker: Worker, say: Say, now: Callable[[], float]) -> None:
        self._worker, self._say, self._now = worker, say, now
        self.skipping = False
        self.reset()

    def reset(self) -> None:
        """The position has changed, or the player wants another try."""
        self._worker.cancel("opponent")
        self._since, self._retry = self._now(), 0.0
        self._move: Move | None = None
        self._scene: Scene | None = None
        self._sheet_is_read = False

    def skip(self) -> None:
        self.skipping = True

    def go_on(self) -> None:
        """The person has read the score sheet."""
        self._sheet_is_read = True

    def update(self, table: Table, pause: float, *, busy: bool) -> float | None:
        """Moves if it is time. Says when it will be, unless that depends on the worker.

        Play waits while the table is `busy` with a deal or with talk, so that a line is never
        about an old trick.
        """
        play, seat = table.play, table.play.turn
        # A skip lasts for as long as the game offers it, so that the result is seen.
        self.skipping = self.skipping and seat not in (None, PERSON) and _offers_skip(table)
        if seat is None or seat == PERSON:
            return None
        if seat != TABLE and self._move is None:
            if not self._worker.busy("opponent") and self._now() >= self._retry:
                self._retry = self._now() + _RETRY_OPPONENT
                with blame(play.game.name):
                    bot, view = table.bots[seat].name, play.rules.view(play.step.state, seat)
                call = jobs.play, play.game, play.options, bot, view
                self._worker.ask("opponent", self._chosen, *call, failed=self._failed)
            return None
        if seat == TABLE:
            self._scene = self._scene or table.presenter.scene(play)
            if self._scene.sheet and not self._sheet_is_read:
                table.halt()
                return None
            pause *= _TO_SEE_A_TRICK * self._scene.dwell
        at_once = self.skipping or self._sheet_is_read
        due = max(self._retry, self._since + (0 if at_once else pause))
        if self._now() >= due and (at_once or not busy):
            move, self._move, self._retry = self._move, None, self._now() + _RETRY
            with suppress(Stale):
                table.move_for_other(move)
        return due

    def _chosen(self, move: Move) -> None:
        self._move, self._retry = move, 0

    def _failed(self, error: KibitzError) -> None:
        self._retry = self._now() + _RETRY_OPPONENT
        self._say(Message(str(error), {"retry": _("Try Again")}))


def _offers_skip(table: Table) -> bool:
    items = table.presenter.scene(table.play).items
    on_buttons = [item.action for item in items if isinstance(item, Button)]
    return Command.SKIP in [*on_buttons, *(action for item, action in table.menu())]
