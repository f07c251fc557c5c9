"""Keeps the window in step with the file that `plugin dev` is playing."""

from typing import TYPE_CHECKING

from kibitz.core.errors import KibitzError
from kibitz.core.text import _
from kibitz.frontends.desktop.parts import Parts

if TYPE_CHECKING:
    from kibitz.core.control.workbench import Workbench


class Reloader:
    PAUSE = 0.3
    """Seconds between looks at the file."""

    def __init__(self, parts: Parts, workbench: "Workbench") -> None:
        self._parts, self._workbench, self._due = parts, workbench, 0.0
        workbench.start(parts.controller)
        parts.notice.say(workbench.greeting)

    def update(self) -> None:
        parts, now = self._parts, self._parts.controller.now()
        if now < self._due:
            return
        self._due = now + self.PAUSE / 2
        if not self._workbench.was_saved():
            return
        # They hold the old game, or the old log, and would hide the news.
        parts.let_go()
        parts.dialogs.clear()
        if parts.loaded_upkeep:
            parts.loaded_upkeep.close()
            parts.loaded_upkeep = None
        try:
            parts.notice.say(self._workbench.reload(parts.controller))
        except KibitzError as error:
            parts.notice.say(_("{why} The last version plays on.", why=error), stay=True)
