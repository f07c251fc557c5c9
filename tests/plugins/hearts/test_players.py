import subprocess
import sys
from collections import Counter
from itertools import islice
from random import Random

import numpy as np
import pytest

from kibitz.core import tricks as kit
from kibitz.core.game import TABLE
from kibitz.plugins.hearts.plain import muddled, plain
from kibitz.plugins.hearts.players import LADDER, HeartsCoach, instinctive, strong
from kibitz.plugins.hearts.rules import Hearts
from kibitz.plugins.hearts.search import chances, guesses, model, network, sampler
from kibitz.plugins.hearts.search.knowledge import cards_of, know, mask
from kibitz.plugins.hearts.search.learnt import learnt
from tests.tricks import asked, cards, play, rigged, steps, with_secrets_swapped

RULES, WITH_JACK = (Hearts({"target": 100, "jack": jack}) for jack in (False, True))
COACH = HeartsCoach(RULES)
LITTLE = 1000


def game(rules, seed, player):
    def anyone(rules, view, rng):
        return rules.moves(view)[0] if view.seat == TABLE else player(rules, view, rng)

    return steps(rules, seed, anyone)


def turns(rules, seed, player=plain):
    """The positions of a game in which a seat is to move."""
    return (state for state, _, _ in game(rules, seed, player) if rules.turn(state) != TABLE)


def dealt(*hands, plays=0, **changes):
    """A hand with no pass, after so many plays, each the first legal card as it is written."""
    state = rigged(*hands, **changes)
    for _ in range(plays):
        state = play(RULES, state, RULES.moves(asked(RULES, state))[0])
        if RULES.turn(state) == TABLE:
            state = play(RULES, state, "gather")
    return state


def moon_threat(plays=47, **changes):
    """Seat 1 has taken every trick, and now leads KH. Seat 0 is last, with AH and 2H."""
    return dealt(
        "2C 3C 2S 3S 4S 5S 6S 7S 8S 9S TS AH 2H",
        "4C 5C 6C 7C 8C 9C TC JC QC KC AC KH AD",
        "KS QS QH JH TH 9H 8H 7H 6H 5H 4H 3H JS",
        "AS KD QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D",
        plays=plays,
        **changes,
    )


def queen_under_the_ace():
    """Seat 1 has led AS, and seat 0 is last, with QS and 2S."""
    return dealt(
        "2C 2S QS 3C 4C 2D 3D 4D 2H 5H 8H JH 5D",
        "AC AS 5C 6C 3S 4S 6D 7D 8D 3H 6H 9H QH",
        "7C 5S 8C 9C 6S 7S 9D TD JD 4H 7H TH 8S",
        "TC 9S JC QC KC TS JS KS QD KD AD KH AH",
        plays=7,
    )


# The baseline


@pytest.mark.parametrize(
    ("hand", "passed"),
    [
        ("QS KS AS AC AD AH", "QS KS AS"),
        ("QS JS AC KD KH 2C", "QS AC KH"),
        ("JS 2S QC QD QH 3C", "QC QD QH"),
    ],
)
def test_plain_passes_its_top_spades_and_then_its_highest_cards(hand, passed):
    state = rigged(hand, "3D", "4D", "5D", phase=kit.Phase.PASS, passing=kit.Passing(3, 1))
    assert plain(RULES, asked(RULES, state), Random()) == kit.pass_move(cards(passed))


@pytest.mark.parametrize(
    ("hand", "trick", "choice"),
    [
        pytest.param("9C 4S 4D KH", "", "4D", id="leads its lowest"),
        pytest.param("9C 2H KS", "", "9C", id="but no heart until they are broken"),
        pytest.param("3D 9D QD", "5D TD AS", "9D", id="plays the highest that loses"),
        pytest.param("9D QD 2S", "5D 6D 7D", "9D", id="or else its lowest"),
        pytest.param("QS AH AC", "5D", "QS", id="throws the queen"),
        pytest.param("3H 4H AS", "5D", "4H", id="then its highest heart"),
        pytest.param("3S KC KS", "5D", "KS", id="then its highest card"),
    ],
)
def test_plain_plays_by_its_clauses(hand, trick, choice):
    first = kit.Trick(tuple(map(kit.Play, range(4), cards("2C 3C 4C 5C"))), 3)
    plays = tuple(map(kit.Play, (1, 2, 3), cards(trick)))
    state = rigged(hand, "2D", "6S", "7S", tricks=(first,), trick=plays)
    assert plain(RULES, asked(RULES, state), Random()) == choice


