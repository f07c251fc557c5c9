"""Games in which cards leave the table two by two."""

from kibitz.core import patience as kit
from kibitz.core.text import _
from kibitz.plugins.solitaires import DEALS

SAME_RANK = kit.fits(_("Two cards pair if they are of one rank."), lambda a, b: a.rank == b.rank)
SAME_SUIT = kit.fits(_("Two cards pair if they are of one suit."), lambda a, b: a.suit == b.suit)
ELEVENS = kit.fits(
    _("Number cards pair if they add up to 11. A jack pairs with a jack, and a king with a queen."),
    lambda a, b: a.rank + b.rank in (11, 25) or a.rank == b.rank == kit.JACK,
)
TENS = kit.fits(
    _("Number cards pair if they add up to 10, and court cards if they are of one rank."),
    lambda a, b: a.rank + b.rank == 10 or a.rank == b.rank >= kit.JACK,
)
TOUCHING = kit.comes_from(kit.TOUCHING)
REFILLED = kit.talon(), kit.fills("t", "stock")
SQUARE = kit.tableau(kit.grid((0, 0), 5, 5), up=1, fan=None)
NINE = kit.tableau(kit.grid((0, 0), 3, 3), up=1, fan=None)

HELSINKI = kit.declare(
    "helsinki",
    _("Helsinki"),
    kit.tableau(kit.grid((0, 0), 5, 2), up=1, fan=None),
    REFILLED,
    kit.pairs(kit.adds_up(13), alone=kit.only(kit.KING)),
    skill="luck",
    aliases=[_("Thirteens")],
    summary=_("Ten cards, and pairs that make 13."),
    help=_("""
    An ace counts 1, a jack 11 and a queen 12, and a king goes alone. There is nothing to decide, so
    it is a quick game for idle hands, and a good one for learning sums.
    """),
)

NEIGHBOR = kit.declare(
    "neighbor",
    _("Neighbor"),
    SQUARE,
    kit.closes_up(),
    REFILLED,
    kit.pairs(kit.adds_up(13) & TOUCHING, alone=kit.only(kit.KING)),
    skill="balanced",
    aliases=[_("Neighbour")],
    summary=_("Pair touching cards that make 13, in a grid that keeps shifting."),
    help=_("""
    An ace counts 1, a jack 11 and a queen 12, and a king goes alone. The grid closes up after every
    move, so hold a king back until its leaving brings a pair together.
    """),
)

MONTE_CARLO = kit.declare(
    "montecarlo",
    _("Monte Carlo"),
    SQUARE,
    kit.talon(),
    kit.pairs(SAME_RANK & TOUCHING),
    kit.on_request(_("Close up the grid and fill it"), kit.closes_up(), kit.fills("t", "stock")),
    skill="balanced",
    aliases=[_("Weddings")],
    summary=_("Pair touching cards of one rank, then close up the grid."),
    help=_("""
    Click the stock to slide the cards together and deal new ones. You need not take every pair
    first: leaving one changes which cards will meet.
    """),
)

QUATORZE = kit.declare(
    "quatorze",
    _("Quatorze"),
    SQUARE,
    REFILLED,
    kit.closes_up(),
    kit.pairs(kit.adds_up(14) & kit.comes_from(kit.IN_LINE)),
    skill="balanced",
    summary=_("Pairs that make 14, from one row or one column."),
    help=_("""
    An ace counts 1, a jack 11, a queen 12 and a king 13. Gaps are filled from the stock while it
    lasts. After that the grid closes up, and you must plan where the last cards will fall.
    """),
)

FOURTEEN = kit.declare(
    "fourteen",
    _("Fourteen"),
    kit.tableau(kit.grid((0, 0), 6, 2, step=(1, 1.95)), up=[5] * 4 + [4] * 8, reach=1.35),
    kit.pairs(kit.adds_up(14)),
    skill="skill",
    aliases=[_("Fourteen Out")],
    summary=_("Twelve open columns, cleared in pairs that make 14."),
    help=_("""
    An ace counts 1, a jack 11, a queen 12 and a king 13. Two cards in one column can never pair
    with each other, so save partners for them elsewhere.
    """),
)


