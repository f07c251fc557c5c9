"""Questions about the past: games, statistics, best times and scores, and saves."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain

from kibitz.core.errors import KibitzError
from kibitz.core.game import EXTRA, Game
from kibitz.core.history import rule_sets
from kibitz.core.history.cache import Cache
from kibitz.core.history.cache_tables import CLEAN_END, CLEAN_WIN, FROM_RECORD, LISTED, PLAYED
from kibitz.core.history.players import Players, Save, Totals
from kibitz.core.history.summary import Summary, score_by
from kibitz.core.log.names import key
from kibitz.core.log.rows import Row
from kibitz.core.log.store import Log
from kibitz.core.options import Options
from kibitz.core.text import _

_BEST = 10


@dataclass(frozen=True)
class Standing:
    """One player's figures in one game. A cheated game counts with the score before the cheat."""

    player: str
    game: str
    played: int
    won: int
    total: int
    average: float
    """Like `total`, it is of the games that have a score by the method."""
    solved: int = 0
    """Those of the games `won` in which the solver chose a move."""

    @property
    def own_wins(self) -> int:
        """The wins that are left without the solver's."""
        return self.won - self.solved


class History:
    """Every answer is as of the newest event, whichever program wrote it.

    A game is named by its `Game.key`, which for a later built-in is not its name. A player is
    named as in the log, but for the filters of `games` and `standings`, which take the name shown.
    """

    def __init__(self, log: Log) -> None:
        self._cache = Cache(log)
        self._select, self.refresh = self._cache.select, self._cache.refresh

    @property
    def players(self) -> Players:
        self.refresh()
        return self._cache.players

    def name(self, game: Summary) -> str:
        """Whose game it is. A record may be a namesake's, so it does not follow a renaming."""
        shown = self._cache.players.names.get(game.player, game.name)
        return game.name if game.from_record and key(shown) != game.player else shown

    def game_names(self, keys: Iterable[str]) -> dict[str, str]:
        """What lists call these games: by name, unless the log has a stranger's of that name."""
        names = {key: key.removeprefix(EXTRA) for key in keys}
        for ours, name in names.items():
            if ours != name and self._select("WHERE game = ? LIMIT 1", name):
                names[ours] = ours
        return names

    def scoring(self, game: Summary) -> str:
        """The method that the game's player prefers, or else the game's own."""
        preferences = self._cache.players.preferences.get(game.player, {}).get(game.game, {})
        return str(preferences.get("scoring", game.scoring))

    def scored_by(self, game: Summary) -> str:
        """The method of `score`. It is not the preferred one if the game was logged without it."""
        if (preferred := self.scoring(game)) == "none":
            return preferred
        methods = [preferred, game.scoring, *game.scores]
        return next((method for method in methods if method in game.scores), "none")

    def scored_otherwise(self, game: Summary) -> bool:
        """Whether a score could be taken for one by the method that its player has chosen since."""
        chosen_since = self.scoring(game) != game.scoring
        return chosen_since and self.scored_by(game) not in ("none", self.scoring(game))

    def score(self, game: Summary) -> int | None:
        return score_by(self.scored_by(game), game.scores)

    def find(self, game_id: str) -> Summary:
        """A game by its id, or by the start of it."""
        # The cache is asked first, as it still knows a game that a damaged index has lost.
        found = self._select("WHERE id = ?", str(game_id).encode(errors="replace").decode())
        found = found or self._select("WHERE id = ?", self._cache.log.game_id(game_id))
        if not found:
            raise self._cache.log.damage_in(game_id)
        return found[0]

    def rows(self, game: Summary) -> list[Row]:
        """All of a game's events. A damaged index could hide the last of them."""
        rows = self._cache.log.stream(game.id)
        if len(rows) < game.seq:
            raise self._cache.log.damage_in(game.id)
        return rows

    def may_reveal(self, game: Summary) -> bool:
        """Whether hidden cards may be shown: not while the game, or its original, can go on."""
        going_on = "WHERE root = ? AND NOT (forked OR ended) AND outrun_by = '' LIMIT 1"
        return game.ended and not self._select(going_on, game.root)

    def deal_number(self, game: Summary) -> str:
        """Against opponents the number would give their hands away, so it waits until they show."""
        return game.number if game.solo or self.may_reveal(game) else ""

    def on_deal(self, deal: str) -> list[Summary]:
        """Every game with this fingerprint of its cards."""
        return self._select("WHERE deal = ?", deal)

    def numbered(self, game: str, pattern: str) -> list[Summary]:
        """Every player's games of one kind whose deal numbers fit a GLOB pattern, oldest first."""
        return self._select("WHERE game = ? AND number GLOB ? ORDER BY first, root", game, pattern)

    def games(
        self,
        game: str | None = None,
        player: str | None = None,
        status: str | None = None,
        limit: int = -1,
        offset: int = 0,
    ) -> list[Summary]:
        """Newest first, but for deals that were left untouched. A name finds all that have it."""
        # The plus keeps SQLite on the index that gives the order.
        tests: dict[str, list[str]] = {LISTED: []}
        if game is not None:
            tests[f"? IN (game, replace(game, '{EXTRA}', ''))"] = [game]
        if player is not None:
            whose = [key(player), self.players.called(player) or ""]
            tests[f"+player = iif({FROM_RECORD}, ?, ?)"] = whose
        if status is not None:
            tests["+status = ?"] = [status]
        values = [value.encode(errors="replace").decode() for value in chain(*tests.values())]
        clauses = f"WHERE {' AND '.join(tests)} ORDER BY first DESC, root DESC LIMIT ? OFFSET ?"
        return self._select(clauses, *values, limit, offset)

    def kinds(self) -> list[str]:
        """The keys of the games that anybody has moved in."""
        return [sample.game for sample in self._select("WHERE counted GROUP BY game")]

    def check_name(self, game: str | None, installed: Callable[[str], Game]) -> None:
        """Games of a plugin that is gone stay listed; any other unknown name is a slip."""
        if game is not None and not self.games(game, limit=1):
            installed(game)

    def latest(self, player: str, game: str | None = None) -> Summary | None:
        """The game that was last on this player's table."""
        since = self.players.counts_from(key(player), "")
        where = f"WHERE player = ? AND +first > ? AND {'game = ?' if game else '? IS NULL'}"
        clauses = f"{where} AND NOT {FROM_RECORD} ORDER BY last DESC, root DESC LIMIT 1"
        found = self._select(clauses, key(player), since, game or None)
        return self.going_on(found[0]) if found else None

    def left_for(self, player: str, game: Summary) -> Summary | None:
        """The last game of that kind which the player moved in before, if it was not played out."""
        since = self.players.counts_from(key(player), "")
        theirs = f"player = ? AND game = ? AND +first > ? AND NOT {FROM_RECORD}"
        clauses = f"WHERE {theirs} AND counted AND id != ? ORDER BY last DESC, root DESC LIMIT 1"
        for left in self._select(clauses, key(player), game.game, since, game.id):
            was_taken_up = left.ended and not left.decides
            if not (left.played_out or was_taken_up or left.outrun_by):
                return left
        return None

    def recent(self, player: str) -> list[str]:
        """The keys of the games that have been on this player's table, the latest first."""
        since = self.players.counts_from(key(player), "")
        theirs = f"player = ?1 AND +first > ?2 AND NOT {FROM_RECORD}"
        newest = f"SELECT game, max(last) FROM cache_games WHERE {theirs} GROUP BY game"
        clauses = f"WHERE player = ?1 AND (game, last) IN ({newest}) ORDER BY +last DESC"
        return list(dict.fromkeys(game.game for game in self._select(clauses, key(player), since)))

    def going_on(self, game: Summary) -> Summary:
        """The game itself or, if it was played further in another log, that line of it."""
        seen = set()
        while game.outrun_by and game.id not in seen:
            seen.add(game.id)
            game = self.find(game.outrun_by)
        return game

    def has_played(self, player: str, game: str, deal: str) -> bool:
        """Whether the player has moved or had a hint in this deal, or has seen it in a record."""
        return bool(self._select(f"{PLAYED} LIMIT 1", deal, game, key(player)))

    def standing(self, player: str, game: str, method: str | None = None) -> Standing:
        players = self.players
        name, totals = players.shown(player), players.totals.get(key(player), {})
        if not (sofar := totals.get(game)):
            return Standing(name, game, 0, 0, 0, 0)
        method = self.method(player, game, method)
        total = sofar.sums.get(method, 0)
        average = total / sofar.counts.get(method, 1)
        return Standing(name, game, sofar.played, sofar.won, total, average, sofar.solved)

    def method(self, player: str, game: str, wanted: str | None = None) -> str:
        """By which a player's scores add up: the one wanted or preferred, or else the first."""
        sums = self.players.totals.get(key(player), {}).get(game, Totals()).sums
        if wanted in sums:
            return wanted
        if wanted not in ("", "none") and (latest := self.latest(player, game)):
            wanted = wanted or self.scoring(latest)
            # A method that is new to the player may be in no sum yet.
            if wanted in sums or wanted in latest.scores:
                return wanted
        return next(iter(sums), "")

    def standings(self, game: str | None = None, player: str | None = None) -> list[Standing]:
        """The figures of each player in each game that they have played, for a list."""
        players = self.players
        by_name = sorted(players.totals.items(), key=lambda pair: key(players.shown(pair[0])))
        found = [
            self.standing(who, kind)
            for who, games in by_name
            for kind in sorted(games, key=lambda kind: (kind.removeprefix(EXTRA), kind))
            if games[kind].played and game in (None, kind, kind.removeprefix(EXTRA))
            if player is None or players.called(player) == who
        ]
        names = self.game_names(row.game for row in found)
        return [replace(row, game=names[row.game]) for row in found]

    def results(self, player: str, game: str) -> list[Summary]:
        """The games behind a player's statistics, oldest first."""
        since = self.players.counts_from(key(player), game)
        theirs = "id = root AND player = ? AND game = ? AND entered > ?"
        where = f"WHERE decides AND root IN (SELECT id FROM cache_games WHERE {theirs})"
        return self._select(f"{where} ORDER BY first, root", key(player), game, since)

    def best_times(self, game: Game, rules: Options, player: str | None = None) -> list[Summary]:
        """The ten fastest clean wins under a rule set, however it was written at the time."""
        found = self._contenders(game, rules, player, CLEAN_WIN, "ORDER BY ms, last, root")
        return sorted(found, key=lambda win: (win.ms, win.last, win.root))[:_BEST]

    def best_scores(
        self, game: Game, rules: Options, method: str = "", player: str | None = None
    ) -> list[Summary]:
        """The ten highest clean scores, won or lost. Of two alike, the earlier ranks first."""
        by_method = "(SELECT value FROM json_each(scores) WHERE ? IN ('', key))"
        # A method that no game has means the first. Else those from before it was added stay out.
        logged_with = f"WHERE game = ? AND {by_method} NOT NULL LIMIT 1"
        if method and not self._select(logged_with, game.key, method):
            method = ""
        ranking = f"AND {by_method} NOT NULL ORDER BY {by_method} DESC, last, root"
        found = self._contenders(game, rules, player, CLEAN_END, ranking, method, method)
        found.sort(key=lambda end: (-(score_by(method, end.scores) or 0), end.last, end.root))
        return found[:_BEST]

    def _contenders(
        self, game: Game, rules: Options, player: str | None, clean: str, ranking: str, *values: str
    ) -> list[Summary]:
        """The first ten by the `ranking`, for each way in which the rule set has been written."""
        games, wanted = f"WHERE {clean} AND game = ?", rule_sets.key(game, rules)
        since, whose = self.players.times_cleared.get(game.key, 0), player and key(player)
        where = f"{games} AND rules = ? AND +last > ? AND player = coalesce(?, player)"
        best = f"{where} {ranking} LIMIT {_BEST}"
        found = []
        for sample in self._select(f"{games} GROUP BY rules", game.key):
            if rule_sets.key(game, sample.rules) == wanted:
                written = json.dumps(sample.rules)
                found += self._select(best, game.key, written, since, whose, *values)
        return found

    def saves(self, player: str) -> list[Save]:
        """A player's saves, newest first."""
        saves = self.players.saves.get(key(player), {}).values()
        return sorted(saves, key=lambda save: save.recency, reverse=True)

    def save(self, player: str, name: str) -> Save:
        if save := self.players.saves.get(key(player), {}).get(key(name)):
            return save
        known = ", ".join(repr(save.name) for save in self.saves(player)) or _("none")
        unknown = _("{player} has no save called {name!r}. Saves: {saves}.")
        raise KibitzError(unknown.format(player=self.players.shown(player), name=name, saves=known))
