"""The hooks that a plugin may implement."""

from collections.abc import Iterable
from typing import Any

import pluggy

from kibitz.core import Event
from kibitz.core.characters import Character
from kibitz.core.game import Bot, Game, Solver

hookspec = pluggy.HookspecMarker("kibitz")


@hookspec
def kibitz_games() -> Iterable[Game]:
    """Games to put on the table."""
    return ()


@hookspec
def kibitz_bots() -> Iterable[Bot]:
    """Computer players, for any game."""
    return ()


@hookspec
def kibitz_characters() -> Iterable[Character]:
    """Characters, who may sit at every game that seats them."""
    return ()


@hookspec
def kibitz_solvers() -> Iterable[Solver]:
    """Solvers, for any solitaire. They take the place of the game's own."""
    return ()


@hookspec
def kibitz_commands(cli: Any) -> None:
    """Add commands to `cli`, the click group behind `kibitz`."""


@hookspec
def kibitz_event(event: Event) -> None:
    """Hear of an event once it is in the log. Its data has no deal number and no shuffles."""
