"""Where shuffles come from. Players swap deal numbers, so none of this may ever change."""

import hashlib
import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from kibitz.core.cards import JOKERS, SUITS, Card, Cards
from kibitz.core.errors import KibitzError
from kibitz.core.text import _

T = TypeVar("T")

DealNumber = int | str
"""A plain number or, for Microsoft's deal where that is another, text such as `ms146692`."""

LAST_MICROSOFT = 32000
"""Plain numbers are Microsoft's up to here."""
LAST_PREFIXED = 2**33 - 1
"""FreeCell Pro carried Microsoft's numbers on to here."""
LAST_NUMBER = 10**20 - 1

_PREFIX = "ms"
# Other marks between digits may be a slip, a fraction or a range, so they are not guessed at.
_GROUPINGS = (
    r"\d+",
    r"(?!0)\d{1,3}([,.'’_ ])\d{3}(\1\d{3})*",  # 11,982 or 11.982
    r"(?!0)\d{1,2}(,\d\d)+,\d{3}",  # 1,46,692, as in India
    r"\d{5}([-\u2010-\u2013 ]\d{5})+",  # 12345-67890
    r"\d{4}( \d{4})+",
)


def deal_number(given: object) -> DealNumber:
    """Reads a deal number as people type it."""
    text = str(given)
    typed = " ".join(text.lower().split()).lstrip("# ")
    grouped = typed.removeprefix(_PREFIX).lstrip("# ")
    # As text, the fraction 11.982 would pass for a number in thousands.
    whole = not isinstance(given, float) and any(re.fullmatch(g, grouped) for g in _GROUPINGS)
    digits = re.sub(r"\D", "", grouped) if whole else ""
    if not (0 < len(digits) <= 20 and int(digits) >= 1):
        unfit = _(
            "A deal number is a whole number from 1 up to 20 digits, as in 11982, 11,982 or"
            " ms146692, not {text!r}."
        )
        raise KibitzError(unfit.format(text=text[:100]))
    if not typed.startswith(_PREFIX):
        return int(digits)
    if int(digits) > LAST_PREFIXED:
        beyond = _("Microsoft's deal numbers end at ms{last}, so there is no {text!r}.")
        raise KibitzError(beyond.format(last=LAST_PREFIXED, text=text))
    return microsofts(int(digits))


def microsofts(number: int) -> DealNumber:
    """What Microsoft's deal of this number is called here. No deal has two names."""
    return number if number <= LAST_MICROSOFT else f"{_PREFIX}{number}"


def unprefixed(number: DealNumber) -> int:
    return int(str(number).removeprefix(_PREFIX))


def fresh_number() -> int:
    """Short enough to read out, and unlikely to come twice."""
    return random.SystemRandom().randrange(10**9, 10**10)


def numbered(pack: Sequence[Card], number: DealNumber) -> Cards:
    """The pack in dealing order, by Microsoft's generator or else the Mersenne Twister."""

    def by_pack_then_suit(place: int) -> tuple[int, ...]:
        card = pack[place]
        return pack[:place].count(card), card in JOKERS, "CSHD".index(card.suit), card.rank

    cards = [pack[place] for place in sorted(range(len(pack)), key=by_pack_then_suit)]
    if isinstance(number, int) and number > LAST_MICROSOFT:
        twister = random.Random(number)
        return _shuffled(cards, lambda n: int(twister.random() * n))
    if len(cards) == 52:
        cards.sort(key=lambda card: (card.rank, SUITS.index(card.suit)))
    draws = _microsoft_draws(unprefixed(number))
    return _shuffled(cards, lambda n: next(draws) % n)


def _microsoft_draws(number: int) -> Iterator[int]:
    """Microsoft's generator has 2**31 seeds. FreeCell Pro varies its draws to get more deals."""
    state = number
    while True:
        state = (state * 214013 + 2531011) % 2**32
        draw = state >> 16
        if number < 2**31:
            yield draw & 0x7FFF
        elif number < 2**32:
            yield draw | 0x8000
        else:
            yield draw + 1


def spell(cards: Sequence[Card]) -> str:
    """A shuffle as it is logged: `AS7HTD…`."""
    return "".join(cards)


def unspell(text: str) -> Cards:
    return tuple(Card(text[at : at + 2]) for at in range(0, len(text), 2))


class Chance:
    """The shuffles of one step in a line of play.

    The first shuffle of a game is its deal. The nth follows from the deal and n, so undoing a
    move and making it again cannot change the cards. Once the cards are dealt, it is what
    `kibitz.core.game.Chance` describes.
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

    def ahead(self, later: int = 0) -> "Chance":
        return Chance(self._deal, self._before + len(self.used) + later)

    def order(self, later: int, size: int) -> list[int]:
        nth = self._before + len(self.used) + later
        return list(_shuffled(list(range(size)), self._draws(nth)))

    def _derive(self, cards: list[Card], nth: int) -> Cards:
        return self._deal if nth == 0 else _shuffled(sorted(cards), self._draws(nth))

    def _draws(self, nth: int) -> Callable[[int], int]:
        deal = spell(self._deal)

        def below(n: int) -> int:
            digest = hashlib.sha256(f"{deal} {nth} {n}".encode()).digest()
            return int.from_bytes(digest) % n

        return below


def _shuffled(cards: list[T], below: Callable[[int], int]) -> tuple[T, ...]:
    """Draws a card at a time, and fills its gap with the last one."""
    dealt = []
    while cards:
        place = below(len(cards))
        dealt.append(cards[place])
        cards[place] = cards[-1]
        cards.pop()
    return tuple(dealt)
