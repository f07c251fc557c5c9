"""FreeCell's family: open columns, and cells that each hold a card."""

from kibitz.core import patience as kit
from kibitz.core.text import _
from kibitz.plugins.solitaires import DEALS
from kibitz.plugins.solitaires.common import (
    ALTERNATING,
    ALTERNATING_RUN,
    BY_SUIT,
    BY_SUIT_ROUND,
    KINGS,
    SUIT_RUN,
    take_back,
)

KINGS_BY_SUIT = BY_SUIT & KINGS & kit.room_to_move

FREECELL = kit.declare(
    "freecell",
    _("FreeCell"),
    kit.tableau(kit.grid((0.25, 1.05), 8), up=[7] * 4 + [6] * 4, lift=ALTERNATING_RUN),
    kit.change("t", accept=ALTERNATING & kit.room_to_move),
    kit.cells(kit.grid((0, 0), 4)),
    kit.foundations(kit.grid((4.5, 0), 4)),
    take_back(),
    skill="skill",
    microsoft_deals=True,
    summary=_("Every card shows, and four cells help."),
    help=_("""
    Every card is in sight from the start, so FreeCell is a game of planning. Four cells each hold
    one card while you dig for the aces.

    Deals 1 to 32000 are those of Microsoft's FreeCell. All but number 11982 can be won. For
    Microsoft's higher numbers, put `ms` in front, as in `ms146692`.

    ## Moving runs

    A run moves in one go if you could have moved it card by card: one card more than there are
    empty cells, doubled for each empty column other than the one that it goes to.

    In the terminal you may type the standard notation: `83` moves from column 8 to column 3, `2a`
    to the first cell, and `ah` from there home.

    ## Advice

    - Keep the cells as empty as you can.
    - An empty column is worth more than an empty cell.
    """),
)

BAKERS_GAME = kit.variant(
    "bakersgame",
    _("Baker's Game"),
    FREECELL,
    kit.change("t", lift=SUIT_RUN, accept=BY_SUIT & kit.room_to_move),
    kit.toggle("kings", _("Only kings fill spaces"), kit.change("t", accept=KINGS_BY_SUIT)),
    summary=_("FreeCell's stricter parent, built by suit."),
    help=_("""
    Each card has only one other to go on, so the cells fill fast.
    """),
)

EIGHT_OFF = kit.declare(
    "eightoff",
    _("Eight Off"),
    kit.tableau(8, up=6, lift=SUIT_RUN, accept=KINGS_BY_SUIT),
    kit.cells(8, filled=[1, 3, 5, 7]),
    kit.foundations(),
    skill="skill",
    summary=_("Build by suit with eight cells, of which four start full."),
    help=_("""
    So many cells make nearly every deal possible. Spaces take only kings, so it is the cells that
    decide how long a run you can move.
    """),
)

SEAHAVEN = kit.declare(
    "seahaven",
    _("Seahaven Towers"),
    kit.tableau(10, up=5, lift=SUIT_RUN, accept=KINGS_BY_SUIT),
    kit.cells(filled=[2, 3]),
    kit.foundations(),
    skill="skill",
    aliases=[_("Seahaven")],
    summary=_("Ten columns by suit, four cells, and only kings in spaces."),
    help=_("""
    Two cells start full, which leaves very little room. Look for a series of moves that ends with
    as many free cells as it began with.
    """),
)

FORECELL = kit.declare(
    "forecell",
    _("ForeCell"),
    kit.tableau(8, up=6, lift=ALTERNATING_RUN, accept=ALTERNATING & KINGS & kit.room_to_move),
    kit.cells(filled=4),
    kit.foundations(),
    skill="skill",
    summary=_("A forerunner of FreeCell, whose cells start full."),
    help=_("""
    You begin with no free cell, and only a king may fill a space. The first task is to find places
    for the cards in the cells.
    """),
)


def beak_first(cards: kit.Cards) -> list[kit.Card]:
    """Three cards of the first one's rank go home, and the fourth starts the first column."""
    *fellows, beak = [card for card in cards if card.rank == cards[0].rank]
    return [*fellows, beak, *(card for card in cards if card.rank != beak.rank)]


PENGUIN = kit.declare(
    "penguin",
    _("Penguin"),
    kit.tableau(7, up=7, lift=kit.sequence(kit.DOWN, kit.SAME_SUIT, wrap=True)),
    kit.change("t", accept=BY_SUIT_ROUND & kit.starts("f", offset=-1)),
    kit.cells(7),
    kit.foundations(base="f1"),
    kit.change(["f2", "f3"], up=1),
    kit.dealt("f", arrange=beak_first),
    skill="skill",
    summary=_("Seven columns and seven cells, with one starting card buried deep."),
    help=_("""
    Three foundations are started for you. The card that starts the fourth, the beak, lies at the
    very back of the first column. Runs of one suit move freely, however long they are.
    """),
)


def king_first(cards: kit.Cards) -> kit.Cards:
    last = max(index for index, card in enumerate(cards) if card.rank == kit.KING)
    return (cards[last], *cards[:last], *cards[last + 1 :])


@kit.forced(_("As the cards are dealt, each king starts a new column."), once=True)
def split_at_kings(board: kit.Board) -> kit.Board:
    columns: list[list[kit.Card]] = []
    for card in board.cards("t1"):
        if card.rank == kit.KING:
            columns.append([])
        columns[-1].append(card)
    return board.put({f"t{number}": tuple(cards) for number, cards in enumerate(columns, 1)})


KINGS_GAME = kit.declare(
    "kings",
    _("Kings"),
    kit.packs(2),
    kit.tableau(up=[104] + [0] * 7, lift=ALTERNATING_RUN, accept=ALTERNATING & kit.no_spaces),
    kit.cells(8),
    kit.foundations(8),
    kit.dealt(arrange=king_first),
    split_at_kings,
    kit.change("t", reach=6.5),
    skill="skill",
    aliases=[_("King's Plume")],
    summary=_("Two packs in eight uneven columns, each headed by a king."),
    help=_("""
    One column may have two cards and the next forty. Runs move whole, and there are eight cells,
    but a column that is emptied is lost for good.
    """),
)

kibitz_games = kit.offer(
    FREECELL,
    BAKERS_GAME,
    EIGHT_OFF,
    SEAHAVEN,
    FORECELL,
    PENGUIN,
    KINGS_GAME,
    family=_("FreeCell"),
    deals=DEALS,
)
