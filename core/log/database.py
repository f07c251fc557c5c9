"""The log's file: opening it, letting go of it, and saying what is wrong with it.

Other programs copy, replace and delete files without asking SQLite. So the file is closed while
nothing is written, and until then it is watched for no longer being the one at its path.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any, Literal
from urllib.parse import quote
from weakref import WeakSet

import sqlite_utils

from kibitz.core.errors import KibitzError, LogBusy, LogDamaged, LogError
from kibitz.core.log import folders, schema
from kibitz.core.text import _

PATIENCE = 20.0
"""Seconds to wait for another program's write, unless told otherwise."""
_OLDEST_SQLITE = (3, 37)
"""The first with `STRICT` tables. Older ones take the log for a damaged file."""
_WRITE_FAILURES = ("FULL", "IOERR_WRITE", "IOERR_FSYNC", "IOERR_TRUNCATE", "IOERR_SHMSIZE")
_DAMAGE = ("CORRUPT", "NOTADB", "TOOBIG", "IOERR_READ", "IOERR_SHORT_READ", "IOERR_CORRUPTFS")
_ALTERED = ("no such", "column", "decode", "unsupported file format", "append-only")
"""Our statements are fixed, so these words in an error mean that the file was changed."""

Access = Literal["play", "read", "spare"]
"""Only `play` makes a file. `read` may still tend its cache, while `spare` writes nothing."""
FAILURES = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
"""What sqlite3 raises on reading a damaged file."""


class Database(sqlite_utils.Database):
    """SQLite keeps a file open for as long as any cursor on it lives, as in an old traceback."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        super().__init__(connection, execute_plugins=False)

    def execute(self, sql: str, parameters: Any = None) -> sqlite3.Cursor:
        self._cursors.add(cursor := self.conn.cursor())
        return cursor.execute(sql, parameters or ())

    def close(self) -> None:
        for cursor in list(self._cursors):
            cursor.close()
        self._cursors.clear()
        self.conn.close()


def scratch(*, memory: bool = False) -> Database:
    """A private database that vanishes when it is closed. Unless in `memory`, it spills to disk."""
    return _connect(":memory:" if memory else "", PATIENCE)


@contextmanager
def writing(db: Database, *, durable: bool = True) -> Iterator[None]:
    """A transaction that takes the write lock at once; a deferred one fails under contention."""
    db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.conn.in_transaction:
            db.execute("ROLLBACK")


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Gives a file to write a log to, which gets its name only once it is whole."""
    # SQLite would lay what is in an older log's journal over the new one.
    for taken in [target] if target.is_dir() else [target, *beside(target)]:
        if os.path.lexists(taken):
            there = _("{file} exists already, and was left as it is. Name a new file.", file=taken)
            raise KibitzError(there)
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        partial.touch()
        yield partial
        partial.rename(target)
    except (sqlite3.OperationalError, OSError) as error:
        unwritable = _(
            "Cannot write {file} ({cause})."
            " Name a file in a folder that you can write to, on a disk with room."
        )
        cause = getattr(error, "strerror", error)
        raise KibitzError(unwritable.format(file=target, cause=cause)) from error
    finally:
        for left in (partial, *beside(partial)):
            with suppress(OSError):
                left.unlink()


def demand_file(log: Path) -> None:
    if not log.is_file():
        raise KibitzError(_("There is no log at {file}.", file=log))


def beside(file: Path) -> list[Path]:
    """The files that SQLite may keep with a database."""
    return [file.with_name(file.name + suffix) for suffix in ("-wal", "-shm", "-journal")]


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


def uri(file: PurePath) -> str:
    """Unlike `as_uri`, this keeps a server's name in the path, where SQLite wants it."""
    path = file.as_posix()
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"), safe="/:")


