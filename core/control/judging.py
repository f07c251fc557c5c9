"""Which moves of a game against opponents are reviewed.

The coach gets only what the person could see, and is asked only about moves that have been made.
So a review is no help with the game, and is not logged.
"""

from itertools import dropwhile

from kibitz.core.ai.slips import Decision
from kibitz.core.control.past import PastGame
from kibitz.core.game import PERSON, Coach
from kibitz.core.play.state import Play, Step
from kibitz.core.plugins.blame import blame


def can_judge(play: Play) -> bool:
    """Whether the game has opponents, and a coach that judges moves."""
    if play.solo:
        return False
    with blame(play.game.name):
        coach = play.game.coach(play.rules)
    return getattr(type(coach), "judge", Coach.judge) is not Coach.judge


def decisions(past: PastGame, since: int = 0) -> list[Decision]:
    """The person's moves that stood, but for those among the game's first `since`."""
    last = past.last
    return [
        Decision(step.count, last.at(step.before).view, step.move)
        for step in last.step.line()
        if step.before and step.seat == PERSON and step.count > since
    ]


def before_this_sheet(past: PastGame) -> int:
    """If an unfinished game shows a score sheet, the count of moves at the sheet before. Else 0."""
    last = past.last

    def has_sheet(step: Step) -> bool:
        return past.presenter.scene(last.at(step)).sheet is not None

    if last.ended or not has_sheet(last.step):
        return 0
    # One sheet may stay up for several moves.
    earlier = dropwhile(has_sheet, reversed(last.step.line()))
    return next((step.count for step in earlier if has_sheet(step)), 0)
