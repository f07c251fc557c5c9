"""Poker, played alone in a square."""

from collections import Counter
from functools import partial

from kibitz.core import patience as kit
from kibitz.core.text import _
from kibitz.plugins.solitaires import DEALS

SQUARE = [[f"t{5 * row + n}" for n in range(1, 6)] for row in range(5)]
LINES = SQUARE + [list(column) for column in zip(*SQUARE, strict=True)]
DIAGONALS = [[SQUARE[n][n] for n in range(5)], [SQUARE[n][4 - n] for n in range(5)]]
BY_KINDS = {(2,): "pair", (2, 2): "two pairs", (3,): "three", (3, 2): "full house", (4,): "four"}
HANDS = [
    "pair",
    "two pairs",
    "three",
    "straight",
    "flush",
    "full house",
    "four",
    "straight flush",
    "royal flush",
]
AMERICAN = dict(zip(HANDS, [2, 5, 10, 15, 20, 25, 50, 75, 100], strict=True))
BRITISH = dict(zip(HANDS, [1, 3, 6, 12, 5, 10, 16, 30, 30], strict=True))
ROYAL = [1, 10, 11, 12, 13]


def hand(cards: list[kit.Card]) -> str | None:
    ranks = sorted(card.rank for card in cards if card.rank)
    if kinds := tuple(count for _rank, count in Counter(ranks).most_common() if count > 1):
        return BY_KINDS[kinds]
    if len(ranks) < 5:
        return None
    is_flush = len({card.suit for card in cards}) == 1
    if ranks == ROYAL and is_flush:
        return "royal flush"
    if ranks == ROYAL or ranks[-1] - ranks[0] == 4:
        return "straight flush" if is_flush else "straight"
    return "flush" if is_flush else None


def score(lines: list[list[str]], values: dict[str, int], board: kit.Board) -> int:
    hands = [hand([card for name in line for card in board.cards(name)]) for line in lines]
    return sum(values[one] for one in hands if one)


FULL = kit.filled("t")
TEN_HANDS = kit.aim(_("Score 100 with the five rows and five columns."), 100, when=FULL)
TWELVE_HANDS = kit.aim(_("Score 75 with the rows, the columns and the diagonals."), 75, when=FULL)
SCORING = kit.choice(
    "scoring",
    _("Scoring"),
    {
        "american": (_("American"), TEN_HANDS(partial(score, LINES, AMERICAN))),
        "british": (
            _("British, with diagonals"),
            TWELVE_HANDS(partial(score, LINES + DIAGONALS, BRITISH)),
        ),
    },
)

POKER = kit.declare(
    "poker",
    _("Poker"),
    kit.Pile(
        "x1",
        (7.8, 0),
        role=kit.Role.RESERVE,
        down=27,
        turns="never",
        caption=lambda board: _("Not used"),
    ),
    kit.tableau(kit.grid((2.4, 0), 5, 5), fan=None, accept=kit.vacant & kit.comes_from("waste")),
    kit.change(kit.Role.TABLEAU, lift=None),
    kit.talon((0, 0), shows=True),
    SCORING,
    skill="balanced",
    scored=True,
    aliases=[_("Poker Squares")],
    summary=_("Place 25 cards, to make ten poker hands at once."),
    help=_("""
    Click an empty place to put the turned card there, for good. Every row and every column is a
    hand. A common plan is to collect flushes down the columns, and pairs along the rows.

    | Hand | American | British |
    |---|---|---|
    | Royal flush | 100 | 30 |
    | Straight flush | 75 | 30 |
    | Four of a kind | 50 | 16 |
    | Full house | 25 | 10 |
    | Flush | 20 | 5 |
    | Straight | 15 | 12 |
    | Three of a kind | 10 | 6 |
    | Two pairs | 5 | 3 |
    | One pair | 2 | 1 |
    """),
)

kibitz_games = kit.offer(POKER, family=_("Gaps and others"), deals=DEALS)
