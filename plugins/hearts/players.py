"""Hearts' computer players and its coach. Each imports the search only once it has to think."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from kibitz.core import tricks as kit
from kibitz.core.cards import Card
from kibitz.core.game import Advice, Bot, Judgement, Move
from kibitz.core.text import _
from kibitz.plugins.hearts import plain
from kibitz.plugins.hearts.rules import MOON, QUEEN, Hearts

if TYPE_CHECKING:
    from kibitz.plugins.hearts.search.sampler import Search

EFFORT = 25_000
"""About the most tricks that `strong` plays out for one move."""
COACH_DEALS = 400
"""The deals behind a figure that the coach quotes."""
SLIP = 0.01
"""The least loss in the chance to win that a review mentions."""


def strong(rules: Hearts, view: kit.View, rng: Random, effort: int = EFFORT) -> Move:
    """The move with the best chance to win the game, over guesses at the hidden cards."""
    if len(moves := rules.moves(view)) == 1:
        return moves[0]
    from kibitz.plugins.hearts.search.knowledge import spell

    return spell(_search(rules, view).best(effort, rng))


def instinctive(rules: Hearts, view: kit.View, rng: Random, daring: float = 0) -> Move:
    """The network with no search. The more `daring`, the more often it tries a lesser move."""
    if len(moves := rules.moves(view)) == 1:
        return moves[0]
    from kibitz.plugins.hearts.search.knowledge import spell

    merits = _search(rules, view).instincts()
    return spell(max(merits, key=lambda move: merits[move] + rng.gauss(0, daring)))


def _search(rules: Hearts, view: kit.View) -> "Search":
    from kibitz.plugins.hearts.search import knowledge, sampler

    return sampler.Search(knowledge.know(rules, view))


BOTS = (
    Bot("hearts", "plain", plain.plain, title=_("Plain")),
    Bot("hearts", "strong", strong, title=_("Strong")),
)


def _way(play: Callable[[Hearts, kit.View, Random], Move], percent: int) -> kit.Way:
    """The percentage is that against three `plain`, from docs/hearts-players.md."""
    return kit.Way(play, _("Against three plain players, wins {percent}%.", percent=percent))


LADDER = (
    _way(plain.muddled, 8),
    _way(plain.hoarding, 15),
    _way(plain.charging, 29),
    _way(partial(instinctive, daring=5), 62),
    _way(partial(strong, effort=EFFORT // 25), 99),
    _way(strong, 99),
)


class HeartsCoach(kit.TrickCoach):
    """Advises and judges by what `strong` would play."""

    rules: Hearts

    def advise(self, view: kit.View, rng: Random) -> Sequence[Advice]:
        moves = self.rules.moves(view)
        if len(moves) <= 1:
            return [Advice(move, _("You have no other choice.")) for move in moves]
        from kibitz.plugins.hearts.search.knowledge import cards_of

        move, search = strong(self.rules, view, rng), _search(self.rules, view)
        if not search.can_sample():
            return [Advice(move, _effect(view, move) or _("It looks best at a glance."))]
        points = search.outcomes([cards_of(move)], COACH_DEALS, rng)[:, 0]
        # Only after a moon do the points come to more, and then the shooter has the fewest.
        moons = (points.sum(axis=1) > MOON) & (points.argmin(axis=1) == view.seat)
        if moons.mean() > 0.25:
            why = _(
                "Your chance to shoot the moon is about {percent}%.",
                percent=min(99, round(100 * moons.mean())),
            )
        else:
            why = _(
                "On average, you will score {points:.1f} points in this hand.",
                points=points[:, view.seat].mean(),
            )
        return [Advice(move, f"{_effect(view, move)} {why}".strip())]

    def judge(self, view: kit.View, move: Move, rng: Random) -> Judgement | None:
        if not (search := _search(self.rules, view)).can_sample():
            return super().judge(view, move, rng)
        if (better := strong(self.rules, view, rng, EFFORT // 3)) == move:
            return None
        from kibitz.plugins.hearts.search.knowledge import cards_of

        # Fresh deals, since those that it was chosen on flatter it.
        points = search.outcomes([cards_of(better), cards_of(move)], COACH_DEALS, rng)
        best, made = search.chances(points).T
        loss, error = float((best - made).mean()), (best - made).std() / COACH_DEALS**0.5
        if loss <= max(SLIP, 2.5 * error):
            return None
        why = _(
            "Your chance to win the game fell from about {before}% to {after}%.",
            before=round(100 * best.mean()),
            after=round(100 * made.mean()),
        )
        return Judgement(better, loss, why)


def _effect(view: kit.View, move: Move) -> str:
    """What the move is sure to do, if that is worth saying."""
    if view.public.phase is kit.Phase.PASS:
        return _("It passes the queen of spades on.") if QUEEN in move.split() else ""
    if not plain.takes_the_lead(view, Card(move)):
        return (
            _("It gives the queen of spades away.") if move == QUEEN else _("It loses the trick.")
        )
    return _("It takes the trick.") if len(view.public.trick) == 3 else ""
