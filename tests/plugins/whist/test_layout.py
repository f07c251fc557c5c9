import pytest

from kibitz.core.cards import HIDDEN, SUIT_NAMES
from kibitz.core.game import PERSON, Bot, Refused, Seating
from kibitz.core.scene import Button, Click, Command, Drop, Frame, Hold, Label, Portrait
from kibitz.core.tricks import Phase
from kibitz.plugins.whist import WHIST, simple
from kibitz.plugins.whist.layout import WhistLayout
from tests.plugins.whist.helpers import cards, layout, play, rigged, steps, whist

FOUR, TWO = whist(), whist(players=2)


def scene(rules, state, *bots, **changes):
    return layout(rules, *bots, **changes).scene(rules.view(state, PERSON))


def items(shown, kind):
    return [item for item in shown.items if isinstance(item, kind)]


def texts(shown):
    return [label.text for label in items(shown, Label)]


def cutting():
    return play(TWO, rigged("AH 2C", "2H AC"), "AH 2H gather 2C AC gather shuffle")


def reactions(rules, table, seeds):
    for seed in seeds:
        for before, move, after in steps(rules, seed):
            yield move, before, table.cues(rules.view(before, 0), move, rules.view(after, 0))


def test_opponents_sit_left_across_and_right_or_only_across():
    left, across, right = (
        p.box for p in items(scene(FOUR, rigged("2H", "3H", "4H", "5H")), Portrait)
    )
    assert left[0] < across[0] < right[0]
    assert across[1] < left[1] == right[1]
    assert [p.box for p in items(scene(TWO, rigged("2H", "3H")), Portrait)] == [across]


def test_cards_that_may_not_be_played_are_dimmed_and_a_click_on_one_says_why():
    state = play(TWO, rigged("2C 9H AS", "5H 6H 7H", dealer=0), "5H")
    hand, view = scene(TWO, state).piles["hand"], TWO.view(state, PERSON)
    assert (hand.dimmed, hand.lifts) == ((0, 2), (1,))
    assert "follow suit" in TWO.refusal(view, layout(TWO).interpret(view, Click("hand", 0)))


def test_a_card_is_played_by_a_click_or_by_a_drag_to_the_middle():
    table, view = layout(TWO), TWO.view(rigged("2C 9H", "5H 6H"), PERSON)
    assert table.interpret(view, Click("hand", 1)) == "9H"
    assert table.interpret(view, Drop("hand", 0, "played0")) == "2C"
    for idle in (Drop("hand", 0, "hand"), Click("hand"), Click("hand", 2), Click("")):
        assert table.interpret(view, idle) is None


def test_trumps_are_named_from_four_suit_cards_with_the_hand_in_sight():
    state = rigged("2C 9H", "5H 6H", trumps="", phase=Phase.NAME, namer=0)
    shown, view = scene(TWO, state), TWO.view(state, PERSON)
    assert shown.piles["hand"].cards == cards("2C 9H")
    for suit, name in SUIT_NAMES.items():
        assert shown.piles[name].cards[0].suit == suit
        assert layout(TWO).interpret(view, Click(name, 0)) == f"trump {suit}"
    with pytest.raises(Refused, match="Name trumps"):
        layout(TWO).interpret(view, Click("hand", 0))


def test_the_longer_the_pack_is_held_the_deeper_the_cut():
    view = TWO.view(cutting(), PERSON)
    assert scene(TWO, cutting()).piles["pack"].use == "hold"
    cuts = [layout(TWO).interpret(view, Hold("pack", depth)) for depth in (0, 0.5, 1)]
    assert cuts == ["cut 1", "cut 27", "cut 52"]
    assert scene(TWO, play(TWO, cutting(), "cut 27")).piles["played0"].cards == (
        cutting().pack[26],
    )


def test_trumps_dealer_tricks_score_who_is_out_and_the_last_trick_are_in_sight():
    state = rigged("2H 2C", "AH 3C", "", "4H 4C", games=(0, 0, 0, 2))
    shown = scene(whist(target=3), play(FOUR, state, "2H AH 4H gather"))
    assert {"Spades", "Tricks 1", "Out", "Score 2 of 3", "Needs a trick"} <= set(texts(shown))
    assert shown.piles["last"].cards == cards("2H AH 4H")
    assert "Mabel" in shown.piles["last"].title
    assert [frame.tip for frame in items(shown, Frame) if frame.colour] == ["Juno dealt this hand."]
    assert [portrait.faded for portrait in items(shown, Portrait)] == [False, True, False]


@pytest.mark.parametrize(("hand", "offered"), [("", [Command.SKIP]), ("5H", [])])
def test_a_person_who_is_out_may_skip_to_the_result(hand, offered):
    state = rigged(hand, "2H", "3H", "")
    assert [button.action for button in items(scene(FOUR, state), Button)] == offered
    assert [WHIST.menu[-1].action(FOUR.view(state, PERSON))] == (offered or [None])


def test_the_last_trick_of_a_hand_is_remembered_after_the_shuffle():
    assert {"Last trick: Aunt Mabel", "2♣", "A♣"} <= set(texts(scene(TWO, cutting())))


def test_the_person_is_human_until_named():
    state = rigged("2H", "3H")
    assert "Human" in texts(scene(TWO, state))
    assert "Ada" in texts(scene(TWO, state, player="Ada"))
    assert "Bo" in texts(scene(TWO, state, player="Ada", name="Bo"))


