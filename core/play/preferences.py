"""The options that every game has, and the reading of any option's value."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.core.game import Game
from kibitz.core.options import Choice, Option, Options, Scope, Toggle
from kibitz.core.text import _

TIMER = Toggle("timer", _("Timer"), True, scope=Scope.LIVE)
"""The one option here that holds for all games at once."""

_DEPTHS = {"off": _("Off"), "single": _("Single"), "multiple": _("Multiple")}
_UNDO = Choice("undo", _("Undo"), "multiple", _DEPTHS, scope=Scope.LIVE)
GRADES = {"any": _("Any"), "easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
_GRADE_HELP = _("Easy, medium and hard deals can all be won. A careless player grades them.")
_SOLITAIRE = (
    Toggle("autoplay", _("Send safe cards home"), scope=Scope.LIVE),
    Toggle("winnable", _("Winnable deals only"), scope=Scope.DISPLAY),
    Choice("grade", _("Grade of deal"), "any", GRADES, scope=Scope.DISPLAY, help=_GRADE_HELP),
)
USUAL = (_UNDO, TIMER, *_SOLITAIRE)
"""What the table adds to a solitaire's own options, unless it asks for other defaults."""


def declared(game: Game) -> list[Option]:
    """The game's own options, then the table's."""
    own = {option.name: option.default for option in game.options}
    table = [_UNDO, TIMER, *(() if game.opponents(own) else _SOLITAIRE)]
    table = [replace(o, default=game.defaults.get(o.name, o.default)) for o in table]
    return [*game.options, *(option for option in table if option.name not in own)]


def implied(game: Game) -> Options:
    """Values that a game has unless its log says otherwise, so that older records stay the same."""
    return {} if any(option.name == "grade" for option in game.options) else {"grade": "any"}


def wanted_grade(game: Game, options: Options) -> str | None:
    """The grade of winnable deal that the options ask for, if need be `any`; else `None`."""
    if implied(game) and (grade := str(options.get("grade"))) in GRADES and grade != "any":
        return grade
    return "any" if options.get("winnable") else None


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
            unknown = _("{game} has no option {name!r}. It has: {known}.")
            raise KibitzError(unknown.format(game=game.title, name=name, known=", ".join(options)))
        if not equals:
            raise KibitzError(_("The option {name} needs a value: write {name}=VALUE.", name=name))
        try:
            values[option.name] = option.parse(text)
        except ValueError as wanted:
            unfit = _("The option {name} must be {wanted}, not {text!r}.")
            raise KibitzError(unfit.format(name=name, wanted=wanted, text=text)) from None
    return values


def typed(value: object) -> str:
    """An option's value as `parse` takes it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)
