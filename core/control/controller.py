"""All that a frontend holds: the log, the plugins, the player, and the game on the table."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from kibitz.core.ai.worker import InlineWorker, Worker
from kibitz.core.audit import changes
from kibitz.core.cards import Cards
from kibitz.core.control.dealing import WinnableDeals
from kibitz.core.control.hints import Hints
from kibitz.core.control.listener import Listener, Message, Offer
from kibitz.core.control.new_deal import NewDeal
from kibitz.core.control.opponents import Opponents
from kibitz.core.control.past import PastGame
from kibitz.core.control.profile import Profile
from kibitz.core.control.solving import Solving
from kibitz.core.errors import KibitzError, LogDamaged, PluginHung, Refused
from kibitz.core.game import EXTRA, Bot, Game, Move
from kibitz.core.history.queries import History
from kibitz.core.history.summary import Summary, fingerprint
from kibitz.core.log import events, names
from kibitz.core.log.bus import Bus
from kibitz.core.log.events import Flag, GameEvent
from kibitz.core.log.rows import Row
from kibitz.core.log.store import Log
from kibitz.core.options import Options
from kibitz.core.play import preferences, shuffle
from kibitz.core.play.presenter import Presenter
from kibitz.core.play.state import Play
from kibitz.core.play.table import Table
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry
from kibitz.core.scene import Repeat, Scene
from kibitz.core.system import diagnostics, paths
from kibitz.core.text import _


def _is_under_way(table: Table) -> bool:
    return table.play.touched and not table.play.ended


class Controller:
    """It has no screen. What happens is told to `listener`, and what cannot is `Refused`.

    With the usual `worker`, each answer comes before the call returns. With a `Worker` proper,
    thinking goes on in other processes, which the frontend must `poll`. If it `welcomes`, a
    player who is new to a game gets its kinder options.
    """

    def __init__(
        self,
        log: Log | Path | None = None,
        registry: Registry | None = None,
        *,
        worker: Callable[[Registry], Worker] = InlineWorker,
        now: Callable[[], float] = time.monotonic,
        welcomes: bool = False,
    ) -> None:
        log = log if isinstance(log, Log) else Log(log or paths.database())
        self.registry, self.now = registry or Registry(), now
        self.listener, self._welcomes = Listener(), welcomes
        self.table: Table | None = None
        self.last_lost = ""
        """The id of the game that was last left at a dead end."""
        # Two, so that hints and opponents never wait for a search.
        self.thinker, self.searcher = worker(self.registry), worker(self.registry)
        self.hints = Hints(self.thinker, self._say)
        self.opponents = Opponents(self.thinker, self._say, now)
        self.solver = Solving(self.searcher, self.hints, self._say)
        self._take(log)
        self._last_search: NewDeal | None = None
        self.hung: set[str] = set()
        """The ids of games, and names of plugins, that have hung. They run only on demand."""

    def close(self) -> None:
        """Stops the clock. Closing ends no game."""
        self.thinker.close()
        self.searcher.close()
        self._stop_the_clock()
        with suppress(KibitzError):
            self.history.refresh()
        self.log.close()

    def change_log(self, log: Log) -> None:
        """Clears the table, closes the log, and goes on with another as its last player."""
        self.put_on_table(None)
        old = self.log
        self._take(log)
        old.close()

    def change_plugins(self, registry: Registry, log: Log) -> None:
        """As `change_log`, and the workers start afresh with these plugins."""
        self.put_on_table(None)
        for worker in (self.thinker, self.searcher):
            worker.close()
            worker.registry = registry
        self.registry, self.hung, self.last_lost = registry, set(), ""
        self.change_log(log)

    def _take(self, log: Log) -> None:
        """If the log cannot be read, it is closed, and nothing changes."""
        bus, history = Bus(log, lambda: self.player), History(log)
        bus.subscribe(self.registry.announce)
        try:
            self.profile = Profile(bus, history, self.registry, welcomes=self._welcomes)
        except KibitzError:
            log.close()
            raise
        self.log, self.bus, self.history = log, bus, history
        self.winnable = WinnableDeals(self.searcher, self.registry, history)

    @property
    def player(self) -> str:
        """As the log has it. People see `profile.shown_name`."""
        return self.profile.name

    @property
    def on_table(self) -> Table:
        if self.table is None:
            raise Refused(_("No game is on the table."))
        return self.table

    @property
    def idle(self) -> bool:
        """Whether no game is on the table, and none is on its way."""
        return not (self.table or self.winnable.searching)

    @property
    def scoring(self) -> str:
        """The method by which the score is shown. It can still be changed when the game is over."""
        play = self.on_table.play
        later = self.profile.live_options(play.game) if play.ended else {}
        return str(later.get("scoring", play.scoring))

    def revealed(self, table: Table) -> bool:
        """Whether a game's hidden cards may be shown."""
        return bool(table.play.ended) and self.history.may_reveal(self.history.find(table.id))

    def past(self, game_id: str, seq: int | None = None) -> PastGame:
        return PastGame(self.history, self.registry, game_id, seq)

    def best_times(self, player: str | None = None) -> list[Summary]:
        """Under the rules of the game on the table."""
        play = self.on_table.play
        return self.history.best_times(play.game, play.opening.rules, player)

    def best_scores(self, player: str | None = None) -> list[Summary]:
        """Likewise, if it is played for a score."""
        play, method = self.on_table.play, self.scoring
        if not play.game.scored or method == "none":
            return []
        return self.history.best_scores(play.game, play.opening.rules, method, player)

    def preview(self, game: Game) -> Scene | None:
        """A deal as it would look, if its plugin can show one. If that hangs, it is spared."""
        if game.name in self.hung:
            return None
        options = self.profile.options(game)
        try:
            with blame(game.name, quietly=True):
                play = Play.new(game, "", options, shuffle.numbered(game.rules(options).pack, 1))
                return Presenter("", self._bots(play)).scene(play)
        except PluginHung:
            self.hung.add(game.name)
            raise
        return None

    def owner(self, game_id: str) -> str | None:
        """A game belongs to whoever started it, and an imported one to nobody."""
        summary = self.history.find(game_id)
        return None if summary.from_record else self.history.name(summary)

    # Players

    def sign_in(self, name: str, *, remember: bool = True) -> None:
        """Creates the player if need be, and puts the game on the table aside."""
        self.profile.sign_in(name, remember=remember)
        self.put_on_table(None)

    def hand_over(self, name: str) -> None:
        """Signs a player in at their last game, or else at the kind that is on the table."""
        table = self.table
        had_kind_options = table and self.profile.was_greeted(table.game)
        self.sign_in(name)
        self.go_on()
        if table and self.idle:
            if had_kind_options:
                self.profile.greet(table.game)
            self.new_deal(table.game)

    def set_options(self, game: Game, values: Options, *, remember: bool = True) -> None:
        """Fixed options await the next deal, and the rest act at once."""
        self.profile.set_options(game, values, remember=remember)
        if self.table and self.table.game.key == game.key:
            self.table.configure(self.profile.live_options(game))

    def clear_statistics(self, game: Game) -> None:
        self.profile.publish(events.StatsCleared(self.player, game.key))

    def clear_best_times(self, game: Game) -> None:
        self.profile.publish(events.TimesCleared(self.player, game.key))

    # New games

    def deal(self, game: Game, deal: shuffle.DealNumber | Cards) -> Table:
        """Starts a game from a deal number, or from cards in dealing order.

        A game of the same kind on the table is left for good; another is only put aside.
        """
        options = self.profile.options(game)
        if isinstance(deal, tuple):
            return self._start(game, options, deal, None)
        with blame(game.name):
            cards = shuffle.numbered(game.rules(options).pack, deal)
        return self._start(game, options, cards, deal)

    def new_deal(self, game: Game, *, or_any: bool = True) -> None:
        """As `NewDeal` says. A game of another kind does not wait on the table for a search."""
        options, deal = self.profile.options(game), partial(self.deal, game)
        wish = NewDeal(game, options, self.winnable, deal, self._say, or_any=or_any)
        if not wish.at_once(self.player):
            if self.table and self.table.game.key != game.key:
                self.put_on_table(None)
            self._last_search = wish
            wish.search()

    def restart(self) -> Table:
        """Leaves the game on the table for another attempt at the same cards."""
        play = self.on_table.play
        options = {**play.options, **self.profile.live_options(play.game)}
        return self._start(play.game, options, play.deal, play.opening.number)

    # Games from the log

    def go_on(self, game: Game | None = None) -> Table | None:
        """Resumes the player's latest game, of one kind or of any, or deals another like it."""
        if game and self.table and self.table.game.key == game.key and not self.table.play.ended:
            return self.table
        latest = self.history.latest(self.player, game.key if game else None)
        left_out = latest and latest.game.removeprefix(EXTRA) in self.registry.left_out
        hung = latest and (latest.id in self.hung or left_out)
        if latest and not latest.ended and not hung:
            try:
                return self.resume(latest.id)
            except PluginHung:
                self.hung.add(latest.id)
                raise
            except LogDamaged:
                # Frontends tell of a damaged log in their own ways.
                self.log.file.damaged = True
            except KibitzError as why:
                self.registry.problems.append(_("Your last game cannot go on. {why}", why=why))
        if latest and game is None:
            with suppress(KibitzError):
                game = self.registry.logged(latest.game)
        if game:
            self.profile.greet(game)
            self.new_deal(game)
        return self.table

    def resume(self, game_id: str) -> Table:
        """Puts a game back on the table as it was left, but with its cheats off."""
        past = self.past(self.history.going_on(self.history.find(game_id)).id)
        if past.summary.from_record and not past.summary.ended:
            return self.fork(past.id)
        table = self._table(past.id, past.last, self._bots(past.last))
        self._stop_the_clock()
        if not past.last.ended:
            self.profile.adopt(past.last, all_of_them=False)
            # A log that cannot be written can still be looked at.
            with suppress(KibitzError):
                table.resume(self._new_code(past.game, past.rows))
                table.configure(self.profile.live_options(past.game))
        self._show(table)
        return table

    def fork(self, game_id: str, seq: int | None = None) -> Table:
        """Goes on from an event of any game, in a copy of it that has a stream of its own."""
        past = self.past(game_id, seq)
        plays = [play for play in past.plays if not play.ended]
        if plays[-1].outcome:
            raise Refused(_("The game is over at that point."))
        opening = past.last.opening.forked(past.id, len(plays), self.player)
        copy: list[GameEvent] = [opening]
        with blame(past.game.name):
            play = Play.start(past.game, opening)
            for row in past.rows[1 : len(plays)]:
                event = row.decode()
                assert isinstance(event, GameEvent)
                before, play = play, play.after(event)
                # The rest stays as it was logged, even if the rules would now score it otherwise.
                copy.append(replace(event, flags=play.stamp(event, before).flags, moment=0))
            if code := self._new_code(past.game, past.rows[: len(plays)]):
                resumed = events.Resumed(code, ms=play.ms)
                before, play = play, play.after(resumed)
                copy.append(play.stamp(resumed, before))
        table = self._publish(copy, play, self._bots(play))
        self.profile.adopt(play, all_of_them=True)
        try:
            table.configure(self.profile.live_options(past.game))
        finally:
            self._show(table)
        return table

    def left_behind(self) -> Summary | None:
        """The unfinished game of this kind that the player was at before the one on the table."""
        # A menu asks this, and must open even if the log cannot be read.
        with suppress(KibitzError):
            return self.history.left_for(self.player, self.history.find(self.on_table.id))
        return None

    def back_to_left(self) -> Table:
        """The game on the table is put aside, unless it is only an untouched deal."""
        if (left := self.left_behind()) is None:
            raise Refused(_("There is no game to go back to."))
        return self.take_up(left)

    def take_up(self, game: Summary) -> Table:
        """Goes on with a game of the player's, in a copy if it was left for good."""
        before = self.table
        if before and before.id == game.id:
            return before
        if before and not before.play.touched:
            before.leave()
        return self.fork(game.id) if game.ended else self.resume(game.id)

    def save(self, name: str) -> None:
        table, name = self.on_table, names.save_name(name)
        if table.play.ended:
            raise Refused(_("The game is over, so there is nothing to save."))
        table.note_clock()
        saved = events.Saved(self.player, name, table.game.key, table.id, table.play.seq)
        self.profile.publish(saved)

    def load(self, name: str) -> Table:
        save = self.history.save(self.player, name)
        return self.fork(save.stream, save.seq)

    def delete_save(self, name: str) -> None:
        self.profile.publish(events.SaveDeleted(self.player, name))

    # The table

    def move(self, move: Move | Repeat) -> None:
        self.hints.leave()
        self.on_table.move(move)

    def undo(self) -> None:
        """During a tour of the legal moves, this only ends the tour. So does `redo`."""
        if not self.hints.leave():
            self.on_table.undo()

    def redo(self) -> None:
        if not self.hints.leave():
            self.on_table.redo()

    def put_on_table(self, table: Table | None) -> None:
        """The game that was there waits, with its clock stopped."""
        if table is not self.table:
            self._stop_the_clock()
            self._show(table)

    def drop(self) -> None:
        """Clears the table without another call to its plugin, which has hung."""
        if self.table:
            self.hung.add(self.table.id)
        self._show(None)

    def look_ahead(self) -> None:
        """Has an idle solver find the next deal, if that must be winnable."""
        table = self.table
        wanted = table and preferences.wanted_grade(table.game, table.play.options)
        if table and wanted and not self.searcher.busy():
            self.winnable.look_ahead(table.game, self.profile.options(table.game), self.player)

    def stop_thinking(self) -> None:
        """Gives up whatever the player is waiting for."""
        stopped = self._last_search if self.winnable.searching else None
        self.hints.leave()
        self.searcher.cancel("question", "review", "deal")
        self._say(Message())
        if stopped:
            stopped.give_up()

    def _start(self, game: Game, options: Options, cards: Cards, number: int | str | None) -> Table:
        deal = fingerprint(shuffle.spell(cards))
        flags = [Flag.REPEATED] if self.history.has_played(self.player, game.key, deal) else []
        code = self.registry.code(game).fingerprint
        with blame(game.name):
            play = Play.new(game, self.player, options, cards, number, flags, code=code)
        bots = self._bots(play)
        left = self.table if self.table and self.table.game.key == game.key else None
        was_under_way = left and _is_under_way(left)
        if left:
            left.leave()
        table = self._publish([play.opening], play, bots)
        self._show(table)
        if left and was_under_way:
            self._tell_of_leaving(left)
        return table

    def _tell_of_leaving(self, left: Table) -> None:
        if left.play.ended == "won":
            self._say(Message(_("Only Finish was left in the last game, so it was played out.")))
        elif left.play.ended != "lost":
            back: dict[Offer, str] = {"back": _("Back to That Game")}
            self._say(Message(_("You left the last game unfinished."), back))
        elif self.solver.knows(left):
            self.last_lost = left.id
            self._say(Message(_("The last game was lost."), {"review last": _("Review It")}))

    def _new_code(self, game: Game, rows: Sequence[Row]) -> str:
        """The plugin's fingerprint, unless these events have it."""
        code = self.registry.code(game).fingerprint
        return "" if code in changes.fingerprints(rows) else code

    def _publish(self, batch: Sequence[GameEvent], play: Play, bots: dict[int, Bot]) -> Table:
        game_id = names.new_id()
        self._stop_the_clock()
        self.bus.publish(game_id, batch, after=0)
        return self._table(game_id, play, bots)

    def _bots(self, play: Play) -> dict[int, Bot]:
        """Raises if one is not installed."""
        seats = enumerate(play.opening.seats, 1)
        return {seat: self.registry.bot(play.game.key, name) for seat, name in seats}

    def _table(self, game_id: str, play: Play, bots: dict[int, Bot]) -> Table:
        # The first player to have a name has taken over Guest's games.
        player = self.player if play.opening.player == names.GUEST else play.opening.player
        return Table(self.bus, game_id, play, self.history.players.shown(player), bots)

    def _stop_the_clock(self) -> None:
        if table := self.table:
            try:
                table.pause()
            except KibitzError as error:
                diagnostics.logger().warning("clock not logged", game_id=table.id, cause=str(error))

    def _show(self, table: Table | None) -> None:
        if old := self.table:
            old.changed = lambda before: None
        if table:
            table.changed = self._changed
        self.table = table
        self._changed(None)
        # A game of another kind is had back by choosing that kind, so it needs no word.
        same_kind = old and table and old.game.key == table.game.key and old.id != table.id
        if old and same_kind and _is_under_way(old):
            self._tell_of_leaving(old)

    def _changed(self, before: Play | None) -> None:
        self.searcher.cancel("deal")
        self.hints.reset()
        self.opponents.reset()
        self.solver.reset(self.table, same_game=before is not None)
        self.listener.changed(before)

    def _say(self, message: Message) -> None:
        self.listener.say(message)
