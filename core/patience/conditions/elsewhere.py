"""Rules that look at other piles, or at how far the game has come."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from kibitz.core.cards import RANKS, Card, Cards
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions.base import Condition, Rule, made
from kibitz.core.patience.conditions.cards import Lenient, covered, demand_ranks
from kibitz.core.patience.conditions.orders import any_card, rank_at
from kibitz.core.patience.data import Lookup, Neighbours, Piles, Role, Where, along, where
from kibitz.core.text import _, ngettext


def _space_needs(rank: int, card: Card) -> str:
    text = _("An empty pile here needs {wanted}, not the {card}.")
    return text.format(wanted=any_card(rank), card=card.label)


class Starts(Condition, frozen=True):
    rank: int

    def sentences(self) -> list[str]:
        return [_("Only {wanted} may fill an empty pile.", wanted=any_card(self.rank))]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return board.piles[pile] or run[0].rank == self.rank

    def why(self, run: Cards, pile: str, board: Board) -> str:
        return _space_needs(self.rank, run[0])

    def onto(self, top: Card | None, card: Card) -> bool:
        return top is not None or card.rank == self.rank


class StartsLike(Condition, frozen=True):
    """The rank is that at the bottom of the first of some piles to have a card."""

    models: Where
    offset: int

    def rank(self, board: Board) -> int | None:
        for name in self.models.names:
            if cards := board.piles[name]:
                return rank_at(cards[0].rank + self.offset)
        return None

    def sentences(self) -> list[str]:
        texts = {
            0: _("Only a card of the starting rank may fill an empty pile."),
            -1: _("Only a card of the rank below the starting rank may fill an empty pile."),
        }
        other = _("An empty pile needs the rank that is {steps} from the starting rank.")
        text = texts.get(self.offset) or other.format(steps=self.offset)
        if self.models.wanted == (Role.FOUNDATION,):
            return [_("The first card that you send home sets the starting rank."), text]
        return [text]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return board.piles[pile] or self.rank(board) in (None, run[0].rank)

    def why(self, run: Cards, pile: str, board: Board) -> str:
        return _space_needs(self.rank(board) or 0, run[0])


class ComesFrom(Condition, frozen=True):
    sources: Where
    wanted: bool
    spaces_only: bool

    def sentences(self) -> list[str]:
        if self.wanted and self.sources.wanted == (Neighbours.TOUCHING,):
            return [_("The two cards must touch, at a side or at a corner.")]
        if self.wanted and self.sources.wanted == (Neighbours.IN_LINE,):
            return [_("The two cards must lie in the same row or column.")]
        texts = {
            (True, False): _("Only a card from {piles} may go here."),
            (True, True): _("Only a card from {piles} may fill an empty pile."),
            (False, False): _("No card from {piles} may go here."),
            (False, True): _("No card from {piles} may fill an empty pile."),
        }
        return [texts[self.wanted, self.spaces_only].format(piles=self.sources.title)]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        # The coach also asks about cards that lie nowhere yet.
        source = getattr(run, "source", None)
        if source is None or (self.spaces_only and board.piles[pile]):
            return True
        return (source in self.sources.names) == self.wanted


class Empty(Condition, frozen=True):
    piles: Where

    def sentences(self) -> list[str]:
        return [_("No card may be left in {piles}.", piles=self.piles.title)]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return not any(map(board.piles.get, self.piles.names))


class Filled(Condition, frozen=True):
    piles: Where

    def sentences(self) -> list[str]:
        return [_("There must be no empty place in {piles}.", piles=self.piles.title)]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return all(map(board.piles.get, self.piles.names))


class DownTo(Condition, frozen=True):
    piles: Where
    most: int

    def sentences(self) -> list[str]:
        return [
            ngettext(
                "No more than {count} card may be left in {piles}.",
                "No more than {count} cards may be left in {piles}.",
                self.most,
                piles=self.piles.title,
            )
        ]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return sum(len(board.piles[name]) for name in self.piles.names) <= self.most


class Uncovered(Condition, frozen=True):
    """The piles that lie over this one are empty."""

    covers: Where

    def sentences(self) -> list[str]:
        return [_("A card is free once no other overlaps it.")]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return not (board.piles[pile] and any(map(board.piles.get, self.covers.names)))

    def why(self, run: Cards, pile: str, board: Board) -> str:
        if not board.piles[pile][-1].face_up:
            return self.text
        labels = [card.label for name in self.covers.names for card in board.piles[name][-1:]]
        # Translators: lists cards after "is covered by the", as in "7♥ and the 8♣".
        over = reduce(lambda one, other: _("{one} and the {other}", one=one, other=other), labels)
        return covered(board.piles[pile][-1], over)


class Showing(Condition, frozen=True):
    words: str
    piles: Where
    fit: Callable[[Card, Card], bool]

    def sentences(self) -> list[str]:
        return [self.words]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        others = [name for name in self.piles.names if name != getattr(run, "source", None)]
        tops = [card for name in others for card in board.piles[name][-1:]]
        return any(top.rank and top.face_up and self.fit(top, run[0]) for top in tops)


class RankIn(Condition, frozen=True):
    piles: Where

    def sentences(self) -> list[str]:
        return [_("A pile takes a rank only if the one before it has that rank.")]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        ranks = ([card.rank for card in board.piles[name]] for name in self.piles.names)
        return all(run[0].rank in each for each in ranks)

    def why(self, run: Cards, pile: str, board: Board) -> str:
        text = _("The {card} must wait until {pile} has {rank}.")
        return text.format(card=run[0].label, pile=self.piles.title, rank=any_card(run[0].rank))


class OneWay(Lenient, frozen=True):
    """The first of `models` to have two cards sets the direction; with none, the pile itself."""

    models: Where | None

    def sentences(self) -> list[str]:
        if self.models:
            return [_("The first card to be built sets the direction for all of them.")]
        return [_("A pile keeps to the direction of its first two cards.")]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        cards = board.piles[pile]
        for name in self.models.names if self.models else [pile]:
            if cards and len(model := board.piles[name]) > 1:
                return (run[0].rank - cards[-1].rank) % 13 == (model[1].rank - model[0].rank) % 13
        return True


class Counted(Condition, frozen=True):
    """One of the game's own counters has this value."""

    name: str
    value: int

    def sentences(self) -> list[str]:
        return [_("The count of {name} must be {value}.", name=self.name, value=self.value)]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return board.counter(self.name) == self.value


