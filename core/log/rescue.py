"""Remembers the latest games, to carry them into a log that takes the place of theirs."""

from collections.abc import Callable, Iterator

from kibitz.core.history import players
from kibitz.core.log.events import HOUSE, Event, Flag, Kind, new_id
from kibitz.core.log.store import Log, decode, encode

_MOST = 2000
"""With more events than this in memory, the next game to be put on the table starts afresh."""


class Rescue:
    def __init__(self, log: Log, player: Callable[[], str]) -> None:
        self._log, self._player = log, player
        self._events: dict[tuple[str, int], Event] = {}
        """In an order in which they could have been logged."""
        self._house_events = 0
        self.renamed: dict[str, str] = {}
        """The new ids of games that the log now there has continued differently."""

    def note(self, event: Event) -> None:
        if event.stream == HOUSE:
            # Their numbers differ from log to log.
            self._house_events += 1
            self._events[HOUSE, self._house_events] = event
            return
        if event.seq == 1 and "parent" in event.data:
            self._note_game(event.data["parent"])
        self._events.setdefault((event.stream, event.seq), event)

    def keep(self, stream: str) -> None:
        """Notes all of a game that has been put on the table."""
        if len(self._events) > _MOST:
            self._events.clear()
        self.renamed.pop(stream, None)
        self._note_game(stream)

    def missing(self) -> Iterator[Event]:
        """What the log lacks of all that was noted."""
        lengths = {stream: self._reconcile(stream) for stream in self._games()}
        household = self._log.stream(HOUSE)
        there = set(map(_content, household))
        created = [event for event in household if event.kind == Kind.PLAYER_CREATED]
        known = {
            players.key(name) for name in [players.GUEST, *(e.data["player"] for e in created)]
        }
        for event in self._events.values():
            if event.stream == HOUSE and _content(event) in there:
                continue
            if event.seq <= lengths.get(event.stream, 0):
                continue
            if (name := _owner(event)) and players.key(name) not in known:
                known.add(players.key(name))
                yield from self._newcomer(name, event.at)
            if event.kind != Kind.PLAYER_CREATED:
                yield event
        if players.key(self._player()) not in known:
            yield from self._newcomer(self._player(), self._log.now())

    def _note_game(self, stream: str) -> None:
        for row in list(self._log.rows_of(stream)):
            if (stream, row[2]) not in self._events:
                self.note(decode(row))

    def _games(self) -> list[str]:
        return [stream for stream, seq in self._events if seq == 1 and stream != HOUSE]

    def _newcomer(self, name: str, at: str) -> Iterator[Event]:
        yield Event(0, HOUSE, 0, Kind.PLAYER_CREATED, at, {"player": name})
        if name == self._player():
            yield Event(0, HOUSE, 0, Kind.SIGNED_IN, at, {"player": name})

    def _reconcile(self, stream: str) -> int:
        """How many events the log has of a game. Where its line is another, ours becomes a fork."""
        theirs = self._log.stream(stream)
        for event in theirs[1:]:
            ours = self._events.get((stream, event.seq))
            if ours and _content(ours) != _content(event):
                self._fork(stream, event.seq - 1)
                break
        return len(theirs)

    def _fork(self, stream: str, at_seq: int) -> None:
        self.renamed[stream] = fork = new_id()
        events, self._events = self._events, {}
        for key, event in events.items():
            data = dict(event.data)
            for reference in {"parent", "stream"} & set(data):
                if data[reference] == stream:
                    data[reference] = fork
            if event.stream == stream:
                key, event = (fork, event.seq), event._replace(stream=fork)
                if event.seq == 1:
                    data |= {"parent": stream, "at_seq": at_seq, "root": data.get("root", stream)}
                if event.seq == 1 or "flags" in data:
                    data["flags"] = sorted({*data.get("flags", ()), Flag.FORKED})
            self._events[key] = event._replace(data=data)


def _content(event: Event) -> tuple[str, str, str]:
    return event.kind, event.at, encode(event.data)


def _owner(event: Event) -> str | None:
    """The player whom the log must know before this event. An imported game has none."""
    imported = "origin" in event.data and "parent" not in event.data
    return None if imported else event.data.get("player")
