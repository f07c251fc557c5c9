"""Hints for Klondike, from the cards that the player has seen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from random import Random

from kibitz.core import patience as kit
from kibitz.core.cards import HIDDEN
from kibitz.core.game import Advice
from kibitz.core.text import _
from kibitz.plugins.klondike.rules import Klondike
from kibitz.plugins.klondike.search import masks, position
from kibitz.plugins.klondike.search.line import Step, towards
from kibitz.plugins.klondike.search.masks import CARDS, count, each, index, safe, wanted
from kibitz.plugins.klondike.search.position import UNLIMITED, Deal, Position, in_reach

EFFORT, POLISH = 300, 70
"""How many positions a hint may look through for a plan, and for a better one."""

# What each step of a plan costs.
SAFE, PLACE, UNSAFE, TAKE_BACK = 2, 8, 12, 12
# What is wrong with where it ends; see `_drawbacks`.
SHALLOW, IN_STOCK, FEW_PLAYS, NO_PLACE = 4, 1, 4, 1
PLENTY = 5


class Coach(kit.Coach):
    """Follows the cheapest plan that turns up a card.

    Hints cannot loop: a step of a plan leaves a cheaper plan, and every other hint is a move that
    is never taken back, or brings one nearer.
    """

    rules: Klondike

    def advise(self, view: kit.Board, rng: Random) -> Sequence[Advice]:
        board = _imagined(view)
        if not position.regular(self.rules, board):
            return super().advise(view, rng)
        deal, at = position.read(self.rules, board)
        unseen = HIDDEN in view.cards("stock")
        if unseen and self.rules.passes:
            at = at._replace(redeals=0)
        elif unseen:
            # Nothing is lost by looking through the stock before playing from it.
            deal, at = deal._replace(order=(), talon=0), at._replace(waste=0)
        elif not self.rules.passes and in_reach(deal, at) == in_reach(deal, at._replace(waste=0)):
            at = at._replace(waste=0)
        if not (found := _choose(deal, at)):
            return [Advice("draw", _("See what the stock holds."))] if unseen else []
        step, why = found
        move, card = towards(self.rules, board, step), CARDS[step.card]
        if move in self.rules.actions:
            why = _("The {card} is worth playing when it comes up.", card=card.label)
        elif not move.startswith(card):
            why = _("It frees the {card} to go home.", card=card.label)
        return [Advice(move, why)]


def _imagined(view: kit.Board) -> kit.Board:
    """The view without an unseen stock. Hidden cards get stand-ins, which no plan looks at."""
    seen = {card.up for cards in view.piles.values() for card in cards}
    others = (card.down for card in kit.PACK if card not in seen)
    board = view.put({"stock": ()}) if HIDDEN in view.cards("stock") else view
    return board.put(
        {
            name: tuple([next(others) if card is HIDDEN else card for card in cards])
            for name, cards in board.piles.items()
        }
    )


@lru_cache(maxsize=4)
def _choose(deal: Deal, at: Position) -> tuple[Step, str] | None:
    """The next step and its reason, which mostly stay the same while the stock is turned."""
    _placeable, bare = masks.places(at.blocked, at.bases, at.home, deal.bottoms)
    for card in each(bare & wanted(at.home) & safe(at.home)):
        return Step(card, True), _("No other card needs it.")
    # No plan is worth one of a few passes while this pass still has cards to give.
    if plan := _cheapest(deal, at if at.redeals >= UNLIMITED else at._replace(redeals=0)):
        if len(plan) == 1:
            return plan[0], _("It turns up a card.")
        goal = CARDS[plan[-1].card].label
        return plan[0], _("It helps to move the {card} and turn up a card.", card=goal)
    if not (plan := _spare(deal, at)):
        return None
    if len(plan) > 1:
        return plan[0], _("It makes way for the {card}.", card=CARDS[plan[-1].card].label)
    why = _("It empties a column.") if plan[0].card & at.bases else _("It thins out the stock.")
    return plan[0], why


def _cheapest(deal: Deal, start: Position) -> tuple[Step, ...]:
    """The cheapest steps that turn up a card, if any are found."""
    if not any(deal.under[index(base)] for base in each(start.bases)):
        return ()
    queue: list[tuple[int, tuple[Step, ...], Position]] = [(0, (), start)]
    least = inf
    best: tuple[Step, ...] = ()
    seen, reached = set[Position](), 0
    while queue:
        cost, steps, at = heappop(queue)
        # Only whole costs are searched, so a plan that is found now is found after its first step.
        if cost >= least or (cost > reached and len(seen) > (POLISH if best else EFFORT)):
            break
        if at in seen:
            continue
        seen.add(at)
        reached = cost
        for price, step, after in _options(deal, at):
            if step.card & at.bases and deal.under[index(step.card)]:
                total = cost + price + _drawbacks(deal, after, step.card)
                least, best = min((least, best), (total, (*steps, step)))
            else:
                heappush(queue, (cost + price, (*steps, step), after))
    return best


def _drawbacks(deal: Deal, at: Position, moved: int) -> int:
    """The price of the position in which `moved` has uncovered a card, whichever card that is."""
    turned = deal.under[index(moved)]
    blocked, bases = at.blocked | turned, at.bases & ~turned
    placeable, _bare = masks.places(blocked, bases, at.home, deal.bottoms)
    near, playable = in_reach(deal, at), placeable | wanted(at.home)
    welcome = blocked & ~deal.talon & ~bases & (playable | masks.children(near & placeable))
    return (
        SHALLOW * (6 - count(deal.before[index(moved)]))
        + IN_STOCK * count(blocked & deal.talon)
        + FEW_PLAYS * max(0, PLENTY - count(near & playable))
        + NO_PLACE * max(0, 16 - count(welcome))
    )


def _options(deal: Deal, at: Position) -> Iterator[tuple[int, Step, Position]]:
    """Each step, with its price and its result."""
    near = in_reach(deal, at)
    talon = position.worth_playing(deal, at, near)
    placeable, bare = masks.places(at.blocked, at.bases, at.home, deal.bottoms)
    homeward = each((bare | talon) & wanted(at.home))
    steps = [(SAFE if card & safe(at.home) else UNSAFE, card, True) for card in homeward]
    steps += [(PLACE, card, False) for card in each((at.bases | talon) & placeable)]
    steps += [(TAKE_BACK, card, False) for card in each(masks.spare_tops(at.home) & placeable)]
    for price, card, sent in steps:
        home = at.home | card if sent else at.home & ~card
        if card & at.blocked:
            after = position.release(deal, at, near, card, home)
        else:
            after = Position(at.blocked, at.bases, home, at.waste, at.redeals)
        yield price, Step(card, sent), after


def _spare(deal: Deal, start: Position) -> tuple[Step, ...]:
    """With no plan in sight, the fewest steps that release any card."""
    level: dict[Position, tuple[Step, ...]] = {start: ()}
    seen = {start}
    while level:
        releases, following = [], {}
        for at, steps in level.items():
            for price, step, after in _options(deal, at):
                if step.card & at.blocked:
                    place = count(deal.before[index(step.card)])
                    releases.append((after.redeals != at.redeals, price, place, (*steps, step)))
                elif after not in seen:
                    seen.add(after)
                    following[after] = (*steps, step)
        if releases:
            _redealt, _price, _place, steps = min(releases)
            return steps
        level = following if len(seen) <= EFFORT else {}
    return ()
