"""Games with little or no building: it all lies in what goes home, and when."""

from kibitz.core import patience as kit
from kibitz.core.text import _
from kibitz.plugins.solitaires import DEALS
from kibitz.plugins.solitaires.common import ALL_BUT_THE_BASE, EITHER_WAY_BY_SUIT, passes, turn

FROM_WASTE = kit.comes_from("waste")
PLACE_IT_FIRST = kit.empty("waste").saying(_("Play the turned card before you turn another."))
HEAPS = kit.tableau(4, accept=FROM_WASTE), kit.stock(turned=True, ready=PLACE_IT_FIRST)
CLUBS = [kit.Card(card) for card in ("AC", "2C", "3C", "4C")]
ANY_ORDER = kit.fits(
    _("A foundation takes its suit in any order."), lambda top, card: top.suit == card.suit
)
SEEPS = kit.one_card & kit.starts("f1") & ANY_ORDER
TOMB = [(2.9, 0), (1.8, 1.05), (4, 1.05), (2.9, 2.1)]
TOMB_CORNERS = [(1.8, 0), (4, 0), (1.8, 2.1), (4, 2.1)]
ACES_AND_KINGS = [*(kit.Card(f"K{suit}") for suit in "CCSSHHDD"), kit.Card("AH")]
HAREM = [
    (2.9 + x, y)
    for x, y in [(0, 0), (0, 2), (0, 1), (2, 1), (1, 1), (1, 2), (2, 0), (2, 2), (1, 0)]
]

AULD_LANG_SYNE = kit.declare(
    "auldlangsyne",
    _("Auld Lang Syne"),
    kit.tableau(4, up=1),
    kit.foundations(match=kit.ANY_SUIT, start=True),
    kit.dealer(),
    skill="luck",
    summary=_("Deal four cards at a time, and send home what fits."),
    help=_("""
    One of the oldest and simplest of solitaires. When two cards would fit, take the one that
    uncovers more.
    """),
)

SCUFFLE = kit.variant(
    "scuffle",
    _("Scuffle"),
    AULD_LANG_SYNE,
    kit.change("stock", passes=3, shuffles=True),
    summary=_("Auld Lang Syne with two shuffles."),
    help=_("""
    When the stock runs out, what is left is shuffled and dealt again, twice. It is a game to relax
    with.
    """),
)

SIR_TOMMY = kit.declare(
    "sirtommy",
    _("Sir Tommy"),
    HEAPS,
    kit.foundations(match=kit.ANY_SUIT),
    skill="balanced",
    aliases=[_("Numerica")],
    summary=_("Turn each card, and choose which of four heaps to bury it in."),
    help=_("""
    A card on a heap can only leave it for home. Keep one heap for kings and queens, and try to lay
    lower cards on higher ones.
    """),
)

CALCULATION = kit.declare(
    "calculation",
    _("Calculation"),
    HEAPS,
    kit.foundations(base=[1, 2, 3, 4], step=[1, 2, 3, 4], match=kit.ANY_SUIT, start=True),
    skill="skill",
    aliases=[_("Broken Intervals")],
    summary=_("Four foundations that count in ones, twos, threes and fours."),
    help=_("""
    Suits do not matter, and counting goes on round from king to ace. Lay cards on the heaps in the
    reverse of the order in which you will want them, and keep a heap for the kings.

    | Foundation | Order |
    |---|---|
    | 1 | A 2 3 4 5 6 7 8 9 10 J Q K |
    | 2 | 2 4 6 8 10 Q A 3 5 7 9 J K |
    | 3 | 3 6 9 Q 2 5 8 J A 4 7 10 K |
    | 4 | 4 8 Q 3 7 J 2 6 10 A 5 9 K |
    """),
)

HOPSCOTCH = kit.variant(
    "hopscotch",
    _("Hopscotch"),
    CALCULATION,
    kit.change("f", base=CLUBS),
    summary=_("Calculation, started from the four lowest clubs."),
    help=CALCULATION.help,
)

CARPET = kit.declare(
    "carpet",
    _("Carpet"),
    kit.tableau(kit.grid((1.3, 0), 5, 4), up=1, accept=kit.vacant, fan=None),
    kit.fills("t", "waste", "stock"),
    kit.foundations(kit.grid((6.6, 0), 1, 4), start=True),
    kit.stock((0, 0), (0, 1), turned=True),
    skill="luck",
    summary=_("Twenty cards lie open, and each gap brings in another."),
    help=_("""
    There is nothing to build: send home whatever fits. A gap takes the top card of the waste, so
    make one when that card is worth keeping.
    """),
)

