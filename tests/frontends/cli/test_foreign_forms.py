"""Boards, Microsoft's numbers and the standard notation, on the command line."""

import re

import pytest

from kibitz.core.system import paths
from tests.core.files.test_boards import FREECELL_1, LATE
from tests.helpers import sql

SOLVED = 14
SOLUTION = """\
-=-=-=-=-=-=-=-=-=-=-=-

8h 5a 5b 5h 6c 6d b6 dh 2h 2h
8b c8 5d 5c 5h ch 6c 65 d6 c5
7d 7h d7 2c 2d 2h c2 d2 6c 6d
63 6h 46 c7 14 37 3c 34 3h c7
d3 1c 31 3h ch 13 1d 14 1h 4h
7h d1 18 41v3 48 4h 1h 4h 7h 8h
1h 7h 8h 1h 7h 3h 8h 7c 7d 71
1h 3h ch 7c 71 1h 3h 8h 87v2 8h
4h 6h 7h dh 7h 2h 3h 2h 8h 2h
ah 8h 2h 5h bh ch 5h

This game is solveable.
Total number of states checked is 44.
This scan generated 98 states.
"""
"""Of that deal, as `fc-solve -m -snx` prints it."""
WORDS = re.findall(r"\b[1-8a-d][1-8a-dh](?:v\d)?\b", SOLUTION.split("This game")[0])


@pytest.fixture
def file(tmp_path):
    def file(text):
        (tmp_path / "board").write_text(text)
        return tmp_path / "board"

    return file


def logged():
    return [move for (move,) in sql(paths.database(), "SELECT move FROM moves ORDER BY seq")]


def test_deal_writes_a_board_that_play_takes(kibitz, play, file):
    board = kibitz("deal", "freecell", "--deal", 1, "--board").stdout
    assert board == FREECELL_1
    (answer,) = play("freecell", "--deal-file", file(board), lines=[""])
    assert answer["piles"]["t8"] == ["5H", "3H", "3C", "7S", "7D", "TC"]


def test_a_board_is_only_for_a_solitaire_and_not_json(kibitz):
    assert "has no board" in kibitz("deal", "whist", "--deal", 1, "--board", status=2).stderr
    assert "not both" in kibitz("deal", "golf", "--deal", 1, "--board", "--json", status=2).stderr


def test_a_position_is_solved_but_not_played(kibitz, file):
    (row,) = kibitz("solve", "freecell", "--deal-file", file(LATE), "--json").rows
    assert row["verdict"] == "win" and sum(move.endswith(">f") for move in row["line"]) == 9
    assert "Position 1: won" in kibitz("solve", "freecell", "--deal-file", file(LATE)).stdout
    refused = kibitz("play", "freecell", "--deal-file", file(LATE), "--text", status=2).stderr
    assert "mid-game" in refused and "kibitz solve" in refused


def test_a_position_with_no_way_on_is_lost(kibitz, file):
    stuck = "Founds: H-K D-K\nFC: KS KC QS QC\n" + "".join(
        f"{cards}\n"
        for cards in ("AS 2S 3S", "AC 2C 3C", "4S 5S 6S", "4C 5C 6C", "7S 8S 9S", "7C 8C 9C")
    )
    stuck += "TS JS\nTC JC\n"
    (row,) = kibitz("solve", "freecell", "--deal-file", file(stuck), "--json").rows
    assert row["verdict"] == "loss"


def test_microsofts_number_stays_with_the_game(kibitz, play, tmp_path):
    (dealt,) = kibitz("deal", "freecell", "--deal", "ms146692", "--json").rows
    assert (dealt["id"], dealt["tableau"][0][:3]) == ("ms146692", ["JC", "8C", "9S"])
    *_, again, _ = play("freecell", "--deal", "MS 146,692", lines=["1a", "restart", "1a"])
    assert again["piles"]["t1"] == dealt["tableau"][0]
    assert sql(paths.database(), "SELECT deal FROM games") == [("ms146692",)] * 2
    record = kibitz("export", again["game_id"]).stdout
    assert "Deal: ms146692\n" in record
    other = ("--db", tmp_path / "other.db")
    kibitz(*other, "import", "-", lines=[re.sub(r"Cards:.*\n( .*\n)*", "", record)])
    for log in ((), other):
        assert kibitz(*log, "audit", "--json").rows[-1]["ok"]


def test_the_log_has_our_notation_for_the_standards(play):
    answers = play("freecell", "--deal", 1, lines=["6a", "6B", "6h", "bh", "ab", "57"])
    assert [answer["ok"] for answer in answers] == [True] * 5 + [False]
    assert logged() == ["3D>c1", "2C>c2", "AC>f", "2C>f", "3D>c2"]


@pytest.mark.parametrize(
    "lines",
    [SOLUTION.splitlines(), re.sub(r"v\d", "", SOLUTION).splitlines(), [w[:2] for w in WORDS]],
    ids=["extended", "plain", "a move to a line"],
)
def test_a_whole_solution_of_fc_solves_wins(play, lines):
    answers = play("freecell", "--deal", SOLVED, lines=lines)
    assert (answers[-1]["status"], answers[-1]["moves"]) == ("won", len(WORDS))
    assert len(answers) == len(lines)


@pytest.mark.parametrize(("count", "moved"), [("", None), ("v1", 1), ("v2", 2)])
def test_the_longest_run_goes_to_an_empty_column_unless_a_count_is_given(play, count, moved):
    at = next(n for n, word in enumerate(WORDS) if "v" in word)
    source, target, _v, longest = WORDS[at]
    lines = [*WORDS[:at], source + target + count]
    answer = play("freecell", "--deal", SOLVED, lines=lines)[-1]
    assert len(answer["piles"][f"t{target}"]) == (moved or int(longest))


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["91"], "There is no column 9. They are 1 to 8."),
        (["1e"], "There is no cell e. They are a to d, and h is home."),
        (["a1"], "There is no card in cell 1."),
        (["h1"], "A move cannot start from h, which is the foundations."),
        (["11"], "The 6♠ is there already."),
        (["12"], "The 6♠ needs a red 7."),
        (["1a", "2a"], "The 9♣ cannot share a place with the 6♠."),
        (["51v9"], "There are only 6 cards in column 5."),
        (["1a 2b 3b"], "No move of this line was made, because of number 3, 3b. The 2♥ cannot"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(play, lines, reason):
    answer = play("freecell", "--deal", 1, lines=lines)[-1]
    assert answer["reason"].startswith(reason)
    assert answer["moves"] == len(lines) - 1


def test_each_move_of_a_line_is_undone_by_itself(play):
    assert play("freecell", "--deal", 1, lines=["1a, 2b 3c", "undo"])[-1]["moves"] == 2


def test_only_a_game_with_cells_has_the_standard_notation(play):
    refused, helped = play("yukon", "--deal", 1, lines=["7h", "help"])
    assert "is not a move" in refused["reason"] and "standard" not in helped["help"]
    assert "standard" in play("freecell", lines=["help"])[0]["help"]
