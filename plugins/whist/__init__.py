"""Elimination Whist, also known as Knock-out Whist: a series against computer players."""

from collections.abc import Iterable
from pathlib import Path

from kibitz.core import hookimpl
from kibitz.core.game import Bot, Game
from kibitz.core.options import Choice, Number, Opponent, Options, Text
from kibitz.core.scene import Command, MenuItem
from kibitz.plugins.whist.bots import BOTS
from kibitz.plugins.whist.cast import CREDITS
from kibitz.plugins.whist.layout import WhistLayout, can_skip
from kibitz.plugins.whist.rules import Whist
from kibitz.plugins.whist.thinkers import WhistCoach
from kibitz.plugins.whist.words import PLACES

OPTIONS = (
    Choice("players", "Players", 4, {2: "Two", 4: "Four"}, help="How many sit at the table."),
    Choice(
        "scoring",
        "Scoring",
        "game",
        {"game": "One for a game", "points": "Points"},
        help="By points, a game is worth as many as each player was dealt in its last hand.",
    ),
    Number("target", "Winning score", 1, low=1, high=999, help="The score that wins the series."),
    Text("name", "Your name", help="Shown at your seat."),
    Opponent("left", "On your left", "mabel", help="Sits out when two play."),
    Opponent("across", "Across", "otto", help="Your only opponent when two play."),
    Opponent("right", "On your right", "juno", help="Sits out when two play."),
)

MENU = (
    MenuItem("Quit Game", lambda view: Command.ABANDON),
    MenuItem("Players…", lambda view: Command.OPTIONS),
    MenuItem("Save Settings", lambda view: Command.KEEP_OPTIONS),
    MenuItem("Skip to the Result", lambda view: Command.SKIP if can_skip(view) else None),
)


def _opponents(options: Options) -> list[str]:
    return [options[place] for place in PLACES[options["players"]][1:]]


@hookimpl
def kibitz_games() -> Iterable[Game]:
    manual = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    return [
        Game(
            "whist",
            "Elimination Whist",
            Whist,
            WhistLayout,
            prominence=1,
            summary="Take a trick in every hand, or you are out.",
            help=f"{manual}\n## Voices\n\n{CREDITS}\n",
            options=OPTIONS,
            defaults={"undo": "off"},
            menu=MENU,
            opponents=_opponents,
            coach=WhistCoach,
        )
    ]


@hookimpl
def kibitz_bots() -> Iterable[Bot]:
    return BOTS
