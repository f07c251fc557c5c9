"""Where everything lies on the table, and what a gesture means there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kibitz.core.cards import HIDDEN, SIGNS, SUIT_NAMES, Card, Cards
from kibitz.core.game import PERSON, Layout, Move, Refused, Seating
from kibitz.core.scene import (
    Action,
    Box,
    Button,
    Click,
    Command,
    Cue,
    Drop,
    Frame,
    Gesture,
    Hold,
    Label,
    Pile,
    Point,
    Portrait,
    Scene,
    Spots,
)
from kibitz.plugins.whist.cues import react
from kibitz.plugins.whist.rules import CUTS, Whist
from kibitz.plugins.whist.state import Phase, View, playable
from kibitz.plugins.whist.words import PLACES, Narrator, names

Items = Iterator[Pile | Label | Button | Frame | Portrait]

SIZE = (11.0, 6.9)
FELT = (0.1, 0.1, 10.8, 6.7)
MIDDLE = (3.0, 1.6, 5.0, 3.3)
SMALL = 0.6
HAND_STEP, HAND_TOP = 0.7, 5.15
RED = "#e5383b"


@dataclass(frozen=True)
class Place:
    """One seat's part of the table. `text`, `hand` and `won` are measured from the plate."""

    plate: Box
    text: Point
    width: float
    won: Point
    played: Point
    hand: Point = (0, 0)
    bubble: Point = (0, 0)

    def at(self, offset: Point) -> Point:
        return self.plate[0] + offset[0], self.plate[1] + offset[1]


def _side(left: float, played: Point) -> Place:
    plate = (left, 2.35, 2.8, 2.25)
    return Place(plate, (1.28, 0.3), 1.48, (2.1, 1.3), played, (0.1, 1.3), (left + 1.2, 1.95))


GEOMETRY = {
    "bottom": Place((8.35, 5.2, 2.35, 1.3), (0.15, 0.3), 1.42, (1.65, 0.23), (5.0, 3.4)),
    "left": _side(0.3, (3.85, 2.6)),
    "across": Place(
        (2.85, 0.3, 5.3, 1.3), (1.28, 0.3), 1.48, (4.6, 0.23), (5.0, 1.85), (2.8, 0.23), (3.65, 2.0)
    ),
    "right": _side(7.9, (6.15, 2.6)),
}


