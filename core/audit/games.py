"""Follows every game of a log through its checks, with a bounded number of them in memory."""

from collections.abc import Callable
from contextlib import suppress

from kibitz.core.audit import changes, checks
from kibitz.core.audit.report import Finding
from kibitz.core.errors import FAULTS, KibitzError, LogDamaged, PluginError, Refused
from kibitz.core.log.events import AnyEvent, Flag, GameEvent, Started
from kibitz.core.log.rows import Row
from kibitz.core.log.store import Log
from kibitz.core.play.rulebook import Rulebook
from kibitz.core.play.state import Play, replay
from kibitz.core.plugins.registry import Registry
from kibitz.core.plugins.timelimit import Limit
from kibitz.core.text import _

_OPEN_GAMES = 50


class GameChecker:
    def __init__(self, log: Log, registry: Registry, tell: Callable[[Finding], object]) -> None:
        self._log, self._game, self._tell = log, Rulebook(registry).game, tell
        self._registry = registry
        self._plays: dict[str, Play] = {}
        self._skipped: set[str] = set()
        self._failed: set[str] = set()

    def check(self, row: Row, event: AnyEvent) -> None:
        if row.stream in self._skipped:
            return
        try:
            before = self._plays.pop(row.stream, None) or self._recall(row)
            if row.seq != (due := before.seq + 1 if before else 1):
                misplaced = _("It is number {seq} of its game, where {due} was due.")
                raise checks.Impossible(misplaced.format(seq=row.seq, due=due))
            if before and isinstance(event, GameEvent):
                with Limit(before.game.name):
                    play: Play | None = checks.step(before, event)
            else:
                play = self._start(row, event)
        except FAULTS as error:
            self._disagree(row.id, row.stream, error)
            return
        if play and before and Flag.CHEATED in play.flags and Flag.CHEATED not in before.flags:
            cheat = _("{player} needed a cheat for the move {move}.")
            reason = cheat.format(player=play.opening.player, move=play.step.move)
            self._tell(Finding("cheat", row.id, row.stream, reason))
        if play and not play.ended:
            self._plays[row.stream] = play
            if len(self._plays) > _OPEN_GAMES:
                del self._plays[next(iter(self._plays))]

    def fail(self, event: int | None, stream: str, error: BaseException) -> None:
        """Reports a game's first fault. What follows in it cannot be judged."""
        reason = str(error)
        if not isinstance(error, KibitzError):
            reason = _("It cannot be replayed ({cause}).", cause=f"{type(error).__name__}: {error}")
        if stream not in self._failed:
            self._tell(Finding("problem", event, stream, reason))
        self._failed.add(stream)
        self._skipped.add(stream)
        self._plays.pop(stream, None)

    def check_endings(self) -> None:
        for stream, play in list(self._plays.items()):
            if play.outcome:
                missing = Refused(_("The game is over, but its ending is missing."))
                self._disagree(None, stream, missing)

    def _disagree(self, event: int | None, stream: str, error: BaseException) -> None:
        """The log and the rules differ. That is the log's fault unless the rules have changed."""
        rows = []
        with suppress(LogDamaged):
            rows = [row for row in self._log.rows_of(stream) if event is None or row.id <= event]
        if reason := changes.explanation(self._registry, rows, error):
            self._skipped.add(stream)
            self._tell(Finding("unverifiable", event, stream, reason))
        else:
            self.fail(event, stream, error)

    def _start(self, row: Row, opening: AnyEvent) -> Play | None:
        if not isinstance(opening, Started):
            raise checks.Impossible(_("A game must begin with its deal."))
        # Damage to either game is told of where it is.
        try:
            with suppress(LogDamaged):
                checks.relatives(row.stream, opening, self._log.stream)
        except Refused as unfaithful:
            raise checks.Impossible(str(unfaithful)) from None
        try:
            game = self._game(opening)
        except PluginError as error:
            self._skipped.add(row.stream)
            self._tell(Finding("unverifiable", row.id, row.stream, str(error)))
            return None
        with Limit(game.name):
            return checks.start(game, opening)

    def _recall(self, row: Row) -> Play | None:
        """A game that is no longer in memory, as it stood before this event."""
        rows = self._log.rows_of(row.stream) if row.seq > 1 else ()
        earlier = [past for past in rows if past.id < row.id]
        if earlier and isinstance(opening := earlier[0].decode(), Started):
            return list(replay(self._game(opening), earlier))[-1]
        return None
