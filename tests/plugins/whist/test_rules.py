import pickle
import re
from collections import Counter
from random import Random

import pytest

from kibitz.core.cards import HIDDEN, PACK
from kibitz.core.game import TABLE
from kibitz.core.tricks import Phase
from kibitz.plugins.whist import WHIST
from tests.plugins.whist.helpers import (
    asked,
    cards,
    play,
    rigged,
    shuffler,
    stacked,
    steps,
    whist,
    with_secrets_swapped,
)

FOUR, TWO = whist(), whist(players=2)
SERIES = [(whist(players=n, target=2), seed) for n in (2, 4) for seed in range(3)]
SERIES += [(whist(players=n, target=2, dog=True), seed) for n in (2, 3, 4) for seed in range(2)]
NAMINGS = [f"trump {suit}" for suit in "CDHS"]
CUTS = [f"cut {depth}" for depth in range(1, 53)]
DOG = whist(dog=True)


def level_on_tricks():
    """Seats 0 and 2 have a trick each, and seats 1 and 3 are out."""
    state = rigged("AH 2C", "3H 3C", "4H AC", "5H 4C")
    return play(FOUR, state, "AH 3H 4H 5H gather 2C 3C AC 4C gather")


def test_four_play_for_one_game_by_default():
    defaults = {option.name: option for option in WHIST.options}
    assert list(defaults["players"].choices) == [2, 3, 4]
    assert (len(FOUR.seats), FOUR.scoring, FOUR.target) == (4, "game", 1)
    assert defaults["target"].parse("") == 1


@pytest.mark.parametrize("rules", [TWO, whist(players=3), FOUR])
def test_the_first_hand_has_seven_cards_each_and_the_next_card_fixes_trumps(rules):
    pack, dealt = shuffler(1)(PACK), 7 * len(rules.seats)
    state = rules.start(lambda _: pack)
    assert [len(hand) for hand in state.hands] == [7] * len(rules.seats)
    assert {card for hand in state.hands for card in hand} == set(pack[:dealt])
    assert (state.public.turned, state.public.trumps) == (pack[dealt], pack[dealt].suit)


def test_each_hand_is_shuffled_anew_and_has_one_card_fewer_down_to_one():
    smallest = 7
    for seed in range(40):
        for before, move, after in steps(TWO, seed):
            if move == "deal":
                size = before.public.size - 1
                assert [len(hand) for hand in after.hands] == [size, size]
                assert TWO.apply(before, move, shuffler(-1)).pack != after.pack
                smallest = min(smallest, size)
    assert smallest == 1


def test_you_must_follow_suit_if_you_can():
    view = asked(TWO, play(TWO, rigged("5H 2C 3C", "9H 2H AS"), "5H"))
    assert TWO.moves(view) == ["9H", "2H"]
    assert TWO.refusal(view, "AS") == "You must follow suit: hearts were led."


def test_one_who_cannot_follow_need_not_trump():
    assert TWO.moves(asked(TWO, play(TWO, rigged("5H 2C", "9D AS"), "5H"))) == ["9D", "AS"]


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        ("KH AH 2H QH", 1),
        ("3H AD AC 2H", 0),
        ("AH KH 2S QH", 2),
        ("AH 3S 2S 4S", 3),
        ("2S AH AD AC", 0),
    ],
)
def test_the_highest_trump_or_else_card_of_the_suit_led_wins_and_leads(trick, winner):
    hands = [f"{card} {rank}D" for card, rank in zip(trick.split(), "6789", strict=True)]
    state = rigged(*hands)
    # The spare cards are diamonds, which are never led here.
    state = play(FOUR, state, f"{trick} gather")
    assert state.public.taken == tuple(int(seat == winner) for seat in range(4))
    assert FOUR.turn(state) == winner


def test_whoever_takes_no_trick_is_out_for_the_rest_of_the_game():
    state = play(FOUR, level_on_tricks(), "shuffle, cut 1, cut 1, deal", stacked("AS 2S"))
    assert state.public.alive == (0, 2)
    assert [len(hand) for hand in state.hands] == [1, 0, 1, 0]
    assert FOUR.refusal(FOUR.view(state, 1), "AS") == "You are out of this game."


def test_the_last_one_left_wins():
    state = play(TWO, rigged("2H 3H", "AH KH"), "2H KH gather AH 3H gather")
    assert (TWO.turn(state), TWO.tally(state).winners) == (None, (1,))


def test_whoever_took_most_tricks_sees_their_new_cards_and_names_trumps():
    state = play(TWO, rigged("AH 2C 3C", "2H AC KC"), "AH 2H gather 2C AC gather KC 3C gather deal")
    view = asked(TWO, state)
    assert (view.seat, len(view.hand), view.public.trumps) == (1, 2, "")
    assert HIDDEN not in view.hand
    assert list(TWO.moves(view)) == ["trump C", "trump D", "trump H", "trump S"]
    assert play(TWO, state, "trump D").public.trumps == "D"


