"""The buttons by which the player goes on from a score sheet or a result."""

from collections.abc import Callable

from kibitz.core.control.controller import Controller
from kibitz.core.game import TABLE
from kibitz.core.scene import Scene, Sheet
from kibitz.core.text import _
from kibitz.frontends.desktop import daily
from kibitz.frontends.desktop.dialogs.figures import Result
from kibitz.frontends.desktop.ui.widgets import Item


class WaysOn:
    def __init__(self, controller: Controller, command: Callable[[str], Item]) -> None:
        self._controller, self._command = controller, command

    def result(self, scene: Scene) -> Result:
        of_the_day = daily.after_win(self._controller)
        more = [self._command("daily")._replace(title=_("Calendar"))] if of_the_day else []
        more += self._review() if scene.sheet else []
        return Result(self._controller, scene, of_the_day, self._command("new"), *more)

    def from_sheet(self, sheet: Sheet) -> list[Item]:
        """The last is the usual way, which Enter and Space take."""
        play = self._controller.on_table.play
        if play.ended:
            usual = self._command("new")
        elif play.turn == TABLE:
            usual = Item("go on", sheet.go_on or _("Go On"), self._controller.opponents.go_on)
        else:
            return []
        return [item._replace(id=f"sheet {item.id}") for item in (*self._review(), usual)]

    def _review(self) -> list[Item]:
        review = self._command("review")
        return [review._replace(title=_("Review"))] if review.run else []
