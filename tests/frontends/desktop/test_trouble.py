"""Whatever happens to the log or in a plugin, the window says so and goes on."""

import sqlite3
from contextlib import closing

import pytest

from kibitz.core.ai import compiler
from tests.core.plugins import faulty
from tests.core.plugins.faulty import LOOP, SEIZE
from tests.frontends.desktop.driver import Driver
from tests.helpers import audited, sql

SLOW_STARTER = """
from kibitz.core import game, hookimpl

FACE, asked = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>', []

def play(rules, view, rng):
    asked.append(view)
    while len(asked) == 1: pass
    return rules.moves(view)[0]

@hookimpl
def kibitz_bots():
    return [game.Bot("whist", "spin", play, face=lambda *_: FACE)]
"""
COMPILED_SOLVER = """
from kibitz.core import patience as kit
from kibitz.core.compiled import kernel
from kibitz.core.game import Solver, Verdict

@kernel
def double(number):
    return 2 * number

def rules(options):
    return kit.Patience(kit.stock((0, 0), (1, 0)), kit.foundations(kit.grid((3, 0), 4)))

@kit.hookimpl
def kibitz_games():
    solver = Solver("mine", lambda *_: Verdict("unknown"), prepare=lambda: double(1))
    return [kit.solitaire("mine", "Mine", rules, solver=solver)]
"""


@pytest.fixture
def install(home, monkeypatch):
    def install(patience=0.1, **faults):
        monkeypatch.setenv("KIBITZ_PATIENCE", str(patience))
        faulty.write(home / "data/plugins", **faults)

    return install


@pytest.fixture
def with_workers(window):
    """Starts a window whose workers are real processes."""
    drivers = []
    yield lambda: drivers.append(Driver(window, inline=False)) or drivers[0]
    drivers[0].stop()


