"""A game's measured odds, in words."""

from math import ceil, floor

from kibitz.core.ai import odds
from kibitz.core.ai.odds import Odds
from kibitz.core.game import Game
from kibitz.core.options import Options
from kibitz.core.text import _, ngettext

_FEW = 0.02
"""So small a share of undecided deals is not worth a range."""


def sentence(found: Odds) -> str:
    """It claims no more than the deals that were tried can show."""
    tried, won, open_ = found.tried, found.won, found.undecided
    low, high = floor(100 * won / tried), ceil(100 * (won + open_) / tried)
    if won == tried:
        return ngettext(
            "The {count:,} deal that was tried can be won.",
            "All {count:,} deals that were tried can be won.",
            tried,
        )
    if found.lost == tried:
        return ngettext(
            "The {count:,} deal that was tried cannot be won.",
            "None of {count:,} deals that were tried can be won.",
            tried,
        )
    if not won:
        return ngettext(
            "The solver did not win the {count:,} deal, but it may be winnable.",
            "The solver won none of {count:,} deals, but some may be winnable.",
            tried,
        )
    if open_ > _FEW * tried or open_ > won / 2:
        if not low:
            return _("Some deals can be won, but no more than {high}%.", high=high)
        if not found.lost:
            return _("At least {low}% of deals can be won.", low=low)
        return _("Between {low}% and {high}% of deals can be won.", low=low, high=high)
    if won < 0.01 * tried:
        return _("About 1 deal in {many:,.0f} can be won.", many=float(f"{tried / won:.1g}"))
    if won > 0.99 * tried:
        return _("Over 99% of deals can be won.")
    return _("About {share:.0%} of deals can be won.", share=won / tried)


def evidence(found: Odds) -> str:
    """The counts, unless the `sentence` has them."""
    if found.won in (0, found.tried):
        return ""
    return ngettext(
        "Of {count:,} deal, the solver won {won:,}, proved {lost:,} lost and left {rest:,} open.",
        "Of {count:,} deals, the solver won {won:,}, proved {lost:,} lost and left {rest:,} open.",
        found.tried,
        won=found.won,
        lost=found.lost,
        rest=found.undecided,
    )


def share(game: Game, options: Options) -> str:
    """Of the deals that can be won; empty if these options were not measured."""
    if not (found := odds.of(game, options)):
        return ""
    low, high = (100 * count // found.tried for count in (found.won, found.tried - found.lost))
    if found.undecided > _FEW * found.tried:
        return _("{low}–{high}%", low=low, high=high)
    return _("{share}%", share=min(99, low))


def brief(game: Game, options: Options) -> str:
    """For these options, or else for the standard ones; empty if neither were measured."""
    if found := odds.of(game, options):
        return sentence(found)
    found = odds.of(game, {})
    return _("With the standard options: {odds}", odds=sentence(found)) if found else ""
