"""The one table of commands. Menus, buttons, shortcuts, offers and the help all come from it.

The values of `scene.Command` and of `listener.Offer` are ids in it.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kibitz.core.control import judging
from kibitz.core.control.controller import Controller
from kibitz.core.game import PERSON
from kibitz.core.play.table import Table
from kibitz.core.text import _, pgettext
from kibitz.frontends import manual
from kibitz.frontends.desktop import forms
from kibitz.frontends.desktop.access import notices, readouts
from kibitz.frontends.desktop.dialogs import figures, names, players, statistics
from kibitz.frontends.desktop.dialogs.dialog import Dialog, Question
from kibitz.frontends.desktop.dialogs.help import Help
from kibitz.frontends.desktop.dialogs.history import HistoryDialog
from kibitz.frontends.desktop.dialogs.preferences import Preferences
from kibitz.frontends.desktop.parts import Parts
from kibitz.frontends.desktop.screens.finder import Finder
from kibitz.frontends.desktop.ui.menubar import Menu, as_printed
from kibitz.frontends.desktop.ui.widgets import Item

Does = Callable[[Parts], object]


class Command(NamedTuple):
    id: str
    title: str
    keys: str
    """Shortcuts, with spaces between. Menus show the first."""
    enabled: Does
    run: Does
    ticked: Does | None = None


# When a command is enabled


def _always(parts: Parts) -> bool:
    return True


def _at_table(test: Callable[[Controller, Table], object] = lambda c, table: True) -> Does:
    return lambda parts: parts.table and test(parts.controller, parts.table)


_playing = _at_table()
_unfinished = _at_table(lambda c, table: not table.play.ended)
_shows_cards = _at_table(lambda c, table: not (table.paused or table.play.ended))
_my_turn = _at_table(lambda c, table: table.play.turn == PERSON)
_has_left = _at_table(lambda c, table: c.left_behind())
_can_undo = _at_table(lambda c, table: table.can_undo or c.hints.touring)
_can_redo = _at_table(lambda c, table: table.can_redo)
_can_finish = _at_table(lambda c, table: c.hints.finish(table))
_solvable = _at_table(lambda c, table: c.solver.available(table))
_solver_reviews = _at_table(lambda c, table: c.solver.knows(table) and table.play.step.count)
_coach_reviews = _at_table(lambda c, table: table.play.touched and judging.can_judge(table.play))
_has_times = _at_table(lambda c, table: c.best_times())
_has_scores = _at_table(lambda c, table: c.best_scores())
_has_bests = _at_table(lambda c, table: c.best_times() or c.best_scores())


def _in_sight(parts: Parts) -> object:
    return parts.game


def _can_be_read(parts: Parts) -> object:
    return parts.replay or _shows_cards(parts)


def _reviewable(parts: Parts) -> object:
    if parts.replay:
        return parts.replay.can_review
    return _solver_reviews(parts) or _coach_reviews(parts)


def _has_saves(parts: Parts) -> object:
    return parts.controller.history.saves(parts.controller.player)


# What it does


def _opens(dialog: Callable[[Parts], Dialog]) -> Does:
    return lambda parts: parts.dialogs.open(dialog(parts))


def _asks(helper: Callable[[Controller], Callable[[Table], object]]) -> Does:
    """Help is for a table whose cards show, so a pause ends."""

    def ask(parts: Parts) -> None:
        if (table := parts.controller.on_table).paused:
            table.resume()
        helper(parts.controller)(table)

    return ask


_save = _opens(lambda parts: names.SaveGame(parts.controller, parts.notice.say))
_load = _opens(lambda parts: names.LoadGame(parts.controller))
_history = _opens(lambda parts: HistoryDialog(parts.controller, parts.watch, parts.records))
_sign_in = _opens(lambda parts: players.SignIn(parts.controller))
_players = _opens(lambda parts: players.Players(parts.controller))
_preferences = _opens(lambda parts: Preferences(parts.controller, parts.assets))
_statistics = _opens(lambda parts: statistics.Statistics(parts.controller))
_clear_statistics = _opens(lambda parts: statistics.clear_statistics(parts.controller))
_best_times = _opens(lambda parts: figures.BestTimes(parts.controller, item(parts, "new")))
_best_scores = _opens(lambda parts: figures.BestScores(parts.controller, item(parts, "new")))
_clear_best_times = _opens(lambda parts: figures.clear_best_times(parts.controller))
_last_message = _opens(lambda parts: parts.notice.as_dialog())
_go_back = _asks(lambda c: c.solver.go_back)


def _redo(parts: Parts) -> None:
    parts.controller.redo()


def _by_number(parts: Parts) -> None:
    play = parts.controller.on_table.play
    parts.dialogs.open(names.DealNumber(play.game, play.deal_number(revealed=False), parts.deal))


def _finish(parts: Parts) -> None:
    if moves := parts.controller.hints.finish(parts.controller.on_table):
        parts.controller.move(moves)


def _pause(parts: Parts) -> None:
    table = parts.controller.on_table
    parts.let_go()
    parts.notice.clear()
    parts.controller.hints.reset()
    (table.resume if table.paused else table.pause)()


def _paused(parts: Parts) -> bool:
    return bool(parts.table and parts.table.paused)


def _switch(name: str, title: str, keys: str = "") -> Command:
    """The command for one of the window's preferences that are on or off."""

    def is_on(parts: Parts) -> object:
        return parts.assets.look[name]

    def flip(parts: Parts) -> None:
        parts.controller.profile.prefer({name: not is_on(parts)})

    return Command(name, title, keys, _always, flip, ticked=is_on)


