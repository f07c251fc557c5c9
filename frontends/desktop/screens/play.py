"""The screen on which a game is played. What it shows always follows from the table's state."""

from collections.abc import Callable
from functools import partial

from kibitz.core.control.controller import Controller
from kibitz.core.log.events import Flag
from kibitz.core.play.preferences import GRADES
from kibitz.core.play.state import Play, Step
from kibitz.core.play.table import Table
from kibitz.core.scene import (
    Button,
    Command,
    Frame,
    Pile,
    Portrait,
    Scene,
    Spots,
)
from kibitz.core.text import _
from kibitz.frontends.desktop import daily, forms, settings
from kibitz.frontends.desktop.dialogs.dialog import Dialogs
from kibitz.frontends.desktop.input.gestures import Gestures
from kibitz.frontends.desktop.input.keyboard import Keyboard
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.screens import bars
from kibitz.frontends.desktop.screens.ending import Ending
from kibitz.frontends.desktop.screens.finder import Finder
from kibitz.frontends.desktop.screens.ways_on import WaysOn
from kibitz.frontends.desktop.table.drawing import Drawing, Light, Marks
from kibitz.frontends.desktop.table.geometry import Spot
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import BLUE, GOLD, MINT, WHITE, colour, faded, ink_on
from kibitz.frontends.desktop.ui.notice import Notice
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Control, Press, Surface
from kibitz.frontends.desktop.ui.widgets import Item, Run

_DOUBLE_CLICK = 0.4
_EMPTY = Scene((10, 6), ())
_MARKS = {Flag.ASSISTED: _("Assisted"), Flag.CHEATED: _("Cheated")}


def lights(spots: Spots | None) -> list[Light]:
    """Where to point for a move."""
    lit = []
    if spots and spots.source:
        lit = [(Spot(spots.source, index), GOLD) for index in (spots.index, *spots.also)]
    return [*lit, (Spot(spots.target), MINT)] if spots and spots.target else lit


def _what_lies_at(pile: Pile, index: int) -> str:
    # A pile's title is made for the middle of a sentence.
    title = pile.title or pile.name
    title = title[:1].upper() + title[1:]
    if index >= 0 and (card := pile.cards[index]).face_up:
        return _("{pile}: {card}.", pile=title, card=card.label)
    return _("{pile}.", pile=title)


