"""A series of Elimination Whist at one moment, and what one seat knows of it.

These are named tuples because they are copied for every card played, in replays and in the arena.
"""

from enum import Enum
from typing import NamedTuple

from kibitz.core.cards import ACE, Card, Cards

FIRST_HAND = 7
"""Cards each in the first hand of a game."""


class Phase(Enum):
    """What happens next. The table makes the last three moves, which are spelt as here."""

    NAME = "name"
    PLAY = "play"
    CUT = "cut"
    OVER = "over"
    GATHER = "gather"
    SHUFFLE = "shuffle"
    DEAL = "deal"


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
    size: int
    """Cards dealt to each in this hand."""
    alive: tuple[int, ...]
    """The seats still in this game."""
    taken: tuple[int, ...]
    """Tricks by seat, until the next deal."""
    games: tuple[int, ...]
    points: tuple[int, ...]
    trumps: str = ""
    turned: Card | None = None
    namer: int | None = None
    trick: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    """Gathered since the last shuffle."""
    fallen: tuple[int, ...] = ()
    """Who went out at the end of the last hand."""
    best: tuple[int, ...] = ()
    """Between hands, who may still name trumps: more than one, and they cut."""
    cuts: tuple[Play, ...] = ()
    closing: tuple[int, tuple[int, ...]] | None = None
    """Who took the last trick of the hand before, and its cards as indices of `PACK`. They have
    been shuffled back in, so it is only remembered, until trumps are named."""


class State(NamedTuple):
    public: Public
    hands: tuple[Cards, ...]
    pack: Cards
    """The undealt cards, top first."""


class View(NamedTuple):
    public: Public
    hands: tuple[Cards, ...]
    """Other seats' cards are `HIDDEN`."""
    pack: int
    seat: int

    @property
    def hand(self) -> Cards:
        return self.hands[self.seat]


def height(card: Card) -> int:
    """The rank with aces high: 2 to 14."""
    return 14 if card.rank == ACE else card.rank


def power(card: Card, led: str, trumps: str) -> int:
    """The card with most power takes the trick."""
    if card.suit == trumps:
        return 100 + height(card)
    return height(card) if card.suit == led else 0


def winning(trick: tuple[Play, ...], trumps: str) -> Play:
    """The play that is taking the trick so far."""
    led = trick[0].card.suit
    return max(trick, key=lambda play: power(play.card, led, trumps))


def left_of(seat: int, seats: tuple[int, ...]) -> int:
    """The next of `seats`, clockwise."""
    for other in seats:
        if other > seat:
            return other
    return seats[0]


def clockwise(first: int, seats: tuple[int, ...]) -> tuple[int, ...]:
    start = seats.index(first)
    return seats[start:] + seats[:start]


def playable(hand: Cards, trick: tuple[Play, ...]) -> Cards:
    """Follow suit if you can; if not, play anything."""
    if not trick:
        return hand
    led = trick[0].card.suit
    return tuple([card for card in hand if card.suit == led]) or hand
