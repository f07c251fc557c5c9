"""The click group, which imports a command only when it is run or listed."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from kibitz.core.errors import KibitzError
from kibitz.core.system import diagnostics
from kibitz.core.text import _
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import guarded
from kibitz.frontends.imports import without_data_science

COMMANDS = {
    "play": "play",
    "games": "catalogue",
    "deal": "catalogue",
    "log": "history",
    "show": "history",
    "replay": "history",
    "stats": "history",
    "players": "players",
    "audit": "upkeep",
    "backup": "upkeep",
    "salvage": "upkeep",
    "merge": "upkeep",
    "export": "keeping",
    "import": "keeping",
    "solve": "solve",
    "review": "review",
    "arena": "arena",
    "plugin": "plugin",
    "desktop": "shortcut",
}
"""Each command's module in this package, where it is a click command of the same name."""
_YIELDING = {"players"}
"""Ordinary words that were free in an earlier release, so a plugin that took one keeps it."""


@contextmanager
def _one_message(ctx: click.Context) -> Iterator[None]:
    """Words bad usage like any other error, and keeps a plugin's fault from being told twice."""
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        command = (error.ctx or ctx).command_path
        advice = _("See `{command} --help`.", command=command)
        raise KibitzError(" ".join([error.format_message(), advice])) from None
    except KibitzError as error:
        ctx.meta["kibitz.error"] = str(error)
        raise


class Commands(click.Group):
    """Ours come first, so that no plugin can take the name of one."""

    def is_ours(self, name: str | None) -> bool:
        return name in COMMANDS and not (name in _YIELDING and name in self.commands)

    def list_commands(self, ctx: click.Context) -> list[str]:
        common.registry().add_commands(self)
        return list(dict.fromkeys([*COMMANDS, *self.commands]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and (cmd_name in _YIELDING or cmd_name not in COMMANDS):
            common.registry().add_commands(self)
        if not self.is_ours(cmd_name):
            return self.commands.get(cmd_name)
        with without_data_science():
            members = vars(import_module(f"{__package__}.{COMMANDS[cmd_name]}")).values()
        commands = (member for member in members if isinstance(member, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with guarded(), _one_message(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # Inside click's own handling, whose exit status 1 means a failed check here.
        with guarded(), _one_message(ctx):
            try:
                return super().invoke(ctx)
            except (click.ClickException, click.Abort, click.exceptions.Exit, OSError):
                raise
            except Exception:
                if not (name := ctx.invoked_subcommand) or name not in self.commands:
                    raise
                from kibitz.core.plugins.blame import blame

                with blame(name, role="command"):
                    raise


@click.group(
    cls=Commands,
    help=_("A card table that remembers every move. With no command, it opens the window."),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--db",
    type=common.HomePath(dir_okay=False, readable=False, path_type=Path),
    help=_("The log to use, in place of KIBITZ_DB or the usual one."),
)
@click.option("-v", "--verbose", is_flag=True, help=_("Show diagnostics on standard error."))
@click.version_option(package_name="kibitz", message="Kibitz %(version)s")
@click.pass_context
def cli(ctx: click.Context, /, db: Path | None, verbose: bool) -> None:
    diagnostics.configure(verbose=verbose)
    ctx.meta["kibitz.built_in"] = cli.is_ours(ctx.invoked_subcommand)
    if ctx.invoked_subcommand is None:
        from kibitz.frontends import desktop

        desktop.launch(db)
