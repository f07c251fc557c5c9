"""The one way into the log: append, commit, then tell whoever listens."""

from collections.abc import Callable, Sequence

from kibitz.core.errors import Stale
from kibitz.core.log.events import AnyEvent
from kibitz.core.log.names import GUEST
from kibitz.core.log.rescue import Rescue
from kibitz.core.log.rows import Row
from kibitz.core.log.store import Log


class Bus:
    def __init__(self, log: Log, player: Callable[[], str] = lambda: GUEST) -> None:
        self.log, self.rescue = log, Rescue(log, player)
        log.missing = self.rescue.missing
        self._listeners: list[Callable[[Row], None]] = []

    def subscribe(self, listener: Callable[[Row], None]) -> None:
        self._listeners.append(listener)

    def publish(self, stream: str, events: Sequence[AnyEvent], after: int | None = None) -> None:
        """Returns once the events are on disk. With `after`, the stream must end at that seq."""
        self.log.follow()
        if stream in self.rescue.renamed:
            raise Stale
        rows = self.log.append(stream, events, after)
        self.rescue.note(rows)
        # The file may have been replaced during the commit.
        self.log.follow()
        for row in rows:
            for listener in self._listeners:
                listener(row)

    def read(self, stream: str, after: int = 0) -> list[Row]:
        """What others have published to a game on the table, from the seq after this one."""
        rows = self.log.stream(stream, after)
        self.rescue.note(rows)
        return rows
