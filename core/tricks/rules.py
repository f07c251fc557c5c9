"""The rules that trick-taking games share. A game overrides the methods in which it differs."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from kibitz.core.cards import HIDDEN, PACK, Card, Cards, suit_title
from kibitz.core.game import PERSON, TABLE, Move, Rules, Shuffle, Tally
from kibitz.core.options import Options
from kibitz.core.text import _, ngettext
from kibitz.core.tricks import answers, moves
from kibitz.core.tricks.answers import Limit
from kibitz.core.tricks.state import (
    PASSES,
    Bidding,
    Naming,
    Passing,
    Phase,
    Public,
    State,
    Step,
    Trumps,
    TurnUp,
    View,
    clockwise,
    left_of,
    playable,
    recipient,
)

_CARDS = {str(card): card for card in PACK}
_WAITS = {
    Phase.EXCHANGE: _("The table must exchange first."),
    Phase.GATHER: _("The table must gather first."),
    Phase.SHUFFLE: _("The table must shuffle first."),
    Phase.DEAL: _("The table must deal first."),
}


class TrickRules(Rules[State, View]):
    """As it stands: one hand with the whole pack and no trumps, and most tricks win."""

    lowest_wins = False
    """Points are penalties."""

    def __init__(self, options: Options) -> None:
        self.options, self.seats = options, tuple(range(options.get("players", 4)))

    # What a game may override, in the order of a hand

    def before_deal(self, public: Public) -> Public:
        """Before every deal but the first. The deal passes to the left."""
        return public._replace(dealer=left_of(public.dealer, public.alive))

    def hand_size(self, public: Public, seat: int) -> int:
        return len(self.pack) // len(public.alive)

    def before_play(self, public: Public) -> Iterable[Step]:
        return ()

    def bids(self, view: View) -> Iterable[int]:
        """What the seat in turn may bid."""
        return range(view.public.size + 1)

    def leader(self, state: State) -> int:
        """Who leads to the first trick."""
        return left_of(state.public.dealer, state.public.alive)

    def limits(self, view: View) -> Iterable[Limit]:
        """What narrows the choice after following suit. One that no card left meets gives way."""
        return ()

    def score(self, public: Public) -> Sequence[int]:
        """What each seat scores for a finished hand."""
        return public.taken

    def after_hand(self, public: Public) -> Public:
        """The hand is on the `sheet`. It is added to the totals."""
        pairs = zip(public.scores, public.sheet[-1], strict=True)
        return public._replace(scores=tuple(total + (more or 0) for total, more in pairs))

    def is_over(self, public: Public) -> bool:
        """Asked after each hand."""
        return True

    # The rest follows from those

    def start(self, shuffle: Shuffle) -> State:
        return self.first_deal(shuffle(self.pack), dealer=self.seats[-1])

    def first_deal(self, pack: Cards, dealer: int, own: object = None) -> State:
        nil, blank = (0,) * len(self.seats), (None,) * len(self.seats)
        public = Public(Phase.DEAL, TABLE, dealer, self.seats, nil, nil, blank, own=own)
        answers.pack(self.pack)
        return self._deal(public, pack)

    def turn(self, state: State) -> int | None:
        return state.public.turn

    def view(self, state: State, seat: int) -> View:
        public, hands = state.public, [(HIDDEN,) * len(hand) for hand in state.hands]
        passed: Cards = ()
        received: Cards = ()
        if seat != TABLE:
            hands[seat] = state.hands[seat]
        if seat != TABLE and state.passed:
            passed = state.passed[seat]
            if public.phase not in PASSES:
                gifts = {recipient(public, giver): state.passed[giver] for giver in public.alive}
                received = gifts.get(seat, ())
        return View(public, tuple(hands), len(state.pack), seat, passed, received)

    def reveal(self, state: State) -> View:
        return self.view(state, PERSON)._replace(hands=state.hands)

    def moves(self, view: View) -> Sequence[Move]:
        public = view.public
        if view.seat != public.turn:
            return ()
        match public.phase:
            case Phase.PLAY:
                return [str(card) for card in self._playable(view)]
            case Phase.PASS if public.passing:
                choices = combinations(view.hand, public.passing.count)
                return list(dict.fromkeys(" ".join(("pass", *cards)) for cards in choices))
            case Phase.BID:
                return [f"bid {number}" for number in answers.numbers("bids", self.bids(view))]
            case Phase.NAME:
                return moves.NAMINGS
            case Phase.CUT:
                return [f"cut {depth}" for depth in range(1, view.pack + 1)]
        return (public.phase.value,)

    def refusal(self, view: View, move: Move) -> str | None:
        public, legal = view.public, self.moves(view)
        if move in legal:
            return None
        if public.phase is Phase.OVER:
            return _("The game is over.")
        if view.seat != TABLE and view.seat not in public.alive:
            return _("You are out of this game.")
        if view.seat != public.turn:
            return _("It is not your turn.")
        match public.phase:
            case Phase.PLAY:
                return self._objection(view, move) or _(
                    "Play a card from your hand, such as {move}.", move=legal[0]
                )
            case Phase.PASS if public.passing:
                return _not_held(view, move.split()[1:]) or ngettext(
                    "Pass {count} card of your hand first, as in: {move}.",
                    "Pass {count} cards of your hand first, as in: {move}.",
                    public.passing.count,
                    move=legal[-1],
                )
            case Phase.BID:
                return _("You must make one of these bids: {moves}.", moves=", ".join(legal))
            case Phase.NAME:
                return _("Name trumps first: trump C, trump D, trump H or trump S.")
            case Phase.CUT:
                return _("Cut the pack first, from cut 1 to cut {last}.", last=view.pack)
        return _WAITS[public.phase]

    def apply(self, state: State, move: Move, shuffle: Shuffle) -> State:
        public, seat = state.public, state.public.turn
        assert seat is not None
        match public.phase:
            case Phase.PLAY:
                return moves.play(state, seat, _CARDS[move])
            case Phase.GATHER:
                return self._gather(state)
            case Phase.PASS:
                return moves.give(state, seat, moves.passed_by(move))
            case Phase.EXCHANGE:
                return self._proceed(moves.exchange(state))
            case Phase.BID:
                bids = moves.put(public.bids, seat, moves.number_in(move))
                state = state._replace(public=moves.next_turn(public, bids=bids))
                return state if public.waiting else self._proceed(state)
            case Phase.NAME:
                return self._proceed(state._replace(public=public._replace(trumps=move[-1])))
            case Phase.SHUFFLE:
                return moves.offer_cut(state, shuffle(self.pack))
            case Phase.CUT:
                return moves.cut(state, seat, moves.number_in(move))
        public = answers.public("before_deal", self.before_deal(public))
        return self._deal(public, shuffle(self.pack))

    def leaders(self, public: Public) -> tuple[int, ...]:
        """The seats with the best total."""
        best = min(public.scores) if self.lowest_wins else max(public.scores)
        return tuple(seat for seat in self.seats if public.scores[seat] == best)

    def tally(self, state: State) -> Tally:
        public = state.public
        winners = self.leaders(public) if public.phase is Phase.OVER else ()
        return Tally({"points": public.scores[PERSON]}, winners)

    def cards(self, state: State) -> Sequence[Card]:
        hands = state.hands + (state.passed if state.public.phase in PASSES else ())
        return [*state.public.seen, *(card for hand in hands for card in hand), *state.pack]

    def _playable(self, view: View) -> Iterable[Card]:
        cards: Sequence[Card] = playable(view.hand, view.public.trick)
        for _sentence, allows in answers.limits(self.limits(view)):
            cards = list(filter(allows, cards)) or cards
        # A double pack has two of a card, which are one move.
        return dict.fromkeys(cards)

    def _objection(self, view: View, move: Move) -> str | None:
        """Why this card cannot be played, if it is one."""
        if (card := _CARDS.get(move)) is None:
            return None
        if card not in view.hand:
            return _not_held(view, [card])
        cards: Sequence[Card] = playable(view.hand, view.public.trick)
        if card not in cards:
            led = suit_title(view.public.trick[0].card.suit)
            return _("You must follow suit: {suit} were led.", suit=led)
        for sentence, allows in answers.limits(self.limits(view)):
            cards = list(filter(allows, cards)) or cards
            if card not in cards:
                return sentence
        return None

    def _deal(self, public: Public, pack: Cards) -> State:
        sizes = [self.hand_size(public, seat) for seat in self.seats]
        state = moves.deal(public, pack, sizes)
        steps = answers.steps(self.before_play(state.public), state.public)
        return self._proceed(state._replace(public=state.public._replace(steps=steps, best=())))

    def _proceed(self, state: State) -> State:
        """To the next step before play that takes a move, or else to the first trick."""
        public = state.public
        if not public.steps:
            state = state._replace(public=public._replace(closing=None))
            return moves.lead(state, self.leader(state))
        step, public = public.steps[0], public._replace(steps=public.steps[1:])
        match step:
            case TurnUp():
                return self._proceed(moves.turn_up(state._replace(public=public)))
            case Trumps(suit):
                return self._proceed(state._replace(public=public._replace(trumps=suit)))
            case Passing(to=places) if places % len(public.alive) == 0:
                return self._proceed(state._replace(public=public))
            case Passing():
                public = moves.go_round(public._replace(passing=step), Phase.PASS, public.alive)
            case Naming(seat):
                public = moves.go_round(public._replace(namer=seat), Phase.NAME, [seat])
            case Bidding():
                first = left_of(public.dealer, public.alive)
                public = moves.go_round(public, Phase.BID, clockwise(first, public.alive))
        return state._replace(public=public)

    def _gather(self, state: State) -> State:
        public = moves.gather(state.public)
        if any(state.hands):
            return moves.lead(state._replace(public=public), public.tricks[-1].winner)
        scored = answers.scores(self.score(public), len(self.seats))
        row = tuple(scored[seat] if seat in public.alive else None for seat in self.seats)
        public = public._replace(sheet=(*public.sheet, row))
        public = answers.public("after_hand", self.after_hand(public))
        if answers.yes_or_no("is_over", self.is_over(public)):
            return state._replace(public=public._replace(phase=Phase.OVER, turn=None))
        return state._replace(public=moves.contest(public))


def _not_held(view: View, words: Iterable[str]) -> str | None:
    lacking = [_CARDS[word] for word in words if word in _CARDS and word not in view.hand]
    return _("You do not hold the {card}.", card=lacking[0].label) if lacking else None
