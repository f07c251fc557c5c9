"""Four Corners, which card books call Four Seasons, with the table of the 1995 program."""

from collections.abc import Iterator
from pathlib import Path

from kibitz.core import patience as kit
from kibitz.core.options import Choice, Scope, Toggle
from kibitz.core.text import _, page
from kibitz.plugins.fourcorners.coach import Coach
from kibitz.plugins.fourcorners.layout import layout
from kibitz.plugins.fourcorners.rules import FourCorners
from kibitz.plugins.fourcorners.solver import SOLVER

SCORINGS = {"count": _("One for each card"), "value": _("Face value")}
OPTIONS = (
    Toggle("wrap", _("A king may go on an ace"), True),
    Choice("scoring", _("Scoring"), "count", SCORINGS, scope=Scope.DISPLAY),
)


@kit.hookimpl
def kibitz_games() -> Iterator[kit.Game]:
    yield kit.solitaire(
        "fourcorners",
        _("Four Corners"),
        FourCorners,
        prominence=2,
        family=_("Canfield"),
        aliases=[_("Four Seasons"), _("Vanishing Cross")],
        skill="balanced",
        summary=_("Build up the corners from a cross of five piles, in one pass."),
        help=page(Path(__file__).with_name("help.md")),
        options=OPTIONS,
        defaults={"undo": "single"},
        layout=layout,
        coach=Coach,
        solver=SOLVER,
        deals=Path(__file__).with_name("deals.json"),
    )
