"""Plays the window as a person would: through its mouse and key events, and by what it shows."""

import json
import os
import pickle
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from kibitz.core.ai.worker import Worker
from kibitz.core.cards import PACK, Card
from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError, PluginError
from kibitz.core.files import deals
from kibitz.core.system import paths

MOTIONS = {
    "Left": "LEFT",
    "Right": "RIGHT",
    "Up": "UP",
    "Down": "DOWN",
    "Home": "BEGINNING_OF_LINE",
    "End": "END_OF_LINE",
    "PageUp": "PREVIOUS_PAGE",
    "PageDown": "NEXT_PAGE",
    "Backspace": "BACKSPACE",
    "Delete": "DELETE",
}


@contextmanager
def virtual_display(size="1920x1080", *flags):
    """An X server of our own, if Xvfb is installed. Gives its name, or else None."""
    if not shutil.which("Xvfb"):
        yield None
        return
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        f"{size}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(
        [*command, *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()


def open_window():
    from kibitz.frontends.desktop.window import Window

    # As the event loop does, so that events are handled as they come.
    Window._enable_event_queue = False
    return Window()


class Deferred(Worker):
    """A worker with no process: jobs run when it is polled."""

    def __init__(self, registry):
        super().__init__(registry)
        self.asked, self.stalled = {}, False

    def ask(self, topic, then, job, game, options, *arguments, failed=None):
        self.asked[topic] = then, failed, (job, game, options), pickle.dumps(arguments)

    def cancel(self, *topics):
        for topic in topics:
            self.asked.pop(topic, None)

    def busy(self, topic=None):
        return topic in self.asked if topic else bool(self.asked)

    def poll(self):
        if self.asked and not self.stalled:
            then, failed, call, arguments = self.asked.pop(next(iter(self.asked)))
            try:
                result = self.call(*call, *pickle.loads(arguments))
            except KibitzError as error:
                if not failed:
                    raise PluginError(str(error)) from error
                failed(error)
            else:
                then(result)


class Driver:
    """Time passes only in `wait`. Faults of the window are raised instead of shown."""

    def __init__(self, window, size=(1100, 740), *, inline=True):
        self.window, self.inline = window, inline
        self.time, self.sounds, self.quit, self.clipboard = 1000.0, [], False, ""
        self.app = None
        self.start()
        self.resize(*size)

    def start(self):
        from kibitz.frontends.desktop.app import App
        from kibitz.frontends.desktop.opening import open_log

        log, worker = open_log(paths.database()), Deferred if self.inline else Worker
        self.controller = Controller(log, worker=worker, now=lambda: self.time, welcomes=True)
        self.app = app = App(self.controller, self)
        app.fault = self._fault
        app.assets.speaker.play = self.sounds.append
        if self.inline:
            app.warm_up.update = lambda table, now: None
        self.window.app = app

    def stop(self):
        """As if killed: nothing more is written."""
        self.window.app = None
        self.app.close()
        self.controller.thinker.close()
        self.controller.searcher.close()
        self.controller.log.close()

    def relaunch(self):
        self.stop()
        self.start()
        self.app.go_on()
        self.wait()

    def _fault(self, error):
        raise error

    # What the app asks of its window

    def leave(self):
        self.quit = True

    def get_clipboard_text(self):
        return self.clipboard

    def set_clipboard_text(self, text):
        self.clipboard = text

    # Setting the table

    def deal(self, name, deal=1, **options):
        game = self.controller.registry.game(name)
        self.controller.set_options(game, options, remember=False)
        self.controller.deal(game, deal)
        self.wait()
        return self.table

    def arrange(self, name, places, **options):
        """Deals a pack that has these cards at these places of the deal file, and any elsewhere."""
        game = self.controller.registry.game(name)
        form, pack = game.rules(self.controller.profile.options(game)).deal_form(), {}
        for path, card in places.items():
            place = form
            for step in path:
                place = place[step]
            pack[place] = Card(card)
        rest = (card for card in reversed(PACK) if card not in pack.values())
        return self.deal(name, tuple(pack.get(n) or next(rest) for n in range(52)), **options)

    def winnable(self, name, **options):
        """Deals a game that can be won, and gives the moves."""
        file, game = Path(__file__).with_name(f"{name}.json"), self.controller.registry.game(name)
        (deal,) = deals.read(game.rules(self.controller.profile.options(game)), file)
        self.deal(name, deal.cards, **options)
        return json.loads(file.read_text())["line"]

    def advance(self, moves):
        """Gets to a position without the window."""
        for move in moves:
            self.table.move(move)
        self.wait()

    def prefer(self, **values):
        self.app.handle(lambda: self.controller.profile.prefer(values))
        self.frame()

    # Looking

    @property
    def table(self):
        return self.controller.table

    @property
    def screen(self):
        return self.app.parts.replay or self.app.parts.play

    @property
    def geometry(self):
        return self.screen.drawing.geometry

    @property
    def moves(self):
        return [step.move for step in self.table.play.step.line()[1:]]

    @property
    def dialog(self):
        return self.app.parts.dialogs[-1].title if self.app.parts.dialogs else None

    @property
    def said(self):
        return " ".join(self.app.ui.texts)

    def figure(self, label):
        texts = self.app.ui.texts
        return texts[texts.index(label) - 1] if label in texts else None

    def cards(self, pile):
        return list(self.geometry.piles[pile].cards)

    @property
    def controls(self):
        """By what a person would call them. A part of a choice is `Scoring: Money`."""
        labels = {control.id: control.label for control, _ in self.app.ui.controls}
        named = {}
        for control, seen in self.app.ui.controls:
            in_choice = control.parent and control.role in ("option", "button")
            name = f"{labels[control.parent]}: {control.label}" if in_choice else control.label
            named[name] = control, seen
        return named

    @property
    def lit(self):
        """Where a hint points."""
        from kibitz.frontends.desktop.screens.play import lights

        return lights(self.controller.hints.pointed)

    def control(self, name):
        """By its name or, as `#id`, by its id."""
        found = self.controls | {f"#{c.id}": (c, seen) for c, seen in self.app.ui.controls}
        assert name in found, f"no {name!r} among {list(self.controls)}"
        return found[name]

    def where(self, what):
        """The point for a control's name, a pile's name, `(pile, index)` or a point."""
        if isinstance(what, str):
            if what in self.controls or what not in self.geometry.piles:
                return self.control(what)[1].centre
            what = what, -1
        if isinstance(what[0], str):
            boxes = self.geometry.cards[what[0]]
            box = boxes[what[1]] if boxes else self.geometry.places[what[0]]
            return box.x + box.w * 0.06 + 2, box.y + 3
        return what

    def frame(self):
        self.app.frame(self.window.get_framebuffer_size(), self.window.scale)

    def wait(self, seconds=2.0, steps=4):
        for _ in range(steps):
            self.frame()
            self.time += seconds / steps
        self.frame()

    def until(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.said
            self.wait(0.5, 1)
            time.sleep(0 if self.inline and self.app.assets.cards.ready else 0.01)

    def picture(self):
        """What the window shows, once the pack has been drawn."""
        from PIL import Image
        from pyglet import gl

        for _ in range(6000):
            self.frame()
            if self.app.assets.cards.ready or not self.table or self.table.paused:
                break
            self.time += 0.2 * (self.app.assets.cards._thread is None)
            time.sleep(0.02)
        self.window.frame()
        size = self.window.get_framebuffer_size()
        pixels = (gl.GLubyte * (4 * size[0] * size[1]))()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.window._painter._buffer)
        gl.glReadPixels(0, 0, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return Image.frombytes("RGBA", size, bytes(pixels)).convert("RGB")

    # Doing

    def event(self, name, *arguments, frame=True):
        self.window.dispatch_event(name, *arguments)
        if frame:
            self.frame()

    def pixel(self, what):
        (x, y), scale = self.where(what), self.app.ui.scale
        return round(x * scale), self.window.get_framebuffer_size()[1] - 1 - round(y * scale)

    def hover(self, what):
        self.event("on_mouse_motion", *self.pixel(what), 0, 0)
        self.frame()

    def press(self, what, button=1, modifiers=0, frame=True):
        self.event("on_mouse_press", *self.pixel(what), button, modifiers, frame=frame)

    def pull(self, what):
        self.event("on_mouse_drag", *self.pixel(what), 0, 0, 1, 0)

    def release(self, what, button=1, frame=True):
        self.event("on_mouse_release", *self.pixel(what), button, 0, frame=frame)

    def click(self, what, *, right=False, shift=False, times=1):
        """Several `times` come faster than frames."""
        point, button = self.where(what), 4 if right else 1
        self.time += 0.5
        for _ in range(times):
            self.press(point, button, int(shift), frame=False)
            self.release(point, button, frame=False)
        self.frame()

    def drag(self, source, target):
        start, end = self.where(source), self.where(target)
        self.press(start, frame=False)
        self.time += 0.5
        self.pull(end)
        self.release(end)

    def play(self, move):
        """Makes a move by dragging its card, or by clicking its pile."""
        spots = self.table.presenter.spots(self.table.play, move)
        count = self.table.play.step.count
        if spots.target:
            self.drag((spots.source, spots.index), self.geometry.top(spots.target).centre)
        else:
            self.click(spots.source)
        assert self.moves[count : count + 1] == [move], self.app.parts.notice.text

    def key(self, *names, release=True):
        from pyglet.window import key

        bits = {"Ctrl": key.MOD_ACCEL, "Shift": key.MOD_SHIFT, "Alt": key.MOD_ALT}
        for name in names:
            *held, base = name.split("+")
            symbol = getattr(key, f"_{base}" if base.isdigit() else base.upper())
            modifiers = sum(bits[word] for word in held)
            self.event("on_key_press", symbol, modifiers, frame=False)
            if base in MOTIONS:
                event = "on_text_motion_select" if "Shift" in held else "on_text_motion"
                self.event(event, getattr(key, f"MOTION_{MOTIONS[base]}"), frame=False)
            elif (len(base) == 1 or base == "Space") and not {"Ctrl", "Alt"} & {*held}:
                self.event("on_text", " " if base == "Space" else base.lower(), frame=False)
            if release:
                self.event("on_key_release", symbol, modifiers, frame=False)
            self.frame()

    def type(self, text):
        for char in text:
            self.event("on_text", char, frame=False)
        self.frame()

    def menu(self, title, item):
        self.click(title)
        assert self.control(item)[0].click, f"{item} is greyed"
        self.click(item)

    def command(self, command_id):
        """Chooses it from its menu by the keys, in any language and however long the menu is."""
        from kibitz.frontends.desktop import commands

        for menu in commands.menus(self.app.parts):
            enabled = [item.id for item in menu.items() if item and item.run]
            if command_id in enabled:
                self.key(menu.key, *["Down"] * enabled.index(command_id), "Enter")
                return
        raise AssertionError(f"no menu offers {command_id}")

    def shows(self, control_id):
        return any(control.id == control_id for control, _ in self.app.ui.controls)

    def greyed(self, title, item):
        self.click(title)
        control = self.control(item)[0]
        self.key("Escape")
        return control.click is None

    def settings(self, page, *controls):
        """Opens the preferences at a page, clicks some controls, and presses OK."""
        self.menu("Options", "Preferences…")
        for control in (f"Page: {page}", *controls, "OK"):
            self.click(control)

    def sign_in(self, name):
        self.key("Ctrl+P")
        self.type(name)
        self.key("Enter")

    def resize(self, width, height):
        self.window.set_size(width, height)
        self.frame()


def needs_display():
    return os.name == "posix" and os.uname().sysname != "Darwin" and not os.environ.get("DISPLAY")
