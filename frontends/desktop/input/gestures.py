"""Asks the game what a gesture means, and does it."""

from collections.abc import Callable, Mapping
from functools import partial

from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError, Refused
from kibitz.core.game import Game
from kibitz.core.options import Options, Toggle
from kibitz.core.scene import Action, Command, Drop, Gesture, Preview
from kibitz.core.text import _
from kibitz.frontends.desktop.dialogs import preferences
from kibitz.frontends.desktop.dialogs.dialog import Dialogs
from kibitz.frontends.desktop.input.pointer import Pointer
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.table.drawing import Drawing
from kibitz.frontends.desktop.table.geometry import Held
from kibitz.frontends.desktop.ui.notice import Notice
from kibitz.frontends.desktop.ui.widgets import Item, Run


def _settings_told(game: Game, before: Options, values: Options) -> str:
    """A switch that was so already is not worth a word."""
    sentences = []
    for option in (option for option in game.options if option.name in values):
        value = values[option.name]
        if not isinstance(option, Toggle):
            label = option.label(value)
            sentences.append(_("{option}: {value}.", option=option.title, value=label))
        elif value != before[option.name]:
            told = _("“{option}” is on.") if value else _("“{option}” is off.")
            sentences.append(told.format(option=option.title))
    return " ".join(sentences)


class Gestures:
    """It is the `Receiver` of its `pointer`, and of the keyboard."""

    def __init__(
        self,
        controller: Controller,
        assets: Assets,
        drawing: Drawing,
        notice: Notice,
        dialogs: Dialogs,
        command: Callable[[str], Item],
    ) -> None:
        self._controller, self._assets, self._now = controller, assets, controller.now
        self._notice, self._dialogs, self._command = notice, dialogs, command
        self._drawing = drawing
        self.pointer = Pointer(drawing, self, self._now)

    def gesture(self, gesture: Gesture) -> bool:
        if (table := self._controller.table) is None:
            return False
        before, action = table.play, None
        try:
            try:
                action = table.presenter.interpret(before, gesture)
            finally:
                if action is None:
                    self._controller.hints.leave()
            if action is not None:
                self.act(action)
        except KibitzError as error:
            # The pointer must go on, to put the cards back.
            self._notice.say(str(error))
        return self._controller.table is not table or table.play is not before

    def landing(self, drop: Drop) -> str | None:
        table = self._controller.on_table
        try:
            action = table.presenter.interpret(table.play, drop)
        except Refused:
            return None
        if not self.runner(action):
            return None
        spots = table.presenter.spots(table.play, action) if isinstance(action, str) else None
        return spots.target if spots and spots.source else drop.target

    def put_back(self, held: Held) -> None:
        if held:
            scene, speed = self._drawing.scene, self._assets.look["animation"]
            self._drawing.show(scene, self._now(), speed, held)

    def runner(self, action: Action | None) -> Run | None:
        """What runs the action, if it can run now."""
        if isinstance(action, Command):
            return self._command(action.value).run
        if action is None:
            return None
        table = self._controller.on_table
        possible = isinstance(action, Mapping | Preview) or table.can_move(action)
        return partial(self.act, action) if possible else None

    def act(self, action: Action) -> None:
        if action in (Command.UNDO, Command.REDO):
            # They can say better than a grey command why they are not possible.
            (self._controller.undo if action is Command.UNDO else self._controller.redo)()
        elif isinstance(action, Command):
            self._command(action.value).insist()
        elif isinstance(action, Preview):
            table, speed = self._controller.on_table, self._assets.look["animation"]
            table.presenter.preview(table.play, action.view)
            held = self.pointer.empty()
            self._drawing.show(table.presenter.scene(table.play), self._now(), speed, held)
        elif isinstance(action, Mapping):
            self._controller.hints.leave()
            game = self._controller.on_table.game
            told = _settings_told(game, self._controller.profile.options(game), action)
            preferences.configure(self._controller, self._dialogs, action)
            self._notice.say(told)
        else:
            self._controller.move(action)
