"""The controller with no frontend at all."""

from dataclasses import replace

import pytest

from kibitz.core.ai import jobs, odds
from kibitz.core.control.listener import Listener
from kibitz.core.errors import Refused
from kibitz.core.play import shuffle
from kibitz.core.plugins.registry import Registry
from tests.helpers import easy, whist

LOST, FOUND = 5323427781, 3
"""A deal of Scorpion that cannot be won, and what the search is made to give."""


class Ear(Listener):
    def __init__(self):
        self.changes, self.said = [], []

    def changed(self, before):
        self.changes.append(before and before.step.count)

    def say(self, message):
        self.said.append(message.text)


@pytest.fixture
def ear(controller):
    controller.listener = Ear()
    return controller.listener


@pytest.fixture
def scorpion(controller, monkeypatch):
    monkeypatch.setattr(shuffle, "fresh_number", lambda: LOST)
    monkeypatch.setattr(jobs, "winnable", lambda context, grade: {FOUND: grade})
    monkeypatch.setattr(odds, "measured", lambda game: ())
    game = controller.registry.game("scorpion")
    controller.set_options(game, {"winnable": True})
    return game


def test_each_new_position_is_reported_once_and_the_clock_is_not(controller, ear):
    table, line = easy(controller)
    table.move(line[:2])
    table.pause()
    table.undo()
    controller.sign_in("Ann")
    table.move(line[0])
    assert ear.changes == [None, 0, 2, None]


def test_choosing_a_game_deals_a_winnable_one(controller, scorpion):
    assert controller.go_on(scorpion).play.opening.number == str(FOUND)


def test_so_does_the_start_after_a_finished_game(controller, scorpion):
    controller.deal(scorpion, 1).leave()
    assert controller.go_on().play.opening.number == str(FOUND)


def test_so_does_signing_in_a_new_player(controller, scorpion):
    controller.sign_in("Ann")
    controller.deal(scorpion, 1)
    controller.hand_over("Bob")
    opening = controller.table.play.opening
    assert (opening.player, opening.number) == ("Bob", str(FOUND))


def test_a_deal_that_is_not_known_to_be_winnable_is_never_passed_off(
    controller, scorpion, ear, monkeypatch
):
    monkeypatch.setattr(jobs, "winnable", lambda context, grade: {})
    with pytest.raises(Refused, match="No deal could be proved winnable"):
        controller.new_deal(scorpion, or_any=False)
    assert controller.table is None
    controller.new_deal(scorpion)
    assert ear.said[-1] == "No winnable deal was found in time, so this one is dealt at random."
    monkeypatch.setattr(Registry, "solver", lambda self, game: None)
    controller.new_deal(replace(scorpion, title="Sting"))
    assert ear.said[-1] == "Sting has no solver, so no deal is known to be winnable."


def test_the_solvers_help_is_logged_by_the_controller_itself(controller, ear):
    table, _ = easy(controller)
    controller.solver.ask(table)
    assert (ear.said[-1][:4], table.play.flags) == ("Yes:", set())
    controller.solver.hint(table)
    assert (controller.hints.pointed.source, table.play.flags) == ("t1", {"solved"})
    rows = controller.log.stream(table.id)[1:]
    assert [row.decode().given for row in rows] == ["verdict", "move"]


def test_a_deal_number_is_kept_back_while_it_would_give_hands_away(controller):
    def number(table):
        return table.play.deal_number(revealed=controller.revealed(table))

    assert number(controller.deal(controller.registry.game("golf"), 7)) == "7"
    original = whist(controller, 5, moves=2)
    assert number(original) is None
    fork = controller.fork(original.id)
    fork.leave()
    assert number(fork) is None
    controller.resume(original.id).leave()
    assert (number(controller.table), number(fork)) == ("5", "5")
