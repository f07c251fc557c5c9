"""A solitaire's rules page, from its declarations."""

from collections.abc import Iterator

from kibitz.core.cards import Card
from kibitz.core.patience.conditions.cards import one_card
from kibitz.core.patience.conditions.orders import any_card
from kibitz.core.patience.data import Role
from kibitz.core.patience.piles import Action, Discards, Pile, StockAction
from kibitz.core.patience.spec import Spec
from kibitz.core.text import _, ngettext


def button(action: Action) -> str:
    return action.title or action.name.capitalize()


def explain(spec: Spec, aim: str, *, supermoves: bool = False) -> str:
    """Markdown, with a line for each kind of pile."""
    piles, actions = list(spec.piles.values()), spec.actions.values()
    homes = [pile for pile in piles if pile.role is Role.FOUNDATION]
    headings = {
        Role.TABLEAU: _("Tableau."),
        Role.FOUNDATION: _("Foundation.") if len(homes) == 1 else _("Foundations."),
        Role.CELL: _("Cells."),
        Role.RESERVE: _("Reserve."),
        Role.STOCK: _("Stock."),
        Role.WASTE: _("Waste."),
    }
    if all(isinstance(pile, Discards) for pile in homes):
        headings[Role.FOUNDATION] = _("Discards.")
    sections = [(_("Aim."), [aim]), (_("Pairs."), _pairing(piles))]
    for role, heading in headings.items():
        if kin := [pile for pile in piles if pile.role is role]:
            names = [pile.name for pile in kin]
            moves = [text for a in actions if a.pile in names for text in _instruction(a)]
            shared, apart = _shared_and_apart(kin)
            sections += [(heading, [_dealt(kin, spec), *shared, *moves]), *apart]
    if supermoves:
        at_once = _("A run moves at once if spaces could carry it there card by card.")
        sections.append((_("Short cut."), [at_once]))
    sections += [(_stopped(button(a)), [a.text]) for a in actions if not a.pile]
    sent_home = _("A card that can go to a foundation goes there as it is dealt.")
    unasked = [sent_home] * spec.deal.home + [part.text for part in spec.forced]
    sections.append((_("By itself."), unasked))
    lines = []
    for heading, texts in sections:
        if once_each := dict.fromkeys(_stopped(text) for text in texts if text):
            lines.append(f"- **{heading}** {' '.join(once_each)}")
    return "\n".join(lines)


def _instruction(action: Action) -> list[str]:
    limits = action.limits if isinstance(action, StockAction) else {}
    return [action.text, limits.get(action.text, "")]


def _pairing(piles: list[Pile]) -> list[str]:
    rules = [pile.accept for pile in piles if pile.accept and pile.landing == "pairs"]
    if not rules:
        return []
    how = _("Move a free card onto its partner, and both are discarded.")
    sentences = [sentence for rule in rules for sentence in rule._data.sentences()]
    evident = [text for pile in piles for text in _evident(pile)]
    return [how, *(sentence for sentence in sentences if sentence not in evident)]


def _shared_and_apart(kin: list[Pile]) -> tuple[list[str], list[tuple[str, list[str]]]]:
    """What holds for all the piles of a role, and a section for each kind that has more rules."""
    rules = {pile.name: list(_rules(pile)) for pile in kin}
    texts = dict.fromkeys(text for own in rules.values() for text in own)
    # Which piles overlap, or hide cards, is plain to see.
    evident = [text for pile in kin for text in _evident(pile)]
    common = {text for text in texts if all(text in own for own in rules.values())}
    shared = [text for text in texts if text in evident or text in common]
    kinds: dict[tuple[str, ...], list[Pile]] = {}
    for pile in kin:
        apart = tuple(text for text in rules[pile.name] if text not in shared)
        kinds.setdefault(apart, []).append(pile)
    by_size = sorted(kinds.items(), key=lambda kind: len(kind[1]) > len(kin) / 2)
    return shared, [(_heading(piles, kin), list(own)) for own, piles in by_size]


def _heading(piles: list[Pile], kin: list[Pile]) -> str:
    first, last = piles[0], piles[-1]
    rows = sorted({pile.at[1] for pile in kin})
    if first.role is Role.TABLEAU and 1 < len(rows) < len(kin) / 2:
        if piles == [pile for pile in kin if pile.at[1] == first.at[1]]:
            return _("Row {number}.", number=rows.index(first.at[1]) + 1)
        left = min(pile.at[0] for pile in kin)
        if len(piles) == len(rows) and all(pile.at[0] == left for pile in piles):
            return _("The first place of each row.")
    if len(piles) > 2 and kin.index(last) - kin.index(first) == len(piles) - 1:
        # Translators: a heading for a range of piles, as in "Column 1 to column 4."
        heading = _("{first} to {last}.", first=first.title, last=last.title)
    elif len(piles) > max(4, len(kin) / 2):
        heading = _("The others.")
    else:
        heading = _stopped(", ".join(pile.title for pile in piles))
    return heading[0].upper() + heading[1:]


