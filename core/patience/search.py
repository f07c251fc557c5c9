"""A best-first search for a win, which suits any solitaire of the kit."""

from collections.abc import Callable
from heapq import heappop, heappush

from kibitz.core.game import Move, Verdict
from kibitz.core.options import Options
from kibitz.core.patience.board import Board
from kibitz.core.patience.data import Role
from kibitz.core.patience.graph import Graph, Key, singled_out
from kibitz.core.patience.piles import Discards
from kibitz.core.patience.rules import Patience

MEMORY = 250_000_000
"""About how many bytes the positions may take."""


def solve(
    rules: Patience, board: Board, options: Options, time_is_up: Callable[[], bool]
) -> Verdict:
    """Running out of positions proves a loss, unless a shuffle was met on the way."""
    rules = rules._fair()
    if rules.won(board):
        return Verdict("win")
    # Where cards are thrown on a heap, the order of those beneath the top one seldom matters.
    others = [p for p in rules.piles.values() if p.role is not Role.TABLEAU]
    others = [pile for pile in others if not isinstance(pile, Discards)]
    heaps = [p.name for p in others if rules._clear and p.accept and not p.lift]
    verdict, redealt = _search(rules, board, heaps, time_is_up)
    apart = singled_out(rules)
    if heaps and verdict.result == "loss" and (redealt or apart is None or apart & set(heaps)):
        verdict, _ = _search(rules, board, [], time_is_up)
    # The search looks for `won`, and cannot speak for a game that names its winners otherwise.
    if verdict.result == "loss" and type(rules).tally is not Patience.tally:
        return Verdict("unknown")
    return verdict


def _search(
    rules: Patience, board: Board, heaps: list[str], time_is_up: Callable[[], bool]
) -> tuple[Verdict, bool]:
    """The verdict if only the tops of `heaps` matter, and whether any line had a redeal.

    Each depth of the stock has a queue of its own, and they are served in turn: otherwise the
    search would try every arrangement of the table before it turned a card.
    """
    graph, stocks = Graph(rules, board), rules.named(Role.STOCK)
    start = graph.key(board)
    parents: dict[Key, Key | None] = {start: None}
    outlines: set[Key] = set()
    queues: dict[object, list[tuple[int, int, Key]]] = {None: [(0, 0, start)]}
    room = MEMORY // ((900 + 8 * len(start)) * (2 if heaps else 1))
    chance = redealt = False
    while any(queues.values()):
        for queue in [queue for queue in queues.values() if queue]:
            if time_is_up() or len(parents) > room:
                return Verdict("unknown"), redealt
            _, _, here = heappop(queue)
            for step, after in graph.steps(graph.board(here)):
                chance |= after is None
                redealt |= step == "redeal"
                if after is None or (key := graph.key(after)) in parents:
                    continue
                if heaps:
                    outline = graph.key(after.put({name: after.piles[name][-1:] for name in heaps}))
                    if outline in outlines:
                        continue
                    outlines.add(outline)
                parents[key] = here
                if rules.won(after):
                    return Verdict("win", _line(graph, board, parents, key)), redealt
                depth = [after.redeals, *[len(after.piles[name]) for name in stocks]]
                heappush(queues.setdefault(tuple(depth), []), (graph.cost(key), -len(parents), key))
    return Verdict("unknown" if chance else "loss"), redealt


def _line(graph: Graph, board: Board, parents: dict[Key, Key | None], end: Key) -> tuple[Move, ...]:
    """The moves to `end`, with every short cut that a single move offers."""
    to_go: dict[Key, int] = {}
    key: Key | None = end
    while key is not None:
        to_go[key], key = len(to_go), parents[key]
    line = []
    while graph.key(board) != end:
        boards = {step: after for step, after in graph.steps(board) if after}
        step = min(boards, key=lambda step: to_go.get(graph.key(boards[step]), len(to_go)))
        line.append(graph.rules._spell(board, step))
        board = boards[step]
    return tuple(line)
