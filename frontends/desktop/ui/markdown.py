"""Draws help, which is CommonMark with tables. Links show their text, and HTML shows as typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from kibitz.frontends.desktop.ui.canvas import TEXT, Canvas
from kibitz.frontends.desktop.ui.colours import ACCENT, GOLD, INK, LINE, Colour, faded
from kibitz.frontends.desktop.ui.shapes import Rect

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

_LEADING = TEXT * 1.42
_MARK = faded(GOLD, 0.6)
_WORD = re.compile(r"\n| *[^ \n]{1,30}| +")
"""A line may break before each. The limit is for addresses, and scripts that have no spaces."""


class _Style(NamedTuple):
    bold: bool = False
    ink: Colour = INK


_Run = tuple[str, _Style]


def draw(ui: Canvas, source: str, box: Rect, mark: str = "") -> tuple[float, float | None]:
    """Highlights `mark`. Gives the height used, and how far down the first mark is."""
    page = _Page(ui, mark, box.y, box.y)
    page.blocks(_parse(source), box.x, box.w)
    return page.y - box.y, page.first_mark


@lru_cache(maxsize=8)
def _parse(source: str) -> Node:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).enable("table").parse(source))


def _runs(node: Node, style: _Style) -> Iterator[_Run]:
    """There are no italics, so all emphasis is bold."""
    if node.type == "text":
        yield re.sub(r"[ \t]+", " ", node.content), style
    elif node.type == "code_inline":
        yield node.content, style._replace(ink=ACCENT)
    elif node.type in ("softbreak", "hardbreak"):
        yield " " if node.type == "softbreak" else "\n", style
    elif node.type in ("strong", "em", "th"):
        style = style._replace(bold=True)
    for child in node.children:
        yield from _runs(child, style)


def _styled(node: Node) -> list[_Run]:
    """Neighbours of one style are joined, so that a mark can span them."""
    groups = groupby(_runs(node, _Style()), key=lambda run: run[1])
    return [("".join(text for text, _ in runs), style) for style, runs in groups]


def _plain(node: Node) -> str:
    return "".join(text for text, _ in _styled(node))


class _Page(Struct):
    """Draws downwards from `top`, and has got as far as `y`."""

    ui: Canvas
    mark: str
    top: float
    y: float
    first_mark: float | None = None

    def blocks(self, parent: Node, x: float, width: float) -> None:
        # However deep the nesting, some room is left.
        width = max(width, 100)
        for node in parent.children:
            match node.type:
                case "heading":
                    self._heading(node, x, width)
                case "paragraph":
                    self._prose(_styled(node), x, width)
                    self.y += 5 if parent.type == "list_item" else 9
                case "fence" | "code_block":
                    code = node.content.expandtabs(4).rstrip()
                    self._prose([(code, _Style(ink=ACCENT))], x + 14, width - 14)
                    self.y += 9
                case "bullet_list" | "ordered_list":
                    self._list(node, x, width)
                case "blockquote":
                    start = self.y
                    self.blocks(node, x + 14, width - 14)
                    self.ui.fill(Rect(x, start, 3, max(0, self.y - start - 9)), LINE)
                case "table":
                    self._table(node, x, width)
                case "hr":
                    self.ui.fill(Rect(x, self.y, width, 1), LINE)
                    self.y += 10

    def _heading(self, node: Node, x: float, width: float) -> None:
        size = 22 if node.tag == "h1" else 17
        if self.y > self.top:
            self.y += 6
        for line in self.ui.wrap(_plain(node), width, size, bold=True):
            self.ui.text(line, Rect(x, self.y, width, size * 1.5), ACCENT, size, bold=True)
            self.y += size * 1.5
        self.y += 3

    def _list(self, node: Node, x: float, width: float) -> None:
        items = enumerate(node.children, int(node.attrs.get("start", 1)))
        signs = [f"{n}." if node.type == "ordered_list" else "•" for n, _ in items]
        indent = max(20, self.ui.width(signs[-1]) + 8)
        for sign, item in zip(signs, node.children, strict=True):
            self.ui.text(sign, Rect(x + 3, self.y, indent, _LEADING), ACCENT)
            next_line = self.y + _LEADING
            self.blocks(item, x + indent, width - indent)
            self.y = max(self.y, next_line)

    def _table(self, node: Node, left: float, width: float) -> None:
        rows = [row.children for section in node.children for row in section.children]
        wanted = [
            max(self.ui.width(_plain(cell), bold=True) for cell in column) + 18
            for column in zip(*rows, strict=True)
        ]
        # Wide columns give way first.
        cap = width
        while sum(widths := [min(column, cap) for column in wanted]) > width:
            cap *= 0.95
        for row in rows:
            x, top, bottom = left, self.y, self.y
            for cell, column in zip(row, widths, strict=True):
                self.y = top + 3
                self._prose(_styled(cell), x, column - 10)
                x, bottom = x + column, max(bottom, self.y + 3)
            self.y = bottom
            self.ui.fill(Rect(left, bottom, x - left, 1), LINE)
        self.y += 10

    def _prose(self, runs: list[_Run], left: float, width: float) -> None:
        x = left
        for text, style in runs:
            line = ""
            for word in _WORD.findall(text):
                overflows = x + self.ui.width(line + word, bold=style.bold) > left + width
                may_break = (line or x > left) and word.strip(" .,;:)")
                if word == "\n" or (overflows and may_break):
                    self._write(line, style, x)
                    x, line = left, word.lstrip()
                    self.y += _LEADING
                else:
                    line += word
            x += self._write(line, style, x)
        self.y += _LEADING

    def _write(self, text: str, style: _Style, x: float) -> float:
        """Gives its width."""
        ui, bold = self.ui, style.bold
        for found in re.finditer(re.escape(self.mark), text, re.IGNORECASE) if self.mark else ():
            left = x + ui.width(text[: found.start()], bold=bold)
            ui.fill(Rect(left, self.y, ui.width(found[0], bold=bold), _LEADING), _MARK, 3)
            if self.first_mark is None:
                self.first_mark = self.y - self.top
        width = ui.width(text, bold=bold)
        ui.text(text, Rect(x, self.y, width, _LEADING), style.ink, bold=bold)
        return width
