"""The log's tables, and the way from each version of them to the next."""

APPLICATION_ID = int.from_bytes(b"KBTZ")

USUAL_FORMAT = 1
"""A log keeps this one for as long as it can, so that an older Kibitz still opens it."""
MERGED_FORMAT = 2
"""That of a log with merged or salvaged events."""

COLUMNS = ["id", "stream", "seq", "kind", "at", "data", "hash"]
TRIGGERS = ("events_no_update", "events_no_delete", "events_no_replace")

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
# INSERT OR REPLACE deletes without firing the trigger on DELETE.
NO_REPLACE = f"""CREATE TRIGGER events_no_replace BEFORE INSERT ON events
            WHEN EXISTS (SELECT 1 FROM events WHERE id = NEW.id)
              OR EXISTS (SELECT 1 FROM events WHERE stream = NEW.stream AND seq = NEW.seq)
            {_REFUSE}"""

# Step n takes a file from version n to n + 1. Add steps, and never change one. No step may rewrite
# events: hashes cover the stored text, so old rows are reinterpreted when they are read.
MIGRATIONS: list[list[str]] = [
    [
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE events (
            id     INTEGER PRIMARY KEY,
            stream TEXT NOT NULL,
            seq    INTEGER NOT NULL,
            kind   TEXT NOT NULL,
            at     TEXT NOT NULL,
            data   TEXT NOT NULL,
            hash   TEXT NOT NULL,
            UNIQUE (stream, seq)
        ) STRICT""",
        f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {_REFUSE}",
        f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {_REFUSE}",
        NO_REPLACE,
    ],
    # The same table, with events that an older Kibitz would misread.
    [],
]
