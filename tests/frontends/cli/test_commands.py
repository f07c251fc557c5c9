import csv
import io
import os
import subprocess
import sys

import pytest

from kibitz.core.control.controller import Controller
from kibitz.core.system import paths
from kibitz.frontends.cli import main
from kibitz.frontends.cli.group import COMMANDS
from tests.helpers import FIXTURES, sql, tamper, whist

ONE = ("klondike", "--deal", 1)
KIBITZ = [sys.executable, "-m", "kibitz.frontends.cli"]


@pytest.fixture
def game_id(play):
    return play(*ONE, "--player", "Ann", lines=["draw", "undo", "AS>f", "AH>f"])[0]["game_id"]


def test_every_command_is_listed_and_documented(kibitz):
    listed = kibitz("--help").stdout
    manual = (FIXTURES.parents[1] / "docs" / "commands.md").read_text(encoding="utf-8")
    for name in COMMANDS:
        assert f"\n  {name} " in listed and f"kibitz {name}" in manual


def test_games_lists_each_option_with_its_values(kibitz):
    games = {row["name"]: row for row in kibitz("games", "--json").rows}
    assert games["fourcorners"]["title"] == "Four Corners"
    assert "draw1-pass1" in games["klondike"]["options"]["stock"]["values"]
    assert "1 to 999" in kibitz("games").stdout


def test_games_are_listed_by_family_and_found_by_any_name(kibitz):
    listed = kibitz("games").stdout
    assert "TRICK-TAKING\nwhist: Elimination Whist." in listed
    assert listed.count("Winnable deals only") == 1
    found = kibitz("games", "knock", "out").stdout
    assert found.startswith("whist: ") and "Also called Knock-out Whist." in found
    row = kibitz("games", "forty thieves", "--json").rows[0]
    assert (row["name"], row["packs"], row["scored"]) == ("fortythieves", 2, False)
    assert "No game fits 'zzz'" in kibitz("games", "zzz", status=2).stderr


def test_a_printed_deal_is_a_deal_file(kibitz, play, tmp_path):
    result = kibitz("deal", *ONE, "--json")
    assert result.rows[0]["tableau"][:2] == [["QH"], ["7H", "TS"]] and result.rows[0]["id"] == 1
    (tmp_path / "one.json").write_text(result.stdout)
    rows = play("klondike", "--deal-file", tmp_path / "one.json", lines=["AS>f", "AH>f"])
    assert rows[-1]["score"] == 2
    assert "starter     7H" in kibitz("deal", "fourcorners", "--deal", 1).stdout


def test_reading_a_log_that_is_not_there_makes_none(kibitz):
    assert kibitz("log", "--json").rows == kibitz("stats", "--json").rows == []
    assert "no log" in kibitz("audit").stderr
    for command in (["show", "x"], ["export", "x"], ["backup"], ["import", __file__]):
        assert kibitz(*command, status=2).stderr.count("\n") == 1
    assert not paths.database().parent.exists()


def test_log_and_stats_filter_by_game_and_player(kibitz, play, game_id):
    (other,) = play("fourcorners", "--deal", 1, "--player", "Bob", lines=["draw"])

    def listed(*filters):
        return [row["game_id"] for row in kibitz("log", *filters, "--json").rows]

    assert listed() == [other["game_id"], game_id]
    assert listed("--limit", 1) == listed("--game", "fourcorners") == [other["game_id"]]
    assert listed("--player", " ann") == [game_id] and listed("--status", "won") == []
    expected = {"player": "Ann", "game": "klondike", "status": "playing", "score": 2, "moves": 2}
    assert expected.items() <= kibitz("log", "--json").rows[1].items()
    (row,) = kibitz("stats", "--player", "ANN", "--json").rows
    assert (row["game"], row["played"], row["won"], row["average"]) == ("klondike", 1, 0, 2)
    assert "klondyke" in kibitz("stats", "--game", "klondyke", status=2).stderr


def test_show_gives_the_position_after_the_moves_that_stood(kibitz, game_id):
    (end,), (start,) = (kibitz("show", game_id, *at, "--json").rows for at in ([], ["--at", 0]))
    assert (end["score"], end["piles"]["f1"], end["piles"]["t2"]) == (2, ["AS"], ["??", "TS"])
    assert (start["score"], start["piles"]["stock"]) == (0, ["??"] * 24)
    assert "stops at move 2" in kibitz("show", game_id, "--at", 3, status=2).stderr


def test_hands_are_open_only_once_the_series_and_its_original_are_over(kibitz):
    def hand(table):
        return kibitz("show", table.id, "--at", 0, "--json").rows[0]["piles"]["hand1"]

    controller = Controller()
    table = whist(controller, moves=1)
    copy = controller.fork(table.id)
    copy.leave()
    assert hand(table) == hand(copy) == ["??"] * 7
    assert "deal 5" not in kibitz("replay", table.id, "--text").stdout
    table.leave()
    assert "??" not in hand(table)
    controller.close()


