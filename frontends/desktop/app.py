"""Routes input to whichever part is on top, puts each frame together, and shows what goes wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from kibitz.core.control.controller import Controller
from kibitz.core.control.listener import Listener, Message
from kibitz.core.control.warmup import WarmUp
from kibitz.core.errors import FAULTS, KibitzError, LogDamaged, PluginHung
from kibitz.core.play import preferences
from kibitz.core.play.state import Play
from kibitz.core.plugins import quarantine
from kibitz.core.system import diagnostics
from kibitz.core.text import _
from kibitz.frontends import browsing
from kibitz.frontends.desktop import commands, language, settings, zoom
from kibitz.frontends.desktop.dialogs import dialog
from kibitz.frontends.desktop.parts import Host, Parts
from kibitz.frontends.desktop.reloader import Reloader
from kibitz.frontends.desktop.screens import bars
from kibitz.frontends.desktop.ui.colours import CHROME
from kibitz.frontends.desktop.ui.menubar import MenuBar
from kibitz.frontends.desktop.ui.shapes import Point, Quad, Rect
from kibitz.frontends.desktop.ui.surface import Press, Surface

if TYPE_CHECKING:
    from kibitz.core.control.workbench import Workbench
    from kibitz.frontends.desktop.access.nodes import Tree, Verb
    from kibitz.frontends.desktop.access.reader import Reader

_STATUS_NEEDS = 480
_REST_AFTER = 0.4
"""Seconds without a write, after which the log's file is closed."""
_LOOK_AROUND = 0.9
"""Seconds between looks at the log, for moves made in other windows."""
_FIRST_BACKUP, _NEXT_BACKUP = 20, 3600
"""Seconds until the window sees whether a backup is due."""


