"""What a replay and the findings of its review ask of each other."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from kibitz.core.control.past import Moment, PastGame
from kibitz.core.play.state import Play, Step
from kibitz.frontends.desktop.table.drawing import Light
from kibitz.frontends.desktop.ui.colours import Colour
from kibitz.frontends.desktop.ui.shapes import Rect
from kibitz.frontends.desktop.ui.surface import Surface


class Pin(NamedTuple):
    """A mark on the scrubber. A click on it goes there, and playing stops there."""

    id: str
    label: str
    at: int
    ink: Colour
    tip: str


class Viewer(Protocol):
    """The replay."""

    past: PastGame
    at: int
    off_course: bool
    """A line that was not played is shown, in place of the game."""

    @property
    def play(self) -> Play: ...

    def place_of(self, step: Step) -> int: ...

    def go_to(self, at: int) -> None: ...

    def branch(self, line: list[Moment] | None) -> None: ...


class Guide(Protocol):
    """Shows the person round what a review has found."""

    def draw(self, ui: Surface, area: Rect) -> Rect:
        """Draws its strip, and gives the room that is left."""

    def lit(self) -> list[Light]: ...

    def pins(self) -> Sequence[Pin]: ...

    def tip(self) -> str:
        """For the status bar, if the usual keys are not all."""

    def key(self, key: str) -> bool: ...
