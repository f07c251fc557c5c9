"""The notice at the foot of the table, for those who do not see it or cannot point at it."""

from collections import deque
from collections.abc import Callable, Sequence

from kibitz.core.text import _
from kibitz.frontends.desktop.dialogs.dialog import Message
from kibitz.frontends.desktop.ui.notice import Notice
from kibitz.frontends.desktop.ui.widgets import Item

KEY = "F6"
_KEPT = 5


class HeardNotice(Notice):
    """It keeps what it says, since several things may be said between two frames."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._unheard: deque[str] = deque(maxlen=_KEPT)
        self.last = ""
        super().__init__(now)

    def say(
        self, text: str, offers: Sequence[Item] = (), *, stay: bool = False, lasts: bool = False
    ) -> None:
        super().say(text, offers, stay=stay, lasts=lasts)
        self.last = text or self.last
        if text and offers:
            titles = ", ".join(item.title for item in offers)
            text += " " + _("{key} offers: {choices}.", key=KEY, choices=titles)
        if text:
            self._unheard.append(text)

    def read_out(self, text: str) -> None:
        """What was on offer stays so, since the player may be making up their mind."""
        super().say(text, self._offers)
        self.last = text
        self._unheard.append(text)

    def take_unheard(self) -> list[str]:
        texts = list(self._unheard)
        self._unheard.clear()
        return texts

    def as_dialog(self) -> Message:
        return _LastMessage(self.text or self.last, self._offers)


class _LastMessage(Message):
    def __init__(self, text: str, offers: Sequence[Item]) -> None:
        super().__init__(_("Last Message"), text)
        self._offers = offers

    def buttons(self) -> Sequence[Item]:
        return [*map(self.closed_by, self._offers), Item("close", _("Close"), self.close)]
