"""The kit's parts, each in the smallest game that shows it."""

from dataclasses import replace
from random import Random

import pytest

from kibitz.core import patience as kit
from kibitz.core.ai import analysis
from kibitz.core.patience import words
from kibitz.core.scene import Click, Drop
from tests.core.patience.boards import Solo, suit


def game(*parts):
    return kit.declare("mine", "Mine", *parts)


def hint(solo):
    return [advice.move for advice in solo.coach.advise(solo.view, Random(0))]


def test_a_second_group_is_numbered_on_and_its_rules_are_listed_apart():
    down = kit.foundations(base=kit.KING, step=kit.DOWN, start=True)
    solo = Solo(
        game(
            kit.packs(2),
            kit.tableau(4, up=20),
            kit.tableau(4, up=4),
            kit.foundations(start=True),
            down,
        )
    )
    assert solo.sizes("t") == [20] * 4 + [4] * 4
    assert [solo[f"f{n}"] for n in (1, 5, 8)] == ["AS", "KS", "KD"]
    page = solo.rules.explain()
    assert "**Foundation 1 to foundation 4.** The first card, an ace," in page
    assert "**Foundation 5 to foundation 8.** The first card, a king," in page


def test_packs_may_be_short_or_many_and_have_jokers():
    pack = kit.packs(3, suits="SH", ranks="A789", jokers=2)
    solo = Solo(game(pack, kit.tableau(2, up=13)))
    assert len(solo.rules.pack) == 26
    assert sum(card.rank == 0 for card in solo.rules.pack) == 2


def test_aces_may_be_high():
    high = game(
        kit.tableau(4, up=13, accept=kit.builds(kit.DOWN, ace_high=True)), kit.foundations(base=2)
    )
    solo = Solo(high, t1="AS", t2="KH", t3="2C", t4="AD", f1=suit("S", 2, 13))
    assert solo.moves == {"AS>f", "2C>f", "KH>t1", "KH>t4"}


def test_either_rule_will_do_and_a_pile_may_be_full():
    accept = (kit.builds(kit.UP) | kit.builds(kit.SAME_RANK)) & kit.holds(2)
    solo = Solo(game(kit.tableau(4, up=13, accept=accept)), t1="5S", t2="5H", t3="6C", t4="2D 6D")
    assert solo.moves == {"5S>t2", "5H>t1", "6C>t1", "6C>t2", "6D>t1", "6D>t2", "6D>t3"}
    assert solo.why("6C>t4") == "The 6♣ cannot go there. A pile holds 2 cards at most."


def test_a_rule_of_ones_own_sees_where_the_cards_come_from():
    rightwards = kit.Rule("Move to the right.", lambda run, pile, board: run.source < pile)
    solo = Solo(game(kit.tableau(2, up=26, accept=rightwards)), t1="5S", t2="9H")
    assert solo.moves == {"5S>t2"}
    assert solo.why("9H>t1") == "The 9♥ cannot go there. Move to the right."


@pytest.mark.parametrize(("neighbours", "moves"), [(kit.TOUCHING, 2), (kit.IN_LINE, 4)])
def test_neighbours_on_a_grid(neighbours, moves):
    pairs = kit.pairs(kit.builds(kit.SAME_RANK) & kit.comes_from(neighbours))
    square = game(kit.tableau(kit.grid((0, 0), 3, 3), up=1, fan=None), kit.talon(), pairs)
    assert len(Solo(square, t1="5S", t3="5H", t9="5C", t8="9D", t4="9S").moves) == moves


def test_counters_are_part_of_the_position():
    board = kit.Board({}).counted(lives=3).counted(coins=1)
    assert (board.counter("lives"), board.counter("other")) == (3, 0)
    assert board.put({"t1": ()}).counted(lives=0, coins=0) == kit.Board({"t1": ()})


