"""A quick and careless player, who sees no hidden card. How far it gets is a deal's ease."""

from collections.abc import Sequence
from random import Random

from kibitz.core.cards import Card, Cards
from kibitz.core.game import PERSON
from kibitz.core.patience.board import Board
from kibitz.core.patience.graph import COST, Graph, Step
from kibitz.core.patience.rules import Patience

_GAMES = 8
_NOISE = 3
"""How far it misjudges the cost of a position."""
_PATIENCE = 60
"""After so many moves that get it no further, it gives up."""


def ease(rules: Patience, board: Board, rng: Random) -> float:
    """The mean of a few games: 1 for a win, and otherwise less than half, by the headway made."""
    rules = rules._fair()
    graph = Graph(rules, rules.view(board, PERSON))
    return sum(_play(rules, graph, board, rng) for _game in range(_GAMES)) / _GAMES


def _play(rules: Patience, graph: Graph, board: Board, rng: Random) -> float:
    def shuffle(cards: Sequence[Card]) -> Cards:
        return tuple(rng.sample([card.up for card in cards], len(cards)))

    first = best = _points(rules, board)
    start = least = graph.cost(graph.key(rules.view(board, PERSON)))
    seen, idle = set(), 0
    while not rules.won(board) and idle < _PATIENCE:
        view = rules.view(board, PERSON)
        seen.add(key := graph.key(view))
        cost = graph.cost(key)
        idle, least = (0, cost) if cost < least else (idle + 1, least)
        choices: list[tuple[float, Step]] = []
        for step, after in graph.steps(view, hasty=True):
            # Turning the stock is what is left when nothing looks better than the present.
            if after is None:
                choices.append((cost - 1 + rng.gauss(0, _NOISE), step))
            elif (there := graph.key(after)) not in seen:
                choices.append((graph.cost(there) + rng.gauss(0, _NOISE), step))
        if not choices:
            break
        step = min(choices, key=lambda choice: choice[0])[1]
        board = rules.apply(board, rules._spell(view, step), shuffle)
        best = max(best, _points(rules, board))
    # Where whole suits go home at once, a lost game seldom has points to show.
    gained = best - first + (start - least) / COST["hidden"]
    return 1 if rules.won(board) else gained / (2 * gained + len(rules.pack))


def _points(rules: Patience, board: Board) -> int:
    progress = rules.progress(board)
    return rules._spec.goal.points(board) if progress is None else progress
