"""What the log adds up to, kept in tables beside it. Dropped or damaged, it is rebuilt."""

import json
import sqlite3
from typing import NamedTuple

import msgspec

from kibitz.core.errors import LogError
from kibitz.core.history import cache_tables, views
from kibitz.core.history.cache_tables import MALFORMED, CacheTables
from kibitz.core.history.players import Players
from kibitz.core.history.summary import Summary
from kibitz.core.log.database import Database, scratch, writing
from kibitz.core.log.rows import Head
from kibitz.core.log.store import Log

_FORMAT = 3
"""Raise it when events add up differently, and every cache is rebuilt."""


class Stored(NamedTuple):
    head: Head
    players: Players
    lost: int
    """The id of an event that an earlier cache had seen and the log then lacked, or 0."""


def stored(db: Database) -> Stored | None:
    """The cache as it lies in the file, if there is one that this version can use."""
    try:
        list(cache_tables.rows(db, "LIMIT 0"))
        version, event, digest, lost, text = db.execute("SELECT * FROM cache_house").fetchone()
        players = msgspec.convert(json.loads(text), Players)
        usable = players.current in players.names and version == _FORMAT
        return Stored(Head(int(event), digest), players, int(lost)) if usable else None
    except (sqlite3.OperationalError, msgspec.ValidationError, *MALFORMED):
        return None


class Cache:
    def __init__(self, log: Log) -> None:
        self.log, self.players = log, Players()
        self._head: Head | None = None
        self._private: Database | None = None

    @property
    def db(self) -> Database:
        return self._private or self.log.db

    def refresh(self) -> None:
        """Takes in the events that are new. If the log goes out of reach, what is known stays."""
        try:
            head = self.log.head()
        except LogError:
            if self._head is None:
                raise
            return
        if head == self._head:
            return
        with self.log.explained():
            kept = stored(self.db)
            if not (kept and self._head):
                with self.log.file.without_waiting():
                    views.install(self.log.db)
            if kept and kept.head == head:
                self._head, self.players = kept.head, kept.players
            else:
                self._update(afresh=False)

    def rebuild(self) -> None:
        """Drops all that the cache knows, of events that went missing too."""
        with self.log.explained():
            self._absorb(afresh=True, forget=True)

    def select(self, clauses: str = "", *values: object) -> list[Summary]:
        self.refresh()
        with self.log.explained():
            try:
                return cache_tables.select(self.db, clauses, *values)
            except (sqlite3.OperationalError, *MALFORMED):
                self._update(afresh=True)
                return cache_tables.select(self.db, clauses, *values)

    def _update(self, *, afresh: bool) -> None:
        try:
            try:
                self._absorb(afresh=afresh)
            except MALFORMED:
                self._absorb(afresh=True)
        except sqlite3.OperationalError:
            # Reading must go on when the log cannot be written.
            self._private = self._copy()
            self._absorb(afresh=afresh)

    def _copy(self) -> Database:
        """The cache's tables in memory, where a full disk cannot reach them."""
        copy, source = scratch(memory=True), self.log.db
        with self.log.snapshot():
            for name in ("cache_games", "cache_house") if stored(source) else ():
                made = "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND sql NOT NULL"
                for (statement,) in source.execute(made, [name]):
                    copy.execute(statement)
                marks = ",".join("?" * len(source.table(name).columns))
                rows = source.execute(f"SELECT * FROM {name}")
                copy.conn.executemany(f"INSERT INTO {name} VALUES ({marks})", rows)
        return copy

    def _absorb(self, *, afresh: bool, forget: bool = False) -> None:
        self._head = None
        with writing(self.db, durable=False):
            kept = None if forget else stored(self.db)
            lost = kept.lost if kept else 0
            if kept and not self.log.has(kept.head):
                # Rebuilding must not hide from audit that the log was cut or rewritten.
                afresh, lost = True, lost or kept.head.id
            if kept and not afresh:
                head, tables = kept.head, CacheTables(self.db, kept.players)
            else:
                head, tables = Head(), CacheTables(self.db)
                self.db.execute("DROP TABLE IF EXISTS cache_house")
                self.db.execute("CREATE TABLE cache_house (format, event, hash, lost, house)")
            row = None
            for row in self.log.rows(head.id):
                tables.absorb(row)
            tables.flush()
            head = row.head if row else head
            self.db.execute("DELETE FROM cache_house")
            values = [_FORMAT, *head, lost, json.dumps(msgspec.to_builtins(tables.players))]
            self.db.execute("INSERT INTO cache_house VALUES (?,?,?,?,?)", values)
        self._head, self.players = head, tables.players
