"""Golf."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Clear seven columns onto one pile, a rank up or down each time.")
HELP = _("""
Click the last card of a column to play it on the waste, if it is one rank higher or lower than the
card there. When nothing will go, click the stock.

By the strict rules a king ends the run: no card goes on it. The option **Turn the corner** makes
the game much easier, since queens and aces may then go on kings, and kings on aces.

## Advice

- Look for the longest run before you play its first card.
- Kings need queens and aces need twos, so count them.
""")
OPTIONS = [kit.Toggle("wrap", _("Turn the corner"))]
KING_STOPS = kit.fits(_("No card goes on a king."), lambda top, card: top.rank != kit.KING)


def rules(options: kit.Options) -> kit.Patience:
    accept = kit.builds(kit.EITHER_WAY, wrap=options["wrap"])
    accept = accept if options["wrap"] else KING_STOPS & accept
    return kit.Patience(
        kit.tableau(kit.grid((0, 0), 7), up=5, reach=1.4),
        kit.stock((0, 2.2), (1.25, 2.2), reach=5.4, accept=accept),
        clear=True,
    )


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    return [kit.solitaire("golf", _("Golf"), rules, summary=SUMMARY, help=HELP, options=OPTIONS)]
