"""A best-first search for a win, which suits any solitaire of the kit."""

from collections.abc import Callable
from heapq import heappop, heappush

from kibitz.core.game import Move, Verdict
from kibitz.core.options import Options
from kibitz.core.patience.board import Board
from kibitz.core.patience.graph import Graph, Key
from kibitz.core.patience.piles import Role
from kibitz.core.patience.rules import Patience

MEMORY = 250_000_000
"""About how many bytes the positions may take."""


def solve(
    rules: Patience, board: Board, options: Options, time_is_up: Callable[[], bool]
) -> Verdict:
    """Nothing is pruned, so running out of positions proves a loss, unless a shuffle was met.

    Each depth of the stock has a queue of its own, and they are served in turn: otherwise the
    search would try every arrangement of the table before it turned a card.
    """
    rules = rules.fair()
    graph, stocks = Graph(rules, board), rules.named(Role.STOCK)
    start = graph.key(board)
    if rules.won(board):
        return Verdict("win")
    parents: dict[Key, Key | None] = {start: None}
    queues: dict[int, list[tuple[int, int, Key]]] = {-1: [(0, 0, start)]}
    room, chance = MEMORY // (900 + 8 * len(start)), False
    while any(queues.values()):
        for queue in [queue for queue in queues.values() if queue]:
            if time_is_up() or len(parents) > room:
                return Verdict("unknown")
            here = heappop(queue)[-1]
            for _, after in graph.steps(graph.board(here)):
                if after is None:
                    chance = True
                elif (key := graph.key(after)) not in parents:
                    parents[key] = here
                    if rules.won(after):
                        return Verdict("win", _line(graph, board, parents, key))
                    depth = len(after.piles[stocks[0]]) + 1000 * after.redeals if stocks else 0
                    heappush(queues.setdefault(depth, []), (graph.cost(key), -len(parents), key))
    return Verdict("unknown" if chance else "loss")


def _line(graph: Graph, board: Board, parents: dict[Key, Key | None], end: Key) -> tuple[Move, ...]:
    """The moves to `end`, with every short cut that a single move offers."""
    to_go: dict[Key, int] = {}
    key: Key | None = end
    while key is not None:
        to_go[key], key = len(to_go), parents[key]
    line = []
    while graph.key(board) != end:
        steps = [(step, after) for step, after in graph.steps(board) if after]
        step, after = min(steps, key=lambda s: to_go.get(graph.key(s[1]), len(to_go)))
        line.append(graph.spell(board, step))
        board = after
    return tuple(line)
