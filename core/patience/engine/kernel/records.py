"""The data that the kernel works on. Each class describes a numpy record, as a C struct would.

Piles are numbers, and sets of piles or of cards are masks with a bit for each.
"""

from inspect import get_annotations
from typing import Any, ClassVar, Self, cast

import numpy as np

from kibitz.core.compiled import shared

Array = Any

PILES, CARDS, CODES = 62, 208, 64
MOVES, TESTS, STEPS, ACTIONS, TABLES, LISTED = 2048, 512, 32, 8, 32, 2048
LINE, EXITS, SHUFFLES, LANES, COSTS = 4096, 2048, 4, 62, 16384
"""The most that there may be of each."""

# A card is 16 times its suit, plus its rank, plus these flags. Red suits are the odd ones.
DOWN, UNSEEN = 64, 128
FACE = DOWN - 1
JOKER, BLANK = 14, 15
"""The rank of a joker, and the card that a blind search sees when an unseen one turns up."""

REDEALS, PULLS, SHUFFLED, HAS_FILLED = 0, 8, 16, 24
"""Where each of a position's counters lies in the number that holds them all."""

YES, NO = -1, -2
"""Where a chain of tests ends."""

# What a pile's key is made of, if not of all its cards.
ALL_CARDS, TOP, SIZE, FIRST_TWO = 1, 2, 4, 8
# The features of a pile that have a cost.
EACH, SQUARED, FILLED, HIDDEN, HIDDEN_DEEP, ABOVE, ABOVE_SUIT = range(7)
BREAK, BREAK_ABOVE, MIXED, BURIED, LOW_BOTTOM, FEATURES = range(7, 13)
# Which cards go home without a choice.
NONE_GO, UNWANTED_GO, SPARE_GO, ALL_GO = range(4)


def array(*shape: int, kind: Any = np.int64) -> Any:
    return np.dtype((kind, shape))


class Record:
    """Fields are whole numbers, unless they are given as an `array`."""

    _layout: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        fields = [(name, getattr(cls, name, np.int64)) for name in get_annotations(cls)]
        cls._layout = np.dtype((np.record, np.dtype(fields, align=True)))

    @classmethod
    def zeros(cls) -> Self:
        return cast(Self, np.zeros(1, cls._layout)[0])


class Laws(Record):
    """A game's rules."""

    piles: int
    givers: int
    takers: int
    homes: int
    pullers: int
    flippers: int
    covered: int
    one_target: int
    """Foundations of which only the first to take a card counts."""
    stock: int
    waste: int
    discards: int
    fit: Array = array(PILES, CODES + 1)
    """The cards that might go on a top card. Row 0 is an empty pile, and the last a card's back."""
    join: Array = array(PILES, CODES)
    """The cards that might be lifted along with the one beneath."""
    lift: Array = array(PILES)
    accept: Array = array(PILES)
    pull: Array = array(PILES)
    """Each pile's first test, for what the tables leave open."""
    pull_limit: Array = array(PILES)
    stacked: Array = array(PILES)
    under: Array = array(PILES)
    landing: Array = array(PILES)
    turns_at: Array = array(PILES)
    """The greatest size at which the pile turns its top card over."""
    tests: Array = array(TESTS, 5)
    """A kind, two arguments, and the next test if it holds and if it does not."""
    tables: Array = array(TABLES, CODES + 1)
    listed: Array = array(LISTED)
    """Lists that tests and steps point to, each with its length in front."""
    steps: Array = array(STEPS, 5)
    """A kind and four arguments."""
    actions: int
    ready: Array = array(ACTIONS)
    does: Array = array(ACTIONS, 2)
    """A range of steps."""
    settles: Array = array(2)
    to_clear: int
    spare: int
    to_sort: int
    sorted_size: int
    link: Array = array(PILES, CODES)
    bond: Array = array(PILES, CODES)
    """The cards that lie well on a card, and those that lie there best."""
    alphabet: Array = array(CODES)
    """Each card's place in the order that a shuffle starts from."""

    # What follows from the rules; see `dominance.py`.
    keeps: Array = array(PILES)
    lies_on: Array = array(CODES)
    safe_sources: int
    refilled: int
    takes_back: int
    copies: int
    loners: int
    turn: int
    """How many cards a turn takes, if turning may be folded into playing from the waste."""
    redeals: int
    endless: int
    row: int
    """With fewer cards than this on the table, the stock is never dealt."""


