"""Puts the window's parts together, and routes input to whichever is on top."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

from kibitz.core.ai.worker import Worker
from kibitz.core.control.controller import Controller
from kibitz.core.control.warmup import WarmUp
from kibitz.core.errors import FAULTS, KibitzError, PluginHung
from kibitz.core.options import Options
from kibitz.core.play import preferences
from kibitz.core.plugins import quarantine
from kibitz.core.system import diagnostics
from kibitz.frontends.desktop import settings
from kibitz.frontends.desktop.commands import menus
from kibitz.frontends.desktop.dealer import Dealer
from kibitz.frontends.desktop.dialogs.chooser import Chooser
from kibitz.frontends.desktop.dialogs.dialog import Dialog, Message
from kibitz.frontends.desktop.media import sound
from kibitz.frontends.desktop.media.textures import CardTextures, Textures
from kibitz.frontends.desktop.screens import bars
from kibitz.frontends.desktop.screens.play import PlayScreen
from kibitz.frontends.desktop.screens.replay import ReplayScreen
from kibitz.frontends.desktop.ui.menubar import MenuBar
from kibitz.frontends.desktop.ui.notice import Notice
from kibitz.frontends.desktop.ui.shapes import CHROME, Point, Quad, Rect
from kibitz.frontends.desktop.ui.surface import Press, Surface
from kibitz.frontends.desktop.ui.textbox import Clipboard

_ROOMY, _TIGHT = (1500, 860), (760, 560)
"""Menus and dialogs grow in a window beyond the first size, and shrink below the second."""
_STATUS_NEEDS = 480
_REST_AFTER = 0.4
"""Seconds without a write, after which the log's file is closed."""


class Host(Clipboard, Protocol):
    def leave(self) -> None: ...


