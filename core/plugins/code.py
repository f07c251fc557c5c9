"""A fingerprint of a plugin's source, by which audit tells changed rules from a changed log."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from kibitz.core.plugins.discovery import is_ours
from kibitz.core.system import paths

_METHOD = b"1"
"""Change it with the way that a fingerprint is made, to set the cached ones aside."""
_IMPORT = re.compile(rb"^[ \t]*(?:from|import)[ \t]+(.+)", re.MULTILINE)
_TRANSLATIONS = ("_", "ngettext", "pgettext")
_PROSE = ("help", "summary", "title", "blurb", "aliases", "family")


class Code:
    """A plugin's files as they were when it was loaded, and the code of its games' bases."""

    def __init__(self, plugin: object) -> None:
        self.bases: dict[str, Code] = {}
        self._texts: list[bytes] = []
        self._touched = 0.0
        with suppress(OSError):
            for file in _files(plugin):
                status = file.stat()
                self._texts.append(file.read_bytes())
                self._touched = max(self._touched, status.st_mtime, status.st_ctime)

    @property
    def fingerprint(self) -> str:
        """Empty if there is no source to read."""
        texts = tuple(text for code in self._with_bases() for text in code._texts)
        return _cached_fingerprint(texts) if self._texts else ""

    def is_older_than(self, timestamp: float) -> bool:
        return all(0 < code._touched < timestamp for code in self._with_bases())

    def _with_bases(self) -> list["Code"]:
        found = [self]
        for code in found:
            found += [base for base in dict.fromkeys(code.bases.values()) if base not in found]
        return found


_known: dict[int, tuple[object, Code]] = {}


def of(plugin: object) -> Code:
    """Once for each module, as Python goes on running what it imported whatever the file says."""
    if id(plugin) not in _known:
        _known[id(plugin)] = plugin, Code(plugin)
    return _known[id(plugin)][1]


def _files(plugin: object) -> list[Path]:
    """All of its package, or else its one file and the helpers that it imports from beside it."""
    module = (
        plugin
        if isinstance(plugin, ModuleType)
        else sys.modules.get(getattr(plugin, "__module__", ""))
    )
    if module is None:
        return []
    if module.__package__ and not is_ours(module.__name__):
        module = sys.modules.get(module.__package__.partition(".")[0], module)
    if hasattr(module, "__path__"):
        return [file for folder in module.__path__ for file in _sources(Path(folder))]
    files = [Path(file)] if (file := getattr(module, "__file__", None)) else []
    for each in files:
        files += [helper for helper in _helpers(each) if helper not in files]
    return files


def _sources(folder: Path) -> list[Path]:
    return sorted(folder.rglob("[!.]*.py"))


def _helpers(file: Path) -> Iterator[Path]:
    lines = b" ".join(_IMPORT.findall(file.read_bytes())).decode(errors="replace")
    for name in sorted(set(re.findall(r"\w+", lines))):
        if (helper := file.with_name(f"{name}.py")).is_file():
            yield helper
        elif re.match(r"_[^_]", name):
            yield from _sources(file.with_name(name))


@cache
def _cached_fingerprint(texts: tuple[bytes, ...]) -> str:
    """Parsing a plugin would slow every start, so the result is kept on disk."""
    name = sha256(b"\0".join([_METHOD, *texts])).hexdigest()[:32]
    file = paths.cache_dir() / "code" / name
    with suppress(OSError, ValueError):
        fingerprint, check = file.read_text(encoding="ascii").split()
        if check == _check(name, fingerprint):
            return fingerprint
    fingerprint = sha256("".join(sorted(map(_digest, texts))).encode()).hexdigest()[:12]
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{fingerprint} {_check(name, fingerprint)}", encoding="ascii")
    return fingerprint


def _check(name: str, fingerprint: str) -> str:
    return sha256(f"{name} {fingerprint}".encode()).hexdigest()[:12]


@cache
def _digest(text: bytes) -> str:
    """Of the source without its layout, comments and text for people."""
    with suppress(SyntaxError, ValueError, RecursionError):
        text = " ".join(_words(ast.parse(text))).encode()
    return sha256(text).hexdigest()


def _words(node: object) -> Iterator[str]:
    """Unlike `ast.dump`, this leaves out empty fields, of which each Python has more."""
    if isinstance(node, list):
        for item in node:
            yield from _words(item)
    elif not isinstance(node, ast.AST):
        yield ascii(node)
    elif not _is_prose(node):
        yield type(node).__name__
        for name, value in ast.iter_fields(node):
            if value is not None and (words := list(_words(value))):
                yield from (name, "(", *words, ")")


def _is_prose(node: ast.AST) -> bool:
    match node:
        case ast.Expr(value=ast.Constant()):
            return True
        case ast.Call(func=ast.Name(id=name)):
            return name in _TRANSLATIONS
        case ast.keyword(arg=str(name)):
            return name in _PROSE
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=str())):
            return name.lower() in _PROSE
    return False
