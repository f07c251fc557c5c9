from itertools import islice
from pathlib import Path

import pytest

from kibitz.core.cards import PACK
from kibitz.core.game import PERSON
from kibitz.core.tricks import Phase, Play, Trick, pass_move
from kibitz.plugins import hearts
from kibitz.plugins.hearts import HEARTS
from tests.tricks import asked, cards, layout_of, options_of, play, rigged, shuffler, steps

RULES = HEARTS.rules(options_of(HEARTS))
WITH_JACK = HEARTS.rules(options_of(HEARTS, jack=True))
ALL_HEARTS = " ".join(card for card in PACK if card.suit == "H")


def trick(text, winner=0):
    return Trick(tuple(Play(seat % 4, card) for seat, card in enumerate(cards(text))), winner)


def later(*hands, earlier="2C 3C 4C 5C", **changes):
    """After the first trick, with the person to lead."""
    return rigged(*hands, tricks=(trick(earlier),), **changes)


def last_trick(rules, won, scores=(0, 0, 0, 0)):
    """The end of a hand in which each seat has won these cards, and the person some clubs."""
    tricks = tuple(trick(text, seat) for seat, text in enumerate(won) if text)
    state = rigged("5C", "4C", "3C", "6S", tricks=tricks, size=len(tricks) + 1, scores=scores)
    return play(rules, state, "5C 4C 3C 6S gather")


def test_cards_are_passed_left_right_across_and_then_not_at_all():
    takers = []
    for before, move, after in steps(HEARTS.rules(options_of(HEARTS, target=200)), 1):
        if move == "exchange":
            given = set(before.passed[PERSON])
            takers += [seat for seat, hand in enumerate(after.hands) if given <= set(hand)]
            assert [len(hand) for hand in after.hands] == [13] * 4
        elif move == "deal" and after.public.phase is Phase.PLAY:
            takers.append(None)
    assert takers[:6] == [1, 3, 2, None, 1, 3]


def test_nobody_sees_what_they_are_passed_until_all_have_passed():
    *passing, (_, _, exchanged) = islice(steps(RULES, 2), 5)
    assert [RULES.view(state, 1).received for _, _, state in passing] == [()] * 4
    assert RULES.view(exchanged, 1).received == RULES.view(exchanged, 0).passed != ()


def test_a_pass_is_any_three_cards_of_the_hand():
    view = asked(RULES, RULES.start(shuffler(1)))
    assert len(RULES.moves(view)) == 286
    assert RULES.refusal(view, pass_move(view.hand[:3][::-1])) is None
    stranger = next(card for card in PACK if card not in view.hand)
    for wrong in (view.hand[:2], view.hand[:4], view.hand[:1] * 3):
        assert RULES.refusal(view, pass_move(wrong)).startswith("Pass 3 cards of your hand")
    assert stranger.label in RULES.refusal(view, pass_move([*view.hand[:2], stranger]))


@pytest.mark.parametrize("seed", range(4))
def test_the_two_of_clubs_leads(seed):
    *_, (_, _, state) = islice(steps(RULES, seed), 5)
    view = asked(RULES, state)
    assert RULES.moves(view) == ["2C"]
    other = next(card for card in view.hand if card != "2C")
    assert RULES.refusal(view, other) == "The two of clubs leads to the first trick."


@pytest.mark.parametrize(
    ("hand", "legal"), [("3D AH QS", "3D"), ("2H AH QS", "2H AH QS"), ("AC 3D QS", "AC")]
)
def test_no_points_go_to_the_first_trick_unless_there_is_nothing_else(hand, legal):
    view = asked(RULES, play(RULES, rigged("2C 3C 4C", hand, "5C 6C 7C", "8C 9C TC"), "2C"))
    assert RULES.moves(view) == legal.split()


