"""For going through many games. Rules are pure, so those with the same options can share them."""

from dataclasses import replace
from typing import Any

from kibitz.core.game import Game, Rules
from kibitz.core.log.events import Started
from kibitz.core.options import Options
from kibitz.core.plugins.registry import Registry

_KEPT_PER_GAME = 50


class Rulebook:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._games: dict[tuple[str, int], Game] = {}

    def game(self, opening: Started) -> Game:
        return self.thrifty(self._registry.logged(opening.game, opening.version))

    def thrifty(self, game: Game) -> Game:
        """The same game, but one that makes its rules once for each set of options."""
        if (wanted := (game.key, game.version)) not in self._games:
            self._games[wanted] = _remembering(game)
        return self._games[wanted]


def _remembering(game: Game) -> Game:
    made: dict[str, Rules[Any, Any]] = {}

    def rules(options: Options) -> Rules[Any, Any]:
        if (key := repr(options)) not in made:
            if len(made) >= _KEPT_PER_GAME:
                made.clear()
            made[key] = game.rules(options)
        return made[key]

    return replace(game, rules=rules)
