"""Deals that can be won, of a grade or of any: measured ones, and fresh ones from the solver."""

import random
from collections.abc import Callable, Iterable

from kibitz.core.ai import jobs, odds
from kibitz.core.ai.odds import ANY
from kibitz.core.ai.worker import Failed, Worker
from kibitz.core.game import Game
from kibitz.core.history import rule_sets
from kibitz.core.history.queries import History
from kibitz.core.history.summary import fingerprint
from kibitz.core.options import Options
from kibitz.core.play import preferences, shuffle
from kibitz.core.play.state import Play
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _

_Order = tuple[str, str, str]
"""A game, a rule set and a grade."""


class WinnableDeals:
    """The grade is always the one that `options` ask for."""

    def __init__(self, worker: Worker, registry: Registry, history: History) -> None:
        self._worker, self._registry, self._history = worker, registry, history
        self._found: dict[tuple[str, str], dict[int, str]] = {}
        """By game and rule set, the deals that searches have found, with their grades."""
        self._ready: dict[_Order, bool] = {}
        """Whether looking ahead has come up with the next deal."""
        self._given: set[tuple[str, int]] = set()
        """By game. The log does not count a deal as played if it was left untouched."""

    @property
    def searching(self) -> bool:
        return self._worker.busy("deal")

    def has_solver(self, game: Game) -> bool:
        return self._registry.solver(game) is not None

    def why_none(self, game: Game, options: Options) -> str | None:
        """Why no search is worth waiting for."""
        solver = self._registry.demand_solver(game)._completed(game.solver)
        measured = odds.of(game, options)
        if measured and not measured.won:
            return _("The solver has won no deal of {game} under these rules.", game=game.title)
        if _grade(game, options) != ANY and not (measured.cuts if measured else solver.ease):
            return _("Deals of {game} cannot be graded.", game=game.title)
        return None

    def at_once(self, game: Game, options: Options, player: str) -> int | None:
        """One that needs no search, and that is new to the player."""
        grade, measured = _grade(game, options), odds.of(game, options)
        found = self._found.get(_key(game, options), {})
        numbers = [number for number in found if grade in (ANY, found[number])]
        numbers += _shuffled(measured.numbers(grade) if measured else ())
        solver = self._registry.solver(game)
        with blame(game.name):
            pack = game.rules(options).pack
            numbers += _shuffled(solver.winnable(options) if solver and grade == ANY else ())
        for number in numbers:
            if (game.key, number) in self._given:
                continue
            deal = fingerprint(shuffle.spell(shuffle.numbered(pack, number)))
            if not self._history.has_played(player, game.key, deal):
                return number
        return None

    def give(self, game: Game, number: int) -> int:
        """Notes that it is being dealt, so that it does not come again."""
        self._given.add((game.key, number))
        return number

    def take(self, game: Game, options: Options) -> bool:
        """Says that a deal is wanted now. False if a search ahead of time has just been in vain."""
        return self._ready.pop(_order(game, options), True)

    def search(
        self, game: Game, options: Options, then: Callable[[int | None], object], failed: Failed
    ) -> None:
        self._worker.cancel("next deal", "lamp")
        self._search("deal", game, options, then, failed)

    def look_ahead(self, game: Game, options: Options, player: str) -> None:
        """Looks for the next one while the solver has nothing else to do."""
        if (order := _order(game, options)) in self._ready:
            return

        def note(number: int | None) -> None:
            self._ready[order] = number is not None

        def leave(error: object = None) -> None:
            """What is wrong can be said when a deal is wanted."""
            self._ready[order] = True

        leave()
        has_hope = self.has_solver(game) and not self.why_none(game, options)
        if has_hope and not self.at_once(game, options, player):
            del self._ready[order]
            self._search("next deal", game, options, note, leave)

    def grade(self, play: Play) -> str | None:
        """It shows that the deal can be won, so it is only for those who asked for such deals."""
        game, options, number = play.game, play.options, play.opening.number or ""
        if not (preferences.wanted_grade(game, options) and number.isdecimal()):
            return None
        grade = self._found.get(_key(game, options), {}).get(int(number), ANY)
        if grade != ANY:
            return grade
        measured = odds.of(game, options)
        return measured.grade(int(number)) if measured else None

    def _search(
        self,
        topic: str,
        game: Game,
        options: Options,
        then: Callable[[int | None], object],
        failed: Failed,
    ) -> None:
        grade = _grade(game, options)

        def keep(found: dict[int, str]) -> None:
            self._found.setdefault(_key(game, options), {}).update(found)
            then(next((number for number in found if grade in (ANY, found[number])), None))

        self._worker.ask(topic, keep, jobs.winnable, game, options, grade, failed=failed)


def _shuffled(numbers: Iterable[int]) -> list[int]:
    return sorted(numbers, key=lambda number: random.random())


def _grade(game: Game, options: Options) -> str:
    return preferences.wanted_grade(game, options) or ANY


def _key(game: Game, options: Options) -> tuple[str, str]:
    return game.key, repr(rule_sets.of(game, options))


def _order(game: Game, options: Options) -> _Order:
    return *_key(game, options), _grade(game, options)
