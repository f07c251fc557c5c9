"""Why each move of a plan is worth making, in the player's words."""

from collections.abc import Iterator, Sequence

from kibitz.core.game import Advice, Move
from kibitz.core.patience.board import Board, Transfer
from kibitz.core.patience.data import Role
from kibitz.core.patience.graph import Step
from kibitz.core.patience.rules import Patience
from kibitz.core.text import _, ngettext

Stage = tuple[Board, Step]
"""A position of a plan, and the step that is taken from it."""
_SIGHT = 40
"""Steps in which to look for a purpose. A win may have thousands."""


def explained(
    rules: Patience, plan: Sequence[Stage], *, wins: bool, reveals: bool
) -> Iterator[Advice]:
    """If the plan `reveals`, its last step shows a card that was not in sight."""
    for index, (board, step) in enumerate(plan):
        left = len(plan) - index
        ahead = plan[index:] if reveals else plan[index : index + _SIGHT]
        sentences = [_purpose(rules, ahead, reveals=reveals)]
        if wins and left > 1:
            to_go = ngettext("A win is {count} move away.", "A win is {count} moves away.", left)
            sentences = [*filter(None, sentences), to_go]
        elif wins:
            sentences = [_("It wins the game.")]
        why = " ".join(sentences) or _("It leaves the cards in better order.")
        yield Advice(rules._spell(board, step), why)


def _purpose(rules: Patience, plan: Sequence[Stage], *, reveals: bool) -> str:
    board, step = plan[0]
    later = [(there, each) for there, each in plan[1:] if not isinstance(each, Move)]
    if isinstance(step, Move):
        if later:
            return _("It leads to a move for the {card}.", card=_label(*later[0]))
        return _("Nothing on the table is worth playing first.")
    if reveals and len(plan) == 1:
        return _("It turns up a card.")
    last = plan[-1][1]
    fills_space = not board.piles[step.target] and rules.piles[step.target].role is Role.TABLEAU
    if fills_space and reveals and last == "draw" and rules.refusal(board, "draw"):
        return _("It fills a space, so that more cards can be dealt.")
    if own := _own_purpose(rules, step, later):
        return own
    if reveals and isinstance(last, Move):
        return _("It is best played before more cards come.")
    if reveals:
        return _("It helps to move the {card} and turn up a card.", card=_label(*later[-1]))
    if later:
        return _("It leads to a move for the {card}.", card=_label(*later[0]))
    return _("It brings a card home.") if step.target in rules.home else ""


def _own_purpose(rules: Patience, step: Transfer, later: Sequence[tuple[Board, Transfer]]) -> str:
    """What the step does for the moves that follow it."""
    soon = later[:6]
    for board, use in soon:
        if use.source == step.source and use.start == step.start - 1:
            if use.target in rules.home and rules._builds_home:
                return _("It frees the {card} to go home.", card=_label(board, use))
            return _("It frees the {card}.", card=_label(board, use))
    pile = rules.piles[step.source]
    if not step.start and pile.role is Role.TABLEAU and pile.fan and pile.accept:
        return _("It empties a column.")
    if not step.start and pile.role is Role.CELL:
        return _("It empties a cell.")
    for board, follower in soon:
        if follower.target == step.target and rules.piles[step.target].landing == "stays":
            return _("The {card} can follow it there.", card=_label(board, follower))
    for board, homeward in later:
        if homeward.target in rules.home and rules._builds_home and step.target not in rules.home:
            return _("It helps to get the {card} home.", card=_label(board, homeward))
    return ""


def _label(board: Board, step: Transfer) -> str:
    return board.piles[step.source][step.start].label
