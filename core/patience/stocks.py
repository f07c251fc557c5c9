"""The usual kinds of stock: one turns onto a waste, one deals rows, and one fills spaces."""

from dataclasses import replace
from math import ceil

from kibitz.core.game import Shuffle
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions.base import Rule
from kibitz.core.patience.conditions.cards import one_card
from kibitz.core.patience.conditions.elsewhere import empty, filled
from kibitz.core.patience.data import Data, Piles, Role, Where, where
from kibitz.core.patience.draft import group
from kibitz.core.patience.effects import fills
from kibitz.core.patience.piles import ANYWHERE, Action, Piece, Pile
from kibitz.core.patience.redeals import clicked, passes_left, redealing
from kibitz.core.scene import Point
from kibitz.core.text import _, ngettext

_HAS_CARDS = filled("stock").saying(_("The stock is empty."))
_IS_SPENT = empty("stock").saying(_("The stock must be empty first."))


class Turn(Data, frozen=True):
    count: int

    def __call__(self, board: Board, shuffle: Shuffle) -> Board:
        cards, turned = board.piles["stock"], board.piles["waste"]
        batch = tuple([card.up for card in reversed(cards[-self.count :])])
        piles = {**board.piles, "stock": cards[: -self.count], "waste": turned + batch}
        return Board(piles, board.redeals, len(turned), board.known, board.counters)


class TurnAside(Data, frozen=True):
    """The card that was turned last makes way for the next."""

    def __call__(self, board: Board, shuffle: Shuffle) -> Board:
        return board.move("turned", "waste").move("stock", "turned")


class TurnOver(Data, frozen=True):
    counts: bool
    with_turned: bool = False

    def __call__(self, board: Board, shuffle: Shuffle) -> Board:
        board = board.move("turned", "waste") if self.with_turned else board
        cards = tuple([card.down for card in reversed(board.piles["waste"])])
        piles = {**board.piles, "stock": cards, "waste": ()}
        known = board.known | {"stock"}
        return Board(piles, board.redeals + self.counts, 0, known, board.counters)


class DealRow(Data, frozen=True):
    piles: Where
    skips_spaces: bool = False

    def __call__(self, board: Board, shuffle: Shuffle) -> Board:
        names = [name for name in self.piles.names if board.piles[name] or not self.skips_spaces]
        for name in names or self.piles.names[:1]:
            board = board.move("stock", name)
        return board


class GatherAndDeal(Data, frozen=True):
    row: DealRow
    counts: bool
    shuffles: bool

    def __call__(self, board: Board, shuffle: Shuffle) -> Board:
        names = self.row.piles.names
        cards = tuple([card for name in names for card in board.piles[name]])
        cards = shuffle(cards) if self.shuffles else cards
        stock = tuple([card.down for card in reversed(cards)])
        known = board.known - {"stock"} if self.shuffles else board.known | {"stock"}
        board = board.put({**dict.fromkeys(names, ()), "stock": stock})
        return self.row(board._replace(redeals=board.redeals + self.counts, known=known), shuffle)


@group
def stock(
    at: Point = ANYWHERE,
    waste: Point = ANYWHERE,
    *,
    turn: int = 1,
    passes: int | None = 1,
    reach: float = 0,
    accept: Rule | None = None,
    turned: bool = False,
    ready: Rule | None = None,
) -> tuple[Pile, Pile, Action, Action]:
    """A `stock` that turns onto a `waste`, with the moves `draw`, if `ready`, and `redeal`.

    `passes=None` sets no limit. With a `reach`, the whole waste fans out, away from the stock.
    With `accept`, the waste is dealt a card, and takes cards instead of giving them.
    With `turned`, the deal makes the first turn.
    """
    pile = Pile("waste", waste, role=Role.WASTE, up=turn if turned else 0, lift=one_card)
    if reach:
        pile = replace(pile, fan="left" if waste[0] < at[0] else "right", reach=reach)
    elif turn > 1:
        pile = replace(pile, fan="batch")
    if accept:
        pile = replace(pile, up=1, lift=None, accept=accept)
    text, tip = _turning(turn)
    has_waste = filled("waste").saying(_("No cards are left to turn over."))
    may_redeal = passes_left(passes) & _IS_SPENT & has_waste
    words = _("Turn the waste over"), _("Click to turn the waste over.")
    words = ("", "") if passes == 1 else words
    return (
        Pile("stock", at, role=Role.STOCK, caption=lambda board: _passes_caption(board, passes)),
        pile,
        clicked("draw", text, tip, _HAS_CARDS & ready if ready else _HAS_CARDS, Turn(turn)),
        redealing(*words, passes and passes - 1, may_redeal, TurnOver(bool(passes))),
    )


