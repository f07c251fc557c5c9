"""Each page of a log is spoilt in turn, and so are bits all over it."""

import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random
from types import SimpleNamespace

import pytest

from kibitz.core.errors import LogError
from kibitz.core.files import exchange
from kibitz.core.history.cache import is_whole
from kibitz.core.log.store import Log
from tests.core.upkeep.household import REGISTRY, figures, go_on, golf, opened, salvaged
from tests.helpers import audited, easy, make, sql, whist

PAGE = 4096
FLIPS = 20


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    path, rng = tmp_path_factory.mktemp("sound") / "log.db", Random(1)
    with opened(path) as controller:
        golf(controller, rng, 6)
        for name in ("Zoë", "Bob", "Zoë"):
            controller.sign_in(name)
            controller.set_options(REGISTRY.game("klondike"), {"scoring": "money"})
            for moves in (3, 12, 20):
                golf(controller, rng, moves)
            controller.save(f"save {rng.random()}")
            golf(controller, rng, 14)
            go_on(controller.load(controller.history.saves(name)[0].name), rng, 3)
        make(*easy(controller))
        whist(controller, moves=4)
    raw, rows = path.read_bytes(), sql(path, "SELECT stream, hash FROM events")
    # Splitting a page can leave a stale copy of a row, so a game is charged with all its copies.
    pages = {stream: set() for stream, _digest in rows}
    for stream, digest in rows:
        pages[stream] |= {n for n in range(len(raw) // PAGE) if digest.encode() in page(raw, n)}
    records, lengths = exports(path), sql(path, "SELECT stream, count(*) FROM events GROUP BY 1")
    return SimpleNamespace(
        path=path, raw=raw, pages=pages, records=records, lengths=dict(lengths), said=figures(path)
    )


def page(raw, number):
    return raw[number * PAGE : (number + 1) * PAGE]


def exports(path, ids=None):
    """The record of each game that can be read."""
    found = {}
    with opened(path) as controller:
        for game_id in ids or [game.id for game in controller.history.games()]:
            with suppress(LogError if ids else ()):
                found[game_id] = exchange.export(controller.history, game_id)
    return found


def play_of(record):
    return record[record.index("Cards:") : record.index("Flags:")], record[record.index("Play:") :]


def assert_costs_only_its_page(sound, raw, number, folder):
    """Gives what salvage did."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    damaged, used, new = (folder / f"{name}.db" for name in ("damaged", "used", "new"))
    for path in (damaged, used):
        path.write_bytes(raw)
    on_page = {stream for stream, pages in sound.pages.items() if number in pages}

    # Whatever is answered is right, or comes with a warning.
    report = None
    with suppress(LogError):
        report = audited(used, registry=REGISTRY)
        with opened(used) as controller:
            warned = controller.log.file.damaged
        assert figures(used) == sound.said or warned
        readable = exports(used, list(sound.records))
        assert readable.items() <= sound.records.items()
        assert set(sound.records) - set(readable) <= set(report.affected) or warned

    outcome = salvaged(damaged, new)
    assert (damaged.read_bytes(), audited(new, registry=REGISTRY).problems) == (raw, [])
    lost, kept = {loss.game_id for loss in outcome.lost if loss.what == "game"}, exports(new)
    assert lost <= on_page
    for game_id in set(sound.records) - lost:
        assert play_of(kept[game_id]) == play_of(sound.records[game_id])
    if not outcome.lost:
        assert figures(new) == sound.said
    elif report:
        assert lost <= set(report.affected)
    return outcome


@pytest.mark.parametrize("filler", [b"\0", b"\xff"])
@pytest.mark.parametrize("quarter", range(4))
def test_a_spoilt_page_costs_only_the_games_that_were_on_it(sound, tmp_path, filler, quarter):
    costly = 0
    for number in range(quarter, len(sound.raw) // PAGE, 4):
        raw = sound.raw[: number * PAGE] + filler * PAGE + sound.raw[(number + 1) * PAGE :]
        costly += bool(assert_costs_only_its_page(sound, raw, number, tmp_path / "try").lost)
    assert costly >= 2


@pytest.mark.parametrize("seed", range(2))
def test_a_flipped_bit_is_mended_or_costs_only_the_games_on_its_page(sound, tmp_path, seed):
    rng, mended = Random(seed), 0
    for _ in range(FLIPS):
        number = rng.randrange(len(sound.raw) // PAGE)
        # Few bits are in a page's header, but they matter most.
        place = number * PAGE + rng.randrange(rng.choice([40, PAGE, PAGE]))
        raw = bytearray(sound.raw)
        raw[place] ^= 1 << rng.randrange(8)
        print("Flipped in page", number, "at", place % PAGE, sound.raw[place], "to", raw[place])
        mended += assert_costs_only_its_page(sound, bytes(raw), number, tmp_path / "try").mended
    assert mended >= 2


def cache_pages(path):
    roots = "SELECT rootpage - 1 FROM sqlite_master WHERE tbl_name LIKE 'cache%'"
    return [number for (number,) in sql(path, roots)]


@pytest.mark.parametrize("large", [False, True])
def test_a_damaged_cache_stops_nothing_and_is_mended(sound, tmp_path, monkeypatch, large):
    monkeypatch.setattr("kibitz.core.history.cache._CHECKED_AT_ONCE", 0 if large else 1000)
    path, events = tmp_path / "log.db", "SELECT * FROM events"
    for number in cache_pages(sound.path):
        raw = sound.raw[: number * PAGE] + bytes(PAGE) + sound.raw[(number + 1) * PAGE :]
        path.write_bytes(raw)
        findings = []
        assert audited(path, registry=REGISTRY, found=findings.append).ok
        assert [finding.kind for finding in findings] == ["note"]
        assert figures(path) == sound.said and sql(path, events) == sql(sound.path, events)
        with opened(path) as controller:
            make(*easy(controller, 1))
            assert controller.history.standing("Zoë", "klondike").won == 2
            assert not controller.log.file.damaged and is_whole(controller.log.db)
        assert sql(path, "PRAGMA integrity_check") == [("ok",)]


def test_a_cache_that_points_into_the_events_takes_none_with_it(sound, tmp_path):
    path = shutil.copy(sound.path, tmp_path / "log.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA writable_schema = ON")
        leaf = min(sound.pages["house"]) + 1
        db.execute("UPDATE sqlite_master SET rootpage = ? WHERE name = 'cache_house'", [leaf])
    assert figures(path) == sound.said
    assert audited(path, registry=REGISTRY).events == sum(sound.lengths.values())


def test_a_damaged_cache_in_a_file_that_cannot_be_written_is_done_without(sound, tmp_path):
    number = cache_pages(sound.path)[-1]
    raw = sound.raw[: number * PAGE] + bytes(PAGE) + sound.raw[(number + 1) * PAGE :]
    (path := tmp_path / "log.db").write_bytes(raw)
    with closing(Log(path, "spare")) as log, opened(log) as controller:
        assert controller.history.standings() == sound.said["standings"]
    assert path.read_bytes() == raw


def test_a_log_that_went_through_a_dump_is_still_ours(sound, tmp_path):
    path = tmp_path / "dumped.db"
    with closing(sqlite3.connect(sound.path)) as old, closing(sqlite3.connect(path)) as new:
        new.executescript("\n".join(old.iterdump()))
    with closing(Log(path, "spare")) as log:
        assert log.head().hash == audited(sound.path).head
    assert audited(path).ok and figures(path) == sound.said
    assert sql(path, "SELECT * FROM pragma_user_version, pragma_application_id") == sql(
        sound.path, "SELECT * FROM pragma_user_version, pragma_application_id"
    )


def test_a_damaged_trigger_fails_the_audit(sound, tmp_path):
    (path := tmp_path / "log.db").write_bytes(sound.raw.replace(b"id = NEW.id", b"id < NEW.id"))
    assert "a trigger is not as it was written" in audited(path).problems[0].reason


def test_a_fork_from_the_deal_is_no_difference_from_the_cache(controller):
    table = golf(controller, Random(1), 1)
    controller.history.games()
    controller.fork(table.id, 1)
    controller.history.games()
    assert audited(controller.log.path).problems == []
