import json

import pytest
from click.testing import CliRunner

from kibitz.core import hookimpl
from kibitz.core.ai.arena import Arena, Match, Result
from kibitz.core.errors import KibitzError
from kibitz.core.game import Bot
from kibitz.core.plugins.registry import Registry
from kibitz.frontends.cli.group import cli


def run(seats, games=40, *, game="whist", seed=1, cores=1, bot=None, **options):
    class Plugin:
        @hookimpl
        def kibitz_bots(self):
            return [Bot(game, "mine", bot)] if bot else []

    registry = Registry()
    registry.add("mine", Plugin)
    return Arena(registry, Match(game, seats.split(","), games, seed, options)).run(cores=cores)


def counts(results):
    return [(result.player, result.games, result.wins, result.moves) for result in results]


def test_every_game_has_one_winner_and_the_better_player_wins_more():
    greedy, *others = run("greedy,random,random,random", 100)
    assert greedy.wins + sum(other.wins for other in others) == greedy.games == 100
    assert 50 < greedy.wins < 80


def test_each_entry_takes_every_seat_in_turn():
    seats = []

    def bot(rules, view, rng):
        if view.public.size == len(view.hand) == 7:
            seats.append(view.seat)
        return rules.moves(view)[0]

    run("mine,random,random,random", 8, bot=bot)
    assert sorted(seats[1:]) == [0, 0, 1, 1, 2, 2, 3, 3]


def test_results_follow_from_the_seed_and_not_from_the_number_of_cores():
    alone = counts(run("greedy,random", 45))
    assert counts(run("greedy,random", 45, cores=2)) == alone
    assert counts(run("greedy,random", 45, seed=2)) != alone


def test_options_reach_the_rules():
    assert run("random,random", target=3)[0].moves > 2 * run("random,random")[0].moves


def test_a_solitaire_is_played_by_its_hints():
    (result,) = run("hint", 3, game="fourcorners")
    assert (result.games, result.moves > 30) == (3, True)


def test_a_player_that_goes_round_in_circles_loses_the_solitaire():
    def bot(rules, view, rng):
        return "draw" if "draw" in rules.moves(view) else "redeal"

    (result,) = run("mine", 1, game="klondike", bot=bot, stock="draw3-unlimited")
    assert (result.wins, result.moves) == (0, 5000)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda *_: "ZZ", r"^The player mine chose 'ZZ'\. \w"),
        (lambda *_: None, r"^The player mine chose None\. That is no move\.$"),
        (lambda *_: 1 / 0, "^The plugin behind the player mine failed with ZeroDivisionError at"),
    ],
)
def test_a_faulty_player_is_named(bot, message):
    with pytest.raises(KibitzError, match=message):
        run("mine,greedy", bot=bot)


def test_the_interval_is_wilsons():
    assert Result("a", 100, 50).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Result("a", 10, 0).interval == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_command_prints_one_line_of_json_for_each_entry():
    words = "arena whist --seats greedy,random,greedy,random --games 12 --json"
    rows = [json.loads(line) for line in CliRunner().invoke(cli, words).stdout.splitlines()]
    assert [(row["player"], row["games"]) for row in rows] == [("greedy", 12), ("random", 12)] * 2
    assert sum(row["wins"] for row in rows) == 12
    assert all(row["ms_per_move"] >= 0 for row in rows)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("whist --seats greedy", "is for 2, 3 or 4 players, not 1"),
        ("whist --seats greedy,greedy -o players=4", "with these options is for 4 players, not 2"),
        ("whist --seats greedy,nobody", "No player of whist is called 'nobody'. There are: "),
        ("whist --seats greedy,greedy --games 0", "'--games': 0 is not in the range"),
        ("klondike --seats hint,hint", "is for 1 player, not 2"),
        ("chess --seats a,b", "No game called 'chess' is installed."),
    ],
)
def test_a_bad_match_is_refused_with_its_cause(words, message):
    result = CliRunner().invoke(cli, f"arena {words}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
