"""The show before a deal: every card is gathered face down, and the pack is riffled."""

from collections.abc import Iterator
from typing import NamedTuple

from kibitz.core.cards import HIDDEN, Card
from kibitz.frontends.desktop.table.flight import Flight
from kibitz.frontends.desktop.table.geometry import Geometry
from kibitz.frontends.desktop.ui.shapes import Rect

_LEAVES = 12
"""The cards that stand for the pack while it is riffled."""


class Leg(NamedTuple):
    """A card that is in no pile. It shows from `since` to `until`, and flies meanwhile."""

    flight: Flight
    goal: Rect
    since: float
    until: float


def legs(old: Geometry | None, pack: Rect, now: float, seconds: float) -> list[Leg]:
    """`seconds` is the time of one flight."""
    gathering = list(_gather(old, pack, now, seconds)) if old else []
    gathered = max((leg.until for leg in gathering), default=now)
    return [*gathering, *_riffle(pack, gathered, seconds)]


def showing(legs: list[Leg], now: float) -> Iterator[tuple[Card, Rect]]:
    return (leg.flight.at(HIDDEN, leg.goal, now) for leg in legs if leg.since <= now < leg.until)


def _gather(old: Geometry, pack: Rect, now: float, seconds: float) -> Iterator[Leg]:
    """Pile after pile."""
    piles = [pile for pile in old.piles.values() if pile.cards]
    for nth, pile in enumerate(piles):
        start = now + seconds * nth / len(piles)
        # Of the cards in one place, only the top one shows.
        for box, card in dict(zip(old.cards[pile.name], pile.cards, strict=True)).items():
            yield Leg(Flight(box, card, start, seconds, True), pack, now, now + 2 * seconds)


def _riffle(pack: Rect, start: float, seconds: float) -> Iterator[Leg]:
    """The halves part, and fall back together a card at a time."""
    parted, end = start + 0.7 * seconds, start + 2.6 * seconds
    for nth in range(_LEAVES):
        side, rise = (-1, 1)[nth % 2], -0.006 * pack.w * nth
        half, back = pack.moved(side * 0.6 * pack.w, 2 * rise), pack.moved(rise, rise)
        yield Leg(Flight(pack, HIDDEN, start, 0.7 * seconds, True), half, start, parted)
        falls = parted + 1.2 * seconds * nth / _LEAVES
        yield Leg(Flight(half, HIDDEN, falls, 0.6 * seconds, True), back, parted, end)
