"""The rules of Hearts, and what its table says."""

from collections.abc import Iterable, Iterator, Sequence

from kibitz.core import tricks as kit
from kibitz.core.cards import Card
from kibitz.core.game import PERSON
from kibitz.core.options import Options
from kibitz.core.text import _
from kibitz.core.tricks import Limit, Phase, Public, State, View

QUEEN, JACK, OPENER = Card("QS"), Card("JD"), Card("2C")
MOON, JACK_BONUS = 26, 10
PASSES = (1, 3, 2, 0)
"""Places to the left, hand by hand: left, right, across, and not at all."""


def penalty(*cards: Card) -> int:
    return sum(13 if card == QUEEN else card.suit == "H" for card in cards)


def is_broken(public: Public) -> bool:
    return any(play.card.suit == "H" for play in public.plays)


def shooter(public: Public) -> int | None:
    """The seat that has taken every penalty."""
    return next((seat for seat in public.alive if penalty(*public.won(seat)) == MOON), None)


class Hearts(kit.TrickRules):
    lowest_wins = True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.jack: bool = options["jack"]
        self.target: int = options["target"]

    def before_play(self, public: Public) -> Iterable[kit.Step]:
        yield kit.Passing(3, to=PASSES[len(public.sheet) % len(PASSES)])

    def leader(self, state: State) -> int:
        return next(seat for seat in self.seats if OPENER in state.hands[seat])

    def limits(self, view: View) -> Iterator[Limit]:
        public = view.public
        if not public.tricks and not public.trick:
            yield Limit(_("The two of clubs leads to the first trick."), lambda c: c == OPENER)
        elif not public.tricks:
            yield Limit(_("No points may be played to the first trick."), lambda c: not penalty(c))
        elif not public.trick and not is_broken(public):
            yield Limit(_("Hearts cannot be led until one is played."), lambda c: c.suit != "H")

    def score(self, public: Public) -> Sequence[int]:
        points = [penalty(*public.won(seat)) for seat in self.seats]
        if MOON in points:
            points = [0 if own == MOON else MOON for own in points]
        has_jack = [self.jack and JACK in public.won(seat) for seat in self.seats]
        return [own - JACK_BONUS * has_jack[seat] for seat, own in enumerate(points)]

    def is_over(self, public: Public) -> bool:
        return max(public.scores) >= self.target and len(self.leaders(public)) == 1


class HeartsLayout(kit.TrickLayout):
    rules: Hearts
    marks_dealer = False

    def corner(self, public: Public) -> Sequence[str]:
        hearts = _("Hearts are broken") if is_broken(public) else _("Hearts are not broken")
        is_tied = max(public.scores) >= self.rules.target and public.phase is not Phase.OVER
        aim = _("Playing off a tie") if is_tied else _("Game to {target}", target=self.rules.target)
        return aim, self.hand_title(public), hearts

    def plate(self, public: Public, seat: int) -> kit.Plate:
        points, has_queen = self.rules.score(public)[seat], QUEEN in public.won(seat)
        standing = _("{points} with Q♠") if has_queen else _("This hand {points}")
        total = _("Total {points}", points=public.scores[seat])
        return kit.Plate(standing.format(points=points), total, urgent=has_queen)

    def news(self, public: Public) -> str:
        if (seat := shooter(public)) is None or len(public.tricks) < public.size:
            return ""
        told = _("You shot the moon!") if seat == PERSON else _("{name} shot the moon!")
        return told.format(name=self.names[seat])

    def remarks(self, before: Public, after: Public) -> Iterator[kit.Remark]:
        if before.phase is not Phase.GATHER:
            return
        plays, taker = after.tricks[-1]
        if (seat := shooter(after)) is not None and shooter(before) is None:
            yield kit.Remark(seat, "winning")
        for seat, card in plays:
            if card == QUEEN:
                yield kit.Remark(seat, "pouncing" if seat != taker else "setback", one_in=2)
                yield kit.Remark(taker, "setback")
        if penalty(*(card for _seat, card in plays)):
            yield kit.Remark(taker, "setback", one_in=0)
