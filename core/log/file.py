"""The log's file: opening it, and letting go of it.

Other programs copy, replace and delete files without asking SQLite. So the file is closed while
nothing is written, and until then it is watched for no longer being the one at its path.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from kibitz.core.errors import LogDamaged
from kibitz.core.log import folders, formats, schema
from kibitz.core.log.damage import FAILURES, advising, damaged, error_code, explain, is_damage
from kibitz.core.log.database import PATIENCE, Database, connect, scratch, uri, writing
from kibitz.core.text import _

_OLDEST_SQLITE = (3, 37)
"""The first with `STRICT` tables. Older ones take the log for a damaged file."""

Access = Literal["play", "read", "spare"]
"""Only `play` makes a file. `read` may still tend its cache, while `spare` writes nothing."""


class LogFile:
    """Opens when `db` is wanted, and is migrated as needed.

    Unless it is for play, a file that is missing at first has an empty stand-in.
    """

    def __init__(self, path: Path, access: Access, patience: float) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            problem = _("Kibitz needs SQLite 3.37 or later, and this Python has {found}.")
            advice = _("The log was left untouched. Run Kibitz with a newer Python.")
            raise advising(problem.format(found=sqlite3.sqlite_version), advice)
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
                if error_code(error).startswith("BUSY") and self._patience < PATIENCE:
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
            self.damaged |= is_damage(error)
            raise explain(error, self.path) from error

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
            db = connect(self._address(), self._patience)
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
        try:
            return formats.version_of(db, self.path, writable=self._writable)
        except LogDamaged:
            self.damaged = True
            raise

    def upgrade(self, db: Database, version: int) -> None:
        """Within a transaction, brings the file to at least this format."""
        formats.upgrade(db, self._version(db), version)

    def _migrate(self, db: Database) -> None:
        if self._version(db) < schema.USUAL_FORMAT:
            if self._access == "spare":
                raise self.damage(_("it has no tables"))
            formats.choose_journal(db, self._patience, wal=not self.warning)
            with writing(db):
                self.upgrade(db, schema.USUAL_FORMAT)
        elif self._access == "play" and self._writable:
            formats.choose_journal(db, 0, wal=not self.warning)
            # The first read makes the WAL, which is part of the file's identity.
            self._version(db)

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
        return damaged(self.path, cause)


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
