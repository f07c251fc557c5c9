"""Drop-ins of several files, and the places that errors name."""

import pickle
import sys

import pytest

from kibitz.core.control.controller import Controller
from kibitz.core.errors import PluginError
from kibitz.core.plugins.registry import Registry

GAME = """from kibitz.core import patience as kit
{head}

def rules(options):
    return kit.Patience(kit.stock((0, 0), (1, 0)), kit.foundations(kit.grid((3, 0), 4)))

@kit.hookimpl
def kibitz_games():
    return [kit.solitaire("{name}", TITLE, rules)]
"""


def write(file, head, name="mine"):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(GAME.format(head=head, name=name), encoding="utf-8")
    return file


def title(name="mine", **how):
    registry = Registry(**how)
    assert registry.problems == []
    return registry.game(name).title


def test_a_helper_is_shared_and_read_again_when_it_changes(folder):
    write(folder / "a.py", "from _words import TITLE, Kept", "a")
    write(folder / "b.py", "from _words import TITLE", "b")
    for word in ("One", "Two"):
        (folder / "_words.py").write_text(f"TITLE = {word!r}\nclass Kept: pass")
        assert (title("a"), title("b")) == (word, word)
        assert pickle.dumps(sys.modules["kibitz_plugin_a"].Kept())


@pytest.mark.parametrize(
    ("package", "source"), [("mine", ".words"), ("mine", "mine.words"), ("json", ".words")]
)
def test_a_package_is_a_plugin_and_hides_no_other_module(folder, monkeypatch, package, source):
    monkeypatch.setitem(sys.modules, "mine", None)
    monkeypatch.delitem(sys.modules, "mine")
    monkeypatch.delitem(sys.modules, "mine.words", raising=False)
    write(folder / package / "__init__.py", f"from {source} import TITLE")
    for word in ("One", "Two"):
        (folder / package / "words.py").write_text(f"TITLE = {word!r}")
        assert title() == word
    assert sys.modules["json"].loads("1") == 1


def test_a_package_without_hooks_is_left_alone(folder):
    (folder / "library").mkdir()
    (folder / "library" / "__init__.py").write_text("1 / 0")
    assert Registry().problems == []


def test_each_folder_has_its_own_helpers(folder, tmp_path):
    for place, name in [(folder, "dropped"), (tmp_path / "work", "mine")]:
        write(place / f"{name}.py", "from _words import TITLE", name)
        (place / "_words.py").write_text(f"TITLE = {place.name!r}")
    file = tmp_path / "work" / "mine.py"
    assert (title(on_trial=file), title("dropped", on_trial=file)) == ("work", "dropped")


@pytest.mark.parametrize("name", ["mine", "golf"])
def test_a_file_on_trial_takes_the_place_of_an_installed_game(folder, tmp_path, name):
    write(folder / "old.py", "TITLE = 'Old'")
    registry = Registry(on_trial=write(tmp_path / "new.py", "TITLE = 'New'", name))
    assert [game.title for game in registry.games() if game.name == name] == ["New"]
    assert (registry.trial_games, registry.problems) == ([name], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8"])
def test_a_file_from_a_windows_editor_loads(folder, encoding):
    text = GAME.format(head="TITLE = 'Café'", name="mine")
    (folder / "my game (2).v1.py").write_text(text, encoding=encoding, newline="\r\n")
    assert title() == "Café"


@pytest.mark.parametrize(
    ("helper", "words"),
    [
        (b"\ndef (", "SyntaxError at _words.py, line 2: invalid syntax."),
        (b"import random\nrandom.choice([])", "IndexError at _words.py, line 2: "),
        ("pass".encode("utf-16"), "_words.py is in UTF-16, which Python cannot read."),
    ],
)
def test_an_error_names_the_authors_own_file(folder, helper, words):
    write(folder / "mine.py", "import _words")
    (folder / "_words.py").write_bytes(helper)
    (problem,) = Registry().problems
    assert words in problem


def test_an_error_that_passes_through_no_line_of_the_plugin_names_the_games(folder):
    file = write(folder / "mine.py", "TITLE = 'Mine'")
    file.write_text(file.read_text().replace("kit.stock", 'kit.forced("Oops.")(int), kit.stock'))
    controller = Controller()
    with pytest.raises(PluginError, match=r"TypeError in the game declared at mine.py, line 9: "):
        controller.deal(controller.registry.game("mine"), 1)
    controller.close()
