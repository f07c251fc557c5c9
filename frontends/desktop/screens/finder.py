"""Lights up the cards of a rank or a suit, among those that are in sight."""

from functools import partial
from itertools import zip_longest

from kibitz.core.cards import RANKS, SIGNS
from kibitz.core.text import _, ngettext
from kibitz.frontends.desktop.table.geometry import Geometry, Spot
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import WHITE
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import Item, Run

_TITLES = {rank: rank.replace("T", "10") for rank in RANKS} | SIGNS
_KEYS = {letter: letter for letter in _TITLES} | {"1": "T"}


def showing(geometry: Geometry, name: str) -> list[int]:
    """The indices of a pile's cards whose faces are in sight."""
    pile, boxes = geometry.piles[name], geometry.cards[name]
    return [
        index
        for index, (card, box, above) in enumerate(zip_longest(pile.cards, boxes, boxes[1:]))
        if card.face_up and (above is None or (box != above and not pile.thick))
    ]


class Finder:
    """A row of buttons in place of the usual ones. A rank and a suit together find one card."""

    def __init__(self) -> None:
        self._rank = self._suit = ""

    def key(self, key: str) -> bool:
        if key in _KEYS:
            self._choose(_KEYS[key])
        # It is the second half of 10.
        return key in _KEYS or key == "0"

    def found(self, geometry: Geometry) -> list[Spot]:
        """A card that another hides is not found, even if the player has seen it."""
        if not (self._rank or self._suit):
            return []
        return [
            Spot(name, index)
            for name, pile in geometry.piles.items()
            for index in showing(geometry, name)
            if self._rank in ("", pile.cards[index][0])
            and self._suit in ("", pile.cards[index].suit)
        ]

    def draw(self, ui: Surface, bar: Rect, count: int, close: Run) -> None:
        place, bar = bar.cut_right(max(64, ui.width(_("Done")) + 20), 10)
        widgets.button(ui, Item("find done", _("Done"), close, keys="Escape"), place, "bar")
        width = min(32, (bar.w - 110) / len(_TITLES) - 3)
        for letter, title in _TITLES.items():
            place, bar = bar.cut_left(width, 12 if letter == RANKS[-1] else 3)
            item = Item(f"find {letter}", title, partial(self._choose, letter))
            widgets.button(ui, item, place, "lit" if letter in (self._rank, self._suit) else "bar")
        ui.label(self.told(count), bar.inset(8, 0), WHITE, 14)

    def told(self, count: int) -> str:
        if not (self._rank or self._suit):
            return _("Which card?")
        return ngettext("{count} in sight", "{count} in sight", count) if count else _("None shows")

    def _choose(self, letter: str) -> None:
        """Choosing it again lets go of it."""
        if letter in SIGNS:
            self._suit = "" if letter == self._suit else letter
        else:
            self._rank = "" if letter == self._rank else letter
