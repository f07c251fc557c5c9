"""The kit for trick-taking games: their rules, their table, and opponents who can play them."""

from kibitz.core.tricks.answers import Limit
from kibitz.core.tricks.cues import Remark
from kibitz.core.tricks.declare import declare, offer
from kibitz.core.tricks.furniture import Offer, Plate
from kibitz.core.tricks.layout import TrickLayout
from kibitz.core.tricks.moves import next_turn, pass_move
from kibitz.core.tricks.players import TrickCoach, Way
from kibitz.core.tricks.rules import TrickRules
from kibitz.core.tricks.sampling import imagine
from kibitz.core.tricks.state import (
    Bidding,
    Naming,
    Passing,
    Phase,
    Play,
    Public,
    State,
    Step,
    Trick,
    Trumps,
    TurnUp,
    View,
    clockwise,
    height,
    left_of,
    playable,
    power,
    winning,
)

__all__ = ["Limit", "TrickRules", "declare", "offer"]
__all__ += ["Bidding", "Naming", "Passing", "Step", "Trumps", "TurnUp"]
__all__ += ["Phase", "Play", "Public", "State", "Trick", "View"]
__all__ += ["clockwise", "height", "left_of", "next_turn", "pass_move"]
__all__ += ["playable", "power", "winning"]
__all__ += ["Offer", "Plate", "Remark", "TrickLayout"]
__all__ += ["TrickCoach", "Way", "imagine"]
