"""Calls into a plugin's code, so that whatever goes wrong there is an error that names it."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from kibitz.core.errors import FAULTS, KibitzError, PluginError, PluginHung
from kibitz.core.plugins.timelimit import RULE, Limit, Role, place
from kibitz.core.system import diagnostics
from kibitz.core.text import _


def cause(error: BaseException) -> str:
    """What was raised, and the last line outside Kibitz's core that it passed through."""
    if isinstance(error, PluginHung):
        return str(error)
    if isinstance(error, PluginError) and error.__cause__:
        error = error.__cause__
    kind = type(error).__name__
    if not (found := place(error)):
        return f"{kind}: {error}"
    file, line = found
    return _("{kind} at {file}, line {line}: {error}", kind=kind, file=file, line=line, error=error)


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
            raise PluginError(_failed(plugin, role, cause(error).rstrip("."))) from error


def _failed(name: str, role: Role, why: str) -> str:
    if role == "player":
        return _("The plugin behind the player {name} failed with {why}.", name=name, why=why)
    if role == "command":
        return _("The plugin with the command {name} failed with {why}.", name=name, why=why)
    return _("The plugin {name} failed with {why}.", name=name, why=why)
