"""The rules of any solitaire, worked out from its piles."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from kibitz.core.cards import HIDDEN, PACK, SIGNS, Card, Cards
from kibitz.core.game import PERSON, Move, Rules, Shuffle, Tally
from kibitz.core.patience import words
from kibitz.core.patience.assembly import completed, dealing_order, flattened
from kibitz.core.patience.board import Board, View
from kibitz.core.patience.conditions import Rule, Test, either, names_card
from kibitz.core.patience.memo import Memo, fitting, joining
from kibitz.core.patience.piles import Action, Forced, Part, Pile, Role, SuitFoundation
from kibitz.core.text import _, ngettext

HOME = "f"
"""In a move, whichever foundation takes the card, where the choice cannot matter."""

_FACES = {str(card): card for card in PACK}

_Taker = tuple[str, str, Test, Memo[Cards, frozenset[Card]], Sequence[str]]
"""A pile's name in moves, its own name, its test, what might fit on it, and the piles over it."""
_Giver = tuple[str, str, Test, Memo[Card, frozenset[Card]]]
"""A pile's name in moves, its own name, its test, and which cards might be lifted together."""


class Transfer(NamedTuple):
    """A legal move of the `size` cards from `start` on."""

    source: str
    start: int
    size: int
    target: str


class Patience(Rules[Board, Board]):
    """A solitaire. An odd game overrides `settle`, `carry`, `may_pull`, `won` or `scores`.

    `order` names the pile that gets each card of the deal; by default they go round in rows.
    With `clear`, the aim is only to empty the tableau.
    `any_card` and `anywhere` are cheats, which set aside the rules for lifting and for placing.
    """

    def __init__(
        self,
        *parts: Part,
        pack: Cards = PACK,
        order: Sequence[str] = (),
        clear: bool = False,
        any_card: bool = False,
        anywhere: bool = False,
    ) -> None:
        flat = flattened(parts)
        self.piles = completed([part for part in flat if isinstance(part, Pile)])
        self.actions = {part.name: part for part in flat if isinstance(part, Action)}
        self._forced = [part for part in flat if isinstance(part, Forced)]
        self.pack, self._clear, self._any_card, self._anywhere = pack, clear, any_card, anywhere
        self.home = self.named(Role.FOUNDATION)
        self._twins = len(set(pack)) < len(pack)
        self._afield = [name for name in self.piles if name not in self.home]
        self._to_clear = self.named(Role.TABLEAU) if clear else self._afield
        self._flips = self.named(*(pile.role for pile in self.piles.values() if pile.down))
        self._always = [part.do for part in self._forced if not part.once]
        takers = [self.piles[name] for name in self.home if self.piles[name].accept]
        alike = len(takers) < 2 or all(isinstance(pile, SuitFoundation) for pile in takers)
        self._spelt = {name: HOME if alike and name in self.home else name for name in self.piles}
        self._targets: dict[str, list[Pile]] = {}
        for name in [*self.home, *self._afield]:
            if self.piles[name].accept:
                self._targets.setdefault(self._spelt[name], []).append(self.piles[name])
        self._builds_home = bool(takers) and not clear
        self._order = dealing_order(list(self.piles.values()), len(pack), order)

    def named(self, *roles: Role) -> list[str]:
        """The names of the piles with one of these roles."""
        return [pile.name for pile in self.piles.values() if pile.role in roles]

    def settle(self, board: Board) -> Board:
        """What happens by itself after the deal and after each move."""
        for do in self._always:
            board = do(board)
        for name in self._flips:
            cards = board.piles[name]
            if cards and not cards[-1].face_up and not self._covered(board, name):
                board = board.put({name: (*cards[:-1], cards[-1].up)})
        return board

    def _covered(self, board: Board, name: str) -> bool:
        """Whether a pile is `under` one that still has cards."""
        return any(map(board.piles.get, self.piles[name].under or ()))

    def may_pull(self, board: Board) -> bool:
        """Whether any face-up card may come out by itself, whatever lies on it."""
        return self._any_card

    def at_home(self, board: Board) -> int:
        """How many cards are on the foundations."""
        return sum([len(board.piles[name]) for name in self.home])

    def won(self, board: Board) -> bool:
        """The docstring of an override is the aim on the rules page."""
        return not any(map(board.piles.get, self._to_clear))

    def scores(self, board: Board) -> Mapping[str, int]:
        """A point for each card at home or, if the aim is to `clear` the tableau, off it."""
        if not self._clear:
            return {"points": self.at_home(board)}
        piles = [self.piles[name] for name in self._to_clear]
        return {"points": sum(p.down + p.up - len(board.piles[p.name]) for p in piles)}

    def start(self, shuffle: Shuffle) -> Board:
        return self.settle(self._laid_out(shuffle))

    def _laid_out(self, shuffle: Shuffle) -> Board:
        """The deal, before any card has moved by itself."""
        dealt: dict[str, list[Card]] = {name: [] for name in self.piles}
        for name, card in zip(self._order, shuffle(self.pack), strict=True):
            pile = self.piles[name]
            if pile.role is Role.STOCK:
                dealt[name].insert(0, card.down)
            else:
                dealt[name].append(card.down if len(dealt[name]) < pile.down else card)
        board = Board({name: tuple(cards) for name, cards in dealt.items()})
        for part in self._forced:
            board = part.do(board) if part.once else board
        return board

    def turn(self, state: Board) -> int | None:
        return None if self.won(state) else PERSON

    def view(self, state: Board, seat: int) -> Board:
        piles, known = {**state.piles}, state.known
        for name in self._afield:
            cards = piles[name]
            if cards and name not in known:
                piles[name] = _veil(cards)
        view = View(piles, state.redeals, state.batch, known)
        view.rules = self
        return view

    def tally(self, state: Board) -> Tally:
        return Tally(self.scores(state), (PERSON,) if self.won(state) else ())

    def cards(self, state: Board) -> Sequence[Card]:
        return [card.up for cards in state.piles.values() for card in cards]

    def moves(self, view: Board) -> Sequence[Move]:
        if self.won(view):
            return []
        moves = [self._notate(view, t.source, t.start, t.target) for t in self.transfers(view)]
        moves += [a.name for a in self.actions.values() if a.ready.test((), a.pile, view)]
        return moves + list(self._turnable(view))

    def refusal(self, view: Board, move: Move) -> str | None:
        if self.won(view):
            return _("The game is over.")
        if action := self.actions.get(move):
            return action.ready.refusal((), action.pile, view)
        if move in self._turnable(view):
            return None
        found = self._read(view, move)
        return found if isinstance(found, str) else None

    def apply(self, state: Board, move: Move, shuffle: Shuffle) -> Board:
        if action := self.actions.get(move):
            return self.settle(action.do(state, shuffle))
        if place := self._turnable(state).get(move):
            name, index = place
            cards = state.piles[name]
            return state.put({name: (*cards[:index], cards[index].up, *cards[index + 1 :])})
        found = self._read(state, move)
        if isinstance(found, str):
            raise ValueError(found)
        return self.carry(state, found)

    def carry(self, board: Board, transfer: Transfer) -> Board:
        """The board after a legal transfer."""
        source, start, size, target = transfer
        cards = board.piles[source]
        left, run = cards[:start] + cards[start + size :], cards[start : start + size]
        return self.settle(board.put({source: left, target: board.piles[target] + run}))

    def _lifts(self, board: Board, name: str) -> list[int]:
        """The indices at which the rules let the cards of a pile be lifted."""
        cards, lift = board.piles[name], self.piles[name].lift
        if not lift:
            return []
        first = len(cards)
        while first and cards[first - 1].face_up:
            first -= 1
        return [n for n in range(first, len(cards)) if lift.test(cards[n:], name, board)]

    def transfers(self, board: Board) -> Iterator[Transfer]:
        """Every legal move of cards from one pile to another, by source and then by target."""
        piles = board.piles
        wants = [
            (key, name, accepts, cards)
            for key, name, accepts, fits, under in self._takers
            if not (under and any(map(piles.get, under))) and (cards := fits[piles[name][-1:]])
        ]
        if self._anywhere or self.may_pull(board):
            yield from self._odd_transfers(board, wants)
            return
        wanted = frozenset().union(*[cards for key, name, accepts, cards in wants])
        for own_key, source, lifts, joins in self._givers:
            held = piles[source]
            first = len(held) - 1
            if first < 0:
                continue
            while first and held[first] in joins[held[first - 1]]:
                first -= 1
            for start in range(first, len(held)):
                card = held[start]
                if card in wanted and lifts(run := held[start:], source, board):
                    # Foundations that share a key are one target, so only the first counts.
                    last_key = None
                    for key, name, accepts, cards in wants:
                        might_fit = card in cards and key != own_key and key != last_key
                        if might_fit and accepts(run, name, board):
                            last_key = key
                            yield Transfer(source, start, len(run), name)

    def _notate(self, board: Board, source: str, index: int, target: str) -> Move:
        """`7H>t3`. With twins in the pack `7H@t2>t3`, or `7H@t2.5>t3` for one under its twin."""
        cards = board.piles[source]
        card = str(cards[index])
        if self._twins:
            card += f"@{source}.{index + 1}" if card in cards[index + 1 :] else f"@{source}"
        return f"{card}>{self._spelt.get(target, target)}"

    def _spell(self, board: Board, step: Transfer | Move) -> Move:
        if isinstance(step, str):
            return step
        return self._notate(board, step.source, step.start, step.target)

    def _read(self, board: Board, move: Move) -> Transfer | str:
        """The transfer that a move stands for, or else why there is none."""
        lifted, card, target = _parsed(move)
        if not (card and target):
            examples = "7H>t3"
            for name in self.actions:
                examples = _("{one}, or {other}", one=examples, other=name)
            return _(
                "{move} is not a move. Write a card and a pile, as in {examples}.",
                move=repr(move),
                examples=examples,
            )
        for source, cards in board.piles.items():  # noqa: B007
            if card in cards:
                index = cards.index(card)
                break
        else:
            return _("The {card} is not face up on the table.", card=card.label)
        if self._twins or lifted != card:
            spellings = {
                self._notate(board, name, index, "").removesuffix(">"): (name, index)
                for name, cards in board.piles.items()
                for index, other in enumerate(cards)
                if other is card
            }
            if lifted not in spellings:
                places = either(list(spellings))
                return _("Say where the {card} is: {places}.", card=card.label, places=places)
            source, index = spellings[lifted]
        runs, takers = self._runs(board, source, index), self._targets.get(target, [])
        found = self._landing(board, source, index, runs, takers)
        return found or self._why_not(board, source, index, target)

    def _lift_refusal(self, board: Board, name: str, index: int) -> str | None:
        """Why the card at `index` cannot be picked up."""
        pile, run = self.piles[name], board.piles[name][index:]
        if self._runs(board, name, index):
            return None
        if not all(card.face_up for card in run):
            return _("A face-down card cannot be moved.")
        trouble = _("The {card} cannot move.", card=run[0].label)
        reason = _refusal(pile.lift, run, name, board, trouble)
        return reason or " ".join([trouble, _("No card leaves {pile}.", pile=pile.title)])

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
        if (won := type(self).won) is not Patience.won:
            aim = " ".join((won.__doc__ or "").split())
        elif self._clear:
            aim = _("Clear the tableau.")
        else:
            aim = ngettext(
                "Move every card to the foundation.",
                "Move every card to the foundations.",
                len(self.home),
            )
        piles, actions = self.piles.values(), self.actions.values()
        return words.explain(aim, piles, actions, self._forced, len(self.pack))

    def _fair(self) -> Self:
        """These rules without cheats."""
        rules = copy.copy(self)
        rules._any_card = rules._anywhere = False
        return rules

    @cached_property
    def _takers(self) -> list[_Taker]:
        return [
            (key, pile.name, pile.accept.test, fitting(pile.accept._facts), pile.under or ())
            for key, piles in self._targets.items()
            for pile in piles
            if pile.accept
        ]

    @cached_property
    def _givers(self) -> list[_Giver]:
        return [
            (self._spelt[pile.name], pile.name, pile.lift.test, joining(pile.lift._facts))
            for pile in self.piles.values()
            if pile.lift
        ]

    def _odd_transfers(
        self, board: Board, wants: Sequence[tuple[str, str, Test, frozenset[Card]]]
    ) -> Iterator[Transfer]:
        for name, cards in board.piles.items():
            for index, card in enumerate(cards):
                fitting_keys = [key for key, target, accepts, fits in wants if card in fits]
                keys = self._targets if self._anywhere else fitting_keys
                runs = self._runs(board, name, index) if keys else []
                for key in dict.fromkeys(keys):
                    if found := self._landing(board, name, index, runs, self._targets[key]):
                        yield found

    def _runs(self, board: Board, name: str, index: int) -> list[Cards]:
        """What can be in hand from this card: the run that it heads or, if pulled, itself."""
        lift, run = self.piles[name].lift, board.piles[name][index:]
        allowed = lift and HIDDEN not in _veil(run) and lift.test(run, name, board)
        runs = [run] if allowed else []
        if self.may_pull(board) and run[0].face_up and (lift or self._any_card):
            runs.append(run[:1])
        return runs

    def _landing(
        self, board: Board, source: str, index: int, runs: list[Cards], takers: list[Pile]
    ) -> Transfer | None:
        if not takers or self._spelt[takers[0].name] == self._spelt[source]:
            return None
        for run in runs:
            for pile in takers:
                if pile.accept and pile.accept.test(run, pile.name, board):
                    return Transfer(source, index, len(run), pile.name)
        if self._anywhere and runs:
            return Transfer(source, index, len(runs[0]), _nearest(board, runs[0][0], takers).name)
        return None

    def _why_not(self, board: Board, source: str, index: int, target: str) -> str:
        card = board.piles[source][index].label
        if target in self.home and HOME in self._targets:
            return _("Write {home} for whichever foundation takes the card.", home=HOME)
        if target not in self._targets:
            return self._no_target(card, target)
        if target == self._spelt[source]:
            return _("The {card} is there already.", card=card)
        if reason := self._lift_refusal(board, source, index):
            return reason
        run = self._runs(board, source, index)[0]
        pile = _nearest(board, run[0], self._targets[target])
        trouble = _("The {card} cannot go there.", card=card)
        return _refusal(pile.accept, run, pile.name, board, trouble) or trouble

    def _no_target(self, card: str, target: str) -> str:
        if target == HOME and (homes := ", ".join(f for f in self.home if f in self._targets)):
            return _("Say which foundation the {card} goes to: {piles}.", card=card, piles=homes)
        if target == HOME and self.home:
            title = self.piles[self.home[0]].title
            return _("The {card} cannot be moved to {pile}.", card=card, pile=title)
        if target in self.piles:
            return _("The {card} cannot go on {pile}.", card=card, pile=self.piles[target].title)
        name, names = repr(target), ", ".join(self._targets)
        return _("No pile is called {name}. Cards can go to {piles}.", name=name, piles=names)

    def _turnable(self, board: Board) -> dict[Move, tuple[str, int]]:
        """The cheat's moves that turn up a buried card."""
        if not self._any_card:
            return {}
        return {
            f"turn {name}.{index + 1}": (name, index)
            for name in self._flips
            for index, card in enumerate(board.piles[name])
            if not card.face_up
        }


@lru_cache(maxsize=4096)
def _parsed(move: Move) -> tuple[str, Card | None, str]:
    """What a move lifts, as written and as a card, and where to."""
    lifted, _arrow, target = move.partition(">")
    return lifted, _FACES.get(lifted.partition("@")[0]), target


@lru_cache(maxsize=1024)
def _veil(cards: Cards) -> Cards:
    return tuple([card if card.face_up else HIDDEN for card in cards])


def _refusal(rule: Rule | None, run: Cards, pile: str, board: Board, trouble: str) -> str | None:
    """The rule's refusal, after `trouble` unless it names the card itself."""
    if not rule or not (reason := rule.refusal(run, pile, board)):
        return None
    return reason if names_card(rule, run, pile, board) else f"{trouble} {reason}"


def _nearest(board: Board, card: Card, takers: list[Pile]) -> Pile:
    """Of piles that refuse a card, the one that the player most likely meant."""

    def distance(pile: Pile) -> tuple[bool, bool, int]:
        top = board.top(pile.name) or HIDDEN
        return top.suit != card.suit, pile.mark != SIGNS.get(card.suit), len(board.piles[pile.name])

    return min(takers, key=distance)
