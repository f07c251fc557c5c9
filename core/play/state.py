"""From events to a position. Live play, resuming, the viewer and audit all go through here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from kibitz.core.cards import Cards
from kibitz.core.errors import FAULTS, KibitzError, PluginHung, Refused
from kibitz.core.game import PERSON, Game, Move, Rules
from kibitz.core.log.events import Data, Event, Flag, Kind
from kibitz.core.options import Options, Scope
from kibitz.core.play.shuffle import Chance, unspell
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.timelimit import Limit


class ReplayError(KibitzError):
    """An event does not follow from those before it."""


@dataclass(eq=False, repr=False, slots=True)
class Step:
    """A position, with the move that led to it. Steps link back to the deal."""

    state: Any
    shuffles: list[str]
    """Those that this move used."""
    shuffled: int
    """How many the whole line has used."""
    before: Step | None = None
    count: int = 0
    seq: int = 1
    move: Move = ""
    seat: int = PERSON
    joined: bool = False
    """Undo takes this move back together with the one before."""

    def line(self) -> list[Step]:
        """Every step from the deal to this one."""
        steps, step = [self], self.before
        while step:
            steps.append(step)
            step = step.before
        return steps[::-1]


Redo = tuple[Step, "Redo | None"]


class Play(NamedTuple):
    """A game after some of its events. It is immutable: each event gives a new one."""

    game: Game
    opening: Data
    """The data of its `started` event."""
    deal: Cards
    options: Options
    rules: Rules[Any, Any]
    honest: Rules[Any, Any]
    """The rules with every cheat off."""
    step: Step
    flags: frozenset[str]
    redo: Redo | None = None
    just_undone: bool = False
    touched: bool = False
    """The person has made a move."""
    seq: int = 1
    ms: int = 0
    ended: str | None = None

    @classmethod
    def start(cls, game: Game, opening: Data) -> Play:
        """The deal. Shuffles that `opening` does not record are derived from its first."""
        options = {option.name: option.default for option in game.options} | opening["options"]
        rules, honest = both_rules(game, options)
        deal, shuffles = unspell(opening["shuffles"][0]), opening["shuffles"]
        chance = Chance(deal, 0, shuffles if len(shuffles) > 1 else None)
        step = Step(rules.start(chance), chance.used, len(chance.used))
        flags = frozenset(opening.get("flags", ()))
        return cls(game, opening, deal, options, rules, honest, step, flags)

    @property
    def turn(self) -> int | None:
        with blame(self.game.name):
            return None if self.ended else self.rules.turn(self.step.state)

    @property
    def view(self) -> Any:
        """What the person sees."""
        with blame(self.game.name):
            return self.rules.view(self.step.state, PERSON)

    @property
    def solo(self) -> bool:
        return not self.opening.get("seats")

    @property
    def outcome(self) -> str | None:
        """`won` or `lost`, if the rules say that the game is over."""
        with blame(self.game.name):
            if self.rules.turn(self.step.state) is not None:
                return None
            return "won" if PERSON in self.rules.tally(self.step.state).winners else "lost"

    @property
    def undone(self) -> Step | None:
        """Where an undo would lead: to just before the person's last move of their own."""
        step = self.step
        while step.before and (step.joined or step.seat != PERSON):
            step = step.before
        return step.before

    def fair_states(self) -> list[Any]:
        """The positions up to the first cheat, which could make a lost game winnable again."""
        first, *steps = self.step.line()
        states = [first.state]
        for step in steps:
            with blame(self.game.name):
                view = self.honest.view(states[-1], step.seat)
                if self.honest.refusal(view, step.move) is not None:
                    break
            states.append(step.state)
        return states

    def after(self, kind: str, data: Data) -> Play:
        """The game after one more event. Raises `Refused` if the rules do not allow it."""
        if self.ended:
            raise Refused("The game is over.")
        if kind == Kind.MOVED:
            return self._moved(data)
        changes = self._changes(kind, data)
        return self._replace(seq=self.seq + 1, ms=data.get("ms", self.ms), **changes)

    def stamp(self, kind: str, before: Play | None) -> dict[str, Any]:
        """What an event records of its result, so that statistics need no plugin."""
        step = self.step
        stamp = {"n": step.count, "score": dict(self.rules.tally(step.state).scores)}
        if step.seat != PERSON and kind == Kind.MOVED:
            stamp["seat"] = step.seat
        if step.shuffles and kind in (Kind.STARTED, Kind.MOVED):
            stamp["shuffles"] = step.shuffles
        if self.flags != (before.flags if before else frozenset()):
            stamp["flags"] = sorted(self.flags)
        return stamp

    def _moved(self, data: Data) -> Play:
        move, last, flags = data["move"], self.step, self.flags
        seat = self.rules.turn(last.state)
        if seat is None:
            raise Refused("The game is over.")
        view = self.rules.view(last.state, seat)
        if (reason := self.rules.refusal(view, move)) is not None:
            raise Refused(reason)
        if self.honest is not self.rules and self.honest.refusal(view, move) is not None:
            flags |= {Flag.CHEATED}
        if not self.options.get("timer", True):
            flags |= {Flag.UNTIMED}
        chance = Chance(self.deal, last.shuffled, data.get("shuffles"))
        state = self.rules.apply(last.state, move, chance)
        shuffled, joined = last.shuffled + len(chance.used), data.get("joined", False)
        step = Step(
            state, chance.used, shuffled, last, last.count + 1, self.seq + 1, move, seat, joined
        )
        touched, ms = self.touched or seat == PERSON, data.get("ms", self.ms)
        return Play(*self[:6], step, flags, touched=touched, seq=step.seq, ms=ms)

    def _changes(self, kind: str, data: Data) -> dict[str, Any]:
        match kind:
            case Kind.UNDONE:
                if (step := self.undone) is None:
                    raise Refused("There is nothing to undo.")
                flags = self.flags if self.solo else self.flags | {Flag.ASSISTED}
                redo = (self.step, self.redo)
                return {"step": step, "redo": redo, "just_undone": True, "flags": flags}
            case Kind.REDONE:
                if self.redo is None:
                    raise Refused("There is nothing to redo.")
                return {"step": self.redo[0], "redo": self.redo[1], "just_undone": False}
            case Kind.CONFIGURED:
                if any(
                    o.scope is Scope.FIXED and o.name in data["options"] for o in self.game.options
                ):
                    raise Refused("That option cannot change during a game.")
                options = {**self.options, **data["options"]}
                rules, honest = both_rules(self.game, options)
                return {"options": options, "rules": rules, "honest": honest}
            case Kind.HELPED:
                return {"flags": self.flags | {Flag.SOLVED}} if data["with"] == "move" else {}
            case Kind.ENDED:
                # A solitaire that is left at a dead end is lost, though its rules would go on.
                if data["reason"] not in (
                    [self.outcome] if self.outcome else ["lost", "abandoned"]
                ):
                    raise Refused(f"The game was not {data['reason']}.")
                return {"ended": data["reason"]}
            case Kind.PAUSED | Kind.RESUMED:
                return {}
        raise Refused(f"A game has no event called {kind!r}.")


def replay(game: Game, events: Iterable[Event], play: Play | None = None) -> Iterator[Play]:
    """The game after each of its events, from its start or else from `play`."""
    for event in events:
        try:
            with Limit(game.name):
                play = play.after(event.kind, event.data) if play else Play.start(game, event.data)
        except PluginHung:
            raise
        except FAULTS as error:
            cause = error if isinstance(error, KibitzError) else f"{type(error).__name__}: {error}"
            raise ReplayError(
                f"Game {event.stream} ({game.name}) does not replay at event {event.id}: {cause}"
            ) from error
        yield play


def both_rules(game: Game, options: Options) -> tuple[Rules[Any, Any], Rules[Any, Any]]:
    """The rules under these options, and the same with every cheat off."""
    rules = game.rules(options)
    fair = {option.name: option.default for option in game.options if option.scope is Scope.CHEAT}
    cheating = any(options[name] != value for name, value in fair.items())
    return rules, game.rules({**options, **fair}) if cheating else rules
