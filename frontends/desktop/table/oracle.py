"""Help from the solver, which knows the hidden cards. Its use is logged."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kibitz.core.ai import jobs
from kibitz.core.ai.analysis import Review
from kibitz.core.errors import Refused
from kibitz.core.game import PERSON, Verdict
from kibitz.core.log.events import Flag
from kibitz.core.play.state import Step
from kibitz.core.play.table import Table
from kibitz.frontends.desktop import settings
from kibitz.frontends.desktop.ui.widgets import Run

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

_LAMP, _ASKED = 4, 15
"""Seconds for the solver."""
_ANSWERS = {
    "win": "Yes: someone who knew every card could still win.",
    "loss": "No: this game can no longer be won.",
    "unknown": "The solver could not decide.",
}


class Oracle:
    def __init__(self, app: App) -> None:
        self._app = app
        self.showing = False
        self._due = 0.0
        self._game: Table | None = None
        self._verdicts: dict[Step, Verdict] = {}
        self._asked = self._told = False

    @property
    def available(self) -> bool:
        table = self._app.playing.active
        return bool(
            table
            and table.play.solo
            and table.play.turn == PERSON
            and self._app.controller.registry.solver(table.game)
        )

    @property
    def result(self) -> str | None:
        verdict = self._game and self._verdicts.get(self._game.play.step)
        return verdict.result if verdict else None

    def reset(self) -> None:
        """The position has changed. A win is kept along its line, and a loss stays one."""
        self._app.solver.cancel("lamp", "question")
        table, self._asked = self._app.controller.table, False
        if table is not self._game:
            self._game, self._verdicts, self._told, self.showing = table, {}, False, False
        if table is None:
            return
        step = table.play.step
        if (
            step.before
            and step not in self._verdicts
            and (known := self._verdicts.get(step.before))
        ):
            if known.result == "loss" and Flag.CHEATED not in table.play.flags:
                self._verdicts[step] = known
            elif known.line[:1] == (step.move,):
                self._verdicts[step] = Verdict("win", known.line[1:])

    def update(self, table: Table) -> None:
        app = self._app
        if self.showing:
            self._play_on(table)
        elif app.look["lamp"] and self.available:
            if not self._told:
                table.helped("verdict")
                self._told = True
            if self.result is None and not self._asked:
                self._asked = True
                self._solve(table, "lamp", _LAMP, lambda verdict: None)

    def ask(self) -> None:
        def answer(table: Table, verdict: Verdict) -> None:
            table.helped("verdict")
            offers = {"win": {"Show Me": self.show}, "loss": {"Go Back": self.go_back}}
            self._app.notice.say(_ANSWERS[verdict.result], offers.get(verdict.result))

        self._question(answer)

    def hint(self) -> None:
        def point(table: Table, verdict: Verdict) -> None:
            move = self._line(verdict)[0]
            table.helped("move")
            self._app.playing.adviser.point(
                table, move, "The solver, which knows the hidden cards: "
            )

        self._question(point)

    def show(self) -> None:
        def begin(table: Table, verdict: Verdict) -> None:
            self._line(verdict)
            self.showing, self._due = True, 0

        self._question(begin)

    def stop_showing(self) -> bool:
        was, self.showing = self.showing, False
        if was:
            self._app.notice.clear()
        return was

    def go_back(self) -> None:
        if (table := self._app.playing.active) is None:
            return
        play, steps = table.play, table.play.step.line()
        # This goes nowhere, but is refused now if going back would be after the search.
        table.back_to(play.step.count)

        def back(review: Review) -> None:
            table.helped("verdict")
            if review.last_winnable is None:
                raise Refused(
                    "This deal could never be won."
                    if review.winnable is False
                    else _ANSWERS["unknown"]
                )
            self._verdicts[steps[review.last_winnable]] = Verdict("win", review.line)
            table.back_to(review.last_winnable)
            self._app.playing.sync()
            moves = play.step.count - table.play.step.count
            taken = f"Went back {moves} move{'s' * (moves != 1)}. " if moves else ""
            self._app.notice.say(f"{taken}From here the game can be won.")

        self._thinking()
        self._app.solver.ask(
            "question", back, jobs.review, play.game, play.options, play.fair_states()
        )

    def reviewer(self) -> Run | None:
        app, table = self._app, self._app.playing.active
        if (
            table
            and table.play.solo
            and table.play.step.count
            and app.controller.registry.solver(table.game)
        ):
            return lambda: app.watch(table.id).review()
        return None

    def _question(self, then: Callable[[Table, Verdict], None]) -> None:
        if (table := self._app.playing.active) is None:
            return
        if self.result in ("win", "loss"):
            then(table, self._verdicts[table.play.step])
        else:
            self._thinking()
            self._solve(table, "question", _ASKED, partial(then, table))

    def _thinking(self) -> None:
        self._app.playing.adviser.leave()
        self._app.solver.cancel("lamp")
        self._app.dealer.make_way()
        self._app.notice.say("The solver is thinking… Escape stops it.", stay=True)

    def _solve(
        self, table: Table, topic: str, seconds: float, then: Callable[[Verdict], None]
    ) -> None:
        play = table.play

        def solved(verdict: Verdict) -> None:
            self._verdicts[play.step] = verdict
            then(verdict)

        self._app.dealer.make_way()
        self._app.solver.ask(
            topic, solved, jobs.solve, play.game, play.options, play.step.state, seconds
        )

    def _line(self, verdict: Verdict) -> tuple[str, ...]:
        if not verdict.line:
            raise Refused(_ANSWERS[verdict.result].removeprefix("No: ").capitalize())
        return verdict.line

    def _play_on(self, table: Table) -> None:
        app, verdict = self._app, self._verdicts.get(table.play.step)
        if app.now() < self._due:
            return
        self.showing = False
        if verdict and verdict.line:
            self._due = app.now() + settings.pause(app.look["pace"]) / 2
            table.move(verdict.line[0], solver=True)
            app.playing.sync()
            self._verdicts[table.play.step] = Verdict("win", verdict.line[1:])
            if not table.play.ended:
                self.showing = True
                app.notice.say("The solver is playing. Any click or key stops it.", stay=True)
