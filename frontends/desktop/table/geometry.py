"""Fits a scene into an area of the window, and says what lies at a point."""

from itertools import accumulate
from typing import NamedTuple

from kibitz.core.scene import CARD_HEIGHT, Box, Pile, Scene
from kibitz.frontends.desktop.ui.shapes import Point, Rect

_LAYER, _LAYERS = 0.014, 8
_READABLE = 96
"""The width of a card that is not scaled to fit."""


class Spot(NamedTuple):
    """A card on the table. The index is -1 for a pile's place, or its zone."""

    pile: str
    card: int = -1


Held = dict[Spot, Rect]
"""Cards that are being dragged, and where they are."""


class Geometry:
    """With `shrink` off, places still move together in a small area but the cards overlap."""

    def __init__(self, scene: Scene, area: Rect, scale: float, shrink: bool = True) -> None:
        self.scene, self.area, self.piles = scene, area, scene.piles
        width, height = scene.size
        # Whole pixels keep the cards sharp.
        self.unit = max(1, int(min(area.w / width, area.h / height) * scale)) / scale
        readable = round(_READABLE * max(1, scale)) / scale
        self.card = self.unit if shrink else max(self.unit, readable)
        hangs = any(pile.step[1] and pile.reach is None for pile in self.piles.values())
        above = 0 if hangs else (area.h - height * self.unit) / 2
        self._origin = area.x + (area.w - width * self.unit) / 2, area.y + above
        if self.card > self.unit:
            # Indices are at the top left, so cards to the right and below go on top.
            self.piles = dict(sorted(self.piles.items(), key=lambda item: sum(item[1].at)))
        self.places = {name: self._place(pile) for name, pile in self.piles.items()}
        self.cards = {name: self._spread(pile) for name, pile in self.piles.items()}

    def point(self, at: Point) -> Point:
        return self._origin[0] + at[0] * self.unit, self._origin[1] + at[1] * self.unit

    def rect(self, box: Box) -> Rect:
        return Rect(*self.point(box[:2]), box[2] * self.unit, box[3] * self.unit)

    def top(self, pile: str) -> Rect:
        """The top card, or else the empty place."""
        return self.cards[pile][-1] if self.cards[pile] else self.places[pile]

    def run(self, spot: Spot) -> Rect:
        """What a card and those on it cover; in a hand, what shows of the card."""
        cards, pile = self.cards[spot.pile], self.piles[spot.pile]
        if not 0 <= spot.card < len(cards):
            return self.top(spot.pile)
        box = cards[spot.card]
        if pile.use == "each" or spot.card in pile.alone:
            return box
        return box.union(cards[-1])

    def zone(self, pile: str) -> Rect:
        """Everywhere that counts for a pile."""
        box, zone = self.places[pile].union(self.top(pile)), self.piles[pile].zone
        return box.union(self.rect(zone).overlap(self.area)) if zone else box

    def at(self, point: Point) -> Spot | None:
        for name in reversed(self.piles):
            for index in reversed(range(len(self.cards[name]))):
                if self.cards[name][index].holds(point):
                    return Spot(name, index)
        near = [name for name in self.piles if self.places[name].holds(point)]
        near += [name for name in self.piles if self.zone(name).holds(point)]
        return Spot(near[0]) if near else None

    def _place(self, pile: Pile) -> Rect:
        width = self.card * pile.scale
        return Rect(*self.point(pile.at), width, width * CARD_HEIGHT)

    def _spread(self, pile: Pile) -> list[Rect]:
        place, count = self.places[pile.name], len(pile.cards)
        if pile.thick:
            # The top card stays put, so a pointer that rests on a stock stays on it.
            depths = [place.w * _LAYER * min(_LAYERS, (count - 1 - n) // 4) for n in range(count)]
            return [place.moved(depth, depth) for depth in depths]
        across, down = (length * self.card for length in pile.step)
        if not (across or down) or count < 2:
            return [place] * count
        # Whether the card beneath is face up, for each card that is moved along from it.
        spread = [n for n in range(1, count) if pile.spread is None or n in pile.spread]
        steps = {n: pile.cards[n - 1].face_up for n in spread}
        wide = sum(steps.values())
        tucked = len(steps) - wide
        room = self._room(pile, place, across, down)
        # Face-down cards give way first, since nothing on them has to be read.
        tuck = min(pile.tuck, max(pile.tuck / 3, (room - wide) / max(1, tucked)))
        squeeze = min(1, room / max(0.001, wide + tucked * tuck))
        lengths = {n: squeeze if face_up else tuck * squeeze for n, face_up in steps.items()}
        offsets = accumulate(lengths.get(n, 0) for n in range(count))
        return [place.moved(across * offset, down * offset) for offset in offsets]

    def _room(self, pile: Pile, place: Rect, across: float, down: float) -> float:
        """How many whole steps fit."""
        area = self.area.inset(4)
        if self.card > self.unit:
            place = place._replace(w=place.w * 0.3, h=place.h * 0.25)
        rooms = []
        if pile.reach is not None:
            rooms.append(pile.reach * self.unit / max(abs(across), abs(down)))
        if across:
            rooms.append((area.right - place.right if across > 0 else area.x - place.x) / across)
        if down:
            rooms.append((area.bottom - place.bottom if down > 0 else area.y - place.y) / down)
        return max(0, min(rooms))
