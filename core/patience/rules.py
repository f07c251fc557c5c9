"""The rules of any solitaire, worked out from its piles."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, Self

from msgspec import structs

from kibitz.core.cards import HIDDEN, PACK, Card, Cards
from kibitz.core.game import PERSON, Move, Rules, Shuffle, Tally
from kibitz.core.patience import notation, short_cuts, words
from kibitz.core.patience.board import Board, Transfer, View, lifted
from kibitz.core.patience.conditions.base import Own, Test
from kibitz.core.patience.conditions.cards import WholePile
from kibitz.core.patience.conditions.elsewhere import ComesFrom, Showing
from kibitz.core.patience.data import Role
from kibitz.core.patience.dealing import Deal, laid_out
from kibitz.core.patience.draft import Draft, Part
from kibitz.core.patience.goals import Clears, clears
from kibitz.core.patience.memo import Memo, fitting, joining
from kibitz.core.patience.notation import HOME
from kibitz.core.patience.piles import Pile, SuitFoundation
from kibitz.core.patience.scoring import Played
from kibitz.core.patience.spec import checked
from kibitz.core.play.running import RunningScores, Scores
from kibitz.core.text import _

_Taker = tuple[str, str, Test, Memo[Cards, frozenset[Card]], Sequence[str]]
"""A pile's name in moves, its own name, its test, what might fit on it, and the piles over it."""
_Giver = tuple[str, str, Test, Memo[Card, frozenset[Card]]]
"""A pile's name in moves, its own name, its test, and which cards might be lifted together."""
_Want = tuple[str, str, Test, frozenset[Card]]
"""A taker, with the cards that might fit on it as it is now."""


