"""Calls into a plugin's code, so that whatever goes wrong there is an error that names it."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from kibitz.core.errors import FAULTS, KibitzError, PluginError, PluginHung
from kibitz.core.plugins import places
from kibitz.core.plugins.timelimit import RULE, Limit, Role
from kibitz.core.system import diagnostics
from kibitz.core.text import _


def cause(error: BaseException, game: str = "") -> str:
    """What was raised, and the last line of a plugin that it passed through, or else the game's."""
    if isinstance(error, PluginHung):
        return str(error)
    if isinstance(error, PluginError) and error.__cause__:
        error = error.__cause__
    kind = type(error).__name__
    if found := places.of_error(error):
        form = _("{kind} at {file}, line {line}: {error}")
        # A syntax error would give the place a second time.
        words = error.msg if isinstance(error, SyntaxError) else error
        return form.format(kind=kind, file=found.file, line=found.line, error=words)
    if found := places.of_game(game):
        form = _("{kind} in the game declared at {file}, line {line}: {error}")
        return form.format(kind=kind, file=found.file, line=found.line, error=error)
    return f"{kind}: {error}"


@contextmanager
def blame(
    plugin: str, seconds: float | None = RULE, *, quietly: bool = False, role: Role = "plugin"
) -> Iterator[None]:
    """Gives the block so many seconds. With `quietly`, what it raises is only noted."""
    try:
        with Limit(plugin, seconds, role=role) if seconds else nullcontext():
            yield
    except KibitzError as error:
        if not quietly or type(error) is not PluginError:
            raise
    except FAULTS as error:
        diagnostics.logger().exception("plugin failed", plugin=plugin, role=role)
        if not quietly:
            why = cause(error, plugin if role == "plugin" else "").rstrip(".")
            raise PluginError(_failed(plugin, role, why)) from error


def _failed(name: str, role: Role, why: str) -> str:
    if role == "player":
        return _("The plugin behind the player {name} failed with {why}.", name=name, why=why)
    if role == "command":
        return _("The plugin with the command {name} failed with {why}.", name=name, why=why)
    return _("The plugin {name} failed with {why}.", name=name, why=why)