def test_plain_throws_no_penalty_on_the_first_trick():
    state = dealt("2C 3C 4C", "QS AH 5D", "5C 6C 7C", "8C 9C TC", plays=1)
    assert plain(RULES, asked(RULES, state), Random()) == "5D"


# The model


@pytest.mark.parametrize("rules", [RULES, WITH_JACK])
def test_the_fast_model_agrees_with_the_rules(rules):
    def careless(rules, view, rng):
        # One good player among them makes for some moons.
        return (muddled if view.seat else instinctive)(rules, view, rng)

    at, moons = None, 0
    for seed in range(3):
        for state, move, after in game(rules, seed, careless):
            if (seat := rules.turn(state)) != TABLE:
                view = asked(rules, state)
                if at is None:
                    at = know(rules, view).position
                    at[:4] = [mask(hand) for hand in state.hands]
                assert (at[model.TURN], at[seat]) == (seat, mask(view.hand))
                assert not at[seat] & at[model.LACKS + seat]
                if not at[model.PASSING]:
                    assert model.legal(at, at[seat]) == mask(rules.moves(view))
                assert model.plain(at, at[seat]) & cards_of(plain(rules, view, Random()))
                model.put(at, cards_of(move))
            elif len(after.public.sheet) > len(state.public.sheet):
                assert model.settled(at)
                assert tuple(model.points(at, each) for each in range(4)) == after.public.sheet[-1]
                at, moons = None, moons + (at[model.SCORER] != model.SEVERAL)
    assert moons


def test_of_neighbouring_cards_only_the_highest_is_tried_unless_one_is_the_queen():
    at = know(RULES, asked(RULES, queen_under_the_ace())).position
    at[model.LED] = 0
    # The seven of clubs has gone, so the six and the eight are neighbours.
    hand = mask(cards("6C 8C 3D 4D 6D JS QS KS"))
    assert model.distinct(at, hand) == mask(cards("8C 4D 6D JS QS KS"))


def test_the_network_cannot_see_the_other_hands():
    net = network.network(learnt().weights, learnt().heads)
    for state in islice(turns(WITH_JACK, 1), 4, 50, 5):
        at = know(WITH_JACK, asked(WITH_JACK, state)).position
        hand = at[at[model.TURN]]
        network.weigh(at, hand, net)
        blind = net.merits.copy()
        at[:4] = [mask(held) for held in state.hands]
        network.weigh(at, hand, net)
        assert (net.merits == blind).all()


def test_the_chance_to_win_is_sure_only_once_the_game_is_over():
    totals = np.array([[0, 0, 0, 0], [10, 20, 30, 40], [60, 70, 80, 90], [50, 50, 90, 100]])
    level, early, late, tied = chances.to_win(totals, 100, learnt().spreads[0])
    assert level == pytest.approx([0.25] * 4)
    assert 0.25 < early[0] < late[0] < 1
    assert tied[:2] == pytest.approx([0.5, 0.5], abs=0.01)
    over = chances.to_win(np.array([51, 50, 90, 100]), 100, learnt().spreads[0])
    assert list(over) == [0, 1, 0, 0]


# The guesses


def chain_for(state):
    search = sampler.Search(know(RULES, asked(RULES, state)))
    return search.known.position.copy(), search._chain


def test_guesses_keep_to_the_voids_shown_and_the_cards_passed():
    np.random.seed(1)
    for state in islice(turns(RULES, 2), 5, 52, 6):
        view, (at, chain) = asked(RULES, state), chain_for(state)
        for _ in range(3):
            guesses.guess(at, chain)
            assert sum(at[:4]) == sum(map(mask, state.hands))
            assert list(map(model.count, at[:4])) == list(map(len, state.hands))
            assert not (at[:4] & at[model.LACKS : model.LACKS + 4]).any()
            assert not mask(view.passed) & sum(at[:4]) & ~at[(view.seat + 1) % 4]


def test_without_clues_every_possible_deal_is_guessed_as_often():
    at, chain = chain_for(moon_threat())
    np.random.seed(1)
    chain.odds[chain.odds > guesses.IMPOSSIBLE] = 1
    found = Counter()
    for _ in range(600):
        guesses.guess(at, chain)
        found[tuple(at[:4])] += 1
    assert len(found) == 6
    assert min(found.values()) > 70


def test_plain_seats_are_told_from_skilled_ones_by_their_play():
    def mixed(rules, view, rng):
        return (instinctive if view.seat % 2 else plain)(rules, view, rng)

    found = []
    for seed in range(5):
        late = islice(turns(RULES, seed, mixed), 36, None)
        found.append(chain_for(next(state for state in late if state.public.turn == 0))[1])
    _, left, across, right = np.mean([chain.plain_chance for chain in found], axis=0)
    assert max(left, right) < 0.2 < 0.8 < across


