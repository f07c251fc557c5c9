"""Deals that can be won: known ones, and fresh ones that the solver finds."""

import random
from collections.abc import Callable
from functools import partial

from kibitz.core.ai import jobs
from kibitz.core.ai.worker import Failed, Worker
from kibitz.core.game import Game
from kibitz.core.history import rule_sets
from kibitz.core.history.queries import History
from kibitz.core.history.summary import fingerprint
from kibitz.core.options import Options
from kibitz.core.play import shuffle
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry


class WinnableDeals:
    def __init__(self, worker: Worker, registry: Registry, history: History) -> None:
        self._worker, self._registry, self._history = worker, registry, history
        self._ahead: dict[tuple[str, str], int | None] = {}
        """By game and rule set, what a search ahead of time has found."""

    @property
    def searching(self) -> bool:
        return self._worker.busy("deal")

    def at_once(self, game: Game, options: Options, player: str) -> int | None:
        """One that needs no search, and that is new to the player."""
        if number := self._ahead.pop(_key(game, options), None):
            return number
        solver = self._registry.solver(game)
        with blame(game.name):
            pack = game.rules(options).pack
            numbers = list(solver.winnable(options) if solver else ())
        random.shuffle(numbers)
        for number in numbers:
            deal = fingerprint(shuffle.spell(shuffle.numbered(pack, number)))
            if not self._history.has_played(player, game.key, deal):
                return number
        return None

    def search(
        self, game: Game, options: Options, then: Callable[[int | None], object], failed: Failed
    ) -> None:
        self._worker.cancel("next deal", "lamp")
        self._worker.ask("deal", then, jobs.winnable, game, options, failed=failed)

    def look_ahead(self, game: Game, options: Options) -> None:
        """Looks for the next one while the solver has nothing else to do."""
        key = _key(game, options)
        if key not in self._ahead and self._registry.solver(game):
            keep = partial(self._ahead.__setitem__, key)
            call = jobs.winnable, game, options
            # A solver that fails can say so when a deal is wanted.
            self._worker.ask("next deal", keep, *call, failed=lambda error: keep(None))


def _key(game: Game, options: Options) -> tuple[str, str]:
    return game.key, repr(rule_sets.of(game, options))
