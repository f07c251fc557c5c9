"""A log and an export of each release. Never regenerate one to make a test pass."""

import json
import shutil
from contextlib import closing

import pytest

from kibitz.core.control.controller import Controller
from kibitz.core.files import exchange
from kibitz.core.files.decoding import read_text
from tests.helpers import FIXTURES, audited, imported, sql

each_release = pytest.mark.parametrize(
    "old", sorted(FIXTURES.glob("log-*.db")), ids=lambda p: p.stem
)


@pytest.fixture(autouse=True)
def strangers(home, monkeypatch):
    monkeypatch.setenv("KIBITZ_PLUGINS", str(FIXTURES / "plugins-1.0"))


def check_games(controller, old):
    games = json.loads(old.with_suffix(".json").read_bytes())["games"]
    assert [game.id for game in controller.history.games()[::-1]] == list(games)
    for game_id, expected in games.items():
        game, last = controller.history.find(game_id), controller.past(game_id).last
        facts = [controller.history.name(game), game.game, game.status, game.moves, game.ms]
        facts += [flag for flag in game.flags if flag != "imported"]
        assert " ".join(map(str, facts)) == expected["facts"]
        piles = controller.past(game_id).presenter.scene(last).piles
        assert {name: " ".join(piles[name].cards) for name in expected["piles"]} == expected[
            "piles"
        ]
        if "legal" in expected and last.turn == 0:
            assert sorted(last.rules.moves(last.view)) == expected["legal"]


def test_the_fixtures_have_every_kind_of_event_and_every_game_of_their_release(tmp_path):
    first, second = (
        shutil.copy(FIXTURES / name, tmp_path) for name in ("log-1.0.db", "log-1.0-every-game.db")
    )
    assert len(sql(first, "SELECT DISTINCT kind FROM events")) == 16
    games = "SELECT DISTINCT json_extract(data, '$.game') FROM events WHERE kind = 'started'"
    assert len(sql(second, games)) == 15 + 2


@each_release
def test_an_old_log_audits_clean_and_replays_to_the_same_positions(old, tmp_path):
    path = shutil.copy(old, tmp_path / "log.db")
    report = audited(path)
    cheated = sql(path, "SELECT DISTINCT stream FROM events WHERE data LIKE '%cheated%'")
    assert (report.problems, report.unverifiable, report.cheats) == ([], 0, len(cheated))
    with closing(Controller(path)) as controller:
        check_games(controller, old)
        standings = [
            f"{row.player} {row.game} {row.played} {row.won} {row.total} {row.average}"
            for row in controller.history.standings()
        ]
        assert standings == json.loads(old.with_suffix(".json").read_bytes())["standings"]
        for game in exchange.check(controller.registry, read_text(old.with_suffix(".txt"))):
            assert imported(controller, game) == (
                game.summary.id,
                False,
            )


@each_release
def test_an_old_export_imports_as_the_same_games(old, controller):
    for game in exchange.check(controller.registry, read_text(old.with_suffix(".txt"))):
        imported(controller, game)
    check_games(controller, old)
    assert audited(controller.log.path).problems == []
