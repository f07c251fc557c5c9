"""What Whist's table says: who needs a trick, who is out, and how the series stands."""

from collections.abc import Iterator, Sequence

from kibitz.core import tricks as kit
from kibitz.core.game import PERSON, Move
from kibitz.core.scene import Cue, Sheet, Spots
from kibitz.core.text import _
from kibitz.core.tricks import Phase, Public, View
from kibitz.plugins.whist.rules import FIRST_HAND, KNOCK, Whist, blanks, dogs


class WhistLayout(kit.TrickLayout):
    rules: Whist

    def plate(self, public: Public, seat: int) -> kit.Plate:
        target = self.rules.target
        score = _("Score {points} of {target}", points=public.scores[seat], target=target)
        if seat in dogs(public) and not public.taken[seat]:
            standing = _("Knocked") if _has_knocked(public, seat) else _("Dog’s life")
            return kit.Plate(standing, score, urgent=True)
        if seat in public.alive and not public.taken[seat]:
            return kit.Plate(_("Needs a trick"), score, urgent=bool(public.tricks))
        return super().plate(public, seat)._replace(score=score)

    def news(self, public: Public) -> str:
        if not (_is_hand_over(public) and (seats := blanks(public))):
            return ""
        who = self.who(seats)
        if seats == (PERSON,):
            return _("You get the dog’s life!") if dogs(public) else _("You are out!")
        if len(seats) > 1:
            several = _("{names} get a dog’s life!") if dogs(public) else _("{names} are out!")
            return several.format(names=who)
        one = _("{name} gets the dog’s life!") if dogs(public) else _("{name} is out!")
        return one.format(name=who)

    def prompt(self, view: View) -> str:
        public = view.public
        if len(public.alive) == 1:
            return f"{self.news(public)} {self._winner(public)}"
        if KNOCK in self.rules.moves(view):
            return _("Play your one card now, or knock to keep it for a later trick.")
        return super().prompt(view)

    def offer(self, view: View) -> kit.Offer | None:
        if KNOCK in self.rules.moves(view):
            return kit.Offer(_("Knock"), KNOCK, _("Keep your card for a later trick."))
        return super().offer(view)

    def sheet(self, public: Public) -> Sheet | None:
        """After each game, with the tricks of its hands."""
        if len(public.alive) > 1:
            return None
        signs = {None: "", 0: "×"}
        cells, merits = [], []
        for seat, score in enumerate(public.scores):
            tricks = [row[seat] for row in public.sheet]
            cells.append([*(signs.get(count, str(count)) for count in tricks), str(score)])
            # Those level in the series rank by how long they lasted in this game.
            hands_played = sum(count is not None for count in tricks)
            merits.append((score, hands_played, seat in public.alive))
        rows = self.standings(cells, merits, public.alive)
        heads = (*(str(FIRST_HAND - hand) for hand in range(len(public.sheet))), _("Score"))
        note = _("This game’s tricks, from seven cards down.")
        return Sheet(self._winner(public), heads, rows, note=note, go_on=_("Next Game"))

    def remarks(self, before: Public, after: Public) -> Iterator[kit.Remark]:
        if before.phase is not Phase.GATHER:
            return
        winner = after.tricks[-1].winner
        if len(after.alive) == 1:
            yield kit.Remark(winner, "winning")
        for seat in blanks(after) if _is_hand_over(after) else ():
            yield kit.Remark(seat, "scraping" if seat in after.alive else "out")
        just_in = after.taken[winner] == 1 and (_is_hand_over(after) or winner in dogs(before))
        yield kit.Remark(winner, "scraping", one_in=2 if just_in else 0)

    def cues(self, before: View, move: Move, after: View) -> Sequence[Cue]:
        seat = before.public.turn
        if move == KNOCK and seat is not None and seat != PERSON:
            return [Cue(seat, text=_("Knock, knock."))]
        return super().cues(before, move, after)

    def spots(self, view: View, move: Move) -> Spots:
        return Spots(_("Knock")) if move == KNOCK else super().spots(view, move)

    def _winner(self, public: Public) -> str:
        name, over = self.who(public.alive), public.phase is Phase.OVER
        if PERSON in public.alive:
            return _("You win the series!") if over else _("You win the game!")
        if over:
            return _("{name} wins the series!", name=name)
        return _("{name} wins the game!", name=name)


def _has_knocked(public: Public, dog: int) -> bool:
    """In the trick that is on the table."""
    others = [public.turn, *public.waiting, *(play.seat for play in public.plays)]
    return public.phase in (Phase.PLAY, Phase.GATHER) and dog not in others


def _is_hand_over(public: Public) -> bool:
    return len(public.tricks) == public.size
