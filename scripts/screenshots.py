"""Screenshots of every game and dialog, small, large and upright, taken by driving the window.

Run `python -m scripts.screenshots FOLDER [NAME…]` from the top of the checkout. It needs Xvfb.
With `--manual`, it renews the few that docs/ shows instead.
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

from kibitz.core.files import exchange
from tests.frontends.desktop.driver import Driver, open_window, virtual_display
from tests.frontends.desktop.opponents import asks, at_sheet, reach
from tests.helpers import FIXTURES, zero_page

SIZES = [(800, 600), (1920, 1080), (720, 1080)]
MANUAL = [
    "klondike",
    "fourcorners",
    "whist",
    "whist-trumps",
    "whist-cut",
    "whist-sheet",
    "hearts",
    "hearts-pass",
    "chooser",
    "review",
    "calendar",
]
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
    "best-times": ["Alt+O", "Up", "Up", "Enter"],
    "clear-statistics": ["Alt+O", "Up", "Up", "Up", "Enter"],
    "preferences-game": ["F5"],
    "preferences-table": ["F5", "Right"],
    "preferences-look": ["F5", "Right", "Right"],
    "preferences-speed": ["F5", "Left"],
    "help": ["Shift+F1"],
    "help-keys": ["F1", "Down", "Down"],
    "menu": ["F10"],
    "menu-game": ["Alt+G"],
    "menu-records": ["Alt+R"],
    "save-record": ["Ctrl+Shift+S"],
    "open-record": ["Ctrl+Shift+O", "Down", "Down", "Down"],
    "paste-nothing": ["Ctrl+V"],
}


def follow_hints(ui, count):
    table = ui.table
    for _ in range(count):
        if advice := table.coach.advise(table.play.view, Random(0)):
            table.move(advice[0].move)
    ui.wait()


def records(ui):
    """Copies a game from History, and pastes records from friends."""
    ui.key("Ctrl+Shift+H", "Down", "Ctrl+C")
    yield "history-copied"
    ui.key("Escape")
    won = exchange.export(
        ui.controller.log, ui.controller.history, ui.controller.best_times()[0].id
    )
    ui.clipboard = won.replace("Player: Ada", 'Player: "Zoë O\'Brien"')
    ui.key("Ctrl+V")
    yield "imported"
    ui.key("Escape")
    ui.clipboard += (FIXTURES / "log-1.0.txt").read_text(encoding="utf-8")
    ui.key("Ctrl+V")
    ui.until(lambda: "Replay" in ui.controls)
    yield "imported-several"
    ui.key("Escape")


def upkeep(ui):
    """Backs up, merges, and repairs a history that has lost a page."""
    log = ui.controller.log.path
    ui.deal("klondike", 617)
    for name, command in [("back-up", "Back Up History…"), ("merge", "Merge Another History…")]:
        ui.menu("Records", command)
        yield name
        ui.key("Escape")
    ui.menu("Records", "Merge Another History…")
    ui.type(str(FIXTURES / "log-1.0.db"))
    ui.key("Enter")
    yield "merging"
    ui.until(lambda: "OK" in ui.controls)
    yield "merged"
    ui.key("Escape")
    ui.controller.log.rest()
    for game in ui.controller.history.games("klondike", "Ada")[-4:-1]:
        zero_page(log, game.id, 3)
    ui.menu("Records", "Audit History")
    ui.until(lambda: "Repair" in ui.controls)
    yield "damaged"
    ui.click("Repair")
    ui.until(lambda: "OK" in ui.controls)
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


def furnish(home):
    """A home folder with something for the file chooser to show."""
    for folder in ("Desktop", "Downloads", "Documents/Letters", "Documents/Whist club"):
        (home / folder).mkdir(parents=True)
    for name in ("Zoë’s best time.txt", "game 9.txt", "game 10.txt"):
        (home / "Documents" / name).write_bytes(bytes(1500))
    os.environ["HOME"] = str(home)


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


def scenes(ui, wanted):
    """Sets up each scene in turn, and gives its name. Games that are not `wanted` are skipped."""
    ui.deal("klondike")
    ui.click("stock")
    ui.menu("Records", "Merge Another History…")
    yield "merge-as-guest"
    ui.key("Escape")
    ui.sign_in("Ada")
    for number in range(2, 7):
        ui.deal("klondike", number)
        follow_hints(ui, 30 + 5 * number)
    ui.advance(ui.winnable("klondike"))
    ui.wait(1.6)
    yield "celebration"
    ui.until(lambda: ui.dialog)
    yield "win"
    ui.key("Escape", "Escape")
    for game in ui.controller.registry.games():
        asked_for = game.name in wanted or not wanted
        if asked_for and not game.opponents(ui.controller.profile.options(game)):
            ui.deal(game.name, 617)
            follow_hints(ui, {"klondike": 34, "fourcorners": 40}.get(game.name, 12))
            yield game.name
    yield from tables(ui)
    ui.deal("freecell", "ms146692")
    ui.key("Ctrl+D")
    yield "deal-number-microsoft"
    ui.key("Escape")
    ui.deal("klondike", 617)
    follow_hints(ui, 20)
    ui.controller.save("Before tea")
    for name, keys in DIALOGS.items():
        ui.key(*keys)
        ui.wait()
        yield name
        ui.key("Escape")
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
    ui.menu("Game", "Quit Game")
    ui.click("Yes")
    ui.key("F5")
    yield "whist-players"
    ui.key("Escape")
    yield from upkeep(ui)


def main(folder, names, sizes):
    folder.mkdir(parents=True, exist_ok=True)
    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        os.environ.update(DISPLAY=display, KIBITZ_BACKUPS="0")
        window = open_window()
        furnish(Path(home, "ada"))
        for width, height in sizes:
            os.environ["KIBITZ_HOME"] = f"{home}/{width}"
            os.environ["KIBITZ_DB"] = f"{home}/{width}.db"
            ui = Driver(window, (width, height))
            left = set(names)
            for name in scenes(ui, names):
                if name in names or not names:
                    ui.app.ui.pointer = (-1, -1)
                    suffix = f"-{width}" if len(sizes) > 1 else ""
                    ui.picture().save(folder / f"{name}{suffix}.png", optimize=not suffix)
                    left.discard(name)
                if names and not left:
                    break
            ui.stop()
        window.close()


if __name__ == "__main__":
    if sys.argv[1:] == ["--manual"]:
        main(Path("docs/images"), MANUAL, [(1200, 760)])
    elif sys.argv[1:]:
        main(Path(sys.argv[1]), sys.argv[2:], SIZES)
    else:
        sys.exit(__doc__)
