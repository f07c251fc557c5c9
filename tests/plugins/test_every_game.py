import ast
import json
import re
from importlib import import_module
from pathlib import Path
from statistics import median

import pytest

from kibitz.core import testing
from kibitz.core.cards import PACK, SIGNS
from kibitz.core.files import deals
from kibitz.core.play.shuffle import numbered
from kibitz.core.scene import Click, Drop
from tests.core.patience.boards import SOLITAIRES, TWELVE, Solo, game_of


def rows(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


WINS = rows(Path(__file__).with_name("wins.jsonl"))
SHARED = Path(__file__).parents[3] / "shared" / "deals" / "numbered.jsonl"
NUMBERED = rows(SHARED if SHARED.exists() else Path(__file__).with_name("numbered.jsonl"))


@pytest.mark.parametrize("name", [*SOLITAIRES, "whist"])
def test_the_game_conforms(name):
    testing.assert_conforms(name, games=3, moves=70)


def test_every_solitaire_has_a_recorded_win():
    assert {win["game"] for win in WINS} == set(SOLITAIRES)


@pytest.mark.parametrize("win", WINS, ids=lambda win: win["game"])
def test_a_recorded_win_plays_and_replays(controller, win):
    game = controller.registry.game(win["game"])
    controller.set_options(game, win["options"])
    table = controller.deal(game, win["deal"])
    table.move(win["line"].split())
    assert table.status == controller.replay(table.id)[-1].ended == "won"
    assert table.play.step.count == len(win["line"].split())


@pytest.mark.parametrize("deal", NUMBERED, ids=lambda deal: f"{deal['game']}-{deal['id']}")
def test_numbered_deals_are_those_of_microsoft_and_pysol(deal):
    game = Solo(deal["game"], number=deal["id"])
    written = deals.written(game.rules, numbered(PACK, deal["id"]))
    assert {"game": deal["game"], "id": deal["id"], **written} == deal
    for n, column in enumerate(deal["tableau"], 1):
        assert [card.up for card in game.board.cards(f"t{n}")] == column


@pytest.mark.parametrize("win", WINS, ids=lambda win: win["game"])
def test_every_move_can_be_made_with_the_mouse(win):
    game = Solo(win["game"], win["options"], win["deal"])
    for n, move in enumerate(win["line"].split()):
        if n % 8 == 0:
            piles = game.layout.scene(game.view).piles.values()
            live = [pile.name for pile in piles if pile.use != "none"]
            drags = [Drop(p.name, index, to) for p in piles for index in p.lifts for to in live]
            taps = [Click(pile.name) for pile in piles if pile.use == "tap"]
            assert game.moves <= {game.means(gesture) for gesture in drags + taps}
        game.play(move)


@pytest.mark.parametrize("name", SOLITAIRES)
def test_any_card_and_pile_is_either_listed_or_refused_by_name(name):
    for step, game in enumerate(Solo(name).wander(31)):
        view, listed = game.view, game.moves
        for source, pile in view.piles.items() if step % 15 == 0 else ():
            for index in (index for index, card in enumerate(pile) if card.face_up):
                for target in view.piles:
                    move = game.rules._notate(view, source, index, target)
                    reason = game.rules.refusal(view, move)
                    assert (reason is None) == (move in listed)
                    assert not reason or re.fullmatch(
                        f"[A-Z].*[{''.join(SIGNS.values())}].*\\.|.*[♣♦♥♠]\\.", reason
                    )


@pytest.mark.parametrize("name", SOLITAIRES)
def test_the_game_describes_itself(name):
    game = Solo(name)
    assert 20 < len(game.game.summary) < 70
    assert len(game.game.help) > 100
    assert "- **Aim.**" in game.rules.explain()
    for pile in game.rules.piles.values():
        for sentence in pile.accept.text.split(". ") if pile.accept else ():
            assert sentence in game.rules.explain()


def test_autohome_is_offered_where_cards_go_home_one_by_one():
    without = {n for n in SOLITAIRES if "Autohome" not in [i.title for i in game_of(n).menu]}
    assert without == {"spider", "scorpion", "pyramid", "golf", "tripeaks"}


def code_lines(name):
    text = Path(import_module(f"kibitz.plugins.{name}").__file__).read_text(encoding="utf-8")
    lines = dict(enumerate(text.splitlines(), 1))
    for node in ast.walk(ast.parse(text)):
        docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if docstring or (isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "HELP"):
            for number in range(node.lineno, node.end_lineno + 1):
                del lines[number]
    return sum(bool(line.strip()) and not line.strip().startswith("#") for line in lines.values())


def test_the_median_game_takes_at_most_thirty_lines():
    assert median(map(code_lines, TWELVE)) <= 30
