"""Scores that pay for moves: their tables, and that they are no part of the position."""

import json
import shutil
from contextlib import closing

import pytest

from kibitz.core import patience as kit
from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.files import exchange
from kibitz.core.log.events import Moved
from kibitz.core.play.shuffle import numbered
from kibitz.core.play.state import Play, Step
from tests.core.patience.boards import Solo, game_of, suit
from tests.helpers import FIXTURES, audited, easy, make, sql, tamper


def scores(name, moves, options=None, start=None, **piles):
    """The standard score after each move, from a position that has only these piles."""
    game = Solo(name, options, **piles)
    play = Play.new(game.game, "Ann", options or {}, numbered(game.rules.pack, 1))
    play.step.state = game.board
    if start is not None:
        play.step.running = {"standard": start}
    return [(play := play.after(Moved(move))).score("standard") for move in moves.split()]


def test_klondike_pays_for_cards_from_the_waste_sent_home_and_turned_up():
    piles = {"waste": "AS 7H", "t1": "8S", "t2": "#KC #9D 6C", "t3": "#QD AH", "stock": "#5D"}
    assert scores("klondike", "7H>t1 AS>f 6C>t1 AH>f draw", **piles) == [5, 15, 20, 35, 35]


def test_klondike_pays_nothing_for_shifting_cards_about():
    assert scores("klondike", "7H>t2 7H>t1", t1="8S 7H", t2="8C") == [0, 0]


def test_klondike_charges_for_a_card_that_comes_back_but_never_goes_below_zero():
    piles = {"f2": "AH 2H", "t1": "3S"}
    assert scores("klondike", "2H>t1 2H>f", start=40, **piles) == [25, 35]
    assert scores("klondike", "2H>t1", start=10, **piles) == [0]


@pytest.mark.parametrize(
    ("stock", "due"),
    [
        ("draw1-unlimited", [150, 50, 0, 0, 0]),
        ("draw3-unlimited", [250, 250, 250, 230, 210]),
        ("draw3-pass3", [250, 250]),
    ],
)
def test_klondike_charges_for_further_passes(stock, due):
    moves = "redeal draw " * len(due)
    assert scores("klondike", moves, {"stock": stock}, 250, waste="5D")[::2] == due


def test_passes_are_counted_without_going_through_the_whole_line_again():
    first = step = Step(None, (), 0, {})
    for count in range(1, 4):
        step = Step(None, (), 0, {}, Step(None, (), 0, {}, step, move="draw"), move="redeal")
        assert step.times("redeal") == count
    first.move = "redeal"
    assert Step(None, (), 0, {}, step, move="redeal").times("redeal") == 4
    assert step.times("draw") == 3


def test_spider_takes_one_a_move_and_gives_a_hundred_a_suit():
    piles = {f"t{n}": "5S" for n in range(3, 11)} | {"t1": "4S " + suit("S", 13, 2), "t2": "9S AS"}
    assert scores("spider", "AS@t2>t1 draw", **piles, stock="#7S " * 10) == [599, 598]


def test_in_spider_a_supermove_costs_what_its_parts_would():
    piles = {"t1": "9S 8H 7S", "t2": "TS"}
    singly = "7S@t1>t3 8H@t1>t4 9S@t1>t2 8H@t4>t2 7S@t3>t2"
    at_once = scores("spider", "9S@t1>t2", {"supermoves": True}, **piles)
    assert at_once == scores("spider", singly, **piles)[-1:] == [495]


def test_tripeaks_pays_more_for_each_card_of_a_run_and_for_peaks():
    piles = {"t1": "8C", "t2": "2C", "t3": "3C", "t19": "5S", "t20": "6S", "t21": "7S"}
    moves = "5S>waste 6S>waste 7S>waste 8C>waste draw 2C>waste 3C>waste"
    due = [1, 3, 6, 10 + 15, 20, 20 + 1 + 15, 36 + 2 + 30]
    assert scores("tripeaks", moves, **piles, waste="4H", stock="#AH") == due
    assert scores("tripeaks", "draw", **piles, waste="4H", stock="#AH") == [0]


