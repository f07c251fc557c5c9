"""A solitaire's rules page, and the names of its piles, from its declarations."""

from collections.abc import Collection, Iterator

from kibitz.core.patience.conditions import one_card, sentences
from kibitz.core.patience.piles import Action, Forced, Pile, Role
from kibitz.core.text import _, ngettext


def title(pile: Pile, piles: list[Pile]) -> str:
    """What a pile is called in a sentence."""
    kin = [other.name for other in piles if other.role is pile.role]
    alone, number = len(kin) == 1, kin.index(pile.name) + 1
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


def button(action: Action) -> str:
    """A move's name is notation, and so the same in every language."""
    return action.name.capitalize()


def explain(
    aim: str, piles: Collection[Pile], actions: Collection[Action], forced: list[Forced], pack: int
) -> str:
    """Markdown, with a line for each kind of pile. `pack` counts the cards."""
    homes = sum(pile.role is Role.FOUNDATION for pile in piles)
    headings = {
        Role.TABLEAU: _("Tableau."),
        Role.FOUNDATION: ngettext("Foundation.", "Foundations.", homes),
        Role.CELL: _("Cells."),
        Role.RESERVE: _("Reserve."),
        Role.STOCK: _("Stock."),
        Role.WASTE: _("Waste."),
    }
    undealt = pack - sum(pile.down + pile.up for pile in piles)
    sections = [(_("Aim."), [aim])]
    for role, heading in headings.items():
        if kin := [pile for pile in piles if pile.role is role]:
            moves = [a.text for a in actions if any(a.pile == pile.name for pile in kin)]
            sections.append((heading, [_dealt(kin, undealt), *_rules(kin), *moves]))
    sections += [(_stopped(button(a)), [a.text]) for a in actions if not a.pile]
    sections.append((_("By itself."), [part.text for part in forced]))
    lines = []
    for heading, texts in sections:
        if once_each := dict.fromkeys(_stopped(text) for text in texts if text):
            lines.append(f"- **{heading}** {' '.join(once_each)}")
    return "\n".join(lines)


def _stopped(text: str) -> str:
    """An action's text has no full stop, and a plugin's sentence may lack one."""
    text = text.strip()
    return text if text.endswith((".", "!", "?", "。")) else _("{sentence}.", sentence=text)


def _rules(piles: list[Pile]) -> Iterator[str]:
    role = piles[0].role
    lifts = [pile.lift for pile in piles if pile.lift]
    accepts = [pile.accept for pile in piles if pile.accept]
    for rule in lifts + accepts if role is Role.TABLEAU else accepts:
        yield from sentences(rule)
    for lift in lifts if role is not Role.TABLEAU else ():
        top_only = lift is one_card and role in (Role.WASTE, Role.RESERVE)
        yield from [_("Its top card may be played.")] if top_only else sentences(lift)
    if any(pile.down for pile in piles):
        yield _("A face-down card turns over when it comes free.")
    if role is not Role.STOCK and not lifts:
        yield _("Cards stay here.")
    elif role is Role.FOUNDATION:
        yield _("A card may come back into play.")
    elif role is Role.TABLEAU and not accepts:
        yield _("No card can be moved here.")


def _dealt(piles: list[Pile], undealt: int) -> str:
    first, count = piles[0], len(piles)
    sizes, down = [pile.down + pile.up for pile in piles], sum(pile.down for pile in piles)
    if first.role is Role.STOCK:
        cards = ngettext("one card", "{count} cards", undealt)
        return _("It starts with {cards}.", cards=cards) if undealt else ""
    if not any(sizes):
        silent = count == 1 or first.role is Role.WASTE
        return "" if silent else ngettext("There is {count}.", "There are {count}.", count)
    cards = ngettext("one card", "{count} cards, all face up", sum(sizes))
    if down and sum(sizes) == 1:
        cards = _("one card, face down")
    elif down:
        cards = _("{all} cards, {down} of them face down", all=sum(sizes), down=down)
    if count == 1:
        return _("It starts with {cards}.", cards=cards)
    if first.role is Role.FOUNDATION:
        begun = count - sizes.count(0)
        return _("There are {all}, and the deal starts {begun} of them.", all=count, begun=begun)
    if first.under is not None:
        return _("It is dealt {cards}.", cards=cards)
    if set(sizes) == {1} and not down:
        return _("The {piles} start with one card each.", piles=_counted(first, count))
    return _("The {piles} are dealt {cards}.", piles=_counted(first, count), cards=cards)


def _counted(pile: Pile, count: int) -> str:
    if pile.role is Role.TABLEAU and pile.fan == "down":
        return ngettext("{count} column", "{count} columns", count)
    others = {
        Role.CELL: ngettext("{count} cell", "{count} cells", count),
        Role.RESERVE: ngettext("{count} reserve", "{count} reserves", count),
        Role.WASTE: ngettext("{count} waste", "{count} wastes", count),
    }
    return others.get(pile.role) or ngettext("{count} pile", "{count} piles", count)