@pytest.mark.parametrize(("moves", "namer"), [("cut 1, cut 1", 2), ("cut 2, cut 1", 0)])
def test_those_level_on_most_tricks_cut_and_the_highest_rank_wins(moves, namer):
    state = play(FOUR, level_on_tricks(), f"shuffle, {moves}, deal", stacked("KS AH"))
    assert (state.public.phase, FOUR.turn(state)) == (Phase.NAME, namer)


def test_only_those_level_on_the_cut_cut_again():
    state = rigged("AH 2C 2D", "2H AC 3D", "3H 3C AD", "4H 4C 4D")
    state = play(FOUR, state, "AH 2H 3H 4H gather 2C AC 3C 4C gather 3D AD 4D 2D gather")
    state = play(FOUR, state, "shuffle, cut 1, cut 1, cut 1, shuffle", stacked("9C 5S 9H"))
    assert (state.public.best, len(state.pack)) == ((0, 2), 52)
    assert FOUR.turn(play(FOUR, state, "cut 1")) == 2


def test_the_depth_of_a_cut_selects_the_card():
    state = play(FOUR, level_on_tricks(), "shuffle")
    assert [play(FOUR, state, cut).public.cuts[0].card for cut in CUTS] == list(state.pack)
    assert "cut 51" in FOUR.refusal(asked(FOUR, play(FOUR, state, "cut 52")), "cut 52")


