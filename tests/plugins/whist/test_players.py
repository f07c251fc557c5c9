import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pytest

from kibitz.core.game import TABLE
from kibitz.plugins.whist import simple
from kibitz.plugins.whist.search import model, policy, sampler
from kibitz.plugins.whist.search.knowledge import BITS, know, mask
from kibitz.plugins.whist.state import Phase, clockwise, left_of
from kibitz.plugins.whist.thinkers import WhistCoach, strong, survival
from tests.plugins.whist.helpers import (
    PLAYERS,
    asked,
    play,
    rigged,
    steps,
    whist,
    with_secrets_swapped,
)

FOUR, TWO = whist(), whist(players=2)


def order(public):
    return clockwise(left_of(public.dealer, public.alive), public.alive)


def modelled(rules, state):
    """The model's position with every hand filled in."""
    at = know(asked(rules, state)).position
    for place, seat in enumerate(order(state.public)):
        at[place] = mask(state.hands[seat])
    return at


@pytest.mark.parametrize(
    ("hand", "led", "choice"),
    [
        ("2H TH KH", "9H", "TH"),
        ("2H 5H AS", "9H", "2H"),
        ("2C 3S AS", "9H", "3S"),
        ("KC 4D 4C", "9H", "4C"),
    ],
)
def test_greedy_wins_cheaply_or_else_plays_its_lowest(hand, led, choice):
    state = play(TWO, rigged(f"{led} 8D 9D", hand), led)
    assert simple.greedy(TWO, asked(TWO, state), Random()) == choice


def test_greedy_leads_its_highest_rank_and_names_its_longest_suit():
    state = rigged("2C 3C 4H 5H AD", "6H 7H 8H 9H TH")
    assert simple.greedy(TWO, asked(TWO, state), Random()) == "AD"
    state = state._replace(public=state.public._replace(phase=Phase.NAME))
    assert simple.greedy(TWO, asked(TWO, state), Random()) == "trump H"


@pytest.mark.parametrize("name", PLAYERS)
def test_swapping_hidden_cards_never_changes_a_choice(name):
    bot = PLAYERS[name]
    for rules in (TWO, FOUR):
        for number, (state, _, _) in enumerate(steps(rules, 3)):
            if (seat := rules.turn(state)) != TABLE:
                swapped = with_secrets_swapped(state, seat, Random(number))
                move = bot.play(rules, asked(rules, state), Random(number))
                assert move in rules.moves(asked(rules, state))
                assert bot.play(rules, asked(rules, swapped), Random(number)) == move


@pytest.mark.parametrize("rules", [TWO, FOUR])
def test_the_fast_model_agrees_with_the_rules(rules):
    for seed in range(40):
        at = None
        for state, move, after in steps(rules, seed):
            public = state.public
            if public.phase in (Phase.NAME, Phase.PLAY):
                at, view = modelled(rules, state) if at is None else at, asked(rules, state)
                assert order(public)[at[model.TURN]] == public.turn
                assert model.options(at) == mask(rules.moves(view))
                greedy = model.longest_suit(mask(view.hand)) & 15
                if public.trumps:
                    greedy = policy.choose(at, policy.GREEDY, policy.learnt().weights)
                assert greedy == BITS[simple.greedy(rules, view, Random())]
                model.put(at, BITS[move])
            elif move == "gather":
                taken = [after.public.taken[seat] for seat in order(public)]
                assert list(at[model.TAKEN :][: len(taken)]) == taken
                if after.public.phase is not Phase.PLAY:
                    assert model.options(at) == 0
                    at = None


def test_the_fast_model_prices_the_hand_that_the_rules_go_on_to_deal():
    chances, checked = np.random.default_rng(1).random((7, 5, 4, 4)), 0
    for seed in range(60):
        for state, move, after in steps(FOUR, seed):
            if state.public.phase is Phase.PLAY:
                at, seats = modelled(FOUR, state), order(state.public)
                model.put(at, BITS[move])
            elif move == "gather":
                level = after.public.best
            elif move == "deal":
                following, checked = order(after.public), checked + 1
                table = chances[after.public.size, len(following)]
                table = table[[following.index(namer) for namer in level]].mean(axis=0)
                for place, seat in enumerate(seats):
                    right = table[following.index(seat)] if seat in following else 0
                    assert model.worth(at, place, chances) == pytest.approx(right)
    assert checked > 100


def test_the_learnt_chances_of_the_survivors_add_up_to_one():
    weights, chances, habits = policy.learnt()
    assert weights.shape == habits.shape == (policy.ROLES, policy.COLUMNS)
    for seats in (2, 3, 4):
        assert chances[1:, seats, :seats].sum(axis=2) == pytest.approx(1, abs=0.003)
        assert chances[1:, seats, :seats, :seats].min() > 0


def test_a_fallible_seat_plays_each_card_as_often_as_the_guesses_assume():
    state, habits = rigged("AH 9H 2C KC 7S", "4D 5D 6D 7D 8D"), policy.learnt().habits
    at = modelled(TWO, state)
    picks = Counter(policy.fallible(at, at[0], (n + 0.5) / 5000, habits) for n in range(5000))
    assert sum(picks) == at[0]
    for card, times in picks.items():
        chance = policy.fallible_chance(at, at[0], card, habits)
        assert times / 5000 == pytest.approx(chance, abs=0.003)


def test_guesses_leave_out_cards_seen_and_suits_shown_out_of():
    state = play(TWO, rigged("AH 2C 3C", "4D 5D 6D"), "AH 4D gather")
    known, guessed = know(asked(TWO, state)), 0
    for _ in range(500):
        model.redeal(known.position, known.sizes, known.allowed)
        assert (known.position[0], model.count(known.position[1])) == (mask(["2C", "3C"]), 2)
        guessed |= known.position[1]
    assert guessed == model.EVERY & ~(model.CLUBS << 2) & ~mask(["2C", "3C", "4D"])


def test_the_search_knows_that_naming_the_suit_of_an_ace_makes_sure_of_a_trick():
    state = rigged(
        "2C 3C AH", "4D 5D 6D", "7D 8D 9D", "TD JD QD", trumps="", phase=Phase.NAME, namer=0
    )
    results = sampler.outcomes(know(asked(FOUR, state)), ["trump H", "trump D"], 500, Random(1))
    assert results[:, 0].min() > 0 == results[:, 1].min()
    assert strong(FOUR, asked(FOUR, state), Random(1)) in ("trump H", "trump C")


def test_strong_takes_its_one_sure_chance_to_survive():
    state = play(TWO, rigged("2S 3D", "9H 8C", dealer=0), "9H")
    assert strong(TWO, asked(TWO, state), Random(1)) == "2S"


def test_the_estimate_of_survival_is_the_true_chance_in_a_one_card_hand():
    # Only the four higher spades, of the 51 cards unseen, beat the ten of trumps.
    view = asked(TWO, rigged("TS", "2H"))
    assert survival(view, "TS", Random(1)) == pytest.approx(47 / 51, abs=0.02)


def test_the_hint_is_strongs_move_with_the_chance_to_survive():
    coach = WhistCoach(FOUR)
    for state, _, _ in steps(FOUR, 5):
        view = FOUR.view(state, 0)
        advice = coach.advise(view, Random(1))
        if FOUR.turn(state) != 0:
            assert not advice
        elif state.public.phase is not Phase.CUT:
            assert advice[0].move == strong(FOUR, view, Random(1))
            assert "chance to survive" in advice[0].why
            assert ("100%" in advice[0].why) == bool(state.public.taken[0])


def test_loading_the_game_imports_no_numerical_library():
    code = "import sys, kibitz.plugins.whist; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
