"""The end of a game: a celebration that can be skipped, the result, then any best time."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from kibitz.core.cards import PACK
from kibitz.core.play.table import Table
from kibitz.core.scene import CARD_HEIGHT
from kibitz.frontends.desktop.dialogs.figures import Result
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

_SECONDS, _ALOFT = 4.5, 2.0


class Ending:
    def __init__(self, app: App) -> None:
        self._app = app
        self.reset()

    def reset(self) -> None:
        self._pending = False
        self._started: float | None = None

    def begin(self) -> None:
        table = self._app.controller.table
        self._pending = bool(
            table
            and (table.play.outcome or not table.play.solo)
            and table.play.ended != "abandoned"
        )

    def skip(self) -> bool:
        celebrating = self._started is not None and self._app.now() < self._started + _SECONDS
        if celebrating:
            self._started = -_SECONDS - 1e9
        return celebrating

    def update(self, table: Table) -> None:
        app, felt = self._app, self._app.playing.felt
        if not self._pending:
            return
        won = table.play.ended == "won"
        if self._started is None:
            # The last card lands, and the last word is said, first.
            if app.now() < felt.motion.lands or felt.speech.line or felt.speech.waiting:
                return
            self._started = app.now() if won and app.look["animation"] else -1e9
            if won:
                app.sound("win")
        if app.now() >= self._started + _SECONDS:
            self.reset()
            app.open(Result(app, table, felt.geometry.scene.prompt))

    def draw(self, ui: Surface, box: Rect) -> None:
        """The pack goes up in a fountain."""
        if self._pending:
            ui.again(0 if self._started is not None else 0.05)
        if self._started is None:
            return
        width = self._app.playing.felt.geometry.card
        for n, card in enumerate(PACK):
            flown = (ui.now - self._started - n * (_SECONDS - _ALOFT) / len(PACK)) / _ALOFT
            if 0 < flown < 1:
                sway = math.sin(n * 0.48)
                x = box.centre[0] + sway * box.w * 0.6 * flown
                y = box.bottom + width - 4 * flown * (1 - flown) * box.h * (1 - 0.25 * abs(sway))
                place = Rect(x, y, 0, 0).middle(width, width * CARD_HEIGHT)
                self._app.deck.draw(ui, card, place, angle=sway * flown * 4)
