"""Everything that is printed goes through here, so that no text can command the terminal."""

import codecs
import errno
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import TextIO

# Control codes but for the line feed, marks that reorder a line, and lone surrogates.
_UNSAFE = "[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_PLAINER = dict(zip("♣♦♥♠’“”–−×↻·", 'CDHS\'""--xo.', strict=True)) | {"…": "..."}
_PLAINER |= dict(zip("„«»—\xa0\u202f", '"""-  ', strict=True))

_reserved: list[TextIO] = []
_alerts = False


def use_alerts() -> None:
    """From now on, an error that ends the program is also shown in a box."""
    global _alerts
    _alerts = True


def stdout() -> TextIO:
    return _reserved[-1] if _reserved else sys.stdout


@contextmanager
def reserved() -> Iterator[None]:
    """Keeps standard output for this module, so that a plugin's `print` cannot spoil it."""
    _reserved.append(stdout())
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _reserved.pop()


def safe(text: object) -> str:
    """One line of text, with any control codes spelled out."""
    return _defused(str(text)).replace("\n", r"\n")


def say(text: str = "") -> None:
    """Prints for a person."""
    print(_defused(text), file=stdout(), flush=True)


def say_cards(text: str) -> None:
    """Prints for a person, with the red cards in red where the terminal has colours."""
    import click

    if stdout().isatty() and not os.environ.get("NO_COLOR"):
        red = r"\w+[♦♥]|\bXR\b"
        click.echo(re.sub(red, lambda card: click.style(card[0], fg="red"), _defused(text)))
    else:
        say(text)


def warn(text: object) -> None:
    """Prints one line on standard error."""
    print(safe(text), file=sys.stderr, flush=True)


def emit(row: Mapping[str, object]) -> None:
    """Prints one line of JSON, in ASCII."""
    import json

    print(json.dumps(row), file=stdout(), flush=True)


def write(text: str, file: Path | None = None) -> None:
    """Prints or saves a file's text: in UTF-8 whatever the terminal's encoding, to lose nothing."""
    data = _defused(text).encode()
    if file and str(file) != "-":
        from kibitz.core.files.saving import save

        save(file, data)
        return
    stdout().flush()
    stdout().buffer.write(data)
    stdout().buffer.flush()


def columns(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table. A head that starts with `>` is over a column of figures."""
    cells = [[head.lstrip(">") for head in heads]]
    cells += [["" if value is None else safe(value) for value in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = []
        for head, cell, width in zip(heads, row, widths, strict=True):
            gap = " " * (width - _width(cell))
            padded.append(gap + cell if head.startswith(">") else cell + gap)
        say("  ".join(padded).rstrip())


def spreadsheet(
    heads: Sequence[str], rows: Iterable[Mapping[str, object]], file: Path | None
) -> None:
    """Prints CSV. Text that a spreadsheet would take for a formula gets an apostrophe first."""
    import csv

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        return f"'{safe(value)}" if value.lstrip().startswith(("=", "+", "-", "@")) else safe(value)

    text = io.StringIO()
    # Quoted, a name stays one cell even where the spreadsheet splits at semicolons.
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([heads, *([cell(row[head]) for head in heads] for row in rows)])
    # Without the mark, Excel takes a file to be in the system's old code page.
    write(("\ufeff" if file and str(file) != "-" else "") + text.getvalue(), file)


@contextmanager
def guarded() -> Iterator[None]:
    """The one place where an error becomes a message and an exit status."""
    codecs.register_error("kibitz", _plainer)
    if sys.stderr is None:
        use_alerts()
    for name in ("stdout", "stderr"):
        # Under pythonw there are none.
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="kibitz")
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        from kibitz.core.errors import KibitzError

        if _pipe_closed(error):
            _discard_output()
            sys.exit(141)
        if not isinstance(error, KibitzError | OSError):
            raise
        warn(f"kibitz: {error}")
        alert(str(error))
        if isinstance(error, OSError):
            _discard_output()
        sys.exit(2)


def alert(message: str) -> None:
    """Shows a box, if nobody can see standard error."""
    if _alerts:
        from kibitz.frontends.alert import show

        show(safe(message))


def _pipe_closed(error: Exception) -> bool:
    """Windows says so with EINVAL, which otherwise comes with the name of a file."""
    invalid = isinstance(error, OSError) and (error.errno, error.filename) == (errno.EINVAL, None)
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform == "win32")


def _discard_output() -> None:
    """Else Python would try once more to flush it on the way out, and complain."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stdout().fileno())


def _defused(text: str) -> str:
    return re.sub(_UNSAFE, lambda match: ascii(match[0])[1:-1], text)


def _plainer(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(_PLAINER.get(char) or ascii(char)[1:-1] for char in lacking), error.end


def _width(text: str) -> int:
    from unicodedata import combining, east_asian_width

    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text if not combining(char))
