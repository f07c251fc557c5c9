"""The folds of the log, kept in tables beside it. Dropped or damaged, they are rebuilt."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import fields
from typing import Any

from kibitz.core.errors import LogError
from kibitz.core.events import HOUSE, Event, Flag, Kind
from kibitz.core.house import GUEST, House, key
from kibitz.core.log import Log, decode, scratch, writing
from kibitz.core.summary import Summary

_FORMAT = 1
"""Raise it when a fold changes, and every cache is rebuilt."""
_COLUMNS = [column.name for column in fields(Summary)]
_JSON = ("rules", "scores", "flags")
_BATCH = 500
_TABLES = [
    "DROP TABLE IF EXISTS cache_house",
    "DROP TABLE IF EXISTS cache_games",
    "CREATE TABLE cache_house (format, event, hash, house)",
    f"CREATE TABLE cache_games ({', '.join(_COLUMNS)}, PRIMARY KEY (id))",
    "CREATE INDEX cache_by_first ON cache_games (first)",
    "CREATE INDEX cache_by_root ON cache_games (root)",
    "CREATE INDEX cache_by_deal ON cache_games (deal)",
    "CREATE INDEX cache_by_player ON cache_games (player, last)",
]


class Cache:
    """With `private`, the folds are made afresh and the tables in the log are left alone."""

    def __init__(self, log: Log, *, private: bool = False) -> None:
        self.log, self.db = log, scratch() if private else log.db
        self.house = House()
        self._head: tuple[int, str] | None = None
        self._open: dict[str, Summary] = {}

    def refresh(self) -> None:
        """Folds in the events that are new."""
        if self.log.head() == self._head:
            return
        try:
            self._refresh()
        except sqlite3.OperationalError:
            # Reading must go on when the log cannot be written.
            self.db = scratch()
            with self.log.explained():
                self._refresh()

    def select(self, clauses: str = "", *values: object) -> list[Summary]:
        with self.log.explained():
            rows = self.db.execute(
                f"SELECT {', '.join(_COLUMNS)} FROM cache_games {clauses}", values
            )
            return [_summary(row) for row in rows]

    def stored(self) -> tuple[tuple[int, str], House] | None:
        """The id and hash of the last event folded, and the house after it."""
        with suppress(sqlite3.OperationalError, ValueError, TypeError):
            self.db.execute(f"SELECT {', '.join(_COLUMNS)} FROM cache_games LIMIT 0")
            version, event, digest, house = self.db.execute("SELECT * FROM cache_house").fetchone()
            if version == _FORMAT:
                return (event, digest), House(**json.loads(house))
        return None

    def _refresh(self) -> None:
        if (stored := self.stored()) and stored[0] == self.log.head():
            self._head, self.house = stored
            return
        self._head, self._open = None, {}
        with writing(self.db, durable=False):
            head, self.house = self._resume_or_restart()
            for row in self.log.rows(head[0]):
                head = row[0], row[6]
                # Audit reports damaged events; here they must not keep anyone from playing.
                with suppress(LogError, LookupError, TypeError, ValueError, AttributeError):
                    self._absorb(decode(row))
            self._flush()
            self.db.execute("DELETE FROM cache_house")
            house = json.dumps(vars(self.house))
            self.db.execute("INSERT INTO cache_house VALUES (?,?,?,?)", [_FORMAT, *head, house])
        self._head = head

    def _resume_or_restart(self) -> tuple[tuple[int, str], House]:
        if stored := self.stored():
            row = next(self.log.rows(stored[0][0] - 1), None)
            if row and (row[0], row[6]) == stored[0]:
                return stored
        for statement in _TABLES:
            self.db.execute(statement)
        return (0, ""), House()

    def _absorb(self, event: Event) -> None:
        if event.stream == HOUSE:
            self._flush()
            if heir := self.house.absorb(event):
                change = "UPDATE cache_games SET player = ? WHERE player = ?"
                self.db.execute(change, [heir, key(GUEST)])
            return
        if event.stream not in self._open:
            if len(self._open) >= _BATCH:
                self._flush()
            self._open[event.stream] = (
                Summary.opened_by(event)
                if event.kind == Kind.STARTED
                else self.select("WHERE id = ?", event.stream)[0]
            )
        self._open[event.stream].absorb(event)

    def _flush(self) -> None:
        """Writes the open rows, and moves the totals by the difference that they make."""
        for summary in self._open.values():
            family = {game.id: game for game in self.select("WHERE root = ?", summary.root)}
            self._count(family, summary.root, -1)
            family[summary.id] = summary
            played = [game for game in family.values() if game.counted]
            decider = min(played, key=Summary.precedence, default=None)
            for game in family.values():
                decides = game is decider and Flag.IMPORTED not in game.flags
                if game is summary or game.decides != decides:
                    game.decides = decides
                    marks = ",".join("?" * len(_COLUMNS))
                    self.db.execute(f"REPLACE INTO cache_games VALUES ({marks})", _row(game))
            self._count(family, summary.root, 1)
        self._open = {}

    def _count(self, family: dict[str, Summary], root_id: str, sign: int) -> None:
        game = next((game for game in family.values() if game.decides), None)
        if game is None:
            return
        root = family.get(root_id, game)
        if (root.counted or root.first) <= self.house.counts_from(root.player, root.game):
            return
        empty = {"played": 0, "won": 0, "scored": 0, "sums": {}}
        totals = self.house.totals.setdefault(root.player, {}).setdefault(root.game, empty)
        totals["played"] += sign
        totals["won"] += sign * game.won
        if Flag.CHEATED not in game.flags:
            totals["scored"] += sign
            sums = totals["sums"]
            for method, score in game.scores.items():
                sums[method] = sums.get(method, 0) + sign * score
        if not totals["scored"]:
            totals["sums"] = {}


def _row(summary: Summary) -> list[Any]:
    return [json.dumps(value) if name in _JSON else value for name, value in vars(summary).items()]


def _summary(row: tuple[Any, ...]) -> Summary:
    pairs = zip(_COLUMNS, row, strict=True)
    return Summary(*(json.loads(value) if name in _JSON else value for name, value in pairs))
