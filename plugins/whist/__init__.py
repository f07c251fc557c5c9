"""Elimination Whist, also known as Knock-out Whist: a series against computer players."""

from collections.abc import Iterable
from pathlib import Path

from kibitz.core import hookimpl
from kibitz.core import tricks as kit
from kibitz.core.game import PERSON, Bot
from kibitz.core.options import Choice, Number, Toggle
from kibitz.core.scene import Command, MenuItem
from kibitz.core.text import _, page
from kibitz.plugins.whist.bots import BOTS, LADDER
from kibitz.plugins.whist.layout import WhistLayout
from kibitz.plugins.whist.rules import Whist
from kibitz.plugins.whist.thinkers import WhistCoach

SCORINGS = {"game": _("One for a game"), "points": _("Points")}
SCORING_HELP = _("By points, a game is worth as many as each player was dealt in its last hand.")
DOG_HELP = _("The first to take no trick is dealt one card in the next hand, as a last chance.")


def _skip(view: kit.View) -> Command | None:
    alive = view.public.alive
    return Command.SKIP if PERSON not in alive and len(alive) > 1 else None


WHIST = kit.declare(
    "whist",
    _("Elimination Whist"),
    Whist,
    WhistLayout,
    players=(4, 3, 2),
    options=(
        Choice("scoring", _("Scoring"), "game", SCORINGS, help=SCORING_HELP),
        Number("target", _("Winning score"), 1, low=1, help=_("The score that wins the series.")),
        Toggle("dog", _("Dog’s life"), help=DOG_HELP),
    ),
    ladder=LADDER,
    coach=WhistCoach,
    menu=[MenuItem(_("Skip to the Result"), _skip)],
    prominence=1,
    aliases=(_("Knock-out Whist"),),
    skill="balanced",
    packs=1,
    summary=_("Take a trick in every hand, or you are out."),
    help=page(Path(__file__).with_name("help.md")),
)
kibitz_games = kit.offer(WHIST)


@hookimpl
def kibitz_bots() -> Iterable[Bot]:
    return BOTS
