import re
import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pytest

from kibitz.core.game import TABLE
from kibitz.core.tricks import Phase, clockwise, left_of
from kibitz.plugins.whist import simple
from kibitz.plugins.whist.rules import KNOCK, dogs
from kibitz.plugins.whist.search import model, policy, sampler
from kibitz.plugins.whist.search.knowledge import BITS, know, mask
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
DOGS = [whist(players=count, dog=True) for count in (2, 3, 4)]
EVERY_RULE = [TWO, whist(players=3), FOUR, *DOGS]


def order(public):
    return clockwise(left_of(public.dealer, public.alive), public.alive)


def modelled(rules, state):
    """The model's position with every hand filled in."""
    at = know(asked(rules, state), spares=rules.spares(state.public)).position
    for place, seat in enumerate(order(state.public)):
        at[place] = mask(state.hands[seat])
    return at


def with_a_dog(*hands, moves=""):
    """The rules and the view in a hand of three tricks. The seat with one card is the dog."""
    rules, last = whist(players=len(hands), dog=True), tuple(int(" " in hand) for hand in hands)
    sheet = ((1,) * len(hands),) * 3 + (last,)
    return rules, asked(rules, play(rules, rigged(*hands, sheet=sheet), moves))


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
def test_every_rule_is_played_legally_and_without_a_look_at_hidden_cards(name):
    bot, knocks = PLAYERS[name], 0
    for rules in EVERY_RULE:
        for number, (state, _, _) in enumerate(steps(rules, 3)):
            view = asked(rules, state)
            knocks += (may_knock := KNOCK in rules.moves(view))
            if view.seat != TABLE and (may_knock or number % 11 == 0):
                swapped = with_secrets_swapped(state, view.seat, Random(number))
                move = bot.play(rules, view, Random(number))
                assert move in rules.moves(view)
                assert bot.play(rules, asked(rules, swapped), Random(number)) == move
    assert knocks


@pytest.mark.parametrize("rules", EVERY_RULE)
def test_the_fast_model_agrees_with_the_rules(rules):
    knocks = 0
    for seed in range(12):
        at = None
        for state, move, after in steps(rules, seed):
            public = state.public
            if public.phase in (Phase.NAME, Phase.PLAY):
                at, view = modelled(rules, state) if at is None else at, asked(rules, state)
                assert order(public)[at[model.TURN]] == public.turn
                assert model.options(at) == mask(rules.moves(view))
                if dogs(public):
                    # The view does not say who has knocked, so that has to be worked out.
                    assert list(modelled(rules, state)) == list(at)
                greedy = model.longest_suit(mask(view.hand)) & 15
                if public.trumps:
                    greedy = policy.choose(at, policy.GREEDY, policy.learnt().weights)
                assert greedy == BITS[simple.greedy(rules, view, Random())]
                model.put(at, BITS[move])
                knocks += move == KNOCK
            elif move == "gather":
                taken = [after.public.taken[seat] for seat in order(public)]
                assert list(at[model.TAKEN :][: len(taken)]) == taken
                if after.public.phase is not Phase.PLAY:
                    assert model.options(at) == 0
                    at = None
    assert bool(knocks) == rules.dog


@pytest.mark.parametrize("rules", [FOUR, *DOGS[1:]])
def test_the_fast_model_prices_the_hand_that_the_rules_go_on_to_deal(rules):
    chances, checked = np.random.default_rng(1).random(policy.learnt().chances.shape), 0
    for seed in range(15):
        for state, move, after in steps(rules, seed):
            if state.public.phase is Phase.PLAY and after.public.phase is Phase.GATHER:
                last_turn = state, move
            elif move == "gather":
                level = after.public.best
            elif move == "deal":
                at, seats = modelled(rules, last_turn[0]), order(last_turn[0].public)
                model.put(at, BITS[last_turn[1]])
                following, checked = order(after.public), checked + 1
                next_dogs = sum(1 << following.index(seat) for seat in dogs(after.public))
                if rules.dog and not any(0 in row for row in after.public.sheet):
                    next_dogs = model.LIFE_UNUSED
                table = chances[next_dogs, after.public.size, len(following)]
                table = table[[following.index(namer) for namer in level]].mean(axis=0)
                for place, seat in enumerate(seats):
                    right = table[following.index(seat)] if seat in following else 0
                    assert model.worth(at, place, chances) == pytest.approx(right)
    assert checked > 25


