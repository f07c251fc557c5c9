"""Chooses a hint from a view alone, in such a way that following hints cannot loop.

No hint adds to a position's tangle, and an *exit* is a step that lessens it or deals unseen cards.
So a loop could only lie among positions of equal tangle, a *plateau*. On a plateau, every hint is
the first move of a shortest way to a goal, and the next position finds that goal or a better one.
"""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from kibitz.core.cards import HIDDEN
from kibitz.core.game import Move
from kibitz.core.patience.board import Board
from kibitz.core.patience.graph import Graph, Key, Step

PLATEAU = 2000
"""How many steps a plateau may have and still be mapped in full."""
EFFORT = 7000
"""How many steps a search may try."""
_LISTING = 3
"""Finding a position's steps takes as long as trying this many."""
_WON = -(10**9)


class Edge(NamedTuple):
    before: Key
    step: Step
    after: Key | None
    """`None` if it cannot be foreseen."""


class Prospect(NamedTuple):
    value: int
    distance: int
    origin: int
    """The number of the exit that leads there."""


class Planner:
    def __init__(self, graph: Graph, view: Board) -> None:
        self._graph, self._view = graph, view
        self._start = self._graph.key(view)
        self._tangle = self._graph.tangle(self._start)
        self._plateau, self._effort = PLATEAU // graph.expense, EFFORT // graph.expense

    def plan(self) -> list[Move]:
        """The moves as far as the next exit, or none if nothing worth doing is in sight."""
        way: dict[Key, Edge | None] = {self._start: None}
        exits, complete = self._map_plateau(way)
        if not complete:
            way = {self._start: None}
            goal = self._best_nearby(way)
        elif exits:
            goal = self._best_exit(exits, set(way))
        else:
            goal = way[max(way, key=self._home)]
        edges = []
        while goal:
            edges.append(goal)
            goal = way[goal.before]
        return list(self._spell(edges[::-1]))

    def _edges(self, key: Key) -> list[Edge]:
        graph, tangle, edges = self._graph, self._graph.tangle(key), []
        for step, board in graph.steps(graph.board(key), hasty=True):
            after = board and graph.key(board)
            if after is None or graph.tangle(after) <= tangle:
                edges.append(Edge(key, step, after))
        return edges

    def _map_plateau(self, way: dict[Key, Edge | None]) -> tuple[list[Edge], bool]:
        """Its exits, nearest first, and whether those are all."""
        exits: list[Edge] = []
        queue, effort = [self._start], 0
        for key in queue:
            edges = self._edges(key)
            effort += _LISTING + len(edges)
            if effort > self._plateau:
                return exits, False
            for edge in edges:
                if edge.after is None or self._is_past(edge.after):
                    exits.append(edge)
                elif edge.after not in way:
                    way[edge.after] = edge
                    queue.append(edge.after)
        return exits, True

    def _best_exit(self, exits: list[Edge], seen: set[Key]) -> Edge:
        """Searches far beyond the exits, in an order that is the same all over the plateau."""
        ordered = sorted(exits, key=lambda e: (self._value(e), e.before, str(e.step)))
        queue = [(self._value(e), 0, n, e.after) for n, e in enumerate(ordered) if e.after]
        heapify(queue)
        seen.update(edge.after for edge in exits if edge.after)
        # An unforeseen step is worth what it starts from, so a move must gain to come before it.
        best = min(Prospect(self._value(e), int(bool(e.after)), n) for n, e in enumerate(ordered))
        effort = 0
        while queue and effort < self._effort and best.value > _WON:
            _, depth, origin, key = heappop(queue)
            effort += _LISTING
            for edge in self._edges(key):
                effort += 1
                if edge.after and edge.after not in seen:
                    seen.add(edge.after)
                    value = self._value(edge)
                    if value <= best.value:
                        best = min(best, Prospect(value, depth + 2, origin))
                    heappush(queue, (value, depth + 1, origin, edge.after))
        # The same card may go to the same place as cheaply without the moves that lead up to it.
        chosen = ordered[best.origin]
        label, value = self._label(chosen), self._value(chosen)
        return next(e for e in exits if self._value(e) <= value and self._label(e) == label)

    def _best_nearby(self, way: dict[Key, Edge | None]) -> Edge | None:
        """Looks only at whole levels, so that a goal in sight stays in sight after the move."""
        goal, best = None, self._rank(Edge(self._start, "", self._start))
        level, effort = [self._start], 0
        while level:
            edges: list[Edge] = []
            for key in level:
                found = self._edges(key)
                edges += found
                effort += _LISTING + len(found)
                if effort > self._effort and key != self._start:
                    return goal
            level = []
            for edge in edges:
                if edge.after not in way:
                    if (rank := self._rank(edge)) < best:
                        goal, best = edge, rank
                    if edge.after:
                        way[edge.after] = edge
                        level.append(edge.after)
        return goal

    def _rank(self, edge: Edge) -> tuple[int, ...]:
        """Exits by cost; failing those, more cards home, or spaces filled for a deal."""
        if edge.after is None or self._is_past(edge.after):
            return 0, self._value(edge)
        waiting = HIDDEN in self._graph.board(edge.after).piles.get("stock", ())
        return 1, -self._home(edge.after), edge.after.count(()) if waiting else 0

    def _is_past(self, key: Key) -> bool:
        return self._graph.tangle(key) < self._tangle or self._graph.is_won(key)

    def _value(self, edge: Edge) -> int:
        key = edge.after or edge.before
        return _WON if self._graph.is_won(key) else self._graph.cost(key)

    def _home(self, key: Key) -> int:
        return self._graph.rules.at_home(self._graph.board(key))

    def _label(self, edge: Edge) -> object:
        if isinstance(edge.step, str):
            return edge.step
        board = self._graph.board(edge.before)
        return board.piles[edge.step.source][edge.step.start], board.top(edge.step.target)

    def _spell(self, edges: list[Edge]) -> Iterator[Move]:
        """Keys forget the order of like piles, so the moves are found again on the real board."""
        graph, board = self._graph, self._view
        for edge in edges:
            step, after = next(
                (step, after)
                for step, after in graph.steps(board, hasty=True)
                if (graph.key(after) == edge.after if after else step == edge.step)
            )
            yield graph.rules._spell(board, step)
            if after is None or self._is_past(graph.key(after)):
                return
            board = after
