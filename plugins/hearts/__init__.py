"""Hearts: four players, each keeping clear of the hearts and the queen of spades."""

from collections.abc import Iterable
from pathlib import Path

from kibitz.core import hookimpl
from kibitz.core import tricks as kit
from kibitz.core.game import Bot
from kibitz.core.options import Number, Toggle
from kibitz.core.text import _, page
from kibitz.plugins.hearts.players import BOTS, LADDER, HeartsCoach
from kibitz.plugins.hearts.rules import Hearts, HeartsLayout

TARGET_HELP = _("The game ends when somebody has so many points.")
JACK_HELP = _("Whoever takes it scores 10 points less.")

HEARTS = kit.declare(
    "hearts",
    _("Hearts"),
    Hearts,
    HeartsLayout,
    options=(
        Number("target", _("Play to"), 100, low=1, help=TARGET_HELP),
        Toggle("jack", _("Jack of diamonds"), help=JACK_HELP),
    ),
    ladder=LADDER,
    coach=HeartsCoach,
    skill="skill",
    packs=1,
    summary=_("Keep clear of the hearts and the queen of spades, or take them all."),
    help=page(Path(__file__).with_name("help.md")),
)
kibitz_games = kit.offer(HEARTS)


@hookimpl
def kibitz_bots() -> Iterable[Bot]:
    return BOTS
