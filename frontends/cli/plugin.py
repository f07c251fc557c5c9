"""`kibitz plugin`: start a game of your own, try it, prove it sound, and translate it."""

import re
import shutil
import sys
from contextlib import closing
from pathlib import Path
from string import Template

import click

from kibitz.core.errors import KibitzError
from kibitz.core.system.paths import plugin_dir
from kibitz.core.text import _, ngettext
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import safe, say, warn
from kibitz.frontends.imports import without_data_science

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
    game = safe(folder / f"kibitz_{name.replace('-', '_')}.py")
    say(
        _(
            'To try it as you edit it, with no need to install: kibitz plugin dev "{file}"',
            file=game,
        )
    )


@plugin.command(help=_("Play a plugin's file, reload it at each save, and keep none of the games."))
@click.argument("file", type=common.PATH)
@click.option(
    "--game", "name", metavar="NAME", help=_("Which of its games; by default, the first.")
)
@common.deal_option
@common.rules_option
@click.option("--text", is_flag=True, help=_("Play in the terminal, a move to a line."))
def dev(
    file: Path, name: str | None, number: str | None, pairs: tuple[str, ...], text: bool
) -> None:
    with without_data_science():
        from kibitz.core.control.controller import Controller
        from kibitz.core.control.workbench import Workbench
        from kibitz.core.play import shuffle
        from kibitz.core.plugins import tryout

    deal = None if number is None else shuffle.deal_number(number)
    with closing(Workbench(tryout.locate(file), name, pairs, deal)) as workbench:
        if text:
            from kibitz.frontends.cli.terminal import TrialTerminal

            with closing(Controller(workbench.log, workbench.registry)) as controller:
                TrialTerminal(controller, workbench).run(workbench.start)
        else:
            from kibitz.frontends import desktop

            desktop.launch(workbench.log, workbench.registry, workbench=workbench)


@plugin.command(help=_("Play random games of a game or a plugin's file, and report what is wrong."))
@click.argument("name", metavar="GAME|FILE", shell_complete=common.game_names)
@click.option("--games", type=click.IntRange(1), default=8, help=_("How many games to play."))
@click.option("--seed", type=int, default=1, help=_("Another seed plays other games."))
@common.json_option
def check(name: str, games: int, seed: int, as_json: bool) -> None:
    from kibitz.frontends.cli import checking

    reports = checking.reports(name, games, seed)
    for report in reports:
        checking.show(report, as_json=as_json, headed=len(reports) > 1)
    if not all(found.ok for report in reports for found in report.findings):
        click.get_current_context().exit(1)


@plugin.command(help=_("Write or renew a plugin's catalogue for each language, to be translated."))
@click.argument("file", type=common.PATH)
@click.argument("languages", metavar="LANGUAGE...", nargs=-1, required=True)
def translate(file: Path, languages: tuple[str, ...]) -> None:
    from kibitz.core.plugins import translating, tryout

    source = tryout.locate(file)
    for catalogue, left in translating.renew(source, languages).items():
        told = ngettext(
            "{path}: {count} message is left to translate.",
            "{path}: {count:,} messages are left to translate.",
            left,
            path=safe(catalogue),
        )
        say(told)
    if source.is_file() and source.with_name("pyproject.toml").exists():
        warn(_("A single file is installed without its catalogues. Make it a package first."))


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
