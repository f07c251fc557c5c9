"""Positions in which the only move that counts is to release a card from its place in the deal.

Every other move can be taken back. docs/solver.md gives the arguments.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kibitz.core import patience as kit
from kibitz.core.cards import SIGNS
from kibitz.core.compiled import shared
from kibitz.plugins.klondike.rules import Klondike
from kibitz.plugins.klondike.search import masks
from kibitz.plugins.klondike.search.masks import ALL, KINGS, bit, count, index, safe, wanted

UNLIMITED = 99
"""In place of a number of redeals."""
FREE = 100
"""Likewise, when every card of the talon can be had at any time."""
EASY = 101
"""Likewise, in a game that is easier still: the talon's cards may also go back to it."""


class Deal(NamedTuple):
    """What stays the same throughout a search."""

    under: Sequence[int]
    """By card index, the card beneath it in its column, or 0."""
    before: Sequence[int]
    """By card index, the cards beneath it in its column, or before it in the talon."""
    order: Sequence[int]
    """The talon: the waste from the bottom, then the stock in the order of turning."""
    talon: int
    bottoms: int
    """The first card of each column."""
    batch: int


class Position(NamedTuple):
    """Which twin carries which card is left out, since either can be bared."""

    blocked: int
    """Cards not yet released: the talon, the face-down cards and the bases."""
    bases: int
    """The first face-up card of each column, unless it is a king with nothing beneath."""
    home: int
    waste: int
    redeals: int


def regular(rules: Klondike, board: kit.Board) -> bool:
    """Whether honest play could have left the columns and foundations as they are."""
    for name in rules.home:
        for rank, card in enumerate(board.cards(name), 1):
            if card.rank != rank or SIGNS[card.suit] != rules.piles[name].mark:
                return False
    return all(
        not low.face_up or (high.face_up and bit(high) & masks.children(bit(low)))
        for name in rules.named(kit.Role.TABLEAU)
        for low, high in pairwise(board.cards(name))
    )


def read(rules: Klondike, board: kit.Board) -> tuple[Deal, Position]:
    """Translates a regular board."""
    under, before = [0] * 52, [0] * 52
    bases = bottoms = loose = 0
    for name in rules.named(kit.Role.TABLEAU):
        if cards := [bit(card) for card in board.cards(name)]:
            hidden = sum(not card.face_up for card in board.cards(name))
            for low, high in pairwise(cards[: hidden + 1]):
                under[index(high)], before[index(high)] = low, before[index(low)] | low
            base = cards[hidden] if hidden else cards[0] & ~KINGS
            bases |= base
            bottoms |= cards[0]
            loose |= sum(cards[hidden:]) ^ base
    order = [bit(card) for card in (*board.cards("waste"), *reversed(board.cards("stock")))]
    for low, high in pairwise(order):
        before[index(high)] = before[index(low)] | low
    home = masks.mask(card for name in rules.home for card in board.cards(name))
    if rules.passes:
        redeals = rules.passes - 1 - board.redeals
    else:
        redeals = FREE if rules.turns == 1 else UNLIMITED
    deal = Deal(tuple(under), tuple(before), tuple(order), sum(order), bottoms, rules.turns)
    waste = masks.mask(board.cards("waste"))
    return deal, Position(ALL & ~loose & ~home, bases, home, waste, redeals)


@shared
def options(deal: Deal, at: Position, home: int) -> tuple[int, int]:
    """`places`, with these foundations."""
    if at.redeals == EASY:
        reserve = at.blocked & deal.talon
        return masks.easy_places(at.blocked ^ reserve, at.bases, home, deal.bottoms, reserve)
    return masks.places(at.blocked, at.bases, home, deal.bottoms)


@shared
def in_reach(deal: Deal, at: Position) -> int:
    """The talon's cards that can be played without using up a redeal."""
    if at.redeals >= FREE:
        return at.blocked & deal.talon
    near = reachable(deal, at.blocked, at.waste)
    return near | reachable(deal, at.blocked, 0) if at.redeals == UNLIMITED else near


@shared
def reachable(deal: Deal, blocked: int, waste: int) -> int:
    """The cards that come to the top of the waste before the next redeal."""
    found = last = 0
    wait = count(waste) or deal.batch
    for card in deal.order:
        if card & blocked:
            last = card
            wait -= 1
            if not wait:
                found |= card
                wait = deal.batch
    return found | last


@shared
def worth_playing(deal: Deal, at: Position, near: int) -> int:
    """The talon's cards to try. In the last pass of single cards, a safe one is never passed."""
    if at.redeals >= UNLIMITED:
        return 0 if at.redeals == EASY else near
    if at.redeals:
        return near | reachable(deal, at.blocked, 0)
    due = near & wanted(at.home) & safe(at.home) if deal.batch == 1 else 0
    while due:
        card = due & -due
        due ^= card
        near &= deal.before[index(card)] | card
    return near


@shared
def needed(at: Position, talon: int, home: int, placeable: int, bare: int) -> int:
    """The talon's cards that some move is waiting for. With a free talon the others can wait."""
    covered = wanted(home) & (at.bases | ~at.blocked) & ~bare
    stranded = (at.bases | masks.spare_tops(home)) & ~placeable
    found = (masks.parents(stranded) | masks.twins(covered)) & talon
    more = found
    while more:
        more = masks.parents(more & ~placeable) & talon & ~found
        found |= more
    return found


@shared
def shuttles(bases: int, home: int, placeable: int, bare: int) -> int:
    """Released cards worth moving to or from a foundation."""
    up = wanted(home) & bare & ~bases
    forced = up & safe(home)
    if forced:
        return forced & -forced
    return up | masks.spare_tops(home) & placeable


@shared
def release(deal: Deal, at: Position, near: int, card: int, home: int) -> Position:
    """The position once `card` has left its place and the foundations hold `home`."""
    blocked, bases, waste, redeals = at.blocked ^ card, at.bases, at.waste, at.redeals
    if card & bases:
        turned = deal.under[index(card)]
        bases ^= card
        if turned & KINGS & deal.bottoms:
            blocked ^= turned
        else:
            bases |= turned
    elif redeals < FREE:
        waste = deal.before[index(card)] & blocked
        if not card & near:
            redeals -= 1
    return Position(blocked, bases, home, waste, redeals)


@shared
def deadlocked(deal: Deal, at: Position) -> bool:
    """In the last pass, whether some card is stuck even if a card could carry any number."""
    if at.redeals:
        return False
    buried = at.blocked & ~deal.talon & ~at.bases | at.waste
    tops, home = at.bases, at.home
    shown = ALL & ~at.blocked | at.bases
    row = len(deal.order)
    waste_top = 0
    while buried:
        placeable = masks.children(shown) | KINGS
        new_shown = placeable & ~buried & ~shown
        sent = wanted(home) & ~buried
        shown |= new_shown
        home |= sent
        gone = tops & (placeable | home)
        if not waste_top & ~(placeable | home) and buried & at.waste:
            row -= 1
            while not deal.order[row] & at.waste:
                row -= 1
            waste_top = deal.order[row]
            buried ^= waste_top
        elif not (new_shown | sent | gone):
            return True
        tops ^= gone
        while gone:
            card = gone & -gone
            gone ^= card
            turned = deal.under[index(card)]
            tops |= turned
            shown |= turned
            buried &= ~turned
    return False
