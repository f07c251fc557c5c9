"""Computer players against each other, off the log, to measure them.

Each game's cards, seating and generators follow from the seed and the game's number alone, so the
result does not depend on how the games are shared among processes.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random
from typing import Any

from kibitz.core.ai import worker
from kibitz.core.ai.jobs import Context
from kibitz.core.errors import KibitzError, PluginError
from kibitz.core.game import TABLE, Game, Move, Rules
from kibitz.core.options import Choice, Opponent, Options, Scope
from kibitz.core.play import preferences
from kibitz.core.play.shuffle import LAST_NUMBER, Chance, numbered
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.bots import no_such_player
from kibitz.core.plugins.registry import Registry
from kibitz.core.plugins.timelimit import THOUGHT
from kibitz.core.text import _, ngettext

HINT = "hint"
"""The player who always follows the game's first hint."""

_BATCH = 10
_LONGEST_SOLITAIRE = 5000

_Player = Callable[[Rules[Any, Any], Any, Random], Move | None]


@dataclass(frozen=True)
class Match:
    """`players` take turns in every seat. `options` overrides the game's defaults."""

    game: str
    players: Sequence[str]
    games: int
    seed: int
    options: Options


@dataclass(frozen=True)
class Result:
    """How one entry did. `seconds` is processor time."""

    player: str
    games: int = 0
    wins: int = 0
    moves: int = 0
    seconds: float = 0

    @property
    def ms_per_move(self) -> float:
        return 1000 * self.seconds / max(1, self.moves)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share of games won."""
        z_squared = 1.96**2
        middle = (self.wins + z_squared / 2) / (self.games + z_squared)
        variance = self.wins * (self.games - self.wins) / self.games + z_squared / 4
        half = math.sqrt(z_squared * variance) / (self.games + z_squared)
        return max(0, middle - half), min(1, middle + half)

    def __add__(self, other: "Result") -> "Result":
        games, wins = self.games + other.games, self.wins + other.wins
        moves, seconds = self.moves + other.moves, self.seconds + other.seconds
        return Result(self.player, games, wins, moves, seconds)


class Arena:
    """A match that has been checked, and is ready to run."""

    def __init__(self, registry: Registry, match: Match) -> None:
        self.match, self.game, self._registry = match, registry.game(match.game), registry
        with blame(self.game.name):
            self.rules = self.game.rules(_fit(self.game, match.options, len(match.players)))
        self._players = [_player(registry, self.game, name) for name in match.players]

    def run(
        self, progress: Callable[[int], object] = lambda games: None, cores: int | None = None
    ) -> list[Result]:
        """One result for each entry. `progress` is told of each further number of games played."""
        totals = [Result(name) for name in self.match.players]
        for results in self._batches(cores or worker.cores()):
            totals = _sum([totals, results])
            progress(results[0].games)
        return totals

    def warm_up(self) -> None:
        """Plays an uncounted game, so that loading and compiling are not timed as thought."""
        self._play(-1)

    def play(self, numbers: range) -> list[Result]:
        return _sum([self._play(number) for number in numbers])

    def _batches(self, cores: int) -> Iterator[list[Result]]:
        numbers = range(self.match.games)
        size = max(_BATCH, len(numbers) // 2000)
        batches = [numbers[first : first + size] for first in numbers[::size]]
        if cores == 1 or len(batches) < 3:
            self.warm_up()
            yield from map(self.play, batches)
            return
        job = partial(worker.job, self._registry, _work, self.game, {}, self.match)
        yield from worker.run_all([job(batch) for batch in batches], cores)

    def _play(self, number: int) -> list[Result]:
        rules, names, count = self.rules, self.match.players, len(self._players)
        dice = Random(f"{self.match.seed} {number}")
        shuffle = Chance(numbered(rules.pack, dice.randint(1, LAST_NUMBER)))
        rngs = [Random(dice.getrandbits(64)) for _name in names]
        moves, seconds = [0] * count, [0.0] * count
        with blame(self.game.name):
            state = rules.start(shuffle)
            while (seat := rules.turn(state)) is not None:
                view = rules.view(state, seat)
                if seat == TABLE:
                    state = rules.apply(state, rules.moves(view)[0], shuffle)
                    continue
                if count == 1 and (moves[0] == _LONGEST_SOLITAIRE or not rules.moves(view)):
                    break
                entry, began = (seat + number) % count, time.process_time()
                move = self._ask(entry, view, rngs[entry])
                seconds[entry] += time.process_time() - began
                if move is None:
                    break
                moves[entry] += 1
                state = rules.apply(state, move, shuffle)
            winners = [(seat + number) % count for seat in rules.tally(state).winners]
        return [
            Result(name, 1, int(entry in winners), moves[entry], seconds[entry])
            for entry, name in enumerate(names)
        ]

    def _ask(self, entry: int, view: Any, rng: Random) -> Move | None:
        """A legal move, or `None` from one who gives up a solitaire."""
        name = self.match.players[entry]
        with blame(name, THOUGHT, role="player"):
            move = self._players[entry](self.rules, view, rng)
        if move is None and len(self._players) == 1:
            return None
        reason = self.rules.refusal(view, move) if isinstance(move, str) else _("That is no move.")
        if reason is not None:
            chose = _("The player {name} chose {move!r}.", name=name, move=move)
            raise PluginError(" ".join([chose, reason]))
        return move


def _fit(game: Game, given: Options, seats: int) -> Options:
    """The options nearest to the defaults under which so many play."""
    options = preferences.resolve(preferences.declared(game)) | dict(given)
    free = {
        option.name: sorted(option.choices, key=lambda value: value != option.default)
        for option in game.options
        if isinstance(option, Choice) and not isinstance(option, Opponent)
        if option.scope is Scope.FIXED and option.name not in given
    }
    counts = set()
    for values in product(*free.values()):
        tried = options | dict(zip(free, values, strict=True))
        if (count := 1 + len(game.opponents(tried))) == seats:
            return tried
        counts.add(count)
    raise KibitzError(_wrong_number(game.title, sorted(counts), seats, given))


def _wrong_number(game: str, counts: list[int], seats: int, given: Options) -> str:
    players = ngettext("{count} player", "{count} players", counts[-1])
    if fewer := ", ".join(map(str, counts[:-1])):
        players = _("{fewer} or {more}", fewer=fewer, more=players)
    if given:
        wrong = _("{game} with these options is for {players}, not {seats}.")
    else:
        wrong = _("{game} is for {players}, not {seats}.")
    return wrong.format(game=game, players=players, seats=seats)


def _player(registry: Registry, game: Game, name: str) -> _Player:
    def hint(rules: Rules[Any, Any], view: Any, rng: Random) -> Move | None:
        return next((advice.move for advice in game.coach(rules).advise(view, rng)), None)

    players: dict[str, _Player] = {bot.name: bot.play for bot in registry.bots(game.key)}
    players.setdefault(HINT, hint)
    if name not in players:
        raise KibitzError(no_such_player(game.name, name, players))
    return players[name]


def _sum(rows: Sequence[Sequence[Result]]) -> list[Result]:
    return [sum(rest, first) for first, *rest in zip(*rows, strict=True)]


_arena: Arena | None = None
"""A worker's own. Plugins are loaded afresh there, since their functions need not pickle."""


def _work(context: Context, match: Match, numbers: range) -> list[Result]:
    global _arena
    if _arena is None:
        _arena = Arena(context.registry, match)
        _arena.warm_up()
    return _arena.play(numbers)
