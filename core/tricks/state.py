"""A trick-taking game at one moment, and what one seat knows of it.

These are named tuples because they are copied for every card played, in replays and in searches.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from kibitz.core.cards import ACE, Card, Cards


class Phase(Enum):
    """What happens next."""

    PASS = "pass"
    BID = "bid"
    NAME = "name"
    PLAY = "play"
    CUT = "cut"
    OVER = "over"
    # The table makes these moves, which are spelt as here.
    EXCHANGE = "exchange"
    GATHER = "gather"
    SHUFFLE = "shuffle"
    DEAL = "deal"


@dataclass(frozen=True)
class TurnUp:
    """The card after the deal is turned up, and its suit is trumps."""


@dataclass(frozen=True)
class Trumps:
    """The suit with this letter is trumps."""

    suit: str


@dataclass(frozen=True)
class Naming:
    """A seat looks at its cards, and names trumps."""

    seat: int


@dataclass(frozen=True)
class Passing:
    """Each gives `count` cards, face down, to the seat that is `to` places to the left."""

    count: int
    to: int


@dataclass(frozen=True)
class Bidding:
    """Each in turn, from the dealer's left, says a number."""


Step = TurnUp | Trumps | Naming | Passing | Bidding
"""Something that happens between the deal and the first trick."""

Row = tuple[int | None, ...]
"""A number for each seat, or `None` for one that has none."""


class Play(NamedTuple):
    """A card that a seat played or cut."""

    seat: int
    card: Card


class Trick(NamedTuple):
    plays: tuple[Play, ...]
    winner: int


class Public(NamedTuple):
    """What everyone at the table knows. Seats count clockwise from the person's."""

    phase: Phase
    turn: int | None
    dealer: int
    alive: tuple[int, ...]
    """The seats that are dealt in."""
    scores: tuple[int, ...]
    """The totals by seat, which change at the end of a hand."""
    taken: tuple[int, ...]
    """Tricks by seat, until the next deal."""
    bids: Row
    sheet: tuple[Row, ...] = ()
    """What each seat scored in each finished hand."""
    size: int = 0
    """The tricks in this hand."""
    waiting: tuple[int, ...] = ()
    """Who has yet to play, pass, bid or cut after the seat in turn."""
    steps: tuple[Step, ...] = ()
    """What has yet to happen before the first trick."""
    passing: Passing | None = None
    trumps: str = ""
    turned: Card | None = None
    namer: int | None = None
    trick: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    """Gathered since the last shuffle."""
    best: tuple[int, ...] = ()
    """Between hands, who has earned the right to name trumps: more than one, and they cut."""
    cuts: tuple[Play, ...] = ()
    closing: tuple[int, tuple[int, ...]] | None = None
    """Who took the last trick of the hand before, and its cards as indices of `PACK`. They have
    been shuffled back in, so it is only remembered, until play begins."""
    own: Any = None
    """Whatever else the game keeps."""

    @property
    def plays(self) -> list[Play]:
        """Every card of this hand so far, in the order played."""
        return [*(play for trick in self.tricks for play in trick.plays), *self.trick]

    @property
    def seen(self) -> list[Card]:
        """The cards that have been face up since the last shuffle."""
        cards = [play.card for play in (*self.plays, *self.cuts)]
        return [*cards, self.turned] if self.turned else cards

    def won(self, seat: int) -> list[Card]:
        """The cards of the tricks that a seat has taken in this hand."""
        return [play.card for trick in self.tricks if trick.winner == seat for play in trick.plays]


class State(NamedTuple):
    public: Public
    hands: tuple[Cards, ...]
    pack: Cards
    """The undealt cards, top first."""
    passed: tuple[Cards, ...] = ()
    """By the seat that gave them. After the exchange they are only a memory."""


class View(NamedTuple):
    public: Public
    hands: tuple[Cards, ...]
    """Other seats' cards are `HIDDEN`."""
    pack: int
    seat: int
    passed: Cards = ()
    """What this seat has given away in this hand."""
    received: Cards = ()
    picked: tuple[int, ...] = ()
    """The places in the hand of what the person means to pass. Only a layout sets this."""

    @property
    def hand(self) -> Cards:
        return self.hands[self.seat]

    def is_asked(self, phase: Phase) -> bool:
        """Whether it is this seat's turn, in this phase."""
        return self.public.phase is phase and self.public.turn == self.seat


PASSES = (Phase.PASS, Phase.EXCHANGE)
"""The phases in which passed cards lie on the table."""
BETWEEN_HANDS = (Phase.SHUFFLE, Phase.CUT, Phase.DEAL, Phase.OVER)


def height(card: Card) -> int:
    """The rank with aces high: 2 to 14."""
    return 14 if card.rank == ACE else card.rank


def power(card: Card, led: str, trumps: str) -> int:
    """The card with most power takes the trick. `trumps` is empty if there are none."""
    if card.suit == trumps:
        return 100 + height(card)
    return height(card) if card.suit == led else 0


def winning(trick: tuple[Play, ...], trumps: str) -> Play:
    """The play that is taking the trick so far."""
    led = trick[0].card.suit
    return max(trick, key=lambda play: power(play.card, led, trumps))


def playable(hand: Cards, trick: tuple[Play, ...]) -> Cards:
    """Follow suit if you can; if not, play anything."""
    if not trick:
        return hand
    led = trick[0].card.suit
    return tuple([card for card in hand if card.suit == led]) or hand


def left_of(seat: int, seats: tuple[int, ...]) -> int:
    """The next of `seats`, clockwise."""
    for other in seats:
        if other > seat:
            return other
    return seats[0]


def clockwise(first: int, seats: tuple[int, ...]) -> tuple[int, ...]:
    """All of `seats`, from `first` or else from the next on its left."""
    start = seats.index(first if first in seats else left_of(first, seats))
    return seats[start:] + seats[:start]


def recipient(public: Public, giver: int) -> int:
    assert public.passing
    return clockwise(giver, public.alive)[public.passing.to % len(public.alive)]
