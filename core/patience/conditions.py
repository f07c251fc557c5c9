"""What may be lifted and what may be placed. Each rule both decides and explains."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from kibitz.core.cards import SIGNS, SUIT_NAMES, Card, Cards, rank_name
from kibitz.core.patience.board import Board

Test = Callable[[Cards, str, Board], object]
"""Gets `(run, pile, board)`: the cards in hand, and the name of the pile they leave or join."""
Why = Callable[[Cards, str, Board], str]


class Facts(NamedTuple):
    """What is known of a rule without running it, so that searches can skip most tests."""

    onto: Callable[[Card | None, Card], bool] = lambda top, card: True
    """False if no run headed by `card` is ever accepted on this top card."""
    joins: Callable[[Card, Card], bool] = lambda lower, upper: True
    """False if no run with these two neighbours is ever lifted."""
    singles_out: frozenset[str] | None = frozenset()
    """The piles that the rule tells from others of their kind; `None` if that is unknown."""

    def both(self, other: Facts) -> Facts:
        mine, theirs = self.singles_out, other.singles_out
        return Facts(
            lambda top, card: self.onto(top, card) and other.onto(top, card),
            lambda lower, upper: self.joins(lower, upper) and other.joins(lower, upper),
            None if mine is None or theirs is None else mine | theirs,
        )


@dataclass(frozen=True)
class Rule:
    """A sentence for the help, and its test. Join rules with `&`.

    A refusal quotes the sentence, unless `why` has a better one for the cards at hand.
    """

    text: str
    test: Test
    why: Why | None = None

    _facts = Facts(singles_out=None)

    def refusal(self, run: Cards, pile: str, board: Board) -> str | None:
        if self.test(run, pile, board):
            return None
        return self.why(run, pile, board) if self.why else self.text

    def __and__(self, other: Rule) -> Rule:
        demand(other, "What follows `&`")
        first, second = self.test, other.test
        return KitRule(
            f"{self.text} {other.text}".strip(),
            lambda run, pile, board: first(run, pile, board) and second(run, pile, board),
            lambda *attempt: self.refusal(*attempt) or other.refusal(*attempt) or "",
            _facts=self._facts.both(other._facts),
        )


@dataclass(frozen=True)
class KitRule(Rule):
    """A rule that comes with facts. Only the kit makes these, since a wrong fact hides moves."""

    _facts: Facts = field(kw_only=True)


def demand(given: object, place: str) -> None:
    if not isinstance(given, Rule):
        raise ValueError(
            f"{place} must be a rule, such as kit.one_card, kit.builds(kit.DOWN) or a function"
            f' under @kit.rule("…"), not {getattr(given, "__name__", given)!r}'
        )


def demand_text(text: object, decorator: str) -> None:
    if not isinstance(text, str):
        raise ValueError(f'give a sentence for the rules page, as in @kit.{decorator}("…")')


def rule(text: str) -> Callable[[Test], Rule]:
    """Decorates a function of `(run, pile, board)` to make it a `Rule`."""
    demand_text(text, "rule")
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

any_run = KitRule(
    "Any face-up card may be lifted, with all that lies on it.",
    lambda run, pile, board: True,
    _facts=Facts(),
)
one_card = KitRule(
    "Only one card moves at a time.",
    lambda run, pile, board: len(run) == 1,
    lambda run, pile, board: f"The {run[0].label} is covered by the {run[-1].label}.",
    _facts=Facts(joins=lambda lower, upper: False),
)
no_spaces = KitRule(
    "An empty pile stays empty.",
    lambda run, pile, board: board.piles[pile],
    _facts=Facts(onto=lambda top, card: top is not None),
)
vacant = KitRule(
    "Each holds one card.",
    lambda run, pile, board: not board.piles[pile],
    lambda run, pile, board: (
        f"The {run[0].label} cannot share a cell with the {board.piles[pile][-1].label}."
    ),
    _facts=Facts(onto=lambda top, card: top is None),
)


def _room(pile: str, board: Board) -> int:
    free = [name[0] for name, cards in board.piles.items() if not cards and name != pile]
    return (free.count("c") + 1) << free.count("t")


enough_room = KitRule(
    "A run moves only if the empty cells and columns could carry it card by card.",
    lambda run, pile, board: len(run) == 1 or len(run) <= _room(pile, board),
    lambda run, pile, board: (
        f"The {run[0].label} heads {len(run)} cards, and there is room to move only"
        f" {_room(pile, board)}."
    ),
    _facts=Facts(),
)


def _bases(steps: tuple[int, ...], wrap: bool) -> dict[int, list[int]]:
    """For each rank, the ranks that it may lie on."""
    if not isinstance(steps, tuple | list):
        raise ValueError("the steps come first, as in builds(kit.DOWN, kit.ALTERNATING)")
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

    def onto(top: Card | None, card: Card) -> bool:
        return top is None or (top.rank in bases[card.rank] and top.face_up and suits(top, card))

    def test(run: Cards, pile: str, board: Board) -> bool:
        cards = board.piles[pile]
        return not cards or onto(cards[-1], run[0])

    def why(run: Cards, pile: str, board: Board) -> str:
        card = run[0]
        wanted = " or ".join(match.wanted(card, rank) for rank in bases[card.rank])
        return f"The {card.label} " + (f"needs {wanted}." if wanted else "goes on no other card.")

    return KitRule(f"Build {_way(steps, match, wrap)}.", test, why, _facts=Facts(onto=onto))


def fits(text: str, test: Callable[[Card, Card], bool]) -> Rule:
    """A card goes on a top card if `test(top, card)` holds. An empty pile takes anything."""

    def onto(top: Card | None, card: Card) -> bool:
        return top is None or (top.face_up and test(top, card))

    return KitRule(
        text, lambda run, pile, board: onto(board.top(pile), run[0]), _facts=Facts(onto=onto)
    )


def sequence(steps: tuple[int, ...], match: Match = ANY_SUIT, *, wrap: bool = False) -> Rule:
    """Cards may be lifted together only if each follows the one beneath."""
    bases, suits, way = _bases(steps, wrap), match.test, _way(steps, match, wrap)

    def joins(lower: Card, upper: Card) -> bool:
        return lower.rank in bases[upper.rank] and suits(lower, upper)

    def why(run: Cards, pile: str, board: Board) -> str:
        lower, upper = next(pair for pair in pairwise(run) if not joins(*pair))
        return f"The {lower.label} and {upper.label} do not run {way}, so they cannot move as one."

    return KitRule(
        f"Cards move together only if they run {way}.",
        lambda run, pile, board: len(run) == 1 or all(map(joins, run, run[1:])),
        why,
        _facts=Facts(joins=joins),
    )


def starts(rank: int | str) -> Rule:
    """An empty pile takes only this rank or, given a pile's name, that of its bottom card."""

    def wanted(board: Board) -> int:
        return rank if isinstance(rank, int) else board.piles[rank][0].rank

    if isinstance(rank, int):
        name, facts = _a(rank_name(rank)), Facts(lambda top, card: bool(top) or card.rank == rank)
    else:
        name, facts = "a card of the starting rank", Facts(singles_out=frozenset([rank]))
    return KitRule(
        f"Only {name} may fill an empty pile.",
        lambda run, pile, board: board.piles[pile] or run[0].rank == wanted(board),
        lambda run, pile, board: (
            f"An empty pile here needs {_a(rank_name(wanted(board)))}, not the {run[0].label}."
        ),
        _facts=facts,
    )


def of_suit(suit: str) -> Rule:
    return KitRule(
        "",
        lambda run, pile, board: run[0].suit == suit,
        lambda run, pile, board: f"The {run[0].label} does not belong with the {SIGNS[suit]}.",
        _facts=Facts(onto=lambda top, card: card.suit == suit),
    )


def uncovered(covers: tuple[str, ...]) -> Rule:
    """The piles that lie over this one are empty."""

    def why(run: Cards, pile: str, board: Board) -> str:
        over = " and the ".join(card.label for name in covers for card in board.piles[name][-1:])
        return f"The {board.piles[pile][-1].label} is covered by the {over}."

    return KitRule(
        "A card is free once no other overlaps it.",
        lambda run, pile, board: not (board.piles[pile] and any(map(board.piles.get, covers))),
        why,
        _facts=Facts(singles_out=frozenset(covers)),
    )
