"""The one way into the log: append, commit, then tell whoever listens."""

from collections.abc import Callable, Sequence

from kibitz.core.events import Entry, Event
from kibitz.core.log import Log


class Bus:
    def __init__(self, log: Log) -> None:
        self.log = log
        self._listeners: list[Callable[[Event], None]] = []

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    def publish(self, stream: str, entries: Sequence[Entry], after: int | None = None) -> None:
        """Returns once the entries are on disk. With `after`, the stream must end at that seq."""
        for event in self.log.append(stream, entries, after):
            for listener in self._listeners:
                listener(event)
