"""A game in play: its moves, undo and clock. Nothing changes here until it is in the log."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Literal

from msgspec.structs import replace

from kibitz.core.errors import LogError, PluginHung, Refused, Stale
from kibitz.core.game import PERSON, TABLE, Bot, Coach, Move
from kibitz.core.log import events
from kibitz.core.log.bus import Bus
from kibitz.core.log.events import GameEvent, Moved
from kibitz.core.log.rows import Head
from kibitz.core.options import Options
from kibitz.core.play.presenter import Presenter
from kibitz.core.play.state import Play, replay
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.bots import choice
from kibitz.core.scene import Action, MenuItem, Repeat
from kibitz.core.system import diagnostics
from kibitz.core.text import _

_LONGEST_STEP = 10_000
"""Moves in one step of undo, beyond which a repeat is taken to be endless."""
_EFFORT = 300
"""Positions to look at for a dead end, when the answer is wanted at once."""


class Draft:
    """Events that are checked one by one, to be logged all together or not at all."""

    def __init__(self, play: Play, ms: int) -> None:
        self.play, self._ms, self.moves = play, ms, 0
        self.events: list[GameEvent] = []

    def add(self, event: GameEvent) -> None:
        event = replace(event, ms=self._ms)
        before, self.play = self.play, self.play.after(event)
        self.events.append(self.play.stamp(event, before))
        if isinstance(event, Moved) and (outcome := self.play.outcome):
            self.add(events.Ended(outcome))

    def move(self, move: Move) -> None:
        """The person's. All after the first are one step of undo with it."""
        if self.play.turn != PERSON:
            last = self.play.step.move
            raise Refused(_("No move was made: after {move} it is not your turn.", move=last))
        self.add(Moved(move, joined=self.moves > 0))
        self.moves += 1

    def repeat(self, find: Callable[[Any], Move | None]) -> None:
        while self.play.turn == PERSON and (move := find(self.play.view)):
            if self.moves > _LONGEST_STEP:
                raise RuntimeError("a repeated move never ends")
            self.move(move)


