"""Checks the log against itself: its chain, every game under its rules, and the cache.

It only reads, in one pass, and keeps a bounded number of games in memory.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from kibitz.core.audit import checks
from kibitz.core.errors import FAULTS, KibitzError, LogError, PluginError, Refused
from kibitz.core.game import Game, Rules
from kibitz.core.history import cache, cache_tables
from kibitz.core.history.summary import Summary
from kibitz.core.log.database import scratch
from kibitz.core.log.events import HOUSE, Event, Flag, Kind
from kibitz.core.log.store import Log, Row, decode, link
from kibitz.core.options import Options
from kibitz.core.play.state import Play
from kibitz.core.plugins.registry import Registry
from kibitz.core.plugins.timelimit import Limit

_OPEN_GAMES = 50
_STRIDE = 2000
_LISTED = 100
_REBUILD = "If you know why, `kibitz audit --rebuild` starts the cache afresh."
_Sort = Literal["problem", "unverifiable", "cheat", "note"]


class Finding(NamedTuple):
    kind: _Sort
    """Only a problem fails the audit."""
    event: int | None
    game_id: str | None
    reason: str


@dataclass
class Report:
    events: int = 0
    games: int = 0
    cheats: int = 0
    unverifiable: int = 0
    failures: int = 0
    problems: list[Finding] = field(default_factory=list)
    """The first hundred failures, in the order of the log."""
    head: str = ""

    @property
    def ok(self) -> bool:
        return not self.failures


def audit(
    log: Log,
    registry: Registry,
    game_id: str | None = None,
    *,
    head: str | None = None,
    found: Callable[[Finding], object] = lambda finding: None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Report:
    """Checks the log or one game. `head` is a hash, or its start, that the log must still hold."""
    auditor = _Auditor(log, registry, found)
    with log.snapshot():
        stream = None if game_id is None else log.game_id(game_id)
        try:
            if stream:
                auditor.one_game(stream)
            else:
                auditor.everything(head, progress)
        except LogError as error:
            auditor.tell("problem", None if stream else auditor.last[0] + 1, stream, str(error))
    return auditor.report


class _Auditor:
    def __init__(self, log: Log, registry: Registry, found: Callable[[Finding], object]) -> None:
        self.log, self.registry, self.found = log, registry, found
        self.report, self.last = Report(), (0, "")
        self._plays: dict[str, Play] = {}
        self._games: dict[tuple[str, int], Game] = {}
        self._skipped: set[str] = set()
        self._house_seq = 0

    def tell(self, kind: _Sort, event: int | None, stream: str | None, reason: str) -> None:
        finding, report = (
            Finding(kind, event, None if stream == HOUSE else stream, reason),
            self.report,
        )
        report.cheats += kind == "cheat"
        report.unverifiable += kind == "unverifiable"
        report.failures += kind == "problem"
        if kind == "problem" and report.failures <= _LISTED:
            report.problems.append(finding)
        self.found(finding)

    def everything(self, head: str | None, progress: Callable[[int, int], object]) -> None:
        kept, (total, self.report.head) = cache.stored(self.log.db), self.log.head()
        mark = kept.head[0] if kept else None
        witnessed = mark == 0
        with closing(scratch()) as db:
            db.execute("BEGIN")
            fresh = cache_tables.CacheTables(db)
            late = list(self._compare(kept, fresh)) if kept and witnessed else []
            for row in self.log.rows():
                if event := self._read(row, self.last):
                    if event.stream == HOUSE or event.seq == 1:
                        self._check_house(event, fresh)
                    if event.stream != HOUSE:
                        self._replay(event)
                    fresh.absorb(event)
                self.last = row[0], row[6]
                if head and str(row[6]).startswith(head):
                    head = None
                if kept and row[0] == mark and (witnessed := self.last == kept.head):
                    late = list(self._compare(kept, fresh))
                if not row[0] % _STRIDE:
                    progress(row[0], total)
        self._check_endings()
        if kept and (kept.lost or not witnessed):
            lost = kept.lost or kept.head[0]
            what = "is gone: the log was cut" if lost > total else "has been replaced since"
            reason = f"The cache has seen an event {lost}, which {what}. {_REBUILD}"
            self.tell("problem", min(lost, total + 1), None, reason)
        if head:
            reason = f"No event has the hash {head}: the log was cut or rewritten since then."
            self.tell("problem", None, None, reason)
        # A changed event explains a cache that disagrees, so that would only be noise.
        for stream, reason in [] if self.report.failures else late:
            self.tell("problem", None, stream, f"{reason} {_REBUILD}")
        for fault in self.log.faults():
            self.tell("problem", None, None, f"The file is damaged ({fault}). Restore a backup.")
        if not self.log.guarded():
            self.tell("note", None, None, "A trigger that keeps the log append-only is gone.")

    def one_game(self, stream: str) -> None:
        kept, summary = cache.stored(self.log.db), None
        rows = list(self.log.rows_of(stream))
        ids = {row[0] for row in rows}
        for row in rows:
            before = self.log.row(row[0] - 1)
            if event := self._read(
                row, (before[0], before[6]) if before else (max(0, row[0] - 2), "")
            ):
                self._replay(event)
                if self.report.ok and kept and row[0] <= kept.head[0]:
                    try:
                        summary = summary or Summary.opened_by(event)
                        summary.absorb(event)
                    except cache_tables.MALFORMED:
                        self.tell("problem", row[0], stream, "Its data is malformed.")
            # Only the next event shows whether this one's hash was made again.
            after = None if row[0] + 1 in ids else next(self.log.rows(row[0]), None)
            if after and self.report.ok and after[6] != link(row[6], after):
                self.tell("problem", row[0], stream, "The chain breaks just after it.")
            self.report.head = row[6]
        self._check_endings()
        if summary and self.report.ok:
            figures = "WHERE id = ? AND (last, status, moves, ms) = (?, ?, ?, ?)"
            values = stream, summary.last, summary.status, summary.moves, summary.ms
            if not list(cache_tables.rows(self.log.db, figures, *values)):
                self.tell("problem", None, stream, f"The cache knows it otherwise. {_REBUILD}")

    def _read(self, row: Row, before: tuple[int, str]) -> Event | None:
        """Checks one link of the chain."""
        self.report.events += 1
        if row[0] > before[0] + 1:
            self.tell(
                "problem",
                before[0] + 1,
                None,
                f"It was removed: the log goes on at event {row[0]}.",
            )
        elif row[0] <= before[0] or row[6] != link(before[1], row):
            reason = (
                "Its hash is wrong: it was edited, moved or inserted, or the one before it was."
            )
            self.tell("problem", row[0], row[1], reason)
        try:
            return decode(row)
        except LogError:
            self._fail(row[0], row[1], "Its data is not a JSON object.")
            return None

    def _replay(self, event: Event) -> None:
        stream = event.stream
        if stream in self._skipped:
            return
        try:
            before = self._plays.pop(stream, None) or self._recall(event)
            if event.seq != (due := before.seq + 1 if before else 1):
                raise Refused(f"It is number {event.seq} of its game, where {due} was due.")
            if before:
                with Limit(before.game.name):
                    play: Play | None = checks.step(before, event.kind, event.data)
            else:
                play = self._start(event)
        except FAULTS as error:
            self._fail(event.id, stream, _reason(error))
            return
        if play is None:
            return
        if before and play.flags is not before.flags and Flag.CHEATED in play.flags - before.flags:
            reason = f"{play.opening['player']} needed a cheat for the move {play.step.move}."
            self.tell("cheat", event.id, stream, reason)
        if not play.ended:
            self._plays[stream] = play
            if len(self._plays) > _OPEN_GAMES:
                del self._plays[next(iter(self._plays))]

    def _start(self, event: Event) -> Play | None:
        if event.kind != Kind.STARTED:
            raise Refused("A game must begin with its deal.")
        self.report.games += 1
        if "parent" in event.data:
            checks.fork(self.log.stream(event.stream), self.log.stream(event.data["parent"]))
        try:
            game = self._game(event)
        except PluginError as error:
            self._skipped.add(event.stream)
            self.tell("unverifiable", event.id, event.stream, str(error))
            return None
        with Limit(game.name):
            return checks.start(game, event.data)

    def _game(self, started: Event) -> Game:
        name, version = started.data["game"], int(started.data["version"])
        if (name, version) not in self._games:
            self._games[name, version] = _thrifty(self.registry.game(name, version))
        return self._games[name, version]

    def _recall(self, event: Event) -> Play | None:
        """A game that is no longer in memory, as it stood before this event."""
        play = None
        for row in self.log.rows_of(event.stream):
            if row[0] >= event.id:
                break
            past = decode(row)
            play = (
                play.after(past.kind, past.data)
                if play
                else Play.start(self._game(past), past.data)
            )
        return play

    def _check_house(self, event: Event, fresh: cache_tables.CacheTables) -> None:
        """Checks a house event, or that a game is that of a known player."""
        data = event.data
        try:
            if event.stream != HOUSE:
                if "parent" in data or "origin" not in data:
                    checks.player(fresh.house, data["player"])
                return
            due, self._house_seq = self._house_seq + 1, event.seq
            if event.seq != due:
                raise Refused(f"It is number {event.seq} of the house, where {due} was due.")
            checks.house_event(fresh.house, event.kind, data)
            if event.kind == Kind.SAVED:
                row = next(self.log.rows_of(data["stream"], data["seq"] - 1), None)
                if row is None or row[2] != data["seq"] or row[0] > event.id:
                    raise Refused("It saves a position that was never reached.")
        except (KibitzError, *cache_tables.MALFORMED) as error:
            self._fail(event.id, event.stream, _reason(error))

    def _check_endings(self) -> None:
        for stream, play in self._plays.items():
            if play.outcome:
                self.tell("problem", None, stream, "The game is over, but its ending is missing.")

    def _compare(
        self, kept: cache.Stored, fresh: cache_tables.CacheTables
    ) -> Iterator[tuple[str | None, str]]:
        """The first differences between the cache and a fresh fold of the same events."""
        fresh.flush()
        for name, value in vars(fresh.house).items():
            if getattr(kept.house, name) != value:
                yield None, f"The cache's {name.replace('_', ' ')} are not those of a fresh replay."
        tables = (cache_tables.rows(db, "ORDER BY id") for db in (fresh.db, self.log.db))
        for ours, theirs in zip_longest(*tables):
            if not ours or not theirs or ours[0] != theirs[0]:
                yield None, "The cache does not list the games that the log has."
                return
            if ours != theirs:
                columns = ", ".join(cache_tables.differences(ours, theirs))
                yield ours[0], f"The cache differs from a fresh replay in: {columns}."
                return

    def _fail(self, event: int, stream: str, reason: str) -> None:
        """Reports a game's first fault. What follows in it cannot be judged."""
        if stream not in self._skipped:
            self.tell("problem", event, stream, reason)
        if stream != HOUSE:
            self._skipped.add(stream)
            self._plays.pop(stream, None)


def _thrifty(game: Game) -> Game:
    """Rules are pure, so the games with the same options can share them."""
    made: dict[str, Rules[Any, Any]] = {}

    def rules(options: Options) -> Rules[Any, Any]:
        if (key := repr(options)) not in made:
            if len(made) >= _OPEN_GAMES:
                made.clear()
            made[key] = game.rules(options)
        return made[key]

    return replace(game, rules=rules)


def _reason(error: BaseException) -> str:
    if isinstance(error, KibitzError):
        return str(error)
    return f"It cannot be replayed ({type(error).__name__}: {error})."
