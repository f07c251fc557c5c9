"""Players that count cards, and the coach. Each imports the search only once it has to think."""

from collections.abc import Sequence
from random import Random

from kibitz.core.game import Advice, Coach, Judgement, Move
from kibitz.core.text import _
from kibitz.core.tricks import Phase, View
from kibitz.plugins.whist import simple
from kibitz.plugins.whist.rules import KNOCK, Whist

DEALS = 1200
"""The most that `strong` samples for one move."""
_CLEARLY_WORSE = 0.01
"""A slip costs more than this much of the chance to win the game, beyond doubt."""


def strong(rules: Whist, view: View, rng: Random, deals: int = DEALS) -> Move:
    """The move with the best chance to win the game, over guesses at the hidden cards."""
    moves = _candidates(rules, view)
    if not _worth_thought(view, moves):
        return rng.choice(moves)
    from kibitz.plugins.whist.search import knowledge, sampler

    return sampler.best(knowledge.know(view, spares=rules.spares(view.public)), moves, deals, rng)


def instinctive(rules: Whist, view: View, rng: Random) -> Move:
    """The learnt playout policy, with no search."""
    moves = rules.moves(view)
    if view.public.phase is not Phase.PLAY or len(moves) == 1 or KNOCK in moves:
        return simple.greedy(rules, view, rng)
    from kibitz.plugins.whist.search import knowledge, policy

    at, hand = knowledge.know(view).position, knowledge.mask(view.hand)
    return knowledge.spell(policy.skilled(at, hand, policy.learnt().weights), moves)


def ismcts(rules: Whist, view: View, rng: Random) -> Move:
    """The published baseline."""
    moves = _candidates(rules, view)
    if not _worth_thought(view, moves):
        return rng.choice(moves)
    from kibitz.plugins.whist.search import knowledge, tree

    known = knowledge.know(view, spares=rules.spares(view.public))
    return knowledge.spell(tree.most_visited(known, rng.getrandbits(32)), moves)


class WhistCoach(Coach[View]):
    """Advises and judges by what `strong` would play."""

    rules: Whist

    def advise(self, view: View, rng: Random) -> Sequence[Advice]:
        if not self.rules.moves(view):
            return ()
        move = strong(self.rules, view, rng)
        if view.public.phase not in (Phase.PLAY, Phase.NAME):
            return [Advice(move, _("Every cut is as good as another."))]
        if view.public.taken[view.seat]:
            why = _("You have a trick, so your chance to survive the hand is 100%.")
            return [Advice(move, why)]
        why = _("Your chance to survive the hand is about {percent}%.")
        if self.rules.spares(view.public):
            why = _("Your chance of a trick is about {percent}%. With none you get the dog’s life.")
        # An estimate never promises or rules out: the guesses may have missed a deal.
        percent = min(99, max(1, round(100 * survival(view, move, rng))))
        return [Advice(move, why.format(percent=percent))]

    def judge(self, view: View, move: Move, rng: Random) -> Judgement | None:
        if view.public.phase is Phase.CUT or (better := strong(self.rules, view, rng)) == move:
            return None
        from kibitz.plugins.whist.search import knowledge, sampler

        # These are fresh deals, since those on which `better` was chosen flatter it.
        known = knowledge.know(view, spares=self.rules.spares(view.public))
        before, after, error = sampler.compare(known, [better, move], 2 * DEALS, rng)
        if before - after - 2 * error <= _CLEARLY_WORSE:
            return None
        why = _("Your chance to win the game fell from about {before:.0%} to {after:.0%}.")
        return Judgement(better, before - after, why.format(before=before, after=after))

    def stuck(self, view: View, effort: int) -> bool:
        return False


def survival(view: View, move: Move, rng: Random) -> float:
    """The estimated chance to survive the hand after `move`, without getting the dog's life."""
    from kibitz.plugins.whist.search import knowledge, sampler

    outcomes = sampler.outcomes(knowledge.know(view), [move], sampler.affordable(2 * DEALS), rng)
    return float((outcomes > 0).mean())


def _candidates(rules: Whist, view: View) -> Sequence[Move]:
    """The legal moves. But a dog never gives up its card to a trick that it has already lost."""
    moves = rules.moves(view)
    return [KNOCK] if KNOCK in moves and view.public.trick and not simple.winners(view) else moves


def _worth_thought(view: View, moves: Sequence[Move]) -> bool:
    return view.public.phase is not Phase.CUT and len(moves) > 1
