"""Scorpion."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Untangle four suits, lifting any card with all that lies on it.")
HELP = _("""
Put each suit in order from king down to ace. Any face-up card can move onto the next higher card
of its suit, and takes along whatever lies on it. The sting is in the tail: three cards wait in the
stock until you deal them.

## Advice

- Turn up the twelve hidden cards first.
- Nothing goes on an ace, so an ace at the end of a column blocks it.
- Save the stock until you are stuck.
""")


def rules(options: kit.Options) -> kit.Patience:
    down, up = [3, 3, 3, 3, 0, 0, 0], [4, 4, 4, 4, 7, 7, 7]
    accept = kit.builds(kit.DOWN, kit.SAME_SUIT) & kit.starts(kit.KING)
    columns = kit.tableau(kit.grid((0, 0), 7), down=down, up=up, lift=kit.any_run, accept=accept)
    return kit.Patience(columns, kit.dealer((7.4, 0), 3), kit.whole_suits((8.4, 0)))


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    return [kit.solitaire("scorpion", _("Scorpion"), rules, summary=SUMMARY, help=HELP)]
