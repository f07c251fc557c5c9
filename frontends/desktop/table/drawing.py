"""Draws a scene, with its cards in motion and whatever is lit up or held."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import pairwise, zip_longest
from typing import NamedTuple

from msgspec import Struct

from kibitz.core.options import Options
from kibitz.core.scene import Button, Frame, Pile, Portrait, Scene, Sheet
from kibitz.frontends.desktop import settings
from kibitz.frontends.desktop.media.assets import Assets
from kibitz.frontends.desktop.table import labels, lights, shuffling
from kibitz.frontends.desktop.table.animation import Animation
from kibitz.frontends.desktop.table.geometry import Geometry, Held, Spot, card_width
from kibitz.frontends.desktop.table.mirror import mirrored
from kibitz.frontends.desktop.table.speech import Speech
from kibitz.frontends.desktop.ui import lettering, score_sheet
from kibitz.frontends.desktop.ui.canvas import Layer
from kibitz.frontends.desktop.ui.colours import (
    BLACK,
    GOLD,
    WHITE,
    Colour,
    colour,
    faded,
    ink_on,
    mix,
)
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface
from kibitz.frontends.desktop.ui.widgets import Item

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
    found: Collection[Spot] = ()
    """Cards that the player is looking for."""
    gone: Collection[Spot] = ()
    """Cards that a celebration has taken off the table."""
    sheet: Sequence[Item] | None = ()
    """The buttons of the score sheet, if the scene has one. `None` keeps it back."""


class Fit(NamedTuple):
    """Where and how a scene is to be shown."""

    area: Rect
    scale: float = 1
    shrink: bool = True
    left_handed: bool = False

    def geometry(self, scene: Scene) -> Geometry:
        area = self.area
        if scene.upright and area.h > 0.8 * area.w:
            narrow = scene.upright()
            scene = narrow if card_width(narrow, area) > 1.05 * card_width(scene, area) else scene
        scene = mirrored(scene) if self.left_handed else scene
        return Geometry(scene, area, self.scale, self.shrink, _PROMPT)


class Drawing:
    def __init__(self, assets: Assets) -> None:
        self.deck, self.album = assets.cards, assets.pictures
        self.motion, self.speech = Animation(), Speech(assets)
        self.scene = Scene((1, 1), ())
        """As the game gave it. That of the geometry may have been rearranged."""
        self._fit = Fit(Rect(0, 0, 1000, 600))
        self.geometry = self._fit.geometry(self.scene)
        self._strip, self._piles = self.geometry.area, Layer()
        self._labels, self._strong, self._zoom = Layer(), False, 1.0

    def fit(self, area: Rect, scale: float, look: Options, *, prompts: bool) -> None:
        """A strip is kept for prompts and notices, so that they cover no card but a long column's.

        A game with `prompts` has seats and scores on the table, so its cards keep to their places.
        """
        self._strong, self._zoom = look["contrast"], look["text_size"] / 100
        self._strip, area = area.cut_bottom(_PROMPT)
        fit = Fit(area, scale, prompts or look["scale_cards"], look["left_handed"])
        if fit != self._fit:
            self._fit = fit
            old, self.geometry = self.geometry, fit.geometry(self.scene)
            self.motion.refit(old, self.geometry)

    def show(
        self,
        scene: Scene,
        now: float,
        speed: int,
        held: Held,
        *,
        deal: bool = False,
        shuffled: bool = False,
    ) -> None:
        """It may be the `deal` of a new game, or follow a move that `shuffled`."""
        old, self.geometry, self.scene = self.geometry, self._fit.geometry(scene), scene
        new, seconds = self.geometry, settings.flight(speed)
        if (deal or shuffled) and seconds and (at := new.scene.shuffle_at):
            self.motion.shuffle_and_deal(None if deal else old, new, at, now, seconds)
        elif deal:
            self.motion.deal(new, now, seconds)
        else:
            self.motion.change(old, new, held, now, seconds)

    def ground(self, ui: Surface, box: Rect, look: Options) -> None:
        table, felt = colour(look["colour"]), self.geometry.scene.felt
        ui.fill(box, colour(look["background"]) if felt else table)
        if self._strong:
            return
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
                labels.plate(ui, geometry, item, ink, strong=self._strong)
        is_marked = marks.held or marks.lit or marks.found or marks.gone
        at_rest = self.deck.ready and not (self.motion.flights or is_marked)
        appearance = geometry, look, self.deck.wanted
        lay = partial(self._lay, ui, ink, marks, dim=look["dim"])
        self._piles.draw(ui, appearance if at_rest else None, lay)
        self._labels.draw(ui, appearance, partial(self._write, ui, ink))
        for item in items:
            if isinstance(item, Portrait):
                self.speech.face(ui, item, geometry.rect(item.box), marks.turn)
            elif isinstance(item, Button) and ui.now >= self.motion.dealt:
                marks.button(item, geometry.rect(item.box))
        for spot, glow in marks.lit:
            if spot.pile in geometry.piles and geometry.piles[spot.pile].use != "each":
                self._glow(ui, geometry.run(spot), glow)
        if marks.prompt and ui.now >= self.motion.dealt:
            ink = ink_on(colour(look["background" if geometry.scene.felt else "colour"]))
            self._prompt(ui, geometry.scene.prompt, ink)
        self._aloft(ui, marks)
        if geometry.scene.sheet and marks.sheet is not None and not self.motion.flights:
            self._sheet(ui, geometry.scene.sheet, marks.sheet)
        for item in items:
            if isinstance(item, Portrait):
                self.speech.bubble(ui, geometry, item)

    def button_size(self, ui: Surface, text: str, box: Rect) -> float:
        """That of the text on one of the scene's buttons."""
        size = min(box.h * 0.55, self.geometry.unit * 0.22) * self._zoom
        return labels.fitted(ui, text, min(size, box.h * 0.75), box.w - 8, bold=True)

    def _write(self, ui: Surface, ink: Colour) -> None:
        for setting in labels.arrange(ui, self.geometry, self._zoom):
            labels.draw(ui, self.geometry, setting, ink, strong=self._strong)

    def _prompt(self, ui: Surface, text: str, ink: Colour) -> None:
        """A long one takes two lines."""
        strip, lines, size = self._strip.moved(0, -2).inset(8, 0), [text], 17.0
        if ui.width(text, 15, bold=True) > strip.w:
            words = text.split(" ")
            cuts = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(len(words)))
            lines, size = min(cuts, key=lambda halves: max(map(len, halves))), 15
        size = min(labels.fitted(ui, line, size, strip.w, bold=True) for line in lines)
        for line in lines:
            row, strip = strip.cut_top(_PROMPT / len(lines))
            ui.text(line, row, ink, size, "centre", bold=True)

    def _sheet(self, ui: Surface, sheet: Sheet, buttons: Sequence[Item]) -> None:
        geometry = self.geometry
        middle = geometry.point(sheet.at) if sheet.at else geometry.area.centre
        score_sheet.draw(ui, geometry.area, middle, sheet, max(14, geometry.unit * 0.18), buttons)

    def _glow(self, ui: Surface, box: Rect, glow: Colour) -> None:
        lights.glow(ui, box, glow, self.geometry.card, strong=self._strong)

    def _lay(self, ui: Surface, ink: Colour, marks: Marks, *, dim: bool) -> None:
        for pile in self.geometry.piles.values():
            place(ui, self.geometry, pile, ink, strong=self._strong)
        for pile in self.geometry.piles.values():
            self._pile(ui, pile, marks, pile.dimmed + pile.blocked if dim else pile.dimmed)

    def _pile(self, ui: Surface, pile: Pile, marks: Marks, dimmed: Collection[int]) -> None:
        flights = self.motion.flights
        lying = dict(enumerate(zip(pile.cards, self.geometry.cards[pile.name], strict=True)))
        for spot, flight in flights.items():
            if spot.pile == pile.name and flight.aloft:
                del lying[spot.card]
            elif spot.pile == pile.name:
                lying[spot.card] = flight.at(*lying[spot.card], ui.now)
        for spot in [*marks.held, *marks.gone]:
            if spot.pile == pile.name:
                lying.pop(spot.card, None)
        if not (boxes := [box for _, box in lying.values()]):
            return
        # A pile that lies in several rows casts the shadow of the lowest.
        lowest = max(box.y for box in boxes)
        row = [box for box in boxes if not pile.offsets or box.y == lowest]
        base = row[0] if pile.thick else row[0].union(row[-1])
        ui.shadow(base.inset(1), self.geometry.card * 0.035, 0.4)
        for (n, (card, box)), above in zip_longest(lying.items(), boxes[1:]):
            if box != above:
                is_found = (pile.name, n) in marks.found
                tint = _DIMMED if n in dimmed and not is_found else WHITE
                self.deck.draw(ui, card, box, tint, exact=(pile.name, n) not in flights)
                if is_found:
                    ui.fill(box, faded(GOLD, 0.3), box.w * 0.06)
                    self._glow(ui, box, GOLD)
            if pile.use == "each":
                for spot, glow in marks.lit:
                    if spot == (pile.name, n):
                        self._glow(ui, box, glow)

    def _aloft(self, ui: Surface, marks: Marks) -> None:
        geometry, flights = self.geometry, self.motion.flights
        if flights:
            ui.again()
        if self.motion.shuffle:
            for card, box in shuffling.showing(self.motion.shuffle, ui.now):
                self.deck.draw(ui, card, box)
            return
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


