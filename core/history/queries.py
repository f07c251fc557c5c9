"""Questions about the past: history, statistics, best times and saves."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.core.history.cache import Cache
from kibitz.core.history.cache_tables import CLEAN_WIN, PLAYED
from kibitz.core.history.players import Players, key
from kibitz.core.history.summary import Summary
from kibitz.core.log.store import Log
from kibitz.core.options import Options


def pick(scores: Mapping[str, int], method: str) -> int | None:
    """The score by a method. With `none` there is none; an unknown method means the first."""
    return None if method == "none" else scores.get(method, next(iter(scores.values()), None))


@dataclass(frozen=True)
class Standing:
    """One player's figures in one game. A cheated game counts with the score before the cheat."""

    player: str
    game: str
    played: int
    won: int
    total: int
    average: float


class History:
    """Every answer is as of the newest event, whichever program wrote it."""

    def __init__(self, log: Log) -> None:
        self._cache = Cache(log)

    def refresh(self) -> None:
        """Brings the cache up to date, so that the next start has nothing to fold."""
        self._cache.refresh()

    @property
    def house(self) -> Players:
        self._cache.refresh()
        return self._cache.house

    def name(self, game: Summary) -> str:
        """Whose game it is."""
        return self._cache.house.names.get(game.player, game.name)

    def find(self, game_id: str) -> Summary:
        """A game by its id, or by the start of it."""
        found = self._select("WHERE id = ?", self._cache.log.game_id(game_id))
        if not found:
            raise KibitzError(f"Game {game_id} is damaged. Run `kibitz audit`.")
        return found[0]

    def may_reveal(self, game: Summary) -> bool:
        """Whether hidden cards may be shown: not while the game, or its original, can go on."""
        return game.ended and not self._select("WHERE id = ? AND NOT ended", game.root)

    def on_deal(self, deal: str) -> list[Summary]:
        """Every game with this fingerprint of its cards."""
        return self._select("WHERE deal = ?", deal)

    def games(
        self,
        game: str | None = None,
        player: str | None = None,
        status: str | None = None,
        limit: int = -1,
        offset: int = 0,
    ) -> list[Summary]:
        """Games, newest first, but for deals that were left untouched."""
        filters = {"game": game, "player": player and key(player), "status": status}
        chosen = {
            column: value.encode(errors="replace").decode()
            for column, value in filters.items()
            if value is not None
        }
        # The plus keeps SQLite on the index that gives the order.
        where = "".join(f" AND +{column} = ?" for column in chosen)
        clauses = f"WHERE (counted OR NOT ended){where} ORDER BY first DESC LIMIT ? OFFSET ?"
        return self._select(clauses, *chosen.values(), limit, offset)

    def latest(self, player: str, game: str | None = None) -> Summary | None:
        """The game that was last on this player's table."""
        found = self._select(
            f"WHERE player = ? AND +first > ? AND {'game = ?' if game else '? IS NULL'}"
            " AND NOT (instr(flags, 'imported') AND id = root) ORDER BY last DESC LIMIT 1",
            key(player),
            self.house.counts_from(key(player), ""),
            game or None,
        )
        return found[0] if found else None

    def has_played(self, player: str, game: str, deal: str) -> bool:
        """Whether the player has moved in this deal, or has seen it in an imported record."""
        return bool(self._select(f"{PLAYED} LIMIT 1", deal, game, key(player)))

    def method(self, game: Summary) -> str:
        """The scoring method that the game's player prefers, or else the game's own."""
        preferences = self._cache.house.preferences.get(game.player, {}).get(game.game, {})
        return str(preferences.get("scoring", game.scoring))

    def standing(self, player: str, game: str, method: str | None = None) -> Standing:
        totals = self.house.totals.get(key(player), {}).get(game)
        name = self.house.names.get(key(player), player)
        if not totals:
            return Standing(name, game, 0, 0, 0, 0)
        if method is None:
            method = self.method(latest) if (latest := self.latest(player, game)) else ""
        total = pick(totals["sums"], "" if method == "none" else method) or 0
        average = total / max(1, totals["played"])
        return Standing(name, game, totals["played"], totals["won"], total, average)

    def standings(self) -> list[Standing]:
        """Every player's figures in every game that they have played."""
        pairs = sorted(
            (player, game) for player, games in self.house.totals.items() for game in games
        )
        return [found for pair in pairs if (found := self.standing(*pair)).played]

    def results(self, player: str, game: str) -> list[Summary]:
        """The games behind a player's statistics, oldest first."""
        return self._select(
            "WHERE decides AND root IN (SELECT id FROM cache_games WHERE id = root AND player = ?"
            " AND game = ? AND max(counted, first) > ?) ORDER BY first",
            key(player),
            game,
            self.house.counts_from(key(player), game),
        )

    def best_times(self, game: str, rules: Options, player: str | None = None) -> list[Summary]:
        """The ten fastest clean wins under a rule set."""
        return self._select(
            f"WHERE {CLEAN_WIN} AND game = ? AND rules = ? AND +last > ?"
            " AND player = coalesce(?, player) ORDER BY ms, last LIMIT 10",
            game,
            json.dumps(rules),
            self.house.times_cleared.get(game, 0),
            player and key(player),
        )

    def saves(self, player: str) -> list[dict[str, Any]]:
        """A player's saves, newest first."""
        saves = self.house.saves.get(key(player), {}).values()
        return sorted(saves, key=lambda save: save["at"], reverse=True)

    def save(self, player: str, name: str) -> dict[str, Any]:
        saves = self.saves(player)
        for save in saves:
            if key(save["name"]) == key(name):
                return save
        known = ", ".join(repr(save["name"]) for save in saves) or "none"
        raise KibitzError(f"{player} has no save called {name!r}. Saves: {known}.")

    def _select(self, clauses: str, *values: object) -> list[Summary]:
        self._cache.refresh()
        return self._cache.select(clauses, *values)