def jacks_apart(cards: kit.Cards) -> list[kit.Card]:
    """Three jacks in one column could never all pair, so the middle one goes to the reserve."""
    pack = list(reversed(cards))
    for first in range(0, 50, 5):
        jacks = [place for place in range(first, first + 5) if pack[place].rank == kit.JACK]
        if len(jacks) == 3:
            spare = -2 if pack[-1].rank == kit.JACK else -1
            pack[jacks[1]], pack[spare] = pack[spare], pack[jacks[1]]
    return pack


GAY_GORDONS = kit.declare(
    "gaygordons",
    _("Gay Gordons"),
    kit.tableau(kit.grid((0, 0), 10), up=5, reach=1.4),
    kit.reserves(up=2, fan="right", reach=0.4),
    kit.pairs(ELEVENS),
    kit.dealt(kit.PILE_BY_PILE, arrange=jacks_apart),
    skill="skill",
    aliases=[_("Exit")],
    summary=_("Numbers pair to make 11, while the court cards find partners."),
    help=_("""
    Everything is in sight. Look first for columns that hold two cards of a pair, and for the jacks,
    which have only each other.
    """),
)

BLOCK_TEN = kit.declare(
    "blockten",
    _("Block Ten"),
    NINE,
    REFILLED,
    kit.pairs(TENS),
    kit.clears(spare=4),
    skill="luck",
    summary=_("Pair off nine cards, while the tens get in the way."),
    help=_("""
    A ten has no partner, and holds its place to the end. It is all in the deal: the later the tens
    come, the better your chance.
    """),
)

ISABEL = kit.declare(
    "isabel",
    _("Isabel"),
    kit.tableau(kit.centred(7, 6, step=(1, 1.5)), down=3, up=1, reach=0.6),
    kit.pairs(SAME_RANK),
    skill="luck",
    aliases=[_("Patient Pairs")],
    summary=_("Thirteen piles, taken down in pairs of one rank."),
    help=_("""
    When three cards of a rank show, take the two that have most beneath them.
    """),
)

JAMESTOWN = kit.declare(
    "jamestown",
    _("Jamestown"),
    NINE,
    REFILLED,
    kit.pairs(SAME_RANK),
    skill="luck",
    aliases=[_("Simple Pairs")],
    summary=_("Nine cards, and pairs of one rank."),
    help=_("""
    The simplest pairing game, and a good first solitaire for a child. You lose if the nine cards
    are ever all different.
    """),
)


def no_pairs_in_a_column(cards: kit.Cards) -> list[kit.Card]:
    """Each place gets the next card whose rank its column lacks, if there is one."""
    waiting = list(reversed(cards))
    pack: list[kit.Card] = []
    while len(pack) < 48:
        ranks = [card.rank for card in pack[len(pack) // 6 * 6 :]]
        card = next((card for card in waiting if card.rank not in ranks), waiting[0])
        waiting.remove(card)
        pack.append(card)
    return pack + waiting


NESTOR = kit.declare(
    "nestor",
    _("Nestor"),
    kit.tableau(kit.grid((0, 0), 8), up=6, reach=1.7),
    kit.tableau(kit.grid((2, 2.3), 4), up=1, fan=None),
    kit.pairs(SAME_RANK, at=(7, 2.3)),
    kit.dealt(kit.PILE_BY_PILE, arrange=no_pairs_in_a_column),
    skill="skill",
    summary=_("Eight open columns and four spare cards, cleared in pairs."),
    help=_("""
    The deal tries to keep equal ranks out of the same column. Use the four spare cards last, or
    where two columns would otherwise block each other.
    """),
)

COVER = kit.declare(
    "cover",
    _("Cover"),
    kit.tableau(4, up=1, fan=None),
    REFILLED,
    kit.pairs(SAME_SUIT),
    kit.clears("stock"),
    skill="luck",
    summary=_("Four cards, and pairs of one suit, until the stock runs out."),
    help=_("""
    You lose as soon as all four suits show at once. A game takes a minute.
    """),
)

kibitz_games = kit.offer(
    HELSINKI,
    NEIGHBOR,
    MONTE_CARLO,
    QUATORZE,
    FOURTEEN,
    GAY_GORDONS,
    BLOCK_TEN,
    ISABEL,
    JAMESTOWN,
    NESTOR,
    COVER,
    family=_("Pairing"),
    deals=DEALS,
)