@group
def open_stock(at: Point = ANYWHERE, *, passes: int | None = 1, always: bool = True) -> list[Piece]:
    """A `stock` whose next card lies apart, in `turned`, until `draw` puts it on the `waste`.

    Unless `always`, a card that is played from there is not replaced until the next `draw`.
    """
    beside, beyond = ((at[0] + 1.05 * n, at[1]) for n in (1, 2))
    pile, waste, draw, redeal = stock(at, beyond, passes=passes)
    waste = replace(waste, title=_("the waste"), mark=_("Waste"))
    turned = replace(waste, name="turned", at=beside, title=_("the turned card"), mark="")
    draw = replace(draw, do=TurnAside())
    redeal = replace(redeal, do=TurnOver(bool(passes), with_turned=True))
    if not always:
        return [pile, turned, waste, draw, redeal]
    draw = replace(draw, ready=filled("turned").saying(_HAS_CARDS.text))
    redeal = replace(redeal, ready=redeal.ready & empty("turned").saying(_IS_SPENT.text))
    shows = fills("turned", "stock", text=_("The next card of the stock is always in sight."))
    return [pile, turned, waste, draw, redeal, shows]


@group
def talon(at: Point = ANYWHERE, *, shows: bool = False) -> list[Piece]:
    """A `stock` with no move of its own. If it `shows`, its next card lies ready in `waste`."""
    pile = Pile("stock", at, role=Role.STOCK, caption=lambda board: _passes_caption(board, 1))
    if not shows:
        return [pile]
    waste = Pile("waste", (at[0] + 1.05, at[1]), role=Role.WASTE, lift=one_card)
    return [pile, waste, fills("waste", "stock", text=_("The next card turns up by itself."))]


def _turning(count: int) -> tuple[str, str]:
    """The instruction and the tip."""
    if count == 1:
        return _("Turn a card from the stock"), _("Click to turn a card from the stock.")
    text = ngettext("Turn {count} card from the stock", "Turn {count} cards from the stock", count)
    tip = ngettext(
        "Click to turn {count} card from the stock.",
        "Click to turn {count} cards from the stock.",
        count,
    )
    return text, tip


def _passes_caption(board: Board, passes: int | None) -> str:
    if passes is None or passes == 1:
        return ngettext("{count} left", "{count} left", len(board.piles["stock"]))
    left = passes - board.redeals - 1
    return ngettext("{count} more pass", "{count} more passes", left) if left else _("Last pass")


@group
def dealer(
    at: Point = ANYWHERE,
    piles: int | Piles = Role.TABLEAU,
    *,
    ready: Rule | None = None,
    skips_spaces: bool = False,
    passes: int | None = 1,
    shuffles: bool = False,
) -> list[Pile | Action]:
    """A `stock` whose move `draw` lays a card on each of some piles, or of the first so many.

    With more `passes`, `redeal` gathers those piles in their order, and deals a new row.
    """
    if isinstance(piles, int):
        text = _("Deal a card onto each of columns 1 to {last}", last=piles)
        tip = _("Click to deal a card onto each of columns 1 to {last}.", last=piles)
        piles = [f"t{n + 1}" for n in range(piles)]
    elif skips_spaces:
        text = _("Deal a card onto each column that is not empty")
        tip = _("Click to deal a card onto each column that is not empty.")
    else:
        text, tip = _("Deal a row of cards"), _("Click to deal a row of cards.")
    row = DealRow(where(piles), skips_spaces)
    caption = _DealsLeft(row.piles, passes, skips_spaces)
    draw = clicked("draw", text, tip, _HAS_CARDS & ready if ready else _HAS_CARDS, row)
    parts: list[Pile | Action] = [Pile("stock", at, role=Role.STOCK, caption=caption), draw]
    if passes == 1:
        return parts
    if shuffles:
        text = _("Shuffle the piles into a new stock when the old one is used up")
        tip = _("Click to shuffle the piles into a new stock.")
    else:
        text = _("Gather the piles into a new stock when the old one is used up")
        tip = _("Click to gather the piles into a new stock.")
    may_redeal, gather = passes_left(passes) & _IS_SPENT, GatherAndDeal(row, bool(passes), shuffles)
    return [*parts, redealing(text, tip, passes and passes - 1, may_redeal, gather)]


class _DealsLeft(Data, frozen=True):
    piles: Where
    passes: int | None
    uneven: bool

    def __call__(self, board: Board) -> str:
        if self.passes != 1 or self.uneven:
            return _passes_caption(board, self.passes)
        left = ceil(len(board.piles["stock"]) / len(self.piles.names))
        return ngettext("{count} deal left", "{count} deals left", left) if left else _("All dealt")