class App(Listener):
    def __init__(self, controller: Controller, host: Host) -> None:
        self.controller, controller.listener = controller, self
        self.parts: Parts = Parts(controller, host, lambda name: commands.item(self.parts, name))
        self.ui, self.assets = self.parts.ui, self.parts.assets
        self.menubar = MenuBar(commands.menus(self.parts))
        self.warm_up = WarmUp(controller.registry)
        self._stored: object = None
        self._size, self._density = (1100, 740), 1.0
        self._stale = self._typing = True
        self._begun = self._minimised = self._owes_choice = False
        self._looked, self._backup_at = 0.0, controller.now() + _FIRST_BACKUP
        self._reloader: Reloader | None = None
        self.reader: Reader | None = None
        self.language = language.Follower(self.parts.dialogs, host.leave)
        self._read_look()

    def close(self) -> None:
        self.controller.listener = Listener()
        self.warm_up.worker.close()
        if upkeep := self.parts.loaded_upkeep:
            upkeep.close()
        self.assets.speaker.close()

    # What the window asks

    @property
    def title(self) -> str:
        game = self.parts.game
        shown = _("Replay") if self.parts.replay else game and game.title
        return f"{shown} – Kibitz" if shown else "Kibitz"

    @property
    def holding(self) -> bool:
        return self.parts.play.pointer.marked

    @property
    def room_for_text(self) -> tuple[int, int]:
        return zoom.room_for(self.assets.look)

    @property
    def window_place(self) -> Any:
        return self.controller.profile.preferred().get("window")

    def remember_window_place(self, place: list[int]) -> None:
        with self.guard():
            self.controller.profile.prefer({"window": place})

    def go_on(self) -> None:
        """The player's last game. A newcomer gets the first one, and the choice of all."""
        with self.guard(unasked=True):
            self.controller.go_on()
        if self.controller.idle:
            with self.guard(unasked=True):
                if game := browsing.first(self.controller.registry):
                    self.controller.go_on(game)
            self._owes_choice = True

    def work_on(self, workbench: "Workbench") -> None:
        self._reloader = Reloader(self.parts, workbench)

    def tell_of_suspect(self, plugin: str) -> None:
        text = _(
            "An earlier start of Kibitz never got past the plugin {plugin}, so it was left out."
            " Load it again at the next start?"
        ).format(plugin=plugin)
        title = _("A plugin was left out")
        self.parts.dialogs.open(dialog.Question(title, text, lambda: quarantine.release(plugin)))

    def frame(self, size: tuple[int, int], density: float) -> list[Quad]:
        controller, self._size, self._density = self.controller, size, density
        steps = [controller.thinker.poll, controller.searcher.poll, self._welcome, self._play_on]
        steps.append(self._reloader.update if self._reloader else self._follow_the_language)
        for step in [*steps, controller.look_ahead, self._tend_the_log, self._tend_the_helpers]:
            with self.guard(unasked=True):
                step()
        if problems := controller.registry.problems:
            self.parts.dialogs.open(dialog.Message(_("A plugin has a problem"), " ".join(problems)))
            problems.clear()
        self._compose()
        busy = controller.thinker.busy() or controller.searcher.busy()
        if busy or self.assets.sounds or problems:
            self.ui.again(0.04)
        elif not controller.log.file.resting:
            # If it is replaced now, we must be the first to notice.
            self.ui.again(0.05)
        if self._reloader:
            self.ui.again(Reloader.PAUSE)
        if self._owes_choice:
            self.ui.again()
        self._begun = True
        return self.ui.quads

    # What a screen reader asks

    def start_reading(self) -> None:
        from kibitz.frontends.desktop.access.reader import Reader

        self.reader = Reader(self.parts)

    def stop_reading(self) -> None:
        self.reader = None

    def tree(self) -> "Tree | None":
        """The last frame, if a screen reader is listening."""
        with self.guard(unasked=True):
            return self.reader.tree(self.title) if self.reader else None
        return None

    def on_action(self, node_id: str, verb: "Verb", *value: str) -> None:
        self._controls()
        if self.reader and not (verb == "click" and self.parts.play.interrupt()):
            self.reader.act(node_id, verb, *value)

    # What the controller tells

    def changed(self, before: Play | None) -> None:
        if self.parts.replay and not before:
            self.parts.stop_watching()
        with self.guard(unasked=True):
            self.parts.play.changed(before)
            if self.reader:
                self.reader.changed(before)

    def say(self, message: Message) -> None:
        offers = []
        for name, title in message.offers.items():
            if (item := commands.item(self.parts, name)).run:
                offers.append(item._replace(title=title))
        self.parts.notice.say(message.text, offers, stay=message.stay, lasts=message.lasts)

    # Errors

    @contextmanager
    def guard(self, *, unasked: bool = False) -> Iterator[None]:
        """Whatever goes wrong is said in the window, and play goes on.

        Work that is `unasked` comes again with every frame, so a game that hangs in it must go.
        """
        try:
            yield
        except LogDamaged:
            self._offer_repair(again=not unasked)
        except KibitzError as error:
            if unasked and isinstance(error, PluginHung):
                self._put_away(error)
            elif self.parts.dialogs:
                self.parts.dialogs[-1].error = str(error)
            else:
                self.parts.notice.say(str(error))
        except FAULTS as error:
            self.fault(error)

    def fault(self, error: BaseException) -> None:
        diagnostics.logger().error("fault", exc_info=error)
        form = _("Kibitz met a fault of its own ({error!r}). Your game is safe in the log.")
        self.parts.notice.say(form.format(error=error))

    def _offer_repair(self, *, again: bool) -> None:
        if again or not self.parts.upkeep.offered_repair:
            self.parts.upkeep.offer_repair()

    def _put_away(self, error: PluginHung) -> None:
        self.controller.hung.add(error.plugin)
        self.menubar.close()
        if self.parts.replay:
            self.parts.stop_watching()
        else:
            self.controller.drop()
        told = _("{why} The game was put away, with its moves kept.", why=error)
        self.controller.registry.problems.append(told)

    # Input

    def handle(self, event: Callable[[], object]) -> None:
        with self.guard():
            event()
        with self.guard():
            self._read_look()

    def on_press(self, at: Point, right: bool, shift: bool) -> None:
        self.parts.play.keyboard.visible = False
        if not self.parts.play.interrupt():
            self._controls().on_press(Press(at, right, shift))

    def on_move(self, at: Point) -> None:
        self.ui.on_move(at)

    def on_release(self, at: Point) -> None:
        self._controls(fresh=self.ui.wants_click).on_release(at)

    def on_scroll(self, at: Point, steps: float) -> None:
        self._controls().on_scroll(at, steps)

    def on_key(self, key: str) -> None:
        ui, parts = self._controls(), self.parts
        ui.keyboard = True
        if not parts.dialogs:
            # The table has a focus of its own, so a button that was clicked gives up its ring.
            ui.focus = ""
        # The key that opens a dialog must not be typed into it.
        self._typing = bool(ui.focused and ui.focused.type)
        if parts.play.interrupt():
            return
        if self.reader:
            self.reader.key(key)
        if parts.dialogs:
            parts.dialogs[-1].key(key)
        elif self.menubar.key(key):
            parts.let_go()
        elif not (parts.replay.key(ui, key) if parts.replay else parts.play.key(key)):
            commands.press(parts, key)

    def on_key_release(self, *, lets_go: bool) -> None:
        self._typing, pointer = True, self.parts.play.pointer
        if lets_go and pointer.depth:
            pointer.release((0, 0))

    def on_text(self, text: str) -> None:
        control = self._controls().focused
        if self._typing and control and control.type:
            control.type(text)

    def on_minimised(self, hidden: bool) -> None:
        """The clock stands still while the window is out of sight."""
        table = self.controller.table
        if table and hidden and not table.paused:
            self._minimised = True
            self.parts.let_go()
            table.pause()
        elif table and not hidden and self._minimised:
            self._minimised = False
            table.resume()

    def _controls(self, *, fresh: bool = True) -> Surface:
        """Input can come faster than frames, and must not meet the controls of an old one."""
        if self._stale and fresh:
            self._compose()
        self.ui.now, self._stale = self.controller.now(), True
        return self.ui

    # A frame

    def _welcome(self) -> None:
        """The chooser loads every game, so it waits for the first frame, and for any question."""
        if self._owes_choice and self._begun and not self.parts.dialogs:
            self._owes_choice = False
            self.parts.offer_games()

    def _follow_the_language(self) -> None:
        self.language.follow(self.assets.look["language"])

    def _play_on(self) -> None:
        table, now = self.controller.table, self.controller.now()
        if table and not self._minimised and now - self._looked > _LOOK_AROUND:
            self._looked = now
            table.catch_up()
        if (table := self.parts.table) and not (table.paused or self.parts.dialogs):
            self.parts.play.update(table)

    def _tend_the_log(self) -> None:
        log = self.controller.log
        log.rest(_REST_AFTER)
        if log.notices:
            self.parts.notice.say(" ".join(log.notices))
            log.notices.clear()
        if log.file.damaged:
            self._offer_repair(again=False)
        if (now := self.controller.now()) >= self._backup_at:
            self._backup_at = now + _NEXT_BACKUP
            self.parts.upkeep.keep_a_backup()
        if upkeep := self.parts.loaded_upkeep:
            upkeep.poll()

    def _tend_the_helpers(self) -> None:
        """Other processes wait for the first frame to be seen."""
        if self._begun:
            self.warm_up.update(self.controller.table, self.controller.now())
            while self.assets.sounds:
                self.assets.speaker.play(self.assets.sounds.pop(0))

    def _read_look(self) -> None:
        if (stored := self.controller.profile.preferred()) is not self._stored:
            self._stored, self.assets.look = stored, preferences.resolve(settings.OPTIONS, stored)

    def _compose(self) -> None:
        ui, parts, (width, height) = self.ui, self.parts, self._size
        down = height / self._density
        scale = zoom.scale(self._size, self._density, self.assets.look)
        ui.begin(Rect(0, 0, width / scale, height / scale), scale)
        ui.now, self._stale = self.controller.now(), False
        ui.contrast = self.assets.look["contrast"]
        ui.fill(ui.box, CHROME)
        menu, area = ui.box.cut_top(30)
        status = None
        if self.assets.look["status_bar"] and down >= _STATUS_NEEDS:
            status, area = area.cut_bottom(24)
        if parts.dialogs:
            self.menubar.close()
        screen, covered = parts.replay or parts.play, bool(parts.dialogs or self.menubar.open)
        with self.guard(unasked=True):
            screen.draw(ui, area, covered=covered)
        with self.guard(unasked=True):
            bars.heading(ui, menu.cut_left(self.menubar.width(ui))[1], screen)
            if status:
                bars.status(ui, status, screen, tips=not covered)
            self.menubar.draw(ui, menu)
        for top in parts.dialogs[-2:]:
            with self.guard():
                top.draw(ui)
