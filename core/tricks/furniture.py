"""What lies on the table in one position: trumps, plates, the trick, and the person's fan."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

from kibitz.core.cards import HIDDEN, PACK, SIGNS, Card, Cards, suit_title
from kibitz.core.game import PERSON, Bot, Move
from kibitz.core.scene import CARD_HEIGHT, Action, Box, Button, Frame, Label, Pile, Portrait
from kibitz.core.text import _, pgettext
from kibitz.core.tricks import moves, words
from kibitz.core.tricks.plan import Place, Plan
from kibitz.core.tricks.state import PASSES, Phase, View, recipient, winning
from kibitz.core.tricks.words import SUIT_IDS, SUIT_TITLES

Items = Iterator[Pile | Label | Button | Frame | Portrait]

SMALL, HAND_STEP, RAISED = 0.6, 0.7, 0.28
RED, GOLD, SLATE = "#e5383b", "#ffc94a", "#27323a"
_DARK_RED, _PAPER, _INK = "#c1121f", "#fdfcf7", "#1b1b1f"
_TEXT_WIDTH = 1.5
_BIDS_IN_A_ROW = 7
_PACK = pgettext("of cards", "Pack")
_LED = pgettext("on the first card of a trick", "Led")
_WINNING = pgettext("on the best card of a trick", "Winning")
_HAND_TIPS: dict[Phase | None, str] = {
    Phase.PASS: _("Click a card to pick it, and again to put it back."),
    Phase.NAME: _("Name trumps first."),
    Phase.BID: _("Bid first."),
}

_text = partial(Label, align="left")
_badge = partial(Label, size=0.17, bold=True)
_inert = partial(Pile, use="none")
_small = partial(_inert, scale=SMALL, mark=None)
_symbol = partial(Pile, scale=0.9, mark=None, symbolic=True)


class Plate(NamedTuple):
    """The two lines under a seat's name."""

    standing: str
    """How it is doing in this hand."""
    score: str
    urgent: bool = False
    """The standing is something to watch, so it is marked."""


class Offer(NamedTuple):
    """A button for the person."""

    title: str
    action: Action
    tip: str = ""


