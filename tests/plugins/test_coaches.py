import re
from random import Random

import pytest

from kibitz.core.game import Advice
from tests.core.patience.boards import Solo
from tests.plugins.plain import RULE_SETS, Solitaire, cards, klondike_board

REASONS = {
    "See what the stock holds.",
    "The X is worth playing when it comes up.",
    "It frees the X to go home.",
    "No other card needs it.",
    "It turns up a card.",
    "It helps to move the X and turn up a card.",
    "It makes way for the X.",
    "It empties a column.",
    "It thins out the stock.",
    "Nothing on the table is worth playing yet.",
    "It is a step towards getting the X to a corner.",
    "It is a step towards getting the X off the discards.",
    "It builds up a corner.",
    "It keeps the X from being buried.",
}


def follow(game, state):
    """The position where the hints end. None may be illegal, unexplained or a repetition."""
    coach, rules, seen = game.game.coach(game.rules), game.rules, set()
    while not rules.won(state) and (advice := coach.advise(view := rules.view(state, 0), Random())):
        position = (*state.piles.values(), state.redeals, state.known)
        assert position not in seen
        assert rules.refusal(view, advice[0].move) is None
        assert re.sub(r"\w+[♣♦♥♠]", "X", advice[0].why) in REASONS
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


@pytest.mark.parametrize(
    ("name", "piles", "move", "why"),
    [
        ("klondike", {"t1": "#5C AH"}, "AH>f", "No other card needs it."),
        ("klondike", {"t1": "#5C 7H", "t2": "8S"}, "7H>t2", "It turns up a card."),
        ("fourcorners", {"f1": "5S", "t1": "6S"}, "6S>f", "It builds up a corner."),
    ],
)
def test_a_hint_gives_the_reason_for_its_move(name, piles, move, why):
    game = Solo(name, **piles)
    assert game.coach.advise(game.view, Random()) == [Advice(move, why)]
