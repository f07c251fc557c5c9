"""A place in a text that is read only as far as it makes sense."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

REACH = 2**18
"""Characters that can be seen ahead, and so the most that one deal may take."""

_MARK = re.compile(r"\S")
_FENCE = re.compile(r"```\w*\s*?$", re.MULTILINE)


class Fault(ValueError):
    """What is wrong at a line."""

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(cause)
        self.line = line

    @staticmethod
    @contextmanager
    def at(line: int) -> Iterator[None]:
        """Gives a line to any `ValueError` in the block."""
        try:
            yield
        except ValueError as error:
            raise Fault(line, error) from None


class Cursor:
    """`text` holds more than `REACH` characters from `at` on, or else all that are left."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self.text, self.at = "", 0
        self.line = self.column = 1
        self.advance(0)

    def advance(self, to: int) -> None:
        """Moves on to an index of `text`, after which `text` and `at` may both be others."""
        if (last_break := self.text.rfind("\n", self.at, to)) < 0:
            self.column += to - self.at
        else:
            self.line += self.text.count("\n", self.at, to)
            self.column = to - last_break
        self.at = to
        while len(self.text) - self.at <= REACH and (piece := next(self._pieces, None)) is not None:
            self.text, self.at = self.text[self.at :] + piece, 0

    def next_mark(self) -> str:
        """Moves over white space, and gives the character after it, or nothing at the end."""
        while self.at < len(self.text):
            found = _MARK.search(self.text, self.at)
            self.advance(found.start() if found else len(self.text))
            if found:
                return found[0]
        return ""

    def skip_fence(self) -> None:
        """Moves over a line of backticks, such as a chat puts round what is pasted."""
        if self.next_mark() == "`" and (fence := _FENCE.match(self.text, self.at)):
            self.advance(fence.end())

    def rest_of_line(self) -> str:
        """Moves to the end of the line, or as far towards it as can be seen."""
        end = self.text.find("\n", self.at)
        rest = self.text[self.at : end] if end >= 0 else self.text[self.at :]
        self.advance(self.at + len(rest))
        return rest
