"""What piles are called in a sentence."""

from kibitz.core.patience.data import Role
from kibitz.core.patience.piles import Discards, Pile
from kibitz.core.text import _

_COUNTABLE = 20
"""Among more piles than this, nobody finds one by its number."""


def titles(piles: list[Pile]) -> dict[str, str]:
    found = {}
    for role in Role:
        kin = [pile for pile in piles if pile.role is role]
        by_place = _rows_and_places(kin) if role is Role.TABLEAU and len(kin) > _COUNTABLE else {}
        for number, pile in enumerate(kin, 1):
            usual = by_place.get(pile.name) or _title(pile, number, alone=len(kin) == 1)
            found[pile.name] = pile.title or usual
    return found


def _rows_and_places(piles: list[Pile]) -> dict[str, str]:
    """Nothing for a single row, or for piles that lie about, as in a ring."""
    rows = sorted({pile.at[1] for pile in piles})
    if not 1 < len(rows) <= len(piles) / 3:
        return {}
    found = {}
    for row, y in enumerate(rows, 1):
        in_row = sorted((pile for pile in piles if pile.at[1] == y), key=lambda pile: pile.at)
        for place, pile in enumerate(in_row, 1):
            found[pile.name] = _("place {place} of row {row}", place=place, row=row)
    return found


def _title(pile: Pile, number: int, *, alone: bool) -> str:
    if isinstance(pile, Discards):
        # Translators: these titles fill {pile} and {piles}, as in "Move the 7♥ to {pile}".
        return _("the discards")
    match pile.role:
        case Role.TABLEAU if pile.fan == "down":
            return _("the column") if alone else _("column {number}", number=number)
        case Role.TABLEAU:
            return _("the pile") if alone else _("pile {number}", number=number)
        case Role.FOUNDATION:
            return _("the foundation") if alone else _("foundation {number}", number=number)
        case Role.CELL:
            return _("the cell") if alone else _("cell {number}", number=number)
        case Role.RESERVE:
            return _("the reserve") if alone else _("reserve {number}", number=number)
        case Role.STOCK:
            return _("the stock") if alone else _("stock {number}", number=number)
        case Role.WASTE:
            return _("the waste") if alone else _("waste {number}", number=number)
