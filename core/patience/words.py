"""A solitaire's rules page, and the names of its piles, from its declarations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kibitz.core.cards import SIGNS, Cards
from kibitz.core.patience.conditions import one_card
from kibitz.core.patience.piles import Pile, Role

if TYPE_CHECKING:
    from kibitz.core.patience.rules import Patience


def title(pile: Pile, piles: Sequence[Pile]) -> str:
    """What a pile is called in a sentence."""
    kin = [other.name for other in piles if other.role is pile.role]
    return f"{_noun(pile)} {kin.index(pile.name) + 1}" if len(kin) > 1 else f"the {_noun(pile)}"


def naming(run: Cards, trouble: str, reason: str) -> str:
    """A refusal that names a card, even if the rule's own sentence does not."""
    if any(sign in reason for sign in SIGNS.values()):
        return reason
    return f"The {run[0].label} {trouble}. {reason}".strip()


def explain(rules: Patience) -> str:
    home = "foundation" + "s" * (len(rules.home) > 1)
    aim = "Clear the tableau" if rules._clear else f"Move every card to the {home}"
    if (won := type(rules).won).__qualname__ != "Patience.won":
        aim = " ".join((won.__doc__ or "").split()).rstrip(".")
    lines = [f"- **Aim.** {aim}."] if aim else []
    for role in Role:
        piles = [rules.piles[name] for name in rules.named(role)]
        texts = _texts(rules, piles) if piles else ()
        said = dict.fromkeys(s.strip(". ") for text in texts for s in text.split(". ") if s)
        if said:
            heading = home if role is Role.FOUNDATION else role.value
            lines.append(f"- **{heading.capitalize()}.** {'. '.join(said)}.")
    loose = [action for action in rules.actions.values() if not action.pile]
    lines += [f"- **{action.name.capitalize()}.** {action.text}." for action in loose]
    if rules._forced:
        lines.append(f"- **By itself.** {' '.join(part.text for part in rules._forced)}")
    return "\n".join(lines)


def _noun(pile: Pile) -> str:
    if pile.role is Role.TABLEAU:
        return "column" if pile.fan == "down" else "pile"
    return str(pile.role.value).removesuffix("s")


def _texts(rules: Patience, piles: list[Pile]) -> Iterator[str]:
    role, names = piles[0].role, [pile.name for pile in piles]
    if role is Role.STOCK:
        if left := len(rules.pack) - sum(pile.down + pile.up for pile in rules.piles.values()):
            yield f"It starts with {_cards(left)}"
    elif dealt := _dealt(piles):
        yield dealt
    yield from (pile.lift.text for pile in piles if pile.lift and role is Role.TABLEAU)
    yield from (pile.accept.text for pile in piles if pile.accept)
    for lift in (pile.lift for pile in piles if pile.lift and role is not Role.TABLEAU):
        top_only = lift is one_card and role in (Role.WASTE, Role.RESERVE)
        yield "Its top card may be played" if top_only else lift.text
    if any(pile.down for pile in piles):
        yield "A face-down card turns over when it comes free"
    if role is not Role.STOCK and not any(pile.lift for pile in piles):
        yield "Cards stay here"
    elif role is Role.FOUNDATION:
        yield "A card may come back into play"
    elif role is Role.TABLEAU and not any(pile.accept for pile in piles):
        yield "No card can be moved here"
    yield from (action.text for action in rules.actions.values() if action.pile in names)


def _dealt(piles: list[Pile]) -> str:
    sizes, down = [pile.down + pile.up for pile in piles], sum(pile.down for pile in piles)
    hidden = f", {down} of them face down" if down else ", all face up" * (sum(sizes) > 1)
    many = f"{len(piles)} {_noun(piles[0])}s"
    if len(piles) == 1:
        return f"It starts with {_cards(sizes[0])}{hidden}" if any(sizes) else ""
    if not any(sizes):
        return "" if piles[0].role is Role.WASTE else f"There are {len(piles)}"
    if piles[0].role is Role.FOUNDATION:
        return f"There are {len(piles)}, and the deal starts {sum(map(bool, sizes))} of them"
    if set(sizes) == {1} and piles[0].under is None and not down:
        return f"The {many} start with one card each"
    if piles[0].under is not None:
        return f"It is dealt {_cards(sum(sizes))}{hidden}"
    return f"The {many} are dealt {_cards(sum(sizes))}{hidden}"


def _cards(count: int) -> str:
    return "one card" if count == 1 else f"{count} cards"
