"""Rules that look only at the cards in hand and the pile that they leave or join."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from kibitz.core.cards import JOKERS, PACK, RANKS, SIGNS, SUITS, Card, Cards, suit_title
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions.base import Condition, Rule, demand_text, made
from kibitz.core.patience.conditions.orders import ANY_SUIT, Match, Order, any_card, order
from kibitz.core.patience.data import either
from kibitz.core.text import _, ngettext


def covered(card: Card, other: str) -> str:
    return _("The {card} is covered by the {other}.", card=card.label, other=other)


class Lenient(Condition, frozen=True):
    """A condition that never keeps a single card out of an empty pile."""

    def opens_to_all(self) -> bool:
        return True


class OnTop(Condition, frozen=True):
    """A condition that the top card and the head of the run decide."""

    def test(self, run: Cards, pile: str, board: Board) -> object:
        cards = board.piles[pile]
        return self.onto(cards[-1] if cards else None, run[0])

    def opens_to_all(self) -> bool:
        return all(self.onto(None, card) for card in PACK)


class AnyRun(Lenient, frozen=True):
    def sentences(self) -> list[str]:
        return [_("Any face-up card may be lifted, with all that lies on it.")]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return True


class OneCard(Lenient, frozen=True):
    def sentences(self) -> list[str]:
        return [_("Only one card moves at a time.")]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return len(run) == 1

    def why(self, run: Cards, pile: str, board: Board) -> str:
        return covered(run[0], run[-1].label)

    def joins(self, lower: Card, upper: Card) -> bool:
        return False


class WholePile(Condition, frozen=True):
    def sentences(self) -> list[str]:
        return [_("A pile moves only as a whole.")]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return len(run) == len(board.piles[getattr(run, "source", pile)])


class BottomCard(Condition, frozen=True):
    def sentences(self) -> list[str]:
        return [_("The card at the bottom may be played too.")]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return board.piles[pile][:1] == run[:1]


class NoSpaces(OnTop, frozen=True):
    def sentences(self) -> list[str]:
        return [_("An empty pile stays empty.")]

    def onto(self, top: Card | None, card: Card) -> bool:
        return top is not None


class Vacant(OnTop, frozen=True):
    def sentences(self) -> list[str]:
        return [_("Each holds one card.")]

    def why(self, run: Cards, pile: str, board: Board) -> str:
        card, other = run[0].label, board.piles[pile][-1].label
        return _("The {card} cannot share a place with the {other}.", card=card, other=other)

    def onto(self, top: Card | None, card: Card) -> bool:
        return top is None


class Holds(Lenient, frozen=True):
    most: int

    def sentences(self) -> list[str]:
        return [
            ngettext(
                "A pile holds {count} card at most.",
                "A pile holds {count} cards at most.",
                self.most,
            )
        ]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return len(board.piles[pile]) + len(run) <= self.most


class Keeps(Condition, frozen=True):
    def sentences(self) -> list[str]:
        return [_("The card at the bottom stays.")]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return len(run) < len(board.piles[pile])


class Builds(OnTop, frozen=True):
    order: Order

    def sentences(self) -> list[str]:
        if self.order.is_of_one_rank:
            return [_("A card goes on another of its rank.")]
        # Translators: {order} is "down in alternating colours" or the like.
        return [_("Build {order}.", order=self.order.text)]

    def why(self, run: Cards, pile: str, board: Board) -> str:
        card = run[0]
        if wanted := self.order.wanted(card):
            # Translators: {card} is "9♥", and {wanted} is "a black 10" or "a 10 or an 8".
            return _("The {card} needs {wanted}.", card=card.label, wanted=either(wanted))
        return _("The {card} goes on no other card.", card=card.label)

    def onto(self, top: Card | None, card: Card) -> bool:
        return top is None or (top.face_up and self.order.follows(top, card))


class Fits(OnTop, frozen=True):
    words: str
    fit: Callable[[Card, Card], bool]

    def sentences(self) -> list[str]:
        return [self.words] if self.words else []

    def onto(self, top: Card | None, card: Card) -> bool:
        return top is None or (top.face_up and self.fit(top, card))


class AddsUp(OnTop, frozen=True):
    total: int

    def sentences(self) -> list[str]:
        return [_("Two cards pair if they add up to {total}.", total=self.total)]

    def why(self, run: Cards, pile: str, board: Board) -> str:
        card, other = run[0].label, board.piles[pile][-1].label
        text = _("The {card} and the {other} do not add up to {total}.")
        return text.format(card=card, other=other, total=self.total)

    def onto(self, top: Card | None, card: Card) -> bool:
        return top is None or (top.face_up and 0 < top.rank == self.total - card.rank)


class Wild(OnTop, frozen=True):
    def sentences(self) -> list[str]:
        return [_("A joker goes on any card, and any card goes on a joker.")]

    def onto(self, top: Card | None, card: Card) -> bool:
        return top in JOKERS or card in JOKERS


class Sequence(Condition, frozen=True):
    order: Order

    def sentences(self) -> list[str]:
        if self.order.is_of_one_rank:
            return [_("Cards move together only if they are of one rank.")]
        return [_("Cards move together only if they run {order}.", order=self.order.text)]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return len(run) == 1 or all(map(self.order.follows, run, run[1:]))

    def why(self, run: Cards, pile: str, board: Board) -> str:
        lower, upper = next(pair for pair in pairwise(run) if not self.joins(*pair))
        if self.order.is_of_one_rank:
            text = _("The {lower} and {upper} differ in rank, so they cannot move as one.")
            return text.format(lower=lower.label, upper=upper.label)
        return _(
            "The {lower} and {upper} do not run {order}, so they cannot move as one.",
            lower=lower.label,
            upper=upper.label,
            order=self.order.text,
        )

    def joins(self, lower: Card, upper: Card) -> bool:
        return self.order.follows(lower, upper)


class InOrder(Condition, frozen=True):
    ranks: tuple[int, ...]
    match: Match

    def sentences(self) -> list[str]:
        ranks = " ".join(RANKS[rank - 1].replace("T", "10") for rank in self.ranks)
        return [_("The ranks must come in this order: {ranks}.", ranks=ranks)]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        cards = board.piles[pile]
        is_next = (run[0].rank,) == self.ranks[len(cards) : len(cards) + 1]
        return is_next and (not cards or self.match.test(cards[-1], run[0]))

    def why(self, run: Cards, pile: str, board: Board) -> str:
        cards = board.piles[pile]
        if len(cards) >= len(self.ranks):
            return _("That pile is complete.")
        rank = self.ranks[len(cards)]
        wanted = self.match.wanted(cards[-1], rank) if cards else any_card(rank)
        return _("That pile needs {wanted}, not the {card}.", wanted=wanted, card=run[0].label)

    def onto(self, top: Card | None, card: Card) -> bool:
        if top is None:
            return card.rank == self.ranks[0]
        return (top.rank, card.rank) in pairwise(self.ranks) and self.match.test(top, card)


class Only(OnTop, frozen=True):
    ranks: tuple[int, ...]
    suits: str

    def sentences(self) -> list[str]:
        kinds = [any_card(rank) for rank in self.ranks] + [suit_title(s) for s in self.suits]
        # Translators: {cards} is "a king", "an ace or a 2", or a suit such as "hearts".
        return [_("Only {cards} may go here.", cards=either(kinds))]

    def onto(self, top: Card | None, card: Card) -> bool:
        return card.rank in self.ranks or card.suit in tuple(self.suits)


class OfSuit(OnTop, frozen=True):
    """Ties a foundation to the suit that is marked on it."""

    suit: str

    def sentences(self) -> list[str]:
        return []

    def why(self, run: Cards, pile: str, board: Board) -> str:
        sign = SIGNS[self.suit]
        # Translators: {suit} is a sign, such as ♥.
        return _("The {card} does not belong with the {suit}.", card=run[0].label, suit=sign)

    def onto(self, top: Card | None, card: Card) -> bool:
        return card.suit == self.suit


class FoundedOn(Condition, frozen=True):
    rank: int

    def sentences(self) -> list[str]:
        return [_("The pile must start with {card}.", card=any_card(self.rank))]

    def test(self, run: Cards, pile: str, board: Board) -> object:
        return (board.piles[pile] or run)[0].rank == self.rank

    def onto(self, top: Card | None, card: Card) -> bool:
        return top is not None or card.rank == self.rank


any_run, one_card, whole_pile = made(AnyRun()), made(OneCard()), made(WholePile())
no_spaces, vacant, wild = made(NoSpaces()), made(Vacant()), made(Wild())
bottom_card, keeps_one = made(BottomCard()), made(Keeps())


def builds(
    steps: tuple[int, ...], match: Match = ANY_SUIT, *, wrap: bool = False, ace_high: bool = False
) -> Rule:
    """A card must follow the top card in rank and suit. An empty pile takes anything."""
    return made(Builds(order(steps, match, wrap, ace_high)))


def sequence(
    steps: tuple[int, ...], match: Match = ANY_SUIT, *, wrap: bool = False, ace_high: bool = False
) -> Rule:
    """Cards may be lifted together only if each follows the one beneath."""
    return made(Sequence(order(steps, match, wrap, ace_high)))


def fits(text: str, test: Callable[[Card, Card], bool]) -> Rule:
    """A card goes on a top card if `test(top, card)` holds. An empty pile takes anything."""
    demand_text(text, "fits")
    return made(Fits(text, test))


def adds_up(total: int) -> Rule:
    """The ranks of the card and the top card make this total."""
    return made(AddsUp(total))


def holds(most: int) -> Rule:
    """The pile may grow to this many cards."""
    return made(Holds(most))


def in_order(ranks: str, match: Match = ANY_SUIT) -> Rule:
    """The pile takes these ranks, one after another, as in `"A3579JK"`."""
    if not ranks or set(ranks) - set(RANKS):
        raise ValueError(f"write ranks with the signs {RANKS}, not {ranks!r}")
    return made(InOrder(tuple(RANKS.index(sign) + 1 for sign in ranks), match))


def only(*kinds: int | str) -> Rule:
    """The card is of one of these ranks or suits, as in `only(kit.KING)` or `only("D")`."""
    suits = [kind for kind in kinds if isinstance(kind, str) and kind in tuple(SUITS)]
    ranks = demand_ranks(kind for kind in kinds if kind not in suits)
    return made(Only(ranks, "".join(suits)))


def founded_on(rank: int) -> Rule:
    """The pile's bottom card is of this rank or, if it is empty, will be."""
    return made(FoundedOn(*demand_ranks([rank])))


def demand_ranks(given: Iterable[object]) -> tuple[int, ...]:
    ranks = []
    for rank in given:
        if not isinstance(rank, int) or not 1 <= rank <= 13:
            raise ValueError(f"a rank is a number from 1 to 13, such as kit.KING, not {rank!r}")
        ranks.append(rank)
    return tuple(ranks)
