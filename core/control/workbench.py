"""Plays a plugin's file while it is being written, on logs that are thrown away."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError, Refused
from kibitz.core.game import Game
from kibitz.core.log import names
from kibitz.core.log.events import GameEvent, Moved
from kibitz.core.log.store import Log
from kibitz.core.options import Options
from kibitz.core.play import preferences, shuffle
from kibitz.core.play.presenter import Presenter
from kibitz.core.play.state import Play
from kibitz.core.play.table import Draft
from kibitz.core.plugins import dropins, nearest, tryout
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _, ngettext


class Workbench:
    """Each version of the file gets a new log, so no game is ever judged by other rules."""

    def __init__(
        self, file: Path, name: str | None, pairs: Sequence[str], number: shuffle.DealNumber | None
    ) -> None:
        """Raises if the file cannot be played as it is. `pairs` are options, as for `-o`."""
        self._file, self._texts = file, dropins.texts(file)
        self.registry = Registry(on_trial=file)
        games = tryout.games(self.registry)
        if name is not None and name not in self.registry.trial_games:
            lack = _("{file} has no game called {name!r}.", file=file.name, name=name)
            near = nearest.nearest(name, games) or self.registry.trial_games[:4]
            raise KibitzError(" ".join([lack, _("Try {names}.", names=", ".join(near))]))
        self._game = self.registry.game(name) if name else games[0]
        self._chosen: Options = preferences.parse(self._game, pairs)
        self._number = number or shuffle.fresh_number()
        self._opening = self._replayed(self.registry, self._game, [])
        self._folder = TemporaryDirectory(prefix="kibitz-dev-", ignore_cleanup_errors=True)
        self._logs = (Path(self._folder.name, f"scratch-{n}.db") for n in count(1))
        self.log = next(self._logs)
        """The first log, for the frontend to open."""

    def close(self) -> None:
        self._folder.cleanup()

    @property
    def greeting(self) -> str:
        return _("{file} reloads when you save it. These games are not kept.", file=self._file.name)

    def start(self, controller: Controller) -> None:
        self._lay_out(controller, self._opening)

    def was_saved(self) -> bool:
        """Whether the plugin has changed since this last said so."""
        texts = dropins.texts(self._file)
        # Some editors empty a file, or take it away, just before they write it.
        if texts == self._texts or not texts.get(self._file, dropins.is_package(self._file)):
            return False
        self._texts = texts
        return True

    def reload(self, controller: Controller) -> str:
        """Plays the same deal and moves by the new rules. If that raises, the old ones stay."""
        moves = self._remember(controller.table.play) if controller.table else []
        registry = Registry(on_trial=self._file)
        games = tryout.games(registry)
        game = next((game for game in games if game.name == self._game.name), games[0])
        events = self._replayed(registry, game, moves)
        # Those of other plugins were told at the start.
        registry.problems.clear()
        look = controller.profile.preferred()
        self.registry, self._game = registry, game
        controller.change_plugins(registry, Log(next(self._logs)))
        controller.profile.prefer(look)
        self._lay_out(controller, events)
        kept = sum(isinstance(event, Moved) for event in events)
        reloaded = _("{file} was reloaded.", file=self._file.name)
        if kept == len(moves):
            return reloaded
        cut = ngettext(
            "Move {number}, {move}, is no longer legal, so {count} move was taken back.",
            "Move {number}, {move}, is no longer legal, so {count} moves were taken back.",
            len(moves) - kept,
            number=kept + 1,
            move=moves[kept].move,
        )
        return " ".join([reloaded, cut])

    def _remember(self, play: Play) -> list[Moved]:
        """Notes the game on the table if it is the plugin's, and gives its moves."""
        if play.game.name not in self.registry.trial_games:
            return []
        self._game, self._number = play.game, shuffle.deal_number(play.opening.number or 1)
        # An option that was left alone follows its default in the file.
        usual = preferences.resolve(preferences.declared(play.game))
        self._chosen = {
            name: value
            for name, value in play.options.items()
            if value != usual.get(name) or name in self._chosen
        }
        return [Moved(step.move, joined=step.joined) for step in play.step.line()[1:]]

    def _replayed(self, registry: Registry, game: Game, moves: list[Moved]) -> list[GameEvent]:
        """The deal and as many of the moves as are legal. Raises if they cannot be shown."""
        with blame(game.name):
            options = preferences.resolve(preferences.declared(game), self._chosen)
            cards = shuffle.numbered(game.rules(options).pack, self._number)
            play = Play.new(game, names.GUEST, options, cards, self._number)
            draft = Draft(play, 0)
            with suppress(Refused):
                for move in moves:
                    draft.add(move)
        seats = enumerate(play.opening.seats, 1)
        bots = {seat: registry.bot(game.name, name) for seat, name in seats}
        Presenter(names.GUEST, bots).scene(draft.play)
        return [play.opening, *draft.events]

    def _lay_out(self, controller: Controller, events: list[GameEvent]) -> None:
        chosen = preferences.resolve(preferences.declared(self._game), self._chosen)
        controller.set_options(self._game, chosen, remember=False)
        controller.bus.publish(game_id := names.new_id(), events, after=0)
        controller.resume(game_id)
