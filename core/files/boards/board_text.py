"""Boards as fc-solve and PySolFC write them: a line to a column, and labelled lines for the rest.

Foundations: H-2 C-0 D-A S-0
Freecells: 7H - - -
Talon: 8D 5S 3D
: <KC> QC
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kibitz.core.cards import Card, Cards
from kibitz.core.files.boards import listing
from kibitz.core.files.boards.listing import Listing, Places
from kibitz.core.files.cursor import Cursor, Fault
from kibitz.core.text import _, ngettext

LONGEST = 2000
"""Characters in a line."""
TALLEST = 1000
"""Lines in a board, with its comments."""

_FOUNDATIONS = "foundations"
_SYNONYMS = {
    "found": _FOUNDATIONS,
    "founds": _FOUNDATIONS,
    "foundation": _FOUNDATIONS,
    "fc": "cells",
    "freecells": "cells",
    "talon": "stock",
}
_LABELS = {"cells": "Freecells", "stock": "Talon"}
_LABELLED = re.compile(r"([a-z][a-z0-9_]*)\s*:(.*)", re.IGNORECASE)
_DECORATION = re.compile(r"#(?!\w\w\b).*|[-=]{3,}|```\w*")
_WORD = re.compile(r"[^\s,;]+")
_SUIT_AND_RANK = re.compile(r"(\D+)-(\w+)")
_FIXED_WIDTH = re.compile(r"( {4}|  \w\w| 10\w)+ *")


class Shape(NamedTuple):
    """What must be known of a game to tell where its boards end."""

    columns: int
    cards: int
    lists_all: bool
    """Whether a board has every card, so that one which was cut short is found out by that."""


class _Line(NamedTuple):
    number: int
    label: str
    """Empty for a column."""
    text: str
    blanks: int
    """How many blank lines come just before it."""


def read(cursor: Cursor, shape: Shape) -> Iterator[tuple[int, Listing]]:
    """Each board, with the line that it starts on."""
    lines: list[_Line] = []
    columns: list[_Line] = []
    for line in _lines(cursor):
        if not line.label and len(columns) == shape.columns:
            if not _parted(columns, line, shape):
                raise Fault(line.number, _wrong_count(shape.columns + 1, shape))
            # Labelled lines between two boards belong to the second.
            end = lines.index(columns[-1]) + 1
            yield lines[0].number, _listing(lines[:end], shape, 0)
            lines, columns = lines[end:], []
        lines.append(line)
        if not line.label:
            columns.append(line)
    if lines:
        blanks_after = cursor.line - lines[-1].number - 1
        yield lines[0].number, _listing(lines, shape, blanks_after)


def write(board: Listing, *, heap: bool) -> str:
    """With `heap`, the foundation is one pile for any suit, and its top card is written as such."""
    lines = []
    for name, places in board.others.items():
        in_order = places[::-1] if name == "stock" else places
        label = _LABELS.get(name, name.capitalize())
        lines.append(" ".join([f"{label}:", *(card or "-" for card in in_order)]))
    if board.tops:
        by_suit = sorted(board.tops, key=lambda card: "HCDS".index(card.suit))
        tops = [card if heap else f"{card.suit}-{card[0]}" for card in by_suit]
        lines.append(" ".join(["Foundations:", *tops]))
    for cards in board.tableau:
        lines.append(" ".join(card if card.face_up else f"<{card.up}>" for card in cards) or ":")
    return "\n".join(lines)


def _lines(cursor: Cursor) -> Iterator[_Line]:
    """All but blank lines, comments and rules."""
    previous = since_a_column = 0
    while cursor.next_mark():
        number, text = cursor.line, cursor.rest_of_line()
        blanks, previous = number - previous - 1, number
        since_a_column += 1
        if len(text) > LONGEST:
            raise Fault(number, _("a board's line has at most {most} characters", most=LONGEST))
        if since_a_column > TALLEST:
            raise Fault(number, _("no column has come in {most} lines", most=TALLEST))
        if labelled := _LABELLED.fullmatch(text):
            label = labelled[1].lower()
            yield _Line(number, _SYNONYMS.get(label, label), labelled[2], blanks)
        elif not _DECORATION.fullmatch(text.strip()):
            since_a_column = 0
            line = _Line(number, "", text.removeprefix(":"), blanks)
            _column(line)
            yield line


def _parted(columns: list[_Line], line: _Line, shape: Shape) -> bool:
    """Whether a column after a full set of them starts another board."""
    whole = sum(len(_WORD.findall(column.text)) for column in columns) == shape.cards
    return whole or line.number > columns[-1].number + 1


def _listing(lines: list[_Line], shape: Shape, blanks_after: int) -> Listing:
    found, labels = Listing(), set()
    for line in lines:
        if line.label in labels:
            raise Fault(line.number, _("the board gives its {part} twice", part=line.label))
        if line.label:
            labels.add(line.label)
            with Fault.at(line.number):
                _take_labelled(found, line)
    found.tableau = _tableau(lines, shape, blanks_after)
    return found


def _tableau(lines: list[_Line], shape: Shape, blanks_after: int) -> list[Cards]:
    columns = [line for line in lines if not line.label]
    if len(columns) == shape.columns:
        return [_column(line) for line in columns]
    # PySolFC leaves a blank line for an empty column, and an editor may drop those at the end.
    piles: list[Cards] = []
    for line in columns:
        if line is not lines[0]:
            piles += [()] * min(line.blanks, shape.columns)
        piles.append(_column(line))
    short = shape.columns - len(piles)
    # Without a label, too few lines are more likely a deal that was typed row by row.
    labelled = len(columns) < len(lines)
    if not labelled or short < 0 or (short > blanks_after and not shape.lists_all):
        raise Fault(lines[0].number, _wrong_count(len(columns), shape))
    return piles + [()] * short


def _wrong_count(count: int, shape: Shape) -> str:
    return ngettext(
        "the game has {due} columns, and the board has {count} line for them;"
        " write a line for each, with a colon for an empty one",
        "the game has {due} columns, and the board has {count} lines for them;"
        " write a line for each, with a colon for an empty one",
        count,
        due=shape.columns,
    )


def _column(line: _Line) -> Cards:
    try:
        return tuple(_faced(word) for word in _WORD.findall(line.text) if word != "-")
    except ValueError as error:
        neither = _("this is not JSON, nor a column of a board, since {cause}", cause=error)
        raise Fault(line.number, neither) from None


def _faced(word: str) -> Card:
    if word.startswith("<") and word.endswith(">"):
        return listing.card(word[1:-1]).down
    return listing.card(word)


def _take_labelled(found: Listing, line: _Line) -> None:
    words = _WORD.findall(line.text)
    if line.label == _FOUNDATIONS:
        found.tops += filter(None, map(_top, words))
    elif line.label == "redealt":
        found.redeals = listing.redeals(line.text)
    elif line.label == "cells" and _FIXED_WIDTH.fullmatch(line.text):
        # In its own output, fc-solve leaves four spaces for an empty cell.
        words = [line.text[at : at + 4].strip() or "-" for at in range(0, len(line.text), 4)]
        found.others[line.label] = _places(words)
    else:
        # The talon is written in the order of turning, so from its top.
        found.others[line.label] = _places(words[::-1] if line.label == "stock" else words)


def _places(words: list[str]) -> Places:
    return [None if word == "-" else _faced(word).up for word in words]


def _top(word: str) -> Card | None:
    """`H-5` or `5H`. An empty foundation is `H-0` or `-`."""
    if parts := _SUIT_AND_RANK.fullmatch(word):
        suit, rank = parts.groups()
        return None if rank == "0" else listing.card(rank + suit)
    return None if word == "-" else listing.card(word)
