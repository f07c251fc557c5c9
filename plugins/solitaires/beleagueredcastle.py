"""Beleaguered Castle."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Eight open rows besiege the aces, and there are no cells to help.")
HELP = _("""
The aces start on the foundations, with a row of six cards on either side of each. Only the card at
the right-hand end of a row can move. Many deals cannot be won, but all of them reward planning.

## Advice

- Empty a row as soon as you can: it takes any card.
- Keep the foundations level, since low cards are needed to build on.
""")
PLACES = kit.grid((0, 0), 2, 4, step=(5.7, 1))


@kit.forced(_("The aces start on the foundations."), once=True)
def lay_aces(board: kit.Board) -> kit.Board:
    return board.put({f"f{n}": (kit.Card(f"A{suit}"),) for n, suit in enumerate("SHCD", 1)})


def rules(options: kit.Options) -> kit.Patience:
    return kit.Patience(
        kit.tableau(PLACES, up=6, accept=kit.builds(kit.DOWN), fan="right", reach=3.4),
        kit.foundations(kit.grid((4.3, 0), 1, 4)),
        lay_aces,
        pack=tuple(card for card in kit.PACK if card.rank != kit.ACE),
    )


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    name, title = "beleagueredcastle", _("Beleaguered Castle")
    return [kit.solitaire(name, title, rules, summary=SUMMARY, help=HELP)]
