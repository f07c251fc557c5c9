"""The views, read by a connection that has nothing of ours."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from kibitz.core.control.controller import Controller
from kibitz.core.errors import Refused
from kibitz.core.files import exchange
from kibitz.core.history import views
from kibitz.core.log.store import Log
from tests.helpers import FIXTURES, assert_agree, audited, easy, imported, make, sql, whist


@pytest.mark.parametrize("old", sorted(FIXTURES.glob("log-*.db")), ids=lambda path: path.stem)
def test_an_old_log_gets_the_views_and_keeps_its_format(old, tmp_path):
    path = shutil.copy(old, tmp_path / "log.db")
    format_before = sql(path, "PRAGMA user_version")
    Controller(path).close()
    games = json.loads(old.with_suffix(".json").read_bytes())["games"]
    assert {row[0] for row in assert_agree(path)} == set(games)
    assert (sql(path, "PRAGMA user_version"), audited(path).problems) == (format_before, [])


@pytest.mark.parametrize("seed", range(4))
def test_games_agrees_with_kibitz_log_whatever_a_household_does(controller, seed):
    rng = Random(seed)
    games = [controller.registry.game(name) for name in ("klondike", "golf", "whist")]

    def play():
        for _ in range(rng.choice([0, 1, 3, 60])):
            controller.on_table.let_others_move()
            controller.on_table.move(rng.choice(controller.on_table.play.legal or [""]))

    def bring():
        text = exchange.export(controller.history, controller.on_table.id)
        text = text.replace("Id:", "Old:").replace(f"Player: {controller.player}", "Player: ann")
        imported(controller, *exchange.check(controller.registry, text))

    def score():
        scoring = {"scoring": rng.choice(["points", "money", "none"])}
        controller.set_options(games[0], scoring, remember=rng.random() < 0.5)

    doings = [
        *[play, lambda: controller.deal(rng.choice(games), rng.randint(1, 9))] * 3,
        *[score, bring, controller.undo, controller.undo, controller.redo, controller.restart],
        lambda: controller.hand_over(rng.choice(["Ann", "Bob", "Cyd", "Guest"])),
        lambda: controller.fork(controller.on_table.id),
    ]
    for _ in range(60):
        with suppress(Refused):
            rng.choice(doings)()
    assert len(assert_agree(controller.log.path)) > 5


def test_a_game_put_aside_with_no_move_left_is_lost_without_an_ending(controller):
    table = controller.deal(controller.registry.game("golf"), 1)
    while table.play.legal:
        table.move(table.play.legal[-1])
    controller.put_on_table(None)
    assert sql(controller.log.path, "SELECT status, deal FROM games") == [("lost", "1")]
    assert sql(controller.log.path, "SELECT * FROM events WHERE kind = 'ended'") == []


def test_the_views_are_true_in_mid_game_and_without_the_cache(controller, wait):
    table, line = easy(controller, timer=False)
    table.move(line[0])
    wait(2)
    make(table, line[1:3]).undo()
    table.undo()
    table.move("draw")
    sql(controller.log.path, "DROP TABLE cache_games")
    assert sql(controller.log.path, "SELECT player, score, moves, ms, flags, rules FROM games") == [
        ("Guest", 1, 2, 2000, '["untimed"]', '{"stock":"draw1-pass1"}')
    ]
    assert sql(controller.log.path, "SELECT number, move, ms, undone FROM moves") == [
        (1, "AC>f", 0, 0),
        (2, "AD>f", 2000, 1),
        (3, "AH>f", 2000, 1),
        (2, "draw", 2000, 0),
    ]


def test_moves_says_whose_each_was(controller):
    whist(controller, players=2, moves=2)
    assert sql(controller.log.path, "SELECT DISTINCT seat FROM moves ORDER BY 1") == [
        (-1,),
        (0,),
        (1,),
    ]


def test_our_views_are_renewed_and_somebodys_own_are_left_alone(controller):
    path = controller.log.path
    for statement in [
        "DROP VIEW games",
        "CREATE TABLE Games (mine)",
        "DROP VIEW moves",
        f"CREATE VIEW moves AS {views._OURS}\nSELECT 'outdated'",
    ]:
        sql(path, statement)
    easy(controller)[0].move("draw")
    Controller(path).close()
    assert (sql(path, "SELECT mine FROM games"), sql(path, "SELECT move FROM moves")) == (
        [],
        [("draw",)],
    )


def test_reading_does_not_wait_for_a_lock_to_add_the_views(controller):
    easy(controller)
    controller.history.refresh()
    sql(controller.log.path, "DROP VIEW games")
    with closing(sqlite3.connect(controller.log.path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        # With such patience, a wait would outlast the test's time limit.
        with closing(Controller(Log(controller.log.path, patience=400))) as reader:
            assert len(reader.history.games()) == 1
