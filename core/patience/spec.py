"""A solitaire as checked data. Moves, refusals, words, layout, hints and the solver all read it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TypeVar, cast

from msgspec import Struct

from kibitz.core.cards import Cards
from kibitz.core.patience.conditions.base import Own, Rule, made
from kibitz.core.patience.conditions.elsewhere import Uncovered
from kibitz.core.patience.data import Data, Role, where
from kibitz.core.patience.dealing import Deal, dealing_order
from kibitz.core.patience.draft import Draft
from kibitz.core.patience.effects import Effect
from kibitz.core.patience.goals import Aim, Goal
from kibitz.core.patience.piles import Action, Forced, Pile
from kibitz.core.patience.places import placed
from kibitz.core.patience.redeals import Spending
from kibitz.core.patience.table import NoPileError, Table
from kibitz.core.patience.titles import titles

F = TypeVar("F")


class Spec(Struct, frozen=True, dict=True):
    """Every pile has a place and a title, and every rule knows the piles that it speaks of."""

    piles: dict[str, Pile]
    actions: dict[str, Action]
    forced: list[Forced]
    goal: Goal
    pack: Cards
    deal: Deal
    order: list[str]
    """The pile that gets each card of the pack."""

    @cached_property
    def data(self) -> set[Data]:
        """All that the rules and effects are made of, apart from the goal."""
        roots = {part for part in self._workings() if isinstance(part, Data)}
        return {each for root in roots for each in root.within()}

    @cached_property
    def has_own_code(self) -> bool:
        """Whether a plugin's function, of which nothing is known, gets to see the board."""
        parts = [*self._workings(), *(d.rearrange for d in self.data if isinstance(d, Spending))]
        own_rule = any(isinstance(each, Own) for each in self.data)
        return own_rule or isinstance(self.goal, Aim) or not all(isinstance(p, Data) for p in parts)

    def _workings(self) -> Iterator[object]:
        for pile in self.piles.values():
            yield from [rule._data for rule in (pile.lift, pile.accept, pile.pull) if rule]
        for action in self.actions.values():
            yield from [action.ready._data, action.do]
        yield from [part.do for part in self.forced if not part.once]


def checked(draft: Draft) -> Spec:
    """Mistakes raise errors that say what to change."""
    pieces, piles = draft.pieces(), draft.piles()
    _check_names(piles)
    called = titles(piles)
    table = Table(replace(pile, title=called[pile.name]) for pile in placed(piles))
    table.order = dealing_order(table, draft.pack, draft.deal)
    actions = [_bound_action(piece, table) for piece in pieces if isinstance(piece, Action)]
    return Spec(
        {name: _bound_pile(pile, table) for name, pile in table.piles.items()},
        {action.name: action for action in actions},
        [_bound_forced(piece, table) for piece in pieces if isinstance(piece, Forced)],
        draft.goal.bound(table),
        draft.pack,
        draft.deal,
        table.order,
    )


def _check_names(piles: list[Pile]) -> None:
    names = set()
    for pile in piles:
        if pile.name in names:
            raise ValueError(f"two piles are called {pile.name!r}")
        if pile.name == "f" or not re.fullmatch(r"[a-z][a-z0-9_]*", pile.name):
            raise ValueError(f"a pile cannot be called {pile.name!r}; try a name like t1 or waste")
        names.add(pile.name)


def _bound_pile(pile: Pile, table: Table) -> Pile:
    if missing := set(pile.under or ()) - set(table.piles):
        raise ValueError(f"{pile.name} is under {min(missing)}, which is no pile")
    if pile.landing != "stays" and not table.select([Role.FOUNDATION]):
        raise ValueError(f"cards leave {pile.name} for the discards, so add kit.discards()")

    def bound(rule: Rule | None) -> Rule | None:
        rule = rule and rule._bound(table, pile.name)
        if rule and pile.under:
            return made(Uncovered(where(pile.under))) & rule
        return rule

    rules = bound(pile.lift), bound(pile.accept), bound(pile.pull)
    caption = _bound(pile.caption, table)
    return replace(pile, lift=rules[0], accept=rules[1], pull=rules[2], caption=caption)


def _bound_action(action: Action, table: Table) -> Action:
    try:
        table.select([action.pile] if action.pile else [])
        ready = action.ready._bound(table, action.pile)
        return replace(action, ready=ready, do=_bound(action.do, table))
    except NoPileError as error:
        raise ValueError(f"the move {action.name} needs {error.name}, which is no pile") from None


def _bound_forced(part: Forced, table: Table) -> Forced:
    do = _bound(part.do, table)
    return replace(part, do=do, text=part.text or (do.text if isinstance(do, Effect) else ""))


def _bound(function: F, table: Table) -> F:
    return cast(F, function.bound(table)) if isinstance(function, Data) else function
