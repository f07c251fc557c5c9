"""What a game puts on the table, and what a player can do to it. Data only.

Lengths are in card widths, from the top left of the table; a card is 1 by `CARD_HEIGHT`.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any, Literal

from kibitz.core.cards import Cards

__all__ = ["CARD_HEIGHT", "Box", "Point"]
__all__ += ["Button", "Cue", "Face", "Frame", "Label", "Pile", "Portrait", "Scene", "Spots"]
__all__ += ["Sheet", "SheetRow"]
__all__ += ["Click", "Drop", "Gesture", "Hold", "Lift"]
__all__ += ["Action", "Command", "MenuItem", "Preview", "Repeat"]

CARD_HEIGHT = 1.4

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width, height."""

Face = Callable[[str, bool, bool], str]
"""Draws a square SVG from `(mood, blinking, mouth_open)`.

The moods are `calm`, `thinking`, `pleased` and `put out`.
"""


class Command(Enum):
    """What a gesture, button or menu item can ask of the table, apart from a move."""

    NEW = "new"
    RESTART = "restart"
    UNDO = "undo"
    REDO = "redo"
    HINT = "hint"
    TOUR = "tour"
    """Light up the legal moves, one for each press."""
    SKIP = "skip"
    """Let the other seats play on without pauses."""
    ABANDON = "abandon"
    """End the game and clear the table."""
    OPTIONS = "options"
    """Open the preferences at the game's own options."""
    KEEP_OPTIONS = "keep options"
    """Make the settings now in force those of the next start."""


@dataclass(frozen=True)
class Repeat:
    """Make the move that `next` finds in the view until it finds none, as one step of undo."""

    next: Callable[[Any], str | None]


@dataclass(frozen=True)
class Preview:
    """Show this view in place of the person's until the position changes. Nothing is logged.

    By it a move is put together in steps, such as picking three cards.
    """

    view: Any


Action = str | Repeat | Preview | Command | Mapping[str, Any]
"""A move, several moves, a step towards one, a command, or new values for options."""


@dataclass(frozen=True)
class Pile:
    """A place for cards. Later piles lie over earlier ones."""

    name: str
    at: Point
    cards: Cards = ()
    """`HIDDEN` shows a back."""
    _: KW_ONLY
    title: str = ""
    """What it is called in the status bar and by a screen reader. By default, its `name`."""
    tip: str = ""
    """What can be done here, for the status bar."""
    step: Point = (0, 0)
    """How far each card lies from the one beneath."""
    tuck: float = 0.6
    """The share of a step that a face-down card takes."""
    spread: range | None = None
    """If given, only the cards at these indices lie a step off."""
    reach: float | None = None
    """Steps tighten to add up to no more than this; by default, to stay on the table."""
    scale: float = 1
    thick: bool = False
    """Show by the pile's thickness how many cards it has."""
    mark: str | None = ""
    """Written on the empty place. `None` leaves out its outline too."""
    lifts: tuple[int, ...] = ()
    """The indices, rising, at which a drag may begin."""
    alone: tuple[int, ...] = ()
    """Those of `lifts` whose card comes out by itself, without the cards on it."""
    dimmed: tuple[int, ...] = ()
    zone: Box | None = None
    """Where else a press or a drop counts for this pile."""
    use: Literal["none", "top", "each", "tap", "hold"] = "top"
    """What takes input: nothing; the top card and `lifts`; each card; the pile, however fast it
    is clicked; or the pile, for as long as it is held."""
    ready: bool = False
    """A click on the empty place does something now, so it is drawn as a button."""
    blocked: tuple[int, ...] = ()
    """The face-up cards that cannot be picked up. They are dimmed for players who ask for that."""
    offsets: tuple[Point, ...] | None = None
    """How far each card lies from `at`, where steps will not do. They keep within `zone`."""
    group: str = ""
    """The piles of a group keep their order when the table is mirrored."""
    picked: tuple[int, ...] = ()
    """The cards that the player has chosen for a move in steps. A screen reader says so."""
    symbolic: bool = False
    """Its card only stands for its `title`, as an ace for its suit, and is not read out."""


