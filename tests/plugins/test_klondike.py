import pytest

from kibitz.core.scene import Click, Drop, Lift
from tests.core.patience.boards import Solo, game_of, suit


def klondike(options=None, **piles):
    return Solo("klondike", options, **piles)


def test_seven_columns_get_one_to_seven_cards_with_the_last_face_up():
    game = klondike()
    assert game.sizes("t") == [1, 2, 3, 4, 5, 6, 7]
    assert game.sizes("stock") == [24]
    for n in range(1, 8):
        assert [card.face_up for card in game.board.cards(f"t{n}")] == [False] * (n - 1) + [True]


def test_columns_build_down_in_alternating_colours():
    game = klondike(t1="7H", t2="8S", t3="8D", t4="9C", t5="6C")
    assert game.moves == {"7H>t2", "8D>t4", "6C>t1"}
    assert game.why("7H>t3") == "The 7♥ needs a black 8."


def test_a_run_can_be_split_anywhere():
    game = klondike(t1="9S 8H 7C 6D", t2="8D").play("7C>t2")
    assert (game["t1"], game["t2"]) == ("9S 8H", "8D 7C 6D")


def test_only_a_king_fills_an_empty_column():
    game = klondike(t1="#2C KS QH", waste="QD")
    assert game.why("QD>t2") == "An empty pile here needs a king, not the Q♦."
    assert game.play("KS>t2")["t2"] == "KS QH"


def test_a_freed_card_turns_over_in_the_same_move():
    assert klondike(t1="#3C #2C 7H", t2="8S").play("7H>t2")["t1"] == "#3C 2C"


def test_foundations_build_up_by_suit_from_the_ace():
    game = klondike(t1="2H", t2="AH", t3="2S", t4="3H")
    assert {move for move in game.moves if move.endswith("f")} == {"AH>f"}
    assert game.play("AH>f").why("3H>f") == "The 3♥ needs the 2 of hearts."
    assert game.play("2H>f")["f2"] == "AH 2H"


def test_not_even_an_ace_is_forced_home():
    assert klondike(t1="#AS 7H", t2="8S").play("7H>t2")["t1"] == "AS"


def test_the_top_card_of_a_foundation_may_come_back():
    game = klondike(f2="AH 2H 3H", t1="4S", t2="3C")
    assert "covered" in game.why("2H>t2")
    assert game.play("3H>t1")["t1"] == "4S 3H"


def test_the_last_card_home_wins():
    game = klondike(f1=suit("S"), f2=suit("H"), f3=suit("C"), f4=suit("D", 1, 12), t1="KD")
    assert not game.won
    assert game.play("KD>f").won
    assert not game.moves


@pytest.mark.parametrize(
    ("stock", "turned", "redeals"),
    [
        ("draw1-pass1", 1, 0),
        ("draw1-unlimited", 1, 9),
        ("draw3-pass3", 3, 2),
        ("draw3-unlimited", 3, 9),
    ],
)
def test_the_stock_option_sets_the_batch_and_the_passes(stock, turned, redeals):
    game = klondike({"stock": stock})
    first, made = game["stock"], 0
    assert game.play("draw").sizes("waste") == [turned]
    assert game.why("redeal")
    while made < 9 and "redeal" in game.play(*["draw"] * (game.sizes("stock")[0] // turned)).moves:
        assert game.play("redeal")["stock"] == first
        made += 1
    assert made == redeals


def test_three_cards_and_three_passes_are_the_default():
    assert (klondike().rules.turns, klondike().rules.passes) == (3, 3)


def test_a_last_batch_may_be_short():
    assert klondike(stock="#2C #3C #4C #5C").play("draw", "draw")["waste"] == "5C 4C 3C 2C"


def test_a_batch_lies_fanned_and_its_top_card_frees_the_next():
    game = klondike(stock="#AS #AH #9C", waste="5D").play("draw")
    assert list(game.layout.scene(game.view).piles["waste"].spread) == [2, 3]
    assert game.why("AH>f") == "The A♥ is covered by the A♠."
    assert "AH>f" in game.play("AS>f").moves


def test_the_table_shows_the_passes():
    game = klondike(waste="5D").play("redeal")
    assert "1 more pass" in [getattr(i, "text", "") for i in game.layout.scene(game.view).items]


def test_the_score_follows_from_the_position():
    assert klondike().scores == {"points": 0, "money": -52}
    game = klondike(f2="AH", t1="3S 2H").play("2H>f", "2H>t1", "2H>f")
    assert game.scores == {"points": 2, "money": -42}


@pytest.mark.parametrize(("scoring", "score"), [("none", None), ("points", 0), ("money", -52)])
def test_the_scoring_option_picks_the_score(controller, scoring, score):
    controller.set_options(game_of("klondike"), {"scoring": scoring})
    assert controller.deal(game_of("klondike"), 1).play.score() == score


def test_a_drop_on_any_foundation_finds_the_right_one():
    game = klondike(t1="AD")
    assert game.play(game.means(Drop("t1", 0, "f1")))["f4"] == "AD"


@pytest.mark.parametrize("click", [Click("t1", 0, right=True), Click("t1", 1, double=True)])
def test_a_right_or_double_click_sends_the_top_card_home(click):
    assert klondike(t1="2S AD").means(click) == "AD>f"


def test_picking_any_card_pulls_a_buried_one_out():
    piles = {"t1": "#2C #9D 5S", "t2": "8S", "waste": "7H 3C"}
    assert klondike(**piles).why("7H>t2")
    game = klondike({"pick_any": True}, **piles).play("7H>t2")
    assert game["waste"] == "3C"
    assert game.play(game.means(Lift("t1", 0)))["t1"] == "2C #9D 5S"


def test_dropping_anywhere_sets_aside_the_rules_for_placing():
    game = klondike({"drop_anywhere": True}, t1="7H", t2="2D", t3="9S", waste="5C 4C")
    assert game.play("7H>t2", "9S>f")["t2"] == "2D 7H"
    assert game.scores["points"] == 1
    assert game.why("5C>t1")


def test_only_a_move_that_needs_a_cheat_marks_the_game(controller):
    game = game_of("klondike")
    controller.set_options(game, {"drop_anywhere": True})
    table = controller.deal(game, 1)
    table.move("AH>f")
    assert "cheated" not in table.play.flags
    table.move("QH>t2")
    table.undo()
    assert "cheated" in controller.past(table.id).last.flags
    assert "drop_anywhere" not in controller.profile.preferred("klondike")
