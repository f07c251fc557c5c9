"""Finds plugins, and keeps a faulty one from harming the rest."""

import copy
import importlib.util
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

import pluggy

from kibitz.core import API_VERSION
from kibitz.core.errors import KibitzError, NotInstalled, PluginError, PluginHung
from kibitz.core.game import Bot, Game, Move, Rules, Solver
from kibitz.core.log.events import Event
from kibitz.core.options import Opponent
from kibitz.core.plugins import hooks, timelimit
from kibitz.core.plugins.blame import blame
from kibitz.core.system import paths

_ON_DEMAND = "game."
_SECRETS = ("shuffles", "number")
_loading: list[str] = []
"""The plugins that are being loaded. One that uses `testing` makes a registry of its own."""


def choice(bot: Bot, rules: Rules[Any, Any], view: Any) -> Move:
    """A bot's legal move. The reason for a refusal is kept back, as it may name hidden cards."""
    with blame(f"behind the player {bot.name}", timelimit.THOUGHT):
        move = bot.play(rules, view, Random())
    if not isinstance(move, str) or rules.refusal(view, move) is not None:
        raise PluginError(f"The player {bot.name} chose an illegal move. Seat another, and deal.")
    return move


class Registry:
    """The installed games, bots and solvers. What went wrong in loading them is in `problems`."""

    def __init__(self, *, discover: bool = True, left_out: Iterable[str] = ()) -> None:
        self.problems: list[str] = []
        self.left_out = set(left_out)
        """The plugins and games that are not loaded, or told of events, because they hang."""
        self._manager = pluggy.PluginManager("kibitz")
        self._manager.add_hookspecs(hooks)
        self._games: dict[str, dict[int, Game]] = {}
        self._owners: dict[str, str] = {}
        self._bots: list[Bot] = []
        self._solvers: dict[str, Solver] = {}
        self._waiting: dict[str, tuple[str, Callable[[], object]]] = {}
        if discover:
            self._discover()

    def add(self, name: str, load: Callable[[], object]) -> None:
        """Registers the plugin that `load` gives, or else notes why not."""
        if name in self.left_out or name in _loading:
            return
        _loading.append(name)
        try:
            self._add(name, load)
        finally:
            _loading.remove(name)

    def _add(self, name: str, load: Callable[[], object]) -> None:
        with self._noting(name):
            plugin = load()
            if self._manager.is_registered(plugin):
                return
            if (wanted := getattr(plugin, "KIBITZ_API", 1)) > API_VERSION:
                raise PluginError(
                    f"The plugin {name} needs version {wanted} of the plugin API, and this is"
                    f" {API_VERSION}. Upgrade Kibitz."
                )
            self._manager.register(plugin, name)
            try:
                self._manager.check_pending()
                if not self._manager.get_hookcallers(plugin):
                    raise PluginError(
                        f"The plugin {name} implements no hook. Is `@hookimpl` missing?"
                    )
                games, bots, solvers = (
                    self._collect(plugin, hook, kind)
                    for hook, kind in [
                        ("kibitz_games", Game),
                        ("kibitz_bots", Bot),
                        ("kibitz_solvers", Solver),
                    ]
                )
            except BaseException:
                self._manager.unregister(plugin)
                raise
            for game in games:
                self._add_game(name, game)
            for bot in bots:
                self._add_bot(name, bot)
            self._solvers.update({solver.game: solver for solver in solvers})

    def games(self) -> list[Game]:
        """The newest version of every game."""
        for name in list(self._waiting):
            self._wake(name)
        games = map(self.game, self._games)
        return sorted(games, key=lambda game: (-game.prominence, game.title.casefold()))

    def game(self, name: str, version: int | None = None) -> Game:
        self._wake(name)
        if name not in self._games:
            known = ", ".join(game.name for game in self.games())
            if name not in self._games:
                causes = "".join(f" {problem}" for problem in self.problems if name in problem)
                if self.left_out:
                    causes += f" Left out for hanging: {', '.join(sorted(self.left_out))}."
                raise NotInstalled(
                    f"No game called {name!r} is installed.{causes} There are: {known}."
                )
        versions = self._games[name]
        if version is not None and version not in versions:
            raise PluginError(
                f"Version {version} of the rules of {name} is not installed, only"
                f" {', '.join(map(str, versions))}."
            )
        game = versions[max(versions) if version is None else version]
        bots = {bot.name: bot.title or bot.name for bot in self.bots(name) if bot.face}
        options = [
            replace(o, choices=bots | {o.default: bots.get(o.default, o.default)})
            if isinstance(o, Opponent)
            else o
            for o in game.options
        ]
        return replace(game, options=options)

    def bots(self, game: str) -> list[Bot]:
        self._wake(game)
        return [bot for bot in self._bots if bot.game == game]

    def bot(self, game: str, name: str) -> Bot:
        bots = {bot.name: bot for bot in self.bots(game)}
        if name not in bots:
            known = ", ".join(bots) or "none"
            raise PluginError(f"No player of {game} is called {name!r}. There are: {known}.")
        return bots[name]

    def solver(self, game: Game) -> Solver | None:
        return self._solvers.get(game.name, game.solver)

    def add_commands(self, cli: object) -> None:
        self._tell("kibitz_commands", cli=lambda: cli)

    def announce(self, event: Event) -> None:
        """Tells plugins of an event, without what would give hidden cards away."""
        if self._manager.hook.kibitz_event.get_hookimpls():
            data = {key: value for key, value in event.data.items() if key not in _SECRETS}
            self._tell("kibitz_event", event=lambda: event._replace(data=copy.deepcopy(data)))

    def _discover(self) -> None:
        # Our own entries come first, so that no plugin can take the name of a built-in game.
        entries = sorted(
            entry_points(group="kibitz"), key=lambda e: not e.value.startswith("kibitz.")
        )
        at_once: list[tuple[str, Callable[[], object]]] = []
        for entry in entries:
            game = entry.name.removeprefix(_ON_DEMAND)
            if game == entry.name or game in self._owners:
                at_once.append((entry.value, entry.load))
            else:
                self._owners[game], self._waiting[game] = entry.value, (entry.value, entry.load)
        folder = paths.plugin_dir()
        if os.environ.get("KIBITZ_PLUGINS") and not folder.is_dir():
            self._note(f"KIBITZ_PLUGINS must name a folder, and {folder} is none.")
        try:
            timelimit.patience()
        except ValueError:
            self._note("KIBITZ_PATIENCE must be a number above 0, such as 4, or inf.")
        with suppress(OSError):
            for file in sorted(folder.glob("[!._]*.py")):
                at_once.append((file.name, partial(_import, file)))
        for name, load in at_once:
            if _loading:
                # Else each of several such plugins would load all the others again.
                self._waiting[name] = name, load
            else:
                self.add(name, load)

    def _wake(self, game: str) -> None:
        if game in self._waiting:
            self.add(*self._waiting.pop(game))

    def _add_game(self, plugin: str, game: Game) -> None:
        if not re.fullmatch(r"\w[\w-]*", game.name):
            raise PluginError(f"{game.name!r} cannot name a game. Use letters, digits, - and _.")
        if game.name in self.left_out:
            return
        owner = self._owners.setdefault(game.name, plugin)
        if owner != plugin or game.version in self._games.get(game.name, {}):
            self._note(
                f"The plugin {plugin} claims the name {game.name!r}, which {owner} has taken."
            )
        else:
            self._games.setdefault(game.name, {})[game.version] = game

    def _add_bot(self, plugin: str, bot: Bot) -> None:
        if any(other.name == bot.name for other in self.bots(bot.game)):
            self._note(
                f"The plugin {plugin} claims the player's name {bot.name!r}, which is taken."
            )
        else:
            self._bots.append(bot)

    def _collect(self, plugin: object, hook: str, kind: type) -> list[Any]:
        calls = [
            call
            for call in getattr(self._manager.hook, hook).get_hookimpls()
            if call.plugin is plugin
        ]
        found = [item for call in calls for item in call.function() or ()]
        if not all(isinstance(item, kind) for item in found):
            raise TypeError(f"{hook} must give {kind.__name__} objects")
        return found

    def _tell(self, hook: str, **arguments: Callable[[], object]) -> None:
        """Calls each implementation by itself, with its own arguments, so none harms another."""
        for call in getattr(self._manager.hook, hook).get_hookimpls():
            if call.plugin_name not in self.left_out:
                with self._noting(call.plugin_name):
                    call.function(*(arguments[name]() for name in call.argnames))

    @contextmanager
    def _noting(self, plugin: str) -> Iterator[None]:
        try:
            with blame(plugin, timelimit.THOUGHT):
                yield
        except KibitzError as error:
            if isinstance(error, PluginHung):
                self.left_out.add(plugin)
            self._note(str(error) if plugin in str(error) else f"The plugin {plugin}: {error}")

    def _note(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


def _import(file: Path) -> object:
    module = _execute(file, file.read_bytes())
    sys.modules[module.__name__] = module
    return module


@cache
def _execute(file: Path, text: bytes) -> ModuleType:
    """Once for each text, or states made before could no longer be pickled."""
    name = f"kibitz_plugin_{file.stem}"
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
