"""Help that knows only what the player can see: hints, legal moves, dead ends and sure wins."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from kibitz.core.ai import jobs
from kibitz.core.game import PERSON, Advice, Move
from kibitz.core.play.table import Table
from kibitz.core.plugins.blame import blame
from kibitz.core.scene import Command, Spots
from kibitz.frontends.desktop.table.geometry import Spot
from kibitz.frontends.desktop.ui.shapes import GOLD, MINT, Colour
from kibitz.frontends.desktop.ui.widgets import Run

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

_GLANCE = 12
"""Positions to look at before the question of a dead end goes to the worker."""


def lights(spots: Spots) -> list[tuple[Spot, Colour]]:
    lit = [(Spot(spots.source, spots.index), GOLD)] if spots.source else []
    return lit + ([(Spot(spots.target), MINT)] if spots.target else [])


class Adviser:
    def __init__(self, app: App) -> None:
        self._app = app
        self.lit: list[tuple[Spot, Colour]] = []
        self.touring = False
        self._advice: Sequence[Advice] = ()
        self._shown = 0
        self._looked = False

    def reset(self) -> None:
        """The position has changed."""
        self._app.thinker.cancel("stuck")
        self.leave()
        self._looked = False

    def leave(self) -> None:
        if self.lit or self.touring or self._app.thinker.busy("hint"):
            self._app.notice.clear()
        self._app.thinker.cancel("hint")
        self.lit, self.touring, self._advice, self._shown = [], False, (), 0

    def point(self, table: Table, move: Move, before: str = "", after: str = "") -> None:
        """Lights up a move, and says it."""
        spots = self._spots(table, move)
        self.lit = lights(spots)
        self._app.notice.say(f"{before}{spots.text}. {after}".strip(), stay=True)

    def hint(self, table: Table) -> None:
        """The best move; pressed again, the next best."""
        if self._advice:
            self._advise(table, self._advice)
            return
        self.leave()
        play = table.play
        self._app.notice.say("Thinking…", stay=True)
        self._app.thinker.ask(
            "hint", partial(self._advise, table), jobs.advise, play.game, play.options, play.view
        )

    def tour(self, table: Table) -> None:
        if not self.touring:
            self.leave()
        moves = [move for move in table.legal() if self._spots(table, move).target]
        if self._shown < len(moves):
            self.touring, self._shown = True, self._shown + 1
            self.point(table, moves[self._shown - 1], f"{self._shown} of {len(moves)}: ")
        else:
            self.leave()
            self._app.notice.say("There are no more moves." if moves else "No card can be moved.")

    def finisher(self) -> Run | None:
        """What completes a game that is as good as won."""
        table = self._app.playing.active
        if table is None or table.play.turn != PERSON:
            return None
        with blame(table.game.name):
            line = table.coach.finish(table.play.view)
        return partial(table.move, line) if line else None

    def update(self, table: Table) -> None:
        """Once the cards have landed, looks whether the game is as good as over."""
        app, play = self._app, table.play
        if self._looked or play.turn != PERSON or not play.solo:
            return
        if app.now() < app.playing.felt.motion.lands:
            return
        self._looked = True
        if app.playing.oracle.showing:
            return
        if finish := self.finisher():
            app.notice.say("This game is as good as won.", {"Finish (F)": finish})
            return
        with blame(play.game.name):
            stuck = table.coach.stuck(play.view, _GLANCE)
        if stuck is None:
            app.thinker.ask("stuck", self._dead_end, jobs.stuck, play.game, play.options, play.view)
        self._dead_end(stuck)

    def _dead_end(self, stuck: bool | None, text: str = "No useful move is left.") -> None:
        if stuck:
            playing = self._app.playing
            offers = {
                "Take Back": playing.runner(Command.UNDO),
                "Review": playing.oracle.reviewer(),
                "Deal Again": playing.runner(Command.NEW),
            }
            self._app.notice.say(text, {name: run for name, run in offers.items() if run})

    def _advise(self, table: Table, advice: Sequence[Advice]) -> None:
        if advice:
            best = advice[self._shown % len(advice)]
            self._advice, self._shown = advice, self._shown + 1
            why = best.why[:1].upper() + best.why[1:].rstrip(".") + "." * bool(best.why)
            self.point(table, best.move, after=why)
        else:
            self._dead_end(True, "The hint finds no move worth making.")

    def _spots(self, table: Table, move: Move) -> Spots:
        layout = self._app.playing.layout
        with blame(table.game.name):
            return layout.spots(table.play.view, move) if layout else Spots(move)
