"""Hints are help: each is logged once, goes wherever its game goes, and costs the best time."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from kibitz.core.errors import KibitzError, LogBusy, Stale
from kibitz.core.files import exchange
from kibitz.core.history.cache import Cache
from tests.core.upkeep.household import merged, opened, salvaged
from tests.helpers import assert_agree, audited, easy, imported, make, sql, tamper, whist


@pytest.fixture
def won(controller):
    """A win with two hints."""
    table, line = easy(controller)
    for move in line[:2]:
        controller.hints.best(table)
        table.move(move)
    return make(table, line[2:])


def counts(path):
    """By the cache, with which the view and the audit must agree."""
    assert_agree(path)
    assert audited(path).problems == []
    with opened(path) as controller:
        return [game.hints for game in controller.history.games()]


def test_a_position_counts_once_however_the_player_comes_back_to_it(controller):
    table, line = easy(controller)
    controller.hints.hint(table)
    controller.hints.hint(table)
    table.move(line[0])
    controller.hints.best(table)
    table.undo()
    assert table.play.hints == 2
    controller.hints.best(table)
    table.move(line[0])
    controller.hints.best(controller.resume(table.id))
    assert counts(controller.log.path) == [2]


def test_a_hinted_win_counts_as_won_but_sets_no_best_time(controller, won):
    clean = make(*easy(controller, 1))
    assert [game.id for game in controller.best_times()] == [clean.id]
    assert controller.history.standing("Guest", "klondike").won == 2
    assert controller.history.find(won.id).flags == ["hinted"]


def test_the_tour_and_the_finish_are_no_hints(controller):
    table, line = easy(controller)
    controller.hints.tour(table)
    assert controller.hints.pointed
    make(table, line[:-1]).move(controller.hints.finish(table))
    assert [game.id for game in controller.best_times()] == [table.id]


def test_starting_again_does_not_shed_a_hint_from_before_the_first_move(controller):
    table, line = easy(controller)
    controller.hints.best(table)
    again = make(controller.restart(), line)
    assert (again.play.hints, again.play.flags, controller.best_times()) == (0, {"repeated"}, [])


def test_a_later_hint_in_the_same_deal_leaves_a_best_time_alone(controller, tmp_path):
    table = make(*easy(controller))
    controller.hints.best(controller.restart())
    merged(controller.log.path, tmp_path / "other.db")
    with opened(tmp_path / "other.db") as other:
        assert other.history.find(table.id).flags == []


def test_a_save_keeps_the_hints_before_it(controller):
    table, line = easy(controller)
    controller.hints.best(table)
    controller.save("one")
    controller.hints.best(make(table, line[:1]))
    fork = controller.load("one")
    controller.hints.best(fork)
    assert (fork.play.flags, counts(controller.log.path)) == ({"forked", "hinted"}, [1, 2])


def test_hints_are_counted_against_opponents_too(controller):
    table = whist(controller, moves=1)
    controller.hints.best(table)
    assert (table.play.flags, counts(controller.log.path)) == ({"hinted"}, [1])


def test_no_hint_is_given_while_the_log_cannot_take_it(controller):
    table, _line = easy(controller)
    with closing(sqlite3.connect(controller.log.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with controller.log.file.without_waiting(), pytest.raises(LogBusy):
            controller.hints.hint(table)
    assert (controller.hints.pointed, table.play.hints) == (None, 0)
    controller.hints.hint(table)
    assert controller.hints.pointed and counts(controller.log.path) == [1]


def test_no_hint_is_given_for_a_position_that_another_program_has_left(controller):
    table, line = easy(controller)
    with opened(controller.log.path) as other:
        other.resume(table.id).move(line[0])
    with pytest.raises(Stale):
        controller.hints.hint(table)
    assert (controller.hints.pointed, table.play.hints) == (None, 0)
    assert controller.hints.best(table).move in table.play.legal


def test_a_hint_is_written_as_kibitz_1_0_can_read_it(controller):
    table, line = easy(controller, timer=False)
    controller.hints.best(table)
    table.move(line[0])
    query = "SELECT kind, data FROM events WHERE stream = ? AND seq > 1"
    (kind, hint), (_kind, move) = sql(controller.log.path, query, table.id)
    hint, move = json.loads(hint), json.loads(move)
    assert (kind, hint["with"], hint["hint"], "flags" in hint) == ("helped", "verdict", True, False)
    assert move["flags"] == ["untimed"]
    assert sql(controller.log.path, "PRAGMA user_version") == [(1,)]


def test_merge_salvage_and_a_rebuilt_cache_keep_the_count(controller, won, tmp_path):
    path = controller.log.path
    Cache(controller.log).rebuild()
    merged(path, tmp_path / "merged.db")
    salvaged(path, tmp_path / "new.db")
    assert counts(path) == counts(tmp_path / "merged.db") == counts(tmp_path / "new.db") == [2]


def test_a_record_carries_its_hints_and_only_then_has_the_newer_format(controller, won, tmp_path):
    text = exchange.export(controller.history, won.id)
    assert text.startswith("Kibitz record 2\n")
    assert "\nHints: 2\nFlags: hinted\nPlay: (hint), AC>f, (hint)" in text
    (game,) = exchange.check(controller.registry, text)
    assert imported(controller, game) == (won.id, False)
    with opened(tmp_path / "friend.db") as friend:
        imported(friend, game)
        assert exchange.export(friend.history, won.id) == text
    assert counts(tmp_path / "friend.db") == [2]
    clean = exchange.export(controller.history, easy(controller, 1)[0].id)
    assert clean.startswith("Kibitz record 1\n") and "Hints" not in clean


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("Play: (hint), ", "Play: ", "gives Hints as 2, but its play gives 1"),
        ("Flags: hinted", "Flags: none", "gives Flags as none"),
        ("(won)", "(hint), (won)", "not the player's turn"),
    ],
)
def test_a_record_that_misstates_its_hints_is_refused(controller, won, old, new, why):
    text = exchange.export(controller.history, won.id)
    with pytest.raises(KibitzError, match=why):
        exchange.check(controller.registry, text.replace(old, new))


def test_a_hint_cannot_be_edited_away_or_hide_a_solvers_move(controller, won, tmp_path):
    def edited(name, change):
        def each(rows):
            for row in rows:
                if row["kind"] == "helped":
                    row["data"] |= change

        path = shutil.copy(controller.log.path, tmp_path / name)
        tamper(path, each, rechain=True, keep_cache=True)
        return path

    controller.history.refresh()
    controller.log.rest()
    assert "both a hint" in audited(edited("a.db", {"with": "move"})).problems[0].reason
    path = edited("b.db", {"hint": False})
    assert "knows it otherwise" in audited(path, won.id).problems[0].reason
    assert [loss.game_id for loss in salvaged(path, tmp_path / "new.db").lost][:1] == [won.id]
