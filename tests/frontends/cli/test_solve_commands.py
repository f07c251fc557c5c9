import json

import pytest
from click.testing import CliRunner

from kibitz.core.ai import analysis
from kibitz.core.files import deals
from kibitz.core.play.shuffle import numbered
from kibitz.frontends.cli.group import cli
from tests.plugins.plain import Solitaire

ONE_PASS = ("-o", "stock=draw1-pass1")


def kibitz(*arguments, lines=(), status=0):
    result = CliRunner().invoke(cli, list(map(str, arguments)), "\n".join(lines))
    assert result.exit_code == status, result.output
    if "--json" in arguments:
        return [json.loads(line) for line in result.stdout.splitlines()]
    return result.output


@pytest.fixture
def game():
    return Solitaire("klondike", {"stock": "draw1-pass1"})


def played(game, lines, *options):
    number = game.solver.winnable(game.options)[0]
    arguments = ("play", "klondike", "--deal", number, *ONE_PASS, *options, "--text", "--json")
    return game.deal(number), kibitz(*arguments, lines=lines)[0]["game_id"]


def test_a_file_of_deals_is_decided_in_order(game, tmp_path):
    numbers = range(8, 0, -1)
    rows = [{"id": n, **deals.written(game.rules, numbered(game.rules.pack, n))} for n in numbers]
    (file := tmp_path / "deals.jsonl").write_text("\n".join(map(json.dumps, rows)))
    found = kibitz("solve", "klondike", "--deal-file", file, *ONE_PASS, "--timeout", 60, "--json")
    assert [(row["id"], row["verdict"]) for row in found] == [
        (number, game.solve(game.deal(number)).result) for number in numbers
    ]
    for row in found:
        assert analysis.wins(game.rules, game.deal(row["id"]), row["line"]) == bool(row["line"])


def test_a_timeout_gives_unknown():
    [row] = kibitz("solve", "fourcorners", "--deal", 1, "--timeout", 0.001, "--json")
    assert (row["id"], row["verdict"], row["line"]) == (1, "unknown", [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["klondike"], "--deal"),
        (["whist", "--deal", 1], "no solver"),
        (["klondike", "--deal", 1, "--timeout", "nan"], "above 0"),
        (["klondike", "--deal", 1, "--timeout", "0"], "above 0"),
    ],
)
def test_bad_usage_names_the_cause(arguments, cause):
    assert cause in kibitz("solve", *arguments, status=2)


def test_review_names_the_move_that_lost_and_ignores_undone_ones(game):
    deal, game_id = played(game, ["draw", "undo", *["draw"] * 24])
    results = [game.solve(state).result for state in game.states(deal, ["draw"] * 24)]
    [row] = kibitz("review", game_id, "--json")
    assert (row["winnable"], row["lost_at"]) == (True, results.index("loss"))
    words = kibitz("review", game_id)
    assert f"Move {row['lost_at']}, draw, threw it away." in words
    assert row["mattered"] in words.partition("threw it away.")[2].splitlines()[1]
    before = game.states(deal, ["draw"] * (row["lost_at"] - 1))[-1]
    assert analysis.wins(game.rules, before, row["line"])
    assert row["line"][: len(row["lead"])] == row["lead"]
    assert (row["better"], row["mattered"]) == (row["lead"][0], row["lead"][-1])
    assert row["fault"] in ("mistake", "luck", "unclear")
    assert row["samples"]["deals"] >= max(row["samples"]["played"], row["samples"]["better"])


def test_review_stops_at_a_cheat(game):
    _, game_id = played(game, ["turn t7.1"], "-o", "pick_any=on")
    assert "Move 1 was a cheat" in kibitz("review", game_id)
