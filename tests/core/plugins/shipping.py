"""Stand-ins for installed plugins: later built-ins, and strangers' packages."""

import sys
from importlib.metadata import entry_points
from types import ModuleType, SimpleNamespace

from kibitz.core.plugins import discovery

HEAD = """
from dataclasses import replace
from kibitz.core import hookimpl
from kibitz.core.game import Bot, Solver
from kibitz.core.plugins.registry import installed

def like(base, name, title="", **more):
    game = installed(base)
    return replace(game, name=name, title=title or game.title, **more)
"""


def source(*games, bots="", solvers=""):
    """A plugin's text, from expressions for what it brings."""
    hooks = {"games": ", ".join(games), "bots": bots, "solvers": solvers}
    return HEAD + "".join(
        f"@hookimpl\ndef kibitz_{hook}():\n    return [{items}]\n" for hook, items in hooks.items()
    )


class Site:
    """The entry points: the leading games, the Golf, Yukon and FreeCell families, and more."""

    def __init__(self, monkeypatch):
        kept = ("klondike", "fourcorners", "whist", "golf", "yukon", "freecell")
        ours = entry_points(group="kibitz")
        modules = {entry.value for entry in ours if entry.name.removeprefix("game.") in kept}
        self.entries = [entry for entry in ours if entry.value in modules]
        self.loaded, self._patch = [], monkeypatch
        monkeypatch.setattr(discovery, "entry_points", lambda group: self.entries)

    def install(self, module, text, *entries):
        plugin = ModuleType(module)

        def load():
            self.loaded.append(module)
            self._patch.setitem(sys.modules, module, plugin)
            exec(text, vars(plugin))
            return plugin

        self.entries += [SimpleNamespace(name=name, value=module, load=load) for name in entries]

    def ship(self, family, text, *games):
        self.install(f"kibitz.plugins.{family}", text, *(f"extra.{game}" for game in games))

    def uninstall(self, module):
        self.entries = [entry for entry in self.entries if entry.value != module]
