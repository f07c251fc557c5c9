"""All the checks of one game."""

from functools import cache

from kibitz.core.game import Bot, Game
from kibitz.core.plugins.registry import Registry
from kibitz.core.testing import source
from kibitz.core.testing.trial import CHECKS, Finding, Trial
from kibitz.core.text import _

MOVES = 150
"""How long a game goes on, unless told otherwise."""


def findings(
    game: Game, registry: Registry | None, games: int, moves: int, seed: int
) -> list[Finding]:
    @cache
    def bot(name: str) -> Bot:
        installed = (each for each in (registry or Registry()).bots(game.name) if each.name == name)
        return next(installed, None) or _stand_in(game, name)

    problems, begun = dict[str, str](), False
    if fault := source.fault(game):
        problems["conditions"] = fault
    for nth in range(games):
        trial = Trial(game, f"{seed} {nth}", problems, bot, vary=nth > 0)
        trial.run(moves)
        begun |= trial.begun
        if trial.hung:
            break
    unreached = "" if begun else _("Not checked, since no game got as far as a move.")
    return [Finding(name, text, problems.get(name, unreached)) for name, text in CHECKS.items()]


def _stand_in(game: Game, name: str) -> Bot:
    """For a game that a test has made, whose players no registry knows."""

    def face(*looks: object) -> str:
        return ""

    return Bot(
        game.name, name, lambda rules, view, rng: rules.moves(view)[0], title=name, face=face
    )