def test_a_character_in_several_seats_is_numbered():
    shown = scene(FOUR, rigged("2H", "3H", "4H", "5H"), "pip", "vera", "pip")
    assert {"Pip 1", "Vera", "Pip 2"} <= set(texts(shown))


def test_other_hands_show_backs_until_revealed():
    state = rigged("2H", "3H")
    assert scene(TWO, state).piles["hand1"].cards == (HIDDEN,)
    assert layout(TWO).scene(TWO.reveal(state)).piles["hand1"].cards == cards("3H")


def test_the_prompt_says_who_is_out_and_who_won():
    state = rigged("2H", "AH", "", "3H")
    over = play(FOUR, state, "2H AH 3H gather")
    assert scene(FOUR, over).prompt == "You and Juno are out! Aunt Mabel wins the series!"
    longer = whist(target=2)
    assert scene(longer, play(longer, state, "2H AH 3H gather")).prompt.endswith("wins the game!")


def badges(shown):
    return [label.text for label in items(shown, Label) if label.badge]


def test_those_who_still_need_a_trick_are_marked_once_one_has_been_taken():
    state = rigged("2H 2C", "AH 3C", "3H AC", "4H 4C")
    assert badges(scene(FOUR, state)) == ["Dealer"]
    assert badges(scene(FOUR, play(FOUR, state, "2H AH 3H 4H gather"))).count("Needs a trick") == 3


def test_a_knock_out_is_shown_large_and_the_table_dwells_on_it():
    state = play(FOUR, rigged("2H 2C", "AH 3C", "3H AC", "4H 4C"), "2H AH 3H 4H gather 3C AC 4C 2C")
    assert scene(FOUR, state).dwell == 1
    shown = scene(FOUR, play(FOUR, state, "gather"))
    assert ("You and Juno are out!" in badges(shown), badges(shown).count("Out")) == (True, 2)
    assert (shown.dwell > 1, shown.sheet) == (True, None)


def test_the_dogs_life_is_told_and_the_dog_is_offered_a_knock():
    rules = whist(players=2, dog=True)
    state = play(rules, rigged("2H 3H 4H", "AH KH QH"), "2H AH gather KH 3H gather QH 4H gather")
    assert "You get the dog’s life!" in badges(scene(rules, state))
    state = play(rules, state, "deal, trump S")
    shown = scene(rules, play(rules, state, state.hands[1][0]))
    assert ("Dog’s life" in badges(shown), items(shown, Button)[0].action) == (True, "knock")
    assert "Knocked" in badges(scene(rules, play(rules, state, f"{state.hands[1][0]} knock")))


def test_the_sheet_after_a_game_ranks_by_score_and_then_by_who_lasted():
    rules = whist(target=5)
    earlier = ((2, 2, 2, 1), (3, 1, 2, 0), *[(1, 2, 2, None)] * 3, (1, 1, 0, None))
    state = rigged("2H", "AH", "", "", games=(0, 0, 0, 3), sheet=earlier)
    sheet = scene(rules, play(rules, state, "2H AH gather")).sheet
    assert (sheet.title, sheet.heads) == ("Aunt Mabel wins the game!", (*"7654321", "Score"))
    assert [(row.place, row.name, "".join(row.cells), row.winner) for row in sheet.rows] == [
        (1, "Juno", "1×3", False),
        (2, "Aunt Mabel", "21222111", True),
        (3, "Human", "231111×0", False),
        (4, "Colonel Otto", "22222×0", False),
    ]


@pytest.mark.parametrize("rules", [whist(players=2, target=2), whist(players=3, dog=True)])
def test_every_position_has_a_prompt_and_every_hint_points_at_the_table(rules):
    table = layout(rules)
    for seed in range(3):
        for state, _, _ in steps(rules, seed):
            view = rules.view(state, PERSON)
            shown = table.scene(view)
            assert shown.prompt.endswith((".", "!"))
            for move in rules.moves(view):
                spots = table.spots(view, move)
                if move == "knock":
                    continue
                assert shown.piles[spots.source].cards[spots.index]
                if not move.startswith("cut"):
                    assert table.interpret(view, Click(spots.source, spots.index)) == move


def test_a_character_always_says_its_trumps_and_otherwise_seldom_speaks():
    spoken = played = 0
    for move, before, cues in reactions(FOUR, layout(FOUR), range(30)):
        lines = [cue for cue in cues if cue.text]
        assert len(lines) <= 1
        assert all(cue.seat != PERSON for cue in cues)
        assert all(line.sound.is_file() for line in lines)
        if move.startswith("trump") and before.public.turn != PERSON:
            assert SUIT_NAMES[move[-1]] in lines[0].text.lower()
        elif before.public.phase is Phase.PLAY:
            spoken, played = spoken + len(lines), played + 1
    assert 0 < spoken < played / 20


def test_a_strangers_bot_announces_trumps_and_says_nothing_else():
    bot = Bot("whist", "stranger", simple.greedy)
    table = WhistLayout(TWO, Seating({}, bots={1: bot}))
    said = {cue for *_, cues in reactions(TWO, table, range(20)) for cue in cues}
    assert {cue.sound for cue in said} == {None}
    assert {cue.text for cue in said} == {
        "",
        *(f"{s.title()} are trumps." for s in SUIT_NAMES.values()),
    }
