"""Finds plugins, and keeps a faulty one from harming the rest."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from importlib.metadata import entry_points
from random import Random
from typing import Any

import pluggy

from kibitz.core import API_VERSION, Event
from kibitz.core.errors import KibitzError, NotInstalled, PluginError, PluginHung, Refused
from kibitz.core.game import Bot, Game, Move, Rules, Solver
from kibitz.core.log.rows import Row
from kibitz.core.options import Opponent
from kibitz.core.plugins import dropins, hooks, timelimit
from kibitz.core.plugins.blame import blame
from kibitz.core.system import paths
from kibitz.core.text import _

_ON_DEMAND = "game."
_SECRETS = ("shuffles", "number")
_loading: dict[str, "Registry"] = {}
"""The plugins that are being loaded. One that uses `testing` makes a registry of its own."""


def installed(name: str) -> Game:
    """The game that a variant is made from, by the registry that is loading the variant."""
    return (next(reversed(_loading.values()), None) or Registry()).game(name)


def choice(bot: Bot, rules: Rules[Any, Any], view: Any) -> Move:
    """A bot's legal move. The reason for a refusal is kept back, as it may name hidden cards."""
    with blame(bot.name, timelimit.THOUGHT, role="player"):
        move = bot.play(rules, view, Random())
    if not isinstance(move, str) or rules.refusal(view, move) is not None:
        problem = _("The player {name} chose an illegal move. Seat another, and deal.")
        raise PluginError(problem.format(name=bot.name))
    return move


def no_such_player(game: str, name: str, known: Iterable[str]) -> str:
    problem = _("No player of {game} is called {name!r}.", game=game, name=name)
    return " ".join([problem, _("There are: {names}.", names=", ".join(known) or _("none"))])