class App:
    def __init__(self, controller: Controller, host: Host) -> None:
        self.controller, self.host = controller, host
        self.now: Callable[[], float] = time.monotonic
        self.speaker = sound.Sound()
        self.ui, self.notice = Surface(), Notice(lambda: self.now())
        self.deck, self.album = CardTextures(self.notice.say), Textures()
        self.thinker, self.solver = Worker(controller.registry), Worker(controller.registry)
        """Hints and opponents must not wait for a search."""
        self.warm_up = WarmUp(controller.registry)
        self.menubar = MenuBar(lambda: menus(self))
        self.dialogs: list[Dialog] = []
        self.viewer: ReplayScreen | None = None
        self.dealer, self.playing = Dealer(self), PlayScreen(self)
        self.hung: set[str] = set()
        """Games that have hung, whose rules are run only when the player asks for them."""
        self.look: Options = {}
        self._stored: object = None
        self._size: tuple[tuple[int, int], float] = ((1100, 740), 1)
        self._stale = self._typing = True
        self._sounds: list[Path] = []
        self.begun = False
        self._read_look()

    def close(self) -> None:
        for part in (self.thinker, self.solver, self.warm_up.worker, self.speaker):
            part.close()

    @property
    def title(self) -> str:
        table = self.controller.table
        return (
            "Replay – Kibitz"
            if self.viewer
            else f"{table.game.title} – Kibitz"
            if table
            else "Kibitz"
        )

    @property
    def holding(self) -> bool:
        return self.playing.hand.marked

    @property
    def window_place(self) -> Any:
        return self.controller.preferred().get("window")

    def remember_window_place(self, place: list[int]) -> None:
        with self.guard():
            self.controller.prefer({"window": place})

    def go_on(self) -> None:
        """The player's last game. A newcomer gets the first one, and the choice of all."""
        with self.guard(unasked=True):
            self.controller.go_on()
        if self.controller.table is None:
            with self.guard(unasked=True):
                for game in self.controller.registry.games()[:1]:
                    self.controller.go_on(game)
            self.open(Chooser(self))

    def tell_of_suspect(self, plugin: str) -> None:
        text = (
            f"An earlier start of Kibitz never got past the plugin {plugin}, so it was left out."
            " Load it again at the next start?"
        )
        self.open(Message(self, "A plugin was left out", text, lambda: quarantine.release(plugin)))

    def open(self, dialog: Dialog) -> None:
        self.let_go()
        self.menubar.close()
        dialog.focus_before = self.ui.focus
        self.dialogs.append(dialog)
        self.ui.focus_on(dialog.first)

    def watch(self, game_id: str) -> ReplayScreen:
        viewer = ReplayScreen(self, game_id)
        self.let_go()
        self.stop_watching()
        self.viewer, self.dialogs = viewer, []
        return viewer

    def stop_watching(self) -> None:
        self.solver.cancel("review")
        self.notice.clear()
        self.viewer = None

    def sound(self, file: Path | str) -> None:
        """A file, or the name of one of ours that has a preference of its own."""
        if self.look["sound"] and (isinstance(file, Path) or self.look[f"{file}_sound"]):
            self._sounds.append(file if isinstance(file, Path) else sound.FOLDER / f"{file}.wav")

    @contextmanager
    def guard(self, *, unasked: bool = False) -> Iterator[None]:
        """Whatever goes wrong is said in the window, and play goes on.

        Work that is `unasked` comes again with every frame, so a game that hangs in it must go.
        """
        try:
            yield
        except KibitzError as error:
            if unasked and isinstance(error, PluginHung):
                self._put_away(error)
                return
            # A change of position clears the notice, so it must be shown first.
            with suppress(KibitzError):
                self.playing.sync()
            if self.dialogs:
                self.dialogs[-1].error = str(error)
            else:
                self.notice.say(str(error))
        except FAULTS as error:
            self.fault(error)

    def _put_away(self, error: PluginHung) -> None:
        self.hung.add(error.plugin)
        self.menubar.close()
        if self.viewer:
            self.stop_watching()
        else:
            self.controller.drop()
        self.playing.sync()
        self.controller.registry.problems.append(
            f"{error} The game was put away, with its moves kept."
        )

    def fault(self, error: BaseException) -> None:
        diagnostics.logger().error("fault", exc_info=error)
        self.notice.say(f"Kibitz met a fault of its own ({error!r}). Your game is safe in the log.")

    def handle(self, event: Callable[[], object]) -> None:
        with self.guard():
            event()
        with self.guard():
            self._read_look()
            self.playing.sync()

    def frame(self, size: tuple[int, int], density: float) -> list[Quad]:
        self._size = size, density
        steps = [self.thinker.poll, self.solver.poll, self.playing.update, self.dealer.update]
        for step in [*steps, self._tend_the_log, self._tend_the_helpers]:
            with self.guard(unasked=True):
                step()
        if problems := self.controller.registry.problems:
            self.open(Message(self, "A plugin has a problem", " ".join(problems)))
            problems.clear()
        self._compose()
        if self.thinker.busy() or self.solver.busy() or self._sounds or problems:
            self.ui.again(0.04)
        elif not self.controller.log.file.resting:
            # If it is replaced now, we must be the first to notice.
            self.ui.again(0.05)
        self.begun = True
        return self.ui.quads

    def on_press(self, at: Point, right: bool, shift: bool) -> None:
        self.playing.cursor.visible = False
        if not self.playing.interrupt():
            self._controls().on_press(Press(at, right, shift))

    def on_move(self, at: Point) -> None:
        self.ui.on_move(at)

    def on_release(self, at: Point) -> None:
        self._controls(fresh=self.ui.wants_click).on_release(at)

    def on_scroll(self, at: Point, steps: float) -> None:
        self._controls().on_scroll(at, steps)

    def on_key(self, key: str) -> None:
        ui = self._controls()
        ui.keyboard = True
        if not self.dialogs:
            # The table has a focus of its own, so a button that was clicked gives up its ring.
            ui.focus = ""
        # The key that opens a dialog must not be typed into it.
        self._typing = bool(ui.focused and ui.focused.type)
        if self.playing.interrupt():
            return
        if self.dialogs:
            self.dialogs[-1].key(key)
        elif self.menubar.key(key):
            self.let_go()
        elif not (self.viewer.key(key) if self.viewer else self.playing.key(key)):
            self.menubar.shortcut(key)

    def on_key_release(self, *, lets_go: bool) -> None:
        self._typing = True
        if lets_go and self.playing.hand.depth:
            self.playing.hand.release((0, 0))

    def on_text(self, text: str) -> None:
        control = self._controls().focused
        if self._typing and control and control.type:
            control.type(text)

    def let_go(self) -> None:
        """Whatever was pressed or dragged goes back."""
        self.ui.let_go()
        self.playing.hand.cancel()

    def _controls(self, *, fresh: bool = True) -> Surface:
        """Input can come faster than frames, and must not meet the controls of an old one."""
        if self._stale and fresh:
            self._compose()
        self.ui.now, self._stale = self.now(), True
        return self.ui

    def _tend_the_log(self) -> None:
        log = self.controller.log
        log.rest(_REST_AFTER)
        if log.notices:
            self.notice.say(" ".join(log.notices))
            log.notices.clear()

    def _tend_the_helpers(self) -> None:
        """Other processes wait for the first frame to be seen."""
        if not self.begun:
            return
        self.warm_up.update(self.controller.table, self.now())
        while self._sounds:
            self.speaker.play(self._sounds.pop(0))

    def _read_look(self) -> None:
        if (stored := self.controller.preferred()) is not self._stored:
            self._stored, self.look = stored, preferences.resolve(settings.OPTIONS, stored)

    def _compose(self) -> None:
        (width, height), density = self._size
        points = width / density, height / density
        grow, shrink = (min(points[0] / w, points[1] / h) for w, h in (_ROOMY, _TIGHT))
        scale = density * max(1, int(min(shrink, max(1, grow)) * 20)) / 20
        ui = self.ui
        ui.begin(Rect(0, 0, width / scale, height / scale), scale)
        ui.now, self._stale = self.now(), False
        ui.fill(ui.box, CHROME)
        menu, area = ui.box.cut_top(30)
        status = None
        if self.look["status_bar"] and points[1] >= _STATUS_NEEDS:
            status, area = area.cut_bottom(24)
        screen = self.viewer or self.playing
        with self.guard(unasked=True):
            screen.draw(ui, area)
        with self.guard(unasked=True):
            bars.heading(self, menu, status, screen)
            self.menubar.draw(ui, menu)
        for dialog in self.dialogs[-2:]:
            with self.guard():
                dialog.draw(ui)
