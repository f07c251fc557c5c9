"""Calls into a plugin's code, so that whatever goes wrong there is an error that names it."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from kibitz.core.errors import FAULTS, KibitzError, PluginError, PluginHung
from kibitz.core.plugins.timelimit import RULE, Limit, place
from kibitz.core.system import diagnostics


def cause(error: BaseException) -> str:
    """What was raised, and the last line outside Kibitz's core that it passed through."""
    if isinstance(error, PluginHung):
        return str(error)
    if isinstance(error, PluginError) and error.__cause__:
        error = error.__cause__
    return f"{type(error).__name__}{place(error)}: {error}"


@contextmanager
def blame(plugin: str, seconds: float | None = RULE, *, quietly: bool = False) -> Iterator[None]:
    """Gives the block so many seconds. With `quietly`, what it raises is only noted."""
    try:
        with Limit(plugin, seconds) if seconds else nullcontext():
            yield
    except KibitzError as error:
        if not quietly or type(error) is not PluginError:
            raise
    except FAULTS as error:
        diagnostics.logger().exception("plugin failed", plugin=plugin)
        if not quietly:
            message = f"The plugin {plugin} failed with {cause(error).rstrip('.')}."
            raise PluginError(message) from error
