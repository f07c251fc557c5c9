"""What may be lifted and what may be placed. Each rule both decides and explains."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from kibitz.core.cards import ACE, JACK, KING, QUEEN, SIGNS, SUIT_NAMES, Card, Cards, rank_name
from kibitz.core.patience.board import Board
from kibitz.core.text import _, ngettext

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
            _parts=(self, other),
        )


@dataclass(frozen=True)
class KitRule(Rule):
    """A rule that comes with facts. Only the kit makes these, since a wrong fact hides moves."""

    _facts: Facts = field(default=Facts(), kw_only=True)
    _parts: tuple[Rule, ...] = field(default=(), kw_only=True)
    """The rules that `&` joined."""


def sentences(rule: Rule) -> list[str]:
    """The texts of the rules that were joined, unless the whole was given a text of its own."""
    parts = rule._parts if isinstance(rule, KitRule) else ()
    texts = [text for part in parts for text in sentences(part)]
    return texts if " ".join(texts) == rule.text else [rule.text]


def names_card(rule: Rule, run: Cards, pile: str, board: Board) -> bool:
    """Whether the rule's refusal says which card is at fault."""
    if not isinstance(rule, KitRule):
        # Of a plugin's own words, only the signs tell. They are the same in every language.
        return not set(SIGNS.values()).isdisjoint(rule.refusal(run, pile, board) or "")
    for part in rule._parts:
        if not part.test(run, pile, board):
            return names_card(part, run, pile, board)
    return rule.why is not None


def either(choices: list[str]) -> str:
    return reduce(lambda one, other: _("{one} or {other}", one=one, other=other), choices or [""])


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


UP, DOWN, EITHER_WAY = (1,), (-1,), (1, -1)


@dataclass(frozen=True)
class Match:
    """How the suits of two neighbouring cards must go together."""

    test: Callable[[Card, Card], bool]
    wanted: Callable[[Card, int], str]
    """Names the card of a given rank that a card could lie on."""
    orders: Mapping[tuple[int, ...], str] = field(hash=False)
    """Names the order that the cards make, by its steps."""
    odd_order: Callable[[str], str]


def _any_card(rank: int) -> str:
    courts = {JACK: _("a jack"), QUEEN: _("a queen"), KING: _("a king")}
    return {ACE: _("an ace"), 8: _("an 8"), **courts}.get(rank) or _("a {number}", number=rank)


def _same_suit(card: Card, rank: int) -> str:
    return _("the {rank} of {suit}", rank=rank_name(rank), suit=SUIT_NAMES[card.suit])


def _other_colour(card: Card, rank: int) -> str:
    name = rank_name(rank)
    return _("a black {rank}", rank=name) if card.red else _("a red {rank}", rank=name)


ANY_SUIT = Match(
    lambda a, b: True,
    lambda card, rank: _any_card(rank),
    {UP: _("up in any suit"), DOWN: _("down in any suit"), EITHER_WAY: _("up or down in any suit")},
    lambda steps: _("in steps of {steps} in any suit", steps=steps),
)
SAME_SUIT = Match(
    lambda a, b: a.suit == b.suit,
    _same_suit,
    {UP: _("up by suit"), DOWN: _("down by suit"), EITHER_WAY: _("up or down by suit")},
    lambda steps: _("in steps of {steps} by suit", steps=steps),
)
ALTERNATING = Match(
    lambda a, b: a.red != b.red,
    _other_colour,
    {
        UP: _("up in alternating colours"),
        DOWN: _("down in alternating colours"),
        EITHER_WAY: _("up or down in alternating colours"),
    },
    lambda steps: _("in steps of {steps} in alternating colours", steps=steps),
)


def _covered(card: Card, other: str) -> str:
    return _("The {card} is covered by the {other}.", card=card.label, other=other)


def _occupied(run: Cards, pile: str, board: Board) -> str:
    card, other = run[0].label, board.piles[pile][-1].label
    return _("The {card} cannot share a cell with the {other}.", card=card, other=other)


any_run = KitRule(
    _("Any face-up card may be lifted, with all that lies on it."), lambda run, pile, board: True
)
one_card = KitRule(
    _("Only one card moves at a time."),
    lambda run, pile, board: len(run) == 1,
    lambda run, pile, board: _covered(run[0], run[-1].label),
    _facts=Facts(joins=lambda lower, upper: False),
)
no_spaces = KitRule(
    _("An empty pile stays empty."),
    lambda run, pile, board: board.piles[pile],
    _facts=Facts(onto=lambda top, card: top is not None),
)
vacant = KitRule(
    _("Each holds one card."),
    lambda run, pile, board: not board.piles[pile],
    _occupied,
    _facts=Facts(onto=lambda top, card: top is None),
)


