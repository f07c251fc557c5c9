"""A game in the terminal: a line in, and the table or a line of JSON out."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from kibitz.core.ai import compiler
from kibitz.core.control.controller import Controller
from kibitz.core.control.listener import Listener, Message
from kibitz.core.errors import KibitzError, Refused
from kibitz.core.game import PERSON, TABLE
from kibitz.core.log.events import Flag
from kibitz.core.play.spelling import spell
from kibitz.core.play.state import Play
from kibitz.core.play.table import Table
from kibitz.core.plugins.blame import blame
from kibitz.core.system import diagnostics
from kibitz.core.text import _
from kibitz.frontends import wording
from kibitz.frontends.cli import common, lines, picture
from kibitz.frontends.cli.output import emit, safe, say, say_cards, warn

if TYPE_CHECKING:
    from kibitz.core.control.workbench import Workbench

Answer = dict[str, Any]

# Translators: the commands are typed, so stay English. Keep the columns in line.
_HELP = _("""\
Type a move, in upper or lower case, or one of these:
  moves      list the legal moves     hint       suggest a move
  undo       take a move back         redo       make it again
  restart    the same cards again     new        another deal
  save NAME  keep this position       quit       stop; the game is kept
  finish     play out a game that is as good as won
Hints are counted, and a game with one sets no best time or score.
An empty line shows the table again.""")
_STANDARD = _("""\
The standard notation works here: 83 moves from column 8 to column 3, 2a to the
first cell, and ah from there home. 83v2 moves just two cards.""")


class Terminal(Listener):
    def __init__(self, controller: Controller, *, as_json: bool) -> None:
        self.controller, self._json = controller, as_json
        self._shown: Play | None = None
        self._lines = lines.Lines(prompt=not as_json, idle=self._rest)
        controller.listener = self

    @property
    def table(self) -> Table:
        return self.controller.on_table

    def say(self, message: Message) -> None:
        # The others are for a frontend that can be asked things meanwhile.
        if message.text and not (message.stay or message.offers):
            warn(f"kibitz: {message.text}")

    def run(self, prepare: Callable[[Controller], object]) -> None:
        """`prepare` puts a game on the table."""
        with compiler.in_background():
            prepare(self.controller)
            self._open()
            for line in self._lines:
                leaving = line.lower() == "quit"
                answer = {"ok": True} if leaving else self._answer(line)
                if self._json:
                    self._emit(answer)
                elif not leaving:
                    self._print(answer, again=not line)
                self._tell_of_trouble()
                if leaving:
                    break
        self._close()

    def _close(self) -> None:
        if not self._json and not self.table.play.ended:
            say(_("To go on: kibitz play --resume {id} --text", id=self.table.id))

    def _open(self) -> None:
        answer: Answer = {}
        player = self.controller.player
        diagnostics.logger().info("terminal opened", game_id=self.table.id, player=player)
        self._tell_of_trouble()
        self._let_others_move(answer)
        if not self._json:
            self._print(answer)
            # Translators: help, new, restart, quit, undo and finish are typed, so stay English.
            say(_("Type a move, or help."))

    def _rest(self) -> None:
        with suppress(KibitzError):
            self.controller.log.rest()

    def _tell_of_trouble(self) -> None:
        while notices := self.controller.log.notices:
            warn(f"kibitz: {notices.pop(0)}")
        common.report_problems()

    def _answer(self, line: str) -> Answer:
        answer: Answer = {"ok": True}
        try:
            self.table.catch_up()
            self._let_others_move(answer)
            answer |= self._obey(line) or {}
        except KibitzError as error:
            return answer | {"ok": False, "reason": str(error)}
        self._let_others_move(answer)
        return answer

    def _obey(self, line: str) -> Answer | None:
        from kibitz.core.control import notation

        if len(line) > lines.LONGEST:
            raise Refused(_("A line is at most {most} characters long.", most=lines.LONGEST))
        table, play = self.table, self.table.play
        word, *rest = line.split(None, 1) or [""]
        match word.lower(), rest:
            case "", []:
                pass
            case "undo", []:
                table.undo()
            case "redo", []:
                table.redo()
            case "restart", []:
                self.controller.restart()
            case "new", [] if not table.can_move("new"):
                self.controller.new_deal(table.game)
            case "finish", [] if not table.can_move(spell(line, play.legal)):
                self._finish()
            case "hint", []:
                return self._hint()
            case "moves", []:
                return {"message": ", ".join(play.legal) or _("There is no legal move.")}
            case "help" | "?", []:
                return {"help": f"{_STANDARD}\n{_HELP}" if notation.applies(table) else _HELP}
            case "save", [] | [str()]:
                self.controller.save("".join(rest))
                return {"message": _("Saved as {name}.", name=rest[0])}
            case _:
                standard = notation.moves(table, line, self._lines.ahead)
                for move in standard or [spell(line, play.legal)]:
                    table.move(move)
        return None

    def _finish(self) -> None:
        if self.table.play.ended:
            raise Refused(_("The game is over."))
        if not (moves := self.controller.hints.finish(self.table)):
            raise Refused(_("This game is not yet as good as won, so it cannot be finished."))
        self.table.move(moves)

    def _hint(self) -> Answer:
        # A script would rather wait for the compiler than get a weaker hint.
        with compiler.in_background(sys.stdin.isatty()):
            advice = self.controller.hints.best(self.table)
        if advice is None:
            return {"hint": None, "message": _("No useful move is in sight.")}
        words = self.table.presenter.spots(self.table.play, advice.move).text.removesuffix(".")
        # Translators: as in "Hint: Move the 7♥ home: 7H>f. It frees the 8♣."
        form = _("Hint: {words}: {move}. {why}")
        if words.lower() == advice.move.lower():
            form = _("Hint: {move}. {why}")
        message = form.format(words=words, move=advice.move, why=advice.why).strip()
        return {"hint": advice.move, "message": message}

    def _let_others_move(self, answer: Answer) -> None:
        """The person's line stands even if this fails, and the next line tries again."""
        answer.pop("warning", None)
        with _as_warning(answer):
            self.table.let_others_move()

    def _emit(self, answer: Answer) -> None:
        table, play = self.table, self.table.play
        # The line is answered even if the plugin fails in the position that it has led to.
        state: Answer = {"status": play.ended or "playing", "score": None, "moves": play.step.count}
        state |= {"hints": play.hints, "legal": [], "piles": {}}
        with _as_warning(answer):
            state["score"] = play.score(self.controller.scoring)
        with _as_warning(answer):
            state |= {"legal": list(play.legal), "status": play.status}
        with _as_warning(answer):
            state["piles"] = table.presenter.piles(play, reveal=self.controller.revealed(table))
        emit({"game_id": table.id, **answer, **state})

    def _print(self, answer: Answer, *, again: bool = False) -> None:
        with _as_warning(answer):
            self._print_table(again=again)
        for name in ("reason", "message", "warning"):
            if name in answer:
                say_cards(safe(answer[name]))
        if "help" in answer:
            example = ""
            with suppress(KibitzError, IndexError):
                example = _("Try {move}.", move=safe(self.table.play.legal[0]))
            say(f"{answer['help']} {example}".strip())

    def _print_table(self, *, again: bool) -> None:
        table, play, shown = self.table, self.table.play, self._shown
        self._shown = play
        if shown is None or shown.opening is not play.opening:
            number = play.deal_number(revealed=False)
            say(picture.heading(play, table.id, self.controller.profile.shown_name, number))
            shown = None
        if again or shown is None or (shown.step, shown.ended) != (play.step, play.ended):
            for line in list(self._story(shown)):
                say_cards(safe(line))
            say_cards("\n" + picture.draw(table.presenter.scene(play), solo=play.solo))
            say(picture.tally(play, self.controller.scoring, table.ms))
            if notice := self._notice():
                say(notice)

    def _story(self, shown: Play | None) -> Iterator[str]:
        """What the others have done and said since the table was shown, or the person moved."""
        play, presenter = self.table.play, self.table.presenter
        own = (step.seq for step in play.step.line() if step.seat == PERSON)
        names = {seat: bot.title or bot.name for seat, bot in self.table.bots.items()}
        for step in play.step.line(after=shown.seq if shown else max(own)):
            if step.seat not in (PERSON, TABLE):
                yield f"{names[step.seat]}: {play.at(step).last_move(revealed=False)}"
            if step.seat != PERSON and play.at(step).turn == TABLE:
                scene = presenter.scene(play.at(step))
                yield from filter(None, [scene.prompt, *picture.sheet(scene)])
            for cue in presenter.cues(play.at(step)):
                if cue.text:
                    speaker = names.get(cue.seat, self.controller.profile.shown_name)
                    yield _("{name} says: “{words}”", name=speaker, words=cue.text)

    def _notice(self) -> str:
        table, play = self.table, self.table.play
        if play.ended:
            won = _("Won with the solver.") if Flag.SOLVED in play.flags else _("You won!")
            result = won if play.ended == "won" else _("The game is over.")
            hints = wording.hints_given(play.hints) if play.hints else ""
            told = [result, *self._score(), hints, wording.why_unranked(play), *self._rank()]
            return " ".join([*filter(None, told), _("Type new, restart or quit.")])
        if self._as_good_as_won():
            return _("This game is as good as won. Type finish.")
        if not table.stuck():
            return ""
        if score := list(self._score()):
            told = [_("The game is played out."), *score]
            if why := wording.why_unranked(play):
                return " ".join([*told, why, _("Type new or restart.")])
            return " ".join([*told, _("Type new or restart, and it counts for the best scores.")])
        if table.can_undo:
            return _("No useful move is left. Type undo, restart or new.")
        return _("No useful move is left. Type restart or new.")

    def _as_good_as_won(self) -> bool:
        """A coach that fails stops nothing."""
        with blame(self.table.game.name, quietly=True):
            return bool(self.controller.hints.finish(self.table))
        return False

    def _score(self) -> Iterator[str]:
        play = self.table.play
        if play.game.scored and (score := play.score(self.controller.scoring)) is not None:
            yield _("You scored {score:,}.", score=score)

    def _rank(self) -> Iterator[str]:
        with suppress(KibitzError):
            for rank, game in enumerate(self.controller.best_scores(), 1):
                if game.id == self.table.id:
                    yield _("That is number {rank} in the best scores.", rank=rank)
            for rank, game in enumerate(self.controller.best_times(), 1):
                if game.id == self.table.id:
                    yield _("That is number {rank} in the best times.", rank=rank)


class TrialTerminal(Terminal):
    """For `plugin dev`. A file that was saved is reloaded before the next line is answered."""

    def __init__(self, controller: Controller, workbench: "Workbench") -> None:
        super().__init__(controller, as_json=False)
        self._workbench = workbench

    def _open(self) -> None:
        super()._open()
        say(safe(self._workbench.greeting))
        say(_("After a save, press Enter to see the table."))

    def _close(self) -> None:
        """There is no game to go on with."""

    def _tell_of_trouble(self) -> None:
        while problems := self.controller.registry.problems:
            warn(f"kibitz: {problems.pop(0)}")

    def _answer(self, line: str) -> Answer:
        if self._workbench.was_saved():
            try:
                say(safe(self._workbench.reload(self.controller)))
            except KibitzError as error:
                say(safe(_("{why} The last version plays on.", why=error)))
        return super()._answer(line)


@contextmanager
def _as_warning(answer: Answer) -> Iterator[None]:
    try:
        yield
    except KibitzError as error:
        answer["warning"] = str(error)