@pytest.mark.parametrize(("name", "first"), [("klondike", 0), ("spider", 500), ("tripeaks", 0)])
def test_points_stay_the_default_and_standard_can_be_chosen_in_a_game(controller, name, first):
    table = controller.deal(game_of(name), 1)
    assert (table.play.scoring, next(iter(table.play.opening.score))) == ("points", "points")
    controller.set_options(game_of(name), {"scoring": "standard"})
    assert table.play.score() == first


def test_undo_and_redo_restore_the_score_and_an_undone_pass_is_not_counted(controller):
    table, line = easy(controller, stock="draw3-unlimited", scoring="standard")
    make(table, line[:3] + ["draw"] * 8)
    assert table.play.score() == 35
    for _again in range(5):
        table.move("redeal")
        assert table.play.score() == 35
        table.undo()
    table.back_to(1)
    assert table.play.score() == 10
    table.redo()
    assert table.play.score() == controller.past(table.id).last.score() == 25


def test_the_same_cards_are_the_same_position_whatever_the_score(controller):
    controller.set_options(game_of("klondike"), {"stock": "draw1-unlimited"})
    table = make(controller.deal(game_of("klondike"), 1), ["AH>f", *["draw"] * 24, "redeal"])
    table.move("AS>f")
    before = table.play
    table.note_hint()
    make(table, ["draw"] * 24 + ["redeal"])
    assert table.play.score("standard") < before.score("standard")
    assert table.play.step.state == before.step.state
    assert table.play.hinted_here


def test_a_variant_inherits_the_score_and_may_replace_it():
    mine = kit.variant("mine", "Mine", game_of("spider"))
    double = kit.running_score("standard", 7)(lambda score, played: 2 * score)
    other = kit.variant("other", "Other", game_of("spider"), double, kit.fixed(suits=4))
    assert [scores(game, "draw") for game in (mine, other)] == [[499], [14]]
    assert other.welcome == {"scoring": "standard", "supermoves": True}


def test_rules_can_be_had_without_naming_options_that_were_added_later():
    assert len(game_of("spider").rules({"suits": 2}).pack) == 104


# Games from before there was such a score


def test_an_old_game_goes_on_and_forks_with_the_score_of_all_its_moves(tmp_path):
    path = shutil.copy(FIXTURES / "log-1.0-every-game.db", tmp_path / "log.db")
    with closing(Controller(path)) as controller:
        old = [game for game in controller.history.games() if game.game == "spider"]
        unfinished = next(game for game in old if not game.ended and game.moves)
        assert "standard" not in unfinished.scores
        for go_on in (controller.fork, controller.resume):
            table = go_on(unfinished.id)
            table.move(table.play.legal[0])
            now = controller.history.find(table.id)
            assert now.scores["standard"] == 500 - now.moves + 100 * now.scores["points"] // 13
    assert audited(path).problems == []


@pytest.mark.parametrize(
    ("change", "is_clean"),
    [
        (lambda score: score.pop("standard"), True),
        (lambda score: score.update(standard=999), False),
        (lambda score: score.pop("money"), False),
        (lambda score: score.update(other=1), False),
    ],
)
def test_an_event_may_lack_only_a_running_score_and_none_may_be_wrong(controller, change, is_clean):
    make(controller.deal(game_of("klondike"), 1), ["AH>f"])
    (data,) = sql(controller.log.path, "SELECT data FROM events WHERE kind = 'moved'")[0]
    assert json.loads(data)["score"] == {"points": 1, "money": -47, "standard": 15}
    tamper(controller.log.path, lambda rows: change(rows[-1]["data"]["score"]), rechain=True)
    assert audited(controller.log.path).ok == is_clean


def test_a_record_may_lack_the_score_but_not_misstate_it(controller):
    table = make(controller.deal(game_of("klondike"), 1), ["AH>f"])
    text = exchange.export(controller.history, table.id)
    assert "Score: points=1, money=-47, standard=15" in text
    (old,) = exchange.check(controller.registry, text.replace(", standard=15", ""))
    assert old.summary.scores["standard"] == 15
    for wrong in (text.replace("standard=15", "standard=16"), text.replace("money=-47, ", "")):
        with pytest.raises(KibitzError, match="It gives Score as"):
            exchange.check(controller.registry, wrong)
