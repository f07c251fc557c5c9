"""The screen on which a past game is watched. It draws the same scenes, and changes nothing."""

from collections.abc import Sequence
from functools import partial

from kibitz.core.ai import jobs
from kibitz.core.ai.analysis import Review
from kibitz.core.ai.lesson import Lesson
from kibitz.core.ai.slips import Slip
from kibitz.core.cards import JOKERS, PACK, Card
from kibitz.core.control import judging
from kibitz.core.control.controller import Controller
from kibitz.core.control.past import Moment
from kibitz.core.game import PERSON, TABLE
from kibitz.core.language import formats
from kibitz.core.play.state import Play, Step
from kibitz.core.text import _, pgettext
from kibitz.frontends import lessons, wording
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.screens import bars
from kibitz.frontends.desktop.screens.findings import Findings, without_a_lesson
from kibitz.frontends.desktop.screens.guide import Guide, Pin
from kibitz.frontends.desktop.screens.slips import Slips
from kibitz.frontends.desktop.table import lights
from kibitz.frontends.desktop.table.drawing import Drawing, Marks
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import GOLD, MINT, WHITE
from kibitz.frontends.desktop.ui.notice import Notice
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.widgets import Field, Item, Run

_SPEEDS = (0.5, 1, 2, 4, 8)
_STEP, _LEAST_EVENT = 0.7, 230


