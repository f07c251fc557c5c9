import shutil

import pytest

from kibitz.core.ai import slips
from kibitz.core.cards import Card
from kibitz.core.control import judging
from kibitz.core.errors import PluginError
from kibitz.core.game import Judgement
from tests import high_cards


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    (folder := tmp_path / "dropped").mkdir()
    shutil.copy(high_cards.__file__, folder)
    monkeypatch.setenv("KIBITZ_PLUGINS", str(folder))


def rank(move):
    return 0 if move == "on" else Card(move).rank


def played(controller, choose, count, name="highcards"):
    table = controller.deal(controller.registry.game(name), 1)
    for _ in range(count):
        table.move(choose(table.play.legal, key=rank))
        table.let_others_move()
    return table


def worst(controller, table, since=0, cancelled=lambda: False):
    decisions = judging.decisions(controller.past(table.id), since)
    return slips.worst(table.game, table.play.rules, decisions, cancelled)


def test_review_gives_the_five_greatest_losses_of_a_strangers_game(controller, kibitz):
    table = played(controller, min, 11)
    line, lost = table.play.step.line(), []
    for step in line[1:]:
        if step.seat == 0 and step.move != "on":
            lost.append(max(map(rank, step.before.state.hands[0])) - rank(step.move))
    [row] = kibitz("review", table.id, "--json").rows
    assert row["moves"] == 11
    assert [int(slip["loss"]) for slip in row["slips"]] == sorted(lost, reverse=True)[:5]
    words = kibitz("review", table.id).output
    for slip in row["slips"]:
        assert line[slip["at"]].move == slip["move"]
        assert rank(slip["better"]) - rank(slip["move"]) == int(slip["loss"])
        yours, better = words.partition(f"Move {slip['at']}. {slip['why']}\n")[2].split("\n")[:2]
        assert yours.endswith(Card(slip["move"]).label)
        assert better.endswith(Card(slip["better"]).label)


def test_a_game_whose_coach_cannot_judge_is_refused(controller, kibitz):
    table = played(controller, min, 1, "unjudged")
    assert "Unjudged has no review" in kibitz("review", table.id, status=2).output


def test_a_move_that_was_undone_is_not_judged(controller):
    table = played(controller, min, 1)
    assert len(worst(controller, table)) == 1
    table.undo()
    table.move(max(table.play.legal, key=rank))
    assert worst(controller, table) == []


def test_a_move_is_judged_alike_however_much_is_reviewed(controller):
    table = played(controller, min, 5)
    [last] = worst(controller, table, since=7)
    assert last in worst(controller, table)


def test_a_review_stops_when_it_is_cancelled(controller):
    answers = iter([False, True])
    found = worst(controller, played(controller, min, 3), cancelled=lambda: next(answers))
    assert [slip.number for slip in found] == [1]


@pytest.mark.parametrize(
    ("judge", "cause"),
    [
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: Judgement("fly", 1, ""), "not a legal move"),
    ],
)
def test_a_faulty_judge_is_blamed(controller, monkeypatch, judge, cause):
    table = played(controller, min, 1)
    monkeypatch.setattr(table.game.coach, "judge", judge)
    with pytest.raises(PluginError, match=f"highcards.*{cause}"):
        worst(controller, table)
