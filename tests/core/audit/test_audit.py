import copy
import random
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from kibitz.core import hookimpl
from kibitz.core.audit import games as audited_games
from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.history.cache import Cache
from kibitz.core.log import events
from kibitz.core.log.store import Log
from kibitz.core.plugins.registry import Registry
from tests.helpers import audited, easy, make, sql, tamper, whist


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A won game, a saved one with an undo, its fork, and a series of Whist."""
    folder = tmp_path_factory.mktemp("audit")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KIBITZ_HOME", str(folder))
        controller = Controller(folder / "log.db")
        controller.sign_in("Ann")
        won = make(*easy(controller))
        saved = make(controller.deal(won.game, 1), ["AS>f", "AH>f", "draw"])
        saved.undo()
        controller.save("here")
        fork = make(controller.load("here"), ["draw"])
        series = whist(controller, players=2)
        controller.close()
    ids = {"won": won.id, "saved": saved.id, "fork": fork.id, "whist": series.id}
    return SimpleNamespace(path=folder / "log.db", **ids)


@pytest.fixture
def path(original, tmp_path):
    return shutil.copy(original.path, tmp_path / "log.db")


def place(rows, stream, kind, nth=0, having="player"):
    found = [r for r in rows if (r["stream"], r["kind"]) == (stream, kind)]
    return [r for r in found if having in r["data"] or having == "player"][nth]


def first(path, **arguments):
    problem = audited(path, **arguments).problems[0]
    return problem.event, problem.reason


def test_an_honest_log_passes_and_is_left_as_it_was(path, original):
    before = path.read_bytes()
    report = audited(path)
    assert (report.ok, report.games) == (True, 4)
    assert [(report.events, report.head)] == sql(path, "SELECT max(id), hash FROM events")
    assert audited(path, original.won[:5]).events == 78
    assert path.read_bytes() == before


def test_the_database_itself_refuses_to_change_an_event(path):
    for statement in [
        "UPDATE events SET at = ''",
        "DELETE FROM events",
        "REPLACE INTO events SELECT * FROM events LIMIT 1",
    ]:
        with pytest.raises(Exception, match="append-only"):
            sql(path, statement)


def _swap(rows):
    for column in ("data", "hash"):
        rows[9][column], rows[10][column] = rows[10][column], rows[9][column]


def _insert(rows):
    for row in rows[9:]:
        row["id"] += 1
    rows.insert(9, {**rows[1], "id": 10, "seq": 99})


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda rows: rows[9].update(at="1999-01-01T00:00:00Z"), "hash is wrong"),
        (lambda rows: rows[9]["data"].update(ms=1 + rows[9]["data"]["ms"]), "hash is wrong"),
        (lambda rows: rows[9].update(data="{"), "hash is wrong"),
        (lambda rows: rows.pop(9), "removed"),
        (_insert, "hash is wrong"),
        (_swap, "hash is wrong"),
    ],
)
def test_the_first_edited_removed_inserted_or_reordered_event_is_named(path, change, why):
    tamper(path, change)
    event, reason = first(path)
    assert event == 10 and why in reason


def test_one_game_is_checked_by_itself(path, original):
    tamper(path, lambda rows: rows[9]["data"].update(move="KS>f"))
    assert first(path, game_id=original.won)[0] == 10
    assert audited(path, original.whist).ok
    with pytest.raises(KibitzError, match="No game"):
        audited(path, "house")


FORGERIES = [
    ("won", "moved", 5, {"move": "KS>f"}, "illegal"),
    ("won", "moved", 5, {"score": {"points": 50, "money": 0}}, "score"),
    ("won", "moved", 5, {"n": 1}, "count of moves"),
    ("won", "moved", 0, {"seat": 1}, "seat"),
    ("won", "moved", 0, {"ms": 5}, "before the first move"),
    ("won", "ended", 0, {"ms": -1}, "clock"),
    ("won", "ended", 0, {"ms": None}, "$.ms"),
    ("won", "ended", 0, {"reason": "lost"}, "not lost"),
    ("won", "started", 0, {"rules": {"stock": "draw3-pass3"}}, "rule set"),
    ("won", "started", 0, {"number": "7"}, "deal 7"),
    ("won", "started", 0, {"player": "Zed"}, "no player"),
    ("won", "started", 0, {"root": "abcdefgh"}, "came from"),
    ("won", "started", 0, {"flags": ["imported"]}, "came from"),
    ("won", "started", 0, {"shuffles": ["AS" * 52]}, "shuffle"),
    ("saved", "paused", 0, {"blocked": True}, "no move is left"),
    ("saved", "undone", 0, {"flags": ["cheated"]}, "flags"),
    ("fork", "started", 0, {"flags": []}, "flag"),
    ("fork", "started", 0, {"root": "abcdefgh"}, "root"),
    ("fork", "started", 0, {"at_seq": 99}, "no such event"),
    ("whist", "started", 0, {"seats": []}, "opponents"),
    ("house", "saved", 0, {"seq": 50}, "never reached"),
    ("house", "signed_in", 0, {"player": "Zed"}, "no player"),
    ("house", "saved", 0, {"name": 3}, "name"),
]


@pytest.mark.parametrize(("game", "kind", "nth", "forged", "why"), FORGERIES)
def test_a_forgery_is_caught_under_a_recomputed_chain(path, original, game, kind, nth, forged, why):
    where = []

    def change(rows):
        row = place(rows, getattr(original, game, game), kind, nth)
        row["data"].update(forged)
        where.append(row["id"])

    tamper(path, change, rechain=True)
    event, reason = first(path)
    assert [event] == where and why in reason


def test_a_shuffle_must_follow_from_the_deal(path, original):
    def change(rows):
        shuffles = place(rows, original.whist, "moved", having="shuffles")["data"]["shuffles"]
        shuffles[0] = shuffles[0][:-4] + shuffles[0][-2:] + shuffles[0][-4:-2]

    tamper(path, change, rechain=True)
    assert "follows from the deal" in first(path)[1]


def test_a_fork_must_copy_its_parent(path, original):
    def change(rows):
        one, two = (place(rows, original.fork, "moved", nth)["data"] for nth in (0, 1))
        one["move"], two["move"] = two["move"], one["move"]

    tamper(path, change, rechain=True)
    assert "faithful copy" in first(path)[1]


def test_a_game_cannot_be_declared_won_or_go_on_after_its_end(path, original):
    def change(rows):
        row = place(rows, original.saved, "paused")
        row.update(kind="ended", data=row["data"] | {"reason": "won"})
        rows.append(place(rows, original.won, "moved", -1).copy())

    tamper(path, change, rechain=True)
    reasons = [problem.reason for problem in audited(path).problems]
    assert "not won" in reasons[0] and "game is over" in reasons[1]


def test_a_cheat_is_reported_and_its_flag_cannot_be_taken_off(controller):
    table, _ = easy(controller, drop_anywhere=True)
    table.move("AD>t1")
    findings = []
    assert audited(controller.log.path, found=findings.append).ok
    assert [(f.kind, f.game_id) for f in findings] == [("cheat", table.id)]
    tamper(controller.log.path, lambda rows: rows[-1]["data"].pop("flags"), rechain=True)
    assert "['cheated']" in first(controller.log.path)[1]


def test_a_cut_tail_shows_in_the_cache_even_after_other_commands_have_run(path, original):
    def cut(rows):
        del rows[-30:]

    head = audited(path).head
    tamper(path, cut, keep_cache=True)
    assert "cut" in first(path)[1]
    assert not audited(path, original.whist).ok
    Controller(path).close()
    assert "cut" in first(path)[1]
    Cache(Log(path)).rebuild()
    assert audited(path).ok
    assert "No event has the hash" in first(path, head=head)[1]


def test_a_head_kept_elsewhere_vouches_for_all_before_it(path):
    head = audited(path).head[:16]
    controller = Controller(path)
    controller.sign_in("Bob")
    controller.close()
    assert audited(path, head=head).ok
    tamper(path, lambda rows: rows[5].update(at="1999-01-01T00:00:00Z"), rechain=True)
    assert audited(path).ok
    assert not audited(path, head=head).ok


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE cache_games SET ms = ms + 1 WHERE status = 'won'",
        "UPDATE cache_games SET flags = '[]'",
        "DELETE FROM cache_games WHERE game = 'whist'",
        """UPDATE cache_house SET house = replace(house, '"won": 1', '"won": 2')""",
    ],
)
def test_an_edited_cache_is_caught_even_when_it_is_behind_the_log(path, edit):
    sql(path, edit)
    Log(path).append("house", [events.SignedIn("Ann")])
    assert "The cache" in first(path)[1]
    assert "The cache" in first(path)[1]


@pytest.mark.parametrize(("version", "why"), [(None, "No game called"), (2, "Version 1")])
def test_games_whose_rules_are_gone_stay_listed_and_counted(path, original, version, why):
    games = [g for g in Registry().games() if version or g.name != "klondike"]
    games = [replace(g, version=version) if g.name == "klondike" else g for g in games]
    registry = Registry(discover=False)

    class Plugin:
        @hookimpl
        def kibitz_games(self):
            return games

    registry.add("test", Plugin)
    sql(path, "DROP TABLE cache_games")
    controller, findings = Controller(path, registry), []
    assert len(controller.history.games("klondike")) == 3
    standing = controller.history.standing("Ann", "klondike")
    assert (standing.played, standing.won) == (2, 1)
    with pytest.raises(KibitzError, match=why):
        controller.resume(original.saved)
    report = audited(path, registry=registry, found=findings.append)
    assert (report.ok, report.unverifiable) == (True, 3)
    assert all(why in finding.reason for finding in findings)


def test_more_games_may_be_open_than_audit_keeps_in_memory(controller, monkeypatch):
    monkeypatch.setattr(audited_games, "_OPEN_GAMES", 1)
    games = [easy(Controller(), variant) for variant in range(3)]
    for turn in range(5):
        for table, line in games:
            table.move(line[turn])
    assert audited(controller.log.path).ok


def test_no_malformed_event_crashes_audit_or_keeps_anyone_from_playing(path, original):
    rng, junk = random.Random(4), [None, [], {}, "\ud800", -1, 10**30, 1.5, {"a": []}, [[]]]

    def change(rows):
        row = rng.choice([r for r in rows if r["kind"] != "moved"] + rows[5:8])
        row["data"][rng.choice(sorted(row["data"]))] = copy.deepcopy(rng.choice(junk))

    caught = 0
    for _ in range(40):
        shutil.copy(original.path, path)
        tamper(path, change, rechain=True)
        caught += not audited(path).ok
        controller = Controller(path)
        controller.history.standings()
        controller.history.games()
        assert controller.deal(controller.registry.game("klondike"), 1).play.legal
        controller.close()
    assert caught >= 32
