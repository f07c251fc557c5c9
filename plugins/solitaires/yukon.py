"""Yukon's family: any face-up card moves, with all that lies on it."""

from kibitz.core import patience as kit
from kibitz.core.text import _
from kibitz.plugins.solitaires import DEALS
from kibitz.plugins.solitaires.common import ALTERNATING, BY_SUIT, KINGS, take_back

BY_SUIT_FROM_KINGS = BY_SUIT & KINGS
DEAL_AGAIN = _("Gather the columns and deal them again")

YUKON = kit.declare(
    "yukon",
    _("Yukon"),
    kit.tableau(down=range(7), up=[1, 5, 5, 5, 5, 5, 5], lift=kit.any_run),
    kit.change("t", accept=ALTERNATING & KINGS),
    kit.foundations(),
    skill="skill",
    summary=_("Klondike with no stock: lift any face-up card, whatever lies on it."),
    help=_("""
    Yukon looks like Klondike, but there is no stock, and any face-up card can move. The cards on
    top of it come along, in order or not.

    ## Advice

    - Turn up the hidden cards first, starting with the longest columns.
    - A card sent home cannot come back, so keep those that you may still build on.
    """),
)

RUSSIAN = kit.variant(
    "russian",
    _("Russian Solitaire"),
    YUKON,
    kit.change("t", accept=BY_SUIT_FROM_KINGS),
    kit.dealt(kit.HIDDEN_FIRST),
    summary=_("Yukon built by suit, and much the harder for it."),
    help=_("""
    Every card has just one other that it can go on. Before each move, check that the cards you bury
    are not the ones that you will need to turn up the hidden ones.
    """),
)

ODESSA = kit.variant(
    "odessa",
    _("Odessa"),
    RUSSIAN,
    kit.change("t", down=3, up=[3, 5, 5, 5, 5, 5, 3]),
    kit.dealt(kit.TOPS_LAST),
    summary=_("Russian Solitaire with three hidden cards under every column."),
    help=_("""
    No column is short, so a space for a king is hard to come by. The two outer columns are the
    quickest to clear.
    """),
)

AUSTRALIAN = kit.declare(
    "australian",
    _("Australian Patience"),
    kit.tableau(7, up=4, lift=kit.any_run, accept=BY_SUIT_FROM_KINGS),
    kit.foundations(),
    kit.stock(turned=True),
    take_back(default=True),
    skill="balanced",
    summary=_("Yukon's free lifting, built by suit, with one pass of a stock."),
    help=_("""
    The columns hide nothing, but each card in the stock comes by only once. Try not to leave a low
    card in the waste under higher ones of its suit.
    """),
)

TEN_ACROSS = kit.declare(
    "tenacross",
    _("Ten Across"),
    kit.tableau(down=[0, 1, 2, 3, 4, 4, 3, 2, 1, 0], up=[5, 4, 3, 2, 1, 1, 2, 3, 4, 5]),
    kit.change("t", lift=kit.any_run, accept=BY_SUIT_FROM_KINGS),
    kit.cells(2, filled=2),
    kit.whole_suits(),
    skill="skill",
    summary=_("Sort four suits in ten columns, with two cells to help."),
    help=_("""
    Put each suit in order from king down to ace. The two cells start full, so play their cards
    soon: an empty cell lets you lift away an ace that blocks a column.
    """),
)

GRANDFATHER = kit.variant(
    "grandfather",
    _("Grandfather"),
    RUSSIAN,
    kit.change("t", down=[0, 2, 4, 6, 5, 3, 1]),
    kit.dealt(kit.LAYERS),
    kit.redeal(_("Shuffle the columns and deal them again"), kit.gather(shuffles=True), times=2),
    kit.toggle(
        "inorder",
        _("Redeal without a shuffle"),
        kit.change("stock", text=DEAL_AGAIN, do=kit.gather()),
    ),
    aliases=[_("Tvete's Grandfather")],
    summary=_("Russian Solitaire with two more chances."),
    help=_("""
    When you are stuck, the cards that are not home can be gathered and dealt again, twice in a
    game. The fewer there are, the better your chance, so send home all that you can first.
    """),
)

kibitz_games = kit.offer(
    YUKON, RUSSIAN, ODESSA, AUSTRALIAN, TEN_ACROSS, GRANDFATHER, family=_("Yukon"), deals=DEALS
)
