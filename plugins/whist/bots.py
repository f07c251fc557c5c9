"""Whist's own computer players: three to measure by, and how the characters play."""

from collections.abc import Callable
from functools import partial
from random import Random

from kibitz.core import tricks as kit
from kibitz.core.game import Bot, Move
from kibitz.core.text import _
from kibitz.plugins.whist import simple, thinkers
from kibitz.plugins.whist.rules import Whist

BOTS = (
    Bot("whist", "greedy", simple.greedy, title=_("Greedy")),
    Bot("whist", "ismcts", thinkers.ismcts, title="ISMCTS"),
    Bot("whist", "strong", thinkers.strong, title=_("Strong")),
)


def _way(play: Callable[[Whist, kit.View, Random], Move], percent: int) -> kit.Way:
    """The percentage is that against three `greedy`, from docs/whist-players.md."""
    return kit.Way(play, _("Against three plain players, wins {percent}%.", percent=percent))


LADDER = (
    _way(simple.eager, 17),
    _way(simple.thrifty, 20),
    _way(simple.greedy, 25),
    _way(thinkers.instinctive, 29),
    _way(partial(thinkers.strong, deals=300), 31),
    _way(thinkers.strong, 31),
)
