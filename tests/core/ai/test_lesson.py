"""The review's lesson: the move that mattered, and mistake or bad luck."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from kibitz.core import patience as kit
from kibitz.core.ai import analysis, lesson
from kibitz.core.ai.lesson import Sight, Teacher, Turn
from kibitz.core.patience import search, unseen
from kibitz.core.play.shuffle import Chance
from tests.core.patience.boards import Solo, cards
from tests.plugins.plain import Solitaire


def frozen():
    return 0


def taught(rules, board, move, line, **changes):
    """By the plain search, with no hurry."""
    solver = replace(Solo("golf").game.solver, solve=search.solve, foresee=search.solve, **changes)
    turn = Turn(board, Chance(rules.pack, 1), move)
    assert analysis.wins(rules, board, line, turn.chance)
    assert search.solve(rules, rules.apply(board, move, None), {}, bool, turn.chance).line == ()
    found = Teacher(solver, rules, {}, turn, clock=frozen).teach(line, 1)
    assert found.line[: len(found.lead)] == found.lead
    assert analysis.wins(rules, board, found.line, turn.chance)
    return found


def table(*parts, **piles):
    """Cards go home by suit, or else to the one cell."""
    pack = tuple(card.up for text in piles.values() for card in cards(text))
    columns = kit.tableau(kit.grid((0, 2), 3), down=[1, 0, 0], up=[0, 1, len(pack) - 2])
    homes = kit.foundations(kit.grid((3, 0), len({card.suit for card in pack})))
    rules = kit.Patience(columns, homes, *(parts or [kit.stock((0, 0), (1, 0))]), pack=pack)
    return rules, kit.Board({name: cards(piles.get(name, "")) for name in rules.piles})


def test_a_harmless_first_move_is_not_the_one_that_mattered():
    game = Solitaire("klondike", {"stock": "draw3-pass3"})
    states = game.states(game.deal(2426773718), ["draw"] * 8 + ["redeal", "draw", "draw"])
    won, lost = (game.solve(state) for state in states[-2:])
    assert (won.line[0], lost.result) == ("AH>f", "loss")
    turn = Turn(states[-2], Chance(game.rules.pack, 1), "draw")
    solver = replace(game.solver, imagine=None)
    found = Teacher(solver, game.rules, game.options, turn, clock=frozen).teach(won.line, 1)
    assert (found.lead, found.sight) == (("AD>f",), None)


BURIED = {"t1": "AH", "t2": "AS", "t3": "2H", "waste": "2S", "stock": "#3S"}


def test_the_lead_keeps_the_moves_that_the_one_that_mattered_needs():
    line = ("AH>f", "AS>f", "2H>f", "2S>f", "draw", "3S>f")
    found = taught(*table(**BURIED), "draw", line)
    assert (found.lead, found.sight) == (("AS>f", "2S>f"), Sight("mistake"))


def test_a_game_that_is_all_in_sight_needs_no_way_to_imagine_it():
    rules, board = table(kit.cells([(0, 0)]), t1="AS 2S", t2="4S", t3="3S")
    line = ("2S>c1", "AS>f", "2S>f", "3S>f", "4S>f")
    assert taught(rules, board, "4S>c1", line, imagine=None).sight == Sight("mistake")


def test_burying_a_card_that_could_go_home_is_a_mistake_in_sight():
    rules, board = table(t1="AH", t2="2H", t3="3H", waste="AS", stock="#4S #3S #2S")
    line = ("AS>f", "AH>f", "2H>f", "3H>f", "draw", "2S>f", "draw", "3S>f", "draw", "4S>f")
    sight = taught(rules, board, "draw", line).sight
    assert (sight.fault, sight.deals, sight.played) == ("mistake", lesson.SAMPLES, 0)
    assert sight.better > lesson.SAMPLES / 2


def test_a_guess_between_equal_chances_is_no_mistake():
    """The ace lies under one of two cards, and only one of them can go to the cell."""
    rules, board = table(kit.cells([(0, 0)]), t1="#AS 2S", t2="#4S 3S")
    sight = taught(rules, board, "3S>c1", ("2S>c1", "AS>f", "2S>f", "3S>f", "4S>f")).sight
    assert sight.fault != "mistake"
    assert sight.played + sight.better == sight.deals == lesson.SAMPLES
    assert min(sight.played, sight.better) > lesson.SAMPLES / 3


def test_a_win_that_needs_the_cards_to_lie_just_so_is_bad_luck():
    rules, board = table(kit.cells([(0, 0)]), t1="#7S #6S #5S #4S #3S #AS 2S", t2="8S")
    line = ("2S>c1", *[f"{rank}S>f" for rank in "A2345678"])
    sight = taught(rules, board, "8S>c1", line).sight
    assert (sight.fault, sight.played) == ("luck", 0)


def test_seen_cards_stay_put_and_the_view_never_changes():
    game = Solo("klondike", {"stock": "draw3-pass3"})
    undone = Solo("klondike", {"stock": "draw3-pass3"}).play("draw").board
    boards = list(islice(unseen.imagine(game.rules, game.board, [undone], Random(1)), 20))
    assert all(game.rules.view(board, 0) == game.view for board in boards)
    assert all(sorted(game.rules.cards(board)) == sorted(kit.PACK) for board in boards)
    assert {board.piles["stock"][-3:] for board in boards} == {game.board.piles["stock"][-3:]}
    assert len({board.piles["stock"][-4] for board in boards}) > 5
    assert len({board.piles["t7"] for board in boards}) == 20


def test_a_review_knows_what_was_seen_in_undone_moves_but_not_before_a_shuffle(controller):
    table = controller.deal(controller.registry.game("labellelucie"), 1)
    deal = table.play.step.state
    table.move("redeal")
    shuffled = table.play.step.state
    table.move("redeal")
    assert [turn.seen for turn in controller.past(table.id).turns()[:2]] == [[deal], [shuffled]]
    table = controller.deal(controller.registry.game("klondike"), 1)
    table.move(["draw", "draw"])
    glimpsed = table.play.step.state
    table.undo()
    table.move("AS>f")
    first, *_later = controller.past(table.id).turns()
    assert (first.move, glimpsed in first.seen) == ("AS>f", True)


@pytest.mark.parametrize(
    ("gains", "losses", "alike", "undecided", "fault"),
    [
        (30, 5, 65, 0, "mistake"),
        (3, 0, 7, 0, "unclear"),
        (8, 0, 392, 0, "luck"),
        (12, 9, 79, 0, "unclear"),
        (2, 10, 88, 0, "luck"),
        (0, 0, 100, 0, "luck"),
        (0, 0, 10, 0, "unclear"),
        (0, 0, 70, 30, "unclear"),
        (0, 0, 0, 0, "unclear"),
    ],
)
def test_only_a_clear_difference_is_a_finding(gains, losses, alike, undecided, fault):
    results = {("loss", "win"): gains, ("win", "loss"): losses, ("win", "win"): alike}
    assert lesson.judged(Counter(results | {("unknown", "win"): undecided})).fault == fault
