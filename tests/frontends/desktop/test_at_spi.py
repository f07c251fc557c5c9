"""The real program, played through AT-SPI in a D-Bus session of its own."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kibitz.core.cards import PACK
from kibitz.core.control.controller import Controller
from kibitz.core.plugins.registry import Registry
from tests.frontends.desktop.driver import virtual_display

KIBITZ = [sys.executable, "-c", "from kibitz.frontends.cli import main; main()"]
PYTHON, PLAYER = "/usr/bin/python3", Path(__file__).with_name("blind_player.py")


@pytest.fixture(scope="module")
def screen():
    tools = sys.platform == "linux" and all(map(shutil.which, ["Xvfb", "dbus-run-session", PYTHON]))
    if not tools or subprocess.run([PYTHON, "-c", "import pyatspi"]).returncode:
        is_required = sys.platform == "linux" and os.environ.get("CI")
        (pytest.fail if is_required else pytest.skip)("needs Xvfb, dbus and python3-pyatspi")
    with virtual_display("800x600") as name:
        yield name


@pytest.fixture
def play(screen, home, tmp_path):
    def play(game, *arguments):
        with closing(Controller(registry=Registry(discover=False))) as controller:
            controller.profile.prefer({"animation": 0, "pace": 10, "sound": False})
        own = {"DISPLAY": screen, "XDG_RUNTIME_DIR": str(tmp_path), "GSETTINGS_BACKEND": "memory"}
        environment = {k: v for k, v in os.environ.items() if k != "AT_SPI_BUS_ADDRESS"} | own
        command = ["dbus-run-session", "--", PYTHON, PLAYER, game, *KIBITZ, "play", game]
        with (tmp_path / "heard").open("w") as output:
            done = subprocess.run(
                [*command, *arguments], env=environment, stdout=output, stderr=output, timeout=200
            )
        heard = (tmp_path / "heard").read_text()
        assert done.returncode == 0, heard
        return heard

    return play


def test_a_solitaire_is_won(play, tmp_path):
    # The lowest card is always on top of a column.
    low = list(PACK[:28])
    columns = [[] for _ in range(7)]
    for row in range(7):
        for column in columns[row:]:
            column.append(low.pop())
    (file := tmp_path / "deal.json").write_text(
        json.dumps({"tableau": columns, "stock": PACK[28:]})
    )
    heard = play("klondike", "--deal-file", file, "-o", "stock=draw1-unlimited")
    assert "ace of clubs to foundation 3. Now showing: " in heard
    assert "You have won!" in heard


def test_a_hand_of_whist_is_played(play):
    heard = play("whist", "--deal", "1", "-o", "players=2", "-o", "across=otto")
    assert "Otto played: " in heard
    assert "You take the trick." in heard
    assert "Otto takes the trick." in heard
