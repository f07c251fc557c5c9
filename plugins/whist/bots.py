"""Every computer player: four plain ones to measure by, and the characters."""

from collections.abc import Callable
from functools import partial
from random import Random

from kibitz.core.game import Bot, Move
from kibitz.plugins.whist import simple, thinkers
from kibitz.plugins.whist.cast import CAST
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

BOTS = (
    Bot("whist", "random", simple.random, title="Random"),
    Bot("whist", "greedy", simple.greedy, title="Greedy"),
    Bot("whist", "ismcts", thinkers.ismcts, title="ISMCTS"),
    Bot("whist", "strong", thinkers.strong, title="Strong"),
    *(
        Bot(
            "whist",
            one.name,
            _WAYS[one.name][0],
            title=one.title,
            blurb=f"{one.blurb} Against three plain players, wins {_WAYS[one.name][1]}%.",
            face=one.face,
        )
        for one in CAST
    ),
)
