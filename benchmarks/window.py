"""The window's speed and memory, each beside its yardstick in the same run.

Run `python -m benchmarks.window [PART…]` from the top of the checkout. It needs Linux, Xvfb,
xdotool and, to compare start-up, Aisleriot. The parts are start, idle, chooser, move, drag and
growth.
"""

import gc
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from kibitz.frontends.imports import without_data_science

# As the program does, so that pandas counts in no figure.
with without_data_science():
    from tests.frontends.desktop.driver import Driver, open_window, virtual_display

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
# Software rendering loads its compiler only when something is drawn.
ONE_SQUARE = EMPTY.replace(
    "window.on_draw = window.clear", "window.on_draw = pyglet.shapes.Rectangle(0, 0, 9, 9).draw"
)


@contextmanager
def running(command):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet) as program:
        try:
            yield program
        finally:
            program.kill()


def screen_rows(top, count):
    """Pixels of the X server's frame buffer, which ends its file."""
    with (Path(os.environ["KIBITZ_HOME"]) / "Xvfb_screen0").open("rb") as file:
        file.seek((top - 1080) * 1920 * 4, os.SEEK_END)
        return file.read(count * 1920 * 4)


def cards_show():
    """Whether there is white where each of the three programs has its first row of cards."""
    blues = (screen_rows(150, 6) + screen_rows(330, 6))[0::4]
    return sum(blues.count(level) for level in range(247, 256)) > 600


def launch(command, then=lambda: None):
    """Seconds until cards show, and until `then` has returned."""
    while cards_show():
        time.sleep(0.02)
    start = time.perf_counter()
    with running(command):
        while not cards_show():
            assert time.perf_counter() - start < 30, command
            time.sleep(0.004)
        shown = time.perf_counter() - start
        then()
        done = time.perf_counter() - start
        time.sleep(0.3)
        return shown, done


def turn_the_stock():
    """Presses a real key, and waits until its move is in the log."""
    count = "SELECT count(*) FROM events WHERE kind = 'moved'"
    with closing(sqlite3.connect(os.environ["KIBITZ_DB"])) as log:
        before, deadline = log.execute(count).fetchall(), time.monotonic() + 10
        subprocess.run(["xdotool", "key", "--delay", "0", "n"], check=True)
        while log.execute(count).fetchall() == before:
            assert time.monotonic() < deadline, "the key was not taken"
            time.sleep(0.002)


def start():
    first, _ = launch([*KIBITZ, "play", "klondike", "-o", "stock=draw1-unlimited"])
    with running(KIBITZ):
        time.sleep(15)
    subprocess.run(["xdotool", "mousemove", "500", "600"], check=True)
    programs = {"Kibitz": [KIBITZ, turn_the_stock], "empty": [[sys.executable, "-c", EMPTY]]}
    if aisleriot := shutil.which("sol", path=f"{os.environ['PATH']}:/usr/games"):
        programs["Aisleriot"] = [[aisleriot]]
    rounds = [{name: launch(*call) for name, call in programs.items()} for _ in range(21)][1:]
    times = {name: median(each[name][0] for each in rounds) for name in programs}
    moved = median(each["Kibitz"][1] for each in rounds)
    print("Launch to cards:", ", ".join(f"{name} {took:.3f} s" for name, took in times.items()))
    print(f"  {times['Kibitz'] - times['empty']:.3f} s more than the empty pyglet window")
    print(f"  first move logged at {moved:.3f} s, {moved - times['empty']:.3f} s after that opens")
    print(f"  the very first launch, with no art drawn yet: {first:.2f} s")


def chooser():
    """Each round is a new process, so that no game but the one on the table is loaded."""
    command = [sys.executable, "-c", "from benchmarks.window import choose; choose()"]
    rounds = [json.loads(subprocess.check_output(command)) for _ in range(12)][1:]
    count, *times = map(median, zip(*rounds, strict=True))
    print(f"The chooser, with {count} games:")
    print("  first opening {:.3f} s, with every picture {:.3f} s".format(*times[:2]))
    print("  next opening {:.3f} s, with every picture {:.3f} s".format(*times[2:]))


