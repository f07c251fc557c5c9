"""Draws a scene, with its cards in motion and whatever is lit up or held."""

from collections.abc import Callable
from itertools import zip_longest

from msgspec import Struct

from kibitz.core.options import Options
from kibitz.core.scene import Button, Frame, Label, Pile, Portrait, Scene
from kibitz.frontends.desktop import settings
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.table.animation import Animation
from kibitz.frontends.desktop.table.geometry import Geometry, Held, Spot
from kibitz.frontends.desktop.table.speech import Speech
from kibitz.frontends.desktop.ui.canvas import ALIGN, Layer
from kibitz.frontends.desktop.ui.colours import BLACK, WHITE, Colour, colour, faded, ink_on, mix
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface

_DIMMED = (0.68, 0.7, 0.7, 1)
_PROMPT = 40

Light = tuple[Spot, Colour]


class Marks(Struct):
    """What is shown on top of the scene."""

    held: Held = {}
    lit: list[Light] = []
    turn: int | None = None
    prompt: bool = True
    """Off while a notice has its place."""
    button: Callable[[Button, Rect], object] = lambda button, box: None


class Drawing:
    def __init__(self, assets: Assets) -> None:
        self.deck, self.album = assets.cards, assets.pictures
        self.motion, self.speech = Animation(), Speech(assets)
        self.geometry = Geometry(Scene((1, 1), ()), Rect(0, 0, 1000, 600), 1)
        self._fit = (self.geometry.area, 1.0, True)
        self._strip, self._piles = self.geometry.area, Layer()

    def fit(self, area: Rect, scale: float, look: Options, *, prompts: bool) -> None:
        """A strip is kept for prompts and notices, so that they cover no card.

        A game with `prompts` has seats and scores on the table, so its cards keep to their places.
        """
        self._strip, area = area.cut_bottom(_PROMPT)
        if (fit := (area, scale, prompts or look["scale_cards"])) != self._fit:
            self._fit = fit
            old, self.geometry = self.geometry, Geometry(self.geometry.scene, *self._fit)
            self.motion.refit(old, self.geometry)

    def show(self, scene: Scene, now: float, speed: int, held: Held, *, deal: bool = False) -> None:
        old, self.geometry = self.geometry, Geometry(scene, *self._fit)
        if deal:
            self.motion.deal(self.geometry, now, settings.flight(speed))
        else:
            self.motion.change(old, self.geometry, held, now, settings.flight(speed))

    def ground(self, ui: Surface, box: Rect, look: Options) -> None:
        table, felt = colour(look["colour"]), self.geometry.scene.felt
        ui.fill(box, colour(look["background"]) if felt else table)
        if felt:
            edge, radius = self.geometry.rect(felt), self.geometry.unit * 0.3
            ui.fill(edge, table, radius)
            ui.outline(edge, mix(table, BLACK, 0.4), radius, 2)
        ui.picture(self.album.vignette, box, faded(BLACK, 0.3))

    def draw(self, ui: Surface, look: Options, marks: Marks) -> None:
        geometry, ink = self.geometry, ink_on(colour(look["colour"]))
        self.deck.want(ui, look["pack"], look["back"], geometry.card)
        self.motion.land(ui.now)
        self.speech.update(ui.now)
        items = geometry.scene.items
        for item in items:
            if isinstance(item, Frame):
                self._frame(ui, item, ink)
        at_rest = self.deck.ready and not (self.motion.flights or marks.held or marks.lit)
        appearance = geometry, ink, look["pack"], look["back"]
        self._piles.draw(ui, appearance if at_rest else None, lambda: self._lay(ui, ink, marks))
        for item in items:
            if isinstance(item, Label):
                self._label(ui, item, ink)
            elif isinstance(item, Portrait):
                self.speech.face(ui, item, geometry.rect(item.box), marks.turn)
            elif isinstance(item, Button):
                marks.button(item, geometry.rect(item.box))
        for spot, glow in marks.lit:
            if spot.pile in geometry.piles and geometry.piles[spot.pile].use != "each":
                self._glow(ui, geometry.run(spot), glow)
        if marks.prompt:
            ink = ink_on(colour(look["background" if geometry.scene.felt else "colour"]))
            ui.text(geometry.scene.prompt, self._strip.moved(0, -2), ink, 17, "centre", bold=True)
        self._aloft(ui, marks)
        for item in items:
            if isinstance(item, Portrait):
                self.speech.bubble(ui, geometry, item)

    def _glow(self, ui: Surface, box: Rect, glow: Colour) -> None:
        radius, width = self.geometry.card * 0.06, max(3, self.geometry.card * 0.035)
        ui.fill(box, faded(glow, 0.2), radius)
        # A dark edge sets it off from a pale table.
        ui.outline(box.inset(-width), faded(BLACK, 0.55), radius + width, 2)
        ui.outline(box.inset(1 - width), glow, radius + width - 1, width)

    def _frame(self, ui: Surface, frame: Frame, ink: Colour) -> None:
        box, radius = self.geometry.rect(frame.box), self.geometry.unit * 0.12
        if frame.colour:
            ui.outline(box, colour(frame.colour), radius, max(2, self.geometry.unit * 0.035))
        else:
            ui.fill(box, faded(BLACK if ink == WHITE else WHITE, 0.2), radius)

    def _label(self, ui: Surface, label: Label, ink: Colour) -> None:
        unit = self.geometry.unit
        (x, y), width = self.geometry.point(label.at), (label.width or 50) * unit
        box = Rect(x - width * ALIGN[label.align], y, width, 0)
        ui.text(label.text, box, ink, label.size * unit, label.align, label.bold)

    def _lay(self, ui: Surface, ink: Colour, marks: Marks) -> None:
        for pile in self.geometry.piles.values():
            place(ui, self.geometry, pile, ink)
        for pile in self.geometry.piles.values():
            self._pile(ui, pile, marks)

    def _pile(self, ui: Surface, pile: Pile, marks: Marks) -> None:
        flights = self.motion.flights
        lying = dict(enumerate(zip(pile.cards, self.geometry.cards[pile.name], strict=True)))
        for spot, flight in flights.items():
            if spot.pile == pile.name and flight.aloft:
                del lying[spot.card]
            elif spot.pile == pile.name:
                lying[spot.card] = flight.at(*lying[spot.card], ui.now)
        for spot in marks.held:
            if spot.pile == pile.name:
                lying.pop(spot.card, None)
        if not (boxes := [box for _, box in lying.values()]):
            return
        base = boxes[0] if pile.thick else boxes[0].union(boxes[-1])
        ui.shadow(base.inset(1), self.geometry.card * 0.035, 0.4)
        for (n, (card, box)), above in zip_longest(lying.items(), boxes[1:]):
            if box != above:
                tint = _DIMMED if n in pile.dimmed else WHITE
                self.deck.draw(ui, card, box, tint, exact=(pile.name, n) not in flights)
            if pile.use == "each":
                for spot, glow in marks.lit:
                    if spot == (pile.name, n):
                        self._glow(ui, box, glow)

    def _aloft(self, ui: Surface, marks: Marks) -> None:
        geometry, flights = self.geometry, self.motion.flights
        if flights:
            ui.again()
        aloft = [spot for spot in flights if flights[spot].aloft and spot not in marks.held]
        waiting = [spot for spot in aloft if flights[spot].start > ui.now]
        last = None
        for spot in [*reversed(waiting), *(spot for spot in aloft if spot not in waiting)]:
            card = geometry.piles[spot.pile].cards[spot.card]
            shown = flights[spot].at(card, geometry.cards[spot.pile][spot.card], ui.now)
            if shown != last:
                self.deck.draw(ui, *shown)
            last = shown
        if boxes := list(marks.held.values()):
            ui.shadow(boxes[0].union(boxes[-1]), geometry.card * 0.1, 0.45)
        for spot, box in marks.held.items():
            self.deck.draw(ui, geometry.piles[spot.pile].cards[spot.card], box)


def place(ui: Surface, geometry: Geometry, pile: Pile, ink: Colour) -> None:
    """The outline and mark that show when a pile is empty."""
    if pile.mark is not None:
        box = geometry.places[pile.name].inset(0.5)
        ui.fill(box, faded(BLACK, 0.12), box.w * 0.06)
        ui.outline(box, faded(ink, 0.3), box.w * 0.06, max(1, box.w * 0.018))
        size = box.w * (0.5 if len(pile.mark) < 3 else 0.2)
        ui.text(pile.mark, box, faded(ink, 0.45), size, "centre")
