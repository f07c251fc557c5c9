"""Hints from the compiled search. A plan is remembered, so its later moves cost nothing.

Following them cannot loop. A plan is followed to its end, which is a win, or a move that cannot
be undone because it shows a card, or else a position from which the next plan may not go back.
"""

from typing import NamedTuple

from kibitz.core.game import PERSON, Advice
from kibitz.core.patience import graph, reasons
from kibitz.core.patience.board import Board
from kibitz.core.patience.engine import blind
from kibitz.core.patience.engine.model import Model
from kibitz.core.patience.engine.searcher import Line

_MOST = 5000
"""Positions to remember."""


class _Trail(NamedTuple):
    """The moves of plans that showed no card, and where they began."""

    start: Board
    line: Line


class Hint(NamedTuple):
    advice: Advice
    only_tidies: bool
    """Its plan neither wins nor shows a card."""


_planned: dict[object, Hint | None] = {}
_trails: dict[object, _Trail] = {}


def hint(model: Model, view: Board) -> Hint | None:
    key = _key(model, view)
    if key not in _planned:
        if len(_planned) > _MOST:
            forget()
        _make_plan(model, view, _trails.get(key, _Trail(view, [])))
    return _planned[key]


def forget() -> None:
    _planned.clear()
    _trails.clear()


def _key(model: Model, board: Board) -> object:
    view = model.rules.view(board, PERSON)
    return model, *map(view.piles.get, model.names), view.redeals, view.counters


def _make_plan(model: Model, view: Board, trail: _Trail) -> None:
    rules, line = model.rules, blind.plan(model, view, trail.start, trail.line)
    stages: list[reasons.Stage] = []
    board: Board | None = view
    for move in line:
        if board is not None:
            stages.append((board, step := model.step(board, move)))
            board = graph.after(rules, board, rules._spell(board, step))
    wins = board is not None and rules.won(board)
    advice = reasons.explained(rules, stages, wins=wins, reveals=board is None)
    _planned[_key(model, view)] = None
    for (there, _step), each in zip(stages, advice, strict=True):
        _planned[_key(model, there)] = Hint(each, only_tidies=board is not None and not wins)
    if line and board is not None:
        _planned.pop(_key(model, board), None)
        _trails[_key(model, board)] = _Trail(trail.start, trail.line + line)
