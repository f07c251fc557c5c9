"""Finds plugins, and keeps a faulty one from harming the rest."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pluggy
from msgspec import Struct

from kibitz.core import API_VERSION, Event
from kibitz.core.characters import Character
from kibitz.core.errors import KibitzError, NotInstalled, PluginError, PluginHung, Refused
from kibitz.core.game import EXTRA, PERSON, Bot, Game, Solver
from kibitz.core.log import events
from kibitz.core.log.rows import Row
from kibitz.core.options import Opponent
from kibitz.core.plugins import cast, code, discovery, hooks, nearest, places, timelimit
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.bots import no_such_player
from kibitz.core.plugins.code import Code
from kibitz.core.plugins.discovery import is_ours
from kibitz.core.system import paths
from kibitz.core.text import _

_UNTOLD = ("shuffles", "number", "code")
"""The fields of an event that plugins do not hear."""
_NAME_TAKEN = _("The plugin {plugin} claims the player's name {name!r}, which is taken.")


class _Load(Struct):
    """A plugin that is being loaded."""

    registry: "Registry"
    plugin: str
    load: Callable[[], object]
    games: list[Game] = []
    """Those that its hook has yielded so far."""
    bases: dict[str, Code] = {}
    """The code of the games that it has asked for."""
    lacks: str | None = None
    """The game that it asked for in vain."""


class _Shelf(Struct):
    """Games, with the bots and solvers that serve them."""

    games: dict[str, dict[int, Game]] = {}
    code: dict[str, Code] = {}
    bots: list[Bot] = []
    solvers: dict[str, Solver] = {}


_loading: dict[str, _Load] = {}
"""The plugins that are being loaded. One that uses `testing` makes a registry of its own."""


def installed(name: str) -> Game:
    """The game that a variant is made from, by the registry that is loading the variant."""
    if load := next(reversed(_loading.values()), None):
        return replace(load.registry._base(name, load), extra=False)
    return replace(Registry().game(name), extra=False)


def is_loading_ours() -> bool:
    """Whether the code that is running is a built-in plugin, as it is being loaded."""
    return is_ours(next(reversed(_loading), ""))


class Registry:
    """The installed games, bots and solvers. What went wrong in loading them is in `problems`."""

    def __init__(
        self, *, discover: bool = True, left_out: Iterable[str] = (), on_trial: Path | None = None
    ) -> None:
        self.on_trial = on_trial
        """The file or package that an author is trying. Its games take any name that they like."""
        self.trial_games: list[str] = []
        self.problems: list[str] = []
        self.left_out = set(left_out)
        """The plugins and games that are not loaded, or told of events, because they hang."""
        self._concerns: dict[str, tuple[str, ...]] = {}
        """For each problem, the names of the plugins and games that it is about."""
        self._manager = pluggy.PluginManager("kibitz")
        self._manager.add_hookspecs(hooks)
        self._main = _Shelf()
        self._extra = _Shelf()
        """The later built-ins. Each has its name only if no game on the main shelf does."""
        self._cast = cast.Cast()
        found = discovery.find(on_trial) if discover else discovery.Found()
        self._owners, self._extras, self._waiting = found.owners, found.extras, found.loaders
        self._put_off: dict[str, _Load] = {}
        """Plugins that lack a game which one of those that are being loaded may yet bring."""
        if discover:
            self._check_environment()
        # Else each of several plugins that make a registry would load all the others again.
        if not _loading:
            for plugin in found.at_once:
                self._wake(plugin)

    def add(self, name: str, load: Callable[[], object]) -> None:
        """Registers the plugin that `load` gives, or else notes why not."""
        if name in self.left_out or name in _loading:
            return
        nested = any(other.registry is self for other in _loading.values())
        _loading[name] = attempt = _Load(self, name, load)
        try:
            with self._noting(name):
                try:
                    self._add(name, load())
                except KibitzError:
                    if not nested or attempt.lacks is None:
                        raise
                    self._put_off[name] = attempt
        finally:
            del _loading[name]
        again = [
            other
            for other in self._put_off.values()
            if not nested or self._shelf(other.lacks or "")
        ]
        for other in again:
            self._waiting[other.plugin] = self._put_off.pop(other.plugin).load
        for other in again:
            self._wake(other.plugin)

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
            games = self._collect(plugin, "kibitz_games", Game, _loading[name].games)
            bots = self._collect(plugin, "kibitz_bots", Bot, [])
            solvers = self._collect(plugin, "kibitz_solvers", Solver, [])
            characters = self._collect(plugin, "kibitz_characters", Character, [])
            for character in characters:
                cast.check_face(character)
        except BaseException:
            self._manager.unregister(plugin)
            raise
        if not self._manager.get_hookcallers(plugin):
            self._manager.unregister(plugin)
            problem = _("The plugin {name} implements no hook. Is `@hookimpl` missing?", name=name)
            self._note(problem, name)
        source = code.of(plugin)
        source.bases.update(_loading[name].bases)
        for game in games:
            if not re.fullmatch(r"\w[\w-]*", game.name):
                why = _("{name!r} cannot name a game. Use letters, digits, - and _.")
                self._note(_attributed(name, why.format(name=game.name)), name, game.name)
                return
            self._add_game(name, game, source)
        for bot in bots:
            self._add_bot(name, bot)
        for solver in solvers:
            self._shelf_for(name, solver.game).solvers[solver.game] = solver
        for character in characters:
            if not self._cast.admit(character):
                self._note(_NAME_TAKEN.format(plugin=name, name=character.name), name)

    def names(self) -> list[str]:
        """The games' names, as far as they are known without loading any more plugins."""
        promised = self._owners | self._extras
        waiting = {name for name, plugin in promised.items() if plugin in self._waiting}
        return sorted({*waiting, *self._main.games, *self._extra.games} - self.left_out)

    def games(self) -> list[Game]:
        """The newest version of every game."""
        for plugin in list(self._waiting):
            self._wake(plugin)
        games = map(self.game, self._main.games | self._extra.games)
        return sorted(games, key=lambda game: (-game.prominence, nearest.letters(game.title)))

    def game(self, name: str, version: int | None = None) -> Game:
        """The game that has this name now, or this key."""
        if not (shelf := self._find(name)):
            raise self._not_installed(name)
        versions = shelf.games[name.removeprefix(EXTRA)]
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

    def is_taken(self, name: str) -> bool:
        """Whether a new plugin could not have a game of this name. Later built-ins give way."""
        return self._find(name) is self._main

    def problems_of(self, plugin: str) -> list[str]:
        return [problem for problem in self.problems if plugin in self._concerns.get(problem, ())]

    def logged(self, key: str, version: int | None = None) -> Game:
        """The game that the log means by a key, and never another that has the same name."""
        if self._find(key) is self._extra and not key.startswith(EXTRA):
            problem = _(
                "That game of {name} is a plugin's, which is not installed."
                " Kibitz's own game of that name, {key}, is another one."
            )
            sentences = [problem.format(name=key, key=EXTRA + key), *self._problems_about(key)]
            raise NotInstalled(" ".join(sentences))
        return self.game(key, version)

    def code(self, game: Game) -> Code:
        shelf = self._extra if game.extra else self._main
        return shelf.code.get(game.name) or code.of(None)

    def is_built_in(self, game: Game) -> bool:
        return game.extra or is_ours(self._owners.get(game.name, ""))

    def bots(self, game: str) -> list[Bot]:
        name, home = game.removeprefix(EXTRA), self._find(game)
        bots: dict[str, Bot] = {}
        versions = home.games[name] if home else {}
        if versions and (own_bots := versions[max(versions)].bots):
            with blame(name):
                bots = {bot.name: bot for bot in own_bots(self._cast.everyone())}
        shelves = self._serving(name, extra=home is self._extra)
        bots |= {bot.name: bot for shelf in shelves for bot in shelf.bots if bot.game == name}
        return list(bots.values())

    def bot(self, game: str, name: str) -> Bot:
        bots = {bot.name: bot for bot in self.bots(game)}
        if name not in bots:
            raise PluginError(no_such_player(game, name, bots))
        return bots[name]

    def solver(self, game: Game) -> Solver | None:
        solver = game.solver
        for shelf in self._serving(game.name, extra=game.extra):
            solver = shelf.solvers.get(game.name, solver)
        return solver

    def demand_solver(self, game: Game) -> Solver:
        if solver := self.solver(game):
            return solver
        raise Refused(_("{game} has no solver.", game=game.title))

    def add_commands(self, cli: object) -> None:
        self._tell("kibitz_commands", cli=lambda: cli)

    def announce(self, row: Row) -> None:
        """Tells plugins of an event, without what would give hidden cards away."""

        def heard() -> Event:
            event = row.public()
            data = {key: value for key, value in event.data.items() if key not in _UNTOLD}
            if data.get("seat", PERSON) != PERSON:
                data["move"] = events.discreet(data["move"])
            return event._replace(data=data)

        self._tell("kibitz_event", event=heard)

    def _check_environment(self) -> None:
        folder = paths.plugin_dir()
        if os.environ.get("KIBITZ_PLUGINS") and not folder.is_dir():
            self._note(_("KIBITZ_PLUGINS must name a folder, and {folder} is none.", folder=folder))
        try:
            timelimit.patience()
        except ValueError:
            self._note(_("KIBITZ_PATIENCE must be a number above 0, such as 4, or inf."))

    def _wake(self, plugin: str | None) -> None:
        if plugin in self._waiting:
            self.add(plugin, self._waiting.pop(plugin))

    def _shelf(self, name: str) -> _Shelf | None:
        """Where the game of this name is, among those that have been loaded."""
        return next((shelf for shelf in (self._main, self._extra) if name in shelf.games), None)

    def _shelf_for(self, plugin: str, game: str) -> _Shelf:
        """Where to put what a plugin brings for a game."""
        is_extra = is_ours(plugin) and not is_ours(self._owners.get(game, ""))
        return self._extra if is_extra else self._main

    def _serving(self, name: str, *, extra: bool) -> list[_Shelf]:
        """Whose bots and solvers serve a game. Those of a later shelf go over the earlier."""
        if not extra:
            return [self._main]
        # What strangers bring is for the game that has the name.
        return [self._extra] if self._find(name) is self._main else [self._extra, self._main]

    def _find(self, name: str) -> _Shelf | None:
        """Loads as little as will show which game has this name or key."""
        if name.startswith(EXTRA):
            return self._extra if self._find_ours(name.removeprefix(EXTRA)) is self._extra else None
        self._wake(self._owners.get(name))
        # A stranger's plugin may bring games that its entry point does not name.
        for plugin in [plugin for plugin in self._waiting if not is_ours(plugin)]:
            if name not in self._main.games:
                self._wake(plugin)
        if name not in self._main.games:
            self._find_ours(name)
        return self._shelf(name)

    def _find_ours(self, name: str) -> _Shelf | None:
        owner = self._owners.get(name, "")
        if is_ours(owner):
            self._wake(owner)
            return self._main if name in self._main.games else None
        for plugin in [self._extras[name]] if name in self._extras else list(self._waiting):
            if is_ours(plugin) and name not in self._extra.games:
                self._wake(plugin)
        return self._extra if name in self._extra.games else None

    def _base(self, name: str, load: _Load) -> Game:
        """The game that a plugin means by this name. Ours never mean a stranger's."""
        versions = {game.version: game for game in load.games if game.name == name}
        if not versions:
            plain = name.removeprefix(EXTRA)
            if shelf := self._find_ours(plain) if is_ours(load.plugin) else self._find(name):
                versions, load.bases[name] = shelf.games[plain], shelf.code[plain]
        if versions:
            return versions[max(versions)]
        load.lacks = name
        source = self._owners.get(name) or self._extras.get(name)
        if source == load.plugin:
            problem = _(
                "The game {name!r} comes from this same plugin. Yield it before its variants."
            )
            raise PluginError(problem.format(name=name))
        if source in _loading or source in self._put_off:
            problem = _(
                "The game {name!r} comes from the plugin {other}, which itself waits for a game."
                " Plugins cannot take games from each other in a circle."
            )
            raise PluginError(problem.format(name=name, other=source))
        raise self._not_installed(name)

    def _not_installed(self, name: str) -> NotInstalled:
        sentences = [_("No game called {name!r} is installed.", name=name)]
        games = self.games()
        sentences += self._problems_about(name.removeprefix(EXTRA))
        for other in self._put_off.values():
            waits = _("The plugin {plugin} may bring it, but itself waits for the game {name!r}.")
            sentences.append(waits.format(plugin=other.plugin, name=other.lacks))
        if hanging := ", ".join(sorted(self.left_out)):
            sentences.append(_("Left out for hanging: {names}.", names=hanging))
        sentences.append(nearest.advice(name, games))
        return NotInstalled(" ".join(sentences))

    def _problems_about(self, game: str) -> Iterator[str]:
        source = self._owners.get(game) or self._extras.get(game)
        for problem in self.problems:
            # A plugin that did not load is known only by its file or module, as in `name.py`.
            if any(game in other or other == source for other in self._concerns.get(problem, ())):
                yield problem

    def _add_game(self, plugin: str, game: Game, source: Code) -> None:
        if game.name in self.left_out:
            return
        shelf = self._shelf_for(plugin, game.name)
        if self.on_trial and plugin == self.on_trial.name:
            if game.name not in self.trial_games:
                self.trial_games.append(game.name)
                self._owners[game.name], shelf.games[game.name] = plugin, {}
        elif game.name in self.trial_games and shelf is self._main:
            return
        owners = self._extras if shelf is self._extra else self._owners
        owner = owners.setdefault(game.name, plugin)
        if owner != plugin or game.version in shelf.games.get(game.name, {}):
            taken = _("The plugin {plugin} claims the name {name!r}, which {owner} has taken.")
            self._note(taken.format(plugin=plugin, name=game.name, owner=owner), plugin, game.name)
        else:
            game = replace(game, extra=shelf is self._extra)
            shelf.games.setdefault(game.name, {})[game.version] = game
            if self._shelf(game.name) is shelf:
                places.note(game, self._manager.get_plugin(plugin))
            shelf.code[game.name] = source

    def _add_bot(self, plugin: str, bot: Bot) -> None:
        shelf = self._shelf_for(plugin, bot.game)
        if shelf is self._main:
            # The game's own players have the first choice of names.
            self._wake(self._owners.get(bot.game))
        if any((other.game, other.name) == (bot.game, bot.name) for other in shelf.bots):
            # An installed copy of the plugin on trial brings the same players.
            if bot.game not in self.trial_games or plugin == self._owners[bot.game]:
                self._note(_NAME_TAKEN.format(plugin=plugin, name=bot.name), plugin)
        else:
            shelf.bots.append(bot)

    def _collect(self, plugin: object, hook: str, kind: type, found: list[Any]) -> list[Any]:
        """Adds to `found` one by one, so that a hook may use what it has already yielded."""
        for call in getattr(self._manager.hook, hook).get_hookimpls():
            if call.plugin is plugin:
                for item in call.function() or ():
                    if not isinstance(item, kind):
                        raise TypeError(f"{hook} must give {kind.__name__} objects")
                    found.append(item)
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