@pytest.mark.parametrize(("rule", "allowed"), [(kit.enough_room, True), (kit.room_to_move, False)])
def test_an_empty_column_that_takes_only_kings_gives_no_room(rule, allowed):
    accept = kit.builds(kit.DOWN) & kit.starts(kit.KING) & rule
    columns = kit.tableau(4, up=13, lift=kit.sequence(kit.DOWN), accept=accept)
    solo = Solo(game(columns, kit.Pile("coffer", role=kit.Role.RESERVE)), t1="8S 7S", t2="9H")
    assert ("8S>t2" in solo.moves) == allowed


def test_a_foundation_that_offers_a_choice_takes_no_card_unasked():
    either_way = kit.builds(kit.EITHER_WAY, wrap=True)
    hole = kit.Pile("f1", role=kit.Role.FOUNDATION, start=(kit.Card("AS"),), accept=either_way)
    solo = Solo(game(kit.tableau(17, up=3), hole), t1="2H", t2="KC", f1="AS")
    assert solo.coach.automatic(solo.view) is None
    any_suit = game(kit.tableau(4, up=13), kit.foundations(4, match=kit.ANY_SUIT))
    solo = Solo(any_suit, t1="2H", f1="AS")
    assert solo.coach.automatic(solo.view) is None
    solo = Solo(any_suit, t1="AH")
    assert solo.coach.automatic(solo.view) == "AH>f"


def test_no_card_goes_home_unasked_where_that_would_change_the_redeal():
    solo = Solo("cruel", t1="2S", f1="AS", f2="AH", f3="AC", f4="AD")
    assert solo.moves == {"2S>f", "redeal"}
    assert solo.coach.automatic(solo.view) is None


def test_the_search_keeps_the_batch_for_a_rule_that_reads_it():
    second = kit.Rule("Only after the second turn.", lambda run, pile, board: board.batch == 1)
    small = game(kit.packs(suits="S", ranks="A2"), kit.stock(), kit.foundations(1, also=second))
    solo = Solo(small, stock="#AS #2S")
    verdict = analysis.solve(small.solver, solo.rules, solo.board, {}, 60)
    assert verdict.line == ("draw", "draw", "AS>f", "2S>f")


def test_hints_follow_a_games_own_measure_of_progress():
    @kit.aim("Get three cards to the last pile.", 3)
    def gathered(board):
        return len(board.cards("t4"))

    solo = Solo(game(kit.tableau(4, up=13, accept=kit.one_card), gathered), t1="2S 3S", t2="9H")
    for _ in range(3):
        solo.play(*hint(solo))
    assert (solo.won, solo.scores) == (True, {"points": 3})


def test_a_subclass_with_only_an_aim_of_its_own_still_gets_hints():
    class Squeeze(kit.Patience):
        def won(self, board):
            return sum(map(bool, board.piles.values())) == 1

    onto = kit.Rule("Any pile.", lambda run, pile, board: bool(board.cards(pile)))
    row = kit.tableau(52, up=1, lift=kit.whole_pile, accept=onto, fan=None)
    assert hint(Solo(kit.solitaire("mine", "Mine", lambda options: Squeeze(row))))


@pytest.mark.parametrize("name", ["accordion", "gaps", "maze", "firstlaw"])
def test_the_first_hint_moves_a_card_if_one_can_move(name):
    solo = Solo(name, number=4)
    assert (">" in hint(solo)[0]) == any(">" in move for move in solo.moves)


def test_the_draw_may_go_on_top_of_its_own_fan_once():
    solo = Solo("labellelucie", {"draw": True}, t6="4H 9C 5H", t7="7D 2C 8D")
    assert solo.why("4H>t6") == "The 4♥ is there already."
    solo.board = solo.board._replace(redeals=2)
    assert solo.means(Drop("t6", 0, "t6")) == solo.means(Click("t6", 0)) == "4H>t6"
    assert solo.play("4H>t6")["t6"] == "9C 5H 4H"
    assert solo.moves == set()


def test_a_button_has_its_actions_title_or_else_its_name():
    untitled = kit.Action("peek", "Look", kit.filled("stock"), lambda board, shuffle: board)
    assert words.button(untitled) == "Peek"
    assert words.button(replace(untitled, title="Spicken")) == "Spicken"
