"""The window's speed and memory, each beside its yardstick in the same run.

Run `python -m benchmarks.window [PART…]` from the top of the checkout. It needs Linux, Xvfb and,
for the comparison at start-up, Aisleriot. The parts are start, idle, move, drag and growth.
"""

import ctypes
import gc
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from PIL import ImageGrab

from tests.desktop.driver import Driver, open_window, virtual_display

KIBITZ = [str(Path(sys.executable).with_name("kibitz"))]
EMPTY = """
import pyglet
pyglet.options.shadow_window = False
window = pyglet.window.Window(1100, 740)
pyglet.gl.glClearColor(1, 1, 1, 1)
window.on_expose = lambda: window.draw(0)
window.on_draw = window.clear
pyglet.clock.schedule_once(window.draw, 0)
pyglet.app.run(None)
"""


@contextmanager
def running(command):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet) as program:
        try:
            yield program
        finally:
            program.kill()


def cards_show():
    """Whether there is white where each of the three programs has its first row of cards."""
    import pyglet

    if not hasattr(cards_show, "x"):
        from pyglet.libs.x11 import xlib

        cards_show.x = xlib, pyglet.display.get_display()._display
    xlib, display = cards_show.x
    image = xlib.XGetImage(display, xlib.XDefaultRootWindow(display), 0, 120, 640, 90, 2**32 - 1, 2)
    pixels = ctypes.string_at(image.contents.data, 640 * 90 * 4)
    xlib.XFree(image.contents.data)
    xlib.XFree(image)
    return sum(pixels[0::4].count(level) for level in range(250, 256)) > 3000


def launch(command):
    while cards_show():
        time.sleep(0.02)
    start = time.perf_counter()
    with running(command):
        while not cards_show():
            assert time.perf_counter() - start < 30, command
            time.sleep(0.008)
        seconds = time.perf_counter() - start
        time.sleep(0.3)
        return seconds


def start():
    first = launch([*KIBITZ, "play", "klondike"])
    with running(KIBITZ):
        time.sleep(4)
    programs = {"Kibitz": KIBITZ, "empty pyglet window": [sys.executable, "-c", EMPTY]}
    if aisleriot := shutil.which("sol", path=f"{os.environ['PATH']}:/usr/games"):
        programs["Aisleriot"] = [aisleriot]
    rounds = [{name: launch(command) for name, command in programs.items()} for _ in range(10)]
    times = {name: median(each[name] for each in rounds[1:]) for name in programs}
    print(
        "Launch to cards:", ", ".join(f"{name} {seconds:.2f} s" for name, seconds in times.items())
    )
    print(f"  {times['Kibitz'] - times['empty pyglet window']:.2f} s more than the empty window")
    if aisleriot:
        print(f"  {times['Kibitz'] / times['Aisleriot']:.2f}× Aisleriot")
    print(f"  the very first launch, with no art drawn yet: {first:.2f} s")


def megabytes(pid="self"):
    return (
        int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20
    )


def cpu_seconds(pid):
    return (
        sum(
            int(task.read_text().split()[0])
            for task in Path(f"/proc/{pid}/task").glob("*/schedstat")
        )
        / 1e9
    )


def idle():
    subprocess.run(
        [*KIBITZ, "play", "klondike", "--text"], input=b"draw", stdout=subprocess.DEVNULL
    )
    with running(KIBITZ):
        time.sleep(4)
    with running([sys.executable, "-c", EMPTY]) as empty:
        time.sleep(3)
        bare = megabytes(empty.pid)
    with running(KIBITZ) as kibitz:
        time.sleep(4)
        before, picture = cpu_seconds(kibitz.pid), ImageGrab.grab()
        time.sleep(20)
        assert ImageGrab.grab() != picture, "the clock is not running"
        print(f"Idle, clock running: {(cpu_seconds(kibitz.pid) - before) / 20:.2%} of a core")
        print(
            f"Memory: {megabytes(kibitz.pid):.0f} MB, {megabytes(kibitz.pid) - bare:.0f} MB over the empty window"
        )


