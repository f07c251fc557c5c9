"""Elimination Whist, also known as Knock-out Whist: a series against computer players."""

from collections.abc import Iterable
from pathlib import Path

from kibitz.core import hookimpl
from kibitz.core.game import Bot, Game
from kibitz.core.options import Choice, Number, Opponent, Options, Text
from kibitz.core.scene import Command, MenuItem
from kibitz.core.text import _
from kibitz.plugins.whist.bots import BOTS
from kibitz.plugins.whist.cast import CREDITS
from kibitz.plugins.whist.layout import WhistLayout, can_skip
from kibitz.plugins.whist.rules import Whist
from kibitz.plugins.whist.thinkers import WhistCoach
from kibitz.plugins.whist.words import PLACES

PLAYERS = {2: _("Two"), 4: _("Four")}
SCORINGS = {"game": _("One for a game"), "points": _("Points")}
SCORING_HELP = _("By points, a game is worth as many as each player was dealt in its last hand.")
OPTIONS = (
    Choice("players", _("Players"), 4, PLAYERS, help=_("How many sit at the table.")),
    Choice("scoring", _("Scoring"), "game", SCORINGS, help=SCORING_HELP),
    Number("target", _("Winning score"), 1, low=1, help=_("The score that wins the series.")),
    Text("name", _("Your name"), help=_("Shown at your seat.")),
    Opponent("left", _("On your left"), "mabel", help=_("Sits out when two play.")),
    Opponent("across", _("Across"), "otto", help=_("Your only opponent when two play.")),
    Opponent("right", _("On your right"), "juno", help=_("Sits out when two play.")),
)

MENU = (
    MenuItem(_("Quit Game"), lambda view: Command.ABANDON),
    MenuItem(_("Players…"), lambda view: Command.OPTIONS),
    MenuItem(_("Save Settings"), lambda view: Command.KEEP_OPTIONS),
    MenuItem(_("Skip to the Result"), lambda view: Command.SKIP if can_skip(view) else None),
)


def _opponents(options: Options) -> list[str]:
    return [options[place] for place in PLACES[options["players"]][1:]]


@hookimpl
def kibitz_games() -> Iterable[Game]:
    manual = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    voices = _("Voices")
    yield Game(
        "whist",
        _("Elimination Whist"),
        Whist,
        WhistLayout,
        prominence=1,
        family=_("Trick-taking"),
        aliases=(_("Knock-out Whist"),),
        skill="balanced",
        packs=1,
        summary=_("Take a trick in every hand, or you are out."),
        help=f"{manual}\n## {voices}\n\n{CREDITS}\n",
        options=OPTIONS,
        defaults={"undo": "off"},
        menu=MENU,
        opponents=_opponents,
        coach=WhistCoach,
    )


@hookimpl
def kibitz_bots() -> Iterable[Bot]:
    return BOTS
