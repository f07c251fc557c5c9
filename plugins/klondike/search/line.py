"""Turns an order of releases into moves, with as little fuss as that order allows."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from kibitz.core import patience as kit
from kibitz.core.cards import KING, Card
from kibitz.core.game import Move
from kibitz.plugins.klondike.rules import Klondike
from kibitz.plugins.klondike.search import masks
from kibitz.plugins.klondike.search.masks import ALL, CARDS, bit, count, each, safe, wanted
from kibitz.plugins.klondike.search.position import Deal, Position, release, shuttles


class Step(NamedTuple):
    card: int
    home: bool
    """Whether it goes home rather than to a column."""


Plan = tuple[Step, ...]


def spell(rules: Klondike, board: kit.Board, steps: Sequence[Step]) -> Iterator[Move]:
    for done, step in enumerate(steps, 1):
        arrived = False
        while not arrived:
            move = towards(rules, board, step, steps[done:])
            arrived = move.startswith(CARDS[step.card] + ">")
            board = rules.apply(board, move, tuple)
            yield move


def towards(rules: Klondike, board: kit.Board, step: Step, later: Sequence[Step] = ()) -> Move:
    """The step itself, or what must come first: turning the stock, or baring the card."""
    card, home = CARDS[step.card], step.home
    source = next((cards for cards in board.piles.values() if card in cards), ())
    if not source or (source is board.cards("waste") and source[-1] != card):
        return "draw" if board.cards("stock") else "redeal"
    if home and source[-1] == card:
        return f"{card}>f"
    if home:
        card = source[source.index(card) + 1]
    return f"{card}>{_column_for(rules, board, card, later)}"


def _column_for(rules: Klondike, board: kit.Board, card: Card, later: Sequence[Step]) -> str:
    """Of two columns that take the card, the one whose last card goes home later."""
    tops = {name: board.top(name) for name in rules.named(kit.Role.TABLEAU)}
    if card.rank == KING:
        return next(name for name, top in tops.items() if not top)
    parents = masks.parents(bit(card))
    takers = {name: bit(top) for name, top in tops.items() if top and bit(top) & parents}
    leaving = [step.card for step in later if step.home]
    waits = {name: leaving.index(top) if top in leaving else inf for name, top in takers.items()}
    return max(waits, key=waits.__getitem__)


def plan(deal: Deal, at: Position, cards: Sequence[int]) -> list[Step]:
    """Steps that release `cards` in order and win, taking back as few cards as can be."""
    stages = [at]
    for card in cards:
        stages.append(release(deal, stages[-1], ALL, card, 0))
    queue: list[tuple[int, int, int, int, tuple[Step, ...]]] = [(0, len(cards), 0, at.home, ())]
    seen = set()
    while True:
        taken_back, left, _, home, steps = heappop(queue)
        if home == ALL:
            return list(steps)
        if (left, home) in seen:
            continue
        seen.add((left, home))
        due = cards[-left] if left else 0
        for step in _steps(deal, stages[-left - 1]._replace(home=home), due):
            after = home | step.card if step.home else home & ~step.card
            cost = taken_back + 1 if after < home else taken_back
            still_left = left - 1 if step.card == due else left
            heappush(queue, (cost, still_left, -count(after), after, (*steps, step)))


def _steps(deal: Deal, at: Position, due: int) -> Iterator[Step]:
    placeable, bare = masks.places(at.blocked, at.bases, at.home, deal.bottoms)
    shuttled = shuttles(at.bases, at.home, placeable, bare)
    for card in each(shuttled):
        yield Step(card, not card & at.home)
    if not shuttled & safe(at.home):
        if due & wanted(at.home) & (bare | deal.talon):
            yield Step(due, True)
        if due & placeable:
            yield Step(due, False)