def move(ui):
    """From the input event until the bus hears of the commit, against a bare commit beside it."""
    bare = sqlite3.connect(ui.club.log.path.with_name("bare.db"), isolation_level=None)
    bare.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")
    committed = []
    ui.club.bus.subscribe(lambda event: committed.append(time.perf_counter()))

    def timed(event, *arguments):
        started = time.perf_counter()
        ui.event(event, *arguments, frame=False)
        seconds = committed[-1] - started
        assert seconds > 0
        ui.wait(1, 1)
        return seconds

    for length in (5, 5000):
        table = ui.deal("klondike", 1, stock="draw1-unlimited")
        for _ in range(length - 1):
            table.move("draw" if table.refusal("draw") is None else "redeal")
        ui.wait()
        moves, undos, commits = [], [], []
        for _ in range(200):
            ui.press("t6")
            moves.append(timed("on_mouse_release", *ui.pixel("t6"), 1, 0))
            undos.append(timed("on_key_press", ord("z"), 2))
            started = time.perf_counter()
            bare.execute("INSERT INTO t VALUES (?)", ["x" * 200])
            commits.append(time.perf_counter() - started)
            ui.wait(1, 1)
        commit = median(commits) * 1000
        over = [median(times) * 1000 - commit for times in (moves, undos)]
        print(
            f"At move {length}: a click {over[0]:.2f} ms, an undo {over[1]:.2f} ms over a bare commit of {commit:.2f} ms"
        )


def drag(ui):
    from pyglet import gl

    def frame(pile):
        ui.picture()
        x, y = ui.where(pile)
        ui.press((x, y))
        times = []
        for n in range(200):
            started = time.perf_counter()
            ui.event(
                "on_mouse_drag", *ui.pixel((200 + 9 * (n % 100), 260)), 0, 0, 1, 0, frame=False
            )
            ui.window.frame()
            gl.glFinish()
            times.append(time.perf_counter() - started)
        assert ui.screen.hand.held
        ui.key("Escape")
        return median(times) * 1000

    ui.resize(1920, 1080)
    table = ui.deal("spider", 1)
    while "draw" in table.legal():
        table.move("draw")
    ui.wait()
    full = frame("t1")
    ui.advance(ui.winnable("klondike")[:-1])
    ui.app.notice.clear()
    last = next(name for name, pile in ui.stage.piles.items() if pile.cards and name[0] != "f")
    empty = frame(last)
    print(
        f"A frame of a drag: Spider {full:.1f} ms, a nearly empty table {empty:.1f} ms, {full / empty:.2f}×"
    )
    ui.resize(1100, 740)


def growth(ui):
    def churn(deals, resizes):
        for n in range(deals):
            ui.key("F2", "N")
            ui.wait(2, 1)
            ui.window.frame()
            if n * resizes // deals != (n + 1) * resizes // deals:
                ui.resize(800 + 37 * n % 700, 600 + 23 * n % 400)
                ui.window.frame()
                if n % 25 == 2:
                    ui.picture()
        ui.resize(1100, 740)
        ui.picture()
        gc.collect()
        return megabytes()

    ui.deal("klondike")
    sizes = [churn(500, 200) for _ in range(3)]
    print(
        "Memory after each round of 500 deals and 200 resizes:",
        ", ".join(f"{size:.0f} MB" for size in sizes),
    )


def main(parts):
    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(DISPLAY=display, KIBITZ_HOME=home, KIBITZ_DB=f"{home}/log.db")
        for part in (start, idle):
            if part.__name__ in parts or not parts:
                part()
        ui = Driver(open_window())
        ui.window.set_visible()
        for part in (move, drag, growth):
            if part.__name__ in parts or not parts:
                part(ui)
        ui.stop()
        ui.window.close()


if __name__ == "__main__":
    main(sys.argv[1:])
