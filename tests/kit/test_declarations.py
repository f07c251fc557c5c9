import pickle

import pytest

from kibitz.core import patience as kit
from tests.kit.boards import Solo


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: kit.Patience(kit.tableau([(0, 0)], up=50)), "dealt 50 cards of a pack of 52"),
        (lambda: kit.Patience(kit.tableau([(0, 0)], up=53), kit.dealer((1, 0), 1)), "dealt 53"),
        (lambda: kit.Patience(kit.cells([(0, 0)]), kit.cells([(1, 0)])), "two piles are called"),
        (lambda: kit.Patience(kit.Pile("f", (0, 0), up=52)), "cannot be called 'f'"),
        (lambda: kit.Patience(kit.Pile("My pile", (0, 0), up=52)), "cannot be called"),
        (lambda: kit.Patience(kit.Pile("a", (0, 0), up=52, under=("b",))), "b, which is no pile"),
        (lambda: kit.Patience(kit.Pile("a", (0, 0), up=52), order=["a"]), "`order` must name"),
        (lambda: kit.tableau(kit.grid((0, 0), 3), up=[1, 2]), "2 counts of cards are given for 3"),
    ],
)
def test_a_mistake_in_a_declaration_is_named(declare, message):
    with pytest.raises(ValueError, match=message):
        declare()


def test_a_rule_gives_both_the_refusal_and_the_rules_page():
    @kit.rule("Only red cards go here.")
    def red(run, pile, board):
        return run[0].red

    columns = kit.tableau(kit.grid((0, 0), 2), up=26, accept=red)
    game = Solo(
        kit.solitaire("red", "Red", lambda options: kit.Patience(columns)), t1="7S", t2="2H"
    )
    assert game.moves == {"2H>t1"}
    assert game.why("7S>t2") == "The 7♠ cannot go there. Only red cards go here."
    assert "Only red cards go here." in game.rules.explain()


def test_twins_are_told_apart_by_their_place():
    game = Solo("spider", t1="7S 8S 7S", t2="8S")
    assert game.why("7S>t2") == "Say where the 7♠ is: 7S@t1.1 or 7S@t1."
    assert game.play("7S@t1>t2")["t1"] == "7S 8S"


def test_a_view_pickles_without_its_rules():
    view = Solo("yukon").view
    assert pickle.loads(pickle.dumps(view)) == view


def test_the_stock_is_hidden_until_it_has_been_seen():
    game = Solo("canfield")
    assert set(game.view.cards("stock")) == {"??"}
    game.play(*["draw"] * 12, "redeal")
    assert game.view.cards("stock") == game.board.cards("stock")
    assert set(game.layout.scene(game.view).piles["stock"].cards) == {"??"}
