"""Checks and completes what a game declares. Mistakes raise errors that say what to change."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kibitz.core.patience import words
from kibitz.core.patience.conditions import uncovered
from kibitz.core.patience.piles import Action, Forced, Part, Pile, Role


def flattened(parts: Iterable[Part]) -> list[Pile | Action | Forced]:
    flat = [one for part in parts for one in (part if isinstance(part, Iterable) else [part])]
    names = {part.name for part in flat if isinstance(part, Pile)}
    for part in flat:
        if not isinstance(part, Pile | Action | Forced):
            raise ValueError(
                f"{getattr(part, '__name__', part)!r} is no part of a game. Give piles, actions"
                ' and functions under @kit.forced("…")'
            )
        if isinstance(part, Action):
            needed = {part.pile, *(part.ready._facts.singles_out or ())}
            if missing := needed - names - {""}:
                raise ValueError(f"the move {part.name} needs {min(missing)}, which is no pile")
    return flat


def completed(piles: list[Pile]) -> dict[str, Pile]:
    """The piles by name, each with a title, and with `under` worked into its rules."""
    named: dict[str, Pile] = {}
    for pile in piles:
        if pile.name in named:
            raise ValueError(f"two piles are called {pile.name!r}")
        if pile.name == "f" or not re.fullmatch(r"[a-z][a-z0-9_]*", pile.name):
            raise ValueError(f"a pile cannot be called {pile.name!r}; try a name like t1 or waste")
        if pile.under:
            if missing := set(pile.under) - {other.name for other in piles}:
                raise ValueError(f"{pile.name} is under {min(missing)}, which is no pile")
            free = uncovered(pile.under)
            lift, accept = pile.lift and free & pile.lift, pile.accept and free & pile.accept
            pile = replace(pile, lift=lift, accept=accept)
        named[pile.name] = pile if pile.title else replace(pile, title=words.title(pile, piles))
    return named


def dealing_order(piles: list[Pile], cards: int, order: Sequence[str]) -> list[str]:
    """The pile that gets each card of the pack."""
    sizes = {pile.name: pile.down + pile.up for pile in piles}
    deepest = max(sizes.values(), default=0)
    rows = [name for row in range(deepest) for name in sizes if row < sizes[name]]
    if order and Counter(order) != Counter(rows):
        raise ValueError("`order` must name each pile once for every card that it is dealt")
    full = list(order or rows)
    if stocks := [pile.name for pile in piles if pile.role is Role.STOCK]:
        full += [stocks[0]] * (cards - len(rows))
    if len(full) != cards:
        rest = ", and there is no stock for the rest" if len(full) < cards else ""
        raise ValueError(f"the piles are dealt {len(full)} cards of a pack of {cards}{rest}")
    return full