def choose():
    """Prints the seconds from Ctrl+G until the chooser is painted, and until its pictures are."""
    from pyglet import gl

    ui = Driver(open_window())
    ui.window.set_visible()
    ui.deal("klondike")
    times = []
    for _ in range(2):
        ui.picture()
        started, frames = time.perf_counter(), []
        ui.event("on_key_press", ord("g"), 2, frame=False)
        while not frames or ui.app.ui.wait == 0:
            ui.window.frame()
            gl.glFinish()
            frames.append(time.perf_counter() - started)
        assert ui.dialog
        times += frames[0], frames[-1]
        ui.key("Escape")
    print(json.dumps([len(ui.controller.registry.games()), *times]))
    ui.stop()


def megabytes(pid="self"):
    """Resident memory, with and without the pages of files such as shared libraries."""
    _, resident, shared, *_ = map(int, Path(f"/proc/{pid}/statm").read_text().split())
    return [pages * os.sysconf("SC_PAGESIZE") / 2**20 for pages in (resident, resident - shared)]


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
    yardsticks = {}
    for name, code in {"an empty window": EMPTY, "one that draws a square": ONE_SQUARE}.items():
        with running([sys.executable, "-c", code]) as program:
            time.sleep(3)
            yardsticks[name] = megabytes(program.pid)
    with running(KIBITZ) as kibitz:
        time.sleep(4)
        before, picture = cpu_seconds(kibitz.pid), screen_rows(0, 100)
        time.sleep(20)
        assert screen_rows(0, 100) != picture, "the clock is not running"
        print(f"Idle, clock running: {(cpu_seconds(kibitz.pid) - before) / 20:.2%} of a core")
        resident, own = megabytes(kibitz.pid)
    print(f"Memory: {resident:.0f} MB resident, {own:.0f} MB of it not shared files")
    for name, (other, others_own) in yardsticks.items():
        print(f"  over {name}: {resident - other:.0f} MB and {own - others_own:.0f} MB")


def move(ui):
    """From the input event until the bus hears of the commit, against a bare commit beside it."""
    bare = sqlite3.connect(ui.controller.log.path.with_name("bare.db"), isolation_level=None)
    bare.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")
    committed = []
    ui.controller.bus.subscribe(lambda event: committed.append(time.perf_counter()))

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
            table.move("draw" if table.play.refusal("draw") is None else "redeal")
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
        print(f"At move {length}: a click {over[0]:.2f} ms, an undo {over[1]:.2f} ms", end=" ")
        print(f"over a bare commit of {commit:.2f} ms")
    wakings = []
    for _ in range(100):
        ui.controller.log.rest()
        wakings.append(timed("on_key_press", ord("n"), 0))
    print(f"The first move after a pause: {median(wakings) * 1000 - commit:.2f} ms over")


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
        assert ui.screen.pointer.held
        ui.key("Escape")
        return median(times) * 1000

    ui.resize(1920, 1080)
    table = ui.deal("spider", 1)
    while "draw" in table.play.legal:
        table.move("draw")
    ui.wait()
    full = frame("t1")
    ui.advance(ui.winnable("klondike", stock="draw3-pass3")[:-1])
    ui.app.parts.notice.clear()
    last = next(name for name, pile in ui.geometry.piles.items() if pile.cards and name[0] != "f")
    empty = frame(last)
    print(f"A frame of a drag: Spider {full:.1f} ms, a nearly empty table {empty:.1f} ms")
    print(f"  {full / empty:.2f}× as long")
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
                if n % 50 == 2:
                    ui.picture()
        ui.resize(1100, 740)
        ui.picture()
        gc.collect()
        return megabytes()[0]

    ui.deal("klondike")
    ui.app.assets.speaker.play = lambda file: None
    sizes = [churn(500, 200) for _ in range(3)]
    print(
        "Memory after each round of 500 deals and 200 resizes:",
        ", ".join(f"{size:.0f} MB" for size in sizes),
    )


def main(parts):
    with (
        tempfile.TemporaryDirectory() as home,
        virtual_display("1920x1080", "-fbdir", home) as display,
    ):
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(DISPLAY=display, KIBITZ_HOME=home, KIBITZ_DB=f"{home}/log.db")
        for part in (start, idle, chooser):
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
