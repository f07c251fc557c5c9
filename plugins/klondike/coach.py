"""Hints for Klondike, from the cards that the player has seen."""

from collections.abc import Sequence
from random import Random

from kibitz.core import patience as kit
from kibitz.core.cards import HIDDEN
from kibitz.core.game import Advice
from kibitz.core.text import _
from kibitz.plugins.klondike.rules import Klondike
from kibitz.plugins.klondike.search import masks, position, thumb
from kibitz.plugins.klondike.search.line import Plan, Step, towards
from kibitz.plugins.klondike.search.masks import CARDS, each, index, safe, wanted
from kibitz.plugins.klondike.search.position import FREE, Deal, Position, in_reach


class Coach(kit.Coach):
    """Heads for the release of a card that wins most often when the unseen cards are guessed.

    Hints cannot loop. A release is never undone, and nor is sending a safe card home. Any other
    move leaves the same choices, or loses some for good. The same choices have the same best one,
    and the move has brought it nearer.
    """

    rules: Klondike

    def advise(self, view: kit.Board, rng: Random) -> Sequence[Advice]:
        board, unseen = _imagined(view)
        if not position.regular(self.rules, board):
            return super().advise(view, rng)
        deal, at = position.read(self.rules, board)
        if not (plan := self._plan(board, deal, at, unseen)):
            return [Advice("draw", _("See what the stock holds."))] if unseen & deal.talon else []
        move, card = towards(self.rules, board, plan[0]), CARDS[plan[0].card]
        if move in self.rules.actions:
            why = _("The {card} is worth playing when it comes up.", card=card.label)
        elif not move.startswith(card):
            why = _("It frees the {card} to go home.", card=card.label)
        else:
            why = _why(deal, at, plan)
        return [Advice(move, why)]

    def _plan(self, board: kit.Board, deal: Deal, at: Position, unseen: int) -> Plan:
        stock_unseen = unseen & deal.talon
        in_sight = masks.mask(board.cards("waste")[-1:]) if stock_unseen else deal.talon
        _placeable, free = masks.places(at.blocked, at.bases, at.home, deal.bottoms)
        if at.redeals == FREE or (stock_unseen and deal.batch == 1):
            # Taking a card from the stock puts no other out of reach.
            free |= in_sight
        if due := free & wanted(at.home) & safe(at.home):
            return (Step(due & -due, True),)
        if not self.rules.passes and stock_unseen:
            # Nothing is lost by looking through the stock first.
            return ()
        if not self.rules.passes and in_reach(deal, at) == in_reach(deal, at._replace(waste=0)):
            at = at._replace(waste=0)
        # A single pass is won by foresight, which the trials have and the player has not.
        if self.rules.passes != 1:
            from kibitz.plugins.klondike.search import trials

            if trials.are_quick():
                return trials.plan(deal, at, unseen, in_sight)
        return thumb.plan(deal, at, unseen)


def _imagined(view: kit.Board) -> tuple[kit.Board, int]:
    """The view with the unseen cards in its hidden places, in the pack's order, and those cards."""
    seen = {card.up for cards in view.piles.values() for card in cards}
    unseen = [card for card in kit.PACK if card not in seen]
    others = iter(unseen)
    piles = {
        name: tuple([next(others).down if card is HIDDEN else card for card in cards])
        for name, cards in view.piles.items()
    }
    return view.put(piles), masks.mask(unseen) - masks.mask(others)


def _why(deal: Deal, at: Position, plan: Plan) -> str:
    """The reason for the first step."""
    if plan[0].home and plan[0].card & safe(at.home):
        return _("No other card needs it.")
    card, home = plan[-1]
    covering = sum(base for base in each(at.bases) if deal.under[index(base)])
    if len(plan) == 1 and card & at.bases:
        return _("It turns up a card.") if card & covering else _("It empties a column.")
    if len(plan) == 1:
        # What can follow a card from the stock.
        following = card << 4 if home else masks.children(card)
        cards = following & covering or following & at.bases
        card = cards & -cards
    if card & covering:
        return _("It helps to move the {card} and turn up a card.", card=CARDS[card].label)
    if card:
        return _("It makes way for the {card}.", card=CARDS[card].label)
    return _("It thins out the stock.")
