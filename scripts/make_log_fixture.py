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

from kibitz.core import deals, exchange
from kibitz.core import table as tables
from kibitz.core.club import Club
from kibitz.core.scene import Repeat

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"


def play(club: Club, folder: Path) -> None:
    """All three games, with every kind of event."""
    klondike, corners, whist = map(club.registry.game, ("klondike", "fourcorners", "whist"))
    table = club.deal(klondike, 1)
    table.move(Repeat(table.coach.homeward))
    table.move("draw")
    table.undo()
    table.redo()
    club.sign_in("Zoë")
    club.set_options(klondike, {"scoring": "money"})
    club.resume(table.id)
    club.save("before the cheat")
    club.save("spare")
    club.delete_save("spare")
    table = club.load("before the cheat")
    club.set_options(klondike, {"drop_anywhere": True})
    table.move("QH>t2")
    table.helped("verdict")
    table.leave()
    club.clear_statistics(corners)
    club.clear_best_times(corners)

    lines = (FIXTURES / "winning-deals.jsonl").read_text(encoding="utf-8").splitlines()
    winning = next(line for line in lines if json.loads(line)["game"] == corners.name)
    (folder / "deal.json").write_text(winning, encoding="utf-8")
    (deal,) = deals.read(corners.rules(club.options(corners)), folder / "deal.json")
    table = club.deal(corners, deal.cards)
    for move in json.loads(winning)["line"]:
        table.move(move)

    club.sign_in("Bob")
    club.set_options(whist, {"players": 2})
    table = club.deal(whist, 5)
    table.let_others_move()
    while table.legal():
        table.move(table.legal()[0])
        table.let_others_move()


def main(release: str) -> None:
    stem = FIXTURES / f"log-{release}"
    with tempfile.TemporaryDirectory() as name:
        os.environ["KIBITZ_HOME"] = name
        # A person's pace, so that the times are worth comparing.
        ticks = count(0, 0.371)
        tables.time = SimpleNamespace(monotonic=lambda: next(ticks))
        club = Club(Path(name) / "log.db")
        play(club, Path(name))
        games = club.records.history()[::-1]
        records = "\n".join(exchange.export(club, game.id) for game in games)
        expected = {}
        for game in games:
            last = club.replay(game.id)[-1]
            piles = club.layout(last).scene(last.view).piles
            shown = {name: " ".join(pile.cards) for name, pile in piles.items() if pile.cards}
            facts = [club.records.name(game), game.game, game.status, game.moves, game.ms]
            expected[game.id] = {"facts": " ".join(map(str, facts + game.flags)), "piles": shown}
        standings = [" ".join(map(str, vars(row).values())) for row in club.records.standings()]
        club.log.db.execute("VACUUM")
        club.log.backup(Path(f"{stem}.db"))
        club.close()
    Path(f"{stem}.txt").write_bytes(records.encode())
    text = json.dumps({"games": expected, "standings": standings}, indent=1)
    Path(f"{stem}.json").write_bytes(f"{text}\n".encode())


if __name__ == "__main__":
    main(sys.argv[1])
