"""What other programs do to the log's file while a game is open."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from kibitz.core.control.controller import Controller
from kibitz.core.errors import LogBusy, LogError, Refused
from kibitz.core.log import database, folders
from kibitz.core.log.store import Log
from kibitz.core.system import paths
from tests.core.plugins.running import kibitz, rows
from tests.helpers import audited, easy, make, sql


@pytest.fixture(params=["at rest", "open"])
def meanwhile(request, controller):
    """Called before another program acts."""
    if request.param == "open" and sys.platform == "win32":
        pytest.skip("Windows lets nobody replace an open file")
    return controller.log.rest if request.param == "at rest" else lambda: None


def put_in_place(source, path):
    """As rsync does."""
    Path(shutil.copy(source, path.with_name("incoming"))).replace(path)


def moves_in(path, game_id):
    query = (
        "SELECT json_extract(data, '$.move') FROM events"
        " WHERE stream = ? AND kind = 'moved' ORDER BY seq"
    )
    return [move for (move,) in sql(path, query, game_id)]


def another_log(path):
    """One that is longer than the log under test."""
    with closing(Controller(path)) as other:
        other.sign_in("Bo")
        for variant in range(1, 4):
            make(*easy(other, variant))
    return path


@pytest.mark.parametrize("stats", [False, True])
def test_a_copy_in_the_logs_place_gets_every_move(controller, meanwhile, stats):
    make(*easy(controller, 1))
    (table, line), path = easy(controller), controller.log.path
    make(table, line[:3])
    meanwhile()
    put_in_place(path, path)
    if stats:
        assert rows(kibitz("stats", "--json"))[0]["won"] == 1
    make(table, line[3:7])
    assert [row["moves"] for row in rows(kibitz("log", "--json"))] == [7, len(line)]
    assert moves_in(path, table.id) == line[:7] and audited(path).problems == []


@pytest.mark.parametrize("pattern", ["kibitz.db", "kibitz.db*", "kibitz.db-*"])
def test_a_deleted_log_is_made_anew_with_the_game_and_its_player(controller, meanwhile, pattern):
    controller.sign_in("Ann")
    (table, line), path = easy(controller), controller.log.path
    make(table, line[:3])
    controller.save("Here")
    meanwhile()
    for file in list(path.parent.glob(pattern)):
        file.unlink()
    make(table, line[3:5])
    controller.close()
    with closing(Controller()) as again:
        assert (again.player, again.go_on().play.step.count) == ("Ann", 5)
        assert again.load("Here").play.step.count == 3
    assert audited(path).problems == []


def test_a_resumed_fork_is_carried_with_its_parent_and_the_player_is_told(controller):
    controller.sign_in("Ann")
    table, line = easy(controller)
    make(table, line[:3])
    controller.save("Here")
    controller.load("Here").move(line[3])
    controller.close()
    with closing(Controller()) as later:
        fork = later.go_on()
        later.log.rest()
        shutil.rmtree(later.log.path.parent)
        fork.move(line[4])
        assert "carried into" in later.log.notices[0]
        assert later.history.standing("Ann", "klondike").played == 1
    assert moves_in(controller.log.path, table.id) == line[:3]
    assert (
        moves_in(controller.log.path, fork.id) == line[:5]
        and audited(controller.log.path).problems == []
    )


def test_another_log_in_its_place_keeps_its_games_and_gains_ours(controller, meanwhile, tmp_path):
    (table, line), path = easy(controller), controller.log.path
    make(table, line[:3])
    meanwhile()
    put_in_place(another_log(tmp_path / "other.db"), path)
    make(table, line[3:])
    assert [(s.player, s.won) for s in controller.history.standings()] == [("Bo", 3), ("Guest", 1)]
    assert audited(path).problems == []


def test_a_log_at_rest_may_even_be_written_over(controller, tmp_path):
    (table, line), path = easy(controller), controller.log.path
    make(table, line[:3])
    controller.log.rest()
    assert [file.name for file in path.parent.glob("kibitz.db*")] == ["kibitz.db"]
    path.write_bytes(another_log(tmp_path / "other.db").read_bytes())
    assert kibitz("audit").returncode == 0
    table.move(line[3])
    assert moves_in(path, table.id) == line[:4] and audited(path).games == 4


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody replace an open file")
def test_a_wal_that_a_reader_kept_full_is_not_laid_over_the_next_log(controller, tmp_path):
    (table, line), path = easy(controller), controller.log.path
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM events")
        make(table, line[:3])
        controller.log.rest()
        reader.rollback()
        put_in_place(another_log(tmp_path / "other.db"), path)
        table.move(line[3])
    assert moves_in(path, table.id) == line[:4]
    assert (audited(path).games, audited(path).problems) == (4, [])


def test_a_log_that_is_moved_away_and_back_has_each_move_once(controller, meanwhile, tmp_path):
    (table, line), path = easy(controller), controller.log.path
    make(table, line[:2])
    meanwhile()
    path.rename(away := tmp_path / "away.db")
    make(table, line[2:4])
    assert moves_in(away, table.id) == line[:2]
    meanwhile()
    away.replace(path)
    table.move(line[4])
    assert moves_in(path, table.id) == line[:5] and audited(path).problems == []


def test_a_game_that_went_on_differently_there_keeps_both_lines(controller, meanwhile, tmp_path):
    (table, line), path = easy(controller), controller.log.path
    first = make(table, line[:2]).id
    controller.log.copy_to(tmp_path / "other.db")
    with closing(Controller(tmp_path / "other.db")) as other:
        other.go_on().move("draw")
    make(table, line[2:5])
    controller.save("Here")
    meanwhile()
    put_in_place(tmp_path / "other.db", path)
    with pytest.raises(Refused, match="look again"):
        table.move(line[5])
    table.move(line[5])
    assert moves_in(path, first) == [*line[:2], "draw"] and moves_in(path, table.id) == line[:6]
    assert controller.load("Here").play.step.move == line[4]
    assert controller.history.standing("Guest", "klondike").played == 1
    assert audited(path).problems == []


def test_with_something_else_in_its_place_moves_are_refused_until_it_goes(controller, meanwhile):
    (table, line), path = easy(controller), controller.log.path
    make(table, line[:2])
    meanwhile()
    path.with_name("diary").write_text(diary := "Dear diary. " * 500)
    path.with_name("diary").replace(path)
    with pytest.raises(LogError, match="is not a Kibitz log"):
        table.move(line[2])
    assert (path.read_text(), table.play.step.count) == (diary, 2)
    path.unlink()
    table.move(line[2])
    assert moves_in(path, table.id) == line[:3]


def test_a_resting_log_is_not_opened_to_look_but_sees_what_others_write(controller):
    table, line = easy(controller)
    table.catch_up()
    controller.history.refresh()
    controller.log.rest()
    assert (table.catch_up(), controller.profile.preferred()) == (False, {})
    assert not list(controller.log.path.parent.glob("*-wal"))
    kibitz("play", "--resume", table.id, "--text", typed=line[0])
    assert table.catch_up() and table.play.step.move == line[0]


@pytest.mark.parametrize("spoil", [lambda path: put_in_place(path, path), Path.unlink])
def test_the_terminal_loses_no_move_either(home, spoil):
    def answer(move):
        print(move, file=program.stdin, flush=True)
        return json.loads(program.stdout.readline())

    command = [sys.executable, "-m", "kibitz.frontends.cli", "play", "golf", "--json"]
    path, pipes = home / "data/kibitz.db", {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as program:
        game_id = answer("draw")["game_id"]
        while Path(f"{path}-wal").exists():
            time.sleep(0.02)
        # SQLite closes the file itself a moment after it removes the WAL.
        time.sleep(0.3)
        spoil(path)
        assert kibitz("stats").returncode == 0
        assert [answer("draw")["moves"] for _ in range(4)] == [2, 3, 4, 5]
        program.kill()
    assert moves_in(path, game_id) == ["draw"] * 5 and audited(path).problems == []


def test_a_locked_log_is_called_busy_and_the_clock_waits_for_it(home, wait):
    with (
        closing(Controller(Log(paths.database(), patience=0.01))) as controller,
        closing(sqlite3.connect(controller.log.path)) as other,
    ):
        table, line = easy(controller)
        table.move(line[0])
        wait(2)
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(LogBusy, match="The log is busy"):
            table.move(line[1])
        wait(60)
        other.rollback()
        table.move(line[1])
        wait(3)
        assert (table.play.ms, table.ms) == (2000, 5000)


def test_an_old_sqlite_is_named_and_the_log_is_not_called_damaged(controller, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(LogError, match=r"needs SQLite 3\.37 or later.* has 3\.31\.1"):
        Log(controller.log.path)


def test_a_fault_that_is_not_in_the_file_is_not_called_damage(controller):
    with (
        pytest.raises(LogError, match=r"Cannot use the log.*authority"),
        controller.log.explained(),
    ):
        sqlite3.connect("file://elsewhere/log.db", uri=True)


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\nas\home\kibitz.db", "file:////nas/home/kibitz.db"),
        (r"C:\Ann & Bo\#1?.db", "file:///C:/Ann%20%26%20Bo/%231%3F.db"),
    ],
)
def test_a_windows_path_is_given_to_sqlite_with_no_authority(path, address):
    assert database.uri(PureWindowsPath(path)) == address


def test_commits_are_flushed_through_the_drives_cache(controller):
    controller.log.rest()
    assert controller.log.db.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize(
    ("folder", "remote"), [(r"\\nas\home\a", True), (r"C:\a", False), (r"\\?\C:\a", False)]
)
def test_windows_shares_are_known_by_their_path(folder, remote):
    assert folders.is_remote(PureWindowsPath(folder)) == remote


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/shm as a mount of its own")
@pytest.mark.parametrize(("kind", "remote"), [("nfs4", True), ("smbfs", True), ("tmpfs", False)])
def test_other_shares_are_known_by_their_file_system(monkeypatch, kind, remote):
    mounts = [
        SimpleNamespace(mountpoint=m, fstype=k) for m, k in [("/", "nfs"), ("/dev/shm", kind)]
    ]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)
    assert folders.is_remote(Path("/dev/shm")) == remote


@pytest.mark.parametrize("name", ["Dropbox", "OneDrive - Work", "Shared/.stfolder/.."])
def test_in_a_synced_folder_the_file_is_whole_after_each_move(controller, tmp_path, name):
    (tmp_path / name.removesuffix("/..")).mkdir(parents=True)
    path = Path(os.path.normpath(tmp_path / name)) / "log.db"
    controller.log.copy_to(path)
    with closing(Controller(path)) as there:
        table, line = easy(there)
        make(table, line[:3])
        assert "synced folder" in there.log.notices[0] and controller.log.notices == []
        assert moves_in(shutil.copy(path, tmp_path / "copy.db"), table.id) == line[:3]
    assert "synced folder" in kibitz("--db", path, "play", "golf", "--text").stderr
    with closing(Controller(tmp_path / "copy.db")) as back:
        assert back.log.db.journal_mode == "wal"
