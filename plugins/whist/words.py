"""What the table tells the person: whose turn it is, and what has just happened."""

from collections.abc import Sequence

from kibitz.core.cards import SUIT_NAMES
from kibitz.core.game import PERSON, Seating
from kibitz.plugins.whist.state import Phase, Public, View, playable, winning

PLACES = {2: ("bottom", "across"), 4: ("bottom", "left", "across", "right")}
"""Where each seat is, by the number of players."""


def names(seating: Seating, players: int) -> tuple[str, ...]:
    """By seat. A character who fills several seats is numbered."""
    bots = [seating.bots.get(seat) for seat in range(1, players)]
    titles = [(bot.title or bot.name) if bot else "Computer" for bot in bots]
    numbered = [
        f"{title} {titles[: place + 1].count(title)}" if titles.count(title) > 1 else title
        for place, title in enumerate(titles)
    ]
    return (seating.options.get("name") or seating.player or "Human", *numbered)


class Narrator:
    """Writes the prompt."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def prompt(self, view: View) -> str:
        public = view.public
        if len(public.alive) == 1:
            prize = "series" if public.phase is Phase.OVER else "game"
            return f"{self._fallen(public)}{self._does(public.alive, 'win')} the {prize}!"
        if public.phase is Phase.PLAY:
            return self._playing(view)
        if public.phase is Phase.GATHER:
            winner = winning(public.trick, public.trumps).seat
            return f"{self._does([winner], 'take')} the trick."
        return self._fallen(public) + self._between_hands(public)

    def _playing(self, view: View) -> str:
        public = view.public
        assert public.turn is not None
        news = ""
        if not public.tricks:
            suit = SUIT_NAMES[public.trumps]
            news = f"{suit.capitalize()} are trumps. "
            if public.namer is not None:
                news = f"{self._who([public.namer])} named {suit}. "
            elif any(public.games):
                news = f"{self._who([public.dealer])} won the last game. "
        if public.turn != PERSON:
            return f"{news}{self.names[public.turn]} to {'play' if public.trick else 'lead'}."
        if not public.trick:
            return f"{news}Your lead: play any card."
        led = public.trick[0].card.suit
        if playable(view.hand, public.trick)[0].suit == led:
            return f"{news}Your turn: follow with {SUIT_NAMES[led]}."
        return f"{news}Your turn: you have no {SUIT_NAMES[led]}, so play any card."

    def _between_hands(self, public: Public) -> str:
        if public.phase is Phase.SHUFFLE:
            level = "cut the same rank" if public.cuts else "are level on tricks"
            again = "again" if public.cuts else "to name trumps"
            return f"{self._who(public.best)} {level}, and must cut {again}."
        if public.phase is Phase.DEAL:
            feat = "won the cut" if public.cuts else "took most tricks"
            return f"{self._who(public.best)} {feat} and will name trumps."
        assert public.turn is not None
        if public.turn != PERSON:
            doing = "cutting" if public.phase is Phase.CUT else "naming trumps"
            return f"{self.names[public.turn]} is {doing}."
        if public.phase is Phase.CUT:
            return "Your cut: hold the pack down, longer to cut deeper."
        return "Name trumps: pick one of the four suits."

    def _fallen(self, public: Public) -> str:
        if not public.fallen:
            return ""
        one = len(public.fallen) == 1 and PERSON not in public.fallen
        return f"{self._who(public.fallen)} {'is' if one else 'are'} out. "

    def _does(self, seats: Sequence[int], verb: str) -> str:
        return f"{self._who(seats)} {verb}{'' if PERSON in seats else 's'}"

    def _who(self, seats: Sequence[int]) -> str:
        *others, last = ("You" if seat == PERSON else self.names[seat] for seat in seats)
        return f"{', '.join(others)} and {last}" if others else last
