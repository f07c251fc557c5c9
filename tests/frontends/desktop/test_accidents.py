"""No click throws a game away for good, and no ending leaves the player without a way on."""

import pytest

from kibitz.core.audit.auditor import audit
from kibitz.frontends.desktop.screens import celebrations
from tests.frontends.desktop.opponents import asks, reach


@pytest.mark.parametrize("slip", [["F2"], ["F3"], ["F2", "F2"]])
def test_a_game_that_was_left_can_be_had_back_and_counts_once(ui, slip):
    line = ui.winnable("klondike")
    ui.advance(line[:20])
    ui.key(*slip)
    if len(slip) == 1:
        ui.click("Back to That Game")
    else:
        ui.key("Ctrl+B")
    assert ui.moves == line[:20] and ui.greyed("File", "Back to the Game You Left")
    ui.advance(line[20:])
    standing = ui.controller.history.standing("Guest", "klondike")
    assert (standing.played, standing.won) == (1, 1)
    assert not audit(ui.controller.log, ui.controller.registry).problems


def test_a_series_against_opponents_can_be_had_back(ui):
    reach(ui, asks("trump"), {})
    before = ui.table.play.step.state
    ui.click("New Game")
    ui.wait(8, 16)
    ui.click("Back to That Game")
    assert ui.table.play.step.state == before


def test_the_way_back_outlasts_a_restart_and_another_players_turn(ui):
    ui.sign_in("Ann")
    ui.deal("golf")
    ui.key("N", "N", "F2")
    ui.sign_in("Bob")
    assert ui.greyed("File", "Back to the Game You Left")
    ui.sign_in("Ann")
    ui.relaunch()
    ui.key("Ctrl+B")
    assert ui.moves == ["draw", "draw"]


def test_a_game_that_another_pushed_aside_comes_back_as_it_was(ui):
    ui.deal("golf")
    ui.key("N")
    ui.controller.save("early")
    ui.key("F2", "N", "N", "N")
    pushed_aside = ui.table.id
    ui.key("Ctrl+O", "Enter")
    assert ui.moves == ["draw"]
    ui.click("Back to That Game")
    assert (ui.table.id, len(ui.moves), set(ui.table.play.flags)) == (pushed_aside, 3, set())


def test_an_untouched_deal_is_not_offered_back(ui):
    ui.deal("klondike")
    ui.key("F2")
    assert "Back to That Game" not in ui.controls


@pytest.fixture
def dead_end(ui, stopwatch):
    table = ui.deal("fourcorners", 1, undo="multiple")
    ui.click("stock", times=46)
    ui.wait()
    assert "No useful move is left." in ui.said
    return table


@pytest.mark.parametrize("keys", [[], ["P", "P"], ["R", "Escape", "Escape"], ["H", "Escape"]])
def test_the_word_of_a_dead_end_comes_back_and_the_clock_stands(ui, dead_end, keys):
    ui.controller.searcher.stalled = True
    ui.click("stock")
    assert "No useful move is left." not in ui.said
    ui.key(*keys)
    ui.wait(10)
    stopped = dead_end.ms
    ui.wait(60)
    assert "No useful move is left." in ui.said and dead_end.ms == stopped


def test_the_clock_goes_on_when_the_dead_end_is_taken_back(ui, dead_end):
    stopped = dead_end.ms
    ui.wait(60)
    ui.key(*["Ctrl+Z"] * 30)
    ui.wait(5)
    assert 4000 < dead_end.ms - stopped < 10_000


def test_a_dead_end_that_is_dismissed_stays_so(ui, dead_end):
    ui.click("Dismiss")
    ui.wait(10)
    assert "No useful move is left." not in ui.said


@pytest.mark.parametrize(("offer", "same"), [("Same Cards Again", True), ("#new", False)])
def test_a_dead_end_offers_the_same_cards_or_others(ui, dead_end, offer, same):
    ui.click(offer)
    assert (ui.moves, ui.table.play.deal == dead_end.play.deal) == ([], same)


def test_the_celebrations_take_turns_and_take_the_cards_from_the_foundations(ui):
    paths = set()
    for _ in celebrations.ALL:
        ui.advance(ui.winnable("fourcorners"))
        ui.until(lambda: ui.screen.ending.gone(ui.geometry, ui.time))
        first = ui.screen.ending.gone(ui.geometry, ui.time)
        ui.wait(3)
        assert len(first) < len(ui.screen.ending.gone(ui.geometry, ui.time)) == 52
        paths.add(ui.screen.ending._celebration)
        ui.until(lambda: ui.dialog)
        ui.key("Escape")
    assert len(paths) == len(celebrations.ALL)


@pytest.mark.parametrize(("way_out", "dealt"), [("New Deal", True), ("Close", False)])
def test_a_top_ten_win_can_be_left_without_the_best_times(ui, way_out, dealt):
    ui.advance(ui.winnable("klondike"))
    ui.until(lambda: ui.dialog)
    assert "number 1 among the best times." in ui.said
    ui.click(way_out)
    assert (ui.dialog, not ui.moves) == (None, dealt)


@pytest.mark.parametrize("game", ["fourcorners", "spider", "tripeaks", "canfield", "pyramid"])
def test_n_turns_any_stock(ui, game):
    ui.deal(game)
    ui.key("N")
    assert ui.moves == ["draw"]


def test_n_turns_the_waste_over_and_says_when_it_cannot(ui):
    ui.deal("canfield")
    ui.key(*["N"] * 13)
    assert ui.moves[-1] == "redeal"
    ui.deal("golf")
    ui.key(*["N"] * 17)
    assert "There is no redeal." in ui.said


@pytest.mark.parametrize(("game", "offered"), [("tripeaks", False), ("freecell", True)])
def test_only_a_game_with_a_home_offers_to_send_cards_there(ui, game, offered):
    ui.deal(game)
    ui.key("F5")
    assert ("Send safe cards home" in ui.controls) == offered


def test_a_search_of_the_help_for_vegas_finds_money_scoring(ui):
    ui.deal("golf")
    ui.key("Ctrl+F")
    ui.type("vegas")
    ui.wait()
    assert "Nothing found." not in ui.said and "Vegas" in ui.said
