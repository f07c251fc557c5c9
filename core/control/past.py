"""A game from the log, to be looked at."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import Literal, NamedTuple

from kibitz.core.ai.lesson import Turn
from kibitz.core.ai.slips import Slip
from kibitz.core.audit import changes
from kibitz.core.game import Move
from kibitz.core.history.queries import History
from kibitz.core.log.events import Moved
from kibitz.core.play.presenter import Presenter
from kibitz.core.play.shuffle import Chance
from kibitz.core.play.state import Play, ReplayError, replay
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry
from kibitz.core.scene import Spots
from kibitz.core.text import _


class Moment(NamedTuple):
    play: Play
    cause: Literal["deal", "move", "undo", "redo"]

    @property
    def has_shuffled(self) -> bool:
        return self.cause == "move" and bool(self.play.step.shuffles)


class PastGame:
    def __init__(self, history: History, registry: Registry, game_id: str, seq: int | None) -> None:
        """With `seq`, as it stood after that event."""
        self.summary = history.find(game_id)
        self.id = self.summary.id
        self.player, self.revealed = history.name(self.summary), history.may_reveal(self.summary)
        self.rows = history.rows(self.summary)[:seq]
        opening = self.rows[0].opening()
        self.game = registry.logged(opening.game, opening.version)
        self.plays: list[Play] = []
        """The game after each of its events."""
        try:
            for play in replay(self.game, self.rows):
                self.plays.append(play)
        except ReplayError as error:
            tried, cause = self.rows[: len(self.plays) + 1], error.__cause__ or error
            if reason := changes.explanation(registry, tried, cause):
                failed = _("Game {id} does not replay. {why}", id=self.id, why=reason)
                raise ReplayError(failed) from error
            raise
        self.last = self.plays[-1]
        # It can be shown without the opponents that played it.
        known = {bot.name: bot for bot in registry.bots(opening.game)}
        bots = {seat: known[name] for seat, name in enumerate(opening.seats, 1) if name in known}
        self.presenter = Presenter(self.player, bots)

    def moments(self, *, undos: bool = False) -> list[Moment]:
        """Each position: as it happened, or only after the moves that stood in the end."""
        if undos:
            changed = [new for old, new in pairwise(self.plays) if new.step is not old.step]
        else:
            changed = [self.plays[step.seq - 1] for step in self.last.step.line()[1:]]
        moments = [Moment(self.plays[0], "deal")]
        for play in changed:
            if play.seq == play.step.seq:
                moments.append(Moment(play, "move"))
            else:
                moments.append(Moment(play, "undo" if play.just_undone else "redo"))
        # Only the very last has the ending, and all of the time.
        return [*moments[:-1], moments[-1]._replace(play=self.last)]

    def instead(self, count: int, line: Sequence[Move]) -> list[Moment]:
        """The position after `count` moves, and after each move of a line that was not played."""
        moments = [self.moments()[count]]
        with blame(self.game.name):
            for move in line:
                play = moments[-1].play
                moments.append(Moment(play.after(Moved(move, ms=play.ms)), "move"))
        return moments

    def alternatives(self, slip: Slip) -> tuple[Spots, Spots]:
        """The move that was made and the better one, in words and places."""
        before, spots = self.last.at(self.last.step.line()[slip.number - 1]), self.presenter.spots
        return spots(before, slip.move), spots(before, slip.judgement.better)

    def turns(self) -> list[Turn]:
        """For a review: each position up to the first cheat, and what the player knew there."""
        last = self.last
        steps = last.step.line()[: len(last.fair_states())]
        met = list(dict.fromkeys(play.step for play in self.plays))
        turns, since = [], 0
        for step, after in zip_longest(steps, steps[1:]):
            since = step.seq if step.shuffles else since
            until = after.seq if after else 0
            seen = [s.state for s in met if since <= s.seq < until and s.shuffled == step.shuffled]
            move = after.move if after else ""
            turns.append(Turn(step.state, Chance(last.deal, step.shuffled), move, seen))
        return turns
