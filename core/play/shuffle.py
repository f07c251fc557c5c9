"""Where shuffles come from. Players swap deal numbers, so none of this may ever change."""

import hashlib
import random
from collections.abc import Callable, Sequence

from kibitz.core.cards import SUITS, Card, Cards
from kibitz.core.errors import KibitzError
from kibitz.core.text import _

LAST_MICROSOFT = 32000
LAST_NUMBER = 10**20 - 1


def deal_number(text: str) -> int:
    """Reads a deal number as people type it."""
    digits = "".join(text.split()).lstrip("#").replace(",", "")
    if not (digits.isdecimal() and len(digits) <= 20 and int(digits) >= 1):
        unfit = _("A deal number is a whole number from 1 up to 20 digits, not {text!r}.")
        raise KibitzError(unfit.format(text=text))
    return int(digits)


def fresh_number() -> int:
    """Short enough to read out, and unlikely to come twice."""
    return random.SystemRandom().randrange(10**9, 10**10)


def numbered(pack: Sequence[Card], number: int) -> Cards:
    """The pack in dealing order, as PySolFC and (to 32000) Microsoft's FreeCell shuffle it."""

    def by_pack_then_suit(place: int) -> tuple[int, int, int]:
        card = pack[place]
        return pack[:place].count(card), "CSHD".index(card.suit), card.rank

    cards = [pack[place] for place in sorted(range(len(pack)), key=by_pack_then_suit)]
    if number > LAST_MICROSOFT:
        twister = random.Random(number)
        return _shuffled(cards, lambda n: int(twister.random() * n))
    if len(cards) == 52:
        cards.sort(key=lambda card: (card.rank, SUITS.index(card.suit)))

    def microsoft(n: int) -> int:
        nonlocal number
        number = (number * 214013 + 2531011) % 2**31
        return (number >> 16) % n

    return _shuffled(cards, microsoft)


def spell(cards: Sequence[Card]) -> str:
    """A shuffle as it is logged: `AS7HTD…`."""
    return "".join(cards)


def unspell(text: str) -> Cards:
    return tuple(Card(text[at : at + 2]) for at in range(0, len(text), 2))


class Chance:
    """The shuffles of one step in a line of play.

    The first shuffle of a game is its deal. The nth follows from the deal and n, so undoing a
    move and making it again cannot change the cards.
    """

    def __init__(self, deal: Cards, before: int = 0, recorded: Sequence[str] | None = None) -> None:
        self._deal, self._before, self._recorded = deal, before, recorded
        self.used: list[str] = []

    def __call__(self, cards: Sequence[Card]) -> Cards:
        cards = [card.up for card in cards]
        if self._recorded is None:
            result = self._derive(cards, self._before + len(self.used))
        elif len(self.used) < len(self._recorded):
            result = unspell(self._recorded[len(self.used)])
        else:
            raise ValueError("a shuffle is missing")
        if sorted(result) != sorted(cards):
            raise ValueError("a shuffle does not have the cards that were shuffled")
        self.used.append(spell(result))
        return result

    def _derive(self, cards: list[Card], nth: int) -> Cards:
        if nth == 0:
            return self._deal

        deal = spell(self._deal)

        def below(n: int) -> int:
            digest = hashlib.sha256(f"{deal} {nth} {n}".encode()).digest()
            return int.from_bytes(digest) % n

        return _shuffled(sorted(cards), below)


def _shuffled(cards: list[Card], below: Callable[[int], int]) -> Cards:
    """Draws a card at a time, and fills its gap with the last one."""
    dealt = []
    while cards:
        place = below(len(cards))
        dealt.append(cards[place])
        cards[place] = cards[-1]
        cards.pop()
    return tuple(dealt)
