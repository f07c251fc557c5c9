"""The log's games and players as people know them, for the lists and filters of a dialog."""

from collections.abc import Iterable

from kibitz.core.game import EXTRA, Game
from kibitz.core.history import rule_sets
from kibitz.core.history.roster import Roster
from kibitz.core.history.summary import Summary
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _
from kibitz.frontends import browsing, wording


def player_choices(roster: Roster, players: Iterable[str]) -> dict[str, str]:
    """Their names by key, with the retired ones last."""
    names, retired = roster.names, roster.retired
    ordered = sorted(
        players, key=lambda player: (player in retired, browsing.simplified(names[player]), player)
    )
    return {
        player: _("{name} (retired)", name=names[player]) if player in retired else names[player]
        for player in ordered
    }


class Kinds:
    """Takes games by their keys. One whose plugin is gone is shown as the log has it."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._games: dict[str, Game | None] = {}

    def game(self, kind: str) -> Game | None:
        if kind not in self._games:
            self._games[kind] = browsing.installed(self._registry, [kind]).get(kind)
        return self._games[kind]

    def title(self, kind: str) -> str:
        return game.title if (game := self.game(kind)) else kind.removeprefix(EXTRA)

    def titles(self, kinds: Iterable[str]) -> dict[str, str]:
        """In the order of the alphabet."""
        ordered = sorted(kinds, key=lambda kind: (browsing.simplified(self.title(kind)), kind))
        return {kind: self.title(kind) for kind in ordered}

    def rules(self, played: Summary) -> str:
        """Empty for a game that has but one rule set."""
        if (game := self.game(played.game)) is None:
            return ", ".join(f"{name}={value}" for name, value in played.rules.items())
        return rule_sets.describe(game, played.rules) if rule_sets.of(game, {}) else ""

    def amount(self, kind: str, method: str, score: float, places: int = 0) -> str:
        game = self.game(kind)
        return wording.amount(score, money=bool(game and method in game.money), places=places)

    def method(self, kind: str, method: str) -> str:
        """The title of a scoring method."""
        options = game.options if (game := self.game(kind)) else ()
        titles = (option.label(method) for option in options if option.name == "scoring")
        return next(titles, method)
