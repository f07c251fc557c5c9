"""The two usual kinds of stock: one turns onto a waste, and one deals onto the tableau."""

from collections.abc import Callable
from dataclasses import replace

from kibitz.core.game import Shuffle
from kibitz.core.patience.board import Board
from kibitz.core.patience.conditions import Facts, KitRule, Rule, one_card
from kibitz.core.patience.piles import Action, Pile, Role
from kibitz.core.scene import Point


def _when(text: str, test: Callable[[Board], object]) -> KitRule:
    return KitRule(text, lambda run, pile, board: test(board), _facts=Facts())


_HAS_CARDS = _when("The stock is empty.", lambda board: board.piles["stock"])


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
        batch = tuple([card.up for card in cards[: -turn - 1 : -1]])
        piles = {**board.piles, "stock": cards[:-turn], "waste": turned + batch}
        return Board(piles, board.redeals, len(turned), board.known)

    def redeal(board: Board, shuffle: Shuffle) -> Board:
        cards = tuple([card.down for card in reversed(board.piles["waste"])])
        piles = {**board.piles, "stock": cards, "waste": ()}
        return Board(piles, board.redeals + bool(passes), 0, board.known | {"stock"})

    def caption(board: Board) -> str:
        if passes is None:
            return "No limit"
        if passes == 1:
            return f"{len(board.piles['stock'])} left"
        left = passes - board.redeals - 1
        return f"{left} more pass{'es' * (left > 1)}" if left else "Last pass"

    may_redeal = (
        _when(
            "There is no redeal." if passes == 1 else f"All {passes} passes are used up.",
            lambda board: passes is None or board.redeals + 1 < passes,
        )
        & _when("The stock must be empty first.", lambda board: not board.piles["stock"])
        & _when("No cards are left to turn over.", lambda board: board.piles["waste"])
    )
    cards = "a card" if turn == 1 else f"{turn} cards"
    limit = {None: "as often as you like", 1: "", 2: "once", 3: "twice"}
    again = limit.get(passes, f"up to {(passes or 0) - 1} times")
    pile = Pile("waste", waste, role=Role.WASTE, lift=one_card, fan="batch" if turn > 1 else None)
    if reach:
        pile = replace(pile, fan="left" if waste[0] < at[0] else "right", reach=reach)
    if accept:
        pile = replace(pile, up=1, lift=None, accept=accept)
    return (
        Pile("stock", at, role=Role.STOCK, caption=caption),
        pile,
        Action("draw", f"Turn {cards} from the stock", _HAS_CARDS, draw, "stock"),
        Action("redeal", again and f"Turn the waste over ({again})", may_redeal, redeal, "stock"),
    )


def dealer(at: Point, piles: int, *, ready: Rule | None = None) -> list[Pile | Action]:
    """A `stock` whose move `draw` lays a card on each pile from `t1` on, if `ready` allows."""
    names = [f"t{n + 1}" for n in range(piles)]

    def draw(board: Board, shuffle: Shuffle) -> Board:
        for name in names:
            board = board.move("stock", name)
        return board

    def caption(board: Board) -> str:
        left = -(-len(board.piles["stock"]) // piles)
        return "1 deal" if left == 1 else f"{left or 'No'} deals"

    may_deal = replace(_HAS_CARDS, _facts=Facts(singles_out=frozenset(names)))
    text = f"Deal a card onto each of columns 1 to {piles}"
    return [
        Pile("stock", at, role=Role.STOCK, caption=caption),
        Action("draw", text, may_deal & ready if ready else may_deal, draw, "stock"),
    ]
