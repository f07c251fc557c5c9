"""A rule set is the options by which statistics and best times are kept apart."""

import json
from typing import Any

from kibitz.core.game import Game
from kibitz.core.options import Opponent, Options, Scope, Text
from kibitz.core.text import _


def of(game: Game, options: Options) -> dict[str, Any]:
    """The rule set among a game's options. One that they lack has its default."""
    return {
        option.name: options.get(option.name, option.default)
        for option in game.options
        if option.scope is Scope.FIXED and not isinstance(option, Text | Opponent)
    }


def key(game: Game, rules: Options) -> str:
    """The same for the same rules, even if options were added or reordered in between."""
    return json.dumps({**of(game, rules), **rules}, sort_keys=True)


def describe(game: Game, rules: Options) -> str:
    known = {option.name: option for option in game.options}
    words = []
    for name, value in {**of(game, rules), **rules}.items():
        option = known.get(name)
        title, label = (option.title, option.label(value)) if option else (name, value)
        words.append(_("{option}: {value}", option=title, value=label))
    return "; ".join(words) or _("Standard rules")
