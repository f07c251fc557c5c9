"""Turns presses, drags and releases into gestures."""

import math
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from kibitz.core.scene import Action, Click, Drop, Gesture, Hold, Lift
from kibitz.frontends.desktop.table.drawing import Drawing
from kibitz.frontends.desktop.table.geometry import Held, Spot
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Press

_DOUBLE, _QUICK, _FULL_HOLD = 0.35, 0.25, 2.5
_SLIP, _WOBBLE = 4, 14
"""How far the pointer may move before a press is a drag; and a quick drag still a click."""


class Receiver(Protocol):
    def act(self, action: Action) -> None: ...

    def gesture(self, gesture: Gesture) -> bool:
        """Acts on it, and says whether that changed the game."""

    def landing(self, drop: Drop) -> str | None:
        """The pile that the cards would go to, if the drop is legal."""

    def put_back(self, held: Held) -> None:
        """Cards that were in the hand go to wherever the game now has them."""


class _Pressed(Struct):
    spot: Spot
    at: Point
    when: float
    shift: bool = False


class Pointer:
    """Cards are dragged, or else marked by a click or a key until they are placed."""

    def __init__(self, drawing: Drawing, receiver: Receiver, now: Callable[[], float]) -> None:
        self._drawing, self._receiver, self._now = drawing, receiver, now
        self.lifted: Spot | None = None
        self.targets: list[str] = []
        self._pressed: _Pressed | None = None
        self._offset: Point | None = None
        self._clicked: tuple[_Pressed, bool] | None = None
        """The last click, and whether it made a move."""

    @property
    def marked(self) -> bool:
        return self.lifted is not None and self._offset is None

    @property
    def held(self) -> Held:
        """The cards being dragged, and where they are."""
        if not (self.lifted and self._offset):
            return {}
        name, first = self.lifted
        boxes, pile = self._drawing.geometry.cards[name], self._drawing.geometry.piles[name]
        last = first if pile.use == "each" or first in pile.alone else len(boxes) - 1
        return {Spot(name, n): boxes[n].moved(*self._offset) for n in range(first, last + 1)}

    @property
    def depth(self) -> tuple[str, float] | None:
        """The pile that is being held down, and how deep that has got."""
        pile = self._pressed and self._drawing.geometry.piles.get(self._pressed.spot.pile)
        if self._pressed and pile and pile.use == "hold":
            return pile.name, min(1, (self._now() - self._pressed.when) / _FULL_HOLD)
        return None

    def empty(self) -> Held:
        """Lets go of everything, and says where the dragged cards were."""
        held = self.held
        self.lifted, self.targets, self._pressed, self._offset = None, [], None, None
        return held

    def cancel(self) -> None:
        self._receiver.put_back(self.empty())

    def press(self, press: Press) -> None:
        spot = self._drawing.geometry.at(press.at) or Spot("")
        if press.right and self.lifted:
            self.cancel()
        elif press.right:
            self._receiver.gesture(Click(*spot, right=True, shift=press.shift))
        else:
            self._pressed = _Pressed(spot, press.at, self._now(), press.shift)

    def hold(self, pile: str) -> None:
        self._pressed = _Pressed(Spot(pile), (0, 0), self._now())

    def drag(self, at: Point) -> None:
        if (pressed := self._pressed) is None or self.depth or self.marked:
            return
        if self.lifted or (math.dist(at, pressed.at) > _SLIP and self.lift(pressed.spot)):
            self._pressed, self._offset = pressed, (at[0] - pressed.at[0], at[1] - pressed.at[1])

    def release(self, at: Point, *, marking: bool = False) -> None:
        """With `marking`, a click picks cards up where it would have moved them."""
        if (pressed := self._pressed) is None:
            return
        if depth := self.depth:
            self._pressed = None
            self._receiver.gesture(Hold(*depth))
            return
        distance, quick = math.dist(at, pressed.at), self._now() - pressed.when < _QUICK
        if distance <= (_WOBBLE if quick or not self.held else 0):
            self._pressed = None
            self._click(pressed, marking)
        elif self.lifted:
            self.drop(self._target(at))
        else:
            self._pressed, target = None, self._drawing.geometry.at(at)
            if target and target.pile == pressed.spot.pile:
                self._click(pressed, marking)
            elif target and pressed.spot.card >= 0:
                # Dragging a card that cannot be lifted earns the reason.
                self._receiver.gesture(Drop(*pressed.spot, target.pile))

    def lift(self, spot: Spot) -> bool:
        """Picks up from this card, or from the nearest one on top of it that can be lifted."""
        pile = self._drawing.geometry.piles.get(spot.pile)
        if not (pile and pile.lifts):
            return False
        index = spot.card if spot.card >= 0 else pile.lifts[-1]
        if pile.use != "each":
            index = next((n for n in pile.lifts if n >= index), -1)
        if index not in pile.lifts:
            return False
        self._receiver.gesture(Lift(pile.name, index))
        piles = self._drawing.geometry.piles
        if pile.name in piles and index < len(piles[pile.name].cards):
            self.lifted = Spot(pile.name, index)
            landings = {self._receiver.landing(Drop(pile.name, index, name)) for name in piles}
            self.targets = [name for name in piles if name in landings]
        return self.lifted is not None

    def drop(self, target: str) -> None:
        # Cards that are let go over their own pile go back, unless that is a move.
        if self.lifted and target and (target != self.lifted.pile or target in self.targets):
            self._receiver.gesture(Drop(*self.lifted, target))
        if self.lifted:
            self.cancel()

    def activate(self, spot: Spot) -> None:
        """A click that takes no time: it marks a card, and a second sends it to its best place."""
        pile = self._drawing.geometry.piles[spot.pile]
        if pile.use == "hold":
            self._receiver.gesture(Hold(pile.name, 0.5))
        elif self.lifted and (self.lifted.pile != pile.name or pile.name in self.targets):
            self.drop(pile.name)
        elif self.lifted == spot or not (pile.use == "top" and self.lift(spot)):
            self.cancel()
            self._receiver.gesture(Click(*spot))

    def _click(self, pressed: _Pressed, marking: bool) -> None:
        spot, pile = pressed.spot, self._drawing.geometry.piles.get(pressed.spot.pile)
        last, moved = self._clicked or (None, False)
        soon = last is not None and pressed.when - last.when < _DOUBLE
        near = last is not None and math.dist(last.at, pressed.at) < _WOBBLE
        double = soon and near and not (pile and pile.use == "tap")
        if double and moved:
            # The first click of the pair has played the card; the second must not play the next.
            self.cancel()
        elif self.marked and not double:
            self.drop(spot.pile)
            moved = True
        elif not double and marking and pile and pile.use == "top" and self.lift(spot):
            moved = False
        else:
            self.cancel()
            moved = self._receiver.gesture(Click(*spot, shift=pressed.shift, double=double))
        self._clicked = None if double else (pressed, moved)

    def _target(self, at: Point) -> str:
        """A legal pile under the pointer or the card; failing that, any pile that is."""
        geometry, card = self._drawing.geometry, next(iter(self.held.values()), Rect(*at, 1, 1))
        pointed = geometry.at(at)
        if pointed and pointed.pile in self.targets:
            return pointed.pile
        area = card.w * card.h
        cover = {name: geometry.zone(name).shared(card) / area for name in geometry.piles}
        if legal := [name for name in self.targets if cover[name] > 0.25]:
            return max(legal, key=cover.__getitem__)
        if pointed:
            return pointed.pile
        best = max(cover, key=cover.__getitem__)
        return best if cover[best] else ""