OSMOSIS = kit.declare(
    "osmosis",
    _("Osmosis"),
    kit.tableau(kit.grid((0, 0), 1, 4), down=3, up=1, fan="right", reach=1),
    kit.foundations(kit.grid((2.3, 0), 1, 4), base="f1"),
    kit.change("f", accept=SEEPS & kit.rank_in_previous, fan="right", reach=4),
    kit.stock((7.2, 1), (7.2, 2), turned=True),
    turn(3, 1),
    passes(None, 3),
    skill="luck",
    aliases=[_("Treasure Trove")],
    summary=_("Ranks seep down from one foundation to the next."),
    help=_("""
    The top foundation takes its suit in any order. Each one below takes a card only when the one
    above it has that rank. Clear the four piles on the left first, as the stock will come round
    again.
    """),
)

PEEK = kit.variant(
    "peek",
    _("Peek"),
    OSMOSIS,
    kit.change("t", down=0, up=4),
    summary=_("Osmosis with the four piles spread open."),
    help=_("""
    Since you can see what is buried, you can choose which suit to start next, and can tell early
    whether a deal is blocked.
    """),
)

NAPOLEONS_TOMB = kit.declare(
    "napoleonstomb",
    _("Napoleon's Tomb"),
    kit.tableau(TOMB, accept=kit.vacant & FROM_WASTE, fan=None),
    kit.foundations(TOMB_CORNERS, base=7, size=7, match=kit.ANY_SUIT),
    kit.Pile(
        "f5", (2.9, 1.05), role=kit.Role.FOUNDATION, accept=kit.in_order("65432A" * 4), mark="6"
    ),
    kit.stock((0, 0.5), (0, 1.55), turned=True),
    skill="luck",
    summary=_("The corners go up from seven, and the centre comes down from six."),
    help=_("""
    Suits do not matter. The centre runs from six to ace four times over. The four places between
    the corners each hold a card, and are best kept for sixes and for cards that are nearly due.
    """),
)

SULTAN = kit.declare(
    "sultan",
    _("Sultan"),
    kit.packs(2),
    kit.foundations(
        HAREM, base=ACES_AND_KINGS, size=[13, 13, 13, 13, 1, 13, 13, 13, 12], start=True
    ),
    kit.tableau(kit.grid((1.5, 0), 1, 3) + kit.grid((6.3, 0), 1, 3), up=1, fan=None),
    kit.stock((0, 0.5), (0, 1.55), passes=3, turned=True),
    kit.fills("t", "waste", "stock"),
    skill="luck",
    aliases=[_("Emperor of Germany")],
    summary=_("Surround the king of hearts with his eight queens."),
    help=_("""
    The king in the centre takes nothing. Every other foundation goes up by suit, through the ace,
    and ends with its queen. The six cards at the sides are replaced from the waste.
    """),
)

CRESCENT = kit.declare(
    "crescent",
    _("Crescent"),
    kit.packs(2),
    kit.foundations(kit.grid((0, 0), 4), start=True, lift=ALL_BUT_THE_BASE),
    kit.foundations(
        kit.grid((4.3, 0), 4), base=kit.KING, step=kit.DOWN, start=True, lift=ALL_BUT_THE_BASE
    ),
    kit.tableau(kit.grid((0, 1.1), 4, 4, step=(2.4, 1)), up=6, fan="right", reach=1.5),
    kit.change("t", accept=kit.never_from("f") & EITHER_WAY_BY_SUIT & kit.no_spaces),
    kit.redeal(
        _("Move the bottom card of every pile to its top"), kit.rotate(), times=3, at=(8.6, 0)
    ),
    skill="skill",
    summary=_("Aces go up and kings come down, from sixteen piles that you can turn."),
    help=_("""
    Three times in a game, you may bring the bottom card of every pile to its top. Where the two
    foundations of a suit meet, cards can be passed from one to the other, which lets you take
    whichever card is free.
    """),
)

kibitz_games = kit.offer(
    AULD_LANG_SYNE,
    SCUFFLE,
    SIR_TOMMY,
    CALCULATION,
    HOPSCOTCH,
    CARPET,
    OSMOSIS,
    PEEK,
    NAPOLEONS_TOMB,
    SULTAN,
    CRESCENT,
    family=_("Little building"),
    deals=DEALS,
)