class Redealt(Condition, frozen=True):
    """The number of redeals that are spent lies in a range."""

    least: int
    most: int | None

    def sentences(self) -> list[str]:
        return [
            ngettext(
                "It must be after redeal {count}.", "It must be after {count} redeals.", self.least
            )
        ]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return self.least <= board.redeals and (self.most is None or board.redeals <= self.most)


class Room(Lenient, frozen=True):
    """A run is a short cut for moving its cards singly, by way of empty cells and columns."""

    def room(self, pile: str, board: Board) -> int:
        raise NotImplementedError

    def sentences(self) -> list[str]:
        return [_("A run moves only if the empty cells and columns could carry it card by card.")]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return len(run) == 1 or len(run) <= self.room(pile, board)

    def why(self, run: Cards, pile: str, board: Board) -> str:
        return ngettext(
            "The {card} heads {count} card, and there is room to move only {room}.",
            "The {card} heads {count} cards, and there is room to move only {room}.",
            len(run),
            card=run[0].label,
            room=self.room(pile, board),
        )


class RoomByName(Room, frozen=True):
    """Counts every empty pile whose name starts with `c` or `t`. Logged games rest on that."""

    def room(self, pile: str, board: Board) -> int:
        free = [name[0] for name, cards in board.piles.items() if not cards and name != pile]
        return (free.count("c") + 1) << free.count("t")


class RoomToMove(Room, frozen=True):
    cells: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()

    def bound(self, table: Lookup, here: str = "") -> RoomToMove:
        piles = [
            pile
            for pile in table.piles.values()
            if pile.lift and pile.accept and not pile.under and pile.accept._data.opens_to_all()
        ]
        cells = tuple(pile.name for pile in piles if pile.role is Role.CELL)
        return RoomToMove(cells, tuple(pile.name for pile in piles if pile.role is Role.TABLEAU))

    def sentences(self) -> list[str]:
        if self.columns:
            return super().sentences()
        return [_("A run moves only if the empty cells could carry it card by card.")]

    def room(self, pile: str, board: Board) -> int:
        cells = sum(not board.piles[name] for name in self.cells)
        return (cells + 1) << sum(not board.piles[name] for name in self.columns if name != pile)


enough_room, room_to_move = made(RoomByName()), made(RoomToMove())
rank_in_previous = made(RankIn(where(along(-1))))


def starts(rank: int | Piles, *, offset: int = 0) -> Rule:
    """An empty pile takes only this rank or, given piles, that of the first one's bottom card."""
    if isinstance(rank, int) or rank in (*RANKS, "10"):
        return made(Starts(rank_at(demand_ranks([rank])[0] + offset)))
    return made(StartsLike(where(rank), offset))


def comes_from(piles: Piles, *, spaces: bool = False) -> Rule:
    """The cards come from one of these piles. With `spaces`, only an empty pile asks."""
    return made(ComesFrom(where(piles), wanted=True, spaces_only=spaces))


def never_from(piles: Piles, *, spaces: bool = False) -> Rule:
    """The cards come from none of these piles. With `spaces`, only an empty pile asks."""
    return made(ComesFrom(where(piles), wanted=False, spaces_only=spaces))


def empty(piles: Piles) -> Rule:
    """All of these piles are empty."""
    return made(Empty(where(piles)))


def down_to(piles: Piles, most: int) -> Rule:
    """These piles have so many cards between them, or fewer."""
    return made(DownTo(where(piles), most))


def filled(piles: Piles) -> Rule:
    """Each of these piles has a card."""
    return made(Filled(where(piles)))


def showing(text: str, piles: Piles, test: Callable[[Card, Card], bool]) -> Rule:
    """`test(top, card)` holds for the top card of another of these piles."""
    return made(Showing(text, where(piles), test))


def one_way(piles: Piles | None = None) -> Rule:
    """A pile keeps the direction that it first takes, or that the first of `piles` took."""
    return made(OneWay(None if piles is None else where(piles)))


def counter(name: str, value: int) -> Rule:
    """One of the game's own counters has this value."""
    return made(Counted(name, value))


def redealt(times: int) -> Rule:
    """Just so many redeals are spent."""
    return made(Redealt(times, times))