def test_replay_shows_the_game_as_it_stood_or_as_it_happened(kibitz, game_id):
    assert [row["move"] for row in kibitz("replay", game_id, "--json").rows] == [
        None,
        "AS>f",
        "AH>f",
    ]
    rows = kibitz("replay", game_id, "--as-played", "--json").rows
    assert [row["moves"] for row in rows] == [0, 1, 0, 1, 2]
    assert "Undo" in kibitz("replay", game_id, "--text", "--as-played").stdout


def test_export_and_import_carry_a_game_to_another_log(kibitz, game_id, tmp_path):
    text = kibitz("export", game_id).stdout_bytes
    there = ("--db", tmp_path / ("a%20b#.db" if sys.platform == "win32" else "a?b#.db"))
    rows = [kibitz(*there, "import", "-", "--json", lines=text).rows[0] for _ in range(2)]
    assert [(row["game_id"], row["added"]) for row in rows] == [(game_id, True), (game_id, False)]
    assert kibitz(*there, "show", game_id, "--json").rows == kibitz("show", game_id, "--json").rows
    assert kibitz(*there, "stats", "--json").rows == [] and there[1].exists()


def test_import_names_the_rules_and_a_record_that_differs_from_its_namesake(kibitz, game_id):
    text = kibitz("export", game_id).stdout_bytes
    same = kibitz("import", "-", lines=text).stdout
    assert "klondike (stock=draw3-pass3" in same and "differs" not in same
    edited = kibitz("import", "-", lines=text.replace(b"Play: draw", b"Play: draw, (undo), draw"))
    assert f"differs from the game {game_id}" in edited.stdout


@pytest.mark.parametrize(
    "line", ["frob", "--frob", "--db", "log --limit -1", "export", "plugin new a --frob", "audit q"]
)
def test_bad_usage_gets_one_line_on_standard_error(kibitz, line):
    result = kibitz(*line.split(), status=2)
    assert result.stdout == "" and result.stderr.count("\n") == 1
    assert result.stderr.startswith("kibitz: ")


def test_a_plugin_that_cannot_load_is_reported_once(kibitz):
    paths.plugin_dir().mkdir(parents=True)
    (paths.plugin_dir() / "mine.py").write_text("1 / 0")
    assert kibitz("play", "mine", "--text", status=2).stderr.count("ZeroDivisionError") == 1


def test_audit_fails_with_status_1_and_names_the_event(kibitz, game_id):
    last = kibitz("audit", "--json").rows[-1]
    assert (last["ok"], last["events"], last["problems"]) == (True, 8, [])
    assert last["head"] in kibitz("audit", "--head", last["head"]).stdout
    kibitz("audit", "--head", "0" * 64, status=1)
    tamper(paths.database(), lambda rows: rows[5]["data"].update(move="KS>f"), rechain=True)
    assert kibitz("audit", game_id, "--json", status=1).rows[-1]["problems"][0]["event"] == 6
    assert f"event 6 in game {game_id}" in kibitz("audit", status=1).stdout


def test_audit_shows_progress_on_a_long_log_and_can_rebuild_the_cache(kibitz, game_id, monkeypatch):
    monkeypatch.setattr("kibitz.frontends.cli.progress._PATIENCE", 0)
    monkeypatch.setattr("kibitz.core.audit.auditor._STRIDE", 4)
    sql(paths.database(), "UPDATE cache_games SET moves = 9")
    assert "4 of 8 events" in kibitz("audit", "--rebuild", status=1).stderr
    kibitz("audit")


def test_a_backup_is_a_log(kibitz, game_id, tmp_path):
    (row,) = kibitz("backup", tmp_path, "--json").rows
    assert kibitz("--db", row["file"], "audit", "--head", row["head"], "--json").rows[-1]["ok"]


@pytest.mark.parametrize("command", ["log", "stats"])
def test_a_name_stays_text_in_a_spreadsheet(kibitz, play, command):
    names = ["=1+1", "+1", "-1", "@x", 'a,"b";=1', "李"]
    for name in names:
        play(*ONE, "--player", name, "-o", "scoring=money", lines=["draw"])
    text = kibitz(command, "--csv", charset="ascii").stdout_bytes.decode()
    rows = list(csv.DictReader(io.StringIO(text)))
    assert {row["player"] for row in rows} == {"'=1+1", "'+1", "'-1", "'@x", *names[4:]}
    assert float(rows[0].get("score") or rows[0]["average"]) == -52


def test_no_text_from_the_log_reaches_the_terminal_as_a_control_code(kibitz, game_id):
    def change(rows):
        for row in rows:
            row["data"].update({"player": "\x1b[2J\x9b\u202e\r\nX"} if row["id"] < 4 else {})

    tamper(paths.database(), change, rechain=True)
    commands = [["log"], ["log", "--csv"], ["log", "--json"], ["stats"], ["show", game_id]]
    commands += [["export", game_id], ["replay", game_id, "--text"]]
    for command in commands:
        printed = kibitz(*command).stdout
        assert "[2J" in printed and "\nX" not in printed and printed.replace("\n", "").isprintable()


def test_a_narrow_terminal_gets_letters_for_suits(game_id):
    narrow = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*KIBITZ, "show", game_id], env=narrow, capture_output=True, check=True)
    assert b"f1: AS" in done.stdout


