"""Gathers a package's templates and help, and brings its `.po` files up to date with them."""

import ast
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from kibitz.core.language import pages, po

_NOTE = "# Translators:"
_Found = tuple[int, str | None, str | tuple[str, str]]
"""A line, a context, and a template or its singular and plural."""


def templates(plugin: Path) -> Catalog:
    """Of one file, or of a package's source and Markdown. Raises `SyntaxError`."""
    catalogue = Catalog(fuzzy=False)
    files = [plugin] if plugin.is_file() else [*plugin.rglob("*.py"), *plugin.rglob("*.md")]
    for file in sorted(files, key=Path.as_posix):
        if file.name == "README.md":
            continue
        text = file.read_text(encoding="utf-8-sig")
        place = file.name if file == plugin else file.relative_to(plugin).as_posix()
        found = _in_source(text, file) if file.suffix == ".py" else _in_page(text, 1)
        lines = text.split("\n")
        for line, context, template in sorted(found, key=lambda each: each[0]):
            notes = _notes(lines[: line - 1])
            catalogue.add(template, None, [(place, line)], auto_comments=notes, context=context)
    for message in catalogue:
        # Babel guesses, and takes "50% of" for a format of the other kind.
        message.flags -= {"python-format", "python-brace-format"}
        if "{" in po.forms(message.id)[-1] and not message.pluralizable:
            message.flags.add("python-brace-format")
    return catalogue


def update(file: Path, language: str, wanted: Catalog, *, keep_unused: bool = True) -> int:
    """Makes or renews a `.po` file, and gives the number of messages that are left to translate.

    A near match gets the old translation, marked as fuzzy. Raises as `po.read` does.
    """
    catalogue = po.read(file.read_bytes()) if file.exists() else _empty(language)
    catalogue.update(wanted, update_creation_date=False)
    if not keep_unused:
        catalogue.obsolete.clear()
    file.parent.mkdir(exist_ok=True)
    draft = file.with_suffix(".new")
    draft.write_bytes(written(catalogue))
    draft.replace(file)
    return sum(not po.is_translated(message) for message in catalogue if message.id)


def written(catalogue: Catalog) -> bytes:
    """Without line numbers, which every edit would change."""
    file = BytesIO()
    write_po(file, catalogue, width=100, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def _empty(language: str) -> Catalog:
    return Catalog(language, header_comment="", fuzzy=False)


def _in_page(markdown: str, first_line: int) -> Iterator[_Found]:
    for line, words in pages.pieces(markdown):
        yield first_line + line, None, words


def _in_source(text: str, file: Path) -> Iterator[_Found]:
    for node in ast.walk(ast.parse(text, file)):
        if not isinstance(node, ast.Call):
            continue
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        match name, [getattr(argument, "value", None) for argument in node.args]:
            case "_", [str(template)] if pages.is_page(template):
                yield from _in_page(template, node.lineno)
            case "_", [str(template)] if template:
                yield node.lineno, None, template
            case "ngettext", [str(singular), str(plural), _]:
                yield node.lineno, None, (singular, plural)
            case "pgettext", [str(context), str(template)]:
                yield node.lineno, context, template


def _notes(lines_above: list[str]) -> list[str]:
    last = lines_above[-1].strip() if lines_above else ""
    return [last.removeprefix(_NOTE).strip()] if last.startswith(_NOTE) else []
