"""Animates the difference between two scenes. The game is always already in its new position."""

import math
from collections.abc import Callable

from kibitz.core.cards import HIDDEN, Card
from kibitz.core.scene import CARD_HEIGHT, Point
from kibitz.frontends.desktop.table import shuffling
from kibitz.frontends.desktop.table.flight import Flight
from kibitz.frontends.desktop.table.geometry import Geometry, Held, Spot
from kibitz.frontends.desktop.ui.shapes import Rect


class Animation:
    def __init__(self) -> None:
        self.flights: dict[Spot, Flight] = {}
        self.shuffle: list[shuffling.Leg] = []
        """While this lasts, the cards that it leads up to are not in sight."""
        self.dealt = 0.0
        """When the deal that follows a shuffle is over."""

    @property
    def lands(self) -> float:
        """When the last card will be in its place."""
        return max((flight.start + flight.seconds for flight in self.flights.values()), default=0)

    def land(self, now: float) -> None:
        self.flights = {spot: f for spot, f in self.flights.items() if now < f.start + f.seconds}
        if all(now >= leg.until for leg in self.shuffle):
            self.shuffle = []

    def finish(self, now: float) -> None:
        """Every card is in its place at once."""
        self.flights, self.shuffle, self.dealt = {}, [], now

    def refit(self, old: Geometry, new: Geometry) -> None:
        """Keeps the flights going when the same scene is fitted to another area."""
        zoom, (left, top), (x, y) = new.unit / old.unit, old.point((0, 0)), new.point((0, 0))
        self.shuffle = []
        for spot, flight in self.flights.items():
            box = flight.origin.moved(-left, -top)
            box = Rect(x + box.x * zoom, y + box.y * zoom, box.w * zoom, box.h * zoom)
            self.flights[spot] = flight._replace(origin=box)

    def deal(self, geometry: Geometry, now: float, seconds: float) -> None:
        """Every card flies out from the thickest pile, or else from below the table."""
        self.finish(now)
        thick = [name for name, pile in geometry.piles.items() if pile.thick]
        source = max(thick, key=lambda name: len(geometry.cards[name]), default="")
        area, width = geometry.area, geometry.card
        below = Rect(area.centre[0] - width / 2, area.bottom, width, width * CARD_HEIGHT)
        origin = geometry.top(source) if source else below
        spots = [spot for spot in _spots(geometry) if spot.pile != source]
        gap = 2.5 * seconds / max(12, len(spots))
        self.flights = {
            spot: Flight(origin, HIDDEN, now + n * gap, seconds, aloft=True)
            for n, spot in enumerate(sorted(spots, key=lambda spot: spot.card))
            if seconds
        }

    def shuffle_and_deal(
        self, old: Geometry | None, new: Geometry, at: Point, now: float, seconds: float
    ) -> None:
        """The hands are dealt a card at a time, and what is left of the pack goes last."""
        pack = Rect(*new.point(at), new.card, new.card * CARD_HEIGHT)
        self.shuffle = shuffling.legs(old, pack, now, seconds)
        start = max(leg.until for leg in self.shuffle)
        in_hands = [spot for spot in _spots(new) if any(new.piles[spot.pile].step)]
        in_hands.sort(key=lambda spot: spot.card)
        gap = min(seconds / 5, 5 * seconds / max(1, len(in_hands)))
        turns = {spot: nth for nth, spot in enumerate(in_hands)}
        self.flights = {
            spot: Flight(pack, HIDDEN, start + gap * turns.get(spot, len(turns)), seconds, True)
            for spot in [*in_hands, *_spots(new)]
        }
        self.dealt = self.lands

    def change(self, old: Geometry, new: Geometry, held: Held, now: float, seconds: float) -> None:
        """Cards set off from wherever they are seen to be: in a pile, in the air or in the hand."""
        before, after, flying = _spots(old), _spots(new), self.flights
        if not seconds:
            self.finish(now)
            return
        self.flights = {}
        origins = _match(before, after, lambda a, b: math.dist(_at(old, a), _at(new, b)))
        # The cards of a run share a route, and set off together.
        routes = [(origins[to].pile, to.pile, to.card - origins[to].card) for to in origins]
        queue = list(dict.fromkeys((out, to, shift) for out, to, shift in routes if out != to))
        gap = min(seconds / 5, 6 * seconds / max(1, len(queue)))
        for (to, origin), route in zip(origins.items(), routes, strict=True):
            card, box = before[origin], old.cards[origin.pile][origin.card]
            goal, flight = new.cards[to.pile][to.card], flying.get(origin)
            if flight and box == goal and card is after[to] and origin not in held:
                self.flights[to] = flight
                continue
            if origin in held:
                box = held[origin]
            elif flight:
                box = flight.at(card, box, now)[1].middle(box.w, box.h)
            if box != goal or card is not after[to]:
                delay = gap * queue.index(route) if route in queue else 0
                aloft = route in queue or origin in held or bool(flight and flight.aloft)
                self.flights[to] = Flight(box, card, now + delay, seconds, aloft)


def _spots(geometry: Geometry) -> dict[Spot, Card]:
    piles = geometry.piles.items()
    return {Spot(name, n): card for name, pile in piles for n, card in enumerate(pile.cards)}


def _at(geometry: Geometry, spot: Spot) -> Point:
    return geometry.places[spot.pile].centre


def _match(
    before: dict[Spot, Card], after: dict[Spot, Card], distance: Callable[[Spot, Spot], float]
) -> dict[Spot, Spot]:
    """Where each card came from. Backs have no identity, so for them this is a good guess."""
    origins: dict[Spot, Spot] = {}
    for spot, card in after.items():
        was, beneath = before.get(spot), Spot(spot.pile, spot.card - 1)
        if was and (was is card or HIDDEN in (was, card)) and (not spot.card or beneath in origins):
            origins[spot] = spot
    gone = [spot for spot in before if spot not in origins]
    come = sorted((spot for spot in after if spot not in origins), key=lambda spot: spot.card)
    filled = {spot.pile for spot in come}
    free = sorted(gone, key=lambda spot: -spot.card)
    named = {}
    for spot in come:
        twins = [other for other in free if before[other] is after[spot]]
        if twins and after[spot] is not HIDDEN:
            named[spot] = min(twins, key=lambda other: other.pile != spot.pile)
            free.remove(named[spot])
    # A trick is shown twice once it is taken: face up as the last one, and as backs.
    spare = [*free, *named.values()]
    for spot in come:
        guesses = [o for o in spare if HIDDEN in (before[o], after[spot]) and o.pile != spot.pile]
        guess = min(guesses, key=lambda o: (o.pile in filled, distance(o, spot)), default=None)
        if origin := named.get(spot) or guess:
            origins[spot] = origin
            if spot not in named:
                spare.remove(origin)
    return origins
