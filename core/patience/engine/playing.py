"""A quick player who sees no hidden card. Deals are graded by it, and hints are tuned on it."""

from random import Random

from msgspec import structs

from kibitz.core.cards import HIDDEN
from kibitz.core.game import PERSON
from kibitz.core.patience.board import Board
from kibitz.core.patience.engine import tastes
from kibitz.core.patience.engine.kernel.records import UNSEEN
from kibitz.core.patience.engine.kernel.search import WON
from kibitz.core.patience.engine.model import Model
from kibitz.core.patience.engine.searcher import FURTHER, Line, Searcher
from kibitz.core.patience.engine.tastes import Taste

_GAMES, _GLANCE, _MISJUDGEMENT = 16, 150, 12
_LONGEST_GAME = 600


def ease(model: Model, board: Board, rng: Random) -> float:
    """The mean of a few games by players who look only a little ahead, and misjudge."""
    player, total = Player(model, board, _GLANCE), 0.0
    for _game in range(_GAMES):
        taste = tastes.varied(tastes.for_hints(model), rng, 0.4)
        total += player.play(structs.replace(taste, noise=_MISJUDGEMENT), rng.randrange(1 << 30))
    return total / _GAMES


class Player:
    """Goes to the cheapest exit in sight, or else to the cheapest position."""

    def __init__(self, model: Model, board: Board, sight: int) -> None:
        self._searcher, self._sight = Searcher(model, board, blind=True), sight
        self._searcher.make_room(FURTHER * sight // 2)
        view = model.rules.view(board, PERSON)
        for number, name in enumerate(model.names):
            unseen = [index for index, card in enumerate(view.piles[name]) if card is HIDDEN]
            self._searcher.run.start[number, unseen] |= UNSEEN

    def play(self, taste: Taste, seed: int) -> float:
        """1 for a win, and otherwise up to a half, by the share of the work that was done."""
        searcher, run, line = self._searcher, self._searcher.run, Line()
        searcher.prefer(taste)
        searcher.begin(0)
        work = searcher.work_left()
        while len(line) < _LONGEST_GAME:
            if searcher.look(taste, self._sight, line, seed) == WON:
                return 1
            if searcher.is_at_a_loss:
                break
            exits = run.exits[: run.exit_count]
            line = searcher.line(exits[exits[:, 1].argmin(), 0] if len(exits) else None) or []
        searcher.begin(0, line, seed)
        return max(0, 1 - searcher.work_left() / max(1, work)) / 2
