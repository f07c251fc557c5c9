import os

import pytest

from kibitz.core import api
from kibitz.core.system import paths
from kibitz.core.upkeep import backups
from tests.helpers import easy, make, sql, zero_page


@pytest.fixture
def games(controller):
    """Three wins, of which the second has lost a page."""
    ids = [make(*easy(controller, variant)).id for variant in range(3)]
    controller.close()
    zero_page(paths.database(), ids[1], seq=40)
    return ids


def test_audit_goes_on_past_damage_and_names_the_games(kibitz, games):
    report = kibitz("audit", "--json", status=1).rows[-1]
    assert (report["affected"], report["games"]) == ([games[1]], 3) and report["events"] > 200
    assert f"Games affected: {games[1]}\n" in kibitz("audit", status=1).stdout
    kibitz("audit", games[2])
    kibitz("audit", games[1], status=1)


def test_export_prints_the_games_that_are_sound_and_names_the_others(kibitz, games):
    result = kibitz("export", *games, status=2)
    assert result.stdout.count("Result: won") == 2
    assert result.stderr.startswith(f"kibitz: Game {games[1]} is damaged, and was left out.")


def test_figures_from_damaged_events_come_with_a_warning_every_time(kibitz, games):
    assert kibitz("stats", "--json").stderr == ""
    sql(paths.database(), "DROP TABLE cache_house")
    for _ in range(2):
        assert "figures may be wrong" in kibitz("stats", "--json").stderr
    with pytest.warns(UserWarning, match="figures may be wrong"), api.open() as log:
        assert len(log.games()) == 3


def test_a_backup_of_a_damaged_log_fails_and_gives_no_hash(kibitz, games, tmp_path):
    result = kibitz("backup", tmp_path / "copy.db", "--json", status=1)
    assert (result.rows[0]["ok"], result.rows[0]["head"]) == (False, None)
    assert "does not pass its audit" in result.stderr
    assert kibitz("backup", tmp_path, status=1).stdout == ""


def test_salvage_says_what_was_lost(kibitz, games, tmp_path):
    (row,) = kibitz("salvage", paths.database(), tmp_path / "new.db", "--json").rows
    assert (row["games"], [loss["game_id"] for loss in row["lost"]]) == (3, [games[1]])
    kibitz("--db", tmp_path / "new.db", "audit")
    told = kibitz("salvage", paths.database(), tmp_path / "other.db").stdout
    assert told.startswith(f"Game {games[1]} (klondike, Guest, ") and "3 games were kept." in told
    assert "exists already" in kibitz("salvage", paths.database(), row["file"], status=2).stderr


def test_merge_says_what_it_added(kibitz, games, tmp_path):
    laptop = ("--db", tmp_path / "laptop.db")
    assert "Nothing was merged" in kibitz(*laptop, "merge", paths.database(), status=1).stderr
    kibitz("salvage", paths.database(), new := tmp_path / "new.db")
    assert kibitz(*laptop, "merge", new).stdout.startswith("3 games were added. Some of the other")
    assert kibitz(*laptop, "merge", new, "--json").rows[0]["added"] == 0
    assert kibitz(*laptop, "stats", "--json").rows[0]["won"] == 2
    kibitz(*laptop, "merge", tmp_path / "none.db", status=2)


def test_the_terminal_keeps_a_backup_on_its_way_out(kibitz, play):
    play("golf", "--deal", 1, lines=["draw"])
    (file,) = backups.of(paths.database())
    assert kibitz("--db", file, "log", "--json").rows[0]["moves"] == 1


def test_a_log_that_was_cut_short_is_audited_all_the_same(kibitz, controller):
    ids = [make(*easy(controller, variant)).id for variant in range(3)]
    controller.close()
    os.truncate(paths.database(), paths.database().stat().st_size - 4096)
    assert kibitz("audit", "--json", status=1).rows[-1]["affected"] == ids[2:]


@pytest.mark.parametrize("odd", [".", "~nobody at all/log.db"])
def test_an_odd_path_gets_a_message(kibitz, games, odd):
    for words in (["salvage", paths.database(), odd], ["salvage", odd, "new.db"], ["merge", odd]):
        assert kibitz(*words, status=2).stderr.count("\n") == 1
