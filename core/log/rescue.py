"""Remembers the latest games, to carry them into a log that takes the place of theirs."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from kibitz.core.log import events, names
from kibitz.core.log.events import AnyEvent, Flag, GameEvent, PlayerCreated, PlayerEvent, Started
from kibitz.core.log.names import GUEST, HOUSE
from kibitz.core.log.rows import Entry, Row, now
from kibitz.core.log.store import Log

_MOST = 2000
"""With more events than this in memory, the next game to be put on the table starts afresh."""


class Rescue:
    def __init__(self, log: Log, player: Callable[[], str]) -> None:
        self._log, self._player = log, player
        self._rows: dict[tuple[str, int], Row] = {}
        """In an order in which they could have been logged."""
        self.renamed: dict[str, str] = {}
        """The new ids of games that the log now there has continued differently."""

    def note(self, rows: Iterable[Row]) -> None:
        for row in rows:
            # The house's numbers differ from log to log.
            place = row.stream, len(self._rows) if row.stream == HOUSE else row.seq
            if place not in self._rows:
                if row.seq == 1 and isinstance(first := row.decode(), Started):
                    for relative in filter(None, [first.parent, *first.shares]):
                        self.note(list(self._log.rows_of(relative)))
                self._rows[place] = row

    def keep(self, stream: str) -> None:
        """Notes all of a game that has been put on the table."""
        if len(self._rows) > _MOST:
            self._rows.clear()
        self.renamed.pop(stream, None)
        self.note(list(self._log.rows_of(stream)))

    def missing(self) -> Iterator[Row]:
        """What the log lacks of all that was noted."""
        games = [stream for stream, seq in self._rows if seq == 1 and stream != HOUSE]
        lengths = {stream: self._reconcile(stream) for stream in games}
        house = self._log.stream(HOUSE)
        there = set(map(_content, house))
        players = [_owner(row.decode()) for row in house if row.kind == "player_created"]
        known = {names.key(name) for name in [GUEST, *players]}
        for row in self._rows.values():
            if _content(row) in there or row.seq <= lengths.get(row.stream, 0):
                continue
            event = row.decode()
            if (name := _owner(event)) and names.key(name) not in known:
                known.add(names.key(name))
                yield from self._newcomer(name, row.at)
            if not isinstance(event, PlayerCreated):
                yield row
        if names.key(self._player()) not in known:
            yield from self._newcomer(self._player(), now())

    def _newcomer(self, name: str, at: str) -> Iterator[Row]:
        blank = Row(0, HOUSE, 0, "", at, "")
        yield _holding(blank, PlayerCreated(name))
        if name == self._player():
            yield _holding(blank, events.SignedIn(name))

    def _reconcile(self, stream: str) -> int:
        """How many events the log has of a game. Where its line is another, ours becomes a fork."""
        theirs = self._log.stream(stream)
        for row in theirs[1:]:
            ours = self._rows.get((stream, row.seq))
            if ours and _content(ours) != _content(row):
                self._fork(stream, row.seq - 1)
                break
        return len(theirs)

    def _fork(self, stream: str, at_seq: int) -> None:
        self.renamed[stream] = fork = names.new_id()
        rows, self._rows = self._rows, {}
        for place, row in rows.items():
            event = row.decode()
            if row.stream == stream:
                place, row = (fork, row.seq), replace(row, stream=fork)
                if isinstance(event, Started):
                    event = event.forked(stream, at_seq, event.player)
                elif isinstance(event, GameEvent) and event.flags:
                    event = replace(event, flags=tuple(sorted({*event.flags, Flag.FORKED})))
            elif isinstance(event, Started) and event.parent == stream:
                event = replace(event, parent=fork)
            elif isinstance(event, events.Saved) and event.stream == stream:
                event = replace(event, stream=fork)
            self._rows[place] = row if event == row.decode() else _holding(row, event)


def _holding(row: Row, event: AnyEvent) -> Row:
    kind, data = events.encode(event)
    return replace(row, kind=kind, data=data)


def _content(row: Row) -> Entry:
    """The same in the log that an event was played in, and in one that it was merged into."""
    return Entry.of(replace(row.decode(), moment=0), row.at)


def _owner(event: AnyEvent) -> str:
    """The player whom the log must know before this event, if any."""
    if isinstance(event, PlayerEvent) or (isinstance(event, Started) and not event.imported_as):
        return event.player
    return ""
