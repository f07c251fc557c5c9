"""Checks the log against itself: its chain, its players, its games and the cache.

It only reads, in one pass, and goes on past what is damaged.
"""

from collections.abc import Callable, Iterable
from contextlib import closing, suppress

from kibitz.core.audit.cached import CacheChecker
from kibitz.core.audit.games import GameChecker
from kibitz.core.audit.house import HouseChecker
from kibitz.core.audit.report import Finding, Report
from kibitz.core.errors import LogDamaged, LogError, Refused
from kibitz.core.history import cache_tables
from kibitz.core.history.ledger import Ledger
from kibitz.core.log import events
from kibitz.core.log.chain import Chain
from kibitz.core.log.database import scratch
from kibitz.core.log.events import AnyEvent
from kibitz.core.log.names import HOUSE
from kibitz.core.log.reading import Reader
from kibitz.core.log.rows import Head, Row
from kibitz.core.log.store import Log
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _

Progress = Callable[[int, int], object]
"""Is told how many events are done, and of how many."""

_STRIDE = 2000
"""Events between two reports of progress."""
_LISTED = 100


def audit(
    log: Log,
    registry: Registry,
    game_id: str | None = None,
    *,
    head: str | None = None,
    figures: bool = True,
    found: Callable[[Finding], object] = lambda finding: None,
    progress: Progress = lambda done, total: None,
) -> Report:
    """Checks the log or one game. `head` is a hash, or its start, that the log must still hold.

    Without `figures`, the cache is asked only whether events have gone missing.
    """
    with log.snapshot(), closing(scratch()) as db:
        db.execute("BEGIN")
        stream = None if game_id is None else log.game_id(game_id)
        auditor = _Auditor(log, registry, found, Ledger(db), figures=figures)
        try:
            if stream:
                auditor.one_game(stream)
            else:
                auditor.everything(head, progress)
        except LogError as error:
            auditor.problem(str(error), stream=stream)
    return auditor.report


class _Auditor:
    def __init__(
        self,
        log: Log,
        registry: Registry,
        found: Callable[[Finding], object],
        fresh: Ledger,
        *,
        figures: bool,
    ) -> None:
        self.report = Report()
        self._log, self._found, self._fresh = log, found, fresh
        self._reader, self._affected = Reader(log), dict[str, None]()
        self._games = GameChecker(log, registry, self._tell)
        self._house = HouseChecker(log, fresh.players, self._tell)
        self._cache = CacheChecker(log, fresh, self._tell, figures=figures)

    def problem(self, reason: str, event: int | None = None, stream: str | None = None) -> None:
        self._tell(Finding("problem", event, None if stream == HOUSE else stream, reason))

    def everything(self, head: str | None, progress: Progress) -> None:
        chain, total = Chain(), self._reader.length
        self._cache.compare_at(Head())
        for row in self._reader.rows():
            self._note_missing(range(chain.last.id + 1, row.id), goes_on=row.id)
            if event := self._read(row, chain):
                self._house.check(row, event)
                if row.stream != HOUSE:
                    self._games.check(row, event)
                self._fresh.absorb(row, event)
            self.report.head = row.hash
            if head and row.hash.startswith(head):
                head = None
            self._cache.compare_at(row)
            if not row.id % _STRIDE:
                progress(row.id, total)
        if faults := self._log.faults():
            beyond = sorted(number for number in self._reader.streams if number > chain.last.id)
            self._note_unreadable(beyond)
            self._check_index()
        self._games.check_endings()
        self._cache.check_for_loss(chain.last.id)
        if head:
            unseen = _("No event has the hash {hash}: the log was cut or rewritten since then.")
            self.problem(unseen.format(hash=head))
        for fault in faults[:1]:
            self.problem(_("The file is damaged ({fault}).", fault=" ".join(fault.split())))
        # A changed event explains a cache that disagrees, so that would only be noise.
        if self.report.ok:
            self._cache.conclude()
        if not self._log.guarded():
            note = _("A trigger that keeps the log append-only is gone.")
            self._tell(Finding("note", None, None, note))

    def one_game(self, stream: str) -> None:
        chain = Chain()
        for row in list(self._log.rows_of(stream)):
            self._log.lead_up_to(row, chain)
            if chain.last.id < row.id - 1:
                self._tell(Finding("note", row.id, stream, _("The event before it is missing.")))
            if event := self._read(row, chain):
                self._games.check(row, event)
                if self._cache.has_seen(row):
                    self._fresh.absorb(row, event)
            # Only the next event shows whether this one's hash was made again.
            after = self._log.row_if_readable(row.id + 1)
            broken = after and after.stream != stream and after.hash != after.hash_after(row.hash)
            if broken and self.report.ok:
                self.problem(_("The chain breaks just after it."), row.id, stream)
            self.report.head = str(row.hash)
        self._games.check_endings()
        if self.report.ok:
            self._cache.compare_game(stream)

    def _tell(self, finding: Finding) -> None:
        report = self.report
        report.cheats += finding.kind == "cheat"
        report.unverifiable += finding.kind == "unverifiable"
        if finding.kind == "problem":
            report.failures += 1
            if report.failures <= _LISTED:
                report.problems.append(finding)
            if finding.game_id and finding.game_id not in self._affected:
                self._affected[finding.game_id] = None
                report.affected.append(finding.game_id)
        self._found(finding)

    def _read(self, row: Row, chain: Chain) -> AnyEvent | None:
        """Checks one link of the chain."""
        if chain.breaks_at(row):
            if not row.well_formed or self._reader.streams.get(row.id, row.stream) != row.stream:
                self._note_unreadable([row.id])
                return None
            edited = _(
                "Its hash is wrong: it was damaged, edited, moved or inserted,"
                " or the one before it was."
            )
            self.problem(edited, row.id, row.stream)
        self.report.events += 1
        self.report.games += row.seq == 1 and row.stream != HOUSE
        try:
            return events.decode(row.kind, row.data)
        except ValueError as fault:
            self._fail(row.id, row.stream, _("Its data is malformed ({fault}).", fault=fault))
            return None

    def _note_missing(self, numbers: range, goes_on: int) -> None:
        if not numbers:
            return
        streams = self._reader.streams
        if indexed := [number for number in numbers[: len(streams)] if number in streams]:
            self._note_unreadable(indexed)
        else:
            removed = _("It was removed: the log goes on at event {id}.", id=goes_on)
            self.problem(removed, numbers[0])

    def _note_unreadable(self, numbers: Iterable[int]) -> None:
        firsts: dict[str, int] = {}
        for number in numbers:
            firsts.setdefault(self._reader.streams.get(number, HOUSE), number)
        for stream, number in firsts.items():
            self._fail(number, stream, _("It cannot be read, as the file is damaged there."))

    def _check_index(self) -> None:
        """A game whose events are sound is still out of reach if the index has lost them."""
        self._fresh.balance()
        for game in cache_tables.select(self._fresh.db, "ORDER BY first"):
            found = 0
            with suppress(LogDamaged):
                found = len(self._log.stream(game.id))
            if found != game.seq and game.id not in self._affected:
                reason = _("Its events are sound, but the file’s index of them is damaged.")
                self._games.fail(None, game.id, Refused(reason))

    def _fail(self, event: int, stream: str, reason: str) -> None:
        if stream == HOUSE:
            self._house.lost_track()
            self.problem(reason, event)
        else:
            self._games.fail(event, stream, Refused(reason))
