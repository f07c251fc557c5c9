"""Plays the installed wheel under Wine, with the real mouse and keyboard. `.ci/windows` runs this.

A twin, which is a window here that is never shown, says where the cards and buttons are.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from kibitz.frontends.desktop.ui.colours import BLUE, GOLD
from tests.frontends.desktop.driver import Driver, open_window
from tests.frontends.desktop.opponents import at_sheet
from tests.frontends.desktop.test_program import xdotool
from tests.helpers import sql

PYTHON, PREFIX = Path(os.environ["WINDOWS_PYTHON"]), Path(os.environ["WINEPREFIX"])
DEALS = Path(__file__).parents[1] / "tests/frontends/desktop"
# As Explorer starts a program: with no console, and no standard streams.
DETACHED = """
import subprocess as s, sys
nothing = s.STARTUPINFO(dwFlags=s.STARTF_USESTDHANDLES, hStdInput=0, hStdOutput=0, hStdError=0)
sys.exit(s.call(sys.argv[1:], creationflags=s.DETACHED_PROCESS, startupinfo=nothing))
"""


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


class Windows:
    """Kibitz under Wine, with a home of its own."""

    def __init__(self, home):
        self.home, self.log = home, home / "data/kibitz.db"
        self.environment = os.environ | {"KIBITZ_HOME": f"Z:{home}"}

    def kibitz(self, *arguments, typed=""):
        command = ["wine", PYTHON / "Scripts/kibitz.exe", *arguments]
        done = subprocess.run(
            command, input=typed, env=self.environment, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stderr
        return done

    @contextmanager
    def running(self, title, *command):
        command = ["wine", PYTHON / "python.exe", "-c", DETACHED, *command]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen(command, env=self.environment, **pipes)
        try:
            self.window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", title))
            xdotool("windowactivate", "--sync", self.window)
            yield
        finally:
            self.picture().save(Path(os.environ["PICTURES"], f"{self.home.parent.name}.png"))
            subprocess.run(["wineserver", "-k"], check=False)
            self.process.communicate()

    def playing(self, *arguments):
        return self.running(". Kibitz$", f"Z:{PYTHON}/Scripts/kibitzw.exe", "play", *arguments)

    def picture(self):
        return ImageGrab.grab(xdisplay=None)

    def pixels_of(self, colour):
        distance = abs(np.asarray(self.picture())[..., :3] - 255 * np.array(colour[:3]))
        return int((distance.max(axis=2) < 6).sum())

    def point(self, at):
        xdotool("mousemove", "--window", self.window, *map(round, at))

    def click(self, at):
        self.point(at)
        xdotool("click", 1)

    def drag(self, start, end):
        self.point(start)
        xdotool("mousedown", 1)
        for at in ((start[0] + 15, start[1] + 15), end):
            time.sleep(0.03)
            self.point(at)
        xdotool("mouseup", 1)

    def copy_log(self, target):
        """Waits for it to be at rest, since Wine's locks are not those of this system."""
        wait_for(lambda: self.log.exists() and not Path(f"{self.log}-wal").exists())
        return shutil.copy(self.log, target)

    def events(self, kind):
        copy = self.copy_log(self.home / "copy.db")
        return [json.loads(d) for (d,) in sql(copy, "SELECT data FROM events WHERE kind = ?", kind)]

    def quit(self):
        xdotool("key", "alt+F4")
        assert self.process.wait(60) == 0
        assert "no problems" in self.kibitz("audit").stdout


@pytest.fixture
def windows(tmp_path):
    return Windows(tmp_path / "windows")


@pytest.fixture(scope="session")
def window():
    return open_window()


@pytest.fixture
def twin(window, tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path / "twin"))
    monkeypatch.setenv("KIBITZ_DB", str(tmp_path / "twin.db"))
    return Driver(window)


def choose(windows, twin, menu, item):
    windows.click(twin.where(menu))
    twin.click(menu)
    time.sleep(0.3)
    windows.click(twin.where(item))
    twin.key("Escape")


def get_a_hint(windows, twin):
    time.sleep(2)
    before = windows.pixels_of(GOLD)
    choose(windows, twin, "Kibitzer", "Hint")
    wait_for(lambda: windows.pixels_of(GOLD) > before + 300)


