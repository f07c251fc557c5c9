"""Writes a small log and its export, which every later version must still read.

Run it once for each release: `python scripts/make_log_fixture.py 2.0`. It replaces no fixture.
"""

import json
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

from kibitz.core.control.controller import Controller
from kibitz.core.files import deals, exchange
from kibitz.core.play import shuffle
from kibitz.core.play import table as tables
from kibitz.core.plugins.registry import Registry
from kibitz.core.scene import Repeat
from kibitz.core.upkeep import merge, salvage

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"


def play_the_leading_games(controller: Controller, folder: Path) -> None:
    """With every kind of event that playing makes."""
    klondike, corners, whist = map(controller.registry.game, ("klondike", "fourcorners", "whist"))
    table = controller.deal(klondike, 1)
    table.move(Repeat(table.coach.homeward))
    table.move("draw")
    table.undo()
    table.redo()
    controller.sign_in("Zoë")
    controller.set_options(klondike, {"scoring": "money"})
    controller.resume(table.id)
    controller.save("before the cheat")
    controller.save("spare")
    controller.delete_save("spare")
    table = controller.load("before the cheat")
    controller.set_options(klondike, {"drop_anywhere": True})
    table.move("QH>t2")
    table.helped("verdict")
    table.leave()
    controller.clear_statistics(corners)
    controller.clear_best_times(corners)

    lines = (FIXTURES / "winning-deals.jsonl").read_text(encoding="utf-8").splitlines()
    winning = next(line for line in lines if json.loads(line)["game"] == corners.name)
    (folder / "deal.json").write_text(winning, encoding="utf-8")
    (deal,) = deals.read(corners.rules(controller.profile.options(corners)), folder / "deal.json")
    table = controller.deal(corners, deal.cards)
    for move in json.loads(winning)["line"]:
        table.move(move)

    controller.sign_in("Bob")
    controller.set_options(whist, {"players": 2})
    table = controller.deal(whist, 5)
    table.let_others_move()
    while table.play.legal:
        table.move(table.play.legal[0])
        table.let_others_move()


def play_every_game(controller: Controller) -> None:
    """A little of each, so that no later rules can deal or move otherwise unnoticed."""
    controller.sign_in("Дарья")
    for game in controller.registry.games():
        table, chance = controller.deal(game, 7), Random(game.name)
        for _ in range(6):
            table.let_others_move()
            if table.play.legal:
                table.move(chance.choice(table.play.legal))


def play_on_another_computer(controller: Controller) -> None:
    """With hints, a day's deal, one of Microsoft's, and changes to the players."""
    controller.deal(controller.registry.game("golf"), 3).move("draw")
    controller.sign_in("Ann")
    for name, deal in [("golf", 20261230000), ("freecell", shuffle.microsofts(617))]:
        table = controller.deal(controller.registry.game(name), deal)
        table.note_hint()
        table.move(table.play.legal[0])
    controller.sign_in("Carl")
    controller.profile.prefer({"language": "de", "text_size": 150})
    controller.profile.rename("Ann", "Annette")
    controller.profile.retire("Annette")


def make_log(folder: Path) -> Path:
    """One computer's log is salvaged, and another's merged into it."""
    here, there, whole = (folder / f"{name}.db" for name in ("here", "there", "whole"))
    with closing(Controller(here)) as controller:
        play_the_leading_games(controller, folder)
        play_every_game(controller)
    with closing(Controller(there)) as controller:
        play_on_another_computer(controller)
    with closing(sqlite3.connect(here)) as damaged, damaged:
        damaged.execute("DROP TRIGGER events_no_delete")
        damaged.execute("DELETE FROM events WHERE id = (SELECT max(id) - 1 FROM events)")
    salvage.salvage(here, whole, Registry(), max)
    merge.merge(there, whole, Registry(), max)
    return whole


def main(release: str) -> None:
    stem = FIXTURES / f"log-{release}"
    with tempfile.TemporaryDirectory() as name:
        os.environ["KIBITZ_HOME"] = name
        # A person's pace, so that the times are worth comparing.
        ticks = count(0, 0.371)
        tables.time = SimpleNamespace(monotonic=lambda: next(ticks))
        controller = Controller(make_log(Path(name)))
        games = controller.history.games()[::-1]
        records = "\n".join(exchange.export(controller.history, game.id) for game in games)
        expected = {}
        for game in games:
            last = controller.past(game.id).last
            piles = controller.past(game.id).presenter.scene(last).piles
            shown = {name: " ".join(pile.cards) for name, pile in piles.items() if pile.cards}
            facts = [controller.history.name(game), game.game, game.status, game.moves, game.ms]
            expected[game.id] = {"facts": " ".join(map(str, facts + game.flags)), "piles": shown}
        standings = [
            f"{row.player} {row.game} {row.played} {row.won} {row.total} {row.average}"
            for row in controller.history.standings()
        ]
        controller.log.db.execute("VACUUM")
        controller.log.copy_to(Path(f"{stem}.db"))
        controller.close()
    Path(f"{stem}.txt").write_bytes(records.encode())
    text = json.dumps({"games": expected, "standings": standings}, indent=1)
    Path(f"{stem}.json").write_bytes(f"{text}\n".encode())


if __name__ == "__main__":
    main(sys.argv[1])
