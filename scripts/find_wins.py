"""Records a win for each solitaire that has none yet in tests/plugins/wins.jsonl.

    python -m scripts.find_wins [SECONDS [NAME ...]]

It gives the solver deal after deal, for about so many seconds in each game.
"""

import json
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from kibitz.core import testing
from kibitz.core.game import Game
from kibitz.core.plugins.registry import Registry

WINS = Path("tests/plugins/wins.jsonl")
_TRIES = 6
"""A deal that is neither won nor lost gets this share of the time."""


def _after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def find(game: Game, seconds: float) -> dict[str, object] | None:
    time_is_up, options = _after(seconds), {one.name: one.default for one in game.options}
    for number in count(1):
        if time_is_up() or not game.solver:
            break
        rules, state = testing.deal(game, number)
        verdict = game.solver.solve(rules, state, options, _after(seconds / _TRIES))
        if verdict.result == "win":
            line = " ".join(verdict.line)
            return {"game": game.name, "options": {}, "deal": number, "line": line}
    return None


def main(seconds: str = "30", *names: str) -> None:
    done = {json.loads(row)["game"] for row in WINS.read_text(encoding="utf-8").splitlines()}
    for game in Registry().games():
        if game.name in done or not game.solver or (names and game.name not in names):
            continue
        if win := find(game, float(seconds)):
            with WINS.open("a", encoding="utf-8", newline="\n") as file:
                print(json.dumps(win), file=file)
        else:
            print(f"No win was found in {game.name}.", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
