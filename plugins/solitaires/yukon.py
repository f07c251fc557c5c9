"""Yukon."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Klondike with no stock: lift any face-up card, whatever lies on it.")
HELP = _("""
Yukon looks like Klondike, but there is no stock, and any face-up card can move. The cards on top
of it come along, in order or not.

## Advice

- Turn up the hidden cards first, starting with the longest columns.
- A card sent home cannot come back, so keep those that you may still build on.
""")


def rules(options: kit.Options) -> kit.Patience:
    down, up = range(7), [1, 5, 5, 5, 5, 5, 5]
    accept = kit.builds(kit.DOWN, kit.ALTERNATING) & kit.starts(kit.KING)
    columns = kit.tableau(kit.grid((0, 0), 7), down=down, up=up, lift=kit.any_run, accept=accept)
    return kit.Patience(columns, kit.foundations(kit.grid((7.4, 0), 2, 2)))


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    return [kit.solitaire("yukon", _("Yukon"), rules, summary=SUMMARY, help=HELP)]
