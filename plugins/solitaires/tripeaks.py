"""TriPeaks."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Level three peaks with long runs, a rank up or down each time.")
HELP = _("""
Click a free card to play it on the waste, if it is one rank higher or lower than the card there.
Kings and aces are neighbours. When nothing will go, click the stock.

## Advice

- Look for the longest run before you play its first card.
- Given a choice, take the card that turns up more.
""")
PEAKS = [
    *kit.grid((1.5, 0), 3, step=(3, 0)),
    *[(x, 0.5) for x in (1, 2, 4, 5, 7, 8)],
    *kit.grid((0.5, 1), 9),
    *kit.grid((0, 1.5), 10),
]


def rules(options: kit.Options) -> kit.Patience:
    accept = kit.builds(kit.EITHER_WAY, wrap=True)
    return kit.Patience(
        kit.tableau(PEAKS, down=[1] * 18 + [0] * 10, up=[0] * 18 + [1] * 10, overlap=True),
        kit.stock((2, 2.85), (3.25, 2.85), reach=4.25, accept=accept),
        clear=True,
    )


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    return [kit.solitaire("tripeaks", _("TriPeaks"), rules, summary=SUMMARY, help=HELP)]
