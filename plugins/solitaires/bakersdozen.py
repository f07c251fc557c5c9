"""Baker's Dozen."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Thirteen open columns, built down in any suit, with no refills.")
HELP = _("""
Every card is in sight, and the kings start at the bottom of their columns, so most deals can be
won with thought.

## Advice

- An emptied column is lost for good, so leave its last card until you are sure.
- Do not bury a card under a higher one of its own suit.
""")
PLACES = kit.grid((0, 0), 7) + kit.grid((0.5, 2.25), 6)


@kit.forced(_("After the deal, each king goes to the bottom of its column."), once=True)
def sink_kings(board: kit.Board) -> kit.Board:
    for name, cards in board.piles.items():
        board = board.put({name: tuple(sorted(cards, key=lambda card: card.rank != kit.KING))})
    return board


def rules(options: kit.Options) -> kit.Patience:
    return kit.Patience(
        kit.tableau(PLACES, up=4, accept=kit.builds(kit.DOWN) & kit.no_spaces, reach=1.9),
        kit.foundations(kit.grid((7.4, 0), 2, 2)),
        sink_kings,
    )


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    return [kit.solitaire("bakersdozen", _("Baker's Dozen"), rules, summary=SUMMARY, help=HELP)]
