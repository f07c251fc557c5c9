import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kibitz.core.ai import jobs, odds
from kibitz.core.control.controller import Controller
from kibitz.core.errors import LogError
from kibitz.core.game import Solver, Verdict
from kibitz.core.log.events import Moved
from kibitz.core.log.store import Log
from kibitz.core.play import shuffle
from kibitz.core.plugins.registry import Registry
from kibitz.core.system import paths
from kibitz.frontends import desktop
from tests import draws
from tests.helpers import EASY, EASY_LINE, FIXTURES, sql

ONE = ("klondike", "--deal", 1)
WHIST = ("whist", "--deal", 5, "-o", "players=2", "-o", "across=pip")


@pytest.fixture
def easy(tmp_path):
    (tmp_path / "easy.json").write_text(json.dumps(EASY))
    return "klondike", "--deal-file", tmp_path / "easy.json", "-o", "stock=draw1-pass1"


def wins(play, tmp_path, game, options, deal):
    (tmp_path / "deal.json").write_text(json.dumps(deal))
    settings = [word for option in options for word in ("-o", option)]
    rows = play(game, "--deal-file", tmp_path / "deal.json", *settings, lines=deal["line"])
    assert [row["ok"] for row in rows] == [True] * len(deal["line"])
    assert (rows[-1]["status"], rows[-1]["score"], rows[-1]["legal"]) == ("won", 52, [])


def test_a_winning_line_wins_under_each_rule_set(play, tmp_path):
    for deal in map(json.loads, (FIXTURES / "winning-deals.jsonl").read_text().splitlines()):
        wins(play, tmp_path, deal["game"], deal["options"], deal)


@pytest.mark.parametrize(("game", "line"), [(ONE, "AS>f"), (WHIST, "hint")])
def test_an_answer_has_the_piles_that_show_gives(kibitz, play, game, line):
    (answer,) = play(*game, lines=[line])
    assert answer["piles"] == kibitz("show", answer["game_id"], "--json").rows[0]["piles"]
    if game is ONE:
        assert (answer["piles"]["f1"], answer["piles"]["t2"]) == (["AS"], ["??", "TS"])
    else:
        assert ["??"] * 7 in answer["piles"].values()


def test_each_line_gets_one_answer_and_a_refused_move_its_reason(play):
    lines = [
        "",
        "a♠ > F",
        "KS>t1",
        "x" * 9000,
        "undo",
        "undo",
        "redo",
        "hint",
        "save",
        "QUIT",
        "draw",
    ]
    rows = play(*ONE, lines=lines)
    assert [row["ok"] for row in rows] == [1, 1, 0, 0, 1, 0, 1, 1, 0, 1]
    assert [row["score"] for row in rows] == [0, 1, 1, 1, 0, 0, 1, 1, 1, 1]
    assert all(("reason" in row) != row["ok"] for row in rows)
    assert sorted(rows[0]["legal"]) == ["AH>f", "AS>f", "draw"]
    assert "not face up" in rows[2]["reason"] and rows[7]["hint"] == "AH>f"
    assert [row["hints"] for row in rows[6:9]] == [0, 1, 1]
    assert play(*ONE, lines=[]) == []


def test_a_hinted_win_gives_its_count_and_says_why_it_has_no_rank(kibitz, easy):
    lines = ["hint", "hint", EASY_LINE[0], "hint", *EASY_LINE[1:]]
    told = kibitz("play", *easy, "--text", lines=lines).stdout
    assert "You won! 2 hints were given. It counts as won, but a game with a hint" in told
    (row,) = kibitz("log", "--json").rows
    assert (row["status"], row["hints"], row["flags"]) == ("won", 2, ["hinted"])
    assert kibitz("log").stdout.rstrip().endswith("2 hints")
    assert kibitz("log", "--csv").stdout.rstrip().endswith(',"hinted"')
    assert kibitz("show", row["game_id"]).stdout.endswith("2 hints were given.\n")
    assert kibitz("show", row["game_id"], "--at", 1, "--json").rows[0]["hints"] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_moves_may_come_from_a_file_saved_on_windows(tmp_path, encoding):
    (tmp_path / "moves").write_bytes("as>f\r\nA♥>f".encode(encoding))
    with (tmp_path / "moves").open("rb") as moves:
        command = [sys.executable, "-m", "kibitz.frontends.cli", "play", *map(str, ONE), "--json"]
        printed = subprocess.run(command, stdin=moves, capture_output=True, check=True).stdout
    assert [json.loads(line)["score"] for line in printed.splitlines()] == [1, 2]


