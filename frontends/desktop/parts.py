"""The window's parts, and the few things that take several of them. Commands are given this."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from kibitz.core.control.controller import Controller
from kibitz.core.game import Game
from kibitz.core.play.shuffle import DealNumber
from kibitz.core.play.table import Table
from kibitz.core.text import _
from kibitz.frontends.desktop import daily, forms
from kibitz.frontends.desktop.access.notices import HeardNotice
from kibitz.frontends.desktop.dialogs.chooser import Chooser
from kibitz.frontends.desktop.dialogs.dialog import Dialogs, Question
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.screens.play import PlayScreen
from kibitz.frontends.desktop.screens.replay import ReplayScreen
from kibitz.frontends.desktop.ui.surface import Clipboard, Surface
from kibitz.frontends.desktop.ui.widgets import Item, Run

if TYPE_CHECKING:
    from kibitz.frontends.desktop.records import Records
    from kibitz.frontends.desktop.upkeep import Upkeep

_LEAVE = _("Leave this game?")


class Host(Clipboard, Protocol):
    """The window itself."""

    def leave(self) -> None: ...


class Parts:
    def __init__(self, controller: Controller, host: Host, command: Callable[[str], Item]) -> None:
        self.controller, self._host = controller, host
        self.ui, self.notice = Surface(host), HeardNotice(controller.now)
        self.assets = Assets(self.notice.say)
        self.dialogs = Dialogs(self.ui, self.let_go)
        self.play = PlayScreen(controller, self.assets, self.notice, self.dialogs, command)
        self.replay: ReplayScreen | None = None
        self.loaded_upkeep: Upkeep | None = None
        self.full_screen = False
        """The window follows this."""

    @property
    def table(self) -> Table | None:
        """The table, unless a replay has the window."""
        return None if self.replay else self.controller.table

    @property
    def game(self) -> Game | None:
        """The game in sight."""
        shown = self.replay.past if self.replay else self.table
        return shown.game if shown else None

    @property
    def game_id(self) -> str:
        """The id of the game in sight."""
        return self.replay.past.id if self.replay else self.controller.on_table.id

    @property
    def records(self) -> "Records":
        from kibitz.frontends.desktop.records import Records

        return Records(self.controller, self.dialogs, self.watch)

    @property
    def upkeep(self) -> "Upkeep":
        from kibitz.frontends.desktop.upkeep import Upkeep

        if self.loaded_upkeep is None:
            self.loaded_upkeep = Upkeep(self.controller, self.dialogs, self._back, self._host.leave)
        return self.loaded_upkeep

    def let_go(self) -> None:
        """Whatever was pressed or dragged goes back."""
        self.ui.let_go()
        self.play.pointer.cancel()

    def watch(self, game_id: str) -> ReplayScreen:
        replay = ReplayScreen(self.controller, self.assets, self.notice, game_id, self._back)
        self.let_go()
        self.stop_watching()
        self.dialogs.clear()
        self.replay = replay
        return replay

    def stop_watching(self) -> None:
        self.controller.searcher.cancel("review", "deal")
        self.notice.clear()
        self.controller.hints.reset()
        self.replay = None

    def offer_games(self) -> None:
        def choose(game: Game, form: str | None) -> None:
            # The game on the table waits, to go on when it is chosen again.
            self.stop_watching()
            if form:
                forms.play(self.controller, game, form)
            else:
                self.controller.go_on(game)

        self.dialogs.open(Chooser(self.controller, self.assets, choose))

    def open_calendar(self) -> None:
        from kibitz.frontends.desktop.dialogs.calendar import Calendar

        controller = self.controller
        self.dialogs.open(Calendar(controller, daily.to_come(controller), self.assets, self.deal))

    def deal(self, number: DealNumber | None = None) -> None:
        controller, game = self.controller, self.controller.on_table.game
        if number:
            self._unless_watched(_LEAVE, lambda: controller.deal(game, number))
        else:
            self._unless_watched(_LEAVE, lambda: controller.new_deal(game, or_any=False))

    def deal_form(self, title: str) -> None:
        controller, game = self.controller, self.controller.on_table.game
        self._unless_watched(_LEAVE, lambda: forms.play(controller, game, title))

    def exit(self) -> None:
        self.dialogs.clear()
        self._unless_watched(_("Exit?"), self._host.leave)

    def _unless_watched(self, question: str, leave: Run) -> None:
        table = self.controller.table
        if self.assets.look["watchdog"] and table and table.plays_open():
            self.dialogs.open(Question(question, _("There are still moves to make."), leave))
        else:
            leave()

    def _back(self) -> None:
        self.stop_watching()
        if self.controller.table is None:
            self.controller.go_on()
        if self.controller.idle:
            self.offer_games()
