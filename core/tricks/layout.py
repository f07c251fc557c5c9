"""The table of a trick-taking game. A game overrides the methods in which its words differ."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.core.cards import Card, suit_title
from kibitz.core.game import PERSON, Layout, Move, Refused, Seating
from kibitz.core.scene import (
    CARD_HEIGHT,
    Action,
    Click,
    Command,
    Cue,
    Drop,
    Gesture,
    Hold,
    Preview,
    Scene,
    Sheet,
    SheetRow,
    Spots,
)
from kibitz.core.text import _, ngettext
from kibitz.core.tricks import answers, cues, moves, words
from kibitz.core.tricks.cues import Remark
from kibitz.core.tricks.furniture import Furniture, Offer, Plate
from kibitz.core.tricks.plan import TALL, WIDE, Plan
from kibitz.core.tricks.rules import TrickRules
from kibitz.core.tricks.state import Phase, Public, View
from kibitz.core.tricks.words import SUIT_IDS, SUIT_TITLES

_SUIT_PILES = {name: suit for suit, name in SUIT_IDS.items()}
_HANDS_ON_A_SHEET = 6
_DWELL_ON_A_BANNER = 2.5


class TrickLayout(Layout[View]):
    """The person at the bottom, with the others clockwise from there."""

    marks_dealer = True

    def __init__(self, rules: TrickRules, seating: Seating) -> None:
        self.rules, self._bots = rules, seating.bots
        self.names = words.names(seating, len(rules.seats))
        self._narrator = words.Narrator(self.names)

    # What a game may override

    def corner(self, public: Public) -> Sequence[str]:
        """Up to three short lines for the top left. The second is the large one."""
        each = ngettext("{count} card each", "{count} cards each", public.size)
        if public.trumps:
            return _("Trumps"), SUIT_TITLES[public.trumps], each
        if public.namer is not None or public.best:
            return _("Trumps"), _("Not yet"), "" if public.best else each
        return self.hand_title(public), _("No trumps"), each

    def plate(self, public: Public, seat: int) -> Plate:
        taken, bid = public.taken[seat], public.bids[seat]
        standing = _("Tricks {count}", count=taken)
        if seat not in public.alive:
            standing = _("Out")
        elif bid is not None:
            standing = _("Took {count} of {bid}", count=taken, bid=bid)
        return Plate(standing, _("Score {points}", points=public.scores[seat]))

    def news(self, public: Public) -> str:
        """A short sentence on a big moment. The table pauses to show it large."""
        return ""

    def prompt(self, view: View) -> str:
        public = view.public
        if public.phase is Phase.OVER:
            result = self._narrator.result(self.rules.leaders(public))
            return f"{self.news(public)} {result}".strip()
        told = [self.news(public), self._narrator.prompt(view, self.rules.moves(view))]
        return " ".join(filter(None, told)) or _("The hand is over.")

    def offer(self, view: View) -> Offer | None:
        """The one button that the person has."""
        if view.is_asked(Phase.PASS):
            title, tip = words.pass_title(view.public), _("Give away the cards that you picked.")
            return Offer(title, moves.pass_move(view.hand[at] for at in view.picked), tip)
        if PERSON not in view.public.alive and len(view.public.alive) > 1:
            tip = _("Let the others finish this game at once.")
            return Offer(_("Skip to the Result"), Command.SKIP, tip)
        return None

    def sheet(self, public: Public) -> Sheet | None:
        """The score sheet, if play is to stop for it now. Usually it does after each hand."""
        if public.phase not in (Phase.DEAL, Phase.SHUFFLE, Phase.OVER) or not public.tricks:
            return None
        hands = range(len(public.sheet))[-_HANDS_ON_A_SHEET:]
        winners = self.rules.leaders(public) if public.phase is Phase.OVER else ()
        cells = [
            [*(_written(public.sheet[hand][seat]) for hand in hands), str(total)]
            for seat, total in enumerate(public.scores)
        ]
        merits = [-total if self.rules.lowest_wins else total for total in public.scores]
        rows = self.standings(cells, merits, winners)
        heads = (*(str(hand + 1) for hand in hands), _("Total"))
        title = self.news(public) or _("After hand {number}", number=len(public.sheet))
        if winners:
            title = self._narrator.result(winners)
        note = _("The fewest points win.") if self.rules.lowest_wins else _("The most points win.")
        return Sheet(title, heads, rows, note=note, go_on=_("Next Hand"))

    def remarks(self, before: Public, after: Public) -> Iterable[Remark]:
        """The characters' causes to react to a move, beyond the usual ones. The first speaks."""
        return ()

    # For a game's own words

    def who(self, seats: Sequence[int]) -> str:
        """The subject of a sentence, such as "You and Juno"."""
        return self._narrator.who(seats)

    def hand_title(self, public: Public) -> str:
        """Such as "Hand 3"."""
        is_scored = len(public.tricks) == public.size
        return _("Hand {number}", number=len(public.sheet) + (0 if is_scored else 1))

    def standings(
        self, cells: Sequence[Sequence[str]], merits: Sequence[Any], winners: Sequence[int]
    ) -> tuple[SheetRow, ...]:
        """The rows of a sheet, from each seat's cells. The highest merit comes first."""
        order = sorted(self.rules.seats, key=merits.__getitem__, reverse=True)
        places = [1 + sum(other > merit for other in merits) for merit in merits]
        return tuple(
            SheetRow(places[seat], self.names[seat], tuple(cells[seat]), seat in winners)
            for seat in order
        )

    # The rest follows from those

    def scene(self, view: View) -> Scene:
        return replace(self._scene(view, WIDE), upright=partial(self._scene, view, TALL))

    def interpret(self, view: View, gesture: Gesture) -> Action | None:
        match gesture:
            case Click(right=True):
                return None
            case Click("hand", index) | Drop("hand", index, "played0"):
                if not 0 <= index < len(view.hand):
                    return None
                if view.is_asked(Phase.PASS):
                    is_second_click = isinstance(gesture, Click) and gesture.double
                    return None if is_second_click else _pick(view, index)
                if view.is_asked(Phase.NAME):
                    raise Refused(_("Name trumps first: pick one of the four suits in the middle."))
                if view.is_asked(Phase.BID):
                    raise Refused(_("Bid first: pick one of the numbers in the middle."))
                return str(view.hand[index])
            case Click(pile) if pile in _SUIT_PILES:
                return f"trump {_SUIT_PILES[pile]}"
            case Hold("pack", depth):
                return f"cut {max(1, min(view.pack, int(depth * view.pack) + 1))}"
        return None

    def spots(self, view: View, move: Move) -> Spots:
        match view.public.phase:
            case Phase.NAME:
                text = _("Name {suit} as trumps", suit=suit_title(move[-1]))
                return Spots(text, SUIT_IDS[move[-1]], 0)
            case Phase.CUT:
                return Spots(_("Cut the pack"), "pack")
            case Phase.BID:
                return Spots(_("Bid {number}", number=moves.number_in(move)))
            case Phase.PASS:
                cards = moves.passed_by(move)
                first, *others = map(view.hand.index, cards)
                text = _("Pass {cards}", cards=words.cards_listed(cards))
                return Spots(text, "hand", first, also=tuple(others))
        if move in view.hand:
            card = Card(move)
            text = _("Play the {card}", card=card.label)
            return Spots(text, "hand", view.hand.index(card), "played0")
        return Spots(move)

    def cues(self, before: View, move: Move, after: View) -> Sequence[Cue]:
        old, new = before.public, after.public
        winners = self.rules.leaders(new) if new.phase is Phase.OVER else ()
        remarks = [*cues.usual_remarks(old, new, winners), *self.remarks(old, new)]
        return cues.cues(new, remarks, self._bots)

    def _scene(self, view: View, plan: Plan) -> Scene:
        public, (x, y) = view.public, plan.centre
        table = Furniture(plan, view, self.rules.moves(view), self.names, self._bots)
        corner = answers.lines("corner", self.corner(public))
        items = [*table.corner(corner), *table.last_trick(), *table.pack()]
        for seat in self.rules.seats:
            is_dealer = self.marks_dealer and seat == public.dealer
            items += table.seat(seat, self.plate(public, seat), is_dealer=is_dealer)
        items += [*table.middle(), *table.hand()]
        if offer := self.offer(view):
            items.append(table.button(offer, main=view.is_asked(Phase.PASS)))
        sheet = self.sheet(public)
        if news := "" if sheet else self.news(public):
            items.append(table.banner(news))
        return Scene(
            plan.size,
            tuple(items),
            prompt=self.prompt(view),
            felt=plan.felt,
            sheet=sheet and replace(sheet, at=plan.sheet),
            dwell=_DWELL_ON_A_BANNER if news else 1,
            shuffle_at=(x - 0.5, y - CARD_HEIGHT / 2),
        )


def _written(points: int | None) -> str:
    return "" if points is None else str(points)


def _pick(view: View, index: int) -> Preview:
    assert view.public.passing
    count = view.public.passing.count
    if index in view.picked:
        return Preview(view._replace(picked=tuple(at for at in view.picked if at != index)))
    if len(view.picked) == count:
        raise Refused(
            ngettext(
                "You have picked {count} card. Put it back to pick another.",
                "You have picked {count} cards. Put one back to pick another.",
                count,
            )
        )
    return Preview(view._replace(picked=(*view.picked, index)))
