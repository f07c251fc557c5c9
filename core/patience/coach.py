"""Hints and dead ends for any solitaire, from what the player can see."""

from collections.abc import Hashable, Iterator, Sequence
from random import Random

from kibitz.core import game
from kibitz.core.cards import HIDDEN, Card, Cards
from kibitz.core.game import Advice, Move
from kibitz.core.patience.board import Board
from kibitz.core.patience.piles import Role
from kibitz.core.patience.rules import HOME, Patience

_EFFORT = 300


def _unknowable(cards: Sequence[Card]) -> Cards:
    return (HIDDEN.up,) * len(cards)


class Coach(game.Coach[Board]):
    """Looks for the nearest progress: a card seen, a card out of the stock, or a card home.

    Each hint brings progress a move nearer, and progress is finite, so hints cannot loop.
    """

    rules: Patience

    def __init__(self, rules: Patience) -> None:
        super().__init__(rules)
        self._talon = rules.named(Role.STOCK, Role.WASTE, Role.RESERVE)

    def advise(self, view: Board, rng: Random) -> Sequence[Advice]:
        # Turning the stock always shows something new, so it comes after play on the table.
        found = self._nearest(view, _EFFORT // 10, turning=False) or []
        found += self._nearest(view, 0 if found else _EFFORT, turning=True) or []
        return [Advice(move) for move in dict.fromkeys(found)]

    def stuck(self, view: Board, effort: int) -> bool | None:
        found = self._nearest(view, effort, turning=True)
        return None if found is None else not found

    def plays_open(self, view: Board) -> bool:
        return not self.stuck(view, _EFFORT)

    def finish(self, view: Board) -> Sequence[Move]:
        if any(HIDDEN in cards for cards in view.piles.values()):
            return ()
        line, seen = [], set()
        while not self.rules.won(view) and (key := self.key(view)) not in seen:
            seen.add(key)
            turns = (m for m in ("draw", "redeal") if self.rules.refusal(view, m) is None)
            move = self.homeward(view) or next(turns, None)
            if move is None:
                break
            line.append(move)
            view = self.rules.apply(view, move, _unknowable)
        return line if self.rules.won(view) else ()

    def homeward(self, view: Board) -> Move | None:
        """A move that sends a top card home."""
        return next((move for _, _, move in self._homeward(view)), None)

    def automatic(self, view: Board) -> Move | None:
        # Taking a card from the waste changes which cards the next pass shows.
        safe = (
            move
            for name, card, move in self._homeward(view)
            if self.rules.piles[name].role is not Role.WASTE and not self._needed(view, card)
        )
        return next(safe, None)

    def key(self, view: Board) -> Hashable:
        """Equal for positions that play alike."""
        return (*view.piles.values(), view.redeals)

    def progress(self, view: Board) -> tuple[int, ...]:
        """Grows with each useful move."""
        piles = view.piles
        return (
            self.rules.won(view),
            sum([cards.count(HIDDEN.up) for cards in piles.values()]),
            -sum([len(piles[name]) for name in self._talon]),
            self.rules.at_home(view),
        )

    def _nearest(self, view: Board, effort: int, *, turning: bool) -> list[Move] | None:
        """The first moves of the shortest ways to progress; `None` if `effort` ran out first."""
        start, seen = self.progress(view), {self.key(view)}
        level: list[tuple[Move, Board]] = [("", view)]
        while level:
            following = []
            for first, board in level:
                for move in self.rules.moves(board):
                    if turning or move not in self.rules.actions:
                        after = self.rules.apply(board, move, _unknowable)
                        if (key := self.key(after)) not in seen:
                            seen.add(key)
                            following.append((first or move, after))
            gains = [(self.progress(board), first) for first, board in following]
            gains = sorted(
                (gain for gain in gains if gain[0] > start), key=lambda g: g[0], reverse=True
            )
            if gains:
                return [first for _, first in gains]
            # Only whole levels are searched, so a goal in reach now is in reach after the move.
            if following and len(seen) > effort:
                return None
            level = following
        return []

    def _homeward(self, view: Board) -> Iterator[tuple[str, Card, Move]]:
        for name, cards in view.piles.items():
            if cards and cards[-1].face_up:
                move = self.rules.notate(view, name, len(cards) - 1, HOME)
                found = self.rules.read(view, move)
                if not isinstance(found, str) and self._takes(view, found.target, cards[-1]):
                    yield name, cards[-1], move

    def _takes(self, view: Board, name: str, card: Card) -> bool:
        accept = self.rules.piles[name].accept
        return bool(accept and accept.test((card,), name, view))

    def _needed(self, view: Board, card: Card) -> bool:
        """Whether a card that is not home yet, and opens no foundation, could be built on this."""
        out = list(self.rules.pack)
        for name in self.rules.home:
            for gone in view.piles[name]:
                out.remove(gone)
        empty = [name for name in self.rules.home if not view.piles[name]]
        return any(
            self._takes(view.put({name: (card,)}), name, other)
            for name in self.rules.named(Role.TABLEAU)[:1]
            for other in out
            if not any(self._takes(view, home, other) for home in empty)
        )
