"""Tries moves on guesses at the hidden cards, and plays each hand out at random."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean

from kibitz.core.cards import Card, Cards
from kibitz.core.game import Move
from kibitz.core.tricks import moves
from kibitz.core.tricks.rules import TrickRules
from kibitz.core.tricks.state import BETWEEN_HANDS, PASSES, Phase, Public, State, View, recipient

_TRIES = 200
_MOST_DEALS = 200
_PACK = "pack"

Place = tuple[str, int]
"""Where unseen cards may be: a seat's hand, what it has passed, or the pack."""


def imagine(rules: TrickRules, view: View, rng: Random) -> State:
    """A state that fits all that the seat has seen, with the other cards dealt at random."""
    public, me = view.public, view.seat
    known: dict[Place, list[Card]] = {("hand", me): list(view.hand)}
    room: dict[Place, int] = {("hand", seat): len(hand) for seat, hand in enumerate(view.hands)}
    room[_PACK, 0] = view.pack
    if public.passing and public.phase in PASSES:
        known["passed", me] = list(view.passed)
        room |= {("passed", seat): public.size - len(view.hands[seat]) for seat in public.alive}
    elif view.passed:
        taker = recipient(public, me)
        played = Counter(play.card for play in public.plays if play.seat == taker)
        known["hand", taker] = list((Counter(view.passed) - played).elements())
    unseen = Counter(rules.pack) - Counter(public.seen)
    for place, cards in known.items():
        unseen -= Counter(cards)
        room[place] -= len(cards)
    dealt = _share_out(list(unseen.elements()), room, _voids(public), rng)

    def at(place: Place) -> Cards:
        return moves.in_order(known.get(place, []) + dealt.get(place, []))

    hands = tuple(at(("hand", seat)) for seat in rules.seats)
    passed = tuple(at(("passed", seat)) for seat in rules.seats) if public.phase in PASSES else ()
    return State(public, hands, tuple(dealt[_PACK, 0]), passed)


def _voids(public: Public) -> set[tuple[Place, str]]:
    """Each hand that has failed to follow, with the suit."""
    tricks = [*(trick.plays for trick in public.tricks), public.trick]
    return {
        (("hand", play.seat), plays[0].card.suit)
        for plays in tricks
        for play in plays
        if play.card.suit != plays[0].card.suit
    }


def _share_out(
    cards: list[Card], room: dict[Place, int], voids: set[tuple[Place, str]], rng: Random
) -> dict[Place, list[Card]]:
    """The suits that fewest can hold go first, so a try seldom fails."""
    barred = Counter(suit for _place, suit in voids)
    for _try in range(_TRIES):
        rng.shuffle(cards)
        cards.sort(key=lambda card: -barred[card.suit])
        dealt: dict[Place, list[Card]] = {place: [] for place in room}
        for card in cards:
            free = [0 if (at, card.suit) in voids else room[at] - len(dealt[at]) for at in room]
            if not any(free):
                break
            dealt[rng.choices(list(room), free)[0]].append(card)
        else:
            return dealt
    if not voids:
        raise ValueError("the hands and the pack have no room for all the cards")
    # The game may let a seat play off suit while it could follow.
    return _share_out(cards, room, set(), rng)


def outcomes(
    rules: TrickRules, view: View, options: Sequence[Move], deals: int, rng: Random
) -> list[list[float]]:
    """By move and deal, how the seat does in this hand. Every move meets the same luck."""
    results: list[list[float]] = [[] for _move in options]
    for _deal in range(deals):
        state, luck = imagine(rules, view, rng), rng.getrandbits(32)
        for result, move in zip(results, options, strict=True):
            result.append(_play_out(rules, state, move, Random(luck)))
    return results


def affordable(view: View, options: int, effort: int) -> int:
    """How many deals each of so many moves can be tried on, if `effort` cards may be played."""
    left = sum(map(len, view.hands))
    return max(1, min(_MOST_DEALS, effort // (options * left)))


def best(rules: TrickRules, view: View, effort: int, rng: Random) -> Move:
    """Each round gets an equal share of the effort, and drops the worse half of the moves."""
    if view.public.phase is Phase.PASS:
        return _best_pass(rules, view, effort, rng)
    totals = dict.fromkeys(rules.moves(view), 0.0)
    rounds = (len(totals) - 1).bit_length()
    while len(totals) > 1:
        deals = affordable(view, len(totals), effort // rounds)
        results = outcomes(rules, view, list(totals), deals, rng)
        for move, result in zip(totals, results, strict=True):
            totals[move] += sum(result)
        kept = sorted(totals, key=totals.__getitem__, reverse=True)[: (len(totals) + 1) // 2]
        totals = {move: totals[move] for move in kept}
    return next(iter(totals))


def _best_pass(rules: TrickRules, view: View, effort: int, rng: Random) -> Move:
    """There are too many passes to try, so each card is judged by those that had it in them."""
    legal = rules.moves(view)
    results: dict[Card, list[float]] = {card: [0.0] for card in view.hand}
    for _deal in range(affordable(view, 4, effort)):
        tried = rng.choices(legal, k=4)
        scores = [result[0] for result in outcomes(rules, view, tried, 1, rng)]
        for move, score in zip(tried, scores, strict=True):
            for card in moves.passed_by(move):
                results[card].append(score - fmean(scores))
    worth = {card: fmean(gains) for card, gains in results.items()}
    return max(legal, key=lambda move: sum(worth[card] for card in moves.passed_by(move)))


def _play_out(rules: TrickRules, state: State, move: Move, rng: Random) -> float:
    """By how much the seat in turn outscores the average of the others."""
    me = state.public.turn

    def shuffle(cards: Sequence[Card]) -> Cards:
        return tuple(rng.sample(cards, len(cards)))

    while (state := rules.apply(state, move, shuffle)).public.phase not in BETWEEN_HANDS:
        assert state.public.turn is not None
        move = rng.choice(rules.moves(rules.view(state, state.public.turn)))
    scored = {seat: got for seat, got in enumerate(state.public.sheet[-1]) if got is not None}
    assert me is not None
    margin = scored.pop(me) - fmean(scored.values())
    return -margin if rules.lowest_wins else margin
