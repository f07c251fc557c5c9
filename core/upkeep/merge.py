"""Makes another log's games, players and saves one's own.

Events are only appended. Each takes its moment along, by which statistics put it in its place.
"""

import time
from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from kibitz.core.audit import checks
from kibitz.core.audit.auditor import Progress, audit
from kibitz.core.errors import KibitzError
from kibitz.core.history import roster
from kibitz.core.history.cache import Cache
from kibitz.core.history.cache_tables import select
from kibitz.core.history.ledger import Ledger
from kibitz.core.history.players import Players
from kibitz.core.history.summary import Summary
from kibitz.core.log import events, names
from kibitz.core.log.database import scratch
from kibitz.core.log.events import PlayerEvent
from kibitz.core.log.names import GUEST, HOUSE
from kibitz.core.log.new_files import demand_file
from kibitz.core.log.rows import Entry, Row
from kibitz.core.log.store import Log
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _

_DAY = 24 * 60 * 60


class Unsound(KibitzError):
    """The other log did not pass its audit."""


@dataclass
class Outcome:
    new: int = 0
    continued: int = 0
    """Games that were played further there."""
    parted: int = 0
    """Games that went on differently there."""
    players: int = 0
    saves: int = 0
    events: int = 0
    losses: int = 0
    """What salvage had lost or left out there, of which this log has now heard."""
    clock_ahead: bool = False
    """One of the logs has an event from the future, after which times no longer order it."""
    namesakes: list[str] = field(default_factory=list)
    """The longer names of players who have come to share one with another."""

    @property
    def added(self) -> int:
        return self.new + self.continued + self.parted


