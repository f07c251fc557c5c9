"""FreeCell."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Every card shows, four cells help, and nearly every deal comes out.")
HELP = _("""
Every card is in sight from the start, so FreeCell is a game of planning. Four cells each hold one
card while you dig for the aces.

Deals 1 to 32000 are those of Microsoft's FreeCell. All but number 11982 can be won. For
Microsoft's higher numbers, put `ms` in front, as in `ms146692`.

## Moving runs

A run moves in one go if you could have moved it card by card: one card more than there are empty
cells, doubled for each empty column other than the one that it goes to.

In the terminal you may type the standard notation: `83` moves from column 8 to column 3, `2a` to
the first cell, and `ah` from there home.

## Advice

- Keep the cells as empty as you can.
- An empty column is worth more than an empty cell.
""")


def rules(options: kit.Options) -> kit.Patience:
    lift = kit.sequence(kit.DOWN, kit.ALTERNATING)
    accept = kit.builds(kit.DOWN, kit.ALTERNATING) & kit.enough_room
    return kit.Patience(
        kit.tableau(kit.grid((0.25, 1.05), 8), up=[7] * 4 + [6] * 4, lift=lift, accept=accept),
        kit.cells(kit.grid((0, 0), 4)),
        kit.foundations(kit.grid((4.5, 0), 4)),
    )


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    name, title = "freecell", _("FreeCell")
    return [kit.solitaire(name, title, rules, summary=SUMMARY, help=HELP, microsoft_deals=True)]