def make(windows, twin, move):
    spots = twin.table.presenter.spots(twin.table.play, move)
    if spots.source not in twin.geometry.piles:
        (button,) = [i for i in twin.geometry.scene.items if getattr(i, "action", None) == move]
        windows.click(twin.where(button.text))
    elif spots.target and twin.table.play.solo:
        windows.drag(
            twin.where((spots.source, spots.index)), twin.geometry.top(spots.target).centre
        )
    else:
        windows.click(twin.where((spots.source, spots.index)))
    twin.advance([move])
    # Any sooner, and two clicks would be a double click.
    time.sleep(0.45)


@pytest.mark.parametrize("name", ["klondike", "fourcorners"])
def test_a_solitaire_gives_a_hint_and_a_verdict_and_is_won(windows, twin, name):
    line = twin.winnable(name)
    with windows.playing(name, "--deal-file", f"Z:{DEALS / name}.json"):
        get_a_hint(windows, twin)
        choose(windows, twin, "Kibitzer", "Can This Still Be Won?")
        wait_for(lambda: windows.events("helped"), 120)
        for move in line:
            make(windows, twin, move)
        assert [event["move"] for event in windows.events("moved")] == line
        assert windows.events("ended")[0]["reason"] == "won"
        wait_for(lambda: list(windows.home.glob(f"cache/compiled/{name}*/seal")))


SEARCHERS = ["-o", "left=juno", "-o", "across=vera", "-o", "right=felix"]


def waits_for_us(windows, twin):
    """Brings the twin up to date, and says whether the person is to move, or to read a sheet."""
    twin.stop()
    windows.copy_log(os.environ["KIBITZ_DB"])
    twin.start()
    twin.controller.resume(twin.controller.history.games()[0].id)
    # Given time at any other turn, the twin's own opponents would play on.
    if ready := twin.table.play.legal or at_sheet(twin.table):
        twin.wait(4)
    return ready


def play_to_the_sheet(windows, twin):
    while not at_sheet(twin.table):
        count = twin.table.play.step.count
        if twin.table.play.legal[0].startswith("pass"):
            for what in (("hand", 0), ("hand", 5), ("hand", 12), "Pass Left"):
                windows.click(twin.where(what))
                time.sleep(0.5)
        else:
            make(windows, twin, twin.table.play.legal[-1])
        wait_for(lambda: waits_for_us(windows, twin) and len(twin.moves) > count, 200)  # noqa: B023
        # A deal may still be under way.
        time.sleep(2 if "deal" in twin.moves[count:] or "shuffle" in twin.moves[count:] else 0)


def test_whist_is_played_out_against_searching_opponents(windows, twin):
    with windows.playing("whist", "--deal", "3", *SEARCHERS):
        wait_for(lambda: waits_for_us(windows, twin))
        get_a_hint(windows, twin)
        play_to_the_sheet(windows, twin)
        assert twin.table.play.ended
        assert list(windows.home.glob("cache/compiled/whist*/seal"))
        windows.quit()


def test_a_hand_of_hearts_is_passed_played_and_scored(windows, twin):
    with windows.playing("hearts", "--deal", "3", *SEARCHERS):
        wait_for(lambda: waits_for_us(windows, twin))
        get_a_hint(windows, twin)
        play_to_the_sheet(windows, twin)
        time.sleep(1)
        windows.click(twin.where("Next Hand"))
        wait_for(lambda: windows.events("moved")[-1]["move"] == "deal")
        windows.quit()


def test_the_start_menu_opens_the_window_and_any_name_can_be_typed(windows, tmp_path):
    windows.kibitz("desktop")
    (shortcut,) = PREFIX.glob("drive_c/users/*/AppData/**/Start Menu/Programs/Kibitz.lnk")
    with windows.running("Klondike", "start.exe", "/wait", "/unix", shortcut):
        # xdotool lends a key to each such character for a moment, which a busy machine can miss.
        wait_for(lambda: list(windows.home.glob("cache/compiled/prepared/*")), 120)
        xdotool("key", "Escape", "n", "ctrl+p")
        time.sleep(1)
        xdotool("type", "--delay", 1000, "𠮷é😀")
        xdotool("key", "--delay", 200, "ctrl+a", "ctrl+x", "ctrl+v", "Return")
        assert wait_for(lambda: windows.events("player_created")) == [{"player": "𠮷é😀"}]
    game = json.loads(windows.kibitz("log", "--json").stdout.splitlines()[0])
    windows.kibitz("stats", "--csv", "--output", f"Z:{tmp_path}/stats.csv")
    windows.kibitz("export", game["game_id"], "--output", f"Z:{tmp_path}/game.txt")
    assert "𠮷é😀" in (tmp_path / "stats.csv").read_text(encoding="utf-8")
    assert "Game: klondike" in (tmp_path / "game.txt").read_text(encoding="utf-8")
    windows.kibitz("desktop", "--remove")
    assert not shortcut.exists()


