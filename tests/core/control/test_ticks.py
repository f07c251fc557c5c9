"""Ticks and streaks, as they fold from the log."""

import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from kibitz.core.ai import days
from kibitz.core.control import ticks
from kibitz.core.files import sharing
from kibitz.core.log.events import Flag
from tests.days import LINE, Clock, calendar, deal, december, install, win
from tests.helpers import easy, make


@pytest.fixture
def game(controller):
    return install(controller)


@pytest.fixture(autouse=True)
def clock(game, monkeypatch):
    return Clock(monkeypatch)


def own(controller):
    deals = calendar(controller)
    return deals.results()[deals.player]


def marks(controller):
    """By day of the month, whether its tick was earned on the day."""
    return {day.day: result.on_the_day for day, result in own(controller).items() if result.win}


def streak(controller):
    return ticks.streak(own(controller), days.now())


def win_daily(controller, clock, *numbers):
    for day in numbers:
        clock.set(day)
        win(controller, day)


def test_catching_up_earns_a_tick_but_mends_no_streak(controller, clock):
    win_daily(controller, clock, 1, 2, 3, 5, 6)
    win(controller, 4)
    assert marks(controller) == {1: True, 2: True, 3: True, 4: False, 5: True, 6: True}
    assert (streak(controller), ticks.best_streak(own(controller))) == (2, 3)


def test_a_streak_lasts_until_the_day_that_was_missed_is_over_everywhere(controller, clock):
    win_daily(controller, clock, 1, 2)
    clock.set(3, 23)
    assert streak(controller) == 2
    clock.now = datetime(2026, 12, 4, 11, 59, tzinfo=UTC).timestamp()
    assert streak(controller) == 2
    clock.now += 60
    assert streak(controller) == 0


def test_it_is_the_end_of_a_game_that_dates_its_win(controller, clock):
    table = deal(controller, 1)
    table.move("draw")
    clock.set(5)
    table.move("draw")
    assert marks(controller) == {1: False}


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed")
@pytest.mark.parametrize("zones", [("EAST-14", "WEST+12"), ("WEST+12", "EAST-14")])
def test_a_journey_costs_no_tick(controller, clock, zones):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", zones[0])
            time.tzset()
            for day, hour in ((1, 0), (2, 23), (3, 0)):
                clock.set(day, hour)
                win(controller, day)
            patch.setenv("TZ", zones[1])
            time.tzset()
            assert (marks(controller), streak(controller)) == ({1: True, 2: True, 3: True}, 3)
    finally:
        time.tzset()


def test_a_clock_that_was_wrong_does_no_lasting_harm(controller, clock):
    win_daily(controller, clock, 1, 25, 2, 3)
    assert (marks(controller), streak(controller)) == (dict.fromkeys([1, 2, 3, 25], True), 3)
    clock.set(2)
    assert streak(controller) == 3


def test_a_deal_earns_nothing_before_its_day(controller, clock):
    win(controller, 9)
    assert marks(controller) == {}
    win_daily(controller, clock, 9)
    assert marks(controller) == {9: True}


def test_the_solvers_win_earns_nothing_but_starting_again_does(controller):
    deal(controller, 1).move(LINE, solver=True)
    assert marks(controller) == {}
    controller.restart().move(LINE)
    assert marks(controller) == {1: True}
    assert own(controller)[december(1)].tries == 2


def test_a_cheat_earns_nothing(controller, monkeypatch):
    cards = easy(controller)[0].play.deal
    monkeypatch.setattr("kibitz.core.play.shuffle.numbered", lambda pack, number: cards)
    table, line = easy(controller, drop_anywhere=True)
    klondike = table.game
    number = days.of(klondike, table.play.opening.rules).pick(december(1)).number
    table = controller.deal(klondike, number)
    make(table, ["AC>t7", *line])
    assert (table.play.ended, Flag.CHEATED in table.play.flags) == ("won", True)
    result = ticks.fold(controller.history, klondike, table.play.opening.rules)["guest"][
        december(1)
    ]
    assert (result.win, result.barred) == (None, True)


def test_going_back_to_a_game_counts_as_the_same_try(controller, game):
    (table := deal(controller, 1)).move("draw")
    controller.deal(game, 1)
    controller.take_up(own(controller)[december(1)].unfinished)
    controller.table.move("draw")
    result = own(controller)[december(1)]
    assert (result.on_the_day, result.tries, result.win.root) == (True, 1, table.id)


def test_a_copy_of_anothers_game_earns_nothing(controller):
    controller.sign_in("Ann")
    (table := deal(controller, 1)).move("draw")
    controller.sign_in("Ben")
    controller.fork(table.id).move("draw")
    assert controller.table.play.ended == "won"
    assert own(controller) == {}


def test_an_imported_record_earns_nothing(controller, tmp_path):
    text = sharing.share(controller.history, win(controller, 1).id).text
    controller.change_log(type(controller.log)(tmp_path / "other.db"))
    job = sharing.Import(controller.bus, controller.history, controller.registry, text)
    while not job.done:
        job.step()
    assert [game.won for game in controller.history.games()] == [True]
    assert own(controller) == {}


def test_each_rule_set_has_its_own_ticks(controller, game):
    win(controller, 1)
    controller.set_options(game, {"lingers": True})
    assert own(controller) == {}


def test_the_first_releases_deal_of_the_day_is_an_ordinary_game(controller, game):
    controller.deal(game, 20261201).move(LINE)
    assert own(controller) == {}


def test_on_a_pinned_day_no_other_candidate_counts(controller, game, tmp_path):
    attempt = int(win(controller, 1).play.opening.number) % 1000
    game = replace(game, deals=tmp_path / "draws.json")
    for pinned, counts in ((attempt, True), (attempt + 1, False)):
        days.write(game, days.Pins({}, {"2026-12": f"{pinned}e"}))
        assert bool(ticks.fold(controller.history, game, {})) == counts


def test_the_first_player_takes_over_guests_ticks_and_can_clear_them(controller, game):
    win(controller, 1)
    controller.sign_in("Ann")
    assert marks(controller) == {1: True}
    controller.clear_statistics(game)
    assert marks(controller) == {}