class Table:
    """One stream of the log, open for play."""

    def __init__(
        self, bus: Bus, game_id: str, play: Play, player: str, bots: Mapping[int, Bot]
    ) -> None:
        self.id, self.play, self.game, self.bots = game_id, play, play.game, bots
        self.presenter, self.paused = Presenter(player, bots), False
        self.changed: Callable[[Play], object] = lambda before: None
        """Is told of each new position, whichever program made it."""
        self._bus, self._player = bus, player
        self._start_clock(play.ms)
        self._halted: int | None = None
        """Where the clock stands at a dead end, or while the log takes no move."""
        self._head: Head | None = None
        """The log's, when the table last caught up with it."""
        bus.rescue.keep(game_id)

    @property
    def ms(self) -> int:
        """The clock. It runs from the person's first move, and only while the game is open."""
        if not self.clock_runs:
            return self.play.ms
        if self._halted is not None:
            return max(self.play.ms, self._halted)
        return max(self.play.ms, int((time.monotonic() - self._zero) * 1000))

    @property
    def clock_runs(self) -> bool:
        return self.play.touched and not (self.paused or self.play.ended)

    def seat(self, name: str) -> None:
        """Shows the person by another name."""
        self.presenter = Presenter(name, self.bots)
        self.changed(self.play)

    # What the game's plugin says

    @property
    def coach(self) -> Coach[Any]:
        return self.game.coach(self.play.rules)

    def menu(self) -> list[tuple[MenuItem, Action | None]]:
        """The game's own menu items, with what each would do now."""
        view = self.play.view
        with blame(self.game.name):
            return [(item, item.action(view)) for item in self.game.menu]

    def stuck(self) -> bool:
        """Whether a solitaire is plainly at a dead end. A coach that fails stops nothing."""
        with blame(self.game.name, quietly=True):
            return self.play.solo and bool(self.coach.stuck(self.play.view, _EFFORT))
        return False

    def plays_open(self) -> bool:
        """Whether to ask before the game is left."""
        with suppress(PluginHung), blame(self.game.name, quietly=True):
            return not self.play.ended and self.coach.plays_open(self.play.view)
        return False

    def can_move(self, move: Move | Repeat) -> bool:
        if isinstance(move, str):
            return self.play.refusal(move) is None
        with blame(self.game.name):
            return self.play.turn == PERSON and move.next(self.play.view) is not None

    # Moves

    def move(self, move: Move | Repeat | Sequence[Move], *, solver: bool = False) -> None:
        """Makes the person's move, or several as one step of undo: all of them, or none.

        With `solver`, the log notes that the solver chose it.
        """
        if self.play.turn != PERSON:
            raise Refused(self.play.refusal(""))
        with self._draft(resume=True) as draft:
            if solver:
                draft.add(events.Helped("move"))
            if isinstance(move, Repeat):
                draft.repeat(move.next)
            else:
                for each in [move] if isinstance(move, str) else move:
                    draft.move(each)
            if not draft.moves:
                raise Refused(_("There is no such move to make now."))
            if self.play.options.get("autoplay") and not solver:
                draft.repeat(self.coach.automatic)

    def move_for_other(self, move: Move | None = None) -> None:
        """Makes the move of the table or bot whose turn it is, asking the bot if none is given."""
        seat, rules = self.play.turn, self.play.rules
        if seat is None or seat == PERSON:
            raise Refused(_("Nobody else is to move."))
        with self._draft() as draft:
            view = rules.view(self.play.step.state, seat)
            if move is None and seat == TABLE:
                move = rules.moves(view)[0]
            elif move is None:
                move = choice(self.bots[seat], rules, view)
            draft.add(Moved(move))

    def let_others_move(self) -> None:
        while self.play.turn not in (PERSON, None):
            with suppress(Stale):
                self.move_for_other()

    @property
    def can_undo(self) -> bool:
        return self._allows(self._undoing())

    @property
    def can_redo(self) -> bool:
        return self._allows(events.Redone())

    def undo(self) -> None:
        with self._draft(resume=True) as draft:
            draft.add(self._undoing())

    def redo(self) -> None:
        with self._draft(resume=True) as draft:
            draft.add(events.Redone())

    def back_to(self, count: int) -> None:
        """Undoes until no more than `count` moves stand."""
        if self.play.options["undo"] != "multiple":
            raise Refused(_("Going back needs multiple undo, which is in Preferences."))
        if self.play.step.count > count:
            with self._draft() as draft:
                while draft.play.step.count > count:
                    draft.add(events.Undone())

    def note_hint(self) -> None:
        """Logs that a hint is about to be given, unless this position has had one."""
        if self.catch_up():
            raise Stale
        if not self.play.hinted_here:
            with self._draft() as draft:
                draft.add(events.HINT)

    # Events that do not depend on the position

    def configure(self, options: Options) -> None:
        """Changes options that take effect at once."""
        now = self.play.options
        if changed := {name: value for name, value in options.items() if now.get(name) != value}:
            self._record(events.Configured(changed))

    def helped(self, given: Literal["move", "verdict"]) -> None:
        """Logs what the solver gave."""
        self._record(events.Helped(given))

    def pause(self) -> None:
        if not self.play.ended and not self.paused:
            self._record(events.Paused(self.play.blocked))
            self.paused = True

    def resume(self, code: str = "") -> None:
        """`code` is the plugin's fingerprint, if that is new to this game."""
        self._record(events.Resumed(code))
        self.paused = False
        self._start_clock(self.play.ms)

    def halt(self) -> None:
        """Stops the clock until something is logged. Unlike a pause, it hides no cards."""
        self._halted = self.ms

    def note_clock(self) -> None:
        """Logs the running clock, which otherwise only moves do."""
        if self.clock_runs:
            self._record(events.Resumed())

    def leave(self) -> None:
        """Ends an unfinished game: as won if only Finish is left, else as lost or abandoned."""
        self.catch_up()
        lost = False
        if self.play.touched and not self.play.ended:
            with suppress(PluginHung):
                if line := self._winning_finish():
                    self.move(line)
                else:
                    lost = self.stuck()
        self._record(events.Ended("lost" if lost else "abandoned"))

    def concede(self) -> None:
        """Ends a solitaire that is known to be at a dead end."""
        self._record(events.Ended("lost"))

    def catch_up(self) -> bool:
        """Takes in what other programs have added to this game, and says whether it changed."""
        play, head = self.play, self._bus.log.head()
        if fork := self._bus.rescue.renamed.pop(self.id, None):
            *_earlier, play = replay(self.game, self._bus.read(fork))
            self.id = fork
        elif head != self._head:
            newer = list(replay(self.game, self._bus.read(self.id, play.seq), play))
            play = newer[-1] if newer else play
        self._head = head
        return self._arrive(play)

    def _winning_finish(self) -> Sequence[Move]:
        """The moves of Finish, once they are seen to win. A coach that is wrong stops nothing."""
        trial = Draft(self.play, self.ms)
        with suppress(Refused), blame(self.game.name, quietly=True):
            line = list(self.coach.finish(self.play.view)) if self.play.turn == PERSON else []
            for move in line:
                trial.move(move)
            if trial.play.ended == "won":
                return line
        return ()

    def _undoing(self) -> GameEvent:
        """With single undo, a second one takes back the first."""
        return events.Redone() if self.play.undo_is_spent else events.Undone()

    def _allows(self, event: GameEvent) -> bool:
        with suppress(Refused):
            self.play.after(event)
            return True
        return False

    def _record(self, event: GameEvent) -> None:
        self.catch_up()
        if not self.play.ended:
            with self._draft() as draft:
                draft.add(event)
                if self.paused and not isinstance(event, events.Resumed) and draft.play.blocked:
                    # Only the newest event tells the log's readers of a dead end.
                    draft.add(events.Paused(blocked=True))

    @contextmanager
    def _draft(self, *, resume: bool = False) -> Iterator[Draft]:
        """Logs what the block adds, unless it raises. With `resume`, that ends a pause."""
        draft, resuming = Draft(self.play, self.ms), resume and self.paused
        with blame(self.game.name):
            if resuming:
                draft.add(events.Resumed())
            yield draft
        draft = self._publish(draft)
        if resuming:
            self.paused, self._halted = False, draft.play.ms
        if self._halted is not None:
            self._start_clock(self._halted)
            self._halted = None
        kinds = [events.KINDS[type(event)] for event in draft.events]
        diagnostics.note("logged", game_id=self.id, player=self._player, kinds=kinds)
        self._arrive(draft.play)

    def _publish(self, draft: Draft) -> Draft:
        """If another program has logged only its clock meanwhile, the events follow that."""
        while True:
            try:
                self._bus.publish(self.id, draft.events, after=self.play.seq)
                return draft
            except LogError:
                self._halted = self.ms
                raise
            except Stale:
                self._head = None
                if self.catch_up():
                    raise
            stale, draft = draft, Draft(self.play, self.ms)
            with blame(self.game.name):
                for event in stale.events:
                    if not draft.play.ended:
                        draft.add(event)

    def _arrive(self, play: Play) -> bool:
        if play.ms > self.ms or not self.play.touched:
            self._start_clock(play.ms)
        before, self.play = self.play, play
        if moved := not play.same_position(before):
            self.changed(before)
        return moved

    def _start_clock(self, ms: int) -> None:
        self._zero = time.monotonic() - ms / 1000
