"""Checks the log against itself: its chain, its players, its games and the cache.

It only reads, in one pass.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import zip_longest

from msgspec.structs import asdict

from kibitz.core.audit import checks
from kibitz.core.audit.games import GameChecker
from kibitz.core.audit.report import Finding, Report
from kibitz.core.errors import KibitzError, LogError, Refused
from kibitz.core.history import cache, cache_tables
from kibitz.core.history.cache_tables import MALFORMED, CacheTables
from kibitz.core.history.players import Players
from kibitz.core.log import events, names
from kibitz.core.log.database import scratch
from kibitz.core.log.events import AnyEvent, Started
from kibitz.core.log.names import HOUSE
from kibitz.core.log.rows import Head, Row
from kibitz.core.log.store import Log
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _

_STRIDE = 2000
_LISTED = 100
_REBUILD = _("If you know why, `kibitz audit --rebuild` starts the cache afresh.")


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
    with log.snapshot(), closing(scratch()) as db:
        db.execute("BEGIN")
        stream = None if game_id is None else log.game_id(game_id)
        try:
            if stream:
                auditor.one_game(stream, CacheTables(db))
            else:
                auditor.everything(head, progress, CacheTables(db))
        except LogError as error:
            auditor.problem(str(error), None if stream else auditor.last.id + 1, stream)
    return auditor.report


class _Auditor:
    def __init__(self, log: Log, registry: Registry, found: Callable[[Finding], object]) -> None:
        self.log, self.found = log, found
        self.report = Report()
        self.last: Row | Head = Head()
        self._games = GameChecker(log, registry, self._tell)
        self._house_seq = 0

    def problem(self, reason: str, event: int | None = None, stream: str | None = None) -> None:
        self._tell(Finding("problem", event, None if stream == HOUSE else stream, reason))

    def everything(
        self, head: str | None, progress: Callable[[int, int], object], fresh: CacheTables
    ) -> None:
        kept, (total, self.report.head) = cache.stored(self.log.db), self.log.head()
        differences = list(self._compare(kept, fresh)) if kept and kept.head == Head() else []
        for row in self.log.rows():
            if event := self._read(row, self.last):
                if row.stream == HOUSE or row.seq == 1:
                    self._check_players(row, event, fresh.players)
                if row.stream != HOUSE:
                    self._games.check(row, event)
                fresh.absorb(row, event)
            self.last = row
            if head and str(row.hash).startswith(head):
                head = None
            if kept and row.id == kept.head.id and row.hash == kept.head.hash:
                differences = list(self._compare(kept, fresh))
            if not row.id % _STRIDE:
                progress(row.id, total)
        self._games.check_endings()
        if kept and (kept.lost or not self.log.has(kept.head)):
            lost = kept.lost or kept.head.id
            if lost > total:
                reason = _("The cache has seen an event {id}, which is gone: the log was cut.")
            else:
                reason = _("The cache has seen an event {id}, which has been replaced since.")
            self.problem(f"{reason.format(id=lost)} {_REBUILD}", min(lost, total + 1))
        if head:
            unseen = _("No event has the hash {hash}: the log was cut or rewritten since then.")
            self.problem(unseen.format(hash=head))
        # A changed event explains a cache that disagrees, so that would only be noise.
        for stream, reason in differences if self.report.ok else []:
            self.problem(f"{reason} {_REBUILD}", stream=stream)
        for fault in self.log.faults():
            self.problem(_("The file is damaged ({fault}). Restore a backup.", fault=fault))
        if not self.log.guarded():
            note = _("A trigger that keeps the log append-only is gone.")
            self._tell(Finding("note", None, None, note))

    def one_game(self, stream: str, fresh: CacheTables) -> None:
        kept, rows = cache.stored(self.log.db), list(self.log.rows_of(stream))
        for row in rows:
            before, after = self.log.row(row.id - 1), next(self.log.rows(row.id), None)
            if event := self._read(row, before or Head(max(0, row.id - 2))):
                self._games.check(row, event)
                if kept and row.id <= kept.head.id:
                    fresh.absorb(row, event)
            # Only the next event shows whether this one's hash was made again.
            broken = after and after.stream != stream and after.hash != after.hash_after(row.hash)
            if broken and self.report.ok:
                self.problem(_("The chain breaks just after it."), row.id, stream)
            self.report.head = row.hash
        self._games.check_endings()
        fresh.flush()
        for game in cache_tables.select(fresh.db) if self.report.ok else []:
            figures = "WHERE id = ? AND (last, status, moves, ms) = (?, ?, ?, ?)"
            values = stream, game.last, game.status, game.moves, game.ms
            if not list(cache_tables.rows(self.log.db, figures, *values)):
                self.problem(f"{_('The cache knows it otherwise.')} {_REBUILD}", stream=stream)

    def _tell(self, finding: Finding) -> None:
        self.report.cheats += finding.kind == "cheat"
        self.report.unverifiable += finding.kind == "unverifiable"
        self.report.failures += finding.kind == "problem"
        if finding.kind == "problem" and self.report.failures <= _LISTED:
            self.report.problems.append(finding)
        self.found(finding)

    def _read(self, row: Row, before: Row | Head) -> AnyEvent | None:
        """Checks one link of the chain."""
        self.report.events += 1
        self.report.games += row.seq == 1 and row.stream != HOUSE
        if row.id > before.id + 1:
            removed = _("It was removed: the log goes on at event {id}.", id=row.id)
            self.problem(removed, before.id + 1)
        elif row.id <= before.id or row.hash != row.hash_after(before.hash):
            edited = _(
                "Its hash is wrong: it was edited, moved or inserted, or the one before it was."
            )
            self.problem(edited, row.id, row.stream)
        try:
            return events.decode(row.kind, row.data)
        except ValueError as fault:
            self._house_seq += row.stream == HOUSE
            self._fail(row, Refused(_("Its data is malformed ({fault}).", fault=fault)))
            return None

    def _check_players(self, row: Row, event: AnyEvent, players: Players) -> None:
        """Checks a player's event, or that a game is that of a known player."""
        try:
            if row.stream == HOUSE:
                self._check_house(row, event, players)
            elif isinstance(event, Started) and not event.imported_as:
                checks.player(players, event.player)
        except (KibitzError, *MALFORMED) as error:
            self._fail(row, error)

    def _check_house(self, row: Row, event: AnyEvent, players: Players) -> None:
        due, self._house_seq = self._house_seq + 1, row.seq
        if row.seq != due:
            misplaced = _("It is number {seq} of the house, where {due} was due.")
            raise Refused(misplaced.format(seq=row.seq, due=due))
        if not isinstance(event, events.PlayerEvent):
            raise Refused(_("The house has no event called {kind!r}.", kind=row.kind))
        if isinstance(event, events.PlayerCreated):
            names.player_name(event.player)
        else:
            checks.player(players, event.player)
        if isinstance(event, events.Saved):
            saved = next(self.log.rows_of(event.stream, event.seq - 1), None)
            if saved is None or saved.seq != event.seq or saved.id > row.id:
                raise Refused(_("It saves a position that was never reached."))

    def _fail(self, row: Row, error: BaseException) -> None:
        if row.stream == HOUSE:
            self.problem(str(error), row.id)
        else:
            self._games.fail(row, error)

    def _compare(self, kept: cache.Stored, fresh: CacheTables) -> Iterator[tuple[str | None, str]]:
        """The first differences between the cache and a fresh replay of the same events."""
        fresh.flush()
        differs = _("The cache differs from a fresh replay in: {fields}.")
        if fields := _differing(asdict(kept.players), asdict(fresh.players)):
            yield None, differs.format(fields=fields)
        tables = (cache_tables.rows(db, "ORDER BY id") for db in (fresh.db, self.log.db))
        for ours, theirs in zip_longest(*tables):
            if not ours or not theirs or ours["id"] != theirs["id"]:
                yield None, _("The cache does not list the games that the log has.")
                return
            if fields := _differing(ours, theirs):
                yield ours["id"], differs.format(fields=fields)
                return


def _differing(one: dict[str, object], other: dict[str, object]) -> str:
    return ", ".join(name for name in one if one[name] != other[name])
