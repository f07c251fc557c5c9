"""La Belle Lucie."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Eighteen fans built by suit, with two reshuffles to loosen them.")
HELP = _("""
The pack lies in fans of three. A card that has been built on another can only move again by going
home, so every move counts. When you are stuck, click the place at the top left: the fans are
gathered, shuffled and dealt again. You may do that twice. Undo does not change the new cards.

## Three Shuffles and a Draw

With this option, after the last shuffle you may pull one buried card out of its fan and play it.
Drag or click that card as you would any other.

## Advice

- A king never moves until it goes home, so the cards beneath it must wait for a shuffle.
- Send home all that you can before you shuffle.
""")
OPTIONS = [kit.Toggle("draw", _("Three Shuffles and a Draw"))]
FANS = [f"t{n}" for n in range(1, 19)]


@kit.rule(_("Both shuffles are used up."))
def may_shuffle(run: kit.Cards, pile: str, board: kit.Board) -> bool:
    return board.redeals < 2


def redeal(board: kit.Board, shuffle: kit.Shuffle) -> kit.Board:
    cards = shuffle([card for name in FANS for card in board.cards(name)])
    fans = {name: cards[3 * n : 3 * n + 3] for n, name in enumerate(FANS)}
    return board.put(fans)._replace(redeals=board.redeals + 1)


class Lucie(kit.Patience):
    """The draw is counted as a third redeal."""

    def __init__(self, options: kit.Options) -> None:
        self.draw = options["draw"]
        places = kit.grid((0, 1.1), 6, 3, step=(1.95, 1.05))
        accept = kit.builds(kit.DOWN, kit.SAME_SUIT) & kit.no_spaces
        text = _("Shuffle the fans and deal them again in threes (twice)")
        super().__init__(
            kit.tableau(places, up=[3] * 17 + [1], accept=accept, fan="right", reach=1.05),
            kit.foundations(kit.grid((3.9, 0), 4, step=(1.2, 1))),
            kit.Pile("stock", (0, 0), role=kit.Role.STOCK, caption=self.caption),
            kit.Action("redeal", text, may_shuffle, redeal, "stock"),
        )

    def caption(self, board: kit.Board) -> str:
        deal = min(board.redeals + 1, 3)
        return _("One draw") if self.may_pull(board) else _("Deal {number} of 3", number=deal)

    def may_pull(self, board: kit.Board) -> bool:
        return self.draw and board.redeals == 2

    def carry(self, board: kit.Board, transfer: kit.Transfer) -> kit.Board:
        buried = transfer.start + 1 < len(board.cards(transfer.source))
        return super().carry(board._replace(redeals=3) if buried else board, transfer)


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    name, title = "labellelucie", _("La Belle Lucie")
    return [kit.solitaire(name, title, Lucie, summary=SUMMARY, help=HELP, options=OPTIONS)]
