"""Canfield."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("The casino game: work off a reserve of 13, three cards at a time.")
HELP = _("""
The first card dealt to the foundations sets the rank that all four start from. Ranks go round the
corner: an ace follows a king on the foundations, and a king goes on an ace in the columns.

Canfield is hard to win, and getting a dozen cards home is a fair result.

## Advice

- Play from the reserve whenever you can: its cards are the hardest to reach.
- Taking a card from the waste changes which cards the next pass shows.
""")


@kit.rule(_("A column gives up its top card, or moves as a whole."))
def top_or_all(run: kit.Cards, pile: str, board: kit.Board) -> bool:
    return len(run) in (1, len(board.cards(pile)))


@kit.rule(_("Once the reserve is gone, only the top card of the waste may fill an empty column."))
def from_waste(run: kit.Cards, pile: str, board: kit.Board) -> bool:
    return bool(board.cards(pile)) or run[0] == board.top("waste")


@kit.forced(_("The reserve fills an empty column at once."))
def refill(board: kit.Board) -> kit.Board:
    empty = [name for name in ("t1", "t2", "t3", "t4") if not board.cards(name)]
    return board.move("reserve", empty[0]) if empty else board


def rules(options: kit.Options) -> kit.Patience:
    accept = kit.builds(kit.DOWN, kit.ALTERNATING, wrap=True) & from_waste
    return kit.Patience(
        kit.Pile(
            "reserve",
            (0, 1.3),
            role=kit.Role.RESERVE,
            down=12,
            up=1,
            lift=kit.one_card,
            caption=lambda board: _("Reserve of {count}", count=len(board.cards("reserve"))),
        ),
        kit.foundations(kit.grid((7.2, 0), 2, 2, step=(1.22, 1)), base="f1"),
        kit.tableau(kit.grid((2.85, 0), 4), up=1, lift=top_or_all, accept=accept),
        kit.stock((0, 0), (1.05, 0), turn=3, passes=None),
        refill,
    )


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    return [kit.solitaire("canfield", _("Canfield"), rules, summary=SUMMARY, help=HELP)]
