"""Asking a plugin's player for a move, and what to say if there is no such player."""

from collections.abc import Iterable
from random import Random
from typing import Any

from kibitz.core.errors import PluginError
from kibitz.core.game import Bot, Move, Rules
from kibitz.core.plugins import timelimit
from kibitz.core.plugins.blame import blame
from kibitz.core.text import _


def choice(bot: Bot, rules: Rules[Any, Any], view: Any) -> Move:
    """A bot's legal move. The reason for a refusal is kept back, as it may name hidden cards."""
    with blame(bot.name, timelimit.THOUGHT, role="player"):
        move = bot.play(rules, view, Random())
    if not isinstance(move, str) or rules.refusal(view, move) is not None:
        problem = _("The player {name} chose an illegal move. Seat another, and deal.")
        raise PluginError(problem.format(name=bot.name))
    return move


def no_such_player(game: str, name: str, known: Iterable[str]) -> str:
    problem = _("No player of {game} is called {name!r}.", game=game, name=name)
    return " ".join([problem, _("There are: {names}.", names=", ".join(known) or _("none"))])
