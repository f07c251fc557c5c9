"""Other programs' boards, for any solitaire of the kit. Its piles say what each line stands for."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeGuard

from kibitz.core.cards import Cards
from kibitz.core.files.boards import board_text, positions, scope, solvitaire
from kibitz.core.files.boards.listing import Listing
from kibitz.core.files.cursor import Cursor, Fault
from kibitz.core.game import Rules
from kibitz.core.patience.board import Board
from kibitz.core.patience.data import Role
from kibitz.core.patience.rules import Patience
from kibitz.core.play.shuffle import Chance


class Found(NamedTuple):
    state: Board
    deal: Cards | None
    """The cards in dealing order, unless the game is under way."""


def apply_to(rules: Rules[Any, Any]) -> TypeGuard[Patience]:
    """Whether these rules have boards."""
    return isinstance(rules, Patience) and scope.has_boards(rules)


def from_text(rules: Patience, cursor: Cursor) -> Iterator[Found]:
    columns = len(rules.named(Role.TABLEAU))
    shape = board_text.Shape(columns, len(rules.pack), lists_all=not scope.heap(rules))
    for line, listing in board_text.read(cursor, shape):
        with Fault.at(line):
            found = _fitted(rules, listing)
        yield found


def from_json(rules: Patience, value: Mapping[str, Any]) -> Found:
    return _fitted(rules, solvitaire.read(value))


def to_text(rules: Patience, cards: Cards) -> str:
    """A deal, as a board that reads back as one."""
    board, heap = rules._laid_out(Chance(cards)), scope.heap(rules)
    if type(rules).start is not Patience.start:
        board = rules.start(Chance(cards))
    listing = Listing()
    for name, pile in rules.piles.items():
        held = board.piles[name]
        if pile.role is Role.TABLEAU:
            listing.tableau.append(held)
        elif pile.role is Role.FOUNDATION or name == heap:
            listing.tops += held[-1:]
        elif pile.role is Role.CELL:
            listing.others.setdefault("cells", []).append(held[0] if held else None)
        elif held:
            listing.others[name] = [card.up for card in held]
    listing.others = {name: places for name, places in listing.others.items() if any(places)}
    return board_text.write(listing, heap=bool(heap))


def _fitted(rules: Patience, listing: Listing) -> Found:
    board = positions.board_of(rules, listing)
    if deal := positions.deal_of(rules, board):
        return Found(board, deal)
    return Found(positions.position_of(rules, board), None)
