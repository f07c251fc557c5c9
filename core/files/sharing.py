"""Records for a player in the window: one to give away, and an import that can be watched."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kibitz.core.files import exchange
from kibitz.core.files.exchange import Checked
from kibitz.core.history.queries import History
from kibitz.core.log.bus import Bus
from kibitz.core.plugins.registry import Registry

SUFFIX = ".txt"


class Shared(NamedTuple):
    text: str
    file_name: str
    shows_hidden_cards: bool
    """The game, or the one that it branched from, can still go on."""
    shows_hands: bool
    """Those cards are in the hands of opponents, so the player should be asked first."""


def share(history: History, game_id: str) -> Shared:
    game = history.find(game_id)
    hidden = not history.may_reveal(game)
    stem = re.sub(r"[^\w-]", "-", f"{game.game}-{game.at[:10]}-{game.id}")
    text = exchange.export(history, game.id)
    return Shared(text, stem + SUFFIX, hidden, hidden and not game.solo)


class Arrival(NamedTuple):
    checked: Checked
    id: str
    """The game's id in this log."""
    added: bool

    @property
    def renamed(self) -> bool:
        """Whether it was added under a new id, because another game has its own."""
        return self.added and self.id != self.checked.summary.id


class Import:
    """It goes a record at a time, so that a window can show a long one and stop it.

    Nothing is added until every record has been checked.
    """

    def __init__(self, bus: Bus, history: History, registry: Registry, text: str) -> None:
        self.checked: list[Checked] = []
        self.arrivals: list[Arrival] = []
        self.done = False
        self._steps = self._run(exchange.Importer(bus, history), registry, text)

    def step(self) -> None:
        """Checks one more record, or adds one. After an error there is nothing more to do."""
        self.done = True
        self.done = next(self._steps, True)

    def _run(self, importer: exchange.Importer, registry: Registry, text: str) -> Iterator[bool]:
        for game in exchange.check_each(registry, text):
            self.checked.append(game)
            yield False
        for game in self.checked:
            self.arrivals.append(Arrival(game, *importer.add(game)))
            yield False
