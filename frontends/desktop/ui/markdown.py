"""Draws the little Markdown that help is written in: headings, lists, tables, bold and code."""

import re
from collections.abc import Iterator

from kibitz.frontends.desktop.ui.canvas import TEXT, Canvas
from kibitz.frontends.desktop.ui.shapes import ACCENT, GOLD, INK, LINE, Rect, faded

_LEADING = TEXT * 1.42


def draw(ui: Canvas, source: str, box: Rect, mark: str = "") -> tuple[float, float | None]:
    """Highlights `mark`. Gives the height used, and how far down the first mark is."""
    y, marks = box.y, list[float]()
    for block in _blocks(source):
        if heading := re.match(r"(#+) (.*)", block):
            size, y = 22 if len(heading[1]) == 1 else 17, y + 6 * (y > box.y)
            ui.text(heading[2], Rect(box.x, y, box.w, size * 1.5), ACCENT, size, bold=True)
            y += size * 1.5 + 3
        elif block.startswith("|"):
            rows = [row.strip().strip("|").split("|") for row in block.splitlines()]
            y = _table(ui, [rows[0], *rows[2:]], box._replace(y=y), mark, marks) + 10
        elif bullet := re.match(r"(-|\d+\.) (.*)", block, re.DOTALL):
            ui.text(bullet[1].replace("-", "•"), Rect(box.x + 3, y, 20, _LEADING), ACCENT)
            y = _prose(ui, bullet[2], Rect(box.x + 20, y, box.w - 20, 0), mark, marks) + 5
        else:
            y = _prose(ui, block, box._replace(y=y), mark, marks) + 9
    return y - box.y, marks[0] - box.y if marks else None


def _blocks(source: str) -> Iterator[str]:
    source = re.sub(r"\[([^]]+)]\([^)]*\)", r"\1", source)
    for block in re.split(r"\n\s*\n|\n(?=- |#+ |\d\. )|(?<=\n)(?=```)", source):
        if block := re.sub(r"```\w*", "", block).strip():
            heading, _, rest = block.partition("\n")
            yield from filter(None, (heading, rest)) if block.startswith("#") else (block,)


def _table(ui: Canvas, rows: list[list[str]], box: Rect, mark: str, marks: list[float]) -> float:
    count = min(map(len, rows))
    wanted = [
        max(ui.width(row[n].strip(" *`"), bold=True) for row in rows) + 18 for n in range(count)
    ]
    # Wide columns give way first.
    cap = box.w
    while sum(min(width, cap) for width in wanted) > box.w:
        cap *= 0.95
    y = box.y
    for row in rows:
        x, bottom = box.x, y
        for text, width in zip(row, wanted, strict=False):
            text = f"**{text.strip()}**" if row is rows[0] else text
            cell = Rect(x, y + 3, min(width, cap) - 10, 0)
            x, bottom = x + min(width, cap), max(bottom, _prose(ui, text, cell, mark, marks) + 3)
        ui.fill(Rect(box.x, y := bottom, x - box.x, 1), LINE)
    return y


def _prose(ui: Canvas, text: str, box: Rect, mark: str, marks: list[float]) -> float:
    """Wraps runs of one style into lines, and gives the bottom of the last."""
    x, y = box.x, box.y
    for run in re.split(r"(\*\*.*?\*\*|`.*?`)", " ".join(text.split())):
        bold, ink = run.startswith("**"), ACCENT if run.startswith("`") else INK
        bare = run.strip("*").replace("`", "") if bold or ink != INK else run
        words, line = re.findall(r"\s*\S+|\s+", bare), ""
        for word in [*words, ""]:
            wraps = word.strip(" .,;:)") and x + ui.width(line + word, bold=bold) > box.right
            if not word or (wraps and (line or x > box.x)):
                for found in re.finditer(re.escape(mark), line, re.IGNORECASE) if mark else ():
                    left = x + ui.width(line[: found.start()], bold=bold)
                    ui.fill(
                        Rect(left, y, ui.width(found[0], bold=bold), _LEADING), faded(GOLD, 0.6), 3
                    )
                    marks.append(y)
                ui.text(line, Rect(x, y, box.w + 50, _LEADING), ink, bold=bold)
                x += ui.width(line, bold=bold)
                if word:
                    x, y, line, word = box.x, y + _LEADING, "", word.lstrip()
            line += word
    return y + _LEADING
