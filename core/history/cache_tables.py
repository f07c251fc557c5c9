"""Folds events into the house and a row for each game. The cache and audit both use this."""

import json
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from kibitz.core.history.players import GUEST, Players, key
from kibitz.core.history.summary import Summary
from kibitz.core.log.database import Database
from kibitz.core.log.events import HOUSE, Event, Flag, Kind

CLEAN_WIN = "status = 'won' AND solo AND flags = '[]'"
PLAYED = "WHERE deal = ? AND +game = ? AND counted AND (+player = ? OR instr(flags, 'imported'))"
"""The games in which a player has moved in a deal, or could have studied it."""

MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
"""What reading data of the wrong shape can raise."""

_COLUMNS = [column.name for column in fields(Summary)]
_JSON = ("rules", "scores", "earned", "flags")
_BATCH = 200
_TABLES = [
    "DROP TABLE IF EXISTS cache_games",
    f"CREATE TABLE cache_games ({', '.join(_COLUMNS)}, PRIMARY KEY (id))",
    "CREATE INDEX cache_by_first ON cache_games (first)",
    "CREATE INDEX cache_by_root ON cache_games (root)",
    "CREATE INDEX cache_by_deal ON cache_games (deal)",
    "CREATE INDEX cache_by_player ON cache_games (player, last)",
    "CREATE INDEX cache_by_game ON cache_games (player, game, last)",
    f"CREATE INDEX cache_by_time ON cache_games (game, rules, ms, last) WHERE {CLEAN_WIN}",
]


def rows(db: Database, clauses: str = "", *values: object) -> Iterator[tuple[Any, ...]]:
    return db.execute(f"SELECT {', '.join(_COLUMNS)} FROM cache_games {clauses}", values)


def select(db: Database, clauses: str = "", *values: object) -> list[Summary]:
    return [
        Summary(*(json.loads(v) if n in _JSON else v for n, v in zip(_COLUMNS, row, strict=True)))
        for row in rows(db, clauses, *values)
    ]


def differences(one: tuple[Any, ...], other: tuple[Any, ...]) -> list[str]:
    """The columns in which two rows differ."""
    return [name for name, a, b in zip(_COLUMNS, one, other, strict=True) if a != b]


class CacheTables:
    """Goes on from `house` and the rows in `db`, or else starts afresh."""

    def __init__(self, db: Database, house: Players | None = None) -> None:
        self.db, self.house = db, house or Players()
        self._open: dict[str, Summary] = {}
        for statement in () if house else _TABLES:
            db.execute(statement)

    def absorb(self, event: Event) -> None:
        """Skips a malformed event: audit reports it, and it must keep nobody from playing."""
        summary = self._open.get(event.stream)
        if summary is None and (event.stream == HOUSE or len(self._open) >= _BATCH):
            self.flush()
        try:
            if summary:
                summary.absorb(event)
            elif event.stream == HOUSE:
                self._absorb_house(event)
            else:
                known = select(self.db, "WHERE id = ?", event.stream)
                if known or event.kind == Kind.STARTED:
                    summary = known[0] if known else Summary.opened_by(event)
                    summary.absorb(event)
                    self._open[event.stream] = summary
        except MALFORMED:
            pass

    def flush(self) -> None:
        """Writes the open rows, and moves the totals by the difference that they make."""
        for summary in sorted(self._open.values(), key=lambda game: game.counted):
            family = {game.id: game for game in select(self.db, "WHERE root = ?", summary.root)}
            before = family.get(summary.id)
            if summary.counted and not (before and before.counted):
                self._mark_if_repeated(summary)
            self._count(family, summary.root, -1)
            family[summary.id] = summary
            # Nobody's figures change by what somebody else does with a copy of their game.
            owner = family.get(summary.root, summary).player
            played = [game for game in family.values() if game.counted and game.player == owner]
            decider = min(played, key=Summary.precedence, default=None)
            for game in family.values():
                decides = game is decider and Flag.IMPORTED not in game.flags
                if game is summary or game.decides != decides:
                    game.decides = decides
                    row = [json.dumps(v) if n in _JSON else v for n, v in vars(game).items()]
                    marks = ",".join("?" * len(row))
                    self.db.execute(f"REPLACE INTO cache_games VALUES ({marks})", row)
            self._count(family, summary.root, 1)
        self._open = {}

    def _absorb_house(self, event: Event) -> None:
        if heir := self.house.absorb(event):
            self.db.execute(
                "UPDATE cache_games SET player = ?"
                " WHERE player = ? AND NOT (instr(flags, 'imported') AND id = root)",
                [heir, key(GUEST)],
            )

    def _mark_if_repeated(self, game: Summary) -> None:
        """The deal may have been played elsewhere between its `started` and its first move."""
        if {Flag.REPEATED, Flag.FORKED, Flag.IMPORTED}.isdisjoint(game.flags):
            earlier = f"{PLAYED} AND counted < ? LIMIT 1"
            if select(self.db, earlier, game.deal, game.game, game.player, game.counted):
                game.flags = sorted([*game.flags, Flag.REPEATED.value])

    def _count(self, family: dict[str, Summary], root_id: str, sign: int) -> None:
        game = next((game for game in family.values() if game.decides), None)
        if game is None:
            return
        root = family.get(root_id, game)
        if (root.counted or root.first) <= self.house.counts_from(root.player, root.game):
            return
        empty = {"played": 0, "won": 0, "sums": {}}
        totals = self.house.totals.setdefault(root.player, {}).setdefault(root.game, empty)
        totals["played"] += sign
        totals["won"] += sign * game.won
        sums = totals["sums"]
        for method, score in game.earned.items():
            sums[method] = sums.get(method, 0) + sign * score
        if not totals["played"]:
            totals["sums"] = {}
