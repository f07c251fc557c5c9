"""Whose file a database is, in which format, and with which journal."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from kibitz.core.log import schema
from kibitz.core.log.damage import advising, damaged, error_code
from kibitz.core.log.database import Database, writing
from kibitz.core.text import _


def version_of(db: Database, file: Path, *, writable: bool) -> int:
    """Raises unless the file is empty, or a log that this Kibitz can read."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not version and tables and _has_our_table(db):
        return _relabel(db, writable=writable)
    if application != schema.APPLICATION_ID and (application or version or tables):
        if _has_our_table(db):
            raise damaged(file, _("its header is wrong"))
        problem = _("{file} is another program's database, so it was left untouched.")
        advice = _("Name another file with --db or KIBITZ_DB.")
        raise advising(problem.format(file=file), advice)
    if version > len(schema.MIGRATIONS):
        problem = _(
            "{file} was written by a newer Kibitz (format {version}), so it was left untouched."
        )
        advice = _("Upgrade Kibitz, or name another file with --db.")
        raise advising(problem.format(file=file, version=version), advice)
    return int(version)


def _relabel(db: Database, *, writable: bool) -> int:
    """A dump in SQL leaves out the header, which says whose file it is and in what format."""
    newer = "SELECT 1 FROM events WHERE stream = 'house' AND kind IN ('merged', 'salvaged')"
    version = schema.MERGED_FORMAT if db.execute(newer).fetchone() else schema.USUAL_FORMAT
    if writable and not db.conn.in_transaction:
        with suppress(sqlite3.OperationalError), writing(db):
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {version}")
    return version


def upgrade(db: Database, found: int, wanted: int) -> None:
    """Within a transaction, brings the file to at least the wanted format."""
    if found < wanted:
        for step in schema.MIGRATIONS[found:wanted]:
            for statement in step:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {wanted}")


def choose_journal(db: Database, patience: float, *, wal: bool) -> None:
    """A WAL needs memory that all its users share, and leaves the main file behind the game."""
    deadline = time.monotonic() + patience
    while True:
        # This switch ignores the busy timeout, and fails while others use the file.
        try:
            db.execute(f"PRAGMA journal_mode = {'WAL' if wal else 'DELETE'}")
            return
        except sqlite3.OperationalError as error:
            if not error_code(error).startswith("BUSY"):
                raise
        if time.monotonic() >= deadline:
            return
        time.sleep(0.01)


def _has_our_table(db: Database) -> bool:
    columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info('events')")]
    guards = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    return columns == schema.COLUMNS and not guards.isdisjoint(schema.TRIGGERS)
