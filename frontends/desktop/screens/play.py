"""The screen on which a game is played. What it shows always follows from the table's state."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.core.errors import Refused
from kibitz.core.game import PERSON, Layout
from kibitz.core.log.events import Flag
from kibitz.core.play.state import Play, Step
from kibitz.core.play.table import Table
from kibitz.core.plugins.blame import blame
from kibitz.core.scene import (
    Action,
    Button,
    Command,
    Cue,
    Drop,
    Frame,
    Gesture,
    Portrait,
    Repeat,
    Scene,
)
from kibitz.frontends.desktop.dialogs.chooser import Chooser
from kibitz.frontends.desktop.dialogs.preferences import Preferences
from kibitz.frontends.desktop.input.keyboard import Keyboard
from kibitz.frontends.desktop.input.pointer import Pointer
from kibitz.frontends.desktop.screens import bars
from kibitz.frontends.desktop.screens.ending import Ending
from kibitz.frontends.desktop.table.adviser import Adviser
from kibitz.frontends.desktop.table.drawing import Drawing, Marks
from kibitz.frontends.desktop.table.geometry import Spot
from kibitz.frontends.desktop.table.opponents import Opponents
from kibitz.frontends.desktop.table.oracle import Oracle
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.shapes import (
    BLUE,
    GOLD,
    MINT,
    WHITE,
    Point,
    Rect,
    colour,
    faded,
    ink_on,
)
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.widgets import Run

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

_EMPTY = Scene((10, 6), ())
_LOOK_AROUND = 0.9
"""Seconds between looks at the log, for moves made in other windows."""


class PlayScreen:
    def __init__(self, app: App) -> None:
        self._app = app
        self.felt = Drawing(app.deck, app.album, app.sound)
        self.hand = Pointer(self.felt, self, lambda: app.now())
        self.cursor = Keyboard(self.felt, self.hand, self, self.act)
        self.adviser, self.oracle = Adviser(app), Oracle(app)
        self.opponents, self.ending = Opponents(app), Ending(app)
        self.layout: Layout[Any] | None = None
        self._table: Table | None = None
        self._play: Play | None = None
        self._looked = 0.0
        self._minimised = False

    @property
    def active(self) -> Table | None:
        """The table, unless a replay has the window."""
        return None if self._app.viewer else self._app.controller.table

    @property
    def new_title(self) -> str:
        return "New Game" if self._play and not self._play.solo else "New Deal"

    @property
    def heading(self) -> str:
        return " · ".join(
            [self._app.controller.player, *([self._table.game.title] if self._table else [])]
        )

    @property
    def footing(self) -> str:
        if self._play is None:
            return ""
        number, marks = (
            self._play.opening.get("number"),
            self._play.flags & {Flag.CHEATED, Flag.ASSISTED},
        )
        # Against opponents the number would give away their hands, so it waits for the end.
        deal = [f"Deal {number}"] if number and (self._play.solo or self._play.ended) else []
        return " · ".join([*(mark.capitalize() for mark in sorted(marks)), *deal])

    # From the table's state to the screen

    def sync(self) -> None:
        table, before = self._app.controller.table, self._play
        play = table.play if table else None
        other = table is not self._table
        if play is before and not other:
            return
        self._table, self._play = table, play
        if not other and play and before and _alike(before, play):
            return
        held = self.hand.empty()
        for part in (self.adviser, self.oracle, self.opponents):
            part.reset()
        if other or not (play and before and play.step is before.step):
            self._app.notice.clear()
        if other:
            self.felt.speech.waiting.clear()
            self.ending.reset()
        scene = _EMPTY
        try:
            if play:
                if other or not before or play.rules is not before.rules:
                    self.layout = None
                    self.layout = self._app.controller.layout(play)
                with blame(play.game.name):
                    scene = self.layout.scene(play.view) if self.layout else _EMPTY
        finally:
            # The game that the window opens with is there at once.
            at_once = self.opponents.skipping or not self._app.begun
            speed = 0 if at_once else self._app.look["animation"]
            self.felt.show(
                scene,
                self._app.now(),
                speed,
                held,
                deal=other and bool(play and not play.step.count),
            )
        if play and other:
            if not play.step.count:
                self._app.sound("shuffle")
        elif play and before:
            if play.ended and not before.ended:
                self.ending.begin()
            self._react(before, play)

    def _react(self, before: Play, play: Play) -> None:
        steps = list(_new_steps(before, play))
        if steps and not self.opponents.skipping:
            self._app.sound("shuffle" if any(step.shuffles for step in steps) else "place")
        cues: list[Cue] = []
        for step in reversed(steps) if self.layout and not play.solo else ():
            assert step.before and self.layout
            with blame(play.game.name):
                views = [play.rules.view(s.state, PERSON) for s in (step.before, step)]
                cues += self.layout.cues(views[0], step.move, views[1])
        if not self.opponents.skipping or play.ended:
            self.felt.speech.hear(cues, self._app.now())

    def update(self) -> None:
        app, table = self._app, self._app.controller.table
        if table and not self._minimised and app.now() - self._looked > _LOOK_AROUND:
            self._looked = app.now()
            table.catch_up()
        self.sync()
        if table and self.active and not (table.paused or app.dialogs):
            for part in (self.opponents, self.oracle, self.adviser, self.ending):
                part.update(table)
                self.sync()

    def draw(self, ui: Surface, box: Rect) -> None:
        app, table, look = self._app, self._table, self._app.look
        bar, whole = box.cut_top(bars.TOOLS)
        self.felt.fit(whole, ui.scale, look, prompts=bool(table and not table.play.solo))
        with ui.clipped(whole):
            self.felt.ground(ui, whole, look)
            if table is None:
                self._interlude(
                    ui,
                    whole,
                    "No game is on the table",
                    "Choose Game",
                    lambda: app.open(Chooser(app)),
                )
            elif table.play.ended == "abandoned":
                self._interlude(ui, whole, "The table is clear", self.new_title, app.dealer.new)
            elif table.paused:
                self._interlude(ui, whole, "Paused", "Go On", self.toggle_pause)
            else:
                marking = not look["drag"]
                drag = None if marking else self.hand.drag
                release = partial(self.hand.release, marking=marking)
                ui.add(Control("table", whole, press=self.hand.press, drag=drag, release=release))
                self.felt.draw(ui, look, self._marks(ui, table))
                self._depth(ui)
                self.ending.draw(ui, whole)
            app.notice.draw(ui, whole)
        if table:
            self.opponents.wake(ui)
            if self.oracle.showing:
                ui.again(0.02)
            bars.tools(app, table, bar)

    def tip(self, at: Point) -> str:
        geometry, stop = self.felt.geometry, self.cursor.stop if self.cursor.visible else None
        if self._table is None or self._table.paused or self._table.play.ended == "abandoned":
            return ""
        if self.hand.marked:
            return "Now choose where to put it. Escape lets go."
        if spot := stop if isinstance(stop, Spot) else geometry.at(at):
            pile = geometry.piles[spot.pile]
            card = pile.cards[spot.card] if spot.card >= 0 else None
            title = (pile.title or pile.name) + (f", {card.label}" if card and card.face_up else "")
            marks = pile.use == "top" and pile.lifts and not self._app.look["drag"]
            tip = "Click to mark, then click where it goes." if marks else pile.tip
            return f"{title[:1].upper()}{title[1:]}. {tip}"
        things = (i for i in reversed(geometry.scene.items) if isinstance(i, Portrait | Frame))
        return next((i.tip for i in things if i.tip and geometry.rect(i.box).holds(at)), "")

    def _marks(self, ui: Surface, table: Table) -> Marks:
        lit = [(Spot(name), MINT) for name in self.hand.targets] + self.adviser.lit
        if self.hand.marked and self.hand.lifted:
            lit.append((self.hand.lifted, GOLD))
        stop = (
            self.cursor.stop
            if self.cursor.visible and not (self._app.dialogs or self._app.menubar.open)
            else None
        )
        if isinstance(stop, Spot):
            lit.append((stop, BLUE))

        def button(item: Button, box: Rect) -> None:
            touring = item.action is Command.TOUR and self.adviser.touring
            size = min(box.h * 0.55, self.felt.geometry.unit * 0.22)
            run = self.runner(item.action)
            widgets.button(
                ui, item.text, box, run, "lit" if touring else "table", tip=item.tip, size=size
            )
            if stop == item.text:
                ui.outline(box.inset(-4), BLUE, 9, 3)

        return Marks(self.hand.held, lit, table.play.turn, not self._app.notice.text, button)

    def _depth(self, ui: Surface) -> None:
        """A gauge beside the pile that is held down."""
        if depth := self.hand.depth:
            card = self.felt.geometry.places[depth[0]]
            tube = Rect(card.right + 6, card.y, 10, card.h)
            ui.fill(tube, faded(WHITE, 0.3), 5)
            ui.fill(tube._replace(h=tube.h * depth[1]), GOLD, 5)
            ui.again()

    def _interlude(self, ui: Surface, box: Rect, text: str, offer: str, run: Run) -> None:
        if not self._app.dialogs:
            ui.text(
                text,
                box.moved(0, -40),
                ink_on(colour(self._app.look["colour"])),
                34,
                "centre",
                True,
            )
            widgets.button(ui, offer, box.middle(170, 40).moved(0, 24), run, "table", size=17)

    # From input to the table

    def interrupt(self) -> bool:
        """Any press or key stops a celebration, or the solver's playing, and does nothing else."""
        return self.ending.skip() or self.oracle.stop_showing()

    def key(self, key: str) -> bool:
        table = self._table
        if key == "Escape":
            self._app.let_go()
            self.adviser.leave()
            self._app.solver.cancel("question")
            self._app.notice.clear()
            return True
        if table is None or table.paused or table.play.ended == "abandoned":
            offer = next((c for c, _ in self._app.ui.controls if c.focusable and c.click), None)
            if key in ("Space", "Enter") and offer and offer.click:
                offer.click()
            return key in ("Space", "Enter")
        return self.cursor.key(key)

    def gesture(self, gesture: Gesture) -> bool:
        before = self._play
        with self._app.guard():
            action = None
            try:
                action = self._meaning(gesture)
            finally:
                if action is None:
                    self.adviser.leave()
            if action is not None:
                self.act(action)
            self.sync()
        return self._play is not before

    def landing(self, drop: Drop) -> str | None:
        try:
            action = self._meaning(drop)
        except Refused:
            return None
        if not (self.runner(action) and self._play and self.layout):
            return None
        with blame(self._play.game.name):
            spots = self.layout.spots(self._play.view, action) if isinstance(action, str) else None
        return spots.target if spots and spots.source else drop.target

    def put_back(self, held: dict[Spot, Rect]) -> None:
        if held:
            self.felt.show(
                self.felt.geometry.scene, self._app.now(), self._app.look["animation"], held
            )

    def runner(self, action: Action | None) -> Run | None:
        """What runs the action, if it can run now."""
        table = self.active
        if table is None or action is None:
            return None
        if isinstance(action, Repeat):
            with blame(table.game.name):
                possible = table.play.turn == PERSON and action.next(table.play.view) is not None
        elif isinstance(action, str):
            possible = table.refusal(action) is None
        elif isinstance(action, Command):
            possible = {
                Command.UNDO: table.can_undo or self.adviser.touring,
                Command.REDO: table.can_redo,
                Command.HINT: table.play.turn == PERSON,
                Command.TOUR: table.play.turn == PERSON,
                Command.SKIP: not table.play.ended,
                Command.ABANDON: not table.play.ended,
            }.get(action, True)
        else:
            possible = True
        return partial(self.act, action) if possible else None

    def act(self, action: Action) -> None:
        app, table = self._app, self.active
        if table is None:
            return
        if table.paused:
            table.resume()
        touring = self.adviser.touring
        if action not in (Command.HINT, Command.TOUR):
            self.adviser.leave()
        if isinstance(action, str | Repeat):
            table.move(action)
        elif isinstance(action, Mapping):
            app.dealer.configure(table.game, action)
            self.sync()
            chosen = [o for o in table.game.options if o.name in action]
            app.notice.say(" ".join(f"{o.title}: {o.label(action[o.name])}." for o in chosen))
        elif not (touring and action in (Command.UNDO, Command.REDO)):
            commands: dict[Command, Run] = {
                Command.NEW: app.dealer.new,
                Command.RESTART: app.controller.restart,
                Command.UNDO: table.undo,
                Command.REDO: table.redo,
                Command.HINT: partial(self.adviser.hint, table),
                Command.TOUR: partial(self.adviser.tour, table),
                Command.SKIP: self.opponents.skip,
                Command.ABANDON: app.dealer.abandon,
                Command.OPTIONS: lambda: app.open(Preferences(app)),
                Command.KEEP_OPTIONS: partial(self._keep_options, table),
            }
            commands[action]()

    def toggle_pause(self) -> None:
        if table := self.active:
            self._app.let_go()
            self._app.notice.clear()
            (table.resume if table.paused else table.pause)()

    def minimised(self, hidden: bool) -> None:
        """The clock stands still while the window is out of sight."""
        table = self._app.controller.table
        if table and hidden and not table.paused:
            self._minimised = True
            self._app.let_go()
            table.pause()
        elif table and not hidden and self._minimised:
            self._minimised = False
            table.resume()

    def _keep_options(self, table: Table) -> None:
        controller = self._app.controller
        controller.set_options(table.game, controller.options(table.game))
        self._app.notice.say("These settings will be those of the next start.")

    def _meaning(self, gesture: Gesture) -> Action | None:
        if not (self._play and self.layout):
            return None
        with blame(self._play.game.name):
            return self.layout.interpret(self._play.view, gesture)


def _alike(a: Play, b: Play) -> bool:
    return a.step is b.step and a.rules is b.rules and a.ended == b.ended


def _new_steps(before: Play, play: Play) -> Iterator[Step]:
    """The moves just made, last first. Undo and redo make none."""
    step = play.step
    while step.before and step.seq > before.seq:
        yield step
        step = step.before
