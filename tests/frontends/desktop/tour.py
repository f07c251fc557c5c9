"""A tour of all that the window shows, in any language. Each stop gives its name."""

import os
from random import Random

from kibitz.core.files import exchange
from kibitz.core.scene import Command
from kibitz.frontends.desktop import commands
from tests.frontends.desktop.opponents import asks, at_sheet, reach
from tests.helpers import FIXTURES, zero_page

DIALOGS = {
    "chooser": ["Ctrl+G"],
    "chooser-search": ["Ctrl+G", "S", "P", "I"],
    "chooser-recent": ["Ctrl+G", "Shift+Tab", "Down", "Down"],
    "deal-number": ["Ctrl+D"],
    "save": ["Ctrl+S"],
    "load": ["Ctrl+O"],
    "history": ["Ctrl+Shift+H"],
    "new-player": ["Ctrl+P"],
    "players": ["Ctrl+Shift+P"],
    "statistics": ["F4"],
    "statistics-games": ["F4", "Right"],
    "statistics-players": ["F4", "Left"],
    "calendar": ["Ctrl+T"],
    "find": ["C", "7"],
    "statistics-picker": ["F4", "Tab", "Tab", "Space"],
    "calendar-before": ["Ctrl+T", "PageUp"],
    "save-error": ["Ctrl+S", "Enter"],
    "preferences-game": ["F5"],
    "preferences-table": ["F5", "Right"],
    "preferences-look": ["F5", "Right", "Right"],
    "preferences-speed": ["F5", "Left", "Left"],
    "preferences-reading": ["F5", "Left", "Tab"],
    "help": ["Shift+F1"],
    "help-keys": ["F1", "Down", "Down"],
    "replay": ["Ctrl+Shift+H", "Enter", "Right"],
    "save-record": ["Ctrl+Shift+S"],
    "open-record": ["Ctrl+Shift+O", "Down", "Down", "Down"],
    "paste-nothing": ["Ctrl+V"],
}


def close_all(ui):
    ui.key("Escape")
    while ui.dialog is not None:
        ui.key("Escape")


def follow_hints(ui, count):
    table = ui.table
    for _ in range(count):
        if advice := table.coach.advise(table.play.view, Random(0)):
            table.move(advice[0].move)
    ui.wait()


def play_a_little(ui, count):
    for _ in range(count):
        ui.table.move(ui.table.play.legal[0])
    ui.wait(steps=1)


def dialogs(ui):
    for name, keys in DIALOGS.items():
        ui.key(*keys)
        ui.wait(steps=1)
        yield name
        close_all(ui)
    for name in ("times", "clear stats", "clear times", "about"):
        ui.command(name)
        yield name.replace(" ", "-")
        close_all(ui)
    for menu in commands.menus(ui.app.parts):
        ui.key(menu.key, "Up")
        yield menu.id.replace(" ", "-")
        ui.key("Escape")
    for name, keys, button in [
        ("rename", ["Ctrl+Shift+P", "Home"], "#rename"),
        ("retired", ["Ctrl+Shift+P"], "#retire"),
        ("delete-save", ["Ctrl+O"], "#delete"),
        ("calendar-copied", ["Ctrl+T"], "#copy"),
    ]:
        ui.key(*keys)
        ui.click(button)
        yield name
        close_all(ui)
    ui.prefer(lamp=True)
    ui.hover("#tool undo")
    yield "bars"
    ui.prefer(lamp=False)


def records(ui):
    """Copies a game from History, and pastes records from friends."""
    ui.key("Ctrl+Shift+H", "Down", "Ctrl+C")
    yield "history-copied"
    ui.key("Escape")
    won = exchange.export(ui.controller.history, ui.controller.best_times()[0].id)
    ui.clipboard = won.replace("Player: Ada", 'Player: "Zoë O\'Brien"')
    ui.key("Ctrl+V")
    yield "imported"
    ui.key("Escape")
    ui.clipboard += (FIXTURES / "log-1.0.txt").read_text(encoding="utf-8")
    ui.key("Ctrl+V")
    ui.until(lambda: ui.shows("replay"))
    yield "imported-several"
    ui.key("Escape")


def upkeep(ui):
    """Backs up, merges, and repairs a history that has lost a page."""
    log = ui.controller.log.path
    ui.deal("klondike", 617)
    for name, command in [("back-up", "back up"), ("merge", "merge")]:
        ui.command(command)
        yield name
        ui.key("Escape")
    ui.command("merge")
    ui.type(str(FIXTURES / "log-1.0.db"))
    ui.key("Enter")
    yield "merging"
    ui.until(lambda: ui.shows("ok"))
    yield "merged"
    ui.key("Escape")
    ui.controller.log.rest()
    zero_page(log, ui.controller.best_times()[0].id, 50)
    ui.command("audit")
    ui.until(lambda: ui.shows("repair"))
    yield "damaged"
    ui.click("#repair")
    ui.until(lambda: ui.shows("ok"))
    yield "repaired"


