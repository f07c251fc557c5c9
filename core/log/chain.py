"""Whether each event follows from the one before it, by its hash."""

from kibitz.core.log.rows import Head, Row


class Chain:
    """Is given events in the order of the log. Some may be missing."""

    def __init__(self, start: Head | None = None) -> None:
        self.last: Row | Head = start or Head()
        self._due = self.last.hash
        """The hash that the last event should have had."""

    def breaks_at(self, row: Row) -> bool:
        """Takes the next event. After a gap nothing can vouch for it, nor speak against it."""
        last, due = self.last, row.hash
        if row.id == last.id + 1:
            due = row.hash_after(last.hash)
            if due != row.hash and last.hash != self._due:
                # Damage to one event's hash must not cost the next event too.
                due = row.hash_after(self._due)
        self.last, self._due = row, due
        return due != row.hash or row.id <= last.id or not row.well_formed