@pytest.mark.parametrize(
    ("hand", "earlier", "legal"),
    [
        ("3D AH", "2C 3C 4C 5C", "3D"),
        ("AH QS", "2C 3C 4C 5C", "QS"),
        ("2H AH", "2C 3C 4C 5C", "2H AH"),
        ("3D AH", "2C 3C 4C 5H", "3D AH"),
        ("3D AH", "2C 3C 4C QS", "3D"),
    ],
)
def test_hearts_are_not_led_until_broken_unless_there_is_nothing_else(hand, earlier, legal):
    view = asked(RULES, later(hand, "6C 7C", "8C 9C", "TC JC", earlier=earlier))
    assert RULES.moves(view) == legal.split()
    assert "AH" in legal or "Hearts cannot be led" in RULES.refusal(view, "AH")


def test_later_a_void_seat_may_throw_points_and_nothing_trumps():
    state = play(RULES, later("3D 4D", "AH 7C", "QS 9C", "2D JC"), "3D AH QS 2D gather")
    assert state.public.taken == (1, 0, 0, 0)


@pytest.mark.parametrize(
    ("rules", "won", "scores"),
    [
        (RULES, ["2H 3H", "QS JD", "4H", ""], (2, 13, 1, 0)),
        (WITH_JACK, ["2H 3H", "QS JD", "4H", ""], (2, 3, 1, 0)),
        (RULES, ["", f"{ALL_HEARTS} QS", "", ""], (26, 0, 26, 26)),
        (RULES, ["", ALL_HEARTS, "QS", ""], (0, 13, 13, 0)),
        (WITH_JACK, ["JD", f"{ALL_HEARTS} QS", "", ""], (16, 0, 26, 26)),
        (WITH_JACK, ["", f"{ALL_HEARTS} QS JD", "", ""], (26, -10, 26, 26)),
    ],
)
def test_hearts_the_queen_the_moon_and_the_jack_are_scored(rules, won, scores):
    assert last_trick(rules, won).public.scores == scores


@pytest.mark.parametrize(
    ("scores", "winners"),
    [((86, 40, 50, 60), ()), ((87, 40, 50, 60), (1,)), ((87, 40, 40, 60), ())],
)
def test_at_100_the_fewest_points_win_and_a_tie_plays_on(scores, winners):
    state = last_trick(RULES, ["QS", "", "", "2H"], scores)
    assert RULES.tally(state).winners == winners
    assert (RULES.turn(state) is None) == bool(winners)
    aim, *_ = layout_of(HEARTS, RULES).corner(state.public)
    assert aim == ("Playing off a tie" if scores == (87, 40, 40, 60) else "Game to 100")


def test_a_moon_heads_the_score_sheet_and_its_shooter_speaks():
    table = layout_of(HEARTS, RULES)
    state = last_trick(RULES, ["", f"{ALL_HEARTS} QS", "", ""])
    sheet = table.scene(RULES.view(state, PERSON)).sheet
    assert table.plate(state.public, PERSON).standing == "This hand 26"
    assert sheet.title == "Aunt Mabel shot the moon!"
    assert [(row.place, row.cells) for row in sheet.rows[:3]] == [
        (1, ("0", "0")),
        *[(2, ("26", "26"))] * 2,
    ]
    before = play(RULES, later("5C", "AC", "QS", "6S", earlier="2C"), "5C AC QS 6S")
    before = before._replace(public=before.public._replace(tricks=(trick(ALL_HEARTS, 1),)))
    views = [RULES.view(each, PERSON) for each in (before, play(RULES, before, "gather"))]
    speaker = table.cues(views[0], "gather", views[1])[0]
    assert (speaker.seat, speaker.mood, bool(speaker.text)) == (1, "pleased", True)


def test_the_one_who_takes_the_queen_is_put_out():
    before = play(RULES, later("5C 2D", "AC 3D", "QS 4D", "6S 5D"), "5C AC QS 6S")
    views = [RULES.view(each, PERSON) for each in (before, play(RULES, before, "gather"))]
    cues = layout_of(HEARTS, RULES).cues(views[0], "gather", views[1])
    assert {cue.seat: cue.mood for cue in cues} == {1: "put out", 2: "pleased"}
    assert sum(bool(cue.text) for cue in cues) == 1


def test_the_rules_and_the_layout_take_at_most_a_hundred_lines():
    assert len(Path(hearts.rules.__file__).read_text(encoding="utf-8").splitlines()) <= 100
