"""Whether each event follows from the one before it, by its hash."""

from kibitz.core.log.rows import Head, Row


class Chain:
    """Is given events in the order of the log. Some may be missing."""

    def __init__(self, start: Head | None = None) -> None:
        self.last: Row | Head = start or Head()
        self._due = self.last.hash
        """The hash that the last event should have had."""

    def due_for(self, row: Row) -> str:
        """The hash that the next event should have. After a gap nothing speaks against its own."""
        if row.id != self.last.id + 1:
            return row.hash
        due = row.hash_after(self.last.hash)
        if row.hash == due or self.last.hash == self._due:
            return due
        # Damage to one event's hash must not cost the next event too.
        return row.hash_after(self._due)

    def breaks_at(self, row: Row) -> bool:
        """Takes the next event."""
        in_order = row.id > self.last.id
        self._due, self.last = self.due_for(row), row
        return self._due != row.hash or not in_order or not row.well_formed