@dataclass(frozen=True)
class Furniture:
    plan: Plan
    view: View
    legal: Sequence[Move]
    names: Sequence[str]
    bots: Mapping[int, Bot]

    @property
    def _places(self) -> list[Place]:
        return self.plan.seats(len(self.names))

    def corner(self, lines: Sequence[str]) -> Items:
        """Trumps, if the game has any, and up to three lines, of which the second is large."""
        public, left = self.view.public, 0.4
        if public.trumps or public.turned or public.namer is not None or public.best:
            yield from self._trumps()
            left = 1.3
        for line, top, size in zip(lines, (0.5, 0.83, 1.2), (0.2, 0.26, 0.2), strict=False):
            yield _text(line, (left, top), size=size, bold=size > 0.2, width=2.8 - left)

    def _trumps(self) -> Items:
        suit, turned = self.view.public.trumps, self.view.public.turned
        title = _("Turned up") if turned else _("Trump suit")
        tip = words.trumps_are(suit) if suit else _("Trumps are not yet named.")
        cards, at = (turned,) if turned else (), (0.35, 0.3)
        if suit and not turned:
            yield Frame((*at, 0.8, 0.8 * CARD_HEIGHT), fill=_PAPER)
            ink = _DARK_RED if suit in "DH" else _INK
            yield Label(SIGNS[suit], (0.75, 0.84), size=0.7, colour=ink)
        mark = None if suit and not turned else ""
        yield _inert("trumps", at, cards, title=title, tip=tip, scale=0.8, mark=mark)

    def last_trick(self) -> Items:
        cards: Cards = ()
        remembered: list[Card] = []
        (left, top), winner, closing = self.plan.last, None, self.view.public.closing
        if closing:
            winner, indices = closing
            remembered = [PACK[index] for index in indices]
        elif self.view.public.tricks:
            plays, winner = self.view.public.tricks[-1]
            cards = tuple(play.card for play in plays)
        title = _("Last trick")
        if winner is not None:
            title = _("Last trick: {name}", name=self.names[winner])
        yield _text(title, (left, top), width=2.3)
        for nth, card in enumerate(remembered):
            at, ink = (left + 0.27 + 0.6 * nth, top + 0.4), _DARK_RED if card.red else _INK
            yield _badge(card.label, at, colour=ink, badge=_PAPER)
        tip, mark = _("The last trick, in the order played."), None if closing else ""
        at = (left, top + 0.2)
        yield _small("last", at, cards, title=title, tip=tip, step=(0.55, 0), mark=mark)

    def pack(self) -> Items:
        (left, top), count = self.plan.pack, self.view.pack
        pack = partial(Pile, "pack", cards=(HIDDEN,) * count, title=_PACK, thick=True)
        if self.view.is_asked(Phase.CUT):
            tip = _("Hold to cut: the longer, the deeper.")
            yield pack((left + 0.05, top - 0.5), tip=tip, use="hold")
            yield _text(_("Hold to cut"), (left + 1.55, top + 0.2), size=0.26, bold=True)
        elif count:
            yield pack((left, top), tip=_("The cards not dealt."), scale=SMALL, use="none")

    def seat(self, seat: int, plate: Plate, *, is_dealer: bool) -> Items:
        public, place, name = self.view.public, self._places[seat], self.names[seat]
        (left, top), out = place.at(place.text), seat not in public.alive
        standing, score = str(plate.standing), str(plate.score)
        yield Frame(place.plate)
        if is_dealer:
            yield Frame(place.plate, RED, _("{name} dealt this hand.", name=name))
        line = partial(_text, width=_TEXT_WIDTH)
        yield line(name, (left, top), size=0.22, bold=True)
        if out or plate.urgent:
            yield _badge(
                standing, (left, top + 0.36), align="left", badge=_DARK_RED if out else GOLD
            )
        else:
            yield line(standing, (left, top + 0.36))
        yield line(score, (left, top + 0.72), size=0.19)
        if is_dealer:
            at = place.at((place.plate[2] - 0.2, 0))
            yield _badge(_("Dealer"), at, size=0.15, align="right", badge=_DARK_RED)
        won, title = (HIDDEN,) * len(public.won(seat)), _("{name}’s tricks", name=name)
        tip = _("Tricks taken in this hand: {count}.", count=public.taken[seat])
        yield _small(f"won{seat}", place.at(place.won), won, title=title, tip=tip, thick=True)
        if seat == PERSON:
            return
        if (bot := self.bots.get(seat)) and bot.face:
            box = (*place.at((0.1, 0.1)), 1.1, 1.1)
            yield Portrait(seat, box, bot.face, place.bubble, faded=out, tip=bot.blurb)
        at, hand = place.at(place.hand), self.view.hands[seat]
        title, reach = _("{name}’s hand", name=name), place.won[0] - place.hand[0] - 0.7
        yield _small(f"hand{seat}", at, hand, title=title, step=(0.18, 0), tuck=0.8, reach=reach)

    def middle(self) -> Items:
        for seat in range(len(self.names)):
            yield from self._played(seat)
        if self.view.public.phase in PASSES:
            yield from self._passed()
        if self.view.is_asked(Phase.NAME):
            yield from self._suits()
        if self.view.is_asked(Phase.BID):
            yield from self._bids()

    def _played(self, seat: int) -> Items:
        public, name, (left, top) = self.view.public, self.names[seat], self._places[seat].played
        cards = tuple(play.card for play in public.trick or public.cuts if play.seat == seat)
        title = _("{name} cut", name=name) if public.cuts else _("{name} played", name=name)
        title = title if cards else _("The middle of the table")
        takes_a_drop = self.view.is_asked(Phase.PLAY) or self.view.is_asked(Phase.PASS)
        zone = self.plan.middle if seat == PERSON and takes_a_drop else None
        yield _inert(f"played{seat}", (left, top), cards, title=title, mark=None, zone=zone)
        if public.trick and public.trick[0].seat == seat:
            yield _badge(_LED, (left + 0.9, top), size=0.15, align="right", badge=SLATE)
        if len(public.trick) > 1 and winning(public.trick, public.trumps).seat == seat:
            word = _("Takes it") if public.phase is Phase.GATHER else _WINNING
            yield _badge(word, (left + 0.5, top + CARD_HEIGHT - 0.1), size=0.15, badge=GOLD)
            yield Frame((left - 0.05, top - 0.05, 1.1, CARD_HEIGHT + 0.1), GOLD)

    def _passed(self) -> Items:
        """Each gift lies before the seat that is to get it."""
        public = self.view.public
        for giver in public.alive:
            taker = recipient(public, giver)
            backs = (HIDDEN,) * (public.size - len(self.view.hands[giver]))
            left, top = self._places[taker].played
            title, at = _("For {name}", name=self.names[taker]), (left + 0.05, top + 0.28)
            yield _small(f"gift{taker}", at, backs, title=title, step=(0.2, 0), reach=0.3)

    def _suits(self) -> Items:
        x, y = self.plan.centre
        for column, suit in enumerate("DCHS"):
            left, ace, title = x - 2.07 + 1.08 * column, Card("A" + suit), SUIT_TITLES[suit]
            tip = _("Name {suit} as trumps.", suit=suit_title(suit))
            at = (left, y - 0.6)
            yield _symbol(SUIT_IDS[suit], at, (ace,), title=title, tip=tip)
            yield Label(title, (left + 0.45, y + 0.9))

    def _bids(self) -> Items:
        """A bid that is barred keeps its place, and is greyed."""
        allowed, (x, y) = list(map(moves.number_in, self.legal)), self.plan.centre
        numbers = sorted({*allowed, *range(self.view.public.size + 1)})
        rows = ceil(len(numbers) / _BIDS_IN_A_ROW)
        across = ceil(len(numbers) / rows)
        for nth, number in enumerate(numbers):
            row, column = divmod(nth, across)
            box = (x + 0.64 * (column - across / 2), y + 0.64 * (row - rows / 2), 0.56, 0.56)
            yield Button(str(number), box, f"bid {number}", _("Bid {number}.", number=number))

    def hand(self) -> Items:
        view, hand = self.view, self.view.hand
        asked = view.public.phase if view.public.turn == view.seat else None
        legal = [at for at, card in enumerate(hand) if card in self.legal or asked is Phase.PASS]
        left, step = self._fan(len(hand))
        is_new = len(hand) == view.public.size and not view.public.tricks
        raised = view.picked or [hand.index(card) for card in view.received if is_new]
        offsets = [(step * at, 0 if at in raised else RAISED) for at in range(len(hand))]
        yield Pile(
            "hand",
            (left, self.plan.hand[1] - (RAISED if raised else 0)),
            hand,
            title=_("Your hand"),
            tip=_HAND_TIPS.get(asked, _("Click a card, or drag it up, to play it.")),
            step=(step, 0),
            offsets=tuple(offsets) if raised else None,
            mark=None,
            lifts=tuple(legal),
            picked=tuple(view.picked),
            dimmed=tuple(at for at in range(len(hand)) if asked is Phase.PLAY and at not in legal),
            use="none" if asked in (Phase.NAME, Phase.BID) else "each",
        )

    def _fan(self, count: int) -> tuple[float, float]:
        """Where the person's hand begins, and its step. It is centred if there is room."""
        left, top, width, _height = self.plan.hand
        right, gaps = left + width, max(0, count - 1)
        if self.view.pack and self.plan.pack[1] < top + CARD_HEIGHT:
            left = self.plan.pack[0] + 0.9
        step = min(HAND_STEP, (right - left - 1) / max(1, gaps))
        fan = 1 + step * gaps
        return min(self.plan.centre[0] - fan / 2, right - fan), step

    def button(self, offer: Offer, *, main: bool) -> Button:
        """Beside a single card, in place of an empty hand, or else above the hand."""
        x, top, cards = self.plan.centre[0], self.plan.hand[1], len(self.view.hand)
        box: Box = (x - 1, self.plan.centre[1] + 0.1, 2, 0.6)
        if cards < 2:
            box = (x + 0.8, top + 0.4, 1.6, 0.6) if cards else (x - 1.3, top + 0.4, 2.6, 0.6)
        return Button(offer.title, box, offer.action, offer.tip, main=main)

    def banner(self, text: str) -> Label:
        width = self.plan.size[0] - 1
        return Label(text, self.plan.centre, size=0.32, width=width, bold=True, badge=_DARK_RED)
