import pickle
from functools import partial

import pytest

from kibitz.core.ai import analysis, grading
from kibitz.core.game import Solver, Verdict
from tests.plugins.plain import Solitaire


@pytest.fixture(scope="module")
def game():
    return Solitaire("klondike", {"stock": "draw1-pass1"})


@pytest.fixture(scope="module")
def squandered(game):
    """The positions of a winnable deal whose stock is turned through without a play."""
    return game.states(game.deal(game.solver.winnable(game.options)[0]), ["draw"] * 24)


def blind(game, states):
    """The real solver, except that it cannot decide these positions."""
    return Solver(
        "klondike",
        lambda rules, state, *more: (
            Verdict("unknown") if state in states else game.solver.solve(rules, state, *more)
        ),
    )


def review(game, states, solver=None, cancelled=lambda: False):
    return analysis.review(solver or game.solver, game.rules, states, game.options, 60, cancelled)


@pytest.mark.parametrize("line", [(), ("draw",), ("KS>f",), ("nonsense",)])
def test_a_line_that_does_not_win_is_not_passed_on(game, line):
    boaster = Solver("klondike", lambda *_: Verdict("win", line))
    assert analysis.solve(boaster, game.rules, game.deal(1), {}, 1) == Verdict("unknown")


def test_preparing_does_not_use_up_the_time(game):
    now = [0]
    solver = Solver(
        "klondike",
        lambda rules, state, options, late: Verdict("unknown" if late() else "loss"),
        prepare=lambda: now.append(100),
    )
    verdict = analysis.solve(solver, game.rules, game.deal(1), {}, 1, clock=lambda: now[-1])
    assert verdict.result == "loss"


def test_review_finds_the_move_that_lost(game, squandered):
    found = review(game, squandered)
    lost_at = [game.solve(state).result for state in squandered].index("loss")
    assert (found.winnable, found.lost_at, found.last_winnable) == (True, lost_at, lost_at - 1)
    assert found.better == found.line[0] != "draw"
    assert analysis.wins(game.rules, squandered[lost_at - 1], found.line)
    assert pickle.loads(pickle.dumps(found)) == found


def test_review_blames_no_move_next_to_an_undecided_position(game, squandered):
    lost_at = review(game, squandered).lost_at
    found = review(game, squandered, blind(game, [squandered[lost_at]]))
    assert (found.lost_at, found.better) == (None, None)
    assert (found.last_winnable, found.first_lost) == (lost_at - 1, lost_at + 1)


def test_review_gets_round_an_undecided_position_elsewhere(game, squandered):
    assert review(game, squandered, blind(game, squandered[-1:])) == review(game, squandered)


def test_review_claims_nothing_when_nothing_is_decided(game, squandered):
    assert review(game, squandered, blind(game, squandered)) == analysis.Review()
    assert review(game, squandered, cancelled=lambda: True) == analysis.Review()


def test_a_deal_that_could_not_be_won_is_no_fault_of_a_move(game, squandered):
    assert review(game, squandered[-2:]) == analysis.Review(winnable=False, first_lost=0)


def test_a_won_game_was_never_lost(game, squandered):
    states = game.states(squandered[0], game.solve(squandered[0]).line)
    assert review(game, states) == analysis.Review(True, last_winnable=len(states) - 1)


def test_the_first_winnable_candidate_is_chosen(game):
    results = {number: game.solve(game.deal(number)).result for number in range(1, 12)}
    lost = [number for number, result in results.items() if result == "loss"]
    won = [number for number, result in results.items() if result == "win"]
    choose = partial(grading.find, game.solver, game.rules, game.options, seconds=60)
    assert choose(lost + won) == {won[0]: "any"}
    assert choose(lost) == {}
