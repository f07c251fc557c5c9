"""A best-first search for a win, which suits any solitaire of the kit."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush

from kibitz.core.game import Chance, Move, Verdict
from kibitz.core.options import Options
from kibitz.core.patience.board import Board
from kibitz.core.patience.data import Role
from kibitz.core.patience.graph import Graph, Key, Step, after, singled_out
from kibitz.core.patience.piles import Discards
from kibitz.core.patience.rules import Patience

MEMORY = 250_000_000
"""About how many bytes the positions may take."""
Node = tuple[Key, int]
"""A position, and how many shuffles were used on the way to it."""


def solve(
    rules: Patience,
    board: Board,
    options: Options,
    time_is_up: Callable[[], bool],
    chance: Chance | None = None,
) -> Verdict:
    """Running out of positions proves a loss, unless an unknown shuffle was met on the way."""
    rules = rules._fair()
    if rules.won(board):
        return Verdict("win")
    # Where cards are thrown on a heap, the order of those beneath the top one seldom matters.
    others = [p for p in rules.piles.values() if p.role is not Role.TABLEAU]
    others = [pile for pile in others if not isinstance(pile, Discards)]
    heaps = [p.name for p in others if rules._clear and p.accept and not p.lift]
    verdict, redealt = _search(rules, board, heaps, time_is_up, chance)
    apart = singled_out(rules)
    if heaps and verdict.result == "loss" and (redealt or apart is None or apart & set(heaps)):
        verdict, _ = _search(rules, board, [], time_is_up, chance)
    # The search looks for `won`, and cannot speak for a game that names its winners otherwise.
    if verdict.result == "loss" and type(rules).tally is not Patience.tally:
        return Verdict("unknown")
    return verdict


def _search(
    rules: Patience,
    board: Board,
    heaps: list[str],
    time_is_up: Callable[[], bool],
    chance: Chance | None,
) -> tuple[Verdict, bool]:
    """The verdict if only the tops of `heaps` matter, and whether any line had a redeal.

    Each depth of the stock has a queue of its own, and they are served in turn: otherwise the
    search would try every arrangement of the table before it turned a card.
    """
    graph, stocks = Graph(rules, board), rules.named(Role.STOCK)
    start = graph.key(board), 0
    parents: dict[Node, Node | None] = {start: None}
    outlines: set[Node] = set()
    queues: dict[object, list[tuple[int, int, Node]]] = {None: [(0, 0, start)]}
    room = MEMORY // ((960 + 8 * len(start[0])) * (2 if heaps else 1))
    unforeseen = redealt = False
    while any(queues.values()):
        for queue in [queue for queue in queues.values() if queue]:
            if time_is_up() or len(parents) > room:
                return Verdict("unknown"), redealt
            _, _, here = heappop(queue)
            for step, there, shuffled in _steps(graph, graph.board(here[0]), here[1], chance):
                unforeseen |= there is None
                redealt |= step == "redeal"
                if there is None or (node := (graph.key(there), shuffled)) in parents:
                    continue
                if heaps:
                    tops = there.put({name: there.piles[name][-1:] for name in heaps})
                    if (outline := (graph.key(tops), shuffled)) in outlines:
                        continue
                    outlines.add(outline)
                parents[node] = here
                if rules.won(there):
                    return Verdict("win", _line(graph, board, parents, node, chance)), redealt
                depth = (there.redeals, *[len(there.piles[name]) for name in stocks])
                heappush(queues.setdefault(depth, []), (graph.cost(node[0]), -len(parents), node))
    return Verdict("unknown" if unforeseen else "loss"), redealt


def _steps(
    graph: Graph, board: Board, shuffled: int, chance: Chance | None
) -> Iterator[tuple[Step, Board | None, int]]:
    """Each step, where it leads if that is known, and how many shuffles are used by then."""
    for step, there in graph.steps(board):
        if there is None and chance and isinstance(step, str):
            shuffle = chance.ahead(shuffled)
            there = after(graph.rules, board, step, shuffle)
            yield step, there, shuffled + len(shuffle.used)
        else:
            yield step, there, shuffled


def _line(
    graph: Graph, board: Board, parents: dict[Node, Node | None], end: Node, chance: Chance | None
) -> tuple[Move, ...]:
    """The moves to `end`, with every short cut that a single move offers."""
    to_go: dict[Node, int] = {}
    node: Node | None = end
    while node is not None:
        to_go[node], node = len(to_go), parents[node]
    line, shuffled = [], 0
    while (graph.key(board), shuffled) != end:
        ways = [(s, b, n) for s, b, n in _steps(graph, board, shuffled, chance) if b]
        step, there, shuffled = min(
            ways, key=lambda way: to_go.get((graph.key(way[1]), way[2]), len(to_go))
        )
        line.append(graph.rules._spell(board, step))
        board = there
    return tuple(line)
