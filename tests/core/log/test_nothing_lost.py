import multiprocessing
import os
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError, LogError, Refused, Stale
from kibitz.core.history.cache import Cache
from kibitz.core.log import events
from kibitz.core.log.store import Log
from kibitz.core.plugins.registry import Registry
from kibitz.core.system import diagnostics
from tests.helpers import audited, easy, make, sql

forks = pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.fixture
def registry():
    """Loaded before forking, so that each child starts warm."""
    diagnostics.logger()
    registry = Registry()
    registry.game("klondike")
    return registry


def start(work, *arguments):
    """Runs `work` in a child, which can send things back."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=work, args=(theirs.send, *arguments), daemon=True)
    child.start()
    theirs.close()
    return child, ours


def finish(child, pipe, status=0):
    heard = []
    with pipe, suppress(EOFError, OSError):
        while True:
            heard.append(pipe.recv())
    child.join()
    assert child.exitcode == status
    return heard


def one_move(table, rng, acknowledge):
    move = rng.choice(table.play.legal)
    table.move(move)
    acknowledge((table.id, table.play.step.seq, move))


def logged(path):
    query = "SELECT stream, seq, json_extract(data, '$.move') FROM events WHERE kind = 'moved'"
    return set(sql(path, query))


@forks
def test_200_kills_at_random_moments_lose_no_acknowledged_move(tmp_path, registry):
    def play_for_ever(acknowledge, path, seed):
        acknowledge(None)
        rng, controller, game = (
            random.Random(seed),
            Controller(path, registry),
            registry.game("klondike"),
        )
        controller.go_on(game)
        while True:
            if not controller.table.play.legal or rng.random() < 0.1:
                controller.new_deal(game)
            one_move(controller.table, rng, acknowledge)
            controller.history.refresh()

    rng, count = random.Random(1), 0
    for kill in range(200):
        if kill % 5 == 0:
            path, acknowledged = tmp_path / f"{kill}.db", set()
        child, pipe = start(play_for_ever, path, kill)
        # Some die while the file is being made or opened, and the others in play.
        heard = [pipe.recv() for _ in range(rng.choice([1, 2, 3, 5]))]
        time.sleep(rng.uniform(0, 0.008))
        os.kill(child.pid, signal.SIGKILL)
        moves = {*heard, *finish(child, pipe, -signal.SIGKILL)} - {None}
        acknowledged, count = acknowledged | moves, count + len(moves)
        assert audited(path, registry=registry).problems == []
        assert acknowledged <= logged(path)
    assert count >= 200


@forks
def test_programs_that_create_the_file_together_lose_and_mix_nothing(tmp_path, registry):
    def play(acknowledge, path, gate, seed):
        gate.wait()
        rng, controller = random.Random(seed), Controller(path, registry)
        controller.sign_in("Ann")
        table = controller.deal(registry.game("klondike"), 1)
        for _ in range(8):
            one_move(table, rng, acknowledge)
        controller.close()

    for round_ in range(5):
        path, gate = (
            tmp_path / f"{round_}" / "log.db",
            multiprocessing.get_context("fork").Barrier(4),
        )
        children = [start(play, path, gate, seed) for seed in range(4)]
        acknowledged = {move for child in children for move in finish(*child)}
        assert len(acknowledged) == 32 and acknowledged == logged(path)
        assert audited(path, registry=registry).problems == []
        with closing(Controller(path, registry)) as controller:
            assert controller.history.standing("Ann", "klondike").played == 4


@forks
def test_programs_on_the_same_game_each_get_their_moves_in_or_are_told_not(tmp_path, registry):
    def play(acknowledge, gate, seed):
        rng, controller = random.Random(seed), Controller(path, registry)
        table = controller.go_on()
        gate.wait()
        for _ in range(60):
            with suppress(Stale):
                one_move(table, rng, acknowledge)
        controller.close()

    path, gate = tmp_path / "log.db", multiprocessing.get_context("fork").Barrier(3)
    with closing(Controller(path, registry)) as controller:
        game = registry.game("klondike")
        controller.set_options(game, {"stock": "draw3-unlimited"})
        controller.deal(game, 1)
    children = [start(play, gate, seed) for seed in range(3)]
    acknowledged = [move for child in children for move in finish(*child)]
    assert len(acknowledged) >= 60 and sorted(acknowledged) == sorted(logged(path))
    assert audited(path, registry=registry).problems == []


def test_a_move_against_an_old_position_is_refused_and_the_table_catches_up(controller):
    table, line = easy(controller)
    with closing(Controller()) as other:
        other.go_on().move(line[0])
    with pytest.raises(Refused, match="another window"):
        table.move("draw")
    assert table.play.step.move == line[0]
    assert make(table, line[1:]).play.status == "won"


@forks
def test_on_a_full_disk_a_move_is_refused_and_play_goes_on_once_there_is_room(tmp_path, registry):
    def play(tell):
        import resource

        controller = Controller(path, registry)
        table, line = easy(controller)
        make(table, line[:2])
        controller.history.refresh()
        table.move(line[2])
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (Path(f"{path}-wal").stat().st_size, usual[1]))
        with pytest.raises(LogError, match=r"Nothing was recorded.*Make room"):
            table.move(line[3])
        tell((table.play.step.count, controller.history.standing("Guest", "klondike").average))
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        make(table, line[3:])
        tell(controller.history.standing("Guest", "klondike").won)
        controller.close()

    path = tmp_path / "log.db"
    assert finish(*start(play)) == [(3, 3), 1]
    assert audited(path).problems == []


@forks
@pytest.mark.parametrize("locked", [["log.db"], ["."], ["log.db", "."]])
def test_a_read_only_log_can_be_read_and_play_goes_on_once_it_is_writable(registry, locked):
    def play(tell):
        if os.getuid() == 0:
            # Permissions do not bind the superuser.
            os.chown(folder, 65534, 65534)
            os.setuid(65534)
        with closing(Controller(folder / "log.db", registry)) as controller:
            table, line = easy(controller)
            make(table, line[:3])
        for name in locked:
            (folder / name).chmod(0o555)
        controller = Controller(folder / "log.db", registry)
        table = controller.go_on()
        with pytest.raises(LogError, match=r"Nothing was recorded.*read-only"):
            table.move(line[3])
        tell(controller.history.standing("Guest", "klondike").average)
        for name in locked:
            (folder / name).chmod(0o755)
        make(table, line[3:])
        tell(controller.history.standing("Guest", "klondike").won)
        controller.close()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        assert finish(*start(play)) == [3, 1]
        assert audited(folder / "log.db").problems == []


def _foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE events (name)")


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda path: path.write_bytes(b"x"), "kibitz salvage"),
        (lambda path: path.write_bytes(b"Dear diary. " * 500), "kibitz salvage"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "kibitz salvage"),
        (
            lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(10**5, b"?")),
            "kibitz salvage",
        ),
        (lambda path: sql(path, "DROP TABLE events"), "kibitz salvage"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "Upgrade Kibitz"),
        (_foreign, "another program's database"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_left_untouched(tmp_path, spoil, advice):
    path = tmp_path / "log.db"
    with closing(Controller(path)) as controller:
        make(*easy(controller))
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(LogError, match=advice):
        Controller(path)
    assert path.read_bytes() == before


def test_audit_reports_a_page_that_has_gone_bad(tmp_path):
    path = tmp_path / "log.db"
    with closing(Controller(path)) as controller:
        make(*easy(controller))
    raw = bytearray(path.read_bytes())
    page = raw.index(b'"move":"9S>f"') // 4096 * 4096
    raw[page : page + 4096] = b"?" * 4096
    path.write_bytes(raw)
    assert "damaged" in audited(path).problems[0].reason
    assert path.read_bytes() == raw


def test_a_backup_during_a_game_holds_every_committed_move_and_no_other(controller, tmp_path):
    table, line = easy(controller)
    make(table, line[:5])
    with (
        closing(sqlite3.connect(controller.log.path)) as writer,
        closing(Log(controller.log.path)) as log,
    ):
        writer.execute("INSERT INTO events VALUES (99, 'house', 1, '', '', '', '')")
        log.copy_to(tmp_path / "copy.db")
    alone = shutil.copy(tmp_path / "copy.db", tmp_path / "moved.db")
    assert audited(alone).head == controller.log.head().hash
    assert audited(alone).ok and len(logged(alone)) == 5
    with pytest.raises(KibitzError, match="exists already"):
        controller.log.copy_to(tmp_path / "copy.db")
    with pytest.raises(KibitzError, match="Cannot write"):
        controller.log.copy_to(tmp_path / "nowhere" / "copy.db")


def test_a_log_opens_while_another_program_keeps_signing_new_players_in(controller, monkeypatch):
    refresh, names = Cache.refresh, (f"Player {n}" for n in range(100))

    def interrupted(cache):
        who = next(names)
        controller.bus.publish("house", [events.PlayerCreated(who), events.SignedIn(who)])
        refresh(cache)

    monkeypatch.setattr(Cache, "refresh", interrupted)
    other = Controller(controller.log.path, controller.registry)
    other.log.close()
    assert other.player.startswith("Player ")
