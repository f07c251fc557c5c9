"""Adds events up into `Players`, and into a table of summaries. The cache and audit both do."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from kibitz.core.history.players import Players, Totals
from kibitz.core.history.summary import Summary
from kibitz.core.log.database import Database
from kibitz.core.log.events import AnyEvent, Flag, GameEvent, PlayerEvent, Started, decode
from kibitz.core.log.names import GUEST, HOUSE, key
from kibitz.core.log.rows import Row

CLEAN_WIN = "status = 'won' AND solo AND flags = '[]'"
FROM_RECORD = "(instr(flags, 'imported') AND id = root)"
PLAYED = "WHERE deal = ? AND +game = ? AND counted AND (+player = ? OR instr(flags, 'imported'))"
"""The games in which a player has moved in a deal, or could have studied it."""

MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
"""What reading data of the wrong shape can raise."""

_COLUMNS = Summary.__struct_fields__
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


def rows(db: Database, clauses: str = "", *values: object) -> Iterator[dict[str, Any]]:
    """Summaries as they are stored."""
    for row in db.execute(f"SELECT {', '.join(_COLUMNS)} FROM cache_games {clauses}", values):
        yield dict(zip(_COLUMNS, row, strict=True))


def select(db: Database, clauses: str = "", *values: object) -> list[Summary]:
    stored = rows(db, clauses, *values)
    return [Summary(**row | {name: json.loads(row[name]) for name in _JSON}) for row in stored]


class CacheTables:
    """Goes on from `players` and the summaries in `db`, or else starts afresh."""

    def __init__(self, db: Database, players: Players | None = None) -> None:
        self.db, self.players = db, players or Players()
        self._open: dict[str, Summary] = {}
        if players is None:
            for statement in _TABLES:
                db.execute(statement)

    def absorb(self, row: Row, event: AnyEvent | None = None) -> None:
        """Skips a malformed event: audit reports it, and it must keep nobody from playing."""
        summary = self._open.get(row.stream)
        if summary is None and (row.stream == HOUSE or len(self._open) >= _BATCH):
            self.flush()
        try:
            event = event or decode(row.kind, row.data)
            if isinstance(event, GameEvent) and row.stream != HOUSE:
                if summary := summary or self._summary(row, event):
                    summary.absorb(row.id, event)
                    self._open[row.stream] = summary
            elif isinstance(event, PlayerEvent) and row.stream == HOUSE:
                self._absorb_player(row, event)
        except MALFORMED:
            pass

    def flush(self) -> None:
        """Writes the open summaries, and moves the totals by the difference that they make."""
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
                    self._write(game)
            self._count(family, summary.root, 1)
        self._open = {}

    def _summary(self, row: Row, event: GameEvent) -> Summary | None:
        if known := select(self.db, "WHERE id = ?", row.stream):
            return known[0]
        return Summary.opened_by(row, event) if isinstance(event, Started) else None

    def _write(self, game: Summary) -> None:
        row = asdict(game) | {column: json.dumps(getattr(game, column)) for column in _JSON}
        self.db.execute(f"REPLACE INTO cache_games VALUES (:{', :'.join(_COLUMNS)})", row)

    def _absorb_player(self, row: Row, event: PlayerEvent) -> None:
        if heir := self.players.absorb(row, event):
            hand_over = f"UPDATE cache_games SET player = ? WHERE player = ? AND NOT {FROM_RECORD}"
            self.db.execute(hand_over, [heir, key(GUEST)])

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
        if (root.counted or root.first) <= self.players.counts_from(root.player, root.game):
            return
        totals = self.players.totals.setdefault(root.player, {}).setdefault(root.game, Totals())
        totals.played += sign
        totals.won += sign * game.won
        for method, score in game.earned.items():
            totals.sums[method] = totals.sums.get(method, 0) + sign * score
        if not totals.played:
            totals.sums = {}
