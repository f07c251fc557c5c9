"""Spider."""

from kibitz.core import patience as kit
from kibitz.core.text import _

SUMMARY = _("Weave eight whole suits from two packs, in one, two or four suits.")
HELP = _("""
Put the 104 cards into eight runs, each from king down to ace in one suit. You may build in any
suit, but only cards of one suit move together, so a mixed run has to be unpicked later.

Click the stock to deal a new row. Every column must have a card first.

## Suits

With **one suit** most games can be won, with **two** it takes care, and **four** is the full game.

## Advice

- Build by suit where you can, and start with the higher cards.
- Work towards an empty column, and use it to sort your runs before you deal.
""")
OPTIONS = [kit.Choice("suits", _("Suits"), 1, {1: _("One"), 2: _("Two"), 4: _("Four")})]


@kit.rule(_("Every column must have a card before the next deal."))
def no_gaps(run: kit.Cards, pile: str, board: kit.Board) -> bool:
    return all(board.cards(f"t{n}") for n in range(1, 11))


def rules(options: kit.Options) -> kit.Patience:
    suits = "SHCD"[: options["suits"]]
    lift, accept = kit.sequence(kit.DOWN, kit.SAME_SUIT), kit.builds(kit.DOWN)
    return kit.Patience(
        kit.tableau(kit.grid((0, 0), 10), down=[5] * 4 + [4] * 6, up=1, lift=lift, accept=accept),
        kit.dealer((10.25, 0), 10, ready=no_gaps),
        kit.whole_suits((10.25, 1.2)),
        pack=tuple(card for card in kit.PACK if card.suit in suits) * (8 // len(suits)),
    )


@kit.hookimpl
def kibitz_games() -> list[kit.Game]:
    name, title = "spider", _("Spider")
    return [kit.solitaire(name, title, rules, summary=SUMMARY, help=HELP, options=OPTIONS)]
