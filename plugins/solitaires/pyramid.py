"""Pyramid."""

from dataclasses import replace

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Take the pyramid apart in pairs that add up to 13.")
HELP = _("""
Remove free cards in pairs that add up to 13. An ace counts 1, a jack 11 and a queen 12; a king
counts 13 and goes alone.

Click a card to pair it with a free partner, or drag it onto the partner that you prefer. The card
just turned can pair with the pyramid or with the top of the waste.

## Pairs

| Card | A | 2 | 3 | 4 | 5 | 6 |
|---|---|---|---|---|---|---|
| Partner | Q | J | 10 | 9 | 8 | 7 |
""")
OPTIONS = [kit.Choice("passes", _("Passes through the stock"), 3, {1: _("One"), 3: _("Three")})]
PLACES = [at for row in range(7) for at in kit.grid((4.5 - row / 2, 0.45 * row), row + 1)]
THIRTEEN = kit.fits(
    _("Free cards leave in pairs that add up to 13."), lambda a, b: a.rank + b.rank == 13
)
PAIRS = THIRTEEN & replace(kit.no_spaces, text="")


@kit.rule(_("Only a king goes here by itself."))
def king(run: kit.Cards, pile: str, board: kit.Board) -> bool:
    return run[0].rank == kit.KING


def turn(board: kit.Board, shuffle: kit.Shuffle) -> kit.Board:
    return board.move("turned", "waste").move("stock", "turned")


class Pyramid(kit.Patience):
    def __init__(self, options: kit.Options) -> None:
        stock, waste, draw, redeal = kit.stock((0, 0), (2.1, 0), passes=options["passes"])
        waste = replace(waste, title=_("the waste"), accept=PAIRS, mark=_("Waste"))
        turned = replace(waste, name="turned", at=(1.05, 0), title=_("the turned card"), mark="")

        def turn_over(board: kit.Board, shuffle: kit.Shuffle) -> kit.Board:
            return redeal.do(board.move("turned", "waste"), shuffle)

        super().__init__(
            kit.tableau(PLACES, up=1, accept=PAIRS, overlap=True),
            [stock, turned, waste],
            kit.Pile("f1", (9, 0), role=kit.Role.FOUNDATION, accept=king, mark="13"),
            [replace(draw, do=turn), replace(redeal, do=turn_over)],
            clear=True,
        )

    def carry(self, board: kit.Board, transfer: kit.Transfer) -> kit.Board:
        board = super().carry(board, transfer)
        return board if transfer.target == "f1" else board.move(transfer.target, "f1", 2)


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    name, title = "pyramid", _("Pyramid")
    return [kit.solitaire(name, title, Pyramid, summary=SUMMARY, help=HELP, options=OPTIONS)]
