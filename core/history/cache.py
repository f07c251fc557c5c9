"""The fold of the log, kept in tables beside it. Dropped or damaged, it is rebuilt."""

import json
import sqlite3
from contextlib import suppress
from typing import NamedTuple

from kibitz.core.errors import LogError
from kibitz.core.history import cache_tables
from kibitz.core.history.players import Players
from kibitz.core.history.summary import Summary
from kibitz.core.log.database import Database, scratch, writing
from kibitz.core.log.store import Log, decode

_FORMAT = 3
"""Raise it when a fold changes, and every cache is rebuilt."""


class Stored(NamedTuple):
    head: tuple[int, str]
    """The id and hash of the last event folded."""
    house: Players
    lost: int
    """The id of an event that an earlier cache had folded and the log then lacked, or 0."""


def stored(db: Database) -> Stored | None:
    """The cache as it lies in the file, if there is one that this version can use."""
    try:
        list(cache_tables.rows(db, "LIMIT 0"))
        version, event, digest, lost, text = db.execute("SELECT * FROM cache_house").fetchone()
        house = Players(**json.loads(text))
        usable = house.names[house.current] and version == _FORMAT
        return Stored((int(event), digest), house, int(lost)) if usable else None
    except (sqlite3.OperationalError, *cache_tables.MALFORMED):
        return None


class Cache:
    def __init__(self, log: Log) -> None:
        self.log, self.house = log, Players()
        self._head: tuple[int, str] | None = None
        self._private: Database | None = None

    @property
    def db(self) -> Database:
        return self._private or self.log.db

    def refresh(self) -> None:
        """Folds in the events that are new. If the log goes out of reach, what is known stays."""
        try:
            head = self.log.head()
        except LogError:
            if self._head is None:
                raise
            return
        if head == self._head:
            return
        with self.log.explained():
            if (kept := stored(self.db)) and kept.head == head:
                self._head, self.house = kept.head, kept.house
            else:
                self._update(afresh=False)

    def rebuild(self) -> None:
        """Drops all that the cache knows, of events that went missing too."""
        with self.log.explained():
            self._fold(afresh=True, forget=True)

    def select(self, clauses: str = "", *values: object) -> list[Summary]:
        with self.log.explained():
            try:
                return cache_tables.select(self.db, clauses, *values)
            except (sqlite3.OperationalError, *cache_tables.MALFORMED):
                self._update(afresh=True)
                return cache_tables.select(self.db, clauses, *values)

    def _update(self, *, afresh: bool) -> None:
        try:
            try:
                self._fold(afresh=afresh)
            except cache_tables.MALFORMED:
                self._fold(afresh=True)
        except sqlite3.OperationalError:
            # Reading must go on when the log cannot be written.
            self._private = self._copy()
            self._fold(afresh=afresh)

    def _copy(self) -> Database:
        """The cache's tables in memory, where a full disk cannot reach them."""
        copy, source = scratch(memory=True), self.log.db
        with self.log.snapshot():
            if stored(source):
                for table in source.table("cache_games"), source.table("cache_house"):
                    made = "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND sql NOT NULL"
                    for (statement,) in source.execute(made, [table.name]):
                        copy.execute(statement)
                    insert = (
                        f"INSERT INTO {table.name} VALUES ({','.join('?' * len(table.columns))})"
                    )
                    copy.conn.executemany(insert, source.execute(f"SELECT * FROM {table.name}"))
        return copy

    def _fold(self, *, afresh: bool, forget: bool = False) -> None:
        self._head = None
        with writing(self.db, durable=False):
            kept = None if forget else stored(self.db)
            lost = kept.lost if kept else 0
            if kept and kept.head != (0, ""):
                row = self.log.row(kept.head[0])
                if row is None or row[6] != kept.head[1]:
                    # Rebuilding must not hide from audit that the log was cut or rewritten.
                    afresh, lost = True, lost or kept.head[0]
            head, house = (kept.head, kept.house) if kept and not afresh else ((0, ""), None)
            folded = cache_tables.CacheTables(self.db, house)
            for row in self.log.rows(head[0]):
                head = row[0], row[6]
                with suppress(LogError):
                    folded.absorb(decode(row))
            folded.flush()
            if house is None:
                self.db.execute("DROP TABLE IF EXISTS cache_house")
                self.db.execute("CREATE TABLE cache_house (format, event, hash, lost, house)")
            self.db.execute("DELETE FROM cache_house")
            values = [_FORMAT, *head, lost, json.dumps(vars(folded.house))]
            self.db.execute("INSERT INTO cache_house VALUES (?,?,?,?,?)", values)
        self._head, self.house = head, folded.house
