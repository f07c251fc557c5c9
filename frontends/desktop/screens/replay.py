"""The screen on which a past game is watched. It draws the same scenes, and changes nothing."""

from functools import partial

from kibitz.core.ai.analysis import Review
from kibitz.core.ai.lesson import Lesson
from kibitz.core.cards import JOKERS, PACK, Card
from kibitz.core.control.controller import Controller
from kibitz.core.game import PERSON, Move
from kibitz.core.play.state import Play
from kibitz.core.text import _
from kibitz.frontends import wording
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.screens import bars
from kibitz.frontends.desktop.screens.findings import Findings, without_a_lesson
from kibitz.frontends.desktop.screens.play import lights
from kibitz.frontends.desktop.table.drawing import Drawing, Marks
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import GOLD, MINT, RED, WHITE, mix
from kibitz.frontends.desktop.ui.notice import Notice
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.widgets import Field, Item, Run

_SPEEDS = (0.5, 1, 2, 4, 8)
_STEP = 0.7


class ReplayScreen:
    def __init__(
        self, controller: Controller, assets: Assets, notice: Notice, game_id: str, close: Run
    ) -> None:
        self._controller, self._assets = controller, assets
        self._notice, self._close = notice, close
        self.past = past = controller.past(game_id)
        self.drawing = Drawing(assets)
        about = [_("Replay"), past.player, past.game.title, wording.result(past.summary)]
        self.heading, self.footing = " · ".join(about), _("Game {id}", id=past.id)
        if number := past.last.deal_number(revealed=past.revealed):
            self.footing += " · " + _("Deal {number}", number=number)
        self.undos = self.open_hands = self.running = False
        self.speed: float = 1
        self.at, self._due = 0, 0.0
        self._findings: Findings | None = None
        self._off_course = False
        """The line that the review found is shown, in place of the game."""
        self._moments = past.moments()
        self._go(0)

    @property
    def play(self) -> Play:
        return self._moments[self.at].play

    def tip(self, at: Point) -> str:
        if self._off_course:
            return _("Space plays and pauses, the arrows step, and Escape goes back to your game.")
        return _("Space plays and pauses, the arrows step, and Escape goes back to the table.")

    def review(self) -> None:
        """Finds the move that lost the game, and goes there."""

        def show(review: Review, lesson: Lesson | None) -> None:
            self._findings, self._off_course, self.running = None, False, False
            self._set_undos(False)
            self._go(review.last_winnable or 0)
            if review.lost_at and lesson:
                self._findings = Findings(self.past, review.lost_at, lesson)
                self._notice.clear()
            else:
                self._notice.say(without_a_lesson(self.past, review), stay=True)

        self._controller.solver.review(self.past, self._controller.table, show)

    def key(self, ui: Surface, key: str) -> bool:
        goals = {"Left": self.at - 1, "Right": self.at + 1, "Home": 0, "End": len(self._moments)}
        if key == "Escape" and self._controller.searcher.busy("review"):
            self._controller.stop_thinking()
        elif key == "Escape" and self._findings and self._off_course:
            self._leave_the_line(self._findings)
        elif key == "Escape":
            self._close()
        elif key in goals:
            self._step(goals[key])
        elif key == "Space" and not ui.focused:
            self._toggle()
        else:
            return ui.on_key(key)
        return True

    def draw(self, ui: Surface, box: Rect, *, covered: bool) -> None:
        if self.running and ui.now >= self._due and not covered:
            self._due = ui.now + _STEP / self.speed
            self._go(self.at + 1)
            stops = [len(self._moments) - 1]
            if self._findings and self._off_course:
                stops.append(len(self._findings.lesson.lead))
            self.running = self.at not in stops
        if self.running and not covered:
            ui.again(self._due - ui.now)
        top, area = box.cut_top(bars.TOOLS)
        bottom, area = area.cut_bottom(bars.TOOLS)
        look, marks = self._assets.look, Marks(prompt=not self._notice.text)
        if self._findings:
            area = self._draw_findings(ui, area, self._findings)
            if move := self._move_to_light(self._findings):
                marks.lit = lights(self.past.presenter.spots(self.play, move))
        self.drawing.fit(area, ui.scale, look, prompts=not self.play.solo)
        with ui.clipped(area):
            self.drawing.ground(ui, area, look)
            self.drawing.draw(ui, look, marks)
            self._notice.draw(ui, area)
        for bar in (top, bottom):
            ui.fill(bar, bars.GROUND)
        self._choices(ui, top.inset(12, 7))
        self._transport(ui, bottom.inset(12, 7))

    def _draw_findings(self, ui: Surface, area: Rect, findings: Findings) -> Rect:
        if self._off_course:
            back = Item("line", _("Back to Your Game"), partial(self._leave_the_line, findings))
            return findings.draw(ui, area, back, self.at)
        show = Item("line", _("Show the Line"), partial(self._take_the_line, findings))
        return findings.draw(ui, area, show, None)

    def _move_to_light(self, findings: Findings) -> Move | None:
        lead = findings.lesson.lead
        if self._off_course:
            return lead[self.at] if self.at < len(lead) else None
        return lead[0] if self.play.step is findings.losing.before else None

    def _take_the_line(self, findings: Findings) -> None:
        self._off_course, self._moments, self.at = True, findings.line, 0
        self._go(0)
        self.running, self._due = True, self._controller.now() + _STEP / self.speed

    def _leave_the_line(self, findings: Findings) -> None:
        self._off_course, self.undos, self._moments = False, False, self.past.moments()
        self._step(findings.losing.count - 1)

    def _choices(self, ui: Surface, bar: Rect) -> None:
        play, past, controller = self.play, self.past, self._controller
        cannot_go_on = play.outcome or (self._off_course and self.at)
        fork = None if cannot_go_on else partial(controller.fork, past.id, play.seq)
        offers = [Item("close", _("Close"), self._close), Item("fork", _("Play from Here"), fork)]
        if play.solo:
            possible = controller.solver.can_review(past, controller.table)
            offers.append(Item("review", _("Review"), self.review if possible else None))
        place, rest = widgets.buttons(ui, bar, offers, "bar").moved(10, 0).cut_left(116)
        set_undos = None if self._off_course else self._set_undos
        undos = Field("undos", _("With undos"), self.undos, set_undos)
        widgets.toggle(ui, undos, place, WHITE)
        if not play.solo:
            place, rest = rest.cut_left(120)
            change = self._set_open if past.revealed and past.last.outcome else None
            hands = Field("open", _("Open hands"), self.open_hands, change)
            widgets.toggle(ui, hands, place, WHITE)
        words = [self._last_event(), wording.clock(play.ms)]
        if (score := play.score()) is not None:
            amount = wording.amount(score, money=play.scoring in play.game.money)
            words.insert(1, _("Score {score}", score=amount))
        ui.text("   ·   ".join(words), rest._replace(w=rest.w - 10), WHITE, 14, "right")

    def _transport(self, ui: Surface, bar: Rect) -> None:
        last = len(self._moments) - 1
        back, on = (partial(self._step, self.at + step) for step in (-1, 1))
        toggle = _("Pause") if self.running else _("Play")
        for width, item in [
            (34, Item("back", "◀", back if self.at else None, label=_("Back"))),
            (64, Item("play", toggle, self._toggle if last else None)),
            (34, Item("forward", "▶", on if self.at < last else None, label=_("Forward"))),
            (46, Item("speed", f"{self.speed:g}×", self._faster, label=_("Speed"))),
        ]:
            place, bar = bar.cut_left(width, 6)
            widgets.button(ui, item, place, "bar")
        counter = _("{nth} of {all}")
        place, bar = bar.cut_right(ui.width(counter.format(nth=last, all=last), 14) + 6)
        ui.text(counter.format(nth=self.at, all=last), place, bars.QUIET, 14, "right")
        scrubber = Field("scrubber", _("Scrubber"), self.at, self._step)
        track = widgets.slider(ui, scrubber, bar, range(last + 1), GOLD)
        if self._findings:
            self._mark(ui, track, self._findings)

    def _mark(self, ui: Surface, track: Rect, findings: Findings) -> None:
        if self._off_course:
            at, ink, tip = len(findings.lesson.lead), MINT, _("This move keeps the game alive.")
            name, label = "move that mattered", _("Move that mattered")
        else:
            at = [moment.play.step for moment in self._moments].index(findings.losing)
            ink, tip = mix(RED, WHITE, 0.2), _("The game was lost here.")
            name, label = "losing move", _("Losing move")
        mark = Rect(track.x + track.w * at / (len(self._moments) - 1) - 2, track.y - 9, 4, 24)
        ui.fill(mark, ink, 2)
        control = ui.add(Control(name, "button", label, mark.inset(-3)))
        control.click, control.tip = partial(self._step, at), tip

    def _last_event(self) -> str:
        step, cause = self.play.step, self._moments[self.at].cause
        if cause != "move" or step.before is None:
            return {"deal": _("The deal"), "undo": _("Undone"), "redo": _("Redone")}[cause]
        if step.seat == PERSON:
            return self.past.presenter.spots(self.play.at(step.before), step.move).text
        return Card(step.move).label if step.move in PACK + JOKERS else step.move.capitalize()

    def _go(self, at: int) -> None:
        at = max(0, min(len(self._moments) - 1, at))
        speed = self._assets.look["animation"] if abs(at - self.at) == 1 else 0
        self.at = at
        scene = self.past.presenter.scene(self.play, reveal=self.open_hands)
        self.drawing.show(scene, self._controller.now(), speed, held={})

    def _step(self, at: int) -> None:
        self.running = False
        self._go(at)

    def _toggle(self) -> None:
        self.running, self._due = not self.running, 0
        if self.running and self.at == len(self._moments) - 1:
            self._go(0)

    def _faster(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]

    def _set_undos(self, undos: bool) -> None:
        seq, self.undos = self.play.seq, undos
        self._moments = self.past.moments(undos=undos)
        self._go(sum(moment.play.seq <= seq for moment in self._moments[1:]))

    def _set_open(self, open_hands: bool) -> None:
        self.open_hands = open_hands
        self._go(self.at)
