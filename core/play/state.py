"""From events to a position. Live play, resuming, the viewer and audit all go through here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from kibitz.core.cards import Cards
from kibitz.core.errors import FAULTS, KibitzError, PluginHung, Refused
from kibitz.core.game import PERSON, Game, Move, Rules
from kibitz.core.history import rule_sets
from kibitz.core.history.summary import score_by
from kibitz.core.log import events
from kibitz.core.log.events import AnyEvent, Flag, GameEvent, Moved, Started
from kibitz.core.log.rows import Row
from kibitz.core.options import Options, Scope
from kibitz.core.play import preferences, shuffle
from kibitz.core.play.running import RunningScores, Scores
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.timelimit import Limit
from kibitz.core.text import _

E = TypeVar("E", bound=GameEvent)
_UNWRITTEN = frozenset({Flag.HINTED})
"""The flags that no event is stamped with."""


class ReplayError(KibitzError):
    """An event does not follow from those before it."""


class Step(Struct, eq=False):
    """A position, with the move that led to it. Steps link back to the deal."""

    state: Any
    shuffles: tuple[str, ...]
    """Those that this move used."""
    shuffled: int
    """How many the whole line has used."""
    running: Scores
    """The scores that depend on the line, and not only on the state."""
    before: Step | None = None
    count: int = 0
    seq: int = 1
    move: Move = ""
    seat: int = PERSON
    joined: bool = False
    counted: tuple[Move, int] | None = None
    """The last answer of `times`, so that a long line is not gone through again and again."""

    def __repr__(self) -> str:
        return f"Step({self.count}, {self.move!r})"

    def line(self, after: int = 0) -> list[Step]:
        """Every step from the deal to this one, or those made after the event with this seq."""
        steps = []
        step: Step | None = self
        while step and step.seq > after:
            steps.append(step)
            step = step.before
        return steps[::-1]

    def times(self, move: Move) -> int:
        """How often the line has this move."""
        count = 0
        step: Step | None = self
        while step:
            if step.counted and step.counted[0] == move:
                count += step.counted[1]
                break
            count += step.move == move
            step = step.before
        self.counted = move, count
        return count


Redo = tuple[Step, "Redo | None"]
Hinted = tuple[Step, "Hinted | None"]


class Play(Struct, frozen=True, eq=False):
    """A game after some of its events. Each event gives a new one."""

    game: Game
    opening: Started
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
    hints: int = 0
    hinted: Hinted | None = None
    """Where they were given, the latest first. Undo takes none of them back."""

    @classmethod
    def start(cls, game: Game, opening: AnyEvent) -> Play:
        """The deal. Shuffles that `opening` does not record are derived from its first."""
        if not isinstance(opening, Started):
            raise Refused(_("A game must begin with its deal."))
        defaults = {option.name: option.default for option in game.options}
        options = {**defaults, **preferences.implied(game), **opening.options}
        rules, honest = both_rules(game, options)
        deal, shuffles = shuffle.unspell(opening.shuffles[0]), opening.shuffles
        chance = shuffle.Chance(deal, 0, shuffles if len(shuffles) > 1 else None)
        running = rules._scores_at_start() if isinstance(rules, RunningScores) else {}
        step = Step(rules.start(chance), tuple(chance.used), len(chance.used), running)
        return cls(game, opening, deal, options, rules, honest, step, frozenset(opening.flags))

    @classmethod
    def new(
        cls,
        game: Game,
        player: str,
        options: Options,
        cards: Cards,
        number: int | str | None = None,
        flags: Iterable[str] = (),
        origin: events.Origin | None = None,
        code: str = "",
    ) -> Play:
        """A game that is yet to be logged, by publishing its `opening`."""
        implied = preferences.implied(game).items()
        opening = Started(
            game=game.key,
            version=game.version,
            code=code,
            player=player,
            options=dict(item for item in options.items() if item not in implied),
            rules=rule_sets.of(game, options),
            seats=tuple(game.opponents(options)),
            shuffles=(shuffle.spell(cards),),
            number=str(number) if number else None,
            flags=tuple(flags),
            origin=origin,
        )
        play = cls.start(game, opening)
        return replace(play, opening=play.stamp(opening, None))

    # How it stands

    @property
    def solo(self) -> bool:
        return not self.opening.seats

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
    def legal(self) -> Sequence[Move]:
        """The person's moves."""
        with blame(self.game.name):
            return self.rules.moves(self.view) if self.turn == PERSON else []

    @property
    def blocked(self) -> bool:
        return self.turn == PERSON and not self.legal

    @property
    def status(self) -> str:
        """A game with no legal move left is lost, though undo can still revive it."""
        return self.ended or ("lost" if self.blocked else "playing")

    @property
    def outcome(self) -> str | None:
        """`won` or `lost`, if the rules say that the game is over."""
        with blame(self.game.name):
            if self.rules.turn(self.step.state) is not None:
                return None
            return "won" if PERSON in self.rules.tally(self.step.state).winners else "lost"

    @property
    def hinted_here(self) -> bool:
        """Whether this position has had a hint, however the player has come back to it."""
        earlier = self.hinted
        with blame(self.game.name):
            while earlier and earlier[0].state != self.step.state:
                earlier = earlier[1]
        return earlier is not None

    @property
    def scoring(self) -> str:
        return str(self.options.get("scoring", ""))

    def _scores(self) -> dict[str, int]:
        """By every method. Those of the position come first, as they did in Kibitz 1.0."""
        scores = dict(self.rules.tally(self.step.state).scores)
        for method, score in self.step.running.items():
            scores.setdefault(method, score)
        return scores

    @property
    def running_methods(self) -> set[str]:
        """Those that an event or a record may lack, since Kibitz 1.0 did not know them."""
        return self.step.running.keys() - self.rules.tally(self.step.state).scores.keys()

    def score(self, method: str | None = None) -> int | None:
        with blame(self.game.name):
            scores = self._scores()
        return score_by(self.scoring if method is None else method, scores)

    def refusal(self, move: Move) -> str | None:
        """Why the person cannot make this move now."""
        if self.turn != PERSON:
            return _("The game is over.") if self.ended else _("Wait for your turn.")
        with blame(self.game.name):
            return self.rules.refusal(self.view, move)

    def deal_number(self, *, revealed: bool) -> str | None:
        """Against opponents the number would give their hands away, so it waits until they show."""
        return self.opening.number if self.solo or revealed else None

    def last_move(self, *, revealed: bool) -> Move:
        """The move that led here, without what another seat may still keep to itself."""
        step = self.step
        return step.move if revealed or step.seat == PERSON else events.discreet(step.move)

    def fixed_otherwise(self, values: Options) -> list[str]:
        """The names of the options that cannot take these values without a new deal."""
        fixed = [option.name for option in self.game.options if option.scope is Scope.FIXED]
        return [name for name in fixed if name in values and values[name] != self.options[name]]

    def at(self, step: Step) -> Play:
        """The game as it stood at an earlier step, to be looked at."""
        return replace(self, step=step, ended=None)

    def same_position(self, other: Play) -> bool:
        return self.step is other.step and self.rules is other.rules and self.ended == other.ended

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

    # One more event

    def after(self, event: AnyEvent) -> Play:
        """The game after one more event. Raises `Refused` if the rules do not allow it."""
        if self.ended:
            raise Refused(_("The game is over."))
        if isinstance(event, Moved):
            return self._moved(event)
        if isinstance(event, Started) or not isinstance(event, GameEvent):
            kind = events.KINDS[type(event)]
            raise Refused(_("A game has no event called {kind!r}.", kind=kind))
        return replace(self._changed(event), seq=self.seq + 1, ms=event.ms)

    def stamp(self, event: E, before: Play | None) -> E:
        """The event that led here, with what it records of its result."""
        step, flags = self.step, self.flags - _UNWRITTEN
        flagged = before is None or not flags <= before.flags
        stamp: dict[str, Any] = {
            "n": step.count,
            "score": self._scores(),
            "flags": tuple(sorted(flags)) if flagged else (),
        }
        if isinstance(event, Moved):
            stamp.update(seat=int(step.seat), shuffles=step.shuffles)
        elif isinstance(event, Started):
            stamp.update(shuffles=step.shuffles)
        return replace(event, **stamp)

    def _moved(self, event: Moved) -> Play:
        move, last, flags = event.move, self.step, self.flags
        seat = self.rules.turn(last.state)
        if seat is None:
            raise Refused(_("The game is over."))
        view = self.rules.view(last.state, seat)
        if (reason := self.rules.refusal(view, move)) is not None:
            raise Refused(reason)
        if self.honest is not self.rules and self.honest.refusal(view, move) is not None:
            flags |= {Flag.CHEATED}
        if not self.options.get("timer", True):
            flags |= {Flag.UNTIMED}
        chance = shuffle.Chance(self.deal, last.shuffled, event.shuffles or None)
        state, running = self.rules.apply(last.state, move, chance), last.running
        if isinstance(self.rules, RunningScores):
            running = self.rules._scores_after(running, last.state, move, state, last.times)
        step = Step(
            state=state,
            shuffles=tuple(chance.used),
            shuffled=last.shuffled + len(chance.used),
            running=running,
            before=last,
            count=last.count + 1,
            seq=self.seq + 1,
            move=move,
            seat=seat,
            joined=event.joined,
        )
        touched = self.touched or seat == PERSON
        line = replace(self, redo=None, just_undone=False) if self.redo else self
        return replace(line, step=step, flags=flags, touched=touched, seq=step.seq, ms=event.ms)

    def _changed(self, event: GameEvent) -> Play:
        match event:
            case events.Undone() | events.Redone() if self.options.get("undo") == "off":
                raise Refused(_("Undo is turned off. It is in Preferences, or `-o undo=multiple`."))
            case events.Undone():
                return self._undone()
            case events.Redone():
                if self.redo is None:
                    raise Refused(_("There is nothing to redo."))
                step, later = self.redo
                return replace(self, step=step, redo=later, just_undone=False)
            case events.Configured(options=changes):
                if any(o.scope is Scope.FIXED and o.name in changes for o in self.game.options):
                    raise Refused(_("That option cannot change during a game."))
                options = {**self.options, **changes}
                rules, honest = both_rules(self.game, options)
                return replace(self, options=options, rules=rules, honest=honest)
            case events.Helped(hint=True):
                flags, hinted = self.flags | {Flag.HINTED}, (self.step, self.hinted)
                return replace(self, flags=flags, hints=self.hints + 1, hinted=hinted)
            case events.Helped(given="move"):
                return replace(self, flags=self.flags | {Flag.SOLVED})
            case events.Ended(reason=reason):
                # A solitaire that is left at a dead end is lost, though its rules would go on.
                possible = [self.outcome] if self.outcome else ["lost", "abandoned"]
                if reason not in possible:
                    raise Refused(_("The game was not {result}.", result=reason))
                return replace(self, ended=reason)
        return self

    @property
    def undo_is_spent(self) -> bool:
        return self.just_undone and self.options.get("undo") == "single"

    def _undone(self) -> Play:
        """Back to just before the person's last move of their own."""
        if self.undo_is_spent:
            raise Refused(_("Undo was set to single."))
        step = self.step
        while step.before and (step.joined or step.seat != PERSON):
            step = step.before
        if step.before is None:
            raise Refused(_("There is nothing to undo."))
        flags = self.flags if self.solo else self.flags | {Flag.ASSISTED}
        redo = (self.step, self.redo)
        return replace(self, step=step.before, redo=redo, just_undone=True, flags=flags)


def replay(game: Game, rows: Iterable[Row], play: Play | None = None) -> Iterator[Play]:
    """The game after each of its events, from its start or else from `play`."""
    for row in rows:
        event = row.decode()
        try:
            with Limit(game.name):
                play = play.after(event) if play else Play.start(game, event)
        except PluginHung:
            raise
        except FAULTS as error:
            cause = error if isinstance(error, KibitzError) else f"{type(error).__name__}: {error}"
            broken = _("Game {id} ({game}) does not replay at event {event}: {cause}")
            message = broken.format(id=row.stream, game=game.name, event=row.id, cause=cause)
            raise ReplayError(message) from error
        yield play


def both_rules(game: Game, options: Options) -> tuple[Rules[Any, Any], Rules[Any, Any]]:
    """The rules under these options, and the same with every cheat off."""
    rules = game.rules(options)
    fair = {option.name: option.default for option in game.options if option.scope is Scope.CHEAT}
    cheating = any(options[name] != value for name, value in fair.items())
    return rules, game.rules({**options, **fair}) if cheating else rules
