import os
import shutil
import time
from contextlib import closing

import pytest

from kibitz.core.errors import KibitzError, LogDamaged
from kibitz.core.log.store import Log
from kibitz.core.upkeep import backups
from tests.core.upkeep.household import figures, opened, salvaged
from tests.helpers import audited, easy, make, sql, tamper, zero_page


@pytest.fixture
def path(tmp_path):
    return tmp_path / "log.db"


def play(path, variant=0, moves=99):
    with opened(path) as controller:
        table, line = easy(controller, variant)
        return make(table, line[:moves]).id


def keep(path):
    """Gives the length of each backup, newest first."""
    with closing(Log(path, "read")) as log:
        backups.keep(log)
    return sorted((audited(file).events for file in backups.of(path)), reverse=True)


def age(path):
    for file in backups.of(path):
        os.utime(file, (time.time() - 90_000,) * 2)


def test_a_backup_is_kept_daily_or_when_the_log_has_grown_by_a_quarter(path):
    assert keep(path) == [] and not path.exists()
    play(path)
    assert keep(path) == keep(path) == [78]
    play(path, 1, moves=2)
    assert keep(path) == [78]
    age(path)
    assert keep(path) == [82, 78]
    age(path)
    assert keep(path) == [82, 78]
    for variant in (2, 3):
        play(path, variant)
        lengths = keep(path)
    assert lengths == [238, 160, 82]


def test_the_backups_of_a_log_that_is_gone_are_never_rotated_away(path):
    play(path)
    keep(path)
    path.unlink()
    for moves in (1, 2, 4, 8):
        play(path, moves, moves)
        lengths = keep(path)
    assert lengths == [78, 23, 13, 7]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path, game: zero_page(path, game, seq=40),
        lambda path, game: tamper(path, lambda rows: rows[40].update(at=""), keep_cache=True),
        lambda path, game: tamper(path, lambda rows: rows.pop(), keep_cache=True),
    ],
)
def test_a_copy_of_a_damaged_log_is_not_kept(path, spoil):
    spoil(path, play(path))
    with pytest.raises(LogDamaged):
        keep(path)
    assert list(backups.folder(path).iterdir()) == []


def test_a_backup_mends_a_cache_that_is_too_large_to_check_at_the_start(path, monkeypatch):
    monkeypatch.setattr("kibitz.core.history.cache._CHECKED_AT_ONCE", 0)
    play(path)
    sql(path, "UPDATE cache_games SET status = 'lost'")
    keep(path)
    assert audited(path).ok


def test_the_number_of_backups_can_be_chosen(path, monkeypatch):
    play(path)
    monkeypatch.setenv("KIBITZ_BACKUPS", "0")
    assert keep(path) == [] and not backups.folder(path).exists()
    monkeypatch.setenv("KIBITZ_BACKUPS", "few")
    with pytest.raises(KibitzError, match="KIBITZ_BACKUPS"):
        keep(path)


@pytest.mark.parametrize("renamed", [False, True])
def test_salvage_fills_gaps_from_a_backup_and_keeps_what_came_after_it(path, tmp_path, renamed):
    first = play(path)
    keep(path)
    play(path, 1)
    before, new = figures(path), tmp_path / "new.db"
    zero_page(path, first, seq=40)
    if renamed:
        path, new = path.rename(tmp_path / "broken.db"), path
    outcome = salvaged(path, new)
    assert outcome.lost == [] and outcome.restored > 10 and figures(new) == before


def test_salvage_puts_an_edited_event_back_from_a_backup(path, tmp_path):
    play(path)
    keep(path)
    events = sql(path, "SELECT * FROM events")
    tamper(path, lambda rows: rows[-1]["data"].update(ms=987654), keep_cache=True)
    assert salvaged(path, tmp_path / "new.db").restored == 1
    assert sql(tmp_path / "new.db", "SELECT * FROM events")[:-1] == events


def test_a_log_that_is_all_zeros_comes_back_from_its_backup(path, tmp_path):
    play(path)
    keep(path)
    path.write_bytes(bytes(path.stat().st_size))
    outcome = salvaged(path, tmp_path / "new.db")
    assert (outcome.games, [loss.what for loss in outcome.lost]) == (1, ["unknown"])


def test_salvage_takes_nothing_from_the_backup_of_another_log(path, tmp_path):
    play(path, 5)
    keep(path)
    path.unlink()
    game = play(other := tmp_path / "other.db")
    zero_page(shutil.copy(other, path), game, seq=40)
    outcome = salvaged(path, tmp_path / "new.db")
    assert (outcome.restored, [loss.game_id for loss in outcome.lost]) == (0, [game])


def test_a_bad_sector_costs_nothing_that_a_backup_has(path, tmp_path):
    play(path)
    keep(path)
    raw = path.read_bytes()
    page = raw.index(b'"move":"9S>f"') // 4096 * 4096
    for start in range(page, page + 4096, 512):
        path.write_bytes(raw[:start] + bytes(512) + raw[start + 512 :])
        assert salvaged(path, tmp_path / f"{start}.db").lost == []
