"""The screen on which a past game is watched. It draws the same scenes, and changes nothing."""

from __future__ import annotations

from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from kibitz.core.ai import jobs
from kibitz.core.ai.analysis import Review
from kibitz.core.cards import PACK, Card
from kibitz.core.game import PERSON, Move
from kibitz.core.log.events import Kind
from kibitz.core.play.state import Play
from kibitz.core.plugins.blame import blame
from kibitz.core.scene import Spots
from kibitz.frontends import wording
from kibitz.frontends.desktop.dialogs.history import describe
from kibitz.frontends.desktop.screens import bars
from kibitz.frontends.desktop.table.adviser import lights
from kibitz.frontends.desktop.table.drawing import Drawing, Marks
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.shapes import GOLD, RED, WHITE, Point, Rect, mix
from kibitz.frontends.desktop.ui.surface import Control, Surface

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

_SPEEDS = (0.5, 1, 2, 4, 8)
_STEP = 0.7


class ReplayScreen:
    def __init__(self, app: App, game_id: str) -> None:
        self._app, self._summary = app, app.controller.history.find(game_id)
        self._plays = app.controller.replay(game_id)
        self._layout = app.controller.layout(self._plays[-1])
        self.felt = Drawing(app.deck, app.album, app.sound)
        self.heading = "Replay · " + describe(app, self._summary)
        number = (
            self._plays[0].opening.get("number") if self._plays[0].solo or self._finished else None
        )
        self.footing = f"Game {self._summary.id}" + (f" · Deal {number}" if number else "")
        self.undos = self.open_hands = self.running = False
        self.speed: float = 1
        self.at, self._due = 0, 0.0
        self._review: Review | None = None
        self._frames = self._line()
        self._go(0)

    @property
    def play(self) -> Play:
        return self._frames[self.at]

    @property
    def _finished(self) -> bool:
        played_out = self._plays[-1].outcome is not None
        return played_out and self._app.controller.history.may_reveal(self._summary)

    @property
    def _reviewable(self) -> bool:
        """A game that can go on is reviewed only on the table, where the help can be logged."""
        last, table = self._plays[-1], self._app.controller.table
        open_to_it = last.ended or (table and table.id == self._summary.id)
        return bool(last.solo and open_to_it and self._app.controller.registry.solver(last.game))

    def tip(self, at: Point) -> str:
        return "Space plays and pauses, the arrows step, and Escape goes back to the table."

    def review(self) -> None:
        """Finds the move that lost the game, and goes there."""
        app, last = self._app, self._plays[-1]

        def show(review: Review) -> None:
            if app.controller.table and app.controller.table.id == self._summary.id:
                app.controller.table.helped("move" if review.better else "verdict")
            self._review = review
            self._set_undos(False)
            self._go(review.last_winnable or 0)
            app.notice.say(self._verdict(review), stay=True)

        app.dealer.make_way()
        app.solver.cancel("lamp")
        app.notice.say("The solver is going through the game… Escape stops it.", stay=True)
        states = last.fair_states()
        app.solver.ask("review", show, jobs.review, last.game, last.options, states)

    def key(self, key: str) -> bool:
        ui, solver = self._app.ui, self._app.solver
        goal = {"Left": self.at - 1, "Right": self.at + 1, "Home": 0, "End": len(self._frames)}.get(
            key
        )
        if key == "Escape" and solver.busy("review"):
            solver.cancel("review")
            self._app.notice.clear()
        elif key == "Escape":
            self._close()
        elif goal is not None:
            self._step(goal)
        elif key == "Space" and not ui.focused:
            self._toggle()
        else:
            return ui.on_key(key)
        return True

    def draw(self, ui: Surface, box: Rect) -> None:
        app = self._app
        if self.running and ui.now >= self._due and not app.dialogs:
            self._due = ui.now + _STEP / self.speed
            self._go(self.at + 1)
            self.running = self.at < len(self._frames) - 1
        if self.running:
            ui.again(self._due - ui.now)
        top, area = box.cut_top(bars.TOOLS)
        bottom, area = area.cut_bottom(bars.TOOLS)
        marks = Marks(prompt=not app.notice.text)
        if self._review and self._review.better and self.play.step is self._turning_point():
            marks.lit = lights(self._spots(self.play, self._review.better))
        self.felt.fit(area, ui.scale, app.look, prompts=not self.play.solo)
        with ui.clipped(area):
            self.felt.ground(ui, area, app.look)
            self.felt.draw(ui, app.look, marks)
            app.notice.draw(ui, area)
        for bar in (top, bottom):
            ui.fill(bar, bars.GROUND)
        self._choices(ui, top.inset(12, 7))
        self._transport(ui, bottom.inset(12, 7))

    def _choices(self, ui: Surface, bar: Rect) -> None:
        play = self.play
        offers = {"Close": self._close, "Play from Here": None if play.outcome else self._branch}
        if play.solo:
            offers["Review"] = self.review if self._reviewable else None
        rest = widgets.buttons(ui, bar, offers, "bar")
        place, rest = rest.moved(10, 0).cut_left(116)
        widgets.toggle(ui, "With undos", place, self.undos, self._set_undos, WHITE)
        if not play.solo:
            place, rest = rest.cut_left(120)
            change = self._set_open if self._finished else None
            widgets.toggle(ui, "Open hands", place, self.open_hands, change, WHITE)
        score, money = (
            self._app.controller.score(play),
            self._app.controller.scoring(play) in play.game.money,
        )
        words = [
            self._last_event(),
            *([] if score is None else [f"Score {wording.amount(score, money=money)}"]),
            wording.clock(play.ms),
        ]
        ui.text("   ·   ".join(words), rest._replace(w=rest.w - 10), WHITE, 14, "right")

    def _transport(self, ui: Surface, bar: Rect) -> None:
        last = len(self._frames) - 1
        back, on = (partial(self._step, self.at + step) for step in (-1, 1))
        faster = partial(self._set_speed, _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)])
        for name, text, width, run in [
            ("Back", "◀", 34, back if self.at else None),
            ("Play", "Pause" if self.running else "Play", 64, self._toggle if last else None),
            ("Forward", "▶", 34, on if self.at < last else None),
            ("Speed", f"{self.speed:g}×", 46, faster),
        ]:
            place, bar = bar.cut_left(width, 6)
            widgets.button(ui, text, place, run, "bar", name=name)
        count, bar = bar.cut_right(ui.width(f"{last} of {last}", 14) + 6)
        ui.text(f"{self.at} of {last}", count, bars.QUIET, 14, "right")
        track = widgets.slider(ui, "Scrubber", bar, range(last + 1), self.at, self._step, GOLD)
        point = self._turning_point()
        for at, play in enumerate(self._frames if point else ()):
            if play.step.before is point and play.step.seq == play.seq:
                mark = Rect(track.x + track.w * at / last - 2, track.y - 9, 4, 24)
                ui.fill(mark, mix(RED, WHITE, 0.2), 2)
                ui.add(
                    Control(
                        "Losing move",
                        mark.inset(-3),
                        click=partial(self._step, at),
                        tip="The game was lost here.",
                    )
                )

    def _turning_point(self) -> object:
        """The last step from which the game could be won, if the next is known to lose it."""
        if self._review and self._review.lost_at:
            return self._plays[self._line()[self._review.lost_at - 1].seq - 1].step
        return None

    def _verdict(self, review: Review) -> str:
        if review.winnable is False:
            return "This deal could not be won, whatever you did."
        if review.lost_at and review.better:
            before, after = self._frames[review.lost_at - 1 : review.lost_at + 1]
            played, better = (
                self._spots(before, move).text for move in (after.step.move, review.better)
            )
            return (
                f"The deal could be won, until move {review.lost_at}: “{played}”."
                f" “{better}” would have kept it alive."
            )
        if review.last_winnable == len(self._frames) - 1:
            return "No move threw this game away." + (
                "" if self.play.outcome else " It could still be won at the end."
            )
        if review.last_winnable == len(self._plays[-1].fair_states()) - 1:
            return f"It could be won after move {review.last_winnable}. The next move was a cheat."
        if review.last_winnable is not None:
            return (
                f"It could be won after move {review.last_winnable}. Later, the solver is unsure."
            )
        return "The solver could not decide whether this deal can be won."

    def _line(self) -> list[Play]:
        """The positions to show: as it happened, or only those of the moves that stood."""
        plays = self._plays
        if self.undos:
            return [
                plays[0],
                *(b for a, b in pairwise(plays) if a.step is not b.step),
            ]
        return [plays[step.seq - 1] for step in plays[-1].step.line()]

    def _last_event(self) -> str:
        play = self.play
        if play.seq != play.step.seq:
            return (Kind.UNDONE if play.just_undone else Kind.REDONE).capitalize()
        if not self.at:
            return "The deal"
        before = self._plays[play.seq - 2]
        move = play.step.move
        if play.step.seat == PERSON:
            return self._spots(before, move).text
        return Card(move).label if move in PACK else move.capitalize()

    def _spots(self, play: Play, move: Move) -> Spots:
        with blame(play.game.name):
            return self._layout.spots(play.view, move)

    def _go(self, at: int) -> None:
        at = max(0, min(len(self._frames) - 1, at))
        speed = self._app.look["animation"] if abs(at - self.at) == 1 else 0
        self.at = at
        play = self.play
        with blame(play.game.name):
            view = play.rules.reveal(play.step.state) if self.open_hands else play.view
            self.felt.show(self._layout.scene(view), self._app.now(), speed)

    def _step(self, at: int) -> None:
        self.running = False
        self._go(at)

    def _toggle(self) -> None:
        self.running, self._due = not self.running, 0
        if self.running and self.at == len(self._frames) - 1:
            self._go(0)

    def _set_speed(self, speed: float) -> None:
        self.speed = speed

    def _set_undos(self, undos: bool) -> None:
        seq, self.undos = self.play.seq, undos
        self._frames = self._line()
        self._go(sum(play.seq <= seq for play in self._frames) - 1)

    def _set_open(self, open_hands: bool) -> None:
        self.open_hands = open_hands
        self._go(self.at)

    def _branch(self) -> None:
        self._app.controller.fork(self._summary.id, self.play.seq)
        self._app.stop_watching()

    def _close(self) -> None:
        self._app.stop_watching()
        if self._app.controller.table is None:
            self._app.go_on()
