"""The strips around the table: who plays what, the usual buttons, the figures, and the status."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from kibitz.core.play.table import Table
from kibitz.core.scene import Button, Command
from kibitz.frontends import wording
from kibitz.frontends.desktop.ui import widgets
from kibitz.frontends.desktop.ui.shapes import (
    CHROME,
    GOLD,
    RED,
    WHITE,
    Point,
    Rect,
    colour,
    faded,
    mix,
)
from kibitz.frontends.desktop.ui.surface import Control

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

TOOLS = 42
GROUND, QUIET = mix(CHROME, WHITE, 0.05), faded(WHITE, 0.68)

_LAMPS = {
    "win": (colour("#46d37f"), "Winnable"),
    "loss": (mix(RED, WHITE, 0.2), "Lost"),
    "unknown": (GOLD, "Unsure"),
    None: (faded(WHITE, 0.3), "Thinking"),
}


class Screen(Protocol):
    @property
    def heading(self) -> str: ...

    @property
    def footing(self) -> str: ...

    def tip(self, at: Point) -> str: ...


def heading(app: App, menu: Rect, status: Rect | None, screen: Screen) -> None:
    ui = app.ui
    ui.text(screen.heading, menu.cut_left(400)[1].inset(12, 0), QUIET, 14, "right")
    if status:
        place, rest = status.inset(12, 0).cut_right(ui.width(screen.footing, 13) + 2, 20)
        ui.text(screen.footing, place, QUIET, 13)
        if not (app.dialogs or app.menubar.open):
            control = ui.under(ui.pointer)
            ui.text(
                (control and control.tip) or screen.tip(ui.pointer), rest, faded(WHITE, 0.85), 13
            )


def tools(app: App, table: Table, bar: Rect) -> None:
    ui, playing = app.ui, app.playing
    ui.fill(bar, GROUND)
    rest = bar.inset(12, 7)
    for label, value in reversed(_figures(app, table).items()):
        place, rest = rest.cut_right(ui.width(value, 16, True) + 2, 4)
        ui.text(value, place, WHITE, 16, bold=True)
        place, rest = rest.cut_right(ui.width(label, 13) + 1, 13)
        ui.text(label, place.moved(0, 1), QUIET, 13)
    on_table = [item.text for item in playing.felt.geometry.scene.items if isinstance(item, Button)]
    lamp = app.look["lamp"] and playing.oracle.available
    if lamp:
        place, rest = rest.cut_right(82, 4)
        glow, word = _LAMPS[playing.oracle.result]
        ui.fill(place.cut_left(12)[0].middle(12, 12), glow, 6)
        ui.text(word, place.cut_left(17)[1], WHITE, 14)
        ui.add(Control("Lamp", place, tip="Whether someone who knew every card could still win."))
    for text, command, tip in [
        ("Undo", Command.UNDO, "Take back the last move."),
        ("Redo", Command.REDO, "Make the move again."),
        ("Hint", Command.HINT, "Suggest a move, from the cards that you can see."),
        (playing.new_title, Command.NEW, "Leave this game for another."),
    ]:
        width = ui.width(text) + 22
        if text not in on_table and width <= rest.w:
            place, rest = rest.cut_left(width, 6)
            widgets.button(
                ui, text, place, playing.runner(command), "bar", name=f"{text} button", tip=tip
            )


def _figures(app: App, table: Table) -> dict[str, str]:
    controller, play = app.controller, table.play
    method, score = controller.scoring(play), controller.score(play)
    standing, money = (
        controller.history.standing(controller.player, table.game.name, method),
        method in table.game.money,
    )
    figures = {"Won": str(standing.won), "Played": str(standing.played)}
    if score is not None:
        figures = {"Score": wording.amount(score, money=money), **figures}
        figures["Average"] = wording.amount(standing.average, money=money, places=1)
    if money:
        figures["Balance"] = wording.amount(standing.total, money=True)
    if play.options["timer"]:
        figures["Time"] = wording.clock(table.ms)
        if play.touched and not (play.ended or table.paused):
            app.ui.again(1.002 - table.ms % 1000 / 1000)
    return figures
