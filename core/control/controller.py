"""Everything that a frontend holds: the log, the plugins, the player, and the game on the table."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from kibitz.core.cards import Cards
from kibitz.core.errors import KibitzError, PluginError, PluginHung, Refused
from kibitz.core.game import Bot, Game, Layout, Seating
from kibitz.core.history import players
from kibitz.core.history.queries import History, pick
from kibitz.core.history.summary import fingerprint
from kibitz.core.log.bus import Bus
from kibitz.core.log.database import PATIENCE
from kibitz.core.log.events import HOUSE, Data, Entry, Event, Flag, Kind, new_id
from kibitz.core.log.store import Log
from kibitz.core.options import Options, Scope, Text
from kibitz.core.play import preferences, shuffle
from kibitz.core.play.state import Play, replay
from kibitz.core.play.table import Table
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry
from kibitz.core.system import diagnostics, paths


class Controller:
    def __init__(
        self,
        path: Path | None = None,
        registry: Registry | None = None,
        *,
        create: bool = True,
        patience: float = PATIENCE,
    ) -> None:
        """`patience` is how many seconds a write waits for another program's."""
        self.log = Log(path or paths.database(), create=create, patience=patience)
        self.registry = registry or Registry()
        self.bus = Bus(self.log, lambda: self.player)
        self.bus.subscribe(self.registry.announce)
        self.history = History(self.log)
        # One reading, since another program may sign someone in between two.
        now = self.history.house
        self.player = now.names[now.current]
        self.table: Table | None = None
        self._for_now: dict[str, dict[str, Any]] = {}
        """By game, options that hold until the program closes: cheats, `-o`, a loaded game's."""
        self._hung: set[str] = set()
        """Games that do not go on by themselves, as their plugin has hung in them."""

    def close(self) -> None:
        """Stops the clock. Closing ends no game."""
        self._put_aside()
        with suppress(KibitzError):
            self.history.refresh()
        self.log.close()

    # Players and their preferences

    def sign_in(self, name: str) -> None:
        """Creates the player if need be, and puts the game on the table aside."""
        name = players.clean(name)
        known = self.history.house.names.get(players.key(name))
        kinds = [Kind.SIGNED_IN] if known else [Kind.PLAYER_CREATED, Kind.SIGNED_IN]
        entries: list[Entry] = [(kind, {"player": known or name}) for kind in kinds]
        self.bus.publish(HOUSE, entries + ([] if known else list(self._unnamed(name))))
        self._put_aside()
        self.player, self._for_now = known or name, {}

    def _unnamed(self, name: str) -> Iterator[Entry]:
        """A new player inherits preferences, but not the text that somebody else typed."""
        known = self.history.house
        for game, values in known.preferences.get(known.current, {}).items():
            with suppress(PluginError):
                options = self.registry.game(game).options if game else ()
                texts = {o.name: o.default for o in options if isinstance(o, Text)}
                if typed := {key: texts[key] for key in values if key in texts}:
                    yield Kind.PREFERENCES_SET, {"player": name, "game": game, "values": typed}

    def preferred(self, game: str = "") -> Options:
        """What the player has stored for a game or, under no name, for all."""
        return self.history.house.preferences.get(players.key(self.player), {}).get(game, {})

    def prefer(self, values: Options, game: str = "") -> None:
        stored = self.preferred(game)
        if changed := {name: v for name, v in values.items() if stored.get(name) != v}:
            self._note(Kind.PREFERENCES_SET, game=game, values=changed)

    def options(self, game: Game) -> dict[str, Any]:
        """The options of the next deal."""
        timer = {name: v for name, v in self.preferred().items() if name == preferences.TIMER.name}
        layers = timer, self.preferred(game.name), self._for_now.get(game.name, {})
        return preferences.resolve(preferences.declared(game), *layers)

    def set_options(self, game: Game, values: Options, *, remember: bool = True) -> None:
        """Fixed options await the next deal, and the rest act at once. Cheats are never stored."""
        if remember:
            cheats = [o.name for o in game.options if o.scope is Scope.CHEAT]
            kept = {name: value for name, value in values.items() if name not in cheats}
            if (timer := kept.pop(preferences.TIMER.name, None)) is not None:
                self.prefer({preferences.TIMER.name: timer})
            self.prefer(kept, game.name)
            for others in self._for_now.values() if timer is not None else ():
                others.pop(preferences.TIMER.name, None)
        self._for_now.setdefault(game.name, {}).update(values)
        if self.table and self.table.game.name == game.name:
            self._apply_options(self.table)

    def clear_statistics(self, game: Game) -> None:
        self._note(Kind.STATS_CLEARED, game=game.name)

    def clear_best_times(self, game: Game) -> None:
        self._note(Kind.TIMES_CLEARED, game=game.name)

    # Games

    def deal(self, game: Game, deal: int | Cards | None = None) -> Table:
        """Starts a game from a deal number, from cards in dealing order, or at random.

        A game of the same kind on the table is left for good; another is only put aside.
        """
        options = self.options(game)
        if isinstance(deal, tuple):
            return self._start(game, options, deal, None)
        known = self.known_winnable(game) if options.get("winnable") and not deal else None
        number = deal or known or shuffle.fresh_number()
        with blame(game.name):
            cards = shuffle.numbered(game.rules(options).pack, number)
        # As text, since deal numbers outgrow the integers of SQLite and JavaScript.
        return self._start(game, options, cards, str(number))

    def known_winnable(self, game: Game) -> int | None:
        """A deal that the solver vouches for without a search, and that is new to the player."""
        solver, options = self.registry.solver(game), self.options(game)
        with blame(game.name):
            pack = game.rules(options).pack
            numbers = list(solver.winnable(options) if solver else ())
        random.shuffle(numbers)
        for number in numbers:
            deal = fingerprint(shuffle.spell(shuffle.numbered(pack, number)))
            if not self.history.has_played(self.player, game.name, deal):
                return number
        return None

    def restart(self) -> Table:
        """Leaves the game on the table for another attempt at the same cards."""
        play = self._on_table().play
        options = {**play.options, **self._live_options(play.game)}
        return self._start(play.game, options, play.deal, play.opening.get("number"))

    def resume(self, game_id: str) -> Table:
        """Puts a game back on the table as it was left, but with its cheats off."""
        summary = self.history.find(game_id)
        if Flag.IMPORTED in summary.flags and summary.id == summary.root and not summary.ended:
            return self.fork(summary.id)
        play = self.replay(summary.id)[-1]
        table = self._seat(summary.id, play)
        if not play.ended:
            stored = {*self.preferred(play.game.name), *self.preferred()}
            kept = self._restorable(play, Scope.LIVE, Scope.DISPLAY)
            kept = {name: value for name, value in kept.items() if name not in stored}
            self._for_now[play.game.name] = kept | self._for_now.get(play.game.name, {})
            # A log that cannot be written can still be looked at.
            with suppress(KibitzError):
                table.resume()
                self._apply_options(table)
        return table

    def go_on(self, game: Game | None = None) -> Table | None:
        """Resumes the player's latest game, of one kind or of any, or deals another like it."""
        latest = self.history.latest(self.player, game.name if game else None)
        hung = latest and (latest.id in self._hung or latest.game in self.registry.left_out)
        if latest and not latest.ended and not hung:
            try:
                return self.resume(latest.id)
            except PluginHung:
                self._hung.add(latest.id)
                raise
            except KibitzError as error:
                self.registry.problems.append(f"Your last game cannot go on. {error}")
        if latest and game is None:
            with suppress(KibitzError):
                game = self.registry.game(latest.game)
        return self.deal(game) if game else None

    def drop(self) -> None:
        """Clears the table without another call to its plugin, which has hung."""
        if self.table:
            self._hung.add(self.table.id)
        self.table = None

    def fork(self, game_id: str, seq: int | None = None) -> Table:
        """Goes on from an event of any game, in a copy of it that has a stream of its own."""
        summary = self.history.find(game_id)
        events = self.log.stream(summary.id)[:seq]
        events = [event for event in events if event.kind != Kind.ENDED]
        game = self._game_of(events[0])
        *_, play = replay(game, events)
        if play.outcome:
            raise Refused("The game is over at that point.")
        opening = {
            **events[0].data,
            "player": self.player,
            "parent": summary.id,
            "at_seq": len(events),
            "root": summary.root,
            "flags": sorted({*events[0].data.get("flags", ()), Flag.FORKED}),
        }
        with blame(game.name):
            play = Play.start(game, opening)
        entries: list[Entry] = [(Kind.STARTED, opening)]
        for event in events[1:]:
            data = {key: value for key, value in event.data.items() if key != "flags"}
            with blame(game.name):
                before, play = play, play.after(event.kind, data)
                entries.append((event.kind, data | play.stamp(event.kind, before)))
        table = self._open(entries, play)
        restored = self._restorable(play, Scope.FIXED, Scope.LIVE, Scope.DISPLAY)
        self.set_options(game, restored, remember=False)
        return table

    def replay(self, game_id: str) -> list[Play]:
        """A game after each of its events."""
        events = self.log.stream(self.history.find(game_id).id)
        if not events:
            raise KibitzError(f"The events of game {game_id} are missing. Run `kibitz audit`.")
        return list(replay(self._game_of(events[0]), events))

    def layout(self, play: Play) -> Layout[Any]:
        name = play.opening["player"]
        if self.table and self.table.play.opening is play.opening and name == players.GUEST:
            name = self.player
        # A past game can be shown without the opponents that played it.
        known = {bot.name: bot for bot in self.registry.bots(play.game.name)}
        seats = enumerate(play.opening.get("seats", ()), 1)
        bots = {seat: known[bot] for seat, bot in seats if bot in known}
        seating = Seating(play.options, "" if name == players.GUEST else name, bots)
        with blame(play.game.name):
            return play.game.layout(play.rules, seating)

    def scoring(self, play: Play) -> str:
        """The method by which a game's score is shown."""
        if play.ended and self.table and self.table.play is play:
            return str(
                self._live_options(play.game).get("scoring", play.options.get("scoring", ""))
            )
        return str(play.options.get("scoring", ""))

    def score(self, play: Play) -> int | None:
        with blame(play.game.name):
            return pick(play.rules.tally(play.step.state).scores, self.scoring(play))

    # Saves

    def save(self, name: str) -> None:
        table, name = self._on_table(), players.clean(name, "The name of a save")
        if table.play.ended:
            raise Refused("The game is over, so there is nothing to save.")
        table.note_clock()
        self._note(Kind.SAVED, name=name, game=table.game.name, stream=table.id, seq=table.play.seq)

    def load(self, name: str) -> Table:
        save = self.history.save(self.player, name)
        return self.fork(save["stream"], save["seq"])

    def delete_save(self, name: str) -> None:
        self._note(Kind.SAVE_DELETED, name=name)

    def _start(self, game: Game, options: Options, cards: Cards, number: str | None) -> Table:
        first = shuffle.spell(cards)
        seen = self.history.has_played(self.player, game.name, fingerprint(first))
        with blame(game.name):
            opening: dict[str, Any] = {
                "game": game.name,
                "version": game.version,
                "player": self.player,
                "options": dict(options),
                "rules": preferences.rule_set(game, options),
                "number": number,
                "seats": list(game.opponents(options)),
                "flags": [Flag.REPEATED] * seen,
                "shuffles": [first],
            }
            opening = {name: value for name, value in opening.items() if value not in (None, [])}
            play = Play.start(game, opening)
            opening |= play.stamp(Kind.STARTED, None)
        return self._open([(Kind.STARTED, opening)], play, leave=True)

    def _open(self, entries: Sequence[Entry], play: Play, *, leave: bool = False) -> Table:
        self._bots(play)
        if leave and self.table and self.table.game.name == play.game.name:
            self.table.leave()
        game_id = new_id()
        self._put_aside(keep=True)
        self.bus.publish(game_id, entries, after=0)
        return self._seat(game_id, play)

    def _seat(self, game_id: str, play: Play) -> Table:
        table = Table(self.bus, game_id, play, self._bots(play))
        self._put_aside()
        self.table = table
        return table

    def _put_aside(self, *, keep: bool = False) -> None:
        if self.table:
            try:
                self.table.pause()
            except KibitzError as error:
                diagnostics.logger().warning(
                    "clock not logged", game_id=self.table.id, cause=str(error)
                )
        if not keep:
            self.table = None

    def _on_table(self) -> Table:
        if self.table is None:
            raise Refused("No game is on the table.")
        return self.table

    def _game_of(self, started: Event) -> Game:
        return self.registry.game(str(started.data.get("game")), started.data.get("version"))

    def _bots(self, play: Play) -> list[Bot]:
        return [self.registry.bot(play.game.name, name) for name in play.opening.get("seats", ())]

    def _live_options(self, game: Game) -> Options:
        options = self.options(game)
        return {
            o.name: options[o.name]
            for o in preferences.declared(game)
            if o.scope is not Scope.FIXED
        }

    def _apply_options(self, table: Table) -> None:
        table.configure(self._live_options(table.game))

    def _restorable(self, play: Play, *scopes: Scope) -> dict[str, Any]:
        options = [o for o in preferences.declared(play.game) if o.scope in scopes]
        return preferences.resolve(options, play.options)

    def _note(self, kind: str, **data: object) -> None:
        entry: Data = {"player": self.player, **data}
        self.bus.publish(HOUSE, [(kind, entry)])
