"""Every figure here is worked out by hand: a card home is 1 point, or $5 after a stake of $52."""

import time
from dataclasses import replace

import pytest

from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.files import exchange
from kibitz.core.options import Scope, Toggle
from kibitz.core.plugins.registry import Registry
from tests.helpers import audited, easy, imported, make, sql, whist

RULES = {"stock": "draw1-pass1"}


@pytest.fixture(autouse=True)
def cache_agrees_with_a_fresh_replay(controller):
    yield
    controller.history.refresh()
    assert audited(controller.log.path, registry=controller.registry).problems == []


def figures(controller, player=None, method="points", game="klondike"):
    standing = controller.history.standing(player or controller.player, game, method)
    return standing.played, standing.won, standing.average


def reach(controller, score, variant=0):
    table, line = easy(controller, variant)
    return make(table, line[:score]), line[score:]


def win(controller, wait, seconds, variant=0, **options):
    table, line = easy(controller, variant, **options)
    table.move(line[0])
    wait(seconds)
    return make(table, line[1:])


def best(controller):
    games = controller.history.best_times(controller.registry.game("klondike"), RULES)
    return [(controller.history.name(game), game.ms / 1000) for game in games]


def test_the_average_covers_lost_games_as_well_as_won_ones(controller, wait):
    reach(controller, 4)
    win(controller, wait, 60, variant=1)
    assert figures(controller) == (2, 1, 28)
    assert figures(controller, method="money") == (2, 1, (-32 + 208) / 2)


def test_an_untouched_deal_counts_nothing_and_a_game_counts_from_its_first_move(controller):
    easy(controller)
    table, line = easy(controller, 1)
    assert figures(controller) == (0, 0, 0)
    table.move(line[0])
    table.undo()
    assert figures(controller) == (1, 0, 0)
    assert [game.id for game in controller.history.games()] == [table.id]


def test_moves_of_opponents_do_not_make_a_game_count(controller):
    assert whist(controller, 1, moves=0).play.step.count > 0
    assert figures(controller, game="whist") == (0, 0, 0)


def test_starting_again_keeps_the_attempt_with_the_score_that_it_reached(controller):
    reach(controller, 6)
    again = controller.restart()
    assert again.play.score() == 0
    make(again, ["AC>f", "AD>f"])
    assert figures(controller) == (2, 0, 4)


def test_closing_the_program_ends_nothing_and_stops_the_clock(controller, wait):
    other = Controller()
    table, rest = reach(other, 3)
    wait(10)
    other.close()
    wait(5000)
    assert controller.history.find(table.id).status == "playing"
    resumed = controller.go_on()
    wait(5)
    make(resumed, rest)
    assert figures(controller) == (1, 1, 52)
    assert best(controller) == [("Guest", 15)]


def test_the_clock_starts_at_the_first_move_and_ignores_the_system_clock(
    controller, wait, monkeypatch
):
    table, line = easy(controller)
    wait(100)
    table.move(line[0])
    wait(7)
    monkeypatch.setattr(time, "gmtime", lambda *_: time.struct_time((1999, 1, 1, 0, 0, 0, 0, 1, 0)))
    make(table, line[1:])
    assert best(controller) == [("Guest", 7)]


def test_a_save_loaded_twice_is_one_game_and_is_won_at_most_once(controller):
    _, rest = reach(controller, 10)
    controller.save("ten")
    make(controller.load("ten"), rest[:5])
    assert figures(controller) == (1, 0, 15)
    make(controller.load("TEN"), rest)
    make(controller.load("ten"), rest)
    controller.load("ten")
    assert figures(controller) == (1, 1, 52)
    assert best(controller) == []


def test_a_deleted_save_is_gone_and_saves_belong_to_their_player(controller):
    controller.sign_in("Ann")
    reach(controller, 1)
    controller.save("one")
    controller.save("two")
    controller.delete_save("ONE")
    assert [save.name for save in controller.history.saves("Ann")] == ["two"]
    controller.sign_in("Bob")
    with pytest.raises(KibitzError, match="Bob has no save called 'two'"):
        controller.load("two")