def test_the_learnt_chances_of_the_survivors_add_up_to_one():
    weights, chances, habits = policy.learnt()
    assert weights.shape == habits.shape == (policy.ROLES, policy.COLUMNS)
    for seats in (2, 3, 4):
        for namer in range(seats):
            possible = [dogs for dogs in range(1 << seats) if not dogs >> namer & 1]
            table = chances[[*possible, model.LIFE_UNUSED], 1:, seats, namer, :seats]
            assert table.sum(axis=2) == pytest.approx(1, abs=0.003)
            assert table.min() > 0


@pytest.mark.parametrize("name", sorted(PLAYERS.keys() - {"random"}))
def test_a_dog_knocks_when_it_is_beaten_and_plays_when_it_is_sure_to_win(name):
    for seed in range(4):
        rules, view = with_a_dog("AH 2C 3C", "KH", "4D 5D 6D", moves="AH")
        assert PLAYERS[name].play(rules, view, Random(seed)) == KNOCK
        rules, view = with_a_dog("9H 2C 3C", "4D 5D 6D", "TH", moves="9H 4D")
        assert PLAYERS[name].play(rules, view, Random(seed)) == "TH"


@pytest.mark.parametrize("name", ["pip", "mabel", "otto", "juno", "felix", "vera"])
def test_a_character_spends_its_best_card_to_put_a_dog_out(name):
    rules, view = with_a_dog("AC 9H 2D", "KH", "2C AH 3H", moves="AC knock 2C gather 9H KH")
    view = view._replace(public=view.public._replace(taken=(0, 0, 1)))
    assert PLAYERS[name].play(rules, view, Random(1)) == "AH"


def test_a_dog_that_has_let_a_low_lead_pass_is_taken_to_hold_no_trump():
    _, view = with_a_dog("2H AS 3S", "4D", moves="2H knock gather")
    trump, plain = (sampler._dog_likelihood(1, BITS[c], know(view).history) for c in ("4S", "4D"))
    assert trump < plain / 5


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


def test_while_the_dogs_life_is_unused_a_hand_without_a_trick_is_not_the_end():
    rules = DOGS[0]
    view = asked(rules, rigged("2C 3C", "AC KC"))
    spared = sampler.outcomes(know(view, spares=rules.spares(view.public)), ["2C"], 200, Random(1))
    assert spared.min() > 0 == sampler.outcomes(know(view), ["2C"], 200, Random(1)).min()
    percent = round(100 * survival(view, "2C", Random(1)))
    why = WhistCoach(rules).advise(view, Random(1))[0].why
    assert ("dog’s life" in why, "survive" in why) == (True, False)
    assert abs(int(re.search(r"(\d+)%", why)[1]) - percent) < 6


def test_the_judge_names_strongs_move_and_what_the_other_cost():
    view = asked(TWO, play(TWO, rigged("2S 3D", "9H 8C", dealer=0), "9H"))
    judgement = WhistCoach(TWO).judge(view, "3D", Random(1))
    before, after = map(int, re.findall(r"(\d+)%", judgement.why))
    assert (judgement.better, before - after) == ("2S", pytest.approx(100 * judgement.loss, abs=1))
    assert WhistCoach(TWO).judge(view, "2S", Random(1)) is None


def test_the_judge_passes_a_card_that_is_as_good_and_any_cut():
    view, coach = asked(FOUR, rigged("7H 8H", "2C 3C", "4C 5C", "6C 7C")), WhistCoach(FOUR)
    assert [coach.judge(view, move, Random(1)) for move in ("7H", "8H")] == [None, None]
    view = view._replace(public=view.public._replace(phase=Phase.CUT))
    assert coach.judge(view, "cut 1", Random(1)) is None


def test_loading_the_game_imports_no_numerical_library():
    code = "import sys, kibitz.plugins.whist; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
