"""Klondike, with the options of WinSolit."""

from collections.abc import Iterator
from pathlib import Path

from kibitz.core import patience as kit
from kibitz.core.options import Choice, Scope, Toggle
from kibitz.core.scene import MenuItem, Repeat
from kibitz.core.text import _, page
from kibitz.plugins.klondike.coach import Coach
from kibitz.plugins.klondike.layout import TABLE, layout, next_move
from kibitz.plugins.klondike.rules import Klondike
from kibitz.plugins.klondike.scoring import SCORING
from kibitz.plugins.klondike.solver import SOLVER

STANDARD = {"stock": "draw3-pass3", "pick_any": False, "drop_anywhere": False}

STOCKS = {
    "draw1-pass1": _("Turn one, one pass"),
    "draw1-unlimited": _("Turn one, any passes"),
    "draw3-pass3": _("Turn three, three passes"),
    "draw3-unlimited": _("Turn three, any passes"),
}
FORMS = {
    _("Turn 1"): {"stock": "draw1-unlimited"},
    _("Turn 3"): {"stock": "draw3-unlimited"},
    _("3 passes"): {"stock": "draw3-pass3"},
}
OPTIONS = (
    Choice("stock", _("Stock"), "draw3-pass3", STOCKS),
    SCORING,
    TABLE,
    Toggle("pick_any", _("Cheat: pick up any card"), scope=Scope.CHEAT),
    Toggle("drop_anywhere", _("Cheat: drop anywhere"), scope=Scope.CHEAT),
)


_AUTOHOME = Repeat(kit.Coach(Klondike(STANDARD)).homeward)


@kit.hookimpl
def kibitz_games() -> Iterator[kit.Game]:
    yield kit.solitaire(
        "klondike",
        _("Klondike"),
        Klondike,
        prominence=3,
        family=_("Klondike"),
        aliases=[_("Solitaire"), _("Patience"), _("Vegas Solitaire")],
        skill="balanced",
        summary=_("The classic: seven columns, built down in alternating colours."),
        help=page(Path(__file__).with_name("help.md")),
        options=OPTIONS,
        forms=FORMS,
        welcome={"stock": "draw1-unlimited", "scoring": "standard"},
        money=["money"],
        layout=layout,
        coach=Coach,
        solver=SOLVER,
        deals=Path(__file__).with_name("deals.json"),
        menu=[
            MenuItem(_("Next"), next_move, "N"),
            MenuItem(_("Autohome"), lambda board: _AUTOHOME, "A"),
            MenuItem(_("Standard Game"), lambda board: STANDARD),
        ],
    )