def test_playing_on_from_another_players_game_changes_nobodys_figures(controller):
    controller.sign_in("Ann")
    table, rest = reach(controller, 10)
    for visitor in ("Bob", "Guest"):
        controller.sign_in(visitor)
        assert make(controller.fork(table.id), rest).play.status == "won"
        assert figures(controller) == (0, 0, 0)
    assert figures(controller, "Ann") == (1, 0, 10)


def test_the_first_player_takes_over_from_guest_and_the_second_starts_empty(controller, wait):
    win(controller, wait, 30)
    controller.sign_in("Ann")
    assert (figures(controller), figures(controller, "Guest")) == ((1, 1, 52), (0, 0, 0))
    assert best(controller) == [("Ann", 30)]
    controller.sign_in("Bob")
    reach(controller, 2)
    assert (figures(controller), figures(controller, "Ann")) == ((1, 0, 2), (1, 1, 52))


def test_guest_starts_afresh_at_each_sign_in_once_a_player_has_a_name(controller):
    reach(controller, 8)
    controller.sign_in("Guest")
    assert figures(controller) == (1, 0, 8)
    controller.sign_in("Ann")
    controller.sign_in("Guest")
    reach(controller, 3, variant=1)
    assert figures(controller) == (1, 0, 3)
    controller.sign_in("guest")
    assert (figures(controller), figures(controller, "Ann")) == ((0, 0, 0), (1, 0, 8))
    assert len(controller.history.games(player="Guest")) == 1


@pytest.mark.parametrize(("name", "again"), [("Straße", " STRASSE "), ("Zoë", "zoe\u0308")])
def test_names_are_compared_without_regard_to_case_or_outer_spaces(controller, name, again):
    controller.sign_in(name)
    reach(controller, 2)
    controller.sign_in(again)
    assert (controller.player, figures(controller)) == (name, (1, 0, 2))


def test_a_name_is_any_text_up_to_64_characters(controller):
    for name in ("'); DROP TABLE events; --", "李" * 64):
        controller.sign_in(name)
        reach(controller, 1)
        assert [
            controller.history.name(game) for game in controller.history.games(player=name)
        ] == [name]
    for name in ("x" * 65, "  ", "a\x1b[2J"):
        with pytest.raises(KibitzError, match="name"):
            controller.sign_in(name)


def test_a_new_player_copies_the_preferences_of_the_one_before(controller):
    game = controller.registry.game("klondike")
    controller.sign_in("Ann")
    controller.set_options(game, {"scoring": "money"})
    controller.sign_in("Bob")
    assert controller.profile.options(game)["scoring"] == "money"
    controller.set_options(game, {"scoring": "none"})
    controller.sign_in("Ann")
    assert controller.profile.options(game)["scoring"] == "money"


def test_clearing_touches_only_this_player_in_this_game(controller):
    controller.sign_in("Ann")
    reach(controller, 5)
    controller.sign_in("Bob")
    whist(controller, moves=1)
    table, rest = reach(controller, 7)
    controller.clear_statistics(table.game)
    table.move(rest[0])
    assert figures(controller) == (0, 0, 0)
    assert figures(controller, game="whist")[0] == 1
    assert figures(controller, "Ann") == (1, 0, 5)
    last, _ = reach(controller, 2, variant=1)
    assert figures(controller) == (1, 0, 2)
    assert [game.id for game in controller.history.results("Bob", "klondike")] == [last.id]


def test_a_cheated_game_is_played_but_has_no_win_time_or_further_score(controller, wait):
    reach(controller, 6, variant=1)
    table, line = easy(controller, drop_anywhere=True)
    table.move("AD>t1")
    table.undo()
    assert make(table, line).play.status == "won"
    assert (figures(controller), best(controller)) == ((2, 0, 3), [])


