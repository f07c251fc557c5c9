"""The strips around the table: who plays what, the usual buttons, the figures, and the status."""

from collections.abc import Callable
from typing import Protocol

from kibitz.core.control.controller import Controller
from kibitz.core.language import formats
from kibitz.core.scene import Button, Command, Scene
from kibitz.core.text import _, pgettext
from kibitz.frontends import wording
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.colours import CHROME, GOLD, RED, WHITE, colour, faded, mix
from kibitz.frontends.desktop.ui.shapes import Point, Rect
from kibitz.frontends.desktop.ui.surface import Control, Surface
from kibitz.frontends.desktop.ui.widgets import Item, Look

TOOLS = 42
GROUND, QUIET = mix(CHROME, WHITE, 0.05), faded(WHITE, 0.68)

_LONGER = {"choose": _("Choose Game"), "daily": _("Today’s Deal")}
# Translators: buttons of the toolbar in a narrow window. Keep them very short.
_SHORTER = {"choose": pgettext("toolbar", "Games"), "daily": pgettext("toolbar", "Today")}
_LAMPS = {
    "win": (colour("#46d37f"), _("Winnable")),
    "loss": (mix(RED, WHITE, 0.2), _("Lost")),
    "unknown": (GOLD, _("Unsure")),
    None: (faded(WHITE, 0.3), _("Thinking")),
}


class Screen(Protocol):
    @property
    def heading(self) -> str: ...

    @property
    def footing(self) -> str: ...

    def tip(self, at: Point) -> str: ...


def heading(ui: Surface, room: Rect, screen: Screen) -> None:
    """Whatever parts of it do not fit are left out, from the last."""
    parts, room = screen.heading.split(" · "), room.inset(12, 0)
    while parts and not ui.fits(" · ".join(parts), room.w, 14):
        parts.pop()
    ui.text(" · ".join(parts), room, QUIET, 14, "right")


def status(ui: Surface, bar: Rect, screen: Screen, *, tips: bool) -> None:
    """A tip that needs the whole bar has it."""
    control, bar = ui.under(ui.pointer), bar.inset(12, 0)
    tip = ((control and control.tip) or screen.tip(ui.pointer)) if tips else ""
    place, rest = bar.cut_right(min(bar.w, ui.width(screen.footing, 13) + 2), 20)
    if not tip or ui.fits(tip, rest.w, 13):
        ui.label(screen.footing, place, QUIET, 13)
        bar = rest
    ui.label(tip, bar, faded(WHITE, 0.85), 13)


def figures(ui: Surface, bar: Rect, controller: Controller, *, lamp: bool) -> Rect:
    """Draws them from the right, and gives the room that is left.

    Where they would crowd out the buttons, each goes under its label.
    """
    table, shown = controller.on_table, _figures(controller)
    lamp = lamp and controller.solver.available(table)
    lamp_width = max(ui.width(word, 14) for _glow, word in _LAMPS.values()) + 24 if lamp else 0
    # Measured without the figures, so that the bar does not change its form in play.
    in_a_row = sum(ui.width(label, 13) + 34 for label in shown)
    titles = [_("Undo"), _("Redo"), _("Hint"), _("New Deal"), *_SHORTER.values()]
    is_crowded = in_a_row + lamp_width + sum(ui.width(title) + 16 for title in titles) > bar.w
    for label, value in reversed(shown.items()):
        bar = (_stacked if is_crowded else _side_by_side)(ui, bar, label, value)
    if table.play.options["timer"] and table.clock_runs:
        ui.again(1.002 - table.ms % 1000 / 1000)
    if lamp:
        place, bar = bar.cut_right(lamp_width, 4)
        glow, word = _LAMPS[controller.solver.result(table)]
        ui.fill(place.cut_left(12)[0].middle(12, 12), glow, 6)
        ui.text(word, place.cut_left(17)[1], WHITE, 14)
        tip = _("Whether someone who knew every card could still win.")
        ui.add(Control("lamp", "status", _("Lamp"), place, value=word, tip=tip))
    return bar


def _side_by_side(ui: Surface, bar: Rect, label: str, value: str) -> Rect:
    place, bar = bar.cut_right(ui.width(value, 16, True) + 2, 4)
    ui.text(value, place, WHITE, 16, bold=True)
    place, bar = bar.cut_right(ui.width(label, 13) + 1, 13)
    ui.text(label, place.moved(0, 1), QUIET, 13)
    return bar


def _stacked(ui: Surface, bar: Rect, label: str, value: str) -> Rect:
    place, bar = bar.cut_right(max(ui.width(value, 15, True), ui.width(label, 12)) + 1, 9)
    ui.text(value, place.moved(0, 8), WHITE, 15, "centre", bold=True)
    ui.text(label, place.moved(0, -9), QUIET, 12, "centre")
    return bar


def tools(
    ui: Surface, bar: Rect, scene: Scene, command: Callable[[str], Item], *, day_waits: bool
) -> None:
    """The usual buttons, but for those that the game has on its table."""
    on_table = [item.action for item in scene.items if isinstance(item, Button)]
    if Command.TOUR in on_table:
        on_table.append(Command.HINT)
    usual = (Command.UNDO, Command.REDO, Command.HINT, Command.NEW)
    items = [command(tool.value) for tool in usual if tool not in on_table]
    # In a narrow window they shorten and draw together before any is left out.
    for titles in (_LONGER, _SHORTER):
        row = items + [command(n)._replace(title=titles[n], label=_LONGER[n]) for n in titles]
        padding = min(22, (bar.w - sum(ui.width(item.title) + 4 for item in row)) // len(row))
        if padding >= 14:
            break
    for item in row:
        if (width := ui.width(item.title) + max(8, padding)) <= bar.w:
            place, bar = bar.cut_left(width, 4)
            look: Look = "calling" if item.id == "daily" and day_waits else "bar"
            widgets.button(ui, item._replace(id=f"tool {item.id}"), place, look)


def _figures(controller: Controller) -> dict[str, str]:
    table, method = controller.on_table, controller.scoring
    standing = controller.history.standing(controller.player, table.game.key, method)
    score, money = table.play.score(method), method in table.game.money
    shown = {
        pgettext("number of games", "Won"): formats.number(standing.own_wins),
        pgettext("number of games", "Played"): formats.number(standing.played),
    }
    if score is not None:
        shown = {_("Score"): wording.amount(score, money=money), **shown}
        shown[_("Average")] = wording.amount(standing.average, money=money, places=1)
    if money:
        shown[_("Balance")] = wording.amount(standing.total, money=True)
    if table.play.solo:
        shown[_("Moves")] = formats.number(table.play.step.count)
    if table.play.options["timer"]:
        shown[_("Time")] = wording.clock(table.ms)
    return shown
