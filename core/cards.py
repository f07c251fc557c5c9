"""Playing cards. A card is its own notation: `Card("7H") == "7H"`."""

from __future__ import annotations

import re

from kibitz.core.text import _, pgettext

__all__ = ["HIDDEN", "JOKERS", "PACK", "Card", "Cards"]
__all__ += ["ACE", "JACK", "KING", "QUEEN", "RANKS", "SIGNS", "SUITS", "SUIT_NAMES", "rank_name"]
__all__ += ["suit_title"]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
"""English in every language, as is `rank_name`: piles and pictures are named after them."""
ACE, JACK, QUEEN, KING = 1, 11, 12, 13

_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_CARDS: dict[str, Card] = {}


class Card(str):
    """One card, lying face up (`7H`) or face down (`#7H`)."""

    rank: int
    """1 for an ace to 13 for a king; 0 for a joker and for `HIDDEN`."""
    suit: str
    """Empty for a joker and for `HIDDEN`."""
    red: bool
    face_up: bool
    up: Card
    """The same card, face up."""
    down: Card
    """The same card, face down."""

    def __new__(cls, text: str) -> Card:
        """Reads `7H`, `10d` or `7♥`, and raises `ValueError` for anything that is no card."""
        card = _CARDS.get(text) or _CARDS.get(plain(text).upper())
        if card is None:
            raise not_a_card(repr(text))
        return card

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    @property
    def label(self) -> str:
        """The card as players write it: `10♥`."""
        if self.up in JOKERS:
            return _("red joker") if self.red else _("black joker")
        return RANKS[self.rank - 1].replace("T", "10") + SIGNS[self.suit] if self.rank else "??"

    @property
    def full_name(self) -> str:
        """The card as players say it: `queen of hearts`."""
        if not self.rank:
            return self.label if self.up in JOKERS else _("unknown card")
        named = {
            ACE: _("ace of {suit}"),
            JACK: _("jack of {suit}"),
            QUEEN: _("queen of {suit}"),
            KING: _("king of {suit}"),
        }
        suits = {
            "C": pgettext("suit, in a card’s name", "clubs"),
            "D": pgettext("suit, in a card’s name", "diamonds"),
            "H": pgettext("suit, in a card’s name", "hearts"),
            "S": pgettext("suit, in a card’s name", "spades"),
        }
        template = named.get(self.rank, _("{number} of {suit}"))
        return template.format(number=self.rank, suit=suits[self.suit])


Cards = tuple[Card, ...]
"""A pile or a run, from the bottom card to the top one."""


def rank_name(rank: int) -> str:
    """`ace`, `2` to `10`, `jack`, `queen` or `king`."""
    return {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}.get(rank, str(rank))


def suit_title(suit: str) -> str:
    """A suit's name in the player's language: `hearts` for `H`."""
    return {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}[suit]


def plain(text: str) -> str:
    """Spells the cards in typed text with letters only: `10♥` becomes `TH`."""
    return re.sub(r"(?i)(?<![a-z\d])10(?=[cdhs]\b)", "T", text.strip().translate(_LETTERS))


def not_a_card(text: str) -> ValueError:
    message = _("{text} is not a card; write rank then suit, as in AS, TD or 7H", text=text)
    return ValueError(message)


def _make(text: str, rank: int, suit: str, *, face_up: bool) -> Card:
    card = _CARDS[text] = str.__new__(Card, text)
    card.rank, card.suit, card.face_up = rank, suit, face_up
    card.red = text[-1] in "DHR"
    card.up = card.down = card
    return card


def _both_sides(text: str, rank: int = 0, suit: str = "") -> Card:
    up, down = _make(text, rank, suit, face_up=True), _make("#" + text, rank, suit, face_up=False)
    up.down, down.up = down, up
    return up


PACK: Cards = tuple(
    _both_sides(sign + suit, rank, suit) for rank, sign in enumerate(RANKS, ACE) for suit in SUITS
)
JOKERS: Cards = (_both_sides("XB"), _both_sides("XR"))
"""The black one and the red one. They are not in `PACK`."""

HIDDEN = _make("??", 0, "", face_up=False)
"""Stands in a view for a card that the seat has not seen, and in a scene for any card's back."""

# Looking ahead in a view can turn a hidden card, which is then face up but still nameless.
HIDDEN.up = _make("?!", 0, "", face_up=True)
HIDDEN.up.down = HIDDEN
