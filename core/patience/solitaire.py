"""Makes a whole game of a solitaire's rules."""

from collections.abc import Callable, Sequence
from inspect import cleandoc
from typing import Any

from kibitz.core.game import Game, Move, Solver
from kibitz.core.options import Option, Options
from kibitz.core.patience import search
from kibitz.core.patience.board import View
from kibitz.core.patience.coach import Coach
from kibitz.core.patience.draft import Draft
from kibitz.core.patience.layout import Extras, Layout
from kibitz.core.patience.rules import Patience
from kibitz.core.scene import MenuItem, Repeat
from kibitz.core.text import _


def _homeward(view: View) -> Move | None:
    return Coach(view.rules).homeward(view)


def _autohome(view: View) -> Repeat | None:
    return Repeat(_homeward) if _homeward(view) else None


def solitaire(
    name: str,
    title: str,
    rules: Callable[[Options], Patience],
    *,
    summary: str = "",
    help: str = "",
    options: Sequence[Option] = (),
    extras: Extras = lambda board: (),
    right_click_undoes: bool = False,
    menu: Sequence[MenuItem] = (),
    **fields: Any,
) -> Game:
    """Adds a layout, a coach, a solver and, where cards go home one by one, Autohome.

    `extras` are more buttons or labels; `fields` go to `Game`.
    """
    usual = rules({option.name: option.default for option in options}) if callable(rules) else None
    if not isinstance(usual, Patience):
        raise ValueError(f"the rules of {name} must be a function that returns a kit.Patience")
    fields |= {"summary": summary, "options": options}
    draft = usual._draft
    return game_of(name, title, rules, draft, help, extras, right_click_undoes, menu, **fields)


def game_of(
    name: str,
    title: str,
    rules: Callable[[Options], Patience],
    usual: Draft,
    /,
    help: str = "",
    extras: Extras = lambda board: (),
    right_click_undoes: bool = False,
    menu: Sequence[MenuItem] = (),
    **fields: Any,
) -> Game:
    """`usual` is the game with the default options."""
    autohome = MenuItem(_("Autohome"), _autohome, "A")
    taken = any(item.title == autohome.title or item.key == autohome.key for item in menu)
    if not taken and usual.builds_home():
        menu = [*menu, autohome]
    usual_fields: dict[str, Any] = {
        "layout": lambda patience, seating: Layout(patience, extras, right_click_undoes),
        "coach": Coach,
        "solver": Solver(name, search.solve, foresee=search.solve),
        "packs": max(1, round(len(usual.pack) / 52)),
    }
    return Game(name, title, rules, help=cleandoc(help), menu=menu, **(usual_fields | fields))
