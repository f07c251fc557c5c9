from collections import Counter
from random import Random

import pytest

from kibitz.core import hookimpl
from kibitz.core import tricks as kit
from kibitz.core.characters import Character, Line
from kibitz.core.game import TABLE, Bot
from kibitz.core.plugins.registry import Registry
from kibitz.core.tricks import players
from tests.core.tricks.games import rules_with
from tests.tricks import asked, play, rigged, steps

PASSING = rules_with(kit.Passing(2, to=1), kit.TurnUp(), kit.Bidding(), size=9)


@pytest.mark.parametrize("seed", range(3))
def test_an_imagined_state_fits_all_that_the_seat_has_seen(seed):
    rng, guessed = Random(seed), 0
    for state, _, _ in steps(PASSING, seed):
        if (view := asked(PASSING, state)).seat == TABLE:
            continue
        guess = kit.imagine(PASSING, view, rng)
        assert Counter(PASSING.cards(guess)) == Counter(PASSING.pack)
        assert PASSING.view(guess, view.seat)[:4] == view[:4]
        taker = (view.seat + 1) % 4
        if view.received:
            assert set(view.passed) & set(state.hands[taker]) <= set(guess.hands[taker])
        for (led, *others), _winner in view.public.tricks:
            for seat, card in others:
                suits = {held.suit for held in guess.hands[seat]}
                assert card.suit == led.card.suit or led.card.suit not in suits
        guessed += guess.hands != state.hands
    assert guessed > 30


@pytest.mark.parametrize(
    ("lowest_wins", "best", "worst"), [(False, "KH", "2H"), (True, "2H", "KH")]
)
def test_the_sampler_and_its_coach_play_for_what_the_rules_reward(lowest_wins, best, worst):
    def only_the_first_trick(self, public):
        return [9 * (seat == public.tricks[0].winner) for seat in self.seats]

    rules = rules_with(lowest_wins=lowest_wins, score=only_the_first_trick)
    view = asked(rules, play(rules, rigged("5H 2C", "6H 3C", "7H 4C", "2H KH"), "5H 6H 7H"))
    coach = kit.TrickCoach(rules)
    assert coach.advise(view, Random(1))[0].move == best
    assert coach.judge(view, best, Random(1)) is None
    judged = coach.judge(view, worst, Random(1))
    assert (judged.better, judged.loss, "12.0 points" in judged.why) == (best, 12, True)


def test_the_sampler_passes_the_cards_that_cost_most():
    rules = rules_with(kit.Passing(2, to=1), size=4, lowest_wins=True)
    top = [card for card in rules.pack if card in ("AS", "2C", "3C", "KS")]
    rest = [card for card in rules.pack if card not in top]
    pack = [card for nth in range(4) for card in (top[nth], *rest[3 * nth : 3 * nth + 3])]
    view = asked(rules, rules.start(lambda _: (*pack, *rest[12:])))
    assert players.sampler(rules, view, Random(1)) == "pass KS AS"


def face(mood, blinking, mouth_open):
    return '<svg xmlns="http://www.w3.org/2000/svg"/>'


def with_plugin(*characters, bots=()):
    class Plugin:
        @hookimpl
        def kibitz_characters(self):
            return characters

        @hookimpl
        def kibitz_bots(self):
            return bots

    registry = Registry()
    registry.add("guests", Plugin)
    return registry


@pytest.mark.parametrize("game", ["whist", "hearts"])
def test_a_plugins_character_is_offered_in_every_game_and_plays_at_its_level(game):
    lines = {"winning": [Line("Beep.")]}
    registry = with_plugin(Character("robot", "Unit 7", face, level=2, lines=lines))
    seats = {option.name: option for option in registry.game(game).options}
    assert list(seats["left"].choices) == ["pip", "mabel", "robot", "otto", "juno", "felix", "vera"]
    robot = registry.bot(game, "robot")
    assert (robot.play, robot.lines) == (registry.bot(game, "mabel").play, lines)
    assert {"random", "sampler"} <= {bot.name for bot in registry.bots(game)}


def test_a_character_cannot_take_anothers_name():
    registry = with_plugin(Character("vera", "Impostor", face))
    assert "'vera', which is taken" in registry.problems[0]
    assert registry.bot("hearts", "vera").title == "Vera"


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        (lambda mood: "", "takes 1 positional argument"),
        (lambda *how: "<svg><g></svg>", "is not SVG"),
        (lambda *how: None, "is not SVG"),
        (lambda *how: "<svg/>", "must begin with"),
    ],
)
def test_a_character_with_a_faulty_face_is_left_out_and_its_plugin_named(faulty, cause):
    registry = with_plugin(Character("owl", "Owl", faulty))
    (problem,) = registry.problems
    assert ("guests" in problem, cause in problem) == (True, True)
    assert "owl" not in [bot.name for bot in registry.bots("whist")]


def test_an_older_plugins_player_keeps_a_name_that_the_kit_now_uses():
    own = Bot("whist", "sampler", players.random)
    registry = with_plugin(bots=[own])
    assert (registry.bot("whist", "sampler"), registry.problems) == (own, [])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"level": 7}, "1 to 6"),
        ({"lines": {"win": []}}, "none of the occasions"),
        ({"lines": {"out": ["Oh."]}}, "Line objects"),
    ],
)
def test_a_faulty_character_is_named(changes, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Character("robot", "Unit 7", face, **changes)
