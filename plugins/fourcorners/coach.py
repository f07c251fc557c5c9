"""Hints for Four Corners, from the cards that show."""

from collections.abc import Sequence
from random import Random

from kibitz.core import patience as kit
from kibitz.core.game import Advice
from kibitz.core.text import _
from kibitz.plugins.fourcorners.rules import FourCorners
from kibitz.plugins.fourcorners.search.masks import TO_HOME, safe
from kibitz.plugins.fourcorners.search.position import Game, Position, Step


class Coach(kit.Coach):
    """Heads for the most promising position in reach, and turns a card once it is there.

    Hints cannot loop. Only moves between piles can be undone, and after one of those the goal is
    still in reach. So the next goal is more promising, or as promising and nearer.
    """

    rules: FourCorners

    def advise(self, view: kit.Board, rng: Random) -> Sequence[Advice]:
        from kibitz.plugins.fourcorners.search import ahead

        game, stock = Game(self.rules, view), view.cards("stock")
        if card := _safe_card(game, game.start):
            return [Advice(game.spell(game.start, (card, TO_HOME)), _("No other card needs it."))]
        if plan := ahead.plan(game.start, game.deal.loners, must_play=not stock):
            return [Advice(game.spell(game.start, plan[0]), _why(game, plan))]
        return [Advice("draw", _("Nothing on the table is worth playing yet."))] if stock else []

    def plays_open(self, view: kit.Board) -> bool:
        """Any move counts, except one from a tableau pile to another."""
        return bool(view.cards("stock")) or any(
            move.source == "waste" or move.target in self.rules.home
            for move in self.rules.transfers(view)
        )


def _safe_card(game: Game, at: Position) -> int:
    due = sum(at.tops) & safe(at.home, game.deal.loners)
    return due & -due


def _why(game: Game, plan: Sequence[Step]) -> str:
    """Names the first thing that the plan achieves."""
    at, (card, onto) = game.start, plan[0]
    if onto == TO_HOME:
        return _("It builds up a corner.")
    if card in at.discards:
        return _("It gets the {card} off the discards.", card=game.cards[card].label)
    for card, onto in plan:
        if card in at.discards and onto != TO_HOME:
            label = game.cards[card].label
            return _("It is a step towards getting the {card} off the discards.", card=label)
        at = game.after(at, (card, onto))
        if sent := card if onto == TO_HOME else _safe_card(game, at):
            label = game.cards[sent].label
            return _("It is a step towards getting the {card} to a corner.", card=label)
    if at.piles.count(0) > game.start.piles.count(0):
        return _("It helps to empty a pile.")
    return _("It helps to make better places for the cards to come.")
