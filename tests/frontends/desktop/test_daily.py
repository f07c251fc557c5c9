"""The calendar of the Deal of the Day, through the window's input."""

import pytest

from kibitz.core.ai import days, jobs
from kibitz.core.errors import PluginError
from kibitz.frontends.desktop import daily
from kibitz.frontends.desktop.ui.colours import GOLD
from tests.days import LINE, Clock, deal, december, install, win


@pytest.fixture
def clock(ui, monkeypatch):
    (clock := Clock(monkeypatch)).set(23)
    return clock


@pytest.fixture
def draws(ui, clock):
    game = install(ui.controller)
    ui.deal("draws")
    return game


def chosen(ui):
    return ui.control("#days")[0].value


def day_on_table(ui):
    return days.day_of(ui.table.play.opening.number)


def button_is_gold(ui):
    box = ui.app.ui.pixels(ui.control("Today’s Deal")[0].box)
    return any(quad.colour == GOLD and quad.box.shared(box) for quad in ui.app.ui.quads)


def family(ui):
    return [(c.label, c.value) for c, _seen in ui.app.ui.controls if c.parent == "family"]


def test_a_pinned_deal_is_graded_and_dealt_without_a_search(ui, clock):
    game = ui.deal("klondike").game
    ui.controller.searcher.stalled = True
    ui.key("Ctrl+T", "Left", "Left")
    assert "Monday 21 December An easy deal, which can be won. Catch up on it" in ui.said
    ui.key("Enter")
    assert ui.table.play.opening.number == str(days.of(game, {}).pick(december(21)).number)
    assert ui.dialog is None and "Deal of the Day, 21 December · Easy" in ui.said


def test_winning_todays_deal_by_mouse_lengthens_the_streak(ui, clock, draws):
    clock.set(22)
    win(ui.controller, 22)
    clock.set(23)
    ui.deal("draws")
    assert button_is_gold(ui)
    ui.click("Today’s Deal")
    assert ui.figure("Days in a row") == "1"
    assert "Win it today to keep your streak going." in ui.said
    ui.click("Play")
    assert not button_is_gold(ui)
    ui.click("stock")
    ui.click("stock")
    ui.until(lambda: ui.dialog)
    assert "That makes 2 days in a row, your best streak yet." in ui.said
    ui.click("Calendar")
    assert ui.dialog == "Deal of the Day"
    ui.relaunch()
    install(ui.controller)
    while ui.dialog:
        ui.key("Escape")
    ui.deal("draws")
    assert not button_is_gold(ui)
    ui.key("Ctrl+T")
    figures = [ui.figure(name) for name in ("Days in a row", "Best streak", "December")]
    assert figures == ["2", "2", "2 of 31"]
    assert ui.control("23 December")[0].value == "Today, Won on the day, Hard"


def test_days_to_come_cannot_be_chosen_until_they_come(ui, clock, draws):
    ui.key("Ctrl+T", "Right", "Down", "PageDown")
    ui.click("24 December")
    ui.click("Month After")
    assert chosen(ui) == "Wednesday 23 December"
    clock.set(24, 0)
    ui.key("Right", "Right")
    assert chosen(ui) == "Thursday 24 December"


def test_months_turn_by_mouse_and_keys_and_a_double_click_plays(ui, clock, draws):
    clock.set(31)
    ui.key("Ctrl+T")
    ui.click("Month Before")
    assert chosen(ui) == "Monday 30 November"
    ui.key("PageUp", "Up")
    assert chosen(ui) == "Friday 23 October"
    ui.key("End", "Home")
    assert chosen(ui) == "Tuesday 1 December"
    ui.click("9 December", times=2)
    assert (ui.dialog, day_on_table(ui)) == (None, december(9))


def test_play_waits_for_the_search_unless_the_calendar_is_closed(ui, draws):
    searcher = ui.controller.searcher
    searcher.stalled = True
    ui.key("Ctrl+T", "Enter")
    assert "Looking for a deal that can be won… It will be dealt when" in ui.said
    ui.key("Escape")
    assert (searcher.busy("day"), day_on_table(ui)) == (False, None)
    ui.key("Ctrl+T", "Enter")
    searcher.stalled = False
    ui.wait()
    assert (ui.dialog, day_on_table(ui)) == (None, december(23))