def test_a_click_on_a_locked_log_is_refused_and_works_afterwards(ui):
    ui.deal("klondike")
    with closing(sqlite3.connect(ui.controller.log.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        ui.click("stock")
        assert ("The log is busy" in ui.said, ui.moves) == (True, [])
        assert ui.controller.log.db.execute("PRAGMA busy_timeout").fetchone()[0] <= 25
        ui.key("F1")
        assert ui.dialog
        ui.key("Escape")
    ui.click("stock")
    assert ("busy" in ui.said, ui.moves) == (False, ["draw"])


def test_the_lamp_stays_dark_until_its_use_is_logged(ui):
    ui.deal("klondike")
    with closing(sqlite3.connect(ui.controller.log.path)) as other:
        ui.controller.profile.prefer({"lamp": True})
        other.execute("BEGIN IMMEDIATE")
        ui.hover("stock")
        ui.wait()
        assert "Thinking" in ui.said
    ui.wait()
    assert ui.controller.log.stream(ui.table.id)[-1].kind == "helped"


def test_a_deleted_log_comes_back_with_the_game_and_the_window_says_so(ui, monkeypatch):
    monkeypatch.setattr("kibitz.frontends.desktop.app._REST_AFTER", 0)
    ui.deal("klondike")
    ui.click("stock")
    ui.controller.log.path.unlink()
    ui.frame()
    assert "carried into" in ui.said
    ui.click("stock")
    assert sql(ui.controller.log.path, "SELECT count(*) FROM events WHERE kind = 'moved'") == [(2,)]
    assert audited(ui.controller.log.path).problems == []


def test_with_no_log_to_be_had_the_menus_still_work(ui):
    ui.deal("klondike")
    ui.controller.log.rest()
    ui.controller.log.path.write_text("Dear diary. " * 500)
    ui.click("stock")
    assert (ui.dialog, ui.moves, ui.figure("Played")) == ("Your history is damaged", [], "0")
    ui.click("Not Now")
    ui.menu("File", "Exit")
    assert ui.quit


def test_a_move_that_hangs_is_refused_and_the_game_stays(ui, install):
    install(moving=LOOP)
    ui.relaunch()
    ui.key("Escape")
    ui.deal("mine")
    ui.click("stock")
    assert "The plugin mine did not answer in time" in ui.said
    assert (ui.table.game.name, ui.moves) == ("mine", [])


def test_a_game_that_hangs_by_itself_is_put_away_and_can_be_dealt_again(ui, install):
    install(listing=LOOP)
    ui.relaunch()
    ui.key("Escape")
    ui.deal("mine")
    ui.click("stock")
    ui.wait()
    assert "The plugin mine did not answer in time" in ui.said and ui.table is None
    ui.key("Enter", "Ctrl+G", "M", "I", "N", "E", "Enter")
    assert (ui.table.game.name, ui.moves) == ("mine", [])


def test_the_window_starts_though_the_last_game_hangs(ui, install):
    install()
    ui.relaunch()
    ui.key("Escape")
    ui.deal("mine")
    ui.click("stock")
    install(moving=LOOP)
    ui.relaunch()
    assert "The plugin mine did not answer in time" in ui.said
    ui.key("Enter", "Escape", "N")
    assert (ui.table.game.name, ui.moves) == ("klondike", ["draw"])


def test_an_opponent_that_hangs_is_named_and_asked_again_only_on_request(ui, install, home):
    install()
    (home / "data/plugins/spin.py").write_text(SLOW_STARTER)
    ui.relaunch()
    ui.key("Escape")
    ui.deal("whist", 1, players=2, across="spin")
    ui.advance(ui.table.play.legal[:1])
    count = len(ui.moves)
    ui.wait(30)
    assert "behind the player spin did not answer" in ui.said and len(ui.moves) == count
    ui.click("Try Again")
    ui.wait()
    assert len(ui.moves) > count


@pytest.mark.parametrize("loop", [LOOP, SEIZE])
def test_an_endless_hint_is_named_and_the_next_hint_comes(install, with_workers, loop):
    install(patience=0.2, hinting=loop)
    ui = with_workers()
    ui.deal("mine")
    ui.key("H")
    ui.until(lambda: "did not answer in time" in ui.said)
    assert "mine" in ui.app.parts.notice.text and ui.table.game.name == "mine"
    ui.deal("golf")
    ui.key("H")
    ui.until(lambda: ui.lit)


def test_an_endless_hint_holds_up_no_other_game(install, with_workers):
    install(patience="inf", hinting=SEIZE)
    ui = with_workers()
    ui.deal("mine")
    ui.key("H")
    ui.deal("golf")
    ui.key("H")
    ui.until(lambda: ui.lit)
    assert ui.table.game.name == "golf" and "did not answer" not in ui.said


def test_the_solver_is_compiled_before_it_is_asked_for(with_workers, home, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    (home / "data/plugins").mkdir(parents=True)
    (home / "data/plugins/mine.py").write_text(COMPILED_SOLVER)
    ui = with_workers()
    ui.deal("mine")
    ui.until(lambda: list(compiler.folder().glob("prepared/mine-*")))
    assert list(compiler.folder().glob("*.double-*/seal"))
    ui.relaunch()
    ui.wait(10)
    assert not ui.app.warm_up.worker.busy()


def test_opponents_and_hints_do_not_wait_for_the_compiler(install, with_workers, home, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    # Any process that turns to the compiler waits there for good.
    (home / "slow").mkdir(parents=True)
    (home / "slow/numba.py").write_text("import time; time.sleep(10**6)")
    monkeypatch.setenv("PYTHONPATH", str(home / "slow"))
    ui = with_workers()
    ui.deal("whist", 3, left="juno", across="vera", right="felix")
    while ui.table.play.step.count < 10:
        ui.until(lambda: ui.table.play.legal, 30)
        ui.key("H")
        ui.until(lambda: ui.lit, 30)
        assert "chance to survive" in ui.said
        ui.advance(ui.table.play.legal[:1])
    ui.deal("klondike", 2)
    ui.key("W")
    ui.until(lambda: "Yes: someone" in ui.said, 30)


def test_the_log_rests_when_a_game_is_over(ui, monkeypatch):
    monkeypatch.setattr("kibitz.frontends.desktop.app._REST_AFTER", 0)
    ui.advance(ui.winnable("klondike"))
    ui.until(lambda: ui.dialog)
    ui.key("Escape", "Escape")
    ui.wait()
    assert (ui.dialog, ui.controller.log.file.resting) == (None, True)