def test_a_cheat_that_is_on_but_never_needed_costs_nothing(controller, wait):
    win(controller, wait, 9, drop_anywhere=True)
    assert (figures(controller), best(controller)) == ((1, 1, 52), [("Guest", 9)])


def test_best_times_are_the_ten_fastest_of_all_players_by_rule_set(controller, wait):
    for variant, seconds in enumerate([50, 20, 90, 10, 70, 30, 110, 40, 80, 60, 100]):
        controller.sign_in("Bob" if variant % 2 else "Ann")
        win(controller, wait, seconds, variant)
    win(controller, wait, 1, 11, stock="draw1-unlimited")
    assert [seconds for _, seconds in best(controller)] == list(range(10, 101, 10))
    assert best(controller)[:5] == [("Bob", 10), ("Bob", 20), ("Bob", 30), ("Bob", 40), ("Ann", 50)]
    assert (
        controller.history.best_times(controller.registry.game("klondike"), RULES, "ann")[0].ms
        == 50_000
    )
    controller.clear_best_times(controller.table.game)
    assert (best(controller), figures(controller, "Ann")) == ([], (7, 7, 52))
    win(controller, wait, 500, 12)
    assert best(controller) == [("Ann", 500)]


def changed(controller, options):
    """Installs a later Klondike, whose fixed options are these."""
    game = Registry().game("klondike")
    live = [option for option in game.options if option.scope is not Scope.FIXED]
    controller.registry._main.games["klondike"][1] = replace(game, options=[*options, *live])
    return controller.registry.game("klondike")


def test_best_times_outlive_a_reordering_of_the_options_and_a_new_one(controller, wait):
    stock = controller.registry.game("klondike").options[0]
    wild, fast = Toggle("wild", "Wild"), Toggle("fast", "Fast", True)
    first = win(controller, wait, 30)
    record = exchange.export(controller.history, first.id)
    changed(controller, [stock, wild])
    win(controller, wait, 20, 1)
    game = changed(controller, [fast, wild, stock])
    win(controller, wait, 10, 2)
    assert [win.ms for win in controller.best_times()] == [10_000, 20_000, 30_000]
    assert controller.history.best_times(game, RULES) == controller.best_times()
    win(controller, wait, 5, 3, wild=True)
    assert [win.ms for win in controller.best_times()] == [5_000]
    (checked,) = exchange.check(controller.registry, record)
    assert imported(controller, checked) == (first.id, False)


def test_wins_that_were_untimed_solved_or_rehearsed_set_no_time(controller, wait):
    win(controller, wait, 1, timer=False)
    table, line = easy(controller, 1, timer=True)
    table.move(line[0], solver=True)
    make(table, line[1:])
    win(controller, wait, 1, variant=1)
    flags = [game.flags for game in controller.history.games()]
    assert flags == [["repeated"], ["solved"], ["untimed"]]
    assert (figures(controller), best(controller)) == ((3, 3, 52), [])


def test_a_deal_rehearsed_in_a_second_window_sets_no_time(controller, wait):
    table, line = easy(controller)
    other = Controller()
    reach(other, 20)
    other.close()
    make(table, line)
    assert best(controller) == []


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE cache_games",
        "DROP TABLE cache_house",
        "DELETE FROM cache_house",
        "UPDATE cache_house SET house = '[1'",
        "UPDATE cache_house SET format = 0",
        "UPDATE cache_games SET scores = '{'",
    ],
)
def test_a_cache_that_is_dropped_or_damaged_is_rebuilt(controller, wait, damage):
    win(controller, wait, 12)
    reach(controller, 2, variant=1)
    controller.history.refresh()
    sql(controller.log.path, damage)
    for reader in (Controller(), controller):
        assert (figures(reader), best(reader)) == ((2, 1, 27), [("Guest", 12)])
        assert len(reader.history.games()) == 2
