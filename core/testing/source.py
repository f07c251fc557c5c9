"""Mistakes in a plugin's rules that leave no trace in play, and so are looked for in its text."""

import ast
import inspect
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, get_type_hints

from kibitz.core import patience as kit
from kibitz.core.game import Game
from kibitz.core.plugins import places
from kibitz.core.plugins.places import Place
from kibitz.core.testing import answers
from kibitz.core.text import _

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
Fault = tuple[int, str]
"""A line, and what is wrong there."""


def fault(game: Game) -> str | None:
    """Reads the game's whole plugin or, for a game that was made elsewhere, only its `rules`."""
    if plugin := places.plugin_of(game) or _holder(game):
        return next((text for part in _parts(plugin) for _line, text in _faults(part)), None)
    with suppress(TypeError, OSError):
        lines, first = inspect.getsourcelines(game.rules)
        found = _faults(inspect.getmodule(game.rules))
        return next((text for line, text in found if first <= line < first + len(lines)), None)
    return None


def _holder(game: Game) -> ModuleType | None:
    """The plugin that a test has imported the game from."""
    modules = (module for module in list(sys.modules.values()) if type(module) is ModuleType)
    for module in modules:
        names = vars(module)
        if "kibitz_games" in names and any(value is game for value in names.values()):
            return module
    return None


def _parts(plugin: object) -> Iterator[object]:
    """A plugin's module, the modules inside it, and the helpers that it names."""
    yield plugin
    if not isinstance(plugin, ModuleType) or not (file := vars(plugin).get("__file__")):
        return
    text, folder = _read(file), Path(file).parent
    for name, module in list(sys.modules.items()):
        if name.startswith(f"{plugin.__name__}."):
            yield module
        elif name.startswith("_") and name.partition(".")[0].encode() in text:
            beside = folder.parent if "__path__" in vars(plugin) else folder
            if Path(getattr(module, "__file__", None) or "").is_relative_to(beside):
                yield module


def _read(file: str) -> bytes:
    with suppress(OSError):
        return Path(file).read_bytes()
    return b""


def _faults(module: object) -> list[Fault]:
    file = getattr(module, "__file__", None)
    return _faults_in(module, file, _read(file)) if file and places.is_foreign(file) else []


@lru_cache(maxsize=64)
def _faults_in(module: ModuleType, file: str, text: bytes) -> list[Fault]:
    with suppress(SyntaxError, ValueError):
        return list(_Scope(file, vars(module), ast.parse(text), {}).faults())
    return []


class _Scope:
    """A module or a function, with what its names are sure to stand for."""

    def __init__(
        self, file: str, values: Mapping[str, Any], node: ast.AST, outer: Mapping[str, bool]
    ) -> None:
        self._file, self._values, self._nodes = file, values, list(_within(node))
        self._locals = dict(outer)
        """Whether each name that a function binds is sure to be a rule."""
        if isinstance(node, _FUNCTIONS):
            self._bind()

    def faults(self) -> Iterator[Fault]:
        for node in self._nodes:
            if isinstance(node, ast.BoolOp) and self._drops_a_rule(node):
                yield node.lineno, _misjoined(node, Place.at(self._file, node.lineno))
            if isinstance(node, ast.FunctionDef) and self._is_test(node) and _is_silent(node):
                yield node.lineno, answers.no_answer(Place.at(self._file, node.lineno))
            if isinstance(node, _FUNCTIONS):
                yield from _Scope(self._file, self._values, node, self._locals).faults()

    def _bind(self) -> None:
        bound = [node.arg for node in self._nodes if isinstance(node, ast.arg)]
        names = [node for node in self._nodes if isinstance(node, ast.Name)]
        bound += [node.id for node in names if isinstance(node.ctx, ast.Store)]
        self._locals |= dict.fromkeys(bound, False)
        for node in self._nodes:
            for name, value in _assigned(node):
                if self._is_rule(value):
                    bound.remove(name)
                    self._locals[name] = name not in bound

    def _drops_a_rule(self, node: ast.BoolOp) -> bool:
        """`extra and extra & base` only asks whether there is a rule."""
        for place, operand in enumerate(node.values[:-1], 1):
            later = (part for value in node.values[place:] for part in ast.walk(value))
            if self._is_rule(operand) and ast.dump(operand) not in map(ast.dump, later):
                return True
        return False

    def _is_rule(self, node: ast.expr) -> bool:
        match node:
            case ast.Name(id=name) if name in self._locals:
                return self._locals[name]
            case ast.BinOp(left=left, op=ast.BitAnd() | ast.BitOr(), right=right):
                return self._is_rule(left) or self._is_rule(right)
            case ast.IfExp(body=one, orelse=other):
                return self._is_rule(one) and self._is_rule(other)
            case ast.Call(func=function):
                return _makes_rules(self._value(function))
        return isinstance(self._value(node), kit.Rule)

    def _is_test(self, function: ast.FunctionDef) -> bool:
        """Whether it is under `@kit.rule`, or is given to `kit.fits`."""
        decorators = [node.func for node in function.decorator_list if isinstance(node, ast.Call)]
        calls = [node for node in self._nodes if isinstance(node, ast.Call)]
        given = [arg for call in calls if self._value(call.func) is kit.fits for arg in call.args]
        return any(self._value(node) is kit.rule for node in decorators) or any(
            isinstance(node, ast.Name) and node.id == function.name for node in given
        )

    def _value(self, node: ast.expr) -> object:
        """What a global name, or a name in a module, stands for."""
        match node:
            case ast.Name(id=name) if name not in self._locals:
                return self._values.get(name)
            case ast.Attribute(value=owner, attr=name):
                module = self._value(owner)
                return vars(module).get(name) if isinstance(module, ModuleType) else None
        return None


def _within(scope: ast.AST) -> Iterator[ast.AST]:
    """Every node, in the order of the text, but for those inside inner functions."""
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, _FUNCTIONS):
            yield from _within(node)


def _assigned(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            yield name, value
        case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
            yield name, value
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            pairs = zip(targets, values, strict=False)
            yield from ((one.id, value) for one, value in pairs if isinstance(one, ast.Name))


def _makes_rules(function: object) -> bool:
    with suppress(Exception):
        made = function if isinstance(function, type) else get_type_hints(function)["return"]
        return issubclass(made, kit.Rule)
    return False


def _is_silent(function: ast.FunctionDef) -> bool:
    return not any(isinstance(node, ast.Return | ast.Raise) for node in _within(function))


def _misjoined(node: ast.BoolOp, place: Place) -> str:
    if isinstance(node.op, ast.And):
        form = _("At {file}, line {line}, `and` keeps only the last rule. Join rules with `&`.")
    else:
        form = _("At {file}, line {line}, `or` keeps only the first rule. Join rules with `|`.")
    return form.format(file=place.file, line=place.line)