class WhistLayout(Layout[View]):
    """The person at the bottom, with the others clockwise from there."""

    def __init__(self, rules: Whist, seating: Seating) -> None:
        self.rules, self.seating = rules, seating
        self.places = [GEOMETRY[place] for place in PLACES[len(rules.seats)]]
        self.names = names(seating, len(rules.seats))
        self.narrator = Narrator(self.names)

    def scene(self, view: View) -> Scene:
        items = [*self._trumps(view), *self._last_trick(view), *self._pack(view)]
        for seat in self.rules.seats:
            items += self._seat(view, seat)
        items += [*self._middle(view), *self._hand(view)]
        return Scene(SIZE, tuple(items), prompt=self.narrator.prompt(view), felt=FELT)

    def interpret(self, view: View, gesture: Gesture) -> Action | None:
        match gesture:
            case Click(right=True):
                return None
            case Click("hand", index) | Drop("hand", index, "played0"):
                if not 0 <= index < len(view.hand):
                    return None
                if _asked(view, Phase.NAME):
                    raise Refused("Name trumps first: pick one of the four suits in the middle.")
                return str(view.hand[index])
            case Click(pile) if pile in SUIT_NAMES.values():
                return f"trump {pile[0].upper()}"
            case Hold("pack", depth):
                return CUTS[max(0, min(view.pack - 1, int(depth * view.pack)))]
        return None

    def spots(self, view: View, move: Move) -> Spots:
        if view.public.phase is Phase.NAME:
            suit = SUIT_NAMES[move[-1]]
            return Spots(f"Name {suit} as trumps", suit, 0)
        if view.public.phase is Phase.CUT:
            return Spots("Cut the pack", "pack")
        if move in view.hand:
            card = Card(move)
            return Spots(f"Play the {card.label}", "hand", view.hand.index(card), "played0")
        return Spots(move)

    def cues(self, before: View, move: Move, after: View) -> Sequence[Cue]:
        return react(before.public, after.public, self.seating.bots)

    def _trumps(self, view: View) -> Items:
        public = view.public
        suit = SUIT_NAMES.get(public.trumps, "")
        yield Pile(
            "trumps",
            (0.35, 0.3),
            (public.turned,) if public.turned else (),
            title="Turned up" if public.turned else "Trump suit",
            tip=f"{suit.capitalize()} are trumps." if suit else "Trumps are not yet named.",
            scale=0.8,
            use="none",
        )
        if suit and not public.turned:
            yield Label(SIGNS[public.trumps], (0.75, 0.85), size=0.62)
        yield Label("Trumps", (1.3, 0.5), align="left")
        yield Label(suit.capitalize() or "Not yet", (1.3, 0.83), align="left", size=0.26, bold=True)
        cards = f"{public.size} card{'s' * (public.size > 1)} each"
        if suit or public.phase is Phase.NAME:
            yield Label(cards, (1.3, 1.2), align="left")

    def _last_trick(self, view: View) -> Items:
        cards: Cards = ()
        title = "Last trick"
        closing = view.public.closing
        if closing:
            title = f"Last trick: {self.names[closing[0]]}"
            yield Label(closing[1], (8.4, 0.85), align="left", size=0.26, width=2.3, bold=True)
        elif view.public.tricks:
            trick = view.public.tricks[-1]
            cards = tuple(play.card for play in trick.plays)
            title = f"Last trick: {self.names[trick.winner]}"
        yield Label(title, (8.4, 0.42), align="left", width=2.3)
        yield Pile(
            "last",
            (8.4, 0.62),
            cards,
            title=title,
            tip="The last trick, in the order played.",
            step=(0.55, 0),
            mark=None if closing else "",
            scale=SMALL,
            use="none",
        )

    def _pack(self, view: View) -> Items:
        cutting = _asked(view, Phase.CUT)
        yield Pile(
            "pack",
            (0.45, HAND_TOP) if cutting else (0.4, 5.65),
            (HIDDEN,) * view.pack,
            title="Pack",
            tip="Hold to cut: the longer, the deeper." if cutting else "The cards not dealt.",
            thick=True,
            scale=1 if cutting else SMALL,
            use="hold" if cutting else "none",
        )
        if cutting:
            yield Label("Hold to cut", (1.95, 5.85), align="left", size=0.26, bold=True)

    def _seat(self, view: View, seat: int) -> Items:
        public, place, name = view.public, self.places[seat], self.names[seat]
        out = seat not in public.alive
        yield Frame(place.plate)
        if seat == public.dealer:
            yield Frame(place.plate, RED, f"{name} dealt this hand.")
        left, top = place.at(place.text)
        score = f"Score {self.rules.scores(public)[seat]} of {self.rules.target}"
        tricks = "Out" if out else f"Tricks {public.taken[seat]}"
        tricks += " · Dealer" * (seat == public.dealer)
        yield Label(name, (left, top), align="left", size=0.22, width=place.width, bold=True)
        yield Label(tricks, (left, top + 0.37), align="left", bold=out)
        yield Label(score, (left, top + 0.7), align="left", size=0.19, width=place.width)
        won = sum(len(trick.plays) for trick in public.tricks if trick.winner == seat)
        yield Pile(
            f"won{seat}",
            place.at(place.won),
            (HIDDEN,) * won,
            title=f"{name}’s tricks",
            tip=f"Tricks taken in this hand: {public.taken[seat]}.",
            scale=SMALL,
            thick=True,
            mark=None,
            use="none",
        )
        if seat == PERSON:
            return
        bot = self.seating.bots.get(seat)
        if bot and bot.face:
            box = (*place.at((0.1, 0.1)), 1.1, 1.1)
            yield Portrait(seat, box, bot.face, place.bubble, faded=out, tip=bot.blurb)
        yield Pile(
            f"hand{seat}",
            place.at(place.hand),
            view.hands[seat],
            title=f"{name}’s hand",
            step=(0.18, 0),
            tuck=0.8,
            scale=SMALL,
            mark=None,
            use="none",
        )

    def _middle(self, view: View) -> Items:
        public = view.public
        for seat, place in enumerate(self.places):
            cards = tuple(play.card for play in public.trick or public.cuts if play.seat == seat)
            title = f"{self.names[seat]} {'cut' if public.cuts else 'played'}"
            yield Pile(
                f"played{seat}",
                place.played,
                cards,
                title=title if cards else "The middle of the table",
                mark=None,
                zone=MIDDLE if seat == PERSON and _asked(view, Phase.PLAY) else None,
                use="none",
            )
        if _asked(view, Phase.NAME):
            for column, suit in enumerate("DCHS"):
                name = SUIT_NAMES[suit]
                at = (3.43 + 1.08 * column, 2.7)
                tip = f"Name {name} as trumps."
                yield Pile(
                    name, at, (Card("A" + suit),), title=name.capitalize(), tip=tip, scale=0.9
                )
                yield Label(name.capitalize(), (at[0] + 0.45, 4.2))

    def _hand(self, view: View) -> Items:
        public, hand = view.public, view.hand
        playing, naming = _asked(view, Phase.PLAY), _asked(view, Phase.NAME)
        legal = playable(hand, public.trick) if playing else hand
        yield Pile(
            "hand",
            (5 - HAND_STEP * max(0, len(hand) - 1) / 2, HAND_TOP),
            hand,
            title="Your hand",
            tip="Name trumps first." if naming else "Click a card, or drag it up, to play it.",
            step=(HAND_STEP, 0),
            mark=None,
            lifts=tuple(at for at, card in enumerate(hand) if playing and card in legal),
            dimmed=tuple(at for at, card in enumerate(hand) if card not in legal),
            use="none" if naming else "each",
        )
        if can_skip(view):
            tip = "Let the others finish this game at once."
            yield Button("Skip to the Result", (4.2, 5.55, 2.6, 0.6), Command.SKIP, tip)


def can_skip(view: View) -> bool:
    """Whether the others are playing on without the person."""
    return PERSON not in view.public.alive and len(view.public.alive) > 1


def _asked(view: View, phase: Phase) -> bool:
    return view.public.phase is phase and view.public.turn == PERSON
