"""Reads a move such as `7H>t3`, and says why it is refused if it is."""

from functools import lru_cache
from typing import Protocol

from kibitz.core.cards import HIDDEN, SIGNS, Card, Cards
from kibitz.core.game import Move
from kibitz.core.patience import short_cuts
from kibitz.core.patience.board import Board, Transfer, lifted
from kibitz.core.patience.conditions.base import Rule
from kibitz.core.patience.data import Role, either
from kibitz.core.patience.memo import EVERY_CARD
from kibitz.core.patience.piles import Action, Pile
from kibitz.core.text import _

HOME = "f"
"""In a move, whichever foundation takes the card, where the choice cannot matter."""

_FACES = {str(card): card for card in EVERY_CARD}


class _Rules(short_cuts.Rules, Protocol):
    """What reading asks of a `Patience`."""

    actions: dict[str, Action]
    home: list[str]
    _twins: bool
    _supermoves: bool | None
    _spelt: dict[str, str]
    _targets: dict[str, list[Pile]]

    def _notate(self, board: Board, source: str, index: int, target: str) -> Move: ...
    def _onto_own_pile(
        self, board: Board, name: str, index: int, runs: list[Cards]
    ) -> list[Cards]: ...
    def _landing(
        self, board: Board, source: str, index: int, runs: list[Cards], takers: list[Pile]
    ) -> Transfer | None: ...


def read(rules: _Rules, board: Board, move: Move) -> Transfer | str:
    """The transfer that a move stands for, or else why there is none."""
    written, card, target = _parsed(move)
    if not (card and target):
        examples = "7H>t3"
        for name in rules.actions:
            examples = _("{one}, or {other}", one=examples, other=name)
        text = _("{move} is not a move. Write a card and a pile, as in {examples}.")
        return text.format(move=repr(move), examples=examples)
    source = next((name for name, cards in board.piles.items() if card in cards), None)
    if source is None:
        return _("The {card} is not face up on the table.", card=card.label)
    index = board.piles[source].index(card)
    if rules._twins or written != card:
        spellings = {
            rules._notate(board, name, index, "").removesuffix(">"): (name, index)
            for name, cards in board.piles.items()
            for index, other in enumerate(cards)
            if other is card
        }
        if written not in spellings:
            places = either(list(spellings))
            return _("Say where the {card} is: {places}.", card=card.label, places=places)
        source, index = spellings[written]
    runs, takers = rules._runs(board, source, index), rules._targets.get(target, [])
    if found := rules._landing(board, source, index, runs, takers):
        return found
    is_supermove = rules._supermoves and index in short_cuts.heads(rules, board, source)
    if is_supermove and takers and target != source:
        return _supermove(rules, board, source, index, takers)
    return _why_not(rules, board, source, index, target)


def _supermove(
    rules: _Rules, board: Board, source: str, index: int, takers: list[Pile]
) -> Transfer | str:
    run = lifted(board.piles[source][index:], source)
    pile = nearest(board, run[0], takers)
    if short_cuts.line(rules, board, whole := Transfer(source, index, len(run), pile.name)):
        return whole
    trouble = _("The {card} cannot go there.", card=run[0].label)
    reason = _refusal(pile.accept, run, pile.name, board, trouble)
    return reason or (_too_few_spaces(run) if pile.role is Role.TABLEAU else trouble)


def _too_few_spaces(run: Cards) -> str:
    return _("There are too few spaces to move the {card} with its run.", card=run[0].label)


def lift_refusal(rules: _Rules, board: Board, name: str, index: int) -> str | None:
    """Why the card at `index` cannot be picked up."""
    pile, run = rules.piles[name], board.piles[name][index:]
    if rules._runs(board, name, index):
        return None
    if not run[0].face_up:
        return _("A face-down card cannot be moved.")
    if not all(card.face_up for card in run):
        return _("The {card} lies under a face-down card.", card=run[0].label)
    is_head = rules._supermoves is not None and index in short_cuts.heads(rules, board, name)
    if is_head and rules._supermoves:
        return None if short_cuts.has_room(rules, board, name, index) else _too_few_spaces(run)
    trouble = _("The {card} cannot move.", card=run[0].label)
    reason = _refusal(pile.lift, run, name, board, trouble)
    if reason and is_head and any(short_cuts.transfers_of(rules, board, name, index)):
        remedy = _("The option “{option}” would allow it.", option=short_cuts.TITLE)
        return f"{reason} {remedy}"
    return reason or " ".join([trouble, _("No card leaves {pile}.", pile=pile.title)])


def nearest(board: Board, card: Card, takers: list[Pile]) -> Pile:
    """Of piles that refuse a card, the one that the player most likely meant."""

    def distance(pile: Pile) -> tuple[bool, bool, int]:
        top = board.top(pile.name) or HIDDEN
        is_marked = pile.mark[-1:] == SIGNS.get(card.suit)
        return top.suit != card.suit, not is_marked, len(board.piles[pile.name])

    return min(takers, key=distance)


@lru_cache(maxsize=4096)
def _parsed(move: Move) -> tuple[str, Card | None, str]:
    """What a move lifts, as written and as a card, and where to."""
    written, _arrow, target = move.partition(">")
    return written, _FACES.get(written.partition("@")[0]), target


def _why_not(rules: _Rules, board: Board, source: str, index: int, target: str) -> str:
    card, runs = board.piles[source][index].label, rules._runs(board, source, index)
    if target in rules.home and HOME in rules._targets:
        return _("Write {home} for whichever foundation takes the card.", home=HOME)
    if target not in rules._targets:
        return _no_target(rules, card, target)
    if target == rules._spelt[source]:
        runs = rules._onto_own_pile(board, source, index, runs)
        if not runs:
            return _("The {card} is there already.", card=card)
    elif reason := lift_refusal(rules, board, source, index):
        return reason
    pile = nearest(board, runs[0][0], rules._targets[target])
    trouble = _("The {card} cannot go there.", card=card)
    return _refusal(pile.accept, runs[0], pile.name, board, trouble) or trouble


def _no_target(rules: _Rules, card: str, target: str) -> str:
    homes = ", ".join(name for name in rules.home if name in rules._targets)
    if target == HOME and homes:
        return _("Say which foundation the {card} goes to: {piles}.", card=card, piles=homes)
    if target == HOME and rules.home:
        title = rules.piles[rules.home[0]].title
        return _("The {card} cannot be moved to {pile}.", card=card, pile=title)
    if target in rules.piles:
        return _("The {card} cannot go on {pile}.", card=card, pile=rules.piles[target].title)
    name, names = repr(target), ", ".join(rules._targets)
    return _("No pile is called {name}. Cards can go to {piles}.", name=name, piles=names)


def _refusal(rule: Rule | None, run: Cards, pile: str, board: Board, trouble: str) -> str | None:
    """The rule's refusal, after `trouble` unless it names a card itself."""
    if not rule or not (reason := rule.refusal(run, pile, board)):
        return None
    return reason if rule._data.names_card(run, pile, board) else f"{trouble} {reason}"
