"""The screen on which a past game is watched. It draws the same scenes, and changes nothing."""

from functools import partial

from kibitz.core.ai.analysis import Review
from kibitz.core.cards import JOKERS, PACK, Card
from kibitz.core.control.controller import Controller
from kibitz.core.game import PERSON
from kibitz.core.play.state import Play, Step
from kibitz.core.text import _
from kibitz.frontends import wording
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.screens import bars
from kibitz.frontends.desktop.screens.play import lights
from kibitz.frontends.desktop.table.drawing import Drawing, Marks
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import GOLD, RED, WHITE, mix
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
        self._losing: Step | None = None
        """The position after the move that lost the game, once a review has found it."""
        self._better = ""
        self._moments = past.moments()
        self._go(0)

    @property
    def play(self) -> Play:
        return self._moments[self.at].play

    def tip(self, at: Point) -> str:
        return _("Space plays and pauses, the arrows step, and Escape goes back to the table.")

    def review(self) -> None:
        """Finds the move that lost the game, and goes there."""

        def show(review: Review) -> None:
            self._losing = self.past.last.step.line()[review.lost_at] if review.lost_at else None
            self._better = review.better or ""
            self._set_undos(False)
            self._go(review.last_winnable or 0)
            self._notice.say(self._verdict(review), stay=True)

        self._controller.solver.review(self.past, self._controller.table, show)

    def key(self, ui: Surface, key: str) -> bool:
        goals = {"Left": self.at - 1, "Right": self.at + 1, "Home": 0, "End": len(self._moments)}
        if key == "Escape" and self._controller.searcher.busy("review"):
            self._controller.stop_thinking()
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
            self.running = self.at < len(self._moments) - 1
        if self.running and not covered:
            ui.again(self._due - ui.now)
        top, area = box.cut_top(bars.TOOLS)
        bottom, area = area.cut_bottom(bars.TOOLS)
        look, marks = self._assets.look, Marks(prompt=not self._notice.text)
        if self._losing and self._better and self.play.step is self._losing.before:
            marks.lit = lights(self.past.presenter.spots(self.play, self._better))
        self.drawing.fit(area, ui.scale, look, prompts=not self.play.solo)
        with ui.clipped(area):
            self.drawing.ground(ui, area, look)
            self.drawing.draw(ui, look, marks)
            self._notice.draw(ui, area)
        for bar in (top, bottom):
            ui.fill(bar, bars.GROUND)
        self._choices(ui, top.inset(12, 7))
        self._transport(ui, bottom.inset(12, 7))

    def _choices(self, ui: Surface, bar: Rect) -> None:
        play, past, controller = self.play, self.past, self._controller
        fork = None if play.outcome else partial(controller.fork, past.id, play.seq)
        offers = [Item("close", _("Close"), self._close), Item("fork", _("Play from Here"), fork)]
        if play.solo:
            possible = controller.solver.can_review(past, controller.table)
            offers.append(Item("review", _("Review"), self.review if possible else None))
        place, rest = widgets.buttons(ui, bar, offers, "bar").moved(10, 0).cut_left(116)
        undos = Field("undos", _("With undos"), self.undos, self._set_undos)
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
        for at, (play, cause) in enumerate(self._moments if self._losing else ()):
            if play.step is self._losing and cause == "move":
                mark = Rect(track.x + track.w * at / last - 2, track.y - 9, 4, 24)
                ui.fill(mark, mix(RED, WHITE, 0.2), 2)
                control = ui.add(Control("losing move", "button", _("Losing move"), mark.inset(-3)))
                control.click, control.tip = partial(self._step, at), _("The game was lost here.")

    def _verdict(self, review: Review) -> str:
        last, won = self.past.last, review.last_winnable
        if review.winnable is False:
            return _("This deal could not be won, whatever you did.")
        if self._losing and self._losing.before and self._better:
            spots = partial(self.past.presenter.spots, last.at(self._losing.before))
            played, better = spots(self._losing.move).text, spots(self._better).text
            form = _(
                "The deal could be won, until move {nth}: “{played}”."
                " “{better}” would have kept it alive."
            )
            return form.format(nth=review.lost_at, played=played, better=better)
        if won is None:
            return _("The solver could not decide whether this deal can be won.")
        if won == last.step.count and last.outcome:
            return _("No move threw this game away.")
        if won == last.step.count:
            return _("No move threw this game away. It could still be won at the end.")
        if won == len(last.fair_states()) - 1:
            return _("It could be won after move {nth}. The next move was a cheat.", nth=won)
        return _("It could be won after move {nth}. Later, the solver is unsure.", nth=won)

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
