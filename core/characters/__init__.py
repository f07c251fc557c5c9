"""Characters, who may sit in the computer's seats at any game: a face, a level and things to say.

The built-in ones are in `cast`, which is imported only when a game has opponents.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

from kibitz.core.scene import Face

__all__ = ["OCCASIONS", "Character", "Line"]

OCCASIONS = (
    *("clubs", "diamonds", "hearts", "spades"),
    *("trumping", "pouncing", "setback", "scraping", "out", "winning"),
)
"""What a character may remark on: naming a suit as trumps; trumping a trick; landing a blow;
taking one; a narrow escape; being knocked out; and winning."""

LEVELS = range(1, 7)


@dataclass(frozen=True)
class Line:
    """Something to say. It is picked without regard to the speaker's cards."""

    text: str
    sound: Path | None = None
    """A WAV file."""


@dataclass(frozen=True)
class Character:
    """Each game decides how one of this `level` plays, from 1, a beginner, to 6, its best."""

    name: str
    title: str
    face: Face
    _: KW_ONLY
    level: int = 3
    blurb: str = ""
    lines: Mapping[str, Sequence[Line]] = field(default_factory=dict)
    """By occasion. On any other it only pulls a face."""

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise ValueError(f"the level of {self.name!r} must be 1 to 6, not {self.level!r}")
        for occasion, lines in self.lines.items():
            if occasion not in OCCASIONS:
                raise ValueError(f"{occasion!r} is none of the occasions: {', '.join(OCCASIONS)}")
            if not all(isinstance(line, Line) for line in lines):
                raise TypeError(f"the lines of {self.name!r} for {occasion!r} must be Line objects")
