import re
from random import Random

import pytest

from kibitz.core import patience as kit
from kibitz.core.patience import planner, solver, unseen
from kibitz.core.patience.engine import blind, hints
from tests.core.patience.boards import SOLITAIRES, Solo, game_of, suit


def solo(*arguments, **piles):
    """With the kit's own coach, whatever the game brings."""
    game = Solo(*arguments, **piles)
    game.coach = kit.Coach(game.rules)
    return game


def hint(game):
    return next((advice.move for advice in game.coach.advise(game.view, Random(0))), None)


def follow(game):
    seen = set()
    while move := hint(game):
        position = (*game.board.piles.values(), game.board.redeals, game.board.known)
        assert position not in seen
        assert not game.coach.stuck(game.view, 30)
        seen.add(position)
        game.play(move)
    return game


@pytest.fixture
def short_sighted(monkeypatch):
    """Hints must not loop at any effort, and a small one meets the edge of sight most often."""
    monkeypatch.setattr(planner, "PLATEAU", 40)
    monkeypatch.setattr(planner, "EFFORT", 90)
    for name, effort in [("OPEN_LOOKS", 0), ("SIGHT", 200), ("TRIAL", 30), ("EFFORT", 1)]:
        monkeypatch.setattr(blind, name, effort)
    yield
    hints.forget()