class Registry:
    """The installed games, bots and solvers. What went wrong in loading them is in `problems`."""

    def __init__(self, *, discover: bool = True, left_out: Iterable[str] = ()) -> None:
        self.problems: list[str] = []
        self.left_out = set(left_out)
        """The plugins and games that are not loaded, or told of events, because they hang."""
        self._concerns: dict[str, tuple[str, ...]] = {}
        """For each problem, the names of the plugins and games that it is about."""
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
        _loading[name] = self
        try:
            with self._noting(name):
                self._add(name, load())
        finally:
            del _loading[name]

    def _add(self, name: str, plugin: object) -> None:
        if self._manager.is_registered(plugin):
            return
        if (wanted := getattr(plugin, "KIBITZ_API", 1)) > API_VERSION:
            problem = _(
                "The plugin {name} needs version {wanted} of the plugin API, and this is"
                " {version}. Upgrade Kibitz."
            )
            self._note(problem.format(name=name, wanted=wanted, version=API_VERSION), name)
            return
        self._manager.register(plugin, name)
        try:
            self._manager.check_pending()
            games = self._collect(plugin, "kibitz_games", Game)
            bots = self._collect(plugin, "kibitz_bots", Bot)
            solvers = self._collect(plugin, "kibitz_solvers", Solver)
        except BaseException:
            self._manager.unregister(plugin)
            raise
        if not self._manager.get_hookcallers(plugin):
            self._manager.unregister(plugin)
            problem = _("The plugin {name} implements no hook. Is `@hookimpl` missing?", name=name)
            self._note(problem, name)
        for game in games:
            if not re.fullmatch(r"\w[\w-]*", game.name):
                why = _("{name!r} cannot name a game. Use letters, digits, - and _.")
                self._note(_attributed(name, why.format(name=game.name)), name, game.name)
                return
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
            games = self.games()
            # Listing them loads every plugin, and any of them may bring this game.
            if name not in self._games:
                raise self._not_installed(name, games)
        versions = self._games[name]
        if version is not None and version not in versions:
            lack = _("Version {version} of the rules of {game} is not installed, only {versions}.")
            known = ", ".join(map(str, versions))
            raise PluginError(lack.format(version=version, game=name, versions=known))
        game = versions[max(versions) if version is None else version]
        bots = {bot.name: bot.title or bot.name for bot in self.bots(name) if bot.face}
        options = list(game.options)
        for place, option in enumerate(options):
            if isinstance(option, Opponent):
                default = {option.default: bots.get(option.default, option.default)}
                options[place] = replace(option, choices=bots | default)
        return replace(game, options=options)

    def bots(self, game: str) -> list[Bot]:
        self._wake(game)
        return [bot for bot in self._bots if bot.game == game]

    def bot(self, game: str, name: str) -> Bot:
        bots = {bot.name: bot for bot in self.bots(game)}
        if name not in bots:
            raise PluginError(no_such_player(game, name, bots))
        return bots[name]

    def solver(self, game: Game) -> Solver | None:
        return self._solvers.get(game.name, game.solver)

    def demand_solver(self, game: Game) -> Solver:
        if solver := self.solver(game):
            return solver
        raise Refused(_("{game} has no solver.", game=game.title))

    def add_commands(self, cli: object) -> None:
        self._tell("kibitz_commands", cli=lambda: cli)

    def announce(self, row: Row) -> None:
        """Tells plugins of an event, without what would give hidden cards away."""

        def discreet() -> Event:
            event = row.public()
            data = {key: value for key, value in event.data.items() if key not in _SECRETS}
            return event._replace(data=data)

        self._tell("kibitz_event", event=discreet)

    def _discover(self) -> None:
        # Our own entries come first, so that no plugin can take the name of a built-in game.
        entries = list(entry_points(group="kibitz"))
        entries.sort(key=lambda entry: not entry.value.startswith("kibitz."))
        at_once: list[tuple[str, Callable[[], object]]] = []
        for entry in entries:
            game = entry.name.removeprefix(_ON_DEMAND)
            if game == entry.name or game in self._owners:
                at_once.append((entry.value, entry.load))
            else:
                self._owners[game], self._waiting[game] = entry.value, (entry.value, entry.load)
        folder = paths.plugin_dir()
        if os.environ.get("KIBITZ_PLUGINS") and not folder.is_dir():
            self._note(_("KIBITZ_PLUGINS must name a folder, and {folder} is none.", folder=folder))
        try:
            timelimit.patience()
        except ValueError:
            self._note(_("KIBITZ_PATIENCE must be a number above 0, such as 4, or inf."))
        with suppress(OSError):
            for path in dropins.found(folder):
                at_once.append((path.name, partial(dropins.load, path)))
        for name, load in at_once:
            if _loading:
                # Else each of several such plugins would load all the others again.
                self._waiting[name] = name, load
            else:
                self.add(name, load)

    def _wake(self, game: str) -> None:
        if game in self._waiting:
            self.add(*self._waiting.pop(game))

    def _not_installed(self, name: str, games: list[Game]) -> NotInstalled:
        sentences = [_("No game called {name!r} is installed.", name=name)]
        for problem in self.problems:
            # A plugin that did not load is known only by its file or module, as in `name.py`.
            if any(name in other for other in self._concerns.get(problem, ())):
                sentences.append(problem)
        if hanging := ", ".join(sorted(self.left_out)):
            sentences.append(_("Left out for hanging: {names}.", names=hanging))
        sentences.append(_("There are: {names}.", names=", ".join(game.name for game in games)))
        return NotInstalled(" ".join(sentences))

    def _add_game(self, plugin: str, game: Game) -> None:
        if game.name in self.left_out:
            return
        owner = self._owners.setdefault(game.name, plugin)
        if owner != plugin or game.version in self._games.get(game.name, {}):
            taken = _("The plugin {plugin} claims the name {name!r}, which {owner} has taken.")
            self._note(taken.format(plugin=plugin, name=game.name, owner=owner), plugin, game.name)
        else:
            self._games.setdefault(game.name, {})[game.version] = game

    def _add_bot(self, plugin: str, bot: Bot) -> None:
        if any(other.name == bot.name for other in self.bots(bot.game)):
            taken = _("The plugin {plugin} claims the player's name {name!r}, which is taken.")
            self._note(taken.format(plugin=plugin, name=bot.name), plugin)
        else:
            self._bots.append(bot)

    def _collect(self, plugin: object, hook: str, kind: type) -> list[Any]:
        calls = getattr(self._manager.hook, hook).get_hookimpls()
        own = [call for call in calls if call.plugin is plugin]
        found = [item for call in own for item in call.function() or ()]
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
        failure: KibitzError | None = None
        try:
            with blame(plugin, timelimit.THOUGHT):
                try:
                    yield
                except KibitzError as error:
                    # Only the errors that `blame` makes are sure to name the plugin.
                    failure = error
                    self._note(_attributed(plugin, error), plugin)
        except KibitzError as error:
            failure = error
            self._note(str(error), plugin)
        if isinstance(failure, PluginHung):
            self.left_out.add(plugin)

    def _note(self, problem: str, *names: str) -> None:
        self._concerns[problem] = names
        if problem not in self.problems:
            self.problems.append(problem)


def _attributed(plugin: str, problem: object) -> str:
    return _("The plugin {plugin}: {problem}", plugin=plugin, problem=problem)