def test_a_closed_pipe_is_no_error_and_only_the_window_loads_pyglet(game_id):
    command = [sys.executable, "-X", "importtime", *KIBITZ[1:], "replay", game_id, "--text"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as child:
        child.stdout.close()
        lines = child.stderr.read().splitlines()
    assert all(line.startswith("import time:") for line in lines)
    loaded = {line.split()[-1].partition(".")[0] for line in lines if line.count("|") == 2}
    assert "sqlite_utils" in loaded and not loaded & {"pyglet", "numba", "PIL", "structlog"}


def test_a_plugin_adds_commands_and_its_faults_go_to_standard_error(kibitz):
    paths.plugin_dir().mkdir(parents=True)
    (paths.plugin_dir() / "broken.py").write_text("1 / 0")
    (paths.plugin_dir() / "extra.py").write_text(
        "from kibitz.core import hookimpl\n"
        "@hookimpl\n"
        "def kibitz_commands(cli):\n"
        "    cli.command('hello')(lambda: print('Hello'))\n"
        "    cli.command('crash')(lambda: [][0])\n"
        "    cli.command('games')(lambda: print('Mine'))\n"
    )
    assert kibitz("hello").stdout == "Hello\n"
    assert "IndexError" in kibitz("crash", status=2).stderr
    result = kibitz("games", "--json")
    assert len(result.rows) >= 3 and result.stderr.count("plugin broken.py") == 1


def test_the_shell_completes_the_names_of_games():
    asking = {
        "_KIBITZ_COMPLETE": "bash_complete",
        "COMP_WORDS": "kibitz play kl",
        "COMP_CWORD": "2",
    }
    done = subprocess.run(KIBITZ, env=os.environ | asking, capture_output=True, text=True)
    assert done.stdout.split() == ["plain,klondike"]


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for free desktops")
def test_the_desktop_entry_is_installed_and_removed(kibitz, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(share := tmp_path / "share"))
    monkeypatch.setattr(sys, "executable", "/my $100%/python")
    kibitz("desktop")
    entry = (share / "applications/kibitz.desktop").read_text()
    assert '\nExec="/my \\\\$100%%/python" -P -m kibitz.frontends.cli.windowed\n' in entry
    assert (share / "icons/hicolor/48x48/apps/kibitz.png").read_bytes().startswith(b"\x89PNG")
    kibitz("desktop", "--remove")
    assert not list(share.rglob("kibitz.*"))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert "Make a shortcut" in kibitz("desktop").stdout


@pytest.mark.parametrize("command", ["show", "export"])
def test_a_damaged_event_gets_one_message(game_id, command):
    tamper(paths.database(), lambda rows: rows[-1].update(data=[1]), keep_cache=True)
    done = subprocess.run([*KIBITZ, command, game_id], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "is damaged" in done.stderr


def test_import_does_not_call_a_cheats_moves_legal(kibitz):
    lines = kibitz("import", FIXTURES / "log-1.0.txt").stdout.splitlines()
    (cheat,) = [line for line in lines if "cheated" in line]
    assert "It needed a cheat" in cheat and "legal" not in cheat


def test_output_goes_to_a_file_in_utf_8(kibitz, play, tmp_path):
    (row,) = play("golf", "--player", "𠮷田", lines=["draw"])
    record = kibitz("export", row["game_id"]).stdout_bytes
    assert kibitz("export", row["game_id"], "--output", tmp_path / "game.txt").stdout == ""
    assert (tmp_path / "game.txt").read_bytes() == record and "𠮷田".encode() in record
    for command in ("log", "stats"):
        kibitz(command, "--csv", "--output", tmp_path / "table.csv")
        text = (tmp_path / "table.csv").read_text(encoding="utf-8")
        assert text == "\ufeff" + kibitz(command, "--csv").stdout


def test_output_that_fails_names_the_cause_and_spoils_no_file(kibitz, game_id, tmp_path):
    (kept := tmp_path / "kept.txt").write_text("Mine.")
    for arguments, cause in [
        (["export", "nothing", "--output", kept], "No game"),
        (["export", game_id, "--output", paths.database()], "is a database"),
        (["export", game_id, "--output", tmp_path / "no/folder.txt"], "Cannot write"),
        (["export", game_id, "--output", tmp_path], "Cannot write"),
        (["log", "--output", kept], "needs --csv"),
    ]:
        assert cause in kibitz(*arguments, status=2).stderr
    assert (kept.read_text(), kibitz("audit").exit_code) == ("Mine.", 0)


def test_without_standard_streams_commands_run_and_errors_get_a_box(monkeypatch):
    shown = []
    monkeypatch.setattr("kibitz.frontends.alert.show", shown.append)
    monkeypatch.setattr("kibitz.frontends.cli.output._alerts", False)
    for arguments, status in [(["play", "whist", "--text"], 0), (["play", "chess"], 2)]:
        for stream in ("stdin", "stdout", "stderr"):
            monkeypatch.setattr(sys, stream, None)
        monkeypatch.setattr(sys, "argv", ["kibitz", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        assert stop.value.code == status
    assert ["No game called 'chess'" in message for message in shown] == [True]