class LogFile:
    """Opens when `db` is wanted, and is migrated as needed.

    Unless it is for play, a file that is missing at first has an empty stand-in.
    """

    def __init__(self, path: Path, access: Access, patience: float) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            problem = _("Kibitz needs SQLite 3.37 or later, and this Python has {found}.")
            advice = _("The log was left untouched. Run Kibitz with a newer Python.")
            raise _error(problem.format(found=sqlite3.sqlite_version), advice)
        self.path, self._patience, self._access = path, patience, access
        self.damaged = False
        """Whether anything that was read has shown damage to the events."""
        self.overlooked: list[str] = []
        """Why the file could not have been opened for play."""
        self._db: Database | None = None
        self._identity: tuple[object, object] | None = None
        self._left_as: object = None
        self._writable, self._written = True, 0.0
        with self.explained():
            self._file = path.resolve()
            self.warning = self._warning()
            """Why the file's folder is a risky place for it, if it is."""
            if access == "play" or path.exists():
                self._open()
            else:
                self._db = scratch(memory=True)
                self._migrate(self._db)

    @property
    def db(self) -> Database:
        return self._db or self._open()

    @property
    def in_transaction(self) -> bool:
        return bool(self._db and self._db.conn.in_transaction)

    @property
    def resting(self) -> bool:
        return self._db is None

    @property
    def untouched(self) -> bool:
        """Whether the file is at rest, and nobody has changed it since."""
        return self.resting and self._left_as == self._outward_state()

    def close(self) -> None:
        """For good."""
        # A closed connection stays in its place, so that the file is not opened again.
        db = self._db or scratch(memory=True)
        if self._db:
            self._let_go()
        db.close()
        self._db, self._identity = db, None

    def rest(self, after: float = 0) -> None:
        """Closes the file until it is next needed, unless it was written in the last seconds.

        It also stays open, and so watched, while another program keeps its WAL from being emptied.
        """
        if self._db and self._identity and time.monotonic() - self._written >= after:
            if self._replaced():
                self._let_go()
            elif self._empty_the_wal():
                self._let_go()
                self._left_as = self._outward_state()

    def let_go_if_replaced(self) -> None:
        if self._replaced():
            self._let_go()

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self.explained():
            if not self._writable and self._may_write():
                self._let_go()
            try:
                with writing(self.db):
                    yield
            except sqlite3.OperationalError as error:
                if _code(error).startswith("BUSY") and self._patience < PATIENCE:
                    # Whoever cannot wait long must not wait at every click either.
                    self._wait_up_to(self._patience / 10)
                raise
            self._wait_up_to(self._patience)
            self._written = time.monotonic()

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """For work that is better left undone than waited for."""
        (usual,) = self.db.execute("PRAGMA busy_timeout").fetchone()
        self._wait_up_to(0)
        try:
            yield
        finally:
            self._wait_up_to(usual / 1000)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns the database's errors into ones that say what to do."""
        try:
            yield
        except (sqlite3.Error, OSError, *FAILURES) as error:
            raise self._explain(error) from error

    # Opening

    def _open(self) -> Database:
        with self.explained():
            self._file = file = self.path.resolve()
            file.parent.mkdir(parents=True, exist_ok=True)
            # SQLite takes a very short file for an empty database, and would write over it.
            least = 0 if self._access == "spare" else 1
            if file.is_file() and least <= file.stat().st_size < 512:
                raise self.damage(_("it is too short"))
            self._writable = not file.exists() or self._may_write()
            db = _connect(self._address(), self._patience)
            try:
                if self._access == "spare":
                    self._overlook_faults(db)
                self._migrate(db)
            except BaseException:
                db.close()
                raise
        self._db, self._identity, self._left_as = db, self._identify(), None
        self._written = time.monotonic()
        return db

    def _overlook_faults(self, db: Database) -> None:
        """With this pragma, SQLite reads a file that is cut short or has a flaw in its schema."""
        try:
            db.execute("SELECT 1 FROM sqlite_master")
        except FAILURES as error:
            if not is_damage(error):
                raise
            self.overlooked = [str(error)]
            db.execute("PRAGMA writable_schema = ON")

    def _address(self) -> str:
        wal, shm = self._beside("-wal"), self._beside("-shm")
        if self._access == "spare":
            # Even to read, SQLite would leave files beside one that is at rest.
            at_rest = not (wal.exists() or self._beside("-journal").exists())
            return f"{uri(self._file)}?{'immutable=1' if at_rest else 'mode=ro'}"
        if self._writable:
            for other in wal, shm:
                # These took the log's permissions while it was read-only.
                with suppress(OSError):
                    if not os.access(other, os.W_OK):
                        other.chmod(self._file.stat().st_mode)
        elif not os.access(self._file.parent, os.W_OK) and not wal.exists():
            # Nobody is writing, and there is nowhere to put the files that sharing needs.
            return f"{uri(self._file)}?immutable=1"
        return uri(self._file)

    def _may_write(self) -> bool:
        allowed = os.access(self._file, os.W_OK) and os.access(self._file.parent, os.W_OK)
        return allowed and self._access != "spare"

    def _version(self, db: Database) -> int:
        application, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not version and tables and _has_our_table(db):
            return self._relabel(db)
        if application != schema.APPLICATION_ID and (application or version or tables):
            if _has_our_table(db):
                raise self.damage(_("its header is wrong"))
            problem = _("{file} is another program's database, so it was left untouched.")
            advice = _("Name another file with --db or KIBITZ_DB.")
            raise _error(problem.format(file=self.path), advice)
        if version > len(schema.MIGRATIONS):
            problem = _(
                "{file} was written by a newer Kibitz (format {version}), so it was left untouched."
            )
            advice = _("Upgrade Kibitz, or name another file with --db.")
            raise _error(problem.format(file=self.path, version=version), advice)
        return int(version)

    def _relabel(self, db: Database) -> int:
        """A dump in SQL leaves out the header, which says whose file it is and in what format."""
        newer = "SELECT 1 FROM events WHERE stream = 'house' AND kind IN ('merged', 'salvaged')"
        version = schema.MERGED_FORMAT if db.execute(newer).fetchone() else schema.USUAL_FORMAT
        if self._writable and not db.conn.in_transaction:
            with suppress(sqlite3.OperationalError), writing(db):
                db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {version}")
        return version

    def upgrade(self, db: Database, version: int) -> None:
        """Within a transaction, brings the file to at least this format."""
        if (found := self._version(db)) < version:
            for step in schema.MIGRATIONS[found:version]:
                for statement in step:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {version}")

    def _migrate(self, db: Database) -> None:
        if self._version(db) < schema.USUAL_FORMAT:
            if self._access == "spare":
                raise self.damage(_("it has no tables"))
            self._choose_journal(db, self._patience)
            with writing(db):
                self.upgrade(db, schema.USUAL_FORMAT)
        elif self._access == "play" and self._writable:
            self._choose_journal(db, 0)
            # The first read makes the WAL, which is part of the file's identity.
            self._version(db)

    def _choose_journal(self, db: Database, patience: float) -> None:
        """A WAL needs memory that all its users share, and leaves the main file behind the game."""
        deadline = time.monotonic() + patience
        while True:
            # This switch ignores the busy timeout, and fails while others use the file.
            try:
                db.execute(f"PRAGMA journal_mode = {'DELETE' if self.warning else 'WAL'}")
                return
            except sqlite3.OperationalError as error:
                if not _code(error).startswith("BUSY"):
                    raise
            if time.monotonic() >= deadline:
                return
            time.sleep(0.01)

    def _warning(self) -> str:
        if any(folders.is_remote(file.parent) for file in {self._file, self.path.absolute()}):
            return _("The log is on a network share. Play on one computer at a time.")
        if folders.is_synced(self._file.parent):
            return _(
                "The log is in a synced folder. Play on one computer at a time, and let it sync"
                " before you change to another."
            )
        return ""

    def _wait_up_to(self, seconds: float) -> None:
        self.db.execute(f"PRAGMA busy_timeout = {round(1000 * seconds)}")

    # Letting go

    def _beside(self, suffix: str) -> Path:
        return self._file.with_name(self._file.name + suffix)

    def _identify(self) -> tuple[object, object]:
        return _inode(self.path), _inode(self._beside("-wal"))

    def _replaced(self) -> bool:
        return bool(self._db and self._identity and self._identity != self._identify())

    def _outward_state(self) -> object:
        return self._identify(), _contents(self.path), _contents(self._beside("-wal"))

    def _empty_the_wal(self) -> bool:
        """Makes the main file whole by itself, unless that would mean waiting for somebody."""
        with suppress(sqlite3.Error), self.without_waiting():
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        size, _modified = _contents(self._beside("-wal")) or (0, 0)
        return size == 0 or not self._writable

    def _let_go(self) -> None:
        file, wal = self._identity or (None, None)
        file_now, wal_now = self._identify()
        # SQLite would lay the old file's newest pages over whichever file has its name now.
        orphaned = wal is not None and wal == wal_now and file != file_now
        if orphaned:
            self._empty_the_wal()
        if self._db:
            self._db.close()
        self._db = self._left_as = None
        if orphaned:
            for suffix in ("-wal", "-shm"):
                with suppress(OSError):
                    self._beside(suffix).unlink()

    # Errors

    def damage(self, cause: object = None) -> LogDamaged:
        """Notes that the events are damaged, and gives the error that says so."""
        cause = cause or _("some events are not as they were written")
        self.damaged = True
        problem = _("{file} is damaged, or is not a Kibitz log ({cause}).")
        advice = _(
            "It was left untouched. `kibitz salvage` copies what can be read to a new log,"
            " and fills gaps from any backup."
        )
        return LogDamaged(" ".join([problem.format(file=self.path, cause=cause), advice]))

    def _explain(self, error: Exception) -> LogError:
        code, file = _code(error), self.path
        if is_damage(error):
            # SQLite may quote the damaged text, at any length.
            return self.damage(f"{error!s:.80}")
        if code.startswith("BUSY"):
            problem = _("The log is busy: another program keeps {file} locked.", file=file)
            return LogBusy(" ".join([problem, _("Nothing was recorded. Try again.")]))
        if code in _WRITE_FAILURES:
            problem = _("Nothing was recorded: cannot write to {file} ({why}).")
            advice = _("Make room on the disk and try again.")
            return _error(problem.format(file=file, why=error), advice)
        if code.startswith("READONLY"):
            problem = _("Nothing was recorded: {file} or its folder is read-only.", file=file)
            return _error(problem, _("Make it writable and try again."))
        advice = _(
            "Check that its folder can be reached and written to, or name another file with --db."
        )
        return _error(_("Cannot use the log {file} ({why}).", file=file, why=error), advice)


def _error(problem: str, advice: str) -> LogError:
    return LogError(" ".join([problem, advice]))


def _code(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_")


def is_damage(error: Exception) -> bool:
    if not isinstance(error, sqlite3.Error):
        return not isinstance(error, OSError)
    return _code(error).startswith(_DAMAGE) or any(words in str(error) for words in _ALTERED)


def _has_our_table(db: Database) -> bool:
    columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info('events')")]
    guards = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    return columns == schema.COLUMNS and not guards.isdisjoint(schema.TRIGGERS)


def _inode(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


def _contents(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return None


def _connect(address: str, patience: float) -> Database:
    # The terminal lets the file rest from a timer's thread.
    connection = sqlite3.connect(
        address, timeout=patience, isolation_level=None, check_same_thread=False, uri=True
    )
    # On macOS nothing less gets a commit out of the drive's own cache.
    connection.execute("PRAGMA fullfsync = ON")
    return Database(connection)
