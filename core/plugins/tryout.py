"""A plugin that is on trial: its author names the file, and need not install it."""

from pathlib import Path

from kibitz.core.errors import KibitzError, NotInstalled, PluginError
from kibitz.core.game import Game
from kibitz.core.plugins import dropins
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _


def locate(given: Path) -> Path:
    """The file or package, by a path that holds in any process."""
    try:
        path = given.resolve(strict=True)
        if path.is_file():
            path.read_bytes()
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise KibitzError(_("{path} cannot be read: {cause}.", path=given, cause=cause)) from None
    if path.name == "__init__.py":
        return path.parent
    if dropins.is_package(path) or (path.is_file() and path.suffix.lower() == ".py"):
        return path
    unfit = _("{path} is no plugin. Name a .py file, or a folder that has an __init__.py.")
    raise KibitzError(unfit.format(path=given))


def games(registry: Registry) -> list[Game]:
    """Those of the plugin on trial. Raises if anything went wrong in loading it."""
    assert registry.on_trial
    plugin = registry.on_trial.name
    if problems := registry.problems_of(plugin):
        raise PluginError(" ".join(problems))
    if not registry.trial_games:
        raise NotInstalled(_("{file} brings no game. Return one from `kibitz_games`.", file=plugin))
    return [registry.game(name) for name in registry.trial_games]
