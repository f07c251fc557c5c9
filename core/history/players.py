"""The fold of the house stream: players, their preferences, saves and running totals."""

import unicodedata
from dataclasses import dataclass, field
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.core.log.events import Event, Kind
from kibitz.core.options import Text

GUEST = "Guest"


def key(name: str) -> str:
    """Names are compared without regard to case or outer spaces."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name.strip()).casefold())


def clean(name: str, what: str = "A player's name") -> str:
    """A name as it will be logged."""
    try:
        name = Text("", "").parse(name)
    except ValueError as wanted:
        raise KibitzError(f"{what} must be {wanted}.") from None
    if all(char.isspace() or unicodedata.category(char) == "Cf" for char in name):
        raise KibitzError(f"{what} cannot be empty.")
    return name


@dataclass
class Players:
    """Plain JSON, so that it can be cached. Mappings are by player's key, then by game."""

    names: dict[str, str] = field(default_factory=lambda: {key(GUEST): GUEST})
    current: str = key(GUEST)
    preferences: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    """Those that hold for every game are under the empty name."""
    saves: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    """By player, then by the key of the save's name."""
    totals: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    stats_cleared: dict[str, dict[str, int]] = field(default_factory=dict)
    """The id of the latest marker; under the empty name if it is for all games."""
    times_cleared: dict[str, int] = field(default_factory=dict)

    def absorb(self, event: Event) -> str | None:
        """Takes in a house event. Gives the key of a player who has just inherited from Guest."""
        data, guest = event.data, key(GUEST)
        player = key(data["player"])
        match event.kind:
            case Kind.PLAYER_CREATED if player not in self.names:
                self.names[player] = data["player"]
                previous = self.preferences.get(self.current, {})
                self.preferences[player] = {game: dict(values) for game, values in previous.items()}
                if len(self.names) == 2:
                    books: list[dict[str, Any]] = [self.totals, self.stats_cleared, self.saves]
                    for book in books:
                        book[player] = book.pop(guest, {})
                    return player
            case Kind.SIGNED_IN if player in self.names:
                self.current = player
                if player == guest and len(self.names) > 1:
                    self.stats_cleared[guest], self.totals[guest] = {"": event.id}, {}
            case Kind.PREFERENCES_SET:
                values = self.preferences.setdefault(player, {}).setdefault(data["game"], {})
                values.update(data["values"])
            case Kind.SAVED:
                self.saves.setdefault(player, {})[key(data["name"])] = {**data, "at": event.at}
            case Kind.SAVE_DELETED:
                self.saves.get(player, {}).pop(key(data["name"]), None)
            case Kind.STATS_CLEARED:
                self.stats_cleared.setdefault(player, {})[data["game"]] = event.id
                self.totals.get(player, {}).pop(data["game"], None)
            case Kind.TIMES_CLEARED:
                self.times_cleared[data["game"]] = event.id
        return None

    def counts_from(self, player: str, game: str) -> int:
        """Games first moved in up to this event are out of the player's statistics."""
        markers = self.stats_cleared.get(player, {})
        return max(markers.get("", 0), markers.get(game, 0))
