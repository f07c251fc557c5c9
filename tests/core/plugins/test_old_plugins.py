"""Plugins written against a release. Never edit one to make a test pass."""

import json
import subprocess
import sys

import pytest

from kibitz.core import api, testing
from kibitz.core.log import events
from tests.helpers import FIXTURES


@pytest.fixture(autouse=True)
def strangers(home, monkeypatch):
    monkeypatch.setenv("KIBITZ_PLUGINS", str(FIXTURES / "plugins-1.0"))


def kibitz(*arguments, lines=""):
    command = [sys.executable, "-m", "kibitz.frontends.cli", *arguments]
    return subprocess.run(command, input=lines.encode(), capture_output=True, check=True).stdout


@pytest.mark.parametrize("game", ["tollgate", "highcard"])
def test_an_old_plugin_passes_its_checks(game):
    testing.assert_conforms(game, games=3, moves=60)


def test_an_old_plugin_gives_hints_and_its_opponent_answers():
    printed = kibitz("play", "highcard", "--deal", "1", "--json", lines="hint\nJD\n")
    hint, move = map(json.loads, printed.splitlines())
    assert (hint["hint"], hint["message"]) == ("JD", "Hint: Play the J♦: JD. it is high")
    assert (move["moves"], move["score"], move["legal"]) == (3, 1, ["2D", "9H", "JC", "5D"])


def test_an_old_plugin_adds_its_command():
    assert kibitz("cut").startswith(b"K")


def test_an_old_plugin_hears_events_as_plain_data(controller):
    heard = sys.modules["kibitz_plugin_highcard"].heard
    heard.clear()
    table = controller.deal(controller.registry.game("highcard"), 1)
    table.move("JD")
    table.let_others_move()
    options = {"rival": "first", "undo": "multiple", "timer": True}
    about = {"game": "highcard", "version": 1, "player": "Guest", "options": options, "rules": {}}
    assert heard[:2] == [
        [1, "started", {**about, "seats": ["first"], "n": 0, "score": {"tricks": 0}}],
        [2, "moved", {"move": "JD", "ms": 0, "n": 1, "score": {"tricks": 0}}],
    ]
    assert [data["seat"] for _, _, data in heard[2:]] == [1, -1]


@pytest.mark.parametrize("seat", ["bool", "enum.IntEnum('Seat', 'ME YOU', start=0)"])
def test_a_seat_may_be_any_kind_of_whole_number(seat, tmp_path, monkeypatch):
    text = (FIXTURES / "plugins-1.0/highcard.py").read_text(encoding="utf-8")
    text = text.replace("return len(state.trick) if", "return SEAT(len(state.trick)) if")
    (tmp_path / "odd.py").write_text(f"{text}\nimport enum\nSEAT = {seat}\n", encoding="utf-8")
    monkeypatch.setenv("KIBITZ_PLUGINS", str(tmp_path))
    with api.open(":memory:") as log:
        game = log.new("highcard", deal=1)
        game.move("JD")
        seats = [repr(event.data.get("seat")) for event in log.events(game.id)]
        assert (seats, log.audit().ok) == (["None", "None", "1", "-1"], True)
    assert events.decode("moved", '{"move": "JD", "seat": true}').seat == 1


def test_the_terminal_shows_an_old_plugins_score_as_it_gives_it():
    printed = kibitz("play", "tollgate", "--deal", "1", "-o", "toll=0.5", "--json", lines="\n")
    move = next(move for move in json.loads(printed)["legal"] if move.endswith(">bridge"))
    printed = kibitz("play", "tollgate", "--deal", "1", "-o", "toll=0.5", "--text", lines=move)
    assert b"Score -0.5 " in printed
