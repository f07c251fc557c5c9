"""Backing up, merging, auditing and repairing, with never a word of the terminal."""

import shutil
from contextlib import closing

import pytest

from kibitz.core.control.controller import Controller
from kibitz.core.system import paths
from kibitz.core.upkeep import backups
from tests.helpers import audited, easy, make, sql, zero_page


def finished(ui, button="OK"):
    ui.until(lambda: button in ui.controls)
    assert "kibitz " not in ui.said and "`" not in ui.said
    return ui.dialog


def wins(path, count=2, first=0):
    with closing(Controller(path)) as controller:
        return [make(*easy(controller, first + variant)).id for variant in range(count)]


def merge(ui, file):
    ui.menu("Records", "Merge Another History…")
    if "Stay Guest" in ui.controls:
        ui.click("Stay Guest")
    ui.type(file.name)
    ui.key("Enter")


@pytest.fixture
def damaged(ui):
    """The ids of two wins, of which the first has lost a page."""
    ids = wins(paths.database())
    ui.deal("klondike")
    ui.controller.log.rest()
    zero_page(paths.database(), ids[0], seq=40)
    return ids


def test_a_backup_is_made_where_the_player_says(ui, documents):
    ui.deal("klondike")
    ui.click("stock")
    ui.menu("Records", "Back Up History…")
    ui.key("Enter")
    assert finished(ui) == "Your history is backed up"
    (file,) = documents.iterdir()
    assert audited(file).head == ui.controller.log.head().hash


def test_no_backup_is_made_of_a_damaged_history(ui, documents, damaged):
    ui.menu("Records", "Back Up History…")
    ui.key("Enter")
    assert finished(ui, "Repair") == "Your history is damaged"
    assert "No backup was made" in ui.said and list(documents.iterdir()) == []


def test_a_backup_is_kept_unasked_but_not_at_the_start(ui, monkeypatch):
    monkeypatch.delenv("KIBITZ_BACKUPS")
    ui.deal("klondike")
    ui.wait(10)
    assert ui.app.parts.loaded_upkeep is None
    ui.until(lambda: backups.of(paths.database()))
    assert ui.dialog is None


def test_an_audit_of_a_sound_history_says_so_and_renews_a_wrong_cache(ui):
    wins(paths.database())
    ui.deal("klondike")
    sql(paths.database(), "UPDATE cache_games SET moves = 1")
    ui.menu("Records", "Audit History")
    assert finished(ui) == "Your history is sound" and "in 3 games: no problems" in ui.said
    assert audited(paths.database()).ok


def test_an_audit_lists_the_damaged_games_and_a_repair_keeps_the_rest(ui, damaged):
    ui.menu("Records", "Audit History")
    assert finished(ui, "Repair") == "Your history is damaged"
    assert ui.control("#games 1")[0].label.endswith("Klondike, Guest, Won")
    before = ui.table.id
    ui.click("Repair")
    assert finished(ui) == "Your history is repaired" and "3 games were kept" in ui.said
    assert ui.control("#games 1")[0].label.endswith("Klondike, Guest, Cut short")
    ui.key("Enter")
    ui.click("stock")
    assert (ui.table.id, ui.moves, ui.figure("Won")) == (before, ["draw"], "1")
    assert audited(paths.database()).ok
    assert len(list(paths.database().parent.glob("kibitz-damaged-*.db"))) == 1


def test_damage_that_a_replay_meets_brings_the_offer_of_a_repair(ui, damaged):
    ui.menu("File", "History…")
    ui.key("End", "Enter")
    assert finished(ui, "Not Now") == "Your history is damaged"
    ui.key("Escape")
    ui.wait()
    assert ui.dialog == "History"


def test_a_merge_brings_the_games_and_goes_on_where_the_other_computer_left_off(ui, documents):
    ui.deal("klondike")
    ui.click("stock")
    ui.controller.log.copy_to(laptop := documents / "laptop.db")
    with closing(Controller(laptop)) as there:
        there.go_on().move("AS>f")
    wins(laptop)
    merge(ui, laptop)
    assert finished(ui) == "The histories are merged"
    assert "2 games were added. 1 game was brought up to date." in ui.said
    ui.key("Enter")
    assert (ui.moves, ui.figure("Won")) == (["draw", "AS>f"], "2")


def test_guest_is_asked_to_take_a_name_before_the_first_merge(ui):
    ui.deal("klondike")
    ui.click("stock")
    ui.menu("Records", "Merge Another History…")
    ui.click("Sign In…")
    ui.type("Ann")
    ui.key("Enter")
    ui.menu("Records", "Merge Another History…")
    assert (ui.dialog, ui.figure("Played")) == ("Merge Another History", "1")


def test_of_a_damaged_history_what_is_sound_can_be_merged(ui, documents):
    ui.deal("klondike")
    zero_page(laptop := documents / "laptop.db", wins(laptop)[0], seq=40)
    merge(ui, laptop)
    assert finished(ui, "Merge What Is Sound") == "It did not pass its audit"
    assert ui.figure("Won") == "0"
    ui.click("Merge What Is Sound")
    assert finished(ui) == "The histories are merged" and ui.figure("Won") == "1"
    assert "was damaged or altered" in ui.said


def test_what_is_no_history_is_not_merged(ui, documents):
    ui.deal("klondike")
    sql(other := documents / "recipes.db", "CREATE TABLE recipes (name)")
    merge(ui, other)
    assert finished(ui) == "That did not work" and "“recipes.db” is no history" in ui.said


def test_a_merge_that_is_stopped_changes_nothing(ui, documents, tmp_path):
    game_id = ui.deal("klondike").id
    wins(tmp_path / "laptop.db")
    merge(ui, shutil.copy(tmp_path / "laptop.db", documents / "laptop.db"))
    ui.key("Escape")
    ui.until(lambda: ui.dialog is None)
    assert [game.id for game in ui.controller.history.games()] == [game_id] == [ui.table.id]
