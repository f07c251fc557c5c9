"""Markdown is translated piece by piece, so that an edit costs a translator one paragraph."""

import re
from collections.abc import Callable, Iterator

_PIECE = re.compile(
    r"""
    ^(?P<mark>[ \t]* (?:\#+\ |[-*]\ |\d+\.\ )?)
    (?P<words>\S.* (?:\n (?![ \t]* (?:[-*]\ |\d+\.\ |[\#|]|$)) .*)*)  # with the lines that go on
    """,
    re.MULTILINE | re.VERBOSE,
)


def is_page(template: str) -> bool:
    """Whether it was written between triple quotes, from the next line on."""
    return template.startswith("\n")


def pieces(markdown: str) -> Iterator[tuple[int, str]]:
    """Each heading, paragraph, item of a list and row of a table, with its line counted from 0."""
    for found in _PIECE.finditer(markdown):
        if re.search(r"[^\W\d]", re.sub(r"\{\w+\}", "", found["words"])):
            yield markdown.count("\n", 0, found.start()), _one_line(found["words"])


def translated(markdown: str, translate: Callable[[str], str]) -> str:
    def piece(found: re.Match[str]) -> str:
        english = _one_line(found["words"])
        words = translate(english)
        return found[0] if words == english else found["mark"] + words

    return _PIECE.sub(piece, markdown)


def _one_line(words: str) -> str:
    return " ".join(words.split())
