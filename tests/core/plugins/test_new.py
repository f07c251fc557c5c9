import tomllib

import pytest
from click.testing import CliRunner

from kibitz.frontends.cli.group import cli
from tests.core.plugins.running import kibitz, python, rows
from tests.core.plugins.shipping import source


def new(name, parent):
    return CliRunner().invoke(cli, ["plugin", "new", "--dir", str(parent), "--", name])


def test_a_new_project_plays_and_passes_its_tests(tmp_path, monkeypatch):
    assert new("eight-off", tmp_path / "deep" / "er").exit_code == 0
    folder = tmp_path / "deep" / "er" / "eight-off"
    assert "2 passed" in python("-m", "pytest", "-q", cwd=folder).stdout

    # What an installer would write, since a real one needs the network.
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ((entry, module),) = project["entry-points"]["kibitz"].items()
    (info := folder / f"{module}-0.1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 0.1.0\n")
    (info / "entry_points.txt").write_text(f"[kibitz]\n{entry} = {module}\n")
    monkeypatch.setenv("PYTHONPATH", str(folder))
    (row,) = rows(kibitz("play", "eight-off", "--deal", 1, "--json", typed="6S>c1\n"))
    assert row["ok"]
    assert project["dependencies"] == []


MALFORMED = ["", "My Game", "../up", "a/b", "9lives", "-x", "x-", "é", "x\n", "x" * 41]


@pytest.mark.parametrize(
    ("name", "why"),
    [
        *((name, f"{name!r} cannot name a game. Use up to 40") for name in MALFORMED),
        ("nul", "Windows allows no folder called 'nul'."),
        ("golf", "A game called 'golf' is installed already."),
    ],
)
def test_a_bad_name_is_refused_and_nothing_is_written(tmp_path, name, why):
    done = new(name, tmp_path / "projects")
    assert done.exit_code == 2
    assert done.stderr.startswith(f"kibitz: {why}")
    assert not (tmp_path / "projects").exists()


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    done = new("mine", tmp_path / "file")
    assert (done.exit_code, "cannot be written" in done.stderr) == (2, True)


def test_an_existing_folder_is_left_alone(tmp_path):
    (tmp_path / "mine").mkdir()
    done = new("mine", tmp_path)
    assert (done.exit_code, list((tmp_path / "mine").iterdir())) == (2, [])
    assert "exists already" in done.stderr


def test_a_name_that_only_a_later_built_in_has_is_free(tmp_path, site):
    site.ship("family", source('like("golf", "later")'), "later")
    assert new("later", tmp_path).exit_code == 0
