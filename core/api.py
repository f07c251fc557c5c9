"""The log from Python: list, replay and audit past games, and play new ones. See docs/api.md.

Rows are dataclasses, so a list of them goes straight into a pandas `DataFrame`.
"""

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Self, SupportsFloat, SupportsIndex, get_args

from kibitz.core import Event
from kibitz.core.audit.auditor import audit
from kibitz.core.audit.report import Report
from kibitz.core.cards import Card, Cards
from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError, Refused
from kibitz.core.files import deals, exchange
from kibitz.core.game import Move, Verdict
from kibitz.core.history.queries import Standing
from kibitz.core.homes import with_home
from kibitz.core.log import names, store
from kibitz.core.log.rows import parse_time
from kibitz.core.play import preferences, shuffle
from kibitz.core.play.spelling import spell
from kibitz.core.play.state import Play
from kibitz.core.play.table import Table
from kibitz.core.text import _

__all__ = [
    "GameInPlay",
    "KibitzError",
    "Log",
    "PastGame",
    "Position",
    "Refused",
    "Report",
    "Standing",
    "open",
]

Status = Literal["playing", "won", "lost", "abandoned"]


@dataclass(frozen=True, kw_only=True)
class PastGame:
    """A game as `kibitz log` lists it."""

    id: str
    at: datetime | None
    """When it was dealt, in UTC. Only an imported record can lack a true date."""
    game: str
    player: str
    status: str
    score: int | None
    moves: int
    ms: int
    flags: list[str]
    rules: dict[str, Any]
    hints: int = 0
    scoring: str = ""
    """The method that `score` is by."""
    solved: bool = False
    """Whether it counts as won, with a move that the solver chose."""


@dataclass(frozen=True, kw_only=True)
class Position:
    """A game at one moment, as `kibitz replay` shows it."""

    cause: str
    """What led here: the `deal`, a `move`, an `undo` or a `redo`."""
    moves: int
    move: Move | None
    """The last of the moves that stand."""
    seat: int | None
    """Who made it: 0 for the person, -1 for the table."""
    status: str
    score: int | None
    ms: int
    piles: dict[str, list[Card]]
    hints: int = 0
    """How many had been given by then."""


class GameInPlay:
    """A game from `Log.new` or `Log.resume`. Each call is in the log when it returns."""

    def __init__(self, _log: "Log") -> None:
        self._log, self._table = _log, _log._controller.on_table
        self._settle()

    @property
    def id(self) -> str:
        return self._table.id

    @property
    def status(self) -> str:
        return self._play.status

    @property
    def score(self) -> int | None:
        return self._play.score()

    @property
    def moves(self) -> int:
        """How many stand, of all seats."""
        return self._play.step.count

    @property
    def hints(self) -> int:
        """In how many positions a hint was given."""
        return self._play.hints

    @property
    def grade(self) -> str | None:
        """`easy`, `medium` or `hard`, if a winnable deal was asked for and its grade is known."""
        return self._log._controller.winnable.grade(self._play)

    @property
    def legal(self) -> list[Move]:
        return list(self._play.legal)

    @property
    def piles(self) -> dict[str, list[Card]]:
        """What the person sees, each pile from bottom to top. A face-down card is `??`."""
        play = self._play
        reveal = not self._log._closed and self._log._controller.revealed(self._table)
        return self._table.presenter.piles(play, reveal=reveal)

    def move(self, move: str) -> None:
        """Makes a move, and lets any opponents answer. An illegal one raises `Refused`."""
        table = self._take_up()
        table.move(spell(str(move), table.play.legal))
        self._settle()

    def undo(self) -> None:
        self._take_up().undo()

    def redo(self) -> None:
        self._take_up().redo()
        self._settle()

    def hint(self) -> Move | None:
        """The best move by what the person sees, if any is worth making. The help is logged."""
        advice = self._log._controller.hints.best(self._take_up())
        return advice.move if advice else None

    def solve(self, timeout: float = 10) -> Verdict:
        """Whether it can be won from here, and how. The help is logged."""
        if not (isinstance(timeout, SupportsFloat) and float(timeout) > 0):
            raise KibitzError(_("The timeout must be a number of seconds above 0."))
        return self._log._controller.solver.solve(self._take_up(), float(timeout))

    def leave(self) -> None:
        """Ends an unfinished game: as won if it is as good as that, else as lost or abandoned."""
        self._take_up().leave()

    def __repr__(self) -> str:
        return f"<{self._table.game.name} {self.id}: {self.status}, moves: {self.moves}>"

    @property
    def _play(self) -> Play:
        if not self._log._closed:
            self._table.catch_up()
        return self._table.play

    def _take_up(self) -> Table:
        self._log._controller.put_on_table(self._table)
        self._table.let_others_move()
        return self._table

    def _settle(self) -> None:
        self._table.let_others_move()
        if self._table.play.blocked:
            # It is the pause that tells the log of a dead end.
            self._table.pause()


