"""Records as they come out of chat, mail and word processors."""

import html
import re
import textwrap
import tracemalloc

import pytest

from kibitz.core.errors import KibitzError
from kibitz.core.files import exchange, finding, record
from kibitz.core.files.record import Entry, Record
from kibitz.core.plugins.registry import Registry

PLAIN = """Kibitz record 1
Id: vjpnqkw8
Game: klondike
Version: 1
Player: "José O'Brien"
Date: 2026-12-25T02:03:02Z
Options: stock=draw3-pass3, scoring=points, pick_any=off, drop_anywhere=off,
  undo=multiple, timer=on, autoplay=off, winnable=off
Deal: 1
Cards: JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C
  4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S
  9C 2H 6H
Result: abandoned
Time: 0:09.250
Moves: 3
Score: points=2, money=-42
Flags: none
Play: AH>f, &AS>f, draw +1.5, (undo) +2,
  JS>t1 +0.75, (abandoned) +5
End
"""
OTHER = PLAIN.replace("vjpnqkw8", "aaaabbbb")


def games(text):
    return [game.events for game in exchange.check(Registry(), text)]


def each_line(form):
    return lambda text: "".join(
        form.format(line=line, n=n) + "\n" for n, line in enumerate(text.splitlines(), 5)
    )


def around(before, after):
    return lambda text: f"{before}{text.strip()}{after}\n"


def quoted(opening, closing):
    return lambda text: re.sub(r'"((?:[^"\\]|\\.)*)"', curled(opening, closing), text)


def curled(opening, closing):
    return lambda found: opening + found[1].replace("'", "’").replace('"', "”") + closing


def reflowed(width):
    return lambda text: textwrap.fill(" ".join(text.split()), width, break_on_hyphens=False) + "\n"


