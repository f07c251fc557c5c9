"""Who may import what, what is public, and that the manual is true."""

import ast
import dataclasses
import enum
import graphlib
import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from kibitz.core import api, testing
from kibitz.core.cards import Card
from kibitz.core.plugins import hooks
from kibitz.core.plugins.registry import Registry
from scripts import make_manual

TOP = Path(__file__).parent.parent
MODULES = ("api", "cards", "characters", "compiled", "game", "options", "patience", "scene")
MODULES += ("testing", "text", "tricks")
PUBLIC = ["kibitz.core", *(f"kibitz.core.{name}" for name in MODULES)]


def imports(folder):
    """Each file, with the module and the name of everything that it imports."""
    for file in sorted((TOP / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    module = getattr(node, "module", None) or alias.name
                    yield file.relative_to(TOP).as_posix(), module, alias.name


@pytest.mark.parametrize(
    ("package", "allowed"),
    [
        ("kibitz.plugins", ("plugins/",)),
        ("kibitz.frontends", ("frontends/",)),
        ("pyglet", ("frontends/desktop/",)),
        ("sqlite_utils", ("core/log/database.py",)),
        ("numba", ("core/ai/compiler.py",)),
    ],
)
def test_imports_go_one_way(package, allowed):
    found = [entry for folder in ("core", "plugins", "frontends") for entry in imports(folder)]
    users = {file for file, module, name in found if f"{module}.{name}".startswith(f"{package}.")}
    assert users
    assert [file for file in users if not file.startswith(allowed)] == []


def module_of(file):
    return "kibitz." + file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def import_graph():
    """What each of our modules imports of ours: at its top, in a function, or only for types."""
    found = [entry for folder in ("core", "plugins", "frontends") for entry in imports(folder)]
    modules = {module_of(path.relative_to(TOP).as_posix()) for path in TOP.glob("[cfp]*/**/*.py")}
    graph = {}
    for file, module, name in found:
        target = f"{module}.{name}" if f"{module}.{name}" in modules else module
        if target in modules:
            graph.setdefault(module_of(file), set()).add(target)
    return graph


def test_no_import_circle_exists_not_even_for_types():
    graph = import_graph()
    assert "kibitz.frontends.desktop.app" in graph["kibitz.frontends.desktop.window"]
    graphlib.TopologicalSorter(graph).prepare()


def test_each_part_of_the_core_uses_only_those_below_it():
    """The order is that of the table in the manual."""
    table = (TOP / "docs/architecture.md").read_text(encoding="utf-8").split("## The core")[1]
    rows = re.findall(r"(?m)^\| (`.*?`) \|", table.split("\n## ")[0])
    order = [name for row in rows for name in re.findall(r"`(\w+)", row)]
    parts = {path.stem for path in (TOP / "core").glob("[a-z]*") if path.suffix in ("", ".py")}
    assert sorted(order) == sorted(parts - {"locale"})

    def depth(module):
        return order.index(module.split(".")[2]) if module.count(".") > 1 else len(order)

    for module, targets in import_graph().items():
        if module.startswith("kibitz.core"):
            assert [target for target in targets if depth(target) < depth(module)] == [], module


def test_frontends_leave_the_calling_of_a_games_rules_to_the_core():
    calls = re.compile(r"play\.(rules|view)\b|\.coach\b|\.layout\(")
    for file in (TOP / "frontends").rglob("*.py"):
        assert not calls.findall(file.read_text(encoding="utf-8")), file


HOST = """
import logging, sys
before = logging.raiseExceptions, logging.root.handlers[:], sys.stdout
from kibitz.core import api, testing
with api.open() as log:
    log.new("golf", deal=1).move("draw")
import numpy, sqlite_utils
table = sqlite_utils.Database(memory=True)["t"].insert({"n": numpy.float64(1.5)})
assert table.columns_dict == {"n": float}
assert before == (logging.raiseExceptions, logging.root.handlers, sys.stdout)
assert not [name for name, module in sys.modules.items() if module is None or name == "pyglet"]
"""


def test_using_the_core_changes_nothing_in_its_host():
    subprocess.run([sys.executable, "-c", HOST], check=True)


def test_our_own_program_starts_without_numpy_and_pandas():
    command = [sys.executable, "-X", "importtime", "-m", "kibitz.frontends.cli"]
    for words in (["stats"], ["play", "golf", "--json"]):
        done = subprocess.run([*command, *words], input=b"draw", capture_output=True, check=True)
        assert b"sqlite_utils" in done.stderr
        assert not re.search(rb"(numpy|pandas)\.", done.stderr)


def test_built_in_games_use_only_the_public_api_and_not_each_other():
    for file, module, name in imports("plugins"):
        if module.startswith("kibitz.plugins"):
            assert module.split(".")[2] == Path(file).parts[1], (file, module)
        elif module.startswith("kibitz") and f"{module}.{name}" not in PUBLIC:
            assert module in PUBLIC, (file, module)
            assert name in importlib.import_module(module).__all__, (file, name)


def test_the_core_and_the_frontends_know_no_game_by_name():
    ordinary_words = {"carpet", "clock", "cover", "fan", "gaps", "kings", "peek", "plait"}
    ordinary_words |= {"hearts", "wall", "yield"}
    games = {game.name for game in Registry().games()} - ordinary_words
    names = re.compile(rf"\b({'|'.join(games)})\b")
    for file in [*(TOP / "core").rglob("*.py"), *(TOP / "frontends").rglob("*.py")]:
        assert not names.findall(file.read_text(encoding="utf-8")), file


def parameters(path, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name.startswith("_"):
            continue
        where = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"at {place}"
        optional = parameter.default is not parameter.empty or "VAR" in parameter.kind.name
        yield f"{path}({parameter.name}) {where}" + " optional" * optional


def members(path, thing):
    yield path
    if inspect.isfunction(thing):
        yield from parameters(path, thing)
    elif inspect.isclass(thing) and thing.__module__.startswith("kibitz"):
        if issubclass(thing, enum.Enum):
            yield from (f"{path}.{member.name}" for member in thing)
            return
        if dataclasses.is_dataclass(thing) or issubclass(thing, tuple) or "__init__" in vars(thing):
            yield from parameters(path, thing)
        # A constructor's parameters stand for the fields of the same names.
        if thing is Card:
            yield from (f"{path}.{name}" for name in vars(Card("AS")))
        for name, member in vars(thing).items():
            if not name.startswith("_") and (
                inspect.isfunction(member) or isinstance(member, property)
            ):
                yield from members(f"{path}.{name}", member)


def flags(path, command):
    yield path
    yield from (f"{path} {flag}" for p in command.params for flag in p.opts if flag.startswith("-"))
    if isinstance(command, click.Group):
        with click.Context(command) as context:
            for name in command.list_commands(context):
                yield from flags(f"{path} {name}", command.get_command(context, name))


def documented_fields():
    """What the manual promises of objects whose classes do not show it."""
    rules, _ = testing.deal("freecell")
    yield from (f"core.patience.Patience.{name}" for name in vars(rules) if name[0] != "_")
    rules, state = testing.deal("whist", 5)
    while not state.public.tricks or not state.public.trick:
        state = rules.apply(state, rules.moves(rules.view(state, rules.turn(state)))[0], tuple)
    view = rules.view(state, 0)
    promised = {
        "view": (view, ["seat", "hand", "public"]),
        "view.public": (view.public, ["trumps", "trick", "taken", "alive", "tricks"]),
        "view.public.tricks[0]": (view.public.tricks[0], ["plays", "winner"]),
    }
    for path, (thing, names) in promised.items():
        yield from (f"whist {path}.{name}" for name in names if hasattr(thing, name))
    seat, card = view.public.trick[0]
    if isinstance(seat, int) and isinstance(card, Card):
        yield "whist view.public.trick[0] is (seat, card)"


def entry_points():
    for module in ("kibitz.frontends.cli", "kibitz.frontends.cli.windowed"):
        done = subprocess.run([sys.executable, "-m", module, "--version"], capture_output=True)
        if done.stdout.startswith(b"Kibitz "):
            yield f"python -m {module}"


def public_api():
    from kibitz.frontends.cli.group import cli

    seen = []
    for module in map(importlib.import_module, PUBLIC):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__.removeprefix('kibitz.')}.{name}"
            yield from [path] if any(thing is other for other in seen) else members(path, thing)
            seen.append(thing)
    for name in [name for name in vars(hooks) if name.startswith("kibitz_")]:
        yield from members(f"hook {name}", getattr(hooks, name))
    yield from flags("kibitz", cli)
    with api.open(":memory:") as log:
        views = log._controller.log.db.views
        yield from (f"view {view.name}.{column.name}" for view in views for column in view.columns)
    yield from documented_fields()
    yield from entry_points()


def test_the_public_api_is_what_was_promised():
    pinned, now = set((TOP / "tests/public-api.txt").read_text().splitlines()), set(public_api())
    assert sorted(pinned - now) == [], "programs rely on these, so they must stay"
    assert sorted(now - pinned) == [], "add these to public-api.txt, if they are meant to be public"


def test_the_manual_says_what_the_help_says():
    for path, text in make_manual.pages().items():
        assert (TOP / "docs" / path).read_text(encoding="utf-8") == text, "run scripts.make_manual"


def test_no_section_of_the_help_is_empty():
    for path, text in make_manual.pages().items():
        assert not re.search(r"(?m)^(#+) .*\n+\1 ", text), path


def test_every_link_in_the_manual_leads_somewhere():
    for page in [TOP / "README.md", *(TOP / "docs").rglob("*.md")]:
        links = re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
        for path, anchor in links:
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                assert anchor in map(make_manual.anchor, headings), (page.name, path, anchor)
