"""Short ways to set up and play positions of the built-in solitaires."""

from functools import cache
from random import Random

from kibitz.core import testing
from kibitz.core.cards import PACK, Card
from kibitz.core.game import Seating
from kibitz.core.play.shuffle import Chance, numbered
from kibitz.core.plugins.registry import Registry

TWELVE = (
    "freecell",
    "spider",
    "yukon",
    "canfield",
    "fortythieves",
    "labellelucie",
    "pyramid",
    "golf",
    "tripeaks",
    "scorpion",
    "bakersdozen",
    "beleagueredcastle",
)
SOLITAIRES = ("klondike", "fourcorners", *TWELVE)
_REGISTRY = Registry()
MORE = tuple(game.name for game in _REGISTRY.games() if game.extra and game.solver)
"""The solitaires that came after the first fourteen."""


@cache
def game_of(name):
    return Registry().game(name)


def cards(text):
    return tuple(Card(word) for word in text.split())


def suit(letter, low=1, high=13):
    """The text of a suit from one rank up or down to another."""
    step = 1 if high >= low else -1
    return " ".join("A23456789TJQK"[rank - 1] + letter for rank in range(low, high + step, step))


class Solo:
    """A game without a log. It starts at a numbered deal, or with only the piles that are given."""

    def __init__(self, game, options=None, number=1, **piles):
        self.game = game_of(game) if isinstance(game, str) else game
        self.rules, self.board = testing.deal(self.game, number, **(options or {}))
        self.layout = self.game.layout(self.rules, Seating({}))
        self.coach = self.game.coach(self.rules)
        self._chance = Chance(numbered(PACK, number), 1)
        if piles:
            assert set(piles) <= set(self.board.piles)
            self.board = self.board.put({n: cards(piles.get(n, "")) for n in self.board.piles})

    def __getitem__(self, pile):
        return " ".join(self.board.piles[pile])

    @property
    def view(self):
        return self.rules.view(self.board, 0)

    @property
    def moves(self):
        return set(self.rules.moves(self.view))

    @property
    def won(self):
        return self.rules.turn(self.board) is None

    @property
    def scores(self):
        return self.rules.tally(self.board).scores

    def sizes(self, prefix):
        return [len(pile) for name, pile in self.board.piles.items() if name.startswith(prefix)]

    def why(self, move):
        return self.rules.refusal(self.view, move)

    def means(self, gesture):
        return self.layout.interpret(self.view, gesture)

    def play(self, *moves):
        for move in moves:
            assert self.why(move) is None
            self.board = self.rules.apply(self.board, move, self._chance)
        return self

    def wander(self, steps, seed=0):
        """Makes random moves, and yields before each."""
        rng = Random(seed)
        for _ in range(steps):
            yield self
            if not self.moves:
                return
            self.play(rng.choice(sorted(self.moves)))
