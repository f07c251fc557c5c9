"""Turns PySolFC's piles, as the playouts record them, into a board of the kit."""

from kibitz.core.cards import Card, Cards
from kibitz.core.patience import KING, Board, Patience, Role
from kibitz.core.patience.memo import fitting
from kibitz.core.patience.piles import Discards

Piles = dict[str, list[str]]


def names_of(rules: Patience) -> dict[str, str]:
    """Kibitz's name for each pile that it calls otherwise. For `s`, that of its face-up card."""
    names = {"w": "waste", "s": "turned" if "turned" in rules.piles else "waste"}
    return names | ({"c1": "reserve"} if "reserve" in rules.piles else {})


def board_of(rules: Patience, last: Board, piles: Piles, names: dict[str, str]) -> Board:
    """What the record lacks, such as the count of redeals, is taken from the `last` board."""
    held: dict[str, Cards] = dict.fromkeys(rules.piles, ())
    for name, written in piles.items():
        cards = tuple(Card(text[1:]).down if text[0] == "#" else Card(text) for text in written)
        if name == "s":
            if cards and cards[-1].face_up:
                held[names["s"]], cards = cards[-1:], cards[:-1]
            held["stock"] = cards
        elif name[0] == "f" and cards:
            home = _home_for(rules, held, name, cards)
            held[home] += cards
        elif cards:
            held[names.get(name, name)] = cards
    return last._replace(piles={name: held[name] for name in rules.piles})


def _home_for(rules: Patience, held: dict[str, Cards], name: str, cards: Cards) -> str:
    """The programs tie their foundations to the suits in different orders."""
    homes = [rules.piles[home] for home in rules.named(Role.FOUNDATION)]
    free = [pile for pile in homes if not held[pile.name] and not isinstance(pile, Discards)]
    if isinstance(homes[0], Discards) and KING in [card.rank for card in cards]:
        return homes[0].name
    if any(pile.name == name and pile.start == cards[:1] for pile in free):
        return name
    fits = [pile for pile in free if pile.accept and cards[0] in fitting(pile.accept._data)[()]]
    by_name = [pile for pile in fits if rules._spelt[pile.name] == name and pile.fan != "first"]
    return (by_name or fits or free or homes)[0].name
