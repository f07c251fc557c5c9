"""Each check catches a plugin that is broken in its way."""

import random
from dataclasses import replace
from itertools import count

import pytest

from kibitz.core import patience as kit
from kibitz.core import testing
from kibitz.core.game import Advice
from kibitz.plugins import whist
from kibitz.plugins.whist.rules import Whist


class Sound(kit.Patience):
    places = kit.grid((0, 1.1), 5)

    def __init__(self, options):
        super().__init__(
            kit.tableau(self.places, down=2, up=1, accept=kit.builds(kit.DOWN)),
            kit.stock((0, 0), (1, 0), passes=None),
            kit.foundations(kit.grid((3, 0), 4)),
        )


class Raises(Sound):
    def carry(self, board, transfer):
        return board.piles["nowhere"]


class Loses(Sound):
    def settle(self, board):
        return super().settle(board.put({"waste": board.cards("waste")[-2:]}))


class Doubles(Sound):
    def carry(self, board, transfer):
        return super().carry(board, transfer).put({transfer.source: board.cards(transfer.source)})


class ListsTooMuch(Sound):
    def moves(self, view):
        return [*super().moves(view), "redeal"]


class ListsTwice(Sound):
    def moves(self, view):
        return super().moves(view) * 2


class ListsTooLittle(Sound):
    def moves(self, view):
        return super().moves(view)[-1:] if len(view.cards("waste")) % 2 else super().moves(view)


class GivesNoReason(Sound):
    def refusal(self, view, move):
        return super().refusal(view, move) and ""


class Mutates(Sound):
    def apply(self, state, move, shuffle):
        after = super().apply(state, move, shuffle)
        stock = state.cards("stock")
        state.piles["stock"] = stock[1:] + stock[:1]
        return after


class RollsItsOwnDice(Sound):
    dice = random.Random(0)

    def settle(self, board):
        stock = board.cards("stock")
        return super().settle(board.put({"stock": tuple(self.dice.sample(stock, len(stock)))}))


class Remembers(Sound):
    calls = count()

    def settle(self, board):
        return super().settle(board)._replace(redeals=next(self.calls))


class Peeks(Sound):
    def view(self, state, seat):
        return state


class Hints(Sound):
    def view(self, state, seat):
        return super().view(state, seat)._replace(redeals=state.cards("t5")[0].rank)


class Overlaps(Sound):
    places = kit.grid((0, 1.1), 5, step=(0.5, 1))


class FansOver(Sound):
    places = kit.grid((0, 1.1), 1, 5)


class Strays(Sound):
    places = kit.grid((-1, 1.1), 5)


class Misleads(kit.Coach):
    def advise(self, view, rng):
        return [Advice("KS>nowhere")]


def failures(game):
    return {f.check: f.problem for f in testing.check(game, games=2, moves=25) if not f.ok}


def test_no_check_passes_for_a_game_that_never_gets_to_a_move():
    broken = kit.Rule("Never.", lambda run, pile, board: 1 / 0)
    pile = kit.Pile("t1", (0, 0), up=52, lift=broken)
    found = failures(kit.solitaire("broken", "Broken", lambda options: kit.Patience(pile)))
    assert "ZeroDivisionError" in found["runs"] and "Not checked" in found["undo"]


def test_a_sound_game_passes():
    assert failures(kit.solitaire("sound", "Sound", Sound)) == {}


@pytest.mark.parametrize(
    ("rules", "check", "words"),
    [
        (Raises, "runs", "KeyError at test_checks.py, line"),
        (Loses, "cards", "is lost"),
        (Doubles, "cards", "is there 2 times"),
        (ListsTooMuch, "moves", "'redeal' is listed, but refused"),
        (ListsTwice, "moves", "listed 2 times"),
        (ListsTooLittle, "refusals", "is not listed"),
        (GivesNoReason, "refusals", "no reason"),
        (Mutates, "purity", "changed the state"),
        (Mutates, "undo", "did not bring back"),
        (RollsItsOwnDice, "determinism", "dealt in two ways"),
        (Remembers, "replay", "another position"),
        (Peeks, "secrecy", "holds the"),
        (Hints, "secrecy", "depends on cards"),
        (Overlaps, "layout", "t1 and t2 overlap"),
        (FansOver, "layout", "t1 and t2 overlap"),
        (Strays, "layout", "t1 leaves the table"),
    ],
)
def test_a_broken_game_fails_the_right_check(rules, check, words):
    problem = failures(kit.solitaire("broken", "Broken", rules))[check]
    assert words in problem
    assert "--deal" in problem


def test_an_illegal_hint_is_caught():
    assert set(failures(kit.solitaire("broken", "Broken", Sound, coach=Misleads))) == {"hints"}


def test_an_opponent_who_sees_the_persons_hand_is_caught():
    class Marked(Whist):
        def view(self, state, seat):
            view = super().view(state, seat)
            return view._replace(hands=(state.hands[0], *view.hands[1:]))

    (game,) = whist.kibitz_games()
    assert "The view of seat 1 holds" in failures(replace(game, rules=Marked))["secrecy"]


def test_a_game_that_cannot_be_dealt_passes_nothing():
    game = replace(kit.solitaire("broken", "Broken", Sound), rules=lambda options: 1 / 0)
    assert not any(finding.ok for finding in testing.check(game, games=1))


def test_pytest_is_told_the_check_and_the_cause():
    with pytest.raises(AssertionError, match=r"layout: The pile t1 leaves the table"):
        testing.assert_conforms(kit.solitaire("broken", "Broken", Strays), games=1, moves=1)
