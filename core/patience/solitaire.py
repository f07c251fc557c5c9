"""Makes a whole game of a solitaire's rules."""

from collections.abc import Callable, Sequence
from typing import Any

from kibitz.core.game import Game
from kibitz.core.options import Options
from kibitz.core.patience.coach import Coach
from kibitz.core.patience.layout import Extras, Layout
from kibitz.core.patience.rules import Patience
from kibitz.core.scene import MenuItem


def solitaire(
    name: str,
    title: str,
    rules: Callable[[Options], Patience],
    *,
    extras: Extras = lambda board: (),
    right_click_undoes: bool = False,
    menu: Sequence[MenuItem] = (),
    **fields: Any,
) -> Game:
    """Adds a layout and a coach. `extras` are more buttons or labels; `fields` go to `Game`."""
    return Game(
        name,
        title,
        rules,
        lambda patience, seating: Layout(patience, extras, right_click_undoes),
        menu=menu,
        **{"coach": Coach, **fields},
    )