def _stopped(text: str) -> str:
    """An action's text has no full stop, and a plugin's sentence may lack one."""
    text = text.strip()
    # Translators: adds a full stop to an instruction.
    return text if text.endswith((".", "!", "?", "。")) else _("{sentence}.", sentence=text)


def _evident(pile: Pile) -> Iterator[str]:
    if pile.under:
        yield _("A card is free once no other overlaps it.")
    if pile.down and pile.turns == "last":
        yield _("Only its last card is turned over.")
    elif pile.down and pile.turns != "never":
        yield _("A face-down card turns over when it comes free.")


def _rules(pile: Pile) -> Iterator[str]:
    role, lift = pile.role, pile.lift
    lifts = lift._data.sentences() if lift else []
    accepts = pile.accept._data.sentences() if pile.accept and pile.landing != "pairs" else []
    if lift is one_card and role in (Role.WASTE, Role.RESERVE):
        lifts = [_("Its top card may be played.")]
    elif pile.landing == "pairs" or role in (Role.FOUNDATION, Role.CELL):
        lifts = [sentence for sentence in lifts if sentence != one_card.text]
    if len(pile.start) == 1 and role is Role.FOUNDATION:
        rank = first.rank if isinstance(first := pile.start[0], Card) else first
        # Translators: {card} is "an ace" or "a 2".
        yield _("The first card, {card}, is laid out before the deal.", card=any_card(rank))
    elif pile.start:
        cards = [one.label if isinstance(one, Card) else any_card(one) for one in pile.start]
        yield _("It starts with {cards}.", cards=", ".join(cards))
    yield from lifts + accepts if role is Role.TABLEAU else accepts + lifts
    yield from pile.pull._data.sentences() if pile.pull else ()
    yield from _evident(pile)
    if pile.stacked:
        yield _("Its two top cards may pair with each other.")
    if pile.landing == "replaces":
        yield _("The card that is covered is discarded.")
    if role is Role.FOUNDATION and lift:
        yield _("You may take a card back into play.")
    elif role is Role.FOUNDATION and pile.accept and not isinstance(pile, Discards):
        yield _("Once a card is home, you cannot take it back.")
    elif role not in (Role.STOCK, Role.FOUNDATION) and not lift:
        yield _("You cannot move a card from here.")
    elif role is Role.TABLEAU and not pile.accept:
        yield _("You cannot build here.")


def _dealt(piles: list[Pile], spec: Spec) -> str:
    first, count = piles[0], len(piles)
    sizes, down = [pile.down + pile.up for pile in piles], sum(pile.down for pile in piles)
    if first.role is Role.STOCK:
        return _stock_size(spec.order.count(first.name))
    if not any(sizes):
        silent = count == 1 or first.role is Role.WASTE
        several = ngettext("There is {count} of them.", "There are {count} of them.", count)
        return "" if silent else several
    cards = _cards_dealt(sum(sizes), down)
    if count == 1:
        # Translators: "It" is a pile. {cards} is "13 cards, all face up" or "an ace, a 2".
        return _("It starts with {cards}.", cards=cards)
    if first.role is Role.FOUNDATION:
        begun = count - sizes.count(0)
        # Translators: both are numbers of foundations.
        return _("There are {all}, and the deal starts {begun} of them.", all=count, begun=begun)
    if first.role is Role.WASTE and sum(sizes) == 1:
        return _("One card is turned up at the start.")
    if first.under is not None:
        # Translators: "It" is the tableau. {cards} is "28 cards, all face up".
        return _("It is dealt {cards}.", cards=cards)
    if set(sizes) == {1} and not down:
        # Translators: {piles} is "4 cells" or "7 columns".
        return _("The {piles} start with one card each.", piles=_counted(first, count))
    # Translators: as in "The 7 columns are dealt 28 cards, 21 of them face down."
    return _("The {piles} are dealt {cards}.", piles=_counted(first, count), cards=cards)


def _stock_size(count: int) -> str:
    if count < 2:
        return _("It starts with one card.") if count else ""
    # Translators: "It" is the stock.
    return ngettext("It starts with {count} card.", "It starts with {count} cards.", count)


def _cards_dealt(count: int, down: int) -> str:
    if count == 1:
        return _("one card, face down") if down else _("one card")
    if not down:
        return ngettext("{count} card, all face up", "{count} cards, all face up", count)
    if down == count:
        return ngettext("{count} card, all face down", "{count} cards, all face down", count)
    return ngettext(
        "{count} card, {down} of them face down",
        "{count} cards, {down} of them face down",
        count,
        down=down,
    )


def _counted(pile: Pile, count: int) -> str:
    if pile.role is Role.TABLEAU and pile.fan == "down":
        return ngettext("{count} column", "{count} columns", count)
    others = {
        Role.CELL: ngettext("{count} cell", "{count} cells", count),
        Role.RESERVE: ngettext("{count} reserve", "{count} reserves", count),
        Role.WASTE: ngettext("{count} waste", "{count} wastes", count),
    }
    return others.get(pile.role) or ngettext("{count} pile", "{count} piles", count)
