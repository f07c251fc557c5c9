"""Whist's rules, players and rigged positions."""

from kibitz.core.characters.cast import CAST
from kibitz.plugins.whist import BOTS, WHIST
from kibitz.plugins.whist.rules import FIRST_HAND, Series
from tests import tricks
from tests.tricks import asked, cards, play, shuffler, stacked, steps, with_secrets_swapped

__all__ = ["asked", "cards", "play", "shuffler", "stacked", "steps", "with_secrets_swapped"]

# The kit's `sampler` is slow, and has tests of its own.
PLAYERS = {bot.name: bot for bot in (*WHIST.bots(CAST), *BOTS) if bot.name != "sampler"}


def whist(**changes):
    return WHIST.rules(tricks.options_of(WHIST, **changes))


def layout(rules, *bots, **changes):
    return tricks.layout_of(WHIST, rules, *bots, **changes)


def rigged(*hands, trumps="S", games=None, points=None, **changes):
    """In each earlier hand of the game, all who are still in took a trick."""
    nil, size = (0,) * len(hands), max(len(hand.split()) for hand in hands)
    earlier = (tuple(1 if hand else None for hand in hands),) * (FIRST_HAND - size)
    series = Series(games or nil, points or nil)
    usual = {"sheet": earlier, "own": series, "scores": series.game}
    return tricks.rigged(*hands, trumps=trumps, **usual | changes)
