"""Whether the foundations of a solitaire can hold the cards that must go there."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil

from kibitz.core.cards import SUITS, Card, Cards
from kibitz.core.patience import Board, Patience, Role, Transfer
from kibitz.core.text import _


def shortage(rules: Patience, start: Board) -> str | None:
    """Speaks only if each foundation holds one whole suit, and a spare suit spoils a win."""
    if not rules.home or type(rules).won is not Patience.won:
        return None
    # The rules are asked about boards that play never reaches, so they are free to fail.
    with suppress(Exception):
        board = _filled(rules, start)
        ranks = sorted({card.rank for card in rules.cards(start) if card.rank})
        homes = [sorted(card.rank for card in board.cards(name)) for name in rules.home]
        left = tuple(card for _name, _index, card in _afield(rules, board) if card.rank)
        is_full = all(home == ranks for home in homes)
        has_spare_suit = len(left) >= len(ranks)
        if is_full and has_spare_suit and not any(map(rules.won, _endings(rules, board, left))):
            return _(
                "The foundations are full with {home} cards, so the other {left} can never go home."
                " Give the game {needed} foundations, a smaller pack, or another aim.",
                home=rules.at_home(board),
                left=len(left),
                needed=len(homes) + ceil(len(left) / len(ranks)),
            )
    return None


def _afield(rules: Patience, board: Board) -> Iterator[tuple[str, int, Card]]:
    for name in rules.piles:
        if name not in rules.home:
            yield from ((name, index, card) for index, card in enumerate(board.cards(name)))


def _filled(rules: Patience, start: Board) -> Board:
    """Takes home every card that would be accepted, from wherever it lies."""
    board = start.put({name: tuple(card.up for card in start.cards(name)) for name in rules.piles})
    for target in rules.home:
        accept = rules.piles[target].accept
        # A foundation that takes more than a suit is none of the kind that is judged.
        while accept and len(board.cards(target)) <= 13:
            homeward = (
                Transfer(name, index, 1, target)
                for name, index, card in _afield(rules, board)
                if accept.test((card,), target, board)
            )
            if (transfer := next(homeward, None)) is None:
                break
            before, board = board, rules.carry(board, transfer)
            if len(board.cards(target)) <= len(before.cards(target)):
                break
    return board


def _endings(rules: Patience, board: Board, left: Cards) -> Iterator[Board]:
    """Ways in which a game might want the other cards: put aside, or sorted in the tableau."""
    bare = board.put({name: () for name in rules.piles if name not in rules.home})
    for name in rules.piles:
        if name not in rules.home:
            yield bare.put({name: left})
    suits: list[Cards] = []
    rest = sorted(left, key=lambda card: (SUITS.index(card.suit), card.rank))
    while rest:
        suits.append(tuple(dict.fromkeys(card for card in rest if card.suit == rest[0].suit)))
        for card in suits[-1]:
            rest.remove(card)
    kinds = [tuple(card for card in left if card.rank == rank) for rank in range(1, 14)]
    columns = rules.named(Role.TABLEAU)
    for groups in (suits, [suit[::-1] for suit in suits], kinds):
        if len(groups) <= len(columns):
            yield bare.put(dict(zip(columns, groups, strict=False)))
