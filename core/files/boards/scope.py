"""Which solitaires a board can describe. For any other, it would be read wrongly or not at all."""

from kibitz.core.cards import PACK
from kibitz.core.patience.conditions.cards import Builds, InOrder
from kibitz.core.patience.conditions.elsewhere import Counted, RankIn, StartsLike
from kibitz.core.patience.conditions.orders import SAME_SUIT, UP
from kibitz.core.patience.data import Data, Role
from kibitz.core.patience.effects import CollectSuits
from kibitz.core.patience.goals import Aim, Sorts
from kibitz.core.patience.piles import Discards, Pile, SuitFoundation
from kibitz.core.patience.rules import Patience


def heap(rules: Patience) -> str | None:
    """In a game of clearing the tableau, the pile on which cards leave play."""
    return next(iter(_heaps(rules)), None)


def has_boards(rules: Patience) -> bool:
    """A board gives only the top of each foundation, and says little of what is face down."""
    piles, spec = rules.piles.values(), rules._spec
    if not rules.named(Role.TABLEAU) or isinstance(spec.goal, Aim | Sorts):
        return False
    if any(pile.turns != "top" for pile in piles) or any(map(_needs_history, spec.data)):
        return False
    if heaps := _heaps(rules):
        return len(heaps) == 1 and set(spec.pack) <= set(PACK)
    homes = [pile for pile in piles if pile.role is Role.FOUNDATION]
    return sum(pile.up for pile in homes) <= 1 and all(map(_goes_up_by_suit, homes))


def _heaps(rules: Patience) -> list[str]:
    others = [pile for pile in rules.piles.values() if pile.role is not Role.TABLEAU]
    heaps = [p.name for p in others if isinstance(p, Discards) or (p.accept and not p.lift)]
    return heaps if rules._clear else []


def _needs_history(data: Data) -> bool:
    match data:
        case StartsLike():
            return data.models.wanted == (Role.FOUNDATION,)
        case CollectSuits():
            return data.wrap
    return isinstance(data, Counted | InOrder | RankIn)


def _goes_up_by_suit(pile: Pile) -> bool:
    if not pile.accept:
        return not pile.start
    orders = [data.order for data in pile.accept._data.within() if isinstance(data, Builds)]
    is_usual = isinstance(pile, SuitFoundation) or not pile.start
    return is_usual and all((one.steps, one.match) == (UP, SAME_SUIT) for one in orders)
