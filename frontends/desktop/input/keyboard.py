"""Play by keyboard: a focus that moves over the cards and the table's buttons."""

from kibitz.core.scene import Button, Click, Pile
from kibitz.frontends.desktop.input.pointer import Pointer, Receiver
from kibitz.frontends.desktop.table.drawing import Drawing
from kibitz.frontends.desktop.table.geometry import Spot
from kibitz.frontends.desktop.ui.shapes import Rect

_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}

Stop = Spot | int
"""A card or an empty pile, or a button's place among the scene's buttons."""


def _in_piles(stops: list[Stop], piles: list[str]) -> list[Spot]:
    return [stop for stop in stops if isinstance(stop, Spot) and stop.pile in piles]


class Keyboard:
    def __init__(self, drawing: Drawing, pointer: Pointer, receiver: Receiver) -> None:
        self._drawing, self._pointer, self._receiver = drawing, pointer, receiver
        self._stop: Stop | None = None
        self.visible = False

    @property
    def stop(self) -> Stop | None:
        """Where the focus is. If its card has gone, it is on the nearest in the same pile."""
        stops = self._stops()
        if self._stop in stops:
            return self._stop
        if isinstance(old := self._stop, Spot) and (kin := _in_piles(stops, [old.pile])):
            each = self._drawing.geometry.piles[old.pile].use == "each"
            return min(kin, key=lambda stop: abs(stop.card - old.card)) if each else kin[-1]
        return stops[0] if stops else None

    def can_stop_at(self, spot: Spot) -> bool:
        pile = self._drawing.geometry.piles[spot.pile]
        return self._takes_focus(pile) and spot.card in self._indices(pile)

    def go_to(self, spot: Spot) -> None:
        if self.can_stop_at(spot):
            self._stop, self.visible = spot, True

    def key(self, key: str) -> bool:
        """The first arrow or Tab only shows the focus."""
        if key in ("Space", "Enter"):
            self._use(pick_up=key == "Space")
        elif key in ("Tab", "Shift+Tab"):
            self._stop = self._next(-1 if key == "Shift+Tab" else 1) if self.visible else self.stop
        elif key in _WAYS:
            self._stop = self._towards(*_WAYS[key]) if self.visible else self.stop
        else:
            return False
        self.visible = True
        return True

    def _buttons(self) -> list[Button]:
        return [item for item in self._drawing.geometry.scene.items if isinstance(item, Button)]

    def _stops(self) -> list[Stop]:
        stops: list[Stop] = []
        for pile in self._drawing.geometry.scene.piles.values():
            if self._takes_focus(pile):
                stops += [Spot(pile.name, index) for index in self._indices(pile)]
        return [*stops, *range(len(self._buttons()))]

    def _takes_focus(self, pile: Pile) -> bool:
        return pile.use != "none" or pile.name in self._pointer.targets

    def _indices(self, pile: Pile) -> list[int]:
        if pile.use == "each":
            return [index for index in range(len(pile.cards)) if index not in pile.dimmed]
        top = len(pile.cards) - 1
        if top < 0 and pile.mark is None and pile.name not in self._pointer.targets:
            return []
        return [top] if self._pointer.lifted else sorted({*pile.lifts, top})

    def _box(self, stop: Stop) -> Rect:
        geometry = self._drawing.geometry
        if isinstance(stop, int):
            return geometry.rect(self._buttons()[stop].box)
        if geometry.piles[stop.pile].use == "each":
            return geometry.cards[stop.pile][stop.card]
        return geometry.places[stop.pile]

    def _landings(self) -> list[Stop]:
        """Where the focus arrives from elsewhere: top cards, and all cards of a hand."""
        piles = self._drawing.geometry.piles
        return [
            stop
            for stop in self._stops()
            if isinstance(stop, int)
            or piles[stop.pile].use == "each"
            or stop.card == len(piles[stop.pile].cards) - 1
        ]

    def _next(self, step: int) -> Stop | None:
        """Tab goes through the piles; with cards in hand, through those that take them."""
        here, stops = self.stop, self._landings()
        if here is None:
            return None
        if isinstance(here, Spot) and here not in stops:
            here = _in_piles(stops, [here.pile])[0]
        at = stops.index(here)
        ring = [stops[(at + step * n) % len(stops)] for n in range(1, len(stops) + 1)]
        return (_in_piles(ring, self._pointer.targets) or ring)[0]

    def _towards(self, across: int, down: int) -> Stop | None:
        here, piles = self.stop, self._drawing.geometry.piles
        if here is None:
            return None
        if isinstance(here, Spot) and down and piles[here.pile].use != "each":
            kin = _in_piles(self._stops(), [here.pile])
            if 0 <= (at := kin.index(here) + down) < len(kin):
                return kin[at]
        x, y = self._box(here).centre
        costs = {}
        for stop in self._landings():
            to_x, to_y = self._box(stop).centre
            ahead = (to_x - x) * across + (to_y - y) * down
            if ahead > 1:
                costs[stop] = ahead + 3 * abs((to_x - x) * down + (to_y - y) * across)
        return min(costs, key=costs.__getitem__, default=here)

    def _use(self, *, pick_up: bool) -> None:
        piles, stop = self._drawing.geometry.piles, self.stop
        self._stop = stop
        if held := next((pile for pile in piles.values() if pile.use == "hold"), None):
            self._pointer.hold(held.name)
        elif isinstance(stop, int):
            self._receiver.act(self._buttons()[stop].action)
        elif stop and self._pointer.lifted:
            self._pointer.drop(stop.pile)
        elif stop and not (pick_up and piles[stop.pile].use == "top" and self._pointer.lift(stop)):
            self._receiver.gesture(Click(*stop))
