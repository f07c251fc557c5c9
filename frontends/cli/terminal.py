"""A game in the terminal: a line in, and the table or a line of JSON out."""

import codecs
import io
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError, Refused
from kibitz.core.game import PERSON, TABLE
from kibitz.core.log.store import Stale
from kibitz.core.play.state import Play
from kibitz.core.play.table import Table
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.timelimit import THOUGHT
from kibitz.core.system import diagnostics
from kibitz.frontends.cli import picture
from kibitz.frontends.cli.output import emit, safe, say, say_cards, warn

_LONGEST_LINE = 1000
_EFFORT = 300
_REST_AFTER = 0.05
_HELP = """\
Type a move, in upper or lower case, or one of these:
  moves      list the legal moves     hint       suggest a move
  undo       take a move back         redo       make it again
  restart    the same cards again     new        another deal
  save NAME  keep this position       quit       stop; the game is kept
An empty line shows the table again."""


class Terminal:
    def __init__(
        self, controller: Controller, deal_again: Callable[[Table], object], *, as_json: bool
    ) -> None:
        self.controller, self._deal_again, self._json = controller, deal_again, as_json
        self._shown: Play | None = None

    @property
    def table(self) -> Table:
        assert self.controller.table
        return self.controller.table

    def run(self, after_each: Callable[[], object]) -> None:
        answer: dict[str, Any] = {}
        diagnostics.logger().info(
            "terminal opened", game_id=self.table.id, player=self.controller.player
        )
        self._let_others_move(answer)
        if not self._json:
            self._print(answer)
            say("Type a move, or help.")
        self._tell_of_the_log()
        for line in self._resting_between(_lines(prompt=not self._json)):
            answer = self._answer(line.strip())
            if self._json:
                self._emit(answer)
            elif not answer.get("quit"):
                self._print(answer, again=not line.strip())
            self._tell_of_the_log()
            after_each()
            if answer.get("quit"):
                break
        if not self._json and not self.table.play.ended:
            say(f"To go on: kibitz play --resume {self.table.id} --text")

    def _resting_between(self, lines: Iterator[str]) -> Iterator[str]:
        """The log rests whenever the next line is slow to come."""

        def rest() -> None:
            with suppress(KibitzError):
                self.controller.log.rest()

        while True:
            timer = threading.Timer(_REST_AFTER, rest)
            timer.start()
            try:
                line = next(lines, None)
            finally:
                timer.cancel()
                timer.join()
            if line is None:
                return
            yield line

    def _tell_of_the_log(self) -> None:
        while self.controller.log.notices:
            warn(f"kibitz: {self.controller.log.notices.pop(0)}")

    def _answer(self, line: str) -> dict[str, Any]:
        answer: dict[str, Any] = {"ok": True}
        if line.lower() == "quit":
            return answer | {"quit": True}
        try:
            self.table.catch_up()
            self._let_others_move(answer)
            answer |= self._obey(line) or {}
        except KibitzError as error:
            return answer | {"ok": False, "reason": str(error)}
        self._let_others_move(answer)
        return answer

    def _obey(self, line: str) -> dict[str, Any] | None:
        table, (word, *rest) = self.table, line.split(None, 1) or [""]
        if len(line) > _LONGEST_LINE:
            raise Refused(f"A line is at most {_LONGEST_LINE} characters long.")
        match word.lower(), rest:
            case "", []:
                pass
            case "undo", []:
                table.undo()
            case "redo", []:
                table.redo()
            case "restart", []:
                self.controller.restart()
            case "new", [] if table.refusal("new") is not None:
                self._deal_again(table)
            case "hint", []:
                return self._hint()
            case "moves", []:
                return {"message": ", ".join(table.legal()) or "There is no legal move."}
            case "help" | "?", []:
                return {"help": _HELP}
            case "save", _:
                self.controller.save("".join(rest))
                return {"message": f"Saved as {rest[0]}."}
            case _:
                table.move(table.spell(line))
        return None

    def _hint(self) -> dict[str, Any]:
        table, play = self.table, self.table.play
        if play.turn != PERSON:
            raise Refused(table.refusal(""))
        with blame(play.game.name, THOUGHT):
            for advice in table.coach.advise(play.view, Random()):
                words = self.controller.layout(play).spots(play.view, advice.move).text.rstrip(".")
                told = f"{words}: {advice.move}" if words != advice.move else words
                return {"hint": advice.move, "message": f"Hint: {told}. {advice.why}".strip()}
        return {"hint": None, "message": "No useful move is in sight."}

    def _let_others_move(self, answer: dict[str, Any]) -> None:
        """The person's line stands even if this fails, and the next line tries again."""
        answer.pop("warning", None)
        with _as_warning(answer):
            while self.table.play.turn not in (PERSON, None):
                with suppress(Stale):
                    self.table.let_others_move()

    def _emit(self, answer: dict[str, Any]) -> None:
        table = self.table
        answer = {name: value for name, value in answer.items() if name != "quit"}
        # The line is answered even if the rules fail in the position that it has led to.
        status, score, legal = table.play.ended or "playing", None, []
        with _as_warning(answer):
            score = self.controller.score(table.play)
        with _as_warning(answer):
            legal, status = list(table.legal()), table.status
        state = {"status": status, "score": score, "moves": table.play.step.count, "legal": legal}
        emit({"game_id": table.id, **answer, **state})

    def _print(self, answer: dict[str, Any], *, again: bool = False) -> None:
        with _as_warning(answer):
            self._print_table(again=again)
        for name in ("reason", "message", "warning"):
            if name in answer:
                say_cards(safe(answer[name]))
        if "help" in answer:
            legal: Sequence[str] = ()
            with suppress(KibitzError):
                legal = self.table.legal()
            say(_HELP + safe("".join(f" Try {move}." for move in legal[:1])))

    def _print_table(self, *, again: bool) -> None:
        table, play, shown = self.table, self.table.play, self._shown
        self._shown = play
        if shown is None or shown.opening is not play.opening:
            # Against opponents, the number would give their hands away.
            number = play.opening.get("number") if play.solo else None
            deal = f", deal {number}" if number else ""
            say(safe(f"{play.game.title}{deal} · {self.controller.player} · game {table.id}"))
            shown = None
        if again or shown is None or (shown.step, shown.ended) != (play.step, play.ended):
            for line in list(self._story(shown)):
                say_cards(safe(line))
            say_cards("\n" + picture.draw(picture.scene_of(self.controller, play), solo=play.solo))
            say(safe(picture.tally(self.controller, play, table.status, table.ms)))
            if notice := self._notice():
                say(notice)

    def _story(self, shown: Play | None) -> Iterator[str]:
        """What the others have done and said since the table was last shown."""
        play, step, steps = self.table.play, self.table.play.step, []
        while step.before and (step.seq > shown.seq if shown else step.seat != PERSON):
            steps.append((step.before, step))
            step = step.before
        names = {seat: bot.title or bot.name for seat, bot in self.table.bots.items()}
        with blame(play.game.name):
            layout = self.controller.layout(play)
            for before, step in reversed(steps):
                old, new = (play.rules.view(s.state, PERSON) for s in (before, step))
                if step.seat not in (PERSON, TABLE):
                    yield f"{names[step.seat]}: {step.move}"
                if step.seat != PERSON and play.rules.turn(step.state) == TABLE:
                    yield from filter(None, [layout.scene(new).prompt])
                for cue in layout.cues(old, step.move, new):
                    if cue.text:
                        yield f"{names.get(cue.seat, self.controller.player)} says: “{cue.text}”"

    def _notice(self) -> str:
        table, play = self.table, self.table.play
        if play.ended == "won":
            return f"You won!{self._rank()} Type new, restart or quit."
        if play.ended:
            return "The game is over. Type new, restart or quit."
        with blame(play.game.name, quietly=True):
            if play.solo and table.coach.stuck(play.view, _EFFORT):
                return f"No useful move is left. Type {'undo, ' * table.can_undo}restart or new."
        return ""

    def _rank(self) -> str:
        with suppress(KibitzError):
            play = self.table.play
            best = self.controller.history.best_times(play.game.name, play.opening["rules"])
            for rank, game in enumerate(best, 1):
                if game.id == self.table.id:
                    return f" That is number {rank} in the best times."
        return ""


@contextmanager
def _as_warning(answer: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except KibitzError as error:
        answer["warning"] = str(error)


def _lines(*, prompt: bool) -> Iterator[str]:
    if sys.stdin is None:
        return
    if prompt and sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` its line editing)
        with suppress(EOFError):
            while True:
                try:
                    yield input("> ")
                except UnicodeError:
                    yield "\ufffd"
        say()
        return
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper):
        # Windows editors and shells may give a file of moves in UTF-16.
        start = stream.buffer.peek(2)[:2] if isinstance(stream.buffer, io.BufferedReader) else b""
        wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        stream.reconfigure(encoding="utf-16" if wide else "utf-8", errors="replace", newline=None)
    while line := stream.readline(2 * _LONGEST_LINE):
        rest = line
        while len(rest) == 2 * _LONGEST_LINE and not rest.endswith("\n"):
            rest = stream.readline(2 * _LONGEST_LINE)
        yield line.lstrip("\ufeff")