def _is_full(parts: Parts) -> bool:
    return parts.full_screen


def _switch_full(parts: Parts) -> None:
    parts.full_screen = not parts.full_screen


def _find(parts: Parts) -> None:
    parts.let_go()
    parts.play.finder = Finder()


def _reads(answer: Callable[[Parts], str]) -> Does:
    return lambda parts: parts.notice.read_out(answer(parts))


def _has_message(parts: Parts) -> object:
    return parts.notice.last


def _back_to_game(parts: Parts) -> None:
    parts.controller.back_to_left()


def _review(parts: Parts) -> None:
    (parts.replay or parts.watch(parts.controller.on_table.id)).review()


def _review_last(parts: Parts) -> None:
    parts.watch(parts.controller.last_lost).review()


def _copy_record(parts: Parts) -> None:
    parts.records.copy(parts.game_id, parts.notice.say)


def _save_record(parts: Parts) -> None:
    parts.records.save(parts.game_id, parts.notice.say)


def _paste_record(parts: Parts) -> None:
    parts.records.paste()


def _open_record(parts: Parts) -> None:
    parts.records.open()


def _help(page: str, focus: str, parts: Parts) -> None:
    pages = manual.pages(parts.controller.registry.games(), shortcuts())
    parts.dialogs.open(Help(pages, page, focus))


def _how_to_play(parts: Parts) -> None:
    _help(f"game {parts.game.name}" if parts.game else "", "page", parts)


def _abandon(parts: Parts) -> None:
    text = _("It stays in your statistics as played, and cannot go on.")
    parts.dialogs.open(Question(_("Quit this game?"), text, parts.controller.on_table.leave))


def _keep_the_score(parts: Parts) -> None:
    parts.controller.on_table.concede()


def _keep_options(parts: Parts) -> None:
    controller, game = parts.controller, parts.controller.on_table.game
    controller.set_options(game, controller.profile.options(game))
    parts.notice.say(_("These settings will be those of the next start."))


def _skip(parts: Parts) -> None:
    if (table := parts.controller.on_table).paused:
        table.resume()
    parts.controller.opponents.skip()


def _retry(parts: Parts) -> None:
    parts.notice.clear()
    parts.controller.opponents.reset()


