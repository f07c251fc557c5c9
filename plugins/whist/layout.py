"""Where everything lies on the table, and what a gesture means there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from kibitz.core import scene as drawn
from kibitz.core.cards import HIDDEN, PACK, SIGNS, SUIT_NAMES, Card, Cards
from kibitz.core.game import PERSON, Layout, Move, Refused, Seating
from kibitz.core.scene import Box, Button, Click, Command, Frame, Label, Pile, Point, Portrait
from kibitz.core.text import _, ngettext
from kibitz.plugins.whist.cues import react
from kibitz.plugins.whist.rules import CUTS, Whist
from kibitz.plugins.whist.state import Phase, View, playable
from kibitz.plugins.whist.words import PLACES, SUIT_IDS, SUIT_TITLES, Narrator, names, trumps_are

Items = Iterator[Pile | Label | Button | Frame | Portrait]

SIZE = (11.0, 6.9)
FELT = (0.1, 0.1, 10.8, 6.7)
MIDDLE = (3.0, 1.6, 5.0, 3.3)
SMALL = 0.6
HAND_STEP, HAND_TOP = 0.7, 5.15
RED = "#e5383b"

_SUIT_PILES = {name: suit for suit, name in SUIT_IDS.items()}
_text = partial(Label, align="left")
_inert = partial(Pile, use="none")
_small = partial(_inert, scale=SMALL, mark=None)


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

    def scene(self, view: View) -> drawn.Scene:
        items = [*self._trumps(view), *self._last_trick(view), *self._pack(view)]
        for seat in self.rules.seats:
            items += self._seat(view, seat)
        items += [*self._middle(view), *self._hand(view)]
        return drawn.Scene(SIZE, tuple(items), prompt=self.narrator.prompt(view), felt=FELT)

    def interpret(self, view: View, gesture: drawn.Gesture) -> drawn.Action | None:
        match gesture:
            case Click(right=True):
                return None
            case Click("hand", index) | drawn.Drop("hand", index, "played0"):
                if not 0 <= index < len(view.hand):
                    return None
                if _asked(view, Phase.NAME):
                    raise Refused(_("Name trumps first: pick one of the four suits in the middle."))
                return str(view.hand[index])
            case Click(pile) if pile in _SUIT_PILES:
                return f"trump {_SUIT_PILES[pile]}"
            case drawn.Hold("pack", depth):
                return CUTS[max(0, min(view.pack - 1, int(depth * view.pack)))]
        return None

    def spots(self, view: View, move: Move) -> drawn.Spots:
        if view.public.phase is Phase.NAME:
            suit = move.removeprefix("trump ")
            return drawn.Spots(_("Name {suit} as trumps", suit=SUIT_NAMES[suit]), SUIT_IDS[suit], 0)
        if view.public.phase is Phase.CUT:
            return drawn.Spots(_("Cut the pack"), "pack")
        if move in view.hand:
            card = Card(move)
            text = _("Play the {card}", card=card.label)
            return drawn.Spots(text, "hand", view.hand.index(card), "played0")
        return drawn.Spots(move)

    def cues(self, before: View, move: Move, after: View) -> Sequence[drawn.Cue]:
        return react(before.public, after.public, self.seating.bots)

    def _trumps(self, view: View) -> Items:
        public, suit = view.public, view.public.trumps
        turned = (public.turned,) if public.turned else ()
        title = _("Turned up") if turned else _("Trump suit")
        tip = trumps_are(suit) if suit else _("Trumps are not yet named.")
        yield _inert("trumps", (0.35, 0.3), turned, title=title, tip=tip, scale=0.8)
        if suit and not turned:
            yield Label(SIGNS[suit], (0.75, 0.85), size=0.62)
        yield _text(_("Trumps"), (1.3, 0.5))
        yield _text(SUIT_TITLES.get(suit, _("Not yet")), (1.3, 0.83), size=0.26, bold=True)
        if suit or public.phase is Phase.NAME:
            each = ngettext("{count} card each", "{count} cards each", public.size)
            yield _text(each, (1.3, 1.2))

    def _last_trick(self, view: View) -> Items:
        cards: Cards = ()
        winner, closing = None, view.public.closing
        if closing:
            winner, indices = closing
            labels = "  ".join(PACK[index].label for index in indices)
            yield _text(labels, (8.4, 0.85), size=0.26, width=2.3, bold=True)
        elif view.public.tricks:
            plays, winner = view.public.tricks[-1]
            cards = tuple(play.card for play in plays)
        title = _("Last trick")
        if winner is not None:
            title = _("Last trick: {name}", name=self.names[winner])
        yield _text(title, (8.4, 0.42), width=2.3)
        tip, mark = _("The last trick, in the order played."), None if closing else ""
        yield _small("last", (8.4, 0.62), cards, title=title, tip=tip, step=(0.55, 0), mark=mark)

    def _pack(self, view: View) -> Items:
        pack = partial(Pile, "pack", cards=(HIDDEN,) * view.pack, title=_("Pack"), thick=True)
        if _asked(view, Phase.CUT):
            yield pack((0.45, HAND_TOP), tip=_("Hold to cut: the longer, the deeper."), use="hold")
            yield _text(_("Hold to cut"), (1.95, 5.85), size=0.26, bold=True)
        else:
            yield pack((0.4, 5.65), tip=_("The cards not dealt."), scale=SMALL, use="none")

    def _seat(self, view: View, seat: int) -> Items:
        public, place, name = view.public, self.places[seat], self.names[seat]
        out, taken = seat not in public.alive, public.taken[seat]
        standing = _("Out") if out else _("Tricks {count}", count=taken)
        yield Frame(place.plate)
        if seat == public.dealer:
            standing = " · ".join([standing, _("Dealer")])
            yield Frame(place.plate, RED, _("{name} dealt this hand.", name=name))
        left, top = place.at(place.text)
        points = self.rules.scores(public)[seat]
        score = _("Score {points} of {target}", points=points, target=self.rules.target)
        yield _text(name, (left, top), size=0.22, width=place.width, bold=True)
        yield _text(standing, (left, top + 0.37), bold=out)
        yield _text(score, (left, top + 0.7), size=0.19, width=place.width)
        won = (HIDDEN,) * sum(len(trick.plays) for trick in public.tricks if trick.winner == seat)
        title = _("{name}’s tricks", name=name)
        tip = _("Tricks taken in this hand: {count}.", count=taken)
        yield _small(f"won{seat}", place.at(place.won), won, title=title, tip=tip, thick=True)
        if seat == PERSON:
            return
        bot = self.seating.bots.get(seat)
        if bot and bot.face:
            box = (*place.at((0.1, 0.1)), 1.1, 1.1)
            yield Portrait(seat, box, bot.face, place.bubble, faded=out, tip=bot.blurb)
        at, title = place.at(place.hand), _("{name}’s hand", name=name)
        yield _small(f"hand{seat}", at, view.hands[seat], title=title, step=(0.18, 0), tuck=0.8)

    def _middle(self, view: View) -> Items:
        public = view.public
        for seat, place in enumerate(self.places):
            cards = tuple(play.card for play in public.trick or public.cuts if play.seat == seat)
            if not cards:
                title = _("The middle of the table")
            elif public.cuts:
                title = _("{name} cut", name=self.names[seat])
            else:
                title = _("{name} played", name=self.names[seat])
            zone = MIDDLE if seat == PERSON and _asked(view, Phase.PLAY) else None
            yield _inert(f"played{seat}", place.played, cards, title=title, mark=None, zone=zone)
        if _asked(view, Phase.NAME):
            for column, suit in enumerate("DCHS"):
                left, ace, title = 3.43 + 1.08 * column, Card("A" + suit), SUIT_TITLES[suit]
                tip = _("Name {suit} as trumps.", suit=SUIT_NAMES[suit])
                yield Pile(SUIT_IDS[suit], (left, 2.7), (ace,), title=title, tip=tip, scale=0.9)
                yield Label(title, (left + 0.45, 4.2))

    def _hand(self, view: View) -> Items:
        public, hand = view.public, view.hand
        playing, naming = _asked(view, Phase.PLAY), _asked(view, Phase.NAME)
        legal = playable(hand, public.trick) if playing else hand
        tip = _("Name trumps first.") if naming else _("Click a card, or drag it up, to play it.")
        yield Pile(
            "hand",
            (5 - HAND_STEP * max(0, len(hand) - 1) / 2, HAND_TOP),
            hand,
            title=_("Your hand"),
            tip=tip,
            step=(HAND_STEP, 0),
            mark=None,
            lifts=tuple(at for at, card in enumerate(hand) if playing and card in legal),
            dimmed=tuple(at for at, card in enumerate(hand) if card not in legal),
            use="none" if naming else "each",
        )
        if can_skip(view):
            tip = _("Let the others finish this game at once.")
            yield Button(_("Skip to the Result"), (4.2, 5.55, 2.6, 0.6), Command.SKIP, tip)


def can_skip(view: View) -> bool:
    """Whether the others are playing on without the person."""
    return PERSON not in view.public.alive and len(view.public.alive) > 1


def _asked(view: View, phase: Phase) -> bool:
    return view.public.phase is phase and view.public.turn == PERSON
