"""Whether a game starts with the cards that its author meant."""

import re
from collections import Counter
from collections.abc import Sequence

from kibitz.core.cards import Card
from kibitz.core.game import Game
from kibitz.core.text import _


def expected(pack: Sequence[Card], dealt: Sequence[Card]) -> Counter[Card]:
    """The pack, and any cards that join it unshuffled, such as aces that start at home."""
    shuffled, found = Counter(pack), Counter(card.up for card in dealt)
    copies = max(shuffled.values(), default=0)
    # A starting card that was left in the pack as well makes one copy more than any other has.
    added = {card: min(n, copies) if card in shuffled else n for card, n in found.items()}
    return shuffled | Counter(added)


def shortage(game: Game, cards: Counter[Card]) -> str | None:
    """Whole ranks or suits are left out on purpose, but a single card only if the help says so."""
    plain = {card: count for card, count in cards.items() if card.rank}
    ranks, suits = {card[0] for card in plain}, {card.suit for card in plain}
    copies = max(plain.values(), default=0)
    whole = [Card(rank + suit) for rank in ranks for suit in suits]
    short = [card for card in whole if cards[card] < copies]
    if len(short) != 1 or str(cards.total()) in re.findall(r"\d+", f"{game.summary} {game.help}"):
        return None
    return _(
        "The {card} is missing. Put it in `pack`, or lay it out at the deal. If it is left out"
        " on purpose, say in the game's help that there are {count} cards.",
        card=short[0].label,
        count=cards.total(),
    )