PASTES = {
    "chat": around("[25/12/2026, 08:03] Ann: ", ""),
    "words before and after": around("Try to beat this one: ", " and tell me, will you?"),
    "remark on the first line": lambda text: text.replace("record 1", "record 1 (my best!)"),
    "a sender called Player": around("Player: ", ""),
    "fence": around("```text\n", "\n```"),
    "fence on the same line": around("```", "```"),
    "backticks": around("`", "`"),
    "spoiler": around("||", "||"),
    "in quotes": around("“", "”"),
    "full stop": around("", "."),
    "chat on every line": each_line("[08:{n:02}] Ann: {line}"),
    "irc": each_line("8:{n} <ann> {line}"),
    "sender on every line": each_line("Ann: {line}"),
    "reply to a reply": each_line("> > {line}"),
    "initials": each_line(" AB> {line}"),
    "comment": each_line("# {line}"),
    "bullets": each_line("• {line}"),
    "line numbers": each_line("{n:3}\t{line}"),
    "table": each_line("| {line} |"),
    "backticks on every line": each_line("`{line}`"),
    "bold lines": each_line("**{line}**"),
    "italic lines": each_line("_{line}_"),
    "hard breaks": each_line("{line}\\"),
    "bold names": lambda text: re.sub(r"(?m)^(\w+:)", r"**\1**", text),
    "bold names before the colon": lambda text: re.sub(r"(?m)^(\w+):", r"__\1__:", text),
    "bold values": lambda text: re.sub(r"(?m)^(Player|Time): (.*)", r"\1: **\2**", text),
    "two messages": lambda text: "[8:03] Ann: " + text.replace("  JS", "[8:04] Ann: JS"),
    "English quotes": quoted("“", "”"),
    "German quotes": quoted("„", "“"),
    "French quotes": quoted("«\xa0", "\u202f»"),
    "Swedish quotes": quoted("”", "”"),
    "Japanese quotes": quoted("「", "」"),
    "only the first quote": quoted("“", '"'),
    "only the last quote": quoted('"', "”"),
    "single quotes": lambda text: text.replace('"', "'"),
    "dashes": lambda text: text.replace("=-", "=−").replace("3-p", "3\u2011p"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "zero-width spaces": lambda text: "\u200b".join(["", *text]),
    "direction marks": each_line("\u200e\u202a{line}\u202c\u200f"),
    "line separators": lambda text: text.replace("\n", "\u2028"),
    "html": html.escape,
    "one line": reflowed(9999),
    "one line, curled": lambda text: quoted("“", "”")(reflowed(9999)(text)),
    "reply, wrapped again": lambda text: each_line("> {line}")(reflowed(50)(text)),
    "subject": around("Subject: Kibitz record 1\nDate: Friday\nMessage-Id: <1@a>\n\n", ""),
    "boast": around("Game: Klondike! Time: 0:09, Score: 2. See my Kibitz record 1 below.\n", ""),
}


@pytest.mark.parametrize("paste", PASTES)
def test_a_pasted_record_is_the_same_game_by_the_same_player(paste):
    one, two = (PASTES[paste](text) for text in (PLAIN, OTHER))
    assert games(one) == games(PLAIN)
    assert games(one)[0][0].player == "José O'Brien"
    assert games(PLAIN + two) == games(one + two) == games(one + OTHER) == games(PLAIN + OTHER)


def test_a_record_may_be_wrapped_again_at_any_width():
    for width in range(21, 130, 3):
        assert games(reflowed(width)(PLAIN + OTHER)) == games(PLAIN + OTHER), width


NAMES = [
    *("O’Brien", "“Ace”", "Ann “Ace”, Jr", "«Zoé»", "'Ann'", 'a "b" c', "a\xa0b", "a\\", "Ann_"),
    *("👩\u200d👧", "می\u200cخ", "\u200fשש", "a\u200bb", "**Ann**", "`x`", "a – b", "&quot;"),
    *("my Kibitz record 1", "Kibitz record 1 Id: x", "The End", "x Date: 5", "Play: 1, 2", "a >"),
]


def written(name):
    fields = {"Player": record.quote(name), "Date": "x", "Options": f"name={record.quote(name)}"}
    return record.write(Record(fields, [Entry("x" * 80), Entry(name), Entry(name)]))


def names_in(text):
    (found,) = finding.records(text)
    fields = found.fields["Player"], found.fields["Options"].removeprefix("name=")
    return {*map(record.unquote, fields), *(entry.text for entry in found.entries[1:])}


@pytest.mark.parametrize("name", NAMES)
def test_a_name_survives_exactly_even_if_its_quotes_are_curled(name):
    assert names_in(written(name)) == {name}
    assert names_in(quoted("“", "”")(written(name))) == {name}


@pytest.mark.parametrize(
    "name", ["O’Brien", "“Ace”", "Ann “Ace”, Jr", "«Zoé»", "a, „b“", "”Kibitz record 1 Id:"]
)
def test_curly_quotes_within_straight_ones_stay_as_the_first_release_wrote_them(name):
    text = written(name).replace(record.quote(name), f'"{name}"')
    assert names_in(text) == {name}


@pytest.mark.parametrize("name", ["O’Brien", "Ann “Ace” Lee", "👩\u200d👧", "A*B", "Zoé – Z"])
def test_a_name_typed_without_quotes_is_taken_as_it_is(name):
    assert games(PLAIN.replace('"José O\'Brien"', name))[0][0].player == name


@pytest.mark.parametrize(
    "remains",
    [
        *(OTHER.split("\n", lost)[-1] for lost in range(1, 19)),
        *(OTHER.replace("Kibitz record 1", line) for line in ("ibitz record 1", "Kibitz record")),
        each_line("[08:03] Ann: **{line}**")(OTHER.partition("\n")[2]),
        reflowed(9999)(OTHER[3:]),
        "Game: golf\nPlayer: Ann\nDate: 2030-01-31\nDeal: 1\nEnd\n",
    ],
    ids=lambda text: text[:12],
)
def test_a_record_without_its_first_line_is_reported_wherever_it_stands(remains):
    for text in (remains, remains + PLAIN, PLAIN + remains, PLAIN.strip() + " " + remains):
        with pytest.raises(KibitzError, match="part of a record whose first line"):
            games(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (PLAIN + "\n" + OTHER.partition("\n")[2], "Line 23 is part of a record"),
        (PLAIN.replace("End\n", "") + "Ann: " + OTHER, "line 1 is cut short"),
        (PLAIN + "[08:03] Ann: Kibitz record 1", "line 21 is cut short"),
        (PLAIN + "Ann: " + OTHER.replace("record 1", "record 3"), "line 21 has format 3"),
        ("\n" + PLAIN.replace("Deal: 1", "\nDeal: 1\nDeal: 1"), "Line 12 gives Deal a second"),
        (PLAIN.replace('"José O\'Brien"', "Ann\n[08:04] Bob: wow"), "Line 6 is no part"),
        ("Kibitz record 1\nHello\n" + PLAIN.partition("\n")[2], "Line 2 should be a field"),
        ("I have a Kibitz record 1 could send.", "no record in it"),
    ],
    ids=lambda text: text[-20:],
)
def test_what_cannot_be_read_is_reported_with_its_line(text, why):
    with pytest.raises(KibitzError, match=why):
        games(text)


@pytest.mark.parametrize("start", ["", "Kibitz record 1\nGame: golf\nPlay: "])
@pytest.mark.parametrize("piece", ["{}", "\n", "x\n", "x", "Kibitz record 1\nEnd\n"])
def test_a_huge_text_is_refused_without_being_copied(start, piece):
    text = start + piece * (2**23 // len(piece))
    tracemalloc.start()
    try:
        with pytest.raises(KibitzError):
            games(text)
        assert tracemalloc.get_traced_memory()[1] < len(text)
    finally:
        tracemalloc.stop()
