"""The games that no other program could check, and what the playouts leave out."""

import pytest

from kibitz.core.scene import Click
from kibitz.plugins.solitaires.poker import hand
from tests.core.patience.boards import MORE, SOLITAIRES, Solo, cards, game_of


def test_hamilton_offers_three_cards_and_waits_for_one_to_be_taken():
    game = Solo("hamilton")
    first = game["waste"]
    assert game.moves == {"decline", f"{first}>f"}
    game.play("decline", "decline")
    assert game["stock"].split()[1] == f"#{first}"
    (take,) = game.moves
    assert "draw" in game.play(take).moves
    assert game.why("decline") == "No other card will be offered."


def test_in_hamilton_a_king_goes_on_an_ace_unless_aces_start():
    assert "KS>t1" in Solo("hamilton", t1="AC", t2="KS", f1="7H").moves
    assert "KS>t1" not in Solo("hamilton", t1="AC", t2="KS", f1="AH").moves


def test_labyrinth_refills_only_its_first_row_and_frees_both_ends():
    row = {f"t{n}": f"{n + 1}D" for n in range(2, 9)}
    game = Solo("labyrinth", f1="AS", t1="2S", stock="#5H #4H #3S", **row).play("2S>f")
    assert game["t1"] == "3S"
    game.play("draw", "3S>f")
    assert (game["t1"], game["t2"]) == ("4H", "3D 5H")
    assert Solo("labyrinth", f1="AS", t1="9H 2S 9C").moves == set()


def test_in_treize_the_second_card_of_the_waste_pairs_only_with_the_top():
    game = Solo("treize", waste="4H 2C 6S 7S", t22="9D", t23="JD", t24="7H")
    assert game.moves == {"4H>t22", "6S>waste"}
    assert game.play(game.means(Click("waste", 3)))["waste"] == "4H 2C"


def test_redheads_fills_spaces_from_the_terrace_while_it_lasts():
    others = {f"t{n}": "KD" for n in range(2, 9)}
    game = Solo("terrace", {"form": "redheads"}, f1="5S", t1="6H", c1="9C", waste="2D", **others)
    assert game.play("6H@t1>f")["t1"] == "9C"
    assert Solo("terrace", {"form": "redheads"}).sizes("c") == [21]


def test_the_wall_falls_from_below_to_a_greater_sum():
    below = {"t39": "2H", "t31": "3C", "t32": "4D", "t40": "9S", "t38": "KD", "t45": "KC"}
    game = Solo("wall", waste="9H AS 8C", throne="KS KS", t50="2S 2S", **below)
    assert "more than 9 is needed" in game.why("8C@waste>t39")
    assert "attacked from below" in game.why("9H@waste>t31")
    game.play("9H@waste>t39")
    assert (game["t39"], game["waste"], game.scores) == ("", "", {"points": 9})


def test_a_hidden_guard_post_spends_the_first_attack_and_the_throne_comes_last():
    game = Solo("wall", t46="#9H #9C #9D", t50="AS AH", throne="KS KS", waste="QH QC 5D")
    assert "the throne when its guards are gone" in game.why("QH@waste>throne")
    game.play("5D@waste>t46")
    assert (game["t46"], game["waste"]) == ("9H 9C 9D", "QH QC")
    assert Solo("wall", throne="KS KS", waste="QH QC 3D").play("QH@waste>throne").won


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("TS JS QS KS AS", "royal flush"),
        ("AS 2S 3S 4S 5S", "straight flush"),
        ("TS JH QS KS AS", "straight"),
        ("QS KS AH 2S 3S", None),
        ("2S 9S QS KS AS", "flush"),
        ("2S 2H 2C KS KD", "full house"),
        ("2S 2H KS KD", "two pairs"),
        ("2S 3S 4S 5S", None),
    ],
)
def test_poker_hands(text, name):
    assert hand(list(cards(text))) == name


@pytest.mark.parametrize("name", [*SOLITAIRES, *MORE])
def test_a_card_that_sets_the_starting_rank_never_leaves_home(name):
    has_option = any(option.name == "takeback" for option in game_of(name).options)
    game = Solo(name, {"takeback": True} if has_option else {})
    bases = [pile for pile in game.rules.piles.values() if pile.fan == "first" and pile.lift]
    board = game.board.put({pile.name: cards("5S") for pile in bases})
    assert not any(pile.lift.test(cards("5S"), pile.name, board) for pile in bases)


def test_valentines_hints_stop_when_the_cards_only_come_round_again():
    game, seen = Solo("valentine", number=300_002), set()
    while advice := game.coach.advise(game.view, None):
        position = tuple(game.board.piles.values())
        assert position not in seen
        seen.add(position)
        game.play(advice[0].move)
    assert len(seen) > 10
    assert game.board.known == {"stock"}
