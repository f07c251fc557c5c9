"""A stranger's game with a review. In each of three rounds, two seats throw 3 of their 4 cards."""

from typing import NamedTuple

from kibitz.core import hookimpl
from kibitz.core.cards import HIDDEN, Card
from kibitz.core.game import Bot, Coach, Game, Judgement, Layout, Rules, Tally
from kibitz.core.scene import Pile, Scene, Sheet, SheetRow, Spots

SHEET = Sheet("Scores", ("Total",), (SheetRow(1, "You", ("0",)),), go_on="Go On")


class State(NamedTuple):
    hands: tuple
    pack: tuple

    @property
    def between_rounds(self):
        return len(self.hands[1]) == 1


def dealt(pack):
    return State((pack[:4], pack[4:8]), pack[8:])


class HighCards(Rules):
    def start(self, shuffle):
        return dealt(shuffle(self.pack)[:24])

    def turn(self, state):
        if state.between_rounds and not state.pack:
            return None
        return int(len(state.hands[0]) < len(state.hands[1]))

    def view(self, state, seat):
        return State((state.hands[seat], (HIDDEN,) * len(state.hands[1 - seat])), ())

    def moves(self, view):
        between_rounds = len(view.hands[0]) == 1
        return ["on"] if between_rounds else [str(card) for card in view.hands[0]]

    def refusal(self, view, move):
        return None if move in self.moves(view) else "You cannot do that."

    def apply(self, state, move, shuffle):
        if move == "on":
            return dealt(state.pack)
        hands = (tuple(card for card in hand if card != move) for hand in state.hands)
        return State(tuple(hands), state.pack)

    def tally(self, state):
        return Tally({})

    def cards(self, state):
        return [*state.hands[0], *state.hands[1], *state.pack]


class Table(Layout):
    def scene(self, view):
        hand = Pile("hand", (1, 3), view.hands[0], step=(1, 0), use="each")
        other = Pile("other", (1, 1), view.hands[1], step=(1, 0))
        return Scene((6, 5), (hand, other), sheet=SHEET if view.between_rounds else None)

    def interpret(self, view, gesture):
        return None

    def spots(self, view, move):
        if move == "on":
            return Spots("Go on")
        return Spots(f"Throw the {Card(move).label}", "hand", view.hands[0].index(move))


class HighestIsBest(Coach):
    def judge(self, view, move, rng):
        assert not any(card.face_up for card in view.hands[1])
        best = max(view.hands[0], key=lambda card: card.rank)
        if move == "on" or Card(move).rank == best.rank:
            return None
        ranks = best.rank - Card(move).rank
        return Judgement(str(best), ranks + rng.random() / 2, f"It was {ranks} too low.")


@hookimpl
def kibitz_games():
    for name, coach in [("highcards", HighestIsBest), ("unjudged", Coach)]:
        parts = name, name.title(), lambda options: HighCards(), lambda rules, seating: Table()
        yield Game(*parts, opponents=lambda options: ["first"], coach=coach)


@hookimpl
def kibitz_bots():
    for game in ("highcards", "unjudged"):
        yield Bot(game, "first", lambda rules, view, rng: rules.moves(view)[0])
