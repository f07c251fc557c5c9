import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from kibitz.core.ai import analysis
from kibitz.plugins.fourcorners.search import best
from kibitz.plugins.fourcorners.search import drive as corners
from kibitz.plugins.fourcorners.search.cost import Weights
from kibitz.plugins.fourcorners.search.position import Game
from kibitz.plugins.klondike.search import depth
from kibitz.plugins.klondike.search import drive as columns
from kibitz.plugins.klondike.search.position import EASY, FREE, read
from tests.plugins.plain import RULE_SETS, SMALL, STOCKS, Solitaire, cards, klondike_board

every_rule_set = pytest.mark.parametrize(("name", "options"), RULE_SETS, ids=str)
every_stock = pytest.mark.parametrize("stock", STOCKS)


@every_rule_set
def test_small_positions_get_the_verdict_of_a_plain_search(name, options):
    game, rng, verdicts = Solitaire(name, options), Random(1), Counter()
    make, exhaust = SMALL[name]
    for _ in range(60):
        board = make(rng, game.rules)
        result = game.solve(board).result
        # A win has been played out under the rules already.
        verdicts[result, result == "loss" and exhaust(game.rules, board, 1000)] += 1
    assert set(verdicts) <= {("win", False), ("loss", "loss"), ("loss", None)}
    assert verdicts["win", False] >= 20
    assert verdicts["loss", "loss"] >= 5


@every_rule_set
def test_late_positions_of_random_play_are_lost_only_if_a_plain_search_agrees(name, options):
    game, rng = Solitaire(name, options), Random(2)
    for number in game.solver.winnable(options)[:3]:
        states = game.states(deal := game.deal(number), game.solve(deal).line)
        board = states[len(states) // 2]
        for _ in range(15):
            if moves := game.rules.moves(board):
                board = game.rules.apply(board, rng.choice(moves), tuple)
        result = game.solve(board).result
        assert result == "win" or (
            result == "loss" and SMALL[name][1](game.rules, board, 500) != "win"
        )


@every_rule_set
def test_every_position_on_a_winning_line_is_winnable(name, options):
    game = Solitaire(name, options)
    deal = game.deal(game.solver.winnable(options)[0])
    states = game.states(deal, game.solve(deal).line)
    assert {game.solve(state).result for state in states[::7]} == {"win"}


@every_rule_set
def test_the_shipped_deals_can_be_won(name, options):
    game = Solitaire(name, options)
    numbers = game.solver.winnable(options)
    assert len(set(numbers)) >= 200
    assert {game.solve(game.deal(n)).result for n in Random(3).sample(numbers, 10)} == {"win"}


@every_stock
def test_the_easier_klondikes_are_never_harder(stock):
    game, rng = Solitaire("klondike", {"stock": stock}), Random(4)
    boards = [SMALL["klondike"][0](rng, game.rules) for _ in range(20)]
    boards = [board for board in boards if game.solve(board).result == "win"]
    for board in [*boards, *map(game.deal, game.solver.winnable(game.options)[:20])]:
        deal, at = read(game.rules, board)
        for easier in (FREE, EASY):
            search = columns.Search(deal, lambda: False)
            assert search.decide(at._replace(redeals=easier)) == depth.WON


@pytest.mark.parametrize("wrap", [True, False])
def test_the_easier_four_corners_is_never_harder(wrap):
    game, rng = Solitaire("fourcorners", {"wrap": wrap}), Random(5)
    boards = [SMALL["fourcorners"][0](rng, game.rules) for _ in range(60)]
    outcomes = {
        (
            game.solve(board).result,
            corners.Search(Game(game.rules, board), lambda: False).run(
                15_000, Weights(), 0, easy=True
            ),
        )
        for board in boards
    }
    assert ("win", best.EXHAUSTED) not in outcomes
    assert {("win", best.WON), ("loss", best.EXHAUSTED)} <= outcomes


@every_stock
def test_a_win_may_need_a_card_back_from_a_foundation(stock):
    piles = ["#QC #TH JH", "KH", "KS QH", "KC", "", "", ""]
    board = klondike_board((12, 9, 11, 13), map(cards, piles))
    verdict = Solitaire("klondike", {"stock": stock}).solve(board)
    assert verdict.result == "win"
    assert "QS>t2" in verdict.line


def test_a_win_may_need_a_card_sent_home_and_brought_straight_back():
    piles = ["#KD #QC #TH JH", "KS QH", "KC", "", "", "", ""]
    board = klondike_board((11, 9, 11, 12), map(cards, piles), waste=cards("KH QS"))
    line = Solitaire("klondike", {"stock": "draw3-pass3"}).solve(board._replace(redeals=2)).line
    assert [move[:4] for move in line if move.startswith("QS")] == ["QS>f", "QS>t", "QS>f"]


@pytest.mark.parametrize(
    "piles",
    [
        {"t1": "KS KH"},
        {"t1": "KS #KH"},
        {"t1": "QS", "t2": "KH", "f1": "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS KS"},
    ],
)
def test_a_position_that_a_cheat_made_irregular_is_unknown(piles):
    board = klondike_board((12, 12, 13, 13), [()] * 7)
    board = board.put({name: cards(text) for name, text in piles.items()})
    assert Solitaire("klondike", {"stock": "draw3-pass3"}).solve(board).result == "unknown"


@pytest.mark.parametrize(
    ("name", "options", "number"),
    [("klondike", {"stock": "draw3-unlimited"}, 54), ("fourcorners", {"wrap": True}, 1)],
)
def test_a_search_that_is_stopped_says_unknown_not_lost(name, options, number):
    game, asked = Solitaire(name, options), []

    def cancelled():
        asked.append(True)
        return len(asked) > 20

    verdict = analysis.solve(game.solver, game.rules, game.deal(number), options, 60, cancelled)
    assert verdict.result == "unknown"
    assert 20 < len(asked) < 100


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", f"from tests.plugins.plain import *\n{code}"],
        env=os.environ | environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_the_kernels_find_the_same_lines_uncompiled():
    games = [Solitaire(*rules) for rules in RULE_SETS[1::3]]
    lines = [game.solve(game.deal(2)).line for game in games]
    code = "print([(g := Solitaire(*rules)).solve(g.deal(2)).line for rules in RULE_SETS[1::3]])"
    assert all(lines)
    assert python(code, NUMBA_DISABLE_JIT="1") == str(lines)


def test_games_dead_ends_and_winnable_lists_do_without_numba():
    code = """
import sys
for game in (Solitaire(*rules) for rules in RULE_SETS):
    deal = game.deal(game.solver.winnable(game.options)[0])
    coach, view = game.game.coach(game.rules), game.rules.view(deal, 0)
    coach.automatic(view)
    assert not coach.finish(view) and not coach.stuck(view, 12)
print(sorted({"numba", "numpy"} & set(sys.modules)))
"""
    assert python(code) == "[]"