# The players


@pytest.mark.parametrize("way", LADDER, ids=range(1, 7))
def test_every_player_is_legal_and_blind_to_hidden_cards(way):
    for rules in (RULES, WITH_JACK):
        for number, state in enumerate(islice(turns(rules, 3), 2, 220, 41 + rules.jack)):
            view = asked(rules, state)
            swapped = with_secrets_swapped(state, view.seat, Random(number))
            move = way.play(rules, view, Random(number))
            assert move in rules.moves(view)
            assert way.play(rules, asked(rules, swapped), Random(number)) == move


def test_plain_python_finds_just_what_the_compiled_search_does(monkeypatch):
    def thoughts():
        search = sampler.Search(know(WITH_JACK, asked(WITH_JACK, state)))
        merits = search.instincts()
        return merits, search.outcomes(list(merits)[:2], 3, Random(1)).tolist()

    state = next(islice(turns(WITH_JACK, 4), 12, None))
    compiled = thoughts()
    for name in ("_study", "_sample"):
        monkeypatch.setattr(sampler, name, getattr(sampler, name).__wrapped__)
    assert thoughts() == compiled


def test_uncompiled_strong_goes_by_instinct_and_the_review_by_the_kits_sampler(monkeypatch):
    monkeypatch.setattr(sampler, "ready", lambda kernel: False)
    view = asked(RULES, queen_under_the_ace())
    assert strong(RULES, view, Random(1)) == instinctive(RULES, view, Random(1))
    assert COACH.advise(view, Random(1))[0].why == "It gives the queen of spades away."
    assert COACH.judge(view, "2S", Random(1)).better == "QS"


def test_strong_drops_the_queen_under_the_ace():
    assert strong(RULES, asked(RULES, queen_under_the_ace()), Random(1)) == "QS"


def test_strong_takes_a_heart_to_stop_the_moon():
    assert strong(RULES, asked(RULES, moon_threat()), Random(1)) == "AH"


def test_strong_allows_a_moon_that_wins_it_the_game():
    view = asked(RULES, moon_threat(scores=(45, 72, 74, 74)))
    assert strong(RULES, view, Random(1)) == "2H"


def test_strong_shoots_the_moon_with_a_hand_of_winners():
    state = dealt(
        "2C AC KC QC AD KD AS KS QS AH KH QH JH",
        "3C 4C 5C 2D 3D 4D 5D 2S 3S 4S 2H 3H 4H",
        "6C 7C 8C 6D 7D 8D 9D 5S 6S 7S 5H 6H 7H",
        "9C TC JC TD JD QD 8S 9S TS JS 8H 9H TH",
        plays=4,
    )
    while not state.public.sheet:
        view = asked(RULES, state)
        move = "gather" if view.seat == TABLE else strong(RULES, view, Random(1), LITTLE)
        state = play(RULES, state, move)
    assert state.public.scores == (0, 26, 26, 26)


# The coach


def test_the_hint_is_strongs_move_with_a_reason():
    for state in islice(turns(RULES, 5), 0, 56, 7):
        view = asked(RULES, state)
        [advice] = COACH.advise(view, Random(1))
        assert advice.move == strong(RULES, view, Random(1))
        assert ("no other choice" in advice.why) == (len(RULES.moves(view)) == 1)
        assert not COACH.advise(RULES.view(state, (view.seat + 1) % 4), Random(1))


def test_the_hint_foresees_the_score():
    [advice] = COACH.advise(asked(RULES, moon_threat()), Random(1))
    assert advice.why == "It takes the trick. On average, you will score 4.0 points in this hand."


def test_the_review_blames_only_a_move_that_is_clearly_worse():
    view = asked(RULES, moon_threat())
    judgement = COACH.judge(view, "2H", Random(1))
    assert judgement.better == "AH"
    assert 0.02 < judgement.loss < 0.25
    assert judgement.why.startswith("Your chance to win the game fell")
    assert COACH.judge(view, "AH", Random(1)) is None


def test_the_review_passes_over_a_forced_move_and_an_equal_card():
    assert COACH.judge(asked(RULES, moon_threat(plays=0)), "2C", Random(1)) is None
    equals = asked(RULES, moon_threat(plays=1))
    assert all(COACH.judge(equals, card, Random(1)) is None for card in ("4C", "9C"))


def test_loading_the_game_imports_no_numerical_library():
    code = "import sys, kibitz.plugins.hearts; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
