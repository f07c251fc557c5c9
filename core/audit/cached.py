"""Holds the cache against a fresh replay, and the log against what the cache has seen."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import zip_longest

from msgspec.structs import asdict

from kibitz.core.audit.report import Finding
from kibitz.core.history import cache, cache_tables
from kibitz.core.history.ledger import Ledger
from kibitz.core.log.damage import FAILURES, faults
from kibitz.core.log.rows import Head, Row
from kibitz.core.log.store import Log
from kibitz.core.text import _

_REBUILD = _("If you know why, `kibitz audit --rebuild` starts the cache afresh.")


class CacheChecker:
    def __init__(
        self, log: Log, fresh: Ledger, tell: Callable[[Finding], object], *, figures: bool
    ) -> None:
        self._log, self._fresh, self._tell, self._figures = log, fresh, tell, figures
        self._kept = cache.stored(log.db, edited_too=figures)
        self._head = self._kept.head if self._kept and figures else Head(-1)
        self._differences: list[tuple[str | None, str]] = []

    def has_seen(self, row: Row) -> bool:
        return row.id <= self._head.id

    def compare_at(self, event: Row | Head) -> None:
        """If the replay has now come as far as the cache, notes where they differ."""
        if event.id == self._head.id and event.hash == self._head.hash:
            with suppress(*FAILURES):
                self._differences = list(self._compare())

    def compare_game(self, stream: str) -> None:
        self._fresh.balance()
        for game in cache_tables.select(self._fresh.db):
            figures = "WHERE id = ? AND (seq, status, moves, ms, hints) = (?, ?, ?, ?, ?)"
            values = stream, game.seq, game.status, game.moves, game.ms, game.hints
            with suppress(*FAILURES):
                if not list(cache_tables.rows(self._log.db, figures, *values)):
                    self._problem(_("The cache knows it otherwise."), None, stream)

    def check_for_loss(self, length: int) -> None:
        if lost := cache.missing_from(self._log, self._log.db, edited_too=self._figures):
            if lost > length:
                reason = _("The cache has seen an event {id}, which is gone: the log was cut.")
            else:
                reason = _("The cache has seen an event {id}, which has been replaced since.")
            self._problem(reason.format(id=lost), min(lost, length + 1), None)

    def conclude(self) -> None:
        """Once the events are known to be sound, any damage to the file is the cache's."""
        if self._figures and faults(self._log.db):
            note = _(
                "The file is damaged, but only outside its events, so nothing is lost."
                " `kibitz audit --rebuild` mends it."
            )
            self._tell(Finding("note", None, None, note))
            return
        for stream, reason in self._differences:
            self._problem(reason, None, stream)

    def _problem(self, reason: str, event: int | None, stream: str | None) -> None:
        self._tell(Finding("problem", event, stream, f"{reason} {_REBUILD}"))

    def _compare(self) -> Iterator[tuple[str | None, str]]:
        """The first differences between the cache and a fresh replay of the same events."""
        assert self._kept
        self._fresh.balance()
        differs = _("The cache differs from a fresh replay in: {fields}.")
        if fields := _differing(asdict(self._kept.players), asdict(self._fresh.players)):
            yield None, differs.format(fields=fields)
        tables = (cache_tables.rows(db, "ORDER BY id") for db in (self._fresh.db, self._log.db))
        for ours, theirs in zip_longest(*tables):
            if not ours or not theirs or ours["id"] != theirs["id"]:
                yield None, _("The cache does not list the games that the log has.")
                return
            if fields := _differing(ours, theirs):
                yield ours["id"], differs.format(fields=fields)
                return


def _differing(one: dict[str, object], other: dict[str, object]) -> str:
    return ", ".join(name for name in one if one[name] != other[name])