def test_a_solver_that_fails_leaves_a_deal_with_no_promise(ui, draws, monkeypatch):
    def fail(*arguments):
        raise PluginError("The solver broke.")

    monkeypatch.setattr(jobs, "deal_of_the_day", fail)
    ui.key("Ctrl+T")
    assert "The solver broke." in ui.said and "no promise" in ui.said
    ui.key("Enter")
    assert daily.label(ui.controller) == "Deal of the Day, 23 December"


def test_a_game_with_opponents_promises_nothing(ui, clock):
    ui.deal("whist")
    ui.key("Ctrl+T")
    assert "The same cards for everyone, with no promise" in ui.said
    assert "Easy" not in ui.said


@pytest.mark.parametrize("left", [False, True])
def test_an_unfinished_day_goes_on_where_it_was(ui, draws, left):
    deal(ui.controller, 23).move("draw")
    if left:
        ui.key("F2")
    ui.key("Ctrl+T")
    ui.click("Go On")
    assert (day_on_table(ui), ui.moves) == (december(23), ["draw"])


def test_the_watchdog_asks_before_the_game_on_the_table_is_left(ui, clock):
    ui.deal("klondike").move("draw")
    ui.prefer(watchdog=True)
    ui.key("Ctrl+T", "Enter")
    ui.click("No")
    assert (ui.dialog, ui.moves) == (None, ["draw"])


def test_the_family_is_side_by_side_with_the_winners_first(ui, clock, draws):
    controller = ui.controller
    for name in ("Ann", "Old Tom", "Dot", "Ben"):
        controller.sign_in(name)
    controller.profile.retire("Old Tom")
    clock.set(20)
    deal(controller, 20).move("draw")
    controller.restart().move(LINE)
    clock.set(23)
    controller.sign_in("Ann")
    win(controller, 20)
    controller.profile.rename("Ben", "Benjamin")
    ui.deal("draws")
    ui.key("Ctrl+T")
    ui.click("20 December")
    told = [(name, value.split(" · ")[0], value.split(" · ")[-1]) for name, value in family(ui)]
    assert told == [
        ("Benjamin", "Won on the day", "2 tries"),
        ("Ann", "Caught up", "2 moves"),
        ("Dot", "Not played yet", "Not played yet"),
    ]


def test_hints_are_noted(ui, clock):
    ui.deal("klondike", stock="draw1-unlimited")
    ui.key("Ctrl+T", "Enter")
    ui.wait()
    ui.click("Hint")
    ui.until(lambda: ui.table.play.hints)
    ui.key("Ctrl+T")
    assert family(ui) == [("Guest", "Unfinished · 1 hint")]


def test_a_friend_can_play_the_deal_of_the_line_that_is_copied(ui, stopwatch, clock, draws):
    clock.set(20)
    (table := deal(ui.controller, 20)).move("draw")
    ui.time += 65
    table.move("draw")
    ui.deal("draws")
    ui.key("Ctrl+T", "Ctrl+C")
    assert ui.clipboard == (
        "Kibitz Deal of the Day, 20 December 2026: Draws. I won it (1:05, 2 moves)."
        f" It is a hard one. Try it as Deal Number {table.play.opening.number}."
    )
    assert "Copied." in ui.said
    ui.key("Escape")
    ui.controller.sign_in("Ann")
    ui.deal("draws")
    ui.key("Ctrl+D")
    ui.type(ui.clipboard.split()[-1].rstrip("."))
    ui.key("Enter")
    assert ui.table.play.deal == table.play.deal
    assert daily.label(ui.controller) == "Deal of the Day, 20 December · Hard"


def test_a_win_says_what_it_has_done_for_the_calendar(ui, clock, draws):
    def said(day, **how):
        deal(ui.controller, day).move(LINE, **how)
        return daily.after_win(ui.controller)

    assert said(23, solver=True).endswith("win this deal without the solver or a cheat.")
    assert said(23) == "23 December has its tick. Win the next day’s deal to make it a streak."
    assert said(23) == "You already have the tick for 23 December."
    assert said(2) == "You have caught up on the deal of 2 December."
    assert said(30) == "This is the deal of 30 December, and earns no tick before that day."
    clock.set(31)
    assert [said(day) for day in range(1, 32)][-1] == "Every day of December now has its tick!"
    ui.deal("draws").move(LINE)
    assert (daily.after_win(ui.controller), daily.label(ui.controller)) == ("", "")
