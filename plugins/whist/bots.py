"""Every computer player: four plain ones to measure by, and the characters."""

from collections.abc import Callable
from functools import partial
from random import Random

from kibitz.core.game import Bot, Move
from kibitz.core.text import _
from kibitz.plugins.whist import simple, thinkers
from kibitz.plugins.whist.cast import CAST, Character
from kibitz.plugins.whist.rules import Whist
from kibitz.plugins.whist.state import View

# Each one's way of playing, and its percentage against three `greedy` from docs/whist-players.md.
_WAYS: dict[str, tuple[Callable[[Whist, View, Random], Move], int]] = {
    "pip": (simple.eager, 17),
    "mabel": (simple.thrifty, 20),
    "otto": (simple.greedy, 25),
    "juno": (thinkers.instinctive, 29),
    "felix": (partial(thinkers.strong, deals=300), 31),
    "vera": (thinkers.strong, 31),
}


def _bot(one: Character) -> Bot:
    play, percent = _WAYS[one.name]
    record = _("Against three plain players, wins {percent}%.", percent=percent)
    blurb = f"{one.blurb} {record}"
    return Bot("whist", one.name, play, title=one.title, blurb=blurb, face=one.face)


BOTS = (
    Bot("whist", "random", simple.random, title=_("Random")),
    Bot("whist", "greedy", simple.greedy, title=_("Greedy")),
    Bot("whist", "ismcts", thinkers.ismcts, title="ISMCTS"),
    Bot("whist", "strong", thinkers.strong, title=_("Strong")),
    *map(_bot, CAST),
)
