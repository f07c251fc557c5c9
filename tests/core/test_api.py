"""`kibitz.core.api`, and the examples of its page in the manual."""

import doctest
import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
import pytest

from kibitz.core import api
from kibitz.core.system import paths
from tests.core.plugins.running import kibitz, rows
from tests.helpers import EASY, EASY_LINE, FIXTURES, sql

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


@pytest.fixture
def log():
    with api.open(":memory:") as log:
        yield log


@pytest.fixture
def cards_db(tmp_path, monkeypatch):
    """The log of the manual's examples, in the current folder."""
    monkeypatch.chdir(tmp_path)
    return shutil.copy(FIXTURES / "log-1.0-every-game.db", "cards.db")


def test_the_examples_of_the_manual_print_what_it_shows(cards_db):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.S))
    test = doctest.DocTestParser().get_doctest(examples, {}, "api.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert (failed, tried) == (0, PAGE.count(">>> "))


def test_the_manuals_query_gives_what_it_shows(cards_db):
    api.open(cards_db).close()
    ((query, shown),) = re.findall(r"```sql\n(.*?)```\s+```text\n(.*?)```", PAGE, re.S)
    assert ["|".join(map(str, row)) for row in sql(cards_db, query)] == shown.splitlines()


def test_the_manual_has_every_public_name():
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
    things = [getattr(api, name) for name in api.__all__]
    members = [
        {**vars(t), **vars(t).get("__annotations__", {})} for t in things if isinstance(t, type)
    ]
    public = {name for names in members for name in names if not name.startswith("_")}
    assert {*api.__all__, *public} - quoted == set()


def test_it_answers_as_the_commands_do(cards_db):
    def printed(*arguments):
        return rows(kibitz("--db", cards_db, *arguments, "--json"))

    with api.open(cards_db) as log:
        keys = ("game", "player", "status", "score", "moves", "ms", "flags")
        assert [[g.id, *(vars(g)[key] for key in keys)] for g in log.games(player="ann")] == [
            [row["game_id"], *(row[key] for key in keys)]
            for row in printed("log", "--player", "ann")
        ]
        assert list(map(vars, log.stats())) == printed("stats")
        (whist,) = log.games("whist")
        assert [(p.move, p.status, p.score, p.piles) for p in log.replay(whist.id[:6])] == [
            (row["move"], row["status"], row["score"], row["piles"])
            for row in printed("replay", whist.id)
        ]
        assert log.export(whist.id) in (FIXTURES / "log-1.0-every-game.txt").read_text("utf-8")


def test_rows_go_straight_into_a_data_frame(cards_db):
    with api.open(cards_db) as log:
        games, (won, *_) = pd.DataFrame(log.games()), log.games("freecell", status="won", limit=1)
        positions, events = pd.DataFrame(log.replay(won.id)), pd.DataFrame(log.events(won.id))
        assert pd.DataFrame(log.stats(player="Bob")).played.sum() == 6
    assert (len(games), games["at"].dt.tz, games.moves.max()) == (23, UTC, 97)
    assert (positions.score.iloc[-1], events.kind.iloc[-1]) == (52, "ended")


def test_a_game_from_a_script_is_in_the_usual_log_and_audits_clean():
    with api.open() as log:
        game = log.new("klondike", deal=EASY, stock="draw1-pass1")
        for move in EASY_LINE:
            game.move(move.lower())
        assert (game.status, game.score, game.moves, game.legal, log.audit().ok) == (
            "won",
            52,
            76,
            [],
            True,
        )
        assert abs(datetime.now(UTC) - log.games()[0].at).total_seconds() < 600
    assert sql(paths.database(), "SELECT game_id, status FROM games") == [(game.id, "won")]


def test_a_log_in_memory_leaves_no_file_and_is_its_own(log, home):
    log.new("golf", deal=1).move("draw")
    with api.open(":memory:") as other:
        assert (len(log.games()), other.games(), log.audit().events) == (1, [], 2)
    assert not (home / "data").exists() and not Path(":memory:").exists()


def test_a_refused_move_changes_nothing(log):
    game = log.new("klondike", deal=1)
    for move, why in [
        ("QH>t2", "The Q♥ needs a black king"),
        ("", "not a move"),
        (None, "not a move"),
    ]:
        with pytest.raises(api.Refused, match=why):
            game.move(move)
    assert [event.kind for event in log.events(game.id)] == ["started"]


def test_games_can_be_played_by_turns_each_with_its_own_options(log):
    one, three = log.new("klondike", deal=1, stock="draw1-pass1"), log.new("klondike", deal=2)
    for game in (one, three, one):
        game.move("draw")
    one.undo()
    three.undo()
    three.redo()
    assert (len(one.piles["waste"]), len(three.piles["waste"])) == (1, 3)
    assert [p.cause for p in log.replay(one.id, undos=True)] == ["deal", "move", "move", "undo"]
    assert ([game.status for game in log.games()], log.audit().ok) == (["playing"] * 2, True)


def test_opponents_answer_and_their_hands_stay_hidden_until_the_end(log):
    game = log.new("whist", deal=5, players=2, across="pip")
    assert ["??"] * 7 in game.piles.values() and ["??"] * 7 in log.replay(game.id)[0].piles.values()
    while game.status == "playing":
        game.move(game.legal[0])
    assert ["??"] * 7 not in log.replay(game.id)[0].piles.values()
    with pytest.raises(api.Refused, match="has no solver"):
        game.solve()


def test_the_solvers_line_wins_and_the_game_is_marked(log):
    game = log.new("freecell", deal=1)
    verdict = game.solve(60)
    for move in verdict.line:
        game.move(move)
    assert (verdict.result, game.status, log.games()[0].flags) == ("win", "won", ["solved"])


def test_hints_are_counted_in_the_game_its_replay_and_the_list(log):
    game = log.new("golf", deal=1)
    for _ in range(2):
        assert game.hint() == game.hint()
        game.move(game.hint())
    (past,) = log.games()
    assert (game.hints, past.hints, past.flags) == (2, 2, ["hinted"])
    assert [position.hints for position in log.replay(game.id)] == [0, 1, 2]


def test_a_dead_end_shows_as_lost_at_once_and_undo_revives_it(log):
    game = log.new("golf", deal=1)
    while game.legal:
        game.move(game.legal[-1])
    assert (game.status, log.games()[0].status, game.hint()) == ("lost", "lost", None)
    assert (game.solve().result, log.games()[0].status, game.hints) == ("loss", "lost", 0)
    game.undo()
    assert log.games()[0].status == "playing"
    game.leave()
    assert log.games()[0].status == game.status != "playing"


def test_naming_a_player_signs_nobody_in_and_a_game_resumes_as_its_own_players():
    kibitz("play", "golf", "--player", "Ann", "--json")
    with api.open() as log:
        first = log.new("golf", deal=1, player="Bot")
        first.move("draw")
        log.new("golf", deal=2).move("draw")
    with api.open(paths.database()) as log:
        log.resume(first.id).move("draw")
        log.new("golf", deal=3)
        listed = [(game.player, game.moves) for game in log.games(limit=3)]
        assert (listed, log.audit().ok) == ([("Ann", 0), ("Ann", 1), ("Bot", 2)], True)


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda log: log.new("klondyke"), "No game called 'klondyke'"),
        (lambda log: log.new("klondike", stok="x"), "no option 'stok'"),
        (lambda log: log.new("klondike", stock=3), "must be one of"),
        (lambda log: log.new("klondike", deal=0), "A deal number is a whole number"),
        (lambda log: log.new("klondike", deal=1.5), "A deal number is a whole number"),
        (lambda log: log.new("klondike", deal={"stock": []}, player="Ann"), "has no 'tableau'"),
        (lambda log: log.new("klondike", player=" "), "cannot be empty"),
        (lambda log: log.games("klondyke"), "No game called"),
        (lambda log: log.games(status="wonn"), "A status is one of"),
        (lambda log: log.games(limit=-1), "A limit is"),
        (lambda log: log.stats(["golf"]), "No game called"),
        (lambda log: log.replay("nothing"), "No game in the log"),
        (lambda log: log.resume(None), "No game in the log"),
    ],
)
def test_bad_input_is_an_error_that_names_it_and_logs_nothing(log, call, why):
    with pytest.raises(api.KibitzError, match=why):
        call(log)
    assert log.audit().events == 0


