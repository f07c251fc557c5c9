"""The rules of Elimination Whist. A series is made of games, a game of hands, a hand of tricks."""

from collections.abc import Sequence
from typing import TypeVar

from kibitz.core.cards import HIDDEN, PACK, SUIT_NAMES, SUITS, Card, Cards
from kibitz.core.game import PERSON, TABLE, Move, Rules, Shuffle, Tally
from kibitz.core.options import Options
from kibitz.core.text import _, ngettext
from kibitz.plugins.whist.state import (
    FIRST_HAND,
    Phase,
    Play,
    Public,
    State,
    Trick,
    View,
    clockwise,
    height,
    left_of,
    playable,
    winning,
)

T = TypeVar("T")

NAMINGS = tuple(f"trump {suit}" for suit in SUITS)
CUTS = tuple(f"cut {depth}" for depth in range(1, len(PACK) + 1))

_CARDS = {str(card): card for card in PACK}
_BACKS = tuple((HIDDEN,) * count for count in range(FIRST_HAND + 1))
_SORTED = {card: ("DCHS".index(card.suit), height(card)) for card in PACK}
_WAITS = {
    Phase.GATHER: _("The table must gather first."),
    Phase.SHUFFLE: _("The table must shuffle first."),
    Phase.DEAL: _("The table must deal first."),
}


class Whist(Rules[State, View]):
    """One series."""

    def __init__(self, options: Options) -> None:
        self.seats = tuple(range(options["players"]))
        self.scoring: str = options["scoring"]
        self.target: int = options["target"]

    def start(self, shuffle: Shuffle) -> State:
        pack = shuffle(self.pack)
        # The card to be turned up draws the dealer: every seat is as likely, and it is no secret.
        turned = pack[FIRST_HAND * len(self.seats)]
        dealer = (turned.rank + SUITS.index(turned.suit)) % len(self.seats)
        nil = (0,) * len(self.seats)
        return self._first_hand(pack, dealer, games=nil, points=nil)

    def turn(self, state: State) -> int | None:
        return state.public.turn

    def view(self, state: State, seat: int) -> View:
        hands = [_BACKS[len(hand)] for hand in state.hands]
        if seat != TABLE:
            hands[seat] = state.hands[seat]
        return View(state.public, tuple(hands), len(state.pack), seat)

    def reveal(self, state: State) -> View:
        return View(state.public, state.hands, len(state.pack), PERSON)

    def moves(self, view: View) -> Sequence[Move]:
        public = view.public
        if view.seat != public.turn:
            return ()
        if public.phase is Phase.PLAY:
            return [str(card) for card in playable(view.hand, public.trick)]
        if public.phase is Phase.NAME:
            return NAMINGS
        if public.phase is Phase.CUT:
            return CUTS[: view.pack]
        return (public.phase.value,)

    def refusal(self, view: View, move: Move) -> str | None:
        if move in self.moves(view):
            return None
        public = view.public
        if public.phase is Phase.OVER:
            return _("The series is over.")
        if view.seat != TABLE and view.seat not in public.alive:
            return _("You are out of this game.")
        if view.seat != public.turn:
            return _("It is not your turn.")
        if public.phase is Phase.NAME:
            return _("Name trumps first: trump C, trump D, trump H or trump S.")
        if public.phase is Phase.CUT:
            return _("Cut the pack first, from cut 1 to cut {last}.", last=view.pack)
        if public.phase is not Phase.PLAY:
            return _WAITS[public.phase]
        if move not in _CARDS:
            return _("Play a card from your hand, such as {move}.", move=self.moves(view)[0])
        if move not in view.hand:
            return _("You do not hold the {card}.", card=_CARDS[move].label)
        led = SUIT_NAMES[public.trick[0].card.suit]
        return _("You must follow suit: {suit} were led.", suit=led)

    def apply(self, state: State, move: Move, shuffle: Shuffle) -> State:
        match state.public.phase:
            case Phase.PLAY:
                return _play(state, _CARDS[move])
            case Phase.GATHER:
                return self._gather(state)
            case Phase.NAME:
                return _name(state, move[-1])
            case Phase.SHUFFLE:
                return _offer_cut(state, shuffle(self.pack))
            case Phase.CUT:
                return _cut(state, CUTS.index(move))
            case _:
                return self._next_hand(state.public, shuffle(self.pack))

    def tally(self, state: State) -> Tally:
        public = state.public
        scores = {"game": public.games[PERSON], "points": public.points[PERSON]}
        return Tally(scores, public.alive if public.phase is Phase.OVER else ())

    def cards(self, state: State) -> Sequence[Card]:
        return [*seen(state.public), *(card for hand in state.hands for card in hand), *state.pack]

    def scores(self, public: Public) -> tuple[int, ...]:
        """The series score, by seat."""
        return public.games if self.scoring == "game" else public.points

    def explain(self) -> str:
        players = ngettext("There is one player.", "There are {count} players.", len(self.seats))
        if self.scoring == "game":
            aim = _(
                "The winner of a game scores 1, and the first to reach {target} wins the series.",
                target=self.target,
            )
        else:
            aim = _(
                "The winner of a game scores the number of cards dealt to each at the end, "
                "and the first to reach {target} wins the series.",
                target=self.target,
            )
        return f"{players} {aim}"

    def _first_hand(
        self, pack: Cards, dealer: int, games: tuple[int, ...], points: tuple[int, ...]
    ) -> State:
        """Everyone is in, and the card after the deal is turned up for trumps."""
        leader, nil = left_of(dealer, self.seats), (0,) * len(self.seats)
        public = Public(Phase.PLAY, leader, dealer, FIRST_HAND, self.seats, nil, games, points)
        public, hands, rest = _deal(public, pack)
        return State(public._replace(trumps=rest[0].suit, turned=rest[0]), hands, rest[1:])

    def _next_hand(self, last: Public, pack: Cards) -> State:
        """A game's winner deals the next game. Otherwise the deal passes, with one card fewer."""
        if len(last.alive) == 1:
            return self._first_hand(pack, last.alive[0], last.games, last.points)
        (namer,) = last.best
        dealer, nil = left_of(last.dealer, last.alive), (0,) * len(self.seats)
        public = _cleared(last)._replace(dealer=dealer, size=last.size - 1, taken=nil, best=())
        return _deal(public._replace(phase=Phase.NAME, turn=namer, namer=namer), pack)

    def _gather(self, state: State) -> State:
        """The trick goes to its winner, who leads next."""
        public = state.public
        winner = winning(public.trick, public.trumps).seat
        tricks = (*public.tricks, Trick(public.trick, winner))
        won = _with(public.taken, winner, public.taken[winner] + 1)
        public = public._replace(phase=Phase.PLAY, turn=winner, trick=(), tricks=tricks, taken=won)
        if len(public.tricks) == public.size:
            public = self._end_hand(public)
        return State(public, state.hands, state.pack)

    def _end_hand(self, public: Public) -> Public:
        """Whoever took no trick is out, and the last one left wins the game."""
        alive = tuple(seat for seat in public.alive if public.taken[seat])
        fallen = tuple(seat for seat in public.alive if not public.taken[seat])
        public = public._replace(alive=alive, fallen=fallen)
        if len(alive) > 1:
            most = max(public.taken)
            return _contest(public, [seat for seat in alive if public.taken[seat] == most])
        (winner,) = alive
        games = _with(public.games, winner, public.games[winner] + 1)
        points = _with(public.points, winner, public.points[winner] + public.size)
        public = public._replace(games=games, points=points)
        if self.scores(public)[winner] >= self.target:
            return public._replace(phase=Phase.OVER, turn=None)
        return public._replace(phase=Phase.DEAL, turn=TABLE)