class Position(Record):
    words: Array = array(PILES, CARDS // 8)
    """Each pile's cards from the bottom up, eight to a word, since short loops are slow."""
    sizes: Array = array(PILES)
    keys: Array = array(PILES)
    costs: Array = array(PILES)
    stages: Array = array(PILES)
    occupied: int
    changed: int
    """The piles that have been touched since the position was last copied."""
    key: int
    cost: int
    stage: int
    counters: int
    revealed: int
    """The last move turned up an unseen card, or shuffled."""


class Run(Record):
    """One search: how it is to go, and how far it has come."""

    blind: int
    """It goes no further than an *exit*, which is a move whose result cannot be foreseen."""
    depth_first: int
    sends: int
    folds: int
    seed: int
    noise: int
    move_cost: int
    redeal_cost: int
    base: int
    kind: Array = array(PILES)
    """The same for piles that count as alike."""
    telling: int
    """The bits that tell cards apart, in each byte of a word."""
    height: Array = array(CODES)
    """How many cards must go home before a card can."""
    weights: Array = array(PILES, FEATURES)
    detailed: int
    """The piles whose cost depends on their cards."""
    pace: Array = array(PILES)
    """What each card in a pile adds to the stage of the game, in eighths of a lane."""
    known_shuffles: int
    orders: Array = array(SHUFFLES, CARDS + 1, CARDS, kind=np.uint8)
    """For each shuffle to come and each number of cards, where the cards are taken from."""

    start: Array = array(PILES, CARDS, kind=np.uint8)
    start_sizes: Array = array(PILES)
    start_counters: int
    line: Array = array(LINE)
    given: int
    """How many moves of the line are made before the search begins."""
    length: int
    tracing: int
    first_exit: int
    """The length of the line when it first revealed something."""

    tried: int
    nodes: int
    packed: int
    remembered: int
    loaded: int
    places: Array = array(PILES)
    """Where in the store each pile of the loaded node lies."""
    best: int
    best_cost: int
    first_cost: int
    exit_count: int
    exits: Array = array(EXITS, 2)
    """A node and its cost."""
    lane: int
    lanes: int
    lowest: Array = array(LANES)
    highest: Array = array(LANES)
    queues: Array = array(LANES, COSTS, kind=np.int32)

    move_count: int
    moves: Array = array(MOVES)
    wants: Array = array(PILES)
    held: Array = array(2, CARDS)
    path: Array = array(LINE, 3)


@shared
def first(mask: int) -> int:
    """The lowest member of a set."""
    return ((mask & -mask) - 1).bit_count()


@shared
def counter(at: Position, which: int) -> int:
    return at.counters >> which & 255


@shared
def card_at(at: Position, pile: int, index: int) -> int:
    card: int = at.words[pile, index >> 3] >> 8 * (index & 7) & 255
    return card


@shared
def set_card(at: Position, pile: int, index: int, card: int) -> None:
    word, shift = at.words[pile, index >> 3], 8 * (index & 7)
    at.words[pile, index >> 3] = word & ~(255 << shift) | card << shift


@shared
def has(mask: int, member: int) -> bool:
    return mask >> member & 1 != 0


@shared
def mixed(value: int) -> int:
    """Spreads each bit over the whole word."""
    value = (value ^ (value >> 32 & 0xFFFFFFFF)) * 0x2545F4914F6CDD1D
    value = (value ^ (value >> 29 & 0x7FFFFFFFF)) * 0x5851F42D4C957F2D
    return value ^ (value >> 32 & 0xFFFFFFFF)
