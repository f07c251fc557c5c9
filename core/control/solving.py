"""Help from the solver, which knows the hidden cards. All that it gives is logged."""

from collections.abc import Callable

from kibitz.core.ai import jobs
from kibitz.core.ai.analysis import Review
from kibitz.core.ai.lesson import Lesson
from kibitz.core.ai.worker import Worker
from kibitz.core.control.hints import Hints
from kibitz.core.control.listener import Message, Say
from kibitz.core.control.past import PastGame
from kibitz.core.errors import Refused
from kibitz.core.game import PERSON, Move, Verdict
from kibitz.core.log.events import Flag
from kibitz.core.play.shuffle import Chance
from kibitz.core.play.state import Play, Step
from kibitz.core.play.table import Table
from kibitz.core.text import _, ngettext

_LAMP, _ASKED = 4, 15
"""Seconds for the solver."""
_UNDECIDED = _("The solver could not decide.")
_ANSWERS = {
    "win": Message(_("Yes: someone who knew every card could still win."), {"show": _("Show Me")}),
    "loss": Message(_("No: this game can no longer be won."), {"go back": _("Go Back")}),
    "unknown": Message(_UNDECIDED),
}


class Solving:
    def __init__(self, worker: Worker, hints: Hints, say: Say) -> None:
        self._worker, self._hints, self._say = worker, hints, say
        self.showing = False
        """The solver is playing the game."""
        self._due = 0.0
        self._verdicts: dict[Step, Verdict] = {}
        self._lamp_asked = self._lamp_logged = False

    def knows(self, table: Table) -> bool:
        """Whether the game has a solver."""
        return table.play.solo and self._worker.registry.solver(table.game) is not None

    def available(self, table: Table) -> bool:
        return self.knows(table) and table.play.turn == PERSON

    def result(self, table: Table) -> str | None:
        verdict = self._verdicts.get(table.play.step)
        return verdict.result if verdict else None

    def reset(self, table: Table | None, *, same_game: bool) -> None:
        """The position has changed. A win is kept along its line, and a loss stays one."""
        self._worker.cancel("lamp", "question")
        self._lamp_asked = False
        if not (table and same_game):
            self._verdicts, self._lamp_logged, self.showing = {}, False, False
            return
        step = table.play.step
        known = self._verdicts.get(step.before) if step.before else None
        if known and step not in self._verdicts:
            if known.result == "loss" and Flag.CHEATED not in table.play.flags:
                self._verdicts[step] = known
            elif known.line[:1] == (step.move,):
                self._verdicts[step] = Verdict("win", known.line[1:])

    def solve(self, table: Table, seconds: float) -> Verdict:
        """The verdict and its line, for those who wait for them."""
        play = table.play
        call = jobs.solve, play.game, play.options, play.step.state, seconds, _chance(play)
        verdict: Verdict = self._worker.call(*call)
        table.helped("move" if verdict.line else "verdict")
        return verdict

    def light_the_lamp(self, table: Table) -> None:
        """Works out the `result` without being asked."""
        if self.available(table):
            if not self._lamp_logged:
                table.helped("verdict")
                self._lamp_logged = True
            if self.result(table) is None and not self._lamp_asked:
                self._lamp_asked = True
                self._solve(table, "lamp", _LAMP, lambda verdict: None)

    def ask(self, table: Table) -> None:
        def answer(verdict: Verdict) -> None:
            table.helped("verdict")
            self._say(_ANSWERS[verdict.result])

        self._question(table, answer)

    def hint(self, table: Table) -> None:
        def point(verdict: Verdict) -> None:
            move = _first_move(verdict)
            table.helped("move")
            self._hints.point(table, move, _("The solver, which knows the hidden cards: {move}."))

        self._question(table, point)

    def show(self, table: Table) -> None:
        def begin(verdict: Verdict) -> None:
            _first_move(verdict)
            self.showing, self._due = True, 0

        self._question(table, begin)

    def play_on(self, table: Table, now: float, pause: float) -> None:
        """While `showing`, makes the next move when it is due."""
        if now < self._due:
            return
        self.showing, self._due = False, now + pause
        if (verdict := self._verdicts.get(table.play.step)) and verdict.line:
            table.move(verdict.line[0], solver=True)
            if not table.play.ended:
                self.showing = True
                text = _("The solver is playing. Any click or key stops it.")
                self._say(Message(text, stay=True))

    def stop_showing(self) -> bool:
        was, self.showing = self.showing, False
        if was:
            self._say(Message())
        return was

    def go_back(self, table: Table) -> None:
        """To the last position that can be won."""
        play = table.play
        # This goes nowhere, but is refused now if going back would be after the search.
        table.back_to(play.step.count)

        def back(review: Review) -> None:
            table.helped("verdict")
            if review.last_winnable is None:
                hopeless = review.winnable is False
                raise Refused(_("This deal could never be won.") if hopeless else _UNDECIDED)
            self._verdicts[play.step.line()[review.last_winnable]] = Verdict("win", review.line)
            table.back_to(review.last_winnable)
            text = _("From here the game can be won.")
            if count := play.step.count - table.play.step.count:
                went = ngettext("Went back {count} move.", "Went back {count} moves.", count)
                text = f"{went} {text}"
            self._say(Message(text))

        self._make_way(_("The solver is thinking… Escape stops it."))
        chances = [Chance(play.deal, step.shuffled) for step in play.step.line()]
        call = jobs.review, play.game, play.options, play.fair_states(), chances
        self._worker.ask("question", back, *call)

    def can_review(self, past: PastGame, table: Table | None) -> bool:
        """A game that can go on is reviewed only on the table, where the help can be logged."""
        open_to_it = past.last.ended or (table and table.id == past.id)
        return bool(past.last.solo and open_to_it and self._worker.registry.solver(past.game))

    def review(
        self, past: PastGame, table: Table | None, then: Callable[[Review, Lesson | None], object]
    ) -> None:
        """Finds the move that lost a game, and what should have been done."""

        def reviewed(found: tuple[Review, Lesson | None]) -> None:
            if table and table.id == past.id:
                table.helped("move" if found[1] else "verdict")
            then(*found)

        self._make_way(_("The solver is going through the game… Escape stops it."))
        call = jobs.teach, past.last.game, past.last.options, past.turns()
        self._worker.ask("review", reviewed, *call)

    def _question(self, table: Table, then: Callable[[Verdict], None]) -> None:
        if self.result(table) in ("win", "loss"):
            then(self._verdicts[table.play.step])
        else:
            self._make_way(_("The solver is thinking… Escape stops it."))
            self._solve(table, "question", _ASKED, then)

    def _make_way(self, meanwhile: str) -> None:
        """A question from the player comes before what nobody has asked for."""
        self._hints.leave()
        self._worker.cancel("lamp", "deal", "next deal")
        self._say(Message(meanwhile, stay=True))

    def _solve(
        self, table: Table, topic: str, seconds: float, then: Callable[[Verdict], None]
    ) -> None:
        play = table.play

        def solved(verdict: Verdict) -> None:
            self._verdicts[play.step] = verdict
            then(verdict)

        self._worker.cancel("next deal")
        call = jobs.solve, play.game, play.options, play.step.state, seconds, _chance(play)
        self._worker.ask(topic, solved, *call)


def _chance(play: Play) -> Chance:
    return Chance(play.deal, play.step.shuffled)


def _first_move(verdict: Verdict) -> Move:
    if not verdict.line:
        lost = verdict.result == "loss"
        raise Refused(_("This game can no longer be won.") if lost else _UNDECIDED)
    return verdict.line[0]
