from kibitz.core.cards import PACK
from kibitz.core.play.shuffle import numbered
from kibitz.core.scene import Click, Command, Drop
from tests.core.patience.boards import Solo, cards, suit


def corners(options=None, f1="5S", **piles):
    return Solo("fourcorners", options, f1=f1, **piles)


def dealt(first):
    game = Solo("fourcorners")
    game.board = game.rules.start(lambda pack: tuple(dict.fromkeys(cards(first) + pack)))
    return game


def test_five_cards_go_to_the_cross_and_the_sixth_starts_a_foundation():
    game, pack = Solo("fourcorners"), numbered(PACK, 1)
    assert [game[name] for name in ("t1", "t2", "t3", "t4", "t5", "f1")] == list(pack[:6])
    assert game.sizes("stock") == [46]
    assert game.board.top("stock").up == pack[6]


def test_foundations_build_up_by_suit_with_the_ace_after_the_king():
    game = corners(f1="QS KS", t1="AS", t2="AH")
    assert game.why("AH>f")
    assert game.play("AS>f")["f1"] == "QS KS AS"


def test_thirteen_cards_on_each_foundation_win():
    full = {f"f{n}": f"{suit(s, 5, 13)} {suit(s, 1, 4)}" for n, s in enumerate("SHCD", 1)}
    game = corners(**full | {"f4": full["f4"][:-3], "t1": "4D"})
    assert not game.won
    assert game.play("4D>f").won


def test_no_card_leaves_a_foundation():
    game = corners(f1="5S 6S", t1="7H")
    assert game.why("6S>t1") == "The 6♠ cannot move. No card leaves foundation 1."


def test_a_card_of_the_starting_rank_goes_home_with_the_deal():
    game = dealt("5H 9C 5D JS 2S 5S")
    assert [game[name] for name in ("f1", "f2", "f3", "t1", "t3")] == ["5S", "5H", "5D", "", ""]


def test_a_card_of_the_starting_rank_goes_home_as_it_is_turned():
    game = corners(stock="#9C #5D").play("draw")
    assert (game["f2"], game["waste"]) == ("5D", "")


def test_piles_build_down_in_any_suit_one_card_at_a_time():
    game = corners(t1="9H", t2="TH", t3="JC").play("9H>t2")
    assert game.why("TH>t3") == "The 10♥ is covered by the 9♥."
    assert game.why("JC>t2") == "The J♣ needs a queen."


def test_a_king_goes_on_an_ace_only_with_wrap():
    assert corners(t1="KH", t2="AS").why("KH>t2") is None
    assert corners({"wrap": False}, t1="KH", t2="AS").why("KH>t2")


def test_any_card_may_fill_an_empty_pile_and_none_does_unasked():
    game = corners(t1="9H", t2="TH", waste="2C", stock="#3C").play("9H>t2")
    assert game["t1"] == ""
    assert {"9H>t1", "2C>t1"} <= game.moves


def test_the_deck_turns_once_through_and_only_the_top_discard_plays():
    game = corners(stock="#9C #2D").play("draw", "draw")
    assert game.why("2D>t1") == "The 2♦ is covered by the 9♣."
    assert (game.why("draw"), game.why("redeal")) == ("The stock is empty.", "There is no redeal.")


def test_the_starter_scores_from_the_outset_by_count_and_by_value():
    assert dealt("2H 9C 3D JS 2S QS").scores == {"count": 1, "value": 12}
    assert corners(f1="QS KS", t1="AS").play("AS>f").scores == {"count": 3, "value": 26}


def test_a_click_prefers_a_foundation_then_a_pile_with_cards():
    game = corners(t1="6S", t3="7H", t4="6D")
    assert game.means(Click("t1", 0)) == "6S>f"
    assert game.means(Click("t4", 0)) == "6D>t3"
    assert game.means(Click("t3", 0)) == "7H>t5"


def test_a_click_on_the_deck_or_a_drag_to_the_discards_turns_a_card():
    game = corners(stock="#9C")
    assert game.means(Click("stock", 0)) == game.means(Drop("stock", 0, "waste")) == "draw"


def test_a_right_click_undoes_and_with_shift_redoes():
    assert corners().means(Click("", right=True)) is Command.UNDO
    assert corners().means(Click("t1", right=True, shift=True)) is Command.REDO


def test_the_watchdog_ignores_moves_between_piles():
    full = {"t1": "9H", "t2": "TH", "t3": "2C", "t4": "2D", "t5": "2H"}
    for more, open_ in [({}, False), ({"stock": "#KD"}, True), ({"waste": "8C"}, True)]:
        game = corners(**full | more)
        assert game.coach.plays_open(game.view) is open_
