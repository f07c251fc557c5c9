"""The tutorial's files and commands run, and the reference leaves nothing out."""

import inspect
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from kibitz.core import patience
from kibitz.core.control.controller import Controller
from kibitz.core.plugins import hooks
from kibitz.core.testing.trial import CHECKS
from tests.core.plugins.running import kibitz, python
from tests.test_architecture import PUBLIC

DOCS = Path(__file__).parents[3] / "docs"
TUTORIAL = "".join((DOCS / n).read_text(encoding="utf-8") for n in ("plugins.md", "tricks.md"))
PAGES = ("reference.md", "kit.md", "tricks.md")
REFERENCE = "".join((DOCS / page).read_text(encoding="utf-8") for page in PAGES)
QUOTED = " ".join(re.findall(r"`([^`]+)`", re.sub(r"(?s)```.*?```", "", REFERENCE)))
FILES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", TUTORIAL, re.S))
COMMANDS = re.findall(r"^\$ (?:echo (.+) \| )?kibitz (.+)\n((?:[^$`].*\n)*)", TUTORIAL, re.M)


@pytest.fixture
def tutorial(folder):
    for name, code in FILES.items():
        (folder.parent if name.startswith("test_") else folder).joinpath(name).write_text(code)
    return folder.parent


def test_every_block_of_the_tutorial_is_run():
    assert len(FILES) == TUTORIAL.count("```python") > 0
    assert len(COMMANDS) == TUTORIAL.count("\n$ ")


@pytest.mark.parametrize(("typed", "command", "shown"), COMMANDS, ids=[c[1] for c in COMMANDS])
def test_a_command_of_the_tutorial_does_what_it_shows(tutorial, typed, command, shown):
    fewer = ["--games", 2] if command.startswith("plugin check") else []
    done = kibitz(*shlex.split(command), *fewer, typed=typed.strip('"') + "\n", cwd=tutorial)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "kibitz:" not in done.stderr
    assert shown.strip() in done.stdout + done.stderr


def test_the_tutorials_tests_pass(tutorial):
    assert "2 passed" in python("-m", "pytest", "-q", "test_sevens.py", cwd=tutorial).stdout


def test_a_one_file_game_with_its_own_base_rank_gets_undo_saves_and_replay(tutorial):
    controller = Controller()
    game = controller.registry.game("sevens")
    controller.set_options(game, {"base": 10})
    table = controller.deal(game, 1)
    while not (home := [move for move in table.play.legal if move.endswith(">f")]):
        table.move("draw")
    assert home[0].startswith("T")
    table.move(home[0])
    controller.save("ten")
    table.undo()
    assert controller.past(table.id).last.score() == 0
    assert controller.load("ten").play.score() == 1
    controller.close()


@pytest.mark.parametrize("module", [name for name in PUBLIC if name != "kibitz.core.api"])
def test_the_reference_has_every_public_name(module):
    names = import_module(module).__all__
    assert set(names) - set(re.findall(r"\w+", QUOTED)) == set()


def test_the_reference_has_every_hook_and_check():
    names = {name for name in vars(hooks) if name.startswith("kibitz_")} | set(CHECKS)
    assert names - set(re.findall(r"\w+", QUOTED)) == set()


# Two examples, and a method of `Board`.
NO_SIGNATURES = [("offer", "game"), ("clears", ""), ("counter", "name")]


def test_the_reference_gives_the_kits_true_parameters():
    quoted = " ".join(re.findall(r"`([^`]+)`", (DOCS / "kit.md").read_text(encoding="utf-8")))
    signatures = [s for s in re.findall(r"(\w+)\(([^)]*)\)", quoted) if s[0] in patience.__all__]
    assert len(signatures) > 15
    for name, written in signatures:
        true = [p for p in inspect.signature(getattr(patience, name)).parameters if p[0] != "_"]
        # The kit itself gives `first`, to number a second group.
        true = [p for p in true if p != "first" or name == "ring"]
        given = re.findall(r"\w+", written)
        if "{" not in written and (name, written) not in NO_SIGNATURES:
            assert given == (true[: len(given)] if "…" in written else true), name
