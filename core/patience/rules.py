"""The rules of any solitaire, worked out from its piles."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from kibitz.core.cards import HIDDEN, PACK, Card, Cards
from kibitz.core.game import PERSON, Move, Rules, Shuffle, Tally
from kibitz.core.patience.board import Board
from kibitz.core.patience.piles import Action, Part, Pile, Role

HOME = "f"
"""In a move, whichever foundation takes the card."""

_NOUNS = {Role.TABLEAU: "column", Role.FOUNDATION: "foundation", Role.CELL: "cell"}


class Transfer(NamedTuple):
    """A legal move of the `size` cards from `index` on."""

    source: str
    start: int
    size: int
    target: str


class Patience(Rules[Board, Board]):
    """A solitaire. An odd game overrides `settle`, `won`, `scores` or `deal_form`.

    `order` names the pile that gets each card of the deal; by default they go round in rows.
    `any_card` and `anywhere` are cheats, which set aside the rules for lifting and for placing.
    """

    def __init__(
        self,
        *parts: Part,
        pack: Cards = PACK,
        order: Sequence[str] = (),
        any_card: bool = False,
        anywhere: bool = False,
    ) -> None:
        flat = [
            one for part in parts for one in ([part] if isinstance(part, Pile | Action) else part)
        ]
        self.piles = _titled([part for part in flat if isinstance(part, Pile)])
        self.actions = {part.name: part for part in flat if isinstance(part, Action)}
        self.pack, self.any_card, self.anywhere = pack, any_card, anywhere
        self.home = self.named(Role.FOUNDATION)
        self._twins = len(set(pack)) < len(pack)
        self._flips = [pile.name for pile in self.piles.values() if pile.down]
        self._veiled = self._flips + self.named(Role.STOCK)
        self._targets = {
            pile.name: [pile]
            for pile in self.piles.values()
            if pile.accept and pile.role is not Role.FOUNDATION
        }
        if takers := [self.piles[name] for name in self.home if self.piles[name].accept]:
            self._targets = {HOME: takers, **self._targets}
        self._order = self._dealing_order(order)

    def named(self, *roles: Role) -> list[str]:
        """The names of the piles with one of these roles."""
        return [pile.name for pile in self.piles.values() if pile.role in roles]

    def settle(self, board: Board) -> Board:
        """What happens by itself after the deal and after each move: free cards turn face up."""
        for name in self._flips:
            cards = board.piles[name]
            if cards and not cards[-1].face_up:
                board = board.put({name: (*cards[:-1], cards[-1].up)})
        return board

    def at_home(self, board: Board) -> int:
        """How many cards are on the foundations."""
        return sum([len(board.piles[name]) for name in self.home])

    def won(self, board: Board) -> bool:
        return self.at_home(board) == len(self.pack)

    def scores(self, board: Board) -> Mapping[str, int]:
        return {"points": self.at_home(board)}

    def start(self, shuffle: Shuffle) -> Board:
        dealt: dict[str, list[Card]] = {name: [] for name in self.piles}
        for name, card in zip(self._order, shuffle(self.pack), strict=True):
            pile = self.piles[name]
            if pile.role is Role.STOCK:
                dealt[name].insert(0, card.down)
            else:
                dealt[name].append(card.down if len(dealt[name]) < pile.down else card)
        return self.settle(Board({name: tuple(cards) for name, cards in dealt.items()}))

    def turn(self, state: Board) -> int | None:
        return None if self.won(state) else PERSON

    def view(self, state: Board, seat: int) -> Board:
        return state.put({n: _veil(state.piles[n]) for n in self._veiled if n not in state.known})

    def tally(self, state: Board) -> Tally:
        return Tally(self.scores(state), (PERSON,) if self.won(state) else ())

    def cards(self, state: Board) -> Sequence[Card]:
        return [card.up for cards in state.piles.values() for card in cards]

    def moves(self, view: Board) -> Sequence[Move]:
        if self.won(view):
            return []
        moves = [self.notate(view, t.source, t.start, t.target) for t in self.transfers(view)]
        moves += [a.name for a in self.actions.values() if a.ready.test((), a.pile, view)]
        return moves + list(self._turnable(view))

    def refusal(self, view: Board, move: Move) -> str | None:
        if self.won(view):
            return "The game is over."
        if action := self.actions.get(move):
            return action.ready.refusal((), action.pile, view)
        if move in self._turnable(view):
            return None
        found = self.read(view, move)
        return found if isinstance(found, str) else None

    def apply(self, state: Board, move: Move, shuffle: Shuffle) -> Board:
        if action := self.actions.get(move):
            return self.settle(action.do(state, shuffle))
        if place := self._turnable(state).get(move):
            name, index = place
            cards = state.piles[name]
            return state.put({name: (*cards[:index], cards[index].up, *cards[index + 1 :])})
        found = self.read(state, move)
        if isinstance(found, str):
            raise ValueError(found)
        return self.carry(state, found)

    def carry(self, board: Board, transfer: Transfer) -> Board:
        """The board after a legal transfer."""
        source, start, size, target = transfer
        cards = board.piles[source]
        left, run = cards[:start] + cards[start + size :], cards[start : start + size]
        return self.settle(board.put({source: left, target: board.piles[target] + run}))

    def lifts(self, board: Board, name: str) -> list[int]:
        """The indices at which the rules let the cards of a pile be lifted."""
        cards, lift = board.piles[name], self.piles[name].lift
        found = []
        for index in reversed(range(len(cards) if lift else 0)):
            if not cards[index].face_up:
                break
            if lift and lift.test(cards[index:], name, board):
                found.append(index)
        return found[::-1]

    def transfers(self, board: Board) -> Iterator[Transfer]:
        """Every legal move of cards from one pile to another."""
        for name, cards in board.piles.items():
            for index in range(len(cards)) if self.any_card else self.lifts(board, name):
                runs = self._runs(board, name, index) if self.any_card else [cards[index:]]
                for takers in self._targets.values():
                    if found := self._landing(board, name, index, runs, takers):
                        yield found

    def notate(self, board: Board, source: str, index: int, target: str) -> Move:
        """`7H>t3`. With twins in the pack `7H@t2>t3`, or `7H@t2.5>t3` for one under its twin."""
        cards = board.piles[source]
        card = str(cards[index])
        if self._twins:
            card += f"@{source}.{index + 1}" if card in cards[index + 1 :] else f"@{source}"
        return f"{card}>{HOME if target in self.home else target}"

    def read(self, board: Board, move: Move) -> Transfer | str:
        """The transfer that a move stands for, or else why there is none."""
        lifted, _, target = move.partition(">")
        text = lifted.partition("@")[0]
        if not target or text not in _FACES:
            named = "".join(f", or {name}" for name in self.actions)
            return f"{move!r} is not a move. Write a card and a pile, as in 7H>t3{named}."
        card = Card(text)
        places = [(name, cards) for name, cards in board.piles.items() if card in cards]
        if not places:
            return f"The {card.label} is not face up on the table."
        source, index = places[0][0], places[0][1].index(card)
        if self._twins or lifted != card:
            spellings = {
                self.notate(board, name, index, "")[:-1]: (name, index)
                for name, cards in places
                for index, other in enumerate(cards)
                if other is card
            }
            if lifted not in spellings:
                return f"Say which {card.label} you mean: {' or '.join(spellings)}."
            source, index = spellings[lifted]
        runs, takers = self._runs(board, source, index), self._targets.get(target, [])
        found = self._landing(board, source, index, runs, takers)
        return found or self._why_not(board, source, index, target)

    def lift_refusal(self, board: Board, name: str, index: int) -> str | None:
        """Why the card at `index` cannot be picked up."""
        pile, run = self.piles[name], board.piles[name][index:]
        if self._runs(board, name, index):
            return None
        if pile.lift is None:
            return f"No card may be taken from {pile.title}."
        if not all(card.face_up for card in run):
            return "A face-down card cannot be moved."
        return pile.lift.refusal(run, name, board)

    def deal_form(self) -> Mapping[str, Any]:
        form: dict[str, Any] = {}
        for role in Role:
            piles = [
                [place for place, taker in enumerate(self._order) if taker == name]
                for name in self.named(role)
            ]
            if any(piles):
                form[role.value] = piles if len(piles) > 1 else piles[0]
        return form

    def explain(self) -> str:
        lines = []
        for role in Role:
            piles = [self.piles[name] for name in self.named(role)]
            texts = [rule.text for pile in piles for rule in (pile.accept, pile.lift) if rule]
            texts += [
                f"{a.text}." for a in self.actions.values() if a.text and a.pile in self.named(role)
            ]
            if piles and role is not Role.STOCK and not any(pile.lift for pile in piles):
                texts.append("Cards stay here.")
            said = dict.fromkeys(s.strip(". ") for text in texts for s in text.split(". ") if s)
            if said:
                lines.append(f"- **{role.value.capitalize()}.** {'. '.join(said)}.")
        lines += [
            f"- **{a.name.capitalize()}.** {a.text}." for a in self.actions.values() if not a.pile
        ]
        return "\n".join(lines)

    def _runs(self, board: Board, name: str, index: int) -> list[Cards]:
        """What can be in hand from this card: the run that it heads or, by a cheat, itself."""
        lift, run = self.piles[name].lift, board.piles[name][index:]
        allowed = lift and all(card.face_up for card in run) and lift.test(run, name, board)
        return [run] * bool(allowed) + [run[:1]] * (self.any_card and run[0].face_up)

    def _landing(
        self, board: Board, source: str, index: int, runs: list[Cards], takers: list[Pile]
    ) -> Transfer | None:
        if not takers or takers[0].name == source or {source, takers[0].name}.issubset(self.home):
            return None
        for run in runs:
            for pile in takers:
                if pile.accept and pile.accept.test(run, pile.name, board):
                    return Transfer(source, index, len(run), pile.name)
        if self.anywhere and runs:
            return Transfer(source, index, len(runs[0]), _nearest(board, runs[0][0], takers).name)
        return None

    def _why_not(self, board: Board, source: str, index: int, target: str) -> str:
        run = board.piles[source][index:]
        if target in self.home and HOME in self._targets:
            return f"Write {HOME} for whichever foundation takes the card."
        if target not in self._targets:
            if target in self.piles:
                return f"The {run[0].label} cannot go on {self.piles[target].title}."
            return f"No pile is called {target!r}. Cards can go to {', '.join(self._targets)}."
        if target == source or (target == HOME and source in self.home):
            return f"The {run[0].label} is there already."
        pile = _nearest(board, run[0], self._targets[target])
        reason = self.lift_refusal(board, source, index)
        if reason is None and pile.accept:
            reason = pile.accept.refusal(run, pile.name, board)
        return reason or f"The {run[0].label} cannot go there."

    def _turnable(self, board: Board) -> dict[Move, tuple[str, int]]:
        """The cheat's moves that turn up a buried card."""
        if not self.any_card:
            return {}
        return {
            f"turn {name}.{index + 1}": (name, index)
            for name in self._flips
            for index, card in enumerate(board.piles[name])
            if not card.face_up
        }

    def _dealing_order(self, order: Sequence[str]) -> list[str]:
        sizes = {pile.name: pile.down + pile.up for pile in self.piles.values()}
        rows = [n for row in range(max(sizes.values())) for n in sizes if row < sizes[n]]
        if order and Counter(order) != Counter(rows):
            raise ValueError("`order` must name each pile once for every card that it is dealt")
        full = [*(order or rows), *self.named(Role.STOCK)[:1] * (len(self.pack) - len(rows))]
        if len(full) != len(self.pack):
            raise ValueError(f"the piles are dealt {len(full)} cards of a pack of {len(self.pack)}")
        return full


_FACES = frozenset(PACK)


@lru_cache(maxsize=1024)
def _veil(cards: Cards) -> Cards:
    return tuple(card if card.face_up else HIDDEN for card in cards)


def _nearest(board: Board, card: Card, takers: list[Pile]) -> Pile:
    """Of piles that refuse a card, the one that the player most likely meant."""
    key: Callable[[Pile], tuple[bool, bool, int]] = lambda pile: (  # noqa: E731
        (board.top(pile.name) or HIDDEN).suit != card.suit,
        pile.mark != card.label[-1],
        len(board.piles[pile.name]),
    )
    return min(takers, key=key)


def _titled(piles: list[Pile]) -> dict[str, Pile]:
    """The piles by name, each with a title that fits into a sentence."""
    titled: dict[str, Pile] = {}
    for pile in piles:
        if pile.name in titled:
            raise ValueError(f"two piles are called {pile.name!r}")
        kin = [other.name for other in piles if other.role is pile.role]
        noun = _NOUNS.get(pile.role, pile.role.value)
        title = f"{noun} {kin.index(pile.name) + 1}" if len(kin) > 1 else f"the {noun}"
        titled[pile.name] = replace(pile, title=pile.title or title)
    return titled
