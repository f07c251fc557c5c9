from itertools import count
from random import Random

import pytest

from kibitz.core import patience as kit
from kibitz.core.ai import analysis
from kibitz.core.patience import search
from kibitz.core.play.shuffle import Chance, numbered
from tests.core.patience.boards import Solo, suit


def solve(game, polls=10**6):
    asked = count()
    return search.solve(game.rules, game.board, {}, lambda: next(asked) >= polls)


def can_win(rules, board):
    """Tries every line, with no cleverness."""
    stack, seen = [board], set()
    while stack:
        board = stack.pop()
        if rules.won(board):
            return True
        if (key := (*board.piles.values(), board.redeals)) not in seen:
            seen.add(key)
            stack += [rules.apply(board, move, None) for move in rules.moves(board)]
    return False


SMALL = tuple(card for card in kit.PACK if card.rank <= 4 and card.suit in "SH")
SHAPES = {
    "cells": lambda: kit.Patience(
        kit.tableau(
            kit.grid((0, 1), 2),
            up=4,
            lift=kit.sequence(kit.DOWN, kit.ALTERNATING),
            accept=kit.builds(kit.DOWN, kit.ALTERNATING) & kit.enough_room,
        ),
        kit.cells([(0, 0)]),
        kit.foundations(kit.grid((2, 0), 2)),
        pack=SMALL,
    ),
    "stock": lambda: kit.Patience(
        kit.tableau(kit.grid((0, 1), 2), down=[0, 2], up=1, accept=kit.builds(kit.DOWN)),
        kit.stock((0, 0), (1, 0), turn=3, passes=2),
        kit.foundations(kit.grid((3, 0), 2), lift=kit.one_card),
        pack=SMALL,
    ),
    "heap": lambda: kit.Patience(
        kit.tableau(kit.grid((0, 1), 2), up=2),
        kit.stock((0, 0), (1, 0), accept=kit.builds(kit.UP)),
        pack=SMALL,
        clear=True,
    ),
    "heap turned over": lambda: kit.Patience(
        kit.tableau(kit.grid((0, 1), 2), up=3),
        kit.stock((0, 0), (1, 0), passes=2, accept=kit.builds(kit.UP)),
        pack=SMALL,
        clear=True,
    ),
    "dealer": lambda: kit.Patience(
        kit.tableau(kit.grid((0, 1), 3), up=[1, 1, 3], accept=kit.builds(kit.DOWN, kit.SAME_SUIT)),
        kit.dealer((0, 0), 1),
        kit.foundations(kit.grid((3, 0), 2)),
        pack=SMALL,
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_verdicts_agree_with_a_plain_exhaustive_search(shape):
    rules, rng, results = SHAPES[shape](), Random(1), set()
    for _ in range(80):
        board = rules.start(lambda pack: tuple(rng.sample(pack, len(pack))))
        verdict = search.solve(rules, board, {}, lambda: False)
        assert verdict.result == ("win" if can_win(rules, board) else "loss")
        assert verdict.result == "loss" or analysis.wins(rules, board, verdict.line)
        results.add(verdict.result)
    assert results == {"win", "loss"}


def can_win_with(rules, board, chance, seen):
    if (key := (*board.piles.values(), board.redeals)) in seen:
        return False
    seen.add(key)
    ways = [(move, chance.ahead()) for move in rules.moves(board)]
    return rules.won(board) or any(
        can_win_with(rules, rules.apply(board, move, shuffle), shuffle, seen)
        for move, shuffle in ways
    )


def test_with_the_deal_known_the_search_sees_through_shuffles():
    rules = kit.Patience(
        kit.tableau(kit.grid((0, 1), 2), up=4, accept=kit.builds(kit.DOWN, kit.SAME_SUIT)),
        kit.redeal("Shuffle", kit.gather(each=4, shuffles=True), times=2),
        kit.foundations(kit.grid((2, 0), 2)),
        pack=SMALL,
    )
    solver, found = Solo("labellelucie").game.solver, set()
    for number in range(1, 40):
        board = rules.start(chance := Chance(numbered(SMALL, number)))
        verdict = analysis.solve(solver, rules, board, {}, 600, chance=chance)
        assert verdict.result == ("win" if can_win_with(rules, board, chance, set()) else "loss")
        found.add((verdict.result, verdict.line.count("redeal")))
    assert found >= {("win", 1), ("win", 2), ("loss", 0)}


def test_the_order_of_a_shuffle_to_come_is_that_of_the_shuffle():
    chance = Chance(numbered(kit.PACK, 7), 1)
    chance(SMALL)
    cards = [*SMALL, *SMALL[:3]]
    orders = [chance.order(later, len(cards)) for later in range(3)]
    assert [tuple(sorted(cards)[i] for i in order) for order in orders] == [
        chance(cards) for _ in orders
    ]


def test_a_kit_game_has_a_solver_without_asking():
    game = Solo("freecell", number=2)
    verdict = analysis.solve(game.game.solver, game.rules, game.board, {}, 600)
    assert game.play(*verdict.line).won


def test_piles_that_a_rule_of_the_game_tells_apart_are_not_merged():
    third = kit.Rule("Only the third.", lambda run, pile, board: run[0] == board.top("t3"))

    def rules(options):
        home = kit.Pile("f1", (0, 0), role=kit.Role.FOUNDATION, accept=third)
        columns = kit.tableau(kit.grid((0, 1), 3), up=[1, 0, 0], accept=kit.builds(kit.DOWN))
        return kit.Patience(columns, home, pack=kit.PACK[:1])

    assert solve(Solo(kit.solitaire("third", "Third", rules))).line == ("AC>t3", "AC>f")


def test_a_move_that_a_game_adds_by_overriding_is_searched():
    class Magic(kit.Patience):
        def moves(self, view):
            return ["magic"]

        def apply(self, state, move, shuffle):
            return state.move("t1", "f1", 52)

    parts = kit.tableau([(0, 1)], up=52), kit.foundations([(0, 0)])
    assert solve(Solo(kit.solitaire("m", "M", lambda options: Magic(*parts)))).line == ("magic",)


def test_a_win_that_needs_a_card_back_from_a_foundation_is_found():
    columns = {"t1": "#3S 4S", "t2": f"{suit('S', 13, 5)}", "t3": suit("H", 13, 6), "t4": "6C"}
    others = {"t5": suit("C", 13, 7), "t6": "KD", "t7": "QD"}
    home = {"f1": "AS 2S", "f2": suit("H", 1, 5), "f3": suit("C", 1, 5), "f4": suit("D", 1, 11)}
    game = Solo("klondike", **columns, **others, **home)
    assert game.play(*solve(game).line).won


def test_a_shuffle_still_to_come_is_never_a_loss():
    game = Solo("labellelucie", t1="QS KS", f1=suit("S", 1, 11))
    assert solve(game).result == "unknown"
    game.board = game.board._replace(redeals=2)
    assert solve(game).result == "loss"


def test_running_out_of_time_or_memory_is_not_a_loss(monkeypatch):
    assert solve(Solo("freecell", number=11982), polls=20).result == "unknown"
    monkeypatch.setattr(search, "MEMORY", 200_000)
    assert solve(Solo("freecell", number=11982)).result == "unknown"


@pytest.mark.parametrize(("hearts", "clubs"), [("t5", "t7"), ("t7", "t5")])
def test_two_suits_that_go_home_together_may_lie_in_either_order(hearts, clubs):
    piles = {hearts: suit("H", 13, 3), clubs: suit("C", 13, 1) + " 2H AH"}
    game = Solo("scorpion", f1=f"{suit('D')} {suit('S')}", **piles)
    (advice,) = game.coach.advise(game.view, Random(0))
    assert solve(game).line == (advice.move,)
    assert game.play(advice.move).won
