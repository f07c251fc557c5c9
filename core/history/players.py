"""What the players' events add up to: their names, preferences, saves and running totals."""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from kibitz.core.log import events
from kibitz.core.log.names import GUEST, key
from kibitz.core.log.rows import Row


class Save(events.Saved, frozen=True):
    at: str


class Totals(Struct):
    played: int = 0
    won: int = 0
    sums: dict[str, int] = {}
    """Of the scores, by method."""


class Players(Struct):
    """Mappings are by player's key, then by game."""

    names: dict[str, str] = field(default_factory=lambda: {key(GUEST): GUEST})
    current: str = key(GUEST)
    preferences: dict[str, dict[str, dict[str, Any]]] = {}
    """Those that hold for every game are under the empty name."""
    saves: dict[str, dict[str, Save]] = {}
    """By player, then by the key of the save's name."""
    totals: dict[str, dict[str, Totals]] = {}
    stats_cleared: dict[str, dict[str, int]] = {}
    """The id of the latest marker; under the empty name if it is for all games."""
    times_cleared: dict[str, int] = {}

    def absorb(self, row: Row, event: events.PlayerEvent) -> str | None:
        """Takes in an event. Gives the key of a player who has just inherited from Guest."""
        player, guest = key(event.player), key(GUEST)
        match event:
            case events.PlayerCreated() if player not in self.names:
                self.names[player] = event.player
                previous = self.preferences.get(self.current, {})
                self.preferences[player] = {game: dict(values) for game, values in previous.items()}
                if len(self.names) == 2:
                    books: list[dict[str, Any]] = [self.totals, self.stats_cleared, self.saves]
                    for book in books:
                        book[player] = book.pop(guest, {})
                    return player
            case events.SignedIn() if player in self.names:
                self.current = player
                if player == guest and len(self.names) > 1:
                    self.stats_cleared[guest], self.totals[guest] = {"": row.id}, {}
            case events.PreferencesSet(game=game, values=values):
                self.preferences.setdefault(player, {}).setdefault(game, {}).update(values)
            case events.Saved(name=name):
                self.saves.setdefault(player, {})[key(name)] = Save(**asdict(event), at=row.at)
            case events.SaveDeleted(name=name):
                self.saves.get(player, {}).pop(key(name), None)
            case events.StatsCleared(game=game):
                self.stats_cleared.setdefault(player, {})[game] = row.id
                self.totals.get(player, {}).pop(game, None)
            case events.TimesCleared(game=game):
                self.times_cleared[game] = row.id
        return None

    def counts_from(self, player: str, game: str) -> int:
        """Games first moved in up to this event are out of the player's statistics."""
        markers = self.stats_cleared.get(player, {})
        return max(markers.get("", 0), markers.get(game, 0))
