"""`plugin new` and `plugin check`: start a game of your own, and prove it sound."""

import pickle
import re
import shutil
import sys
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

import click

from kibitz.core.errors import KibitzError, NotInstalled, PluginError
from kibitz.core.system.paths import plugin_dir
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import emit, safe, say, warn

if TYPE_CHECKING:
    from kibitz.core.testing import Finding

_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "game.py": "$module.py",
    "test_game.py": "tests/test_$module.py",
}
"""Each template, and where it goes."""
_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"


@click.group(epilog=f"\b\nA plugin may also be a single .py file in\n{safe(plugin_dir())}")
def plugin() -> None:
    """Write a plugin, or check one."""


@plugin.command()
@click.argument("name")
@click.option(
    "--dir",
    "parent",
    type=click.Path(path_type=Path),
    default=Path(),
    help="Where the project's folder goes; by default, here.",
)
def new(name: str, parent: Path) -> None:
    """Write a project with a solitaire in it, ready to install, play and test."""
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name) or len(name) > 40:
        raise KibitzError(
            f"{name!r} cannot name a game. Use up to 40 lower-case letters and digits, starting"
            " with a letter, as in sevens or eight-off."
        )
    if re.fullmatch(_DEVICES, name):
        raise KibitzError(f"Windows allows no folder called {name!r}. Choose another name.")
    if any(game.name == name for game in common.registry().games()):
        raise KibitzError(f"A game called {name!r} is installed already. Choose another name.")
    folder = parent.expanduser() / name
    if folder.exists() or folder.is_symlink():
        raise KibitzError(f"{folder} exists already. Choose another name, or another --dir.")
    try:
        _write(folder, name)
    except OSError as error:
        raise KibitzError(f"{folder} cannot be written: {error.strerror}.") from None
    say(f"Wrote {safe(folder)}. Install it beside Kibitz, with pip or with uv:\n")
    say(f'  "{sys.executable}" -m pip install -e "{safe(folder.resolve())}"')
    say(f'  uv pip install --python "{sys.executable}" -e "{safe(folder.resolve())}"\n')
    say(f"Then run `kibitz play {name}` and `kibitz plugin check {name}`.")


@plugin.command()
@common.game_argument
@click.option("--games", type=click.IntRange(1), default=8, help="How many games to play.")
@click.option("--seed", type=int, default=1, help="Another seed plays other games.")
@common.json_option
def check(name: str, games: int, seed: int, as_json: bool) -> None:
    """Play random games of an installed game, and report what is wrong with it."""
    findings = _findings(name, games, seed)
    for found in findings:
        if as_json:
            emit({"check": found.check, "ok": found.ok, "problem": found.problem or None})
        else:
            say(f"{'ok' if found.ok else 'FAILED':<7}{found.title}")
            if not found.ok:
                say(f"{'':<9}{safe(found.problem)}")
    if not all(found.ok for found in findings):
        click.get_current_context().exit(1)


def _findings(name: str, games: int, seed: int) -> list["Finding"]:
    """The plugin is loaded only in another process, which any fault of its can end."""
    from kibitz.core.ai import jobs, worker
    from kibitz.core.ai.runner import Job
    from kibitz.core.testing.trial import CHECKS, Finding

    call = pickle.dumps((jobs.check, (games, seed)))
    try:
        findings, problems = worker.run(Job(name, None, {}, call))
    except NotInstalled:
        raise
    except PluginError as error:
        return [Finding("runs", CHECKS["runs"], str(error))]
    for problem in problems:
        warn(f"kibitz: {problem}")
    return list(findings)


def _write(folder: Path, name: str) -> None:
    words = re.split("[-_]", name)
    values = {
        "name": name,
        "title": " ".join(words).title(),
        "module": "_".join(["kibitz", *words]),
    }
    folder.mkdir(parents=True)
    try:
        for template, place in _FILES.items():
            source = Path(__file__).with_name("templates") / f"{template}.template"
            file = folder / Template(place).substitute(values)
            file.parent.mkdir(exist_ok=True)
            file.write_text(Template(source.read_text("utf-8")).substitute(values), "utf-8")
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
