"""The review of a solitaire: its words, and the strip under the table that shows them."""

from kibitz.core.ai.analysis import Review
from kibitz.core.ai.lesson import Lesson
from kibitz.core.control.past import PastGame
from kibitz.core.text import _, ngettext
from kibitz.frontends import lessons
from kibitz.frontends.desktop.screens.guide import Pin, Viewer
from kibitz.frontends.desktop.screens.play import lights
from kibitz.frontends.desktop.table.drawing import Light
from kibitz.frontends.desktop.table.lights import WORSE
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import CHROME, MINT, WHITE
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import Item

_SIZE, _LINE = 15, 20
# Translators: a line is a sequence of moves.
_SHOW, _BACK = _("Show the Line"), _("Back to Your Game")


def without_a_lesson(past: PastGame, review: Review) -> str:
    last, won = past.last, review.last_winnable
    if review.winnable is False:
        return _("This deal could not be won, whatever you did.")
    if won is None:
        return _("The solver could not decide whether this deal can be won.")
    if won == last.step.count and last.outcome:
        return _("No move threw this game away.")
    if won == last.step.count:
        return _("No move threw this game away. It could still be won at the end.")
    if won == len(last.fair_states()) - 1:
        return _("It could be won after move {nth}. The next move was a cheat.", nth=won)
    return _("It could be won after move {nth}. Later, the solver is unsure.", nth=won)


class Findings:
    """A `Guide` to the move that lost a game, and the line that would have won it."""

    def __init__(self, viewer: Viewer, lost_at: int, lesson: Lesson) -> None:
        self._viewer, past = viewer, viewer.past
        self.losing, self.lesson = past.last.step.line()[lost_at], lesson
        self.line = past.instead(lost_at - 1, lesson.line)
        before = len(lesson.lead) - 1
        played = past.presenter.spots(self.line[0].play, self.losing.move).text
        better = past.presenter.spots(self.line[before].play, lesson.lead[-1]).text
        lost = _("The deal could be won, until move {nth}: “{move}”.", nth=lost_at, move=played)
        saving = _("“{move}” would have kept it alive.", move=better)
        if before:
            saving = ngettext(
                "“{move}” would have kept it alive, after {count} move that leads to it.",
                "“{move}” would have kept it alive, after {count} moves that lead to it.",
                before,
                move=better,
            )
        self._told = [f"{lost} {saving}", *([lessons.sight(lesson.sight)] if lesson.sight else [])]
        self._leading = _("In place of “{move}”, this line wins.", move=played)
        self._mattering = _("The move that matters is “{move}”.", move=better)
        self._made = _("That was the move that mattered: “{move}”.", move=better)

    def lit(self) -> list[Light]:
        viewer, lead = self._viewer, self.lesson.lead
        if viewer.off_course and viewer.at < len(lead):
            return lights(viewer.past.presenter.spots(viewer.play, lead[viewer.at]))
        if viewer.play.step is self.losing.before:
            return lights(viewer.past.presenter.spots(viewer.play, lead[0]))
        return []

    def pins(self) -> list[Pin]:
        if self._viewer.off_course:
            at, tip = len(self.lesson.lead), _("This move keeps the game alive.")
            return [Pin("move that mattered", _("Move that mattered"), at, MINT, tip)]
        at, tip = self._viewer.place_of(self.losing), _("The game was lost here.")
        return [Pin("losing move", _("Losing move"), at, WORSE, tip)]

    def tip(self) -> str:
        if self._viewer.off_course:
            return _("Space plays and pauses, the arrows step, and Escape goes back to your game.")
        return ""

    def key(self, key: str) -> bool:
        leaves = key == "Escape" and self._viewer.off_course
        if leaves:
            self._leave_the_line()
        return leaves

    def draw(self, ui: Surface, area: Rect) -> Rect:
        button_width = max(ui.width(_SHOW), ui.width(_BACK)) + 26
        width = area.w - button_width - 44
        told = [line for text in self._told for line in ui.wrap(text, width, _SIZE)]
        lines, button = told, Item("line", _SHOW, self._take_the_line)
        if self._viewer.off_course:
            along = self._viewer.at
            button = Item("line", _BACK, self._leave_the_line)
            texts = [self._leading, self._mattering]
            if along >= len(self.lesson.lead):
                texts = [self._made, _("Play or the arrows go on from here to the win.")]
            if along == len(self.lesson.line):
                texts = [self._leading]
            lines = [line for text in texts for line in ui.wrap(text, width, _SIZE)]
        # The table keeps its size when the words change.
        strip, rest = area.cut_bottom(_LINE * max(2, len(told), len(lines)) + 14)
        ui.fill(strip, CHROME)
        place, words = strip.inset(14, 0).cut_right(button_width, 16)
        widgets.button(ui, button, place.middle(button_width, 28), "bar")
        first = words.middle(width, _LINE * len(lines))._replace(h=_LINE)
        for n, line in enumerate(lines):
            ui.text(line, first.moved(0, _LINE * n), WHITE, _SIZE)
        return rest

    def _take_the_line(self) -> None:
        self._viewer.branch(self.line)

    def _leave_the_line(self) -> None:
        self._viewer.branch(None)
        self._viewer.go_to(self.losing.count - 1)
