"""Hints for Four Corners, from the cards that show."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random

from kibitz.core import patience as kit
from kibitz.core.game import Advice
from kibitz.core.text import _
from kibitz.plugins.fourcorners.rules import FourCorners
from kibitz.plugins.fourcorners.search.cost import HOPELESS, Weights, burden
from kibitz.plugins.fourcorners.search.masks import ALL, TO_HOME
from kibitz.plugins.fourcorners.search.position import Game, Position, Step

EFFORT = 400
"""How many positions a hint may look through."""
WEIGHTS = Weights(out=8, discard=8, blocker=6, peak_cards=10, peak_piles=4, strain=3, needed=16)


class Coach(kit.Coach):
    """Heads for the nearest position that is better than this one, or else turns a card.

    Moves between piles do not change how good a position is, and each hint brings the goal a move
    nearer, so hints cannot loop.
    """

    rules: FourCorners

    def advise(self, view: kit.Board, rng: Random) -> Sequence[Advice]:
        game = Game(self.rules, view)

        @cache
        def cost(table: int, waste: int, home: int) -> int:
            # In a hopeless game, cards at home still score.
            found = burden(game.deal, table, waste, home, WEIGHTS)
            discards = waste.bit_count() if found == HOPELESS else 0
            return found + (ALL & ~home).bit_count() + discards

        plan = _nearest(game, lambda at: cost(sum(at.piles), sum(at.discards), at.home))
        if not plan and view.cards("stock"):
            return [Advice("draw", _("Nothing on the table is worth playing yet."))]
        plan = plan or _nearest(game, lambda at: len(at.discards) - at.home.bit_count())
        if not plan:
            return []
        return [Advice(game.spell(game.start, plan[0]), _why(game, plan))]

    def plays_open(self, view: kit.Board) -> bool:
        """Any move counts, except one from a tableau pile to another."""
        return bool(view.cards("stock")) or any(
            move.source == "waste" or move.target in self.rules.home
            for move in self.rules.transfers(view)
        )


def _nearest(game: Game, cost: Callable[[Position], int]) -> tuple[Step, ...]:
    """The fewest steps to a lower cost, or none."""
    for level in _levels(game):
        at = min(level, key=cost)
        if cost(at) < cost(game.start):
            return level[at]
    return ()


def _levels(game: Game) -> Iterator[dict[Position, tuple[Step, ...]]]:
    """Only whole levels are searched, so a goal in reach now is in reach after the move."""
    level: dict[Position, tuple[Step, ...]] = {game.start: ()}
    seen = {(frozenset(game.start.piles), game.start.discards)}
    while level:
        yield level
        if len(seen) > EFFORT:
            return
        before, level = level, {}
        for at, steps in before.items():
            for step in game.steps(at):
                after = game.after(at, step)
                if (key := (frozenset(after.piles), after.discards)) not in seen:
                    seen.add(key)
                    level[after] = (*steps, step)


def _why(game: Game, plan: Sequence[Step]) -> str:
    card, onto = plan[-1]
    label = game.cards[card].label
    if len(plan) > 1 and onto == TO_HOME:
        return _("It is a step towards getting the {card} to a corner.", card=label)
    if len(plan) > 1:
        return _("It is a step towards getting the {card} off the discards.", card=label)
    if onto == TO_HOME:
        return _("It builds up a corner.")
    return _("It keeps the {card} from being buried.", card=label)
