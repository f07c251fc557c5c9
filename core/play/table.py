"""A game in play: its moves, undo and clock. Nothing changes here until it is in the log."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from kibitz.core.cards import plain
from kibitz.core.errors import LogError, PluginHung, Refused
from kibitz.core.game import PERSON, TABLE, Bot, Coach, Move
from kibitz.core.log.bus import Bus
from kibitz.core.log.events import Data, Entry, Kind
from kibitz.core.log.store import Stale
from kibitz.core.options import Options
from kibitz.core.play.state import Play, replay
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import choice
from kibitz.core.scene import Repeat
from kibitz.core.system import diagnostics

_LONGEST_STEP = 10_000
_EFFORT = 300


def spell(text: str, legal: Sequence[Move]) -> Move:
    """A typed move in proper notation: `10d > T3` is `TD>t3`."""
    text = re.sub(r" ?([>@]) ?", r"\1", " ".join(plain(text).lower().split()))
    listed = (move for move in legal if move.lower() == text)
    card = r"\b(?<![>@])[a2-9tjqk]?[cdhs]\b"
    return next(listed, re.sub(card, lambda match: match[0].upper(), text))


class Draft:
    """Events that are checked one by one, to be logged all together or not at all."""

    def __init__(self, play: Play, ms: int) -> None:
        self.play, self._ms = play, ms
        self.entries: list[Entry] = []

    def add(self, kind: str, data: Data | None = None) -> None:
        data = {**(data or {}), "ms": self._ms}
        before, self.play = self.play, self.play.after(kind, data)
        self.entries.append((kind, data | self.play.stamp(kind, before)))
        if kind == Kind.MOVED and (outcome := self.play.outcome):
            self.add(Kind.ENDED, {"reason": outcome})

    def repeat(self, find: Callable[[Any], Move | None]) -> None:
        while self.play.turn == PERSON and (move := find(self.play.view)):
            if len(self.entries) > _LONGEST_STEP:
                raise RuntimeError("a repeated move never ends")
            self.add(Kind.MOVED, {"move": move} | ({"joined": True} if self.entries else {}))


class Table:
    """One stream of the log, open for play."""

    def __init__(self, bus: Bus, game_id: str, play: Play, bots: Sequence[Bot] = ()) -> None:
        self.id, self.play, self.game = game_id, play, play.game
        self.bots = dict(enumerate(bots, 1))
        self.paused = False
        self._bus = bus
        self._zero = time.monotonic() - play.ms / 1000
        self._halted: int | None = None
        """Where the clock stands while the log takes no move."""
        self._head: tuple[int, str] | None = None
        """The log's, when the table last caught up with it."""
        bus.rescue.keep(game_id)

    @property
    def ms(self) -> int:
        """The clock. It runs from the person's first move, and only while the game is open."""
        if self.paused or self.play.ended or not self.play.touched:
            return self.play.ms
        if self._halted is not None:
            return max(self.play.ms, self._halted)
        return max(self.play.ms, int((time.monotonic() - self._zero) * 1000))

    @property
    def coach(self) -> Coach[Any]:
        return self.game.coach(self.play.rules)

    @property
    def status(self) -> str:
        """A game with no legal move left is lost, though undo can still revive it."""
        return self.play.ended or ("lost" if self._blocked else "playing")

    def legal(self) -> Sequence[Move]:
        with blame(self.game.name):
            return self.play.rules.moves(self.play.view) if self.play.turn == PERSON else []

    def refusal(self, move: Move) -> str | None:
        """Why the person cannot make this move now."""
        if self.play.turn != PERSON:
            return "The game is over." if self.play.ended else "Wait for your turn."
        with blame(self.game.name):
            return self.play.rules.refusal(self.play.view, move)

    def spell(self, text: str) -> Move:
        return spell(text, self.legal())

    def move(self, move: Move | Repeat | Sequence[Move], *, solver: bool = False) -> None:
        """Makes the person's move, or several as one step of undo. `solver` says who chose."""
        if self.play.turn != PERSON:
            raise Refused(self.refusal(""))
        if self.paused:
            self.resume()
        if solver:
            self.helped("move")
        moves = iter(() if isinstance(move, Repeat) else [move] if isinstance(move, str) else move)
        with self._draft() as draft:
            if move == "":
                raise Refused(self.refusal(""))
            draft.repeat(move.next if isinstance(move, Repeat) else lambda view: next(moves, None))
            if not draft.entries:
                raise Refused("There is no such move to make now.")
            if self.play.options.get("autoplay") and not solver:
                draft.repeat(self.coach.automatic)

    def move_for_other(self, move: Move | None = None) -> None:
        """Makes the move of the table or bot whose turn it is, asking the bot if none is given."""
        seat, rules = self.play.turn, self.play.rules
        if seat is None or seat == PERSON:
            raise Refused("Nobody else is to move.")
        with self._draft() as draft:
            view = rules.view(self.play.step.state, seat)
            if move is None and seat != TABLE:
                move = choice(self.bots[seat], rules, view)
            draft.add(Kind.MOVED, {"move": rules.moves(view)[0] if move is None else move})

    def let_others_move(self) -> None:
        while self.play.turn not in (PERSON, None):
            self.move_for_other()

    @property
    def can_undo(self) -> bool:
        return (self._rewindable and self.play.undone is not None) or self._undo_restores

    @property
    def can_redo(self) -> bool:
        return self._rewindable and self.play.redo is not None

    def undo(self) -> None:
        self._rewind(Kind.REDONE if self._undo_restores else Kind.UNDONE)

    def redo(self) -> None:
        self._rewind(Kind.REDONE)

    def back_to(self, count: int) -> None:
        """Undoes until no more than `count` moves stand."""
        if self.play.options["undo"] != "multiple":
            raise Refused("Going back needs multiple undo, which is in Preferences.")
        if self.play.step.count > count:
            with self._draft() as draft:
                while draft.play.step.count > count:
                    draft.add(Kind.UNDONE)

    def configure(self, options: Options) -> None:
        """Changes options that take effect at once."""
        changed = {
            name: value for name, value in options.items() if self.play.options.get(name) != value
        }
        if changed and not self.play.ended:
            self._record(Kind.CONFIGURED, {"options": changed})

    def helped(self, with_: str) -> None:
        """Logs that the solver gave a `move` or a `verdict`."""
        if not self.play.ended:
            self._record(Kind.HELPED, {"with": with_})

    def pause(self) -> None:
        if not self.play.ended and not self.paused:
            self._record(Kind.PAUSED, {"blocked": True} if self._blocked else {})
            self.paused = True

    def resume(self) -> None:
        if not self.play.ended:
            self._record(Kind.RESUMED)
        self.paused, self._zero = False, time.monotonic() - self.play.ms / 1000

    def note_clock(self) -> None:
        """Logs the running clock, which otherwise only moves do."""
        if self.play.touched and not self.paused:
            self._record(Kind.RESUMED)

    def leave(self) -> None:
        """Ends an unfinished game: as lost at a dead end, else as abandoned."""
        self.catch_up()
        if not self.play.ended:
            stuck = False
            with suppress(PluginHung), blame(self.game.name, quietly=True):
                stuck = bool(
                    self.play.solo
                    and self.play.touched
                    and self.coach.stuck(self.play.view, _EFFORT)
                )
            self._record(Kind.ENDED, {"reason": "lost" if stuck else "abandoned"})

    def catch_up(self) -> bool:
        """Takes in what other programs have added to this game, and says whether it changed."""
        before, head = self.play, self._bus.log.head()
        if fork := self._bus.rescue.renamed.pop(self.id, None):
            self.id = fork
            *_, self.play = replay(self.game, self._bus.read(fork))
        elif head != self._head:
            for play in replay(self.game, self._bus.read(self.id, before.seq), before):
                self._arrive(play)
        self._head = head
        return (before.step, before.ended, before.rules) != (
            self.play.step,
            self.play.ended,
            self.play.rules,
        )

    @property
    def _blocked(self) -> bool:
        return self.play.turn == PERSON and not self.legal()

    @property
    def _rewindable(self) -> bool:
        return not self.play.ended and self.play.options["undo"] != "off"

    @property
    def _undo_restores(self) -> bool:
        return self._rewindable and self.play.options["undo"] == "single" and self.play.just_undone

    def _rewind(self, kind: str) -> None:
        if self.play.options["undo"] == "off":
            raise Refused("Undo is turned off. It is in Preferences, or `-o undo=multiple`.")
        with self._draft() as draft:
            draft.add(kind)

    def _record(self, kind: str, data: Data | None = None) -> None:
        """Logs an event that does not depend on the position."""
        self.catch_up()
        if not self.play.ended:
            with self._draft() as draft:
                draft.add(kind, data)

    @contextmanager
    def _draft(self) -> Iterator[Draft]:
        draft = Draft(self.play, self.ms)
        with blame(self.game.name):
            yield draft
        while True:
            try:
                self._bus.publish(self.id, draft.entries, after=self.play.seq)
                break
            except LogError:
                self._halted = self.ms
                raise
            except Stale:
                # A move made against an old position is not tried again.
                self._head = None
                if self.catch_up():
                    raise
                entries, draft = draft.entries, Draft(self.play, self.ms)
                with blame(self.game.name):
                    for kind, data in entries:
                        if not draft.play.ended:
                            draft.add(kind, {key: data[key] for key in data if key != "flags"})
        if self._halted is not None:
            self._zero, self._halted = time.monotonic() - self._halted / 1000, None
        self._arrive(draft.play)
        diagnostics.note(
            "logged",
            game_id=self.id,
            player=self.play.opening["player"],
            kinds=[kind for kind, _ in draft.entries],
        )

    def _arrive(self, play: Play) -> None:
        if play.ms > self.ms or not self.play.touched:
            self._zero = time.monotonic() - play.ms / 1000
        self.play = play
