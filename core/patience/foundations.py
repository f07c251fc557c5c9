"""Foundations: from which rank they start, and how they go on."""

from dataclasses import replace
from functools import cache
from typing import Any

from kibitz.core.cards import ACE, RANKS, SIGNS, Card
from kibitz.core.patience.conditions.base import Rule, made
from kibitz.core.patience.conditions.cards import (
    OfSuit,
    builds,
    demand_ranks,
    holds,
    in_order,
    one_card,
)
from kibitz.core.patience.conditions.elsewhere import starts
from kibitz.core.patience.conditions.orders import OTHER_SUIT, SAME_SUIT, UP, Match, any_card
from kibitz.core.patience.data import Role
from kibitz.core.patience.draft import group
from kibitz.core.patience.groups import Places, listed
from kibitz.core.patience.piles import Pile, SuitFoundation
from kibitz.core.scene import Point
from kibitz.core.text import _, ngettext

Base = int | str | Role | None
Steps = tuple[int, ...]

_SINGLY = one_card.saying("")
"""It goes without saying that cards go home one at a time."""

CHOSEN = Role.FOUNDATION
"""As a `base`: the rank of the first card that the player sends home."""


@group
def foundations(
    places: Places = 4,
    *,
    base: Base | list[int] | list[Card] = ACE,
    lift: Rule | None = None,
    step: Steps | list[int] = UP,
    match: Match = SAME_SUIT,
    size: int | list[int] | None = 13,
    start: bool = False,
    ranks: str = "",
    also: Rule | None = None,
    first: int = 1,
) -> list[Pile]:
    """Piles `f1`, `f2`, … that build from a `base` until they have `size` cards.

    The base is a rank, the name of the pile whose first card sets it, `CHOSEN`, or `None` for any
    card. With `start`, the base cards are laid out before the deal. `also` is a further rule.
    A list gives each pile its own base, step or size. `ranks` spells out an odd order instead.
    """
    spots = listed(places)
    steps = [(each,) for each in step] if isinstance(step, list) else step
    own = zip(_each(base, spots), _each(steps, spots), _each(size, spots), strict=True)
    uniform = not any(isinstance(given, list) for given in (base, step, size))
    alike = uniform and len(step) == 1 and base is not None and match is not OTHER_SUIT
    kind = SuitFoundation if alike and first == 1 else Pile
    piles = []
    for n, (own_base, own_steps, own_size) in enumerate(own):
        name, card = f"f{n + first}", own_base if isinstance(own_base, Card) else None
        rank = card.rank if card else own_base
        rule = _building(rank, own_steps, match, own_size, start)
        rule = _SINGLY & in_order(ranks, match) if ranks else rule
        mark = RANKS[rank - 1].replace("T", "10") if isinstance(rank, int) else ""
        if isinstance(rank, int) and match is SAME_SUIT and (card or len(spots) % 4 == 0):
            card = card or Card(RANKS[rank - 1] + "SHCD"[n % 4])
            rule = made(OfSuit(card.suit)) & rule
            mark = SIGNS[card.suit] if rank == ACE else card.label
        rule = rule & also if also else rule
        starter = card or rank
        if start and not isinstance(starter, Card | int):
            raise ValueError("foundations can `start` only from a base that is a rank or a card")
        pile = kind(
            name,
            spots[n],
            role=Role.FOUNDATION,
            up=int(name == rank),
            lift=lift,
            accept=None if start and own_size == 1 else rule,
            fan="first" if isinstance(rank, str | Role) else None,
            mark=mark,
            start=(starter,) if start and isinstance(starter, Card | int) else (),
        )
        piles.append(pile)
    return piles


def _each(given: object, spots: list[Point]) -> list[Any]:
    if not isinstance(given, list):
        return [given] * len(spots)
    if len(given) != len(spots):
        raise ValueError(f"a list of {len(given)} is given for {len(spots)} foundations")
    return given


@cache
def _building(base: Base, steps: Steps, match: Match, size: int | None, started: bool) -> Rule:
    last = None
    if isinstance(base, int) and size and len(steps) == 1:
        last = demand_ranks([base])[0] + steps[0] * (size - 1)
    ace_high = (base, steps, last) == (2, UP, 14)
    wrap = last not in range(1, 14) and not ace_high
    rule = _SINGLY & builds(steps, match, wrap=wrap, ace_high=ace_high)
    if base is not None:
        rule &= replace(starts(base), text="" if started else _beginning(base))
    could_go_on = wrap or (last and last + steps[0] in range(1, 14))
    if size and could_go_on:
        complete = ngettext(
            "A foundation is complete with {count} card.",
            "A foundation is complete with {count} cards.",
            size,
        )
        rule &= holds(size).saying("" if size == len(RANKS) else complete, refusal=complete)
    return rule


def _beginning(base: int | str | Role) -> str:
    if isinstance(base, int):
        return _("Begin with {card}.", card=any_card(base))
    if base is CHOSEN:
        return _("The first card that you send home sets the starting rank for them all.")
    return _("A dealt card sets the starting rank for them all.")