def test_an_answer_comes_at_once_and_its_move_survives_a_kill(play):
    command = [sys.executable, "-m", "kibitz.frontends.cli", "play", *map(str, ONE), "--json"]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen(command, stdin=-1, stdout=-1, bufsize=0, env=buffered) as child:
        child.stdin.write(b"AS>f\n")
        game_id = json.loads(child.stdout.readline())["game_id"]
        assert play("--resume", game_id, lines=["AH>f"])[0]["score"] == 2
        child.stdin.write(b"draw\n")
        assert json.loads(child.stdout.readline())["moves"] == 3
        child.kill()
    assert [row["moves"] for row in play("--resume", game_id[:5], lines=["", "undo"])] == [3, 2]


def test_restart_and_load_each_give_a_new_game(play):
    first, _, again = play(*ONE, "--player", "Ann", lines=["AS>f", "save My Game", "restart"])
    (loaded,) = play("--load", "my game", lines=[""])
    assert (again["score"], loaded["score"]) == (0, 1)
    assert len({first["game_id"], again["game_id"], loaded["game_id"]}) == 3


def test_a_resumed_game_stays_with_the_player_who_started_it(kibitz, play):
    (row,) = play(*ONE, "--player", "Ann", lines=["AS>f"])
    play(*ONE, "--player", "Bob", lines=[])
    assert "Ann’s" in kibitz("play", "--resume", row["game_id"], "--player", "Bob", status=2).stderr
    play("--resume", row["game_id"], lines=["AH>f"])
    assert [(r["player"], r["average"]) for r in kibitz("stats", "--json").rows] == [("Ann", 2)]


def test_an_option_holds_for_one_run_and_its_game(play):
    (row,) = play(*ONE, "-o", "scoring=money", "-o", "undo=off", lines=["AS>f"])
    (resumed,) = play("--resume", row["game_id"], lines=["undo"])
    assert (resumed["ok"], resumed["score"]) == (False, -47)
    assert play(*ONE, lines=["AS>f"])[0]["score"] == 1


def test_opponents_move_at_once_to_the_end_of_a_series(play):
    (row,) = play(*WHIST, lines=[""])
    while row["status"] == "playing":
        (row,) = play("--resume", row["game_id"], lines=[row["legal"][0].lower()])
        assert row["ok"]
    assert row["status"] in ("won", "lost") and row["moves"] >= 21


def test_a_move_that_cannot_be_logged_is_refused_and_play_goes_on(play, monkeypatch):
    append, faults = Log.append, [LogError("Make room.")]

    def failing_once(log, stream, entries, after=None):
        if isinstance(entries[0], Moved) and faults:
            raise faults.pop()
        return append(log, stream, entries, after)

    monkeypatch.setattr(Log, "append", failing_once)
    rows = play(*ONE, lines=["AS>f", "AS>f"])
    assert [(row.get("reason"), row["score"]) for row in rows] == [("Make room.", 0), (None, 1)]


def test_a_known_winnable_deal_comes_first_and_a_failed_search_is_admitted(kibitz, monkeypatch):
    solver = Solver("klondike", lambda *question: Verdict("loss"), winnable=lambda options: [617])
    monkeypatch.setattr(Registry, "solver", lambda self, game: solver)
    monkeypatch.setattr(shuffle, "fresh_number", lambda: 99)
    monkeypatch.setattr(odds, "measured", lambda game: ())
    monkeypatch.setattr(jobs, "_TO_FIND", 0.01)
    result = kibitz("play", "klondike", "-o", "winnable=on", "--json", lines=["draw", "new"])
    assert sql(paths.database(), "SELECT deal FROM games ORDER BY deal") == [("617",), ("99",)]
    assert result.stderr.count("No winnable deal was found in time") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Name a game"),
        (["klondyke"], "klondyke"),
        (["klondike", "-o", "stock=7"], "stock"),
        (["klondike", "-o", "colour=red"], "colour"),
        (["klondike", "--deal", "0"], "deal number"),
        (["klondike", "--deal-file", "absent.json"], "absent.json"),
        (["fourcorners", "--deal-file", __file__], "not JSON"),
        (["klondike", "--deal", "1", "--deal-file", "x"], "not both"),
        (["klondike", "--player", "x" * 65], "64"),
        (["klondike", "--player", ""], "empty"),
        (["klondike", "--player", "\u200b \u2060"], "empty"),
        (["--resume", "zzz"], "zzz"),
        (["--load", "nothing"], "nothing"),
    ],
)
@pytest.mark.parametrize("where", [[], ["--text"]])
def test_a_bad_argument_gets_one_message_and_makes_no_log(kibitz, arguments, cause, where):
    result = kibitz("play", "--player", "Ann", *arguments, *where, status=2)
    assert cause in result.stderr and result.stderr.count("\n") == 1 and not result.stdout
    assert not paths.database().exists()


