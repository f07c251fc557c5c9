import json
import re
from contextlib import suppress
from pathlib import Path

import pytest

from kibitz.core import testing
from kibitz.core.cards import PACK, SIGNS
from kibitz.core.files import deals
from kibitz.core.game import Refused
from kibitz.core.play.shuffle import numbered
from kibitz.core.scene import Click, Drop
from tests.core.patience.boards import MORE, SOLITAIRES, Solo, game_of
from tests.plugins.test_endings import ENDINGS


def rows(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


WINS = rows(Path(__file__).with_name("wins.jsonl"))
NUMBERED = rows(Path(__file__).with_name("numbered.jsonl"))


@pytest.mark.parametrize("name", [*SOLITAIRES, "whist", "hearts"])
def test_the_game_conforms(name):
    testing.assert_conforms(name, games=3, moves=70)


@pytest.mark.parametrize("name", MORE)
def test_the_game_conforms_on_a_light_run(name):
    testing.assert_conforms(game_of(name), games=2, moves=12)


def test_every_solitaire_has_a_recorded_win_or_a_test_of_its_ending():
    assert len(SOLITAIRES + MORE) == 120
    assert {win["game"] for win in WINS} | set(ENDINGS) == {*SOLITAIRES, *MORE}


@pytest.mark.parametrize("name", [*SOLITAIRES, *MORE])
def test_a_game_has_facts_and_an_introduction(name):
    game = game_of(name)
    assert game.family and game.skill and game.summary and game.help
    assert game.packs == max(1, round(len(Solo(name).rules.pack) / 52))


@pytest.mark.parametrize("name", MORE)
def test_every_value_of_every_option_deals_the_whole_pack(name):
    for option in game_of(name).options:
        for value in getattr(option, "choices", (False, True)):
            game = Solo(name, {option.name: value})
            assert sorted(game.rules.cards(game.board)) == sorted(game.rules.pack)


@pytest.mark.parametrize("win", WINS, ids=lambda win: win["game"])
def test_a_recorded_win_plays_and_replays(controller, win):
    game = controller.registry.game(win["game"])
    controller.set_options(game, win["options"])
    table = controller.deal(game, win["deal"])
    table.move(win["line"].split())
    assert table.play.status == controller.past(table.id).last.ended == "won"
    assert table.play.step.count == len(win["line"].split())


@pytest.mark.parametrize("deal", NUMBERED, ids=lambda deal: f"{deal['game']}-{deal['id']}")
def test_numbered_deals_are_those_of_microsoft_and_pysol(deal):
    game = Solo(deal["game"], number=deal["id"])
    written = deals.written(game.rules, numbered(PACK, deal["id"]))
    assert {"game": deal["game"], "id": deal["id"], **written} == deal
    for n, column in enumerate(deal["tableau"], 1):
        assert [card.up for card in game.board.cards(f"t{n}")] == column


def meanings(game, gestures):
    view = game.view
    for gesture in gestures:
        with suppress(Refused):
            yield game.layout.interpret(view, gesture)


@pytest.mark.parametrize("win", WINS, ids=lambda win: win["game"])
def test_every_move_can_be_made_with_the_mouse(win):
    game = Solo(win["game"], win["options"], win["deal"])
    stacked = [name for name, pile in game.rules.piles.items() if pile.stacked]
    for n, move in enumerate(win["line"].split()):
        if n % (40 if game.game.extra else 8) == 0:
            piles = game.layout.scene(game.view).piles.values()
            live = [pile.name for pile in piles if pile.use != "none"]
            drags = [Drop(p.name, index, to) for p in piles for index in p.lifts for to in live]
            taps = [Click(pile.name) for pile in piles if pile.use == "tap"]
            taps += [Click(p.name, len(p.cards) - 1) for p in piles if p.name in stacked]
            assert game.moves <= set(meanings(game, drags + taps))
        game.play(move)


@pytest.mark.parametrize("name", [*SOLITAIRES, *MORE])
def test_any_card_and_pile_is_either_listed_or_refused_by_name(name):
    for step, game in enumerate(Solo(name).wander(31 if name in SOLITAIRES else 16)):
        view, listed = game.view, game.moves
        for source, pile in view.piles.items() if step and step % 15 == 0 else ():
            for index in (index for index, card in enumerate(pile) if card.face_up):
                for target in view.piles:
                    move = game.rules._notate(view, source, index, target)
                    reason = game.rules.refusal(view, move)
                    assert (reason is None) == (move in listed)
                    assert (
                        not reason
                        or "joker" in reason
                        or re.fullmatch(
                            f"[A-Z].*[{''.join(SIGNS.values())}].*\\.|.*[♣♦♥♠]\\.", reason
                        )
                    )


def test_the_rules_page_says_each_rule_once_under_its_pile():
    assert Solo("klondike").rules.explain().splitlines() == [
        "- **Aim.** Move every card to the foundations.",
        "- **Tableau.** The 7 columns are dealt 28 cards, 21 of them face down. Any face-up card"
        " may be lifted, with all that lies on it. Only a king may fill an empty pile. Build down"
        " in alternating colours. A face-down card turns over when it comes free.",
        "- **Foundations.** There are 4 of them. Build up by suit. Begin with an ace. You may take"
        " a card back into play.",
        "- **Stock.** It starts with 24 cards. Turn 3 cards from the stock. Turn the waste over."
        " You may do so twice.",
        "- **Waste.** Its top card may be played.",
    ]


@pytest.mark.parametrize("name", SOLITAIRES)
def test_the_rules_page_opens_with_the_aim(name):
    aim = "Move every card to the foundations."
    if name in ("spider", "scorpion"):
        aim = "Move every card to the foundation."
    elif name in ("pyramid", "golf", "tripeaks"):
        aim = "Clear the tableau."
    assert Solo(name).rules.explain().splitlines()[0] == f"- **Aim.** {aim}"


def test_autohome_is_offered_where_cards_go_home_one_by_one():
    without = {n for n in SOLITAIRES if "Autohome" not in [i.title for i in game_of(n).menu]}
    assert without == {"spider", "scorpion", "pyramid", "golf", "tripeaks"}