def tables(ui):
    """The choices of table, and a dead end."""
    ui.deal("klondike", 617, layout="original")
    yield "klondike-original"
    ui.prefer(left_handed=True, dim=True)
    ui.deal("klondike", 617, layout="top")
    yield "left-handed"
    ui.deal("pyramid", 617)
    yield "dimmed"
    ui.prefer(left_handed=False, dim=False)
    ui.deal("fourcorners", 1)
    ui.click("stock", times=46)
    ui.wait()
    yield "dead-end"
    ui.key("F6")
    yield "last-message"
    close_all(ui)


def scores(ui):
    """The end of a solitaire that is played for its score."""
    table = ui.deal(next(game.name for game in ui.controller.registry.games() if game.scored))
    while table.play.legal:
        table.move(table.play.legal[0])
    if not table.play.ended:
        table.concede()
    ui.until(lambda: ui.dialog)
    yield "scored"
    ui.click("#best")
    yield "best-scores"
    close_all(ui)


def furnish(home):
    """A home folder with something for the file chooser to show."""
    for folder in ("Desktop", "Downloads", "Documents/Letters", "Documents/Whist club"):
        (home / folder).mkdir(parents=True)
    for name in ("Zoë’s best time.txt", "game 9.txt", "game 10.txt"):
        (home / "Documents" / name).write_bytes(bytes(1500))
    os.environ["HOME"] = os.environ["USERPROFILE"] = str(home)


def against_opponents(ui):
    cast = {"left": "pip", "across": "otto", "right": "mabel"}

    def in_mid_trick(table):
        public = table.play.view.public
        return table.play.legal and len(public.trick) == 3 and len(public.tricks) > 2

    def has_news(table):
        return table.presenter.scene(table.play).dwell > 1

    def after_three_hands(table):
        return len(table.play.view.public.sheet) == 3 and at_sheet(table)

    reach(ui, asks("pass"), cast, "hearts")
    for index in (5, 11, 12):
        ui.click(("hand", index))
    ui.wait(1)
    yield "hearts-pass"
    for name, wanted, options in [
        ("hearts", in_mid_trick, {}),
        ("hearts-sheet", after_three_hands, {}),
        ("whist-knock", asks("knock"), {"players": 3, "dog": True}),
        ("whist-out", has_news, {"players": 4, "dog": False, "target": 2}),
        ("whist-sheet", at_sheet, {}),
        ("whist-result", lambda table: table.play.ended, {}),
        ("whist", in_mid_trick, {"target": 1}),
        ("whist-trumps", asks("trump"), {}),
        ("whist-cut", asks("cut"), {}),
    ]:
        reach(ui, wanted, cast | options, game=name.partition("-")[0])
        ui.wait(1)
        if ui.table.play.ended:
            ui.until(lambda: ui.dialog)
        yield name
        ui.key("Escape")
        if name == "hearts-sheet":
            ui.key("R")
            ui.until(lambda: not ui.controller.searcher.busy("review"))
            yield "hearts-review"
            ui.key("Escape")


def stops(ui, games=()):
    """The solitaires that are named in `games` are visited too."""
    ui.deal("klondike")
    ui.click("stock")
    ui.command("merge")
    yield "merge-as-guest"
    ui.key("Escape")
    look = {name: ui.app.assets.look[name] for name in ("text_size", "contrast")}
    for name in ("Ada", "Zoë", "Ada"):
        ui.sign_in(name)
        ui.prefer(**look)
    for number in range(2, 7):
        ui.deal("klondike", number)
        play_a_little(ui, number)
    ui.advance(ui.winnable("klondike"))
    ui.wait(1.6)
    yield "celebration"
    ui.until(lambda: ui.dialog)
    yield "win"
    ui.key("Escape", "Escape")
    for game in ui.controller.registry.games():
        if game.name in games and not game.opponents(ui.controller.profile.options(game)):
            ui.deal(game.name, 617)
            follow_hints(ui, {"klondike": 34, "fourcorners": 40}.get(game.name, 12))
            yield game.name
    yield from tables(ui)
    yield from scores(ui)
    ui.deal("freecell", "ms146692")
    ui.key("Ctrl+D")
    yield "deal-number-microsoft"
    ui.key("Escape")
    ui.deal("klondike", 617)
    play_a_little(ui, 8)
    ui.controller.save("Before tea")
    yield from dialogs(ui)
    yield from records(ui)
    ui.key("H")
    ui.wait()
    yield "hint"
    ui.key("P")
    yield "pause"
    ui.advance(ui.winnable("klondike")[:30])
    while moves := [move for move in ui.table.play.legal if move in ("draw", "redeal")]:
        ui.table.move(moves[0])
    ui.key("R")
    ui.wait()
    yield "review"
    ui.key("Escape")
    yield from against_opponents(ui)
    ui.key("Ctrl+C")
    yield "copy-hands"
    ui.key("Escape")
    ui.key("F5")
    yield "whist-locked"
    ui.key("Escape", "Alt+G")
    yield "whist-menu"
    ui.key("Escape")
    actions = [action for _entry, action in ui.table.menu()]
    ui.command(f"own {actions.index(Command.ABANDON)}")
    yield "quit"
    ui.click("#yes")
    ui.key("F5")
    yield "whist-players"
    ui.key("Escape")
    yield from upkeep(ui)