@pytest.mark.parametrize("rules", [TWO, FOUR])
def test_every_seat_is_as_likely_to_deal_first(rules):
    turns = [PACK[top:] + PACK[:top] for top in range(52)]
    dealers = Counter(rules.start(lambda _, pack=pack: pack).public.dealer for pack in turns)
    assert dealers == dict.fromkeys(rules.seats, 52 // len(rules.seats))


def test_the_deal_passes_clockwise_and_the_survivor_on_the_dealers_left_leads():
    state = rigged("2H AC", "3H 3C", "4H 2C", "AH 4C", dealer=0)
    state = play(FOUR, state, "3H 4H AH 2H gather 4C AC 3C 2C gather")
    state = play(FOUR, state, "shuffle, cut 1, cut 1, deal, trump C", stacked("AS 2S"))
    assert (state.public.dealer, FOUR.turn(state)) == (3, 0)


def test_a_games_winner_deals_the_next_game_to_everyone():
    rules = whist(target=2)
    state = play(rules, rigged("", "2H", "AH", ""), "2H AH gather deal")
    assert (state.public.dealer, rules.turn(state)) == (2, 3)
    assert [len(hand) for hand in state.hands] == [7] * 4
    assert state.public.turned is not None


def test_a_game_scores_one_or_the_size_of_its_last_hand():
    state = play(TWO, rigged("AH KH", "2H 3H"), "AH 2H gather KH 3H gather")
    assert TWO.tally(state).scores == {"game": 1, "points": 2}


@pytest.mark.parametrize(
    ("scoring", "target", "over"),
    [
        ("game", 2, True),
        ("game", 3, False),
        ("points", 6, True),
        ("points", 7, True),
        ("points", 8, False),
    ],
)
def test_the_first_to_reach_or_pass_the_winning_score_takes_the_series(scoring, target, over):
    rules = whist(players=2, scoring=scoring, target=target)
    state = rigged("AH KH", "2H 3H", games=(1, 1), points=(5, 5))
    state = play(rules, state, "AH 2H gather KH 3H gather")
    assert rules.tally(state).winners == ((0,) if over else ())
    assert rules.turn(state) == (None if over else TABLE)


def test_with_three_no_seat_deals_first_more_often_than_one_card_makes_it():
    rules, turns = whist(players=3), [PACK[top:] + PACK[:top] for top in range(52)]
    dealers = Counter(rules.start(lambda _, pack=pack: pack).public.dealer for pack in turns)
    assert sorted(dealers.values()) == [17, 17, 18]


def dog_at(seat, *hands):
    """A hand of three tricks, after one in which only `seat` took none."""
    blank = tuple(int(other != seat) for other in range(len(hands)))
    return rigged(*hands, sheet=((1,) * len(hands),) * 3 + (blank,))


def test_all_who_first_take_no_trick_get_the_dogs_life_and_one_card():
    state = rigged("AH KH QH", "2H 3H 4H", "5H 6H AC", "7H 8H 9H")
    state = play(DOG, state, "AH 2H 5H 7H gather KH 3H 6H 8H gather QH 4H AC 9H gather deal")
    assert [len(hand) for hand in state.hands] == [2, 1, 1, 1]
    assert (state.public.alive, state.public.namer) == ((0, 1, 2, 3), 0)


def test_a_dog_may_knock_even_when_it_could_follow_but_not_at_the_last_trick():
    state = play(DOG, dog_at(1, "AH KH QH", "2H", "3H 4H 5H", "6H 7H 8H"), "AH")
    assert DOG.moves(asked(DOG, state)) == ["2H", "knock"]
    state = play(DOG, state, "knock 3H 6H gather KH knock 4H 7H gather QH")
    assert DOG.moves(asked(DOG, state)) == ["2H"]
    assert "not at the last trick" in DOG.refusal(asked(DOG, state), "knock")


def test_only_a_dog_may_knock():
    view = asked(DOG, dog_at(1, "AH KH QH", "2H", "3H 4H 5H", "6H 7H 8H"))
    assert DOG.refusal(view, "knock").startswith("Only a player on a dog’s life")


def test_a_dog_that_knocks_on_lead_leaves_the_lead_to_the_left_and_has_no_second_turn():
    state = play(DOG, dog_at(0, "AH", "2C 3C 4C", "5C 6C 7C", "8C 9C TC"), "knock 2C 5C 8C")
    assert (state.public.phase, state.public.trick[0]) == (Phase.GATHER, (1, "2C"))


def test_a_dog_that_takes_a_trick_is_back_in_and_the_seat_on_its_left_leads():
    state = play(DOG, dog_at(1, "2H 2C AD", "AH", "3H AC 2D", "4H 3C 3D"), "2H AH 3H 4H gather")
    assert DOG.turn(state) == 2
    state = play(DOG, state, "AC 3C 2C gather 2D 3D AD gather shuffle")
    state = play(DOG, state, "cut 1, cut 1, cut 1, deal", stacked("AS 2S 3S"))
    # The life is used up, so the fourth seat gets none.
    assert [len(hand) for hand in state.hands] == [2, 2, 2, 0]


def test_a_dog_that_takes_no_trick_is_out():
    rules = whist(players=2, dog=True)
    state = play(rules, dog_at(1, "AH KH QH", "2H"), "AH 2H gather KH gather QH gather")
    assert rules.tally(state).winners == (0,)


def test_the_hand_of_one_card_gives_no_dogs_life_and_each_game_has_its_own():
    rules = whist(players=2, dog=True, target=2)
    state = play(rules, rigged("AH", "2H"), "AH 2H gather")
    assert state.public.scores == (1, 0)
    state = play(rules, dog_at(1, "AH KH QH", "2H"), "AH 2H gather KH gather QH gather deal")
    assert rules.spares(state.public)


@pytest.mark.parametrize(("rules", "seed"), SERIES)
def test_no_card_is_lost_or_doubled(rules, seed):
    for _, _, state in steps(rules, seed):
        assert sorted(rules.cards(state)) == sorted(PACK)
    assert pickle.loads(pickle.dumps(state)) == state


@pytest.mark.parametrize(("rules", "seed"), SERIES[::3])
def test_listed_moves_are_accepted_and_any_other_text_is_refused(rules, seed):
    garbage = [
        "",
        " ",
        "??",
        "#AS",
        "as",
        "cut 0",
        "cut 53",
        "cut 01",
        "cut ٣",
        "trump",
        "\0",
        "é" * 999,
    ]
    texts = [
        *map(str, PACK),
        *NAMINGS,
        *CUTS,
        "gather",
        "shuffle",
        "deal",
        "over",
        "knock",
        *garbage,
    ]
    for _, _, state in steps(rules, seed):
        for seat in (TABLE, 0, 1):
            view = rules.view(state, seat)
            listed = rules.moves(view)
            assert bool(listed) == (seat == rules.turn(state))
            reasons = {text: rules.refusal(view, text) for text in texts}
            assert sorted(text for text in texts if reasons[text] is None) == sorted(listed)
            assert all(reason.endswith(".") for reason in reasons.values() if reason is not None)


@pytest.mark.parametrize(("rules", "seed"), SERIES[::2])
def test_a_view_holds_no_hidden_card(rules, seed):
    for _, _, state in steps(rules, seed):
        for seat in (TABLE, *rules.seats):
            view = rules.view(state, seat)
            others = [hand for other, hand in enumerate(state.hands) if other != seat]
            assert set(re.findall(r"'(\w\w)'", repr(view))).isdisjoint(sum(others, state.pack))
            assert rules.view(with_secrets_swapped(state, seat, Random(seed)), seat) == view


def test_revealing_opens_every_hand():
    assert TWO.reveal(rigged("AH", "2C")).hands == (cards("AH"), cards("2C"))
