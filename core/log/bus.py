"""The one way into the log: append, commit, then tell whoever listens."""

from collections.abc import Callable, Sequence

from kibitz.core.history.players import GUEST
from kibitz.core.log.events import Entry, Event
from kibitz.core.log.rescue import Rescue
from kibitz.core.log.store import Log, Stale


class Bus:
    def __init__(self, log: Log, player: Callable[[], str] = lambda: GUEST) -> None:
        self.log, self.rescue = log, Rescue(log, player)
        log.missing = self.rescue.missing
        self._listeners: list[Callable[[Event], None]] = []

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    def publish(self, stream: str, entries: Sequence[Entry], after: int | None = None) -> None:
        """Returns once the entries are on disk. With `after`, the stream must end at that seq."""
        self.log.follow()
        if stream in self.rescue.renamed:
            raise Stale
        events = self.log.append(stream, entries, after)
        for event in events:
            self.rescue.note(event)
        # The file may have been replaced during the commit.
        self.log.follow()
        for event in events:
            for listener in self._listeners:
                listener(event)

    def read(self, stream: str, after: int = 0) -> list[Event]:
        """What others have published to a game on the table, from the seq after this one."""
        events = self.log.stream(stream, after)
        for event in events:
            self.rescue.note(event)
        return events
