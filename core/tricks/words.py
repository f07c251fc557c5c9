"""What the table tells the person: whose turn it is, and what has just happened."""

from collections.abc import Sequence

from kibitz.core.cards import Card, suit_title
from kibitz.core.game import PERSON, TABLE, Move, Seating
from kibitz.core.text import _, ngettext
from kibitz.core.tricks.plan import SEATING
from kibitz.core.tricks.state import Phase, Public, View, playable, recipient, winning

SUIT_IDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
"""These name piles and occasions, so they are never translated."""
SUIT_TITLES = {"C": _("Clubs"), "D": _("Diamonds"), "H": _("Hearts"), "S": _("Spades")}
_PASS_TITLES = {"left": _("Pass Left"), "across": _("Pass Across"), "right": _("Pass Right")}


def trumps_are(suit: str) -> str:
    # Translators: {suit} is "Hearts", with its capital.
    return _("{suit} are trumps.", suit=SUIT_TITLES[suit])


def pass_title(public: Public) -> str:
    return _PASS_TITLES[SEATING[len(public.scores)][recipient(public, PERSON)]]


def listed(words: Sequence[str]) -> str:
    *others, last = words
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def cards_listed(cards: Sequence[Card]) -> str:
    return listed([card.label for card in cards])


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
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def prompt(self, view: View, legal: Sequence[Move]) -> str:
        """Empty when only the next deal is to come, or nothing."""
        public = view.public
        if public.turn == PERSON:
            return f"{self._opening(view)} {self._request(view, legal)}".strip()
        if public.turn is None or public.turn == TABLE:
            return self._table(public)
        doing = {
            Phase.PASS: _("{name} is choosing cards to pass."),
            Phase.BID: _("{name} to bid."),
            Phase.NAME: _("{name} is naming trumps."),
            Phase.CUT: _("{name} is cutting."),
            Phase.PLAY: _("{name} to play.") if public.trick else _("{name} to lead."),
        }[public.phase]
        return f"{self._opening(view)} {doing.format(name=self.names[public.turn])}".strip()

    def who(self, seats: Sequence[int]) -> str:
        # Translators: the player, in a list such as "You and Pip".
        return listed([_("You") if seat == PERSON else self.names[seat] for seat in seats])

    def result(self, winners: Sequence[int]) -> str:
        if len(winners) > 1:
            # Translators: {names} may include "You", as in "You and Pip".
            return _("{names} share the win!", names=self.who(winners))
        return _("You win!") if PERSON in winners else _("{name} wins!", name=self.who(winners))

    def _opening(self, view: View) -> str:
        """What was settled before play, until the first trick is taken."""
        public = view.public
        if public.tricks:
            return ""
        if view.received:
            return _("You were passed {cards}.", cards=cards_listed(view.received))
        if not public.trumps:
            return ""
        if public.namer is None:
            return trumps_are(public.trumps)
        suit = suit_title(public.trumps)
        if public.namer == PERSON:
            # Translators: named as trumps. {suit} is "hearts".
            return _("You named {suit}.", suit=suit)
        return _("{name} named {suit}.", name=self.names[public.namer], suit=suit)

    def _request(self, view: View, legal: Sequence[Move]) -> str:
        public = view.public
        match public.phase:
            case Phase.PASS if public.passing and len(view.picked) == public.passing.count:
                return _("Click “{button}”, or press Enter.", button=pass_title(public))
            case Phase.PASS if public.passing:
                return ngettext(
                    "Pick {count} card to pass to {name}.",
                    "Pick {count} cards to pass to {name}.",
                    public.passing.count,
                    name=self.names[recipient(public, PERSON)],
                )
            case Phase.BID:
                return _("Your bid: how many tricks will you take?")
            case Phase.NAME:
                return _("Name trumps: pick one of the four suits.")
            case Phase.CUT:
                return _("Your cut: hold the pack down, longer to cut deeper.")
        is_limited = any(card not in legal for card in playable(view.hand, public.trick))
        if not public.trick:
            return _("Your lead.") if is_limited else _("Your lead: play any card.")
        led = public.trick[0].card.suit
        if any(card.suit == led for card in view.hand):
            # Translators: {suit} is "hearts", the suit that was led.
            return _("Your turn: follow with {suit}.", suit=suit_title(led))
        if is_limited:
            return _("Your turn: you have no {suit}.", suit=suit_title(led))
        return _("Your turn: you have no {suit}, so play any card.", suit=suit_title(led))

    def _table(self, public: Public) -> str:
        if public.phase is Phase.EXCHANGE:
            return _("Everyone has passed.")
        if public.phase is not Phase.GATHER:
            return self._contest(public) if public.best else ""
        seat = winning(public.trick, public.trumps).seat
        if seat == PERSON:
            return _("You take the trick.")
        return _("{name} takes the trick.", name=self.names[seat])

    def _contest(self, public: Public) -> str:
        who, level = self.who(public.best), len(public.best) > 1
        if public.cuts:
            if level:
                return _("{names} cut the same rank, and must cut again.", names=who)
            if PERSON in public.best:
                return _("You won the cut and will name trumps.")
            return _("{name} won the cut and will name trumps.", name=who)
        if level:
            return _("{names} are level, and must cut to name trumps.", names=who)
        if PERSON in public.best:
            return _("You will name trumps.")
        return _("{name} will name trumps.", name=who)
