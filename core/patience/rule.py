"""What may be lifted and what may be placed. Each rule both decides and explains."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from kibitz.core.cards import SIGNS, SUIT_NAMES, Card, Cards, rank_name
from kibitz.core.patience.board import Board

Test = Callable[[Cards, str, Board], object]
"""Gets `(run, pile, board)`: the cards in hand, and the name of the pile they leave or join."""
Why = Callable[[Cards, str, Board], str]


@dataclass(frozen=True)
class Rule:
    """A sentence for the help, and its test. Join rules with `&`.

    A refusal quotes the sentence, unless `why` has a better one for the cards at hand.
    """

    text: str
    test: Test
    why: Why | None = None

    def refusal(self, run: Cards, pile: str, board: Board) -> str | None:
        if self.test(run, pile, board):
            return None
        return self.why(run, pile, board) if self.why else self.text

    def __and__(self, other: Rule) -> Rule:
        first, second = self.test, other.test
        return Rule(
            f"{self.text} {other.text}".strip(),
            lambda run, pile, board: first(run, pile, board) and second(run, pile, board),
            lambda *attempt: self.refusal(*attempt) or other.refusal(*attempt) or "",
        )


def rule(text: str) -> Callable[[Test], Rule]:
    """Decorates a function of `(run, pile, board)` to make it a `Rule`."""
    return lambda test: Rule(text, test)


@dataclass(frozen=True)
class Match:
    """How the suits of two neighbouring cards must go together."""

    text: str
    test: Callable[[Card, Card], bool]
    wanted: Callable[[Card, int], str]
    """Names the card of a given rank that a card could lie on."""


def _a(words: str) -> str:
    return f"an {words}" if words[0] in "a8" else f"a {words}"


ANY_SUIT = Match("in any suit", lambda a, b: True, lambda card, rank: _a(rank_name(rank)))
SAME_SUIT = Match(
    "by suit",
    lambda a, b: a.suit == b.suit,
    lambda card, rank: f"the {rank_name(rank)} of {SUIT_NAMES[card.suit]}",
)
ALTERNATING = Match(
    "in alternating colours",
    lambda a, b: a.red != b.red,
    lambda card, rank: f"a {'black' if card.red else 'red'} {rank_name(rank)}",
)

UP, DOWN, EITHER_WAY = (1,), (-1,), (1, -1)
_WAYS: dict[tuple[int, ...], str] = {UP: "up", DOWN: "down", EITHER_WAY: "up or down"}

always = Rule("", lambda run, pile, board: True)
any_run = Rule("Any face-up card may be lifted, with all that lies on it.", always.test)
one_card = Rule(
    "Only one card moves at a time.",
    lambda run, pile, board: len(run) == 1,
    lambda run, pile, board: f"The {run[0].label} is covered by the {run[-1].label}.",
)
no_spaces = Rule("An empty pile stays empty.", lambda run, pile, board: board.piles[pile])


def _bases(steps: tuple[int, ...], wrap: bool) -> dict[int, list[int]]:
    """For each rank, the ranks that it may lie on."""
    ranks = range(1, 14)
    return {0: []} | {
        rank: [(rank - step - 1) % 13 + 1 for step in steps if wrap or rank - step in ranks]
        for rank in ranks
    }


def _way(steps: tuple[int, ...], match: Match, wrap: bool) -> str:
    way = _WAYS.get(steps) or "in steps of " + " or ".join(map(str, steps))
    return f"{way} {match.text}" + (", with king and ace as neighbours" if wrap else "")


def builds(steps: tuple[int, ...], match: Match = ANY_SUIT, *, wrap: bool = False) -> Rule:
    """A card must follow the top card in rank and suit. An empty pile takes anything."""
    bases, suits = _bases(steps, wrap), match.test

    def test(run: Cards, pile: str, board: Board) -> bool:
        cards = board.piles[pile]
        if not cards:
            return True
        top = cards[-1]
        return top.rank in bases[run[0].rank] and top.face_up and suits(top, run[0])

    def why(run: Cards, pile: str, board: Board) -> str:
        card = run[0]
        wanted = " or ".join(match.wanted(card, rank) for rank in bases[card.rank])
        return f"The {card.label} needs {wanted or 'an empty pile'}."

    return Rule(f"Build {_way(steps, match, wrap)}.", test, why)


def sequence(steps: tuple[int, ...], match: Match = ANY_SUIT, *, wrap: bool = False) -> Rule:
    """Cards may be lifted together only if each follows the one beneath."""
    bases, suits = _bases(steps, wrap), match.test
    return Rule(
        f"Cards move together only if they run {_way(steps, match, wrap)}.",
        lambda run, pile, board: all(
            a.rank in bases[b.rank] and suits(a, b) for a, b in pairwise(run)
        ),
    )


def starts(rank: int | str) -> Rule:
    """An empty pile takes only this rank or, given a pile's name, that of its bottom card."""

    def wanted(board: Board) -> int:
        return rank if isinstance(rank, int) else board.piles[rank][0].rank

    name = _a(rank_name(rank)) if isinstance(rank, int) else "a card of the starting rank"
    return Rule(
        f"Only {name} may fill an empty pile.",
        lambda run, pile, board: board.piles[pile] or run[0].rank == wanted(board),
        lambda run, pile, board: (
            f"An empty pile here needs {_a(rank_name(wanted(board)))}, not the {run[0].label}."
        ),
    )


def of_suit(suit: str) -> Rule:
    return Rule(
        "",
        lambda run, pile, board: run[0].suit == suit,
        lambda run, pile, board: f"The {run[0].label} does not belong with the {SIGNS[suit]}.",
    )