def merge(file: Path, into: Path, registry: Registry, progress: Progress) -> Outcome:
    """All or nothing. The other log is audited first, and only read."""
    demand_file(file)
    if into.exists() and file.samefile(into):
        raise KibitzError(_("{file} is this log itself. Name the other one.", file=file))
    with closing(Log(file, "spare")) as other, other.snapshot(), closing(scratch()) as db:
        _demand_sound(other, registry, lambda done, total: progress(done // 2, total))
        db.execute("BEGIN")
        source = _Source(other, Ledger(db))
        with closing(Log(into)) as log:
            return _Merge(source, Cache(log)).run(progress)


def _demand_sound(other: Log, registry: Registry, progress: Progress) -> None:
    report = audit(other, registry, figures=False, progress=progress)
    if not report.ok:
        unsound = _(
            "Nothing was merged, as {file} does not pass its audit. `kibitz --db FILE audit` says"
            " why, and `kibitz salvage` makes a copy of it that passes."
        )
        raise Unsound(unsound.format(file=other.path))


class _Source:
    """The other log, with what it adds up to."""

    def __init__(self, log: Log, ledger: Ledger) -> None:
        self.log, self.players, self._db = log, ledger.players, ledger.db
        self._moments = array("q", [0])
        self._moments.extend(map(ledger.absorb, log.rows()))
        ledger.balance()

    def summary(self, stream: str) -> Summary:
        return select(self._db, "WHERE id = ?", stream)[0]

    def entry(self, row: Row, event: events.AnyEvent | None = None) -> Entry:
        return Entry.of(replace(event or row.decode(), moment=self._moments[row.id]), row.at)


class _Line(NamedTuple):
    """A stream of this log."""

    id: str
    root: str


class _Merge:
    def __init__(self, source: _Source, cache: Cache) -> None:
        self._source, self._cache, self._log = source, cache, cache.log
        self._outcome = Outcome()
        self._lines: dict[tuple[str, str], list[_Line]] = {}
        """By birth, oldest first."""
        self._places: dict[str, _Line] = {}
        """For each stream there, one here that has all of its events."""
        self._with_news: set[tuple[str, str]] = set()
        self._claims: list[tuple[int, str, str]] = []
        """For each game that a player took over there: when, who, and its stream here."""

    def run(self, progress: Progress) -> Outcome:
        log, theirs, outcome = self._log, self._source.players, self._outcome
        known = {game.id: game for game in self._cache.select()}
        ours = self._cache.players
        clashing = ours.clashing
        if log.file.damaged:
            raise log.file.damage()
        with log.taking_in():
            start = log.head().id
            self._to_house(self._newcomers(ours, theirs))
            self._to_house(_renamings_and_retirements(ours, theirs))
            self._add_games(progress)
            self._to_house(self._inheritances(known))
            self._to_house(self._saves(ours, theirs))
            self._to_house(_clearings(ours, theirs))
            self._to_house(self._salvages())
            if count := log.head().id - start:
                outcome.events, head = count, self._source.log.head().hash
                self._to_house([events.Merged(GUEST, count, head)])
        self._count_games(known)
        now = self._cache.players
        outcome.namesakes = sorted(now.names[player] for player in now.clashing - clashing)
        outcome.clock_ahead = max(ours.latest, theirs.latest) / 10**6 > time.time() + _DAY
        return outcome

    def _count_games(self, known: dict[str, Summary]) -> None:
        listed = {game.id for game in self._cache.select() if game.listed}
        for birth in self._with_news:
            ids = [line.id for line in self._lines[birth]]
            before = sum(known[name].listed for name in ids if name in known)
            after = len(listed.intersection(ids))
            if after and not before:
                self._outcome.new += 1
            elif after > before:
                self._outcome.parted += 1
            elif after:
                self._outcome.continued += 1

    # Games

    def _add_games(self, progress: Progress) -> None:
        for row in self._log.openings():
            opening = row.opening()
            lines = self._lines.setdefault(checks.birth(row.stream, opening), [])
            lines.append(_Line(row.stream, opening.root or row.stream))
        other, done = self._source.log, 0
        total = other.head().id
        for first in other.openings():
            rows = other.stream(first.stream)
            self._add_game(rows, self._source.summary(first.stream))
            done += len(rows)
            progress((total + done) // 2, total)

    def _add_game(self, rows: list[Row], game: Summary) -> None:
        opening = rows[0].opening()
        birth = checks.birth(game.id, opening)
        lines = self._lines.setdefault(birth, [])
        ours = {line: self._log.stream(line.id) for line in lines}
        # The same record may have been imported into both logs, at different times.
        timed = not opening.imported_as
        shared = {line: _shared(ours[line], rows, at_the_same_times=timed) for line in lines}
        with_all = [line for line in lines if shared[line] == len(rows)]
        behind = [line for line in lines if shared[line] == len(ours[line])]
        if game.acted > max(shared.values(), default=0):
            self._with_news.add(birth)
        if with_all:
            place = with_all[0]
        elif behind:
            place = max(behind, key=shared.__getitem__)
            self._log.insert(place.id, map(self._source.entry, rows[shared[place] :]))
        else:
            place = self._add_line(rows, {} if opening.imported_as else shared)
            lines.append(place)
        self._places[game.id] = place
        if game.claimed:
            self._claims.append((game.claimed, game.player, lines[0].id))

    def _add_line(self, rows: list[Row], shared: dict[_Line, int]) -> _Line:
        theirs = rows[0].opening()
        born, stream = theirs.was or rows[0].stream, rows[0].stream
        while next(self._log.rows_of(stream), None):
            stream = names.new_id()
        opening = theirs.unrelated()
        if stream != born and not theirs.imported_as:
            opening = replace(opening, was=born)
        if theirs.parent:
            parent = self._places[theirs.parent]
            opening = replace(opening, parent=parent.id, at_seq=theirs.at_seq, root=parent.root)
        if shared:
            shares = {line.id: count for line, count in shared.items()}
            opening = replace(opening, shares=shares, root=next(iter(shared)).root)
        first = self._source.entry(rows[0], opening)
        self._log.insert(stream, [first, *map(self._source.entry, rows[1:])])
        return _Line(stream, opening.root or stream)

    # The house

    def _to_house(self, batch: Iterable[PlayerEvent | Entry]) -> None:
        self._log.insert(HOUSE, [new if isinstance(new, Entry) else Entry.of(new) for new in batch])

    def _newcomers(self, ours: Players, theirs: Players) -> Iterator[PlayerEvent]:
        """Preferences belong to a computer, so only a player who has none here brings any."""
        for player, name in theirs.logged.items():
            if player not in ours.names:
                self._outcome.players += 1
                yield events.PlayerCreated(name, moment=theirs.created[player])
            if not ours.preferences.get(player):
                for game, values in theirs.preferences.get(player, {}).items():
                    yield events.PreferencesSet(ours.logged.get(player, name), game, values)

    def _inheritances(self, known: dict[str, Summary]) -> Iterator[PlayerEvent]:
        for (moment, heir), claims in groupby(sorted(set(self._claims)), lambda claim: claim[:2]):
            due = tuple(
                stream
                for _moment, _heir, stream in claims
                if stream not in known or known[stream].would_go_to(heir, moment)
            )
            if due:
                name = self._cache.players.logged.get(heir, self._source.players.logged[heir])
                yield events.Inherited(name, due, moment=moment)

    def _saves(self, ours: Players, theirs: Players) -> Iterator[PlayerEvent | Entry]:
        for player, name in theirs.logged.items():
            deleted = theirs.saves_deleted.get(player, {})
            for title, moment in _later(deleted, ours.saves_deleted.get(player, {})):
                yield events.SaveDeleted(name, title, moment=moment)
            for save in theirs.saves.get(player, {}).values():
                if ours.would_keep(player, save):
                    self._outcome.saves += 1
                    place = self._places[save.stream].id, save.seq
                    saved = events.Saved(name, save.name, save.game, *place, moment=save.moment)
                    yield Entry.of(saved, save.at)

    def _salvages(self) -> Iterator[Entry]:
        """What is in doubt there is in doubt here."""
        known = {event.lost for _row, event in _salvaged(self._log)}
        for row, event in _salvaged(self._source.log):
            if event.lost and event.lost not in known:
                known.add(event.lost)
                self._outcome.losses += len(event.lost)
                yield self._source.entry(row)


def _salvaged(log: Log) -> list[tuple[Row, events.Salvaged]]:
    house = ((row, row.decode()) for row in log.rows_of(HOUSE))
    return [(row, event) for row, event in house if isinstance(event, events.Salvaged)]


def _renamings_and_retirements(ours: Players, theirs: Players) -> Iterator[PlayerEvent]:
    for player, facts in theirs.facts.items():
        name = ours.logged.get(player, theirs.logged[player])
        for fact, (moment, value) in facts.items():
            if ours.is_news(player, fact, moment, value):
                yield roster.change(name, fact, value, moment)


def _clearings(ours: Players, theirs: Players) -> Iterator[PlayerEvent]:
    for player, markers in theirs.stats_cleared.items():
        for game, moment in _later(markers, ours.stats_cleared.get(player, {})):
            yield events.StatsCleared(theirs.logged[player], game, moment=moment)
    for game, moment in _later(theirs.times_cleared, ours.times_cleared):
        yield events.TimesCleared(GUEST, game, moment=moment)


def _later(theirs: dict[str, int], ours: dict[str, int]) -> list[tuple[str, int]]:
    return [(name, moment) for name, moment in theirs.items() if moment > ours.get(name, 0)]


def _shared(ours: list[Row], theirs: list[Row], *, at_the_same_times: bool) -> int:
    """How many events two lines of one game have in common, counting the deal."""
    count = 1
    for one, other in zip(ours[1:], theirs[1:], strict=False):
        if at_the_same_times and one.at != other.at:
            break
        written_alike = (one.kind, one.data) == (other.kind, other.data)
        if not written_alike and events.essence(one.decode()) != events.essence(other.decode()):
            break
        count += 1
    return count
