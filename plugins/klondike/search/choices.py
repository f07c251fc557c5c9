"""What a player can choose between: each release of a card in sight, with the way to it."""

from typing import NamedTuple

from kibitz.plugins.klondike.search import masks, position
from kibitz.plugins.klondike.search.depth import merit, settled
from kibitz.plugins.klondike.search.line import Plan, Step
from kibitz.plugins.klondike.search.masks import each, safe, wanted
from kibitz.plugins.klondike.search.position import FREE, Deal, Position


class Choice(NamedTuple):
    """It says nothing of the way, so it stays the same while the player is on that way."""

    at: Position
    """The position that follows, except that a column's card has yet to leave its place."""
    card: int
    """That card, or 0."""


def releases(deal: Deal, at: Position, in_sight: int) -> dict[Choice, Plan]:
    """Each release, after the fewest moves to and from the foundations. The likeliest is first."""
    near = position.in_reach(deal, at)
    talon = position.worth_playing(deal, at, near) & in_sight
    found: dict[Choice, Plan] = {}
    homes: list[int] = [at.home]
    ways: dict[int, Plan] = {at.home: ()}
    for home in homes:
        placeable, bare = masks.places(at.blocked, at.bases, home, deal.bottoms)
        useful = position.needed(at, talon, home, placeable, bare) if at.redeals == FREE else talon
        placed = (at.bases | useful) & placeable
        sent = (at.bases & bare | talon) & wanted(home)
        for card in each(placed | sent):
            step = Step(card, bool(card & sent & (safe(home) | ~placed)))
            choice = _choice(deal, at._replace(home=home | card if step.home else home), near, card)
            found.setdefault(choice, (*ways[home], step))
        for card in each(position.shuttles(at.bases, home, placeable, bare)):
            if home ^ card not in ways:
                homes.append(home ^ card)
                ways[home ^ card] = (*ways[home], Step(card, not card & home))

    def rank(choice: Choice) -> tuple[int, Choice]:
        return merit(deal, at, choice.at, found[choice][-1].card, 0), choice

    return {choice: found[choice] for choice in sorted(found, key=rank, reverse=True)}


def _choice(deal: Deal, at: Position, near: int, card: int) -> Choice:
    if card & deal.talon:
        return Choice(settled(deal, position.release(deal, at, near, card, at.home)), 0)
    # The card beneath is left face down.
    home = settled(deal, at._replace(blocked=at.blocked ^ card, bases=at.bases ^ card)).home
    return Choice(at._replace(home=home), card)


def turning(deal: Deal, at: Position) -> Choice:
    """To turn the stock once."""
    turned = masks.count(at.waste) + deal.batch
    return Choice(at._replace(waste=sum(deal.order[:turned])), 0)
