"""The orders that cards can lie in, by rank and by suit, and the words for them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache

from kibitz.core.cards import ACE, JACK, KING, QUEEN, RANKS, Card
from kibitz.core.patience.data import Data, either
from kibitz.core.text import _

UP, DOWN, EITHER_WAY, SAME_RANK = (1,), (-1,), (1, -1), (0,)


@dataclass(frozen=True)
class Match:
    """How the suits of two neighbouring cards must go together."""

    test: Callable[[Card, Card], bool]
    wanted: Callable[[Card, int], str]
    """Names the card of a given rank that a card could lie on."""
    orders: Mapping[tuple[int, ...], str] = field(hash=False)
    """Names the order that the cards make, by its steps."""
    odd_order: Callable[[str], str]


def any_card(rank: int) -> str:
    # Translators: cards like these fill {wanted}, as in "The 9♥ needs a black 10."
    courts = {JACK: _("a jack"), QUEEN: _("a queen"), KING: _("a king")}
    return {ACE: _("an ace"), 8: _("an 8"), **courts}.get(rank) or _("a {number}", number=rank)


def _same_suit(card: Card, rank: int) -> str:
    # Translators: {card} is a name such as "queen of hearts". Drop an article that would vary.
    return _("the {card}", card=Card(RANKS[rank - 1] + card.suit).full_name)


def _coloured(rank: int, *, red: bool) -> str:
    if red:
        courts = {JACK: _("a red jack"), QUEEN: _("a red queen"), KING: _("a red king")}
        return {ACE: _("a red ace"), **courts}.get(rank) or _("a red {number}", number=rank)
    courts = {JACK: _("a black jack"), QUEEN: _("a black queen"), KING: _("a black king")}
    return {ACE: _("a black ace"), **courts}.get(rank) or _("a black {number}", number=rank)


ANY_SUIT = Match(
    lambda a, b: True,
    lambda card, rank: any_card(rank),
    {
        # Translators: each order fills "Build {order}." and "…only if they run {order}."
        UP: _("up in any suit"),
        DOWN: _("down in any suit"),
        EITHER_WAY: _("up or down in any suit"),
        SAME_RANK: _("in cards of one rank"),
    },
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
    lambda card, rank: _coloured(rank, red=not card.red),
    {
        UP: _("up in alternating colours"),
        DOWN: _("down in alternating colours"),
        EITHER_WAY: _("up or down in alternating colours"),
    },
    lambda steps: _("in steps of {steps} in alternating colours", steps=steps),
)
SAME_COLOUR = Match(
    lambda a, b: a.red == b.red,
    lambda card, rank: _coloured(rank, red=card.red),
    {UP: _("up by colour"), DOWN: _("down by colour"), EITHER_WAY: _("up or down by colour")},
    lambda steps: _("in steps of {steps} by colour", steps=steps),
)
OTHER_SUIT = Match(
    lambda a, b: a.suit != b.suit,
    # Translators: {card} is "a queen" or "a 7".
    lambda card, rank: _("{card} of another suit", card=any_card(rank)),
    {
        UP: _("up, changing suit with each card"),
        DOWN: _("down, changing suit with each card"),
        EITHER_WAY: _("up or down, changing suit with each card"),
    },
    lambda steps: _("in steps of {steps}, changing suit with each card", steps=steps),
)


class Order(Data, frozen=True):
    steps: tuple[int, ...]
    match: Match
    wrap: bool
    ace_high: bool

    def follows(self, lower: Card, upper: Card) -> bool:
        return lower.rank in _bases(self)[upper.rank] and self.match.test(lower, upper)

    def wanted(self, card: Card) -> list[str]:
        """The cards that this one may lie on, in words."""
        return [self.match.wanted(card, rank) for rank in _bases(self)[card.rank]]

    @property
    def is_of_one_rank(self) -> bool:
        return self.steps == SAME_RANK and self.match is ANY_SUIT

    @property
    def text(self) -> str:
        steps = either([str(step) for step in self.steps])
        order = self.match.orders.get(self.steps) or self.match.odd_order(steps)
        if self.wrap:
            # Translators: {order} is "up by suit" or the like.
            return _("{order}, with king and ace as neighbours", order=order)
        return _("{order}, with aces high", order=order) if self.ace_high else order


def order(steps: tuple[int, ...], match: Match, wrap: bool, ace_high: bool) -> Order:
    if not isinstance(steps, tuple | list):
        raise ValueError("the steps come first, as in builds(kit.DOWN, kit.ALTERNATING)")
    if not isinstance(match, Match):
        raise ValueError(f"suits go together as in kit.SAME_SUIT or kit.ALTERNATING, not {match!r}")
    return Order(tuple(steps), match, wrap, ace_high)


@cache
def _bases(order: Order) -> dict[int, list[int]]:
    """For each rank, the ranks that it may lie on."""
    heights = range(2, 15) if order.ace_high else range(1, 14)
    bases: dict[int, list[int]] = {0: []}
    for height in heights:
        below = [height - step for step in order.steps if order.wrap or height - step in heights]
        bases[rank_at(height)] = [rank_at(each) for each in below]
    return bases


def rank_at(height: int) -> int:
    """Counts round the corner: 14 is an ace, and 0 a king."""
    return (height - 1) % 13 + 1
