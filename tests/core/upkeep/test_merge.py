import shutil
from itertools import permutations
from random import Random

import pytest

from kibitz.core.errors import KibitzError
from kibitz.core.files import exchange
from kibitz.core.upkeep.merge import Unsound
from tests.core.upkeep.household import REGISTRY, evening, figures, golf, merged, opened
from tests.helpers import FIXTURES, assert_agree, audited, easy, imported, make, sql, tamper, whist


@pytest.fixture
def here(tmp_path):
    return tmp_path / "here.db"


@pytest.fixture
def there(tmp_path):
    return tmp_path / "there.db"


def assert_sound(path):
    assert audited(path, registry=REGISTRY).problems == []
    assert_agree(path)


def standing(path, player="Guest", game="klondike"):
    with opened(path) as controller:
        found = controller.history.standing(player, game)
        return found.played, found.won


def listed(path):
    with opened(path) as controller:
        return controller.history.games()


def win(path, variant=0, player=None, but=0):
    with opened(path) as controller:
        if player:
            controller.sign_in(player)
        table, line = easy(controller, variant)
        make(table, line[: len(line) - but])
        return table.id, line[len(line) - but :]


def play_on(path, game_id, moves):
    with opened(path) as controller:
        return make(controller.resume(game_id), moves).id


@pytest.mark.parametrize("seed", range(5))
def test_any_order_of_merging_gives_the_same_and_repeating_adds_nothing(tmp_path, clock, seed):
    rng = Random(seed)
    logs = [tmp_path / f"{name}.db" for name in "abc"]
    evening(logs[0], rng, clock, 6)
    shutil.copy(logs[0], logs[1])
    for _ in range(9):
        # Clocks disagree, and computers are used at the same time.
        clock.seconds -= rng.choice([0, 0, 62])
        evening(log := rng.choice(logs), rng, clock, 4)
        if rng.random() < 0.3 and (other := rng.choice(logs)) != log and other.exists():
            merged(other, log)
    results = []
    for number, (first, *others) in enumerate(permutations(filter(type(log).exists, logs))):
        result = shutil.copy(first, tmp_path / f"{number}.db")
        for other in others:
            merged(other, result)
        results.append(result)
    for result in results:
        assert figures(result) == figures(results[0])
        assert_sound(result)
    for other in [*filter(type(log).exists, logs), *results[1:]]:
        assert merged(other, results[0]).events == 0


@pytest.mark.parametrize("seed", range(2))
def test_the_figures_are_those_of_one_log_in_which_all_was_played(tmp_path, clock, seed):
    def play(logs):
        rng, clock.seconds, clock.ticks = Random(seed), 1_900_000_000, 0
        for _ in range(16):
            clock.seconds += 60
            with opened(rng.choice(logs)) as controller:
                controller.sign_in(rng.choice(["Ann", "Bob"]))
                table, line = easy(controller, rng.randrange(8))
                make(table, line[: rng.choice([3, 99, 99])]).leave()
                if rng.random() < 0.15:
                    rng.choice([controller.clear_statistics, controller.clear_best_times])(
                        table.game
                    )

    one, *two = (tmp_path / f"{name}.db" for name in ("one", "desk", "laptop"))
    play([one, one])
    play(two)
    merged(*two)
    merged(*two[::-1])
    assert figures(two[0]) == figures(two[1]) == figures(one)
    assert [game.at for game in listed(two[0])] == [game.at for game in listed(one)]


def test_a_game_played_further_there_is_brought_up_to_date(here, there, clock):
    game_id, rest = win(here, but=5)
    shutil.copy(here, there)
    play_on(there, game_id, rest)
    outcome = merged(there, here)
    assert (outcome.added, outcome.continued) == (1, 1)
    assert [(game.id, game.status, game.flags) for game in listed(here)] == [(game_id, "won", [])]
    assert merged(here, there).events == 0


def test_a_game_continued_differently_keeps_both_lines_and_counts_once(here, there, clock):
    game_id, rest = win(here, but=5)
    shutil.copy(here, there)
    for path in (there, here):
        clock.seconds += 60
        play_on(path, game_id, rest)
    assert merged(there, here).parted == merged(here, there).parted == 1
    for path in (here, there):
        assert sorted(game.flags for game in listed(path)) == [[], ["forked"]]
        assert standing(path) == (1, 1) and len(figures(path)["times"]) == 1
        assert_sound(path)
    assert figures(here) == figures(there)
    assert merged(there, here).events == merged(here, there).events == 0


def test_a_game_that_was_only_looked_at_here_goes_on_from_where_it_was_left_there(
    here, there, clock
):
    game_id, rest = win(here, but=5)
    shutil.copy(here, there)
    clock.seconds += 60
    play_on(there, game_id, rest[:2])
    clock.seconds += 60
    play_on(here, game_id, [])
    assert merged(there, here).continued == 1
    with opened(here) as controller:
        assert controller.go_on().play.step.count == 73
    play_on(here, game_id, rest[2:])
    assert merged(here, there).continued == 1
    for path in (here, there):
        assert [(game.status, game.flags) for game in listed(path)] == [("won", [])]
        assert_sound(path)


