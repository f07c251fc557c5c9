"""Checks that any game keeps the protocol's promises, by playing seeded random games."""

from typing import Any

from kibitz.core.game import Game, Rules
from kibitz.core.play import preferences
from kibitz.core.play.shuffle import Chance, numbered
from kibitz.core.plugins.registry import Registry
from kibitz.core.testing import checking
from kibitz.core.testing.trial import Finding

__all__ = ["Finding", "assert_conforms", "check", "deal"]


def check(
    game: Game | str, *, games: int = 8, moves: int = checking.MOVES, seed: int = 1
) -> list[Finding]:
    """One finding for each check. The first game has the default options, the others random ones.

    Nothing is written to the player's log. `games=1, moves=15` makes a light run.
    """
    if isinstance(game, str):
        registry = Registry()
        return checking.findings(registry.game(game), registry, games, moves, seed)
    return checking.findings(game, None, games, moves, seed)


def assert_conforms(
    game: Game | str, *, games: int = 8, moves: int = checking.MOVES, seed: int = 1
) -> None:
    """`check`, for pytest."""
    __tracebackhide__ = True
    findings = check(game, games=games, moves=moves, seed=seed)
    if failed := [f"{found.check}: {found.problem}" for found in findings if not found.ok]:
        raise AssertionError("\n".join(failed))


def deal(game: Game | str, number: int = 1, /, **options: object) -> tuple[Rules[Any, Any], Any]:
    """The rules under these options, and the state at the start of a numbered deal."""
    game = _installed(game)
    chosen = preferences.parse(game, [f"{name}={value}" for name, value in options.items()])
    rules = game.rules(preferences.resolve(preferences.declared(game), chosen))
    return rules, rules.start(Chance(numbered(rules.pack, number)))


def _installed(game: Game | str) -> Game:
    return Registry().game(game) if isinstance(game, str) else game
