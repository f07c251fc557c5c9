"""One random game at a real table, with every check made at every position."""

import pickle
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from random import Random
from typing import Any, NamedTuple

from kibitz.core.cards import Card
from kibitz.core.errors import FAULTS, PluginHung
from kibitz.core.game import PERSON, Bot, Game, Move, Rules, Seating
from kibitz.core.log.bus import Bus
from kibitz.core.log.store import Log
from kibitz.core.options import Choice, Opponent, Scope, Toggle
from kibitz.core.patience import Board, Patience
from kibitz.core.play import preferences, shuffle
from kibitz.core.play.state import Play, ReplayError, replay
from kibitz.core.play.table import Table
from kibitz.core.plugins.blame import cause
from kibitz.core.plugins.timelimit import THOUGHT, Limit
from kibitz.core.testing import answers, boards, foundations, geometry, pack, secrecy
from kibitz.core.text import _

CHECKS = {
    "runs": "The game plays without an error",
    "cards": "No card is lost or doubled",
    "moves": "Each listed move is listed once, and accepted",
    "refusals": "Any other move is refused, with a reason",
    "purity": "The rules change no state in place",
    "determinism": "The same move in the same position has the same result",
    "undo": "Undo and redo restore a position exactly",
    "replay": "The log replays to the live position",
    "secrecy": "A view holds no hidden card",
    "layout": "Piles keep to the table and off each other",
    "hints": "Hints are legal moves",
    "pack": _("No card is missing from the pack"),
    "foundations": _("The foundations have room for the cards that must go there"),
    "conditions": _("Every rule is used, and answers yes or no"),
    "piles": _("Cards go only to piles that the game has"),
    "settling": _("What happens by itself happens after every move"),
}
_NONSENSE = ("", "nonsense", ">", "AS>", ">t1", "AS>nowhere", "??>t1", "#AS>f", "♥ 9" * 30)


class Finding(NamedTuple):
    """The result of one check."""

    check: str
    title: str
    problem: str
    """The first fault that was found, and where; empty if there was none."""

    @property
    def ok(self) -> bool:
        return not self.problem


