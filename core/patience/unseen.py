"""Other positions that a player could not tell from the real one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from kibitz.core.cards import HIDDEN, Card
from kibitz.core.game import PERSON
from kibitz.core.patience.board import Board
from kibitz.core.patience.rules import Patience


def imagine(rules: Patience, board: Board, seen: Sequence[Board], rng: Random) -> Iterator[Board]:
    """Deals the hidden cards anew, but for those that showed in one of the `seen` positions."""
    view, piles = rules.view(board, PERSON), board.piles
    places = [
        (name, index)
        for name, cards in view.piles.items()
        for index, card in enumerate(cards)
        if card == HIDDEN
    ]
    # Of twins, nothing says which one showed, so they stay only if all did.
    wanted = Counter(rules.cards(board))
    known = {card for earlier in seen for card in _all_in_sight(rules, earlier, wanted)}
    places = [(name, index) for name, index in places if piles[name][index].up not in known]
    dealt = {name: list(piles[name]) for name, _index in places}
    unseen = [piles[name][index] for name, index in places]
    while True:
        rng.shuffle(unseen)
        for (name, index), card in zip(places, unseen, strict=True):
            dealt[name][index] = card
        yield board.put({name: tuple(cards) for name, cards in dealt.items()})


def _all_in_sight(rules: Patience, board: Board, copies: Counter[Card]) -> set[Card]:
    view = rules.view(board, PERSON)
    shown = Counter(card.up for cards in view.piles.values() for card in cards if card != HIDDEN)
    return {card for card, count in shown.items() if count == copies[card]}