@dataclass(frozen=True)
class Label:
    """A line of text. `at` is the left, middle or right of the line, at half its height."""

    text: str
    at: Point
    _: KW_ONLY
    size: float = 0.2
    align: Literal["left", "centre", "right"] = "centre"
    width: float | None = None
    """Longer text is shortened to this."""
    bold: bool = False
    colour: str | None = None
    """As `#rrggbb`. By default it stands out from what it lies on."""
    badge: str | None = None
    """The colour of a rounded ground behind it."""


@dataclass(frozen=True)
class Button:
    """A button. It is greyed while its action cannot run."""

    text: str
    box: Box
    action: Action
    tip: str = ""
    _: KW_ONLY
    main: bool = False
    """While its action can run, it is lit, and Enter presses it."""


@dataclass(frozen=True)
class Frame:
    """A rounded rectangle under the cards: an outline in `colour`, or else a plate."""

    box: Box
    colour: str | None = None
    tip: str = ""
    _: KW_ONLY
    fill: str | None = None
    """The plate's colour, if it is more than a shade."""


@dataclass(frozen=True)
class Portrait:
    """A seat's face. The window makes it blink, think on its turn, and speak its cues."""

    seat: int
    box: Box
    face: Face
    bubble: Point
    """The middle of its speech bubble."""
    faded: bool = False
    tip: str = ""


@dataclass(frozen=True)
class SheetRow:
    """A player's line on a score sheet."""

    place: int
    name: str
    cells: tuple[str, ...]
    winner: bool = False


@dataclass(frozen=True)
class Sheet:
    """A score sheet, with its rows in the order of the standings and its totals last."""

    title: str
    heads: tuple[str, ...]
    """One for each of a row's cells."""
    rows: tuple[SheetRow, ...]
    _: KW_ONLY
    note: str = ""
    go_on: str = ""
    """The title of the button that lets the table make its next move."""
    at: Point | None = None
    """Where its middle goes, if not in the middle of the table."""


@dataclass(frozen=True)
class Scene:
    """The whole table, which a frontend scales to fit."""

    size: Point
    items: tuple[Pile | Label | Button | Frame | Portrait, ...]
    _: KW_ONLY
    prompt: str = ""
    """What the player is asked to do now, or how the game ended."""
    felt: Box | None = None
    """If given, the table is only this big, and the background colour shows around it."""
    elastic: bool = False
    """Places may move a little apart or together, and columns lengthen, to suit the window."""
    upright: "Callable[[], Scene] | None" = field(default=None, compare=False, repr=False)
    """The same piles on a narrower table, for a tall window."""
    sheet: Sheet | None = None
    """The table's own next move waits until it has been read. At the end it is the result."""
    dwell: float = 1
    """The table's own next move waits so many times as long as usual."""
    shuffle_at: Point | None = None
    """If given, a shuffle gathers every card here, and they are dealt out from here."""

    @property
    def piles(self) -> dict[str, Pile]:
        return {item.name: item for item in self.items if isinstance(item, Pile)}


@dataclass(frozen=True)
class Cue:
    """A seat reacts to a move. Lines queue, and each is spoken to its end."""

    seat: int
    _: KW_ONLY
    mood: str = "calm"
    text: str = ""
    sound: Path | None = None
    """A WAV file."""


@dataclass(frozen=True)
class Spots:
    """A move in words, and where on the table to point for it."""

    text: str
    source: str | None = None
    index: int = -1
    target: str | None = None
    also: tuple[int, ...] = ()
    """The indices of further cards of the source, for a move that takes several."""


@dataclass(frozen=True)
class MenuItem:
    """An entry in the Game menu. `action` gets the view, and gives `None` to grey the entry."""

    title: str
    action: Callable[[Any], Action | None]
    key: str = ""
    """A shortcut, such as `A` or `Ctrl+G`."""


@dataclass(frozen=True)
class Click:
    """A press and release. `index` is -1 where there is no card; `pile` is empty off the piles."""

    pile: str
    index: int = -1
    _: KW_ONLY
    right: bool = False
    shift: bool = False
    double: bool = False


@dataclass(frozen=True)
class Lift:
    """A drag begins."""

    pile: str
    index: int


@dataclass(frozen=True)
class Drop:
    """The card at `index`, with all that lies on it, is let go over `target`."""

    pile: str
    index: int
    target: str


@dataclass(frozen=True)
class Hold:
    """A pile was held down, to a `depth` between 0 and 1 that grows with the time."""

    pile: str
    depth: float


Gesture = Click | Lift | Drop | Hold
