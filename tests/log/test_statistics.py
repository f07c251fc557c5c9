"""Every figure here is worked out by hand: a card home is 1 point, or $5 after a stake of $52."""

import time

import pytest

from kibitz.core.club import Club
from kibitz.core.errors import KibitzError
from tests.log.helpers import audited, easy, make, sql, whist

RULES = {"stock": "draw1-pass1"}


@pytest.fixture(autouse=True)
def cache_agrees_with_a_fresh_replay(club):
    yield
    club.records.refresh()
    assert audited(club.log.path).problems == []


def figures(club, player=None, method="points", game="klondike"):
    standing = club.records.standing(player or club.player, game, method)
    return standing.played, standing.won, standing.average


def reach(club, score, variant=0):
    table, line = easy(club, variant)
    return make(table, line[:score]), line[score:]


def win(club, wait, seconds, variant=0, **options):
    table, line = easy(club, variant, **options)
    table.move(line[0])
    wait(seconds)
    return make(table, line[1:])


def best(club):
    games = club.records.best_times("klondike", RULES)
    return [(club.records.name(game), game.ms / 1000) for game in games]


def test_the_average_covers_lost_games_as_well_as_won_ones(club, wait):
    reach(club, 4)
    win(club, wait, 60, variant=1)
    assert figures(club) == (2, 1, 28)
    assert figures(club, method="money") == (2, 1, (-32 + 208) / 2)


def test_an_untouched_deal_counts_nothing_and_a_game_counts_from_its_first_move(club):
    easy(club)
    table, line = easy(club, 1)
    assert figures(club) == (0, 0, 0)
    table.move(line[0])
    table.undo()
    assert figures(club) == (1, 0, 0)
    assert [game.id for game in club.records.history()] == [table.id]


def test_moves_of_opponents_do_not_make_a_game_count(club):
    assert whist(club, 1, moves=0).play.step.count > 0
    assert figures(club, game="whist") == (0, 0, 0)


def test_starting_again_keeps_the_attempt_with_the_score_that_it_reached(club):
    reach(club, 6)
    again = club.restart()
    assert club.score(again.play) == 0
    make(again, ["AC>f", "AD>f"])
    assert figures(club) == (2, 0, 4)


def test_closing_the_program_ends_nothing_and_stops_the_clock(club, wait):
    other = Club()
    table, rest = reach(other, 3)
    wait(10)
    other.close()
    wait(5000)
    assert club.records.find(table.id).status == "playing"
    resumed = club.go_on()
    wait(5)
    make(resumed, rest)
    assert figures(club) == (1, 1, 52)
    assert best(club) == [("Guest", 15)]


def test_the_clock_starts_at_the_first_move_and_ignores_the_system_clock(club, wait, monkeypatch):
    table, line = easy(club)
    wait(100)
    table.move(line[0])
    wait(7)
    monkeypatch.setattr(time, "gmtime", lambda *_: time.struct_time((1999, 1, 1, 0, 0, 0, 0, 1, 0)))
    make(table, line[1:])
    assert best(club) == [("Guest", 7)]


def test_a_save_loaded_twice_is_one_game_and_is_won_at_most_once(club):
    _, rest = reach(club, 10)
    club.save("ten")
    make(club.load("ten"), rest[:5])
    assert figures(club) == (1, 0, 15)
    make(club.load("TEN"), rest)
    make(club.load("ten"), rest)
    club.load("ten")
    assert figures(club) == (1, 1, 52)
    assert best(club) == []


def test_a_deleted_save_is_gone_and_saves_belong_to_their_player(club):
    club.sign_in("Ann")
    reach(club, 1)
    club.save("one")
    club.save("two")
    club.delete_save("ONE")
    assert [save["name"] for save in club.records.saves("Ann")] == ["two"]
    club.sign_in("Bob")
    with pytest.raises(KibitzError, match="Bob has no save called 'two'"):
        club.load("two")


def test_playing_on_from_another_players_game_changes_nobodys_figures(club):
    club.sign_in("Ann")
    table, rest = reach(club, 10)
    for visitor in ("Bob", "Guest"):
        club.sign_in(visitor)
        assert make(club.fork(table.id), rest).status == "won"
        assert figures(club) == (0, 0, 0)
    assert figures(club, "Ann") == (1, 0, 10)


def test_the_first_player_takes_over_from_guest_and_the_second_starts_empty(club, wait):
    win(club, wait, 30)
    club.sign_in("Ann")
    assert (figures(club), figures(club, "Guest")) == ((1, 1, 52), (0, 0, 0))
    assert best(club) == [("Ann", 30)]
    club.sign_in("Bob")
    reach(club, 2)
    assert (figures(club), figures(club, "Ann")) == ((1, 0, 2), (1, 1, 52))


