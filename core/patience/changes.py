"""Parts that alter a game: how a variant or an option states its difference."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

from msgspec import structs

from kibitz.core.cards import JOKERS, PACK, RANKS, SUITS, Card, Cards
from kibitz.core.patience.conditions.base import Rule, demand
from kibitz.core.patience.conditions.cards import no_spaces
from kibitz.core.patience.data import Piles, Role, Selector, where
from kibitz.core.patience.dealing import Deal, Pattern
from kibitz.core.patience.draft import Change, Draft, Group
from kibitz.core.patience.goals import Home, clears
from kibitz.core.patience.groups import discards
from kibitz.core.patience.piles import ANYWHERE, Action, Piece, Pile
from kibitz.core.patience.table import Table, is_meant
from kibitz.core.scene import Point

_PILE_FIELDS = {field.name for field in fields(Pile)} - {"name"}


def change(piles: Piles, **values: Any) -> Change:
    """Gives a group such as `"t"` or `"stock"` other arguments, or some piles other fields."""
    wanted = where(piles).wanted

    def is_remade(part: object) -> bool:
        is_named = isinstance(part, Group) and (part.name,) == wanted
        return is_named and isinstance(part, Group) and set(values) <= set(part.call.parameters)

    def apply(draft: Draft) -> Draft:
        if any(map(is_remade, draft.parts)):
            parts = [
                part.call.again(**values) if isinstance(part, Group) and is_remade(part) else part
                for part in draft.parts
            ]
            # An order that names each card's pile does not outlive a change of the piles.
            keeps_order = not values.keys() & {"places", "down", "up", "turned", "filled", "base"}
            deal = draft.deal if keeps_order else structs.replace(draft.deal, order=())
            return structs.replace(draft, parts=tuple(parts), deal=deal)
        if unknown := values.keys() - _PILE_FIELDS:
            raise ValueError(f"{piles} has no `{min(unknown)}` to change")
        return _edited(draft, wanted, lambda pile: replace(pile, **values))

    return Change(apply)


def also(piles: Piles, *, lift: Rule | None = None, accept: Rule | None = None) -> Change:
    """Adds to the rules that some piles have."""

    def stricter(pile: Pile) -> Pile:
        if lift and pile.lift:
            pile = replace(pile, lift=pile.lift & lift)
        return replace(pile, accept=pile.accept & accept) if accept and pile.accept else pile

    return Change(lambda draft: _edited(draft, where(piles).wanted, stricter))


def _edited(draft: Draft, wanted: tuple[Selector, ...], edit: Callable[[Pile], Pile]) -> Draft:
    def edit_all(piles: list[Pile]) -> list[Pile]:
        names = Table(piles).select(wanted)
        return [edit(pile) if pile.name in names else pile for pile in piles]

    return structs.replace(draft, edits=(*draft.edits, edit_all))


def without(*parts: str | Piece) -> Change:
    """Takes away groups, piles or moves by name, or any part that is given as it was declared."""
    names = [part for part in parts if isinstance(part, str)]

    def is_gone(part: Piece | Group) -> bool:
        match part:
            case Group():
                return part.name in names
            case Pile() if is_meant(part, names):
                return True
            case Action() if part.name in names or part.pile in names:
                return True
        return part in parts

    def apply(draft: Draft) -> Draft:
        kept = tuple(part for part in draft.parts if not is_gone(part))
        if len(draft.parts) - len(kept) < len(parts):
            raise ValueError(
                f"the game has no {' or no '.join(names) or 'such part'} to go without"
            )
        return structs.replace(draft, parts=kept)

    return Change(apply)


def pairs(
    rule: Rule,
    *,
    alone: Rule | None = None,
    among: Piles = (Role.TABLEAU, Role.RESERVE, Role.WASTE),
    at: Point = ANYWHERE,
) -> Change:
    """Two free cards that meet a rule go to the discards, `f1`, as does one that may go `alone`.

    Unless the game has another aim, it is to discard every card.
    """
    demand(rule, "What makes a pair")
    accept = rule & no_spaces.saying("")
    wanted = where(among).wanted

    def apply(draft: Draft) -> Draft:
        draft = _edited(draft, wanted, lambda pile: replace(pile, accept=accept, landing="pairs"))
        goal = clears() if isinstance(draft.goal, Home) else draft.goal
        return draft.plus(discards(at, accept=alone), goal)

    return Change(apply)


def packs(count: int = 1, *, suits: str = SUITS, ranks: str = RANKS, jokers: int = 0) -> Change:
    """So many packs, each with only some suits or ranks, and then so many jokers."""
    if strange := (set(suits) - set(SUITS)) | (set(ranks) - set(RANKS)):
        raise ValueError(f"suits are {SUITS} and ranks are {RANKS}; there is no {min(strange)}")
    kept = [card for card in PACK if RANKS[card.rank - 1] in ranks]
    cards = tuple(card for card in kept for suit in suits if card.suit == suit)
    pack = cards * count + (JOKERS * jokers)[:jokers]
    return Change(lambda draft: structs.replace(draft, pack=pack))


def dealt(
    *turns: Piles | Pattern,
    order: Iterable[str] = (),
    arrange: Callable[[Cards], Sequence[Card]] | None = None,
    home: bool = False,
) -> Change:
    """The groups in the order that they are dealt; a pattern stands for the tableau.

    `order` names each card's pile instead. `arrange` reorders the shuffled pack first.
    With `home`, a card that can go to a foundation goes there as it is dealt.
    """
    deal = Deal(turns, tuple(order), arrange, home)
    return Change(lambda draft: structs.replace(draft, deal=deal))