def test_a_fixed_option_cannot_change_on_resuming(kibitz, play):
    (row,) = play(*ONE, lines=["draw"])
    before = sql(paths.database(), "SELECT * FROM events")
    result = kibitz("play", "--resume", row["game_id"], "-o", "stock=draw1-pass1", status=2)
    assert "cannot change" in result.stderr
    assert sql(paths.database(), "SELECT * FROM events") == before


def test_the_window_is_given_the_game_before_anything_is_written(kibitz, monkeypatch):
    calls = []
    monkeypatch.setattr(desktop, "launch", lambda *given: calls.append(given), raising=False)
    kibitz("play", *ONE, "--player", "Ann")
    assert not paths.database().exists()
    ((log, registry, prepare),) = calls
    prepare(controller := Controller(log, registry))
    assert (controller.player, controller.table.play.opening.number) == ("Ann", "1")
    controller.close()


def test_a_person_sees_the_piles_by_name_and_no_hidden_card(kibitz):
    shown = kibitz("play", *ONE, "--text", lines=["as>f", "help", "KS>t1"]).stdout
    for part in (
        "deal 1",
        "t7",
        "f1: A♠",
        "J♠",
        "24 face down",
        "Score 1",
        "save NAME",
        "not face",
    ):
        assert part in shown
    assert "7♥" not in shown


def test_a_person_is_told_of_a_win_and_of_a_dead_end(kibitz, easy):
    assert "number 1 in the best times" in kibitz("play", *easy, "--text", lines=EASY_LINE).stdout
    # With the aces left at the bottom of the waste, and no second pass, nothing more can be done.
    cards = EASY["stock"] + [card for pile in EASY["tableau"] for card in pile]
    aces = [card for card in cards if card[0] == "A"]
    tops = ["2C", "2S", "4C", "4S", "6C", "6S", "8C"]
    rest = [card for card in cards if card not in [*aces, *tops, "TC"]]
    tableau = [[*(rest.pop() for _ in range(n)), top] for n, top in enumerate(tops)]
    easy[2].write_text(json.dumps({"tableau": tableau, "stock": [*aces, *rest, "TC"]}))
    assert "No useful" not in kibitz("play", *easy, "--text", lines=["draw"] * 23).stdout
    assert "No useful move" in kibitz("play", *easy, "--text", lines=["draw"] * 24).stdout


def test_show_keeps_back_the_deal_number_until_the_game_is_over(kibitz, play):
    left, going = play("klondike", "--deal", 617, lines=["draw", "restart"])
    assert kibitz("show", left["game_id"]).stdout.startswith("Klondike, deal 617 · ")
    assert kibitz("show", going["game_id"]).stdout.startswith("Klondike · ")


def test_a_scored_game_ends_with_its_score_and_jokers_go_by_their_notation(kibitz, home):
    (folder := home / "data" / "plugins").mkdir(parents=True)
    (folder / "draws.py").write_bytes(Path(draws.__file__).read_bytes())
    (file := home / "deal.json").write_text(json.dumps({"pack": draws.dealt("XR", "9C")}))
    told = kibitz("play", "draws", "--deal-file", file, "--text", lines=["draw", "draw"]).stdout
    assert "\n   XR\n   9♣\n" in told
    assert "You scored 9. That is number 1 in the best scores." in told
