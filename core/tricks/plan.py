"""Where things lie on the table, in card widths: a plan for wide windows and one for tall."""

from dataclasses import dataclass, replace

from kibitz.core.scene import Box, Point

SEATING = {
    2: ("bottom", "across"),
    3: ("bottom", "left", "right"),
    4: ("bottom", "left", "across", "right"),
}
"""Where each seat is, by the number of players."""


@dataclass(frozen=True)
class Place:
    """One seat's part of the table. `text`, `won` and `hand` are measured from the plate."""

    plate: Box
    text: Point
    won: Point
    played: Point
    hand: Point = (0, 0)
    bubble: Point = (0, 0)

    def at(self, offset: Point) -> Point:
        return self.plate[0] + offset[0], self.plate[1] + offset[1]


@dataclass(frozen=True)
class Plan:
    size: Point
    places: dict[str, Place]
    middle: Box
    """Where a card may be dropped to play it."""
    centre: Point
    """The middle of the trick."""
    last: Point
    hand: Box
    pack: Point
    """Of the small pack. The one to cut is larger, and stands higher."""
    sheet: Point

    @property
    def felt(self) -> Box:
        return 0.1, 0.1, self.size[0] - 0.2, self.size[1] - 0.2

    def seats(self, players: int) -> list[Place]:
        return [self.places[name] for name in SEATING[players]]


def _side(left: float, top: float, played: Point) -> Place:
    plate, bubble = (left, top, 2.8, 2.25), (left + 1.2, top - 0.4)
    return Place(plate, (1.28, 0.3), (2.1, 1.3), played, (0.1, 1.3), bubble)


def _across(left: float, top: float, played: Point) -> Place:
    plate, bubble = (left, top, 5.3, 1.3), (left + 0.8, top + 1.7)
    return Place(plate, (1.28, 0.3), (4.6, 0.23), played, (2.85, 0.23), bubble)


def _bottom(left: float, top: float, played: Point) -> Place:
    return Place((left, top, 2.4, 1.3), (0.15, 0.3), (1.7, 0.23), played)


WIDE = Plan(
    size=(11.0, 6.9),
    places={
        "bottom": _bottom(8.3, 5.25, (5.0, 3.4)),
        "left": _side(0.3, 2.35, (3.85, 2.6)),
        "across": _across(2.85, 0.3, (5.0, 1.85)),
        "right": _side(7.9, 2.35, (6.15, 2.6)),
    },
    middle=(3.0, 1.6, 5.0, 3.3),
    centre=(5.5, 3.3),
    last=(8.4, 0.42),
    hand=(0.35, 5.15, 7.75, 1.4),
    pack=(0.4, 5.65),
    sheet=(5.5, 4.35),
)

TALL = Plan(
    size=(7.4, 11.7),
    places={
        "bottom": _bottom(4.7, 10.1, (3.2, 6.65)),
        "left": _side(0.3, 3.3, (2.05, 5.85)),
        "across": replace(_across(1.05, 1.75, (3.2, 5.1)), bubble=(2.6, 1.4)),
        "right": _side(4.3, 3.3, (4.35, 5.85)),
    },
    middle=(1.0, 5.0, 5.4, 3.2),
    centre=(3.7, 6.7),
    last=(4.8, 0.42),
    hand=(0.3, 8.45, 6.8, 1.4),
    pack=(0.4, 10.5),
    sheet=(3.7, 7.7),
)