def test_each_player_keeps_the_games_that_they_took_over_from_guest(here, there, clock):
    for path, name, variant in [(here, "Ann", 0), (there, "Bob", 1)]:
        clock.seconds += 60
        win(path, variant)
        merged(there, here) if path == there else None
        win(path, variant + 2, name)
    merged(there, here)
    assert [standing(here, name) for name in ("Ann", "Bob", "Guest")] == [(2, 2), (2, 2), (0, 0)]
    assert_sound(here)


def test_players_and_saves_come_along_and_nobody_is_signed_in(here, there, clock):
    klondike = REGISTRY.game("klondike")
    for path, names, scoring in [(here, ["Ann"], "points"), (there, ["ANN", "Bob"], "money")]:
        with opened(path) as controller:
            for name in names:
                controller.sign_in(name)
                controller.set_options(klondike, {"scoring": scoring})
            controller.deal(klondike, 1).move("AS>f")
            controller.save("ace")
    outcome = merged(there, here)
    assert (outcome.added, outcome.players, outcome.saves) == (1, 1, 1)
    with opened(here) as controller:
        assert (controller.player, controller.profile.options(klondike)["scoring"]) == (
            "Ann",
            "points",
        )
        controller.sign_in("Bob")
        assert controller.profile.options(klondike)["scoring"] == "money"
        assert controller.load("ace").play.step.move == "AS>f"
    assert_sound(here)


def test_a_record_and_the_game_that_it_is_of_stay_apart(here, there, tmp_path, clock):
    game_id, _rest = win(there)
    with opened(there) as controller:
        text = exchange.export(controller.history, game_id)
    for path in (here, third := tmp_path / "third.db"):
        clock.seconds += 60
        with opened(path) as controller:
            imported(controller, *exchange.check(REGISTRY, text))
    assert merged(third, here).events == 0
    assert merged(there, here).added == merged(here, there).added == 1
    for path in (here, there):
        assert standing(path) == (1, 1) and len(listed(path)) == 2
        assert_sound(path)
    assert merged(there, here).events == merged(here, there).events == 0


def test_the_other_log_is_only_read_and_earlier_heads_still_hold(here, tmp_path, clock):
    (folder := tmp_path / "stick").mkdir()
    there = shutil.copy(FIXTURES / "log-1.0.db", folder / "there.db")
    before, (_id, _rest), head = there.read_bytes(), win(here), audited(here).head
    assert sql(here, "PRAGMA user_version") == [(1,)]
    assert merged(there, here).added == len(listed(here)) - 1 == 4
    assert (there.read_bytes(), list(folder.iterdir())) == (before, [there])
    assert audited(here, head=head).ok and sql(here, "PRAGMA user_version") == [(2,)]


def test_a_log_that_is_open_elsewhere_is_merged_with_its_newest_moves(here, there):
    with opened(there) as controller:
        series = whist(controller, moves=3)
        assert merged(there, here).added == 1
    assert [game.moves for game in listed(here)] == [series.play.step.count]


def test_a_window_here_takes_in_what_a_merge_adds_to_its_game(here, there):
    with opened(here) as controller:
        table = golf(controller, Random(1), 2)
        controller.log.copy_to(there)
        play_on(there, table.id, ["draw"])
        merged(there, here)
        assert table.catch_up() and table.play.step.count == 3
        table.move("draw")
    assert_sound(here)


def test_a_log_that_fails_its_audit_is_not_merged(here, there):
    win(there)
    tamper(there, lambda rows: rows[5]["data"].update(move="KS>f"), rechain=True)
    with pytest.raises(Unsound, match="Nothing was merged"):
        merged(there, here)
    assert not here.exists()


def test_a_spoilt_cache_there_stops_no_merge(here, there):
    win(there)
    sql(there, "UPDATE cache_games SET status = 'lost'")
    assert merged(there, here).added == 1 and standing(here) == (1, 1)


def test_what_is_no_other_log_is_refused(here, there):
    win(here)
    with pytest.raises(KibitzError, match="There is no log"):
        merged(there, here)
    with pytest.raises(KibitzError, match="this log itself"):
        merged(here, here)
    for text in (b"", b"Dear diary. " * 500):
        there.write_bytes(text)
        with pytest.raises(KibitzError, match="not a Kibitz log"):
            merged(there, here)
        assert there.read_bytes() == text


def test_a_clock_that_was_set_ahead_is_told_of(here, there, clock):
    clock.seconds = 1_700_000_000
    win(there)
    assert not merged(there, here).clock_ahead
    clock.seconds *= 2
    win(there, 1)
    assert merged(there, here).clock_ahead
