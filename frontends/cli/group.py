"""The click group, which imports a command only when it is run or listed."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from kibitz.core.errors import KibitzError
from kibitz.core.system import diagnostics
from kibitz.frontends.cli import COMMANDS, common
from kibitz.frontends.cli.output import guarded


@contextmanager
def _one_message(ctx: click.Context) -> Iterator[None]:
    """Words bad usage like any other error, and keeps a plugin's fault from being told twice."""
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        command = (error.ctx or ctx).command_path
        raise KibitzError(f"{error.format_message()} See `{command} --help`.") from None
    except KibitzError as error:
        ctx.meta["kibitz.error"] = str(error)
        raise


class Commands(click.Group):
    """Ours come first, so that no plugin can take the name of one."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        common.registry().add_commands(self)
        return list(dict.fromkeys([*COMMANDS, *self.commands]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if cmd_name not in self.commands:
                common.registry().add_commands(self)
            return self.commands.get(cmd_name)
        found = vars(import_module(f"{__package__}.{COMMANDS[cmd_name]}")).values()
        return next(c for c in found if isinstance(c, click.Command) and c.name == cmd_name)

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
                if ctx.invoked_subcommand not in self.commands:
                    raise
                from kibitz.core.plugins.blame import blame

                with blame(f"with the command {ctx.invoked_subcommand}"):
                    raise


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--db",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="The log to use, in place of KIBITZ_DB or the usual one.",
)
@click.option("-v", "--verbose", is_flag=True, help="Show diagnostics on standard error.")
@click.version_option(package_name="kibitz", message="Kibitz %(version)s")
@click.pass_context
def cli(ctx: click.Context, /, db: Path | None, verbose: bool) -> None:
    """A card table that remembers every move. With no command, it opens the window."""
    diagnostics.configure(verbose=verbose)
    if ctx.invoked_subcommand is None:
        from kibitz.frontends import desktop

        desktop.launch(db and db.expanduser())
