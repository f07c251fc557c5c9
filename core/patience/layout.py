"""How any solitaire looks, and what a click or a drag on it means."""

from collections.abc import Callable, Iterable, Iterator

from kibitz.core import game
from kibitz.core import scene as drawn
from kibitz.core.cards import HIDDEN
from kibitz.core.game import Move, Refused
from kibitz.core.patience.board import Board
from kibitz.core.patience.piles import Pile, Role
from kibitz.core.patience.rules import HOME, Patience
from kibitz.core.scene import CARD_HEIGHT, Box, Button, Click, Command, Drop, Label, Lift, Point

Extras = Callable[[Board], Iterable[Label | Button | drawn.Frame]]

_MARGIN, _GAP, _CAPTION = 0.2, 0.14, 0.2
_COLUMN_ROOM = 3.2
_STEPS = {"down": (0, 0.33), "left": (-0.25, 0), "first": (0.22, 0), None: (0, 0)}


def place(at: Point) -> Point:
    """Where a column and row of the grid lie in the scene."""
    return _MARGIN + at[0] * (1 + _GAP), _MARGIN + _CAPTION + at[1] * (CARD_HEIGHT + _GAP)


def box(at: Point, width: float = 1, height: float = 0.42) -> Box:
    """A box for a button, at a column and row of the grid."""
    return (*place(at), width, height)