class Log:
    """A log from `open`. Close it, or use it in a `with` block."""

    def __init__(self, _controller: Controller) -> None:
        self._opened, self._player, self._closed = _controller, _controller.player, False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Unfinished games stay so, and can be resumed."""
        if not self._closed:
            self._closed = True
            self._opened.close()

    @property
    def _controller(self) -> Controller:
        if self._closed:
            raise KibitzError(_("This log is closed."))
        return self._opened

    @property
    def _usual_player(self) -> str:
        """Whoever was signed in when the log was opened, by the name that they have now."""
        return self._controller.history.players.shown(self._player)

    def games(
        self,
        game: str | None = None,
        *,
        player: str | None = None,
        status: Status | None = None,
        limit: int | None = None,
    ) -> list[PastGame]:
        """Newest first. Deals that were left untouched are not listed."""
        if status is not None and status not in get_args(Status):
            unknown = _("A status is one of {known}, not {status!r}.")
            raise KibitzError(unknown.format(known=", ".join(get_args(Status)), status=status))
        if limit is not None and not (isinstance(limit, SupportsIndex) and 0 <= limit < 10**18):
            raise KibitzError(_("A limit is a whole number from 0 up, not {limit!r}.", limit=limit))
        history, (game, player) = self._controller.history, self._filters(game, player)
        listed = history.games(game, player, status, -1 if limit is None else int(limit))
        kinds = history.game_names(found.game for found in listed)
        return [
            PastGame(
                id=found.id,
                at=parse_time(found.at),
                game=kinds[found.game],
                player=history.name(found),
                status=found.status,
                score=history.score(found),
                moves=found.moves,
                ms=found.ms,
                flags=found.flags,
                rules=found.rules,
                hints=found.hints,
                scoring=history.scored_by(found),
                solved=found.solved,
            )
            for found in listed
        ]

    def stats(self, game: str | None = None, *, player: str | None = None) -> list[Standing]:
        """Each player's figures in each game that they have played."""
        return self._controller.history.standings(*self._filters(game, player))

    def replay(self, game_id: str, *, undos: bool = False) -> list[Position]:
        """The deal, and the position after each move that stood or, with `undos`, as it happened.

        Hands are open only once the game is over.
        """
        past = self._controller.past(game_id)
        return [
            Position(
                cause=cause,
                moves=play.step.count,
                move=play.last_move(revealed=past.revealed) or None,
                seat=play.step.seat if play.step.count else None,
                status=play.status,
                score=play.score(),
                ms=play.ms,
                piles=past.presenter.piles(play, reveal=past.revealed),
                hints=play.hints,
            )
            for play, cause in past.moments(undos=undos)
        ]

    def events(self, game_id: str) -> list[Event]:
        """A game's rows of the log. They give away every card."""
        log = self._controller.log
        return [row.public() for row in log.stream(log.game_id(game_id))]

    def export(self, game_id: str) -> str:
        """A game's record, as text that `kibitz import` reads."""
        return exchange.export(self._controller.history, game_id)

    def audit(self, game_id: str | None = None) -> Report:
        """Checks the whole log, or one game."""
        return audit(self._controller.log, self._controller.registry, game_id)

    def new(
        self,
        game: str,
        /,
        *,
        deal: int | str | Mapping[str, Any] | None = None,
        player: str | None = None,
        **options: object,
    ) -> GameInPlay:
        """Deals by number, from a deal file's object, or else at random.

        As in `kibitz play`, the player is whoever signed in last, and `options` go over their
        preferences. Naming another `player` signs nobody in.
        """
        controller, kind = self._controller, self._controller.registry.game(str(game))
        values = preferences.parse(kind, [f"{name}={value}" for name, value in options.items()])
        player = self._usual_player if player is None else names.player_name(str(player))
        dealt: shuffle.DealNumber | Cards | None = None
        if isinstance(deal, Mapping):
            dealt = deals.cards_of(controller.profile.rules(kind, player, values), deal)
        elif deal is not None:
            dealt = shuffle.deal_number(deal)
        elif preferences.wanted_grade(kind, values):
            controller.registry.demand_solver(kind)
        controller.sign_in(player, remember=False)
        controller.set_options(kind, values, remember=False)
        if dealt is None:
            controller.new_deal(kind, or_any=False)
        else:
            controller.deal(kind, dealt)
        return GameInPlay(self)

    def resume(self, game_id: str) -> GameInPlay:
        """Goes on with a game, as its own player."""
        controller = self._controller
        controller.sign_in(controller.owner(game_id) or self._usual_player, remember=False)
        controller.resume(game_id)
        return GameInPlay(self)

    def _filters(self, *given: object) -> tuple[str | None, str | None]:
        game, player = (None if value is None else str(value) for value in given)
        self._controller.history.check_name(game, self._controller.registry.game)
        return game, player


def open(path: str | os.PathLike[str] | None = None) -> Log:
    """The log in this file, which is made if need be; by default, the usual one.

    `":memory:"` gives an empty log that lasts until it is closed.
    """
    if path == ":memory:":
        return Log(Controller(store.Log.in_memory()))
    controller = Controller(None if path is None else with_home(path))
    if controller.log.file.damaged:
        damaged = _("The log is damaged, so its figures may be wrong. Run `kibitz audit`.")
        warnings.warn(damaged, stacklevel=2)
    return Log(controller)
