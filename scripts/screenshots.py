"""Drives the window through every game and dialog, proofreads each, and takes screenshots.

Run `python -m scripts.screenshots [FOLDER [NAME…]]` from the top of the checkout, in any
LANGUAGE. It needs Xvfb, or a display. It prints what is cut off, overlaps or is out of reach.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from kibitz.core.language import choice
from tests import pseudo
from tests.frontends.desktop import proofreading, tour
from tests.frontends.desktop.driver import Driver, open_window, virtual_display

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


def visit(ui, asked, suffix):
    """Gives the faults that it finds on the tour."""
    every_game = [game.name for game in ui.controller.registry.games()] if asked.games else []
    left, opened = set(asked.names), set()
    for name in tour.stops(ui, asked.names or every_game):
        opened.update(map(type, ui.app.parts.dialogs))
        if asked.names and name not in left:
            continue
        lines, frame = proofreading.on_top(ui)
        faults = [*proofreading.faults(lines, frame), *proofreading.unreachable(ui)]
        if choice.current() == pseudo.CODE:
            ids = [game.id for game in ui.controller.history.games()]
            faults += proofreading.untranslated(lines, ids)
        yield from (f"{name}{suffix}: {fault}" for fault in faults)
        if asked.folder:
            ui.app.ui.pointer = (-1, -1)
            ui.picture().save(asked.folder / f"{name}{suffix}.png", optimize=asked.manual)
        left.discard(name)
        if asked.names and not left:
            return
    for kind in proofreading.kinds_of_dialog() - opened:
        yield f"not on the tour: {kind.__name__}"


def main(asked):
    faults, sizes = [], asked.size or SIZES
    if asked.folder:
        asked.folder.mkdir(parents=True, exist_ok=True)
    # The file of diagnostics stays open, and Windows does not delete an open file.
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with virtual_display() as display, folder as home:
        os.environ.update({"DISPLAY": display} if display else {}, KIBITZ_BACKUPS="0")
        window = open_window()
        tour.furnish(Path(home, "ada"))
        for width, height in sizes:
            catalogues = choice.own_folder()
            os.environ["KIBITZ_HOME"] = f"{home}/{width}"
            if catalogues.is_dir():
                shutil.copytree(catalogues, choice.own_folder(), copy_function=shutil.copy)
            os.environ["KIBITZ_DB"] = f"{home}/{width}.db"
            ui = Driver(window, (width, height))
            ui.prefer(text_size=asked.text_size, contrast=asked.contrast)
            for fault in visit(ui, asked, f"-{width}" if len(sizes) > 1 else ""):
                print(fault, flush=True)
                faults.append(fault)
            ui.stop()
        window.close()
    return faults


def arguments():
    def size(text):
        return tuple(map(int, text.split("x")))

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="where to save screenshots")
    parser.add_argument("names", nargs="*", help="only these stops or games")
    parser.add_argument("--size", action="append", type=size, help="such as 800x600")
    parser.add_argument("--text-size", type=int, default=100, choices=range(100, 201, 25))
    parser.add_argument("--contrast", action="store_true")
    parser.add_argument("--games", action="store_true", help="visit every solitaire too")
    parser.add_argument("--manual", action="store_true", help="renew those that docs/ shows")
    asked = parser.parse_args()
    if asked.manual:
        asked.folder, asked.names, asked.size = Path("docs/images"), MANUAL, [(1200, 760)]
    return asked


if __name__ == "__main__":
    sys.exit(bool(main(arguments())))