def test_numbers_from_numpy_are_numbers(log):
    one = pd.Series([1]).iloc[0]
    game = log.new("golf", deal=one, player=one)
    assert [past.player for past in log.games(player=one, limit=one)] == ["1"]
    with pytest.raises(api.KibitzError, match="number of seconds"):
        game.solve(None)


def test_a_game_that_another_program_plays_is_seen_as_it_is_and_never_moved_in_blindly():
    with api.open() as log, api.open() as other:
        mine = log.new("golf", deal=1)
        theirs = other.resume(mine.id)
        theirs.move("draw")
        with pytest.raises(api.Refused, match="moved on"):
            mine.move("draw")
        theirs.move("draw")
        theirs.leave()
        assert (mine.moves, mine.status, mine.legal) == (2, "abandoned", [])


def test_a_closed_log_says_so_and_its_games_can_still_be_read(log):
    game = log.new("golf", deal=1)
    log.close()
    assert (game.status, len(game.piles["stock"])) == ("playing", 16)
    for call in (log.games, game.undo):
        with pytest.raises(api.KibitzError, match="This log is closed"):
            call()


def test_a_file_that_is_no_log_is_left_alone(tmp_path):
    file = tmp_path / "notes.json"
    file.write_text(text := json.dumps(EASY) * 9)
    with pytest.raises(api.KibitzError, match="not a Kibitz log"):
        api.open(file)
    assert file.read_text() == text
