import pickle
from dataclasses import replace

import pytest

from kibitz.core import patience as kit
from kibitz.core import testing
from kibitz.core.scene import Click, Drop
from tests.core.patience.boards import Solo


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: kit.Patience(kit.tableau([(0, 0)], up=50)), "dealt 50 cards of a pack of 52"),
        (lambda: kit.Patience(kit.tableau([(0, 0)], up=53), kit.dealer((1, 0), 1)), "dealt 53"),
        (lambda: kit.Patience(kit.Pile("a"), kit.Pile("a")), "two piles are called"),
        (lambda: kit.Patience(kit.Pile("f", (0, 0), up=52)), "cannot be called 'f'"),
        (lambda: kit.Patience(kit.Pile("My pile", (0, 0), up=52)), "cannot be called"),
        (lambda: kit.Patience(kit.Pile("a", (0, 0), up=52, under=("b",))), "b, which is no pile"),
        (lambda: kit.Patience(kit.Pile("a", (0, 0), up=52), order=["a"]), "`order` must name"),
        (lambda: kit.tableau(kit.grid((0, 0), 3), up=[1, 2]), "2 counts of cards are given for 3"),
        (lambda: kit.tableau(7, overlap=True), "a list of places"),
        (lambda: kit.tableau((1.5, 0)), r"place of t1 must be \(column, row\), not 1.5"),
        (lambda: kit.tableau([(0, 0)], fan="up"), "`fan` is None or one of"),
        (lambda: kit.Pile("a", (0, 0), role="cell"), "role of a must be a kit.Role"),
        (lambda: kit.tableau([(0, 0)], accept=kit.builds), "`accept` of t1 must be a rule"),
        (lambda: kit.Pile("a", (0, 0), lift=lambda *_: True), "`lift` of a must be a rule"),
        (lambda: kit.Action("go", "Go", bool, max), "`ready` of go must be a rule"),
        (lambda: kit.one_card & kit.starts, "follows `&` must be a rule.*not 'starts'"),
        (lambda: kit.builds(kit.ALTERNATING, kit.DOWN), "the steps come first"),
        (lambda: kit.rule(lambda *_: True), "give a sentence.*@kit.rule"),
        (lambda: kit.forced(lambda board: board), "give a sentence.*@kit.forced"),
        (lambda: kit.Patience(kit.Pile("a", (0, 0), up=52), kit.stock), "'stock' is no part"),
        (lambda: kit.Patience(kit.tableau([(0, 0)]), kit.dealer((1, 0), 2)), "draw needs t2"),
        (lambda: kit.solitaire("a", "A", lambda options: None), "function that returns"),
        (lambda: kit.solitaire("a", "A", kit.Patience(kit.dealer((0, 0), 0))), "a function"),
        (lambda: kit.Board({"t1": ()}).top("t5"), "no pile is called 't5', only t1"),
        (lambda: kit.Board({"t1": ()}).move("t1", "f"), "no pile is called 'f'"),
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
    assert game.rules.explain().splitlines()[1] == (
        "- **Tableau.** The 2 columns are dealt 52 cards, all face up."
        " Only one card moves at a time. Only red cards go here."
    )


def two_columns(accept, **piles):
    columns = kit.tableau(kit.grid((0, 0), 2), up=26, accept=accept)
    return Solo(kit.solitaire("two", "Two", lambda options: kit.Patience(columns)), **piles)


@pytest.mark.parametrize(
    ("top", "refusal"),
    [("8H", "The 7♠ cannot go there. That is black."), ("2H", "The 7♠ needs an 8.")],
)
def test_a_refusal_names_the_card_whichever_joined_rule_fails(top, refusal):
    red = kit.Rule("Red only.", lambda run, pile, board: run[0].red, lambda *_: "That is black.")
    assert two_columns(kit.builds(kit.DOWN) & red, t1="7S", t2=top).why("7S>t2") == refusal


@pytest.mark.parametrize(
    ("accept", "ending"),
    [
        (kit.one_card & kit.no_spaces, "An empty pile stays empty."),
        (replace(kit.one_card & kit.no_spaces, text="No gaps"), "No gaps."),
    ],
)
def test_the_rules_page_takes_joined_rules_apart_unless_they_were_reworded(accept, ending):
    page = two_columns(accept).rules.explain()
    assert page.endswith(f"all face up. Only one card moves at a time. {ending}")


@pytest.mark.parametrize(
    ("changes", "tip"),
    [({}, "Click to turn a card from the stock."), ({"text": "Peek"}, "Peek: click here.")],
)
def test_the_tip_of_a_stock_follows_the_text_of_its_move(changes, tip):
    stock, waste, draw, _ = kit.stock((0, 0), (1, 0))
    rules = kit.Patience(kit.tableau([(0, 1)], up=1), stock, waste, replace(draw, **changes))
    game = Solo(kit.solitaire("peek", "Peek", lambda options: rules))
    assert game.layout.scene(game.view).piles["stock"].tip == tip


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


def by_steps(options):
    """Two foundations in any suit, one by ones and one by twos."""
    homes = [
        kit.Pile(
            f"f{n}",
            (n + 1, 0),
            role=kit.Role.FOUNDATION,
            lift=kit.one_card,
            accept=kit.one_card & kit.builds((n,), wrap=True),
        )
        for n in (1, 2)
    ]
    return kit.Patience(
        homes, kit.cells(kit.grid((0, 1.1), 3), filled=2), kit.stock((0, 0), (1, 0))
    )


def test_the_player_chooses_between_foundations_that_differ():
    steps = kit.solitaire("steps", "Steps", by_steps)
    game = Solo(steps, f1="3S", f2="2C", c1="4D", c2="9H", c3="KH")
    assert game.moves == {"4D>f1", "4D>f2"}
    assert game.why("4D>f") == "Say which foundation the 4♦ goes to: f1, f2."
    assert game.means(Drop("c1", 0, "f2")) == "4D>f2"
    assert game.coach.automatic(game.view) is None
    assert game.play("4D>f2")["f2"] == "2C 4D"
    game = Solo(steps, f1="8S", f2="2C", c1="4D")
    assert game.means(Click("c1", 0, right=True)) == "4D>f2"
    testing.assert_conforms(steps, games=2)


def test_cells_can_start_filled():
    assert Solo(kit.solitaire("steps", "Steps", by_steps)).sizes("c") == [1, 1, 0]


@pytest.mark.parametrize("aim", ["Leave only the aces.", None])
def test_the_rules_page_gives_no_aim_but_the_games_own(aim):
    class Odd(kit.Patience):
        def won(self, board):
            return False

    Odd.won.__doc__ = aim
    lines = Odd(kit.tableau([(0, 0)], up=52)).explain().splitlines()
    assert [line for line in lines if "Aim" in line] == ([f"- **Aim.** {aim}"] if aim else [])


def test_a_plugins_refusal_that_names_a_card_stands_as_it_is():
    never = kit.Rule("No.", lambda *_: False, lambda run, *_: f"Not the {run[0].label}.")
    assert two_columns(never, t1="7S", t2="8H").why("7S>t2") == "Not the 7♠."
