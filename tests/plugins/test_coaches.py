from random import Random

import pytest

from tests.plugins.plain import RULE_SETS, Solitaire, cards, klondike_board


def follow(game, state):
    """The position where the hints end. None may be illegal, unexplained or a repetition."""
    coach, rules, seen = game.game.coach(game.rules), game.rules, set()
    while not rules.won(state) and (advice := coach.advise(view := rules.view(state, 0), Random())):
        position = (*state.piles.values(), state.redeals, state.known)
        assert position not in seen
        assert rules.refusal(view, advice[0].move) is None
        assert 0 < len(advice[0].why) < 80
        seen.add(position)
        state = rules.apply(state, advice[0].move, tuple)
    return state


@pytest.mark.parametrize(("name", "options"), RULE_SETS, ids=str)
def test_hints_end_in_a_win_or_in_no_advice(name, options):
    game = Solitaire(name, options)
    for number in range(1, 11):
        end = follow(game, game.deal(number))
        assert game.rules.won(end) or game.solve(end, 0.2).result != "win"


def test_hints_take_a_card_back_when_nothing_else_helps():
    game = Solitaire("klondike", {"stock": "draw3-unlimited"})
    piles = ["#QC #TH JH", "KH", "KS QH", "KC", "", "", ""]
    assert game.rules.won(follow(game, klondike_board((12, 9, 11, 13), map(cards, piles))))


def test_a_dead_stock_is_not_turned_for_ever():
    game = Solitaire("klondike", {"stock": "draw1-unlimited"})
    piles = ["#KS #KC #KH #QC #QS #TH JH", "", "", "", "", "", ""]
    board = klondike_board((11, 9, 11, 13), map(cards, piles), stock=cards("QH"))
    end = follow(game, board)
    assert end.cards("waste") == cards("QH")
    assert game.game.coach(game.rules).advise(game.rules.view(end, 0), Random()) == []


def test_hints_go_on_after_a_cheat():
    game = Solitaire("klondike", {"stock": "draw3-pass3"})
    board = klondike_board((12, 12, 13, 13), map(cards, ["KS KH", "", "", "", "", "", ""]))
    [advice, *_] = game.game.coach(game.rules).advise(board, Random())
    assert advice.move == "KH>f"
