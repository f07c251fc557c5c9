"""The options that every game has, and the reading of any option's value."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.core.game import Game
from kibitz.core.options import Choice, Opponent, Option, Options, Scope, Text, Toggle

TIMER = Toggle("timer", "Timer", True, scope=Scope.LIVE)
"""The one option here that holds for all games at once."""

_UNDO = Choice(
    "undo",
    "Undo",
    "multiple",
    {"off": "Off", "single": "Single", "multiple": "Multiple"},
    scope=Scope.LIVE,
)
_SOLITAIRE = (
    Toggle("autoplay", "Send safe cards home", scope=Scope.LIVE),
    Toggle("winnable", "Winnable deals only", scope=Scope.DISPLAY),
)


def declared(game: Game) -> list[Option]:
    """The game's own options, then the table's."""
    own = {option.name: option.default for option in game.options}
    table = [_UNDO, TIMER, *(() if game.opponents(own) else _SOLITAIRE)]
    table = [replace(o, default=game.defaults.get(o.name, o.default)) for o in table]
    return [*game.options, *(option for option in table if option.name not in own)]


def resolve(options: Sequence[Option], *layers: Options) -> dict[str, Any]:
    """A value for each option: from the last layer that has a valid one, else its default."""
    values = {option.name: option.default for option in options}
    for layer in layers:
        for option in options:
            with suppress(KeyError, ValueError):
                values[option.name] = option.parse(str(layer[option.name]))
    return values


def parse(game: Game, pairs: Iterable[str]) -> dict[str, Any]:
    """Reads `NAME=VALUE` texts."""
    options, values = {option.name: option for option in declared(game)}, {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if (option := options.get(name.strip().lower(), options.get(name))) is None:
            raise KibitzError(f"{game.title} has no option {name!r}. It has: {', '.join(options)}.")
        if not equals:
            raise KibitzError(f"The option {name} needs a value: write {name}=VALUE.")
        try:
            values[option.name] = option.parse(text)
        except ValueError as wanted:
            raise KibitzError(f"The option {name} must be {wanted}, not {text!r}.") from None
    return values


def rule_set(game: Game, options: Options) -> dict[str, Any]:
    """The options by which statistics and best times are kept apart."""
    return {
        option.name: options[option.name]
        for option in game.options
        if option.scope is Scope.FIXED and not isinstance(option, Text | Opponent)
    }


def describe(game: Game, rules: Options) -> str:
    """A rule set in words."""
    known = {option.name: option for option in game.options}
    words = [
        f"{known[name].title}: {known[name].label(value)}" if name in known else f"{name}: {value}"
        for name, value in rules.items()
    ]
    return "; ".join(words) or "Standard rules"
