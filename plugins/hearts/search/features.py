"""What the seat in turn can see, as rows of the network's weights.

A feature is three small numbers. None of them depends on another seat's hand.
"""

from kibitz.core.compiled import shared
from kibitz.plugins.hearts.search import model
from kibitz.plugins.hearts.search.model import (
    BONUS,
    GONE,
    HEARTS,
    LED,
    PASSING,
    PLAYED,
    QUEEN,
    SPADES,
    TOP_SPADES,
    TRICK,
    TURN,
    Ints,
    count,
    highest,
    lowest,
    over,
    under,
)

LEVELS = 7
"""Each number of a feature is below this."""
GROUP = LEVELS**3
ROWS = 23 * GROUP
OWN_SUIT = 4 * GROUP
"""Added to a suit's rows, where it is the suit of the card that is being weighed."""

STANCES = 6
PASSES, LEADS, DUCKS, OVERTAKES, WINS, DISCARDS = range(STANCES)

Four = tuple[int, int, int, int]
Seven = tuple[int, int, int, int, int, int, int]


@shared
def _row(group: int, first: int, second: int, third: int) -> int:
    top = LEVELS - 1
    return group * GROUP + (min(first, top) * LEVELS + min(second, top)) * LEVELS + min(third, top)


@shared
def _roughly(cards: int) -> int:
    """How many there are: exactly up to four, and then in twos."""
    return min(count(cards), count(cards) // 2 + 2)


@shared
def _out(at: Ints) -> int:
    """The cards that the others hold."""
    return int(model.EVERY & ~(at[at[TURN]] | at[GONE] | at[TRICK]))


@shared
def _is_to_play(at: Ints, seat: int) -> bool:
    return bool(0 < (seat - at[TURN]) % 4 < 4 - at[PLAYED])


@shared
def _kind(at: Ints, suit: int) -> int:
    """Suits with nothing in them that counts are all alike."""
    live = suit & ~at[GONE]
    return 3 if suit == HEARTS else 2 if live & QUEEN else 1 if live & at[BONUS] else 0


@shared
def _part(at: Ints, card: int) -> int:
    """None; the jack or a diamond over it; the queen or a spade on either side; or a heart."""
    kind = _kind(at, model.suit_of(card))
    if kind == 3:
        return 6
    if kind == 2:
        return 3 + int(card >= QUEEN) + int(card > QUEEN)
    return kind * (int(card >= model.JACK) + int(card > model.JACK))


@shared
def stance(at: Ints, card: int) -> int:
    if not at[LED]:
        return PASSES if at[PASSING] else LEADS
    if not card & at[LED]:
        return DISCARDS
    if card < at[model.BEST]:
        return DUCKS
    return WINS if at[PLAYED] == 3 else OVERTAKES


@shared
def whereabouts(at: Ints, card: int) -> int:
    """Gone, in this hand, on the table, passed to a seat that is to play or is not, or unknown."""
    seat = at[TURN]
    if not card & ~at[GONE]:
        return 0
    if card & at[seat]:
        return 1
    if card & at[TRICK]:
        return 2
    if card & at[model.GAVE + seat]:
        return 3 if _is_to_play(at, seat + at[model.OFFSET]) else 4
    return 5


@shared
def moon(at: Ints) -> int:
    """Who may yet take everything: none, any, this seat, or another, by its place in the trick."""
    scorer = at[model.SCORER]
    if scorer < 0:
        return int(scorer == model.NOBODY)
    if scorer == at[TURN]:
        return 2
    if _is_to_play(at, scorer):
        return 3
    return 4 if scorer == at[model.HOLDER] else 5


@shared
def of_suit(at: Ints, suit: int) -> Four:
    """Its length, how well it can duck, how well it can win, and what it has to fear."""
    mine, out, kind = at[at[TURN]] & suit, _out(at) & suit, _kind(at, suit)
    least, second = lowest(mine), lowest(mine & mine - 1)
    under_least = min(count(out & under(least)), 5) if least else 6
    under_second = min(count(out & under(second)), 5) if second else 6
    losers = mine & under(highest(out)) if out else 0
    return (
        _row(0, kind, count(mine), _roughly(out)),
        _row(1, kind, under_least, under_second),
        _row(2, kind, count(mine - losers), count(out & over(highest(losers)))),
        _row(3, kind, count(mine), _roughly(out & over(least))),
    )


@shared
def of_hand(at: Ints) -> Four:
    """How far the hand has gone, who is playing it, and how strong this seat is."""
    hand, out, stage = at[at[TURN]], _out(at), count(at[GONE]) // 8
    plain_seats = winners = exits = 0
    for each in range(4):
        plain_seats += at[model.STYLE + each] == model.PLAIN
        suit = model.CLUBS << each
        if out & suit:
            winners += count(hand & suit & over(highest(out & suit)))
            exits += count(hand & suit & under(lowest(out & suit)))
        else:
            winners += count(hand & suit)
    fallen = int(at[GONE] & HEARTS != 0) + 2 * int(at[GONE] & QUEEN != 0)
    return (
        _row(8, moon(at), stage, fallen),
        _row(9, moon(at), _roughly(out & HEARTS), plain_seats),
        _row(10, at[PASSING] * at[model.OFFSET], at[PASSING] * (13 - count(hand)), plain_seats),
        _row(11, winners, min(exits, 3), stage),
    )


@shared
def _stake(at: Ints) -> int:
    return count(at[TRICK] & HEARTS) + 4 * count(at[TRICK] & QUEEN)


@shared
def of_dangers(at: Ints) -> Four:
    """The trick, the queen and the jack."""
    hand, out, queen = at[at[TURN]], _out(at), whereabouts(at, QUEEN)
    guards, catchers = SPADES & ~TOP_SPADES, TOP_SPADES & ~QUEEN
    tops = count(hand & catchers) + 3 * int(out & catchers != 0)
    over_jack = model.DIAMONDS & over(at[BONUS] & ~at[GONE])
    return (
        _row(12, at[PLAYED], _stake(at), _kind(at, at[LED])),
        _row(13, queen, count(hand & guards), tops),
        _row(14, queen, _roughly(out & guards), at[PLAYED]),
        _row(15, whereabouts(at, at[BONUS]), count(hand & over_jack), count(out & over_jack)),
    )


@shared
def voids_to_come(at: Ints, suit: int) -> int:
    """How many seats that are yet to play have shown out of the suit."""
    voids = 0
    for step in range(1, 4 - at[PLAYED]):
        voids += at[model.LACKS + (at[TURN] + step) % 4] & suit == suit
    return voids


@shared
def of_card(at: Ints, card: int) -> Seven:
    suit = model.suit_of(card)
    mine, out, height = at[at[TURN]] & suit, _out(at) & suit, count(suit & under(card))
    kind, part, how = _kind(at, suit), _part(at, card), stance(at, card)
    return (
        _row(16, kind, height // LEVELS, height % LEVELS),
        _row(17, how, count(out & under(card)), count(out & over(card))),
        _row(18, kind, min(count(mine & under(card)), 4), min(count(mine & over(card)), 4)),
        _row(19, how, voids_to_come(at, suit), _roughly(out)),
        _row(20, how, part, whereabouts(at, QUEEN)),
        _row(21, how, part, moon(at)),
        _row(22, how, part, _stake(at) if at[GONE] else 3),
    )
