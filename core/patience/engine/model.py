"""A game as the kernel knows it, and the ways between its boards and moves and the kernel's."""

from collections.abc import Sequence

from kibitz.core.game import Move, Shuffle
from kibitz.core.patience.board import Board, Transfer
from kibitz.core.patience.conditions.cards import BottomCard
from kibitz.core.patience.data import Data
from kibitz.core.patience.engine import dominance, sameness
from kibitz.core.patience.engine.encoding import Encoder, UnsupportedError
from kibitz.core.patience.engine.kernel import moves
from kibitz.core.patience.redeals import Gather
from kibitz.core.patience.rules import Patience
from kibitz.core.patience.stocks import GatherAndDeal

_recent: dict[object, "Model | None"] = {}
_RECENT = 32


def model_of(rules: Patience) -> "Model | None":
    """`None` if the kernel cannot play what is declared. It knows nothing of overridden methods."""
    spec = rules._spec
    if spec.has_own_code:
        return None
    piles = [(p.name, *sameness.own_kind(p), p.down, p.start) for p in spec.piles.values()]
    actions = [(a.name, a.pile, a.ready._data, a.do) for a in spec.actions.values()]
    key = (
        type(rules),
        *piles,
        *actions,
        *rules._always,
        spec.goal,
        spec.pack,
        *rules._spelt.values(),
    )
    if key not in _recent:
        if len(_recent) >= _RECENT:
            _recent.clear()
        try:
            _recent[key] = Model(rules)
        except UnsupportedError:
            _recent[key] = None
    return _recent[key]


class Model:
    def __init__(self, rules: Patience) -> None:
        encoder = Encoder(rules)
        self.rules, self.laws, self.names = rules, encoder.laws, encoder.names
        self._actions = [action.name for action in encoder.actions]
        roots: list[object] = [*rules._always]
        roots += [part for action in encoder.actions for part in (action.ready._data, action.do)]
        for pile in rules.piles.values():
            roots += [rule._data for rule in (pile.lift, pile.accept, pile.pull) if rule]
        self.data = {
            part for root in set(roots) if isinstance(root, Data) for part in root.within()
        }
        """All that the rules are made of, less the moves that are never allowed."""
        self.shuffles = any(isinstance(p, Gather | GatherAndDeal) and p.shuffles for p in self.data)
        for number, name in enumerate(self.names):
            self.laws.keeps[number] = sameness.kept(rules, rules.piles[name], self.data)
        dominance.write_folding(encoder, rules)
        dominance.write_row(encoder, rules)
        dominance.write_safety(encoder, rules, self.data)
        dominance.write_loners(encoder, rules, self.data)
        self.kinds = sameness.kinds(rules, self.names, self.data)
        self.rough_kinds = sameness.rough_kinds(rules, self.names)
        tables = sameness.card_tables(self.laws, range(len(self.names)))
        # A shuffle starts by sorting the cards, and the twin of a bottom card passes for it.
        tells_all = self.shuffles or (rules._twins and BottomCard() in self.data)
        self.telling = -1 if tells_all else sameness.telling([*tables, *self.laws.tables])
        self.rough_telling = sameness.telling(tables[2 * len(rules.home) :])

    def step(self, board: Board, move: int) -> Transfer | Move:
        """What a move of the kernel's stands for."""
        if move & moves.NAMED:
            return self._actions[move & 63]
        source, start = self.names[move & 63], move >> moves.START & 255
        size = 1 if move & moves.PULLED else len(board.piles[source]) - start
        return Transfer(source, start, size, self.names[move >> moves.TARGET & 63])

    def after(self, board: Board, step: Transfer | Move, shuffle: Shuffle) -> Board:
        if isinstance(step, str):
            return self.rules.apply(board, step, shuffle)
        return self.rules.carry(board, step)

    def spelt(self, board: Board, line: Sequence[int], shuffle: Shuffle) -> tuple[Move, ...]:
        words = []
        for move in line:
            step = self.step(board, move)
            words.append(self.rules._spell(board, step))
            board = self.after(board, step, shuffle)
        return tuple(words)
