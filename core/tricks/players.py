"""The computer players and the coach that any trick-taking game gets from its rules alone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from kibitz.core.characters import Character
from kibitz.core.game import Advice, Bot, Coach, Judgement, Move
from kibitz.core.text import _
from kibitz.core.tricks import sampling
from kibitz.core.tricks.rules import TrickRules
from kibitz.core.tricks.state import Phase, View

EFFORT = 8000
"""The cards that `sampler` may play out for one move."""


class Way(NamedTuple):
    """How the characters of one level play a game."""

    play: Callable[[Any, View, Random], Move]
    record: str = ""
    """A sentence on how well that is, for the player who chooses opponents."""


def random(rules: TrickRules, view: View, rng: Random) -> Move:
    """Any legal move."""
    return rng.choice(rules.moves(view))


def sampler(rules: TrickRules, view: View, rng: Random, effort: int = EFFORT) -> Move:
    """The move that does best in this hand, over guesses at the hidden cards."""
    if view.public.phase is Phase.CUT:
        return random(rules, view, rng)
    return sampling.best(rules, view, effort, rng)


def _hasty(share: int, rules: TrickRules, view: View, rng: Random) -> Move:
    return sampler(rules, view, rng, EFFORT // share)


LADDER = tuple(Way(partial(_hasty, share)) for share in (64, 24, 10, 4, 2, 1))


def bots(game: str, ladder: Sequence[Way], characters: Sequence[Character]) -> Iterator[Bot]:
    yield Bot(game, "random", random, title=_("Random"))
    yield Bot(game, "sampler", sampler, title=_("Sampler"))
    for one in characters:
        play, record = ladder[one.level - 1]
        blurb = f"{one.blurb} {record}".strip()
        yield Bot(
            game, one.name, play, title=one.title, blurb=blurb, face=one.face, lines=one.lines
        )


class TrickCoach(Coach[View]):
    """Advises and judges by what `sampler` would play."""

    rules: TrickRules

    def advise(self, view: View, rng: Random) -> Sequence[Advice]:
        legal = self.rules.moves(view)
        if not legal:
            return ()
        why = _("It did best in trials with guesses at the hidden cards.")
        if view.public.phase is Phase.CUT:
            why = _("Every cut is as good as another.")
        elif len(legal) == 1:
            why = _("You have no other choice.")
        return [Advice(sampler(self.rules, view, rng), why)]

    def judge(self, view: View, move: Move, rng: Random) -> Judgement | None:
        if view.public.phase is Phase.CUT:
            return None
        better = sampler(self.rules, view, rng, EFFORT // 2)
        if better == move:
            return None
        # Fresh deals, since those that it was chosen on flatter it.
        deals = sampling.affordable(view, 2, EFFORT // 2)
        theirs, yours = sampling.outcomes(self.rules, view, [better, move], deals, rng)
        gaps = [one - other for one, other in zip(theirs, yours, strict=True)]
        if (loss := fmean(gaps)) <= max(0.05, 2 * pstdev(gaps) / deals**0.5):
            return None
        why = _("On average, that cost you {loss:.1f} points against the others.", loss=loss)
        return Judgement(better, loss, why)

    def stuck(self, view: View, effort: int) -> bool:
        return False
