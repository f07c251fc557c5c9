"""What commands share: their usual parameters, and the way to the plugins and the log."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kibitz.core.errors import KibitzError
from kibitz.core.homes import with_home
from kibitz.core.system import paths
from kibitz.core.text import _
from kibitz.frontends.cli.output import reserved, stdout, warn
from kibitz.frontends.imports import without_data_science

if TYPE_CHECKING:
    from kibitz.core.control.controller import Controller
    from kibitz.core.files.deals import Deal
    from kibitz.core.game import Game, Rules
    from kibitz.core.log.store import Log
    from kibitz.core.plugins.registry import Registry


def game_names(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    """Completes the name of a game in the shell."""
    from kibitz.core.plugins.registry import Registry

    return [name for name in Registry().names() if name.startswith(start)]


class HomePath(click.Path):
    """Windows' shells leave `~` to the program."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(with_home(value), param, ctx)


PATH = HomePath(readable=False, path_type=Path)
PATH_OR_DASH = HomePath(readable=False, allow_dash=True, path_type=Path)
game_argument = click.argument("name", metavar="GAME", shell_complete=game_names)
json_option = click.option("--json", "as_json", is_flag=True, help=_("Print JSON Lines."))
rules_option = click.option(
    "-o",
    "--option",
    "pairs",
    multiple=True,
    metavar="NAME=VALUE",
    help=_("Set an option; `kibitz games` lists them. Repeatable."),
)
deal_option = click.option(
    "--deal", "number", metavar="N", help=_("A deal number; Microsoft's are as in ms146692.")
)
deal_file_option = click.option(
    "--deal-file",
    type=PATH,
    metavar="FILE",
    help=_("The cards, in our JSON or Solvitaire's, or as a board of fc-solve or PySolFC."),
)
output_option = click.option(
    "--output",
    type=PATH_OR_DASH,
    metavar="FILE",
    help=_("Write to this file, in UTF-8. PowerShell's > garbles names."),
)


def registry(left_out: Iterable[str] = ()) -> Registry:
    """The plugins. What goes wrong with them is on standard error by the end of the command."""
    from kibitz.core.plugins.registry import Registry

    root = click.get_current_context().find_root()
    if "kibitz.registry" not in root.meta:
        if root.meta.get("kibitz.built_in") and not stdout().isatty():
            root.with_resource(reserved())
        root.meta["kibitz.registry"] = Registry(left_out=left_out)
        root.call_on_close(report_problems)
    found: Registry = root.meta["kibitz.registry"]
    return found


def report_problems() -> None:
    """Prints what has gone wrong with plugins since the last call."""
    ctx = click.get_current_context()
    problems = ctx.meta["kibitz.registry"].problems
    for problem in problems[ctx.meta.get("kibitz.told", 0) :]:
        if problem not in ctx.meta.get("kibitz.error", ""):
            warn(f"kibitz: {problem}")
    ctx.meta["kibitz.told"] = len(problems)


def database() -> Path:
    db: Path | None = click.get_current_context().find_root().params.get("db")
    return db or paths.database()


def open_log() -> Log:
    """The log, to be read. If there is none yet, it seems empty, and no file is made."""
    from kibitz.core.log.store import Log

    log = Log(database(), "read")
    click.get_current_context().call_on_close(log.close)
    return _watched(log)


def _watched(log: Log) -> Log:
    """A command that got by in spite of damage must still tell of it."""
    ctx = click.get_current_context().find_root()

    def tell() -> None:
        if log.file.damaged and not {"kibitz.error", "kibitz.damage told"} & set(ctx.meta):
            ctx.meta["kibitz.damage told"] = True
            damaged = _("The log is damaged, so its figures may be wrong. Run `kibitz audit`.")
            warn(f"kibitz: {damaged}")

    ctx.call_on_close(tell)
    return log


def controller(*, create: bool = False) -> Controller:
    """Only `create` makes a log where there is none."""
    with without_data_science():
        from kibitz.core.control.controller import Controller
        from kibitz.core.log.store import Log

    plugins = registry()
    return Controller(_watched(Log(database(), "play" if create else "read")), plugins)


def open_controller(*, create: bool = False) -> Controller:
    """One that closes with the command."""
    return click.get_current_context().with_resource(closing(controller(create=create)))


def at_most_one(flags: Mapping[str, object]) -> None:
    if len(given := [flag for flag, value in flags.items() if value is not None]) > 1:
        raise KibitzError(_("Give {one} or {other}, not both.", one=given[0], other=given[1]))


def options_of(game: Game, pairs: Iterable[str]) -> dict[str, Any]:
    """Every option of a game: as `-o` says, or else its default."""
    from kibitz.core.play import preferences

    return preferences.resolve(preferences.declared(game), preferences.parse(game, pairs))


def numbered_deal(rules: Rules[Any, Any], text: str) -> Deal:
    """The deal that `--deal` names."""
    from kibitz.core.files import deals
    from kibitz.core.play import shuffle

    number = shuffle.deal_number(text)
    return deals.Deal(number, shuffle.numbered(rules.pack, number))
