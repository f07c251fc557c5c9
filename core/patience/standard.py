"""The standard notation of games with cells: `83`, `2a`, `ah`, and fc-solve's `83v2`.

It names two piles and no card, so it has a meaning only on a board.
"""

from kibitz.core.errors import Refused
from kibitz.core.game import Move
from kibitz.core.patience.board import Board
from kibitz.core.patience.data import Role
from kibitz.core.patience.memo import fitting
from kibitz.core.patience.rules import Patience
from kibitz.core.text import _, ngettext

_CELLS = "abcdefg"


def readings(rules: Patience, board: Board, word: str) -> list[Move]:
    """The legal moves that a word could mean, the longest run first. Raises `Refused` if none.

    There are several only where a run could go to an empty column in whole or in part.
    """
    if word[0] == "h":
        raise Refused(_("A move cannot start from h, which is the foundations."))
    source = _pile(rules, word[0])
    targets = rules.home if word[1] == "h" else [_pile(rules, word[1])]
    size = int(word[3:], 16) if word[2:] else None
    transfers = [
        transfer
        for transfer in rules.transfers(board)
        if transfer.source == source
        and transfer.target in targets
        and size in (None, transfer.size)
    ]
    if not transfers:
        raise Refused(_why_not(rules, board, source, targets, size))
    transfers.sort(key=lambda transfer: -transfer.size)
    return [rules._spell(board, transfer) for transfer in transfers]


def _pile(rules: Patience, sign: str) -> str:
    if sign.isdigit():
        columns = rules.named(Role.TABLEAU)
        if not 1 <= int(sign) <= len(columns):
            none = _(
                "There is no column {sign}. They are 1 to {last}.", sign=sign, last=len(columns)
            )
            raise Refused(none)
        return columns[int(sign) - 1]
    cells = dict(zip(_CELLS, rules.named(Role.CELL), strict=False))
    if sign not in cells:
        none = _("There is no cell {sign}. They are a to {last}, and h is home.")
        raise Refused(none.format(sign=sign, last=max(cells)))
    return cells[sign]


def _why_not(
    rules: Patience, board: Board, source: str, targets: list[str], size: int | None
) -> str:
    """The game's own refusal, for the card that the player most likely meant."""
    cards, title = board.piles[source], rules.piles[source].title
    if not cards:
        return _("There is no card in {pile}.", pile=title)
    if size and size > len(cards):
        return ngettext(
            "There is only {count} card in {pile}.",
            "There are only {count} cards in {pile}.",
            len(cards),
            pile=title,
        )
    index = len(cards) - (size or 1)
    target = rules.piles[targets[0]] if targets else rules.piles[source]
    if not size and target.role is Role.TABLEAU and target.accept and board.piles[target.name]:
        fits = fitting(target.accept._data)[board.piles[target.name][-1:]]
        index = next((n for n in rules._lifts(board, source) if cards[n] in fits), index)
    move = rules._notate(board, source, index, target.name)
    return rules.refusal(board, move) or _("The {card} cannot go there.", card=cards[index].label)
