"""Players that count cards, and the coach. Each imports the search only once it has to think."""

from collections.abc import Sequence
from random import Random

from kibitz.core.game import Advice, Coach, Move
from kibitz.core.text import _
from kibitz.core.tricks import Phase, View
from kibitz.plugins.whist import simple
from kibitz.plugins.whist.rules import Whist

DEALS = 1200
"""The most that `strong` samples for one move."""


def strong(rules: Whist, view: View, rng: Random, deals: int = DEALS) -> Move:
    """The move with the best chance to win the game, over guesses at the hidden cards."""
    if not _worth_thought(rules, view):
        return simple.random(rules, view, rng)
    from kibitz.plugins.whist.search import knowledge, sampler

    return sampler.best(knowledge.know(view), rules.moves(view), deals, rng)


def instinctive(rules: Whist, view: View, rng: Random) -> Move:
    """The learnt playout policy, with no search."""
    if view.public.phase is not Phase.PLAY or not _worth_thought(rules, view):
        return simple.greedy(rules, view, rng)
    from kibitz.plugins.whist.search import knowledge, policy

    at, hand = knowledge.know(view).position, knowledge.mask(view.hand)
    return knowledge.spell(policy.skilled(at, hand, policy.learnt().weights), rules.moves(view))


def ismcts(rules: Whist, view: View, rng: Random) -> Move:
    """The published baseline."""
    if not _worth_thought(rules, view):
        return simple.random(rules, view, rng)
    from kibitz.plugins.whist.search import knowledge, tree

    choice = tree.most_visited(knowledge.know(view), rng.getrandbits(32))
    return knowledge.spell(choice, rules.moves(view))


class WhistCoach(Coach[View]):
    """Advises what `strong` would play."""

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
        # An estimate never promises or rules out: the guesses may have missed a deal.
        percent = min(99, max(1, round(100 * survival(view, move, rng))))
        why = _("Your chance to survive the hand is about {percent}%.", percent=percent)
        return [Advice(move, why)]

    def stuck(self, view: View, effort: int) -> bool:
        return False


def survival(view: View, move: Move, rng: Random) -> float:
    """The estimated chance of a trick in this hand after `move`."""
    from kibitz.plugins.whist.search import knowledge, sampler

    outcomes = sampler.outcomes(knowledge.know(view), [move], sampler.affordable(2 * DEALS), rng)
    return float((outcomes > 0).mean())


def _worth_thought(rules: Whist, view: View) -> bool:
    return view.public.phase is not Phase.CUT and len(rules.moves(view)) > 1