_TIPS = {
    "undo": _("Take back the last move."),
    "redo": _("Make the move again."),
    "new": _("Leave this game for another."),
    "daily": _("Open the calendar, which has a deal for every day."),
    "choose": _("Put this game aside, and choose another kind."),
}
_FILE = [
    Command("new", _("New Deal"), "F2 Ctrl+N", _playing, Parts.deal),
    Command("restart", _("Start Again"), "F3", _playing, lambda parts: parts.controller.restart()),
    Command("back", _("Back to the Game You Left"), "Ctrl+B", _has_left, _back_to_game),
    Command("number", _("Deal Number…"), "Ctrl+D", _playing, _by_number),
    Command("daily", _("Deal of the Day…"), "Ctrl+T", _playing, Parts.open_calendar),
    Command("choose", _("Choose Game…"), "Ctrl+G", _always, Parts.offer_games),
    None,
    Command("save", _("Save…"), "Ctrl+S", _unfinished, _save),
    Command("load", _("Load…"), "Ctrl+O", _has_saves, _load),
    Command("history", _("History…"), "Ctrl+Shift+H", _always, _history),
    None,
    Command("players", _("Switch Player…"), "Ctrl+Shift+P", _always, _players),
    Command("player", _("New Player…"), "Ctrl+P", _always, _sign_in),
    None,
    Command("exit", _("Exit"), "Ctrl+Q", _always, Parts.exit),
]
_EDIT = [
    Command("undo", _("Undo"), "Ctrl+Z", _can_undo, lambda parts: parts.controller.undo()),
    Command("redo", _("Redo"), "Ctrl+R Ctrl+Shift+Z Ctrl+Y", _can_redo, _redo),
]
_GAME = [
    Command("finish", _("Finish"), "F", _can_finish, _finish),
    Command("pause", _("Pause"), "P", _unfinished, _pause, ticked=_paused),
]
_KIBITZER = [
    Command("hint", _("Hint"), "H", _my_turn, _asks(lambda c: c.hints.hint)),
    Command("tour", _("Show Each Legal Move"), "M", _my_turn, _asks(lambda c: c.hints.tour)),
    Command("find", _("Find a Card"), "C", _shows_cards, _find),
    None,
    Command("read pile", _("Read This Pile"), "I", _can_be_read, _reads(readouts.this_pile)),
    Command("read tops", _("Read the Top Cards"), "T", _can_be_read, _reads(readouts.top_cards)),
    Command("read ways", _("Where Can It Go?"), "G", _shows_cards, _reads(readouts.ways_to_go)),
    Command("read scores", _("Read the Score"), "S", _shows_cards, _reads(readouts.scores)),
    Command("last message", _("Last Message…"), notices.KEY, _has_message, _last_message),
    None,
    Command("ask", _("Can This Still Be Won?"), "W", _solvable, _asks(lambda c: c.solver.ask)),
    Command("go back", _("Back to the Last Winnable Position"), "B", _solvable, _go_back),
    Command("solve", _("Solver’s Hint"), "Shift+H", _solvable, _asks(lambda c: c.solver.hint)),
    Command("show", _("Show Me"), "Shift+S", _solvable, _asks(lambda c: c.solver.show)),
    _switch("lamp", _("Keep the Lamp On"), "L"),
    None,
    Command("review", _("Review This Game"), "R", _reviewable, _review),
]
_RECORDS = [
    Command("copy record", _("Copy Record"), "Ctrl+C", _in_sight, _copy_record),
    Command("save record", _("Save Record…"), "Ctrl+Shift+S", _in_sight, _save_record),
    None,
    Command("paste record", _("Paste Record"), "Ctrl+V", _always, _paste_record),
    Command("open record", _("Open Record…"), "Ctrl+Shift+O", _always, _open_record),
    None,
    Command("back up", _("Back Up History…"), "", _always, lambda parts: parts.upkeep.back_up()),
    Command("merge", _("Merge Another History…"), "", _always, lambda parts: parts.upkeep.merge()),
    Command("audit", _("Audit History"), "", _always, lambda parts: parts.upkeep.audit()),
]
_OPTIONS = [
    Command("options", _("Preferences…"), "F5 Ctrl+,", _always, _preferences),
    Command("full screen", _("Full Screen"), "F11", _always, _switch_full, ticked=_is_full),
    _switch("dim", _("Dim Cards That Cannot Move"), "D"),
    _switch("left_handed", _("Left-Handed Table")),
    None,
    Command("stats", _("Statistics…"), "F4", _playing, _statistics),
    Command("clear stats", _("Clear My Statistics…"), "", _playing, _clear_statistics),
    Command("times", _("Show Best Times…"), "", _has_times, _best_times),
    Command("scores", _("Show Best Scores…"), "", _has_scores, _best_scores),
    Command("clear times", _("Clear Best Times…"), "", _has_bests, _clear_best_times),
]
_HELP = [
    Command("contents", _("Contents"), "F1", _always, partial(_help, "", "topics")),
    Command("rules", _("How to Play"), "Shift+F1", _in_sight, _how_to_play),
    Command("search", _("Search…"), "Ctrl+F", _always, partial(_help, "", "keyword")),
    Command("using help", _("Using Help"), "", _always, partial(_help, "using-help", "page")),
    None,
    Command("about", _("About Kibitz"), "", _always, partial(_help, "about", "page")),
]
_IN_NO_MENU = [
    Command("skip", _("Skip"), "", _unfinished, _skip),
    Command("keep score", _("Keep the Score"), "", _unfinished, _keep_the_score),
    Command("abandon", _("Quit Game"), "", _unfinished, _abandon),
    Command("keep options", _("Keep Settings"), "", _playing, _keep_options),
    Command("retry", _("Try Again"), "", _playing, _retry),
    Command("review last", _("Review It"), "", _always, _review_last),
]
MENUS: dict[str, tuple[str, Sequence[Command | None]]] = {
    "file": (pgettext("menu", "File"), _FILE),
    "edit": (pgettext("menu", "Edit"), _EDIT),
    "game": (pgettext("menu", "Game"), _GAME),
    "kibitzer": (pgettext("menu", "Kibitzer"), _KIBITZER),
    # Translators: written records of games, not best results.
    "records": (pgettext("menu", "Records"), _RECORDS),
    "options": (pgettext("menu", "Options"), _OPTIONS),
    "help": (pgettext("menu", "Help"), _HELP),
}
_IN_MENUS = [command for title, rows in MENUS.values() for command in rows if command]
COMMANDS = {command.id: command for command in [*_IN_MENUS, *_IN_NO_MENU]}


