from collections import Counter

import pytest

from kibitz.core import testing
from kibitz.core import tricks as kit
from kibitz.core.cards import JOKERS, PACK
from kibitz.core.log.events import discreet
from kibitz.core.play.spelling import spell
from tests.core.tricks.games import game_with, rules_with
from tests.tricks import asked, play, rigged, shuffler, steps


def played(*before_play, **members):
    return list(steps(rules_with(*before_play, **members), 1))


def test_with_nothing_overridden_the_pack_is_shared_out_and_most_tricks_win():
    rules = kit.TrickRules({"players": 3})
    first, *_, last = (state for state, _, _ in steps(rules, 1))
    assert ([len(hand) for hand in first.hands], len(first.pack), rules.turn(first)) == (
        [17] * 3,
        1,
        0,
    )
    end = play(rules, last, "gather")
    assert sum(end.public.scores) == 17
    assert {end.public.taken[seat] for seat in rules.tally(end).winners} == {max(end.public.taken)}


def test_the_steps_before_play_come_in_their_order():
    rules = rules_with(kit.Passing(1, to=2), kit.Naming(2), kit.Bidding())
    made = [(state.public.turn, move.split()[0]) for state, move, _ in steps(rules, 1)]
    passes, bids = ([(seat, word) for seat in range(4)] for word in ("pass", "bid"))
    assert made[:10] == [*passes, (-1, "exchange"), (2, "trump"), *bids]


@pytest.mark.parametrize(
    "game",
    [
        game_with(kit.Trumps("S"), kit.Bidding(), players=(2, 3, 4)),
        game_with(kit.Passing(2, to=-1), kit.Naming(0), players=(3, 2)),
        game_with(kit.Passing(2, to=1), kit.TurnUp(), size=6, pack=PACK[:16] * 2),
    ],
    ids=["bids", "passes", "double pack"],
)
def test_games_on_the_kit_conform(game):
    testing.assert_conforms(game, games=2, moves=30)


def test_a_limit_that_leaves_no_card_gives_way_and_the_first_broken_is_the_reason():
    limits = [
        ("No aces.", lambda card: card.rank != 1),
        ("No spades.", lambda card: card.suit != "S"),
    ]
    rules = rules_with(limits=lambda *_: limits)
    view = asked(rules, rigged("AS 2S 3D", "4C 5C 6C", "7C 8C 9C", "TC JC QC"))
    assert [rules.refusal(view, card) for card in view.hand] == ["No aces.", "No spades.", None]
    assert rules.moves(asked(rules, rigged("AH 2S", "4C 5C", "7C 8C", "TC JC"))) == ["2S"]


def test_a_refused_bid_names_those_that_are_allowed():
    rules = rules_with(kit.Bidding(), bids=lambda *_: (0, 2))
    view = asked(rules, rules.start(shuffler(1)))
    assert rules.refusal(view, "bid 1") == "You must make one of these bids: bid 0, bid 2."


def test_with_a_double_pack_the_first_of_two_equal_cards_wins():
    assert kit.winning((kit.Play(2, PACK[0]), kit.Play(3, PACK[0])), "").seat == 2


def test_no_card_is_lost_while_cards_are_passed():
    rules = rules_with(kit.Passing(2, to=1))
    assert all(Counter(rules.cards(state)) == Counter(PACK) for _, _, state in steps(rules, 1))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: game_with(players=(5,)), "numbers from 2 to 4"),
        (lambda: game_with(players=4), "numbers from 2 to 4"),
        (lambda: kit.declare("a", "A", kit.TrickRules({})), "a subclass of TrickRules"),
        (lambda: kit.declare("a", "A", kit.TrickRules, ladder=()), "each of 6 levels"),
        (lambda: rules_with(size=14).start(tuple), "takes 56 cards, and the pack has 52"),
        (lambda: rules_with(pack=PACK + JOKERS).start(tuple), "from PACK, not .XB"),
        (lambda: rules_with(size=0).start(tuple), "at least one card"),
        (lambda: rules_with(kit.TurnUp(), size=13).start(tuple), "none can be turned up"),
        (lambda: rules_with(kit.Bidding).start(tuple), "must give steps"),
        (lambda: rules_with(kit.Trumps("spades")).start(tuple), "C, D, H or S"),
        (lambda: rules_with(kit.Naming(4)).start(tuple), "seat 4 cannot name"),
        (lambda: rules_with(*[kit.Passing(1, 1)] * 2).start(tuple), "only one Passing"),
        (lambda: rules_with(pack=tuple(map(str, PACK))).start(tuple), "only Card objects"),
        (lambda: played(before_play=lambda *_: kit.Bidding()), "before_play must return a list"),
        (lambda: played(score=lambda *_: dict.fromkeys(range(4), 1)), "score must return a list"),
        (lambda: played(kit.Bidding(), bids=lambda *_: []), "bids must give one or more"),
        (lambda: played(kit.Bidding(), bids=lambda *_: ["nil"]), "whole numbers"),
        (lambda: played(is_over=lambda *_: None), "is_over must return True or False"),
        (lambda: played(after_hand=lambda *_: None), "after_hand must return a Public"),
        (lambda: played(limits=lambda *_: ("No.", bool)), "as Limit"),
        (lambda: played(limits=lambda *_: [(bool, "No.")]), "as Limit"),
        (lambda: rules_with(kit.Passing(4, to=1)).start(tuple), "4 cards cannot be passed"),
        (lambda: played(score=lambda *_: [1]), "a number for each of 4 seats"),
    ],
)
def test_an_authors_mistake_is_named(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()


@pytest.mark.parametrize("typed", ["pass qs 10d ah", "PASS A♥, Q♠, 10♦", " pass  TD AH QS "])
def test_a_pass_may_be_typed_in_any_order(typed):
    assert spell(typed, ["pass TD 2H AH", "pass TD AH QS"]) == "pass TD AH QS"


def test_only_passed_cards_are_kept_from_the_others():
    moves = ["pass TD AH QS", "pass", "pass 3", "QS", "bid 2"]
    assert list(map(discreet, moves)) == ["pass", *moves[1:]]
