"""What the table tells the person: whose turn it is, and what has just happened."""

from collections.abc import Sequence

from kibitz.core.cards import SUIT_NAMES
from kibitz.core.game import PERSON, TABLE, Seating
from kibitz.core.text import _, ngettext
from kibitz.plugins.whist.state import Phase, Public, View, winning

PLACES = {2: ("bottom", "across"), 4: ("bottom", "left", "across", "right")}
"""Where each seat is, by the number of players."""
SUIT_IDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
"""These name piles and occasions, so they are never translated."""
SUIT_TITLES = {"C": _("Clubs"), "D": _("Diamonds"), "H": _("Hearts"), "S": _("Spades")}


def trumps_are(suit: str) -> str:
    return _("{suit} are trumps.", suit=SUIT_TITLES[suit])


def names(seating: Seating, players: int) -> tuple[str, ...]:
    """By seat. A character who fills several seats is numbered."""
    bots = [seating.bots.get(seat) for seat in range(1, players)]
    titles = [(bot.title or bot.name) if bot else _("Computer") for bot in bots]
    numbered = [
        f"{title} {titles[: place + 1].count(title)}" if titles.count(title) > 1 else title
        for place, title in enumerate(titles)
    ]
    return (seating.options.get("name") or seating.player or _("Human"), *numbered)


class Narrator:
    """Writes the prompt."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def prompt(self, view: View) -> str:
        public = view.public
        if len(public.alive) == 1:
            sentences = [self._fallen(public), self._winner(public)]
        elif public.phase is Phase.PLAY:
            sentences = [self._news(public), self._turn(view)]
        elif public.phase is Phase.GATHER:
            sentences = [self._taker(public)]
        else:
            sentences = [self._fallen(public), self._between_hands(public)]
        return " ".join(filter(None, sentences))

    def _winner(self, public: Public) -> str:
        name, over = self._who(public.alive), public.phase is Phase.OVER
        if PERSON in public.alive:
            return _("You win the series!") if over else _("You win the game!")
        if over:
            return _("{name} wins the series!", name=name)
        return _("{name} wins the game!", name=name)

    def _taker(self, public: Public) -> str:
        seat = winning(public.trick, public.trumps).seat
        if seat == PERSON:
            return _("You take the trick.")
        return _("{name} takes the trick.", name=self.names[seat])

    def _news(self, public: Public) -> str:
        if public.tricks:
            return ""
        suit = SUIT_NAMES[public.trumps]
        if public.namer == PERSON:
            return _("You named {suit}.", suit=suit)
        if public.namer is not None:
            return _("{name} named {suit}.", name=self.names[public.namer], suit=suit)
        if not any(public.games):
            return trumps_are(public.trumps)
        if public.dealer == PERSON:
            return _("You won the last game.")
        return _("{name} won the last game.", name=self.names[public.dealer])

    def _turn(self, view: View) -> str:
        turn, trick = view.public.turn, view.public.trick
        assert turn is not None
        if turn != PERSON:
            name = self.names[turn]
            return _("{name} to play.", name=name) if trick else _("{name} to lead.", name=name)
        if not trick:
            return _("Your lead: play any card.")
        led = trick[0].card.suit
        if any(card.suit == led for card in view.hand):
            return _("Your turn: follow with {suit}.", suit=SUIT_NAMES[led])
        return _("Your turn: you have no {suit}, so play any card.", suit=SUIT_NAMES[led])

    def _between_hands(self, public: Public) -> str:
        assert public.turn is not None
        if public.turn == TABLE:
            return self._contest(public)
        if public.turn == PERSON and public.phase is Phase.CUT:
            return _("Your cut: hold the pack down, longer to cut deeper.")
        if public.turn == PERSON:
            return _("Name trumps: pick one of the four suits.")
        if public.phase is Phase.CUT:
            return _("{name} is cutting.", name=self.names[public.turn])
        return _("{name} is naming trumps.", name=self.names[public.turn])

    def _contest(self, public: Public) -> str:
        who, level = self._who(public.best), len(public.best) > 1
        if public.cuts:
            if level:
                return _("{names} cut the same rank, and must cut again.", names=who)
            if PERSON in public.best:
                return _("You won the cut and will name trumps.")
            return _("{name} won the cut and will name trumps.", name=who)
        if level:
            return _("{names} are level on tricks, and must cut to name trumps.", names=who)
        if PERSON in public.best:
            return _("You took most tricks and will name trumps.")
        return _("{name} took most tricks and will name trumps.", name=who)

    def _fallen(self, public: Public) -> str:
        if not public.fallen:
            return ""
        if public.fallen == (PERSON,):
            return _("You are out.")
        who = self._who(public.fallen)
        return ngettext("{names} is out.", "{names} are out.", len(public.fallen), names=who)

    def _who(self, seats: Sequence[int]) -> str:
        *others, last = (_("You") if seat == PERSON else self.names[seat] for seat in seats)
        return _("{others} and {last}", others=", ".join(others), last=last) if others else last
