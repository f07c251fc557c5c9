"""What a game brings to the table: rules, a layout, and AI.

`S` is the whole state, hidden cards and all; `V` is what one seat may know of it. Both are
immutable, comparable and picklable. Only `Rules` and a `Solver` ever get an `S`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any, Generic, Literal, Protocol, TypeVar

from kibitz.core.cards import PACK, Card, Cards
from kibitz.core.characters import Character, Line
from kibitz.core.errors import Refused
from kibitz.core.options import Option, Options
from kibitz.core.scene import Action, Cue, Face, Gesture, MenuItem, Scene, Spots

__all__ = ["PERSON", "TABLE", "Game", "Move", "Refused", "Rules", "Shuffle", "Tally"]
__all__ += ["Layout", "Seating"]
__all__ += ["Advice", "Bot", "Chance", "Coach", "Judgement", "Solver", "Verdict"]

S = TypeVar("S")
V = TypeVar("V")

Move = str
"""A move in its notation: `draw`, `7H>t3`, `trump H`."""

Shuffle = Callable[[Sequence[Card]], Cards]
"""The only source of chance. Each result is logged, and undo never rolls it again."""

EXTRA = "kibitz."
"""What the key of a later built-in begins with. No game's name has a dot."""

PERSON = 0
"""The seat of the person at the table."""
TABLE = -1
"""Whose turn it is for a forced move that should take a moment, such as gathering a trick."""


@dataclass(frozen=True)
class Tally:
    """How things stand."""

    scores: Mapping[str, int]
    """The person's score by every method. The option `scoring` picks one; else the first does."""
    winners: tuple[int, ...] = ()


class Rules(ABC, Generic[S, V]):
    """Pure functions over states."""

    pack: Cards = PACK
    """The cards of the first shuffle, which is the deal."""

    @abstractmethod
    def start(self, shuffle: Shuffle) -> S:
        """Deals from `shuffle(self.pack)`."""

    @abstractmethod
    def turn(self, state: S) -> int | None:
        """The seat to move, `TABLE`, or `None` once the game is over."""

    @abstractmethod
    def view(self, state: S, seat: int) -> V:
        """The state without the cards that `seat`, which may be `TABLE`, has not seen."""

    @abstractmethod
    def moves(self, view: V) -> Sequence[Move]:
        """Every legal move of the view's seat, once."""

    @abstractmethod
    def refusal(self, view: V, move: Move) -> str | None:
        """`None` for a listed move; for any other text, a sentence that a player understands."""

    @abstractmethod
    def apply(self, state: S, move: Move, shuffle: Shuffle) -> S:
        """The state after a legal move."""

    @abstractmethod
    def tally(self, state: S) -> Tally: ...

    @abstractmethod
    def cards(self, state: S) -> Sequence[Card]:
        """Every card in the state, wherever it lies, so that checks can count them."""

    def reveal(self, state: S) -> V:
        """A view with all hands open, for the replay of a finished game."""
        return self.view(state, PERSON)

    def deal_form(self) -> Mapping[str, Any]:
        """The shape of a deal file, with each card's place in the shuffled pack where it goes."""
        return {"pack": list(range(len(self.pack)))}

    def explain(self) -> str:
        """Markdown about these rules. It follows the game's `help`, under the heading Rules."""
        return ""


@dataclass(frozen=True)
class Bot:
    """A computer player, for one's own game or another's."""

    game: str
    name: str
    play: Callable[[Any, Any, Random], Move]
    """Chooses from `(rules, view, generator)` alone."""
    _: KW_ONLY
    title: str = ""
    blurb: str = ""
    face: Face | None = None
    """Only bots with a face are offered as opponents; the arena takes any."""
    lines: Mapping[str, Sequence[Line]] = field(default_factory=dict, compare=False)
    """What it may say, by occasion."""


@dataclass(frozen=True)
class Seating:
    """Who is at the table, and under which options."""

    options: Options
    player: str = ""
    """The person's name; empty for a guest."""
    bots: Mapping[int, Bot] = field(default_factory=dict)


class Layout(ABC, Generic[V]):
    """Turns views into scenes, and gestures into moves."""

    @abstractmethod
    def scene(self, view: V) -> Scene: ...

    @abstractmethod
    def interpret(self, view: V, gesture: Gesture) -> Action | None:
        """What the player means, legal or not. Raise `Refused` to explain that it is nothing."""

    def spots(self, view: V, move: Move) -> Spots:
        """Describes a legal move, for hints."""
        return Spots(move)

    def cues(self, before: V, move: Move, after: V) -> Sequence[Cue]:
        """How the seats react to a move."""
        return ()


@dataclass(frozen=True)
class Advice:
    """A suggested move."""

    move: Move
    why: str = ""


@dataclass(frozen=True)
class Judgement:
    """A move was worse than it need have been."""

    better: Move
    loss: float
    """How much worse, in any unit that is the same throughout a game."""
    why: str
    """The loss, in a sentence."""


class Coach(Generic[V]):
    """Help that sees only what the player sees. Override what the game can do better."""

    def __init__(self, rules: Rules[Any, V]) -> None:
        self.rules = rules

    def advise(self, view: V, rng: Random) -> Sequence[Advice]:
        """Moves worth making, best first. Following the first must never go round in circles."""
        return [Advice(move) for move in self.rules.moves(view)]

    def stuck(self, view: V, effort: int) -> bool | None:
        """Whether no useful move is left; `None` if `effort` positions are too few to be sure."""
        return not self.rules.moves(view)

    def plays_open(self, view: V) -> bool:
        """Whether the watchdog should ask before this unfinished game is left."""
        return True

    def finish(self, view: V) -> Sequence[Move]:
        """The moves that complete a game that is as good as won, or none. Must be quick."""
        return ()

    def automatic(self, view: V) -> Move | None:
        """A move that cannot hurt, made for players who ask for that. Must be quick."""
        return None

    def judge(self, view: V, move: Move, rng: Random) -> Judgement | None:
        """For the review of a game against opponents: what was wrong with a move, if anything."""
        return None