class Layout(game.Layout[Board]):
    """A click sends a card to its best place. A right click sends it home, or else undoes."""

    def __init__(self, rules: Patience, extras: Extras, right_click_undoes: bool) -> None:
        self.rules, self._extras, self._undoes = rules, extras, right_click_undoes

    def scene(self, view: Board) -> drawn.Scene:
        piles = self.rules.piles.values()
        furniture = [*self._captions(view), *self._extras(view)]
        corners = [_far_corner(pile) for pile in piles]
        corners += [
            (i.box[0] + i.box[2], i.box[1] + i.box[3]) for i in furniture if isinstance(i, Button)
        ]
        width, height = (max(edges) + _MARGIN for edges in zip(*corners, strict=True))
        if loose := [action for action in self.rules.actions.values() if not action.pile]:
            furniture += [
                Button(a.name.capitalize(), (_MARGIN + 1.6 * n, height, 1.45, 0.42), a.name, a.text)
                for n, a in enumerate(loose)
            ]
            height += 0.42 + _MARGIN
        return drawn.Scene((width, height), (*(self._pile(view, p) for p in piles), *furniture))

    def interpret(self, view: Board, gesture: drawn.Gesture) -> drawn.Action | None:
        match gesture:
            case Click(right=True, shift=shift) if self._undoes:
                return Command.REDO if shift else Command.UNDO
            case Click(name, right=False) if tap := self._tap(view, name):
                return tap
            case Click(name, index) if view.piles.get(name):
                if gesture.right or gesture.double:
                    return self.rules.notate(view, name, len(view.piles[name]) - 1, HOME)
                return self._best(view, name, index) if index >= 0 else None
            case Lift(name, index) if self.rules.any_card and not self._tap(view, name):
                return None if view.piles[name][index].face_up else f"turn {name}.{index + 1}"
            case Drop(name, index, target) if target != name:
                if self.rules.piles[name].role is Role.STOCK:
                    return self._tap(view, name) if target == "waste" else None
                return self.rules.notate(view, name, index, target)
        return None

    def spots(self, view: Board, move: Move) -> drawn.Spots:
        if action := self.rules.actions.get(move):
            return drawn.Spots(action.text, action.pile or None)
        found = self.rules.read(view, move)
        if isinstance(found, str):
            return drawn.Spots(move)
        card, top = view.piles[found.source][found.start], view.top(found.target)
        if found.target in self.rules.home:
            where = "home"
        else:
            where = f"onto the {top.label}" if top else f"to {self.rules.piles[found.target].title}"
        return drawn.Spots(
            f"Move the {card.label} {where}", found.source, found.start, found.target
        )

    def _tap(self, view: Board, name: str) -> Move | None:
        """The action that a click on this pile makes; the first, if none is ready."""
        actions = [a for a in self.rules.actions.values() if name and a.pile == name]
        ready = [a for a in actions if a.ready.test((), name, view)]
        return (ready or actions)[0].name if actions else None

    def _best(self, view: Board, name: str, index: int) -> Move:
        """Home if it can go; else onto other cards, into a space, or to a cell, rightwards."""
        card, names = view.piles[name][index], list(self.rules.piles)
        if self.rules.any_card and not card.face_up:
            return f"turn {name}.{index + 1}"
        if reason := self.rules.lift_refusal(view, name, index):
            raise Refused(reason)

        def merit(target: str) -> tuple[bool, bool, bool, bool, int]:
            pile, top = self.rules.piles[target], view.top(target)
            return (
                not (pile.accept and pile.accept.test(view.piles[name][index:], target, view)),
                pile.role is not Role.FOUNDATION,
                pile.role is Role.CELL,
                top is None,
                (names.index(target) - names.index(name)) % len(names),
            )

        targets = [t.target for t in self.rules.transfers(view) if t[:2] == (name, index)]
        if not targets:
            raise Refused(f"The {card.label} has nowhere to go.")
        return self.rules.notate(view, name, index, min(targets, key=merit))

    def _pile(self, view: Board, pile: Pile) -> drawn.Pile:
        cards, tap = view.piles[pile.name], self._tap(view, pile.name)
        top = len(cards) - 1
        lifts = free = tuple(self.rules.lifts(view, pile.name))
        if tap:
            lifts = free = (top,) if cards and "waste" in view.piles else ()
        elif self.rules.any_card:
            lifts = tuple(range(len(cards)))
        ready = tap and self.rules.refusal(view, tap) is None
        spreads = {"batch": range(view.batch + 1, len(cards)), "first": range(1, 2)}
        return drawn.Pile(
            pile.name,
            place(pile.at),
            tuple([card if card.face_up else HIDDEN for card in cards]),
            title=pile.title,
            tip=self._tip(view, pile, tap),
            step=_STEPS.get(pile.fan, (0.25, 0)),
            spread=spreads.get(pile.fan or ""),
            reach=pile.reach,
            thick=pile.role is Role.STOCK,
            mark=("↻" if ready else "×") if tap else pile.mark,
            lifts=lifts,
            alone=tuple(index for index in lifts if index not in free),
            zone=self._zone(pile),
            use="tap" if tap else "top",
        )

    def _tip(self, view: Board, pile: Pile, tap: Move | None) -> str:
        if tap:
            text = self.rules.actions[tap].text
            return self.rules.refusal(view, tap) or f"Click to {text[:1].lower()}{text[1:]}."
        can_move = "Drag or click to move." if pile.lift and view.piles[pile.name] else ""
        return f"{can_move} {pile.accept.text if pile.accept else ''}".strip()

    def _zone(self, pile: Pile) -> Box | None:
        """A column owns its strip of the table; foundations own the gaps between them."""
        x, y = place(pile.at)
        if pile.fan == "down":
            return x - _GAP / 2, y, 1 + _GAP, CARD_HEIGHT + (pile.reach or 100)
        if pile.role is Role.FOUNDATION:
            return x - _GAP, y - _GAP, 1 + 2 * _GAP, CARD_HEIGHT + 2 * _GAP
        return None

    def _captions(self, view: Board) -> Iterator[Label]:
        for pile in self.rules.piles.values():
            if pile.caption:
                x, y = place(pile.at)
                yield Label(pile.caption(view), (x + 0.5, y - _CAPTION), size=0.19)


def _far_corner(pile: Pile) -> Point:
    """The right and bottom of the room that a pile needs."""
    x, y = place(pile.at)
    across = {"right": pile.reach or 1.0, "batch": 0.5 * (pile.reach is not None), "first": 0.22}
    below = (pile.reach or _COLUMN_ROOM) if pile.fan == "down" else 0
    return x + 1 + across.get(pile.fan or "", 0), y + CARD_HEIGHT + below