def test_without_opengl_a_box_says_so(windows):
    windows.environment["WINEDLLOVERRIDES"] += ";opengl32=d"
    with windows.running("^Kibitz$", f"Z:{PYTHON}/pythonw.exe", "-m", "kibitz.frontends.cli"):
        time.sleep(1)
        windows.picture().save(Path(os.environ["PICTURES"], "box.png"))
        xdotool("key", "Return")
        assert windows.process.wait(60) == 2


def test_a_log_on_a_network_path_works_and_draws_a_warning(windows, tmp_path):
    (server := PREFIX / "dosdevices/unc/nas").mkdir(parents=True, exist_ok=True)
    (server / tmp_path.parent.name).symlink_to(tmp_path)
    log = rf"\\nas\{tmp_path.parent.name}\cards.db"
    done = windows.kibitz("--db", log, "play", "golf", "--json", typed="draw\n")
    assert json.loads(done.stdout)["moves"] == 1 and "network share" in done.stderr
    assert "no problems" in windows.kibitz("--db", log, "audit").stdout


def test_full_screen_comes_and_goes_and_clicks_still_land(windows, twin):
    def size():
        return xdotool("getactivewindow", "getwindowgeometry").split()[-1]

    with windows.playing("klondike", "--deal", "1"):
        twin.deal("klondike")
        for turns, (width, height) in enumerate([(1400, 1000), (1100, 740)], 1):
            xdotool("key", "F11")
            wait_for(lambda: size() == f"{width}x{height}")  # noqa: B023
            twin.resize(width, height)
            time.sleep(1)
            windows.click(twin.geometry.places["stock"].centre)
            wait_for(lambda: len(windows.events("moved")) == turns)  # noqa: B023
        windows.quit()


def test_a_search_finds_the_same_deals_of_the_day_as_here(windows):
    script = [Path(__file__).parents[1] / "benchmarks/days.py", "yukon", "canfield", "--days", "7"]

    def picks(*python, **how):
        done = subprocess.run([*python, *script], capture_output=True, text=True, check=True, **how)
        return [line.split()[:3] for line in done.stdout.splitlines()[:14]]

    assert picks("wine", PYTHON / "python.exe", env=windows.environment) == picks(sys.executable)


def test_the_window_opens_again_in_german_with_its_game(windows, twin):
    with windows.playing("fourcorners", "--deal", "1"):
        twin.deal("fourcorners")
        time.sleep(2)
        xdotool("key", "F5")
        twin.key("F5")
        for name in ("Page: Language and text", "Language: Deutsch", "OK"):
            time.sleep(1)
            windows.click(twin.where(name))
            twin.click(name)
        time.sleep(3)
        xdotool("key", "Return")
        wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "Vier Ecken"))
        time.sleep(2)
        assert len(windows.events("started")) == 1


ASK_AS_A_SCREEN_READER = """
from ctypes import windll
WM_GETOBJECT, UIA_ROOT = 0x3D, -25
window = windll.user32.FindWindowW(None, "Klondike \\u2013 Kibitz")
windll.user32.SendMessageW(window, WM_GETOBJECT, 0, UIA_ROOT)
"""


def test_play_goes_on_once_a_screen_reader_has_asked(windows):
    """Wine has no screen reader, so this shows only that the adapter starts and takes the trees."""

    with windows.playing("klondike", "--deal", "1"):
        time.sleep(3)
        before = windows.pixels_of(BLUE)
        ask = ["wine", PYTHON / "python.exe", "-c", ASK_AS_A_SCREEN_READER]
        subprocess.run(ask, env=windows.environment, capture_output=True, input=b"", check=True)
        # The keyboard's ring shows while a reader listens.
        wait_for(lambda: windows.pixels_of(BLUE) > before + 300)
        xdotool("key", "--delay", 300, "n", "Right", "F5", "Tab", "Escape", "n")
        wait_for(lambda: len(windows.events("moved")) == 2)
        windows.quit()
    assert not any("no screen reader" in file.read_text() for file in windows.home.glob("logs/*"))