def test_guest_starts_afresh_at_each_sign_in_once_a_player_has_a_name(club):
    reach(club, 8)
    club.sign_in("Guest")
    assert figures(club) == (1, 0, 8)
    club.sign_in("Ann")
    club.sign_in("Guest")
    reach(club, 3, variant=1)
    assert figures(club) == (1, 0, 3)
    club.sign_in("guest")
    assert (figures(club), figures(club, "Ann")) == ((0, 0, 0), (1, 0, 8))
    assert len(club.records.history(player="Guest")) == 1


@pytest.mark.parametrize(("name", "again"), [("Straße", " STRASSE "), ("Zoë", "zoe\u0308")])
def test_names_are_compared_without_regard_to_case_or_outer_spaces(club, name, again):
    club.sign_in(name)
    reach(club, 2)
    club.sign_in(again)
    assert (club.player, figures(club)) == (name, (1, 0, 2))


def test_a_name_is_any_text_up_to_64_characters(club):
    for name in ("'); DROP TABLE events; --", "李" * 64):
        club.sign_in(name)
        reach(club, 1)
        assert [club.records.name(game) for game in club.records.history(player=name)] == [name]
    for name in ("x" * 65, "  ", "a\x1b[2J"):
        with pytest.raises(KibitzError, match="name"):
            club.sign_in(name)


def test_a_new_player_copies_the_preferences_of_the_one_before(club):
    game = club.registry.game("klondike")
    club.sign_in("Ann")
    club.set_options(game, {"scoring": "money"})
    club.sign_in("Bob")
    assert club.options(game)["scoring"] == "money"
    club.set_options(game, {"scoring": "none"})
    club.sign_in("Ann")
    assert club.options(game)["scoring"] == "money"


def test_clearing_touches_only_this_player_in_this_game(club):
    club.sign_in("Ann")
    reach(club, 5)
    club.sign_in("Bob")
    whist(club, moves=1)
    table, rest = reach(club, 7)
    club.clear_statistics(table.game)
    table.move(rest[0])
    assert figures(club) == (0, 0, 0)
    assert figures(club, game="whist")[0] == 1
    assert figures(club, "Ann") == (1, 0, 5)
    last, _ = reach(club, 2, variant=1)
    assert figures(club) == (1, 0, 2)
    assert [game.id for game in club.records.results("Bob", "klondike")] == [last.id]


def test_a_cheated_game_is_played_but_has_no_win_time_or_further_score(club, wait):
    reach(club, 6, variant=1)
    table, line = easy(club, drop_anywhere=True)
    table.move("AD>t1")
    table.undo()
    assert make(table, line).status == "won"
    assert (figures(club), best(club)) == ((2, 0, 3), [])


def test_a_cheat_that_is_on_but_never_needed_costs_nothing(club, wait):
    win(club, wait, 9, drop_anywhere=True)
    assert (figures(club), best(club)) == ((1, 1, 52), [("Guest", 9)])


def test_best_times_are_the_ten_fastest_of_all_players_by_rule_set(club, wait):
    for variant, seconds in enumerate([50, 20, 90, 10, 70, 30, 110, 40, 80, 60, 100]):
        club.sign_in("Bob" if variant % 2 else "Ann")
        win(club, wait, seconds, variant)
    win(club, wait, 1, 11, stock="draw1-unlimited")
    assert [seconds for _, seconds in best(club)] == list(range(10, 101, 10))
    assert best(club)[:5] == [("Bob", 10), ("Bob", 20), ("Bob", 30), ("Bob", 40), ("Ann", 50)]
    assert club.records.best_times("klondike", RULES, "ann")[0].ms == 50_000
    club.clear_best_times(club.table.game)
    assert (best(club), figures(club, "Ann")) == ([], (7, 7, 52))
    win(club, wait, 500, 12)
    assert best(club) == [("Ann", 500)]


def test_wins_that_were_untimed_solved_or_rehearsed_set_no_time(club, wait):
    win(club, wait, 1, timer=False)
    table, line = easy(club, 1, timer=True)
    table.move(line[0], solver=True)
    make(table, line[1:])
    win(club, wait, 1, variant=1)
    flags = [game.flags for game in club.records.history()]
    assert flags == [["repeated"], ["solved"], ["untimed"]]
    assert (figures(club), best(club)) == ((3, 3, 52), [])


def test_a_deal_rehearsed_in_a_second_window_sets_no_time(club, wait):
    table, line = easy(club)
    other = Club()
    reach(other, 20)
    other.close()
    make(table, line)
    assert best(club) == []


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
def test_a_cache_that_is_dropped_or_damaged_is_rebuilt(club, wait, damage):
    win(club, wait, 12)
    reach(club, 2, variant=1)
    club.records.refresh()
    sql(club.log.path, damage)
    for reader in (Club(), club):
        assert (figures(reader), best(reader)) == ((2, 1, 27), [("Guest", 12)])
        assert len(reader.records.history()) == 2