class Trial:
    def __init__(
        self,
        game: Game,
        seed: str,
        problems: dict[str, str],
        bot: Callable[[str], Bot],
        *,
        vary: bool,
    ) -> None:
        """`bot` gives the player of a name, for the layout. Their moves are random all the same."""
        self._bot = bot
        self.begun = self.hung = False
        self._game, self._rng, self._problems = game, Random(seed), problems
        self._number = self._rng.randrange(1, 10**6)
        self._chosen = self._random_options() if vary else {}
        self._made: list[Move] = []
        self._met: dict[Move, None] = {}
        self._seen: dict[int, set[Card]] = {}

    def run(self, moves: int) -> None:
        try:
            with closing(Log.in_memory()) as log, Limit(self._game.name):
                self._play(log, moves)
        except FAULTS as error:
            self.hung = isinstance(error, PluginHung)
            self._fail("runs", cause(error, self._game.name))

    def _random_options(self) -> dict[str, Any]:
        chosen: dict[str, Any] = {}
        for option in self._game.options:
            if option.scope is not Scope.CHEAT and not isinstance(option, Opponent):
                if isinstance(option, Toggle):
                    chosen[option.name] = self._rng.random() < 0.5
                elif isinstance(option, Choice) and option.choices:
                    chosen[option.name] = self._rng.choice(list(option.choices))
        return chosen

    def _fail(self, check: str, problem: str | None, trying: Move = "") -> None:
        if problem:
            options = "".join(f" -o {name}={value}" for name, value in self._chosen.items())
            made = [*self._made, trying] if trying else self._made
            when = f"after move {len(made)}, {made[-1]}" if made else "at the deal"
            self._problems.setdefault(check, f"{problem} (--deal {self._number}{options}, {when})")

    def _play(self, log: Log, moves: int) -> None:
        game, bus = self._game, Bus(log)
        options = preferences.resolve(preferences.declared(game), self._chosen)
        options |= {"undo": "multiple", "autoplay": False}
        with answers.watched(partial(self._fail, "conditions")):
            self._twin = game.rules(options)
        cards = shuffle.numbered(self._twin.pack, self._number)
        play = Play.new(game, "Check", options, cards)
        bus.publish("trial", [play.opening], after=0)
        bots = {seat: self._bot(name) for seat, name in enumerate(play.opening.seats, 1)}
        table = Table(bus, "trial", play, "Check", bots)
        self._layout = game.layout(play.rules, Seating(options, bots=bots))
        self._cards = pack.expected(play.rules.pack, play.rules.cards(play.step.state))
        self._examine_deal(play)
        if Play.new(game, "Check", options, cards).step.state != play.step.state:
            self._fail("determinism", "The same shuffle was dealt in two ways.")
        while (move := self._examine(table.play)) and len(self._made) < moves:
            self._make(table, move)
        try:
            *_earlier, again = replay(game, log.stream("trial"))
            if [s.state for s in again.step.line()] != [s.state for s in table.play.step.line()]:
                self._fail("replay", "The logged moves led to another position than in play.")
        except ReplayError as error:
            self._fail("replay", str(error))

    def _examine_deal(self, play: Play) -> None:
        rules, state = play.rules, play.step.state
        if play.solo:
            self._fail("pack", pack.shortage(self._game, self._cards))
        if isinstance(rules, Patience) and isinstance(state, Board):
            deal = partial(rules.start, shuffle.Chance(play.deal))
            self._fail("piles", boards.stray_pile(rules, None, state, deal))
            self._fail("foundations", foundations.shortage(rules, _copy(state)))

    def _make(self, table: Table, move: Move) -> None:
        if table.play.turn != PERSON:
            table.move_for_other(move)
            self._made.append(move)
            return
        before = _copy(table.play.step.state)
        table.move(move)
        self._made.append(move)
        if not table.play.ended and self._rng.random() < 0.2:
            after = _copy(table.play.step.state)
            table.undo()
            if table.play.step.state != before:
                self._fail("undo", "Undo did not bring back the position before the move.")
            table.redo()
            if table.play.step.state != after:
                self._fail("undo", "Redo did not bring back the position after the move.")

    def _examine(self, play: Play) -> Move | None:
        """Checks a position, and chooses a move there."""
        rules, state, seat = play.rules, play.step.state, play.rules.turn(play.step.state)
        kept = _copy(state)
        if not (comparable := kept == state):
            self._fail("determinism", "A copy of the state is not equal to it. Use a dataclass.")
        self._count(rules.cards(state))
        self._look(play)
        if seat is None:
            return None
        view = rules.view(state, seat)
        with self._hearing_rules(rules):
            listed = list(rules.moves(view))
        if listed != list(self._twin.moves(self._twin.view(state, seat))):
            self._fail("determinism", "The same position listed different moves.")
        legal, self.begun = self._try_moves(play, view, listed), True
        if seat == PERSON and len(self._made) % 60 == 10:
            self._try_hints(play, view)
        if state != kept and comparable:
            self._fail("purity", "The rules changed the state that they were given.")
        return next(iter(legal), None)

    def _hearing_rules(self, rules: Rules[Any, Any]) -> AbstractContextManager[None]:
        if isinstance(rules, Patience) and "conditions" not in self._problems:
            return answers.watched(partial(self._fail, "conditions"))
        return nullcontext()

    def _count(self, cards: Sequence[Card]) -> None:
        now = Counter(card.up for card in cards)
        for card in self._cards - now:
            self._fail("cards", f"The {card.label} is lost.")
        for card in now - self._cards:
            self._fail("cards", f"The {card.label} is there {now[card]} times.")

    def _look(self, play: Play) -> None:
        if play.step.shuffles:
            self._seen.clear()
        rules, state = play.rules, play.step.state
        for seat in range(1 + len(play.opening.seats)):
            try:
                scene = self._layout.scene(rules.view(state, seat))
            except FAULTS:
                if seat == PERSON:
                    raise
                continue
            if seat == PERSON:
                self._fail("layout", geometry.fault(scene))
            seen = self._seen.setdefault(seat, set())
            seen |= secrecy.shown(scene)
            self._fail("secrecy", secrecy.leak(rules, state, seat, seen))

    def _try_moves(self, play: Play, view: Any, listed: list[Move]) -> list[Move]:
        """Gives the legal moves, with the one to make first."""
        rules, state, rng, legal = play.rules, play.step.state, self._rng, []
        for move, count in Counter(listed).items():
            if count > 1:
                self._fail("moves", f"{move!r} is listed {count} times.")
            if (reason := rules.refusal(view, move)) is None:
                legal.append(move)
            else:
                self._fail("moves", f"{move!r} is listed, but refused: {reason}")
        rng.shuffle(legal)
        # Moves that have been made least come first, which leads deeper into a game.
        legal.sort(key=lambda move: self._made.count(move) * rng.random())
        # A redeal or the like may be rare, so it is tried as soon as it can be.
        actions = rules.actions if isinstance(rules, Patience) else {}
        fresh = [move for move in legal[3:] if move in actions and move not in self._met]
        for move in [*legal[:3], *fresh]:
            one, other = (
                each.apply(given, move, shuffle.Chance(play.deal, play.step.shuffled))
                for each, given in [(self._twin, _copy(state)), (rules, state)]
            )
            self._count(rules.cards(one))
            self._examine_board(play, move, one)
            if one != other or self._twin.tally(one) != rules.tally(other):
                self._fail("determinism", f"{move!r} had two different results.")
        self._met.update(dict.fromkeys(listed))
        met = rng.choices(list(self._met) or [""], k=12)
        few = met[:4]
        mixed = [a.partition(">")[0] + "".join(b.partition(">")[1:]) for a in few for b in few]
        for move in (*met, *mixed, rng.choice(_NONSENSE)):
            if move not in listed and not rules.refusal(view, move):
                problem = f"{move!r} is not listed, but no reason is given against it."
                self._fail("refusals", problem)
        return legal

    def _examine_board(self, play: Play, move: Move, after: Any) -> None:
        rules, before = play.rules, play.step.state
        if not (isinstance(rules, Patience) and isinstance(after, Board)):
            return

        def again() -> None:
            rules.apply(_copy(before), move, shuffle.Chance(play.deal, play.step.shuffled))

        self._fail("piles", boards.stray_pile(rules, before, after, again), move)
        if move not in rules.actions and "settling" not in self._problems:
            self._fail("settling", boards.unsettled(rules, after, again), move)

    def _try_hints(self, play: Play, view: Any) -> None:
        coach = self._game.coach(play.rules)
        with Limit(self._game.name, THOUGHT):
            moves = [advice.move for advice in coach.advise(view, Random(0))]
        for move in (*moves, *coach.finish(view)[:1], coach.automatic(view)):
            if move is not None and (reason := play.rules.refusal(view, move)):
                self._fail("hints", f"The coach suggests {move!r}, which is refused: {reason}")
            elif move is not None:
                self._layout.spots(view, move)


def _copy(state: Any) -> Any:
    return pickle.loads(pickle.dumps(state))