class Patience(Rules[Board, Board], RunningScores):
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
        self._any_card, self._anywhere = any_card, anywhere
        draft = Draft(pack=pack, deal=Deal(order=tuple(order)))
        self._adopt(structs.replace(draft, goal=clears(Role.TABLEAU)) if clear else draft, parts)

    def _adopt(self, draft: Draft, parts: Sequence[Part]) -> None:
        self._draft = draft.plus(*parts)
        self._spec = spec = checked(self._draft)
        self.piles, self.actions, self.pack = spec.piles, spec.actions, spec.pack
        self.home = self.named(Role.FOUNDATION)
        self._twins = len(set(spec.pack)) < len(spec.pack)
        self._afield = [name for name in self.piles if name not in self.home]
        self._flips = self.named(*(pile.role for pile in self.piles.values() if pile.down))
        self._pulls = [pile for pile in self.piles.values() if pile.pull or pile.stacked]
        self._always = [part.do for part in spec.forced if not part.once]
        takers = [self.piles[name] for name in self.home if self.piles[name].accept]
        alike = len(takers) < 2 or all(isinstance(pile, SuitFoundation) for pile in takers)
        self._spelt = {name: HOME if alike and name in self.home else name for name in self.piles}
        self._targets: dict[str, list[Pile]] = {}
        for name in [*self.home, *self._afield]:
            if self.piles[name].accept:
                self._targets.setdefault(self._spelt[name], []).append(self.piles[name])
        self._clear = isinstance(spec.goal, Clears)
        self._builds_home = self._draft.builds_home()
        self._supermoves = self._draft.supermoves

    def _varied(self, *parts: Part) -> Self:
        """These rules, with more parts. A subclass keeps its overrides and its own attributes."""
        rules = copy.copy(self)
        for cached in ("_takers", "_givers", "_sees_sources"):
            vars(rules).pop(cached, None)
        rules._adopt(self._draft, parts)
        return rules

    def named(self, *roles: Role) -> list[str]:
        """The names of the piles with one of these roles."""
        return [pile.name for pile in self.piles.values() if pile.role in roles]

    def settle(self, board: Board) -> Board:
        """What happens by itself after the deal and after each move."""
        for do in self._always:
            board = do(board)
        for name in self._flips:
            cards = board.piles[name]
            if cards and not cards[-1].face_up and self._comes_free(board, self.piles[name]):
                board = board.put({name: (*cards[:-1], cards[-1].up)})
        return board

    def _comes_free(self, board: Board, pile: Pile) -> bool:
        """Whether a face-down card at the top of a pile turns over."""
        if pile.turns == "never" or (pile.turns == "last" and len(board.piles[pile.name]) > 1):
            return False
        return not any(map(board.piles.get, pile.under or ()))

    def may_pull(self, board: Board) -> bool:
        """Whether any face-up card may come out by itself, whatever lies on it."""
        return self._any_card

    def at_home(self, board: Board) -> int:
        """How many cards are on the foundations."""
        return sum([len(board.piles[name]) for name in self.home])

    def won(self, board: Board) -> bool:
        """The docstring of an override is the aim on the rules page."""
        return self._spec.goal.won(board)

    def scores(self, board: Board) -> Mapping[str, int]:
        """A point for each card at home or, if the aim is to `clear` the tableau, off it."""
        return {"points": self._spec.goal.points(board)}

    def _scores_at_start(self) -> Scores:
        return {method: running.start for method, running in self._draft.running.items()}

    def _scores_after(
        self, scores: Scores, before: Board, move: Move, after: Board, times: Callable[[Move], int]
    ) -> Scores:
        if not self._draft.running:
            return scores
        for stage in self._stages(before, move, after):
            played = Played(*stage, self.piles, times)
            scores = {
                method: int(running.pay(scores.get(method, running.start), played))
                for method, running in self._draft.running.items()
            }
        return scores

    def _stages(
        self, before: Board, move: Move, after: Board
    ) -> Iterator[tuple[Board, Move, Board]]:
        """A move with its boards; for a supermove, each of those that it stands for."""
        whole = self._read(before, move) if self._supermoves else move
        if isinstance(whole, str) or self._runs(before, whole.source, whole.start):
            yield before, move, after
            return
        for single in short_cuts.line(self, before, whole):
            yield before, self._spell(before, single), (there := self.carry(before, single))
            before = there

    def progress(self, board: Board) -> int | None:
        """A number that grows on the way to a win, for hints and the solver to follow.

        With `None` they judge by the piles, which suits games of building and of clearing.
        """
        kind = type(self)
        if kind.won is not Patience.won and kind.scores is not Patience.scores:
            return self.scores(board).get("points")
        return self._spec.goal.progress(board)

    def start(self, shuffle: Shuffle) -> Board:
        return self.settle(self._laid_out(shuffle))

    def _laid_out(self, shuffle: Shuffle) -> Board:
        """The deal, before any card has moved by itself."""
        board = laid_out(self.piles, self._spec.order, shuffle(self.pack), self._spec.deal)
        for part in self._spec.forced:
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
        view = View(piles, *state[1:])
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
        if start + size < len(cards) and self.piles[source].pull_limit:
            board = board.counted(pulls=board.counter("pulls") + 1)
        beneath = left if target == source else board.piles[target]
        landing = self.piles[target].landing
        if landing == "stays" or not beneath:
            return self.settle(board.put({source: left, target: beneath + run}))
        gone, kept = beneath[-1:], run
        if landing == "pairs":
            gone, kept = gone + run, ()
        discards = {self.home[0]: board.piles[self.home[0]] + gone}
        return self.settle(board.put({source: left, target: beneath[:-1] + kept, **discards}))

    def _lifts(self, board: Board, name: str) -> list[int]:
        """The indices at which the cards of a pile may be lifted."""
        cards, lift = board.piles[name], self.piles[name].lift
        if not lift:
            return []
        first = len(cards)
        while first and cards[first - 1].face_up:
            first -= 1
        lifts = [n for n in range(first, len(cards)) if lift.test(cards[n:], name, board)]
        heads = short_cuts.heads(self, board, name) if self._supermoves else []
        return sorted(lifts + [n for n in heads if short_cuts.has_room(self, board, name, n)])

    def transfers(self, board: Board) -> Iterator[Transfer]:
        """Every legal move of cards from one pile to another. Supermoves come last."""
        plain = self._plain_transfers(board)
        return chain(plain, short_cuts.transfers(self, board)) if self._supermoves else plain

    def _plain_transfers(self, board: Board) -> Iterator[Transfer]:
        """By source and then by target."""
        piles = board.piles
        wants = [
            (key, name, accepts, cards)
            for key, name, accepts, fits, under in self._takers
            if not (under and any(map(piles.get, under))) and (cards := fits[piles[name][-1:]])
        ]
        if self._anywhere or self.may_pull(board) or self._has_pulls(board):
            yield from self._odd_transfers(board, wants)
            return
        sees_sources = self._sees_sources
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
                    run = lifted(run, source) if sees_sources else run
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
        return notation.read(self, board, move)

    def deal_form(self) -> Mapping[str, Any]:
        starters = [card for pile in self.piles.values() for card in pile.start]
        is_searched = any(isinstance(card, int) or card in self.pack for card in starters)
        if is_searched or self._spec.deal.arrange or self._spec.deal.home:
            # Where a card goes depends on the cards, so no place in the pack belongs to a pile.
            return super().deal_form()
        form: dict[str, Any] = {}
        for role in Role:
            piles = [
                [place for place, taker in enumerate(self._spec.order) if taker == name]
                for name in self.named(role)
            ]
            if any(piles):
                form[role.value] = piles if len(piles) > 1 else piles[0]
        return form

    def explain(self) -> str:
        won = type(self).won
        own_aim = None if won is Patience.won else " ".join((won.__doc__ or "").split())
        aim = self._spec.goal.text if own_aim is None else own_aim
        return words.explain(self._spec, aim, supermoves=bool(self._supermoves))

    def _card_by_card(self) -> Self:
        """These rules without supermoves, which reach no position that plain moves do not."""
        if not self._supermoves:
            return self
        rules = copy.copy(self)
        rules._supermoves = None
        return rules

    def _fair(self) -> Self:
        """These rules as a search plays them: card by card, and without cheats."""
        rules = copy.copy(self._card_by_card())
        rules._any_card = rules._anywhere = False
        return rules

    @cached_property
    def _takers(self) -> list[_Taker]:
        return [
            (key, pile.name, pile.accept.test, fitting(pile.accept._data), pile.under or ())
            for key, piles in self._targets.items()
            for pile in piles
            if pile.accept
        ]

    @cached_property
    def _givers(self) -> list[_Giver]:
        return [
            (self._spelt[pile.name], pile.name, pile.lift.test, joining(pile.lift._data))
            for pile in self.piles.values()
            if pile.lift
        ]

    @cached_property
    def _sees_sources(self) -> bool:
        """Telling rules where cards come from takes time, so it is done only if one may ask."""
        asking = ComesFrom | Showing | WholePile | Own
        return any(isinstance(data, asking) for data in self._spec.data)

    def _has_pulls(self, board: Board) -> bool:
        return any(
            pile.stacked or self._is_pulled(board, pile, index)
            for pile in self._pulls
            for index in range(len(board.piles[pile.name]) - 1)
        )

    def _is_pulled(self, board: Board, pile: Pile, index: int) -> bool:
        """Whether the card at `index` may come out by itself."""
        card = board.piles[pile.name][index]
        if not card.face_up:
            return False
        if self.may_pull(board) and (pile.lift or self._any_card):
            return True
        is_spent = pile.pull_limit is not None and board.counter("pulls") >= pile.pull_limit
        return bool(pile.pull and not is_spent and pile.pull.test((card,), pile.name, board))

    def _odd_transfers(self, board: Board, wants: Sequence[_Want]) -> Iterator[Transfer]:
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
        pile, run = self.piles[name], board.piles[name][index:]
        allowed = pile.lift and HIDDEN not in _veil(run) and pile.lift.test(run, name, board)
        runs = [run] if allowed else []
        if self._is_pulled(board, pile, index):
            runs.append(run[:1])
        return [lifted(run, name) for run in runs]

    def _landing(
        self, board: Board, source: str, index: int, runs: list[Cards], takers: list[Pile]
    ) -> Transfer | None:
        if not takers:
            return None
        if self._spelt[takers[0].name] == self._spelt[source]:
            runs = self._onto_own_pile(board, source, index, runs)
        for run in runs:
            for pile in takers:
                if pile.accept and pile.accept.test(run, pile.name, board):
                    return Transfer(source, index, len(run), pile.name)
        if self._anywhere and runs:
            nearest = notation.nearest(board, runs[0][0], takers)
            return Transfer(source, index, len(runs[0]), nearest.name)
        return None

    def _onto_own_pile(self, board: Board, name: str, index: int, runs: list[Cards]) -> list[Cards]:
        """A buried card that comes out may go back on top, unless a cheat brought it out."""
        cards = board.piles[name]
        if self._any_card or self._anywhere or name in self.home or index + 1 == len(cards):
            return []
        if self.piles[name].stacked and index + 2 == len(cards) and cards[index].face_up:
            return [lifted(cards[index:-1], name)]
        return [run for run in runs if len(run) == 1]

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


@lru_cache(maxsize=1024)
def _veil(cards: Cards) -> Cards:
    return tuple([card if card.face_up else HIDDEN for card in cards])