class ReplayScreen:
    """It is the `Viewer` of the `Guide` that a review gives it."""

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
        self.undos = self.open_hands = self.running = self.off_course = False
        self.speed: float = 1
        self.at, self._due = 0, 0.0
        self._guide: Guide | None = None
        self._moments = past.moments()
        self._go(0)

    @property
    def play(self) -> Play:
        return self._moments[self.at].play

    def tip(self, at: Point) -> str:
        usual = _("Space plays and pauses, the arrows step, and Escape goes back to the table.")
        return (self._guide and self._guide.tip()) or usual

    # Reviews

    @property
    def can_review(self) -> bool:
        solver, table = self._controller.solver, self._controller.table
        return solver.can_review(self.past, table) or judging.can_judge(self.past.last)

    def review(self) -> None:
        """Finds the move that lost a solitaire, or the worst against opponents, and goes there."""
        controller, past = self._controller, self.past
        if past.last.solo:
            controller.solver.review(past, controller.table, self._show_lesson)
            return
        on_the_table = controller.table and controller.table.id == past.id
        since = judging.before_this_sheet(past) if on_the_table else 0
        decisions = judging.decisions(past, since)
        self._notice.say(_("Your moves are being judged… Escape stops it."), stay=True)
        call = jobs.judge, past.game, past.last.options, decisions
        controller.searcher.ask("review", partial(self._show_slips, since, len(decisions)), *call)

    def _show_lesson(self, review: Review, lesson: Lesson | None) -> None:
        self._start_afresh(review.last_winnable or 0)
        if review.lost_at and lesson:
            self._guide = Findings(self, review.lost_at, lesson)
        else:
            self._notice.say(without_a_lesson(self.past, review), stay=True)

    def _show_slips(self, since: int, judged: int, slips: list[Slip]) -> None:
        self._start_afresh(since)
        if slips:
            self._guide = Slips(self, slips)
        else:
            back = Item("to the table", _("Back to the Table"), self._close)
            self._notice.say(lessons.no_slip(judged), [back])

    def _start_afresh(self, at: int) -> None:
        self._guide = None
        self._notice.clear()
        self.branch(None)
        self.go_to(at)

    # Moving about

    def place_of(self, step: Step) -> int:
        """Where on the scrubber a position comes first."""
        return [moment.play.step for moment in self._moments].index(step)

    def go_to(self, at: int) -> None:
        self.running = False
        self._go(at)

    def branch(self, line: list[Moment] | None) -> None:
        """Plays a line that was not played; or, with none, is at the start of the game again."""
        self.off_course = self.running = bool(line)
        self._moments, self.undos, self.at = line or self.past.moments(), False, 0
        self._due = self._controller.now() + _STEP / self.speed
        self._go(0)

    def _go(self, at: int) -> None:
        at = max(0, min(len(self._moments) - 1, at))
        speed = self._assets.look["animation"] if abs(at - self.at) == 1 else 0
        shuffled = at == self.at + 1 and self._moments[at].has_shuffled
        self.at = at
        scene = self.past.presenter.scene(self.play, reveal=self.open_hands)
        self.drawing.show(scene, self._controller.now(), speed, held={}, shuffled=shuffled)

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

    # Input and drawing

    def key(self, ui: Surface, key: str) -> bool:
        goals = {"Left": self.at - 1, "Right": self.at + 1, "Home": 0, "End": len(self._moments)}
        if key == "Escape" and self._controller.searcher.busy("review"):
            self._controller.stop_thinking()
        elif self._guide and self._guide.key(key):
            return True
        elif key == "Escape":
            self._close()
        elif key in goals:
            self.go_to(goals[key])
        elif key == "Space" and not ui.focused:
            self._toggle()
        else:
            return ui.on_key(key)
        return True

    def draw(self, ui: Surface, box: Rect, *, covered: bool) -> None:
        if self.running and ui.now >= self._due and not covered:
            self._due = ui.now + _STEP / self.speed
            self._go(self.at + 1)
            stops = [len(self._moments) - 1, *(pin.at for pin in self._pins())]
            self.running = self.at not in stops
        if self.running and not covered:
            ui.again(self._due - ui.now)
        places = self._choice_places(ui, box.inset(12, 7))
        top, area = box.cut_top(places["event"].bottom + 7 - box.y)
        bottom, area = area.cut_bottom(bars.TOOLS)
        look, marks = self._assets.look, Marks(prompt=not self._notice.text)
        if self._guide:
            area = self._guide.draw(ui, area)
            marks.lit = self._guide.lit()
        self.drawing.fit(area, ui.scale, look, prompts=not self.play.solo)
        with ui.clipped(area):
            self.drawing.ground(ui, area, look)
            self.drawing.draw(ui, look, marks)
            self._notice.draw(ui, area)
        for bar in (top, bottom):
            ui.fill(bar, bars.GROUND)
        self._choices(ui, places)
        self._transport(ui, bottom.inset(12, 7))

    def _offers(self) -> list[Item]:
        play, controller = self.play, self._controller
        cannot_go_on = play.outcome or (self.off_course and self.at)
        fork = None if cannot_go_on else partial(controller.fork, self.past.id, play.seq)
        return [
            Item("close", _("Close"), self._close),
            Item("fork", _("Play from Here"), fork),
            Item("review", _("Review"), self.review if self.can_review else None),
        ]

    def _switches(self) -> list[Field]:
        set_undos = None if self.off_course else self._set_undos
        set_open = self._set_open if self.past.revealed and self.past.last.outcome else None
        undos = Field("undos", _("With undos"), self.undos, set_undos)
        # Translators: a tick box, which shows every player's cards.
        hands = Field("open", _("Open hands"), self.open_hands, set_open)
        return [undos] if self.play.solo else [undos, hands]

    def _choice_places(self, ui: Surface, box: Rect) -> dict[str, Rect]:
        """By id, in as many rows as they need. The last event has the rest of its row."""
        widths = {item.id: ui.width(item.title, bold=True) + 22 for item in self._offers()}
        widths |= {each.id: widgets.toggle_width(ui, each.label) + 10 for each in self._switches()}
        # A low window has no height to spare for a second row.
        widths["event"] = _LEAST_EVENT if box.h > 400 else _LEAST_EVENT * 0.55
        places = widgets.flow(box, {name: (width, 28) for name, width in widths.items()})
        return places | {"event": places["event"]._replace(w=box.right - places["event"].x)}

    def _choices(self, ui: Surface, places: dict[str, Rect]) -> None:
        play = self.play
        for item in self._offers():
            widgets.button(ui, item, places[item.id], "bar")
        for switch in self._switches():
            widgets.toggle(ui, switch, places[switch.id].cut_left(10)[1], WHITE)
        words = [self._last_event(), wording.clock(play.ms)]
        if (score := play.score()) is not None:
            amount = wording.amount(score, money=play.scoring in play.game.money)
            words.insert(1, _("Score {score}", score=amount))
        ui.label("   ·   ".join(words), places["event"].inset(0, -4), WHITE, 14, "right")

    def _transport(self, ui: Surface, bar: Rect) -> None:
        last = len(self._moments) - 1
        back, on = (partial(self.go_to, self.at + step) for step in (-1, 1))
        titles = {True: _("Pause"), False: pgettext("a recording", "Play")}
        widest = max(64, *(ui.width(title) + 20 for title in titles.values()))
        speed = formats.number(self.speed, "g") + "×"
        for width, item in [
            (34, Item("back", "◀", back if self.at else None, label=_("Back"))),
            (widest, Item("play", titles[self.running], self._toggle if last else None)),
            (34, Item("forward", "▶", on if self.at < last else None, label=_("Forward"))),
            (46, Item("speed", speed, self._faster, label=_("Speed"))),
        ]:
            place, bar = bar.cut_left(width, 6)
            widgets.button(ui, item, place, "bar")
        counter = _("{nth} of {all}")
        place, bar = bar.cut_right(ui.width(counter.format(nth=last, all=last), 14) + 6)
        ui.text(counter.format(nth=self.at, all=last), place, bars.QUIET, 14, "right")
        scrubber = Field("scrubber", pgettext("in a replay", "Position"), self.at, self.go_to)
        track = widgets.slider(ui, scrubber, bar, range(last + 1), GOLD)
        for pin in self._pins():
            mark = Rect(track.x + track.w * pin.at / last - 2, track.y - 9, 4, 24)
            ui.fill(mark, pin.ink, 2)
            if pin.ink in (lights.WORSE, MINT):
                lights.sign(ui, Rect(mark.centre[0] - 6, mark.y - 8, 12, 12), pin.ink)
            # One that lies on the knob must not keep it from being dragged.
            if pin.at != self.at:
                control = ui.add(Control(pin.id, "button", pin.label, mark.inset(-3)))
                control.click, control.tip = partial(self.go_to, pin.at), pin.tip

    def _pins(self) -> Sequence[Pin]:
        return self._guide.pins() if self._guide else ()

    def _last_event(self) -> str:
        step, cause = self.play.step, self._moments[self.at].cause
        if cause != "move" or step.before is None:
            return {"deal": _("The deal"), "undo": _("Undone"), "redo": _("Redone")}[cause]
        if step.seat == PERSON:
            return self.past.presenter.spots(self.play.at(step.before), step.move).text
        words = self.play.last_move(revealed=self.past.revealed).split()
        cards = " ".join(Card(word).label for word in words if word in PACK + JOKERS)
        return cards or (_("Play goes on") if step.seat == TABLE else _("An opponent’s move"))