@dataclass(frozen=True)
class Verdict:
    """Whether a position can be won by someone who knows every card."""

    result: Literal["win", "loss", "unknown"]
    line: tuple[Move, ...] = ()

    def __post_init__(self) -> None:
        if self.result not in ("win", "loss", "unknown"):
            raise ValueError(f"a verdict is win, loss or unknown, not {self.result!r}")


class Chance(Protocol):
    """The shuffles to come, which follow from the deal. It is a `Shuffle`: each call uses one."""

    @property
    def used(self) -> Sequence[str]:
        """The shuffles that it has made."""

    def __call__(self, cards: Sequence[Card]) -> Cards: ...

    def ahead(self, later: int = 0) -> "Chance":
        """A new source of the shuffles to come, less the first `later`. It leaves this one be."""

    def order(self, later: int, size: int) -> list[int]:
        """The shuffle `later` after the next gives `[sorted(cards)[i] for i in order]`.

        `cards` are `size` cards, all face up.
        """


@dataclass(frozen=True)
class Solver:
    """Decides positions of a solitaire, one's own or another's. It runs outside the window."""

    game: str
    solve: Callable[[Any, Any, Options, Callable[[], bool]], Verdict]
    """Gets `(rules, state, options, time_is_up)`, and asks the last every few milliseconds."""
    _: KW_ONLY
    foresee: Callable[[Any, Any, Options, Callable[[], bool], Chance], Verdict] | None = None
    """Takes the place of `solve` when the deal is known, and also gets the shuffles to come."""
    prepare: Callable[[], object] = lambda: None
    """Slow set-up, such as compiling, which no time limit counts."""
    winnable: Callable[[Options], Sequence[int]] = lambda options: ()
    """Deal numbers known to be winnable, for when there is no time to find a fresh one."""
    ease: Callable[[Any, Any, Random], float] | None = None
    """Gets `(rules, state, generator)`, and says how far a fallible player, who sees no hidden
    card, gets on average: from 0, to 1 for a win. Deals are graded by it."""
    imagine: Callable[[Any, Any, Sequence[Any], Random], Iterator[Any]] | None = None
    """Gets `(rules, state, seen, generator)`, and yields that state again and again with its
    unseen cards dealt anew. `seen` are the states that the player has met since the last shuffle.
    By it a review tells a mistake from bad luck."""

    def _completed(self, other: "Solver | None") -> "Solver":
        """With what it lacks from another solver of the same game."""
        if other is None or (self.ease and self.imagine):
            return self
        return replace(self, ease=self.ease or other.ease, imagine=self.imagine or other.imagine)


@dataclass(frozen=True)
class Game:
    """Everything that the table needs to know of a game."""

    name: str
    title: str
    rules: Callable[[Options], Rules[Any, Any]]
    layout: Callable[[Any, Seating], Layout[Any]]
    """Gets the rules and the seating."""
    _: KW_ONLY
    version: int = 1
    """Raise it when old games would replay differently. Older versions may stay registered."""
    summary: str = ""
    prominence: int = 0
    """Games are listed by this, highest first, and then by title."""
    help: str = ""
    """Markdown."""
    options: Sequence[Option] = ()
    defaults: Options = field(default_factory=dict)
    """Other defaults for the table's own options, such as `undo`."""
    menu: Sequence[MenuItem] = ()
    money: Sequence[str] = ()
    """The scoring methods that are shown in dollars, with a running balance."""
    opponents: Callable[[Options], Sequence[str]] = lambda options: ()
    """The bots' names for seats 1, 2 and so on. With any, fixed options lock during a game."""
    bots: Callable[[Sequence[Character]], Iterable[Bot]] | None = None
    """Gets the installed characters, and gives the players that come with the game. A plugin's
    own `Bot` of the same name takes the place of one."""
    coach: Callable[[Any], Coach[Any]] = Coach
    """Gets the rules."""
    solver: Solver | None = None
    """Used unless a plugin registers another."""
    microsoft_deals: bool = False
    """Players know its deals by Microsoft's numbers, so the Deal Number box offers those."""
    family: str = ""
    """The heading that the chooser lists it under, such as "Klondike"."""
    aliases: Sequence[str] = ()
    """Other titles that players know it by."""
    skill: Literal["", "luck", "balanced", "skill"] = ""
    """What mostly decides a game."""
    packs: int = 0
    """How many packs it needs. If 0, they are counted from its rules, which takes longer."""
    scored: bool = False
    """Every game is played to its end for a score, so a loss may rank among the best scores."""
    deals: Path | None = None
    """The file of its measured odds and graded deals. It is read when it is first needed."""
    forms: Mapping[str, Options] = field(default_factory=dict)
    """The usual ways to play it, by short titles. The chooser and the Game menu offer them."""
    unused: Sequence[str] = ()
    """The table's own options that mean nothing in this game. The preferences leave them out."""
    welcome: Options = field(default_factory=dict)
    """Kinder values for its options, which the window gives a player who is new to it."""
    extra: bool = False
    """Set by Kibitz on its later built-ins, whose names a stranger's plugin may have too."""

    @property
    def key(self) -> str:
        """What the log calls it. Statistics, saves and preferences go by this, not by `name`."""
        return EXTRA + self.name if self.extra else self.name
