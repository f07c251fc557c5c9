"""The two usual kinds of stock: one turns onto a waste, and one deals onto the tableau."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil

from kibitz.core.game import Shuffle
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions import Facts, KitRule, Rule, one_card
from kibitz.core.patience.piles import Action, Pile, Role, StockAction
from kibitz.core.scene import Point
from kibitz.core.text import _, ngettext


def _when(text: str, test: Callable[[Board], object]) -> KitRule:
    return KitRule(text, lambda run, pile, board: test(board))


_HAS_CARDS = _when(_("The stock is empty."), lambda board: board.piles["stock"])


def stock(
    at: Point,
    waste: Point,
    *,
    turn: int = 1,
    passes: int | None = 1,
    reach: float = 0,
    accept: Rule | None = None,
) -> tuple[Pile, Pile, Action, Action]:
    """A `stock` that turns onto a `waste`, with the moves `draw` and `redeal`.

    `passes=None` sets no limit. With a `reach`, the whole waste fans out, away from the stock.
    With `accept`, the waste is dealt a card, and takes cards instead of giving them.
    """

    def draw(board: Board, shuffle: Shuffle) -> Board:
        cards, turned = board.piles["stock"], board.piles["waste"]
        batch = tuple([card.up for card in reversed(cards[-turn:])])
        piles = {**board.piles, "stock": cards[:-turn], "waste": turned + batch}
        return Board(piles, board.redeals, len(turned), board.known)

    def redeal(board: Board, shuffle: Shuffle) -> Board:
        cards = tuple([card.down for card in reversed(board.piles["waste"])])
        piles = {**board.piles, "stock": cards, "waste": ()}
        redeals = board.redeals + 1 if passes else board.redeals
        return Board(piles, redeals, 0, board.known | {"stock"})

    def caption(board: Board) -> str:
        if passes is None:
            return _("No limit")
        if passes == 1:
            return ngettext("{count} left", "{count} left", len(board.piles["stock"]))
        left = passes - board.redeals - 1
        more = ngettext("{count} more pass", "{count} more passes", left)
        return more if left else _("Last pass")

    spent = ngettext("The {count} pass is used up.", "All {count} passes are used up.", passes or 0)
    no_more = _("There is no redeal.") if passes == 1 else spent
    may_redeal = (
        _when(no_more, lambda board: passes is None or board.redeals + 1 < passes)
        & _when(_("The stock must be empty first."), lambda board: not board.piles["stock"])
        & _when(_("No cards are left to turn over."), lambda board: board.piles["waste"])
    )
    cards = ngettext("a card", "{count} cards", turn)
    text = _("Turn {cards} from the stock", cards=cards)
    tip = _("Click to turn {cards} from the stock.", cards=cards)
    pile = Pile("waste", waste, role=Role.WASTE, lift=one_card, fan="batch" if turn > 1 else None)
    if reach:
        pile = replace(pile, fan="left" if waste[0] < at[0] else "right", reach=reach)
    if accept:
        pile = replace(pile, up=1, lift=None, accept=accept)
    return (
        Pile("stock", at, role=Role.STOCK, caption=caption),
        pile,
        _action("draw", text, tip, _HAS_CARDS, draw),
        _action("redeal", *_redeal_words(passes), may_redeal, redeal),
    )


def _redeal_words(passes: int | None) -> tuple[str, str]:
    """The move's text and its tip."""
    if passes == 1:
        return "", ""
    if passes is None:
        limit = _("as often as you like")
    else:
        most = ngettext("up to {count} time", "up to {count} times", passes - 1)
        limit = {2: _("once"), 3: _("twice")}.get(passes, most)
    text = _("Turn the waste over ({limit})", limit=limit)
    return text, _("Click to turn the waste over ({limit}).", limit=limit)


def _action(name: str, text: str, tip: str, ready: Rule, do: Callable[..., Board]) -> Action:
    return StockAction(name, text, ready, do, "stock", tips={text: tip})


def dealer(at: Point, piles: int, *, ready: Rule | None = None) -> list[Pile | Action]:
    """A `stock` whose move `draw` lays a card on each pile from `t1` on, if `ready` allows."""
    names = [f"t{n + 1}" for n in range(piles)]

    def draw(board: Board, shuffle: Shuffle) -> Board:
        for name in names:
            board = board.move("stock", name)
        return board

    def caption(board: Board) -> str:
        left = ceil(len(board.piles["stock"]) / piles)
        return ngettext("{count} deal", "{count} deals", left) if left else _("No deals")

    may_deal = replace(_HAS_CARDS, _facts=Facts(singles_out=frozenset(names)))
    text = _("Deal a card onto each of columns 1 to {last}", last=piles)
    tip = _("Click to deal a card onto each of columns 1 to {last}.", last=piles)
    return [
        Pile("stock", at, role=Role.STOCK, caption=caption),
        _action("draw", text, tip, may_deal & ready if ready else may_deal, draw),
    ]
