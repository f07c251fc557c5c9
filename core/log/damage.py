"""What is wrong with the log's file: finding faults, and putting SQLite's errors into words."""

import sqlite3
from pathlib import Path

from kibitz.core.errors import LogBusy, LogDamaged, LogError
from kibitz.core.log import schema
from kibitz.core.log.database import Database
from kibitz.core.text import _

_WRITE_FAILURES = ("FULL", "IOERR_WRITE", "IOERR_FSYNC", "IOERR_TRUNCATE", "IOERR_SHMSIZE")
_DAMAGE = ("CORRUPT", "NOTADB", "TOOBIG", "IOERR_READ", "IOERR_SHORT_READ", "IOERR_CORRUPTFS")
_ALTERED = ("no such", "column", "decode", "unsupported file format", "append-only")
"""Our statements are fixed, so these words in an error mean that the file was changed."""
FAILURES = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
"""What sqlite3 raises on reading a damaged file."""


def faults(db: Database, table: str = "") -> list[str]:
    """What SQLite finds wrong with the pages and indexes of one table, or of the whole file."""
    try:
        check = f"PRAGMA integrity_check({table})" if table else "PRAGMA integrity_check"
        report = db.execute(check).fetchall()
    except FAILURES as error:
        if not is_damage(error):
            raise
        return [str(error)]
    lines = (line for (text,) in report for line in text.splitlines())
    return [line for line in lines if line != "ok" and not line.startswith("***")]


def schema_faults(db: Database) -> list[str]:
    """SQLite checks the list of free pages along with the schema, but that holds nothing."""
    found = [fault for fault in faults(db, "sqlite_master") if "freelist" not in fault.lower()]
    guard = db.execute("SELECT sql FROM sqlite_master WHERE name = 'events_no_replace'").fetchone()
    if guard and str(guard[0]).split() != schema.NO_REPLACE.split():
        found.append(_("a trigger is not as it was written"))
    return found


def damaged(file: Path, cause: object) -> LogDamaged:
    problem = _("{file} is damaged, or is not a Kibitz log ({cause}).")
    advice = _(
        "It was left untouched. `kibitz salvage` copies what can be read to a new log,"
        " and fills gaps from any backup."
    )
    return LogDamaged(" ".join([problem.format(file=file, cause=cause), advice]))


def explain(error: Exception, file: Path) -> LogError:
    """An error that says what to do."""
    code = error_code(error)
    if is_damage(error):
        # SQLite may quote the damaged text, at any length.
        return damaged(file, f"{error!s:.80}")
    if code.startswith("BUSY"):
        problem = _("The log is busy: another program keeps {file} locked.", file=file)
        return LogBusy(" ".join([problem, _("Nothing was recorded. Try again.")]))
    if code in _WRITE_FAILURES:
        problem = _("Nothing was recorded: cannot write to {file} ({why}).")
        advice = _("Make room on the disk and try again.")
        return advising(problem.format(file=file, why=error), advice)
    if code.startswith("READONLY"):
        problem = _("Nothing was recorded: {file} or its folder is read-only.", file=file)
        return advising(problem, _("Make it writable and try again."))
    advice = _(
        "Check that its folder can be reached and written to, or name another file with --db."
    )
    return advising(_("Cannot use the log {file} ({why}).", file=file, why=error), advice)


def advising(problem: str, advice: str) -> LogError:
    return LogError(" ".join([problem, advice]))


def error_code(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_")


def is_damage(error: Exception) -> bool:
    if not isinstance(error, sqlite3.Error):
        return not isinstance(error, OSError)
    return error_code(error).startswith(_DAMAGE) or any(words in str(error) for words in _ALTERED)
