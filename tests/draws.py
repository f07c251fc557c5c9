"""A plugin with jokers that is played for a score: draw two cards, and add up their ranks."""

from kibitz.core import hookimpl
from kibitz.core.cards import HIDDEN, JOKERS, Card
from kibitz.core.game import PERSON, Game, Layout, Rules, Tally
from kibitz.core.options import Toggle
from kibitz.core.scene import Pile, Scene

CARDS = (*map(Card, ["2C", "3C", "4C", "9C", "KC"]), *JOKERS)


def dealt(*first):
    return (*map(Card, first), *(card for card in CARDS if card not in first))


class Draws(Rules):
    """The state is the pack and the number drawn. A view is the cards drawn."""

    pack = CARDS

    def __init__(self, options):
        self.lingers = options["lingers"]

    def start(self, shuffle):
        return shuffle(self.pack), 0

    def turn(self, state):
        return PERSON if state[1] < 2 or self.lingers else None

    def view(self, state, seat):
        return state[0][: state[1]]

    def moves(self, view):
        return ["draw"] if len(view) < 2 else []

    def refusal(self, view, move):
        return None if move in self.moves(view) else "No."

    def apply(self, state, move, shuffle):
        return state[0], state[1] + 1

    def tally(self, state):
        points = sum(card.rank for card in self.view(state, PERSON))
        return Tally({"points": points}, (PERSON,) if points > 20 else ())

    def cards(self, state):
        return state[0]


class TwoPiles(Layout):
    def scene(self, view):
        drawn = Pile("drawn", (2, 0), view, step=(0, 0.4))
        return Scene((6, 4), (Pile("stock", (0, 0), (HIDDEN,), use="tap"), drawn))

    def interpret(self, view, gesture):
        return "draw"


@hookimpl
def kibitz_games():
    options = [Toggle("lingers", "End in a dead end")]
    yield Game(
        "draws", "Draws", Draws, lambda rules, seating: TwoPiles(), options=options, scored=True
    )
