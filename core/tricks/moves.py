"""How moves are spelt, and what each does to a state. Which are legal is for the rules to say."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from kibitz.core.cards import PACK, SUITS, Card, Cards
from kibitz.core.game import TABLE, Move
from kibitz.core.tricks.state import (
    Phase,
    Play,
    Public,
    State,
    Trick,
    clockwise,
    height,
    left_of,
    recipient,
    winning,
)

T = TypeVar("T")

NAMINGS = tuple(f"trump {suit}" for suit in SUITS)
# Red and black alternate in a sorted hand.
_ORDER = {card: ("DCHS".index(card.suit), height(card)) for card in PACK}


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def pass_move(cards: Iterable[Card]) -> Move:
    """The move that passes these cards."""
    return " ".join(["pass", *in_order(cards)])


def passed_by(move: Move) -> Cards:
    return tuple(map(Card, move.split()[1:]))


def number_in(move: Move) -> int:
    """Of a bid or a cut."""
    return int(move.split()[1])


def go_round(public: Public, phase: Phase, seats: Sequence[int]) -> Public:
    """Each of the seats is to move, in this order."""
    return public._replace(phase=phase, turn=seats[0], waiting=tuple(seats[1:]))


def next_turn(public: Public, **changes: Any) -> Public:
    """The turn goes on round the table. After the last seat, the table clears up."""
    if public.waiting:
        return public._replace(turn=public.waiting[0], waiting=public.waiting[1:], **changes)
    phase = Phase.EXCHANGE if public.phase is Phase.PASS else Phase.GATHER
    return public._replace(phase=phase, turn=TABLE, **changes)


def deal(public: Public, pack: Cards, sizes: Sequence[int]) -> State:
    """One card at a time, clockwise from the dealer's left, until each seat has its number."""
    order = clockwise(left_of(public.dealer, public.alive), public.alive)
    size = max(sizes[seat] for seat in order)
    takers = [seat for nth in range(size) for seat in order if nth < sizes[seat]]
    if min(sizes[seat] for seat in order) < 1:
        raise ValueError("each seat that is still in must be dealt at least one card")
    if len(takers) > len(pack):
        raise ValueError(f"the deal takes {len(takers)} cards, and the pack has {len(pack)}")
    hands: list[list[Card]] = [[] for _size in sizes]
    for seat, card in zip(takers, pack, strict=False):
        hands[seat].append(card)
    nil, blank = (0,) * len(sizes), (None,) * len(sizes)
    public = cleared(public)._replace(size=size, taken=nil, bids=blank, passing=None, namer=None)
    return State(public, tuple(map(in_order, hands)), pack[len(takers) :])


def turn_up(state: State) -> State:
    if not state.pack:
        raise ValueError("no card is left after the deal, so none can be turned up")
    public = state.public._replace(trumps=state.pack[0].suit, turned=state.pack[0])
    return state._replace(public=public, pack=state.pack[1:])


def give(state: State, seat: int, cards: Cards) -> State:
    hand, passed = state.hands[seat], state.passed or ((),) * len(state.hands)
    for card in cards:
        hand = _without(hand, hand.index(card))
    public = next_turn(state.public)
    return State(public, put(state.hands, seat, hand), state.pack, put(passed, seat, cards))


def exchange(state: State) -> State:
    hands = list(state.hands)
    for giver in state.public.alive:
        taker = recipient(state.public, giver)
        hands[taker] = in_order(hands[taker] + state.passed[giver])
    return state._replace(hands=tuple(hands))


def lead(state: State, seat: int) -> State:
    """A trick begins. A seat that has no cards is passed over."""
    holders = tuple([other for other in state.public.alive if state.hands[other]])
    public = go_round(state.public, Phase.PLAY, clockwise(seat, holders))
    return State(public, state.hands, state.pack, state.passed)


def play(state: State, seat: int, card: Card) -> State:
    public, hand = state.public, state.hands[seat]
    public = next_turn(public, trick=(*public.trick, Play(seat, card)))
    hands = put(state.hands, seat, _without(hand, hand.index(card)))
    return State(public, hands, state.pack, state.passed)


def gather(public: Public) -> Public:
    winner = winning(public.trick, public.trumps).seat
    tricks = (*public.tricks, Trick(public.trick, winner))
    taken = put(public.taken, winner, public.taken[winner] + 1)
    return public._replace(trick=(), tricks=tricks, taken=taken)


def contest(public: Public) -> Public:
    """The next hand can be dealt, unless several have an equal right to name its trumps."""
    return public._replace(phase=Phase.SHUFFLE if len(public.best) > 1 else Phase.DEAL, turn=TABLE)


def offer_cut(state: State, pack: Cards) -> State:
    public = cleared(state.public)
    order = clockwise(left_of(public.dealer, public.best), public.best)
    return State(go_round(public, Phase.CUT, order), state.hands, pack)


def cut(state: State, seat: int, depth: int) -> State:
    """The highest rank wins the cut, and those level on it cut again."""
    cuts = (*state.public.cuts, Play(seat, state.pack[depth - 1]))
    public = next_turn(state.public, cuts=cuts)
    if public.turn == TABLE:
        top = max(height(play.card) for play in cuts)
        best = sorted(play.seat for play in cuts if height(play.card) == top)
        public = contest(public._replace(best=tuple(best)))
    return State(public, state.hands, _without(state.pack, depth - 1))


def cleared(public: Public) -> Public:
    """Every card has gone back into the pack."""
    closing = public.closing
    if public.tricks:
        last = public.tricks[-1]
        closing = last.winner, tuple([PACK.index(play.card) for play in last.plays])
    return public._replace(trumps="", turned=None, tricks=(), cuts=(), closing=closing)


def put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def _without(cards: Cards, place: int) -> Cards:
    return cards[:place] + cards[place + 1 :]
