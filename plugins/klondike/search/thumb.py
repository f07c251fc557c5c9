"""Plans by rules of thumb, in plain Python and without guessing at any card."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from kibitz.plugins.klondike.search import masks, position
from kibitz.plugins.klondike.search.line import Plan, Step
from kibitz.plugins.klondike.search.masks import count, each, index, safe, wanted
from kibitz.plugins.klondike.search.position import UNLIMITED, Deal, Position, in_reach

EFFORT, POLISH = 300, 70
"""How many positions a hint may look through for a plan, and for a better one."""

# What each step of a plan costs.
SAFE, PLACE, UNSAFE, TAKE_BACK = 2, 8, 12, 12
# What is wrong with where it ends; see `_drawbacks`.
SHALLOW, IN_STOCK, FEW_PLAYS, NO_PLACE = 4, 1, 4, 1
PLENTY = 5


@lru_cache(maxsize=4)
def plan(deal: Deal, at: Position, unseen: int) -> Plan:
    """The cheapest way to turn up a card, or else the shortest to release any.

    A step of a plan leaves a cheaper or a shorter one, so following plans cannot loop.
    """
    if unseen & deal.talon:
        deal = deal._replace(order=deal.order[: count(at.waste)], talon=at.waste)
        at = at._replace(redeals=0)
    # No plan is worth one of a few passes while this pass still has cards to give.
    this_pass = at if at.redeals >= UNLIMITED else at._replace(redeals=0)
    return _cheapest(deal, this_pass) or _spare(deal, at)


def _cheapest(deal: Deal, start: Position) -> Plan:
    """The cheapest steps that turn up a card, if any are found."""
    if not any(deal.under[index(base)] for base in each(start.bases)):
        return ()
    queue: list[tuple[int, Plan, Position]] = [(0, (), start)]
    least = inf
    best: Plan = ()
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


def _spare(deal: Deal, start: Position) -> Plan:
    """With no plan in sight, the fewest steps that release any card."""
    level: dict[Position, Plan] = {start: ()}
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
