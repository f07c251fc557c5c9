"""The review of a game against opponents: the moves that cost the person most."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple

from kibitz.core.errors import PluginError
from kibitz.core.game import Game, Judgement, Move, Rules
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.timelimit import THOUGHT
from kibitz.core.text import _

_KEPT = 5


class Decision(NamedTuple):
    """A move of the person's, and all that they could see before it."""

    number: int
    """Among the moves of every seat, from 1."""
    view: Any
    move: Move


class Slip(NamedTuple):
    number: int
    move: Move
    judgement: Judgement


def worst(
    game: Game, rules: Rules[Any, Any], decisions: Iterable[Decision], cancelled: Callable[[], bool]
) -> list[Slip]:
    """The few greatest losses, the greatest first."""
    slips = []
    for number, view, move in decisions:
        if cancelled():
            break
        with blame(game.name, THOUGHT):
            # With a seed of its own, a move is judged alike however much of the game is reviewed.
            judgement = game.coach(rules).judge(view, move, Random(number))
            if judgement and rules.refusal(view, judgement.better) is not None:
                problem = _("The plugin {name} advised {move!r}, which is not a legal move.")
                raise PluginError(problem.format(name=game.name, move=judgement.better))
            if judgement and judgement.loss > 0:
                slips.append(Slip(number, move, judgement))
    return sorted(slips, key=lambda slip: -slip.judgement.loss)[:_KEPT]
