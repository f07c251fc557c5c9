"""A message at the foot of the table, which never takes the place of a move."""

import math
from collections.abc import Callable, Sequence
from functools import reduce

from kibitz.core.text import _
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import CHROME, WHITE, faded
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import Item


class Notice:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self.box = now, Rect(0, 0, 0, 0)
        self.clear()

    def clear(self) -> None:
        self._lasting: tuple[str, Sequence[Item]] = "", ()
        self.say("")

    def say(
        self, text: str, offers: Sequence[Item] = (), *, stay: bool = False, lasts: bool = False
    ) -> None:
        """It stays for as long as it takes to read; with offers or `stay`, until the next.

        One that `lasts` comes back whenever nothing else is being said, until it is cleared.
        """
        if lasts:
            self._lasting = text, offers
        self.text, self._offers = (text, offers) if text else self._lasting
        self._until = math.inf if self._offers or stay else self._now() + 3 + len(text) / 18

    def _dismiss(self) -> None:
        if self.text == self._lasting[0]:
            self.clear()
        self.say("")

    def draw(self, ui: Surface, area: Rect) -> None:
        if self.text and ui.now >= self._until:
            self.say("")
            ui.again()
        if not self.text:
            return
        ui.again(self._until - ui.now)
        dismiss = Item("dismiss", _("Dismiss"), self._dismiss)
        offers = [*self._offers, dismiss] if self._offers else []
        widths = {item.id: ui.width(item.title, bold=True) + 22 for item in offers}
        room, beside = min(1100, area.w - 48), sum(width + 6 for width in widths.values())
        # Offers that would crowd the words go below them.
        are_below = beside > room * 0.55
        lines = ui.wrap(self.text, room if are_below else room - beside, 16)
        words = Rect(0, 0, max(ui.width(line, 16) for line in lines) + 2, 22 * len(lines))
        row = Rect(words.right + 14, words.h / 2 - 13, beside, 26)
        if are_below:
            row = Rect(0, words.bottom + 6, room, 26)
        places = widgets.flow(row, {name: (width, row.h) for name, width in widths.items()})
        whole = reduce(Rect.union, places.values(), words).inset(-16, -5 if are_below else -3)
        whole = whole.union(words.inset(-16, -5))
        box = self.box = area.inset(0, 3).cut_bottom(whole.h)[0].middle(whole.w, whole.h)
        ui.shadow(box, 6)
        ui.fill(box, CHROME, 10)
        ui.outline(box, faded(WHITE, 0.25), 10)
        x, y = box.x - whole.x, box.y - whole.y
        for n, line in enumerate(lines):
            ui.text(line, Rect(x, y + 22 * n, min(room, words.w), 22), WHITE, 16)
        for item in offers:
            widgets.button(ui, item, places[item.id].moved(x, y), "bar")
