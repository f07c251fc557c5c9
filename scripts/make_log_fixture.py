"""Writes a small log and its export, which every later version must still read.

Run it once for each release: `python scripts/make_log_fixture.py 1.0`. It replaces no fixture.
"""

import json
import os
import sys
import tempfile
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from kibitz.core.control.controller import Controller
from kibitz.core.files import deals, exchange
from kibitz.core.play import table as tables
from kibitz.core.scene import Repeat

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"


def play(controller: Controller, folder: Path) -> None:
    """All three games, with every kind of event."""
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


def main(release: str) -> None:
    stem = FIXTURES / f"log-{release}"
    with tempfile.TemporaryDirectory() as name:
        os.environ["KIBITZ_HOME"] = name
        # A person's pace, so that the times are worth comparing.
        ticks = count(0, 0.371)
        tables.time = SimpleNamespace(monotonic=lambda: next(ticks))
        controller = Controller(Path(name) / "log.db")
        play(controller, Path(name))
        games = controller.history.games()[::-1]
        records = "\n".join(
            exchange.export(controller.log, controller.history, game.id) for game in games
        )
        expected = {}
        for game in games:
            last = controller.past(game.id).last
            piles = controller.past(game.id).presenter.scene(last).piles
            shown = {name: " ".join(pile.cards) for name, pile in piles.items() if pile.cards}
            facts = [controller.history.name(game), game.game, game.status, game.moves, game.ms]
            expected[game.id] = {"facts": " ".join(map(str, facts + game.flags)), "piles": shown}
        standings = [
            " ".join(map(str, vars(row).values())) for row in controller.history.standings()
        ]
        controller.log.db.execute("VACUUM")
        controller.log.copy_to(Path(f"{stem}.db"))
        controller.close()
    Path(f"{stem}.txt").write_bytes(records.encode())
    text = json.dumps({"games": expected, "standings": standings}, indent=1)
    Path(f"{stem}.json").write_bytes(f"{text}\n".encode())


if __name__ == "__main__":
    main(sys.argv[1])
