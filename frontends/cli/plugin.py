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
from kibitz.core.text import _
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
_EPILOG = _("A plugin may also be a single .py file in\n{folder}", folder=safe(plugin_dir()))


@click.group(help=_("Write a plugin, or check one."), epilog=f"\b\n{_EPILOG}")
def plugin() -> None:
    pass


@plugin.command(help=_("Write a project with a solitaire in it, ready to install, play and test."))
@click.argument("name")
@click.option(
    "--dir",
    "parent",
    type=common.HomePath(path_type=Path),
    default=Path(),
    help=_("Where the project's folder goes; by default, here."),
)
def new(name: str, parent: Path) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name) or len(name) > 40:
        problem = _(
            "{name!r} cannot name a game. Use up to 40 lower-case letters and digits, starting"
            " with a letter, as in sevens or eight-off.",
            name=name,
        )
        raise KibitzError(problem)
    if re.fullmatch(_DEVICES, name):
        problem = _("Windows allows no folder called {name!r}. Choose another name.", name=name)
        raise KibitzError(problem)
    if common.registry().is_taken(name):
        problem = _("A game called {name!r} is installed already. Choose another name.", name=name)
        raise KibitzError(problem)
    folder = parent / name
    if folder.exists() or folder.is_symlink():
        problem = _("{path} exists already. Choose another name, or another --dir.", path=folder)
        raise KibitzError(problem)
    try:
        _write(folder, name)
    except OSError as error:
        problem = _("{path} cannot be written: {cause}.", path=folder, cause=error.strerror)
        raise KibitzError(problem) from None
    say(_("Wrote {path}. Install it beside Kibitz, with pip or with uv:", path=safe(folder)) + "\n")
    say(f'  "{sys.executable}" -m pip install -e "{safe(folder.resolve())}"')
    say(f'  uv pip install --python "{sys.executable}" -e "{safe(folder.resolve())}"\n')
    say(_("Then run `kibitz play {name}` and `kibitz plugin check {name}`.", name=name))


@plugin.command(help=_("Play random games of an installed game, and report what is wrong with it."))
@common.game_argument
@click.option("--games", type=click.IntRange(1), default=8, help=_("How many games to play."))
@click.option("--seed", type=int, default=1, help=_("Another seed plays other games."))
@common.json_option
def check(name: str, games: int, seed: int, as_json: bool) -> None:
    findings = _findings(name, games, seed)
    for found in findings:
        if as_json:
            emit({"check": found.check, "ok": found.ok, "problem": found.problem or None})
        elif found.ok:
            say(f"{_('ok'):<6} {found.title}")
        else:
            say(f"{_('FAILED'):<6} {found.title}")
            say(" " * 9 + safe(found.problem))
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
    title, module = " ".join(words).title(), "_".join(["kibitz", *words])
    values = {"name": name, "title": title, "module": module}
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
