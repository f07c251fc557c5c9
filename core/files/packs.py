"""Cards as files name them, and whether they make up a pack."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from kibitz.core.cards import JOKERS, PACK, Card, not_a_card
from kibitz.core.text import _


def card(text: object) -> Card:
    """A card of the pack, face up, as people write it."""
    with suppress(ValueError):
        if isinstance(text, str) and len(text) < 20 and (found := Card(text)) in PACK + JOKERS:
            return found
    raise not_a_card(f"{text!r:.30}")


def check_pack(cards: Sequence[Card], pack: Sequence[Card]) -> None:
    """Raises `ValueError` unless these are the cards of the pack."""
    have, want = Counter(cards), Counter(pack)
    if foreign := ", ".join([each for each in have if each not in want][:8]):
        other = _("the pack has no {cards} under these options, which `kibitz games` lists")
        raise ValueError(other.format(cards=foreign))
    extra, missing = ", ".join(list(have - want)[:8]), ", ".join(list(want - have)[:8])
    if extra and missing:
        both = _("the deal has too many of {extra} and lacks {missing}")
        raise ValueError(both.format(extra=extra, missing=missing))
    if extra:
        raise ValueError(_("the deal has too many of {extra}", extra=extra))
    if missing:
        raise ValueError(_("the deal lacks {missing}", missing=missing))
