"""What the cards that a seat has played or passed tell of its hand and its style.

Each such card is a clue. It makes each hidden card likelier or less likely to be with that seat,
by a learnt *tell*, and it is a *sign* for or against the seat's being plain.
"""

from typing import NamedTuple

from kibitz.core.compiled import shared
from kibitz.plugins.hearts.search import features, model
from kibitz.plugins.hearts.search.model import FIELDS, GAVE, QUEEN, TURN, Floats, Ints, lowest

SORTS = 15
CLUES = features.STANCES * SORTS * 2
TELLS, SIGNS = CLUES * SORTS * 8, CLUES * 4 * 3


class Reading(NamedTuple):
    """Logarithms of odds."""

    holds: Floats
    """By style, seat and card number."""
    is_plain: Floats
    """By seat."""


@shared
def _sort(then: Ints, card: int) -> int:
    """Hearts, spades while the queen is out, and the rest, each in five bands of rank."""
    height = model.number(card) // 4 + 2
    band = int(height > 4) + int(height > 8) + int(height > 11) + int(height > 12)
    if card & model.SPADES and not then[model.GONE] & QUEEN:
        return 10 + band
    return 5 + band if card & model.HEARTS else band


@shared
def _clue(then: Ints) -> int:
    card, may_shoot = then[FIELDS], int(then[model.SCORER] == then[TURN])
    return (features.stance(then, card) * SORTS + _sort(then, card)) * 2 + may_shoot


@shared
def _plain_prefers(then: Ints, other: int) -> bool:
    return model.plain(then, then[FIELDS] | other) == other


@shared
def tell(then: Ints, other: int) -> int:
    """Which tell says whether the seat that gave this clue holds the other card."""
    card = int(then[FIELDS])
    same_suit, higher = int(other & model.suit_of(card) != 0), int(other > card)
    relation = 4 * same_suit + 2 * higher + int(_plain_prefers(then, other))
    return (_clue(then) * SORTS + _sort(then, other)) * 8 + relation


@shared
def sign(history: Ints, turn: int) -> int:
    """Which sign a clue is, by how it compares with the cards that its seat played later."""
    then, kept = history[turn], 0
    for later in history[turn + 1 :]:
        if later[TURN] == then[TURN] and not later[model.PASSING]:
            kept |= later[FIELDS]
    kept &= model.legal(then, kept | then[FIELDS])
    against = agreeing = 0
    while kept:
        if _plain_prefers(then, lowest(kept)):
            against += 1
        else:
            agreeing += 1
        kept -= lowest(kept)
    return (_clue(then) * 4 + min(against, 3)) * 3 + min(agreeing, 2)


@shared
def hidden(at: Ints) -> int:
    """The cards of the three seats that are not in turn."""
    return int((at[0] | at[1] | at[2] | at[3]) & ~at[at[TURN]])


@shared
def allowed(at: Ints, seat: int) -> int:
    """The hidden cards that a seat may hold, as far as the seat in turn can be sure."""
    cards = hidden(at) & ~int(at[model.LACKS + seat])
    is_recipient = seat == (at[TURN] + at[model.OFFSET]) % 4
    return cards if is_recipient else cards & ~int(at[GAVE + at[TURN]])


@shared
def read(at: Ints, history: Ints, tells: Floats, signs: Floats, reading: Reading) -> None:
    """Adds what the other seats' clues say to the `reading`."""
    holds, is_plain = reading
    for turn in range(len(history)):
        then = history[turn]
        seat = then[TURN]
        if seat != at[TURN]:
            is_plain[seat] += signs[sign(history, turn)]
            cards = allowed(at, seat)
            while cards:
                card = lowest(cards)
                cards -= card
                which = tell(then, card)
                for style in range(2):
                    holds[style, seat, model.number(card)] += tells[style, which]
