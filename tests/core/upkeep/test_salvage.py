import json
import os
import re
import shutil
import sqlite3
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from kibitz.core.errors import KibitzError
from kibitz.core.log.events import Loss
from kibitz.core.log.rows import Row
from kibitz.core.upkeep.salvage import NothingLeft
from tests.core.upkeep.household import REGISTRY, evening, figures, golf, merged, opened, salvaged
from tests.helpers import FIXTURES, assert_agree, audited, easy, make, sql, tamper, zero_page


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Ann's win, a game of Bob's with a save and a fork, and another win."""
    path = tmp_path_factory.mktemp("salvage") / "log.db"
    with opened(path) as controller:
        controller.sign_in("Ann")
        won = make(*easy(controller))
        second = make(*easy(controller, 1))
        controller.sign_in("Bob")
        table, line = easy(controller, 2)
        make(table, line[:60])
        controller.save("late")
        fork = make(controller.load("late"), line[60:])
    return SimpleNamespace(path=path, won=won.id, second=second.id, saved=table.id, fork=fork.id)


@pytest.fixture
def path(original, tmp_path):
    return shutil.copy(original.path, tmp_path / "log.db")


@pytest.fixture
def new(tmp_path):
    return tmp_path / "new.db"


def rescue(path, new):
    outcome = salvaged(path, new)
    assert audited(new, registry=REGISTRY).problems == []
    assert_agree(new)
    return outcome


def of(rows, stream):
    return [row for row in rows if row["stream"] == stream]


def drop(rows, unwanted):
    rows[:] = [row for row in rows if row not in unwanted]


def wins(path):
    return {standing.player: standing.won for standing in figures(path)["standings"]}


def test_a_sound_log_comes_out_the_same_and_says_that_it_was_salvaged(path, new):
    outcome, findings = rescue(path, new), []
    assert (outcome.games, outcome.lost) == (4, [])
    assert sql(new, "SELECT * FROM events")[:-1] == sql(path, "SELECT * FROM events")
    audited(new, found=findings.append)
    assert [finding.reason for finding in findings] == [
        "All before it was salvaged from another file."
    ]


def test_a_game_is_kept_as_far_as_it_replays_and_can_be_played_on(path, new, original):
    zero_page(path, original.won, seq=40)
    (loss,) = rescue(path, new).lost
    assert (loss.game_id, loss.tampered) == (original.won, False) and 15 < loss.kept < 40
    with opened(new) as controller:
        assert controller.resume(original.won).play.step.count == loss.kept - 1
    findings = []
    audited(new, found=findings.append)
    assert original.won in findings[0].reason


def test_a_game_whose_ending_is_lost_stops_one_move_short(path, new, original):
    tamper(path, lambda rows: drop(rows, of(rows, original.won)[-1:]), keep_cache=True)
    assert Loss("game", original.won, 76) in rescue(path, new).lost


def test_a_fork_outlives_its_parent_but_a_save_does_not(path, new, original):
    tamper(path, lambda rows: drop(rows, of(rows, original.saved)), keep_cache=True)
    lost = rescue(path, new).lost
    assert lost[:2] == [Loss("game", original.saved, 1), Loss("save", original.saved, name="late")]
    assert wins(new) == {"Ann": 2, "Bob": 1}


def test_a_player_whose_creation_is_lost_keeps_their_games(path, new):
    tamper(path, lambda rows: drop(rows, rows[:2]))
    assert Loss("house") in rescue(path, new).lost
    assert wins(new) == {"Ann": 2, "Bob": 1}


@pytest.mark.parametrize("which", [slice(None), slice(1, None)], ids=["both", "last"])
def test_whoever_was_signed_in_still_is_when_that_event_is_lost(path, new, which):
    def lose_sign_ins(rows):
        drop(rows, [row for row in rows if row["kind"] == "signed_in"][which])

    tamper(path, lose_sign_ins, keep_cache=True)
    rescue(path, new)
    with opened(new) as controller:
        assert controller.player == "Bob"


def _faster(rows, stream):
    for row in of(rows, stream)[1:]:
        row["data"]["ms"] = 0


@pytest.mark.parametrize("keep_cache", [False, True])
def test_an_edited_game_stops_before_the_edit(path, new, original, keep_cache):
    def change(rows):
        of(rows, original.won)[30]["data"].update(ms=99999)

    tamper(path, change, keep_cache=keep_cache)
    assert rescue(path, new).lost == [Loss("game", original.won, 30, tampered=True)]
    assert wins(new) == {"Ann": 1, "Bob": 1}


@pytest.mark.parametrize(
    ("seq", "forged", "kept"),
    [(10, {"move": "KS>f"}, 9), (78, {"score": {"points": 99}}, 76), (1, {"player": "Zed"}, 0)],
)
def test_a_forgery_under_a_recomputed_chain_is_cut_out(path, new, original, seq, forged, kept):
    tamper(path, lambda rows: of(rows, original.won)[seq - 1]["data"].update(forged), rechain=True)
    assert rescue(path, new).lost == [Loss("game", original.won, kept, tampered=True)]


def test_the_cache_gives_away_a_rewritten_time_even_after_other_commands(path, new, original):
    tamper(path, lambda rows: _faster(rows, original.won), rechain=True, keep_cache=True)
    figures(path)
    lost = rescue(path, new).lost
    assert lost == [Loss("game", original.won, 0, tampered=True), Loss("unknown", tampered=True)]


@pytest.mark.parametrize("keep_cache", [False, True])
def test_a_game_rehashed_by_itself_does_not_pass(path, new, original, keep_cache):
    hashes = dict(sql(path, "SELECT id, hash FROM events"))
    tamper(path, lambda rows: _faster(rows, original.won), rechain=True, keep_cache=keep_cache)

    def restore_the_rest(rows):
        for row in rows[of(rows, original.won)[-1]["id"] :]:
            row["hash"] = hashes[row["id"]]

    tamper(path, restore_the_rest, keep_cache=keep_cache)
    if not keep_cache:
        sql(path, "DROP TABLE cache_games")
    lost = {loss.game_id: loss for loss in rescue(path, new).lost}
    assert lost[original.won].tampered and figures(new)["times"] == []


def test_the_newest_moves_are_taken_from_the_write_ahead_log(tmp_path, new):
    with opened(tmp_path / "live.db") as controller:
        table = golf(controller, Random(1), 9)
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{suffix}", tmp_path / f"crashed.db{suffix}")
    with (tmp_path / "crashed.db").open("r+b") as file:
        file.write(bytes(4096))
    assert rescue(tmp_path / "crashed.db", new).lost == []
    assert figures(new)["played"][0][4] == table.play.step.count == 9


def test_a_file_that_was_cut_short_says_that_more_may_be_missing(path, new):
    os.truncate(path, path.stat().st_size - 5 * 4096 + 100)
    outcome = rescue(path, new)
    assert Loss("unknown") in outcome.lost and wins(new)["Ann"] == 2


def test_the_last_pages_are_read_when_all_before_them_are_gone(path, new, original):
    raw = path.read_bytes()
    start = raw.index(b'"parent"') // 4096 * 4096
    path.write_bytes(bytes(start) + raw[start:])
    assert Loss("unknown") in rescue(path, new).lost
    assert wins(new) == {"Bob": 1}


@pytest.mark.parametrize("size", [512, 65536])
def test_pages_of_any_size_and_events_that_overflow_them_are_read(path, new, size):
    with opened(path) as controller:
        controller.profile.prefer({"long": "é" * 40_000})
    sql(path, "PRAGMA journal_mode = DELETE")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA page_size = {size}; VACUUM")
    events = sql(path, "SELECT * FROM events")
    with path.open("r+b") as file:
        file.write(bytes(100))
    assert rescue(path, new).lost == []
    assert sql(new, "SELECT * FROM events")[:-1] == events


@pytest.mark.parametrize("seed", range(6))
def test_a_merged_log_with_events_gone_at_random_comes_out_sound(tmp_path, new, clock, seed):
    rng, here, there = Random(seed), tmp_path / "here.db", tmp_path / "there.db"
    evening(here, rng, clock, 6)
    shutil.copy(here, there)
    for _ in range(3):
        for log in (here, there):
            evening(log, rng, clock, 5)
        merged(there, here)
    tamper(here, lambda rows: drop(rows, [row for row in rows if rng.random() < 0.08]))
    assert rescue(here, new).lost
    merged(there, new)
    assert audited(new, registry=REGISTRY).problems == []


def test_merging_a_sound_copy_brings_back_what_was_lost(path, new, original):
    tamper(path, lambda rows: drop(rows, of(rows, original.saved) + of(rows, original.won)[9:]))
    rescue(path, new)
    merged(original.path, new)
    assert figures(new)["standings"] == figures(original.path)["standings"]
    assert (
        len(figures(new)["played"]) == 4
        and figures(new)["saves"] == figures(original.path)["saves"]
    )


def test_a_log_of_the_last_release_is_salvaged_without_its_plugins(tmp_path, new):
    old = shutil.copy(FIXTURES / "log-1.0-every-game.db", tmp_path / "old.db")
    assert rescue(old, new).lost == []
    assert figures(new) == figures(old)


def test_nothing_is_written_over_and_nothing_made_of_nothing(path, new, tmp_path):
    with pytest.raises(KibitzError, match="exists already"):
        salvaged(path, path)
    new.with_name("new.db-wal").touch()
    with pytest.raises(KibitzError, match=r"new\.db-wal exists already"):
        salvaged(path, new)
    with pytest.raises(KibitzError, match="Cannot write"):
        salvaged(path, tmp_path / "nowhere" / "new.db")
    path.write_bytes(b"Dear diary. " * 5000)
    with pytest.raises(NothingLeft):
        salvaged(path, tmp_path / "other.db")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["log.db", "new.db-wal"]


def test_a_log_of_a_newer_kibitz_is_left_to_it(path, new):
    tamper(path, lambda rows: rows[0].update(kind="prophesied"), rechain=True)
    sql(path, "PRAGMA user_version = 9")
    with pytest.raises(KibitzError, match="newer Kibitz"):
        salvaged(path, new)


@pytest.mark.parametrize("keep_cache", [False, True])
def test_a_deal_that_was_rehashed_alone_gives_nobody_the_game(path, new, original, keep_cache):
    def change(rows):
        row = of(rows, original.saved)[0]
        row["data"]["player"] = "Ann"
        row["data"] = json.dumps(row["data"])
        row["hash"] = Row(**row).hash_after(rows[row["id"] - 2]["hash"])

    tamper(path, change, keep_cache=keep_cache)
    if not keep_cache:
        sql(path, "DROP TABLE cache_games")
    rescue(path, new)
    assert wins(new) == {"Ann": 2, "Bob": 1}


def test_guests_games_do_not_pass_to_the_second_player_when_the_first_is_lost(tmp_path, new):
    with opened(path := tmp_path / "log.db") as controller:
        make(*easy(controller))
        controller.sign_in("Ann")
        controller.sign_in("Bob")
    tamper(path, lambda rows: drop(rows, of(rows, "house")[:2]), keep_cache=True)
    rescue(path, new)
    assert wins(new) == {"Ann": 1}


def test_the_cache_of_the_last_release_is_a_witness_too(tmp_path, new):
    old = shutil.copy(FIXTURES / "log-1.0-every-game.db", tmp_path / "old.db")
    ((game_id,),) = sql(old, "SELECT id FROM cache_games WHERE ms ORDER BY first LIMIT 1")
    tamper(old, lambda rows: _faster(rows, game_id), rechain=True, keep_cache=True)
    figures(old)
    assert "replaced since" in audited(old).problems[0].reason
    lost = rescue(old, new).lost
    assert [loss.game_id for loss in lost if loss.tampered] == [game_id, None]


def test_a_merge_passes_on_what_salvage_had_to_say(path, new, original, tmp_path):
    zero_page(path, original.won, seq=40)
    rescue(path, new)
    here, findings = tmp_path / "here.db", []
    assert (merged(new, here).losses, merged(new, here).events, merged(here, new).events) == (
        1,
        0,
        0,
    )
    assert audited(here, found=findings.append).ok and original.won in findings[0].reason


def test_an_event_whose_id_is_damaged_costs_no_fork_its_game(path, new, original):
    ((number,),) = sql(path, "SELECT id FROM events WHERE stream = ? AND seq = 30", original.saved)
    raw = bytearray(path.read_bytes())
    # A cell has the id, the length of its header, and an empty first column.
    (cell,) = re.finditer(
        re.escape(bytes([128 + number // 128, number % 128])) + b"[\x09\x0a]\0", raw
    )
    raw[cell.start()] += 2
    path.write_bytes(raw)
    assert [loss.game_id for loss in rescue(path, new).lost] == [original.saved] * 2