def seen(public: Public) -> list[Card]:
    """The cards that have been face up since the last shuffle."""
    plays = [play for trick in public.tricks for play in trick.plays]
    cards = [play.card for play in (*plays, *public.trick, *public.cuts)]
    return [*cards, public.turned] if public.turned else cards


def _deal(public: Public, pack: Cards) -> State:
    """One card at a time, clockwise from the dealer's left."""
    order = clockwise(left_of(public.dealer, public.alive), public.alive)
    dealt = public.size * len(order)
    hands: list[Cards] = [()] * len(public.taken)
    for first, seat in enumerate(order):
        hands[seat] = tuple(sorted(pack[first : dealt : len(order)], key=_SORTED.__getitem__))
    return State(public, tuple(hands), pack[dealt:])


def _name(state: State, suit: str) -> State:
    """Once trumps are named, the survivor on the dealer's left leads."""
    public = state.public
    leader = left_of(public.dealer, public.alive)
    public = public._replace(phase=Phase.PLAY, turn=leader, trumps=suit, closing=None)
    return state._replace(public=public)


def _play(state: State, card: Card) -> State:
    public, seat = state.public, state.public.turn
    assert seat is not None
    trick = (*public.trick, Play(seat, card))
    if len(trick) == len(public.alive):
        public = public._replace(trick=trick, phase=Phase.GATHER, turn=TABLE)
    else:
        public = public._replace(trick=trick, turn=left_of(seat, public.alive))
    hand = state.hands[seat]
    return State(public, _with(state.hands, seat, _without(hand, hand.index(card))), state.pack)


def _contest(public: Public, best: list[int]) -> Public:
    """One seat alone at the top names trumps after the deal; those who are level must cut."""
    phase = Phase.DEAL if len(best) == 1 else Phase.SHUFFLE
    return public._replace(phase=phase, turn=TABLE, best=tuple(sorted(best)))


def _offer_cut(state: State, pack: Cards) -> State:
    public = _cleared(state.public)
    first = left_of(public.dealer, public.best)
    return State(public._replace(phase=Phase.CUT, turn=first), state.hands, pack)


def _cut(state: State, place: int) -> State:
    """The highest rank wins the cut, and those level on it cut again."""
    public, seat = state.public, state.public.turn
    assert seat is not None
    cuts = (*public.cuts, Play(seat, state.pack[place]))
    public = public._replace(cuts=cuts, turn=left_of(seat, public.best))
    if len(cuts) == len(public.best):
        top = max(height(cut.card) for cut in cuts)
        public = _contest(public, [cut.seat for cut in cuts if height(cut.card) == top])
    return State(public, state.hands, _without(state.pack, place))


def _cleared(public: Public) -> Public:
    """Every card has gone back into the pack."""
    closing = public.closing
    if public.tricks:
        last = public.tricks[-1]
        closing = last.winner, tuple([PACK.index(play.card) for play in last.plays])
    return public._replace(trumps="", turned=None, tricks=(), cuts=(), closing=closing)


def _with(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def _without(cards: Cards, place: int) -> Cards:
    return cards[:place] + cards[place + 1 :]