class PlayScreen:
    def __init__(
        self,
        controller: Controller,
        assets: Assets,
        notice: Notice,
        dialogs: Dialogs,
        command: Callable[[str], Item],
    ) -> None:
        self._controller, self._assets, self._now = controller, assets, controller.now
        self._notice, self._dialogs, self._command = notice, dialogs, command
        self._ways_on = WaysOn(controller, command)
        self.drawing = Drawing(assets)
        self.gestures = Gestures(controller, assets, self.drawing, notice, dialogs, command)
        self.pointer = self.gestures.pointer
        self.keyboard = Keyboard(self.drawing, self.pointer, self.gestures)
        self.ending: Ending | None = None
        self.finder: Finder | None = None
        self._drawn = self._revealed = self._day_waits = False
        self._grade: str | None = None
        self._next_move: float | None = None
        self._deaf_until = 0.0

    @property
    def heading(self) -> str:
        player, table = self._controller.profile.shown_name, self._controller.table
        if table is None:
            return player
        form = forms.current(table.game, table.play.options)
        return " · ".join(filter(None, [player, table.game.title, form]))

    @property
    def footing(self) -> str:
        if (table := self._controller.table) is None:
            return ""
        words = [word for flag, word in _MARKS.items() if flag in table.play.flags]
        if day := daily.label(self._controller):
            return " · ".join([*words, day])
        if number := table.play.deal_number(revealed=self._revealed):
            words.append(_("Deal {number}", number=number))
        if self._grade:
            words.append(GRADES[self._grade])
        return " · ".join(words)

    # From the table's state to the screen

    def changed(self, before: Play | None) -> None:
        table, held, scene = self._controller.table, self.pointer.empty(), _EMPTY
        dealt = bool(table and not before and not table.play.step.count)
        steps = table.play.step.line(after=before.seq) if table and before else []
        shuffled = any(step.shuffles for step in steps)
        if not (table and before and table.play.step is before.step):
            self.finder = None
            # What was said of the last game stays until the person has moved in this one.
            others_open = table and before and not (table.play.solo or table.play.touched)
            if not others_open:
                self._notice.clear()
        if not before:
            self.drawing.speech.waiting.clear()
            self.ending = None
        try:
            # Asked with every frame, this would keep the log from resting.
            self._revealed = bool(table and self._controller.revealed(table))
            self._grade = self._controller.winnable.grade(table.play) if table else None
            scene = table.presenter.scene(table.play) if table else _EMPTY
            if not before or (table and table.play.ended):
                self._day_waits = daily.waits(self._controller)
        finally:
            # The game that the window opens with is there at once.
            at_once = self._controller.opponents.skipping or not self._drawn
            speed = 0 if at_once else self._assets.look["animation"]
            self.drawing.show(scene, self._now(), speed, held, deal=dealt, shuffled=shuffled)
        if shuffled and scene.shuffle_at:
            # A double click on the score sheet must not play a card of the new hand.
            self._deaf_until = self._now() + _DOUBLE_CLICK
        if dealt:
            self._assets.play("shuffle")
        elif table and before:
            self._react(table, before, steps)

    def _react(self, table: Table, before: Play, steps: list[Step]) -> None:
        play, skipping = table.play, self._controller.opponents.skipping
        has_result = play.outcome or not play.solo or play.game.scored
        if not before.ended and play.ended in ("won", "lost") and has_result:
            wins = self._controller.history.standing(self._controller.player, play.game.key).won
            self.ending = Ending(play, self._assets, wins)
        if steps and not skipping and self.drawing.scene.dwell > 1:
            self._assets.play("news")
        elif steps and not skipping:
            self._assets.play("shuffle" if any(step.shuffles for step in steps) else "place")
        if not play.solo and (play.ended or not skipping):
            cues = [cue for step in steps for cue in table.presenter.cues(play.at(step))]
            self.drawing.speech.hear(cues, self._now())

    def update(self, table: Table) -> None:
        """Lets the others and the helpers act, at the pace of what is shown."""
        controller, speech, now = self._controller, self.drawing.speech, self._now()
        pause = settings.pause(self._assets.look["pace"])
        busy = bool(speech.waiting) or now < self.drawing.motion.dealt
        self._next_move = controller.opponents.update(table, pause, busy=busy)
        if controller.solver.showing:
            controller.solver.play_on(table, now, pause / 2)
        elif self._assets.look["lamp"]:
            controller.solver.light_the_lamp(table)
        landed = now >= self.drawing.motion.lands
        if landed and not controller.solver.showing:
            controller.hints.look(table)
        settled = landed and not (speech.line or speech.waiting)
        if self.ending and self.ending.is_over(now, settled=settled):
            self.ending = None
            self._dialogs.open(self._ways_on.result(self.drawing.scene))

    def _sheet_buttons(self) -> list[Item]:
        sheet = self.drawing.scene.sheet
        return self._ways_on.from_sheet(sheet) if sheet and not self.ending else []

    def draw(self, ui: Surface, box: Rect, *, covered: bool) -> None:
        """It may be `covered` by a menu or a dialog."""
        controller, table, look = self._controller, self._controller.table, self._assets.look
        bar, whole = box.cut_top(bars.TOOLS)
        self._drawn = True
        self.drawing.fit(whole, ui.scale, look, prompts=bool(table and not table.play.solo))
        with ui.clipped(whole):
            self.drawing.ground(ui, whole, look)
            if interlude := self.interlude():
                self._draw_interlude(ui, whole, *interlude)
            elif table:
                control = ui.add(Control("table", "table", table.game.title, whole))
                control.press = self._press
                control.drag = self.pointer.drag if look["drag"] else None
                control.release = partial(self.pointer.release, marking=not look["drag"])
                self.drawing.draw(ui, look, self._marks(ui, table, covered=covered))
                self._depth(ui)
                if self.ending:
                    self.ending.draw(ui, whole, self.drawing.geometry)
            self._notice.draw(ui, whole)
        if table:
            if self._next_move is not None:
                ui.again(self._next_move - ui.now)
            if controller.solver.showing:
                ui.again(0.02)
            self._next_move = None
            ui.fill(bar, bars.GROUND)
            self._draw_bar(ui, bar.inset(12, 7))

    def _draw_bar(self, ui: Surface, bar: Rect) -> None:
        geometry = self.drawing.geometry
        if self.finder and not self.interlude():
            self.finder.draw(ui, bar, len(self.finder.found(geometry)), self._stop_finding)
        else:
            rest = bars.figures(ui, bar, self._controller, lamp=self._assets.look["lamp"])
            bars.tools(ui, rest, geometry.scene, self._command, day_waits=self._day_waits)

    def _stop_finding(self) -> None:
        self.finder = None

    def tip(self, at: Point) -> str:
        geometry = self.drawing.geometry
        stop = self.keyboard.stop if self.keyboard.visible else None
        if self.interlude():
            return ""
        if self.pointer.marked:
            return _("Now choose where to put it. Escape lets go.")
        if spot := stop if isinstance(stop, Spot) else geometry.at(at):
            pile = geometry.piles[spot.pile]
            marks = pile.use == "top" and pile.lifts and not self._assets.look["drag"]
            tip = _("Click to mark, then click where it goes.") if marks else pile.tip
            return f"{_what_lies_at(pile, spot.card)} {tip}".strip()
        things = (i for i in reversed(geometry.scene.items) if isinstance(i, Portrait | Frame))
        return next((i.tip for i in things if i.tip and geometry.rect(i.box).holds(at)), "")

    def _marks(self, ui: Surface, table: Table, *, covered: bool) -> Marks:
        pointer, hints = self.pointer, self._controller.hints
        lit = [(Spot(name), MINT) for name in pointer.targets] + lights(hints.pointed)
        if pointer.marked and pointer.lifted:
            lit.append((pointer.lifted, GOLD))
        stop = self.keyboard.stop if self.keyboard.visible and not covered else None
        if isinstance(stop, Spot):
            lit.append((stop, BLUE))
        buttons = [item for item in self.drawing.geometry.scene.items if isinstance(item, Button)]

        def draw(button: Button, box: Rect) -> None:
            place, touring = buttons.index(button), button.action is Command.TOUR and hints.touring
            run = self.gestures.runner(button.action)
            item = Item(f"table button {place}", button.text, run, button.tip)
            size = self.drawing.button_size(ui, button.text, box)
            # The button takes its shade from the felt, even where it lies on a card.
            ui.fill(box, colour(self._assets.look["colour"]), 6)
            widgets.button(
                ui, item, box, "lit" if touring or (button.main and run) else "table", size
            )
            if stop == place:
                ui.outline(box.inset(-4), BLUE, 9, 3)

        marks = Marks(pointer.held, lit, table.play.turn, not self._notice.text, draw)
        # The result has the same figures as the last sheet.
        marks.sheet = None if table.play.ended and self._dialogs else self._sheet_buttons()
        if self.finder:
            marks.found = self.finder.found(self.drawing.geometry)
        if self.ending:
            marks.gone = self.ending.gone(self.drawing.geometry, ui.now)
        return marks

    def _depth(self, ui: Surface) -> None:
        """A gauge beside the pile that is held down."""
        if self.pointer.depth:
            pile, depth = self.pointer.depth
            card = self.drawing.geometry.places[pile]
            tube = Rect(card.right + 6, card.y, 10, card.h)
            ui.fill(tube, faded(WHITE, 0.3), 5)
            ui.fill(tube._replace(h=tube.h * depth), GOLD, 5)
            ui.again()

    def interlude(self) -> tuple[str, Item] | None:
        """What stands in place of the cards, and the one way on from there."""
        table = self._controller.table
        if table is None:
            text = _("No game is on the table") if self._controller.idle else _("Shuffling…")
            return text, self._command("choose")._replace(title=_("Choose Game"))
        if table.play.ended == "abandoned":
            return _("The table is clear"), self._command("new")
        if table.paused:
            return _("Paused"), self._command("pause")._replace(title=_("Go On"))
        return None

    def _draw_interlude(self, ui: Surface, box: Rect, text: str, offer: Item) -> None:
        if not self._dialogs:
            ink = ink_on(colour(self._assets.look["colour"]))
            ui.text(text, box.moved(0, -40), ink, 34, "centre", True)
            widgets.button(ui, offer, box.middle(170, 40).moved(0, 24), "table", 17)

    # From input to the table

    def interrupt(self) -> bool:
        """Any press or key stops a celebration, or the solver's playing, and does nothing else."""
        skipped = self.ending is not None and self.ending.skip(self._now())
        return skipped or self._controller.solver.stop_showing()

    def _press(self, press: Press) -> None:
        if not self._hurry_the_deal():
            self.pointer.press(press)

    def activate(self, spot: Spot) -> None:
        """A screen reader's click."""
        if not self._hurry_the_deal():
            self.keyboard.go_to(spot)
            self.pointer.activate(spot)

    def _hurry_the_deal(self) -> bool:
        """Against opponents a move cannot be taken back, so none is made before the cards show."""
        motion, now = self.drawing.motion, self._now()
        if is_dealing := now < motion.dealt:
            motion.finish(now)
        return is_dealing or now < self._deaf_until

    def _main_button(self) -> Run | None:
        buttons = [item for item in self.drawing.scene.items if isinstance(item, Button)]
        return next(
            (self.gestures.runner(button.action) for button in buttons if button.main), None
        )

    def key(self, key: str) -> bool:
        if key == "Escape":
            self._dialogs.ui.let_go()
            self.pointer.cancel()
            self._stop_finding()
            self._controller.stop_thinking()
            return True
        if interlude := self.interlude():
            if key in ("Space", "Enter") and (run := interlude[1].run):
                run()
            return key in ("Space", "Enter")
        if key in ("Space", "Enter") and self._hurry_the_deal():
            return True
        if key == "Enter" and (press := self._main_button()):
            press()
            return True
        if key in ("Space", "Enter") and (buttons := self._sheet_buttons()):
            # Until the cards have landed it is not in sight.
            if not self.drawing.motion.flights:
                buttons[-1].insist()
            return True
        return bool(self.finder and self.finder.key(key)) or self.keyboard.key(key)
