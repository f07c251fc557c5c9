"""What is in the menus."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kibitz.core.plugins.blame import blame
from kibitz.core.scene import Command
from kibitz.frontends.desktop.dialogs import figures
from kibitz.frontends.desktop.dialogs.chooser import Chooser
from kibitz.frontends.desktop.dialogs.dialog import Dialog
from kibitz.frontends.desktop.dialogs.help import Help
from kibitz.frontends.desktop.dialogs.history import HistoryDialog
from kibitz.frontends.desktop.dialogs.names import DealNumber, Load, Players, Save
from kibitz.frontends.desktop.dialogs.preferences import Preferences
from kibitz.frontends.desktop.ui.menubar import Item, Menu
from kibitz.frontends.desktop.ui.widgets import Run

if TYPE_CHECKING:
    from kibitz.frontends.desktop.app import App

Items = list[Item | None]


def menus(app: App) -> dict[str, Menu]:
    lists = {
        "File": _file,
        "Edit": _edit,
        "Game": _game,
        "Kibitzer": _kibitzer,
        "Options": _options,
        "Help": _help,
    }
    return {title: partial(items, app) for title, items in lists.items()}


def _opens(app: App, dialog: Callable[[App], Dialog], possible: object = True) -> Run | None:
    return (lambda: app.open(dialog(app))) if possible else None


def _file(app: App) -> Items:
    table, can = app.playing.active, app.playing.runner
    return [
        Item(app.playing.new_title, can(Command.NEW), "F2 Ctrl+N"),
        Item("Start Again", can(Command.RESTART), "F3"),
        Item("Deal Number…", _opens(app, DealNumber, table), "Ctrl+D"),
        Item("Deal of the Day", app.dealer.daily if table else None),
        Item("Choose Game…", _opens(app, Chooser), "Ctrl+G"),
        None,
        Item("Save…", _opens(app, Save, table and not table.play.ended), "Ctrl+S"),
        Item(
            "Load…",
            _opens(app, Load, app.controller.history.saves(app.controller.player)),
            "Ctrl+O",
        ),
        Item("History…", _opens(app, HistoryDialog), "Ctrl+Shift+H"),
        None,
        Item("New Player…", _opens(app, Players), "Ctrl+P"),
        None,
        Item("Exit", app.dealer.exit, "Ctrl+Q"),
    ]


def _edit(app: App) -> Items:
    can = app.playing.runner
    return [
        Item("Undo", can(Command.UNDO), "Ctrl+Z"),
        Item("Redo", can(Command.REDO), "Ctrl+R Ctrl+Shift+Z Ctrl+Y"),
    ]


def _game(app: App) -> Items:
    playing, table = app.playing, app.playing.active
    items: Items = []
    if table:
        with blame(table.game.name):
            view = table.play.view
            for item in table.game.menu:
                action = item.action(view)
                why = table.refusal(action) if isinstance(action, str) else None
                items.append(Item(item.title, playing.runner(action), item.key, why=why or ""))
    live = table and not table.play.ended
    return [
        *items,
        *[None] * bool(items),
        Item("Finish", playing.adviser.finisher(), "F"),
        Item("Pause", playing.toggle_pause if live else None, "P", bool(table and table.paused)),
    ]


def _kibitzer(app: App) -> Items:
    can, oracle = app.playing.runner, app.playing.oracle
    solver = [
        ("Can This Still Be Won?", oracle.ask, "W"),
        ("Back to the Last Winnable Position", oracle.go_back, "B"),
        ("Solver’s Hint", oracle.hint, "Shift+H"),
        ("Show Me", oracle.show, "Shift+S"),
    ]
    lamp = app.look["lamp"]
    return [
        Item("Hint", can(Command.HINT), "H"),
        Item("Show Each Legal Move", can(Command.TOUR), "M"),
        None,
        *(Item(title, run if oracle.available else None, key) for title, run, key in solver),
        Item("Keep the Lamp On", lambda: app.controller.prefer({"lamp": not lamp}), "L", lamp),
        None,
        Item("Review This Game", oracle.reviewer(), "R"),
    ]


def _options(app: App) -> Items:
    table = app.playing.active
    times = table and figures.best_times(app, table)
    return [
        Item("Preferences…", _opens(app, Preferences), "F5 Ctrl+,"),
        None,
        Item("Statistics…", _opens(app, figures.Statistics, table), "F4"),
        Item("Clear My Statistics…", _opens(app, figures.clear_statistics, table)),
        Item("Show Best Times…", _opens(app, figures.BestTimes, times)),
        Item("Clear Best Times…", _opens(app, figures.clear_best_times, times)),
    ]


def _help(app: App) -> Items:
    game = (
        app.viewer.play.game
        if app.viewer
        else app.controller.table.game
        if app.controller.table
        else None
    )
    return [
        Item("Contents", _opens(app, Help), "F1"),
        Item(
            "How to Play",
            _opens(app, partial(Help, page=game.title if game else ""), game),
            "Shift+F1",
        ),
        Item("Search…", _opens(app, partial(Help, search=True)), "Ctrl+F"),
        Item("Using Help", _opens(app, partial(Help, page="Using Help"))),
        None,
        Item("About Kibitz", _opens(app, partial(Help, page="About Kibitz"))),
    ]