@pytest.fixture(params=["compiled", "plain"])
def either_search(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(solver, "_is_ready", lambda: False)
    return request.param


@pytest.mark.parametrize("name", SOLITAIRES)
def test_following_hints_comes_to_an_end(name, short_sighted, either_search):
    for number in (1, 2):
        assert hint(follow(solo(name, None, number))) is None


def test_hints_do_not_turn_a_dead_stock_for_ever(either_search):
    game = solo("klondike", {"stock": "draw3-unlimited"}, t1="#AS 2H", stock="#5C #9D #JC #7H")
    assert follow(game).board.known == {"stock"} or not game["stock"]
    assert game.coach.stuck(game.view, 1000) is True


def test_a_hint_makes_room_when_only_that_helps_and_says_what_for(either_search):
    game = solo("bakersdozen", t1="KS AH 9C 8D", t2="TS 9H", t3="TH")
    (advice,) = game.coach.advise(game.view, Random(0))
    assert advice.move in ("8D>t2", "9H>t3")
    assert advice.why == "It frees the 9♣."
    assert follow(game)["f2"] == "AH"


def test_a_hint_takes_the_longer_run_in_golf(either_search):
    assert hint(solo("golf", t1="KC 8D", t2="4S 5S 6S", waste="7H", stock="#2C")) == "6S>waste"


def test_a_hint_does_not_shuffle_a_card_between_equal_places(either_search):
    assert hint(solo("yukon", t1="8S 7H", t2="8C", t3="KD")) is None


def test_a_hint_fills_a_space_so_that_spider_can_deal(either_search):
    piles = {f"t{n}": "KS" for n in range(3, 11)}
    game = solo("spider", t1="9S 8S", stock="#2S " * 10, **piles)
    assert game.play(hint(game)).why("draw") is None


def test_a_hint_never_cheats(either_search):
    game = solo("klondike", {"pick_any": True, "drop_anywhere": True}, t1="#2C 9S", waste="AH 5C")
    assert hint(game) is None
    assert game.coach.stuck(game.view, 100) is False


@pytest.mark.parametrize(
    "piles",
    [
        {"t1": "#KC 8S 7H", "t2": "8C", "f1": suit("S", 1, 7)},
        {"t1": "#KC 4S", "t2": "6C", "f2": suit("H", 1, 5)},
    ],
    ids=["split a run", "take a card back"],
)
def test_a_game_that_a_roundabout_move_saves_is_not_stuck(piles):
    game = solo("klondike", **piles)
    assert game.coach.stuck(game.view, 1000) is False
    assert "#" not in follow(game)["t1"]


def test_a_shuffle_in_hand_is_not_a_dead_end():
    game = solo("labellelucie", t1="AH KS")
    assert (game.coach.stuck(game.view, 10), hint(game)) == (False, "redeal")


def test_too_little_effort_gives_no_verdict():
    game = solo("yukon", t1="8S 7H", t2="8C", t3="5D 4C", t4="5H")
    assert [game.coach.stuck(game.view, effort) for effort in (1, 1000)] == [None, True]


def bare(options):
    return kit.Patience(kit.tableau([(0, 1)], up=52), kit.foundations(kit.grid((0, 0), 4)))


@pytest.mark.parametrize("game", [*SOLITAIRES, kit.solitaire("bare", "Bare", bare)])
def test_a_position_with_no_move_is_a_dead_end(game):
    game = Solo(game)
    names = game.rules.named(kit.Role.TABLEAU, kit.Role.CELL)
    piles = dict.fromkeys(game.board.piles, ()) | dict.fromkeys(names, (kit.Card("9S"),))
    started = {"f1": (kit.Card("5H"),)} if game.game.name in ("canfield", "fourcorners") else {}
    waste = {"waste": (kit.Card("5H"),)} if game.game.name in ("golf", "tripeaks") else {}
    game.board = game.board.put(piles | started | waste)._replace(redeals=3)
    assert game.moves == set()
    assert game.coach.stuck(game.view, 10) is True


def test_safe_play_leaves_a_red_five_while_a_black_four_needs_it():
    piles = {"f2": suit("H", 1, 4), "f1": suit("S", 1, 4), "t1": "5H"}
    game = solo("freecell", f3=suit("C", 1, 3), t2="4C KD", **piles)
    assert game.coach.automatic(game.view) is None
    game = solo("freecell", f3=suit("C", 1, 4), **piles)
    assert game.coach.automatic(game.view) == "5H>f"


def test_safe_play_leaves_a_card_whose_twin_may_need_its_place():
    game = solo("fortythieves", f1="AS", t1="2S", t2="AS 2S")
    assert game.coach.automatic(game.view) is None


@pytest.mark.parametrize(("stock", "move"), [("draw1-pass1", "AS>f"), ("draw3-pass3", None)])
def test_safe_play_takes_from_the_waste_only_if_no_batch_shifts(stock, move):
    game = solo("klondike", {"stock": stock}, waste="5D AS")
    assert game.coach.automatic(game.view) == move


def chain(controller):
    """FreeCell, with five safe cards under the J♦ on the first column."""
    first = [kit.Card(text) for text in ["KS", "2H", "AH", "AS", "AC", "AD", "JD"]]
    pack = [card for card in reversed(kit.PACK) if card not in first][::-1]
    for row, card in enumerate(first):
        pack.insert(8 * row, card)
    return controller.deal(game_of("freecell"), tuple(pack))


@pytest.mark.parametrize(("autoplay", "home"), [(True, 5), (False, 0)])
def test_safe_play_makes_a_whole_chain_as_one_step_or_none(controller, autoplay, home):
    controller.set_options(game_of("freecell"), {"autoplay": autoplay})
    table = chain(controller)
    dealt = table.play.step.state
    table.move("JD>c1")
    assert table.play.score() == home
    table.undo()
    assert table.play.step.state == dealt


def test_autohome_sends_every_card_that_can_go_as_one_step(controller):
    table = chain(controller)
    (item,) = table.game.menu
    assert item.action(table.play.view) is None
    table.move("JD>c1")
    table.move(item.action(table.play.view))
    assert table.play.score() == 5
    table.undo()
    assert table.play.step.count == 1


def test_one_undo_takes_back_a_move_and_the_card_that_it_turned(controller):
    table = controller.deal(game_of("klondike"), 1)
    dealt = table.play.step.state
    table.move("AS>f")
    assert table.play.step.state.top("t7").face_up
    table.undo()
    assert table.play.step.state == dealt


def test_a_finish_is_offered_only_when_it_is_sure():
    home = {"f1": suit("S"), "f2": suit("H"), "f3": suit("C"), "f4": suit("D", 1, 10)}
    game = solo("klondike", {"stock": "draw1-unlimited"}, t1="KD", waste="JD QD", **home)
    assert game.play(*game.coach.finish(game.view)).won
    for piles in ({"t1": "#KD QD JD"}, {"t1": "JD KD QD"}, {"t1": "JD KD", "waste": "QD"}):
        game = solo("klondike", {"stock": "draw1-unlimited"}, **piles, **home)
        assert not game.coach.finish(game.view)


@pytest.mark.parametrize("name", ["freecell", "bakersdozen", "beleagueredcastle"])
def test_with_nothing_hidden_hints_count_down_to_a_win(name):
    game = solo(name, None, 2)
    (advice,) = game.coach.advise(game.view, Random(0))
    promised, made = int(re.search(r"A win is (\d+) moves away", advice.why)[1]), 0
    while not game.won:
        game.play(hint(game))
        made += 1
    assert made <= promised


@pytest.mark.parametrize("name", ["yukon", "golf", "spider", "canfield"])
def test_hints_do_not_change_when_unseen_cards_are_exchanged(name):
    game, rng = solo(name, None, 3), Random(1)
    for _move in range(3):
        other = next(unseen.imagine(game.rules, game.board, [], rng))
        assert other != game.board
        hints.forget()
        advice = game.coach.advise(game.rules.view(other, 0), Random())
        hints.forget()
        assert game.coach.advise(game.view, Random()) == advice
        game.play(advice[0].move)


def test_hints_keep_a_suit_back_that_spider_needs_to_deal():
    piles = {"t1": suit("S", 13, 2), "t2": "AS", "t3": "KS"}
    game = solo("spider", stock=" ".join("#" + card for card in suit("S", 1, 12).split()), **piles)
    while game["stock"]:
        assert not game["f1"] or sum(game.sizes("t")) >= 10
        game.play(hint(game))


def test_deals_that_play_themselves_are_easier_than_those_that_cannot_be_played():
    easy = Solo("golf", t1="4S 5S 6S", waste="7H", stock="#2C")
    hard = Solo("golf", t1="4S KS 6S", waste="7H", stock="#2C")
    eases = [solver.ease(game.rules, game.board, Random(0)) for game in (easy, hard)]
    assert eases[0] == 1
    assert 0 < eases[1] < 0.5