def place(
    ui: Surface, geometry: Geometry, pile: Pile, ink: Colour, *, strong: bool = False
) -> None:
    """The outline and mark that show when a pile is empty."""
    if pile.mark is not None:
        box = geometry.places[pile.name].inset(0.5)
        mark, clear = lettering.rank(pile.mark, lettering.court_letters()), strong or pile.ready
        radius, line = box.w * 0.06, max(2, box.w * 0.035) if strong else max(1, box.w * 0.018)
        size = box.w * (0.5 if len(mark) < 3 else 0.28 if strong else 0.2)
        size = labels.fitted(ui, mark, size, box.w * 0.9, bold=clear)
        ui.fill(box, faded(ink, 0.14) if pile.ready else faded(BLACK, 0.12), radius)
        ui.outline(box, ink if strong else faded(ink, 0.75 if pile.ready else 0.3), radius, line)
        if pile.ready:
            ring, box = box.cut_top(box.h * 0.68)
            _circling_arrow(ui, ring.middle(box.w / 2, box.w / 2).moved(0, box.w * 0.08), ink)
            box = box.moved(0, -box.w * 0.06)
        ui.text(mark, box, ink if clear else faded(ink, 0.45), size, "centre", clear)


def _circling_arrow(ui: Surface, box: Rect, ink: Colour) -> None:
    """Clockwise from the right, round to the top."""
    (x, y), radius, width = box.centre, box.w / 2, box.w * 0.11
    angles = [math.radians(degrees) for degrees in range(0, 301, 15)]
    points = [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
    for start, end in pairwise(points):
        ui.line(start, end, ink, width)
    tip_x, tip_y = points[-1]
    ui.line(points[-1], (tip_x - radius * 0.25, tip_y - radius * 0.5), ink, width)
    ui.line(points[-1], (tip_x - radius * 0.52, tip_y + radius * 0.2), ink, width)