def item(parts: Parts, command_id: str) -> Item:
    """A command as it stands now."""
    command, table = COMMANDS[command_id], parts.controller.table
    return Item(
        command.id,
        _("New Game") if command.id == "new" and table and not table.play.solo else command.title,
        partial(command.run, parts) if command.enabled(parts) else None,
        tip=_hint_tip(table) if command.id == "hint" else _TIPS.get(command.id, ""),
        keys=command.keys,
        ticked=bool(command.ticked(parts)) if command.ticked else None,
    )


def menus(parts: Parts) -> list[Menu]:
    def items(menu: str) -> list[Item | None]:
        rows = [row and _as_item(parts, row) for row in _rows(parts, menu)]
        return rows + _forms(parts) if menu == "game" else rows

    return [Menu(f"{menu} menu", MENUS[menu][0], partial(items, menu)) for menu in MENUS]


def press(parts: Parts, key: str) -> None:
    """Runs the command that has this shortcut, if any has: the first in the order of the menus."""
    for menu in MENUS:
        for row in _rows(parts, menu):
            if row and key in row.keys.split():
                _as_item(parts, row).insist()
                return


def shortcuts() -> dict[str, str]:
    """Where each key's command is in the menus."""
    return {
        as_printed(" / ".join(command.keys.split())): f"{title} › {command.title.removesuffix('…')}"
        for title, rows in MENUS.values()
        for command in rows
        if command and command.keys
    }


def _hint_tip(table: Table | None) -> str:
    """It says what a hint costs in this game."""
    if table and table.game.scored and table.play.solo:
        return _("Suggest a move. A game with a hint sets no best score.")
    if table and table.play.solo:
        return _("Suggest a move. A game with a hint sets no best time.")
    return _("Suggest a move, from the cards that you can see. Hints are counted.")


def _rows(parts: Parts, menu: str) -> Sequence[Item | Command | None]:
    """A game's own items come before the usual commands."""
    own: list[Item] = []
    if menu == "game" and (table := parts.table):
        for place, (entry, action) in enumerate(table.menu()):
            why = table.play.refusal(action) if isinstance(action, str) else None
            run = parts.play.gestures.runner(action)
            own.append(Item(f"own {place}", entry.title, run, keys=entry.key, why=why or ""))
    return [*own, None, *MENUS[menu][1]] if own else MENUS[menu][1]


def _forms(parts: Parts) -> list[Item | None]:
    """With their odds. They have no keys, so only an open menu needs them."""
    if not (table := parts.table) or not (game := table.game).forms:
        return []
    items: list[Item | None] = [None]
    current = forms.current(game, table.play.options)
    for place, title in enumerate(game.forms):
        run, ticked = partial(parts.deal_form, title), title == current
        text = forms.with_odds(game, title)
        items.append(Item(f"form {place}", text, run, ticked=ticked))
    return items


def _as_item(parts: Parts, row: Item | Command) -> Item:
    return item(parts, row.id) if isinstance(row, Command) else row