def _room(pile: str, board: Board) -> int:
    free = [name[0] for name, cards in board.piles.items() if not cards and name != pile]
    return (free.count("c") + 1) << free.count("t")


enough_room = KitRule(
    _("A run moves only if the empty cells and columns could carry it card by card."),
    lambda run, pile, board: len(run) == 1 or len(run) <= _room(pile, board),
    lambda run, pile, board: ngettext(
        "The {card} heads {count} card, and there is room to move only {room}.",
        "The {card} heads {count} cards, and there is room to move only {room}.",
        len(run),
        card=run[0].label,
        room=_room(pile, board),
    ),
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


def _order(steps: tuple[int, ...], match: Match, wrap: bool) -> str:
    order = match.orders.get(steps) or match.odd_order(either([str(step) for step in steps]))
    return _("{order}, with king and ace as neighbours", order=order) if wrap else order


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
        if wanted := [match.wanted(card, rank) for rank in bases[card.rank]]:
            return _("The {card} needs {wanted}.", card=card.label, wanted=either(wanted))
        return _("The {card} goes on no other card.", card=card.label)

    text = _("Build {order}.", order=_order(steps, match, wrap))
    return KitRule(text, test, why, _facts=Facts(onto=onto))


def fits(text: str, test: Callable[[Card, Card], bool]) -> Rule:
    """A card goes on a top card if `test(top, card)` holds. An empty pile takes anything."""

    def onto(top: Card | None, card: Card) -> bool:
        return top is None or (top.face_up and test(top, card))

    facts = Facts(onto=onto)
    return KitRule(text, lambda run, pile, board: onto(board.top(pile), run[0]), _facts=facts)


def sequence(steps: tuple[int, ...], match: Match = ANY_SUIT, *, wrap: bool = False) -> Rule:
    """Cards may be lifted together only if each follows the one beneath."""
    bases, suits, order = _bases(steps, wrap), match.test, _order(steps, match, wrap)

    def joins(lower: Card, upper: Card) -> bool:
        return lower.rank in bases[upper.rank] and suits(lower, upper)

    def why(run: Cards, pile: str, board: Board) -> str:
        lower, upper = next(pair for pair in pairwise(run) if not joins(*pair))
        return _(
            "The {lower} and {upper} do not run {order}, so they cannot move as one.",
            lower=lower.label,
            upper=upper.label,
            order=order,
        )

    return KitRule(
        _("Cards move together only if they run {order}.", order=order),
        lambda run, pile, board: len(run) == 1 or all(map(joins, run, run[1:])),
        why,
        _facts=Facts(joins=joins),
    )


def starts(rank: int | str) -> Rule:
    """An empty pile takes only this rank or, given a pile's name, that of its bottom card."""

    def wanted(board: Board) -> int:
        return rank if isinstance(rank, int) else board.piles[rank][0].rank

    def test(run: Cards, pile: str, board: Board) -> object:
        return board.piles[pile] or run[0].rank == wanted(board)

    def why(run: Cards, pile: str, board: Board) -> str:
        needed, card = _any_card(wanted(board)), run[0].label
        return _("An empty pile here needs {wanted}, not the {card}.", wanted=needed, card=card)

    if isinstance(rank, int):
        text = _("Only {wanted} may fill an empty pile.", wanted=_any_card(rank))
        facts = Facts(onto=lambda top, card: bool(top) or card.rank == rank)
    else:
        text = _("Only a card of the starting rank may fill an empty pile.")
        facts = Facts(singles_out=frozenset([rank]))
    return KitRule(text, test, why, _facts=facts)


def of_suit(suit: str) -> Rule:
    def why(run: Cards, pile: str, board: Board) -> str:
        return _("The {card} does not belong with the {suit}.", card=run[0].label, suit=SIGNS[suit])

    facts = Facts(onto=lambda top, card: card.suit == suit)
    return KitRule("", lambda run, pile, board: run[0].suit == suit, why, _facts=facts)


def uncovered(covers: tuple[str, ...]) -> Rule:
    """The piles that lie over this one are empty."""

    def why(run: Cards, pile: str, board: Board) -> str:
        labels = [card.label for name in covers for card in board.piles[name][-1:]]
        over = reduce(lambda one, other: _("{one} and the {other}", one=one, other=other), labels)
        return _covered(board.piles[pile][-1], over)

    return KitRule(
        _("A card is free once no other overlaps it."),
        lambda run, pile, board: not (board.piles[pile] and any(map(board.piles.get, covers))),
        why,
        _facts=Facts(singles_out=frozenset(covers)),
    )
