"""Forty Thieves."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Two packs, ten columns built by suit, and one pass of the stock.")
HELP = _("""
Forty cards lie in ten columns, and the other 64 turn up one at a time, once only. Cards move singly
and build by suit, which makes this one of the hardest of the well-known solitaires.

## Advice

- Empty a column early. Spaces are the only way to shift a run.
- The whole waste stays in sight, so look at what a card will uncover before you turn another.
""")


def rules(options: kit.Options) -> kit.Patience:
    accept = kit.builds(kit.DOWN, kit.SAME_SUIT)
    return kit.Patience(
        kit.tableau(kit.grid((0, 1), 10), up=4, accept=accept, reach=2.1),
        kit.foundations(kit.grid((1, 0), 8)),
        kit.stock((0, 3.5), (1.1, 3.5), reach=9),
        pack=kit.PACK * 2,
    )


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    return [kit.solitaire("fortythieves", _("Forty Thieves"), rules, summary=SUMMARY, help=HELP)]
